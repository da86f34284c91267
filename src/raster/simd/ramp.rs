//! How the pixels of a rotated draw step across its picture, and which of them can show anything.

use crate::geometry::Area;
use crate::raster::{Axis, Blit, Turn};
use std::ops::Range;

/// One coordinate of the unrotated, unflipped picture, as the pixels of an area step across it. It is in 16.16, from
/// the first pixel that shows a stored texel.
#[derive(Clone, Copy)]
pub(super) struct Ramp {
    /// At the area's top-left pixel.
    pub start: i32,
    pub per_column: i32,
    pub per_row: i32,
    /// The last value that shows a stored texel.
    pub last: u32,
}

impl Ramp {
    /// The ramps across and down the picture. `shown` is the part of the unrotated box that shows stored texels.
    #[inline(always)]
    pub fn both(blit: &Blit<'_>, turn: Turn, (shown, area): (Area, Area)) -> [Self; 2] {
        let (u, v) = turn.unturn(area.left - blit.x.corner, area.top - blit.y.corner);
        // Steps are even, so the lowest fraction bit never carries and can go.
        [
            Self::new(blit.x, shown.columns(), u >> 1, turn.cos, turn.sin),
            Self::new(blit.y, shown.rows(), v >> 1, -turn.sin, turn.cos),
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

/// The columns of each row between which a ramp is within some range. They may be a little too wide, never too narrow.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub enter: f32,
    pub leave: f32,
    pub per_row: f32,
}

impl Reach {
    /// Between the sides of the picture.
    #[inline(always)]
    pub fn of_sides([across, down]: [Ramp; 2]) -> [Self; 2] {
        [Self::new(across.floats(), [0.0, across.last as f32]), Self::new(down.floats(), [0.0, down.last as f32])]
    }

    /// For an unscaled draw. Most art leaves its corners empty, so the two diagonals narrow the rows further.
    #[inline(always)]
    pub fn of_octagon(ramps: [Ramp; 2], [sum, difference]: [[i32; 2]; 2]) -> [Self; 4] {
        let ([across, down], u, v) = (Self::of_sides(ramps), ramps[0].floats(), ramps[1].floats());
        let fixed = |[low, high]: [i32; 2]| [low as f32 * 65536.0, high as f32 * 65536.0];
        [
            across,
            down,
            Self::new([u[0] + v[0], u[1] + v[1], u[2] + v[2]], fixed(sum)),
            Self::new([u[0] - v[0], u[1] - v[1], u[2] - v[2]], fixed(difference)),
        ]
    }

    /// For a ramp that is `ramp[0] + column·ramp[1] + row·ramp[2]`.
    #[inline(always)]
    fn new([start, per_column, per_row]: [f32; 3], [low, high]: [f32; 2]) -> Self {
        // A ramp that is nearly level across a row limits it too vaguely for `f32`; another one is then steep.
        if per_column.abs() < 1024.0 {
            return Self { enter: f32::MIN, leave: f32::MAX, per_row: 0.0 };
        }
        let columns_per_unit = 1.0 / per_column;
        let (middle, half) = ((low + high) / 2.0 - start, (high - low) / 2.0);
        let margin = 0.02 + (start.abs() + low.abs() + high.abs()) * columns_per_unit.abs() / 65536.0;
        let (middle, half) = (middle * columns_per_unit + 1.0, half * columns_per_unit.abs() + margin);
        Self { enter: middle - half, leave: middle + half, per_row: -per_row * columns_per_unit }
    }
}
