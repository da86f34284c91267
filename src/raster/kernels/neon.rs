//! Quicker forms of the pixel arithmetic, from NEON's widening multiplications and rounding shifts.

use super::lanes::{Lanes, look_up_set_bits, vectors, zip_sixteen_bytes};
use fearless_simd::prelude::*;
use fearless_simd::{Neon, kernel, u8x16};
use std::arch::aarch64::*;

type Half = u8x16<Neon>;

// `round(x / 255)` is `(x + ((x + 128) >> 8) + 128) >> 8`: a rounding shift, then a rounding add that narrows.
kernel!(
    #[inline(always)]
    fn narrow_div255(simd: Neon, low: uint16x8_t, high: uint16x8_t) -> Half {
        vraddhn_high_u16(vraddhn_u16(low, vrshrq_n_u16::<8>(low)), high, vrshrq_n_u16::<8>(high)).simd_into(simd)
    }
);

kernel!(
    #[inline(always)]
    fn multiply(simd: Neon, a: Half, b: Half) -> Half {
        let (a, b) = (a.into(), b.into());
        narrow_div255(simd, vmull_u8(vget_low_u8(a), vget_low_u8(b)), vmull_high_u8(a, b))
    }
);

kernel!(
    #[inline(always)]
    fn mix(simd: Neon, a: Half, b: Half, share: Half) -> Half {
        let (a, b, rest, share) = (a.into(), b.into(), (!share).into(), share.into());
        let low = vmlal_u8(vmull_u8(vget_low_u8(a), vget_low_u8(share)), vget_low_u8(b), vget_low_u8(rest));
        narrow_div255(simd, low, vmlal_high_u8(vmull_high_u8(a, share), b, rest))
    }
);

kernel!(
    #[inline(always)]
    fn alphas(simd: Neon, pixels: Half) -> Half {
        // `tbl` gives 0 for an index out of range.
        const INDICES: [u8; 16] = [3, 3, 3, 255, 7, 7, 7, 255, 11, 11, 11, 255, 15, 15, 15, 255];
        vqtbl1q_u8(pixels.into(), Half::load_array(simd, INDICES).into()).simd_into(simd)
    }
);

impl Lanes for Neon {
    vectors!(narrow);

    #[inline(always)]
    fn set_bits(self, bits: u32) -> Self::Chunk {
        look_up_set_bits(self, bits)
    }

    #[inline(always)]
    fn zip_bytes(self, bytes: &[u8]) -> Self::Shorts {
        zip_sixteen_bytes(self, bytes)
    }

    #[inline(always)]
    fn alphas(self, chunk: Self::Chunk) -> Self::Chunk {
        by_halves!(alphas, self, chunk.to_bytes()).bitcast()
    }

    #[inline(always)]
    fn multiply(self, a: Self::Chunk, b: Self::Chunk) -> Self::Chunk {
        by_halves!(multiply, self, a.to_bytes(), b.to_bytes()).bitcast()
    }

    #[inline(always)]
    fn mix(self, a: Self::Chunk, b: Self::Chunk, share: Self::Chunk) -> Self::Chunk {
        by_halves!(mix, self, a.to_bytes(), b.to_bytes(), share.to_bytes()).bitcast()
    }
}
