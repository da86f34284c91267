//! Fonts whose glyphs are drawn when they are first needed, so that one of 20,000 opens as quickly as one of 100.

use super::{Ascii, Characters, Font, FontParts, Glyph, Indexed, Ink, Reach, Stencil};
use std::panic::AssertUnwindSafe;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

/// The kerning of `2^KERNING_BITS` pairs is remembered.
const KERNING_BITS: u32 = 13;

/// A font file at one size. Its glyphs are numbered from 0.
pub(crate) trait Typeface: Send + Sync {
    /// A white glyph, with [`Glyph::is_kerned`] set.
    fn draw(&self, index: usize) -> Glyph;

    /// The pixels added between two glyphs.
    fn kerning(&self, first: usize, second: usize) -> i16;
}

/// What is known of a typeface before any glyph is drawn.
pub(crate) struct TypefaceParts {
    pub typeface: Arc<dyn Typeface>,
    /// What each glyph stands for. One that stands for no character is the fallback.
    pub characters: Vec<Option<char>>,
    pub line_height: u16,
    pub base: i16,
    /// The size of the em, in pixels.
    pub em: u32,
    /// These two must hold for every glyph.
    pub reach: Reach,
    pub ink: Ink,
}

pub(super) struct OnDemand {
    /// A panic leaves a typeface as it was, since all that it changes is a count.
    typeface: AssertUnwindSafe<Arc<dyn Typeface>>,
    em: u32,
    /// The gap of each call of [`Font::proportional`], in order.
    gaps: Vec<i16>,
    drawn: Vec<OnceLock<Box<Glyph>>>,
    /// Only the tools ask for all glyphs at once.
    all: OnceLock<Vec<Glyph>>,
    /// Each entry holds a pair and its amount in one word, so threads share them without a lock, and nothing allocates.
    kernings: Vec<AtomicU64>,
}

impl OnDemand {
    fn new(typeface: Arc<dyn Typeface>, count: usize, em: u32, gaps: Vec<i16>) -> Self {
        Self {
            typeface: AssertUnwindSafe(typeface),
            em,
            gaps,
            drawn: std::iter::repeat_with(OnceLock::new).take(count).collect(),
            all: OnceLock::new(),
            kernings: std::iter::repeat_with(|| AtomicU64::new(!0)).take(1 << KERNING_BITS).collect(),
        }
    }

    #[inline]
    pub fn glyph(&self, index: usize, ink: Ink) -> Option<&Glyph> {
        Some(self.drawn.get(index)?.get_or_init(|| Box::new(self.draw(index, ink))))
    }

    fn draw(&self, index: usize, ink: Ink) -> Glyph {
        let mut glyph = self.typeface.draw(index);
        for &gap in &self.gaps {
            glyph.make_proportional(gap);
            glyph.is_kerned = false;
        }
        Glyph { stencil: Stencil::new(glyph.ink.texels().view(), ink), ..glyph }
    }

    pub fn all(&self, ink: Ink) -> &[Glyph] {
        self.all.get_or_init(|| (0..self.drawn.len()).filter_map(|index| self.glyph(index, ink)).cloned().collect())
    }

    pub fn kerning(&self, first: usize, second: usize) -> i16 {
        // There are fewer than 2²¹ characters, so no pair has all its bits set, as an unused entry does.
        let pair = (first as u64) << 24 | second as u64;
        let entry = &self.kernings[(pair.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - KERNING_BITS)) as usize];
        let known = entry.load(Ordering::Relaxed);
        if known >> 16 == pair {
            return known as i16;
        }
        let amount = self.typeface.kerning(first, second);
        entry.store(pair << 16 | u64::from(amount.cast_unsigned()), Ordering::Relaxed);
        amount
    }

    /// About how many pixels all the glyphs have.
    pub fn pixel_count(&self) -> u64 {
        self.drawn.len() as u64 * u64::from(self.em).pow(2)
    }
}

impl Font {
    pub(crate) fn of_typeface(parts: TypefaceParts) -> Self {
        let TypefaceParts { typeface, characters, line_height, base, em, reach, ink } = parts;
        let on_demand = OnDemand::new(typeface, characters.len(), em, Vec::new());
        let unnamed = characters.iter().position(Option::is_none);
        let numbered = characters.iter().zip(0..).filter_map(|(character, index)| Some(((*character)?, index)));
        let characters = Characters::new(numbered.collect());
        let fallback = unnamed.or_else(|| characters.usual_fallback());
        let parts = FontParts { line_height, base, fallback, ..FontParts::default() };
        Self::on_demand(Indexed {
            parts,
            characters,
            kernings: Vec::new(),
            reach,
            ink,
            ascii: None,
            on_demand: Some(on_demand),
        })
    }

    /// [`Font::proportional`], if the glyphs are drawn on demand.
    pub(super) fn proportional_on_demand(&self, gap: i16) -> Option<Self> {
        let old = self.0.on_demand.as_ref()?;
        let gaps = old.gaps.iter().copied().chain([gap]).collect();
        Some(Self::on_demand(Indexed {
            parts: FontParts { gap, ..self.0.parts.clone() },
            characters: self.0.characters.clone(),
            kernings: Vec::new(),
            on_demand: Some(OnDemand::new(old.typeface.clone(), old.drawn.len(), old.em, gaps)),
            ascii: None,
            ..*self.0
        }))
    }

    /// Draws ASCII at once, so that a score which gains a digit does not allocate. Large letters would take too long.
    fn on_demand(mut indexed: Indexed) -> Self {
        if let Some(on_demand) = indexed.on_demand.as_ref().filter(|on_demand| on_demand.em <= 64) {
            // Finding every pair would take too long too, so only glyphs that have none are plain.
            let glyph_of = |character| {
                let glyph = on_demand.glyph(indexed.characters.index_of(character)?, indexed.ink)?;
                (!glyph.is_kerned).then_some((glyph, &[][..]))
            };
            indexed.ascii = Some(Ascii::new(&glyph_of, indexed.reach, indexed.ink));
        }
        Self(Arc::new(indexed))
    }
}
