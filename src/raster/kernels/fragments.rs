//! Painting the rows that a survey found visible.
//!
//! A fragment has only a few rows, and a loop over each would end in a mispredicted branch, with the next loads waiting
//! behind it. So the rows of many fragments are queued without a branch, then painted in one long loop.

use super::cull::CulledList;
use super::lanes::Lanes;
use super::ops::{Fused, General, Op, with_op};
use crate::color::Color;
use crate::raster::canvas::Canvas;
use crate::raster::list::{Entry, Extra};
use crate::raster::strips::{STRIP, TALLEST_PATCH, Window};
use crate::raster::{AlphaClass, Paint};
use fearless_simd::prelude::*;
use std::ops::Range;

/// The visible rows of one patch of one entry.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Fragment {
    entry: u32,
    strip: u16,
    /// The patch's first row, counted from the entry's.
    top: u16,
    /// A bit for each visible row, with the top row in the lowest.
    rows: u32,
}

impl Fragment {
    /// Stands in for the number of a strip, in the fragment of an entry that has none.
    const WHOLE: u16 = u16::MAX;

    /// Starts with no visible rows.
    #[inline(always)]
    pub fn new(entry: usize, strip: usize, top: usize) -> Self {
        Self { entry: entry as u32, strip: strip as u16, top: top as u16, rows: 0 }
    }

    /// All of an entry that cannot be culled.
    #[inline(always)]
    pub fn whole(entry: usize) -> Self {
        Self::new(entry, Self::WHOLE.into(), 0)
    }

    #[inline(always)]
    pub fn showing(self, rows: u32) -> Self {
        Self { rows, ..self }
    }
}

/// The most fragments in the queue: as many as a byte can tell apart.
const FRAGMENTS: usize = 256;

/// The most rows in the queue.
const ROWS: usize = 2048;

/// How many rows ahead of the painting their memory is asked for.
const AHEAD: usize = 24;

/// Rows that wait to be painted, all with one paint.
struct Queue<'a> {
    /// For each fragment, its texels from the first column within the clip, and how many columns are within it.
    sources: [&'a Window; FRAGMENTS],
    widths: [u8; FRAGMENTS],
    /// For each row in painting order, a byte for its fragment and one for its start in the window, in pairs of texels.
    from: [u32; ROWS + TALLEST_PATCH],
    /// For each row, where it starts in the canvas.
    to: [u32; ROWS + TALLEST_PATCH],
    length: usize,
    /// Whether any source is translucent. If so all are blended, which is right for cutouts too.
    translucent: bool,
}

/// Paints `fragments` from the last to the first, and tells how many of them were whole entries.
#[inline(always)]
pub(super) fn paint_fragments<S: Lanes>(
    simd: S,
    canvas: &mut Canvas,
    CulledList { list, clip, paint_whole, .. }: CulledList<'_, '_>,
    mut fragments: &[Fragment],
) -> usize {
    static BLANK: Window = [Color::TRANSPARENT; _];
    let queue =
        &mut Queue { sources: [&BLANK; _], widths: [0; _], from: [0; _], to: [0; _], length: 0, translucent: false };
    let mut whole = 0;
    while let Some((last, before)) = fragments.split_last() {
        let entry = &list.entries[last.entry as usize];
        if last.strip == Fragment::WHOLE {
            paint_whole(canvas, entry);
            (fragments, whole) = (before, whole + 1);
            continue;
        }
        let (filling, columns) = (&mut *queue, (clip.left as i32..clip.right as i32, canvas.width as u32));
        let taken = vectorized!(simd, filling.fill(simd, fragments, (&list.entries, entry.extra), columns));
        queue.paint(simd, list.paint(entry), canvas);
        fragments = &fragments[..fragments.len() - taken];
    }
    whole
}

impl<'a> Queue<'a> {
    /// Queues the last fragments, as far as they share `extra` and so their paint, and tells how many that was.
    #[inline(always)]
    fn fill<S: Lanes>(
        &mut self,
        simd: S,
        fragments: &[Fragment],
        (entries, extra): (&[Entry<'a>], Extra),
        (clip, stride): (Range<i32>, u32),
    ) -> usize {
        let (mut taken, mut length, mut solid) = (0, 0, true);
        for fragment in fragments[fragments.len().saturating_sub(FRAGMENTS)..].iter().rev() {
            let entry = &entries[fragment.entry as usize];
            if entry.extra != extra || fragment.strip == Fragment::WHOLE || length + S::Shorts::LEN > ROWS {
                break;
            }
            let strips = entry.strips().expect("the survey made this fragment from the entry's strips");
            let (strip, top) = (u32::from(fragment.strip), u32::from(fragment.top));
            let x = entry.corner.0 + (strip * STRIP as u32) as i32;
            let (left, first_row) = (x.max(clip.start), (top * strips.row_step) >> 16);
            self.sources[taken % FRAGMENTS] = strips.window(strip, ((left - x) as u32, first_row));
            self.widths[taken % FRAGMENTS] = ((x + STRIP as i32).min(clip.end) - left) as u8;
            // A row of texels is eight pairs long, and pairs are counted in the second byte, so a row is `1 << 11`.
            let from = (taken as u32).wrapping_sub(first_row << 11);
            let to = (entry.corner.1 * stride as i32 + left) as u32;
            for first in [0, S::WIDTH] {
                // A whole vector of rows is stored, and the queue then grows by only those that are visible.
                let bits = fragment.rows >> first & ((1 << S::WIDTH) - 1);
                let (rows, place) = (simd.set_bits(bits) + (top + first as u32), length..length + S::WIDTH);
                (((rows * strips.row_step) >> 16 << 11) + from).store_slice(&mut self.from[place.clone()]);
                (rows * stride + to).store_slice(&mut self.to[place]);
                length += bits.count_ones() as usize;
                if usize::from(strips.height) <= S::WIDTH {
                    break;
                }
            }
            (taken, solid) = (taken + 1, solid & strips.solid);
        }
        (self.length, self.translucent) = (length, !solid);
        taken
    }

    /// A row's texels, and how many of them are within the clip.
    #[inline(always)]
    fn source(&self, row: usize) -> (&'a [Color], usize) {
        let [fragment, pairs, ..] = self.from[row].to_le_bytes();
        let texels = &self.sources[usize::from(fragment)][2 * usize::from(pairs)..][..STRIP];
        (texels, self.widths[usize::from(fragment)].into())
    }

    #[inline(always)]
    fn paint<S: Lanes>(&self, simd: S, paint: Paint, canvas: &mut Canvas) {
        let class = if self.translucent { AlphaClass::Translucent } else { AlphaClass::Cutout };
        let (opaque, pixels) = (canvas.opaque, canvas.pixels_mut());
        match Fused::matching(paint, class, opaque) {
            Some(fused) => with_op!(fused, |op| vectorized!(simd, self.paint_rows(simd, op, pixels))),
            None => vectorized!(simd, self.paint_rows(simd, General::new(paint, opaque), pixels)),
        }
    }

    #[inline(always)]
    fn paint_rows<S: Lanes>(&self, simd: S, op: impl Op<S>, pixels: &mut [Color]) {
        for row in 0..self.length.min(ROWS) {
            super::prefetch(self.source(row + AHEAD).0.as_ptr());
            simd.prefetch(pixels, self.to[row + AHEAD] as usize);
            simd.prefetch(pixels, self.to[row + AHEAD] as usize + STRIP - 1);

            let ((texels, width), to) = (self.source(row), self.to[row] as usize);
            let (texels, pixels) = (S::chunks(texels), S::chunks_mut(&mut pixels[to..to + STRIP]));
            for index in 0..STRIP / S::WIDTH {
                let mut chunk = simd.load(&texels[index]);
                // Few rows meet the edge of the clip, so a branch is quicker than making a mask of vectors.
                if S::HAS_MASK_REGISTERS {
                    chunk = simd.keep(!simd.lanes_from(width % 32), chunk);
                } else if width != STRIP {
                    chunk = simd.keep(simd.lane_numbers().simd_lt(width as i32 - (index * S::WIDTH) as i32), chunk);
                }
                op.paint(simd, chunk, &mut pixels[index]);
            }
        }
    }
}
