//! Writing animations as they happen: only what changes is stored, and nothing is kept but the last few pictures.

mod apng;
mod change;
mod encode;
#[cfg(feature = "formats")]
mod gif;
#[cfg(feature = "formats")]
mod palette;
mod writer;

pub(crate) use change::same_bytes;
pub(crate) use encode::{SECOND, instants};
pub use writer::Capture;
