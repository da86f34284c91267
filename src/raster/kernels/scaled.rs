//! Scaled draws that are not rotated.
//!
//! Every row takes the same texels in the same order. So when a cell is enlarged, the shuffle for each chunk of a row is
//! worked out once, and a shuffled chunk is blended onto each of the rows that show it.

use super::lanes::{NARROW, Narrow};
use super::ops::{Op, with_op};
use super::span::Span;
use super::table::Resampling;
use crate::color::Color;
use crate::geometry::Area;
use crate::raster::canvas::Canvas;
use crate::raster::texels::SLACK;
use crate::raster::{Blit, Sampler};
use fearless_simd::prelude::*;
use fearless_simd::{i32x4, i32x8, u8x16, u32x8};

/// How one chunk of pixels is made from a row of texels, when no texel is skipped. Each half of the chunk then comes
/// from four neighbouring texels, which is one load and one shuffle.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(32))]
pub(super) struct Column {
    shuffle: [u32; NARROW],
    /// All ones in the lanes that are drawn.
    inside: [u32; NARROW],
    /// The first texel of each half, counted from the start of the slack.
    windows: [u32; 2],
}

impl Column {
    /// The chunk whose first pixel is `offset` into the box.
    #[inline(always)]
    fn new<S: Narrow>(simd: S, sampler: Sampler, offset: i64, inside: u32x8<S>) -> Self {
        let (first, fraction, step) = sampler.near(offset);
        let ahead = |lane: i32| (fraction + lane * step) >> Sampler::NEAR_BITS;
        // A mirrored draw has the lowest texel of each half in its last lane.
        let lowest_lane = if step < 0 { 3 } else { 0 };
        let (low, high) = (ahead(lowest_lane), ahead(lowest_lane + 4));
        let texels = (simd.lane_numbers() * step + fraction) >> Sampler::NEAR_BITS;
        let within: i32x8<S> = texels - i32x4::splat(simd, low).combine(i32x4::splat(simd, high));
        Self {
            // The shuffle picks bytes, and texel `n` is bytes `4n` to `4n + 3`.
            shuffle: (within * 0x0404_0404 + 0x0302_0100).bitcast::<u32x8<S>>().to_array(),
            inside: inside.to_array(),
            windows: [low, high].map(|window| (first + i64::from(window) + SLACK as i64) as u32),
        }
    }

    /// `row` starts at the slack before a row of texels. At least one pixel of the chunk shows a stored texel.
    #[inline(always)]
    fn load<S: Narrow>(&self, simd: S, row: &[Color]) -> u32x8<S> {
        let (low, high) = (self.windows[0] as usize, self.windows[1] as usize);
        let windows = [&row[low..low + 4], &row[high..high + 4]];
        let shuffled: u32x8<S> = if S::SHUFFLES_BYTES {
            let low = u8x16::from_slice(simd, bytemuck::must_cast_slice(windows[0]));
            let high = u8x16::from_slice(simd, bytemuck::must_cast_slice(windows[1]));
            low.combine(high).swizzle_dyn_within_blocks(u32x8::load_array(simd, self.shuffle).to_bytes()).bitcast()
        } else {
            // The portable shuffle would move each of the 32 bytes alone.
            u32x8::from_fn(simd, |lane| windows[lane / 4][self.shuffle[lane] as usize / 4 % 4].to_bits())
        };
        shuffled & u32x8::load_array(simd, self.inside)
    }
}

/// The draw is no narrower than its cell, and every pixel of its area shows a stored texel.
#[inline(always)]
pub(super) fn enlarge<S: Narrow>(simd: S, canvas: &mut Canvas, draw: &Resampling<'_>, columns: &mut [Column]) {
    with_op!(draw.source.op, |op| vectorized!(simd, shuffle_rows(simd, op, canvas, draw, columns)));
}

#[inline(always)]
fn shuffle_rows<S: Narrow>(
    simd: S,
    op: impl Op<S>,
    canvas: &mut Canvas,
    &Resampling { blit, source, area, .. }: &Resampling<'_>,
    columns: &mut [Column],
) {
    let (span, across, down) = (Span::aligned(simd, area), blit.x.sampler(), blit.y.sampler());
    let columns = &mut columns[..span.chunks];
    for (index, column) in columns.iter_mut().enumerate() {
        let offset = span.start + (index * NARROW) as i64 - blit.x.corner;
        *column = Column::new(simd, across, offset, span.trim(simd, index, u32x8::splat(simd, !0)));
    }
    let (width, stride, pixels) = (blit.texels.size().width as usize, canvas.width, canvas.pixels_mut());
    // Rows are painted together only where their chunks cannot overlap.
    let together = columns.len() * NARROW <= stride;
    let (mut y, end) = (area.top - blit.y.corner, area.bottom - blit.y.corner);
    while y < end {
        let texel_row = down.texel(y);
        let row = &source.texels[texel_row as usize * width..];
        let pixels = &mut pixels[(y + blit.y.corner) as usize * stride + span.start as usize..];
        if S::UNROLLS {
            let repeats = |below: i64| together && y + below < end && down.texel(y + below) == texel_row;
            if repeats(2) {
                y += paint_rows::<S, 3>(simd, op, (pixels, stride), columns, row);
                continue;
            } else if repeats(1) {
                y += paint_rows::<S, 2>(simd, op, (pixels, stride), columns, row);
                continue;
            }
        }
        y += paint_rows::<S, 1>(simd, op, (pixels, stride), columns, row);
    }
}

/// Paints one row of texels onto `ROWS` rows of pixels, and gives that number.
#[inline(always)]
fn paint_rows<S: Narrow, const ROWS: usize>(
    simd: S,
    op: impl Op<S>,
    (mut pixels, stride): (&mut [Color], usize),
    columns: &[Column],
    texels: &[Color],
) -> i64 {
    let mut rows: [&mut [[Color; NARROW]]; ROWS] = std::array::from_fn(|_| Default::default());
    for (index, row) in rows.iter_mut().enumerate() {
        let length = if index + 1 < ROWS { stride } else { pixels.len() };
        let (this, below) = std::mem::take(&mut pixels).split_at_mut(length);
        (*row, pixels) = (&mut this.as_chunks_mut().0[..columns.len()], below);
    }
    for (index, column) in columns.iter().enumerate() {
        let chunk = column.load(simd, texels);
        for row in &mut rows {
            op.paint(simd, chunk, &mut row[index]);
        }
    }
    ROWS as i64
}

/// Copies the texels that `area` of an unrotated draw shows, in code that is the same at every level.
pub(in crate::raster) fn pick_rows(canvas: &mut Canvas, blit: &Blit<'_>, area: Area) {
    let (across, down, texels) = (blit.x.sampler(), blit.y.sampler(), blit.texels.view());
    let row = |y: i64| texels.row(down.texel(y - blit.y.corner) as usize);
    if blit.x.drawn == blit.x.source && !blit.x.flipped {
        let (first, length) = (across.texel(area.left - blit.x.corner) as usize, area.width() as usize);
        for y in area.rows() {
            let start = canvas.index(area.left, y);
            canvas.pixels_mut()[start..][..length].copy_from_slice(&row(y)[first..][..length]);
        }
        return;
    }
    // The texels of a narrowed draw may be any distance apart, so each is fetched alone. Every row takes the same
    // columns, so these are worked out once, for an upright strip at a time.
    let mut columns = [0; 64];
    for left in area.columns().step_by(columns.len()) {
        let columns = &mut columns[..(area.right - left).min(64) as usize];
        (left - blit.x.corner..).zip(&mut *columns).for_each(|(offset, column)| *column = across.texel(offset) as u32);
        for y in area.rows() {
            let (row, start) = (row(y), canvas.index(left, y));
            let pixels = canvas.pixels_mut()[start..].iter_mut();
            pixels.zip(&*columns).for_each(|(pixel, &column)| *pixel = row[column as usize]);
        }
    }
}
