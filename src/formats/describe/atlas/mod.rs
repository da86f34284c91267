//! Atlases: text files that say where the frames lie in one or more images.

mod aseprite_meta;
mod aseprite_numbering;
pub(crate) mod description;
pub(crate) mod godot;
mod godot_syntax;
pub(crate) mod libgdx;
pub(crate) mod packer_json;
pub(crate) mod sheet_json;
#[cfg(feature = "xml-atlases")]
pub(crate) mod sparrow;
mod unknown_keys;
mod vocabulary;

pub(crate) use vocabulary::{DIRECTIONS, EXTRAS, VERSION};
