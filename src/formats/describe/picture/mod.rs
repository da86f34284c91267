//! Files that hold pixels. Their description is their size, and their [`Codec`](codec::Codec) decodes them on demand.

pub(crate) mod apng;
#[cfg(feature = "aseprite")]
pub(crate) mod aseprite;
#[cfg(feature = "images")]
pub(crate) mod bmp;
pub(crate) mod codec;
#[cfg(feature = "images")]
pub(crate) mod gif;
pub(crate) mod png;
