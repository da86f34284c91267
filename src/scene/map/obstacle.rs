//! What stops a body in a part of a map: finding it, naming it, and showing it.

use super::{
    Collision, Content, MapLayer, MapObject, ObjectIndex, Piece, PlacedTile, Properties, Tile, TileKind, Tilemap,
};
use crate::color::Color;
use crate::draw::Framebuffer;
use crate::geometry::{Area, Rect};
use crate::raster::Blend;
use std::sync::{Arc, LazyLock};

/// Something that stops a [`Body`](crate::Body).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Obstacle<'a> {
    /// A tile of the map.
    Tile(PlacedTile<'a>),
    /// An object of the map.
    Object(&'a MapObject),
    /// The [`Platform`](crate::Platform) with this index, among those that the body was given.
    Platform(usize),
}

impl<'a> Obstacle<'a> {
    /// The class of its tile or object. A platform's is empty.
    pub fn class(self) -> &'a str {
        match self {
            Self::Tile(tile) => tile.kind().class(),
            Self::Object(object) => object.class(),
            Self::Platform(_) => "",
        }
    }

    /// The values of its tile or object. A platform has none.
    pub fn properties(self) -> &'a Properties {
        static NONE: LazyLock<Properties> = LazyLock::new(Properties::default);
        match self {
            Self::Tile(tile) => tile.kind().properties(),
            Self::Object(object) => object.properties(),
            Self::Platform(_) => &NONE,
        }
    }
}

/// A piece of an obstacle, where it is in the world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Collider {
    pub piece: Piece,
    pub one_way: bool,
    pub source: Source,
}

/// An [`Obstacle`] by its indices, which borrows nothing.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Source {
    Tile { layer: usize, square: (i64, i64), tile: Tile },
    Object { layer: usize, object: usize },
    Platform(usize),
}

/// How many of a layer's tiles or objects stop a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Colliding {
    pub solid: usize,
    pub one_way: usize,
    /// Those of the solid and one-way tiles whose top is not level.
    pub slopes: usize,
}

impl Tilemap {
    /// A tile or an object that would stop a [`Body`](crate::Body), and shares a pixel with a rectangle of the world:
    /// to look for a ledge, or stop an arrow. A solid one is preferred to a one-way one.
    pub fn obstacle_in(&self, rect: impl Into<Rect>) -> Option<(Obstacle<'_>, Collision)> {
        self.obstacle_in_area(rect.into().into())
    }

    fn obstacle_in_area(&self, area: Area) -> Option<(Obstacle<'_>, Collision)> {
        let mut found: Option<Collider> = None;
        self.for_each_collider(area, &mut |collider| {
            if found.is_none_or(|found| found.one_way && !collider.one_way) && collider.piece.overlaps(area) {
                found = Some(collider);
            }
        });
        found.map(|found| {
            (self.obstacle(found.source), if found.one_way { Collision::OneWay } else { Collision::Solid })
        })
    }

    pub(crate) fn obstacle(&self, source: Source) -> Obstacle<'_> {
        match source {
            Source::Tile { layer, square, tile } => {
                Obstacle::Tile(self.place_tile(&self.layers()[layer], square, tile))
            }
            Source::Object { layer, object } => Obstacle::Object(&self.layers()[layer].objects()[object]),
            Source::Platform(index) => Obstacle::Platform(index),
        }
    }

    /// Visits every collider that overlaps `area`, and perhaps some that are only near it.
    pub(crate) fn for_each_collider(&self, area: Area, visit: &mut dyn FnMut(Collider)) {
        for (index, layer) in self.layers().iter().enumerate().filter(|(_, layer)| layer.may_collide()) {
            match &layer.content {
                Content::Tiles(tiles) => {
                    let squares = tiles.squares_near(layer.to_local(area));
                    let ((left, top), (width, height)) = (layer.origin(), tiles.step());
                    for plane in &tiles.planes {
                        plane.for_each_tile(squares, &mut |square, tile| {
                            let bounds = Area::new((left + square.0 * width, top + square.1 * height), (width, height));
                            let (kind, source) =
                                (self.tileset().kind(tile), Source::Tile { layer: index, square, tile });
                            let collision = layer.collision_of_kind(kind);
                            let one_way = collision == Collision::OneWay;
                            match kind.shape() {
                                _ if collision == Collision::None => {}
                                None => visit(Collider { piece: bounds.into(), one_way, source }),
                                Some(shape) => {
                                    let (x, y) = kind.corner(kind.size_of(tile));
                                    for piece in shape.pieces(tile) {
                                        let piece = piece.moved((bounds.left + x, bounds.bottom + y));
                                        visit(Collider { piece, one_way, source });
                                    }
                                }
                            }
                        });
                    }
                }
                Content::Objects(_) => {
                    let objects = layer.object_index.get_or_init(|| Arc::new(ObjectIndex::new(layer, self.tileset())));
                    objects.for_each_near(area, &mut |entry| {
                        let source = Source::Object { layer: index, object: entry.object };
                        visit(Collider { piece: entry.piece, one_way: entry.collision == Collision::OneWay, source });
                    });
                }
                Content::Image(_) => {}
            }
        }
    }

    /// What one of its layers has that stops a body.
    pub(crate) fn colliding(&self, layer: &MapLayer) -> Colliding {
        let mut counts = Colliding::default();
        let mut count = |collision: Collision, slope: bool| {
            counts.solid += usize::from(collision == Collision::Solid);
            counts.one_way += usize::from(collision == Collision::OneWay);
            counts.slopes += usize::from(collision != Collision::None && slope);
        };
        layer.objects().iter().for_each(|object| count(layer.collision_of(object), false));
        let everywhere = Area::default().grown(1 << 40);
        for plane in layer.tiles().filter(|_| layer.may_collide()).iter().flat_map(|tiles| &tiles.planes) {
            plane.for_each_tile(everywhere, &mut |_, tile| {
                let kind = self.tileset().kind(tile);
                count(layer.collision_of_kind(kind), kind.shape().is_some_and(|shape| shape.has_slope()));
            });
        }
        counts
    }
}

impl MapLayer {
    /// Only a layer that scrolls with the world collides.
    #[inline]
    pub(super) fn may_collide(&self) -> bool {
        self.parallax.factor == (1.0, 1.0) && self.collision != Some(Collision::None)
    }

    #[inline]
    fn collision_of_kind(&self, kind: &TileKind) -> Collision {
        match self.collision.unwrap_or(kind.collision) {
            Collision::None if kind.shape().is_some_and(|shape| shape.is_marked_slope) => Collision::Solid,
            collision => collision,
        }
    }
}

impl Framebuffer {
    /// Shades every pixel of a map that stops a [`Body`](crate::Body): solid ones red, and one-way ones yellow. Call it
    /// within [`with_camera`](Self::with_camera), after drawing the map.
    pub fn draw_collision(&mut self, map: &Tilemap) {
        let view = self.visible_area();
        map.for_each_collider(view, &mut |Collider { piece, one_way, .. }| {
            let color = Color::hex(if one_way { 0xffd020 } else { 0xff2040 }).with_alpha(128);
            for left in piece.bounds.intersect(view).columns() {
                let column = Area { left, right: left + 1, ..view };
                if let Some(rows) = piece.rows_at(column) {
                    self.fill_area(Area { top: rows.start, bottom: rows.end, ..column }, color, Blend::Over);
                }
            }
        });
    }
}
