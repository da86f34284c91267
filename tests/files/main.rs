//! The readers and writers, and the tools that work on files.
#![cfg(feature = "formats")]

mod atlases;
mod binary;
mod described;
#[cfg(feature = "embed-folder")]
mod embed;
mod faults;
mod limits;
mod map_objects;
mod maps;
mod prepare;
#[cfg(feature = "sound")]
mod sound;
#[cfg(feature = "truetype")]
mod truetype;
#[cfg(feature = "cli")]
mod view;
