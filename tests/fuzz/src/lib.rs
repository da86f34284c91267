//! What the fuzz targets do with an input: load it as a user would, and use whatever loads.

mod exercise;
mod input;
mod mutate;

pub use exercise::{font, map, palette, replay, saved_data, sheet, sound};
pub use mutate::mutate_text;
