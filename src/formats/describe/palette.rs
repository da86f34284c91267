//! Palettes as text: lists of hexadecimal colours, and GIMP's.

use crate::color::Color;
use crate::error::{Error, Result};
use crate::formats::syntax::scalar::{mismatch, quote};

/// A picture with more than this is a photograph, opened by mistake.
pub(crate) const MOST_COLORS: usize = 65_536;

/// It stops once it has more than [`MOST_COLORS`].
pub(crate) fn colors(text: &str) -> Result<Vec<Color>> {
    let lines = text.lines().map(|line| line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}'));
    let (mut colors, mut gimp, mut has_alpha) = (Vec::new(), false, false);
    for (number, line) in (1_u64..).zip(lines).filter(|(_, line)| !line.is_empty()) {
        let words = || line.split(|c: char| c.is_whitespace() || c == ',' || c == ';').filter(|word| !word.is_empty());
        let at_line = |error: Error| error.at(format!("line {number}"));
        if colors.len() > MOST_COLORS {
            break;
        } else if colors.is_empty() && words().map(str::to_ascii_lowercase).eq(["gimp", "palette"]) {
            gimp = true;
        } else if !gimp {
            for word in hex_words(line).take(MOST_COLORS + 1) {
                colors.push(parse_hex(word).map_err(at_line)?);
            }
        } else if let Some((key, value)) = header(line) {
            // Aseprite's addition to the format.
            has_alpha |= key.eq_ignore_ascii_case("channels") && value.eq_ignore_ascii_case("rgba");
        } else if !line.starts_with('#') {
            colors.push(parse_channels(words(), has_alpha).map_err(at_line)?);
        }
    }
    Ok(colors)
}

/// The words of a line, less its comment. That starts with `;`, `//`, or a `#` that is not part of a colour.
fn hex_words(line: &str) -> impl Iterator<Item = &str> {
    let starts_comment =
        |word: &str| word.starts_with(';') || word.starts_with("//") || word.trim_matches('#').is_empty();
    let words = line.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
    let words = words.take_while(move |word| !starts_comment(word)).flat_map(|word| word.split(';'));
    words.map(|word| word.trim_matches('"')).filter(|word| !word.is_empty())
}

fn parse_hex(word: &str) -> Result<Color> {
    let digits = ["#", "0x", "0X"].into_iter().find_map(|prefix| word.strip_prefix(prefix)).unwrap_or(word);
    let cure = match digits.bytes().all(|digit| digit.is_ascii_hexdigit()).then_some(digits.len()) {
        Some(6) => return digits.parse(),
        // Without its `#`, this is more likely a channel in decimal.
        Some(3) if word.starts_with('#') => return digits.parse(),
        Some(8) => "leave the alpha out, as some programs write it first and others last",
        _ => "write one rrggbb a line, or export the palette as .gpl or a PNG",
    };
    Err(mismatch("a colour of six hexadecimal digits", &quote(word)).with_cure(cure))
}

/// A line such as `Name: Dusk`.
fn header(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once(':')?;
    key.trim_end().chars().all(char::is_alphabetic).then(|| (key.trim_end(), value.trim()))
}

/// The colour's name may follow the numbers.
fn parse_channels<'a>(mut words: impl Iterator<Item = &'a str>, has_alpha: bool) -> Result<Color> {
    let mut channel = |name: &str| {
        let word = words.next();
        word.and_then(|word| word.parse().ok()).ok_or_else(|| {
            mismatch(&format!("{name} from 0 to 255"), &word.map_or("the end of the line".into(), quote))
                .with_cure("write each colour as whole numbers, such as `255 128 0 Orange`")
        })
    };
    let color = Color::rgb(channel("red")?, channel("green")?, channel("blue")?);
    Ok(if has_alpha { color.with_alpha(channel("alpha")?) } else { color })
}
