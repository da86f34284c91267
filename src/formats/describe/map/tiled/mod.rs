//! Orthogonal Tiled maps, with their tilesets and templates, in XML and in JSON.

pub(crate) mod data;
pub(crate) mod description;
mod images;
mod layers;
mod objects;
mod properties;
mod root;
mod tilesets;

pub(crate) use root::describe;
