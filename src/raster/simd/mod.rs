//! The fast kernels, written once and compiled for each SIMD level.
//!
//! They work on chunks of 8 pixels. A chunk may reach past the thing being drawn, even into the next row: those lanes
//! are made transparent, and every operation leaves the pixel under a transparent texel as it was. So no kernel has a
//! loop for leftover pixels. Both the target and the texels carry slack at their ends to allow this.
//!
//! Everything called from a kernel is `#[inline(always)]`, closures too, or it would be compiled without the level's
//! instructions.

/// Runs a block as a function of its own that is compiled for the level of `$simd`.
macro_rules! vectorized {
    ($simd:expr, $body:expr) => {
        $simd.vectorize(
            #[inline(always)]
            || $body,
        )
    };
}

/// Applies a function of 128-bit vectors to whole chunks. What follows a `;` is passed as it is.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! by_halves {
    ($function:path, $simd:expr, $($chunk:expr),* $(; $whole:expr)?) => {
        $function($simd, $($chunk.split().0),* $(, $whole)?).combine($function($simd, $($chunk.split().1),* $(, $whole)?))
    };
}

mod cull;
mod enlarge;
mod fill;
mod glimpse;
mod lanes;
#[cfg(target_arch = "aarch64")]
mod neon;
mod ops;
mod ramp;
mod rotate;
mod stamp;
mod stretch;
#[cfg(target_arch = "x86_64")]
pub(super) mod wide;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(super) use cull::{CullScratch, Culler, draw_culled};
pub(super) use enlarge::enlarge_row;
pub(super) use fill::{blend_row, copy_side_by_side, fill, set};
pub(super) use lanes::Lanes;
pub(super) use rotate::{Located, rotate};
pub(super) use stamp::{stamp, stamp_added, stamp_plain};
pub(super) use stretch::{Column, stretch};

use crate::color::Color;

/// The pixels in one chunk.
pub(super) const CHUNK: usize = 8;

/// The pixels in one chunk of the wide kernels.
pub(super) const WIDE: usize = 16;

/// A hint that a value will soon be read. Any address will do, as nothing is read from it.
#[inline(always)]
pub(super) fn prefetch<T>(_value: *const T) {
    #[cfg(target_arch = "x86_64")]
    if let Some(simd) = fearless_simd::Level::baseline().as_sse2() {
        x86::prefetch(simd, _value.cast());
    }
}

/// The target as kernels see it.
pub(super) struct Canvas<'a> {
    /// With at least a wide chunk of slack after the last row.
    pub pixels: &'a mut [Color],
    pub width: usize,
    pub opaque: bool,
}

impl Canvas<'_> {
    pub fn reborrow(&mut self) -> Canvas<'_> {
        Canvas { pixels: self.pixels, ..*self }
    }
}
