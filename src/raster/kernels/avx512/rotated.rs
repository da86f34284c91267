//! Rotated, unscaled draws with AVX-512.
//!
//! At any angle, a block of 4×4 pixels shows texels from a window of 6×6. So a block is six loads and two permutations,
//! and not sixteen fetches. Four blocks side by side make a *slab*, which is transposed into four rows of one chunk each.

use super::super::gradient::{EdgePair, Gradient};
use super::super::lanes::{Lanes, NARROW};
use super::super::ops::{Op, with_op};
use super::super::table::Resampling;
use super::{Chunk, Ints, Mask, WIDE, permute_pair};
use crate::color::Color;
use crate::raster::canvas::Canvas;
use crate::raster::texels::SLACK;
use crate::raster::{Blit, Rotation};
use fearless_simd::prelude::*;
use fearless_simd::{Avx512, f32x16, kernel, u8x32, u32x8};
use std::arch::x86_64::_mm512_shuffle_i32x4;

/// The side of a block.
const BLOCK: usize = 4;

/// The centres of a block's pixels are at most 3√2 apart, which is less than five texels.
const WINDOW: usize = 6;

/// Whether a window of texels holds all that a block of this draw shows, and fits within the cell.
#[inline(always)]
pub(in crate::raster::kernels) fn can_rotate(blit: &Blit<'_>) -> bool {
    blit.is_unscaled() && blit.texels.size().height as usize >= WINDOW
}

#[inline(always)]
pub(in crate::raster::kernels) fn rotate(
    simd: Avx512,
    canvas: &mut Canvas,
    draw: &Resampling<'_>,
    rotation: &Rotation,
) {
    vectorized!(simd, paint(simd, canvas, draw, Gradient::both(draw, *rotation)));
}

#[inline(always)]
fn paint(simd: Avx512, canvas: &mut Canvas, draw: &Resampling<'_>, gradients: [Gradient; 2]) {
    let (area, fused, picture) = (draw.area, draw.source.op, Picture::new(simd, draw, gradients));
    let edges = EdgePair::of_octagon(gradients, draw.blit.texels.diagonals());
    let (corner, height) = (canvas.index(area.left, area.top), area.height() as usize);
    let (stride, pixels) = (canvas.width, canvas.pixels_mut());
    let mut spans = [[0; WIDE]; 2];
    for band in 0..height.div_ceil(BLOCK) {
        let y = band * BLOCK;
        if band % WIDE == 0 {
            spans = spans_of_bands(simd, edges, y, area.width());
        }
        let (mut x, end) = (spans[0][band % WIDE], spans[1][band % WIDE]);
        while x < end {
            let (rows, inside) = (picture.slab(simd, x, y as i32), !simd.lanes_from(WIDE.min((end - x) as usize)));
            let start = corner + y * stride + x as usize;
            // Choosing the op here costs one branch for 64 pixels, and saves four copies of the long code above.
            with_op!(fused, |op| for (row, texels) in rows.into_iter().enumerate() {
                if y + row < height {
                    op.paint(simd, simd.keep(inside, texels), Avx512::chunk_at_mut(pixels, start + row * stride));
                }
            });
            x += WIDE as i32;
        }
    }
}

/// The first columns, and the ends, of what may show in sixteen bands of four rows from row `top`.
#[inline(always)]
fn spans_of_bands(simd: Avx512, edges: [EdgePair; 4], top: usize, width: i64) -> [[i32; WIDE]; 2] {
    let tops = (simd.lane_numbers() * BLOCK as i32 + top as i32).to_float::<f32x16<Avx512>>();
    let (mut enter, mut leave) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, width as f32));
    for pair in edges {
        let (first, last) = (tops * pair.per_row, (tops + (BLOCK - 1) as f32) * pair.per_row);
        (enter, leave) = (enter.max(first.min(last) + pair.enter), leave.min(first.max(last) + pair.leave));
    }
    [enter.min(width as f32).to_int::<Ints>().to_array(), leave.max(0.0).to_int::<Ints>().to_array()]
}

/// A gradient, spread over the pixels of a slab.
#[derive(Clone, Copy)]
struct SlabGradient {
    gradient: Gradient,
    /// From a block's first pixel to each of its pixels, row by row.
    in_block: Ints,
    /// From a slab's first pixel to the least value in each of its blocks.
    least: Ints,
}

impl SlabGradient {
    #[inline(always)]
    fn new(simd: Avx512, gradient: Gradient) -> Self {
        let (columns, rows) = (simd.lane_numbers() & 3, simd.lane_numbers() >> 2);
        let (across, lowest) = (columns * gradient.per_column, gradient.per_column.min(0) + gradient.per_row.min(0));
        Self {
            gradient,
            in_block: across + rows * gradient.per_row,
            least: (across << 2) + lowest * (BLOCK as i32 - 1),
        }
    }

    /// The values of the first block of the slab at (`x`, `y`), and the first texel of each block's window.
    #[inline(always)]
    fn at(self, x: i32, y: i32) -> (Ints, Ints) {
        let first = self.gradient.start + x * self.gradient.per_column + y * self.gradient.per_row;
        let last_texel = (self.gradient.last >> 16) as i32;
        (self.in_block + first, ((self.least + first) >> 16u32).min(last_texel).max(0))
    }
}

/// The cell, ready to be read a window at a time.
struct Picture<'a> {
    /// The texels from each of the first rows on. They are equally long, so one bounds check serves a whole window.
    rows: [&'a [Color]; WINDOW],
    width: i32,
    last_top: i32,
    across: SlabGradient,
    down: SlabGradient,
}

impl<'a> Picture<'a> {
    #[inline(always)]
    fn new(simd: Avx512, draw: &Resampling<'a>, [across, down]: [Gradient; 2]) -> Self {
        let (texels, size) = (&draw.source.texels[SLACK..], draw.blit.texels.size());
        let (mut rows, length) = ([texels; WINDOW], texels.len() - (WINDOW - 1) * size.width as usize);
        for (index, row) in rows.iter_mut().enumerate() {
            *row = &texels[index * size.width as usize..][..length];
        }
        let (width, last_top) = (size.width as i32, size.height as i32 - WINDOW as i32);
        Self { rows, width, last_top, across: SlabGradient::new(simd, across), down: SlabGradient::new(simd, down) }
    }

    /// The four rows of texels that land on the slab at (`x`, `y`).
    #[inline(always)]
    fn slab(&self, simd: Avx512, x: i32, y: i32) -> [Chunk; BLOCK] {
        let ((mut u, lefts), (mut v, tops)) = (self.across.at(x, y), self.down.at(x, y));
        // A window that would reach below the cell is moved up, where it still holds every texel that shows.
        let tops = tops.min(self.last_top);
        let (starts, origins) = ((tops * self.width + lefts).to_array(), ((tops << 3) + lefts).to_array());
        let mut blocks = [Chunk::splat(simd, 0); BLOCK];
        for (index, block) in blocks.iter_mut().enumerate() {
            let inside = u.bitcast::<Chunk>().simd_le(self.across.gradient.last)
                & v.bitcast::<Chunk>().simd_le(self.down.gradient.last);
            let order = ((v >> 16u32) << 3) + (u >> 16u32) - origins[index];
            *block = self.fetch(simd, starts[index] as u32 as usize, order.bitcast(), inside);
            (u, v) =
                (u + BLOCK as i32 * self.across.gradient.per_column, v + BLOCK as i32 * self.down.gradient.per_column);
        }
        rows_of_blocks(simd, blocks)
    }

    /// Picks from the window that starts at texel `start`. In `order`, its rows are eight lanes apart.
    #[inline(always)]
    fn fetch(&self, simd: Avx512, start: usize, order: Chunk, inside: Mask) -> Chunk {
        macro_rules! row {
            ($row:literal) => {{
                let texels: &[Color; NARROW] = &self.rows[$row][start..start + NARROW].as_chunks().0[0];
                u8x32::load_array_ref(simd, bytemuck::must_cast_ref(texels)).bitcast::<u32x8<Avx512>>()
            }};
        }
        let upper = permute_pair(simd, [row!(0).combine(row!(1)), row!(2).combine(row!(3))], order);
        let lower = simd.permute(row!(4).combine(row!(5)), order.cast_signed());
        let texels = simd.select_u32x16(order.simd_lt(2 * WIDE as u32), upper, lower);
        simd.keep(inside, texels)
    }
}

kernel!(
    /// Row `i` of the result is the `i`th quarter of each block.
    #[inline(always)]
    fn rows_of_blocks(simd: Avx512, blocks: [Chunk; BLOCK]) -> [Chunk; BLOCK] {
        let (a, b, c, d) = (blocks[0].into(), blocks[1].into(), blocks[2].into(), blocks[3].into());
        let upper = (_mm512_shuffle_i32x4::<0x44>(a, b), _mm512_shuffle_i32x4::<0x44>(c, d));
        let lower = (_mm512_shuffle_i32x4::<0xee>(a, b), _mm512_shuffle_i32x4::<0xee>(c, d));
        [
            _mm512_shuffle_i32x4::<0x88>(upper.0, upper.1).simd_into(simd),
            _mm512_shuffle_i32x4::<0xdd>(upper.0, upper.1).simd_into(simd),
            _mm512_shuffle_i32x4::<0x88>(lower.0, lower.1).simd_into(simd),
            _mm512_shuffle_i32x4::<0xdd>(lower.0, lower.1).simd_into(simd),
        ]
    }
);
