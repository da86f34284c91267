//! The loops that write pixels, each written once in safe Rust and compiled once for each SIMD level.
//!
//! A kernel works on *chunks*: vectors of 8 pixels, or of 16 with AVX-512. A chunk may reach past the thing being drawn,
//! even into the next row. Those lanes are made transparent, and every blend leaves the pixel under a transparent texel
//! as it was, so no kernel needs a second loop for leftover pixels. The canvas and the texels both have slack at their
//! ends to allow this.
//!
//! The crate is built for the baseline CPU, and only the body of a [`vectorized!`] block gets a level's instructions.
//! So everything that such a block calls is `#[inline(always)]`, closures too. A call that is left over still gives the
//! right pixels, but makes a function call of each instruction.
//!
//! Each use of a blend in a kernel is another copy for every level, and users wait for all of them to compile. So only
//! the five [`Fused`] blends are built into the kernels that fetch texels, and all others go through [`composite`].

/// Runs a block as a function of its own that is compiled for the level of `$simd`.
macro_rules! vectorized {
    ($simd:expr, $body:expr) => {
        $simd.vectorize(
            #[inline(always)]
            move || $body,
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

#[cfg(target_arch = "x86_64")]
mod avx512;
mod composite;
mod cull;
mod fill;
mod fragments;
mod glow;
mod gradient;
mod lanes;
mod lights;
mod lookup;
#[cfg(target_arch = "aarch64")]
mod neon;
mod ops;
mod rotated;
mod scaled;
mod span;
mod sums;
mod table;
mod unscaled;
mod upscale;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(super) use composite::{ColorRows, Layout};
pub(super) use cull::{CullScratch, CulledList};
pub(super) use fill::{Block, SolidBlend};
pub(super) use lights::LightMap;
pub(super) use lookup::WrappedAxis;
pub(super) use ops::{Fused, Source};
pub(super) use scaled::pick_rows;
pub(super) use sums::OrderedSums;
pub(super) use table::{Kernels, Resampling, ResamplingScratch};

/// The pixels in the narrowest and in the widest chunk of any level.
pub(super) const NARROWEST_CHUNK: usize = lanes::NARROW;
pub(super) const WIDEST_CHUNK: usize = 16;

/// Tells the compiler to keep a branch out of the way of its loop.
#[cold]
#[inline(always)]
fn rarely() {}

/// Hints that a value will soon be read. Any address will do, as nothing is read from it.
#[inline(always)]
pub(super) fn prefetch<T>(_value: *const T) {
    #[cfg(target_arch = "x86_64")]
    if let Some(simd) = fearless_simd::Level::baseline().as_sse2() {
        x86::prefetch(simd, _value.cast());
    }
}
