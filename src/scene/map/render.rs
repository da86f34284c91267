//! Drawing a map. The work follows the tiles on the screen, never the size of the map.

use super::props::stand;
use super::{Content, LayerRange, MapLayer, Tile, TileLayer, Tilemap};
use crate::color::{Color, mul255};
use crate::draw::{Batch, BlockRow, Framebuffer};
use crate::error::Result;
use crate::geometry::{Area, Point, Rect, Size, snap_wide};
use crate::image::Image;
use crate::limits::{Budget, Limits};
use crate::raster::Blend;
use crate::sprite::Sprite;

impl Framebuffer {
    /// Draws a map's visible layers of tiles and images, with its animated tiles as they are on `tick`. For its
    /// objects too, see [`Tilemap::with_editor_look`].
    pub fn draw_map(&mut self, map: &Tilemap, tick: u64) {
        self.draw_map_layers(map, .., tick);
    }

    /// Draws some of a map's layers, so that sprites can go between them.
    ///
    /// ```
    /// # use celblit::*;
    /// # let mut map = Tilemap::new(Tileset::new(&Sheet::from_cells([])));
    /// # map.add_layer("arches");
    /// # let (mut world, tick) = (Framebuffer::opaque((8, 8)), 0);
    /// world.draw_map_layers(&map, .."arches", tick);
    /// // The hero walks here.
    /// world.draw_map_layers(&map, "arches".., tick);
    /// ```
    ///
    /// # Panics
    /// If `layers` names one that does not exist.
    #[track_caller]
    pub fn draw_map_layers(&mut self, map: &Tilemap, layers: impl LayerRange, tick: u64) {
        let layers = layers.resolve(map);
        if layers.contains(&0) || map.layers().is_empty() {
            self.draw_background_image(map);
        }
        for layer in &map.layers()[layers] {
            if let Some(corner) = layer.scroll(self.camera(), self.size()) {
                self.draw_map_layer(map, layer, corner, tick);
            }
        }
    }

    fn draw_background_image(&mut self, map: &Tilemap) {
        if let Some((sprite, corner)) = map.background_sprite().filter(|_| map.0.editor_look) {
            self.draw(sprite, corner);
        }
    }

    fn draw_map_layer(&mut self, map: &Tilemap, layer: &MapLayer, (x, y): (i64, i64), tick: u64) {
        let local = (x - layer.origin().0, y - layer.origin().1);
        match &layer.content {
            _ if !layer.visible => {}
            Content::Tiles(tiles) => self.with_camera_at(local, |local| match layer.mask {
                Some(mask) => local.clipped(mask.to_rect(), |masked| masked.draw_tiles(map, layer, tiles, tick)),
                None => local.draw_tiles(map, layer, tiles, tick),
            }),
            Content::Image(cell) => self
                .with_camera_at(local, |local| local.draw_repeated(layer.style(cell), (0, 0), layer.parallax.repeat)),
            Content::Objects(_) => self.with_camera_at((x, y), |world| world.draw_objects(map, layer, tick)),
        }
    }

    /// The camera is set so that the layer's origin is (0, 0).
    fn draw_tiles(&mut self, map: &Tilemap, layer: &MapLayer, tiles: &TileLayer, tick: u64) {
        let (view, order) = (self.visible_area(), map.0.order);
        let plain = layer.tint == Color::WHITE && layer.opacity == u8::MAX && layer.blend == Blend::Over;
        if plain {
            self.skip_clear_if(|view| tiles.covers(map, view));
        }
        // Where tiles may overlap, their order matters.
        let (copies, (width, height)) = (plain && tiles.reach == TileLayer::new(tiles.square).reach, tiles.step());
        let (mut batch, mut blocks) = (Batch::new(), BlockRow::new(tiles.square));
        for plane in &tiles.planes {
            plane.for_each_run(tiles.squares_near(view), order, |run| {
                let foot = |step: usize| ((run.column + step as i64) * width, (run.row + 1) * height);
                let mut left = run.occupied;
                if copies && left + 1 == 1 << run.tiles.len() {
                    // The first unclipped tiles, as far as they are opaque blocks.
                    let first = usize::from(foot(0).0 < view.left);
                    let cells =
                        run.tiles.iter().take(((view.right - foot(0).0) / width) as usize).skip(first).map_while(
                            |&tile| {
                                let kind = map.tileset().kind(tile?);
                                kind.plain_cell(tile?).filter(|_| {
                                    tiles.only_blocks || tile.is_some_and(|tile| kind.fills(tile, tiles.square))
                                })
                            },
                        );
                    left ^= ((1 << blocks.extend(self, (foot(first).0, run.row * height), cells)) - 1) << first;
                }
                while left != 0 {
                    let step = if order.leftwards { left.ilog2() } else { left.trailing_zeros() } as usize;
                    left ^= 1 << step;
                    let (Some(tile), (x, y)) = (run.tiles[step], foot(step)) else { continue };
                    match map.tileset().kind(tile).plain_cell(tile) {
                        Some(cell) if plain => batch.push(self, cell, (x, y - i64::from(cell.size().height))),
                        _ => {
                            let (sprite, corner) = map.tile_sprite(layer, tile, tick);
                            batch.flush(self);
                            self.draw(sprite, (x + corner.0, y + corner.1));
                        }
                    }
                }
            });
            batch.flush(self);
            blocks.flush(self);
        }
    }
}

impl TileLayer {
    /// Whether every square in `view` holds a tile that fills it opaquely.
    fn covers(&self, map: &Tilemap, view: Area) -> bool {
        let squares = self.squares_in(view);
        let fills = |tile: &Option<Tile>| tile.is_some_and(|tile| map.tileset().kind(tile).fills(tile, self.square));
        let mut filled = 0;
        if let Some(plane) = self.planes.first() {
            plane.for_each_run(squares, map.0.order, |run| {
                filled += if self.only_blocks || run.tiles.iter().all(fills) {
                    run.occupied.count_ones().into()
                } else {
                    0_i64
                };
            });
        }
        filled == squares.width() * squares.height()
    }
}

impl MapLayer {
    /// The corner of the view on this layer; `None` if its parallax is NaN.
    fn scroll(&self, camera: (i64, i64), view: Size) -> Option<(i64, i64)> {
        let (x, y) = self.parallax.scroll(camera)?;
        let Some(origin) = self.parallax_origin else { return Some((x, y)) };
        let lead =
            |factor: f64, origin: f32, view: u32| snap_wide((1.0 - factor) * (f64::from(origin) - f64::from(view / 2)));
        let factor = self.parallax.factor;
        Some((x + lead(factor.0, origin.x, view.width)?, y + lead(factor.1, origin.y, view.height)?))
    }
}

impl Tilemap {
    /// The tiles and tile objects of some visible layers that may show in `rect`, each with the position of its feet.
    /// Put them in a sorted list with the actors, and the hero walks behind a pillar as well as in front of it.
    /// Parallax is left out.
    ///
    /// # Panics
    /// If `layers` names one that does not exist.
    #[track_caller]
    pub fn sprites<L: LayerRange, R: Into<Rect>>(
        &self,
        layers: L,
        rect: R,
        tick: u64,
    ) -> impl Iterator<Item = (Sprite<'_>, Point)> + use<'_, L, R> {
        let rect = rect.into();
        let layers = self.layers()[layers.resolve(self)].iter().filter(|layer| layer.visible);
        let all = layers.flat_map(move |layer| {
            let tiles = self.placed(layer, rect.into(), TileLayer::squares_near).map(move |placed| {
                let (sprite, (x, y)) = self.tile_sprite(layer, placed.tile, tick);
                stand(sprite, (placed.area.left + x, placed.area.bottom + y).into())
            });
            tiles.chain(layer.objects().iter().filter_map(move |object| self.layer_object(layer, object, tick)))
        });
        all.filter(move |&(sprite, feet)| sprite.bounds(feet).overlaps(rect))
    }

    /// A picture of one rectangle of the map on `tick`, on transparency and without parallax: a minimap or an export.
    ///
    /// It is an error if the picture would be past the default [`Limits`].
    pub fn to_image(&self, rect: impl Into<Rect>, tick: u64) -> Result<Image> {
        let rect = rect.into();
        Self::afford_picture(&mut Budget::new(Limits::default()), rect)?;
        Ok(self.picture(rect, tick))
    }

    pub(crate) fn afford_picture(budget: &mut Budget, rect: Rect) -> Result<()> {
        budget.spend(rect.size()).map_err(|error| error.at("the map's picture").with_cure("choose a smaller region"))
    }

    /// [`Tilemap::to_image`], once its size has been checked.
    pub(crate) fn picture(&self, rect: Rect, tick: u64) -> Image {
        let mut picture = Framebuffer::transparent(rect.size());
        picture.with_camera_at((rect.x.into(), rect.y.into()), |world| world.draw_background_image(self));
        for layer in self.layers() {
            picture.draw_map_layer(self, layer, (rect.x.into(), rect.y.into()), tick);
        }
        picture.to_image()
    }

    /// A tile's sprite, and its top-left corner as seen from the bottom-left corner of its square.
    fn tile_sprite(&self, layer: &MapLayer, tile: Tile, tick: u64) -> (Sprite<'_>, (i64, i64)) {
        let kind = self.tileset().kind(tile);
        let cell = kind.cell_at(tile, tick);
        let mut sprite = layer.style(cell).flip_x(tile.is_flipped_x()).flip_y(tile.is_flipped_y());
        sprite.shade.opacity = mul255(layer.opacity, kind.opacity);
        match kind.stretch(tile, cell.size()) {
            Some((scale, corner)) => (sprite.scale_xy(scale.0, scale.1), corner),
            None => (sprite, kind.corner(cell.size())),
        }
    }
}
