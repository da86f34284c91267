//! Numbers, points and rectangles, and the one rule that turns fractions into pixels.

mod area;
mod lattice;
mod number;
mod rect;
mod vector;

pub(crate) use area::Area;
pub(crate) use lattice::{HalfPlane, holds_a_point};
pub(crate) use number::{FAR, snap_single, snap_wide};
pub use number::{Number, Position, snap};
pub use rect::{Rect, Size};
pub use vector::{Point, Vec2};
