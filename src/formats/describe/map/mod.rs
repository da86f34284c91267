//! The files of the map editors Tiled and LDtk.

pub(crate) mod file;
#[cfg(feature = "ldtk")]
pub(crate) mod ldtk;
#[cfg(feature = "tiled")]
pub(crate) mod tiled;
mod values;

pub(crate) use values::file_property;
