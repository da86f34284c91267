//! Looking up a value for each pixel: the texels along a scanline, and the colours of a palette swap.
//!
//! Both work out a whole run of indices with vectors, then fetch them in a scalar loop that does nothing else, at
//! about a pixel a cycle. A hardware gather is no quicker on most CPUs, and safe Rust has none. Moving the values into
//! lanes one by one is slower than storing them all and loading whole chunks afterwards.

use super::lanes::{ALPHA, Lanes};
use crate::color::Color;
use crate::raster::swap::PerfectTable;
use crate::raster::texels::{SLACK, Texels};
use fearless_simd::prelude::*;

/// A walk along one axis of a picture that repeats, in 16.16 texels of the untrimmed cell.
#[derive(Clone, Copy)]
pub(in crate::raster) struct WrappedAxis {
    /// The start and the step are both less than the period, and that is less than 2³¹.
    pub start: u32,
    pub step: u32,
    pub period: u32,
    /// The texels trimmed away before the first stored one.
    pub trimmed: u32,
}

impl WrappedAxis {
    /// The positions of a chunk's pixels, and the step from one chunk to the next.
    #[inline(always)]
    fn spread<S: Lanes>(self, simd: S) -> (S::Chunk, u32) {
        let (mut positions, mut step, mut bit) = (S::Chunk::splat(simd, self.start), self.step, 1);
        // A product could overflow, so each lane adds up the doubled steps that the bits of its number ask for.
        while bit < S::WIDTH as i32 {
            let lanes = (simd.lane_numbers() & bit).simd_eq(bit);
            positions = self.wrap::<S>(positions + simd.keep(lanes, S::Chunk::splat(simd, step)));
            (step, bit) = ((2 * step).min((2 * step).wrapping_sub(self.period)), 2 * bit);
        }
        (positions, step)
    }

    /// Takes the period off positions that have passed it. From any other, that wraps round to a larger number.
    #[inline(always)]
    fn wrap<S: Lanes>(self, positions: S::Chunk) -> S::Chunk {
        positions.min(positions - self.period)
    }
}

/// Fills `line`, which is a whole number of chunks, with the texels along two axes.
#[inline(always)]
pub(super) fn sample_line<S: Lanes>(simd: S, line: &mut [Color], texels: &Texels, [across, down]: [WrappedAxis; 2]) {
    let ((mut u, u_step), (mut v, v_step), size) = (across.spread(simd), down.spread(simd), texels.size());
    for indices in S::chunks_mut(line) {
        // A texel before the stored ones wraps round to a large number. Index 0 is slack, and so transparent.
        let (x, y) = ((u >> 16) - across.trimmed, (v >> 16) - down.trimmed);
        let stored = x.simd_le(size.width - 1) & y.simd_le(size.height - 1);
        simd.store(simd.keep(stored, y * size.width + x + SLACK as u32), indices);
        (u, v) = (across.wrap::<S>(u + u_step), down.wrap::<S>(v + v_step));
    }
    fetch_texels(line, texels.padded());
}

/// Replaces each index by its texel. It is the same code at every level, so it is compiled once.
#[inline(never)]
fn fetch_texels(line: &mut [Color], texels: &[Color]) {
    for eight in line.as_chunks_mut::<8>().0 {
        for pixel in eight {
            *pixel = texels[pixel.to_bits() as usize];
        }
    }
}

/// The pixels whose slots are fetched together.
const RUN: usize = 256;

/// Swaps `colors`, which are a whole number of chunks.
#[inline(always)]
pub(super) fn swap_colors<S: Lanes>(simd: S, colors: &mut [Color], table: PerfectTable<'_>) {
    let (mut indices, mut slots) = ([0; RUN], [[0; 2]; RUN]);
    for run in colors.chunks_mut(RUN) {
        for (colors, indices) in S::chunks(run).iter().zip(indices.chunks_exact_mut(S::WIDTH)) {
            slot_numbers::<S>(simd.load(colors), table).store_slice(indices);
        }
        fetch_slots(&mut slots, &indices[..run.len()], table.slots);
        for (colors, slots) in S::chunks_mut(run).iter_mut().zip(slots.as_flattened().chunks_exact(2 * S::WIDTH)) {
            let (low, high) = slots.split_at(S::WIDTH);
            let (keys, changes) = S::Chunk::from_slice(simd, low).deinterleave(S::Chunk::from_slice(simd, high));
            simd.store(swap_matching(simd, simd.load(colors), keys, changes), colors);
        }
    }
}

#[inline(always)]
pub(super) fn slot_numbers<S: Lanes>(colors: S::Chunk, table: PerfectTable<'_>) -> S::Chunk {
    ((colors | ALPHA) * table.multiplier) >> table.shift
}

/// Changes the visible colours that are the keys of their slots.
#[inline(always)]
pub(super) fn swap_matching<S: Lanes>(simd: S, colors: S::Chunk, keys: S::Chunk, changes: S::Chunk) -> S::Chunk {
    colors ^ simd.keep((colors | ALPHA).simd_eq(keys) & !(colors & ALPHA).simd_eq(0), changes)
}

#[inline(never)]
fn fetch_slots(fetched: &mut [[u32; 2]; RUN], indices: &[u32], slots: &[[u32; 2]]) {
    for (fetched, indices) in fetched.as_chunks_mut::<8>().0.iter_mut().zip(indices.as_chunks::<8>().0) {
        for (slot, &index) in fetched.iter_mut().zip(indices) {
            *slot = slots[index as usize];
        }
    }
}
