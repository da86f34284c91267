//! Multiplies the canvas by a light map that is never painted.
//!
//! Most light maps are one dark colour and some glows. Painting one would pass a second screenful through the cache
//! three times: to clear it, to add the glows and to multiply by it. Here the light of each tile, two chunks wide and a
//! few rows high, is summed in registers from tables of the glows' alphas, and used at once.
//!
//! The sums are *planar*: a vector of 16-bit numbers for each of red, green and blue. Each lane holds a pixel of the left
//! chunk in its low half and one of the right chunk in its high half, so no number is spent on alpha, and the pixels
//! come apart into planes without leaving their lanes.

use super::lanes::Lanes;
use super::ops::Tint;
use super::span::Span;
use crate::color::Color;
use crate::geometry::Area;
use crate::raster::Glow;
use crate::raster::canvas::Canvas;
use crate::raster::falloffs::{Alphas, CAPACITY, Falloff, MOST_GLOWS};
use fearless_simd::prelude::*;
use std::num::NonZeroU64;
use std::ops::Range;

/// The rows of a tile. With four, AVX2 runs out of registers for the sums.
const ROWS: usize = 3;

/// The rows that share the work of finding which glows reach each tile.
const BAND: usize = 4 * ROWS;

/// An opaque colour with glows added to it.
pub(in crate::raster) struct LightMap<'a> {
    pub ambient: Color,
    pub glows: &'a [Glow],
    /// The table of each glow, and the memory that the tables lie in.
    pub falloffs: &'a [Falloff; MOST_GLOWS],
    pub alphas: &'a Alphas,
}

/// A glow, as one row of tiles reads it.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lamp {
    /// Its red, green and blue, each as the alpha of a tint.
    channels: [Tint; 3],
    /// Where in its table each of the rows would start.
    starts: [u32; ROWS],
}

/// `edges` is longer than a row has tiles.
#[inline(always)]
pub(super) fn multiply<S: Lanes>(simd: S, canvas: &mut Canvas, area: Area, map: &LightMap<'_>, edges: &mut [u64]) {
    let span = Span::aligned(simd, area);
    let edges = &mut edges[..=span.chunks.div_ceil(2)];
    let mut lamps = [Lamp { channels: [Tint::new(Color::BLACK); 3], starts: [0; ROWS] }; MOST_GLOWS];
    for (lamp, Glow { color, .. }) in lamps.iter_mut().zip(map.glows) {
        lamp.channels = [color.r, color.g, color.b].map(|channel| Tint::new(color.with_alpha(channel)));
    }
    for band_top in area.rows().step_by(BAND) {
        let in_band = mark_edges(map, (span.start, band_top), 2 * S::WIDTH as i64, edges);
        for top in (band_top..area.bottom.min(band_top + BAND as i64)).step_by(ROWS) {
            for index in set_bits(in_band) {
                let ((x, y), falloff) = (map.glows[index].center, map.falloffs[index]);
                for (dy, start) in (top - y..).zip(&mut lamps[index].starts) {
                    *start = falloff.middle_of_row(dy).wrapping_add((span.start - x) as usize) as u32;
                }
            }
            multiply_row_of_tiles(simd, canvas, (span, top..area.bottom), map, (&lamps, &edges[..edges.len() - 1]));
        }
    }
}

/// Sets each glow's bit in `edges` at the tile of a band where it starts, and at the one after its end. It gives the bits
/// of all the glows that reach the band's rows.
#[inline(always)]
fn mark_edges(map: &LightMap<'_>, corner: (i64, i64), tile_width: i64, edges: &mut [u64]) -> u64 {
    let (tiles, mut in_band) = (edges.len() as i64 - 1, 0);
    edges.fill(0);
    for (index, (glow, falloff)) in map.glows.iter().zip(map.falloffs).enumerate() {
        let (left, dy, reach) = (corner.0 - glow.center.0, corner.1 - glow.center.1, falloff.reach as i64);
        let nearest = dy.max(1 - BAND as i64 - dy).max(0);
        if nearest <= reach {
            let half_chord = i64::from((((reach + 1).pow(2) - nearest * nearest) as f32).sqrt() as u16).min(reach);
            for dx in [-half_chord, half_chord + tile_width] {
                edges[(dx - left).div_euclid(tile_width).clamp(0, tiles) as usize] ^= 1 << index;
            }
            in_band |= 1 << index;
        }
    }
    in_band
}

/// Lights the first [`ROWS`] of `rows`. There is an edge for each tile of the span.
#[inline(always)]
fn multiply_row_of_tiles<S: Lanes>(
    simd: S,
    canvas: &mut Canvas,
    (span, rows): (Span<S>, Range<i64>),
    map: &LightMap<'_>,
    (lamps, edges): (&[Lamp; MOST_GLOWS], &[u64]),
) {
    let (first, stride, pixels) = (canvas.index(span.start, rows.start), canvas.width, canvas.pixels_mut());
    let (tile_width, height) = (2 * S::WIDTH, (rows.end - rows.start) as usize);
    let (ambient, table, mut reaching) = (Tint::new(map.ambient), map.alphas, 0);
    for (tile, edge) in edges.iter().enumerate() {
        reaching ^= edge;
        let (x, is_whole) = (tile * tile_width, (tile != 0) & (tile + 1 != edges.len()) & (height >= ROWS));
        if is_whole & (reaching == 0) {
            for row in 0..ROWS {
                for pixels in S::chunks_mut(&mut pixels[first + row * stride + x..][..tile_width]) {
                    simd.store(simd.tinted(simd.load(pixels), ambient), pixels);
                }
            }
        } else if is_whole {
            let sums = sum(simd, (map.ambient, S::Shorts::splat(simd, 0)), (lamps, reaching), (table, x));
            for (row, light) in sums.into_iter().enumerate() {
                light_up(simd, light, &mut pixels[first + row * stride + x..][..tile_width], [0, S::WIDTH]);
            }
        } else {
            // An odd chunk at the end of a row stands for both of its tile's.
            let (left, right, white) = (2 * tile, (2 * tile + 1).min(span.chunks - 1), S::Chunk::splat(simd, 255));
            // White light, outside the area, changes nothing.
            let [inside, _] = zip_halves::<S>([span.trim(simd, left, white), span.trim(simd, right, white)]);
            let sums = sum(simd, (map.ambient, inside ^ 255), (lamps, reaching), (table, x));
            for (row, light) in sums.into_iter().enumerate().take(height) {
                light_up(simd, light, &mut pixels[first + row * stride..], [left * S::WIDTH, right * S::WIDTH]);
            }
        }
    }
}

/// The planes of light for each row of the tile at column `x` of the span: the ambient colour, or white in the lanes
/// that are 255 in `white`, and the lamps that have a bit in `reaching`. Sixty-four of them cannot overflow 16 bits.
#[inline(always)]
fn sum<S: Lanes>(
    simd: S,
    (ambient, white): (Color, S::Shorts),
    (lamps, reaching): (&[Lamp; MOST_GLOWS], u64),
    (table, x): (&Alphas, usize),
) -> [[S::Shorts; 3]; ROWS] {
    let mut sums = [[white | u16::from(ambient.r), white | u16::from(ambient.g), white | u16::from(ambient.b)]; ROWS];
    for index in set_bits(reaching) {
        let lamp = &lamps[index];
        for (planes, start) in sums.iter_mut().zip(lamp.starts) {
            let start = start.wrapping_add(x as u32) as usize % CAPACITY;
            let alphas = simd.zip_bytes(&table[start..start + 2 * S::WIDTH]);
            for (plane, channel) in planes.iter_mut().zip(lamp.channels) {
                *plane += simd.faded_shorts(alphas, channel);
            }
        }
    }
    sums
}

/// The positions of the bits that are set, lowest first.
#[inline(always)]
fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = NonZeroU64::new(bits)?.trailing_zeros();
        bits &= bits - 1;
        Some(lowest as usize)
    })
}

/// Multiplies the two chunks that start at `left` and `right` by planes of light.
#[inline(always)]
fn light_up<S: Lanes>(simd: S, [red, green, blue]: [S::Shorts; 3], pixels: &mut [Color], [left, right]: [usize; 2]) {
    let [red_green, blue_alpha] =
        zip_halves::<S>([simd.load(S::chunk_at(pixels, left)), simd.load(S::chunk_at(pixels, right))]);
    let red = simd.multiply_shorts(red_green & 255, red.min(255));
    let green = simd.multiply_shorts(red_green >> 8, green.min(255));
    let blue = simd.multiply_shorts(blue_alpha & 255, blue.min(255));
    // Zipping twice gives the chunks back. The left one is stored last, so that it stands where they are the same.
    let lit = zip_halves::<S>([(red | green << 8).bitcast(), (blue | blue_alpha & 0xff00).bitcast()]);
    simd.store(lit[1].bitcast(), S::chunk_at_mut(pixels, right));
    simd.store(lit[0].bitcast(), S::chunk_at_mut(pixels, left));
}

/// Pairs the low halves of the lanes of two chunks, and then their high halves.
#[inline(always)]
fn zip_halves<S: Lanes>([left, right]: [S::Chunk; 2]) -> [S::Shorts; 2] {
    [(left & 0xffff | right << 16).bitcast(), (left >> 16 | right & 0xffff_0000).bitcast()]
}
