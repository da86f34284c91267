//! Putting the tiles of a block in their layer.

use super::ids::GlobalIds;
use super::kinds::Kinds;
use crate::error::{Error, Result};
use crate::formats::describe::map::tiled::data::{Block, SAVE_AGAIN};
use crate::geometry::Area;
use crate::limits::Budget;
use crate::scene::{Tile, TileLayer};

/// How many tiles of a row are gathered before they are stored.
const BATCH: usize = 1024;

/// Tall tiles overlap their neighbours, but no real layer is covered this many times over. One that is could take hours
/// to draw from a few bytes, so the excess counts against the limit on pixels.
const FREE_OVERDRAW: u64 = 256;

/// Takes the global ids of one layer's blocks in order, and makes the layer.
pub(super) struct Filler<'a> {
    ids: &'a GlobalIds,
    kinds: &'a Kinds,
    is_visible: bool,
    pub layer: TileLayer,
    /// The first tile of a hidden layer that does not exist, and so was left out.
    pub left_out: Option<Error>,
    /// The block being filled, and how many of its tiles have come.
    squares: Area,
    count: i64,
    /// The latest tiles, all of one row.
    batch: Vec<Option<Tile>>,
    /// The latest global id, its tile, and that tile's pixels.
    last: (u32, Option<Tile>, u64),
    /// The pixels of all the block's tiles so far.
    drawn: u64,
}

impl<'a> Filler<'a> {
    pub fn new(ids: &'a GlobalIds, kinds: &'a Kinds, is_visible: bool, layer: TileLayer) -> Self {
        let (squares, batch) = (Area::default(), Vec::new());
        Self { ids, kinds, is_visible, layer, left_out: None, squares, count: 0, batch, last: (0, None, 0), drawn: 0 }
    }

    pub fn fill(&mut self, block: &Block, budget: &mut Budget) -> Result<()> {
        (self.squares, self.count, self.drawn) = (block.squares, 0, 0);
        block.decode(&mut |globals| globals.iter().try_for_each(|&global| self.push(global)))?;
        if self.count != self.wanted() {
            return Err(self.wrong_length(&format!("short: it has {}", self.count)));
        }
        let covered = self.layer.square.pixel_count().saturating_mul(self.count as u64);
        let excess = self.drawn.saturating_sub(covered.saturating_mul(FREE_OVERDRAW));
        // Drawing a pixel is cheaper than decoding and keeping one.
        budget.spend_pixels(excess / 8).map_err(|error| error.at("its overlapping tiles"))
    }

    fn push(&mut self, global: u32) -> Result<()> {
        if self.count == self.wanted() {
            return Err(self.wrong_length(&format!("long: it has more than {}", self.count)));
        }
        let width = self.squares.width();
        let (column, row) = (self.squares.left + self.count % width, self.squares.top + self.count / width);
        if global != self.last.0 {
            let here = |error: Error| error.at(format!("column {column}, row {row}"));
            let tile = match self.ids.find(global) {
                Ok(found) => found.map(|(tile, _)| tile),
                Err(error) if self.is_visible => return Err(here(error)),
                Err(error) => {
                    self.left_out.get_or_insert_with(|| here(error));
                    None
                }
            };
            self.last = (global, tile, 0);
            if let Some(tile) = tile {
                if self.is_visible {
                    self.kinds.check(tile).map_err(here)?;
                }
                let kind = &self.kinds.all[tile.index()];
                self.layer.admit(tile, kind);
                self.last.2 = kind.pixel_count();
            }
        }
        self.batch.push(self.last.1);
        self.drawn = self.drawn.saturating_add(self.last.2);
        self.count += 1;
        if column + 1 == self.squares.right || self.batch.len() == BATCH {
            self.layer.plane_mut(0).write(column + 1 - self.batch.len() as i64, row, &self.batch);
            self.batch.clear();
        }
        Ok(())
    }

    fn wanted(&self) -> i64 {
        self.squares.width().saturating_mul(self.squares.height())
    }

    fn wrong_length(&self, how: &str) -> Error {
        let (width, height) = (self.squares.width(), self.squares.height());
        Error::invalid(format!("the data is too {how} tiles, for {width}x{height} squares")).with_cure(SAVE_AGAIN)
    }
}
