//! The colour rules for one pixel: effects, then the blend.

use crate::color::{Color, div255, mul255};

/// How a drawn colour meets the one beneath it. The manual's page on drawing has the exact formulas.
///
/// ```
/// use celblit::prelude::*;
/// let (mut screen, spark) = (Framebuffer::opaque((1, 1)), Cell::new(&Image::new((1, 1), Color::rgb(100, 60, 0))));
/// screen.clear(Color::rgb(200, 20, 20));
/// screen.draw(spark.sprite().blend(Blend::Add), (0, 0));
/// assert_eq!(screen.pixels(), [Color::rgb(255, 80, 20)]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blend {
    /// Covers what is beneath, as far as its alpha says.
    #[default]
    Over,
    /// Takes the place of what is beneath, across the cell's whole box: invisible pixels erase.
    Replace,
    /// Brightens: for light, fire and sparks.
    Add,
    /// Darkens by taking away.
    Subtract,
    /// Darkens by multiplying: for shadows and stained glass.
    Multiply,
    /// Brightens gently: the inverse of multiplying.
    Screen,
}

impl Blend {
    /// `source` blended onto any pixel.
    #[inline]
    pub(crate) fn apply(self, source: Color, beneath: Color) -> Color {
        let (a, da) = (u32::from(source.a), u32::from(beneath.a));
        let each = |alpha: u32, rule: &dyn Fn(u32, u32) -> u32| {
            let channel = |s: u8, d: u8| rule(s.into(), d.into()) as u8;
            let (s, d) = (source, beneath);
            Color::rgba(channel(s.r, d.r), channel(s.g, d.g), channel(s.b, d.b), alpha as u8)
        };
        let mixed_over =
            |mix: fn(u32, u32) -> u32| over(each(a, &|s, d| div255(mix(s, d) * da + s * (255 - da))), beneath);
        match self {
            Self::Replace => source.canonical(),
            _ if a == 0 => beneath,
            Self::Over => over(source, beneath),
            Self::Add => {
                let alpha = (da + a).min(255);
                each(alpha, &|s, d| rounded(d * da + s * a, alpha).min(255))
            }
            Self::Subtract => each(da, &|s, d| d.saturating_sub(div255(s * a))),
            Self::Multiply => mixed_over(|s, d| div255(s * d)),
            Self::Screen => mixed_over(|s, d| s + d - div255(s * d)),
        }
    }
}

/// `source` over any pixel. On an opaque one the formula reduces to `round((s·a + d·(255−a)) / 255)`.
#[inline]
pub(crate) fn over(source: Color, beneath: Color) -> Color {
    match source.a {
        0 => beneath,
        255 => source,
        a => {
            let (above, below) = (u32::from(a) * 255, u32::from(beneath.a) * u32::from(255 - a));
            let channel = |s: u8, d: u8| rounded(u32::from(s) * above + u32::from(d) * below, above + below) as u8;
            let (s, d) = (source, beneath);
            Color::rgba(channel(s.r, d.r), channel(s.g, d.g), channel(s.b, d.b), div255(above + below) as u8)
        }
    }
}

/// `round(numerator / denominator)`, halves up.
#[inline]
fn rounded(numerator: u32, denominator: u32) -> u32 {
    (2 * numerator + denominator) / (2 * denominator)
}

/// The effects that change a texel before it is blended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shade {
    /// Multiplies all four channels.
    pub tint: Color,
    /// The colour to move towards; its alpha is how far.
    pub flash: Color,
    pub opacity: u8,
}

impl Shade {
    pub const NONE: Self = Self { tint: Color::WHITE, flash: Color::TRANSPARENT, opacity: 255 };

    #[inline(always)]
    pub fn is_none(self) -> bool {
        (self.tint.to_bits() == !0) & (self.flash.a == 0) & (self.opacity == 255)
    }

    /// What an alpha of 255 becomes.
    #[inline(always)]
    pub fn full_alpha(self) -> u8 {
        mul255(self.tint.a, self.opacity)
    }

    /// The same effect with one multiplication less, if the tint leaves alpha alone.
    #[inline(always)]
    pub fn with_opacity_in_tint(self) -> Self {
        if self.tint.a == 255 { Self { tint: self.tint.with_alpha(self.opacity), opacity: 255, ..self } } else { self }
    }

    #[inline]
    pub fn apply(self, texel: Color) -> Color {
        let Self { tint, flash, opacity } = self;
        let far = u32::from(flash.a);
        let channel = |s, t, c: u8| div255(u32::from(mul255(s, t)) * (255 - far) + u32::from(c) * far) as u8;
        Color::rgba(
            channel(texel.r, tint.r, flash.r),
            channel(texel.g, tint.g, flash.g),
            channel(texel.b, tint.b, flash.b),
            mul255(mul255(texel.a, tint.a), opacity),
        )
    }
}

/// All that happens to a texel's colour on its way to the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Paint {
    pub shade: Shade,
    pub blend: Blend,
}

impl Paint {
    pub const PLAIN: Self = Self { shade: Shade::NONE, blend: Blend::Over };

    #[inline(always)]
    pub fn is_plain(self) -> bool {
        self.shade.is_none() & (self.blend == Blend::Over)
    }

    /// Whether an opaque texel leaves no trace of the pixel beneath it.
    #[inline(always)]
    pub fn hides(self) -> bool {
        (self.blend == Blend::Over) & (self.shade.tint.a & self.shade.opacity == 255)
    }
}
