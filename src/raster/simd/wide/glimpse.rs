//! Culling 32 rows at a time, and painting the visible ones, each of which is one wide chunk.

use super::super::cull::Culler;
use super::super::glimpse::Queue;
use super::super::ops::Choice;
use super::super::prefetch;
use super::ops::{Mask, Vector, WideOp, load, with_wide_op};
use crate::color::Color;
use fearless_simd::prelude::*;
use fearless_simd::{Avx512, kernel, u16x32};
use std::arch::x86_64::_mm512_maskz_compress_epi32;

impl Culler for Avx512 {
    type Patch = u16x32<Self>;
    type Numbers = Vector;

    #[inline(always)]
    fn set_bits(self, bits: u32) -> Vector {
        compress(self, bits as u16, Vector::from_fn(self, |lane| lane as u32))
    }
}

kernel!(
    #[inline(always)]
    fn compress(simd: Avx512, kept: u16, lanes: Vector) -> Vector {
        _mm512_maskz_compress_epi32(kept, lanes.into()).simd_into(simd)
    }
);

/// Paints the queued rows, if it can.
pub(in crate::raster::simd) fn paint_queue(
    simd: Avx512,
    queue: &Queue<'_>,
    choice: Choice,
    pixels: &mut [Color],
) -> bool {
    with_wide_op!(choice, |op| vectorized!(simd, paint(simd, op, queue, pixels)))
}

#[inline(always)]
fn paint(simd: Avx512, op: impl WideOp, queue: &Queue<'_>, pixels: &mut [Color]) {
    for row in queue.rows() {
        prefetch(queue.ahead(row).as_ptr());
        let (texels, inside, pixels) = queue.row(row, pixels);
        op.paint(simd, load(simd, texels), Mask::from_bitmask(simd, inside.into()), pixels);
    }
}
