//! Temporary layers: several draws that are then faded, turned or blended as one.

use super::Framebuffer;
use crate::geometry::Size;
use crate::sprite::Cell;

impl Framebuffer {
    /// Lends a transparent layer to `paint`, then hands it to `place` as a cell, to be drawn with any sprite option.
    ///
    /// The layer has its own coordinates, with no camera. Its memory is used again, so this allocates only at first.
    /// One that starts with an opaque [`clear`](Self::clear) or picture, as a light map does, is the quickest to draw on.
    ///
    /// ```
    /// use celblit::{Color, Framebuffer};
    /// let mut screen = Framebuffer::opaque((64, 64));
    /// screen.layer(
    ///     (20, 20),
    ///     |ghost| {
    ///         ghost.fill_rect((0, 8, 20, 4), Color::WHITE);
    ///         ghost.fill_rect((8, 0, 4, 20), Color::WHITE);
    ///     },
    ///     |screen, ghost| screen.draw(ghost.sprite().opacity(0.5), (10, 10)),
    /// );
    /// assert_eq!(screen.pixel((20, 20)), screen.pixel((10, 20))); // no brighter where the bars cross
    /// ```
    pub fn layer<R>(
        &mut self,
        size: impl Into<Size>,
        paint: impl FnOnce(&mut Framebuffer),
        place: impl FnOnce(&mut Framebuffer, &Cell) -> R,
    ) -> R {
        let mut layer = self.blank_layer(size.into());
        paint(&mut layer.framebuffer);
        let result = layer.cell.with_pixels_of(&mut layer.framebuffer.target, |cell| place(self, cell));
        self.spare_layers.push(layer);
        result
    }

    fn blank_layer(&mut self, size: Size) -> Layer {
        let mut layer = self.spare_layers.pop().unwrap_or_else(|| {
            let framebuffer = Framebuffer::transparent(Size::default());
            Layer { cell: Cell::new(&framebuffer), framebuffer }
        });
        layer.framebuffer.target.reset(size);
        layer.framebuffer.target.match_level(&self.target);
        layer.framebuffer.clip = size.into();
        layer
    }
}

/// The memory of a temporary layer.
#[derive(Clone)]
pub(super) struct Layer {
    framebuffer: Framebuffer,
    cell: Cell,
}
