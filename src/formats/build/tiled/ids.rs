//! The global ids by which layers and objects name their tiles.

use crate::error::{Error, Result};
use crate::formats::syntax::scalar::quote;
use crate::geometry::Vec2;
use crate::scene::Tile;
use std::collections::BTreeMap;
use std::rc::Rc;

/// One tileset of the file, and where its tiles go in the joined one.
pub(super) struct Source {
    pub name: String,
    pub first_index: usize,
    /// The ids that it has, in order. Those of a collection of images may have gaps.
    pub ids: Vec<u32>,
    /// Where in its box a tile object's position is.
    pub anchor: Vec2,
    /// Why its tiles are not known, or not all of them.
    pub flaw: Option<Error>,
}

/// The tilesets that one file uses.
#[derive(Default)]
pub(super) struct GlobalIds {
    /// An index into `sources`, by the first global id.
    firsts: BTreeMap<i64, usize>,
    sources: Vec<Rc<Source>>,
}

impl Source {
    /// The index of a tile in the joined tileset.
    pub fn get(&self, id: u32) -> Option<usize> {
        let place =
            if self.ids.get(id as usize) == Some(&id) { Some(id as usize) } else { self.ids.binary_search(&id).ok() };
        place.map(|place| self.first_index + place)
    }

    pub fn index_of(&self, id: u32) -> Result<usize> {
        self.get(id).ok_or_else(|| {
            let (name, count) = (quote(&self.name), self.ids.len());
            let outside =
                Error::invalid(format!("the tile id {id} is outside the tileset {name}, which has {count} tiles"))
                    .with_cure("check that the tileset's image has not shrunk, or erase that tile in Tiled");
            self.flaw.clone().unwrap_or(outside)
        })
    }
}

impl GlobalIds {
    /// A tileset with no tiles shares its first id with the next one, which therefore replaces it.
    pub fn add(&mut self, first_id: u32, source: Rc<Source>) {
        self.firsts.insert(first_id.into(), self.sources.len());
        self.sources.push(source);
    }

    /// The tile that a global id stands for, with its flips. An empty square has none.
    pub fn find(&self, global: u32) -> Result<Option<(Tile, &Source)>> {
        // Under the three flips is a bit that only hexagonal maps use.
        let (id, flipped) = (global & 0x0fff_ffff, |bit: u32| global >> bit & 1 == 1);
        if id == 0 {
            return Ok(None);
        }
        let Some((&first, &source)) = self.firsts.range(..=i64::from(id)).next_back() else {
            return Err(Error::invalid(format!("no tileset of the map holds the global tile id {id}"))
                .with_cure("add the missing tileset in Tiled"));
        };
        let source = &self.sources[source];
        let tile = Tile::new(source.index_of(id - first as u32).map_err(|error| error.at(format!("global id {id}")))?);
        Ok(Some((tile.flip_x(flipped(31)).flip_y(flipped(30)).flip_diagonal(flipped(29)), source)))
    }
}
