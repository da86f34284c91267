//! The whole-number upscale, for formats of four bytes a pixel.
//!
//! All the output rows of one input row advance together, so that each permutation is done once. That is as quick as a
//! `memset` of the window; prefetching the output, or writing one row at a time, gained nothing.

use super::lanes::Lanes;
use crate::color::Color;

/// Writes each pixel of `row` as a square of `scale` pixels a side into `block`, whose rows are `stride` bytes apart.
/// `xrgb` turns R, G, B, A into B, G, R, 0. It tells how many pixels it did: those that fill whole chunks.
#[inline(always)]
pub(super) fn enlarge_row<S: Lanes>(
    simd: S,
    row: &[Color],
    block: &mut [u8],
    stride: usize,
    scale: usize,
    xrgb: bool,
) -> usize {
    macro_rules! at_scales {
        ($($scale:literal)*) => {
            match scale {
                $($scale => vectorized!(simd, enlarge::<S, $scale>(simd, S::chunks(row), block, stride, xrgb)),)*
                // Beyond 4K, copying the rows is nearly all of the work.
                _ => 0,
            }
        };
    }
    at_scales!(1 2 3 4 5 6)
}

#[inline(always)]
fn enlarge<S: Lanes, const SCALE: usize>(
    simd: S,
    row: &[S::Pixels],
    block: &mut [u8],
    stride: usize,
    xrgb: bool,
) -> usize {
    for (index, pixels) in row.iter().enumerate() {
        let mut chunk = simd.load(pixels);
        if xrgb {
            chunk = (chunk & 0xff) << 16 | chunk & 0xff00 | chunk >> 16 & 0xff;
        }
        let mut widened = [chunk; SCALE];
        for (part, widened) in widened.iter_mut().enumerate() {
            // The order is constant once these loops are unrolled.
            let mut order = simd.lane_numbers();
            for lane in 0..S::WIDTH {
                order[lane] = ((part * S::WIDTH + lane) / SCALE) as i32;
            }
            *widened = simd.permute(chunk, order);
        }
        for line in 0..SCALE {
            let start = line * stride + index * SCALE * 4 * S::WIDTH;
            let output = S::chunks_mut(bytemuck::cast_slice_mut(&mut block[start..start + SCALE * 4 * S::WIDTH]));
            for part in 0..SCALE {
                simd.store(widened[part], &mut output[part]);
            }
        }
    }
    row.len() * S::WIDTH
}
