//! Lists of colours.

use super::Cell;
use crate::color::Color;
use crate::raster::PaletteSwap;
use std::collections::BTreeSet;
use std::sync::Arc;

/// Colours in order, from which swaps and [cycles](crate::PaletteCycle) are made. Clones share them.
///
/// ```
/// use celblit::{Color, Palette};
/// let slime = Palette::new([0x257179, 0x38b764, 0xa7f070].map(Color::hex));
/// let ember = Palette::new([0xb13e53, 0xef7d57, 0xffcd75].map(Color::hex));
/// let fire_slime = slime.swap_to(&ember); // for Sprite::swap
/// assert_eq!(fire_slime.apply(Color::hex(0x38b764)), Color::hex(0xef7d57));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Palette(Arc<[Color]>);

impl Palette {
    /// A palette of these colours, repeats included.
    pub fn new(colors: impl IntoIterator<Item = Color>) -> Self {
        Self(colors.into_iter().collect())
    }

    /// Each colour that is visible in a cell, made opaque, in the order in which reading its rows first meets them.
    pub fn from_cell(cell: &Cell) -> Self {
        Self::new(distinct_colors(cell.texels().view().pixels()))
    }

    /// Its colours.
    pub fn colors(&self) -> &[Color] {
        &self.0
    }

    /// A swap of each colour for the one at the same place in `other`. A colour stays as it is if `other` is too short
    /// to have that place, or if either entry is invisible.
    pub fn swap_to(&self, other: &Self) -> PaletteSwap {
        let pairs = self.0.iter().copied().zip(other.0.iter().copied());
        PaletteSwap::new(pairs.filter(|(from, to)| from.a != 0 && to.a != 0))
    }
}

/// The visible colours, opaque, each at its first use.
pub(crate) fn distinct_colors(pixels: &[Color]) -> impl Iterator<Item = Color> {
    let mut seen = BTreeSet::<i64>::new();
    let runs = pixels.chunk_by(|left, right| left == right).map(|run| run[0]);
    runs.filter(|color| color.a != 0)
        .map(|color| color.with_alpha(255))
        .filter(move |color| seen.insert(color.to_bits().into()))
}
