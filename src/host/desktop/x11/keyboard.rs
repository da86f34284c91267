//! Reading X11's key events, as keys and as text.
#![allow(unsafe_code)]

use super::connection::Connection;
use super::keys;
use crate::host::desktop::inbox::Inbox;
use std::ffi::{c_char, c_int, c_ulong};
use std::ptr::null_mut;
use std::rc::Rc;
use x11_dl::keysym::XK_Tab;
use x11_dl::xlib::{self, Window, XEvent, XIC, XIM, XKeyEvent};

pub(super) struct Keyboard {
    x: Rc<Connection>,
    /// Xlib's built-in input method, which composes dead keys. Either may be null, and then there is no text.
    method: XIM,
    context: XIC,
    has_pc_keycodes: bool,
}

impl Keyboard {
    pub fn new(x: &Rc<Connection>, window: Window) -> Self {
        // SAFETY: The display is open, and the strings end in NULs. `XCreateIC` takes pairs of a name and a value as
        // wide as a pointer, up to a null name.
        unsafe {
            // Otherwise a held key is reported as released before each repeat.
            (x.xlib.XkbSetDetectableAutoRepeat)(x.display, xlib::True, null_mut());
            // IBus and its like would pass each key to another process and back.
            (x.xlib.XSetLocaleModifiers)(c"@im=none".as_ptr());
            let method = (x.xlib.XOpenIM)(x.display, null_mut(), null_mut(), null_mut());
            let context = match method.is_null() {
                true => null_mut(),
                false => (x.xlib.XCreateIC)(
                    method,
                    xlib::XNInputStyle_0.as_ptr(),
                    (xlib::XIMPreeditNothing | xlib::XIMStatusNothing) as c_ulong,
                    xlib::XNClientWindow_0.as_ptr(),
                    window,
                    null_mut::<c_char>(),
                ),
            };
            if !context.is_null() {
                (x.xlib.XSetICFocus)(context);
            }
            let has_pc_keycodes = (x.xlib.XKeysymToKeycode)(x.display, XK_Tab.into()) == keys::PC_TAB;
            Self { x: x.clone(), method, context, has_pc_keycodes }
        }
    }

    /// Takes a press or a release.
    pub fn read(&self, mut event: XKeyEvent, inbox: &mut Inbox) {
        let down = event.type_ == xlib::KeyPress;
        // SAFETY: The event came from this connection, which is open.
        let symbol = unsafe { (self.x.xlib.XLookupKeysym)(&mut event, 0) };
        if let Some(key) = keys::translate(self.has_pc_keycodes.then_some(event.keycode), symbol as u32) {
            inbox.set_button(key, down);
        }
        // The input method swallows a dead key and the key after it. It then queues a press with key code 0, which
        // carries the character that the two make.
        // SAFETY: As above.
        let swallowed = unsafe { (self.x.xlib.XFilterEvent)(&mut XEvent::from(event), 0) } != xlib::False;
        if swallowed || !down || self.context.is_null() {
            return;
        }
        let (mut bytes, mut status) = ([0_u8; 64], 0);
        // SAFETY: The context is alive, the event is a press, and Xlib writes no more than the given length.
        let length = unsafe {
            let (text, room) = (bytes.as_mut_ptr().cast(), bytes.len() as c_int);
            (self.x.xlib.Xutf8LookupString)(self.context, &mut event, text, room, null_mut(), &mut status)
        };
        let text = bytes.get(..length as usize).and_then(|bytes| str::from_utf8(bytes).ok());
        text.unwrap_or_default().chars().for_each(|character| inbox.add_text(character.into()));
    }

    /// Takes the news that the layout has changed.
    pub fn remap(&self, mut event: xlib::XMappingEvent) {
        // SAFETY: The event came from this connection, which is open.
        unsafe { (self.x.xlib.XRefreshKeyboardMapping)(&mut event) };
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        // SAFETY: Each was made by `new` and is freed once, while the display is open.
        unsafe {
            if !self.context.is_null() {
                (self.x.xlib.XDestroyIC)(self.context);
            }
            if !self.method.is_null() {
                (self.x.xlib.XCloseIM)(self.method);
            }
        }
    }
}
