//! From font units to pixels, as an exact fraction.

use super::path::{ONE, rounded};

/// So many `pixels` for so many font `units`.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    pixels: i64,
    units: i64,
}

impl Scale {
    pub fn new(pixels: i64, units: i64) -> Self {
        Self { pixels, units }
    }

    pub fn times(self, factor: i64) -> Self {
        Self { pixels: self.pixels * factor, ..self }
    }

    /// From 256ths of a font unit to 256ths of a pixel.
    pub fn apply(self, distance: i64) -> i64 {
        rounded(distance * self.pixels, self.units)
    }

    /// From 256ths of a font unit to the nearest whole pixel.
    pub fn to_pixels(self, distance: i64) -> i64 {
        rounded(distance * self.pixels, self.units * ONE)
    }
}
