//! The XML that FontBuilder calls "Divo compatible". Its one page is named as the font is.

use super::description::{FontFile, GlyphEntry, GlyphShape};
use crate::error::Result;
use crate::formats::describe::context::Context;
use crate::formats::syntax::content::Content;
use crate::formats::syntax::scalar::{self, mismatch, quote};
use crate::formats::syntax::xml::Element;
use crate::geometry::Rect;

pub(crate) fn describe(content: Content<'_>, context: &mut Context<'_>) -> Result<FontFile> {
    let root = content.xml()?;
    let line_height: u16 = root.required("height")?;
    let mut font = FontFile { line_height, base: line_height.min(0x7fff) as i16, ..FontFile::default() };
    for element in root.children().filter(|element| element.name() == "Char") {
        context.budget.limits.check_frames(font.glyphs.len() as u64 + 1)?;
        let (first, [x, y, width, height]) = (character(element, "code")?, numbers(element, "rect")?);
        let [left, top] = numbers(element, "offset")?;
        let rect =
            Rect::new(x.into(), y.into(), width.max(0).unsigned_abs().into(), height.max(0).unsigned_abs().into());
        // The file states no baseline, but these letters stand on it.
        if "AEHILTxz".contains(first) {
            font.base = top.saturating_add(height);
        }
        font.glyphs.push(GlyphEntry {
            code: u32::from(first).into(),
            character: Some(first),
            shape: GlyphShape::OnPage { page: 0, rect, channel: None },
            offset: (left, top),
            advance: element.required("width")?,
        });
        for pair in element.children().filter(|element| element.name() == "Kerning") {
            context.budget.spend_items(1)?;
            font.kernings.push((first, character(pair, "id")?, pair.required("advance")?));
        }
    }
    Ok(font)
}

fn character(element: Element<'_>, name: &str) -> Result<char> {
    let text = element.required_text(name)?;
    text.parse().map_err(|_| element.locate(mismatch("one character", &quote(text)).at(name)))
}

/// Reads an attribute of numbers with spaces between them.
fn numbers<const N: usize>(element: Element<'_>, name: &str) -> Result<[i16; N]> {
    let text = element.required_text(name)?;
    let numbers: Result<Vec<i16>> = text.split_whitespace().take(N + 1).map(scalar::parse).collect();
    let numbers = numbers.and_then(|all| all.try_into().map_err(|_| mismatch(&format!("{N} numbers"), &quote(text))));
    numbers.map_err(|error| element.locate(error.at(name)))
}
