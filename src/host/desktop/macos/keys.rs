//! Keys and text, from minifb's callback. Polling would miss a tap that is shorter than a frame.

use crate::game::Key;
use crate::host::desktop::inbox::Inbox;
use std::cell::RefCell;
use std::rc::Rc;

pub(super) struct Callback(pub Rc<RefCell<Inbox>>);

impl minifb::InputCallback for Callback {
    fn add_char(&mut self, code: u32) {
        self.0.borrow_mut().add_text(code);
    }

    fn set_key_state(&mut self, key: minifb::Key, down: bool) {
        if let Some(key) = translate(key) {
            self.0.borrow_mut().set_button(key, down);
        }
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
