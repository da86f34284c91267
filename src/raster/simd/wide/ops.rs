//! The operations of [`ops`](super::super::ops) that have a wide form.

use super::super::WIDE;
use super::super::ops::{AddPremultiplied, Over, Select, TintSolid};
use super::super::x86::avx512;
use crate::color::Color;
use fearless_simd::prelude::*;
use fearless_simd::{Avx512, i32x16, kernel, mask32x16, u8x64, u32x16};
use std::arch::x86_64::_mm512_permutexvar_epi32;

pub(super) type Vector = u32x16<Avx512>;
pub(super) type Mask = mask32x16<Avx512>;

#[inline(always)]
pub(super) fn load(simd: Avx512, pixels: &[Color; WIDE]) -> Vector {
    u8x64::load_array_ref(simd, bytemuck::must_cast_ref(pixels)).bitcast()
}

/// The lanes from `start` up to `end`, which are 0 to 16.
#[inline(always)]
pub(super) fn lanes(simd: Avx512, start: usize, end: usize) -> Mask {
    Mask::from_bitmask(simd, (1 << end) - (1 << start))
}

kernel!(
    /// Lane `i` of the result is lane `order[i]` of `pixels`.
    #[inline(always)]
    pub(super) fn permute(simd: Avx512, pixels: Vector, order: Vector) -> Vector {
        _mm512_permutexvar_epi32(order.into(), pixels.into()).simd_into(simd)
    }
);

/// Combines the texels `inside` a chunk with the pixels beneath them.
pub(super) trait WideOp: Copy {
    fn blend(self, simd: Avx512, texels: Vector, inside: Mask, beneath: Vector) -> Vector;

    #[inline(always)]
    fn paint(self, simd: Avx512, texels: Vector, inside: Mask, pixels: &mut [Color; WIDE]) {
        self.blend(simd, texels, inside, load(simd, pixels)).to_bytes().store_array(bytemuck::must_cast_mut(pixels));
    }
}

#[inline(always)]
fn only(simd: Avx512, kept: Mask, pixels: Vector) -> Vector {
    simd.select_u32x16(kept, pixels, Vector::splat(simd, 0))
}

/// The lanes of texels that are either opaque or invisible, where they are opaque.
#[inline(always)]
fn opaque(texels: Vector) -> Mask {
    texels.bitcast::<i32x16<Avx512>>().simd_lt(0)
}

/// Evaluates `$body` with `$op` bound to the [`WideOp`] for a `Choice`, and tells whether there is one.
macro_rules! with_wide_op {
    ($choice:expr, |$op:ident| $body:expr) => {
        $crate::raster::simd::ops::with_op!($choice, |$op| { $body; true }, else false)
    };
}
pub(super) use with_wide_op;

impl WideOp for Select {
    /// LLVM makes this a masked store, which reads nothing.
    #[inline(always)]
    fn blend(self, simd: Avx512, texels: Vector, inside: Mask, beneath: Vector) -> Vector {
        simd.select_u32x16(inside & opaque(texels), texels, beneath)
    }
}

impl WideOp for Over {
    #[inline(always)]
    fn blend(self, simd: Avx512, texels: Vector, inside: Mask, beneath: Vector) -> Vector {
        let texels = only(simd, inside, texels);
        avx512::mix(simd, texels, beneath, avx512::alphas(simd, texels))
    }
}

impl WideOp for AddPremultiplied {
    #[inline(always)]
    fn blend(self, simd: Avx512, texels: Vector, inside: Mask, beneath: Vector) -> Vector {
        beneath.to_bytes().saturating_add(only(simd, inside, texels).to_bytes()).bitcast()
    }
}

impl WideOp for TintSolid {
    #[inline(always)]
    fn blend(self, simd: Avx512, texels: Vector, inside: Mask, beneath: Vector) -> Vector {
        avx512::tint_over(
            simd,
            texels,
            only(simd, inside & opaque(texels), Vector::splat(simd, !0)),
            beneath,
            self.factors,
        )
    }
}
