//! One-bit text, at a bit for each pixel.
//!
//! The layer is cut into upright strips of 32 pixels, and a strip's rows lie side by side in memory. Each row is a
//! `u64`, whose upper half takes whatever sticks out into the next strip. So a glyph is stamped by shifting its rows and
//! or-ing them into one run of words, eight at a time. Outlines and shadows are shifts too.

use super::Text;
use super::layout::{Mark, Stamper};
use super::paint::{Layer, MARGIN, NO_INK};
use crate::color::{Color, mul255};
use crate::geometry::Area;
use crate::raster::AlphaClass;
use crate::sheet::{Ascii, Font, Run, Stencil};
use std::ops::Range;

const STRIP: i64 = Stencil::STRIP as i64;

/// For each four bits, a mask of four pixels.
const MASKS: [[u32; 4]; 16] = {
    let (mut masks, mut at) = ([[0; 4]; 16], 0);
    while at < 64 {
        masks[at / 4][at % 4] = if (at / 4) >> (at % 4) & 1 == 1 { !0 } else { 0 };
        at += 1;
    }
    masks
};

pub(super) struct BitLayer<'a> {
    words: &'a mut [u64],
    /// What is visible, with its margin. The third strip starts on the first visible column, and at least one more lies
    /// to the right of the last.
    area: Area,
    /// The words in a strip: the area's rows, and room for a last batch to run over.
    strip_len: usize,
    inked: Area,
    font: &'a Font,
    bold: bool,
    face: u32,
    outline: Option<u32>,
    shadow: Option<u32>,
}

impl<'a> BitLayer<'a> {
    /// How many words an area needs.
    pub fn len(area: Area) -> usize {
        (area.width() / STRIP + 4) as usize * (area.height() as usize + Stencil::BATCH)
    }

    /// The words must all be 0.
    pub fn new(words: &'a mut [u64], area: Area, text: &Text<'a>) -> Self {
        let faded = |color: Color| bytemuck::must_cast(color.with_alpha(mul255(color.a, text.opacity)).canonical());
        Self {
            words,
            area,
            strip_len: area.height() as usize + Stencil::BATCH,
            inked: NO_INK,
            font: text.font,
            bold: text.bold,
            face: faded(text.color),
            outline: text.outline.map(faded),
            shadow: text.shadow.map(faded),
        }
    }

    #[inline(always)]
    fn strip_of(&self, x: i64) -> usize {
        (x - self.left()) as usize / STRIP as usize
    }

    #[inline(always)]
    fn index(&self, strip: usize, y: i64) -> usize {
        strip * self.strip_len + (y - self.area.top) as usize
    }

    #[inline(never)]
    fn stamp_wide(&mut self, stencil: &Stencil, ink: Area) {
        let strips = stencil.bits.chunks(ink.height() as usize + Stencil::BATCH - 1);
        for (bits, left) in strips.zip(ink.columns().step_by(Stencil::STRIP)) {
            if (self.area.left - STRIP..self.area.right).contains(&left) {
                self.stamp_strip(bits, Area { left, ..ink });
            }
        }
    }

    #[inline(always)]
    fn stamp_strip(&mut self, bits: &[u32], ink: Area) {
        let (top, bottom) = (ink.top.max(self.area.top), ink.bottom.min(self.area.bottom));
        let len = ((bottom - top) as usize).next_multiple_of(Stencil::BATCH);
        let (start, shift) = (self.index(self.strip_of(ink.left), top), (ink.left - self.left()) & (STRIP - 1));
        let bold_shift = shift + i64::from(self.bold);
        let batches = bits[(top - ink.top) as usize..][..len].as_chunks::<{ Stencil::BATCH }>().0;
        for (words, rows) in self.words[start..][..len].as_chunks_mut().0.iter_mut().zip(batches) {
            let before: [u64; Stencil::BATCH] = *words;
            *words =
                std::array::from_fn(|y| before[y] | u64::from(rows[y]) << shift | u64::from(rows[y]) << bold_shift);
        }
    }

    /// The pixels of the face, the outline and the shadow in one row of a strip. No pixel is in two of them.
    #[inline(always)]
    fn parts(&self, strip: usize, y: i64) -> [u32; 3] {
        let at = self.index(strip, y);
        // A row's 32 pixels with 16 more on each side, for the outline and shadow of whatever is next door.
        let wide_row = |at: usize| {
            let before = self.words[at - self.strip_len] | self.words[at - 2 * self.strip_len] >> 32;
            (before >> 16) | self.words[at] << 16 | self.words[at + self.strip_len] << 48
        };
        let grown = |rows: u64| rows | rows << 1 | rows >> 1;
        let (face, above) = (wide_row(at), wide_row(at - 1));
        let (outlined, caster) = match (self.outline, self.shadow) {
            (None, _) => (face, above),
            (Some(_), None) => (grown(above | face | wide_row(at + 1)), 0),
            (Some(_), Some(_)) => (grown(above | face | wide_row(at + 1)), grown(wide_row(at - 2) | above | face)),
        };
        [face, outlined & !face, caster << 1 & !outlined].map(|bits| (bits >> 16) as u32)
    }

    /// The colours of the three parts.
    fn inks(&self) -> [u32; 3] {
        [self.face, self.outline.unwrap_or(0), self.shadow.unwrap_or(0)]
    }

    /// The face alone, in one row of a strip.
    #[inline(always)]
    fn face(&self, strip: usize, y: i64) -> u32 {
        (self.words[self.index(strip, y)] | self.words[self.index(strip - 1, y)] >> 32) as u32
    }

    /// Visits `area` in pieces of a strip, with the bits of each visible colour. The leftmost pixel is in the lowest
    /// bit.
    pub fn for_each_mask(&self, area: Area, visit: &mut dyn FnMut(Area, &[u32], Color)) {
        /// The strips beside a piece share its lines of the cache, which are still there if it is no taller than this.
        const ROWS: usize = 64;
        let inks = self.inks();
        let mut masks = [[0; ROWS]; 3];
        for top in area.rows().step_by(ROWS).filter(|_| !area.is_empty()) {
            for strip in self.strip_of(area.left)..=self.strip_of(area.right - 1) {
                let left = self.left() + strip as i64 * STRIP;
                let piece = Area::new((left, top), (STRIP, ROWS as i64)).intersect(area);
                let (height, inside) = (piece.height() as usize, u32::MAX >> (STRIP - piece.width()));
                let trimmed = |bits: u32| bits >> (piece.left - left) & inside;
                if self.outline.is_none() && self.shadow.is_none() {
                    let [own, before] = [strip, strip - 1].map(|strip| &self.words[self.index(strip, top)..][..height]);
                    for ((mask, own), before) in masks[0].iter_mut().zip(own).zip(before) {
                        *mask = trimmed((own | before >> 32) as u32);
                    }
                } else {
                    let [faces, outlines, shadows] = &mut masks;
                    for (row, y) in piece.rows().enumerate() {
                        [faces[row], outlines[row], shadows[row]] = self.parts(strip, y).map(trimmed);
                    }
                }
                for (rows, ink) in masks.iter().zip(inks).filter(|&(_, ink)| ink != 0) {
                    visit(piece, &rows[..height], bytemuck::must_cast(ink));
                }
            }
        }
    }

    /// Colours each strip that has any of the parts, and tells which those are.
    #[inline(always)]
    fn color_strips<const PARTS: usize>(
        &self,
        strips: Range<usize>,
        parts: impl Fn(usize) -> [u32; PARTS],
        inks: [u32; PARTS],
        colors: &mut [u32],
    ) -> Range<usize> {
        let mut used: Option<Range<usize>> = None;
        let rows = colors.as_chunks_mut::<4>().0.as_chunks_mut::<8>().0;
        for (strip, row) in strips.clone().zip(&mut rows[strips]) {
            let parts = parts(strip);
            if parts == [0; PARTS] {
                *row = [[0; 4]; 8];
                continue;
            }
            used = Some(used.map_or(strip, |used| used.start)..strip + 1);
            for (nibble, pixels) in row.iter_mut().enumerate() {
                let masks = parts.map(|bits| MASKS[(bits >> (4 * nibble) & 15) as usize]);
                *pixels =
                    std::array::from_fn(|x| (0..PARTS).fold(0, |color, part| color | masks[part][x] & inks[part]));
            }
        }
        used.unwrap_or_default()
    }
}

impl Stamper for BitLayer<'_> {
    /// The glyph, or its bold copy, must reach into the area.
    #[inline(always)]
    fn stamp(&mut self, _: usize, mark: Mark<'_>, ink: Area) {
        let Mark::Glyph(glyph) = mark else { return };
        if ink.width() <= STRIP {
            self.stamp_strip(&glyph.stencil.bits, ink)
        } else {
            self.stamp_wide(&glyph.stencil, ink)
        }
        self.inked = self.inked.union(Area { right: ink.right + i64::from(self.bold), ..ink });
    }

    /// Every glyph of a line covers the same rows here, so nothing is clipped or counted, and each load finds the store
    /// before it whole.
    fn stamp_plain_run(&mut self, bytes: &[u8], (left, line_top): (i64, i64)) -> Run {
        let Some(ascii @ Ascii { stencils: Some(stencils), .. }) = self.font.ascii() else { return Run::default() };
        let (reach, bold) = (self.font.reach(), self.bold);
        let (top, spare_bottom) = (line_top - reach.up, self.area.bottom + Stencil::BATCH as i64);
        if left < self.area.left || top < self.area.top || top + Ascii::ROWS as i64 > spare_bottom {
            return Run::default();
        }
        let (first_word, offset, strip_len) = (self.index(0, top), left - self.left(), self.strip_len);
        let (words, is_low) = (&mut self.words[first_word..], reach.up + reach.down <= 12);
        let mut run = Run::default();
        for offset in offset..=offset + i64::from(bold) {
            run = ascii.walk(bytes, bold.into(), self.area.right - 1 - left, |code, x| {
                let (strip, shift) = ((offset + x) as usize / STRIP as usize, (offset + x) & (STRIP - 1));
                let words: &mut [u64; Ascii::ROWS] = &mut words[strip * strip_len..].as_chunks_mut().0[0];
                let (words, rows) = (words.as_chunks_mut::<4>().0, stencils[code].0.as_chunks::<4>().0);
                for batch in (0..4).filter(|&batch| batch < 3 || !is_low) {
                    // Working on copies tells the compiler that no store changes a later row, so it uses vectors.
                    let (before, rows) = (words[batch], rows[batch]);
                    words[batch] = std::array::from_fn(|row| before[row] | rows[row] << shift);
                }
            });
        }
        let right = left + run.width + ascii.reach_right + i64::from(bold);
        let ink = Area { left, top, right, bottom: line_top + reach.down };
        if run.count > 0 && !ink.is_empty() {
            self.inked = self.inked.union(ink);
        }
        run
    }
}

impl Layer for BitLayer<'_> {
    #[inline(always)]
    fn left(&self) -> i64 {
        self.area.left + MARGIN - 2 * STRIP
    }

    fn color_row(&self, y: i64, columns: Range<i64>, colors: &mut [u32]) -> Range<i64> {
        let strips = self.strip_of(columns.start)..self.strip_of(columns.end - 1) + 1;
        let used = if self.outline.is_none() && self.shadow.is_none() {
            self.color_strips(strips, |strip| [self.face(strip, y)], [self.face], colors)
        } else {
            let inks = self.inks();
            self.color_strips(strips, |strip| self.parts(strip, y), inks, colors)
        };
        let [start, end] = [used.start, used.end].map(|strip| self.left() + strip as i64 * STRIP);
        start.max(columns.start)..end.min(columns.end)
    }

    fn class(&self) -> AlphaClass {
        let inks = self.inks();
        AlphaClass::of_colors(bytemuck::must_cast_slice(&inks))
    }

    fn inked(&self) -> Area {
        self.inked
    }

    fn wipe(&mut self) {
        let inked = self.inked;
        let rows = inked.top.max(self.area.top)..inked.bottom.min(self.area.bottom + Stencil::BATCH as i64);
        for strip in
            self.strip_of(inked.left.max(self.area.left - STRIP))..=self.strip_of(inked.right.min(self.area.right) - 1)
        {
            let (start, end) = (self.index(strip, rows.start), self.index(strip, rows.end));
            self.words[start..end].fill(0);
        }
    }
}
