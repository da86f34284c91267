//! Keys and text, from minifb's callback: polling would miss a tap that is shorter than a frame.

use crate::game::{InputEvent, Key};
use std::cell::RefCell;
use std::rc::Rc;

/// The events that a window has gathered and not yet handed on.
#[derive(Clone, Default)]
pub(super) struct Inbox(Rc<RefCell<Gathered>>);

#[derive(Default)]
struct Gathered {
    events: Vec<InputEvent>,
    /// X11 and Windows report a held key again and again.
    down: Vec<Key>,
    /// Windows sends text as UTF-16, one unit at a time.
    high_surrogate: Option<u16>,
}

impl Inbox {
    pub fn push(&self, event: InputEvent) {
        let mut gathered = self.0.borrow_mut();
        if event == InputEvent::Focus(false) {
            // Their releases go to another window.
            gathered.down.clear();
        }
        gathered.events.push(event);
    }

    pub fn drain(&self, take: impl FnMut(InputEvent)) {
        self.0.borrow_mut().events.drain(..).for_each(take);
    }
}

impl minifb::InputCallback for Inbox {
    fn add_char(&mut self, code: u32) {
        let gathered = &mut *self.0.borrow_mut();
        let character = match (gathered.high_surrogate.take(), code) {
            (_, 0xd800..0xdc00) => return gathered.high_surrogate = Some(code as u16),
            (Some(high), 0xdc00..0xe000) => char::decode_utf16([high, code as u16]).next().and_then(Result::ok),
            // macOS types its arrows and function keys as these private-use characters.
            (_, 0xf700..0xf900) => None,
            _ => char::from_u32(code),
        };
        gathered.events.extend(character.map(InputEvent::Text));
    }

    fn set_key_state(&mut self, key: minifb::Key, down: bool) {
        let gathered = &mut *self.0.borrow_mut();
        let Some(key) = translate(key).filter(|key| gathered.down.contains(key) != down) else { return };
        if !down {
            gathered.down.retain(|&other| other != key);
            return gathered.events.push(InputEvent::Up(key.into()));
        }
        gathered.down.push(key);
        // On Windows minifb swallows Alt+F4.
        let alt = gathered.down.iter().any(|key| matches!(key, Key::LeftAlt | Key::RightAlt));
        let closes = cfg!(windows) && alt && key == Key::F4;
        gathered.events.push(if closes { InputEvent::Close } else { InputEvent::Down(key.into()) });
    }
}

fn translate(key: minifb::Key) -> Option<Key> {
    macro_rules! table {
        ($($same:ident)*; $($theirs:ident => $ours:ident),*) => {
            match key {
                $(minifb::Key::$same => Some(Key::$same),)*
                $(minifb::Key::$theirs => Some(Key::$ours),)*
                _ => None,
            }
        };
    }
    table! {
        A B C D E F G H I J K L M N O P Q R S T U V W X Y Z F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
        Up Down Left Right Home End PageUp PageDown Insert Delete Backspace Tab Enter Escape Space Menu Pause
        Apostrophe Backquote Backslash Comma Equal Minus Period Semicolon Slash LeftBracket RightBracket
        LeftShift LeftCtrl LeftAlt LeftSuper RightShift RightCtrl RightAlt RightSuper CapsLock NumLock ScrollLock;
        Key0 => Digit0, Key1 => Digit1, Key2 => Digit2, Key3 => Digit3, Key4 => Digit4,
        Key5 => Digit5, Key6 => Digit6, Key7 => Digit7, Key8 => Digit8, Key9 => Digit9,
        NumPad0 => Numpad0, NumPad1 => Numpad1, NumPad2 => Numpad2, NumPad3 => Numpad3, NumPad4 => Numpad4,
        NumPad5 => Numpad5, NumPad6 => Numpad6, NumPad7 => Numpad7, NumPad8 => Numpad8, NumPad9 => Numpad9,
        NumPadDot => NumpadPeriod, NumPadSlash => NumpadSlash, NumPadAsterisk => NumpadAsterisk,
        NumPadMinus => NumpadMinus, NumPadPlus => NumpadPlus, NumPadEnter => NumpadEnter
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use InputEvent::{Down, Focus, Text, Up};
    use minifb::InputCallback;

    fn drained(inbox: &Inbox) -> Vec<InputEvent> {
        let mut events = Vec::new();
        inbox.drain(|event| events.push(event));
        events
    }

    #[test]
    fn the_systems_repeats_are_dropped_until_focus_is_lost() {
        let (mut inbox, one) = (Inbox::default(), Key::Digit1.into());
        [true, true, false, true, true].into_iter().for_each(|down| inbox.set_key_state(minifb::Key::Key1, down));
        inbox.push(Focus(false));
        inbox.set_key_state(minifb::Key::Key1, true);
        assert_eq!(drained(&inbox), [Down(one), Up(one), Down(one), Focus(false), Down(one)]);
    }

    #[test]
    fn surrogates_are_joined_and_function_keys_are_not_text() {
        let mut inbox = Inbox::default();
        [0xe9, 0xd83c, 0xdfae, 0xf702, 0xdfae, 0x1f3ae].into_iter().for_each(|code| inbox.add_char(code));
        assert_eq!(drained(&inbox), [Text('é'), Text('🎮'), Text('🎮')]);
    }
}
