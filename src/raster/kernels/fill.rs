//! Rectangles and masks of one colour, and rows of opaque tiles. None of these loads anything that it need not.

use super::lanes::Lanes;
use super::ops::{Add, Op, Over, Select, Tint};
use super::span::Span;
use crate::color::Color;
use crate::geometry::Area;
use crate::raster::canvas::Canvas;
use fearless_simd::prelude::*;

/// Stores `color` in every pixel of `area`, which is not empty.
#[inline(always)]
pub(super) fn set<S: Lanes>(simd: S, canvas: &mut Canvas, area: Area, color: Color) {
    let (mut length, mut rows) = (area.width() as usize, area.height() as usize);
    let (first, stride, pixels) = (canvas.index(area.left, area.top), canvas.width, canvas.pixels_mut());
    // Whole rows follow each other in memory, and so are one long row.
    if length == stride {
        (length, rows) = (length * rows, 1);
    }
    let chunk = simd.repeat(color);
    for start in (0..rows).map(|row| first + row * stride) {
        if length < S::WIDTH {
            let (pixels, outside) = (S::chunk_at_mut(pixels, start), simd.lanes_from(length));
            simd.store(simd.keep(!outside, chunk) | simd.keep(outside, simd.load(pixels)), pixels);
            continue;
        }
        // The two ends are stored wherever they fall, and overlap the aligned chunks between them.
        let row = &mut pixels[start..start + length];
        simd.store(chunk, S::chunk_at_mut(row, 0));
        for pixels in S::chunks_mut(&mut row[S::WIDTH - start % S::WIDTH..]) {
            simd.store(chunk, pixels);
        }
        simd.store(chunk, S::chunk_at_mut(row, length - S::WIDTH));
    }
}

/// The blends of one colour onto an opaque canvas that have a loop of their own, for shapes and particles.
#[derive(Clone, Copy)]
pub(in crate::raster) enum SolidBlend {
    Over(Color),
    /// The colour is multiplied by its alpha already.
    Add(Color),
}

/// Blends one colour onto `area`, which is not empty.
#[inline(always)]
pub(super) fn fill<S: Lanes>(simd: S, canvas: &mut Canvas, area: Area, blend: SolidBlend) {
    match blend {
        // A tint has its factors worked out once, so tinted white is the quickest way to a constant colour.
        SolidBlend::Over(color) => paint_rows(simd, Tint::new(color), canvas, area, simd.repeat(Color::WHITE)),
        SolidBlend::Add(color) => paint_rows(simd, Add, canvas, area, simd.repeat(color)),
    }
}

#[inline(always)]
fn paint_rows<S: Lanes>(simd: S, op: impl Op<S>, canvas: &mut Canvas, area: Area, color: S::Chunk) {
    let span = Span::new(simd, area);
    let (first, last) = (simd.keep(span.first, color), span.trim(simd, span.chunks - 1, color));
    let (mut to, stride, pixels) = (canvas.index(span.start, area.top), canvas.width, canvas.pixels_mut());
    for _ in area.rows() {
        // The colour never changes, so the compiler moves its half of the arithmetic out of the loops.
        if let [before @ .., end] = S::chunks_mut(&mut pixels[to..][..span.chunks * S::WIDTH]) {
            if let [start, middle @ ..] = before {
                op.paint(simd, first, start);
                for pixels in middle {
                    op.paint(simd, color, pixels);
                }
            }
            op.paint(simd, last, end);
        }
        to += stride;
    }
}

/// A colour to blend onto an area of up to 4×4 pixels of an opaque canvas, such as a particle.
#[derive(Clone, Copy, Default)]
pub(in crate::raster) struct Block {
    /// The index of its top-left pixel.
    corner: usize,
    color: Color,
    width: u8,
    height: u8,
}

impl Block {
    pub const SIDE: usize = 4;

    /// The square is within the canvas, and so is a whole block from its corner.
    #[inline(always)]
    pub fn square(corner: usize, side: u8, color: Color) -> Self {
        Self { corner, color, width: side, height: side }
    }

    /// `None` unless the area, which is not empty, is small enough, and the canvas is no narrower than a block.
    #[inline(always)]
    pub fn new(canvas: &Canvas, area: Area, color: Color) -> Option<Self> {
        let fits = (area.width().max(area.height()) <= Self::SIDE as i64) & (canvas.width >= Self::SIDE);
        let (width, height) = (area.width() as u8, area.height() as u8);
        fits.then_some(Self { corner: canvas.index(area.left, area.top), color, width, height })
    }
}

/// Gathers the 4×4 pixels of each block into chunks, blends them, and puts them back. No branch depends on the size,
/// which in a cloud of particles cannot be predicted. The colours are added, or else go over.
#[inline(always)]
pub(super) fn fill_blocks<S: Lanes>(simd: S, canvas: &mut Canvas, blocks: &[Block], adds: bool) {
    let (stride, pixels) = (canvas.width as u32 as usize, canvas.pixels_mut());
    for &Block { corner, color, width, height } in blocks {
        // A low block does its last row again, which gives the same pixels and touches no further memory.
        let (first, last) = (corner & usize::MAX >> 1, usize::from(height - 1) * stride);
        let (pixels, starts) =
            (&mut pixels[first..first + last + Block::SIDE], [0, stride.min(last), last.min(2 * stride), last]);
        let mut rows = [[Color::TRANSPARENT; Block::SIDE]; Block::SIDE];
        for (row, start) in rows.iter_mut().zip(starts) {
            row.copy_from_slice(&pixels[start..start + Block::SIDE]);
        }
        let texels = simd.keep((simd.lane_numbers() & 3).simd_lt(i32::from(width)), simd.repeat(color));
        for chunk in S::chunks_mut(rows.as_flattened_mut()) {
            if adds {
                Add.paint(simd, simd.premultiply(Tint::new(color), texels >> 8), chunk);
            } else {
                Over.paint(simd, texels, chunk);
            }
        }
        for (row, start) in rows.iter().zip(starts) {
            pixels[start..start + Block::SIDE].copy_from_slice(row);
        }
    }
}

/// Stores an opaque colour where `rows` has a bit set, with the leftmost pixel in the lowest bit. The area is up to 32
/// pixels wide, and no bit is set outside it. With AVX-512 the bits are the mask of a store, and nothing is loaded.
#[inline(always)]
pub(super) fn set_where<S: Lanes>(simd: S, canvas: &mut Canvas, area: Area, rows: &[u32], color: Color) {
    let (corner, stride, pixels) = (canvas.index(area.left, area.top), canvas.width, canvas.pixels_mut());
    let (length, color) = ((area.width() as usize).next_multiple_of(S::WIDTH), simd.repeat(color));
    let lane_bits = S::Chunk::splat(simd, 1) << simd.lane_numbers().cast_unsigned();
    for (y, &bits) in rows.iter().enumerate().filter(|row| *row.1 != 0) {
        let start = corner + y * stride;
        // Masks come in upright strips, which the CPU's own prefetching does not follow.
        simd.prefetch(pixels, start + 48);
        simd.prefetch(pixels, start + 32);
        let (row, repeated) = (S::chunks_mut(&mut pixels[start..start + length]), S::Chunk::splat(simd, bits));
        for (x, pixels) in (0..u32::BITS).step_by(S::WIDTH).zip(row) {
            let shown = match S::HAS_MASK_REGISTERS {
                true => S::Mask::from_bitmask(simd, (bits >> x).into()),
                false => (repeated & lane_bits << x).simd_eq(lane_bits << x),
            };
            Select.paint(simd, simd.keep(shown, color), pixels);
        }
    }
}

/// Copies opaque pictures of one width, side by side from `corner`, within the rows of `area`.
///
/// Going along whole rows of pixels is twice as quick as going tile by tile. For tiles with holes it gained nothing, and
/// nor did untrimmed copies of them, or painting layers upwards and downwards in turn.
#[inline(always)]
pub(super) fn copy_side_by_side(
    canvas: &mut Canvas,
    (pictures, width): (&[&[Color]], usize),
    corner: (i64, i64),
    area: Area,
) {
    macro_rules! rows_of {
        ($width:expr) => {
            for y in area.rows() {
                let (to, from) = (canvas.index(corner.0, y), (y - corner.1) as u32 as usize * $width);
                for (pixels, picture) in canvas.pixels_mut()[to..].chunks_exact_mut($width).zip(pictures) {
                    pixels.copy_from_slice(&picture[from..from + $width]);
                }
            }
        };
    }
    // A copy of a constant length is a few vector moves, and any other is a call.
    match width {
        8 => rows_of!(8),
        16 => rows_of!(16),
        32 => rows_of!(32),
        _ => rows_of!(width),
    }
}
