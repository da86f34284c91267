//! Tiles that are looked up first and drawn together.
//!
//! Drawing a cell ends in a mispredicted branch and empties the nearest cache, so finding the next one is a chain of
//! slow loads. In a batch, those chains overlap.

use super::Framebuffer;
use crate::color::Color;
use crate::geometry::Size;
use crate::raster::{Paint, UnscaledBlit};
use crate::sprite::{Cell, Sprite};

/// Cells that wait to be drawn. [`Batch::flush`] must come before any other drawing that may overlap them.
pub(crate) struct Batch<'a> {
    blits: [Option<UnscaledBlit<'a>>; 32],
    count: usize,
}

impl<'a> Batch<'a> {
    pub fn new() -> Self {
        Self { blits: [None; _], count: 0 }
    }

    /// Adds a cell by its top-left corner.
    #[inline(always)]
    pub fn push(&mut self, screen: &mut Framebuffer, cell: &'a Cell, (x, y): (i64, i64)) {
        if self.count >= self.blits.len() {
            self.flush(screen);
        }
        self.blits[self.count] =
            Sprite { pivot: None, ..cell.sprite() }.unscaled((x - screen.camera.0, y - screen.camera.1));
        self.count += 1;
    }

    #[inline]
    pub fn flush(&mut self, screen: &mut Framebuffer) {
        if self.count > 0 {
            self.draw_all(screen);
        }
    }

    fn draw_all(&mut self, screen: &mut Framebuffer) {
        for blit in self.blits[..std::mem::take(&mut self.count)].iter().flatten() {
            screen.target.draw_unscaled(UnscaledBlit { flip: (false, false), ..*blit }, Paint::PLAIN, &screen.clip);
        }
    }
}

/// Opaque pictures of one size that wait to be copied side by side. All their columns are visible.
pub(crate) struct BlockRow<'a> {
    blocks: [&'a [Color]; 64],
    count: usize,
    size: Size,
    /// The top-left corner that a further block would have.
    end: (i64, i64),
}

impl<'a> BlockRow<'a> {
    pub fn new(size: Size) -> Self {
        Self { blocks: [&[]; _], count: 0, size, end: (0, 0) }
    }

    /// Adds blocks from `corner` rightwards, and tells how many. There is always room for sixteen.
    #[inline(always)]
    pub fn extend(
        &mut self,
        screen: &mut Framebuffer,
        corner: (i64, i64),
        blocks: impl Iterator<Item = &'a Cell>,
    ) -> usize {
        if corner != self.end || self.count > self.blocks.len() * 3 / 4 {
            self.flush(screen);
        }
        let mut added = 0;
        for (place, cell) in self.blocks[self.count..].iter_mut().zip(blocks) {
            (*place, added) = (cell.texels().view().pixels(), added + 1);
        }
        (self.count, self.end) = (self.count + added, (corner.0 + added as i64 * i64::from(self.size.width), corner.1));
        added
    }

    pub fn flush(&mut self, screen: &mut Framebuffer) {
        let blocks = &self.blocks[..std::mem::take(&mut self.count)];
        if !blocks.is_empty() {
            let left = self.end.0 - blocks.len() as i64 * i64::from(self.size.width);
            let corner = (left - screen.camera.0, self.end.1 - screen.camera.1);
            screen.target.copy_side_by_side(blocks, self.size, corner, &screen.clip);
        }
    }
}
