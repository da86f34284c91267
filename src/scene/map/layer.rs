//! One layer of a map: what it holds, and how it is shown.

use super::{Chunks, Collision, MapObject, ObjectIndex, Properties, Tile, TileKind};
use crate::color::{Color, share_to_byte};
use crate::geometry::{Area, Number, Point, Position, Size, Vec2};
use crate::raster::Blend;
use crate::scene::Parallax;
use crate::sprite::{Cell, Sprite};
use std::fmt;
use std::sync::{Arc, OnceLock};

/// A layer of a [`Tilemap`](crate::Tilemap): tiles, an image or objects. What it inherits from the groups around it
/// in a file is worked in.
///
/// ```
/// # use celblit::*;
/// # let mut map = Tilemap::new(Tileset::new(&Sheet::from_cells([])));
/// map.add_layer("mist").set_opacity(0.5).set_parallax(Parallax::new(1.25));
/// map.layer_mut("mist").set_visible(false);
/// ```
#[derive(Clone)]
pub struct MapLayer {
    pub(crate) name: Arc<str>,
    pub(crate) class: Arc<str>,
    pub(crate) content: Content,
    pub(crate) offset: Point,
    pub(crate) visible: bool,
    pub(crate) opacity: u8,
    pub(crate) tint: Color,
    pub(crate) blend: Blend,
    pub(crate) parallax: Parallax,
    /// Editors line their layers up when the middle of the view is at this point. Without one they line up when the
    /// corner of the view is at the origin.
    pub(crate) parallax_origin: Option<Vec2>,
    /// What replaces the collision of each of its tiles.
    pub(crate) collision: Option<Collision>,
    pub(crate) properties: Properties,
    /// Nothing of its tiles shows outside this, which is seen from its origin.
    pub(crate) mask: Option<Area>,
    /// Whether the editor draws its objects from the top of the map down, and not in file order.
    pub(crate) top_down: bool,
    /// The indices of the objects that are drawn with the map, in the order of drawing.
    pub(crate) shown_objects: Arc<[usize]>,
    /// Its objects that collide, sorted out when a body first moves.
    pub(crate) object_index: OnceLock<Arc<ObjectIndex>>,
}

#[derive(Clone)]
pub(crate) enum Content {
    Tiles(TileLayer),
    Image(Cell),
    /// Their positions include the layer's offset.
    Objects(Arc<[MapObject]>),
}

#[derive(Clone)]
pub(crate) struct TileLayer {
    /// Of one square; at least 1x1.
    pub square: Size,
    /// From the bottom up. There is one, unless a file stacks tiles.
    pub planes: Vec<Arc<Chunks>>,
    /// Holds the square, picture and boxes of every tile ever placed, as seen from its square's bottom-left corner.
    pub reach: Area,
    /// Whether every tile ever placed fills its square opaquely.
    pub only_blocks: bool,
}

impl TileLayer {
    pub fn new(square: Size) -> Self {
        let square = Size::new(square.width.max(1), square.height.max(1));
        Self {
            square,
            planes: Vec::new(),
            reach: Area::from(square).moved((0, -i64::from(square.height))),
            only_blocks: true,
        }
    }

    /// Gets ready to hold `tile`. It must be called for every tile that goes into a plane.
    #[inline]
    pub fn admit(&mut self, tile: Tile, kind: &TileKind) {
        kind.prepare(tile);
        self.only_blocks &= kind.fills(tile, self.square);
        self.reach = self.reach.union(kind.reach(tile));
    }

    /// How many tiles it holds.
    pub fn count(&self) -> usize {
        self.planes.iter().map(|plane| plane.count()).sum()
    }

    pub fn plane_mut(&mut self, plane: usize) -> &mut Chunks {
        if self.planes.len() <= plane {
            self.planes.resize_with(plane + 1, Arc::default);
        }
        Arc::make_mut(&mut self.planes[plane])
    }

    #[inline]
    pub fn step(&self) -> (i64, i64) {
        (self.square.width.into(), self.square.height.into())
    }

    /// The pixels that some squares cover, as seen from the layer's origin.
    pub fn pixels_of(&self, squares: Area) -> Area {
        let (width, height) = self.step();
        let far = |count: i64, step: i64| count.saturating_mul(step).clamp(i64::MIN / 4, i64::MAX / 4);
        let [left, right] = [squares.left, squares.right].map(|column| far(column, width));
        Area { left, right, top: far(squares.top, height), bottom: far(squares.bottom, height) }
    }

    /// The squares that overlap `area`, which is seen from the layer's origin.
    pub fn squares_in(&self, area: Area) -> Area {
        self.squares_reaching(area, Self::new(self.square).reach)
    }

    /// The squares whose tiles may show or collide in `area`, which is seen from the layer's origin.
    pub fn squares_near(&self, area: Area) -> Area {
        self.squares_reaching(area, self.reach)
    }

    fn squares_reaching(&self, area: Area, reach: Area) -> Area {
        if area.is_empty() {
            return Area::default();
        }
        let (width, height) = self.step();
        Area {
            left: (area.left - reach.right).div_euclid(width) + 1,
            top: (area.top - reach.bottom).div_euclid(height),
            right: (area.right - reach.left - 1).div_euclid(width) + 1,
            bottom: (area.bottom - reach.top - 1).div_euclid(height),
        }
    }
}

impl MapLayer {
    pub(crate) fn new(name: &str, content: Content) -> Self {
        Self {
            name: name.into(),
            class: Arc::default(),
            content,
            offset: Point::ZERO,
            visible: true,
            opacity: u8::MAX,
            tint: Color::WHITE,
            blend: Blend::Over,
            parallax: Parallax::new(1),
            parallax_origin: None,
            collision: None,
            properties: Properties::default(),
            mask: None,
            top_down: false,
            shown_objects: Arc::default(),
            object_index: OnceLock::new(),
        }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its class, which may be empty.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// Its values.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// The size of its squares, if it is a layer of tiles.
    pub fn tile_size(&self) -> Option<Size> {
        self.tiles().map(|tiles| tiles.square)
    }

    /// Its picture, if it is an image layer.
    pub fn image(&self) -> Option<&Cell> {
        if let Content::Image(cell) = &self.content { Some(cell) } else { None }
    }

    /// Its objects, in file order. A layer of another sort has none.
    pub fn objects(&self) -> &[MapObject] {
        if let Content::Objects(objects) = &self.content { objects } else { &[] }
    }

    /// Where the corner of its square (0, 0), or of its image, is in the world.
    pub fn offset(&self) -> Point {
        self.offset
    }

    /// Whether it is drawn.
    pub fn is_visible(&self) -> bool {
        self.visible
    }

    /// Moves it, with its collision boxes or its objects.
    pub fn set_offset(&mut self, offset: impl Position) -> &mut Self {
        let offset = offset.to_pixel().map_or(self.offset, Point::from);
        if let Content::Objects(objects) = &mut self.content {
            let shift = Vec2::from(offset) - self.offset.into();
            Arc::make_mut(objects).iter_mut().for_each(|object| object.position += shift);
            self.object_index.take();
        }
        self.offset = offset;
        self
    }

    /// Shows or hides it. A hidden layer still collides.
    pub fn set_visible(&mut self, visible: bool) -> &mut Self {
        self.visible = visible;
        self
    }

    /// Fades each of its tiles: 0 is invisible and 1 leaves them as they are.
    pub fn set_opacity(&mut self, opacity: impl Number) -> &mut Self {
        self.opacity = share_to_byte(opacity.to_f64());
        self
    }

    /// Multiplies its colours by `tint`. White changes nothing.
    pub fn set_tint(&mut self, tint: Color) -> &mut Self {
        self.tint = tint;
        self
    }

    /// Chooses how it meets what is beneath.
    pub fn set_blend(&mut self, blend: Blend) -> &mut Self {
        self.blend = blend;
        self
    }

    /// Chooses how it scrolls with the camera. Only an image layer repeats, and only a layer that scrolls with the
    /// world collides.
    pub fn set_parallax(&mut self, parallax: Parallax) -> &mut Self {
        self.parallax = parallax;
        self.object_index.take();
        self
    }

    /// Gives all its tiles one collision, or with `None` lets each keep that of its kind. In a layer of objects it is
    /// the collision of those that have no mark of their own, and stops only a [`Body`](crate::Body).
    pub fn set_collision(&mut self, collision: impl Into<Option<Collision>>) -> &mut Self {
        self.collision = collision.into();
        self.object_index.take();
        self
    }

    pub(crate) fn tiles(&self) -> Option<&TileLayer> {
        if let Content::Tiles(tiles) = &self.content { Some(tiles) } else { None }
    }

    pub(super) fn origin(&self) -> (i64, i64) {
        (self.offset.x.into(), self.offset.y.into())
    }

    /// An area of the world, as seen from the layer's origin.
    pub(super) fn to_local(&self, area: Area) -> Area {
        let (x, y) = self.origin();
        area.moved((-x, -y))
    }

    /// A sprite of `cell` in this layer's colours, placed by its top-left corner.
    #[inline]
    pub(super) fn style<'a>(&self, cell: &'a Cell) -> Sprite<'a> {
        let mut sprite = cell.sprite().tint(self.tint).blend(self.blend);
        (sprite.pivot, sprite.shade.opacity) = (None, self.opacity);
        sprite
    }
}

impl fmt::Debug for MapLayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.content {
            Content::Tiles(tiles) => write!(f, "MapLayer {:?} of {} tiles", self.name, tiles.square),
            Content::Image(cell) => write!(f, "MapLayer {:?} of a {} image", self.name, cell.size()),
            Content::Objects(objects) => write!(f, "MapLayer {:?} of {} objects", self.name, objects.len()),
        }
    }
}
