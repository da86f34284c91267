//! Text with soft edges or more than one colour, at a byte of alpha for each pixel.
//!
//! Each loop is written over whole chunks and without branches, so that the compiler turns it into vector code. They are
//! plain loops because `array::from_fn` was left as a call for each chunk.

use super::Text;
use super::layout::{Mark, Stamper};
use super::paint::{Layer, NO_INK};
use super::words::Words;
use crate::color::{Color, div255};
use crate::geometry::Area;
use crate::image::ImageView;
use crate::raster::{AlphaClass, Shade};
use crate::sheet::{Glyph, Stencil};
use std::ops::Range;

const CHUNK: usize = Stencil::CHUNK;

/// How much of each pixel of a chunk something takes, in 255ths.
type Shares = [u8; CHUNK];

/// Colours with red in the low byte, as [`Color::to_bits`] gives them.
type Colors = [u32; CHUNK];

pub(super) struct ByteLayer<'a> {
    alphas: &'a mut [u8],
    /// The tinted colour of each pixel that has any alpha. Without it, all have the text's colour.
    faces: Option<&'a mut [u32]>,
    /// Each row has one more chunk on the left of this, and two on the right.
    area: Area,
    stride: usize,
    inked: Area,
    text: &'a Text<'a>,
}

impl<'a> ByteLayer<'a> {
    /// How many pixels an area needs.
    pub fn len(area: Area) -> usize {
        (area.width() as usize + 3 * CHUNK) * area.height() as usize
    }

    /// The alphas must all be 0.
    pub fn new(alphas: &'a mut [u8], faces: Option<&'a mut [u32]>, area: Area, text: &'a Text<'a>) -> Self {
        Self { alphas, faces, area, stride: area.width() as usize + 3 * CHUNK, inked: NO_INK, text }
    }

    #[inline(always)]
    fn index(&self, x: i64, y: i64) -> usize {
        (y - self.area.top) as usize * self.stride + (x - self.left()) as usize
    }

    /// Where glyphs overlap, the more opaque pixel stays, or the earlier of equals.
    #[inline]
    fn stamp_glyph(&mut self, glyph: &Glyph, ink: Area, color: Color) {
        if self.faces.is_some() {
            self.stamp_texels(glyph.ink.texels().view(), ink, color);
        } else {
            self.stamp_alphas(&glyph.stencil.alphas, ink);
        }
    }

    fn stamp_alphas(&mut self, alphas: &[Shares], ink: Area) {
        let part = ink.intersect(self.area);
        if part.is_empty() {
            return;
        }
        // Whole chunks are stamped. What they have beyond the area falls in the padding.
        let row_len = (ink.width() as usize).div_ceil(CHUNK);
        for chunk in (part.left - ink.left) as usize / CHUNK..((part.right - ink.left) as usize).div_ceil(CHUNK) {
            let mut to = self.index(ink.left + (chunk * CHUNK) as i64, part.top);
            let mut from = (part.top - ink.top) as usize * row_len + chunk;
            for _ in part.rows() {
                let merged = greater(self.shares(to), alphas[from]);
                self.alphas[to..to + CHUNK].copy_from_slice(&merged);
                (to, from) = (to + self.stride, from + row_len);
            }
        }
    }

    /// The layer must have faces.
    fn stamp_texels(&mut self, texels: ImageView<'_>, ink: Area, tint: Color) {
        let part = ink.intersect(self.area);
        if part.is_empty() {
            return;
        }
        let (start, len) = (self.index(part.left, part.top), part.width() as usize);
        let Some(faces) = self.faces.as_deref_mut() else { return };
        // A glyph has few colours, and most have one, so the last that was tinted is remembered.
        let (mut plain, mut tinted) = (Color::WHITE, tint.to_bits());
        for (y, start) in part.rows().zip((start..).step_by(self.stride)) {
            let source = &texels.row((y - ink.top) as usize)[(part.left - ink.left) as usize..][..len];
            let pixels = self.alphas[start..][..len].iter_mut().zip(&mut faces[start..][..len]);
            for ((alpha, face), &texel) in pixels.zip(source) {
                if (texel.a != 0) & (texel.with_alpha(255) != plain) {
                    plain = texel.with_alpha(255);
                    tinted = Shade { tint, ..Shade::NONE }.apply(plain).to_bits();
                }
                *face = std::hint::select_unpredictable(texel.a > *alpha, tinted, *face);
                *alpha = texel.a.max(*alpha);
            }
        }
    }

    #[inline(always)]
    fn shares(&self, at: usize) -> Shares {
        self.alphas[at..at + CHUNK].as_chunks().0[0]
    }

    /// The greatest alpha among each pixel and the eight around it.
    #[inline(always)]
    fn around(&self, at: usize) -> Shares {
        let mut around = [0; CHUNK];
        for at in [at - self.stride, at, at + self.stride] {
            around = greater(greater(around, self.shares(at - 1)), greater(self.shares(at), self.shares(at + 1)));
        }
        around
    }

    /// The colours to blend for the chunk at an index, unless all are invisible.
    #[inline(always)]
    fn color_chunk(&self, at: usize) -> Option<Colors> {
        let Text { color, outline, shadow, opacity, .. } = *self.text;
        let (face, caster) = (self.shares(at), at.wrapping_sub(self.stride + 1));
        let outlined = if outline.is_some() { self.around(at) } else { [0; CHUNK] };
        let shadowed = match (shadow, outline) {
            (None, _) => [0; CHUNK],
            (Some(_), None) => self.shares(caster),
            (Some(_), Some(_)) => self.around(caster),
        };
        if greater(greater(face, outlined), shadowed) == [0; CHUNK] {
            return None;
        }
        let faces =
            self.faces.as_ref().map_or([color.to_bits(); CHUNK], |faces| faces[at..at + CHUNK].as_chunks().0[0]);
        // From the back to the front. The first part has nothing beneath it, so it only needs fading.
        let mut colors = None;
        let mut put = |above: Colors, shares: Shares| {
            colors = Some(colors.map_or_else(|| faded(above, shares), |beneath| cover(beneath, above, shares)));
        };
        for (color, shares) in [(shadow, shadowed), (outline, outlined)] {
            if let Some(color) = color {
                put([color.to_bits(); CHUNK], shares);
            }
        }
        put(faces, face);
        if opacity == 255 { colors } else { colors.map(|colors| faded(colors, [opacity; CHUNK])) }
    }
}

impl Stamper for ByteLayer<'_> {
    fn stamp(&mut self, at: usize, mark: Mark<'_>, ink: Area) {
        let boldness = i64::from(self.text.bold);
        match mark {
            Mark::Icon(icon) => self.stamp_texels(icon.texels().view(), ink, Color::WHITE),
            Mark::Glyph(glyph) => {
                let own_color = if let Words::Rich(rich) = self.text.words { rich.color_at(at) } else { None };
                let color = own_color.unwrap_or(self.text.color);
                (0..=boldness).for_each(|shift| self.stamp_glyph(glyph, ink.moved((shift, 0)), color));
            }
        }
        self.inked = self.inked.union(Area { right: ink.right + boldness, ..ink });
    }
}

impl Layer for ByteLayer<'_> {
    #[inline(always)]
    fn left(&self) -> i64 {
        self.area.left - CHUNK as i64
    }

    fn color_row(&self, y: i64, columns: Range<i64>, colors: &mut [u32]) -> Range<i64> {
        let mut used: Option<Range<i64>> = None;
        let chunks = colors[(columns.start - self.left()) as usize..].as_chunks_mut().0;
        for (x, chunk) in columns.clone().step_by(CHUNK).zip(chunks) {
            *chunk = match self.color_chunk(self.index(x, y)) {
                Some(colors) => {
                    used = Some(used.map_or(x, |used| used.start)..columns.end.min(x + CHUNK as i64));
                    colors.map(u32::to_le)
                }
                None => [0; CHUNK],
            };
        }
        used.unwrap_or_default()
    }

    fn class(&self) -> AlphaClass {
        AlphaClass::Translucent
    }

    fn inked(&self) -> Area {
        self.inked
    }

    fn wipe(&mut self) {
        let padded = Area { left: self.left(), right: self.area.right + CHUNK as i64, ..self.area };
        let part = self.inked.intersect(padded);
        for y in part.rows() {
            let start = self.index(part.left, y);
            self.alphas[start..][..part.width() as usize].fill(0);
        }
    }
}

#[inline(always)]
fn greater(mut a: Shares, b: Shares) -> Shares {
    for x in 0..CHUNK {
        a[x] = a[x].max(b[x]);
    }
    a
}

/// Multiplies the alphas by the shares.
#[inline(always)]
fn faded(mut colors: Colors, shares: Shares) -> Colors {
    for x in 0..CHUNK {
        colors[x] = colors[x] & 0xff_ffff | div255((colors[x] >> 24) * u32::from(shares[x])) << 24;
    }
    colors
}

/// `above` takes the place of `beneath` in its share of each pixel. So nothing shows through a translucent colour.
#[inline(always)]
fn cover(mut beneath: Colors, above: Colors, shares: Shares) -> Colors {
    let mut partial = 0;
    for share in shares {
        // Only 0 and 255 leave no bit set.
        partial |= share.wrapping_add(1) & 0xfe;
    }
    if partial != 0 {
        return cover_softly(&beneath, &above, &shares);
    }
    for x in 0..CHUNK {
        beneath[x] = std::hint::select_unpredictable(shares[x] != 0, above[x], beneath[x]);
    }
    beneath
}

/// Each channel is the mean of the two, weighted by alpha times share, and rounded.
///
/// `f32` is exact here. Every sum is a whole number under 2²⁴, and a quotient that is not whole is at least 1/65025 from
/// one that is, which is more than a division under 256 can round by.
#[inline(never)]
fn cover_softly(beneath: &Colors, above: &Colors, shares: &Shares) -> Colors {
    // Adding 2²³ rounds to a whole number in the low bits. Unlike `as`, that has a vector instruction on every CPU.
    const ROUNDER: f32 = (1 << 23) as f32;
    let floor = |x: f32| ((x + ROUNDER).to_bits() - u32::from(x + ROUNDER - ROUNDER > x)) & 255;
    let float = |whole: u32| whole as i32 as f32;
    let mut colors = [0; CHUNK];
    for x in 0..CHUNK {
        let share = u32::from(shares[x]);
        let (upper, lower) = ((above[x] >> 24) * share, (beneath[x] >> 24) * (255 - share));
        let (half, total) = (float((upper + lower) / 2), float((upper + lower).max(1)));
        let channel = |shift: u32| {
            let sum = float(above[x] >> shift & 255) * float(upper) + float(beneath[x] >> shift & 255) * float(lower);
            floor((sum + half) / total) << shift
        };
        colors[x] = channel(0) | channel(8) | channel(16) | div255(upper + lower) << 24;
    }
    colors
}
