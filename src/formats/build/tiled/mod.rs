//! From the files of a Tiled map to a [`Tilemap`](crate::Tilemap).
//!
//! What is wrong with a tileset, a tile or a template is kept as a flaw, which is only a warning until something that
//! shows turns out to use it.

mod fill;
mod fit;
mod ids;
mod kinds;
mod link;
mod map;

pub(super) use map::build;
pub(crate) use map::check_tileset;
