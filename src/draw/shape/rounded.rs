//! Rectangles, rounded rectangles and ellipses: all a box with a quarter of an ellipse in each corner.

use super::Brush;
use crate::draw::Framebuffer;
use crate::geometry::Area;

#[derive(Clone, Copy, Debug)]
pub(super) struct Rounded {
    /// Less than 2³² a side.
    pub area: Area,
    /// The size of the ellipse whose quarters are the corners; no larger than the area.
    pub curve: (i64, i64),
}

/// How far in from each side a row starts, and how far in its hole does.
type Insets = (i64, Option<i64>);

impl Rounded {
    pub fn ellipse(area: Area) -> Self {
        Self { area, curve: (area.width(), area.height()) }
    }

    /// The pixels left out at each end of row `y`; `None` if the row is outside.
    ///
    /// With `u` and `v` the half pixels from the middle of a `w`×`h` ellipse to a pixel's centre, the pixel is in if
    /// `u²·h² + v²·w² ≤ w²·h²`. So are the middle rows and columns, so that a thin ellipse reaches its box.
    fn inset(self, y: i64) -> Option<i64> {
        if self.area.is_empty() || !self.area.rows().contains(&y) {
            return None;
        }
        let (width, height) = self.curve;
        let v = height - 1 - 2 * (y - self.area.top).min(self.area.bottom - 1 - y);
        if v <= 1 || width <= 2 {
            return Some(0);
        }
        if self.curve == (3, 3) {
            // The rule would give a square.
            return Some(1);
        }
        let [w2, h2, v2] = [width, height, v].map(|n| u128::from(n.unsigned_abs()).pow(2));
        let widest_u_squared = match (u64::try_from(w2 * (h2 - v2)), h2 as u64) {
            // Dividing 128 bits is a slow library call, and only an ellipse of many thousand pixels needs it.
            (Ok(product), h2) => product / h2,
            _ => (w2 * (h2 - v2) / h2) as u64,
        };
        let widest_u = widest_u_squared.isqrt() as i64;
        Some(((width - widest_u) / 2).min((width - 1) / 2))
    }

    /// Where the hole in row `y` of an outline starts, given the insets of that row and of those above and below it.
    ///
    /// The hole keeps clear of every pixel that has a side on the outside, so an outline is always closed.
    fn hole(self, y: i64, width: i64, [above, own, below]: [Option<i64>; 3]) -> Option<i64> {
        let mut inset = (own? + 1).max(above?).max(below?);
        if width > 1 {
            let inner =
                Self { area: self.area.grown(-width), curve: (self.curve.0 - 2 * width, self.curve.1 - 2 * width) };
            inset = inset.max(inner.inset(y)? + width);
        }
        (2 * inset < self.area.width()).then_some(inset)
    }
}

impl Framebuffer {
    pub(super) fn paint_rounded(&mut self, shape: Rounded, stroke: Option<i64>, brush: Brush) {
        let visible = shape.area.intersect(self.visible_area());
        if visible.is_empty() {
            return;
        }
        let mut nearby = [None, shape.inset(visible.top - 1), shape.inset(visible.top)];
        let mut insets_of_next = |y| -> Insets {
            nearby = [nearby[1], nearby[2], shape.inset(y + 1)];
            (nearby[1].unwrap_or(0), stroke.and_then(|width| shape.hole(y, width, nearby)))
        };
        // Rows that are alike are painted together.
        let (mut top, mut insets) = (visible.top, insets_of_next(visible.top));
        for y in visible.top + 1..visible.bottom {
            let next = insets_of_next(y);
            if next != insets {
                self.paint_band(Area { top, bottom: y, ..shape.area }, insets, brush);
                (top, insets) = (y, next);
            }
        }
        self.paint_band(Area { top, bottom: visible.bottom, ..shape.area }, insets, brush);
    }

    fn paint_band(&mut self, band: Area, (inset, hole): Insets, brush: Brush) {
        let whole = Area { left: band.left + inset, right: band.right - inset, ..band };
        match hole {
            None => self.paint_area(whole, brush),
            Some(hole) => {
                self.paint_area(Area { right: band.left + hole, ..whole }, brush);
                self.paint_area(Area { left: band.right - hole, ..whole }, brush);
            }
        }
    }
}
