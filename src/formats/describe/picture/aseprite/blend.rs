//! Aseprite's blend modes, rounded as it rounds them, so that a flattened frame is the one that it exports.
//!
//! The colour formulas are those of the W3C's "Compositing and Blending". How they meet a translucent backdrop is
//! Aseprite's own: its "new layer blending", which is its default.

use crate::color::{Color, mul255};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Normal,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Color,
    Luminosity,
    Addition,
    Subtract,
    Divide,
}

impl Mode {
    pub fn numbered(number: u16) -> Option<Self> {
        use Mode::*;
        #[rustfmt::skip]
        const IN_FILE_ORDER: [Mode; 19] = [
            Normal, Multiply, Screen, Overlay, Darken, Lighten, ColorDodge, ColorBurn, HardLight, SoftLight,
            Difference, Exclusion, Hue, Saturation, Color, Luminosity, Addition, Subtract, Divide,
        ];
        IN_FILE_ORDER.get(usize::from(number)).copied()
    }

    /// Whether a grey sprite blends normally instead.
    pub fn needs_color(self) -> bool {
        matches!(self, Self::Hue | Self::Saturation | Self::Color | Self::Luminosity)
    }

    #[inline]
    pub fn blend(self, backdrop: Color, source: Color, opacity: u8) -> Color {
        let source = source.with_alpha(mul255(source.a, opacity));
        let plain = over(backdrop, source);
        if self == Self::Normal || backdrop.a == 0 {
            return plain;
        }
        // The mode counts only as far as there is something beneath.
        let mixed = over(backdrop, self.mix(backdrop, source));
        towards(towards(plain, mixed, backdrop.a), mixed, mul255(backdrop.a, source.a))
    }

    /// The colour that the mode makes of two, with the source's alpha.
    fn mix(self, backdrop: Color, source: Color) -> Color {
        let each = |mix: fn(u8, u8) -> u8| by_channel(backdrop, source, source.a, mix);
        let whole = |mix: fn(Rgb, Rgb) -> Rgb| {
            let [backdrop, top] = [backdrop, source].map(|color| [color.r, color.g, color.b].map(share));
            let [r, g, b] = mix(backdrop, top).map(|channel| (255.0 * channel) as u8);
            Color::rgba(r, g, b, source.a)
        };
        match self {
            Self::Normal => source,
            Self::Multiply => each(mul255),
            Self::Screen => each(screen),
            Self::Overlay => each(|b, s| hard_light(s, b)),
            Self::Darken => each(u8::min),
            Self::Lighten => each(u8::max),
            Self::ColorDodge => each(|b, s| divide(b, !s)),
            Self::ColorBurn => each(|b, s| !divide(!b, s)),
            Self::HardLight => each(hard_light),
            Self::SoftLight => each(soft_light),
            Self::Difference => each(u8::abs_diff),
            Self::Exclusion => each(|b, s| screen(b, s).saturating_sub(mul255(b, s))),
            Self::Hue => whole(|b, s| with_luminosity(with_saturation(s, saturation(b)), luminosity(b))),
            Self::Saturation => whole(|b, s| with_luminosity(with_saturation(b, saturation(s)), luminosity(b))),
            Self::Color => whole(|b, s| with_luminosity(s, luminosity(b))),
            Self::Luminosity => whole(|b, s| with_luminosity(b, luminosity(s))),
            Self::Addition => each(u8::saturating_add),
            Self::Subtract => each(u8::saturating_sub),
            Self::Divide => each(divide),
        }
    }
}

#[inline]
fn by_channel(first: Color, second: Color, alpha: u8, mix: impl Fn(u8, u8) -> u8) -> Color {
    Color::rgba(mix(first.r, second.r), mix(first.g, second.g), mix(first.b, second.b), alpha)
}

/// Unlike celblit's own "over", this rounds each channel towards the backdrop's.
#[inline]
fn over(backdrop: Color, source: Color) -> Color {
    if backdrop.a == 0 || source.a == 255 {
        return source;
    }
    let alpha = screen(backdrop.a, source.a);
    by_channel(backdrop, source, alpha, |b, s| {
        (i32::from(b) + (i32::from(s) - i32::from(b)) * i32::from(source.a) / i32::from(alpha)) as u8
    })
}

/// Between two colours of the same alpha.
fn towards(from: Color, to: Color, amount: u8) -> Color {
    by_channel(from, to, from.a, |from, to| {
        // Dividing by 255 with shifts is not quite symmetric about zero, and the exported pixels show it.
        let product = (i32::from(to) - i32::from(from)) * i32::from(amount) + 128;
        (i32::from(from) + ((product + (product >> 8)) >> 8)) as u8
    })
}

#[inline]
fn screen(b: u8, s: u8) -> u8 {
    b + (s - mul255(b, s))
}

fn hard_light(b: u8, s: u8) -> u8 {
    if s < 128 { mul255(b, 2 * s) } else { screen(b, s - !s) }
}

fn soft_light(b: u8, s: u8) -> u8 {
    let (b, s) = (share(b), share(s));
    let lightest = if b <= 0.25 { ((16.0 * b - 12.0) * b + 4.0) * b } else { b.sqrt() };
    let mixed = if s <= 0.5 { b - (1.0 - 2.0 * s) * b * (1.0 - b) } else { b + (2.0 * s - 1.0) * (lightest - b) };
    (mixed * 255.0 + 0.5) as u8
}

fn divide(b: u8, s: u8) -> u8 {
    match b {
        0 => 0,
        _ if b >= s => 255,
        _ => ((u32::from(b) * 255 + u32::from(s / 2)) / u32::from(s)) as u8,
    }
}

/// Channels from 0 to 1.
type Rgb = [f64; 3];

fn share(channel: u8) -> f64 {
    f64::from(channel) / 255.0
}

fn extremes([r, g, b]: Rgb) -> (f64, f64) {
    (r.min(g).min(b), r.max(g).max(b))
}

fn luminosity([r, g, b]: Rgb) -> f64 {
    0.3 * r + 0.59 * g + 0.11 * b
}

fn saturation(color: Rgb) -> f64 {
    let (least, most) = extremes(color);
    most - least
}

fn with_luminosity(color: Rgb, wanted: f64) -> Rgb {
    let shift = wanted - luminosity(color);
    let mut color = color.map(|channel| channel + shift);
    let (grey, (least, most)) = (luminosity(color), extremes(color));
    if least < 0.0 {
        color = color.map(|channel| grey + (channel - grey) * grey / (grey - least));
    }
    if most > 1.0 {
        color = color.map(|channel| grey + (channel - grey) * (1.0 - grey) / (most - grey));
    }
    color
}

fn with_saturation(color: Rgb, wanted: f64) -> Rgb {
    let (least, most) = extremes(color);
    color.map(|channel| if most > least { (channel - least) * wanted / (most - least) } else { 0.0 })
}
