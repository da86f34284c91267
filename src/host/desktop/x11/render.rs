//! Showing a picture by XRender: we send what changed at its own size, and the server enlarges it.
#![allow(unsafe_code)]

use super::target::Target;
use crate::error::Result;
use crate::geometry::{Rect, Size};
use crate::host::fit::{Canvas, Enlarger, Layout};
use crate::image::ImageView;
use crate::raster::PixelFormat;
use std::ptr::{null, null_mut};
use std::rc::Rc;
use x11_dl::xlib::{self, Pixmap};
use x11_dl::xrender::{PictOpSrc, Picture, XTransform, Xrender};

/// 1 in XRender's fixed point.
const ONE: u32 = 1 << 16;
/// The most bytes to send in one call. Xlib splits more into many requests, and cannot stop if the server has gone.
const BYTES_AT_ONCE: u32 = 128 << 10;

/// The server's copy of the picture, set up for one layout.
pub(super) struct Render {
    target: Rc<Target>,
    xrender: Xrender,
    pixmap: Pixmap,
    source: Picture,
    window: Picture,
    enlarger: Enlarger,
    /// Pixels on their way to the server.
    outgoing: Vec<u32>,
}

impl Render {
    /// `None` if the extension is missing, or if it would not give exactly our own enlargement.
    pub fn new(target: &Rc<Target>, layout: Layout) -> Option<Self> {
        let step = exact_step(layout.source, layout.whole_scale()?)? as i32;
        let (x, xrender) = (&target.x, Xrender::open().ok()?);
        let (mut events, mut errors) = (0, 0);
        // SAFETY: The display is open, and the visual is its own.
        let format = unsafe {
            let present = (xrender.XRenderQueryExtension)(x.display, &mut events, &mut errors) != xlib::False;
            if present { (xrender.XRenderFindVisualFormat)(x.display, target.visual) } else { null_mut() }
        };
        if format.is_null() {
            return None;
        }
        let mut transform = XTransform { matrix: [[step, 0, 0], [0, step, 0], [0, 0, ONE as i32]] };
        let (mut pixmap, mut source, mut window) = (0, 0, 0);
        // SAFETY: The display is open and owns the format. No attributes are read with a mask of 0, and the filter
        // has no parameters.
        let accepted = x.accepts(|| unsafe {
            pixmap = target.create_pixmap(layout.source);
            source = (xrender.XRenderCreatePicture)(x.display, pixmap, format, 0, null());
            window = (xrender.XRenderCreatePicture)(x.display, target.window, format, 0, null());
            (xrender.XRenderSetPictureTransform)(x.display, source, &mut transform);
            (xrender.XRenderSetPictureFilter)(x.display, source, c"nearest".as_ptr(), null_mut(), 0);
        });
        let (target, enlarger) = (target.clone(), Enlarger::default());
        let render = Self { target, xrender, pixmap, source, window, enlarger, outgoing: Vec::new() };
        accepted.then_some(render)
    }

    pub fn show(&mut self, picture: ImageView<'_>, changed: &[Rect], layout: Layout) -> Result<()> {
        let placed = changed.iter().filter_map(|&rect| layout.place(rect));
        // All is sent before any is shown, so that a slow network never shows half a frame.
        for (rect, _) in placed.clone() {
            let rows = (BYTES_AT_ONCE / (4 * rect.width)).max(1);
            for y in (rect.y..rect.bottom()).step_by(rows as usize) {
                self.send(picture, Rect { y, height: rows.min(rect.bottom().abs_diff(y)), ..rect })?;
            }
        }
        let connection = &self.target.x;
        for (_, Rect { x, y, width, height }) in placed.take_while(|_| !connection.faults.is_lost()) {
            // The place in the source is given as it is before the transform, that is in the window's pixels.
            let (from_x, from_y, no_mask) = (x - layout.bounds.x, y - layout.bounds.y, 0);
            let (display, source, window) = (connection.display, self.source, self.window);
            let composite = self.xrender.XRenderComposite;
            // SAFETY: The display is open.
            unsafe {
                composite(display, PictOpSrc, source, no_mask, window, from_x, from_y, 0, 0, x, y, width, height)
            };
        }
        Ok(())
    }

    /// Copies `rect` of the picture to the server's.
    fn send(&mut self, picture: ImageView<'_>, rect: Rect) -> Result<()> {
        let (connection, gc, Rect { x, y, width, height }) = (&self.target.x, self.target.gc, rect);
        if connection.faults.is_lost() {
            return Ok(());
        }
        self.outgoing.resize(rect.size().buffer_len(), 0);
        let bytes = bytemuck::cast_slice_mut(&mut self.outgoing);
        let mut canvas = Canvas { bytes, stride: 4 * width as usize, format: PixelFormat::Xrgb8888 };
        canvas.write(self.enlarger.cut(picture, rect), rect.size().into())?;
        let mut image = self.target.image(bytes.as_mut_ptr(), rect.size());
        // SAFETY: The display is open, and the image describes `outgoing`, which Xlib has read when it returns.
        unsafe {
            (connection.xlib.XPutImage)(connection.display, self.pixmap, gc, &mut image, 0, 0, x, y, width, height)
        };
        Ok(())
    }
}

impl Drop for Render {
    fn drop(&mut self) {
        for picture in [self.source, self.window] {
            // SAFETY: The display is open.
            unsafe { (self.xrender.XRenderFreePicture)(self.target.x.display, picture) };
        }
        self.target.free_pixmap(self.pixmap);
    }
}

/// 1 / `scale` in fixed point, unless its rounding adds up to a wrong pixel before the far edge of the picture.
fn exact_step(source: Size, scale: u32) -> Option<u32> {
    /// Room for the server's own rounding.
    const MARGIN: u64 = 64;
    let step = (ONE + scale / 2).checked_div(scale)?;
    let drift = u64::from((step * scale).abs_diff(ONE)) * u64::from(source.width.max(source.height));
    // The server samples at the middle of each pixel of the window, which is half a step from a border at the least.
    (drift + MARGIN < u64::from(step / 2)).then_some(step)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_is_accepted_only_if_every_column_samples_its_own_pixel() {
        assert!((1..=12).all(|scale| exact_step(Size::SCREEN, scale).is_some()), "every scale up to 8K is exact");
        assert_eq!(exact_step(Size::new(1500, 100), 10), None);
        for (width, scale) in [320, 640, 1500].into_iter().flat_map(|width| (1..=20).map(move |scale| (width, scale))) {
            let Some(step) = exact_step(Size::new(width, 1), scale) else { continue };
            assert!((0..width * scale).all(|x| (x * step + step / 2 - 1) / ONE == x / scale), "{width} at {scale}");
        }
    }
}
