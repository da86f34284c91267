//! Drawing a list without painting what ends up hidden. The result is exactly that of painting everything.
//!
//! A survey goes front to back over a map with one bit for each pixel, set where something opaque is in front. It
//! notes which rows of each sprite can be seen, and those are then painted back to front. The map and the sprites are
//! stored as strips 16 pixels wide, so one vector holds a patch of 16 or 32 rows and one comparison tests them all.

use super::Canvas;
use super::glimpse::{Glimpse, paint_glimpses};
use super::lanes::Lanes;
use crate::color::Color;
use crate::geometry::Area;
use crate::raster::DrawList;
use crate::raster::list::Entry;
use crate::raster::outline::{Outline, STRIP, TALLEST_PATCH};
use crate::raster::painter::Painter;
use fearless_simd::prelude::*;
use fearless_simd::{u16x16, u32x8};
use std::ops::Range;

/// A SIMD level's token, with the vectors that it culls with.
pub(in crate::raster) trait Culler: Simd {
    /// Some rows of a strip, each with its leftmost pixel in its lowest bit.
    type Patch: SimdInt<Self, Element = u16>;
    type Numbers: SimdInt<Self, Element = u32>;

    /// The positions of the set bits, lowest first. There are no more bits than lanes.
    fn set_bits(self, bits: u32) -> Self::Numbers;
}

impl<S: Lanes> Culler for S {
    type Patch = u16x16<S>;
    type Numbers = u32x8<S>;

    #[inline(always)]
    fn set_bits(self, bits: u32) -> u32x8<S> {
        self.widen_bytes(SET_BITS[usize::from(bits as u8)])
    }
}

static SET_BITS: [[u8; 8]; 256] = {
    let (mut table, mut byte) = ([[0; 8]; 256], 0);
    while byte < 256 {
        let (mut bits, mut found) = (byte, 0);
        while bits != 0 {
            table[byte][found] = usize::trailing_zeros(bits) as u8;
            (bits, found) = (bits & (bits - 1), found + 1);
        }
        byte += 1;
    }
    table
};

/// How many strips of the map lie beside the clip, on either side.
const BORDER: usize = 2;

/// Memory that culling keeps from frame to frame.
#[derive(Clone, Debug, Default)]
pub(in crate::raster) struct CullScratch {
    hidden: Vec<u16>,
    glimpses: Vec<Glimpse>,
}

/// The map of hidden pixels. It reaches past the clip on every side, and all of that border is hidden.
struct Hidden<'a> {
    strips: &'a mut [u16],
    /// The border below one strip is the border above the next.
    strip_length: u32,
}

impl<'a> Hidden<'a> {
    fn new(storage: &'a mut Vec<u16>, clip: Area) -> Self {
        let (left, right, length) = (clip.left as usize, clip.right as usize, clip.bottom as usize + TALLEST_PATCH);
        storage.clear();
        storage.resize((right.div_ceil(STRIP) + 2 * BORDER) * length + TALLEST_PATCH, !0);
        for x in (left / STRIP * STRIP..right).step_by(STRIP) {
            let inside = (1_u32 << STRIP.min(right - x)) - (1 << left.saturating_sub(x));
            storage[(x / STRIP + BORDER) * length..][TALLEST_PATCH + clip.top as usize..length].fill(!inside as u16);
        }
        Self { strips: storage, strip_length: length as u32 }
    }

    /// Where the patch starts whose top row holds (`x`, `y`).
    #[inline(always)]
    fn index(&self, x: i32, y: i32) -> u32 {
        ((x >> 4) + BORDER as i32) as u32 * self.strip_length + (y + TALLEST_PATCH as i32) as u32
    }

    #[inline(always)]
    fn patch<S: Culler>(&mut self, index: u32) -> &mut [u16] {
        &mut self.strips[index as usize..index as usize + S::Patch::LEN]
    }
}

/// Draws a list within the `clip` that it was recorded with. `backdrop` is a clear of the whole canvas that is still
/// to be done. Draws that cannot be culled go to the `painter`, in their turn.
pub(in crate::raster) fn draw_culled<S: Culler>(
    simd: S,
    mut canvas: Canvas<'_>,
    (list, clip, backdrop): (&DrawList<'_>, Area, Option<Color>),
    scratch: &mut CullScratch,
    painter: &mut Painter,
) {
    let count = loop {
        let mut hidden = Hidden::new(&mut scratch.hidden, clip);
        let glimpses = &mut *scratch.glimpses;
        let survey = Survey { hidden: Hidden { strips: hidden.strips, ..hidden }, glimpses, count: 0 };
        if let Some(count) = vectorized!(simd, survey.run(simd, &list.entries, clip)) {
            if let Some(color) = backdrop {
                vectorized!(simd, clear_gaps(simd, canvas.reborrow(), &mut hidden, clip, color));
            }
            break count;
        }
        scratch.glimpses.resize((2 * scratch.glimpses.len()).max(4 * list.entries.len()), Glimpse::default());
    };
    paint_glimpses(simd, canvas, list, &scratch.glimpses[..count], (painter, clip));
}

struct Survey<'a> {
    hidden: Hidden<'a>,
    /// Filled from front to back.
    glimpses: &'a mut [Glimpse],
    count: usize,
}

impl Survey<'_> {
    /// Tells how many glimpses there are, unless they do not fit.
    #[inline(always)]
    fn run<S: Culler>(mut self, simd: S, entries: &[Entry<'_>], clip: Area) -> Option<usize> {
        let mut index = entries.len();
        for entry in entries.iter().rev() {
            index -= 1;
            match entry.outline() {
                Some(outline) if entry.hides && outline.solid => {
                    self.visit::<S, true>(simd, (index, entry, outline), clip)?
                }
                Some(outline) => self.visit::<S, false>(simd, (index, entry, outline), clip)?,
                None => self.note(Glimpse::new(index, 0, 0), 1)?,
            }
        }
        Some(self.count)
    }

    /// A `SOLID` entry hides whatever it shows on.
    #[inline(always)]
    fn visit<S: Culler, const SOLID: bool>(
        &mut self,
        simd: S,
        (index, entry, outline): (usize, &Entry<'_>, &Outline),
        clip: Area,
    ) -> Option<()> {
        let ((left, top), rows) = (entry.corner, S::Patch::LEN);
        let (shift, hides) = (left as u32 & 15, if entry.hides { !0 } else { 0 });
        // Shifted into place, a patch of the sprite lies on two of the map.
        macro_rules! shifted {
            ($patch:expr, $row:expr) => {{
                let bits = S::Patch::from_slice(simd, &$patch.0[$row % TALLEST_PATCH / rows * rows..][..rows]);
                [bits << shift, bits >> 1 >> (15 - shift)]
            }};
        }
        macro_rules! look_along {
            ($first:expr, $count:expr, $row:expr) => {
                let start = $row / TALLEST_PATCH * usize::from(outline.strips) + $first;
                let mut at = self.hidden.index(left + ($first * STRIP) as i32, top + $row as i32);
                let mut first = S::Patch::from_slice(simd, self.hidden.patch::<S>(at));
                for (step, patch) in outline.visible[start..start + $count].iter().enumerate() {
                    let (visible, next) = (shifted!(patch, $row), at + self.hidden.strip_length);
                    let opaque = if SOLID { visible } else { shifted!(outline.opaque[start + step], $row) };
                    let opaque = if SOLID { opaque } else { [opaque[0] & hides, opaque[1] & hides] };
                    let second = S::Patch::from_slice(simd, self.hidden.patch::<S>(next));
                    (first | opaque[0]).store_slice(self.hidden.patch::<S>(at));
                    let seen = visible[0] & !first | visible[1] & !second;
                    self.note(Glimpse::new(index, $first + step, $row), rows_with_bits::<S>(seen))?;
                    (first, at) = (second | opaque[1], next);
                }
                first.store_slice(self.hidden.patch::<S>(at));
            };
        }
        let height = usize::from(outline.height);
        macro_rules! look_at_small {
            ($strips:literal) => {{
                look_along!(0, $strips, 0);
                if height > rows {
                    look_along!(0, $strips, rows);
                }
            }};
        }
        // The smallest sprites come in the largest numbers, and never reach past the border.
        match outline.strips {
            1 if height <= TALLEST_PATCH => look_at_small!(1),
            2 if height <= TALLEST_PATCH => look_at_small!(2),
            count => {
                let strips = strips_within(left, count.into(), clip.left as i32..clip.right as i32);
                let mut row = (clip.top as i32 - top).max(0) as usize / rows * rows;
                while row < height.min((clip.bottom as i32 - top) as usize) {
                    look_along!(strips.start, strips.end - strips.start, row);
                    row += rows;
                }
            }
        }
        Some(())
    }

    #[inline(always)]
    fn note(&mut self, glimpse: Glimpse, rows: u32) -> Option<()> {
        // Always written and not always kept, as a branch here would be a coin toss.
        *self.glimpses.get_mut(self.count)? = glimpse.showing(rows);
        self.count += usize::from(rows != 0);
        Some(())
    }
}

/// Which of `count` strips from pixel `start` on meet `pixels`.
#[inline(always)]
fn strips_within(start: i32, count: usize, pixels: Range<i32>) -> Range<usize> {
    (pixels.start - start).max(0) as usize / STRIP..count.min(((pixels.end - start) as usize).div_ceil(STRIP))
}

#[inline(always)]
fn rows_with_bits<S: Culler>(patch: S::Patch) -> u32 {
    (!patch.simd_eq(0)).to_bitmask() as u32
}

/// Clears only the rows of strips that will not be painted over.
#[inline(always)]
fn clear_gaps<S: Culler>(simd: S, canvas: Canvas<'_>, hidden: &mut Hidden<'_>, clip: Area, color: Color) {
    for y in (0..clip.bottom as usize).step_by(S::Patch::LEN) {
        for x in (0..canvas.width).step_by(STRIP) {
            let patch = S::Patch::from_slice(simd, hidden.patch::<S>(hidden.index(x as i32, y as i32)));
            let mut gaps = rows_with_bits::<S>(!patch);
            while gaps != 0 {
                let start = (y + gaps.trailing_zeros() as usize) * canvas.width + x;
                canvas.pixels[start..start + STRIP].fill(color);
                gaps &= gaps - 1;
            }
        }
    }
}
