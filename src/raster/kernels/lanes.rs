//! The vectors of each SIMD level, and the few operations on a chunk that all kernels are made of.
//!
//! Each operation has a portable form here. `x86.rs` and `neon.rs` replace those for which they have quicker ones.

use super::ops::Tint;
use crate::color::Color;
use fearless_simd::prelude::*;
use fearless_simd::{Select, SimdCvtFloat, SimdCvtTruncate, f32x8, i32x8, mask32x8, u8x16, u16x16, u32x8, u64x2};

/// The bits of a pixel that hold its alpha. Red is in the low byte.
pub(super) const ALPHA: u32 = 0xff00_0000;

/// The pixels in a chunk at every level but AVX-512.
pub(super) const NARROW: usize = 8;

/// A SIMD level's token, with its vectors and its pixel arithmetic.
pub(in crate::raster) trait Lanes: Simd {
    /// The pixels in a chunk.
    const WIDTH: usize;
    /// Whether sprites of up to five chunks get a loop for each width. That pays where the loop would cost as much as
    /// the arithmetic.
    const UNROLLS: bool = false;
    /// Whether one instruction can put bytes in an order that is known only at run time.
    const SHUFFLES_BYTES: bool = true;
    /// Whether any lanes can be left out of a load or a store at no cost.
    const HAS_MASK_REGISTERS: bool = false;

    /// A chunk in memory.
    type Pixels: bytemuck::Pod + AsMut<[Color]>;
    /// A chunk in registers, with a pixel in each lane.
    type Chunk: SimdInt<Self, Element = u32, Mask = Self::Mask, ByteVector = Self::Bytes, Signed = Self::Ints>;
    type Mask: SimdMask<Self, Element = i32, Ints = Self::Ints> + Select<Self::Chunk>;
    type Ints: SimdInt<Self, Element = i32, Mask = Self::Mask, ByteVector = Self::Bytes, Unsigned = Self::Chunk>
        + SimdCvtTruncate<Self::Floats>;
    type Floats: SimdFloat<Self, Element = f32> + SimdCvtFloat<Self::Ints>;
    /// The bits of a chunk, as two lanes for each pixel.
    type Shorts: SimdInt<Self, Element = u16, ByteVector = Self::Bytes>;
    /// The bits of a chunk, as a lane for each channel.
    type Bytes: SimdInt<Self, Element = u8, ByteVector = Self::Bytes>;

    /// As many whole chunks as `pixels` holds.
    fn chunks(pixels: &[Color]) -> &[Self::Pixels];
    fn chunks_mut(pixels: &mut [Color]) -> &mut [Self::Pixels];
    fn load(self, pixels: &Self::Pixels) -> Self::Chunk;
    fn store(self, chunk: Self::Chunk, pixels: &mut Self::Pixels);
    /// 0, 1, 2 and so on.
    fn lane_numbers(self) -> Self::Ints;
    /// The positions of the set bits among the lowest [`Lanes::WIDTH`], lowest first.
    fn set_bits(self, bits: u32) -> Self::Chunk;
    /// A byte for each pixel of two chunks. The first chunk's go into the low halves of the lanes, and the second's into
    /// the high halves.
    fn zip_bytes(self, bytes: &[u8]) -> Self::Shorts;

    /// The chunk that starts at `index`.
    #[inline(always)]
    fn chunk_at(pixels: &[Color], index: usize) -> &Self::Pixels {
        &Self::chunks(&pixels[index..index.wrapping_add(Self::WIDTH)])[0]
    }

    #[inline(always)]
    fn chunk_at_mut(pixels: &mut [Color], index: usize) -> &mut Self::Pixels {
        &mut Self::chunks_mut(&mut pixels[index..index.wrapping_add(Self::WIDTH)])[0]
    }

    #[inline(always)]
    fn repeat(self, color: Color) -> Self::Chunk {
        Self::Chunk::splat(self, color.to_bits())
    }

    /// `round(a·b / 255)` for bytes that are held in 16 bits.
    #[inline(always)]
    fn multiply_shorts(self, a: Self::Shorts, b: Self::Shorts) -> Self::Shorts {
        let rounded = a * b + 128;
        (rounded + (rounded >> 8)) >> 8
    }

    /// [`Lanes::multiply_shorts`] by a tint's alpha.
    #[inline(always)]
    fn faded_shorts(self, shorts: Self::Shorts, tint: Tint) -> Self::Shorts {
        self.multiply_shorts(shorts, Self::Shorts::splat(self, tint.color.a.into()))
    }

    /// Hints that the pixel at `index` will soon be needed, at the levels where that was measured to help.
    #[inline(always)]
    fn prefetch(self, _pixels: &[Color], _index: usize) {}

    /// The lanes from `first` on, which is at most [`Lanes::WIDTH`].
    #[inline(always)]
    fn lanes_from(self, first: usize) -> Self::Mask {
        self.lane_numbers().simd_gt(first as i32 - 1)
    }

    /// Makes the lanes outside `kept` transparent.
    #[inline(always)]
    fn keep(self, kept: Self::Mask, chunk: Self::Chunk) -> Self::Chunk {
        chunk & kept.to_vector().cast_unsigned()
    }

    /// Lane `i` of the result is lane `order[i]` of `chunk`. The portable form is quick only for a constant order.
    #[inline(always)]
    fn permute(self, chunk: Self::Chunk, order: Self::Ints) -> Self::Chunk {
        let mut permuted = chunk;
        for lane in 0..Self::WIDTH {
            permuted[lane] = chunk[order[lane] as usize % Self::WIDTH];
        }
        permuted
    }

    #[inline(always)]
    fn mirror_if(self, mirrored: bool, chunk: Self::Chunk) -> Self::Chunk {
        if mirrored { chunk.reverse() } else { chunk }
    }

    /// Each pixel's alpha in its three colour bytes, and 0 in the fourth.
    #[inline(always)]
    fn alphas(self, chunk: Self::Chunk) -> Self::Chunk {
        let alpha = chunk >> 24;
        alpha | alpha << 8 | alpha << 16
    }

    /// `round(a·b / 255)` in every byte.
    #[inline(always)]
    fn multiply(self, a: Self::Chunk, b: Self::Chunk) -> Self::Chunk {
        let ((a_even, a_odd), (b_even, b_odd)) = (widen::<Self>(a), widen::<Self>(b));
        narrow_div255::<Self>(a_even * b_even, a_odd * b_odd)
    }

    /// `round((a·share + b·(255 − share)) / 255)` in every byte.
    #[inline(always)]
    fn mix(self, a: Self::Chunk, b: Self::Chunk, share: Self::Chunk) -> Self::Chunk {
        let ((a_even, a_odd), (b_even, b_odd)) = (widen::<Self>(a), widen::<Self>(b));
        let (even, odd) = widen::<Self>(share);
        narrow_div255::<Self>(a_even * even + b_even * (even ^ 255), a_odd * odd + b_odd * (odd ^ 255))
    }

    /// Texels that are opaque or invisible, over any pixels.
    #[inline(always)]
    fn solid_over(self, texels: Self::Chunk, beneath: Self::Chunk) -> Self::Chunk {
        // Written as a select, LLVM makes this a masked store, which is three times slower on Zen 3.
        beneath & !opaque_lanes::<Self>(texels) | texels
    }

    /// Any texels over opaque pixels.
    #[inline(always)]
    fn over(self, texels: Self::Chunk, beneath: Self::Chunk) -> Self::Chunk {
        self.mix(texels, beneath, self.alphas(texels))
    }

    /// [`Lanes::multiply`] by one colour.
    #[inline(always)]
    fn tinted(self, texels: Self::Chunk, tint: Tint) -> Self::Chunk {
        self.multiply(texels, self.repeat(tint.color))
    }

    /// Moves red, green and blue towards those of one colour, as far as its alpha says.
    #[inline(always)]
    fn flashed(self, texels: Self::Chunk, flash: Tint) -> Self::Chunk {
        let far = flash.color.a;
        self.mix(self.repeat(flash.color), texels, self.repeat(Color::rgba(far, far, far, 0)))
    }

    /// Texels that are opaque or invisible, multiplied by a tint, over opaque pixels.
    #[inline(always)]
    fn tinted_over(self, texels: Self::Chunk, tint: Tint, beneath: Self::Chunk) -> Self::Chunk {
        self.over(self.tinted(texels, tint), beneath)
    }

    /// The tint's red, green and blue times each lane's alpha, which is the whole part of a 16.16 number.
    #[inline(always)]
    fn premultiply(self, tint: Tint, alphas: Self::Chunk) -> Self::Chunk {
        self.multiply(self.repeat(tint.color), self.alphas(alphas << 8))
    }
}

/// A level whose chunks are eight pixels, for the kernels that depend on that.
pub(in crate::raster) trait Narrow:
    Lanes<Pixels = [Color; NARROW], Chunk = u32x8<Self>, Mask = mask32x8<Self>, Ints = i32x8<Self>, Floats = f32x8<Self>>
{
}

/// The items of [`Lanes`] that follow from the width alone.
macro_rules! vectors {
    (narrow) => {
        vectors!(8, u32x8, mask32x8, i32x8, f32x8, u16x16, u8x32, [0, 1, 2, 3, 4, 5, 6, 7]);
    };
    ($width:literal, $chunk:ident, $mask:ident, $ints:ident, $floats:ident, $shorts:ident, $bytes:ident, $numbers:expr) => {
        const WIDTH: usize = $width;
        type Pixels = [$crate::color::Color; $width];
        type Chunk = fearless_simd::$chunk<Self>;
        type Mask = fearless_simd::$mask<Self>;
        type Ints = fearless_simd::$ints<Self>;
        type Floats = fearless_simd::$floats<Self>;
        type Shorts = fearless_simd::$shorts<Self>;
        type Bytes = fearless_simd::$bytes<Self>;

        #[inline(always)]
        fn chunks(pixels: &[$crate::color::Color]) -> &[Self::Pixels] {
            pixels.as_chunks().0
        }

        #[inline(always)]
        fn chunks_mut(pixels: &mut [$crate::color::Color]) -> &mut [Self::Pixels] {
            pixels.as_chunks_mut().0
        }

        #[inline(always)]
        fn load(self, pixels: &Self::Pixels) -> Self::Chunk {
            fearless_simd::$bytes::load_array_ref(self, bytemuck::must_cast_ref(pixels)).bitcast()
        }

        #[inline(always)]
        fn store(self, chunk: Self::Chunk, pixels: &mut Self::Pixels) {
            chunk.to_bytes().store_array(bytemuck::must_cast_mut(pixels));
        }

        #[inline(always)]
        fn lane_numbers(self) -> Self::Ints {
            fearless_simd::$ints::load_array(self, $numbers)
        }
    };
}
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub(super) use vectors;

/// For each byte, the positions of its set bits, lowest first.
pub(super) static SET_BITS: [[u8; 8]; 256] = {
    let (mut table, mut byte) = ([[0; 8]; 256], 0);
    while byte < 256 {
        let (mut bits, mut found) = (byte, 0);
        while bits != 0 {
            table[byte][found] = usize::trailing_zeros(bits) as u8;
            (bits, found) = (bits & (bits - 1), found + 1);
        }
        byte += 1;
    }
    table
};

/// The portable form of [`Lanes::set_bits`], for eight lanes.
#[inline(always)]
pub(super) fn look_up_set_bits<S: Simd>(simd: S, bits: u32) -> u32x8<S> {
    let bytes: u8x16<S> = u64x2::splat(simd, u64::from_le_bytes(SET_BITS[usize::from(bits as u8)])).bitcast();
    let (low, high) = bytes.widen().0.widen();
    low.combine(high)
}

/// The portable form of [`Lanes::zip_bytes`], for eight lanes.
#[inline(always)]
pub(super) fn zip_sixteen_bytes<S: Simd>(simd: S, bytes: &[u8]) -> u16x16<S> {
    let (first, second) = u8x16::from_slice(simd, bytes).widen();
    let (low, high) = first.interleave(second);
    low.combine(high)
}

/// The even and the odd bytes, in 16 bits each. Unlike a true widening it needs no shuffle.
#[inline(always)]
fn widen<S: Lanes>(chunk: S::Chunk) -> (S::Shorts, S::Shorts) {
    let pairs: S::Shorts = chunk.bitcast();
    (pairs & 255, pairs >> 8)
}

/// Undoes [`widen`] with `round(x / 255)`, which is `(y + (y >> 8)) >> 8` for `y = x + 128`.
#[inline(always)]
fn narrow_div255<S: Lanes>(even: S::Shorts, odd: S::Shorts) -> S::Chunk {
    let (even, odd) = (even + 128, odd + 128);
    ((even + (even >> 8)) >> 8 | (odd + (odd >> 8)) & 0xff00).bitcast()
}

/// All ones where a texel that is either opaque or invisible is opaque.
#[inline(always)]
pub(super) fn opaque_lanes<S: Lanes>(texels: S::Chunk) -> S::Chunk {
    (texels.cast_signed() >> 31).cast_unsigned()
}

#[cfg(not(target_arch = "aarch64"))]
impl Lanes for crate::raster::level::Baseline {
    const SHUFFLES_BYTES: bool = cfg!(target_feature = "simd128");
    vectors!(narrow);

    #[inline(always)]
    fn set_bits(self, bits: u32) -> Self::Chunk {
        look_up_set_bits(self, bits)
    }

    #[inline(always)]
    fn zip_bytes(self, bytes: &[u8]) -> Self::Shorts {
        zip_sixteen_bytes(self, bytes)
    }
}

impl Narrow for crate::raster::level::Baseline {}
