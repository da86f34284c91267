//! Showing what is not in a layer of tiles: tile objects, the tiles of entities, and a level's background.

use super::sorting::sort_by_number;
use super::{MapLayer, MapObject, ObjectShape, Tile, Tilemap};
use crate::color::mul255;
use crate::draw::Framebuffer;
use crate::geometry::{Point, Size, Vec2, snap};
use crate::sprite::{Cell, Pivot, Sprite};

impl Tilemap {
    /// Chooses whether drawing it also shows tile objects, the tiles of entities and the level's background image, each
    /// in its place among the layers, as the editor does. At first it does not.
    ///
    /// ```no_run
    /// # #[cfg(feature = "formats")] {
    /// let mut map = celblit::Tilemap::load("village.tmx")?.with_editor_look(true);
    /// map.layer_mut("actors").set_visible(false); // The game draws these itself.
    /// # } Ok::<(), celblit::Error>(())
    /// ```
    #[must_use]
    pub fn with_editor_look(mut self, editor_look: bool) -> Self {
        let parts = self.parts_mut();
        parts.editor_look = editor_look;
        for layer in &mut parts.layers {
            let objects = layer.objects();
            let mut shown: Vec<_> =
                (0..objects.len()).filter(|&index| editor_look && objects[index].has_picture()).collect();
            if layer.top_down {
                sort_by_number(&mut shown, |&index| (f64::from(objects[index].position.y) * 65536.0) as i64);
            }
            layer.shown_objects = shown.into();
        }
        if editor_look {
            // Decoding the background now keeps that out of the first frame.
            self.background_sprite();
        }
        self
    }

    /// The picture of one of its tile objects or entities on `tick`, and the position of its feet. It is given whether
    /// or not the object is visible, and without the colours of its layer.
    ///
    /// # Panics
    /// If the object is another map's, and this tileset lacks its tile.
    #[track_caller]
    pub fn object_sprite<'a>(&'a self, object: &'a MapObject, tick: u64) -> Option<(Sprite<'a>, Point)> {
        self.styled_object(object, tick, Cell::sprite)
    }

    /// The background image of an LDtk level, cut and scaled as in the editor, and the position to draw it at. It
    /// is decoded when it is first asked for, here or by [`with_editor_look`](Self::with_editor_look).
    ///
    /// ```
    /// use celblit::prelude::*;
    /// /// Draws the pictures of a level with a look of the game's own.
    /// fn draw_at_dusk(screen: &mut Framebuffer, level: &Tilemap, tick: u64) {
    ///     let things = level.layer("Things").objects().iter().filter_map(|thing| level.object_sprite(thing, tick));
    ///     for (sprite, position) in level.background_sprite().into_iter().chain(things) {
    ///         screen.draw(sprite.tint(Color::hex(0xc090a0)), position);
    ///     }
    /// }
    /// ```
    pub fn background_sprite(&self) -> Option<(Sprite<'_>, Point)> {
        let backdrop = self.0.background_image.as_ref()?;
        backdrop.artwork.as_ref().as_ref().map(|image| image.place(image.cell.sprite(), backdrop.origin))
    }

    /// What a layer shows of one of its objects.
    pub(super) fn layer_object<'a>(
        &'a self,
        layer: &MapLayer,
        object: &'a MapObject,
        tick: u64,
    ) -> Option<(Sprite<'a>, Point)> {
        let shown = object.visible && (self.0.editor_look || object.artwork.is_none());
        shown.then(|| self.styled_object(object, tick, |cell| layer.style(cell)))?
    }

    #[track_caller]
    fn styled_object<'a>(
        &'a self,
        object: &'a MapObject,
        tick: u64,
        style: impl Fn(&'a Cell) -> Sprite<'a>,
    ) -> Option<(Sprite<'a>, Point)> {
        let (mut sprite, feet) = match (&object.shape, &object.artwork) {
            (&ObjectShape::Tile(tile), _) => self.tile_object(object, tile, tick, style),
            (_, Some(artwork)) => {
                let (sprite, corner) = artwork.place(style(&artwork.cell), object.position);
                stand(sprite, corner)
            }
            _ => return None,
        };
        sprite.shade.opacity = mul255(sprite.shade.opacity, object.opacity);
        Some((sprite, feet))
    }

    #[track_caller]
    fn tile_object<'a>(
        &'a self,
        object: &MapObject,
        tile: Tile,
        tick: u64,
        style: impl Fn(&'a Cell) -> Sprite<'a>,
    ) -> (Sprite<'a>, Point) {
        let kind = self.tileset().kind(tile);
        let (cell, offset) = kind.original_at(tile, tick);
        let (own, mut size) = (Vec2::from((cell.size().width, cell.size().height)), object.size);
        if kind.keeps_aspect {
            size = own * (size.x / own.x).min(size.y / own.y);
        }
        let scale = Vec2::new(size.x / own.x, size.y / own.y);
        let mut sprite = style(cell).flip_x(tile.is_flipped_x()).flip_y(tile.is_flipped_y());
        sprite.shade.opacity = mul255(sprite.shade.opacity, kind.opacity);
        let sprite = sprite.scale_xy(scale.x, scale.y).rotate(object.rotation);

        let shift = Vec2::new(offset.x as f32 * scale.x, offset.y as f32 * scale.y - (object.size.y - size.y) / 2.0);
        let (feet, odd_pixel) = (object.in_box(0.5, 1.0) + shift, size.x.round() % 2.0);
        if odd_pixel != 0.0 && object.rotation != 0.0 {
            // Feet in the middle of a pixel cannot be put where the turn takes them, but a corner can.
            let corner = object.to_world()(feet - Vec2::new(size.x / 2.0, 0.0));
            return (pivot_on_bottom(sprite, if sprite.flip.0 { own.x } else { 0.0 }), corner.snap());
        }
        // Of an odd width, the feet are in the middle of a pixel, and a sprite is placed by that pixel's left edge.
        (pivot_on_bottom(sprite, own.x / 2.0), (object.to_world()(feet) - Vec2::new(odd_pixel / 2.0, 0.0)).snap())
    }
}

impl MapObject {
    fn has_picture(&self) -> bool {
        matches!(self.shape, ObjectShape::Tile(_)) || self.artwork.is_some()
    }
}

impl Framebuffer {
    /// The camera is that of the world, as this layer sees it.
    pub(super) fn draw_objects(&mut self, map: &Tilemap, layer: &MapLayer, tick: u64) {
        let objects = layer.shown_objects.iter().map(|&index| &layer.objects()[index]);
        for (sprite, feet) in objects.filter_map(|object| map.layer_object(layer, object, tick)) {
            self.draw(sprite, feet);
        }
    }
}

/// The same picture as an unturned sprite with its top-left corner at `corner`, but placed by its feet.
pub(super) fn stand(sprite: Sprite<'_>, corner: Point) -> (Sprite<'_>, Point) {
    let Size { width, height } = sprite.cell.size();
    let drawn = |side: u32, scale: f64| i64::from(snap(f64::from(side) * scale.abs()));
    let feet =
        (i64::from(corner.x) + drawn(width, sprite.scale.0) / 2, i64::from(corner.y) + drawn(height, sprite.scale.1));
    (pivot_on_bottom(sprite, width as f32 / 2.0), feet.into())
}

/// Sets the pivot in column `x` of the cell that, once flipped with the sprite, is on its bottom edge.
fn pivot_on_bottom(sprite: Sprite<'_>, x: f32) -> Sprite<'_> {
    sprite.pivot(Pivot::at(x, if sprite.flip.1 { 0 } else { sprite.cell.size().height }))
}
