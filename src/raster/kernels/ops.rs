//! What is done to a chunk: the effects and the blend, from the cheapest special case to the general one.
//!
//! In the formulas, `s` and `a` are a texel's channel and alpha, and `d` is the channel beneath it.

use super::lanes::{ALPHA, Lanes, opaque_lanes};
use crate::color::Color;
use crate::raster::{AlphaClass, Blend, Paint};
use fearless_simd::Select as _;
use fearless_simd::prelude::*;

/// Combines a chunk of texels with the pixels beneath it. A texel of (0, 0, 0, 0) must leave its pixel as it was.
pub(super) trait Op<S: Lanes>: Copy {
    fn blend(self, simd: S, texels: S::Chunk, beneath: S::Chunk) -> S::Chunk;

    // A copy at every use takes minutes and gigabytes to compile for WebAssembly, unless it is optimised vector code.
    #[cfg_attr(any(target_feature = "sse2", target_feature = "neon"), inline(always))]
    #[cfg_attr(all(target_feature = "simd128", not(debug_assertions)), inline(always))]
    #[cfg_attr(all(target_feature = "simd128", debug_assertions), inline)]
    #[cfg_attr(not(any(target_feature = "sse2", target_feature = "neon", target_feature = "simd128")), inline)]
    fn paint(self, simd: S, texels: S::Chunk, pixels: &mut S::Pixels) {
        simd.store(self.blend(simd, texels, simd.load(pixels)), pixels);
    }
}

/// The ops that are common and short enough to be built into every kernel that fetches texels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::raster) enum Fused {
    Select,
    Over,
    Add,
    /// In these two the colour is the tint, with the opacity in its alpha.
    Tint(Color),
    Fade(Color),
}

impl Fused {
    /// The op that gives exactly the pixels of `paint` for texels of this class, if one does.
    #[inline(always)]
    pub fn matching(Paint { shade, blend }: Paint, class: AlphaClass, opaque_canvas: bool) -> Option<Self> {
        let solid = class != AlphaClass::Translucent;
        match blend {
            Blend::Over if shade.is_none() && solid => Some(Self::Select),
            _ if !opaque_canvas || shade.flash.a != 0 => None,
            Blend::Over if shade.is_none() => Some(Self::Over),
            Blend::Over if solid => Some(Self::Tint(shade.tint.with_alpha(shade.full_alpha()))),
            // A translucent alpha is rounded after the tint and again after the opacity, so one of them must be full.
            Blend::Over if shade.tint.a == 255 || shade.opacity == 255 => {
                Some(Self::Fade(shade.tint.with_alpha(shade.full_alpha())))
            }
            // Multiplying by an alpha of 0 or 255 would change none of these texels.
            Blend::Add if shade.is_none() && solid => Some(Self::Add),
            _ => None,
        }
    }
}

/// A cell's padded texels, and the op to paint them with.
#[derive(Clone, Copy)]
pub(in crate::raster) struct Source<'a> {
    pub texels: &'a [Color],
    pub op: Fused,
}

/// Compiles `$body` once for each [`Fused`] op, and runs the one for `$fused` with `$op` bound to its [`Op`].
macro_rules! with_op {
    ($fused:expr, |$op:ident| $body:expr) => {{
        use $crate::raster::kernels::ops::{Add, Fade, Fused, Over, Select, Tint};
        match $fused {
            Fused::Select => {
                let $op = Select;
                $body
            }
            Fused::Over => {
                let $op = Over;
                $body
            }
            Fused::Add => {
                let $op = Add;
                $body
            }
            Fused::Tint(color) => {
                let $op = Tint::new(color);
                $body
            }
            Fused::Fade(color) => {
                let $op = Fade(Tint::new(color));
                $body
            }
        }
    }};
}
pub(super) use with_op;

/// The texel if it is visible, and else the pixel. That is over, for texels that are opaque or invisible.
#[derive(Clone, Copy)]
pub(super) struct Select;

impl<S: Lanes> Op<S> for Select {
    #[inline(always)]
    fn blend(self, simd: S, texels: S::Chunk, beneath: S::Chunk) -> S::Chunk {
        simd.solid_over(texels, beneath)
    }
}

/// `round((s·a + d·(255 − a)) / 255)`, onto opaque pixels.
#[derive(Clone, Copy)]
pub(super) struct Over;

impl<S: Lanes> Op<S> for Over {
    #[inline(always)]
    fn blend(self, simd: S, texels: S::Chunk, beneath: S::Chunk) -> S::Chunk {
        simd.over(texels, beneath)
    }
}

/// `min(255, d + s)`, for texels that are multiplied by their alpha already, onto opaque pixels. Onto pixels that are
/// all zero it copies any texels.
#[derive(Clone, Copy)]
pub(super) struct Add;

impl<S: Lanes> Op<S> for Add {
    #[inline(always)]
    fn blend(self, _: S, texels: S::Chunk, beneath: S::Chunk) -> S::Chunk {
        beneath.bitcast::<S::Bytes>().saturating_add(texels.bitcast::<S::Bytes>()).bitcast()
    }
}

/// `round(s·t / 255)`, then [`Over`], for texels that are opaque or invisible.
#[derive(Clone, Copy)]
pub(in crate::raster) struct Tint {
    pub color: Color,
    /// These are looked up once, as the compiler would do it again for every row.
    #[cfg(target_arch = "x86_64")]
    pub factors: [u32; 3],
}

impl Tint {
    #[inline(always)]
    pub fn new(color: Color) -> Self {
        Self {
            color,
            #[cfg(target_arch = "x86_64")]
            factors: super::x86::tint_factors(color),
        }
    }
}

impl<S: Lanes> Op<S> for Tint {
    #[inline(always)]
    fn blend(self, simd: S, texels: S::Chunk, beneath: S::Chunk) -> S::Chunk {
        simd.tinted_over(texels, self, beneath)
    }
}

/// `round(s·d / 255)`, for texels that are opaque or invisible, onto opaque pixels: a light map or a shadow.
#[derive(Clone, Copy)]
pub(super) struct Multiply;

impl<S: Lanes> Op<S> for Multiply {
    #[inline(always)]
    fn blend(self, simd: S, texels: S::Chunk, beneath: S::Chunk) -> S::Chunk {
        // An invisible texel becomes white, which changes nothing.
        simd.multiply(texels | !opaque_lanes::<S>(texels), beneath)
    }
}

/// `round(s·t / 255)` in all four channels, then [`Over`], for any texels: smoke, ghosts and layers that fade.
#[derive(Clone, Copy)]
pub(super) struct Fade(pub Tint);

impl<S: Lanes> Op<S> for Fade {
    #[inline(always)]
    fn blend(self, simd: S, texels: S::Chunk, beneath: S::Chunk) -> S::Chunk {
        simd.over(simd.tinted(texels, self.0), beneath)
    }
}

/// The same tint, then `min(255, d + round(s·a / 255))`, onto opaque pixels: sparks.
#[derive(Clone, Copy)]
pub(super) struct AddTinted(pub Tint);

impl<S: Lanes> Op<S> for AddTinted {
    #[inline(always)]
    fn blend(self, simd: S, texels: S::Chunk, beneath: S::Chunk) -> S::Chunk {
        let texels = simd.tinted(texels, self.0);
        Add.blend(simd, simd.multiply(texels, simd.alphas(texels)), beneath)
    }
}

/// A flash, then [`Select`], for texels that are opaque or invisible: hit flashes and fog.
#[derive(Clone, Copy)]
pub(super) struct Flash(pub Tint);

impl<S: Lanes> Op<S> for Flash {
    #[inline(always)]
    fn blend(self, simd: S, texels: S::Chunk, beneath: S::Chunk) -> S::Chunk {
        // The flash gives invisible texels a colour, which only a masked store would ignore.
        let flashed = simd.flashed(texels, self.0);
        simd.solid_over(if S::HAS_MASK_REGISTERS { flashed } else { flashed & opaque_lanes::<S>(texels) }, beneath)
    }
}

/// Any effects and any blend but replace, onto any pixel.
///
/// It tests its settings for every chunk. The answers never change within a draw, so the CPU predicts them all, and one
/// copy of the code serves every combination.
#[derive(Clone, Copy)]
pub(super) struct General {
    tint: Tint,
    flash: Tint,
    opacity: Tint,
    blend: Blend,
    opaque_canvas: bool,
}

impl General {
    #[inline(always)]
    pub fn new(Paint { shade, blend }: Paint, opaque_canvas: bool) -> Self {
        let shade = shade.with_opacity_in_tint();
        let opacity = Tint::new(Color::WHITE.with_alpha(shade.opacity));
        Self { tint: Tint::new(shade.tint), flash: Tint::new(shade.flash), opacity, blend, opaque_canvas }
    }
}

impl<S: Lanes> Op<S> for General {
    #[inline(always)]
    fn blend(self, simd: S, mut texels: S::Chunk, beneath: S::Chunk) -> S::Chunk {
        let Self { tint, flash, opacity, blend, opaque_canvas } = self;
        if tint.color.to_bits() != !0 {
            texels = simd.tinted(texels, tint);
        }
        if flash.color.a != 0 {
            texels = simd.flashed(texels, flash);
        }
        if opacity.color.a != 255 {
            texels = simd.tinted(texels, opacity);
        }
        if blend == Blend::Subtract || blend == Blend::Add && opaque_canvas {
            let (d, s): (S::Bytes, S::Bytes) =
                (beneath.bitcast(), simd.multiply(texels, simd.alphas(texels)).bitcast());
            return if blend == Blend::Add { d.saturating_add(s) } else { d.saturating_sub(s) }.bitcast();
        }
        // Multiply and screen make a new colour of the texel and the pixel, which then goes over with the texel's alpha.
        if matches!(blend, Blend::Multiply | Blend::Screen) {
            let mut mixed = simd.multiply(texels, beneath);
            if blend == Blend::Screen {
                // The result fits a byte, so the wrapping of the sum is undone by the difference.
                mixed = (texels.to_bytes() + beneath.to_bytes() - mixed.to_bytes()).bitcast();
            }
            if !opaque_canvas {
                mixed = simd.mix(mixed, texels, simd.alphas(beneath));
            }
            texels = mixed & !ALPHA | texels & ALPHA;
        }
        if opaque_canvas {
            simd.over(texels, beneath)
        } else if blend != Blend::Add && ((texels + (1 << 24)) >> 25).simd_eq(0).all_true() {
            // Every alpha is 255 or 0, as in most pixel art, so the divisions can be skipped.
            simd.solid_over(texels & opaque_lanes::<S>(texels), beneath)
        } else {
            blend_translucent::<S>(texels, beneath, blend == Blend::Add)
        }
    }
}

/// Over or add onto any pixel. Both are `round((s·above + d·below) / total)`, with other weights.
///
/// `f32` is exact here. Every product is a whole number under 2²⁴, and a quotient that is not whole is at least
/// 1/65025 from one that is, which is more than a division under 256 can round by. One reciprocal for all three channels
/// would not be exact.
#[inline(always)]
pub(super) fn blend_translucent<S: Lanes>(texels: S::Chunk, beneath: S::Chunk, add: bool) -> S::Chunk {
    #[inline(always)]
    fn float<S: Lanes>(whole: S::Chunk) -> S::Floats {
        whole.cast_signed().to_float()
    }

    let (a, da) = (texels >> 24, beneath >> 24);
    let (above, below, total, alpha) = if add {
        let total = (a + da).min(255);
        (a, da, total, total)
    } else {
        // The product fits 16 bits, where multiplying is quicker.
        let below: S::Chunk = (da.bitcast::<S::Shorts>() * (a ^ 255).bitcast::<S::Shorts>()).bitcast();
        let above = (a << 8) - a;
        let rounded = above + below + 128;
        (above, below, above + below, (rounded + (rounded >> 8)) >> 8)
    };
    let (above, below) = (float::<S>(above), float::<S>(below));
    let (half, total) = (float::<S>(total >> 1), float::<S>(total).max(1.0));
    let mut result = alpha << 24;
    for shift in [0_u32, 8, 16] {
        let sum = float::<S>(texels >> shift & 255) * above + float::<S>(beneath >> shift & 255) * below + half;
        result |= (sum / total).min(255.0).to_int::<S::Ints>().cast_unsigned() << shift;
    }
    a.simd_eq(0).select(beneath, result)
}
