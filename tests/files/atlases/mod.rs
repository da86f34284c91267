//! `Sheet::load` on every text format, and the commands that show what it read.

#[cfg(feature = "cli")]
mod command;
mod godot;
mod libgdx;
mod loading;
mod packer_json;
mod robustness;
mod sheet_json;
mod sparrow;
pub mod support;
