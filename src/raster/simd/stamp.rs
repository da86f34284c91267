//! Unscaled, unrotated draws: the path that most sprites and every tile take.

use super::lanes::{Chunk, Lanes, chunk_at, chunk_at_mut};
use super::ops::{AddPremultiplied, Op, Over, Select, with_op};
use super::{CHUNK, Canvas};
use crate::color::Color;
use crate::geometry::Area;
use crate::raster::{AlphaClass, Paint, Stamp};
use fearless_simd::prelude::*;

/// Draws a stamp that has no flip and no effect. This is all one function, as small sprites feel every call.
#[inline(always)]
pub(in crate::raster) fn stamp_plain<S: Lanes>(simd: S, canvas: Canvas<'_>, stamp: &Stamp<'_>, clip: &Area) {
    let stamp = &Stamp { flip: (false, false), ..*stamp };
    let (area, texels) = (stamp.area().intersect(*clip), stamp.texels.padded());
    match stamp.texels.class() {
        _ if area.is_empty() => {}
        AlphaClass::Opaque if area.width() >= CHUNK as i64 => copy(simd, canvas, stamp, area),
        AlphaClass::Opaque | AlphaClass::Cutout => blend::<S, _, false>(simd, Select, canvas, (stamp, texels), area),
        AlphaClass::Translucent if canvas.opaque => blend::<S, _, false>(simd, Over, canvas, (stamp, texels), area),
        AlphaClass::Translucent => self::stamp(simd, canvas, &{ *stamp }, Paint::PLAIN, clip),
    }
}

/// Draws a stamp without a call if it is a plain sum with no flip, and tells whether it was.
#[inline(always)]
pub(in crate::raster) fn stamp_added<S: Lanes>(
    simd: S,
    canvas: Canvas<'_>,
    stamp: &Stamp<'_>,
    paint: Paint,
    clip: &Area,
) -> bool {
    let Some(texels) = stamp.texels.for_adding(paint, canvas.opaque).filter(|_| !stamp.flip.0 & !stamp.flip.1) else {
        return false;
    };
    let area = stamp.area().intersect(*clip);
    if !area.is_empty() {
        blend::<S, _, false>(simd, AddPremultiplied, canvas, (&Stamp { flip: (false, false), ..*stamp }, texels), area);
    }
    true
}

/// Draws any stamp.
#[inline(never)]
pub(in crate::raster) fn stamp<S: Lanes>(simd: S, canvas: Canvas<'_>, stamp: &Stamp<'_>, paint: Paint, clip: &Area) {
    let area = stamp.area().intersect(*clip);
    if area.is_empty() {
        return;
    }
    macro_rules! either_way {
        ($op:expr, $texels:expr) => {
            if stamp.flip.0 {
                vectorized!(simd, blend::<S, _, true>(simd, $op, canvas, (stamp, $texels), area))
            } else {
                vectorized!(simd, blend::<S, _, false>(simd, $op, canvas, (stamp, $texels), area))
            }
        };
    }
    if let Some(premultiplied) = stamp.texels.for_adding(paint, canvas.opaque) {
        return either_way!(AddPremultiplied, premultiplied);
    }
    with_op!(paint, stamp.texels.class(), canvas.opaque, |op| either_way!(op, stamp.texels.padded()));
}

/// Where each row starts in the canvas and in the texels.
pub(super) struct Rows {
    to: usize,
    to_last: usize,
    to_step: usize,
    from: usize,
    /// Negative, and wrapping, when flipped in y.
    from_step: usize,
}

impl Rows {
    /// The rows of `area`, which is not empty, each `length` pixels long from column `x`.
    #[inline(always)]
    pub fn new(canvas: &Canvas<'_>, stamp: &Stamp<'_>, area: Area, x: i64, length: usize) -> Self {
        let (from, from_step) = stamp.locate((x, area.top), length);
        let [to, to_last] = [area.top, area.bottom - 1].map(|y| y as usize * canvas.width + x as usize);
        Self { to, to_last, to_step: canvas.width, from, from_step }
    }

    #[inline(always)]
    pub fn each(mut self, pixels: &mut [Color], texels: &[Color], length: usize, row: impl Fn(&mut [Color], &[Color])) {
        // Cut off like this, running out of pixels ends the loop, so that needs no check of its own.
        let mut pixels = &mut pixels[self.to..self.to_last + length];
        loop {
            // With its top bit clear the start cannot overflow, which leaves one bounds check of two.
            let from = self.from & usize::MAX >> 1;
            row(&mut pixels[..length], &texels[from..from + length]);
            self.from = self.from.wrapping_add(self.from_step);
            if pixels.len() < self.to_step + length {
                break;
            }
            pixels = &mut pixels[self.to_step..];
        }
    }
}

/// Opaque texels need nothing from the canvas. The last chunk of a row overlaps the one before, in place of a mask.
#[inline(always)]
fn copy<S: Lanes>(simd: S, canvas: Canvas<'_>, stamp: &Stamp<'_>, area: Area) {
    let length = area.width() as usize;
    let (rows, texels) = (Rows::new(&canvas, stamp, area, area.left, length), stamp.texels.padded());
    macro_rules! copy_chunks_at {
        ($($start:expr),*) => {
            rows.each(canvas.pixels, texels, length, #[inline(always)] |to, from| {
                $(simd.store(simd.load(chunk_at(from, $start)), chunk_at_mut(to, $start));)*
            })
        };
    }
    match length {
        8..=16 => copy_chunks_at!(0, length - 8),
        17..=32 => copy_chunks_at!(0, 8, length - 16, length - 8),
        _ => rows.each(canvas.pixels, texels, length, <[Color]>::copy_from_slice),
    }
}

#[inline(always)]
fn blend<S: Lanes, O: Op<S>, const MIRRORED: bool>(
    simd: S,
    op: O,
    canvas: Canvas<'_>,
    (stamp, texels): (&Stamp<'_>, &[Color]),
    area: Area,
) {
    macro_rules! rows_of {
        ($span:expr, $chunks:expr) => {
            Rows::new(&canvas, stamp, area, $span.start, $chunks * CHUNK).each(
                canvas.pixels,
                texels,
                $chunks * CHUNK,
                #[inline(always)]
                |to, from| $span.blend_row::<O, MIRRORED>(simd, op, to, from),
            )
        };
    }
    // Aligning a narrow sprite would cost it half as many chunks again, and a width that cannot be predicted.
    if O::SMALL && area.width() <= 2 * CHUNK as i64 {
        let span = Span::unaligned(simd, area);
        return if span.chunks == 1 { rows_of!(span, 1) } else { rows_of!(span, 2) };
    }
    let span = Span::aligned(simd, area);
    // Comparisons of the width, where a `match` on the count would wait for a jump table to reach the cache.
    let reach = area.right - span.start;
    if !(S::UNROLLS && O::SMALL) || reach > 5 * CHUNK as i64 {
        rows_of!(span, span.chunks);
    } else if reach > 4 * CHUNK as i64 {
        rows_of!(span, 5);
    } else if reach > 3 * CHUNK as i64 {
        rows_of!(span, 4);
    } else {
        rows_of!(span, 3);
    }
}

/// The chunks that cover an area's columns, and which lanes of the outer two are inside it.
#[derive(Clone, Copy)]
pub(super) struct Span<S: Lanes> {
    /// The first column of the first chunk.
    pub start: i64,
    pub chunks: usize,
    first: Chunk<S>,
    last: Chunk<S>,
}

impl<S: Lanes> Span<S> {
    /// From a multiple of 8, so that no access straddles a cache line.
    #[inline(always)]
    pub fn aligned(simd: S, area: Area) -> Self {
        let before = area.left as usize % CHUNK;
        Self {
            first: simd.lanes_from(before),
            ..Self::unaligned(simd, Area { left: area.left - before as i64, ..area })
        }
    }

    #[inline(always)]
    fn unaligned(simd: S, area: Area) -> Self {
        let last = area.width() as usize - 1;
        let first = Chunk::splat(simd, !0);
        Self { start: area.left, chunks: last / CHUNK + 1, first, last: !simd.lanes_from(last % CHUNK + 1) }
    }

    /// The lanes of one chunk that are inside.
    #[inline(always)]
    pub fn mask(self, index: usize, mut chunk: Chunk<S>) -> Chunk<S> {
        if index == 0 {
            chunk &= self.first;
        }
        if index + 1 == self.chunks { chunk & self.last } else { chunk }
    }

    #[inline(always)]
    fn blend_row<O: Op<S>, const MIRRORED: bool>(self, simd: S, op: O, to: &mut [Color], from: &[Color]) {
        let (to, from) = (to.as_chunks_mut::<CHUNK>().0, from.as_chunks::<CHUNK>().0);
        let last = to.len() - 1;
        macro_rules! texels {
            ($index:expr) => {
                if MIRRORED { simd.mirror(simd.load(&from[last - $index])) } else { simd.load(&from[$index]) }
            };
        }
        if last == 0 {
            return op.paint(simd, texels!(0) & self.first & self.last, &mut to[0]);
        }
        op.paint(simd, texels!(0) & self.first, &mut to[0]);
        for index in 1..last {
            op.paint(simd, texels!(index), &mut to[index]);
        }
        op.paint(simd, texels!(last) & self.last, &mut to[last]);
    }
}
