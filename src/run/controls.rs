//! The player's devices as they really are, whether or not the game is listening, and the keys that the run acts on.

use super::Config;
use crate::game::{Button, InputEvent, Key, Pad, PadEvent};
use crate::geometry::Point;

pub(super) struct Controls {
    screenshot_key: Option<Key>,
    fullscreen_keys: bool,
    alt_held: [bool; 2],
    focused: bool,
    mouse: Option<Point>,
    plugged: [bool; Pad::ALL.len()],
    pub screenshot_wanted: bool,
    pub fullscreen_toggled: bool,
}

impl Controls {
    pub fn new(config: &Config) -> Self {
        Self {
            screenshot_key: config.screenshot_key,
            fullscreen_keys: config.fullscreen_keys,
            alt_held: [false; 2],
            focused: true,
            mouse: None,
            plugged: [false; Pad::ALL.len()],
            screenshot_wanted: false,
            fullscreen_toggled: false,
        }
    }

    /// Takes note of an event, and tells whether the game should have it too.
    pub fn hear(&mut self, event: InputEvent) -> bool {
        match event {
            InputEvent::Down(Button::Key(key)) => return self.press(key),
            InputEvent::Up(Button::Key(key)) => self.move_key(key, false),
            InputEvent::Mouse(position) => self.mouse = position,
            InputEvent::Focus(focused) => {
                self.focused = focused;
                self.alt_held = [false; 2];
            }
            InputEvent::Pad(pad, PadEvent::Plugged) => self.plugged[pad as usize] = true,
            InputEvent::Pad(pad, PadEvent::Unplugged) => self.plugged[pad as usize] = false,
            // A gamepad reports to every program, and the player may be using it in another.
            InputEvent::Pad(..) => return self.focused,
            _ => {}
        }
        true
    }

    /// The events that take a game from whatever a replay left it with to the player's devices, with nothing held.
    pub fn hand_over(&self, push: &mut dyn FnMut(InputEvent)) {
        Button::all().for_each(|button| push(InputEvent::Up(button)));
        push(InputEvent::Focus(true));
        push(InputEvent::Mouse(self.mouse));
        for pad in Pad::ALL {
            push(InputEvent::Pad(pad, PadEvent::Unplugged));
            if self.plugged[pad as usize] {
                push(InputEvent::Pad(pad, PadEvent::Plugged));
            }
        }
    }

    fn press(&mut self, key: Key) -> bool {
        self.move_key(key, true);
        self.screenshot_wanted |= Some(key) == self.screenshot_key;
        let alt_enter = matches!(key, Key::Enter | Key::NumpadEnter) && self.alt_held.contains(&true);
        let toggles = self.fullscreen_keys && (key == Key::F11 || alt_enter);
        self.fullscreen_toggled ^= toggles;
        !toggles
    }

    fn move_key(&mut self, key: Key, down: bool) {
        match key {
            Key::LeftAlt => self.alt_held[0] = down,
            Key::RightAlt => self.alt_held[1] = down,
            _ => {}
        }
    }
}
