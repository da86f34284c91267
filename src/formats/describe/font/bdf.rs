//! The Glyph Bitmap Distribution Format: lines of a keyword and its values, and each glyph as rows of hexadecimal.

use super::description::{FontFile, GlyphEntry, GlyphShape, character_of};
use crate::error::{Error, Result};
use crate::formats::describe::context::Context;
use crate::formats::syntax::content::Content;
use crate::formats::syntax::scalar::{self, Scalar};
use crate::geometry::Size;
use crate::limits::Limits;
use std::str::Lines;

/// A box whose bottom-left corner is at (`x`, `y`) from the pen on the baseline, with `y` upwards.
#[derive(Clone, Copy)]
struct Bounds {
    size: Size,
    x: i16,
    y: i16,
}

/// What the lines before the glyphs say.
#[derive(Default)]
struct Header<'a> {
    bounds: Option<Bounds>,
    ascent: Option<i16>,
    descent: Option<i16>,
    advance: Option<i16>,
    default_char: Option<i64>,
    registry: &'a str,
    encoding: &'a str,
    bits_per_pixel: Option<u8>,
}

struct Reader<'a> {
    lines: Lines<'a>,
    /// The number of the line that was read last.
    number: usize,
    limits: Limits,
}

pub(crate) fn describe(content: Content<'_>, context: &mut Context<'_>) -> Result<FontFile> {
    let mut reader = Reader { lines: content.text().lines(), number: 0, limits: context.budget.limits };
    reader.font().map_err(|error| error.at(format!("line {}", reader.number)))
}

impl<'a> Reader<'a> {
    /// The keyword and the values of the next line that says anything.
    fn next(&mut self) -> Result<(&'a str, &'a str)> {
        for line in self.lines.by_ref().map(str::trim) {
            self.number += 1;
            let (keyword, values) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            if !matches!(keyword, "" | "COMMENT") {
                return Ok((keyword, values.trim()));
            }
        }
        Err(Error::invalid("the font is truncated: there is no ENDFONT").with_cure("copy or export it again"))
    }

    fn font(&mut self) -> Result<FontFile> {
        let (mut header, mut font) = (Header::default(), FontFile::default());
        loop {
            match self.next()? {
                ("ENDFONT", _) => return Ok(font),
                ("STARTCHAR", name) => {
                    self.limits.check_frames(font.glyphs.len() as u64 + 1)?;
                    (font.base, font.line_height) = header.line()?;
                    let in_glyph = |error: Error| error.at(format!("glyph {}", scalar::quote(name)));
                    let glyph = self.glyph(&header, font.base).map_err(in_glyph)?;
                    font.fallback =
                        if header.default_char == Some(glyph.code) { Some(font.glyphs.len()) } else { font.fallback };
                    font.glyphs.push(glyph);
                }
                ("BITMAP" | "ENDCHAR", _) => return Err(missing("STARTCHAR")),
                (keyword, values) => header.add(keyword, values).map_err(|error| error.at(keyword))?,
            }
        }
    }

    fn glyph(&mut self, header: &Header<'_>, base: i16) -> Result<GlyphEntry> {
        let bits = header.bits_per_pixel.unwrap_or(1);
        let (mut code, mut advance, mut bounds, mut rows) = (None, header.advance, header.bounds, None);
        loop {
            match self.next()? {
                ("ENCODING", values) => code = Some(value(values, 0)?),
                ("DWIDTH", values) => advance = Some(value(values, 0)?),
                ("BBX", values) => bounds = Some(Bounds::parse(values)?),
                ("BITMAP", _) => {
                    let size = bounds.ok_or_else(|| missing("BBX"))?.size;
                    self.limits.check_side(size)?;
                    rows = Some(self.bitmap(size, bits)?);
                    break;
                }
                ("ENDCHAR", _) => break,
                ("STARTCHAR" | "ENDFONT", _) => return Err(missing("ENDCHAR")),
                _ => {}
            }
        }
        let (code, bounds) = (code.ok_or_else(|| missing("ENCODING"))?, bounds.ok_or_else(|| missing("BBX"))?);
        let rows = rows.or_else(|| bounds.size.is_empty().then(Vec::new)).ok_or_else(|| missing("BITMAP"))?;
        Ok(GlyphEntry {
            code,
            character: character_of(code, header.is_unicode()),
            shape: GlyphShape::Bitmap { size: bounds.size, bits, rows },
            offset: (bounds.x, narrow(i32::from(base) - bounds.top())?),
            advance: advance.ok_or_else(|| missing("DWIDTH"))?,
        })
    }

    /// Reads up to and including `ENDCHAR`.
    fn bitmap(&mut self, size: Size, bits: u8) -> Result<Vec<u8>> {
        let (mut bytes, mut rows) = (Vec::new(), 0);
        loop {
            let (row, _) = self.next()?;
            if row == "ENDCHAR" {
                break;
            }
            let digits = (size.width as usize * usize::from(bits)).div_ceil(4);
            if row.len() < digits || !row.bytes().all(|digit| digit.is_ascii_hexdigit()) {
                return Err(scalar::mismatch(&format!("{digits} hexadecimal digits or ENDCHAR"), &scalar::quote(row)));
            }
            rows += 1;
            if rows <= size.height {
                let digit = |at: usize| {
                    row.as_bytes().get(at).and_then(|&digit| char::from(digit).to_digit(16)).unwrap_or(0) as u8
                };
                bytes.extend((0..digits).step_by(2).map(|at| digit(at) << 4 | digit(at + 1)));
            }
        }
        if rows != size.height && !size.is_empty() {
            return Err(Error::invalid(format!("its bitmap has {rows} rows, but its BBX says {}", size.height))
                .with_cure("mend one of them, or export it again"));
        }
        Ok(bytes)
    }
}

impl<'a> Header<'a> {
    fn add(&mut self, keyword: &str, values: &'a str) -> Result<()> {
        match keyword {
            "FONTBOUNDINGBOX" => self.bounds = Some(Bounds::parse(values)?),
            "FONT_ASCENT" => self.ascent = Some(value(values, 0)?),
            "FONT_DESCENT" => self.descent = Some(value(values, 0)?),
            "DWIDTH" => self.advance = Some(value(values, 0)?),
            "DEFAULT_CHAR" => self.default_char = Some(value(values, 0)?),
            "CHARSET_REGISTRY" => self.registry = values.trim_matches('"'),
            "CHARSET_ENCODING" => self.encoding = values.trim_matches('"'),
            // A fourth number makes it a font of greys.
            "SIZE" if values.split_whitespace().nth(3).is_some() => match value(values, 3)? {
                bits @ (1 | 2 | 4 | 8) => self.bits_per_pixel = Some(bits),
                bits => return Err(scalar::mismatch("1, 2, 4 or 8 bits a pixel", &bits.to_string())),
            },
            _ => {}
        }
        Ok(())
    }

    /// The baseline and the height of a line.
    fn line(&self) -> Result<(i16, u16)> {
        let ascent = self.ascent.map(i32::from).or(self.bounds.map(Bounds::top));
        let descent = self.descent.map(i32::from).or(self.bounds.map(|bounds| -i32::from(bounds.y)));
        let (ascent, descent) = ascent.zip(descent).ok_or_else(|| missing("FONTBOUNDINGBOX"))?;
        // Some editors write the descent as a negative number.
        let descent = if self.descent.is_some() { descent.abs() } else { descent };
        Ok((narrow(ascent)?, narrow(ascent + descent)?.max(0).unsigned_abs()))
    }

    fn is_unicode(&self) -> bool {
        let is = |name: &str| self.registry.eq_ignore_ascii_case(name);
        ["", "ISO10646", "ISO10646-1", "Unicode", "FontSpecific"].into_iter().any(is)
            || is("ISO8859") && self.encoding == "1"
    }
}

impl Bounds {
    fn parse(values: &str) -> Result<Self> {
        let size = Size::new(value::<u16>(values, 0)?.into(), value::<u16>(values, 1)?.into());
        Ok(Self { size, x: value(values, 2)?, y: value(values, 3)? })
    }

    fn top(self) -> i32 {
        self.size.height as i32 + i32::from(self.y)
    }
}

fn value<T: Scalar>(values: &str, index: usize) -> Result<T> {
    match values.split_whitespace().nth(index) {
        Some(word) => scalar::parse(word.trim_matches('"')),
        None => Err(scalar::mismatch(&format!("at least {} numbers", index + 1), &scalar::quote(values))),
    }
}

fn narrow(pixels: i32) -> Result<i16> {
    pixels
        .try_into()
        .map_err(|_| Error::invalid(format!("a distance of {pixels} pixels is past the limit of {}", i16::MAX)))
}

fn missing(keyword: &str) -> Error {
    Error::invalid(format!("{keyword} is missing")).with_cure("add it, or export the font again")
}
