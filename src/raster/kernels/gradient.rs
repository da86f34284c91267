//! How the pixels of a rotated draw step across its picture, and which of them can show anything.
//!
//! Rotation is affine, so each texture coordinate changes by a constant amount from one column to the next, and from one
//! row to the next. The same constants tell where each row enters and leaves the picture, which spares the empty corners
//! of the upright box around it.

use super::table::Resampling;
use crate::raster::{Axis, Rotation};
use std::ops::Range;

/// One coordinate of the unrotated, unflipped picture, as the pixels of an area step across it. It is in 16.16, from
/// the first pixel that shows a stored texel.
#[derive(Clone, Copy)]
pub(super) struct Gradient {
    /// Its value at the area's top-left pixel.
    pub start: i32,
    pub per_column: i32,
    pub per_row: i32,
    /// The last value that shows a stored texel.
    pub last: u32,
}

impl Gradient {
    /// The gradients across and down the picture.
    #[inline(always)]
    pub fn both(&Resampling { blit, stored, area, .. }: &Resampling<'_>, rotation: Rotation) -> [Self; 2] {
        let (u, v) = rotation.unrotate(area.left - blit.x.corner, area.top - blit.y.corner);
        // Steps are even, so the lowest fraction bit never carries and can go.
        [
            Self::new(blit.x, stored.columns(), u >> 1, rotation.cos, rotation.sin),
            Self::new(blit.y, stored.rows(), v >> 1, -rotation.sin, rotation.cos),
        ]
    }

    /// `start` counts from the box's corner, and `shown` are the pixels of the box that show stored texels.
    #[inline(always)]
    fn new(axis: Axis, shown: Range<i64>, start: i64, per_column: i64, per_row: i64) -> Self {
        let start = if axis.flipped { (shown.end << 16) - 1 - start } else { start - (shown.start << 16) };
        let (per_column, per_row) = ((per_column * axis.direction()) as i32, (per_row * axis.direction()) as i32);
        Self { start: start as i32, per_column, per_row, last: (((shown.end - shown.start) << 16) - 1) as u32 }
    }

    #[inline(always)]
    fn floats(self) -> [f32; 3] {
        [self.start as f32, self.per_column as f32, self.per_row as f32]
    }
}

/// Two parallel edges of the picture, as the columns of the first row between which a gradient is within some range, and
/// how far those move with each row. They may be a little too wide, and are never too narrow.
#[derive(Clone, Copy)]
pub(super) struct EdgePair {
    pub enter: f32,
    pub leave: f32,
    pub per_row: f32,
}

impl EdgePair {
    /// The left and right sides of the picture, and its top and bottom.
    #[inline(always)]
    pub fn of_sides([across, down]: [Gradient; 2]) -> [Self; 2] {
        [Self::new(across.floats(), [0.0, across.last as f32]), Self::new(down.floats(), [0.0, down.last as f32])]
    }

    /// The sides and the diagonals of an unscaled draw. Most art leaves its corners empty, so the two diagonals narrow the rows further.
    #[inline(always)]
    pub fn of_octagon(gradients: [Gradient; 2], [sum, difference]: [[i32; 2]; 2]) -> [Self; 4] {
        let ([across, down], u, v) = (Self::of_sides(gradients), gradients[0].floats(), gradients[1].floats());
        let fixed = |[low, high]: [i32; 2]| [low as f32 * 65536.0, high as f32 * 65536.0];
        [
            across,
            down,
            Self::new([u[0] + v[0], u[1] + v[1], u[2] + v[2]], fixed(sum)),
            Self::new([u[0] - v[0], u[1] - v[1], u[2] - v[2]], fixed(difference)),
        ]
    }

    /// Where `start + column·per_column + row·per_row` is between `low` and `high`.
    #[inline(always)]
    fn new([start, per_column, per_row]: [f32; 3], [low, high]: [f32; 2]) -> Self {
        // A gradient that is nearly level across a row limits it too vaguely for `f32`; another one is then steep.
        if per_column.abs() < 1024.0 {
            return Self { enter: f32::MIN, leave: f32::MAX, per_row: 0.0 };
        }
        let columns_per_unit = 1.0 / per_column;
        let (middle, half) = ((low + high) / 2.0 - start, (high - low) / 2.0);
        // The margin is far more than `f32` can round by, and the exact test of each pixel makes up for it.
        let margin = 0.02 + (start.abs() + low.abs() + high.abs()) * columns_per_unit.abs() / 65536.0;
        let (middle, half) = (middle * columns_per_unit + 1.0, half * columns_per_unit.abs() + margin);
        Self { enter: middle - half, leave: middle + half, per_row: -per_row * columns_per_unit }
    }
}
