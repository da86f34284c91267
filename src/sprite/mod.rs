//! Cells, which hold pixels, and sprites, which say how to draw one.

mod cell;
mod hit_box;
mod options;
mod overlap;
mod palette;
mod pivot;
mod placement;
mod slice;

pub use cell::Cell;
pub use options::Sprite;
pub use palette::Palette;
pub(crate) use palette::distinct_colors;
pub(crate) use pivot::HalfPoint;
pub use pivot::Pivot;
pub use slice::Slice;
