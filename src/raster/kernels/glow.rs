//! Adds a round light, with its falloff worked out as it is painted.
//!
//! The rule is in `f64` with a division. The kernel estimates it in `f32` with none, and knows how far off that can be.
//! One estimate in a thousand is so near a rounding boundary that it could fall on the wrong side, and only that pixel
//! takes the rule itself. So the pixels are exact, and there is no table to build or keep for each radius.
//!
//! Only the chunks near the circle are visited, and each estimate serves a row above the centre and its twin below. Rows
//! go in bands that share one span, as finding a span and mispredicting its end costs as much as painting a row.

use super::lanes::{ALPHA, Lanes};
use super::ops::{Add, Op, Tint, blend_translucent};
use super::span::Span;
use crate::geometry::Area;
use crate::raster::Glow;
use crate::raster::canvas::Canvas;
use fearless_simd::prelude::*;

/// How far an estimate of alpha can be from the rule's value, in 1/65536. Seven roundings of 2⁻²⁴ reach the light, which
/// is squared and multiplied by up to 255, and three more follow. That makes at most 17.
const MARGIN: u32 = 32;

/// The rows of a band on each side of the centre.
const BAND: usize = 8;

/// Draws `area` of a glow whose radius is within [`Glow::KERNEL_RADII`].
#[inline(always)]
pub(super) fn glow<S: Lanes>(simd: S, canvas: &mut Canvas, glow: &Glow, area: &Area) {
    if canvas.opaque {
        vectorized!(simd, paint_rows::<S, true>(simd, canvas, *glow, *area));
    } else {
        vectorized!(simd, paint_rows::<S, false>(simd, canvas, *glow, *area));
    }
}

#[inline(always)]
fn paint_rows<S: Lanes, const OPAQUE: bool>(simd: S, canvas: &mut Canvas, glow: Glow, area: Area) {
    let ((center_x, center_y), square) = (glow.center, glow.radius * glow.radius);
    let (falloff, peak) = ((-1.0 / square) as f32, u32::from(glow.color.a) << 16);
    let tint = Tint::new(glow.color);
    let (top, bottom) = (area.top - center_y, area.bottom - 1 - center_y);
    let (stride, pixels) = (canvas.width, canvas.pixels_mut());
    let (nearest, end) = (top.max(-bottom).max(0), bottom.max(-top) + 1);
    for first_dy in (nearest..end).step_by(BAND) {
        // The band's first row is its widest.
        let half_chord = (square - (first_dy * first_dy) as f64).max(0.0).sqrt() as i64 + 1;
        let chord = Area { left: center_x - half_chord, right: center_x + half_chord + 1, ..area }.intersect(area);
        if chord.is_empty() {
            continue;
        }
        let span = Span::aligned(simd, chord);
        let mut rows = [Row { light: 0.0, start: 0, twin: None }; BAND];
        let rows = &mut rows[..BAND.min((end - first_dy) as usize)];
        for (dy, row) in (first_dy..).zip(&mut *rows) {
            let start = |dy: i64| (center_y + dy) as usize * stride + span.start as usize;
            let twin = if dy != 0 && dy <= bottom && -dy >= top { Some(start(-dy)) } else { None };
            *row = Row {
                light: (dy * dy) as f32 * falloff + 1.0,
                start: start(if dy <= bottom { dy } else { -dy }),
                twin,
            };
        }
        for index in 0..span.chunks {
            let (offset, first_dx) = (index * S::WIDTH, span.start - center_x + (index * S::WIDTH) as i64);
            let dx: S::Floats = (simd.lane_numbers() + first_dx as i32).to_float();
            let dimming = dx * dx * falloff;
            // A lane outside the area gets a peak of 0, and so no light.
            let peaks: S::Floats = span.trim(simd, index, S::Chunk::splat(simd, peak)).cast_signed().to_float();
            for (dy, row) in (first_dy..).zip(&*rows) {
                let alphas = alphas(simd, (dimming + row.light, peaks), &glow, (first_dx, dy));
                let texels = match OPAQUE {
                    true => simd.premultiply(tint, alphas),
                    false => alphas << 8 & ALPHA | glow.color.to_bits() & !ALPHA,
                };
                add::<S, OPAQUE>(simd, texels, S::chunk_at_mut(pixels, row.start + offset));
                if let Some(twin) = row.twin {
                    add::<S, OPAQUE>(simd, texels, S::chunk_at_mut(pixels, twin + offset));
                }
            }
        }
    }
}

/// The alphas of the chunk that starts at an offset from the centre, as the whole parts of 16.16 numbers. `light` is
/// `1 − d²/radius²` for each pixel, and `peaks` is the glow's alpha in 16.16.
#[inline(always)]
fn alphas<S: Lanes>(simd: S, (light, peaks): (S::Floats, S::Floats), glow: &Glow, (dx, dy): (i64, i64)) -> S::Chunk {
    // A half is added to round it. With the margin added too, a doubtful value is one whose fraction is less than two
    // margins.
    let light = light.max(0.0);
    let estimate = (light * light).mul_add(peaks, (0x8000 + MARGIN) as f32);
    let mut alphas = estimate.to_int::<S::Ints>().cast_unsigned();
    let mut doubtful = (alphas & (0x1_0000 - 2 * MARGIN)).simd_eq(0).to_bitmask();
    while doubtful != 0 {
        super::rarely();
        let lane = doubtful.trailing_zeros() as i32;
        let exact = S::Chunk::splat(simd, u32::from(glow.alpha(dx + i64::from(lane), dy)) << 16);
        alphas = simd.lane_numbers().simd_eq(lane).select(exact, alphas);
        doubtful &= doubtful - 1;
    }
    alphas
}

/// Writes a glow's alphas, from the row of its centre downwards. Each row has `half_width` columns, in whole chunks, on
/// each side of the centre.
#[inline(always)]
pub(super) fn tabulate<S: Lanes>(simd: S, table: &mut [u8], half_width: usize, glow: &Glow) {
    let falloff = (-1.0 / (glow.radius * glow.radius)) as f32;
    let peaks = S::Floats::splat(simd, (u32::from(glow.color.a) << 16) as f32);
    for (dy, row) in (0_i64..).zip(table.chunks_exact_mut(2 * half_width)) {
        let middle = (dy * dy) as f32 * falloff + 1.0;
        for first_dx in (0..half_width).step_by(S::WIDTH) {
            let dx: S::Floats = (simd.lane_numbers() + first_dx as i32).to_float();
            let alphas = alphas(simd, (dx * dx * falloff + middle, peaks), glow, (first_dx as i64, dy)) >> 16;
            // The left half is the right one in a mirror.
            for (start, alphas) in
                [(half_width + first_dx, alphas), (half_width + 1 - first_dx - S::WIDTH, alphas.reverse())]
            {
                let bytes = &mut row[start..start + S::WIDTH];
                for lane in 0..S::WIDTH {
                    bytes[lane] = alphas[lane] as u8;
                }
            }
        }
    }
}

/// One row of a band.
#[derive(Clone, Copy)]
struct Row {
    /// The light in the centre's column.
    light: f32,
    /// Where its span starts in the canvas, and that of the row as far on the other side of the centre.
    start: usize,
    twin: Option<usize>,
}

#[inline(always)]
fn add<S: Lanes, const OPAQUE: bool>(simd: S, texels: S::Chunk, pixels: &mut S::Pixels) {
    if OPAQUE {
        Add.paint(simd, texels, pixels);
    } else {
        simd.store(blend_translucent::<S>(texels, simd.load(pixels), true), pixels);
    }
}
