//! Aseprite's own files, `.aseprite` and `.ase`, flattened to the pixels that Aseprite exports.
//!
//! A file is first parsed into a document that borrows its compressed pictures, so that the cost of flattening it is
//! known, and held against the limits, before anything is inflated.

mod blend;
mod decode;
mod document;
mod flatten;
mod parse;
mod plan;

pub(crate) use decode::CODEC;
