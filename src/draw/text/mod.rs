//! Text: what to write and how, where its glyphs go, and their pixels.

mod bit_layer;
mod byte_layer;
mod layout;
mod markup;
mod options;
mod paint;
mod places;
mod rich;
mod words;

pub use markup::Markup;
pub use options::{Align, Text};
pub(super) use paint::{TextScratch, outgrown};
pub use places::PlacedGlyph;
pub use rich::RichText;
