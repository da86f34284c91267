//! Scaling and rotating with AVX-512.
//!
//! These have kernels of their own because one instruction can pick any 16 of 32 texels. That changes the plan: they load
//! whole windows of texels and permute them.

mod rotated;
mod scaled;

pub(super) use rotated::{can_rotate, rotate};
pub(super) use scaled::enlarge;

/// The pixels in a chunk.
const WIDE: usize = 16;

type Chunk = fearless_simd::u32x16<fearless_simd::Avx512>;
type Ints = fearless_simd::i32x16<fearless_simd::Avx512>;
type Mask = fearless_simd::mask32x16<fearless_simd::Avx512>;
