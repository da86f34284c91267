//! A Linux console with no desktop: the display through DRM or a framebuffer device, and input through evdev.

mod drm;
mod fbdev;
mod keyboard;
mod pointer;
mod rotation;
mod system;
mod terminal;

use super::damage::Damage;
use super::fit::Layout;
use super::hotplug::{self, Hotplug};
use super::{Fit, Rotation, Screen, Style};
use crate::color::Color;
use crate::error::{Error, ErrorKind, Result};
use crate::game::InputEvent;
use crate::geometry::{Rect, Size};
use crate::image::ImageView;
use evdev::{Device, KeyCode};
use keyboard::{Keyboard, Shortcut};
use pointer::{Pointer, PointerDevice};
use std::path::{Path, PathBuf};
use std::{env, fs, io};
use terminal::{Switch, Terminal};

/// A device that shows pictures.
trait Display {
    fn size(&self) -> Size;

    /// Whether it can take a picture without waiting.
    fn is_ready(&mut self) -> bool {
        true
    }

    /// `changed` is what differs from the last picture.
    fn show(&mut self, picture: ImageView<'_>, changed: &[Rect], layout: Layout) -> Result<()>;

    /// Lets another terminal have the device.
    fn release(&mut self) {}

    /// Takes it back. The next picture is all changed.
    fn reclaim(&mut self);
}

pub(crate) struct Console {
    /// It is dropped before the terminal, which then shows its text again.
    display: Box<dyn Display>,
    /// There is none over SSH for a user who may not open the terminal that is showing.
    terminal: Option<Terminal>,
    /// False while another terminal is showing.
    active: bool,
    hotplug: Hotplug,
    devices: Vec<(Device, PointerDevice)>,
    keyboard: Keyboard,
    pointer: Pointer,
    cursor_hidden: bool,
    rotation: Rotation,
    fit: Fit,
    damage: Damage,
    /// The picture with the mouse's arrow on it, and that once it has been turned.
    marked: Vec<Color>,
    turned: Vec<Color>,
}

impl Console {
    /// Whether the program was started on a virtual terminal, and no desktop is named.
    pub fn is_the_only_screen() -> bool {
        let is_unset = |variable| env::var_os(variable).is_none_or(|value| value.is_empty());
        is_unset("DISPLAY") && is_unset("WAYLAND_DISPLAY") && terminal::own().is_some()
    }

    pub fn open(style: &Style, picture: Size) -> Result<Self> {
        // This comes first, as it starts a process that must not inherit the display.
        let terminal = Terminal::take();
        let display = open_display()?;
        let rotation = style.rotation.unwrap_or_else(Rotation::of_the_text);
        let layout = Layout::new(rotation.turn_size(picture), display.size(), style.fit);
        Ok(Self {
            keyboard: Keyboard::new(terminal.as_ref().map(Terminal::keymap).unwrap_or_default()),
            pointer: Pointer::new(picture, layout, rotation),
            display,
            terminal,
            active: true,
            hotplug: Hotplug::new("keyboard or mouse", &TELLTALE_KEYS),
            devices: Vec::new(),
            cursor_hidden: style.cursor_hidden,
            rotation,
            fit: style.fit,
            damage: Damage::default(),
            marked: Vec::new(),
            turned: Vec::new(),
        })
    }

    fn follow_switch(&mut self, take: &mut dyn FnMut(InputEvent)) {
        let Some(terminal) = &self.terminal else { return };
        let Some(switch) = terminal.switch() else { return };
        self.active = switch == Switch::Back;
        if self.active {
            self.display.reclaim();
            self.damage.invalidate();
        } else {
            self.display.release();
        }
        terminal.acknowledge(switch);
        take(InputEvent::Focus(self.active));
    }
}

/// The buttons of a handheld or an arcade cabinet often show as a keyboard that has only a few keys.
const TELLTALE_KEYS: [KeyCode; 7] = {
    use KeyCode as K;
    [K::KEY_A, K::KEY_1, K::KEY_UP, K::KEY_ENTER, K::KEY_SPACE, K::BTN_LEFT, K::BTN_TOUCH]
};

impl Screen for Console {
    fn drain_events(&mut self, take: &mut dyn FnMut(InputEvent)) -> Result<()> {
        self.follow_switch(take);
        for (_, mut device) in self.hotplug.new_devices() {
            if self.terminal.is_none() {
                // With no terminal to silence, only this keeps the keys from its shell.
                let _ = device.grab();
            }
            let pointer = PointerDevice::of(&device);
            self.devices.push((device, pointer));
        }
        // What is typed on another terminal, a password perhaps, is read only to keep track of the modifiers.
        let mut take = |event| {
            if self.active {
                take(event);
            }
        };
        self.devices.retain_mut(|(device, pointer)| {
            hotplug::drain(device, &mut |event| {
                self.pointer.hear(pointer, event, &mut take);
                match self.keyboard.hear(event, &mut take).filter(|_| self.active) {
                    Some(Shortcut::Interrupt) => system::interrupt(),
                    Some(Shortcut::Terminal(number)) => {
                        self.terminal.iter().for_each(|terminal| terminal.go_to(number))
                    }
                    None => {}
                }
            })
        });
        Ok(())
    }

    fn is_visible(&self) -> bool {
        self.active
    }

    fn present(&mut self, picture: ImageView<'_>) -> Result<bool> {
        if !self.display.is_ready() {
            return Ok(false);
        }
        let picture = match self.pointer.arrow().filter(|_| !self.cursor_hidden) {
            Some(at) => pointer::with_arrow(picture, at, &mut self.marked),
            None => picture,
        };
        let picture = self.rotation.turn(picture, &mut self.turned);
        let changed = self.damage.update(picture);
        if !changed.is_empty() {
            self.display.show(picture, changed, Layout::new(picture.size(), self.display.size(), self.fit))?;
        }
        Ok(!changed.is_empty())
    }

    fn is_fullscreen(&self) -> bool {
        true
    }

    /// A console has no windows.
    fn set_fullscreen(&mut self, _: bool) {}

    /// Nor has it a title bar.
    fn set_title(&mut self, _: &str) {}
}

/// The device that `CELBLIT_CONSOLE` names, or else the first that works.
fn open_display() -> Result<Box<dyn Display>> {
    let named = env::var_os("CELBLIT_CONSOLE").filter(|path| !path.is_empty()).map(PathBuf::from);
    let cards = (0..8).map(|number| PathBuf::from(format!("/dev/dri/card{number}")));
    let usual = cards.chain([PathBuf::from("/dev/fb0")]).filter(|path| path.exists());
    let mut first_error = None;
    for path in named.map_or_else(|| usual.collect(), |path| vec![path]) {
        match open_device(&path) {
            Ok(display) => return Ok(display),
            Err(error) => first_error.get_or_insert((path, error)),
        };
    }
    let cause = match first_error {
        None => "the console has neither /dev/dri/card0 nor /dev/fb0".into(),
        Some((path, error)) if error.kind() == io::ErrorKind::PermissionDenied => {
            format!("{}: {error}; join the `video` group, and leave any desktop", path.display())
        }
        Some((path, error)) => format!("{}: {error}", path.display()),
    };
    Err(Error::of_kind(ErrorKind::NoDisplay, format!("there is no display ({cause})")))
}

fn open_device(path: &Path) -> io::Result<Box<dyn Display>> {
    Ok(if fs::canonicalize(path)?.starts_with("/dev/dri") {
        Box::new(self::drm::Scanout::open(path)?)
    } else {
        Box::new(fbdev::Fbdev::open(path)?)
    })
}

fn display_error(error: io::Error) -> Error {
    Error::from(error).at("the console's display")
}
