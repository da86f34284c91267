//! The few operations on a chunk that all kernels are made of. Each has a portable form; x86 and NEON have
//! quicker ones.

use super::CHUNK;
use super::ops::TintSolid;
use crate::color::Color;
use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u8x16, u8x32, u16x16, u32x8, u64x2};

/// Eight pixels, each with red in its low byte.
pub(super) type Chunk<S> = u32x8<S>;

pub(super) const ALPHA: u32 = 0xff00_0000;

/// A SIMD level's token, with pixel arithmetic.
pub(in crate::raster) trait Lanes: Simd {
    /// Whether narrow sprites get a loop for each width. That pays where loop overhead rivals the arithmetic.
    const UNROLLS: bool = false;

    #[inline(always)]
    fn load(self, pixels: &[Color; CHUNK]) -> Chunk<Self> {
        u8x32::load_array_ref(self, bytemuck::must_cast_ref(pixels)).bitcast()
    }

    #[inline(always)]
    fn store(self, chunk: Chunk<Self>, pixels: &mut [Color; CHUNK]) {
        chunk.to_bytes().store_array(bytemuck::must_cast_mut(pixels));
    }

    #[inline(always)]
    fn repeat(self, color: Color) -> Chunk<Self> {
        Chunk::splat(self, color.to_bits())
    }

    #[inline(always)]
    fn lane_numbers(self) -> i32x8<Self> {
        i32x8::load_array(self, [0, 1, 2, 3, 4, 5, 6, 7])
    }

    /// A byte in each lane.
    #[inline(always)]
    fn widen_bytes(self, bytes: [u8; CHUNK]) -> Chunk<Self> {
        let bytes: u8x16<Self> = u64x2::splat(self, u64::from_le_bytes(bytes)).bitcast();
        let (low, high) = bytes.widen().0.widen();
        low.combine(high)
    }

    /// A hint that the pixel at `index` will soon be needed.
    #[inline(always)]
    fn prefetch(self, _pixels: &[Color], _index: usize) {}

    /// All ones in the lanes from `first` on; `first` is 0 to 8.
    #[inline(always)]
    fn lanes_from(self, first: usize) -> Chunk<Self> {
        self.lane_numbers().simd_gt(first as i32 - 1).to_vector().bitcast()
    }

    #[inline(always)]
    fn mirror(self, chunk: Chunk<Self>) -> Chunk<Self> {
        let [a, b, c, d, e, f, g, h] = chunk.to_array();
        Chunk::load_array(self, [h, g, f, e, d, c, b, a])
    }

    /// Each pixel's alpha in its three colour bytes, and 0 in the fourth.
    #[inline(always)]
    fn alphas(self, chunk: Chunk<Self>) -> Chunk<Self> {
        let alpha = chunk >> 24;
        alpha | alpha << 8 | alpha << 16
    }

    /// Texels that are opaque or invisible, multiplied by a tint, over opaque pixels.
    #[inline(always)]
    fn tint_solid_over(self, texels: Chunk<Self>, op: TintSolid, beneath: Chunk<Self>) -> Chunk<Self> {
        let tinted = self.multiply(texels, self.repeat(op.tint));
        self.mix(tinted, beneath, self.alphas(tinted))
    }

    /// `round(a·b / 255)` in every byte.
    #[inline(always)]
    fn multiply(self, a: Chunk<Self>, b: Chunk<Self>) -> Chunk<Self> {
        let ((a_even, a_odd), (b_even, b_odd)) = (widen(a), widen(b));
        narrow_div255(a_even * b_even, a_odd * b_odd)
    }

    /// `round((a·share + b·(255 − share)) / 255)` in every byte.
    #[inline(always)]
    fn mix(self, a: Chunk<Self>, b: Chunk<Self>, share: Chunk<Self>) -> Chunk<Self> {
        let ((a_even, a_odd), (b_even, b_odd), (even, odd)) = (widen(a), widen(b), widen(share));
        narrow_div255(a_even * even + b_even * (even ^ 255), a_odd * odd + b_odd * (odd ^ 255))
    }
}

/// The even and the odd bytes, in 16 bits each. Unlike a true widening it needs no shuffle.
#[inline(always)]
fn widen<S: Simd>(chunk: Chunk<S>) -> (u16x16<S>, u16x16<S>) {
    let pairs: u16x16<S> = chunk.bitcast();
    (pairs & 255, pairs >> 8)
}

/// Undoes [`widen`] with `round(x / 255)`, which is `(y + (y >> 8)) >> 8` for `y = x + 128`.
#[inline(always)]
fn narrow_div255<S: Simd>(even: u16x16<S>, odd: u16x16<S>) -> Chunk<S> {
    let (even, odd) = (even + 128, odd + 128);
    ((even + (even >> 8)) >> 8 | (odd + (odd >> 8)) & 0xff00).bitcast()
}

/// All ones where a texel that is either opaque or invisible is opaque.
#[inline(always)]
pub(super) fn opaque_lanes<S: Simd>(texels: Chunk<S>) -> Chunk<S> {
    (texels.bitcast::<i32x8<S>>() >> 31).bitcast()
}

/// The chunk that starts at `index`.
#[inline(always)]
pub(super) fn chunk_at(pixels: &[Color], index: usize) -> &[Color; CHUNK] {
    &pixels[index..index.wrapping_add(CHUNK)].as_chunks().0[0]
}

#[inline(always)]
pub(super) fn chunk_at_mut(pixels: &mut [Color], index: usize) -> &mut [Color; CHUNK] {
    &mut pixels[index..index.wrapping_add(CHUNK)].as_chunks_mut().0[0]
}

#[cfg(not(target_arch = "aarch64"))]
impl Lanes for crate::raster::level::Baseline {}
