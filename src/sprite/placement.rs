//! Where a sprite's box lands, given its position, pivot, flips and scale.

use super::Sprite;
use crate::geometry::{FAR, Position, Rect, snap_wide};
use crate::raster::{Axis, Blend, Blit, Paint, Rotation, UnscaledBlit};

impl<'a> Sprite<'a> {
    /// The rectangle that its untrimmed box covers when it is drawn at `position`. For a rotated sprite, that is the
    /// upright rectangle around the turned box.
    pub fn bounds(self, position: impl Position) -> Rect {
        position.to_pixel().and_then(|at| self.place(at)).map_or_else(Rect::default, |blit| blit.bounds().to_rect())
    }

    /// The draw of this sprite at a pixel of the target; `None` if it has no size, or a NaN in it.
    #[inline(always)]
    pub(crate) fn place(&self, (x, y): (i64, i64)) -> Option<Blit<'a>> {
        let (size, stored) = (self.cell.size(), self.cell.trimmed_bounds());
        let (x, center_x) = lay(x, size.width, stored.x, self.pivot.map(|pivot| pivot.x), self.scale.0, self.flip.0)?;
        let (y, center_y) = lay(y, size.height, stored.y, self.pivot.map(|pivot| pivot.y), self.scale.1, self.flip.1)?;
        let rotation = match self.angle? {
            0 => None,
            angle => Some(Rotation::new(angle, (center_x, center_y))),
        };
        Some(Blit { texels: self.cell.texels(), x, y, rotation, swap: self.swap, paint: self.paint() })
    }

    /// The same draw as [`Sprite::place`] in its short form, if it has one.
    #[inline(always)]
    pub(crate) fn unscaled(&self, at: (i64, i64)) -> Option<UnscaledBlit<'a>> {
        if self.scale == (1.0, 1.0) { self.upright_at_scale(at, 1, self.flip) } else { None }
    }

    /// The same draw as a short form and the whole scale to enlarge that by, if it has one of up to `largest`.
    #[inline(always)]
    pub(crate) fn enlarged(&self, at: (i64, i64), largest: u8) -> Option<(UnscaledBlit<'a>, u8)> {
        let ((x, y), scale) = (self.scale, self.scale.0.abs() as u8);
        if !(1..=largest).contains(&scale) || (x.abs(), y.abs()) != (scale.into(), scale.into()) {
            return None;
        }
        Some((self.upright_at_scale(at, scale.into(), (self.flip.0 != (x < 0.0), self.flip.1 != (y < 0.0)))?, scale))
    }

    #[inline(always)]
    fn upright_at_scale(&self, (x, y): (i64, i64), scale: i64, flip: (bool, bool)) -> Option<UnscaledBlit<'a>> {
        if self.angle != Some(0) || self.swap.is_some() || self.blend == Blend::Replace {
            return None;
        }
        let start = |size: u32, trimmed: i32, stored: u32, pivot: Option<i32>, flip: bool| {
            let (size, trimmed, stored) = (i64::from(size), i64::from(trimmed), i64::from(stored));
            let pivot = pivot.map(i64::from).map_or(0, |pivot| if flip { 2 * size - pivot } else { pivot });
            ((1 - scale * pivot) >> 1) + scale * if flip { size - trimmed - stored } else { trimmed }
        };
        let (size, stored) = (self.cell.size(), self.cell.trimmed_bounds());
        let x = x + start(size.width, stored.x, stored.width, self.pivot.map(|pivot| pivot.x), flip.0);
        let y = y + start(size.height, stored.y, stored.height, self.pivot.map(|pivot| pivot.y), flip.1);
        Some(UnscaledBlit { texels: self.cell.texels(), corner: (x, y), flip })
    }

    #[inline(always)]
    pub(crate) fn paint(&self) -> Paint {
        Paint { shade: self.shade, blend: self.blend }
    }
}

/// Lays the box along one axis, and tells what it turns about. That and `pivot` are in half pixels.
#[inline(always)]
fn lay(position: i64, source: u32, trimmed: i32, pivot: Option<i32>, scale: f64, flip: bool) -> Option<(Axis, i64)> {
    let source = i64::from(source);
    let drawn = if scale == 1.0 { source } else { snap_wide(source as f64 * scale.abs())? };
    // Sampling multiplies the two sizes. Only a box of more than 2³⁶ pixels is shrunk to keep that in range.
    let drawn = drawn.min(i64::MAX >> (3 + source.checked_ilog2()?));
    if drawn == 0 {
        return None;
    }
    let flipped = flip != (scale < 0.0);
    let (offset, center) = match pivot.map(i64::from) {
        None => (0, drawn),
        Some(pivot) => {
            let pivot = if flipped { 2 * source - pivot } else { pivot };
            (scaled(-pivot, drawn, 2 * source), scaled(pivot, drawn, source))
        }
    };
    Some((Axis { corner: position + offset, source, drawn, trimmed: trimmed.into(), flipped }, center))
}

/// `snap(value·numerator / denominator)`, exactly.
#[inline]
fn scaled(value: i64, numerator: i64, denominator: i64) -> i64 {
    if let (Ok(value), Ok(numerator)) = (i32::try_from(value), i32::try_from(numerator)) {
        // The same, spared the slow 128-bit division.
        return (i64::from(value) * i64::from(numerator) + denominator / 2)
            .div_euclid(denominator)
            .clamp(-4 * FAR, 4 * FAR);
    }
    let exact = (2 * i128::from(value) * i128::from(numerator) + i128::from(denominator))
        .div_euclid(2 * i128::from(denominator));
    exact.clamp((-4 * FAR).into(), (4 * FAR).into()) as i64
}
