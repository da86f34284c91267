//! Fonts: glyphs, and how far apart they stand.

mod ascii;
mod glyph;
#[cfg(feature = "truetype")]
mod on_demand;
mod stencil;

use super::{Frame, Sheet};
use crate::error::{Error, Result};
use std::fmt;
use std::sync::Arc;

pub(crate) use ascii::{Ascii, Run};
pub(crate) use glyph::Glyph;
#[cfg(feature = "truetype")]
pub(crate) use on_demand::{Typeface, TypefaceParts};
pub(crate) use stencil::{Ink, Stencil};

/// A font at one size, for [`Text`](crate::Text). Clones share everything.
///
/// The default is the built-in font, which has ASCII, Latin-1 and arrows on a line of 12 pixels.
///
/// A character that a font lacks is drawn in the other case if the font has that, and else as the fallback glyph: the
/// one that its file names, or U+FFFD, or `?`.
///
/// ```
/// let font = celblit::Font::default();
/// assert_eq!(font.line_height(), 12);
/// assert!(font.characters().any(|character| character == 'é'));
/// ```
#[derive(Clone)]
pub struct Font(Arc<Indexed>);

/// What every reader ends with.
#[derive(Clone, Default)]
pub(crate) struct FontParts {
    /// Of two glyphs for one character, the later is drawn.
    pub glyphs: Vec<Glyph>,
    /// Of two amounts for one pair, the later is used.
    pub kernings: Vec<(char, char, i16)>,
    pub line_height: u16,
    pub base: i16,
    /// The blank end of every advance, which the last glyph of a line does not need.
    pub gap: i16,
    /// An index into the glyphs.
    pub fallback: Option<usize>,
}

struct Indexed {
    parts: FontParts,
    characters: Characters,
    /// For each glyph, the characters that it is kerned with when it comes first, in order.
    kernings: Vec<Vec<(char, i16)>>,
    reach: Reach,
    ink: Ink,
    /// A large TrueType font has none, as it would have to draw all of those glyphs first.
    ascii: Option<Ascii>,
    /// With this, `parts` has no glyphs and no kernings of its own.
    #[cfg(feature = "truetype")]
    on_demand: Option<on_demand::OnDemand>,
}

/// Finds the index of a character's glyph.
#[derive(Clone)]
struct Characters {
    /// Spares most text the search of `sorted`.
    latin: [Option<u32>; 256],
    sorted: Vec<(char, u32)>,
}

impl Characters {
    /// Of two glyphs for one character, the later is kept.
    fn new(mut sorted: Vec<(char, u32)>) -> Self {
        keep_last_of_each(&mut sorted);
        let mut latin = [None; 256];
        for &(character, index) in sorted.iter().take_while(|entry| entry.0 <= '\u{ff}') {
            latin[character as usize] = Some(index);
        }
        Self { latin, sorted }
    }

    #[inline]
    fn index_of(&self, character: char) -> Option<usize> {
        let index = match self.latin.get(character as usize) {
            Some(&index) => index,
            None => self.search(character),
        };
        index.map(|index| index as usize)
    }

    fn search(&self, character: char) -> Option<u32> {
        self.sorted.binary_search_by_key(&character, |entry| entry.0).ok().map(|found| self.sorted[found].1)
    }

    /// The glyph that stands in for missing ones, if the file names none.
    fn usual_fallback(&self) -> Option<usize> {
        self.index_of(char::REPLACEMENT_CHARACTER).or_else(|| self.index_of('?'))
    }
}

/// Sorts pairs of a character and an index, and leaves only the highest index of each character.
fn keep_last_of_each(entries: &mut Vec<(char, u32)>) {
    entries.sort_unstable();
    entries.dedup_by(|later, kept| {
        let is_repeat = later.0 == kept.0;
        if is_repeat {
            *kept = *later;
        }
        is_repeat
    });
}

/// How far from the pen, on the top of the line, any glyph's pixels can be.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reach {
    pub left: i64,
    pub up: i64,
    pub down: i64,
}

impl Font {
    pub(crate) fn assemble(mut parts: FontParts) -> Self {
        let numbered = parts.glyphs.iter().zip(0..).filter_map(|(glyph, index)| Some((glyph.character?, index)));
        let characters = Characters::new(numbered.collect());
        parts.fallback = parts.fallback.or_else(|| characters.usual_fallback());

        let mut pairs_of = vec![Vec::new(); parts.glyphs.len()];
        for (&(first, second, _), pair) in parts.kernings.iter().zip(0..) {
            if let Some(index) = characters.index_of(first) {
                pairs_of[index].push((second, pair));
            }
        }
        let amounts = |mut pairs: Vec<(char, u32)>| {
            keep_last_of_each(&mut pairs);
            pairs.iter().map(|&(second, pair)| (second, parts.kernings[pair as usize].2)).collect()
        };
        let kernings: Vec<Vec<_>> = pairs_of.into_iter().map(amounts).collect();

        let ink = parts.glyphs.iter().map(|glyph| Ink::of(glyph.ink.texels())).max().unwrap_or_default();
        let mut reach = Reach::default();
        for glyph in &mut parts.glyphs {
            let (x, y) = glyph.ink_corner();
            let bottom = y + i64::from(glyph.ink.trimmed_bounds().height);
            reach = Reach { left: reach.left.max(-x), up: reach.up.max(-y), down: reach.down.max(bottom) };
            let index = glyph.character.and_then(|character| characters.index_of(character));
            glyph.is_kerned = index.is_some_and(|index| !kernings[index].is_empty());
            glyph.stencil = Stencil::new(glyph.ink.texels().view(), ink);
        }
        let glyph_of =
            |character| characters.index_of(character).map(|index| (&parts.glyphs[index], &*kernings[index]));
        let ascii = Ascii::new(&glyph_of, reach, ink);
        Self(Arc::new(Indexed {
            ascii: Some(ascii),
            parts,
            characters,
            kernings,
            reach,
            ink,
            #[cfg(feature = "truetype")]
            on_demand: None,
        }))
    }

    /// A fixed-width font from the cells of a sheet, such as one cut by a [`Grid`](crate::Grid). `characters` names
    /// the cells in order; line breaks in it are skipped, so it can be laid out as the picture is.
    ///
    /// It is an error if there are more characters than cells.
    ///
    /// ```
    /// use celblit::{Color, Font, Grid, Image, Sheet, Size, Text};
    /// # let image = Image::new((40, 16), Color::WHITE);
    /// let digits = Font::from_sheet(&Sheet::from_grid(&image, Grid::cells(8, 8))?, "01234\n56789")?;
    /// assert_eq!(Text::new("42").font(&digits).size(), Size::new(16, 8));
    /// # Ok::<(), celblit::Error>(())
    /// ```
    pub fn from_sheet(sheet: &Sheet, characters: &str) -> Result<Self> {
        let characters = characters.chars().filter(|c| !matches!(c, '\n' | '\r'));
        let count = characters.clone().count();
        if count == 0 || count > sheet.len() {
            return Err(Error::invalid(format!("{count} characters were given for {} cells", sheet.len()))
                .with_cure("check the grid, and list the characters in the order of the cells"));
        }
        let mut parts = FontParts::default();
        for (character, cell) in characters.zip(sheet.frames().iter().map(Frame::cell)) {
            let size = cell.size();
            let (Ok(advance), Ok(height)) = (i16::try_from(size.width), i16::try_from(size.height)) else {
                return Err(Error::invalid(format!("a glyph of {size} is past the limit of 32767 pixels a side")));
            };
            parts.base = parts.base.max(height);
            parts.glyphs.push(Glyph::new(Some(character), cell.clone(), (0, 0), advance));
        }
        Ok(Self::assemble(FontParts { line_height: parts.base.unsigned_abs(), ..parts }))
    }

    /// The same glyphs, each only as wide as its visible pixels, with `gap` pixels between them and no kerning. Blank
    /// glyphs, such as the space, become half as wide.
    #[must_use]
    pub fn proportional(self, gap: u8) -> Self {
        #[cfg(feature = "truetype")]
        if let Some(font) = self.proportional_on_demand(gap.into()) {
            return font;
        }
        let mut parts = FontParts { gap: gap.into(), kernings: Vec::new(), ..self.0.parts.clone() };
        parts.glyphs.iter_mut().for_each(|glyph| glyph.make_proportional(gap.into()));
        Self::assemble(parts)
    }

    /// Pixels from the top of one line to the top of the next.
    pub fn line_height(&self) -> u32 {
        self.0.parts.line_height.into()
    }

    /// Pixels from the top of a line to the baseline, on which the letters stand.
    pub fn baseline(&self) -> i32 {
        self.0.parts.base.into()
    }

    /// The characters that have a glyph of their own, in the order of their code points.
    pub fn characters(&self) -> impl Iterator<Item = char> {
        self.0.characters.sorted.iter().map(|entry| entry.0)
    }

    /// Refuses a font that is too large for [`Font::glyphs`] to draw all of it.
    #[cfg(feature = "formats")]
    pub(crate) fn check_whole(&self, limits: &crate::limits::Limits) -> Result<()> {
        let pixels = 0;
        #[cfg(feature = "truetype")]
        let pixels = self.0.on_demand.as_ref().map_or(pixels, on_demand::OnDemand::pixel_count);
        limits.check_pixels(pixels)
    }

    #[inline]
    fn glyph_at(&self, index: usize) -> Option<&Glyph> {
        #[cfg(feature = "truetype")]
        if let Some(on_demand) = &self.0.on_demand {
            return on_demand.glyph(index, self.0.ink);
        }
        self.0.parts.glyphs.get(index)
    }

    /// Every glyph, in file order.
    #[cfg(feature = "formats")]
    pub(crate) fn glyphs(&self) -> &[Glyph] {
        #[cfg(feature = "truetype")]
        if let Some(on_demand) = &self.0.on_demand {
            return on_demand.all(self.0.ink);
        }
        &self.0.parts.glyphs
    }

    /// The glyph of exactly this character, if it has one.
    #[inline]
    pub(crate) fn get_glyph(&self, character: char) -> Option<&Glyph> {
        self.glyph_at(self.0.characters.index_of(character)?)
    }

    /// Every pair of characters that stands closer or further than usual, with the pixels added between the two, in
    /// file order. A TrueType font may kern millions of pairs by class, so it gives only those of Latin-1.
    #[cfg(feature = "formats")]
    pub(crate) fn kernings(&self) -> impl Iterator<Item = (char, char, i32)> {
        let listed = self.0.parts.kernings.iter().map(|&(first, second, amount)| (first, second, amount.into()));
        let latin =
            || self.characters().take_while(|&character| character <= '\u{ff}' && self.0.parts.glyphs.is_empty());
        let kerned = latin().filter(|&first| self.get_glyph(first).is_some_and(|glyph| glyph.is_kerned));
        let pair = |first, second| (first, second, self.kerning(first, second) as i32);
        listed.chain(
            kerned.flat_map(move |first| latin().map(move |second| pair(first, second))).filter(|pair| pair.2 != 0),
        )
    }

    /// The glyph that is drawn for a visible character.
    pub(crate) fn glyph_or_fallback(&self, character: char) -> Option<&Glyph> {
        self.get_glyph(character).or_else(|| {
            let (upper, lower) = (character.to_uppercase(), character.to_lowercase());
            let (upper_len, lower_len) = (upper.len(), lower.len());
            let mut cases = upper.filter(|_| upper_len == 1).chain(lower.filter(|_| lower_len == 1));
            cases.find_map(|other| self.get_glyph(other)).or_else(|| self.glyph_at(self.0.parts.fallback?))
        })
    }

    /// The advance of a space, which many fonts leave out.
    pub(crate) fn space(&self) -> i64 {
        let like = [' ', 'n', 'N', '0'].into_iter().find_map(|character| self.get_glyph(character));
        like.or_else(|| self.glyph_at(0)).map_or(0, |glyph| glyph.advance.into())
    }

    #[inline]
    pub(crate) fn kerning(&self, first: char, second: char) -> i64 {
        let Some(first) = self.0.characters.index_of(first) else { return 0 };
        #[cfg(feature = "truetype")]
        if let Some(on_demand) = &self.0.on_demand {
            return self.0.characters.index_of(second).map_or(0, |second| on_demand.kerning(first, second).into());
        }
        let pairs = &self.0.kernings[first];
        pairs.binary_search_by_key(&second, |pair| pair.0).map_or(0, |found| pairs[found].1.into())
    }

    pub(crate) fn gap(&self) -> i64 {
        self.0.parts.gap.into()
    }

    pub(crate) fn reach(&self) -> Reach {
        self.0.reach
    }

    pub(crate) fn ascii(&self) -> Option<&Ascii> {
        self.0.ascii.as_ref()
    }

    pub(crate) fn ink(&self) -> Ink {
        self.0.ink
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = self.0.parts.glyphs.len().max(self.0.characters.sorted.len());
        f.debug_struct("Font").field("glyphs", &count).field("line_height", &self.line_height()).finish()
    }
}
