//! One character's picture and metrics.

use super::stencil::Stencil;
#[cfg(feature = "formats")]
use crate::geometry::Point;
use crate::sprite::Cell;

/// One character of a [`Font`](super::Font).
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Glyph {
    pub(crate) character: Option<char>,
    pub(crate) cell: Cell,
    /// What is drawn: the cell, unless the file keeps the shape in one channel.
    pub(crate) ink: Cell,
    pub(crate) offset: (i16, i16),
    pub(crate) advance: i16,
    /// Whether it is the first of any kerning pair. The font works this out.
    pub(crate) is_kerned: bool,
    /// The ink in the form that is quickest to draw. The font works this out too.
    pub(crate) stencil: Stencil,
}

impl Glyph {
    pub(crate) fn new(character: Option<char>, cell: Cell, offset: (i16, i16), advance: i16) -> Self {
        Self { character, ink: cell.clone(), cell, offset, advance, is_kerned: false, stencil: Stencil::default() }
    }

    /// What it stands for. A file may hold glyphs that stand for no character.
    pub fn character(&self) -> Option<char> {
        self.character
    }

    /// Its picture, as its file holds it.
    #[cfg(feature = "formats")]
    pub fn cell(&self) -> &Cell {
        &self.cell
    }

    /// Where the picture's top-left corner goes, from the pen and the top of the line.
    #[cfg(feature = "formats")]
    pub fn offset(&self) -> Point {
        Point::new(self.offset.0.into(), self.offset.1.into())
    }

    /// How far the pen then moves.
    #[cfg(feature = "formats")]
    pub fn advance(&self) -> i32 {
        self.advance.into()
    }

    /// Where the stored texels start, from the pen and the top of the line.
    #[inline]
    pub(crate) fn ink_corner(&self) -> (i64, i64) {
        let ink = self.ink.trimmed_bounds();
        (i64::from(self.offset.0) + i64::from(ink.x), i64::from(self.offset.1) + i64::from(ink.y))
    }

    /// Becomes as wide as its visible pixels and `gap`, or half as wide as it was if it is blank.
    pub(super) fn make_proportional(&mut self, gap: i16) {
        let ink = self.ink.trimmed_bounds();
        let [left, width] = [ink.x.unsigned_abs(), ink.width].map(|n| i16::try_from(n).unwrap_or(i16::MAX));
        self.offset.0 = -left;
        self.advance = if ink.is_empty() { self.advance / 2 } else { width.saturating_add(gap) };
    }
}
