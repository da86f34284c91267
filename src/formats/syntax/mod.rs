//! What the formats are written in: JSON, XML, numbers as words, and little-endian fields. It knows no format.

pub(crate) mod binary;
pub(crate) mod content;
#[cfg(feature = "__json")]
pub(crate) mod json;
#[cfg(feature = "__json")]
pub(crate) mod json_node;
#[cfg(feature = "tiled")]
pub(crate) mod record;
pub(crate) mod scalar;
#[cfg(feature = "__xml")]
pub(crate) mod xml;
