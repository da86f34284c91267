//! Gamepads on Windows and macOS. gilrs knows their layouts, from SDL's database and `SDL_GAMECONTROLLERCONFIG`.

use crate::game::{InputEvent, Pad, PadButton, PadEvent};
use crate::geometry::Point;
use crate::host::say;
use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::{Axis, Button, EventType, GamepadId, Gilrs, GilrsBuilder};

pub(in crate::host) struct Pads {
    gilrs: Option<Gilrs>,
    places: [Option<Place>; Pad::ALL.len()],
}

struct Place {
    id: GamepadId,
    /// The sticks and triggers as they were last reported.
    reported: [Option<PadEvent>; 4],
}

impl Pads {
    pub fn new() -> Self {
        // Its default filters have a dead zone, which would add to the one that all hosts share.
        let gilrs = GilrsBuilder::new().with_default_filters(false).with_force_feedback(false).build();
        let gilrs = gilrs.inspect_err(|error| say(format_args!("gamepads cannot be read ({error})"))).ok();
        Self { gilrs, places: Default::default() }
    }

    pub fn drain_events(&mut self, take: &mut dyn FnMut(InputEvent)) {
        let Some(gilrs) = &mut self.gilrs else { return };
        while let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
            let is_its = |place: &Option<Place>| place.as_ref().is_some_and(|place| place.id == event.id);
            let Some(index) = self.places.iter().position(is_its) else { continue };
            let change = match event.event {
                EventType::ButtonPressed(button, _) => pad_button(button).map(PadEvent::Down),
                EventType::ButtonReleased(button, _) => pad_button(button).map(PadEvent::Up),
                EventType::Disconnected => self.places[index].take().map(|_| PadEvent::Unplugged),
                _ => None,
            };
            change.into_iter().for_each(|change| take(InputEvent::Pad(Pad::ALL[index], change)));
        }
        for (id, _) in gilrs.gamepads() {
            if !self.places.iter().flatten().any(|place| place.id == id)
                && let Some(index) = self.places.iter().position(Option::is_none)
            {
                self.places[index] = Some(Place { id, reported: [None; 4] });
                take(InputEvent::Pad(Pad::ALL[index], PadEvent::Plugged));
            }
        }
        for (pad, place) in Pad::ALL.into_iter().zip(&mut self.places) {
            let Some(place) = place else { continue };
            for (reported, now) in place.reported.iter_mut().zip(positions(gilrs.gamepad(place.id))) {
                if reported.replace(now) != Some(now) {
                    take(InputEvent::Pad(pad, now));
                }
            }
        }
    }
}

fn positions(pad: gilrs::Gamepad<'_>) -> [PadEvent; 4] {
    // In gilrs, up is positive.
    let stick = |x, y| Point::new((pad.value(x) * 1000.0) as i32, (pad.value(y) * -1000.0) as i32);
    let trigger = |button| pad.button_data(button).map_or(0, |data| (data.value() * 1000.0) as u16);
    [
        PadEvent::LeftStick(stick(Axis::LeftStickX, Axis::LeftStickY)),
        PadEvent::RightStick(stick(Axis::RightStickX, Axis::RightStickY)),
        PadEvent::LeftTrigger(trigger(Button::LeftTrigger2)),
        PadEvent::RightTrigger(trigger(Button::RightTrigger2)),
    ]
}

fn pad_button(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::LeftTrigger => PadButton::LeftShoulder,
        Button::RightTrigger => PadButton::RightShoulder,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        Button::Mode => PadButton::Home,
        Button::LeftThumb => PadButton::LeftStick,
        Button::RightThumb => PadButton::RightStick,
        _ => return None,
    })
}
