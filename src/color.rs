//! Colours: straight RGBA8, as in a PNG.

use crate::error::Error;
use std::fmt;
use std::str::FromStr;

/// A colour with straight (not premultiplied) alpha. In memory it is the bytes R, G, B, A.
///
/// ```
/// use celblit::Color;
/// assert_eq!("#f80".parse(), Ok(Color::hex(0xff8800)));
/// assert_eq!("#ff880040".parse(), Ok(Color::rgba(255, 136, 0, 64)));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(C)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Alpha: 0 is invisible and 255 opaque.
    pub a: u8,
}

impl Color {
    /// Invisible: (0, 0, 0, 0).
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0x000000);
    /// Opaque white.
    pub const WHITE: Self = Self::hex(0xffffff);

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    /// A colour with an alpha.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour from `0xRRGGBB`. The top byte is ignored.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::rgb(r, g, b)
    }

    /// The same colour with another alpha.
    #[must_use]
    pub const fn with_alpha(self, a: u8) -> Self {
        Self { a, ..self }
    }

    /// All invisible colours become [`Color::TRANSPARENT`], so that equal looks compare equal.
    #[inline]
    pub(crate) const fn canonical(self) -> Self {
        if self.a == 0 { Self::TRANSPARENT } else { self }
    }

    /// Red, green and blue multiplied by alpha, which is kept.
    #[inline]
    pub(crate) const fn premultiplied(self) -> Self {
        Self::rgba(mul255(self.r, self.a), mul255(self.g, self.a), mul255(self.b, self.a), self.a)
    }

    /// The four channels in one number, red in the low byte.
    #[inline]
    pub(crate) const fn to_bits(self) -> u32 {
        u32::from_le_bytes([self.r, self.g, self.b, self.a])
    }
}

/// Sixteen pixels that fill one line of the CPU's cache. Pixels are stored in these, so that no aligned vector of them
/// straddles two lines.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(crate) struct CacheLine(pub [Color; Self::PIXELS]);

impl CacheLine {
    pub const PIXELS: usize = 16;
}

/// What `#[derive(Pod)]` would write. The derive would make every user build `syn`.
#[allow(unsafe_code)]
mod plain_bytes {
    use super::{CacheLine, Color};

    // Each type is as large as its fields together, so neither has padding.
    const _: () = assert!(size_of::<Color>() == 4 && size_of::<CacheLine>() == 16 * size_of::<Color>());

    // SAFETY: `Color` is `repr(C)` and four `u8`s with no padding, so any four bytes are a colour.
    unsafe impl bytemuck::Zeroable for Color {}
    unsafe impl bytemuck::Pod for Color {}
    // SAFETY: `CacheLine` is `repr(C)` and an array of colours with no padding.
    unsafe impl bytemuck::Zeroable for CacheLine {}
    unsafe impl bytemuck::Pod for CacheLine {}
}

/// `round(x / 255)`, halves up.
#[inline]
pub(crate) const fn div255(x: u32) -> u32 {
    (x + 127) / 255
}

/// `round(a·b / 255)`.
#[inline]
pub(crate) const fn mul255(a: u8, b: u8) -> u8 {
    div255(a as u32 * b as u32) as u8
}

/// A share from 0 to 1 as a byte from 0 to 255. Values outside are clamped, and NaN is 0.
#[inline]
pub(crate) fn share_to_byte(share: f64) -> u8 {
    (share * 255.0 + 0.5) as u8
}

impl FromStr for Color {
    type Err = Error;

    /// Reads `#rgb`, `#rrggbb` or `#rrggbbaa`. The `#` may be left out, as shells make it awkward.
    fn from_str(text: &str) -> Result<Self, Error> {
        let trimmed = text.trim();
        let digits: Option<Vec<u8>> =
            trimmed.strip_prefix('#').unwrap_or(trimmed).chars().map(|c| Some(c.to_digit(16)? as u8)).collect();
        let byte = |high: u8, low: u8| high * 16 + low;
        match digits.as_deref() {
            Some(&[r, g, b]) => Ok(Self::rgb(byte(r, r), byte(g, g), byte(b, b))),
            Some(&[r, r2, g, g2, b, b2]) => Ok(Self::rgb(byte(r, r2), byte(g, g2), byte(b, b2))),
            Some(&[r, r2, g, g2, b, b2, a, a2]) => Ok(Self::rgba(byte(r, r2), byte(g, g2), byte(b, b2), byte(a, a2))),
            _ => Err(Error::invalid(format!("{text:?} is not a colour"))
                .with_cure("write it as #rgb, #rrggbb or #rrggbbaa, in hexadecimal")),
        }
    }
}

/// `#rrggbb`, or `#rrggbbaa` if it is not opaque.
impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.r, self.g, self.b)?;
        if self.a == 255 { Ok(()) } else { write!(f, "{:02x}", self.a) }
    }
}

impl fmt::Debug for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_written_form_parses() {
        assert_eq!("#1aF".parse(), Ok(Color::rgb(0x11, 0xaa, 0xff)));
        assert_eq!(" FF00fe ".parse(), Ok(Color::rgb(255, 0, 254)));
        assert_eq!("#01020304".parse(), Ok(Color::rgba(1, 2, 3, 4)));
    }

    #[test]
    fn other_text_is_refused_with_the_forms() {
        for text in ["", "#", "#12", "#12345", "#+12345", "red", "#ééé", "##123"] {
            assert!(text.parse::<Color>().unwrap_err().to_string().contains("#rrggbb"), "{text}");
        }
    }

    #[test]
    fn shares_round_and_clamp() {
        assert_eq!([-1.0, 0.0, 0.5, 1.0, 7.0, f64::NAN].map(share_to_byte), [0, 0, 128, 255, 255, 0]);
    }
}
