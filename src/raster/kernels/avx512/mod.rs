//! Scaling, rotating and palette swaps with AVX-512.
//!
//! These have kernels of their own because one instruction can pick any 16 of 32 texels. That changes the plan: they load
//! whole windows of texels and permute them.

mod rotated;
mod scaled;
mod swap;

pub(super) use rotated::{can_rotate, rotate};
pub(super) use scaled::enlarge;
pub(super) use swap::{MOST_SLOTS, swap_colors};

use fearless_simd::{SimdInto, kernel};
use std::arch::x86_64::_mm512_permutex2var_epi32;

/// The pixels in a chunk.
const WIDE: usize = 16;

type Chunk = fearless_simd::u32x16<fearless_simd::Avx512>;
type Ints = fearless_simd::i32x16<fearless_simd::Avx512>;
type Mask = fearless_simd::mask32x16<fearless_simd::Avx512>;

kernel!(
    /// Lane `i` of the result is lane `order[i]`, modulo 32, of the two chunks together.
    #[inline(always)]
    fn permute_pair(simd: Avx512, chunks: [Chunk; 2], order: Chunk) -> Chunk {
        _mm512_permutex2var_epi32(chunks[0].into(), order.into(), chunks[1].into()).simd_into(simd)
    }
);
