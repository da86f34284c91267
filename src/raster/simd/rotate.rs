//! Rotated draws. Texel indices are worked out eight at a time, and fetched one by one, which beats a gather.

use super::lanes::{Chunk, Lanes, chunk_at_mut};
use super::ops::{Op, with_op};
use super::ramp::{Ramp, Reach};
use super::{CHUNK, Canvas};
use crate::color::Color;
use crate::geometry::Area;
use crate::raster::texels::SLACK;
use crate::raster::{Axis, Blit, Turn};
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8};

/// Chunks that are located before any is painted, which gives their pixels time to reach the cache.
const BATCH: usize = 128;

/// Chunks that wait to be painted: where each starts in the canvas, and its texels' indices.
#[derive(Clone)]
#[repr(C, align(32))]
pub(in crate::raster) struct Located {
    indices: [[u32; CHUNK]; BATCH],
    starts: [usize; BATCH],
}

impl Default for Located {
    fn default() -> Self {
        Self { indices: [[0; CHUNK]; BATCH], starts: [0; BATCH] }
    }
}

impl Ramp {
    #[inline(always)]
    fn at<S: Lanes>(self, columns: i32x8<S>, rows: i32x8<S>) -> [i32; CHUNK] {
        (columns * self.per_column + rows * self.per_row + self.start).to_array()
    }

    /// From the first pixel of a chunk to each of its pixels.
    #[inline(always)]
    fn per_lane<S: Lanes>(self, simd: S) -> Chunk<S> {
        (simd.lane_numbers() * self.per_column).bitcast()
    }

    #[inline(always)]
    fn per_chunk(self) -> u32 {
        (self.per_column * CHUNK as i32) as u32
    }
}

/// Draws `area` of a rotated blit. `shown` is the part of the unrotated box that shows stored texels.
#[inline(never)]
pub(in crate::raster) fn rotate<S: Lanes>(
    simd: S,
    canvas: Canvas<'_>,
    blit: &Blit<'_>,
    turn: Turn,
    (shown, area): (Area, Area),
    located: &mut Located,
) {
    let (ramps, width) = (Ramp::both(blit, turn, (shown, area)), blit.texels.size().width);
    if blit.is_unscaled() {
        let reaches = Reach::of_octagon(ramps, blit.texels.diagonals());
        vectorized!(
            simd,
            locate(
                simd,
                canvas,
                blit,
                (area, ramps, reaches),
                located,
                #[inline(always)]
                move |u, v| v * width + u
            )
        );
    } else {
        let (x, y) = (Scale::new(blit.x, shown.columns()), Scale::new(blit.y, shown.rows()));
        vectorized!(
            simd,
            locate(
                simd,
                canvas,
                blit,
                (area, ramps, Reach::of_sides(ramps)),
                located,
                #[inline(always)]
                move |u, v| y.texel(v) * width + x.texel(u)
            )
        );
    }
}

/// Finds the chunks of `area` that may show something, and the index of each pixel's texel, and has them painted.
#[inline(always)]
fn locate<S: Lanes, const LIMITS: usize>(
    simd: S,
    mut canvas: Canvas<'_>,
    blit: &Blit<'_>,
    (area, [across, down], reaches): (Area, [Ramp; 2], [Reach; LIMITS]),
    Located { indices, starts }: &mut Located,
    index: impl Fn(Chunk<S>, Chunk<S>) -> Chunk<S>,
) {
    let mut count = 0;
    let (width, height) = (area.width() as i32, area.height() as i32);
    let (u_lanes, v_lanes) = (across.per_lane(simd), down.per_lane(simd));
    let (stride, mut row_start) = (canvas.width, area.top as usize * canvas.width + area.left as usize);
    for first_row in (0..height).step_by(CHUNK) {
        let rows = simd.lane_numbers() + first_row;
        let (mut enter, mut leave) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, width as f32));
        for reach in reaches {
            let moved = rows.to_float::<f32x8<S>>() * reach.per_row;
            (enter, leave) = (enter.max(moved + reach.enter), leave.min(moved + reach.leave));
        }
        let (enter, leave): (i32x8<S>, i32x8<S>) = (enter.min(width as f32).to_int(), leave.max(0.0).to_int());
        let (us, vs) = (across.at(enter, rows), down.at(enter, rows));
        let (lengths, enter) = ((leave - enter).to_array(), enter.to_array());
        for row in 0..CHUNK.min((height - first_row) as usize) {
            let (mut u, mut v) = (u_lanes + us[row] as u32, v_lanes + vs[row] as u32);
            let (mut start, mut left) = (row_start + enter[row] as usize, lengths[row]);
            let mut room = i32x8::splat(simd, lengths[row]) - simd.lane_numbers();
            while left > 0 {
                if count >= BATCH {
                    paint(simd, canvas.reborrow(), blit, starts, indices);
                    count = 0;
                }
                let inside = u.simd_le(across.last) & v.simd_le(down.last) & room.simd_gt(0);
                // Index 0 is slack, and so transparent.
                let texels = (index(u >> 16, v >> 16) + SLACK as u32) & inside.to_vector().bitcast::<Chunk<S>>();
                (starts[count], indices[count]) = (start, texels.to_array());
                simd.prefetch(canvas.pixels, start + CHUNK / 2);
                (u, v, room) = (u + across.per_chunk(), v + down.per_chunk(), room - CHUNK as i32);
                (count, start, left) = (count + 1, start + CHUNK, left - CHUNK as i32);
            }
            row_start += stride;
        }
    }
    paint(simd, canvas, blit, &starts[..count], indices);
}

/// From a ramp's pixel to its texel: `floor((first + pixel·step) / divisor) − trimmed`. In `f32` that is exact while
/// the numerator is under 2²³.
#[derive(Clone, Copy)]
struct Scale {
    first: f32,
    step: f32,
    divisor: f32,
    trimmed: u32,
}

impl Scale {
    fn new(axis: Axis, shown: std::ops::Range<i64>) -> Self {
        let first = axis.unflipped(shown.start).min(axis.unflipped(shown.end - 1));
        Self {
            first: ((2 * first + 1) * axis.source) as f32,
            step: (2 * axis.source) as f32,
            divisor: (2 * axis.drawn) as f32,
            trimmed: axis.trimmed as u32,
        }
    }

    #[inline(always)]
    fn texel<S: Lanes>(self, pixel: Chunk<S>) -> Chunk<S> {
        let pixel: f32x8<S> = pixel.bitcast::<i32x8<S>>().to_float();
        ((pixel * self.step + self.first) / self.divisor).to_int::<i32x8<S>>().bitcast::<Chunk<S>>() - self.trimmed
    }
}

#[inline(never)]
fn paint<S: Lanes>(simd: S, canvas: Canvas<'_>, blit: &Blit<'_>, starts: &[usize], indices: &[[u32; CHUNK]]) {
    with_op!(blit.paint, blit.texels.class(), canvas.opaque, |op| vectorized!(simd, {
        let (texels, pixels, swap) = (blit.texels.padded(), canvas.pixels, blit.swap);
        for (&start, indices) in starts.iter().zip(indices) {
            let mut chunk = [0; CHUNK];
            for (lane, &index) in chunk.iter_mut().zip(indices) {
                *lane = texels[index as usize].to_bits();
            }
            let mut chunk = Chunk::load_array(simd, chunk);
            if let Some(swap) = swap {
                let mut colors = [Color::TRANSPARENT; CHUNK];
                simd.store(chunk, &mut colors);
                swap.apply_all(&mut colors);
                chunk = simd.load(&colors);
            }
            op.paint(simd, chunk, chunk_at_mut(pixels, start));
        }
    }));
}
