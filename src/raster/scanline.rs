//! The rule for a row of pixels that reads a cell along any straight line.

use super::kernels::WrappedAxis;
use super::{Paint, Texels};
use crate::color::Color;
use std::ops::Range;

/// The line through a cell that one row of pixels shows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TextureLine<'a> {
    pub texels: &'a Texels,
    pub x: LineAxis,
    pub y: LineAxis,
    /// Whether the cell repeats for ever each way. If not, nothing is drawn outside it.
    pub repeat: bool,
    /// Its blend is not replace.
    pub paint: Paint,
}

/// A line's way along one axis of the untrimmed cell, in texels with [`LineAxis::FRACTION_BITS`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct LineAxis {
    /// The position for the row's first pixel.
    pub start: i128,
    pub step: i64,
    /// The cell's untrimmed size in texels, which is not 0.
    pub size: u32,
    /// The texels trimmed away before the first stored one.
    pub trimmed: u32,
}

impl LineAxis {
    pub const FRACTION_BITS: u32 = 16;
    pub const ONE: i64 = 1 << Self::FRACTION_BITS;

    fn period(self) -> i64 {
        i64::from(self.size) << Self::FRACTION_BITS
    }

    fn position(self, pixel: i64) -> i128 {
        self.start + i128::from(pixel) * i128::from(self.step)
    }

    /// The stored texel under a pixel of the row. It is out of range in the trimmed border, and outside the cell.
    pub(super) fn texel(self, pixel: i64, repeat: bool) -> i64 {
        let (position, period) = (self.position(pixel), self.period().into());
        let position = if repeat { position.rem_euclid(period) } else { position.clamp(-1, period) };
        (position as i64 >> Self::FRACTION_BITS) - i64::from(self.trimmed)
    }

    /// Those of `pixels` that fall within the cell, if it does not repeat.
    pub(super) fn inside(self, pixels: Range<i64>) -> Range<i64> {
        steps_within(self.start, self.step, self.period(), pixels)
    }

    /// The same from `pixel` on, in the short form that the kernel takes, if the cell is small enough for that.
    pub(super) fn wrapped(self, pixel: i64) -> Option<WrappedAxis> {
        let period = i32::try_from(self.period()).ok()?;
        let wrap = |position: i128| position.rem_euclid(period.into()) as u32;
        let (start, step) = (wrap(self.position(pixel)), wrap(self.step.into()));
        Some(WrappedAxis { start, step, period: period as u32, trimmed: self.trimmed })
    }
}

impl TextureLine<'_> {
    /// The colour to blend onto a pixel of the row, effects included.
    pub(super) fn sample(&self, pixel: i64) -> Option<Color> {
        let texel = self.texels.view().pixel((self.x.texel(pixel, self.repeat), self.y.texel(pixel, self.repeat)))?;
        Some(self.paint.shade.apply(texel))
    }
}

/// Those numbers `n` of `steps` for which `start + n·step` is at least 0 and less than `limit`.
pub(super) fn steps_within(start: i128, step: i64, limit: i64, steps: Range<i64>) -> Range<i64> {
    let last = i128::from(limit) - 1;
    if step == 0 {
        return if (0..=last).contains(&start) { steps } else { steps.start..steps.start };
    }
    // Going downwards is going upwards in a mirror.
    let (start, step) = (if step < 0 { last - start } else { start }, i128::from(step).abs());
    let clamp = |n: i128| n.clamp(steps.start.into(), steps.end.into()) as i64;
    clamp(-start.div_euclid(step))..clamp((last - start).div_euclid(step) + 1)
}
