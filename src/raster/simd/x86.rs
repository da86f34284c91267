//! Quicker forms of the pixel arithmetic, from instructions that the portable vectors do not offer.

use super::lanes::{Chunk, Lanes, opaque_lanes};
use super::ops::TintSolid;
use crate::color::Color;
use fearless_simd::prelude::*;
use fearless_simd::{Avx2, Avx512, Sse4_2, kernel, u16x8, u16x16, u16x32, u32x4, u32x16};
use std::arch::x86_64::*;

/// For each `t`, a factor with which `pmulhrsw` gives `round(x·t / 255)` for every `x` from −255 to 255. One of the two
/// whole numbers around `t·32768 / 255` always does; the build fails otherwise.
const FACTORS: &[u32; 256] = &{
    const fn is_exact(factor: i32, t: i32) -> bool {
        let mut x = -255;
        while x <= 255 && (x * factor + 16384) >> 15 == (2 * x * t + 255).div_euclid(510) {
            x += 1;
        }
        x > 255
    }
    let (mut factors, mut t) = ([0; 256], 0);
    while t < 256 {
        let below = if t == 255 { 32767 } else { t * 32768 / 255 };
        let factor = if is_exact(below, t) { below } else { below + 1 };
        assert!(is_exact(factor, t));
        factors[t as usize] = factor as u32;
        t += 1;
    }
    factors
};

/// The pairs of factors for a pixel's even bytes, for its odd bytes, and for the tint's alpha.
#[inline(always)]
pub(super) fn tint_factors(Color { r, g, b, a }: Color) -> [u32; 3] {
    let pair = |low: u8, high: u8| FACTORS[usize::from(low)] | FACTORS[usize::from(high)] << 16;
    [pair(r, b), pair(g, 255), pair(a, a)]
}

/// Defines the arithmetic for one register width. `multiply` and `mix` end in `(x + 128)·257 >> 16`.
macro_rules! arithmetic {
    ($module:ident, $level:ident, $vector:ident, $pairs:ident: $low:ident, $high:ident, $pack:ident, $splat:ident, $add:ident,
     $multiply_low:ident, $multiply_high:ident, $multiply_pairs:ident, $multiply_rounded:ident, $shuffle:ident) => {
        pub(super) mod $module {
            use super::*;
            type Vector = $vector<$level>;

            kernel!(
                #[inline(always)]
                #[allow(dead_code, reason = "no wide operation needs it")]
                pub fn multiply(simd: $level, a: Vector, b: Vector) -> Vector {
                    let (a, b, zero) = (a.into(), b.into(), $splat(0));
                    let half = |a, b| $multiply_high($add($multiply_low(a, b), $splat(128)), $splat(257));
                    $pack(half($low(a, zero), $low(b, zero)), half($high(a, zero), $high(b, zero))).simd_into(simd)
                }
            );

            // `pmaddubsw` wants one side signed, so the colours lose 128. Adding 0x8000, which is 128·255 + 128, gives
            // that back and rounds.
            kernel!(
                #[inline(always)]
                pub fn mix(simd: $level, a: Vector, b: Vector, share: Vector) -> Vector {
                    let (a, b) = ((a ^ 0x8080_8080).into(), (b ^ 0x8080_8080).into());
                    let (share, rest) = (share.into(), (!share).into());
                    let half = |weights, pairs| {
                        $multiply_high($add($multiply_pairs(weights, pairs), $splat(i16::MIN)), $splat(257))
                    };
                    $pack(half($low(share, rest), $low(a, b)), half($high(share, rest), $high(a, b))).simd_into(simd)
                }
            );

            kernel!(
                #[inline(always)]
                fn shuffle(simd: $level, bytes: Vector, indices: Vector) -> Vector {
                    $shuffle(bytes.into(), indices.into()).simd_into(simd)
                }
            );

            kernel!(
                #[inline(always)]
                fn scale(simd: $level, pairs: $pairs<$level>, factors: Vector) -> $pairs<$level> {
                    $multiply_rounded(pairs.into(), factors.into()).simd_into(simd)
                }
            );

            #[inline(always)]
            pub fn alphas(simd: $level, pixels: Vector) -> Vector {
                // `pshufb` gives 0 for an index with its top bit set.
                shuffle(simd, pixels, Vector::from_fn(simd, |lane| 0x8003_0303 + 0x04_0404 * (lane as u32 % 4)))
            }

            /// `d + round((round(s·t / 255) − d)·a / 255)` in the lanes that are `shown`, where `a` is the tint's alpha:
            /// with constant factors, each step is one multiplication.
            #[inline(always)]
            pub fn tint_over(
                simd: $level,
                texels: Vector,
                shown: Vector,
                beneath: Vector,
                factors: [u32; 3],
            ) -> Vector {
                let (s, d): ($pairs<$level>, $pairs<$level>) = (texels.bitcast(), beneath.bitcast());
                let even = scale(simd, s & 255, Vector::splat(simd, factors[0])) - (d & 255);
                let odd = scale(simd, s >> 8, Vector::splat(simd, factors[1])) - (d >> 8);
                let alpha = shown & factors[2];
                (d + scale(simd, even, alpha) + (scale(simd, odd, alpha) << 8)).bitcast()
            }
        }
    };
}
arithmetic!(sse4_2, Sse4_2, u32x4, u16x8: _mm_unpacklo_epi8, _mm_unpackhi_epi8, _mm_packus_epi16, _mm_set1_epi16,
    _mm_add_epi16, _mm_mullo_epi16, _mm_mulhi_epu16, _mm_maddubs_epi16, _mm_mulhrs_epi16, _mm_shuffle_epi8);
arithmetic!(avx2, Avx2, Chunk, u16x16: _mm256_unpacklo_epi8, _mm256_unpackhi_epi8, _mm256_packus_epi16, _mm256_set1_epi16,
    _mm256_add_epi16, _mm256_mullo_epi16, _mm256_mulhi_epu16, _mm256_maddubs_epi16, _mm256_mulhrs_epi16,
    _mm256_shuffle_epi8);
arithmetic!(avx512, Avx512, u32x16, u16x32: _mm512_unpacklo_epi8, _mm512_unpackhi_epi8, _mm512_packus_epi16,
    _mm512_set1_epi16, _mm512_add_epi16, _mm512_mullo_epi16, _mm512_mulhi_epu16, _mm512_maddubs_epi16,
    _mm512_mulhrs_epi16, _mm512_shuffle_epi8);

kernel!(
    #[inline(always)]
    pub(super) fn prefetch(_simd: Sse2, address: *const i8) {
        _mm_prefetch::<_MM_HINT_T0>(address);
    }
);

kernel!(
    #[inline(always)]
    fn widen_bytes(simd: Avx2, bytes: i64) -> Chunk<Avx2> {
        _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(bytes)).simd_into(simd)
    }
);

/// Implements [`Lanes`], with `$each` applying a function of `$module` to whole chunks.
macro_rules! lanes {
    ($level:ident, $module:ident, $each:ident, { $($more:item)* }) => {
        impl Lanes for $level {
            $($more)*

            #[inline(always)]
            fn alphas(self, chunk: Chunk<Self>) -> Chunk<Self> {
                $each!($module::alphas, self, chunk)
            }

            #[inline(always)]
            fn multiply(self, a: Chunk<Self>, b: Chunk<Self>) -> Chunk<Self> {
                $each!($module::multiply, self, a, b)
            }

            #[inline(always)]
            fn mix(self, a: Chunk<Self>, b: Chunk<Self>, share: Chunk<Self>) -> Chunk<Self> {
                $each!($module::mix, self, a, b, share)
            }

            #[inline(always)]
            fn tint_solid_over(self, texels: Chunk<Self>, op: TintSolid, beneath: Chunk<Self>) -> Chunk<Self> {
                $each!($module::tint_over, self, texels, opaque_lanes(texels), beneath; op.factors)
            }
        }
    };
}

macro_rules! at_once {
    ($function:path, $($argument:expr),* $(; $whole:expr)?) => {
        $function($($argument),* $(, $whole)?)
    };
}

lanes!(Sse4_2, sse4_2, by_halves, {});
lanes!(Avx2, avx2, at_once, {
    const UNROLLS: bool = true;

    #[inline(always)]
    fn widen_bytes(self, bytes: [u8; 8]) -> Chunk<Self> {
        widen_bytes(self, i64::from_le_bytes(bytes))
    }

    #[inline(always)]
    fn prefetch(self, pixels: &[Color], index: usize) {
        super::prefetch(pixels.as_ptr().wrapping_add(index));
    }
});
