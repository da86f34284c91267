//! The keys of a PC keyboard, by their places.

use crate::game::Key;

/// The key with this scancode of set 1, without the `E0` prefix. Linux numbers these keys in the same way.
pub(super) fn key_at(scancode: u32) -> Option<Key> {
    use Key::*;
    #[rustfmt::skip]
    const FROM_1: [Key; 83] = [
        Escape,
        Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0, Minus, Equal, Backspace,
        Tab, Q, W, E, R, T, Y, U, I, O, P, LeftBracket, RightBracket, Enter,
        LeftCtrl, A, S, D, F, G, H, J, K, L, Semicolon, Apostrophe, Backquote,
        LeftShift, Backslash, Z, X, C, V, B, N, M, Comma, Period, Slash, RightShift,
        NumpadAsterisk, LeftAlt, Space, CapsLock,
        F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, NumLock, ScrollLock,
        Numpad7, Numpad8, Numpad9, NumpadMinus, Numpad4, Numpad5, Numpad6, NumpadPlus,
        Numpad1, Numpad2, Numpad3, Numpad0, NumpadPeriod,
    ];
    match scancode {
        1..=83 => Some(FROM_1[scancode as usize - 1]),
        87 => Some(F11),
        88 => Some(F12),
        _ => None,
    }
}
