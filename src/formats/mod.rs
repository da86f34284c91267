//! File formats, and the `load` and `save` methods built on them.
//!
//! A load has three steps. [`recognise`] says what a file is. A reader in [`describe`] turns it into a plain
//! description, and opens nothing. A builder in [`build`] holds that against the limits, loads the pictures that are
//! used and leaves warnings for `check`. Imports run one way: `syntax`, `describe`, `recognise`, whose table names the
//! readers, and then `build`.

pub(crate) mod build;
pub(crate) mod capture;
pub(crate) mod describe;
pub(crate) mod recognise;
#[cfg(feature = "sound")]
pub(crate) mod sound;
pub(crate) mod syntax;
mod table;
#[cfg(feature = "truetype")]
pub(crate) mod truetype;
#[cfg(feature = "formats")]
pub(crate) mod write;

pub use build::sheet_options::SheetOptions;
pub(crate) use build::{image_io, loader};
pub(crate) use describe::picture::{apng, png};
