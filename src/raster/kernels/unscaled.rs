//! Unscaled, unrotated draws: the path that most sprites and every tile take.
//!
//! Each chunk is one load of texels and one [`Op`]. A sprite's row is only a few chunks, so the loops around them
//! matter as much as the blend. The usual widths therefore get a row with no loop in it, the masks for the two ends are
//! made once for the whole sprite, and a row has one bounds check.
//!
//! These gained nothing: a list of only the chunks that show something, a copy of each cell for every alignment, loops
//! for fixed numbers of rows, and prefetching the pixels under the next sprite.

use super::lanes::Lanes;
use super::ops::{Add, Fused, Op, Over, Select, Source, with_op};
use super::span::Span;
use crate::color::Color;
use crate::geometry::Area;
use crate::raster::canvas::Canvas;
use crate::raster::{AlphaClass, UnscaledBlit};

/// Draws a cell that has no flip and no effect, unless both it and the canvas are translucent. It tells whether it did.
///
/// This is all one function, as a small sprite feels every call.
#[inline(always)]
pub(super) fn blit_plain<S: Lanes>(simd: S, canvas: &mut Canvas, blit: &UnscaledBlit<'_>, clip: &Area) -> bool {
    // Stating the flips lets the compiler drop the code for them.
    let blit = &UnscaledBlit { flip: (false, false), ..*blit };
    let (area, texels) = (blit.area().intersect(*clip), blit.texels.padded());
    match blit.texels.class() {
        _ if area.is_empty() => {}
        AlphaClass::Opaque if !S::HAS_MASK_REGISTERS && area.width() >= S::WIDTH as i64 => {
            copy(simd, canvas, blit, area)
        }
        AlphaClass::Opaque | AlphaClass::Cutout => blend::<S, false>(simd, Select, canvas, (blit, texels), area),
        AlphaClass::Translucent if canvas.opaque => blend::<S, false>(simd, Over, canvas, (blit, texels), area),
        AlphaClass::Translucent => return false,
    }
    true
}

/// Draws `area` of a cell, which is not empty, with any flips and any fused op.
#[inline(always)]
pub(super) fn blit<S: Lanes>(simd: S, canvas: &mut Canvas, blit: &UnscaledBlit<'_>, source: Source<'_>, area: &Area) {
    let texels = source.texels;
    // A permutation that changes nothing costs AVX2 up to a tenth of its time, so it has a copy of each op without one.
    if S::UNROLLS && !blit.flip.0 {
        return with_op!(source.op, |op| vectorized!(simd, blend::<S, false>(simd, op, canvas, (blit, texels), *area)));
    }
    // Adding is one instruction, so there the permutation would show at any level.
    if !S::UNROLLS && source.op == Fused::Add && !blit.flip.0 {
        return vectorized!(simd, blend::<S, false>(simd, Add, canvas, (blit, texels), *area));
    }
    with_op!(source.op, |op| vectorized!(simd, blend::<S, true>(simd, op, canvas, (blit, texels), *area)));
}

/// Where each row starts in the canvas and in the texels.
struct Rows {
    to: usize,
    to_last: usize,
    to_step: usize,
    from: usize,
    /// This is negative, and wraps, when the cell is flipped in y.
    from_step: usize,
    length: usize,
}

impl Rows {
    /// The rows of `area`, which is not empty, each `length` pixels long from column `x`.
    #[inline(always)]
    fn new(canvas: &Canvas, blit: &UnscaledBlit<'_>, area: Area, x: i64, length: usize) -> Self {
        let (from, from_step) = blit.locate((x, area.top), length);
        let (to, to_last) = (canvas.index(x, area.top), canvas.index(x, area.bottom - 1));
        Self { to, to_last, to_step: canvas.width, from, from_step, length }
    }

    #[inline(always)]
    fn for_each(mut self, pixels: &mut [Color], texels: &[Color], row: impl Fn(&mut [Color], &[Color])) {
        // The slice ends with the last row, so the check that another row fits is also the loop's condition.
        let mut pixels = &mut pixels[self.to..self.to_last + self.length];
        while let Some(to) = pixels.get_mut(..self.length) {
            // With its top bit clear the start cannot overflow, which leaves one bounds check of two.
            let from = self.from & usize::MAX >> 1;
            row(to, &texels[from..from + self.length]);
            self.from = self.from.wrapping_add(self.from_step);
            let Some(below) = pixels.get_mut(self.to_step..) else { break };
            pixels = below;
        }
    }
}

/// Copies opaque texels, which need nothing from the canvas. The last chunk of a row overlaps the one before it, in place
/// of a mask.
#[inline(always)]
fn copy<S: Lanes>(simd: S, canvas: &mut Canvas, blit: &UnscaledBlit<'_>, area: Area) {
    let (length, chunk) = (area.width() as usize, S::WIDTH);
    let (rows, texels) = (Rows::new(canvas, blit, area, area.left, length), blit.texels.padded());
    macro_rules! copy_chunks_at {
        ($($start:expr),*) => {
            rows.for_each(canvas.pixels_mut(), texels, #[inline(always)] |to, from| {
                $(simd.store(simd.load(S::chunk_at(from, $start)), S::chunk_at_mut(to, $start));)*
            })
        };
    }
    if length <= 2 * chunk {
        copy_chunks_at!(0, length - chunk);
    } else if length <= 4 * chunk {
        copy_chunks_at!(0, chunk, length - 2 * chunk, length - chunk);
    } else {
        rows.for_each(canvas.pixels_mut(), texels, <[Color]>::copy_from_slice);
    }
}

/// Picks the loop for the area's width. Unless `MAY_MIRROR`, the cell is not flipped in x.
#[inline(always)]
pub(super) fn blend<S: Lanes, const MAY_MIRROR: bool>(
    simd: S,
    op: impl Op<S>,
    canvas: &mut Canvas,
    (blit, texels): (&UnscaledBlit<'_>, &[Color]),
    area: Area,
) {
    let mirrored = MAY_MIRROR && blit.flip.0;
    let blit = &UnscaledBlit { flip: (mirrored, blit.flip.1), ..*blit };
    // A mirrored row takes its chunks from the far end, and turns each of them round.
    macro_rules! fetch {
        ($from:expr, $index:expr) => {{
            let chunk = simd.load(&$from[if mirrored { $from.len() - 1 - $index } else { $index }]);
            if MAY_MIRROR { simd.mirror_if(mirrored, chunk) } else { chunk }
        }};
    }
    macro_rules! each_row {
        ($span:expr, $chunks:expr, |$to:ident, $from:ident| $row:expr) => {
            Rows::new(canvas, blit, area, $span.start, $chunks * S::WIDTH).for_each(
                canvas.pixels_mut(),
                texels,
                #[inline(always)]
                |to, from| {
                    let ($to, $from) = (S::chunks_mut(to), S::chunks(from));
                    $row
                },
            )
        };
    }
    // With a constant number of chunks the compiler unrolls the row, and works out which masks apply.
    macro_rules! unrolled {
        ($span:expr, $chunks:literal) => {
            each_row!($span, $chunks, |to, from| for index in 0..$chunks {
                let span = Span::<S> { chunks: $chunks, ..$span };
                op.paint(simd, span.trim(simd, index, fetch!(from, index)), &mut to[index]);
            })
        };
    }
    if area.width() <= Span::<S>::WIDEST_UNALIGNED {
        let span = Span::unaligned(simd, area);
        return if span.chunks == 1 { unrolled!(span, 1) } else { unrolled!(span, 2) };
    }
    let span = Span::aligned(simd, area);
    if S::UNROLLS {
        // The width is compared, as a `match` on the number of chunks would wait for a jump table to reach the cache.
        let reach = (area.right - span.start) as usize;
        if reach <= 3 * S::WIDTH {
            return unrolled!(span, 3);
        } else if reach <= 4 * S::WIDTH {
            return unrolled!(span, 4);
        } else if reach <= 5 * S::WIDTH {
            return unrolled!(span, 5);
        }
    }
    each_row!(span, span.chunks, |to, from| {
        let last = to.len() - 1;
        op.paint(simd, simd.keep(span.first, fetch!(from, 0)), &mut to[0]);
        for index in 1..last {
            op.paint(simd, fetch!(from, index), &mut to[index]);
        }
        op.paint(simd, simd.keep(span.last, fetch!(from, last)), &mut to[last]);
    });
}
