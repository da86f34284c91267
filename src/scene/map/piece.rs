//! Outlines cut into trapezoids of whole pixels, which is all that a body ever collides with.
//!
//! A trapezoid has upright sides, so the rows that it covers under a box follow from its two end columns, whatever its
//! size. Corners are snapped to whole pixels first, and all the rest is in integers.

use super::Outline;
use super::sorting::sort_by_number;
use crate::geometry::Area;
use std::ops::Range;

/// Corners are kept this near the origin, so that the product of two lengths fits an `i64`.
const FURTHEST_CORNER: i64 = 1 << 28;
/// The most rows that a slope may rise in one column and still be walked up.
pub(crate) const STEEPEST_SLOPE: i64 = 2;
/// The most pieces that one layer of objects, or one polygon, is cut into.
pub(super) const MOST_PIECES: usize = 1 << 20;

/// Some neighbouring columns, each filled from one straight border down to another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    pub bounds: Area,
    /// `None` if it fills its bounds.
    slant: Option<Slant>,
}

#[derive(Clone, Copy, Debug)]
struct Slant {
    top: Border,
    bottom: Border,
}

/// In column `c` of a piece, the row `floor((start + step·c) / divisor)`. Both count from the corner of its bounds.
#[derive(Clone, Copy, Debug)]
struct Border {
    start: i64,
    step: i64,
    divisor: i64,
}

/// A side of an outline, from left to right.
#[derive(Clone, Copy)]
struct Side {
    from: (i64, i64),
    to: (i64, i64),
}

impl Border {
    #[inline]
    fn row(self, column: i64) -> i64 {
        (self.start + self.step * column).div_euclid(self.divisor)
    }

    fn lowered(self, rows: i64) -> Self {
        Self { start: self.start + rows * self.divisor, ..self }
    }

    /// The least and the greatest of its rows in some columns.
    fn extremes(self, columns: i64) -> (i64, i64) {
        let (first, last) = (self.row(0), self.row(columns - 1));
        (first.min(last), first.max(last))
    }
}

impl Side {
    fn columns(self) -> Range<i64> {
        self.from.0..self.to.0
    }

    /// From column `left` on, its height `halves` half pixels into each column, rounded to the nearest row.
    fn border(self, left: i64, halves: i64) -> Border {
        let (run, rise) = (self.to.0 - self.from.0, self.to.1 - self.from.1);
        let start = 2 * run * self.from.1 + (2 * (left - self.from.0) + halves) * rise + run;
        Border { start, step: 2 * rise, divisor: 2 * run }
    }

    /// The first row whose pixel's centre is on it or below it.
    fn top(self, left: i64) -> Border {
        let nearest = self.border(left, 1);
        Border { start: nearest.start - 1, ..nearest }
    }

    /// A line one pixel thick, with no gap between its columns.
    fn as_line(self) -> Piece {
        let ((left, y), (run, rise)) = (self.from, (self.to.0 - self.from.0, self.to.1 - self.from.1));
        if run == 0 {
            return Area::new((left, y.min(self.to.1)), (1, rise.abs())).into();
        }
        let (top, bottom) = match rise {
            _ if rise.abs() <= run => (self.top(left), self.top(left).lowered(1)),
            1.. => (self.border(left, 0), self.border(left, 2)),
            _ => (self.border(left, 2), self.border(left, 0)),
        };
        Piece::between(self.columns(), top, bottom)
    }
}

impl From<Area> for Piece {
    #[inline]
    fn from(bounds: Area) -> Self {
        Self { bounds, slant: None }
    }
}

impl Piece {
    /// The borders count columns from the first of `columns`, and rows from the origin.
    fn between(columns: Range<i64>, top: Border, bottom: Border) -> Self {
        let count = columns.end - columns.start;
        let (first, last) = (top.extremes(count).0, bottom.extremes(count).1);
        let bounds = Area { left: columns.start, right: columns.end, top: first, bottom: last };
        let slant = Slant { top: top.lowered(-first), bottom: bottom.lowered(-first) };
        Self { bounds, slant: (top.step != 0 || bottom.step != 0).then_some(slant) }
    }

    #[inline]
    pub fn moved(self, offset: (i64, i64)) -> Self {
        Self { bounds: self.bounds.moved(offset), ..self }
    }

    /// The rows that it covers in the columns of `area`, if it has any of those columns.
    #[inline]
    pub fn rows_at(&self, area: Area) -> Option<Range<i64>> {
        let Area { left, top, right, .. } = self.bounds;
        let (first, last) = (area.left.max(left) - left, area.right.min(right) - left - 1);
        let rows = |slant: &Slant| {
            let highest = slant.top.row(if slant.top.step < 0 { last } else { first });
            top + highest..top + slant.bottom.row(if slant.bottom.step < 0 { first } else { last })
        };
        (first <= last).then(|| self.slant.as_ref().map_or(self.bounds.rows(), rows))
    }

    #[inline]
    pub fn overlaps(&self, area: Area) -> bool {
        let meets = |rows: Range<i64>| rows.start < area.bottom && rows.end > area.top;
        meets(self.bounds.rows()) && self.rows_at(area).is_some_and(meets)
    }

    /// Whether its top is not level.
    #[inline]
    pub fn is_slope(&self) -> bool {
        self.slant.is_some_and(|slant| slant.top.step != 0)
    }

    /// Whether its top is too steep to walk up.
    #[inline]
    pub fn is_steep(&self) -> bool {
        self.slant.is_some_and(|slant| slant.top.step.abs() > STEEPEST_SLOPE * slant.top.divisor)
    }
}

impl Outline {
    /// A polygon holds each pixel whose centre is inside it or on its edge. One that is too tangled to cut up in
    /// proportion to its corners collides by its sides alone.
    pub(super) fn cut(&self) -> Vec<Piece> {
        let mut corners = Vec::new();
        for point in &self.points {
            let point = point.snap();
            let [x, y] = [point.x, point.y].map(|part| i64::from(part).clamp(-FURTHEST_CORNER, FURTHEST_CORNER));
            corners.push((x, y));
        }
        corners.extend(corners.first().copied().filter(|_| self.filled));
        let mut sides = Vec::new();
        for pair in corners.windows(2).filter(|pair| pair[0] != pair[1]) {
            sides.push(Side { from: pair[0].min(pair[1]), to: pair[0].max(pair[1]) });
        }
        let filling = if self.filled { fill(&sides) } else { None };
        filling.unwrap_or_else(|| sides.iter().map(|side| side.as_line()).collect())
    }
}

/// Sweeps from left to right. Between two neighbouring corners, the sides that cross pair off from the top down.
fn fill(sides: &[Side]) -> Option<Vec<Piece>> {
    let most = MOST_PIECES.min(32 * sides.len());
    let mut ends = Vec::new();
    for (index, side) in sides.iter().enumerate() {
        ends.extend([(side.from.0, index), (side.to.0, index)]);
    }
    sort_by_number(&mut ends, |end| end.0);
    let (mut pieces, mut crossing) = (Vec::new(), Vec::new());
    for pair in ends.windows(2) {
        let ((left, index), right) = (pair[0], pair[1].0);
        if sides[index].columns().contains(&left) {
            crossing.push(sides[index]);
        }
        if left == right {
            continue;
        }
        crossing.retain(|side| side.to.0 > left);
        sort_by_number(&mut crossing, |side| {
            // Its height half way across, in 1/256 of a pixel.
            let border = side.border(left, right - left);
            (256 * i128::from(border.start) / i128::from(border.divisor)) as i64
        });
        for pair in crossing.chunks_exact(2) {
            pieces.push(Piece::between(left..right, pair[0].top(left), pair[1].border(left, 1)));
        }
        if pieces.len() > most {
            return None;
        }
    }
    // Corners that all lie on one level or upright line enclose nothing, and are taken as that line.
    pieces.iter().any(|piece| !piece.bounds.is_empty()).then_some(pieces)
}
