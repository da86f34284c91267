//! Asking which tiles are in a part of the world.

use super::{LayerRange, MapLayer, Tile, TileKind, TileLayer, Tilemap};
use crate::geometry::{Area, Point, Rect};

/// A tile where it lies in a map, as [`Tilemap::tiles_in`] finds it.
#[derive(Clone, Copy, Debug)]
pub struct PlacedTile<'a> {
    pub(super) layer: &'a MapLayer,
    pub(super) kind: &'a TileKind,
    pub(super) tile: Tile,
    square: (i64, i64),
    /// Its square in the world.
    pub(super) area: Area,
}

impl<'a> PlacedTile<'a> {
    /// Its index and flips.
    pub fn tile(self) -> Tile {
        self.tile
    }

    /// Its class, properties and collision.
    pub fn kind(self) -> &'a TileKind {
        self.kind
    }

    /// The layer that it is on.
    pub fn layer(self) -> &'a MapLayer {
        self.layer
    }

    /// Its column and row, as [`Tilemap::set_tile`] takes them.
    pub fn square(self) -> Point {
        self.square.into()
    }

    /// The pixels of the world that its square covers.
    pub fn bounds(self) -> Rect {
        self.area.to_rect()
    }
}

impl Tilemap {
    /// The tiles of some layers whose squares overlap a rectangle of the world, in the order they are drawn. Parallax
    /// is left out.
    ///
    /// ```
    /// # use celblit::*;
    /// # let art = Sheet::from_cells([Cell::new(&Image::new((16, 16), Color::WHITE))]);
    /// let mut map = Tilemap::new(Tileset::new(&art).with_class([0], "coin"));
    /// map.add_layer_from_text("items", &["..o."], &[('o', Tile::new(0))])?;
    ///
    /// let hero = Rect::new(26, 2, 10, 14);
    /// let coin = map.tiles_in("items", hero).find(|tile| tile.kind().class() == "coin").map(|tile| tile.square());
    /// assert_eq!(coin, Some(Point::new(2, 0)));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Panics
    /// If `layers` names one that does not exist.
    #[track_caller]
    pub fn tiles_in<L: LayerRange, R: Into<Rect>>(
        &self,
        layers: L,
        rect: R,
    ) -> impl Iterator<Item = PlacedTile<'_>> + use<'_, L, R> {
        let area = Area::from(rect.into());
        self.layers()[layers.resolve(self)]
            .iter()
            .flat_map(move |layer| self.placed(layer, area, TileLayer::squares_in))
    }

    /// The tiles of one layer in the squares that `squares` picks for an area of the world.
    pub(super) fn placed<'a>(
        &'a self,
        layer: &'a MapLayer,
        area: Area,
        squares: fn(&TileLayer, Area) -> Area,
    ) -> impl Iterator<Item = PlacedTile<'a>> {
        layer.tiles().into_iter().flat_map(move |tiles| {
            let squares = squares(tiles, layer.to_local(area));
            let found = tiles.planes.iter().flat_map(move |plane| plane.tiles(squares, self.0.order));
            found.map(move |(column, row, tile)| self.place_tile(layer, (column, row), tile))
        })
    }

    #[inline]
    pub(super) fn place_tile<'a>(&'a self, layer: &'a MapLayer, square: (i64, i64), tile: Tile) -> PlacedTile<'a> {
        let area = layer.tiles().map_or(Area::default(), |tiles| tiles.pixels_of(Area::new(square, (1, 1))));
        PlacedTile { layer, kind: self.tileset().kind(tile), tile, square, area: area.moved(layer.origin()) }
    }
}
