//! Fractional and whole points. X points right and y down.

use super::{Number, Position, snap};
use std::ops::{Add, AddAssign, Div, Mul, MulAssign, Neg, Sub, SubAssign};

/// A position or a velocity that may fall between pixels.
///
/// ```
/// use celblit::{Point, Vec2};
/// let at = Vec2::new(10.0, 4.0) + Vec2::new(1.0, 0.0) * 0.5;
/// assert_eq!(at.snap(), Point::new(11, 4));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vec2 {
    /// To the right.
    pub x: f32,
    /// Downwards.
    pub y: f32,
}

/// A whole pixel.
///
/// ```
/// use celblit::Point;
/// assert_eq!(Point::from((1.5, -1.5)) + Point::new(10, 0), Point::new(12, -1));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// To the right.
    pub x: i32,
    /// Downwards.
    pub y: i32,
}

impl Vec2 {
    /// The origin.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// A vector from its parts.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The distance from the origin; the same on every CPU.
    pub fn length(self) -> f32 {
        libm::hypotf(self.x, self.y)
    }

    /// How far it is to another point; the same on every CPU.
    ///
    /// ```
    /// assert_eq!(celblit::Vec2::new(1.0, 2.0).distance((4, -2)), 5.0);
    /// ```
    pub fn distance(self, other: impl Into<Self>) -> f32 {
        (other.into() - self).length()
    }

    /// The same direction at length 1. Zero stays zero.
    #[must_use]
    pub fn normalized(self) -> Self {
        let length = self.length();
        if length > 0.0 { self / length } else { Self::ZERO }
    }

    /// The pixel that it is drawn on; see [`snap`].
    pub fn snap(self) -> Point {
        Point::new(snap(self.x), snap(self.y))
    }
}

impl Point {
    /// The pixel that a position falls on; the origin for NaN and infinity.
    pub(crate) fn of(position: impl Position) -> Self {
        position.to_pixel().unwrap_or_default().into()
    }

    /// The origin.
    pub const ZERO: Self = Self::new(0, 0);

    /// A point from its parts.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

impl<X: Number, Y: Number> From<(X, Y)> for Vec2 {
    fn from((x, y): (X, Y)) -> Self {
        Self::new(x.to_f64() as f32, y.to_f64() as f32)
    }
}

impl From<Point> for Vec2 {
    fn from(point: Point) -> Self {
        (point.x, point.y).into()
    }
}

impl<X: Number, Y: Number> From<(X, Y)> for Point {
    fn from((x, y): (X, Y)) -> Self {
        Self::new(snap(x), snap(y))
    }
}

macro_rules! arithmetic {
    ($vector:ty, $scalar:ty) => {
        impl Add for $vector {
            type Output = Self;
            fn add(self, other: Self) -> Self {
                Self::new(self.x + other.x, self.y + other.y)
            }
        }
        impl Sub for $vector {
            type Output = Self;
            fn sub(self, other: Self) -> Self {
                Self::new(self.x - other.x, self.y - other.y)
            }
        }
        impl Neg for $vector {
            type Output = Self;
            fn neg(self) -> Self {
                Self::new(-self.x, -self.y)
            }
        }
        impl Mul<$scalar> for $vector {
            type Output = Self;
            fn mul(self, factor: $scalar) -> Self {
                Self::new(self.x * factor, self.y * factor)
            }
        }
        impl AddAssign for $vector {
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }
        impl SubAssign for $vector {
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }
        impl MulAssign<$scalar> for $vector {
            fn mul_assign(&mut self, factor: $scalar) {
                *self = *self * factor;
            }
        }
    };
}
arithmetic!(Vec2, f32);
arithmetic!(Point, i32);

impl Div<f32> for Vec2 {
    type Output = Self;
    fn div(self, divisor: f32) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}
