//! The window as something to draw in.
#![allow(unsafe_code)]

use super::connection::Connection;
use crate::geometry::{Rect, Size};
use crate::host::fit::Layout;
use std::ffi::c_int;
use std::rc::Rc;
use x11_dl::xlib::{self, GC, Pixmap, Visual, Window, XImage};

pub(super) struct Target {
    pub x: Rc<Connection>,
    pub window: Window,
    pub gc: GC,
    pub visual: *mut Visual,
    depth: c_int,
}

impl Target {
    /// `None` unless the window's pixels are `0x00RRGGBB`. minifb has checked that they take 32 bits.
    pub fn new(x: &Rc<Connection>, window: Window) -> Option<Self> {
        let xlib::XWindowAttributes { visual, depth, .. } = x.attributes(window);
        // SAFETY: The visual is null or belongs to the display, which is open.
        let masks = unsafe { visual.as_ref() }.map(|visual| [visual.red_mask, visual.green_mask, visual.blue_mask])?;
        if masks != [0xff_0000, 0xff00, 0xff] {
            return None;
        }
        // SAFETY: The display is open, and no values are read with a mask of 0.
        let gc = unsafe { (x.xlib.XCreateGC)(x.display, window, 0, std::ptr::null_mut()) };
        (!gc.is_null()).then(|| Self { x: x.clone(), window, gc, visual, depth })
    }

    /// Describes pixels of ours to Xlib. They are at `data`, with no gaps between the rows.
    pub fn image(&self, data: *mut u8, size: Size) -> XImage {
        let order = if cfg!(target_endian = "little") { xlib::LSBFirst } else { xlib::MSBFirst };
        // SAFETY: All zeros is a valid `XImage`. `XInitImage` only fills in its table of functions.
        unsafe {
            let mut image = XImage {
                width: size.width as c_int,
                height: size.height as c_int,
                format: xlib::ZPixmap,
                data: data.cast(),
                byte_order: order,
                bitmap_unit: 32,
                bitmap_bit_order: order,
                bitmap_pad: 32,
                depth: self.depth,
                bytes_per_line: 4 * size.width as c_int,
                bits_per_pixel: 32,
                ..std::mem::zeroed()
            };
            (self.x.xlib.XInitImage)(&mut image);
            image
        }
    }

    /// Makes a picture in the server's memory, with pixels like the window's.
    pub fn create_pixmap(&self, size: Size) -> Pixmap {
        // SAFETY: The display is open.
        unsafe { (self.x.xlib.XCreatePixmap)(self.x.display, self.window, size.width, size.height, self.depth as u32) }
    }

    pub fn free_pixmap(&self, pixmap: Pixmap) {
        // SAFETY: The display is open.
        unsafe { (self.x.xlib.XFreePixmap)(self.x.display, pixmap) };
    }

    /// Paints the window's background, which is black, around the picture.
    pub fn clear_bars(&self, layout: Layout) {
        for Rect { x, y, width, height } in layout.bars() {
            // SAFETY: The display is open.
            unsafe { (self.x.xlib.XClearArea)(self.x.display, self.window, x, y, width, height, xlib::False) };
        }
    }
}

impl Drop for Target {
    fn drop(&mut self) {
        // SAFETY: `new` made it, and the display is open.
        unsafe { (self.x.xlib.XFreeGC)(self.x.display, self.gc) };
    }
}
