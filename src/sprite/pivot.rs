//! The point of a cell that is placed, and that it turns and scales about.

use crate::geometry::{Number, Size, Vec2, snap};

/// The point of a cell that lands on the position it is drawn at, and that it flips, scales and turns about.
///
/// A cell without one is placed by its top-left corner, flips in place and turns about its centre.
///
/// ```
/// use celblit::prelude::*;
/// let hero = Cell::new(&Image::new((8, 12), Color::WHITE)).with_pivot(Pivot::Feet);
/// assert_eq!(hero.sprite().bounds((50, 100)), Rect::new(46, 88, 8, 12));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Pivot {
    /// The top-left corner.
    TopLeft,
    /// Half the width and half the height.
    Center,
    /// The middle of the bottom edge.
    Feet,
    /// A point of the untrimmed cell, rounded to half pixels. It may lie outside.
    At(Vec2),
}

impl Pivot {
    /// Short for [`Pivot::At`].
    pub fn at(x: impl Number, y: impl Number) -> Self {
        Self::At((x, y).into())
    }

    #[inline]
    pub(crate) fn locate(self, size: Size) -> HalfPoint {
        let [width, height] = [size.width, size.height].map(|side| side.min(i32::MAX as u32) as i32);
        let (x, y) = match self {
            Self::TopLeft => (0, 0),
            Self::Center => (width, height),
            Self::Feet => (width, height.saturating_mul(2)),
            Self::At(point) => (snap(point.x * 2.0), snap(point.y * 2.0)),
        };
        HalfPoint { x, y }
    }
}

/// A point in half pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct HalfPoint {
    pub x: i32,
    pub y: i32,
}

impl HalfPoint {
    pub fn to_pixels(self) -> Vec2 {
        Vec2::from((self.x, self.y)) / 2.0
    }
}
