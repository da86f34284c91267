//! Turning the bytes of a text file into text, however an editor saved it.

use crate::error::{Error, Result};
use crate::limits::Limits;
use std::borrow::Cow;

/// The text of a file, without a byte order mark and with `\n` for every line ending.
///
/// UTF-8 and UTF-16 of either byte order are recognised with or without a mark. Anything else is taken as Latin-1,
/// with the additions of Windows-1252.
pub(crate) fn decode_text<'a>(bytes: impl Into<Cow<'a, [u8]>>, limits: Limits) -> Result<Cow<'a, str>> {
    match bytes.into() {
        Cow::Borrowed(bytes) => decode(bytes, limits),
        Cow::Owned(bytes) => Ok(decode(&bytes, limits)?.into_owned().into()),
    }
}

fn decode(bytes: &[u8], limits: Limits) -> Result<Cow<'_, str>> {
    limits.check_text_bytes(bytes.len() as u64)?;
    let text: Cow<'_, str> = match (utf16_order(bytes), str::from_utf8(bytes)) {
        (Some(_), _) if !bytes.len().is_multiple_of(2) && !matches!(bytes.last(), Some(b'\n' | 0)) => {
            return Err(Error::invalid("its UTF-16 text ends in the middle of a character")
                .with_cure("copy or export it again"));
        }
        (Some(unit), _) => {
            String::from_utf16_lossy(&Vec::from_iter(bytes.as_chunks().0.iter().copied().map(unit))).into()
        }
        (None, Ok(text)) if !text.contains('\r') => return Ok(trim(text).into()),
        (None, Ok(text)) => text.into(),
        (None, Err(_)) => bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).iter().map(windows_1252).collect(),
    };
    Ok(with_plain_line_endings(trim(&text)).into())
}

fn with_plain_line_endings(mut rest: &str) -> String {
    let mut plain = String::with_capacity(rest.len());
    while let Some((line, after)) = rest.split_once('\r') {
        plain.extend([line, "\n"]);
        // A second `\r` is what is left when a file's line endings are converted twice.
        rest = after.strip_prefix('\n').or(after.strip_prefix("\r\n")).unwrap_or(after);
    }
    plain + rest
}

/// Whether the start of a file reads as text, in any encoding that [`decode_text`] knows.
pub(crate) fn looks_like_text(bytes: &[u8]) -> bool {
    decode(&bytes[..bytes.len().min(512)], Limits::default())
        .is_ok_and(|text| !text.is_empty() && !text.chars().any(|c| c.is_ascii_control() && !c.is_ascii_whitespace()))
}

/// Without a mark, UTF-16 shows in its first two characters, which are ASCII in every format that is read.
fn utf16_order(bytes: &[u8]) -> Option<fn([u8; 2]) -> u16> {
    match bytes {
        [0xff, 0xfe, ..] | [1..=127, 0] | [1..=127, 0, 1..=255, _, ..] => Some(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=127] | [0, 1..=127, _, 1..=255, ..] => Some(u16::from_be_bytes),
        _ => None,
    }
}

/// Removes byte order marks, the string terminator that some exporters write, and the end-of-file mark of DOS editors.
fn trim(text: &str) -> &str {
    text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\x1a'])
}

fn windows_1252(&byte: &u8) -> char {
    const FROM_0X80: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    let added = (0x80..0xa0).contains(&byte).then(|| FROM_0X80.chars().nth(usize::from(byte - 0x80)));
    added.flatten().unwrap_or(byte.into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::ErrorKind;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let clean = "{é’\n}\n";
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
        for saved in [
            clean.as_bytes().to_vec(),
            "\u{feff}{é’\r\n}\r\n\0".into(),
            "{é’\r}\r".into(),
            b"{\xe9\x92\r\n}\n".to_vec(),
            utf16(clean, u16::to_le_bytes),
            utf16(clean, u16::to_be_bytes),
            utf16("\u{feff}{é’\r\n}\r\n", u16::to_le_bytes),
            utf16("\u{feff}{é’\n}\n", u16::to_be_bytes),
        ] {
            assert_eq!(decode_text(&saved, Limits::default()).unwrap(), clean, "{saved:?}");
            assert!(looks_like_text(&saved));
            assert_eq!(decode_text(saved, Limits::default()).unwrap(), clean);
        }
    }

    #[test]
    fn long_text_and_half_a_character_are_refused() {
        assert_eq!(decode_text(b"abc", Limits::default().with_text_bytes(2)).unwrap_err().kind(), ErrorKind::Limit);
        assert_eq!(decode_text(b"\xff\xfea\0b", Limits::default()).unwrap_err().kind(), ErrorKind::Invalid);
    }

    #[test]
    fn pictures_are_not_text() {
        assert!(!looks_like_text(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"));
        assert!(!looks_like_text(b""));
    }
}
