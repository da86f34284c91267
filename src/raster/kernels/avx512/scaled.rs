//! Enlarged draws with AVX-512.
//!
//! Sixteen pixels of a row come from at most sixteen neighbouring texels, in the same order on every row. So a chunk is
//! one load and one permutation. The area is painted in upright strips of up to four chunks, whose orders and masks stay
//! in registers from the top row to the bottom.

use super::super::lanes::Lanes;
use super::super::ops::{Op, with_op};
use super::super::table::Resampling;
use super::{Ints, Mask, WIDE};
use crate::color::Color;
use crate::geometry::Area;
use crate::raster::Sampler;
use crate::raster::canvas::Canvas;
use crate::raster::texels::SLACK;
use fearless_simd::prelude::*;
use fearless_simd::{Avx512, i32x8};
use std::ops::Range;

/// Every pixel of the draw's area shows a stored texel.
#[inline(always)]
pub(in crate::raster::kernels) fn enlarge(simd: Avx512, canvas: &mut Canvas, draw: &Resampling<'_>) {
    with_op!(draw.source.op, |op| vectorized!(simd, paint(simd, op, canvas, draw)));
}

#[inline(always)]
fn paint(
    simd: Avx512,
    op: impl Op<Avx512>,
    canvas: &mut Canvas,
    &Resampling { blit, source, area, .. }: &Resampling<'_>,
) {
    let (across, down) = (blit.x.sampler(), blit.y.sampler());
    let texels = (source.texels, blit.texels.size().width as usize);
    let rows = area.top - blit.y.corner..area.bottom - blit.y.corner;
    // Chunks that straddle cache lines are quicker than one more chunk, unless there are many.
    let mut x = if area.width() <= 3 * WIDE as i64 { area.left } else { area.left / WIDE as i64 * WIDE as i64 };
    while x < area.right {
        let start = canvas.index(x, area.top);
        let column = |index: i64| (x + index * WIDE as i64, blit.x.corner);
        let first = Column::new(simd, across, column(0), area);
        macro_rules! strip {
            ($($column:expr),*) => {
                paint_strip(simd, op, (canvas, start), [$($column),*], texels, (down, rows.clone()))
            };
        }
        // Each further column is made only if the area reaches it.
        'strip: {
            let left = area.right - x;
            if left <= WIDE as i64 {
                break 'strip strip!(first);
            }
            let second = Column::new(simd, across, column(1), area);
            if left <= 2 * WIDE as i64 {
                break 'strip strip!(first, second);
            }
            let third = Column::new(simd, across, column(2), area);
            if left <= 3 * WIDE as i64 {
                break 'strip strip!(first, second, third);
            }
            strip!(first, second, third, Column::new(simd, across, column(3), area));
        }
        x += 4 * WIDE as i64;
    }
}

/// How one chunk of pixels is made from any row of texels.
#[derive(Clone, Copy)]
struct Column {
    /// The first of its texels, counted from the start of the slack.
    window: usize,
    order: Ints,
    inside: Mask,
}

impl Column {
    /// The chunk that starts on column `x` of the canvas, for a box that starts on column `corner`.
    #[inline(always)]
    fn new(simd: Avx512, across: Sampler, (x, corner): (i64, i64), area: Area) -> Self {
        // A sampler's short form is exact for only eight pixels.
        #[inline(always)]
        fn half(simd: Avx512, across: Sampler, offset: i64, window: i64) -> i32x8<Avx512> {
            let (first, fraction, step) = across.near(offset);
            ((simd.lane_numbers().split().0 * step + fraction) >> Sampler::NEAR_BITS) + (first - window) as i32
        }
        // A mirrored draw has its lowest texel in its last lane.
        let window = across.texel(x - corner).min(across.texel(x - corner + WIDE as i64 - 1));
        let (start, end) = ((area.left - x).max(0) as usize, WIDE.min((area.right - x) as usize));
        Self {
            window: (window + SLACK as i64) as usize,
            order: half(simd, across, x - corner, window).combine(half(
                simd,
                across,
                x - corner + WIDE as i64 / 2,
                window,
            )),
            inside: Mask::from_bitmask(simd, (1 << end) - (1 << start)),
        }
    }
}

/// Paints a few columns side by side, from pixel `to` downwards.
#[inline(always)]
fn paint_strip<const COUNT: usize>(
    simd: Avx512,
    op: impl Op<Avx512>,
    (canvas, mut to): (&mut Canvas, usize),
    columns: [Column; COUNT],
    (texels, width): (&[Color], usize),
    (down, rows): (Sampler, Range<i64>),
) {
    // The windows are equally long, so one bounds check serves a whole row.
    let mut windows = [texels; COUNT];
    let length = texels.len() - columns[0].window.max(columns[COUNT - 1].window);
    for index in 0..COUNT {
        windows[index] = &texels[columns[index].window..][..length];
    }
    let (stride, pixels) = (canvas.width, canvas.pixels_mut());
    for y in rows {
        let start = down.texel(y) as u32 as usize * width;
        let pixels = Avx512::chunks_mut(&mut pixels[to..][..COUNT * WIDE]);
        for index in 0..COUNT {
            let chunk = simd.permute(simd.load(Avx512::chunk_at(windows[index], start)), columns[index].order);
            op.paint(simd, simd.keep(columns[index].inside, chunk), &mut pixels[index]);
        }
        to += stride;
    }
}
