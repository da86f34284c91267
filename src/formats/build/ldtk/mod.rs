//! From the files of an LDtk project to a [`Tilemap`](crate::Tilemap) for each level.

mod artwork;
mod kinds;
mod layers;
mod project;
mod stacker;

pub(super) use project::build;
