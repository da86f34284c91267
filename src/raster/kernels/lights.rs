//! Multiplies the canvas by a light map that is never painted.
//!
//! Most light maps are one dark colour and some glows. Painting one would pass a second screenful through the cache
//! three times: to clear it, to add the glows and to multiply by it. Here the light of each tile, one chunk wide and a
//! few rows high, is summed in registers from tables of the glows' alphas, and used at once.

use super::lanes::{Lanes, widen};
use super::ops::Tint;
use super::span::Span;
use crate::color::Color;
use crate::geometry::Area;
use crate::raster::Glow;
use crate::raster::canvas::Canvas;
use crate::raster::falloffs::{Alphas, Falloff, MOST_GLOWS};
use fearless_simd::prelude::*;

/// The rows of a tile. They share the work of finding which glows reach them.
const ROWS: usize = 4;

/// An opaque colour with glows added to it.
pub(in crate::raster) struct LightMap<'a> {
    pub ambient: Color,
    pub glows: &'a [Glow],
    /// The table of each glow, and the memory that the tables lie in.
    pub falloffs: &'a [Falloff; MOST_GLOWS],
    pub alphas: &'a Alphas,
}

/// `edges` is all zeros, before and after, and is longer than a row has chunks.
#[inline(always)]
pub(super) fn multiply<S: Lanes>(simd: S, canvas: &mut Canvas, area: Area, map: &LightMap<'_>, edges: &mut [u64]) {
    let (span, stride, pixels) = (Span::aligned(simd, area), canvas.width, canvas.pixels_mut());
    let (edges, ambient) = (&mut edges[..=span.chunks], Tint::new(map.ambient));
    // For each glow this holds its colour, and where in its table each of the band's rows would start.
    let mut lamps = [(Tint::new(Color::BLACK), [0_u32; ROWS]); MOST_GLOWS];
    for (lamp, glow) in lamps.iter_mut().zip(map.glows) {
        lamp.0 = Tint::new(glow.color);
    }
    for top in area.rows().step_by(ROWS) {
        // Each glow's bit is set in `edges` at the chunk where it starts, and at the one after its end.
        for (index, (glow, falloff)) in map.glows.iter().zip(map.falloffs).enumerate() {
            let (left, dy) = (span.start - glow.center.0, top - glow.center.1);
            let nearest = dy.max(1 - ROWS as i64 - dy).max(0);
            if nearest > falloff.reach as i64 {
                continue;
            }
            let half_chord = i64::from((((falloff.reach + 1).pow(2) as i64 - nearest * nearest) as f32).sqrt() as u16)
                .min(falloff.reach as i64);
            let chunk = |dx: i64| (dx - left).div_euclid(S::WIDTH as i64).clamp(0, span.chunks as i64) as usize;
            edges[chunk(-half_chord)] ^= 1 << index;
            edges[chunk(half_chord + S::WIDTH as i64)] ^= 1 << index;
            for (row, start) in lamps[index].1.iter_mut().enumerate() {
                *start = falloff.middle_of_row(dy + row as i64).wrapping_add(left as usize) as u32;
            }
        }
        let (corner, height) = (top as usize * stride + span.start as usize, (area.bottom - top) as usize);
        let mut reaching = 0;
        for (index, edge) in edges[..span.chunks].iter_mut().enumerate() {
            reaching ^= std::mem::take(edge);
            // Light is summed in 16 bits, where it cannot overflow: red and blue in one vector, and green in another.
            let (mut sums, mut unsummed) = ([widen::<S>(simd.repeat(map.ambient)); ROWS], reaching);
            while unsummed != 0 {
                let (tint, starts) = &lamps[unsummed.trailing_zeros() as usize];
                for (sums, start) in sums.iter_mut().zip(starts) {
                    let start = start.wrapping_add((index * S::WIDTH) as u32) as usize;
                    let [even, odd] = simd.tinted_halves(simd.spread_bytes(&map.alphas[start..start + 16]), *tint);
                    *sums = (sums.0 + even, sums.1 + odd);
                }
                unsummed &= unsummed - 1;
            }
            let is_whole = (index != 0) & (index + 1 != span.chunks) & (height >= ROWS);
            if is_whole && reaching == 0 {
                for row in 0..ROWS {
                    let pixels = S::chunk_at_mut(pixels, corner + row * stride + index * S::WIDTH);
                    simd.store(simd.tinted(simd.load(pixels), ambient), pixels);
                }
                continue;
            }
            // White light, outside the area, changes nothing.
            let outside = !span.trim(simd, index, S::Chunk::splat(simd, !0));
            for (row, (even, odd)) in sums.into_iter().enumerate() {
                if row < height {
                    let light: S::Chunk = (even.min(255) | odd.min(255) << 8).bitcast();
                    let pixels = S::chunk_at_mut(pixels, corner + row * stride + index * S::WIDTH);
                    simd.store(simd.multiply(light | outside, simd.load(pixels)), pixels);
                }
            }
        }
        edges[span.chunks] = 0;
    }
}
