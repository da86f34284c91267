//! The readers. Each turns one file's content into a plain description: frames, regions, layers and the names of other
//! files. None opens a file, and none knows another format's reader.

#[cfg(feature = "atlases")]
pub(crate) mod atlas;
pub(crate) mod context;
#[cfg(feature = "bitmap-fonts")]
pub(crate) mod font;
#[cfg(any(feature = "ldtk", feature = "tiled"))]
pub(crate) mod map;
#[cfg(feature = "images")]
pub(crate) mod palette;
pub(crate) mod picture;
