//! A picture read along a line of its own for each row of the screen.

use crate::color::{Color, share_to_byte};
use crate::draw::Framebuffer;
use crate::geometry::{Area, Number, Rect};
use crate::raster::{Blend, LineAxis, Paint, Shade, TextureLine};
use crate::sprite::Cell;

/// Starts and steps saturate here, in fixed point.
const LARGEST: f64 = (1_u64 << 52) as f64;

/// Where in a picture one row of [`Framebuffer::draw_scanlines`] comes from.
///
/// Pixel `i` of the row shows the texel that `start + i·step` falls in. Both are snapped to 1/65536 of a texel, and a
/// row with NaN or infinity in either is not drawn.
///
/// ```
/// use celblit::Scanline;
/// let scrolled = Scanline::new(40, 7);
/// let doubled = Scanline::new(0, 7).step(0.5, 0).repeat(false);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Scanline {
    start: (f64, f64),
    step: (f64, f64),
    repeat: bool,
    /// Its alpha is how thick.
    fog: Color,
}

impl Scanline {
    /// A row that starts at this point of the picture and goes to the right, a texel for each pixel.
    pub fn new(x: impl Number, y: impl Number) -> Self {
        Self { start: (x.to_f64(), y.to_f64()), step: (1.0, 0.0), repeat: true, fog: Color::TRANSPARENT }
    }

    /// Moves this far through the picture from each pixel to the next.
    pub fn step(self, x: impl Number, y: impl Number) -> Self {
        Self { step: (x.to_f64(), y.to_f64()), ..self }
    }

    /// Whether the picture repeats for ever each way, as it does at first. If not, nothing is drawn outside it.
    pub fn repeat(self, repeat: bool) -> Self {
        Self { repeat, ..self }
    }

    /// Moves the row's colours towards `color`, by `amount` from 0 to 1, as [`Sprite::flash`](crate::Sprite::flash) does.
    pub fn fog(self, color: Color, amount: impl Number) -> Self {
        Self { fog: color.with_alpha(share_to_byte(amount.to_f64())), ..self }
    }
}

impl Framebuffer {
    /// Fills `rect` from a cell, reading each row where `scanline` says: for line scroll, ripples, reflections, roads and
    /// tunnels. Rows count from the top of `rect`, and only those within the clip are asked for.
    ///
    /// [`Framebuffer::draw_floor`] is this for a plane in perspective.
    ///
    /// ```
    /// use celblit::{Cell, Color, Framebuffer, Scanline};
    /// let posts = Cell::from_text(&["#..."], &[('#', Color::WHITE)])?;
    /// let mut screen = Framebuffer::opaque((16, 4));
    /// screen.draw_scanlines(&posts, (0, 0, 16, 4), |row| Scanline::new(-row, 0));
    /// assert_eq!([screen.pixel((4, 0)), screen.pixel((5, 1))], [Some(Color::WHITE); 2]);
    /// # Ok::<(), celblit::Error>(())
    /// ```
    pub fn draw_scanlines(&mut self, cell: &Cell, rect: impl Into<Rect>, mut scanline: impl FnMut(i32) -> Scanline) {
        self.scan(cell, rect.into().into(), &mut |row| Some(scanline(row.try_into().unwrap_or(i32::MAX))));
    }

    pub(super) fn scan(&mut self, cell: &Cell, whole: Area, scanline: &mut dyn FnMut(i64) -> Option<Scanline>) {
        self.scan_with_paint(cell, whole, Paint::PLAIN, scanline);
    }

    /// The blend is not replace. A row's fog takes the place of the paint's flash.
    pub(in crate::draw) fn scan_with_paint(
        &mut self,
        cell: &Cell,
        whole: Area,
        paint: Paint,
        scanline: &mut dyn FnMut(i64) -> Option<Scanline>,
    ) {
        debug_assert_ne!(paint.blend, Blend::Replace);
        let (area, size, stored) = (self.visible_part(whole), cell.size(), cell.trimmed_bounds());
        if area.is_empty() || stored.is_empty() {
            return;
        }
        let clipped_columns = area.left + self.camera.0 - whole.left;
        let axis = |start: f64, step: f64, size: u32, trimmed: i32| {
            let (start, step) = (to_fixed_point(start)?, to_fixed_point(step)?);
            let start = i128::from(start) + i128::from(clipped_columns) * i128::from(step);
            Some(LineAxis { start, step, size, trimmed: trimmed as u32 })
        };
        for top in area.rows() {
            if let Some(Scanline { start, step, repeat, fog }) = scanline(top + self.camera.1 - whole.top)
                && let Some(x) = axis(start.0, step.0, size.width, stored.x)
                && let Some(y) = axis(start.1, step.1, size.height, stored.y)
            {
                let paint =
                    if fog.a == 0 { paint } else { Paint { shade: Shade { flash: fog, ..paint.shade }, ..paint } };
                let line = TextureLine { texels: cell.texels(), x, y, repeat, paint };
                self.target.draw_line(&line, Area { top, bottom: top + 1, ..area });
            }
        }
    }
}

fn to_fixed_point(texels: f64) -> Option<i64> {
    texels.is_finite().then(|| (texels * LineAxis::ONE as f64 + 0.5).clamp(-LARGEST, LARGEST).floor() as i64)
}
