//! Palette swaps of up to 32 colours with AVX-512.
//!
//! Their whole table fits in sixteen registers, so a lookup is a few permutations and touches no memory.

use super::super::lanes::Lanes;
use super::super::lookup::{slot_numbers, swap_matching};
use super::{Chunk, WIDE, permute_pair};
use crate::color::Color;
use crate::raster::swap::PerfectTable;
use fearless_simd::Avx512;
use fearless_simd::prelude::*;

pub(in crate::raster::kernels) const MOST_SLOTS: usize = 128;

/// The keys of a table, or its changes, as four pairs of registers.
type Column = [[Chunk; 2]; 4];

/// Swaps `colors`, which are a whole number of chunks.
#[inline(always)]
pub(in crate::raster::kernels) fn swap_colors(simd: Avx512, colors: &mut [Color], table: PerfectTable<'_>) {
    let mut slots = [[0; 2]; MOST_SLOTS];
    slots[..table.slots.len()].copy_from_slice(table.slots);
    let [mut keys, mut changes]: [Column; 2] = [[[Chunk::splat(simd, 0); 2]; 4]; 2];
    for (index, slots) in slots.as_flattened().as_chunks::<{ 2 * WIDE }>().0.iter().enumerate() {
        let (low, high) = (Chunk::from_slice(simd, &slots[..WIDE]), Chunk::from_slice(simd, &slots[WIDE..]));
        (keys[index / 2][index % 2], changes[index / 2][index % 2]) = low.deinterleave(high);
    }
    for colors in Avx512::chunks_mut(colors) {
        let chunk = simd.load(colors);
        let numbers = slot_numbers::<Avx512>(chunk, table);
        simd.store(swap_matching(simd, chunk, look_up(simd, &keys, numbers), look_up(simd, &changes, numbers)), colors);
    }
}

/// A permutation uses the low five bits of each number, and the next two choose among the four results.
#[inline(always)]
fn look_up(simd: Avx512, [a, b, c, d]: &Column, numbers: Chunk) -> Chunk {
    let (even, lower) = ((numbers & 32).simd_eq(0), (numbers & 64).simd_eq(0));
    let low = simd.select_u32x16(even, permute_pair(simd, *a, numbers), permute_pair(simd, *b, numbers));
    let high = simd.select_u32x16(even, permute_pair(simd, *c, numbers), permute_pair(simd, *d, numbers));
    simd.select_u32x16(lower, low, high)
}
