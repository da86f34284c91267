//! Quicker forms of the pixel arithmetic, from x86 instructions that the portable vectors do not offer.

use super::lanes::{Lanes, Narrow, SET_BITS, look_up_set_bits, opaque_lanes, vectors, zip_sixteen_bytes};
use super::ops::Tint;
use crate::color::Color;
use fearless_simd::prelude::*;
use fearless_simd::{Avx2, Avx512, Sse4_2, kernel};
use fearless_simd::{i32x8, i32x16, u8x16, u8x32, u16x8, u16x16, u16x32, u32x4, u32x8, u32x16};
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
    [pair(r, b), pair(g, a), pair(a, a)]
}

/// Defines the arithmetic for one width of register.
///
/// Bytes are unpacked to 16 bits, multiplied, and packed again. `round(x / 255)` is `(x + 128)·257 >> 16` for every
/// product of two bytes, and that is one addition and one `pmulhuw`.
macro_rules! arithmetic {
    ($module:ident, $level:ident, $vector:ident, $shorts:ident: $low:ident, $high:ident, $pack:ident, $splat:ident, $add:ident,
     $multiply_low:ident, $multiply_high:ident, $multiply_pairs:ident, $multiply_rounded:ident, $shuffle:ident) => {
        mod $module {
            use super::*;
            type Vector = $vector<$level>;

            kernel!(
                #[inline(always)]
                pub fn multiply(simd: $level, a: Vector, b: Vector) -> Vector {
                    let (a, b, zero) = (a.into(), b.into(), $splat(0));
                    let half = |a, b| $multiply_high($add($multiply_low(a, b), $splat(128)), $splat(257));
                    $pack(half($low(a, zero), $low(b, zero)), half($high(a, zero), $high(b, zero))).simd_into(simd)
                }
            );

            kernel!(
                #[inline(always)]
                pub fn multiply_shorts(simd: $level, a: Vector, b: Vector) -> Vector {
                    $multiply_high($add($multiply_low(a.into(), b.into()), $splat(128)), $splat(257)).simd_into(simd)
                }
            );

            kernel!(
                /// `round((a·v + b·w) / 255)`, given the pairs of bytes `v, w` for the low and the high pixels of each
                /// 128 bits. Each pair sums to 255.
                #[inline(always)]
                fn weigh(simd: $level, a: Vector, b: Vector, low: Vector, high: Vector) -> Vector {
                    // `pmaddubsw` does both products and their sum, but wants one side signed, so the colours lose 128.
                    // Adding 0x8000, which is 128·255 + 128, gives that back and rounds.
                    let (a, b) = ((a ^ 0x8080_8080).into(), (b ^ 0x8080_8080).into());
                    let half = |weights: Vector, pairs| {
                        $multiply_high($add($multiply_pairs(weights.into(), pairs), $splat(i16::MIN)), $splat(257))
                    };
                    $pack(half(low, $low(a, b)), half(high, $high(a, b))).simd_into(simd)
                }
            );

            kernel!(
                #[inline(always)]
                pub fn mix(simd: $level, a: Vector, b: Vector, share: Vector) -> Vector {
                    let (share, rest) = (share.into(), (!share).into());
                    weigh(simd, a, b, $low(share, rest).simd_into(simd), $high(share, rest).simd_into(simd))
                }
            );

            kernel!(
                /// Picks bytes within each 128 bits. An index with its top bit set gives 0.
                #[inline(always)]
                fn shuffle(simd: $level, bytes: Vector, indices: [u32; 4]) -> Vector {
                    let indices = Vector::block_splat(u32x4::load_array(simd, indices));
                    $shuffle(bytes.into(), indices.into()).simd_into(simd)
                }
            );

            kernel!(
                #[inline(always)]
                fn scale(simd: $level, shorts: $shorts<$level>, factors: Vector) -> $shorts<$level> {
                    $multiply_rounded(shorts.into(), factors.into()).simd_into(simd)
                }
            );

            #[inline(always)]
            pub fn alphas(simd: $level, pixels: Vector) -> Vector {
                shuffle(simd, pixels, [0x8003_0303, 0x8007_0707, 0x800b_0b0b, 0x800f_0f0f])
            }

            /// Takes the weights straight from the texels. That is five shuffles where `mix` of `alphas` is six, and
            /// Intel's CPUs up to Skylake do only one in a cycle.
            #[inline(always)]
            pub fn over(simd: $level, texels: Vector, beneath: Vector) -> Vector {
                let low = shuffle(simd, texels, [0x0303_0303, 0x8080_0303, 0x0707_0707, 0x8080_0707]);
                let high = shuffle(simd, texels, [0x0b0b_0b0b, 0x8080_0b0b, 0x0f0f_0f0f, 0x8080_0f0f]);
                weigh(simd, texels, beneath, low ^ 0xff00_ff00, high ^ 0xff00_ff00)
            }

            /// With constant factors, the even and the odd bytes are one multiplication each, and need no shuffle.
            ///
            /// Do not use `multiply` or `mix` for these: LLVM 22 never finishes compiling their 512-bit unpacking of a
            /// repeated colour.
            #[inline(always)]
            pub fn tinted(simd: $level, texels: Vector, tint: Tint) -> Vector {
                let (s, [even, odd, _]): ($shorts<$level>, _) = (texels.bitcast(), tint.factors);
                (scale(simd, s & 255, Vector::splat(simd, even)) | scale(simd, s >> 8, Vector::splat(simd, odd)) << 8)
                    .bitcast()
            }

            #[inline(always)]
            pub fn faded_shorts(simd: $level, shorts: Vector, tint: Tint) -> Vector {
                scale(simd, shorts.bitcast(), Vector::splat(simd, tint.factors[2])).bitcast()
            }

            /// `s + round((c − s)·f / 255)`, where `c` is the flash's channel and `f` its alpha.
            #[inline(always)]
            pub fn flashed(simd: $level, texels: Vector, flash: Tint) -> Vector {
                let (s, c): ($shorts<$level>, $shorts<$level>) =
                    (texels.bitcast(), Vector::splat(simd, flash.color.to_bits()).bitcast());
                let even = scale(simd, (c & 255) - (s & 255), Vector::splat(simd, flash.factors[2]));
                let odd = scale(simd, (c >> 8) - (s >> 8), Vector::splat(simd, flash.factors[2] & 0xffff));
                (s + even + (odd << 8)).bitcast()
            }

            /// `d + round((round(s·t / 255) − d)·a / 255)` in the lanes that are `shown`, where `a` is the tint's alpha.
            #[inline(always)]
            pub fn tinted_over(simd: $level, texels: Vector, shown: Vector, beneath: Vector, tint: Tint) -> Vector {
                let (s, d): ($shorts<$level>, $shorts<$level>) = (texels.bitcast(), beneath.bitcast());
                let even = scale(simd, s & 255, Vector::splat(simd, tint.factors[0])) - (d & 255);
                // Alpha is scaled by 1, so that it equals the alpha beneath and nothing is added to that.
                let odd =
                    scale(simd, s >> 8, Vector::splat(simd, tint.factors[1] & 0xffff | FACTORS[255] << 16)) - (d >> 8);
                let alpha = shown & tint.factors[2];
                (d + scale(simd, even, alpha) + (scale(simd, odd, alpha) << 8)).bitcast()
            }

            #[inline(always)]
            pub fn premultiply(simd: $level, alphas: Vector, tint: Tint) -> Vector {
                let alphas = shuffle(simd, alphas, [0x8002_8002, 0x8006_8006, 0x800a_800a, 0x800e_800e]).bitcast();
                let red_and_blue = scale(simd, alphas, Vector::splat(simd, tint.factors[0]));
                let green = scale(simd, alphas, Vector::splat(simd, tint.factors[1] & 0xffff));
                (red_and_blue | green << 8).bitcast()
            }
        }
    };
}
arithmetic!(sse4_2, Sse4_2, u32x4, u16x8: _mm_unpacklo_epi8, _mm_unpackhi_epi8, _mm_packus_epi16, _mm_set1_epi16,
    _mm_add_epi16, _mm_mullo_epi16, _mm_mulhi_epu16, _mm_maddubs_epi16, _mm_mulhrs_epi16, _mm_shuffle_epi8);
arithmetic!(avx2, Avx2, u32x8, u16x16: _mm256_unpacklo_epi8, _mm256_unpackhi_epi8, _mm256_packus_epi16, _mm256_set1_epi16,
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
    fn widen_bytes(simd: Avx2, bytes: [u8; 8]) -> u32x8<Avx2> {
        _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(i64::from_le_bytes(bytes))).simd_into(simd)
    }
);

kernel!(
    #[inline(always)]
    fn permute_eight(simd: Avx2, chunk: u32x8<Avx2>, order: i32x8<Avx2>) -> u32x8<Avx2> {
        _mm256_permutevar8x32_epi32(chunk.into(), order.into()).simd_into(simd)
    }
);

kernel!(
    #[inline(always)]
    fn permute_sixteen(simd: Avx512, chunk: u32x16<Avx512>, order: i32x16<Avx512>) -> u32x16<Avx512> {
        _mm512_permutexvar_epi32(order.into(), chunk.into()).simd_into(simd)
    }
);

kernel!(
    #[inline(always)]
    fn compress(simd: Avx512, kept: u16, lanes: i32x16<Avx512>) -> u32x16<Avx512> {
        _mm512_maskz_compress_epi32(kept, lanes.into()).simd_into(simd)
    }
);

/// The arithmetic of [`Lanes`], with `$each` applying a function of `$module` to whole chunks.
macro_rules! use_arithmetic {
    ($module:ident, $each:ident) => {
        #[inline(always)]
        fn alphas(self, chunk: Self::Chunk) -> Self::Chunk {
            $each!($module::alphas, self, chunk)
        }

        #[inline(always)]
        fn multiply(self, a: Self::Chunk, b: Self::Chunk) -> Self::Chunk {
            $each!($module::multiply, self, a, b)
        }

        #[inline(always)]
        fn mix(self, a: Self::Chunk, b: Self::Chunk, share: Self::Chunk) -> Self::Chunk {
            $each!($module::mix, self, a, b, share)
        }

        #[inline(always)]
        fn over(self, texels: Self::Chunk, beneath: Self::Chunk) -> Self::Chunk {
            $each!($module::over, self, texels, beneath)
        }

        #[inline(always)]
        fn tinted(self, texels: Self::Chunk, tint: Tint) -> Self::Chunk {
            $each!($module::tinted, self, texels; tint)
        }

        #[inline(always)]
        fn multiply_shorts(self, a: Self::Shorts, b: Self::Shorts) -> Self::Shorts {
            let (a, b): (Self::Chunk, Self::Chunk) = (a.bitcast(), b.bitcast());
            $each!($module::multiply_shorts, self, a, b).bitcast()
        }

        #[inline(always)]
        fn faded_shorts(self, shorts: Self::Shorts, tint: Tint) -> Self::Shorts {
            let shorts: Self::Chunk = shorts.bitcast();
            $each!($module::faded_shorts, self, shorts; tint).bitcast()
        }

        #[inline(always)]
        fn flashed(self, texels: Self::Chunk, flash: Tint) -> Self::Chunk {
            $each!($module::flashed, self, texels; flash)
        }

        #[inline(always)]
        fn tinted_over(self, texels: Self::Chunk, tint: Tint, beneath: Self::Chunk) -> Self::Chunk {
            $each!($module::tinted_over, self, texels, opaque_lanes::<Self>(texels), beneath; tint)
        }

        #[inline(always)]
        fn premultiply(self, tint: Tint, alphas: Self::Chunk) -> Self::Chunk {
            $each!($module::premultiply, self, alphas; tint)
        }
    };
}

macro_rules! at_once {
    ($function:path, $($argument:expr),* $(; $whole:expr)?) => {
        $function($($argument),* $(, $whole)?)
    };
}

/// The items of [`Lanes`] that follow from a permutation of a whole chunk in one instruction.
macro_rules! use_permutation {
    ($permute:ident) => {
        #[inline(always)]
        fn permute(self, chunk: Self::Chunk, order: Self::Ints) -> Self::Chunk {
            $permute(self, chunk, order)
        }

        /// A permutation that may change nothing costs less than a branch that the CPU cannot predict.
        #[inline(always)]
        fn mirror_if(self, mirrored: bool, chunk: Self::Chunk) -> Self::Chunk {
            $permute(self, chunk, self.lane_numbers() ^ (i32::from(mirrored) * (Self::WIDTH as i32 - 1)))
        }
    };
}

impl Narrow for Sse4_2 {}
impl Lanes for Sse4_2 {
    vectors!(narrow);
    use_arithmetic!(sse4_2, by_halves);

    #[inline(always)]
    fn set_bits(self, bits: u32) -> Self::Chunk {
        look_up_set_bits(self, bits)
    }

    #[inline(always)]
    fn zip_bytes(self, bytes: &[u8]) -> Self::Shorts {
        zip_sixteen_bytes(self, bytes)
    }
}

impl Narrow for Avx2 {}
impl Lanes for Avx2 {
    const UNROLLS: bool = true;
    vectors!(narrow);
    use_arithmetic!(avx2, at_once);
    use_permutation!(permute_eight);

    #[inline(always)]
    fn set_bits(self, bits: u32) -> Self::Chunk {
        widen_bytes(self, SET_BITS[usize::from(bits as u8)])
    }

    /// A load that repeats 16 bytes across the register is free, so this is one shuffle where widening would be two.
    #[inline(always)]
    fn zip_bytes(self, bytes: &[u8]) -> Self::Shorts {
        let repeated = Self::Bytes::block_splat(u8x16::from_slice(self, bytes));
        let order = self.lane_numbers().cast_unsigned() * 0x0001_0001 + 0x8008_8000;
        let shorts: Self::Shorts = repeated.swizzle_dyn_within_blocks(order.to_bytes()).bitcast();
        shorts & 255
    }

    #[inline(always)]
    fn prefetch(self, pixels: &[Color], index: usize) {
        super::prefetch(pixels.as_ptr().wrapping_add(index));
    }
}

impl Lanes for Avx512 {
    const HAS_MASK_REGISTERS: bool = true;
    vectors!(
        16,
        u32x16,
        mask32x16,
        i32x16,
        f32x16,
        u16x32,
        u8x64,
        [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]
    );
    use_arithmetic!(avx512, at_once);
    use_permutation!(permute_sixteen);

    #[inline(always)]
    fn set_bits(self, bits: u32) -> Self::Chunk {
        compress(self, bits as u16, self.lane_numbers())
    }

    #[inline(always)]
    fn zip_bytes(self, bytes: &[u8]) -> Self::Shorts {
        let (first, second) = u8x32::from_slice(self, bytes).widen();
        let (low, high) = first.interleave(second);
        low.combine(high)
    }

    #[inline(always)]
    fn lanes_from(self, first: usize) -> Self::Mask {
        fearless_simd::mask32x16::from_bitmask(self, !0 << first)
    }

    #[inline(always)]
    fn keep(self, kept: Self::Mask, chunk: Self::Chunk) -> Self::Chunk {
        self.select_u32x16(kept, chunk, u32x16::splat(self, 0))
    }

    /// LLVM makes this a masked store, which does not wait for the pixels beneath to be read.
    #[inline(always)]
    fn solid_over(self, texels: Self::Chunk, beneath: Self::Chunk) -> Self::Chunk {
        self.select_u32x16(texels.cast_signed().simd_lt(0), texels, beneath)
    }
}
