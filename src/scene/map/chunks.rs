//! An endless grid of tiles that stores only the parts that hold any.
//!
//! So memory follows the tiles that exist, however far apart, a walk over an area follows the tiles in it, and a
//! changed copy shares all but the changed chunks.

use super::Tile;
use crate::geometry::Area;
use std::collections::{BTreeMap, btree_map};
use std::iter;
use std::ops::Range;
use std::sync::Arc;

pub(super) const SIDE: i64 = 16;
const TILES: usize = (SIDE * SIDE) as usize;
/// Emptied chunks that are kept, so that an endless level which clears behind itself stops allocating.
const SPARES: usize = 16;

type Chunk = [Option<Tile>; TILES];

/// Row, then column, in chunks: a row of chunks is a range of keys.
type Key = (i64, i64);

/// The order of drawing, which shows where tiles overlap. It is always row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RenderOrder {
    pub leftwards: bool,
    pub upwards: bool,
}

/// Neighbouring squares of one row, from left to right.
pub(crate) struct Run<'a> {
    pub column: i64,
    pub row: i64,
    pub tiles: &'a [Option<Tile>],
    /// A bit for each square that holds a tile. A branch on each would be a coin toss in a sparse layer.
    pub occupied: u32,
}

impl<'a> Run<'a> {
    /// The part of one of a chunk's rows that is in `area`.
    #[inline(always)]
    fn new(key: Key, chunk: &'a Chunk, row: i64, area: Area) -> Self {
        let (part, whole) = (area_of(key).intersect(area), &chunk[index_of(0, row)..][..SIDE as usize]);
        let (first, count) = (index_of(part.left, 0), part.width() as usize);
        let all = (0..SIDE as usize).fold(0, |bits, step| bits | u32::from(whole[step].is_some()) << step);
        Self { column: part.left, row, tiles: &whole[first..][..count], occupied: all >> first & !(!0 << count) }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Chunks {
    /// None of them is empty.
    used: BTreeMap<Key, Arc<Chunk>>,
    spare: Vec<Arc<Chunk>>,
}

impl Chunks {
    /// The most squares that filling `area` sets memory aside for.
    pub fn capacity_for(area: Area) -> u64 {
        let chunks = chunks_of(area);
        if area.is_empty() {
            return 0;
        }
        (chunks.width() as u64).saturating_mul(chunks.height() as u64).saturating_mul(TILES as u64)
    }

    /// The squares that memory is set aside for.
    pub fn capacity(&self) -> u64 {
        self.used.len() as u64 * TILES as u64
    }

    pub fn count(&self) -> usize {
        self.used.values().map(|chunk| chunk.iter().flatten().count()).sum()
    }

    pub fn get(&self, column: i64, row: i64) -> Option<Tile> {
        self.used.get(&key_of(column, row))?[index_of(column, row)]
    }

    pub fn set(&mut self, column: i64, row: i64, tile: Tile) {
        self.chunk_mut(key_of(column, row))[index_of(column, row)] = Some(tile);
    }

    /// Replaces squares of one row from `column` rightwards. Stretches that hold no tile are left as they are.
    pub fn write(&mut self, mut column: i64, row: i64, mut tiles: &[Option<Tile>]) {
        while !tiles.is_empty() {
            let (run, rest) = tiles.split_at(tiles.len().min((SIDE - column.rem_euclid(SIDE)) as usize));
            if run.iter().any(Option::is_some) {
                self.chunk_mut(key_of(column, row))[index_of(column, row)..][..run.len()].copy_from_slice(run);
            }
            (column, tiles) = (column + run.len() as i64, rest);
        }
    }

    pub fn fill(&mut self, area: Area, tile: Tile) {
        if !area.is_empty() {
            let chunks = chunks_of(area);
            for key in chunks.rows().flat_map(|row| chunks.columns().map(move |column| (row, column))) {
                paint(self.chunk_mut(key), key, area, Some(tile));
            }
        }
    }

    /// Takes time by the chunks that exist, however large `area` is.
    pub fn clear(&mut self, area: Area) {
        if area.is_empty() {
            return;
        }
        let chunks = chunks_of(area);
        let mut from = (chunks.top, chunks.left);
        while let Some((&key, chunk)) = self.used.range_mut(from..).next().filter(|(key, _)| key.0 < chunks.bottom) {
            if !chunks.columns().contains(&key.1) {
                from = (key.0 + i64::from(key.1 >= chunks.right), chunks.left);
                continue;
            }
            paint(Arc::make_mut(chunk), key, area, None);
            if chunk.iter().all(Option::is_none) {
                let emptied = self.used.remove(&key);
                self.spare.extend(emptied.filter(|_| self.spare.len() < SPARES));
            }
            from = (key.0, key.1 + 1);
        }
    }

    /// The stored parts of the rows of `area`.
    #[inline]
    fn runs(&self, area: Area, order: RenderOrder) -> impl Iterator<Item = Run<'_>> {
        self.bands(area, order).flat_map(move |(rows, chunks)| {
            directed(rows, order.upwards).flat_map(move |row| {
                directed(chunks.clone(), order.leftwards).map(move |(&key, chunk)| Run::new(key, chunk, row, area))
            })
        })
    }

    /// Visits [`Chunks::runs`] in plain loops, which are much quicker.
    #[inline(always)]
    pub fn for_each_run<'a>(&'a self, area: Area, order: RenderOrder, mut visit: impl FnMut(Run<'a>)) {
        for (rows, chunks) in self.bands(area, order) {
            // Read in one go, the rows reach the cache together and not one after another.
            let stored = chunks.clone().flat_map(|(_, chunk)| rows.clone().map(|row| chunk[index_of(SIDE - 1, row)]));
            std::hint::black_box(stored.fold(0, |count, tile| count + usize::from(tile.is_some())));
            for row in directed(rows, order.upwards) {
                for (&key, chunk) in directed(chunks.clone(), order.leftwards) {
                    visit(Run::new(key, chunk, row, area));
                }
            }
        }
    }

    /// For each stored row of chunks: its rows of squares, and its chunks, within `area`.
    #[inline]
    fn bands(
        &self,
        area: Area,
        order: RenderOrder,
    ) -> impl Iterator<Item = (Range<i64>, btree_map::Range<'_, Key, Arc<Chunk>>)> {
        let chunks = chunks_of(area);
        let mut bands = if area.is_empty() { 0..0 } else { chunks.rows() };
        iter::from_fn(move || {
            let mut keys = self.used.range((bands.start, i64::MIN)..(bands.end, i64::MIN));
            let (&(band, _), _) = if order.upwards { keys.next_back() } else { keys.next() }?;
            bands = if order.upwards { bands.start..band } else { band + 1..bands.end };
            let rows = area.top.max(band * SIDE)..area.bottom.min((band + 1) * SIDE);
            Some((rows, self.used.range((band, chunks.left)..(band, chunks.right))))
        })
    }

    /// Column, row and tile, for each tile in `area`.
    pub fn tiles(&self, area: Area, order: RenderOrder) -> impl Iterator<Item = (i64, i64, Tile)> {
        self.runs(area, order).flat_map(move |run| {
            directed(run.tiles.iter().enumerate(), order.leftwards)
                .filter_map(move |(step, tile)| Some((run.column + step as i64, run.row, (*tile)?)))
        })
    }

    /// Visits the column, row and tile of each tile in `area`. A few chunks are quicker to look up than to walk to.
    #[inline]
    pub fn for_each_tile(&self, area: Area, visit: &mut impl FnMut((i64, i64), Tile)) {
        if area.is_empty() {
            return;
        }
        let chunks = chunks_of(area);
        if chunks.width().max(chunks.height()) > 2 {
            return self.tiles(area, RenderOrder::default()).for_each(|(column, row, tile)| visit((column, row), tile));
        }
        for key in chunks.rows().flat_map(|row| chunks.columns().map(move |column| (row, column))) {
            let Some(chunk) = self.used.get(&key) else { continue };
            let part = area_of(key).intersect(area);
            for row in part.rows() {
                for column in part.columns() {
                    if let Some(tile) = chunk[index_of(column, row)] {
                        visit((column, row), tile);
                    }
                }
            }
        }
    }

    fn chunk_mut(&mut self, key: Key) -> &mut Chunk {
        let blank = || self.spare.pop().unwrap_or_else(|| Arc::new([None; TILES]));
        Arc::make_mut(self.used.entry(key).or_insert_with(blank))
    }
}

#[inline]
fn directed<I: DoubleEndedIterator>(mut items: I, backwards: bool) -> impl Iterator<Item = I::Item> {
    iter::from_fn(move || if backwards { items.next_back() } else { items.next() })
}

fn paint(chunk: &mut Chunk, key: Key, area: Area, tile: Option<Tile>) {
    let part = area_of(key).intersect(area);
    part.rows().for_each(|row| chunk[index_of(part.left, row)..][..part.width() as usize].fill(tile));
}

#[inline]
fn key_of(column: i64, row: i64) -> Key {
    (row.div_euclid(SIDE), column.div_euclid(SIDE))
}

#[inline]
fn index_of(column: i64, row: i64) -> usize {
    (row.rem_euclid(SIDE) * SIDE + column.rem_euclid(SIDE)) as usize
}

#[inline]
fn area_of((row, column): Key) -> Area {
    Area::new((column * SIDE, row * SIDE), (SIDE, SIDE))
}

/// The chunks that hold a non-empty area.
#[inline]
fn chunks_of(area: Area) -> Area {
    let ((top, left), (bottom, right)) = (key_of(area.left, area.top), key_of(area.right - 1, area.bottom - 1));
    Area { left, top, right: right + 1, bottom: bottom + 1 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    fn random_area(rng: &mut Rng) -> Area {
        let [x, y, width, height] = [-40..40, -40..40, 0..40, 0..40].map(|range| i64::from(rng.range::<i32, _>(range)));
        Area::new((x, y), (width, height))
    }

    #[test]
    fn it_agrees_with_a_plain_map_of_squares() {
        let (mut rng, mut chunks, mut plain) = (Rng::new(1), Chunks::default(), BTreeMap::new());
        for step in 0..200 {
            let area = random_area(&mut rng);
            if rng.chance(0.4) {
                chunks.fill(area, Tile::new(step));
                plain.extend(area.rows().flat_map(|y| area.columns().map(move |x| ((x, y), Tile::new(step)))));
            } else {
                chunks.clear(area);
                plain.retain(|&(x, y), _| !area.contains(x, y));
            }
            let window = random_area(&mut rng);
            let order = RenderOrder { leftwards: rng.chance(0.5), upwards: rng.chance(0.5) };
            let mut expected: Vec<_> =
                plain.iter().map(|(&(x, y), &tile)| (x, y, tile)).filter(|&(x, y, _)| window.contains(x, y)).collect();
            expected
                .sort_by_key(|&(x, y, _)| (if order.upwards { -y } else { y }, if order.leftwards { -x } else { x }));
            assert_eq!(chunks.tiles(window, order).collect::<Vec<_>>(), expected, "step {step}");
        }
    }

    #[test]
    fn an_endless_level_that_clears_behind_itself_reuses_its_chunks() {
        let mut chunks = Chunks::default();
        for column in 0..2000 {
            chunks.fill(Area::new((column, 10), (1, 12)), Tile::new(0));
            chunks.clear(Area { left: 0, top: 0, right: column - 50, bottom: 40 });
        }
        // 51 columns touch at most five chunks, in each of two rows.
        assert!(chunks.used.len() + chunks.spare.len() <= 10);
    }

    #[test]
    fn memory_follows_the_tiles_and_not_the_distance_between_them() {
        let (mut chunks, far) = (Chunks::default(), 1 << 30);
        chunks.set(-far, -far, Tile::new(0));
        chunks.set(far, far, Tile::new(1));
        let everywhere = Area::new((-2 * far, -2 * far), (4 * far, 4 * far));
        assert_eq!((chunks.capacity(), chunks.tiles(everywhere, RenderOrder::default()).count()), (512, 2));
        chunks.clear(everywhere);
        assert_eq!(chunks.capacity(), 0);
    }
}
