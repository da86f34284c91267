//! Gamepads on Linux.

use super::mapping::{Description, Input, Mapping};
use super::sdl;
use crate::game::{InputEvent, Pad, PadEvent};
use crate::host::hotplug::{self, Hotplug};
use evdev::{Device, EventSummary, KeyCode};
use std::path::Path;
use std::{env, fs};

pub(in crate::host) struct Pads {
    hotplug: Hotplug,
    /// In the order in which they came.
    devices: Vec<Plugged>,
}

struct Plugged {
    device: Device,
    mapping: Mapping,
    /// A fifth pad has none until another is unplugged.
    place: Option<Pad>,
}

impl Pads {
    pub fn new() -> Self {
        Self { hotplug: Hotplug::new("gamepad", &[KeyCode::BTN_SOUTH, KeyCode::BTN_TRIGGER]), devices: Vec::new() }
    }

    pub fn drain_events(&mut self, take: &mut dyn FnMut(InputEvent)) {
        self.devices.retain_mut(|plugged| plugged.drain_events(take));
        for (node, device) in self.hotplug.new_devices() {
            let description = describe(&node, &device);
            let rules = env::var("SDL_GAMECONTROLLERCONFIG").ok().and_then(|lines| sdl::rules(&lines, &description));
            let mapping = Mapping::new(rules.unwrap_or_else(|| description.standard_rules()), &description);
            self.devices.push(Plugged { device, mapping, place: None });
        }
        while let Some(free) = self.free_place()
            && let Some(waiting) = self.devices.iter_mut().find(|plugged| plugged.place.is_none())
        {
            waiting.place = Some(free);
            take(InputEvent::Pad(free, PadEvent::Plugged));
        }
    }

    fn free_place(&self) -> Option<Pad> {
        Pad::ALL.into_iter().find(|&pad| self.devices.iter().all(|plugged| plugged.place != Some(pad)))
    }
}

impl Plugged {
    /// Tells whether the pad is still there.
    fn drain_events(&mut self, take: &mut dyn FnMut(InputEvent)) -> bool {
        let mut report = |event| self.place.into_iter().for_each(|pad| take(InputEvent::Pad(pad, event)));
        let is_there = hotplug::drain(&mut self.device, &mut |event| match event.destructure() {
            EventSummary::Key(_, key, value) => self.mapping.hear(Input::Key(key), value, &mut report),
            EventSummary::AbsoluteAxis(_, axis, value) => self.mapping.hear(Input::Axis(axis), value, &mut report),
            _ => {}
        });
        if is_there {
            self.mapping.report_positions(&mut report)
        } else {
            report(PadEvent::Unplugged)
        }
        is_there
    }
}

fn describe(node: &Path, device: &Device) -> Description {
    let id = device.input_id();
    let axes = device.get_absinfo().into_iter().flatten();
    let driver = hotplug::described(node, "device/driver").and_then(|link| fs::read_link(link).ok());
    Description {
        id: [id.bus_type().0, id.vendor(), id.product(), id.version()],
        is_xpad: driver.is_some_and(|driver| driver.ends_with("xpad")),
        keys: device.supported_keys().into_iter().flat_map(|keys| keys.iter()).collect(),
        axes: axes.map(|(axis, info)| (axis, info.minimum()..=info.maximum())).collect(),
    }
}
