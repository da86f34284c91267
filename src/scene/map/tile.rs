//! What one square of a layer holds.

use std::fmt;
use std::num::NonZeroU32;

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const FLIP_DIAGONAL: u32 = 1 << 29;
const NUMBER: u32 = FLIP_DIAGONAL - 1;

/// An entry of a [`Tileset`](crate::Tileset), and which way round it is placed.
///
/// The diagonal flip comes first, whatever the order of the calls. With a flip in x it makes a quarter turn clockwise.
///
/// ```
/// let turned = celblit::Tile::new(7).flip_diagonal(true).flip_x(true);
/// assert_eq!((turned.index(), turned.is_flipped_y()), (7, false));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[must_use]
// The index counts from 1 under the flips, so that an empty square is an `Option` of the same four bytes.
///
/// ```
/// # use celblit::prelude::*;
/// # let art = Sheet::from_grid(&Image::new((32, 16), Color::WHITE), Grid::cells(16, 16))?;
/// let mut map = Tilemap::new(Tileset::new(&art));
/// map.add_layer("ground");
/// map.set_tile("ground", (3, 2), Tile::new(1).flip_x(true));
/// # Ok::<(), Error>(())
/// ```
pub struct Tile(NonZeroU32);

impl Tile {
    /// The entry with this index, as it is drawn in the sheet.
    ///
    /// # Panics
    /// If the index is 2²⁹ − 1 or more, which no tileset reaches.
    #[inline]
    #[track_caller]
    pub const fn new(index: usize) -> Self {
        assert!(index < NUMBER as usize, "no tileset has so many tiles");
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    /// Its index in the tileset.
    #[inline]
    pub const fn index(self) -> usize {
        (self.0.get() & NUMBER) as usize - 1
    }

    /// Mirrors it left to right, if `flip` is true.
    #[inline]
    pub const fn flip_x(self, flip: bool) -> Self {
        self.with(FLIP_X, flip)
    }

    /// Mirrors it top to bottom, if `flip` is true.
    #[inline]
    pub const fn flip_y(self, flip: bool) -> Self {
        self.with(FLIP_Y, flip)
    }

    /// Swaps its rows and columns, if `flip` is true.
    #[inline]
    pub const fn flip_diagonal(self, flip: bool) -> Self {
        self.with(FLIP_DIAGONAL, flip)
    }

    /// Whether it is mirrored left to right.
    #[inline]
    pub const fn is_flipped_x(self) -> bool {
        self.0.get() & FLIP_X != 0
    }

    /// Whether it is mirrored top to bottom.
    #[inline]
    pub const fn is_flipped_y(self) -> bool {
        self.0.get() & FLIP_Y != 0
    }

    /// Whether its rows and columns are swapped.
    #[inline]
    pub const fn is_flipped_diagonally(self) -> bool {
        self.0.get() & FLIP_DIAGONAL != 0
    }

    #[inline]
    const fn with(self, flag: u32, set: bool) -> Self {
        match NonZeroU32::new(if set { self.0.get() | flag } else { self.0.get() & !flag }) {
            Some(bits) => Self(bits),
            None => self,
        }
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tile {}", self.index())?;
        [(FLIP_DIAGONAL, " flip_diagonal"), (FLIP_X, " flip_x"), (FLIP_Y, " flip_y")]
            .into_iter()
            .filter(|(flag, _)| self.0.get() & flag != 0)
            .try_for_each(|(_, name)| f.write_str(name))
    }
}
