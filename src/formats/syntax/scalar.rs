//! Numbers and flags as text files spell them, for every reader alike.

use crate::color::Color;
use crate::error::Error;

/// A value that a text file can spell in one word.
pub(crate) trait Scalar: Sized {
    /// Says what kind of value was wanted, for an error message.
    fn expected() -> String;

    fn from_number(number: f64) -> Option<Self>;

    /// Spaces around it are ignored, and a whole number may be spelt `16.0`.
    fn from_text(text: &str) -> Option<Self> {
        Self::from_number(text.trim().parse().ok()?)
    }
}

macro_rules! whole_numbers {
    ($($whole:ty),*) => {$(
        impl Scalar for $whole {
            fn expected() -> String {
                match (Self::MIN, Self::BITS) {
                    (0, 32..) => "a whole number, 0 or more".into(),
                    (_, 32..) => "a whole number".into(),
                    _ => format!("a whole number from {} to {}", Self::MIN, Self::MAX),
                }
            }

            fn from_number(number: f64) -> Option<Self> {
                (number.fract() == 0.0).then(|| Self::try_from(number as i128).ok()).flatten()
            }
        }
    )*};
}
whole_numbers!(u8, u16, u32, u64, usize, i16, i32, i64);

impl Scalar for f64 {
    fn expected() -> String {
        "a number".into()
    }

    fn from_number(number: f64) -> Option<Self> {
        number.is_finite().then_some(number)
    }
}

impl Scalar for bool {
    fn expected() -> String {
        "true or false".into()
    }

    fn from_number(number: f64) -> Option<Self> {
        (number == 0.0 || number == 1.0).then_some(number == 1.0)
    }

    fn from_text(text: &str) -> Option<Self> {
        match text.trim() {
            word if word.eq_ignore_ascii_case("true") => Some(true),
            word if word.eq_ignore_ascii_case("false") => Some(false),
            word => Self::from_number(word.parse().ok()?),
        }
    }
}

/// Reads one word. The caller adds the place to the error.
pub(crate) fn parse<T: Scalar>(text: &str) -> Result<T, Error> {
    T::from_text(text).ok_or_else(|| mismatch(&T::expected(), &quote(text)))
}

/// `#RRGGBB` or `#AARRGGBB`, as map editors write colours.
pub(crate) fn parse_color(text: &str) -> Result<Color, Error> {
    let digits = text.trim().trim_start_matches('#');
    let color: Color = digits.parse().map_err(|_| mismatch("a colour such as #RRGGBB or #AARRGGBB", &quote(text)))?;
    Ok(if digits.len() == 8 { Color::rgba(color.g, color.b, color.a, color.r) } else { color })
}

pub(crate) fn mismatch(expected: &str, found: &str) -> Error {
    Error::invalid(format!("expected {expected}, but found {found}"))
}

/// Text from a file, quoted and cut to a length that suits a message.
pub(crate) fn quote(text: &str) -> String {
    match text.char_indices().nth(80) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// A number that should be whole, less its fraction. Exporters that scale a sheet down leave such fractions.
#[derive(Clone, Copy, Default)]
pub(crate) struct Floor<T>(pub T);

impl<T: Scalar> Scalar for Floor<T> {
    fn expected() -> String {
        T::expected()
    }

    fn from_number(number: f64) -> Option<Self> {
        T::from_number(number.floor()).map(Self)
    }
}

/// Where a string ends, given the text after its opening quote. A backslash escapes the next character.
pub(crate) fn closing_quote(text: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        match text.get(at)? {
            b'"' => return Some(at),
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_may_be_spelt_as_floats_but_are_never_rounded() {
        for text in ["16", " 16 ", "16.0", "+16", "1.6e1", "016"] {
            assert_eq!(parse(text), Ok(16_u32));
        }
        for text in ["16.5", "-1", "4294967296", "NaN", "inf", "1e99", "", "16px"] {
            assert!(parse::<u32>(text).is_err(), "{text}");
        }
    }

    #[test]
    fn flags_are_words_or_digits() {
        assert_eq!(
            ["True", "1", "false", "0", "2"].map(bool::from_text),
            [Some(true), Some(true), Some(false), Some(false), None]
        );
    }
}
