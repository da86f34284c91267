//! What a file of Tiled's says. Tiles are still numbers, and images and other files are still names.

use super::data::Block;
use crate::color::Color;
use crate::error::Error;
use crate::formats::syntax::record::Place;
use crate::geometry::{Size, Vec2};
use crate::scene::{MapLayer, MapParts, ObjectShape, Properties};
use std::sync::Arc;

pub(crate) enum TiledFile {
    Map(Map),
    Tileset(Tileset),
    Template(Vec<TilesetUse>, Object),
}

pub(crate) struct Map {
    /// All but its layers and its tiles.
    pub parts: MapParts,
    /// Its size in squares, unless it is infinite.
    pub size: Option<Size>,
    pub tilesets: Vec<TilesetUse>,
    /// They are listed from the bottom up, with what their groups say worked in.
    pub layers: Vec<Layer>,
}

pub(crate) struct TilesetUse {
    pub first_id: u32,
    pub place: Place,
    pub source: TilesetSource,
}

pub(crate) enum TilesetSource {
    File(String),
    Inline(Box<Tileset>),
}

pub(crate) struct Tileset {
    pub name: String,
    pub place: Place,
    /// It is `None` for a collection, in which each tile has an image of its own.
    pub grid: Option<TileGrid>,
    /// Where in its box a tile object's position is.
    pub anchor: Vec2,
    pub offset: Vec2,
    /// Whether layers show its tiles at the size of the map's squares.
    pub is_resized: bool,
    pub keeps_aspect: bool,
    pub properties: Properties,
    /// The tiles that it says anything about, in order of id.
    pub tiles: Vec<TileEntry>,
}

pub(crate) struct TileGrid {
    pub image: ImageEntry,
    pub tile: Size,
    pub margin: u32,
    pub spacing: u32,
    pub stated_count: Option<u32>,
}

#[derive(Default)]
pub(crate) struct TileEntry {
    pub id: u32,
    pub place: Place,
    pub class: Arc<str>,
    pub properties: Properties,
    pub image: Option<Box<ImageEntry>>,
    /// The part of the image that it shows. Each side that is not given is the image's.
    pub corner: (i32, i32),
    pub sides: (Option<u32>, Option<u32>),
    pub shapes: Vec<Object>,
    /// The id of each frame's tile, and its milliseconds.
    pub frames: Vec<(u32, u32)>,
}

pub(crate) struct ImageEntry {
    pub place: Place,
    pub source: ImageSource,
    /// The colour that stands for transparent.
    pub key: Option<Color>,
    pub stated_size: Option<Size>,
}

pub(crate) enum ImageSource {
    File(String),
    Base64(String),
}

pub(crate) struct Layer {
    /// All but its content.
    pub layer: MapLayer,
    /// The layer's offset before it was rounded, which its objects take.
    pub offset: Vec2,
    /// Why it cannot be drawn as Tiled draws it.
    pub flaw: Option<Error>,
    pub holds: Holds,
}

pub(crate) enum Holds {
    Tiles(Vec<Block>),
    Image(Option<Box<ImageEntry>>),
    Objects(Vec<Object>),
}

/// An object as its own entry gives it. What is `None` comes from its template.
pub(crate) struct Object {
    /// It is empty unless the object has a template or a tile, which are all that can go wrong later.
    pub place: Place,
    pub template: Option<String>,
    pub global_id: u32,
    pub id: Option<u32>,
    pub name: Option<Arc<str>>,
    pub class: Option<Arc<str>>,
    pub position: Vec2,
    pub sides: (Option<f32>, Option<f32>),
    pub rotation: Option<f32>,
    pub shape: Option<ObjectShape>,
    pub visible: Option<bool>,
    pub opacity: Option<u8>,
    pub properties: Properties,
}

impl TiledFile {
    /// The error for a file that is not the `wanted` kind: a map, a tileset or a template.
    pub fn is_not(&self, wanted: &str) -> Error {
        let kind = match self {
            Self::Map(_) => "map",
            Self::Tileset(_) => "tileset",
            Self::Template(..) => "template",
        };
        let cure = if wanted == "map" { "open a .tmx, .tmj or .ldtk file" } else { "mend the reference in Tiled" };
        Error::unsupported(format!("this is a Tiled {kind}, not a {wanted}")).with_cure(cure)
    }
}
