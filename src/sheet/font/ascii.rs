//! A font's commonest glyphs in flat tables, so that a run of plain words needs only one look-up for each byte.

use super::{Glyph, Ink, Reach, Stencil};
use crate::geometry::Area;

/// The bits of a glyph where they stand in their line: a word for each row from the highest that the font reaches, with
/// the pen's column in the lowest bit.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct LineStencil(pub [u64; Ascii::ROWS]);

/// The *plain* characters are those of printable ASCII that these tables can describe.
pub(crate) struct Ascii {
    /// The advance of each byte that is a plain character, and [`Ascii::NOT_PLAIN`] for any other.
    advances: [i64; 256],
    /// The pixels added between each plain character and the next.
    kernings: Box<[[i8; 128]; 128]>,
    /// Only a small one-bit font has these. A glyph that does not fit one is then not plain.
    pub stencils: Option<Box<[LineStencil; 128]>>,
    /// The furthest that any of the stencils reaches to the right of the pen.
    pub reach_right: i64,
}

/// A glyph, and the characters that it is kerned with when it comes first.
type Kerned<'a> = (&'a Glyph, &'a [(char, i16)]);

/// Some plain characters at the start of a line.
#[derive(Clone, Copy, Default)]
pub(crate) struct Run {
    pub count: usize,
    /// Where the next glyph would stand, without kerning.
    pub width: i64,
}

impl Ascii {
    pub const ROWS: usize = 16;

    /// This is wider than any line, so a run ends at such a byte with no test of its own.
    const NOT_PLAIN: i64 = 1 << 60;

    /// `glyph_of` gives nothing for a character that has no glyph, or whose kerning is not known.
    pub(super) fn new<'a>(glyph_of: &dyn Fn(char) -> Option<Kerned<'a>>, reach: Reach, ink: Ink) -> Self {
        let is_small = ink == Ink::OneBit && reach.up + reach.down <= Self::ROWS as i64;
        let stencils = is_small.then(|| Box::new([LineStencil([0; _]); _]));
        let mut ascii =
            Self { advances: [Self::NOT_PLAIN; _], kernings: Box::new([[0; _]; _]), stencils, reach_right: 0 };
        for character in ' '..='~' {
            if let Some((glyph, pairs)) = glyph_of(character) {
                ascii.add(character as usize, glyph, pairs, reach);
            }
        }
        ascii
    }

    /// `None` if the glyph is not plain.
    fn add(&mut self, code: usize, glyph: &Glyph, pairs: &[(char, i16)], reach: Reach) -> Option<()> {
        let advance = glyph.advance.max(0);
        for &(second, amount) in pairs.iter().filter(|pair| pair.0.is_ascii()) {
            // Layout never lets a glyph stand before the last one, and a run does not check for that.
            self.kernings[code][second as usize] = i8::try_from(amount).ok().filter(|_| amount >= -advance)?;
        }
        let ink = Area::from(glyph.ink.texels().size()).moved(glyph.ink_corner()).moved((0, reach.up));
        if let Some(stencils) = self.stencils.as_mut().filter(|_| !ink.is_empty()) {
            Area::new((0, 0), (Stencil::STRIP as i64, Self::ROWS as i64)).encloses(ink).then_some(())?;
            for (row, &bits) in ink.rows().zip(&glyph.stencil.bits) {
                stencils[code].0[row as usize] = u64::from(bits) << ink.left;
            }
            self.reach_right = self.reach_right.max(ink.right);
        }
        self.advances[code] = advance.into();
        Some(())
    }

    /// Visits the plain characters at the start of `bytes` that end within `limit`, each with where it stands. `extra`
    /// is added to every advance.
    #[inline(always)]
    pub fn walk(&self, bytes: &[u8], extra: i64, limit: i64, mut visit: impl FnMut(usize, i64)) -> Run {
        let (limit, mut width, mut previous) = (limit.min(Self::NOT_PLAIN / 2), 0, 0);
        for (count, &byte) in bytes.iter().enumerate() {
            let (code, advance) = (usize::from(byte) % 128, self.advances[usize::from(byte)] + extra);
            let end = width + (i64::from(self.kernings[previous][code]) + advance);
            if end > limit {
                return Run { count, width };
            }
            visit(code, end - advance);
            (width, previous) = (end, code);
        }
        Run { count: bytes.len(), width }
    }

    /// A run of `bytes`, which is not empty, without its last character.
    pub fn shorten(&self, bytes: &[u8], extra: i64, run: Run) -> Run {
        let (count, last) = (run.count - 1, usize::from(bytes[run.count - 1]));
        let kerning = bytes[..count].last().map_or(0, |&previous| self.kernings[usize::from(previous)][last]);
        Run { count, width: run.width - self.advances[last] - extra - i64::from(kerning) }
    }
}
