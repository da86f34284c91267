//! Showing a picture through memory that the server shares (MIT-SHM): we enlarge what changed, and it copies that.
#![allow(unsafe_code)]

use super::target::Target;
use crate::error::Result;
use crate::geometry::{Rect, Size};
use crate::host::fit::{Canvas, Enlarger, Layout};
use crate::image::ImageView;
use crate::raster::PixelFormat;
use std::ffi::c_ulong;
use std::hash::{BuildHasher, RandomState};
use std::rc::Rc;
use x11_dl::xlib::{self, Drawable};
use x11_dl::xshm::{XShmSegmentInfo, Xext};

/// The window's pixels, in a System V segment that is mapped for as long as this lives.
pub(super) struct Shared {
    target: Rc<Target>,
    xext: Xext,
    segment: XShmSegmentInfo,
    size: Size,
    /// The number of the last request that reads the segment.
    last_read: c_ulong,
    enlarger: Enlarger,
}

impl Shared {
    /// `None` if the extension is missing, or if the server cannot see our memory.
    pub fn new(target: &Rc<Target>, size: Size) -> Option<Self> {
        let (x, xext) = (&target.x, Xext::open().ok()?);
        // SAFETY: The display is open.
        if unsafe { (xext.XShmQueryExtension)(x.display) } == xlib::False {
            return None;
        }
        let length = size.buffer_len().checked_mul(4)?;
        // SAFETY: Neither call touches memory of ours, and `shmat` fails for the id of a `shmget` that failed.
        let (shmid, address) = unsafe {
            let id = libc::shmget(libc::IPC_PRIVATE, length, libc::IPC_CREAT | 0o600);
            (id, libc::shmat(id, std::ptr::null(), 0))
        };
        let shared = (address as isize != -1).then(|| {
            let segment = XShmSegmentInfo { shmseg: 0, shmid, shmaddr: address.cast(), readOnly: xlib::True };
            let mut shared =
                Self { target: target.clone(), xext, segment, size, last_read: 0, enlarger: Enlarger::default() };
            // SAFETY: The display is open. Xlib writes the server's id into `segment`, and keeps no pointer to it.
            let attached = x.accepts(|| _ = unsafe { (shared.xext.XShmAttach)(x.display, &mut shared.segment) });
            attached.then_some(shared)
        });
        // From here the kernel frees the segment when its last user lets go, even if the process is killed.
        // SAFETY: This command takes no buffer.
        unsafe { libc::shmctl(shmid, libc::IPC_RMID, std::ptr::null_mut()) };
        let mut shared = shared??;
        shared.server_sees_it().then_some(shared)
    }

    pub fn show(&mut self, picture: ImageView<'_>, changed: &[Rect], layout: Layout) -> Result<()> {
        let x = &self.target.x;
        // Painting while the server still reads would tear the frame before. It has nearly always said that it is done.
        // SAFETY: The display is open.
        if unsafe { (x.xlib.XLastKnownRequestProcessed)(x.display) } < self.last_read {
            x.sync();
        }
        let mut enlarger = std::mem::take(&mut self.enlarger);
        let stride = 4 * self.size.width as usize;
        let mut canvas = Canvas { bytes: self.bytes(), stride, format: PixelFormat::Xrgb8888 };
        for &rect in changed {
            enlarger.paint(picture, rect, layout, &mut canvas)?;
        }
        self.enlarger = enlarger;
        let mut placed = changed.iter().filter_map(|&rect| layout.place(rect)).peekable();
        while let Some((_, rect)) = placed.next().filter(|_| !self.target.x.faults.is_lost()) {
            self.put(self.target.window, rect, placed.peek().is_none());
        }
        Ok(())
    }

    fn bytes(&mut self) -> &mut [u8] {
        // SAFETY: The segment is mapped and this long. The server only reads it, and `&mut self` excludes us.
        unsafe { std::slice::from_raw_parts_mut(self.segment.shmaddr.cast(), 4 * self.size.buffer_len()) }
    }

    /// Asks the server to copy `rect` to the same place in `to`, and perhaps to send an event when it has.
    fn put(&mut self, to: Drawable, Rect { x, y, width, height }: Rect, acknowledge: bool) {
        let (connection, gc) = (&self.target.x, self.target.gc);
        let mut image = self.target.image(self.segment.shmaddr.cast(), self.size);
        image.obdata = (&raw mut self.segment).cast();
        // SAFETY: The display is open, and the image points at the segment and its description, as MIT-SHM requires.
        unsafe {
            self.last_read = (connection.xlib.XNextRequest)(connection.display);
            (self.xext.XShmPutImage)(
                connection.display,
                to,
                gc,
                &mut image,
                x,
                y,
                x,
                y,
                width,
                height,
                acknowledge.into(),
            );
        }
    }

    /// A server outside our container may have a segment of its own with our segment's id, and attach that without
    /// complaint. So a random pixel is sent through the segment and read back.
    fn server_sees_it(&mut self) -> bool {
        let (target, size) = (self.target.clone(), Size::new(1, 1));
        let (x, pixmap) = (&target.x, target.create_pixmap(size));
        let sent = RandomState::new().hash_one(()) as u32 & 0xff_ffff | 1;
        self.bytes()[..4].copy_from_slice(&sent.to_ne_bytes());
        self.put(pixmap, size.into(), false);
        // SAFETY: The display is open. Xlib returns null, or an image of one pixel for `XDestroyImage`.
        let returned = unsafe {
            let image = (x.xlib.XGetImage)(x.display, pixmap, 0, 0, 1, 1, 0xff_ffff, xlib::ZPixmap);
            (!image.is_null()).then(|| {
                let pixel = (x.xlib.XGetPixel)(image, 0, 0);
                (x.xlib.XDestroyImage)(image);
                pixel
            })
        };
        target.free_pixmap(pixmap);
        returned == Some(sent.into())
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        // SAFETY: The display is open, and nothing of ours points into the segment. The server has its own mapping.
        unsafe {
            (self.xext.XShmDetach)(self.target.x.display, &mut self.segment);
            libc::shmdt(self.segment.shmaddr.cast());
        }
    }
}
