//! Showing a picture by GDI: we hand over what changed at its own size, and the system enlarges it.
#![allow(unsafe_code)]

use super::handle::Handle;
use crate::error::Result;
use crate::geometry::{Rect, Size};
use crate::host::fit::{Canvas, Enlarger, Layout};
use crate::image::ImageView;
use crate::raster::PixelFormat;
use std::mem::zeroed;
use std::ptr::{null, null_mut};
use winapi::shared::windef::HDC;
use winapi::um::wingdi::*;
use winapi::um::winuser::{GetDC, ReleaseDC, ValidateRect};

/// The picture as GDI takes it, in `0x00RRGGBB`.
pub(super) struct Stretcher {
    pixels: Vec<u32>,
    size: Size,
    enlarger: Enlarger,
    bars_painted: bool,
}

impl Stretcher {
    /// `None` unless the system gives exactly our own enlargement.
    pub fn new(size: Size, layout: Layout) -> Option<Self> {
        let pixels = enlarges_exactly(layout.whole_scale()?).then(|| vec![0; size.buffer_len()])?;
        Some(Self { pixels, size, enlarger: Enlarger::default(), bars_painted: false })
    }

    pub fn show(&mut self, window: Handle, picture: ImageView<'_>, changed: &[Rect], layout: Layout) -> Result<()> {
        let (bytes, stride) = (bytemuck::cast_slice_mut(&mut self.pixels), 4 * self.size.width as usize);
        let mut canvas = Canvas { bytes, stride, format: PixelFormat::Xrgb8888 };
        for &rect in changed {
            canvas.write(self.enlarger.cut(picture, rect), rect)?;
        }
        let with_bars = !std::mem::replace(&mut self.bars_painted, true);
        self.paint(window, changed, layout, with_bars);
        Ok(())
    }

    /// Answers `WM_PAINT`. While an edge of the window is dragged the game stands still, and only this paints.
    pub fn repaint(&self, window: Handle, layout: Layout) {
        self.paint(window, &[self.size.into()], layout, true);
        // SAFETY: A null rectangle stands for the whole window.
        unsafe { ValidateRect(window.0, null()) };
    }

    fn paint(&self, window: Handle, rects: &[Rect], layout: Layout, with_bars: bool) {
        // SAFETY: None of these takes a pointer, and Windows checks handles.
        unsafe {
            let context = GetDC(window.0);
            for bar in layout.bars().filter(|_| with_bars) {
                PatBlt(context, bar.x, bar.y, bar.width as i32, bar.height as i32, BLACKNESS);
            }
            for (from, to) in rects.iter().filter_map(|&rect| layout.place(rect)) {
                stretch(context, &self.pixels, self.size.width, from, to);
            }
            ReleaseDC(window.0, context);
        }
    }
}

/// Enlarges `from`, a part of `pixels` whose rows are `width` long, to `to`.
fn stretch(context: HDC, pixels: &[u32], width: u32, from: Rect, to: Rect) {
    // GDI counts a source's rows from the bottom in some cases and from the top in others. A bitmap of just the rows
    // that are wanted leaves no doubt.
    let size = Size::new(width, from.height);
    let rows = &pixels[from.y as usize * width as usize..][..size.buffer_len()];
    // SAFETY: `rows` is the bitmap that `describe` describes, and GDI has read it when it returns.
    unsafe {
        SetStretchBltMode(context, COLORONCOLOR);
        StretchDIBits(
            context,
            to.x,
            to.y,
            to.width as i32,
            to.height as i32,
            from.x,
            0,
            from.width as i32,
            from.height as i32,
            rows.as_ptr().cast(),
            &describe(size),
            DIB_RGB_COLORS,
            SRCCOPY,
        );
    }
}

fn describe(size: Size) -> BITMAPINFO {
    // SAFETY: All zeros is a valid value of this C struct.
    let mut info: BITMAPINFO = unsafe { zeroed() };
    let header = &mut info.bmiHeader;
    header.biSize = size_of::<BITMAPINFOHEADER>() as u32;
    // A negative height puts the top row first.
    (header.biWidth, header.biHeight) = (size.width as i32, -(size.height as i32));
    (header.biPlanes, header.biBitCount, header.biCompression) = (1, 32, BI_RGB);
    info
}

/// GDI does not document which pixel it picks. So a pattern is enlarged into memory, and compared with the rule.
fn enlarges_exactly(scale: u32) -> bool {
    const PATTERN: Size = Size::new(13, 7);
    let pattern: Vec<u32> = (1..=PATTERN.width * PATTERN.height).collect();
    let size = Size::new(PATTERN.width * scale, PATTERN.height * scale);
    let expected =
        (0..size.height).flat_map(|y| (0..size.width).map(move |x| y / scale * PATTERN.width + x / scale + 1));
    // SAFETY: `bits` is null or points to the section's pixels, which live until the bitmap is deleted.
    unsafe {
        let (context, mut bits) = (CreateCompatibleDC(null_mut()), null_mut());
        let bitmap = CreateDIBSection(context, &describe(size), DIB_RGB_COLORS, &mut bits, null_mut(), 0);
        SelectObject(context, bitmap.cast());
        stretch(context, &pattern, PATTERN.width, PATTERN.into(), size.into());
        GdiFlush();
        let exact = !bits.is_null() && {
            let found = std::slice::from_raw_parts(bits.cast::<u32>(), size.buffer_len());
            found.iter().map(|pixel| pixel & 0xff_ffff).eq(expected)
        };
        DeleteDC(context);
        DeleteObject(bitmap.cast());
        exact
    }
}
