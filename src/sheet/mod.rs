//! Named collections of cells, and the clips made from them.

#[cfg(feature = "formats")]
mod added_tags;
mod builtin_font;
mod clips;
mod collection;
mod directional;
mod font;
mod frame;
mod grid;
mod numbered;
mod slice_track;
mod text_art;

pub use collection::{CellKey, Sheet};
pub use font::Font;
pub(crate) use font::{Ascii, FontParts, Glyph, Ink, Run, Stencil};
#[cfg(feature = "truetype")]
pub(crate) use font::{Reach, Typeface, TypefaceParts};
pub use frame::Frame;
pub(crate) use frame::Tag;
pub(crate) use grid::GridLayout;
pub use grid::{ColorKey, Grid};
pub(crate) use numbered::{NumberedName, group_numbered, tags_from_names};
pub(crate) use slice_track::SliceTrack;
pub(crate) use text_art::text_width;
