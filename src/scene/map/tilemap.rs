//! The map itself: making one, finding its parts and changing its tiles.

use super::{Adjacency, Backdrop, Collision, Content, LayerKey, MapLayer, MapObject, Properties, RenderOrder};
use super::{Tile, TileKind, TileLayer, Tileset};
use crate::color::Color;
use crate::error::{Result, list_names};
use crate::geometry::{Area, Point, Position, Rect, Size, Vec2};
use crate::sheet::text_width;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// Layers of tiles, images and objects. Clones share whatever neither has changed, so game state may hold one.
///
/// A layer has no edges: tiles may go in any column and row, and only those that exist take memory.
///
/// ```
/// use celblit::{Collision, Color, Framebuffer, Sheet, Tile, Tilemap, Tileset};
/// let art = Sheet::from_text(&[&["##", "##"], &["##", ".."]], &[('#', Color::WHITE)])?;
/// let mut map = Tilemap::new(Tileset::new(&art).with_collision([0], Collision::Solid));
/// map.add_layer_from_text("ground", &[".--.", "####"], &[('#', Tile::new(0)), ('-', Tile::new(1))])?;
/// map.set_tile("ground", (3, 1), None);
///
/// let mut screen = Framebuffer::opaque((8, 4));
/// screen.draw_map(&map, 0);
/// assert_eq!([(5, 3), (6, 3)].map(|at| screen.pixel(at)), [Some(Color::WHITE), Some(Color::BLACK)]);
/// # Ok::<(), celblit::Error>(())
/// ```
#[derive(Clone)]
pub struct Tilemap(pub(super) Arc<MapParts>);

#[derive(Clone)]
pub(crate) struct MapParts {
    pub name: Arc<str>,
    pub class: Arc<str>,
    pub tileset: Tileset,
    pub tile_size: Size,
    pub bounds: Area,
    pub world_position: Point,
    pub world_depth: i32,
    /// By the `iid` of each.
    pub neighbours: Vec<(Arc<str>, Adjacency)>,
    pub background: Option<Color>,
    pub background_image: Option<Backdrop>,
    /// Whether objects and the background image are drawn with the layers.
    pub editor_look: bool,
    pub order: RenderOrder,
    pub layers: Vec<MapLayer>,
    pub groups: Vec<Group>,
    pub properties: Properties,
}

/// A name for some neighbouring layers.
#[derive(Clone)]
pub(crate) struct Group {
    pub name: Arc<str>,
    pub layers: Range<usize>,
}

impl MapParts {
    pub fn new(tileset: Tileset, tile_size: Size) -> Self {
        Self {
            name: Arc::default(),
            class: Arc::default(),
            tileset,
            tile_size,
            bounds: Area::default(),
            world_position: Point::ZERO,
            world_depth: 0,
            neighbours: Vec::new(),
            background: None,
            background_image: None,
            editor_look: false,
            order: RenderOrder::default(),
            layers: Vec::new(),
            groups: Vec::new(),
            properties: Properties::default(),
        }
    }

    pub fn finish(self) -> Tilemap {
        Tilemap(Arc::new(self))
    }

    /// Grows the bounds to hold `area`.
    pub fn include(&mut self, area: Area) {
        if !area.is_empty() {
            self.bounds = if self.bounds.is_empty() { area } else { self.bounds.union(area) };
        }
    }
}

impl Tilemap {
    /// A map with no layers, whose squares are the size of the tileset's first tile.
    pub fn new(tileset: Tileset) -> Self {
        let size = tileset.kinds().first().map_or(Size::new(1, 1), |kind| kind.cell().size());
        MapParts::new(tileset, size).finish()
    }

    /// Sets the size of the squares of the layers that are added from now on. A tile of another size stands on the
    /// bottom-left corner of its square.
    #[must_use]
    pub fn with_tile_size(mut self, size: impl Into<Size>) -> Self {
        self.parts_mut().tile_size = size.into();
        self
    }

    /// The same map with its layers, objects and bounds moved: to lay levels side by side.
    #[must_use]
    pub fn moved(mut self, offset: impl Position) -> Self {
        let ((x, y), parts) = (offset.to_pixel().unwrap_or_default(), self.parts_mut());
        parts.bounds = parts.bounds.moved((x, y));
        if let Some(image) = &mut parts.background_image {
            image.origin += Vec2::from((x, y));
        }
        for layer in &mut parts.layers {
            // Seen through a camera that moved as far, the map must look as it did.
            layer.parallax_origin = layer.parallax_origin.map(|origin| origin + Vec2::from((x, y)));
            layer.set_offset((layer.origin().0 + x, layer.origin().1 + y));
        }
        self
    }

    /// Adds an empty layer of tiles above the others.
    pub fn add_layer(&mut self, name: &str) -> &mut MapLayer {
        let parts = self.parts_mut();
        parts.layers.push(MapLayer::new(name, Content::Tiles(TileLayer::new(parts.tile_size))));
        let top = parts.layers.len() - 1;
        &mut parts.layers[top]
    }

    /// Adds a layer from rows of characters, one a square. Characters outside the legend leave their square empty.
    ///
    /// It is an error if the rows differ in length, or the legend has a tile that the tileset lacks.
    pub fn add_layer_from_text(
        &mut self,
        name: &str,
        rows: &[impl AsRef<str>],
        legend: &[(char, Tile)],
    ) -> Result<&mut MapLayer> {
        let place = format!("layer {name:?}");
        let width = text_width(rows).map_err(|error| error.at(&place))?;
        let mut tiles = TileLayer::new(self.tile_size());
        for &(symbol, tile) in legend {
            tiles.admit(tile, self.tileset().find(tile).map_err(|error| error.at(format!("{symbol:?}")).at(&place))?);
        }
        for (row, text) in (0..).zip(rows) {
            let tile_of = |symbol| legend.iter().find(|entry| entry.0 == symbol).map(|entry| entry.1);
            tiles.plane_mut(0).write(0, row, &text.as_ref().chars().map(tile_of).collect::<Vec<_>>());
        }
        self.parts_mut().include(tiles.pixels_of(Size::from((width, rows.len())).into()));
        let layer = self.add_layer(name);
        layer.content = Content::Tiles(tiles);
        Ok(layer)
    }

    /// The name of its level, or the stem of its file's name. A map made in code has an empty one.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Its class, which may be empty.
    pub fn class(&self) -> &str {
        &self.0.class
    }

    /// Its values.
    pub fn properties(&self) -> &Properties {
        &self.0.properties
    }

    /// The background colour of its file. Drawing the map leaves it out: clear the screen with it.
    pub fn background(&self) -> Option<Color> {
        self.0.background
    }

    /// The part of the world that it was made to cover, grown to hold every square that was given a tile since.
    pub fn bounds(&self) -> Rect {
        self.0.bounds.to_rect()
    }

    /// The size of its squares. A layer of an LDtk level may have [its own](MapLayer::tile_size).
    pub fn tile_size(&self) -> Size {
        self.0.tile_size
    }

    /// Every kind of tile that it can hold.
    pub fn tileset(&self) -> &Tileset {
        &self.0.tileset
    }

    /// Decides anew which kinds of tile collide, for a file that marks them in a way of its own.
    pub fn set_collisions(&mut self, rule: impl FnMut(&TileKind) -> Collision) {
        self.parts_mut().tileset.set_collisions(rule);
    }

    /// Its layers, from the bottom up.
    pub fn layers(&self) -> &[MapLayer] {
        &self.0.layers
    }

    /// The lowest layer with a name, or the one with an index.
    ///
    /// # Panics
    /// If there is none, with a message that says what there is. [`Tilemap::get_layer`] does not.
    #[track_caller]
    pub fn layer(&self, key: impl LayerKey) -> &MapLayer {
        &self.0.layers[self.index_of(key)]
    }

    /// The lowest layer with a name, or the one with an index, if there is one.
    pub fn get_layer(&self, key: impl LayerKey) -> Option<&MapLayer> {
        key.find(self).map(|index| &self.0.layers[index])
    }

    /// A layer, to hide, fade or move.
    ///
    /// # Panics
    /// If there is no such layer.
    #[track_caller]
    pub fn layer_mut(&mut self, key: impl LayerKey) -> &mut MapLayer {
        let index = self.index_of(key);
        &mut self.parts_mut().layers[index]
    }

    /// The objects of every layer, from the bottom up.
    pub fn objects(&self) -> impl Iterator<Item = &MapObject> + Clone {
        self.layers().iter().flat_map(MapLayer::objects)
    }

    /// The first object with this name, or else the one with this id.
    ///
    /// # Panics
    /// If there is none, with a message that says what there is. [`Tilemap::get_object`] does not.
    #[track_caller]
    pub fn object(&self, name: &str) -> &MapObject {
        let Some(object) = self.get_object(name) else {
            let names = list_names(self.objects().map(MapObject::name).filter(|name| !name.is_empty()));
            panic!("the map has no object {name:?}; the names of its objects are: {names}")
        };
        object
    }

    /// The first object with this name, or else the one with this id, if there is one.
    pub fn get_object(&self, name: &str) -> Option<&MapObject> {
        self.objects()
            .find(|object| object.name() == name)
            .or_else(|| self.objects().find(|object| object.id() == name))
    }

    /// The tile at a `(column, row)` of a layer, unless that square is empty. Of a stack, it is the top one.
    ///
    /// # Panics
    /// If there is no such layer.
    #[track_caller]
    pub fn tile(&self, layer: impl LayerKey, square: impl Into<Point>) -> Option<Tile> {
        let square = square.into();
        self.layer(layer).tiles()?.planes.iter().rev().find_map(|plane| plane.get(square.x.into(), square.y.into()))
    }

    /// Puts a tile at a `(column, row)` of a layer, or empties that square with `None`.
    ///
    /// # Panics
    /// If there is no such layer of tiles, or the tileset lacks the tile.
    #[track_caller]
    pub fn set_tile(&mut self, layer: impl LayerKey, square: impl Into<Point>, tile: impl Into<Option<Tile>>) {
        let square = square.into();
        self.fill_tiles(layer, Rect::new(square.x, square.y, 1, 1), tile);
    }

    /// [`Tilemap::set_tile`] for every square of `(column, row, columns, rows)`. Emptied squares give their memory
    /// back, and emptying takes time only for the tiles that exist.
    ///
    /// # Panics
    /// If there is no such layer of tiles, or the tileset lacks the tile.
    #[track_caller]
    pub fn fill_tiles(&mut self, layer: impl LayerKey, squares: impl Into<Rect>, tile: impl Into<Option<Tile>>) {
        let (index, squares, tile) = (self.index_of(layer), Area::from(squares.into()), tile.into());
        let parts = self.parts_mut();
        let layer = &mut parts.layers[index];
        let origin = layer.origin();
        let Content::Tiles(tiles) = &mut layer.content else { panic!("{layer:?} cannot hold tiles") };
        for plane in usize::from(tile.is_some())..tiles.planes.len() {
            tiles.plane_mut(plane).clear(squares);
        }
        if let Some(tile) = tile {
            tiles.admit(tile, parts.tileset.kind(tile));
            tiles.plane_mut(0).fill(squares, tile);
            let pixels = tiles.pixels_of(squares);
            // A game may build on past the edge at which the editor cut the layer off.
            layer.mask.take_if(|mask| !pixels.is_empty() && !mask.encloses(pixels));
            parts.include(pixels.moved(origin));
        }
    }

    pub(super) fn parts_mut(&mut self) -> &mut MapParts {
        Arc::make_mut(&mut self.0)
    }
}

impl fmt::Debug for Tilemap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut map = f.debug_struct("Tilemap");
        map.field("name", &self.name()).field("bounds", &format_args!("{}", self.bounds()));
        map.field("layers", &self.layers()).finish_non_exhaustive()
    }
}
