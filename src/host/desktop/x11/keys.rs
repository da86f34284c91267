//! Which [`Key`] an X11 key is.
//!
//! A key that types goes by its place, so that WASD is the same four keys on every layout. Any other goes by its
//! symbol, so that a player who has made Caps Lock an Escape or a Ctrl keeps that.

use crate::game::Key;
use crate::host::scancode::key_at;
use x11_dl::keysym::*;

/// X11 adds 8 to the scancodes of a PC keyboard.
const KEYCODE_OFFSET: u32 = 8;
/// The key code of Tab on a server that does so.
pub(super) const PC_TAB: u8 = 15 + KEYCODE_OFFSET as u8;

/// `symbol` is what the key gives with no modifier. `keycode` is `None` if the server does not number its keys as a PC
/// does, as on a Mac, and then the symbol has to stand for the place.
pub(super) fn translate(keycode: Option<u32>, symbol: u32) -> Option<Key> {
    let scancode = keycode.map_or_else(|| scancode_on_us_layout(symbol), |code| code.checked_sub(KEYCODE_OFFSET));
    let alt_gr = (symbol == XK_ISO_Level3_Shift).then_some(Key::RightAlt);
    by_symbol(symbol).or(scancode.and_then(key_at)).or(alt_gr)
}

fn scancode_on_us_layout(symbol: u32) -> Option<u32> {
    const BY_SCANCODE: &[u8] = b"\0\x001234567890-=\0\0qwertyuiop[]\0\0asdfghjkl;'`\0\\zxcvbnm,./\0\0\0 ";
    BY_SCANCODE.iter().position(|&character| u32::from(character) == symbol).map(|scancode| scancode as u32)
}

#[expect(non_upper_case_globals, reason = "these are X11's names")]
fn by_symbol(symbol: u32) -> Option<Key> {
    use Key::*;
    const FUNCTION_KEYS: [Key; 12] = [F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12];
    Some(match symbol {
        XK_F1..=XK_F12 => FUNCTION_KEYS[(symbol - XK_F1) as usize],
        XK_Left => Left,
        XK_Right => Right,
        XK_Up => Up,
        XK_Down => Down,
        XK_Return => Enter,
        XK_Escape => Escape,
        XK_Tab => Tab,
        XK_BackSpace => Backspace,
        XK_Delete => Delete,
        XK_Insert => Insert,
        XK_Home => Home,
        XK_End => End,
        XK_Page_Up => PageUp,
        XK_Page_Down => PageDown,
        XK_Shift_L => LeftShift,
        XK_Shift_R => RightShift,
        XK_Control_L => LeftCtrl,
        XK_Control_R => RightCtrl,
        XK_Alt_L => LeftAlt,
        XK_Alt_R => RightAlt,
        XK_Super_L => LeftSuper,
        XK_Super_R => RightSuper,
        XK_Caps_Lock => CapsLock,
        XK_Num_Lock => NumLock,
        XK_Scroll_Lock => ScrollLock,
        XK_Pause => Pause,
        XK_Menu => Menu,
        XK_KP_Enter => NumpadEnter,
        XK_KP_Divide => NumpadSlash,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_pc_key_codes_a_key_goes_by_its_symbol() {
        let symbols = [XK_1, XK_equal, XK_q, XK_a, XK_grave, XK_backslash, XK_slash, XK_space, XK_Left];
        let keys = [Key::Digit1, Key::Equal, Key::Q, Key::A, Key::Backquote, Key::Backslash, Key::Slash, Key::Space];
        assert!(
            symbols.into_iter().filter_map(|symbol| translate(None, symbol)).eq(keys.into_iter().chain([Key::Left]))
        );
        assert_eq!([0, XK_Cyrillic_a].map(|symbol| translate(None, symbol)), [None, None]);
    }
}
