//! Enlarged draws. Sixteen pixels of a row come from sixteen neighbouring texels, in the same order on every row.

use super::super::ops::Choice;
use super::super::{Canvas, WIDE};
use super::ops::{Mask, Vector, WideOp, lanes, load, permute, with_wide_op};
use crate::color::Color;
use crate::geometry::Area;
use crate::raster::texels::SLACK;
use crate::raster::{Blit, Sampler};
use fearless_simd::prelude::*;
use fearless_simd::{Avx512, i32x8};
use std::ops::Range;

/// Draws `area` of an unrotated blit, if it can. Every pixel of the area shows a stored texel.
#[inline(always)]
pub(in crate::raster) fn stretch(simd: Avx512, canvas: Canvas<'_>, blit: &Blit<'_>, area: Area) -> bool {
    let choice = Choice::new(blit.paint, blit.texels.class(), canvas.opaque);
    blit.x.drawn >= blit.x.source
        && blit.swap.is_none()
        && with_wide_op!(choice, |op| vectorized!(simd, paint(simd, op, canvas, blit, area)))
}

#[inline(always)]
fn paint(simd: Avx512, op: impl WideOp, mut canvas: Canvas<'_>, blit: &Blit<'_>, area: Area) {
    let (across, down) = (blit.x.sampler(), blit.y.sampler());
    let texels = (blit.texels.padded(), blit.texels.size().width as usize);
    let rows = area.top - blit.y.corner..area.bottom - blit.y.corner;
    // Chunks that straddle cache lines are quicker than one more chunk, unless there are many.
    let mut x = if area.width() <= 3 * WIDE as i64 { area.left } else { area.left / WIDE as i64 * WIDE as i64 };
    while x < area.right {
        let start = area.top as usize * canvas.width + x as usize;
        macro_rules! strip {
            ($($index:literal)*) => {{
                let columns = [$(Column::new(simd, across, (x + $index * WIDE as i64, blit.x.corner), area)),*];
                paint_strip(simd, op, (canvas.reborrow(), start), columns, texels, (down, rows.clone()));
            }};
        }
        match (area.right - x - 1) / WIDE as i64 {
            0 => strip!(0),
            1 => strip!(0 1),
            2 => strip!(0 1 2),
            _ => strip!(0 1 2 3),
        }
        x += 4 * WIDE as i64;
    }
}

/// How one chunk of pixels is made from any row of texels.
#[derive(Clone, Copy)]
struct Column {
    /// The first of its texels, counted from the start of the slack.
    window: usize,
    order: Vector,
    inside: Mask,
}

impl Column {
    #[inline(always)]
    fn new(simd: Avx512, across: Sampler, (x, corner): (i64, i64), area: Area) -> Self {
        let window = across.texel(x - corner).min(across.texel(x - corner + WIDE as i64 - 1));
        #[inline(always)]
        fn half(simd: Avx512, across: Sampler, offset: i64, window: i64) -> i32x8<Avx512> {
            let (first, fraction, step) = across.near(offset);
            let lanes = i32x8::from_fn(simd, |lane| lane as i32);
            ((lanes * step + fraction) >> Sampler::NEAR_BITS) + (first - window) as i32
        }
        Self {
            window: (window + SLACK as i64) as usize,
            order: half(simd, across, x - corner, window)
                .combine(half(simd, across, x - corner + WIDE as i64 / 2, window))
                .bitcast(),
            inside: lanes(simd, (area.left - x).max(0) as usize, WIDE.min((area.right - x) as usize)),
        }
    }
}

/// Paints a few columns side by side, from pixel `to` downwards.
#[inline(always)]
fn paint_strip<const COUNT: usize>(
    simd: Avx512,
    op: impl WideOp,
    (canvas, mut to): (Canvas<'_>, usize),
    columns: [Column; COUNT],
    (texels, width): (&[Color], usize),
    (down, rows): (Sampler, Range<i64>),
) {
    let mut windows = [texels; COUNT];
    let length = texels.len() - columns[0].window.max(columns[COUNT - 1].window);
    for (window, column) in windows.iter_mut().zip(&columns) {
        *window = &texels[column.window..][..length];
    }
    for y in rows {
        let start = down.texel(y) as u32 as usize * width;
        let pixels = canvas.pixels[to..][..COUNT * WIDE].as_chunks_mut().0;
        for index in 0..COUNT {
            let chunk = load(simd, &windows[index][start..start + WIDE].as_chunks().0[0]);
            op.paint(simd, permute(simd, chunk, columns[index].order), columns[index].inside, &mut pixels[index]);
        }
        to += canvas.width;
    }
}
