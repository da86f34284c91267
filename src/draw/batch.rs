//! Plain cells that are looked up first and drawn together.
//!
//! Drawing a cell ends in a mispredicted branch and empties the nearest cache, so finding the next one is a chain of
//! slow loads. In a batch, those chains overlap.

use super::Framebuffer;
use crate::raster::Stamp;
use crate::sprite::{Cell, Sprite};

/// Cells that wait to be drawn. [`Batch::flush`] must come before any other drawing that may overlap them.
pub(crate) struct Batch<'a> {
    stamps: [Option<Stamp<'a>>; 32],
    count: usize,
}

impl<'a> Batch<'a> {
    pub fn new() -> Self {
        Self { stamps: [None; _], count: 0 }
    }

    /// Adds a cell by its top-left corner.
    #[inline(always)]
    pub fn push(&mut self, screen: &mut Framebuffer, cell: &'a Cell, (x, y): (i64, i64)) {
        if self.count >= self.stamps.len() {
            self.flush(screen);
        }
        self.stamps[self.count] =
            Sprite { pivot: None, ..cell.sprite() }.stamp((x - screen.camera.0, y - screen.camera.1));
        self.count += 1;
    }

    #[inline]
    pub fn flush(&mut self, screen: &mut Framebuffer) {
        if self.count > 0 {
            screen.target.stamp_all(&self.stamps[..std::mem::take(&mut self.count)], &screen.clip);
        }
    }
}
