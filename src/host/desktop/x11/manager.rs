//! What the window tells the window manager and asks of it, by the Extended Window Manager Hints.

use super::connection::{Connection, Property};
use crate::geometry::{Rect, Size};
use crate::host::desktop::icon;
use crate::image::Image;
use std::ffi::{CStr, c_long, c_ulong};
use x11_dl::xlib::{self, Window};

pub(super) const STATE: &CStr = c"_NET_WM_STATE";
const FULLSCREEN: &CStr = c"_NET_WM_STATE_FULLSCREEN";

/// The window's state, as the manager has it.
#[derive(Clone, Copy, Default)]
pub(super) struct State {
    pub fullscreen: bool,
    /// A compositing manager may keep a minimised window mapped, and says only this.
    pub hidden: bool,
}

pub(super) fn state(x: &Connection, window: Window) -> State {
    let atoms = x.property(window, STATE);
    State { fullscreen: atoms.contains(&x.atom(FULLSCREEN)), hidden: atoms.contains(&x.atom(c"_NET_WM_STATE_HIDDEN")) }
}

/// The size of the primary monitor, without its panels.
pub(super) fn work_area(x: &Connection) -> Size {
    let monitor = x.monitor();
    let free = match x.property(x.root, c"_NET_WORKAREA")[..] {
        [left, top, width, height, ..] => Rect::new(left as i32, top as i32, width as u32, height as u32),
        _ => monitor,
    };
    monitor.intersection(free).unwrap_or(monitor).size()
}

/// Asks the manager for full screen or a window. Returns false if there is no manager that can give it.
pub(super) fn request_fullscreen(x: &Connection, window: Window, fullscreen: bool) -> bool {
    const FROM_AN_APPLICATION: c_long = 1;
    let atom = x.atom(FULLSCREEN);
    // A manager that has died leaves its list behind, but no longer redirects the root window's children.
    let running = x.attributes(x.root).all_event_masks & xlib::SubstructureRedirectMask != 0;
    let able = running && x.property(x.root, c"_NET_SUPPORTED").contains(&atom);
    if able {
        x.tell_manager(window, STATE, [fullscreen.into(), atom as c_long, 0, FROM_AN_APPLICATION, 0]);
    }
    able
}

/// Sets the name by which a desktop groups the window and finds its launcher.
pub(super) fn set_class(x: &Connection, window: Window, class: &str) {
    let class = class.replace('\0', "");
    x.set_property(window, c"WM_CLASS", Property::Text(format!("{class}\0{class}\0").as_bytes()));
}

/// Gives the icon at a size for a title bar and at one for a task switcher, and the manager picks the nearer.
pub(super) fn set_icon(x: &Connection, window: Window, image: &Image) {
    let mut numbers = Vec::new();
    for square in [32, 128].into_iter().filter_map(|side| icon::square(image, side)) {
        numbers.extend([c_ulong::from(square.size().width); 2]);
        numbers.extend(square.pixels().iter().map(|&color| c_ulong::from(icon::argb(color))));
    }
    x.set_property(window, c"_NET_WM_ICON", Property::Numbers(&numbers));
}
