//! Tilemaps: layers of tiles, images and objects, to draw, to change and to collide with.

// Much of what a map can hold is put there only by the readers of map files.
#![cfg_attr(not(feature = "formats"), allow(dead_code, unused_imports))]

mod artwork;
mod chunks;
mod collision;
mod kind;
mod layer;
mod object;
mod object_index;
mod obstacle;
mod outline;
mod piece;
mod properties;
mod props;
mod query;
mod render;
mod select;
mod sorting;
mod tile;
mod tile_shape;
mod tilemap;
mod tileset;
mod world;

pub(crate) use artwork::{Artwork, Backdrop, Deferred, Filling, defer};
pub(crate) use chunks::{Chunks, RenderOrder};
pub use collision::{Collision, Movement};
pub use kind::TileKind;
pub use layer::MapLayer;
pub(crate) use layer::{Content, TileLayer};
pub use object::{MapObject, ObjectShape};
use object_index::ObjectIndex;
pub use obstacle::Obstacle;
pub(crate) use obstacle::{Collider, Source};
use outline::Outline;
pub(crate) use piece::{Piece, STEEPEST_SLOPE};
pub use properties::{Properties, Property, PropertyType};
pub use query::PlacedTile;
pub use select::{LayerKey, LayerRange};
pub use tile::Tile;
use tile_shape::TileShape;
pub use tilemap::Tilemap;
pub(crate) use tilemap::{Group, MapParts};
pub use tileset::Tileset;
pub use world::Adjacency;
