//! The framebuffer, and everything that turns a request into clipped rows of it.

mod batch;
mod effect;
mod framebuffer;
mod glow;
mod layer;
mod light;
mod outline;
mod panel;
mod shape;
mod sorted;
mod text;

pub(crate) use batch::{Batch, BlockRow};
pub use effect::{Floor, Scanline};
pub use framebuffer::Framebuffer;
pub use outline::Outline;
pub use panel::Panel;
pub use shape::{Brush, Shape};
pub use sorted::{Depth, SortedList};
pub use text::{Align, Markup, PlacedGlyph, RichText, Text};
