//! The rule for a soft round light.

use crate::color::Color;
use crate::geometry::{Area, FAR};
use std::ops::RangeInclusive;

/// A light that is added to the pixels around its centre.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Glow {
    pub center: (i64, i64),
    pub radius: f64,
    pub color: Color,
}

impl Glow {
    /// The radii for which the kernel's `f32` holds every distance exactly, and the square of the radius closely.
    pub(super) const KERNEL_RADII: RangeInclusive<f64> = 1e-3..=4e6;

    /// The square around it.
    pub(super) fn bounds(&self) -> Area {
        Area::new(self.center, (1, 1)).grown((self.radius as i64).min(FAR))
    }

    /// The alpha at an offset from the centre. These operations give the same bits on every CPU, in this order.
    #[inline(always)]
    pub(super) fn alpha(&self, dx: i64, dy: i64) -> u8 {
        let (dx, dy) = (dx as f64, dy as f64);
        let light = (1.0 - (dx * dx + dy * dy) / (self.radius * self.radius)).max(0.0);
        (f64::from(self.color.a) * light * light + 0.5) as u8
    }
}
