//! The builders: one each for pictures, sheets, fonts, maps and palettes.
//!
//! Each works in two passes. The first opens only the headers of the pictures that a description uses, and pays for all
//! that will be made of them. The second decodes and cuts. So a small file that asks for much is refused at once.

#[cfg(feature = "atlases")]
mod atlas;
#[cfg(feature = "atlases")]
mod cutter;
#[cfg(feature = "images")]
mod folder;
#[cfg(any(feature = "bitmap-fonts", feature = "truetype"))]
pub(crate) mod font;
#[cfg(feature = "bitmap-fonts")]
mod glyphs;
#[cfg(feature = "atlases")]
mod godot;
pub(crate) mod image_io;
#[cfg(feature = "ldtk")]
mod ldtk;
pub(crate) mod loaded_sheet;
pub(crate) mod loader;
#[cfg(any(feature = "ldtk", feature = "tiled"))]
pub(crate) mod map;
#[cfg(any(feature = "ldtk", feature = "tiled"))]
pub(crate) mod map_file;
mod named_picture;
#[cfg(feature = "images")]
pub(crate) mod palette;
pub(crate) mod path_map;
pub(crate) mod picture;
mod picture_sheet;
pub(crate) mod sheet;
pub(crate) mod sheet_options;
#[cfg(feature = "tiled")]
mod tiled;
#[cfg(feature = "atlases")]
mod unpack;

#[cfg(feature = "formats")]
pub(crate) use tiled::check_tileset;
