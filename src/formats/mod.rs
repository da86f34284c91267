//! File formats: one file each, bytes in and values out, and the `load` and `save` methods built on them.

pub(crate) mod apng;
#[cfg(feature = "formats")]
pub(crate) mod aseprite;
#[cfg(feature = "formats")]
pub(crate) mod atlas;
#[cfg(feature = "formats")]
mod binary;
#[cfg(feature = "formats")]
pub(crate) mod bmp;
pub(crate) mod capture;
#[cfg(feature = "formats")]
pub(crate) mod file_kind;
#[cfg(feature = "formats")]
mod folder;
#[cfg(feature = "formats")]
pub(crate) mod font;
#[cfg(feature = "formats")]
mod forecast;
#[cfg(feature = "formats")]
pub(crate) mod gif;
pub(crate) mod image_io;
#[cfg(feature = "formats")]
pub(crate) mod json;
#[cfg(feature = "formats")]
pub(crate) mod json_writer;
#[cfg_attr(not(feature = "formats"), allow(dead_code, reason = "without those readers, no file names another"))]
pub(crate) mod loader;
#[cfg(feature = "formats")]
pub(crate) mod map;
#[cfg_attr(not(feature = "formats"), allow(dead_code, reason = "without those readers, no file names another"))]
pub(crate) mod page_image;
#[cfg(feature = "formats")]
mod palette;
pub(crate) mod png;
#[cfg(feature = "formats")]
pub(crate) mod scalar;
#[cfg_attr(not(feature = "formats"), allow(dead_code, reason = "without those readers, no file names another"))]
pub(crate) mod sheet_io;
mod sheet_options;
#[cfg(feature = "formats")]
mod shortcuts;
#[cfg(feature = "sound")]
pub(crate) mod sound;
#[cfg(feature = "formats")]
mod unescaped;
#[cfg(feature = "formats")]
pub(crate) mod xml;

pub use sheet_options::SheetOptions;
