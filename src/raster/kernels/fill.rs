//! Rectangles of one colour, and rows of opaque tiles. None of these loads anything that it need not.

use super::lanes::Lanes;
use super::ops::{Add, Op, Over, Tint};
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
pub(in crate::raster) struct Block {
    pub area: Area,
    pub color: Color,
    /// Whether it is added. If not, it goes over.
    pub adds: bool,
}

impl Block {
    const SIDE: usize = 4;

    /// Whether the area is small enough, and the canvas has a whole block from its corner on.
    #[inline(always)]
    pub fn fits(canvas: &Canvas, area: Area) -> bool {
        let side = Self::SIDE as i64;
        (area.width().max(area.height()) <= side)
            & (canvas.width >= Self::SIDE)
            & (canvas.index(area.left + side, area.top + side - 1) <= canvas.pixels().len())
    }
}

/// Gathers all 4×4 pixels into chunks, blends those within the area, and puts them all back. No branch depends on the size,
/// which in a cloud of particles cannot be predicted.
#[inline(always)]
pub(super) fn fill_block<S: Lanes>(simd: S, canvas: &mut Canvas, &Block { area, color, adds }: &Block) {
    let (corner, stride, pixels) = (canvas.index(area.left, area.top), canvas.width, canvas.pixels_mut());
    let mut block = [[Color::TRANSPARENT; Block::SIDE]; Block::SIDE];
    for (y, row) in block.iter_mut().enumerate() {
        row.copy_from_slice(&pixels[corner + y * stride..][..Block::SIDE]);
    }
    for (index, chunk) in S::chunks_mut(block.as_flattened_mut()).iter_mut().enumerate() {
        let places = simd.lane_numbers() + (index * S::WIDTH) as i32;
        let inside = (places & 3).simd_lt(area.width() as i32) & (places >> 2).simd_lt(area.height() as i32);
        let texels = simd.keep(inside, simd.repeat(color));
        if adds {
            Add.paint(simd, simd.multiply(texels, simd.alphas(texels)), chunk);
        } else {
            Over.paint(simd, texels, chunk);
        }
    }
    for (y, row) in block.iter().enumerate() {
        pixels[corner + y * stride..][..Block::SIDE].copy_from_slice(row);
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
