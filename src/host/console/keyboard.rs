//! Keys by their place, and text by the console's own layout.

use crate::game::{InputEvent, Key};
use crate::host::scancode;
use evdev::{EventSummary, KeyCode};

/// What each of the first 128 keys gives, in the kernel's encoding: plain, with Shift, with AltGr, and with both.
pub(super) type Keymap = Vec<[u16; 4]>;

/// What the kernel would do for these keys, were it still listening.
pub(super) enum Shortcut {
    Interrupt,
    Terminal(u8),
}

pub(super) struct Keyboard {
    keymap: Keymap,
    held: Vec<Key>,
    caps_lock: bool,
}

impl Keyboard {
    pub fn new(keymap: Keymap) -> Self {
        Self { keymap, held: Vec::new(), caps_lock: false }
    }

    pub fn hear(&mut self, event: evdev::InputEvent, take: &mut dyn FnMut(InputEvent)) -> Option<Shortcut> {
        let EventSummary::Key(_, code, value) = event.destructure() else { return None };
        // The value is 0 for a release, 1 for a press and 2 for a repeat.
        match (key_at(code), value) {
            (Some(key), 0) => {
                self.held.retain(|&held| held != key);
                take(InputEvent::Up(key.into()));
            }
            (Some(key), 1) => {
                if let Some(shortcut) = self.shortcut(key) {
                    return Some(shortcut);
                }
                self.held.push(key);
                self.caps_lock ^= key == Key::CapsLock;
                take(InputEvent::Down(key.into()));
            }
            _ => {}
        }
        if value != 0 && !self.holds(&[Key::LeftCtrl, Key::RightCtrl, Key::LeftAlt]) {
            self.typed(code).into_iter().for_each(|character| take(InputEvent::Text(character)));
        }
        None
    }

    fn holds(&self, keys: &[Key]) -> bool {
        keys.iter().any(|key| self.held.contains(key))
    }

    fn shortcut(&self, key: Key) -> Option<Shortcut> {
        let function = (key as u8).checked_sub(Key::F1 as u8).filter(|&index| index < 12);
        match function {
            Some(index) if self.holds(&[Key::LeftAlt]) => Some(Shortcut::Terminal(index + 1)),
            _ => (key == Key::C && self.holds(&[Key::LeftCtrl, Key::RightCtrl])).then_some(Shortcut::Interrupt),
        }
    }

    /// An entry of the keymap has its type in the high byte, as `linux/keyboard.h` lists them.
    fn typed(&self, code: KeyCode) -> Option<char> {
        const LATIN: u8 = 0;
        const KEYPAD: u8 = 3;
        const LETTER: u8 = 11;
        const TYPES: u8 = 15;
        let entries = self.keymap.get(usize::from(code.0))?;
        let table =
            usize::from(self.holds(&[Key::LeftShift, Key::RightShift])) + 2 * usize::from(self.holds(&[Key::RightAlt]));
        let is_locked = self.caps_lock && entries[table].to_be_bytes()[0] == LETTER;
        let entry = entries[table ^ usize::from(is_locked)];
        match entry.to_be_bytes() {
            [LATIN | LETTER, byte] => Some(byte.into()),
            [KEYPAD, index] => "0123456789+-*/\r,.".chars().nth(index.into()),
            [TYPES..=u8::MAX, _] => char::from_u32((entry ^ 0xf000).into()),
            _ => None,
        }
    }
}

fn key_at(code: KeyCode) -> Option<Key> {
    Some(match code {
        KeyCode::KEY_LEFT => Key::Left,
        KeyCode::KEY_RIGHT => Key::Right,
        KeyCode::KEY_UP => Key::Up,
        KeyCode::KEY_DOWN => Key::Down,
        KeyCode::KEY_DELETE => Key::Delete,
        KeyCode::KEY_INSERT => Key::Insert,
        KeyCode::KEY_HOME => Key::Home,
        KeyCode::KEY_END => Key::End,
        KeyCode::KEY_PAGEUP => Key::PageUp,
        KeyCode::KEY_PAGEDOWN => Key::PageDown,
        KeyCode::KEY_RIGHTCTRL => Key::RightCtrl,
        KeyCode::KEY_RIGHTALT => Key::RightAlt,
        KeyCode::KEY_LEFTMETA => Key::LeftSuper,
        KeyCode::KEY_RIGHTMETA => Key::RightSuper,
        KeyCode::KEY_PAUSE => Key::Pause,
        KeyCode::KEY_COMPOSE => Key::Menu,
        KeyCode::KEY_KPSLASH => Key::NumpadSlash,
        KeyCode::KEY_KPENTER => Key::NumpadEnter,
        _ => return scancode::key_at(code.0.into()),
    })
}
