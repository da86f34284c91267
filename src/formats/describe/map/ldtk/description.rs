//! What a file of LDtk's says. Its parts refer to the project's definitions by `uid`.

use crate::color::Color;
use crate::geometry::{Point, Rect, Size, Vec2};
use crate::scene::{Adjacency, Filling, Property};
use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) enum LdtkFile {
    Project(Definitions, Vec<Listing>),
    Level(Level),
}

pub(crate) struct Definitions {
    pub default_grid: u32,
    pub layers: ByUid<LayerDefinition>,
    pub tilesets: ByUid<TilesetDefinition>,
    pub entities: ByUid<EntityDefinition>,
}

pub(crate) struct ByUid<T> {
    pub all: Vec<T>,
    pub indices: BTreeMap<i64, usize>,
}

impl<T> ByUid<T> {
    pub fn get(&self, uid: i64) -> Option<&T> {
        Some(&self.all[*self.indices.get(&uid)?])
    }
}

pub(crate) struct LayerDefinition {
    /// How far it falls behind the camera: 0 moves with the level, and 1 stands still.
    pub lag: Vec2,
    pub tile_pivot: Vec2,
    pub values: Vec<IntGridValue>,
}

pub(crate) struct IntGridValue {
    pub value: u32,
    pub color: Color,
    pub name: Arc<str>,
}

pub(crate) struct TilesetDefinition {
    pub name: String,
    /// The editor's built-in icons have none.
    pub image: Option<String>,
    pub stated_size: Option<Size>,
    pub side: u32,
    pub padding: u32,
    pub spacing: u32,
    /// A text for each of some tiles, by id.
    pub custom_data: Vec<(usize, String)>,
    /// The name of each enum value, and the ids of the tiles that have it.
    pub tags: Vec<(Arc<str>, Vec<usize>)>,
}

#[derive(Clone, Copy)]
pub(crate) struct EntityDefinition {
    /// The centre of a nine-slice depends on the tile, so it is worked out from the borders.
    pub filling: Filling,
    /// The widths at the top, the right, the bottom and the left.
    pub borders: [u32; 4],
    pub opacity: u8,
}

/// What the project itself says of a level.
pub(crate) struct Listing {
    pub name: Arc<str>,
    pub layout: Layout,
    pub starts_world: bool,
    pub source: LevelSource,
}

#[derive(Clone, Copy)]
pub(crate) enum Layout {
    /// Each level has a position of its own.
    Free,
    Horizontal,
    Vertical,
}

pub(crate) enum LevelSource {
    File(String),
    Inline(Box<Level>),
}

pub(crate) struct Level {
    pub iid: Option<String>,
    pub size: Size,
    pub world_position: Point,
    pub world_depth: i32,
    pub neighbours: Vec<(Arc<str>, Adjacency)>,
    pub color: Option<Color>,
    pub background: Option<Background>,
    pub fields: Fields,
    /// They are listed from the bottom up.
    pub layers: Vec<Layer>,
}

/// Points are still in squares, and files as they are written, as a level's own file knows neither its grid nor the
/// project's folder.
pub(crate) type Fields = Vec<(String, Property)>;

pub(crate) struct Background {
    pub image: String,
    pub is_repeated: bool,
    /// The part of the image that shows, if the file says.
    pub crop: Option<Rect>,
    pub corner: Vec2,
    pub scale: Vec2,
}

pub(crate) struct Layer {
    pub name: Arc<str>,
    pub definition: i64,
    pub grid: u32,
    pub offset: Point,
    pub visible: bool,
    pub opacity: u8,
    pub holds: Holds,
}

pub(crate) enum Holds {
    Entities(Vec<Entity>),
    Tiles(TileList),
    /// Its values row by row, how many make a row, and the tiles that its rules made if it has a tileset.
    IntGrid(Vec<u32>, u32, Option<TileList>),
}

pub(crate) struct TileList {
    /// It means nothing if there are no tiles.
    pub tileset: i64,
    /// They are in the order of drawing.
    pub tiles: Vec<ListedTile>,
}

#[derive(Clone, Copy)]
pub(crate) struct ListedTile {
    /// Its corner in the layer, and in the tileset's image.
    pub position: [i32; 2],
    pub source: [i32; 2],
    pub flips: [bool; 2],
    pub opacity: u8,
}

pub(crate) struct Entity {
    pub iid: Arc<str>,
    pub class: Arc<str>,
    pub definition: Option<i64>,
    pub position: Vec2,
    pub size: Vec2,
    pub pivot: Vec2,
    /// The `uid` of a tileset, and the part of its image that the entity shows.
    pub tile: Option<(i64, Rect)>,
    /// Each tag is a field that is true. They come first, so that a field of the same name wins.
    pub fields: Fields,
}
