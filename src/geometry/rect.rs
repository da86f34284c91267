//! Sizes and rectangles, in whole pixels.

use super::{Area, Number, Point, Position, snap};
use std::fmt;

/// A width and a height in pixels. Any pair of [`Number`]s converts into one; a negative side is 0.
///
/// ```
/// use celblit::Size;
/// assert_eq!(Size::from((640, 360.0)), Size::SCREEN);
/// assert!(Size::from((-1, 8)).is_empty());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Size {
    /// Pixels across.
    pub width: u32,
    /// Pixels down.
    pub height: u32,
}

impl Size {
    /// The usual size of the screen: 640×360.
    pub const SCREEN: Self = Self::new(640, 360);

    /// A size from its sides.
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    /// Whether it holds no pixel.
    pub const fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0
    }

    pub(crate) const fn pixel_count(self) -> u64 {
        self.width as u64 * self.height as u64
    }

    /// The length of a buffer of this size. Too large a one fails to allocate rather than wrap around.
    pub(crate) fn buffer_len(self) -> usize {
        usize::try_from(self.pixel_count()).unwrap_or(usize::MAX)
    }
}

impl<W: Number, H: Number> From<(W, H)> for Size {
    fn from((width, height): (W, H)) -> Self {
        Self::new((width.to_f64() + 0.5) as u32, (height.to_f64() + 0.5) as u32)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// A rectangle of whole pixels. Any `(x, y, width, height)` of [`Number`]s converts into one.
///
/// ```
/// use celblit::Rect;
/// let door = Rect::new(10, 10, 16, 32);
/// assert!(door.contains((25, 41)) && !door.contains((26, 41)));
/// assert_eq!(door.intersection((20, 0, 100, 12)), Some(Rect::new(20, 10, 6, 2)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The leftmost column.
    pub x: i32,
    /// The top row.
    pub y: i32,
    /// Pixels across.
    pub width: u32,
    /// Pixels down.
    pub height: u32,
}

impl Rect {
    /// A rectangle from its top-left corner and its size.
    pub const fn new(x: i32, y: i32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }

    /// The top-left pixel.
    pub const fn corner(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// Its width and height.
    pub const fn size(self) -> Size {
        Size::new(self.width, self.height)
    }

    /// The first column past it.
    pub const fn right(self) -> i32 {
        self.x.saturating_add_unsigned(self.width)
    }

    /// The first row below it.
    pub const fn bottom(self) -> i32 {
        self.y.saturating_add_unsigned(self.height)
    }

    /// The pixel half its size from the corner, rounded down.
    pub const fn center(self) -> Point {
        Point::new(self.x.saturating_add_unsigned(self.width / 2), self.y.saturating_add_unsigned(self.height / 2))
    }

    /// Whether it holds no pixel.
    pub const fn is_empty(self) -> bool {
        self.size().is_empty()
    }

    /// The same rectangle moved by `offset`. Moving by NaN leaves an empty one.
    #[must_use]
    pub fn moved(self, offset: impl Position) -> Self {
        offset.to_pixel().map_or_else(Self::default, |offset| Area::from(self).moved(offset).to_rect())
    }

    /// With each edge moved outwards by `margin`, or inwards if that is negative, until nothing is left.
    ///
    /// ```
    /// use celblit::Rect;
    /// assert_eq!(Rect::new(10, 10, 20, 8).grown(2), Rect::new(8, 8, 24, 12));
    /// assert_eq!(Rect::new(10, 10, 20, 8).grown(-3), Rect::new(13, 13, 14, 2));
    /// assert!(Rect::new(10, 10, 20, 8).grown(i32::MIN).is_empty());
    /// ```
    #[must_use]
    pub fn grown(self, margin: impl Number) -> Self {
        Area::from(self).grown(snap(margin).into()).to_rect()
    }

    /// Whether the pixel at `position` is inside.
    pub fn contains(self, position: impl Position) -> bool {
        position.to_pixel().is_some_and(|(x, y)| Area::from(self).contains(x, y))
    }

    /// The pixels that both hold, if there are any.
    pub fn intersection(self, other: impl Into<Rect>) -> Option<Self> {
        let shared = Area::from(self).intersect(other.into().into());
        (!shared.is_empty()).then(|| shared.to_rect())
    }

    /// Whether they share a pixel. Rectangles that only touch do not.
    pub fn overlaps(self, other: impl Into<Rect>) -> bool {
        self.intersection(other).is_some()
    }
}

impl From<Size> for Rect {
    fn from(size: Size) -> Self {
        Self::new(0, 0, size.width, size.height)
    }
}

/// A rectangle at NaN or infinity is empty.
impl<X: Number, Y: Number, W: Number, H: Number> From<(X, Y, W, H)> for Rect {
    fn from((x, y, width, height): (X, Y, W, H)) -> Self {
        let placed = x.to_pixel().is_some() && y.to_pixel().is_some();
        let size = if placed { Size::from((width, height)) } else { Size::default() };
        Self::new(snap(x), snap(y), size.width, size.height)
    }
}

impl fmt::Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at ({}, {})", self.size(), self.x, self.y)
    }
}
