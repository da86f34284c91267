//! One draw, fully placed, and the rule for which texel lands on which pixel.

use super::texels::SLACK;
use super::{Paint, PaletteSwap, Rotation, Texels};
use crate::color::Color;
use crate::geometry::Area;
use std::ops::Range;

/// How a cell is laid along one axis, before any rotation.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Axis {
    /// Where the untrimmed box starts on the target.
    pub corner: i64,
    /// The untrimmed size in texels.
    pub source: i64,
    /// The untrimmed size in pixels; at least 1.
    pub drawn: i64,
    /// The texels trimmed away before the first stored one.
    pub trimmed: i64,
    pub flipped: bool,
}

impl Axis {
    /// `stored` texels, with nothing trimmed, at a whole scale.
    #[inline(always)]
    pub fn whole(corner: i64, stored: u32, scale: u8, flipped: bool) -> Self {
        Self { corner, source: stored.into(), drawn: i64::from(stored) * i64::from(scale), trimmed: 0, flipped }
    }

    /// The pixel of the unflipped box that pixel `offset` shows.
    #[inline(always)]
    pub fn unflipped(self, offset: i64) -> i64 {
        if self.flipped { self.drawn - 1 - offset } else { offset }
    }

    /// 1, or −1 if flipped.
    #[inline(always)]
    pub fn direction(self) -> i64 {
        1 - 2 * i64::from(self.flipped)
    }

    /// The stored texel under pixel `offset` of the box. It is out of range in the trimmed border.
    #[inline]
    pub fn texel(self, offset: i64) -> i64 {
        (2 * self.unflipped(offset) + 1) * self.source / (2 * self.drawn) - self.trimmed
    }

    /// The pixels of the box that show one of the `stored` texels.
    #[inline]
    pub fn stored_pixels(self, stored: u32) -> Range<i64> {
        let first_showing = |texel: i64| match self.drawn == self.source {
            true => texel,
            false => (2 * self.drawn * texel + self.source - 1) / (2 * self.source),
        };
        let (start, end) = (first_showing(self.trimmed), first_showing(self.trimmed + i64::from(stored)));
        if self.flipped { self.drawn - end..self.drawn - start } else { start..end }
    }

    /// [`Axis::texel`] without a division, for a box of up to [`Sampler::LONGEST`] pixels.
    #[inline(always)]
    pub fn sampler(self) -> Sampler {
        let step = ((self.source << 32) + self.drawn - 1) / self.drawn;
        let first = (step + 1) / 2 + self.unflipped(0) * step - (self.trimmed << 32);
        Sampler { first, step: step * self.direction() }
    }
}

/// Texel positions in 32.32 fixed point. The step is rounded up, so a position is never early, and is late by less than
/// 2⁻³² for each pixel. True positions are multiples of 1/(2·drawn), so that never reaches the next texel.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sampler {
    first: i64,
    step: i64,
}

impl Sampler {
    pub const LONGEST: i64 = 32_768;

    /// The fraction bits of [`Sampler::near`].
    pub const NEAR_BITS: u32 = 27;

    /// The texel of pixel `offset`, then the position within it and the step, both short enough for 32-bit lanes. They
    /// are rounded up, and exact for the next eight pixels if none skips a texel.
    #[inline(always)]
    pub fn near(self, offset: i64) -> (i64, i32, i32) {
        let position = self.first + offset * self.step;
        let shorten = |value: i64| ((value + 31) >> (32 - Self::NEAR_BITS)) as i32;
        (position >> 32, shorten(position & 0xffff_ffff), shorten(self.step))
    }

    #[inline(always)]
    pub fn texel(self, offset: i64) -> i64 {
        (self.first + offset * self.step) >> 32
    }
}

/// Everything about one draw of one cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Blit<'a> {
    pub texels: &'a Texels,
    pub x: Axis,
    pub y: Axis,
    pub rotation: Option<Rotation>,
    pub swap: Option<&'a PaletteSwap>,
    pub paint: Paint,
}

impl Blit<'_> {
    #[inline]
    pub fn is_unscaled(&self) -> bool {
        self.x.drawn == self.x.source && self.y.drawn == self.y.source
    }

    /// An area of the target that holds the whole untrimmed box: exactly it, unless the box is rotated.
    pub fn bounds(&self) -> Area {
        self.place(Area::new((0, 0), (self.x.drawn, self.y.drawn)))
    }

    /// The part of the unrotated box that shows stored texels.
    #[inline(always)]
    pub fn stored(&self) -> Area {
        let size = self.texels.size();
        let (columns, rows) = (self.x.stored_pixels(size.width), self.y.stored_pixels(size.height));
        Area { left: columns.start, top: rows.start, right: columns.end, bottom: rows.end }
    }

    /// An area of the target that holds `part` of the unrotated box.
    #[inline(always)]
    pub fn place(&self, part: Area) -> Area {
        if let Some(rotation) = self.rotation { rotation.cover(part) } else { part }
            .moved((self.x.corner, self.y.corner))
    }

    /// The pixel of the unrotated box that lands on pixel (`x`, `y`) of the target, if any does.
    #[inline]
    pub fn pixel_of_box(&self, x: i64, y: i64) -> Option<(i64, i64)> {
        let (mut x, mut y) = (x - self.x.corner, y - self.y.corner);
        if let Some(rotation) = self.rotation {
            let (u, v) = rotation.unrotate(x, y);
            (x, y) = (u >> Rotation::FRACTION_BITS, v >> Rotation::FRACTION_BITS);
        }
        ((0..self.x.drawn).contains(&x) && (0..self.y.drawn).contains(&y)).then_some((x, y))
    }

    /// The colour to blend onto pixel (`x`, `y`) of the target, effects included; `None` outside the box.
    #[inline]
    pub fn sample(&self, x: i64, y: i64) -> Option<Color> {
        let (x, y) = self.pixel_of_box(x, y)?;
        let texel = self.texels.view().pixel((self.x.texel(x), self.y.texel(y))).unwrap_or_default();
        Some(self.paint.shade.apply(self.swap.map_or(texel, |swap| swap.apply(texel))))
    }
}

/// The common case of a [`Blit`], which needs less working out: unscaled and unrotated.
#[derive(Clone, Copy, Debug)]
pub(crate) struct UnscaledBlit<'a> {
    pub texels: &'a Texels,
    /// Where the stored texels start on the target.
    pub corner: (i64, i64),
    pub flip: (bool, bool),
}

impl<'a> UnscaledBlit<'a> {
    #[inline(always)]
    pub fn area(&self) -> Area {
        Area::from(self.texels.size()).moved(self.corner)
    }

    /// Where in the padded texels the `length` pixels from (`x`, `y`) start, and the step to the row below. Both wrap.
    #[inline(always)]
    pub(super) fn locate(&self, (x, y): (i64, i64), length: usize) -> (usize, usize) {
        let area = self.area();
        let column = if self.flip.0 { area.right - x - length as i64 } else { x - area.left };
        let (row, step) = if self.flip.1 { (area.bottom - 1 - y, -area.width()) } else { (y - area.top, area.width()) };
        ((SLACK as i64 + row * area.width() + column) as usize, step as usize)
    }

    /// The same draw in its long form, at a whole scale. The texels must not be empty.
    pub(super) fn to_blit(self, scale: u8, paint: Paint) -> Blit<'a> {
        let size = self.texels.size();
        let x = Axis::whole(self.corner.0, size.width, scale, self.flip.0);
        let y = Axis::whole(self.corner.1, size.height, scale, self.flip.1);
        Blit { texels: self.texels, x, y, rotation: None, swap: None, paint }
    }
}

/// A square of one colour, such as a particle. Its side is not negative.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Square {
    pub corner: (i64, i64),
    pub side: i64,
    pub color: Color,
}
