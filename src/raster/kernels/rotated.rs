//! Rotated draws, at any scale.
//!
//! Each pixel's centre is mapped back into the cell. The indices of eight texels are worked out at once, and the texels
//! are then fetched one by one, which beats a gather. Rows are of uneven length, so the end of each is a mispredicted
//! branch. To keep loads from waiting behind those, chunks are first located in a batch, and painted in one even loop.

use super::gradient::{EdgePair, Gradient};
use super::lanes::{NARROW, Narrow};
use super::ops::{Op, Source, with_op};
use super::table::Resampling;
use crate::color::Color;
use crate::geometry::Area;
use crate::raster::canvas::Canvas;
use crate::raster::texels::SLACK;
use crate::raster::{Axis, Rotation};
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8};

/// This many chunks are located before any is painted, which gives their pixels time to reach the cache.
const BATCH: usize = 128;

/// Chunks that wait to be painted: the indices of each one's texels, and where it starts in the canvas.
#[derive(Clone)]
#[repr(C, align(32))]
pub(super) struct Batch {
    indices: [[u32; NARROW]; BATCH],
    starts: [usize; BATCH],
}

impl Default for Batch {
    fn default() -> Self {
        Self { indices: [[0; NARROW]; BATCH], starts: [0; BATCH] }
    }
}

impl Gradient {
    #[inline(always)]
    fn at<S: Narrow>(self, columns: i32x8<S>, rows: i32x8<S>) -> [i32; NARROW] {
        (columns * self.per_column + rows * self.per_row + self.start).to_array()
    }

    /// From the first pixel of a chunk to each of its pixels.
    #[inline(always)]
    fn per_lane<S: Narrow>(self, simd: S) -> u32x8<S> {
        (simd.lane_numbers() * self.per_column).cast_unsigned()
    }

    #[inline(always)]
    fn per_chunk(self) -> u32 {
        (self.per_column * NARROW as i32) as u32
    }
}

#[inline(always)]
pub(super) fn rotate<S: Narrow>(
    simd: S,
    canvas: &mut Canvas,
    draw: &Resampling<'_>,
    rotation: &Rotation,
    batch: &mut Batch,
) {
    let &Resampling { blit, source, stored, area } = draw;
    let (gradients, width) = (Gradient::both(draw, *rotation), blit.texels.size().width);
    if blit.is_unscaled() {
        let edges = EdgePair::of_octagon(gradients, blit.texels.diagonals());
        vectorized!(
            simd,
            locate(
                simd,
                canvas,
                source,
                (area, gradients, edges),
                batch,
                #[inline(always)]
                move |u, v| v * width + u
            )
        );
    } else {
        let (x, y) = (Scale::new(blit.x, stored.columns()), Scale::new(blit.y, stored.rows()));
        let edges = EdgePair::of_sides(gradients);
        vectorized!(
            simd,
            locate(
                simd,
                canvas,
                source,
                (area, gradients, edges),
                batch,
                #[inline(always)]
                move |u, v| y.texel(v) * width + x.texel(u)
            )
        );
    }
}

/// Finds the chunks of `area` that may show something, and has them painted. `index` gives the texel for a pixel of the
/// unrotated picture.
#[inline(always)]
fn locate<S: Narrow, const PAIRS: usize>(
    simd: S,
    canvas: &mut Canvas,
    source: Source<'_>,
    (area, [across, down], edges): (Area, [Gradient; 2], [EdgePair; PAIRS]),
    Batch { indices, starts }: &mut Batch,
    index: impl Fn(u32x8<S>, u32x8<S>) -> u32x8<S>,
) {
    let (width, height) = (area.width() as i32, area.height() as i32);
    let (u_lanes, v_lanes) = (across.per_lane(simd), down.per_lane(simd));
    let (mut row_start, stride, pixels) = (canvas.index(area.left, area.top), canvas.width, canvas.pixels_mut());
    let mut count = 0;
    for first_row in (0..height).step_by(NARROW) {
        // Here each lane is a row: find where eight rows enter and leave the picture.
        let rows = simd.lane_numbers() + first_row;
        let (mut enter, mut leave) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, width as f32));
        for pair in edges {
            let moved = rows.to_float::<f32x8<S>>() * pair.per_row;
            (enter, leave) = (enter.max(moved + pair.enter), leave.min(moved + pair.leave));
        }
        let (enter, leave): (i32x8<S>, i32x8<S>) = (enter.min(width as f32).to_int(), leave.max(0.0).to_int());
        let (us, vs) = (across.at(enter, rows), down.at(enter, rows));
        let (lengths, enter) = ((leave - enter).to_array(), enter.to_array());
        // From here on each lane is a pixel of one row.
        for row in 0..NARROW.min((height - first_row) as usize) {
            let (mut u, mut v) = (u_lanes + us[row] as u32, v_lanes + vs[row] as u32);
            let (mut start, mut left) = (row_start + enter[row] as usize, lengths[row]);
            let mut room = i32x8::splat(simd, lengths[row]) - simd.lane_numbers();
            while left > 0 {
                if count >= BATCH {
                    paint(simd, pixels, source, starts, indices);
                    count = 0;
                }
                // A coordinate before the picture wraps round to a large one. Index 0 is slack, and so transparent.
                let inside = u.simd_le(across.last) & v.simd_le(down.last) & room.simd_gt(0);
                let texels = simd.keep(inside, index(u >> 16, v >> 16) + SLACK as u32);
                (starts[count], indices[count]) = (start, texels.to_array());
                simd.prefetch(pixels, start + NARROW / 2);
                (u, v, room) = (u + across.per_chunk(), v + down.per_chunk(), room - NARROW as i32);
                (count, start, left) = (count + 1, start + NARROW, left - NARROW as i32);
            }
            row_start += stride;
        }
    }
    paint(simd, pixels, source, &starts[..count], indices);
}

/// From a gradient's pixel to its texel: `floor((first + pixel·step) / divisor) − trimmed`. In `f32` that is exact while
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
    fn texel<S: Narrow>(self, pixel: u32x8<S>) -> u32x8<S> {
        let pixel: f32x8<S> = pixel.cast_signed().to_float();
        ((pixel * self.step + self.first) / self.divisor).to_int::<i32x8<S>>().cast_unsigned() - self.trimmed
    }
}

#[inline(never)]
fn paint<S: Narrow>(simd: S, pixels: &mut [Color], source: Source<'_>, starts: &[usize], indices: &[[u32; NARROW]]) {
    let texels = source.texels;
    with_op!(source.op, |op| vectorized!(simd, {
        for (&start, indices) in starts.iter().zip(indices) {
            let mut chunk = [0; NARROW];
            for lane in 0..NARROW {
                chunk[lane] = texels[indices[lane] as usize].to_bits();
            }
            op.paint(simd, u32x8::load_array(simd, chunk), S::chunk_at_mut(pixels, start));
        }
    }));
}
