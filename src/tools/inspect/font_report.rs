//! A font's glyphs and kerning pairs, as tables and as JSON.

use super::table::{count, write_table};
use crate::formats::write::json::Out;
use crate::sheet::{Font, Glyph};
use std::fmt;

pub(super) fn json(font: &Font) -> Out {
    let frame = |glyph: &Glyph| {
        Out::object()
            .with("name", glyph.character().map(|character| u32::from(character).to_string()).as_deref())
            .with("width", glyph.cell().size().width)
            .with("height", glyph.cell().size().height)
            .with("ms", None::<u32>)
            .with("pivot", None::<u32>)
    };
    let metrics = |glyph: &Glyph| Out::array([glyph.offset().x, glyph.offset().y, glyph.advance()]);
    let kerning = |(first, second, amount): (char, char, i32)| Out::array([first as i32, second as i32, amount]);
    let details = Out::object()
        .with("line_height", font.line_height())
        .with("base", font.baseline())
        .with("metrics", Out::array(font.glyphs().iter().map(metrics)))
        .with("kernings", Out::array(font.kernings().map(kerning)));
    Out::object()
        .with("kind", "font")
        .with("frames", Out::array(font.glyphs().iter().map(frame)))
        .with("clips", Out::array(None::<Out>))
        .with("font", details)
}

pub(super) fn write_tables(f: &mut fmt::Formatter<'_>, font: &Font) -> fmt::Result {
    let (glyphs, pairs) = (count(font.glyphs().len(), "glyph"), count(font.kernings().count(), "kerning pair"));
    writeln!(f, "{glyphs}, {pairs}, line height {}, base {}", font.line_height(), font.baseline())?;
    let rows = font.glyphs().iter().enumerate().map(|(index, glyph)| {
        [
            index.to_string(),
            glyph.character().map(describe).unwrap_or_default(),
            glyph.cell().size().to_string(),
            format!("({}, {})", glyph.offset().x, glyph.offset().y),
            glyph.advance().to_string(),
        ]
    });
    write_table(f, ["glyph", "character", "size", "offset", "advance"], rows)?;
    let rows = font.kernings().map(|(first, second, amount)| [describe(first), describe(second), amount.to_string()]);
    write_table(f, ["first", "second", "kerning"], rows)
}

fn describe(character: char) -> String {
    format!("U+{:04X} {character}", u32::from(character))
}
