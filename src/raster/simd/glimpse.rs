//! Painting the rows that a survey found visible.
//!
//! A glimpse has only a few rows, and a loop over each would end in a mispredicted branch, with the next loads waiting
//! behind it. So the rows of many glimpses are queued without a branch, then painted in one long loop.

use super::cull::Culler;
use super::lanes::{Lanes, chunk_at};
use super::ops::{Op, with_op};
use super::{CHUNK, Canvas};
use crate::color::Color;
use crate::geometry::Area;
use crate::raster::level::{Engine, dispatch, drawn_wide};
use crate::raster::list::{Entry, Extra};
use crate::raster::outline::{STRIP, TALLEST_PATCH, Window};
use crate::raster::painter::Painter;
use crate::raster::{AlphaClass, DrawList, Paint};
use fearless_simd::prelude::*;
use std::ops::Range;

/// The visible rows of one patch of one entry.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Glimpse {
    entry: u32,
    strip: u16,
    /// The patch's first row, counted from the entry's.
    top: u16,
    /// The top row is the lowest bit.
    rows: u32,
}

impl Glimpse {
    /// Of nothing yet.
    #[inline(always)]
    pub fn new(entry: usize, strip: usize, top: usize) -> Self {
        Self { entry: entry as u32, strip: strip as u16, top: top as u16, rows: 0 }
    }

    #[inline(always)]
    pub fn showing(self, rows: u32) -> Self {
        Self { rows, ..self }
    }
}

/// The most glimpses in one batch: as many as a byte can tell apart.
const BATCH: usize = 256;

/// The most rows in one batch.
const ROWS: usize = 2048;

/// How many rows ahead of the painting their pixels are asked for.
const AHEAD: usize = 24;

pub(super) struct Queue<'a> {
    /// For each glimpse: its texels from the first column within the clip, and a bit for each column that is.
    sources: [&'a Window; BATCH],
    inside: [u16; BATCH],
    /// For each row, in painting order: a byte for its glimpse and one for its start in the window, and where it starts
    /// in the canvas.
    from: [u32; ROWS + TALLEST_PATCH],
    to: [u32; ROWS + TALLEST_PATCH],
    length: usize,
    /// Whether any source is translucent. If so all are blended, which is right for cutouts too.
    translucent: bool,
}

/// Paints `glimpses` from the last to the first.
pub(super) fn paint_glimpses<S: Culler>(
    simd: S,
    mut canvas: Canvas<'_>,
    list: &DrawList<'_>,
    mut glimpses: &[Glimpse],
    (painter, clip): (&mut Painter, Area),
) {
    static BLANK: Window = [Color::TRANSPARENT; _];
    let mut queue =
        Queue { sources: [&BLANK; _], inside: [0; _], from: [0; _], to: [0; _], length: 0, translucent: false };
    while let Some(last) = glimpses.last() {
        let (entry, mut taken) = (&list.entries[last.entry as usize], 1);
        if entry.has_outline() {
            let columns = (clip.left as i32..clip.right as i32, canvas.width as u32);
            taken = vectorized!(simd, queue.fill(simd, glimpses, (&list.entries, entry.extra), columns));
            queue.paint(painter.engine, list.paint(entry), canvas.reborrow());
        } else {
            painter.draw(canvas.reborrow(), &list.blit(entry), clip);
        }
        glimpses = &glimpses[..glimpses.len() - taken];
    }
}

impl<'a> Queue<'a> {
    /// Queues the last glimpses, as far as they share `extra` and so their paint, and tells how many that was.
    #[inline(always)]
    fn fill<S: Culler>(
        &mut self,
        simd: S,
        glimpses: &[Glimpse],
        (entries, extra): (&[Entry<'a>], Extra),
        (clip, width): (Range<i32>, u32),
    ) -> usize {
        let (mut taken, mut length, mut solid) = (0, 0, true);
        for glimpse in glimpses[glimpses.len().saturating_sub(BATCH)..].iter().rev() {
            let entry = &entries[glimpse.entry as usize];
            let Some(outline) = entry.outline().filter(|_| entry.extra == extra && length + S::Patch::LEN <= ROWS)
            else {
                break;
            };
            let (strip, top) = (u32::from(glimpse.strip), u32::from(glimpse.top));
            let x = entry.corner.0 + (strip * STRIP as u32) as i32;
            let (left, first_row) = (x.max(clip.start), (top * outline.row_step) >> 16);
            self.sources[taken % BATCH] = outline.window(strip, ((left - x) as u32, first_row));
            self.inside[taken % BATCH] = !(!0_u32 << ((x + STRIP as i32).min(clip.end) - left)) as u16;
            // A row of texels is eight pairs long.
            let from = (taken as u32).wrapping_sub(first_row << 11);
            let (to, lanes) = ((entry.corner.1 * width as i32 + left) as u32, S::Numbers::LEN);
            for first in (0..S::Patch::LEN).step_by(lanes) {
                let bits = glimpse.rows >> first & ((1 << lanes) - 1);
                let (rows, place) = (simd.set_bits(bits) + (top + first as u32), length..length + lanes);
                (((rows * outline.row_step) >> 16 << 11) + from).store_slice(&mut self.from[place.clone()]);
                (rows * width + to).store_slice(&mut self.to[place]);
                length += bits.count_ones() as usize;
                if usize::from(outline.height) <= first + lanes {
                    break;
                }
            }
            (taken, solid) = (taken + 1, solid & outline.solid);
        }
        (self.length, self.translucent) = (length, !solid);
        taken
    }

    #[inline(always)]
    pub fn rows(&self) -> Range<usize> {
        0..self.length.min(ROWS)
    }

    /// A row's texels, and a bit for each that is within the clip.
    #[inline(always)]
    fn source(&self, row: usize) -> (&'a [Color; STRIP], u16) {
        let [glimpse, pairs, ..] = self.from[row].to_le_bytes();
        let texels = &self.sources[usize::from(glimpse)][2 * usize::from(pairs)..][..STRIP];
        (&texels.as_chunks().0[0], self.inside[usize::from(glimpse)])
    }

    /// The texels of the row that is painted a little after this one.
    #[inline(always)]
    pub fn ahead(&self, row: usize) -> &'a [Color] {
        self.source(row + AHEAD).0
    }

    /// A row's texels, a bit for each that is within the clip, and the pixels that they go onto.
    #[inline(always)]
    pub fn row<'p>(&self, row: usize, pixels: &'p mut [Color]) -> (&'a [Color; STRIP], u16, &'p mut [Color; STRIP]) {
        let ((texels, inside), to) = (self.source(row), self.to[row] as usize);
        (texels, inside, &mut pixels[to..to + STRIP].as_chunks_mut().0[0])
    }

    fn paint(&self, engine: Engine, paint: Paint, Canvas { pixels, opaque, .. }: Canvas<'_>) {
        let class = if self.translucent { AlphaClass::Translucent } else { AlphaClass::Cutout };
        if !drawn_wide!(engine, |simd| {
            super::wide::paint_queue(simd, self, super::ops::Choice::new(paint, class, opaque), pixels)
        }) {
            dispatch!(engine,
                |simd| with_op!(paint, class, opaque, |op| vectorized!(simd, self.paint_chunks(simd, op, pixels))),
                else unreachable!("the reference does not cull"));
        }
    }

    #[inline(always)]
    fn paint_chunks<S: Lanes>(&self, simd: S, op: impl Op<S>, pixels: &mut [Color]) {
        static KEPT: [[Color; STRIP]; 2] = [[Color::WHITE; STRIP], [Color::TRANSPARENT; STRIP]];
        for row in self.rows() {
            simd.prefetch(self.ahead(row), 0);
            simd.prefetch(pixels, self.to[row + AHEAD] as usize);
            simd.prefetch(pixels, self.to[row + AHEAD] as usize + STRIP - 1);

            let (texels, inside, chunks) = self.row(row, pixels);
            let (texels, chunks) = (texels.as_chunks().0, chunks.as_chunks_mut().0);
            let (mut left, mut right) = (simd.load(&texels[0]), simd.load(&texels[1]));
            // Few rows meet the edge of the clip.
            if inside != !0 {
                let kept = &KEPT.as_flattened()[inside.leading_zeros() as usize..];
                (left, right) = (left & simd.load(chunk_at(kept, 0)), right & simd.load(chunk_at(kept, CHUNK)));
            }
            op.paint(simd, left, &mut chunks[0]);
            op.paint(simd, right, &mut chunks[1]);
        }
    }
}
