//! Rotated, unscaled draws. At any angle, a block of 4×4 pixels shows texels from a window of 6×6. So a block is six
//! loads and two permutations, and not sixteen fetches.

use super::super::ops::Choice;
use super::super::ramp::{Ramp, Reach};
use super::super::{CHUNK, Canvas, WIDE};
use super::ops::{Mask, Vector, WideOp, lanes, permute, with_wide_op};
use crate::color::Color;
use crate::geometry::Area;
use crate::raster::texels::SLACK;
use crate::raster::{Blit, Turn};
use fearless_simd::prelude::*;
use fearless_simd::{Avx512, f32x16, i32x16, kernel, u8x32, u32x8};
use std::arch::x86_64::{_mm512_permutex2var_epi32, _mm512_shuffle_i32x4};

/// The side of a block. Four blocks side by side make a slab, whose rows are wide chunks.
const BLOCK: usize = 4;

/// The centres of a block's pixels are at most 3√2 apart, which is less than five texels.
const WINDOW: usize = 6;

type Signed = i32x16<Avx512>;

/// Draws `area` of a rotated blit, if it can. `shown` is the part of the unrotated box that shows stored texels.
#[inline(always)]
pub(in crate::raster) fn rotate(
    simd: Avx512,
    canvas: Canvas<'_>,
    blit: &Blit<'_>,
    turn: Turn,
    (shown, area): (Area, Area),
) -> bool {
    let choice = Choice::new(blit.paint, blit.texels.class(), canvas.opaque);
    blit.is_unscaled()
        && blit.swap.is_none()
        && blit.texels.size().height as usize >= WINDOW
        && with_wide_op!(choice, |op| vectorized!(simd, {
            paint(simd, op, canvas, blit, Ramp::both(blit, turn, (shown, area)), area)
        }))
}

#[inline(always)]
fn paint(simd: Avx512, op: impl WideOp, canvas: Canvas<'_>, blit: &Blit<'_>, ramps: [Ramp; 2], area: Area) {
    let (reaches, picture) = (Reach::of_octagon(ramps, blit.texels.diagonals()), Picture::new(simd, blit, ramps));
    let (corner, height) = (area.top as usize * canvas.width + area.left as usize, area.height() as usize);
    let mut spans = [[0; WIDE]; 2];
    for (band, y) in (0..height).step_by(BLOCK).enumerate() {
        if band % WIDE == 0 {
            spans = spans_of_bands(simd, reaches, y, area.width());
        }
        let (mut x, end) = (spans[0][band % WIDE], spans[1][band % WIDE]);
        while x < end {
            let (rows, inside) = (picture.slab(simd, x, y as i32), lanes(simd, 0, WIDE.min((end - x) as usize)));
            let start = corner + y * canvas.width + x as usize;
            macro_rules! paint_rows {
                ($($row:literal)*) => {$(
                    if y + $row < height {
                        let start = start + $row * canvas.width;
                        op.paint(simd, rows[$row], inside, &mut canvas.pixels[start..start + WIDE].as_chunks_mut().0[0]);
                    }
                )*};
            }
            paint_rows!(0 1 2 3);
            x += WIDE as i32;
        }
    }
}

/// The first columns, and the ends, of what may show in sixteen bands of four rows from row `top`.
#[inline(always)]
fn spans_of_bands(simd: Avx512, reaches: [Reach; 4], top: usize, width: i64) -> [[i32; WIDE]; 2] {
    let tops = f32x16::from_fn(simd, |band| (band * BLOCK) as f32) + top as f32;
    let (mut enter, mut leave) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, width as f32));
    for reach in reaches {
        let (first, last) = (tops * reach.per_row, (tops + (BLOCK - 1) as f32) * reach.per_row);
        (enter, leave) = (enter.max(first.min(last) + reach.enter), leave.min(first.max(last) + reach.leave));
    }
    [enter.min(width as f32).to_int::<Signed>().to_array(), leave.max(0.0).to_int::<Signed>().to_array()]
}

/// A ramp, spread over the pixels of a slab.
#[derive(Clone, Copy)]
struct Spread {
    ramp: Ramp,
    /// From a block's first pixel to each of its pixels, row by row.
    in_block: Signed,
    /// From a slab's first pixel to the least value in each of its blocks.
    least: Signed,
}

impl Spread {
    #[inline(always)]
    fn new(simd: Avx512, ramp: Ramp) -> Self {
        let (columns, rows) =
            (Signed::from_fn(simd, |lane| (lane % BLOCK) as i32), Signed::from_fn(simd, |lane| (lane / BLOCK) as i32));
        let (across, lowest) = (columns * ramp.per_column, ramp.per_column.min(0) + ramp.per_row.min(0));
        Self { ramp, in_block: across + rows * ramp.per_row, least: (across << 2) + lowest * (BLOCK as i32 - 1) }
    }

    /// The values of the first block of the slab at (`x`, `y`), and the first texel of each block's window.
    #[inline(always)]
    fn at(self, x: i32, y: i32) -> (Signed, Signed) {
        let first = self.ramp.start + x * self.ramp.per_column + y * self.ramp.per_row;
        let last_texel = (self.ramp.last >> 16) as i32;
        (self.in_block + first, ((self.least + first) >> 16u32).min(last_texel).max(0))
    }
}

struct Picture<'a> {
    /// The texels from each of the first rows on. They are equally long, so one bounds check serves a whole window.
    rows: [&'a [Color]; WINDOW],
    width: i32,
    last_top: i32,
    across: Spread,
    down: Spread,
}

impl<'a> Picture<'a> {
    #[inline(always)]
    fn new(simd: Avx512, blit: &Blit<'a>, [across, down]: [Ramp; 2]) -> Self {
        let (texels, size) = (&blit.texels.padded()[SLACK..], blit.texels.size());
        let (mut rows, length) = ([texels; WINDOW], texels.len() - (WINDOW - 1) * size.width as usize);
        for (index, row) in rows.iter_mut().enumerate() {
            *row = &texels[index * size.width as usize..][..length];
        }
        let (width, last_top) = (size.width as i32, size.height as i32 - WINDOW as i32);
        Self { rows, width, last_top, across: Spread::new(simd, across), down: Spread::new(simd, down) }
    }

    /// The four rows of texels that land on the slab at (`x`, `y`).
    #[inline(always)]
    fn slab(&self, simd: Avx512, x: i32, y: i32) -> [Vector; BLOCK] {
        let ((mut u, lefts), (mut v, tops)) = (self.across.at(x, y), self.down.at(x, y));
        let tops = tops.min(self.last_top);
        let (starts, origins) = ((tops * self.width + lefts).to_array(), ((tops << 3) + lefts).to_array());
        let mut blocks = [Vector::splat(simd, 0); BLOCK];
        for (index, block) in blocks.iter_mut().enumerate() {
            let inside = u.bitcast::<Vector>().simd_le(self.across.ramp.last)
                & v.bitcast::<Vector>().simd_le(self.down.ramp.last);
            let order = ((v >> 16u32) << 3) + (u >> 16u32) - origins[index];
            *block = self.fetch(simd, starts[index] as u32 as usize, order.bitcast(), inside);
            (u, v) = (u + BLOCK as i32 * self.across.ramp.per_column, v + BLOCK as i32 * self.down.ramp.per_column);
        }
        rows_of_blocks(simd, blocks)
    }

    /// Picks from the window that starts at texel `start`. In `order`, its rows are a chunk apart.
    #[inline(always)]
    fn fetch(&self, simd: Avx512, start: usize, order: Vector, inside: Mask) -> Vector {
        macro_rules! row {
            ($row:literal) => {{
                let texels: &[Color; CHUNK] = &self.rows[$row][start..start + CHUNK].as_chunks().0[0];
                u8x32::load_array_ref(simd, bytemuck::must_cast_ref(texels)).bitcast::<u32x8<Avx512>>()
            }};
        }
        let upper = permute_pair(simd, [row!(0).combine(row!(1)), row!(2).combine(row!(3))], order);
        let lower = permute(simd, row!(4).combine(row!(5)), order);
        let texels = simd.select_u32x16(order.simd_lt(2 * WIDE as u32), upper, lower);
        simd.select_u32x16(inside, texels, Vector::splat(simd, 0))
    }
}

kernel!(
    #[inline(always)]
    fn permute_pair(simd: Avx512, pixels: [Vector; 2], order: Vector) -> Vector {
        _mm512_permutex2var_epi32(pixels[0].into(), order.into(), pixels[1].into()).simd_into(simd)
    }
);

kernel!(
    /// Row `i` of the result is the `i`th quarter of each block.
    #[inline(always)]
    fn rows_of_blocks(simd: Avx512, blocks: [Vector; BLOCK]) -> [Vector; BLOCK] {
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
