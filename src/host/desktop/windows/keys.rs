//! Which [`Key`] a Windows key is.

use crate::game::Key;
use crate::host::scancode::key_at;

/// `scancode` has bit 8 set for an extended key, as in bits 16 to 24 of a key message.
pub(super) fn translate(scancode: u32) -> Option<Key> {
    Some(match scancode {
        // Windows reports Pause with the code of Num Lock, and Num Lock as extended.
        0x045 => Key::Pause,
        0x145 => Key::NumLock,
        0x11c => Key::NumpadEnter,
        0x11d => Key::RightCtrl,
        0x135 => Key::NumpadSlash,
        0x138 => Key::RightAlt,
        0x147 => Key::Home,
        0x148 => Key::Up,
        0x149 => Key::PageUp,
        0x14b => Key::Left,
        0x14d => Key::Right,
        0x14f => Key::End,
        0x150 => Key::Down,
        0x151 => Key::PageDown,
        0x152 => Key::Insert,
        0x153 => Key::Delete,
        0x15b => Key::LeftSuper,
        0x15c => Key::RightSuper,
        0x15d => Key::Menu,
        // An input method marks the right Shift as extended.
        0x136 => Key::RightShift,
        _ => return key_at(scancode),
    })
}
