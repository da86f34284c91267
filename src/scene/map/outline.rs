//! The shapes that bodies collide with, as an editor draws them.

use super::{MapObject, ObjectShape};
use crate::geometry::Vec2;
use crate::math;
use std::f32::consts::FRAC_PI_2;

/// The straight sides that stand for a quarter of an ellipse.
const SIDES_IN_A_QUARTER: u8 = 6;

/// A filled polygon, or a line through some points.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Outline {
    pub points: Vec<Vec2>,
    pub filled: bool,
}

impl Outline {
    /// A box from the origin, which is a line if it has no width or no height.
    pub fn of_box(size: Vec2) -> Self {
        let points = vec![Vec2::ZERO, Vec2::new(size.x, 0.0), size, Vec2::new(0.0, size.y)];
        Self { points, filled: size.x.abs() >= 0.5 && size.y.abs() >= 0.5 }
    }

    /// A box from the origin whose corners are quarters of an ellipse with these radii.
    fn rounded(size: Vec2, radii: Vec2) -> Self {
        let far = size - radii;
        let centers = [far, Vec2::new(radii.x, far.y), radii, Vec2::new(far.x, radii.y)];
        let arc = |(quarter, center): (u8, Vec2)| {
            (0..=SIDES_IN_A_QUARTER).map(move |side| {
                let angle = (f32::from(quarter) + f32::from(side) / f32::from(SIDES_IN_A_QUARTER)) * FRAC_PI_2;
                center + Vec2::new(radii.x * math::cos(angle), radii.y * math::sin(angle))
            })
        };
        Self { points: (0..).zip(centers).flat_map(arc).collect(), ..Self::of_box(size) }
    }

    pub fn mapped(mut self, place: impl Fn(Vec2) -> Vec2) -> Self {
        self.points.iter_mut().for_each(|point| *point = place(*point));
        self
    }
}

impl MapObject {
    /// Its shape in the world. A point, a text and a box with no size have none.
    pub(super) fn outline(&self) -> Option<Outline> {
        let boxed = |outline: Outline| outline.mapped(|point| point + self.in_box(0.0, 0.0));
        let half = self.size / 2.0;
        let outline = match &self.shape {
            ObjectShape::Polygon(points) => Outline { points: points.to_vec(), filled: points.len() > 2 },
            ObjectShape::Polyline(points) => Outline { points: points.to_vec(), filled: false },
            ObjectShape::Point | ObjectShape::Text(_) => return None,
            _ if self.size == Vec2::ZERO => return None,
            ObjectShape::Rect | ObjectShape::Tile(_) => boxed(Outline::of_box(self.size)),
            ObjectShape::Ellipse => boxed(Outline::rounded(self.size, half)),
            ObjectShape::Capsule => boxed(Outline::rounded(self.size, Vec2::new(1.0, 1.0) * half.x.min(half.y))),
        };
        Some(outline.mapped(self.to_world()))
    }
}
