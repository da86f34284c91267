//! Named rectangles on a cell.

use crate::geometry::{Point, Position, Rect};
use std::sync::Arc;

/// A named rectangle on a cell, such as a hit box or a nine-slice panel.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slice {
    name: Arc<str>,
    bounds: Rect,
    center: Option<Rect>,
    pivot: Option<Point>,
}

impl Slice {
    /// A slice of `bounds`, in pixels of the untrimmed cell.
    pub fn new(name: &str, bounds: impl Into<Rect>) -> Self {
        Self { name: name.into(), bounds: bounds.into(), center: None, pivot: None }
    }

    /// Another slice that shares this one's name.
    pub(crate) fn with_bounds(&self, bounds: Rect) -> Self {
        Self { bounds, ..self.clone() }
    }

    /// The same slice with a nine-slice centre, relative to its bounds.
    #[must_use]
    pub fn with_center(self, center: impl Into<Rect>) -> Self {
        Self { center: Some(center.into()), ..self }
    }

    /// The same slice with a pivot, relative to its bounds.
    #[must_use]
    pub fn with_pivot(self, pivot: impl Position) -> Self {
        Self { pivot: Some(Point::of(pivot)), ..self }
    }

    /// The name that the artist gave it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where it is, in pixels of the untrimmed cell.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The nine-slice centre, relative to the bounds.
    pub fn center(&self) -> Option<Rect> {
        self.center
    }

    /// The pivot, relative to the bounds.
    pub fn pivot(&self) -> Option<Point> {
        self.pivot
    }
}
