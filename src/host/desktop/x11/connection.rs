//! A connection to the X server, with the few plain requests that the window needs.
#![allow(unsafe_code)]

use super::faults::Watch;
use crate::error::Result;
use crate::geometry::{Point, Rect};
use crate::host::desktop::frame::no_display;
use std::ffi::{CStr, c_int, c_long, c_ulong};
use std::ptr::{null, null_mut};
use x11_dl::xlib::{self, Atom, Display, Window, XEvent, XWindowAttributes, Xlib};

/// Every method is safe for any window or atom: the server checks those, and [`Watch`] swallows its complaints.
///
/// `display` is open for as long as this lives, which is what the `SAFETY` notes of this folder mean by "open".
pub(super) struct Connection {
    pub xlib: Xlib,
    pub display: *mut Display,
    pub root: Window,
    pub faults: Watch,
    /// False for a connection that minifb opened and will close.
    owned: bool,
}

impl Connection {
    /// Connects to the server that `DISPLAY` names.
    pub fn open() -> Result<Self> {
        let xlib = Xlib::open().map_err(|error| no_display(error).with_cure("install libX11"))?;
        // SAFETY: `XInitThreads` may be called more than once, and a null name stands for `DISPLAY`.
        let display = unsafe {
            (xlib.XInitThreads)();
            (xlib.XOpenDisplay)(null())
        };
        if display.is_null() {
            let name = std::env::var_os("DISPLAY").unwrap_or_default();
            return Err(no_display(format_args!("the X server at {} does not answer", name.display())));
        }
        // SAFETY: It has just been opened, and only `drop` closes it.
        let mut connection = unsafe { Self::borrow(xlib, display) };
        connection.owned = true;
        Ok(connection)
    }

    /// Uses a connection that other code opened.
    ///
    /// # Safety
    /// `display` must be open whenever a method is called. It may be closed before this is dropped.
    pub unsafe fn borrow(xlib: Xlib, display: *mut Display) -> Self {
        // SAFETY: The caller vouches for the display.
        let (root, faults) = unsafe { ((xlib.XDefaultRootWindow)(display), Watch::start(&xlib, display)) };
        Self { xlib, display, root, faults, owned: false }
    }

    pub fn flush(&self) {
        // SAFETY: The display is open.
        unsafe { (self.xlib.XFlush)(self.display) };
    }

    /// Waits until the server has carried out every request so far.
    pub fn sync(&self) {
        // SAFETY: The display is open.
        unsafe { (self.xlib.XSync)(self.display, xlib::False) };
    }

    /// Makes some requests, and tells whether the server carried them all out.
    pub fn accepts(&self, requests: impl FnOnce()) -> bool {
        self.sync();
        let before = self.faults.refusals();
        requests();
        self.sync();
        self.faults.refusals() == before && !self.faults.is_lost()
    }

    /// Chooses which of a window's events this connection gets.
    pub fn select(&self, window: Window, mask: c_long) {
        // SAFETY: The display is open.
        unsafe { (self.xlib.XSelectInput)(self.display, window, mask) };
    }

    /// The next event, if one has arrived. It never waits.
    pub fn next_event(&self) -> Option<XEvent> {
        let mut event = XEvent { pad: [0; 24] };
        // SAFETY: The display is open, and `XNextEvent` is called only with an event in the queue.
        unsafe {
            ((self.xlib.XPending)(self.display) > 0).then(|| {
                (self.xlib.XNextEvent)(self.display, &mut event);
                event
            })
        }
    }

    /// Queues an event as if the server had sent it.
    pub fn put_back(&self, mut event: XEvent) {
        event.any.display = self.display;
        // SAFETY: The display is open, and Xlib copies the event.
        unsafe { (self.xlib.XPutBackEvent)(self.display, &mut event) };
    }

    /// Sends a request of the window manager's protocol about `window`.
    pub fn tell_manager(&self, window: Window, request: &CStr, data: [c_long; 5]) {
        // SAFETY: All zeros is a valid event, the display is open, and Xlib copies the event.
        unsafe {
            let message = xlib::XClientMessageEvent {
                type_: xlib::ClientMessage,
                window,
                message_type: self.atom(request),
                format: 32,
                data: data.into(),
                ..std::mem::zeroed()
            };
            let mask = xlib::SubstructureRedirectMask | xlib::SubstructureNotifyMask;
            (self.xlib.XSendEvent)(self.display, self.root, xlib::False, mask, &mut message.into());
        }
    }

    pub fn atom(&self, name: &CStr) -> Atom {
        // SAFETY: The display is open, and the name ends in a NUL.
        unsafe { (self.xlib.XInternAtom)(self.display, name.as_ptr(), xlib::False) }
    }

    /// All zeros if the window is gone.
    pub fn attributes(&self, window: Window) -> XWindowAttributes {
        // SAFETY: All zeros is a valid value of this C struct, and the display is open.
        unsafe {
            let mut attributes = std::mem::zeroed();
            (self.xlib.XGetWindowAttributes)(self.display, window, &mut attributes);
            attributes
        }
    }

    /// The items of a 32-bit property, which Xlib keeps in longs. It is empty if there is no such property.
    pub fn property(&self, window: Window, name: &CStr) -> Vec<c_ulong> {
        const MOST_ITEMS: c_long = 4096;
        let (mut kind, mut format, mut count, mut left, mut data) = (0, 0, 0, 0, null_mut());
        // SAFETY: The display is open. Xlib returns null, or `count` items of `format` for `XFree`.
        unsafe {
            (self.xlib.XGetWindowProperty)(
                self.display,
                window,
                self.atom(name),
                0,
                MOST_ITEMS,
                xlib::False,
                xlib::AnyPropertyType as Atom,
                &mut kind,
                &mut format,
                &mut count,
                &mut left,
                &mut data,
            );
            if data.is_null() {
                return Vec::new();
            }
            let count = if format == 32 { count as usize } else { 0 };
            let items = std::slice::from_raw_parts(data.cast::<c_ulong>(), count).to_vec();
            (self.xlib.XFree)(data.cast());
            items
        }
    }

    pub fn set_property(&self, window: Window, name: &CStr, value: Property<'_>) {
        let (kind, format, data, count) = match value {
            Property::Text(bytes) => (xlib::XA_STRING, 8, bytes.as_ptr(), bytes.len()),
            Property::Numbers(longs) => (xlib::XA_CARDINAL, 32, longs.as_ptr().cast(), longs.len()),
        };
        let (name, mode) = (self.atom(name), xlib::PropModeReplace);
        // SAFETY: The display is open, and `data` holds `count` items of the type that Xlib takes for `format`.
        unsafe { (self.xlib.XChangeProperty)(self.display, window, name, kind, format, mode, data, count as c_int) };
    }

    pub fn place(&self, window: Window, rect: Rect) {
        // SAFETY: The display is open.
        unsafe { (self.xlib.XMoveResizeWindow)(self.display, window, rect.x, rect.y, rect.width, rect.height) };
    }

    /// The window that has the keyboard.
    pub fn focus(&self) -> Window {
        let (mut window, mut revert_to) = (0, 0);
        // SAFETY: The display is open.
        unsafe { (self.xlib.XGetInputFocus)(self.display, &mut window, &mut revert_to) };
        window
    }

    /// The pointer, from the corner of `window`. It is `None` on another screen.
    pub fn pointer(&self, window: Window) -> Option<Point> {
        let (mut root, mut child, mut buttons) = (0, 0, 0);
        let [mut on_root, mut at] = [Point::ZERO; 2];
        // SAFETY: The display is open.
        let found = unsafe {
            (self.xlib.XQueryPointer)(
                self.display,
                window,
                &mut root,
                &mut child,
                &mut on_root.x,
                &mut on_root.y,
                &mut at.x,
                &mut at.y,
                &mut buttons,
            )
        };
        (found != xlib::False).then_some(at)
    }

    /// The primary monitor. The root window spans all the monitors, and stands in where Xinerama is missing.
    pub fn monitor(&self) -> Rect {
        let first = x11_dl::xinerama::Xlib::open().ok().and_then(|xinerama| {
            let mut count = 0;
            // SAFETY: The display is open. Xinerama returns null, or at least one monitor for `XFree`.
            unsafe {
                let monitors = (xinerama.XineramaQueryScreens)(self.display, &mut count);
                let first = *monitors.as_ref()?;
                (self.xlib.XFree)(monitors.cast());
                Some(Rect::new(first.x_org.into(), first.y_org.into(), first.width as u32, first.height as u32))
            }
        });
        first.unwrap_or_else(|| self.geometry(self.root))
    }

    /// A window's place within its parent.
    pub fn geometry(&self, window: Window) -> Rect {
        let XWindowAttributes { x, y, width, height, .. } = self.attributes(window);
        Rect::new(x, y, width as u32, height as u32)
    }
}

pub(super) enum Property<'a> {
    Text(&'a [u8]),
    Numbers(&'a [c_ulong]),
}

impl Drop for Connection {
    fn drop(&mut self) {
        if self.owned {
            // SAFETY: The display is open, and all that uses it holds this connection alive.
            unsafe { (self.xlib.XCloseDisplay)(self.display) };
        }
    }
}
