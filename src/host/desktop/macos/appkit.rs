//! The plain AppKit calls that the window needs. Each `SAFETY` note rests on the method's declaration in AppKit.
#![allow(unsafe_code)]

use super::objc::{Id, Pair, class, send, size_of_rectangle};
use crate::geometry::{Point, Size};
use crate::host::desktop::frame::Frame;
use std::ffi::CStr;

/// An `NSWindow` of minifb's, which never frees one.
#[derive(Clone, Copy)]
pub(super) struct NativeWindow(Id);

impl NativeWindow {
    pub fn of(frame: &Frame) -> Self {
        Self(frame.window.get_window_handle())
    }

    /// The size of the window's content, in points.
    pub fn size(self) -> Size {
        // SAFETY: `frame` gives an `NSRect`, and minifb's window always has a content view.
        let Pair(width, height) = unsafe { size_of_rectangle(self.content(), c"frame") };
        Size::from((width, height))
    }

    pub fn pointer(self) -> Point {
        // SAFETY: It gives an `NSPoint`.
        unsafe { from_top_left(self.content(), send!(self.0, c"mouseLocationOutsideOfEventStream")) }
    }

    pub fn has_focus(self) -> bool {
        self.is(c"isKeyWindow")
    }

    /// False while the window is in the Dock, or the application is hidden.
    pub fn is_visible(self) -> bool {
        self.is(c"isVisible")
    }

    pub fn is_fullscreen(self) -> bool {
        const FULL_SCREEN: usize = 1 << 14;
        // SAFETY: It gives an `NSUInteger`.
        let style: usize = unsafe { send!(self.0, c"styleMask") };
        style & FULL_SCREEN != 0
    }

    pub fn toggle_fullscreen(self) {
        const FULL_SCREEN_PRIMARY: usize = 1 << 7;
        let sender: Id = std::ptr::null_mut();
        // SAFETY: The first takes an `NSUInteger`, and the second any object or nil.
        unsafe {
            let () = send!(self.0, c"setCollectionBehavior:", FULL_SCREEN_PRIMARY: usize);
            let () = send!(self.0, c"toggleFullScreen:", sender: Id);
        }
    }

    /// minifb's frame view, which fills the window below the title bar.
    fn content(self) -> Id {
        // SAFETY: Each gives a view.
        unsafe { send!(send!(self.0, c"contentView"), c"superview") }
    }

    fn is(self, property: &CStr) -> bool {
        // SAFETY: Its callers name only properties of the type `BOOL`, which is one byte.
        let value: u8 = unsafe { send!(self.0, property) };
        value != 0
    }
}

/// Turns a place in a window, which AppKit measures from the bottom left, into one from the top left of its `view`.
///
/// # Safety
/// `view` must be a live `NSView` that fills the window's content.
pub(super) unsafe fn from_top_left(view: Id, Pair(x, y): Pair) -> Point {
    // SAFETY: `frame` gives an `NSRect`.
    let Pair(_, height) = unsafe { size_of_rectangle(view, c"frame") };
    Point::new(x.floor() as i32, (height - y).floor() as i32)
}

pub(super) fn application() -> Id {
    // SAFETY: It gives the one `NSApplication`, which lives for ever.
    unsafe { send!(class(c"NSApplication"), c"sharedApplication") }
}

/// The size of the main display without the menu bar and the Dock, in points.
pub(super) fn work_area() -> Size {
    // AppKit knows no screens until the application object exists.
    application();
    // SAFETY: `mainScreen` gives a screen or nil, and `visibleFrame` an `NSRect`.
    unsafe {
        let screen: Id = send!(class(c"NSScreen"), c"mainScreen");
        let Pair(width, height) =
            if screen.is_null() { Pair(0.0, 0.0) } else { size_of_rectangle(screen, c"visibleFrame") };
        Size::from((width, height))
    }
}

/// A window has no icon on macOS, so it goes to the application.
pub(super) fn set_dock_icon(png: &[u8]) {
    let (bytes, length) = (png.as_ptr(), png.len());
    // SAFETY: `NSData` copies the bytes. Both objects are ours to release, and the application retains the image.
    unsafe {
        let data: Id =
            send!(send!(class(c"NSData"), c"alloc"), c"initWithBytes:length:", bytes: *const u8, length: usize);
        let image: Id = send!(send!(class(c"NSImage"), c"alloc"), c"initWithData:", data: Id);
        let () = send!(application(), c"setApplicationIconImage:", image: Id);
        for object in [image, data] {
            let () = send!(object, c"release");
        }
    }
}
