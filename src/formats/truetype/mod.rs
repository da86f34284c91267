//! TrueType and OpenType fonts, drawn at one size.
//!
//! skrifa reads the tables, and gives each outline unhinted and in the font's own units. Scaling, flattening and filling
//! are ours, and in integers, so the pixels are the same on every CPU and do not change with skrifa's version.

mod face;
mod fill;
mod grid;
mod kerning;
mod path;
mod size;

use super::loader::Loader;
use crate::assets::Assets;
use crate::error::{Error, Result};
use crate::geometry::Number;
use crate::limits::Limits;
use crate::sheet::Font;
use face::Face;
use skrifa::{FontRef, GlyphId};
use std::borrow::Cow;
use std::path::Path;

impl Font {
    /// Reads a TrueType or OpenType font, with an em of `size` pixels. That is from 1 to 1,024, and may be fractional.
    ///
    /// A pixel font is crisp at its own size, which [`Font::load`] finds, and at whole multiples of that. Anything else
    /// has soft edges.
    ///
    /// ```no_run
    /// let title = celblit::Font::load_sized("art/title.ttf", 24)?;
    /// # Ok::<(), celblit::Error>(())
    /// ```
    pub fn load_sized(path: impl AsRef<Path>, size: impl Number) -> Result<Self> {
        Self::load_sized_from(&Assets::default(), path, size)
    }

    /// [`Font::load_sized`] from an asset source.
    pub fn load_sized_from(assets: &Assets, path: impl AsRef<Path>, size: impl Number) -> Result<Self> {
        load(assets, path.as_ref(), size.to_f64())
    }
}

fn load(assets: &Assets, path: &Path, size: f64) -> Result<Font> {
    Loader::new(assets).open(path, |loader, bytes| read(loader, bytes, Some(size)))
}

/// Without a size, the font chooses its own.
pub(crate) fn read(loader: &mut Loader<'_>, bytes: Cow<'_, [u8]>, size: Option<f64>) -> Result<Font> {
    check_tables(&bytes)?;
    let file = skrifa::Font::new(bytes.into_owned(), 0).ok_or_else(|| damaged("its tables cannot be read"))?;
    let glyphs = mapped_glyphs(&file, loader.limits())?;
    Face::new(file, glyphs, size, loader.limits()).map(Face::into_font)
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("the font is damaged: {cause}")).with_cure("download or export it again")
}

/// skrifa takes a table that is cut off for one that is absent, and the font would then open with blank glyphs.
fn check_tables(bytes: &[u8]) -> Result<()> {
    const USED: [&[u8; 4]; 13] = [
        b"cmap", b"head", b"hhea", b"hmtx", b"maxp", b"loca", b"glyf", b"CFF ", b"CFF2", b"EBLC", b"EBDT", b"GPOS",
        b"kern",
    ];
    let is_listed = |file: &FontRef<'_>| {
        file.table_directory().table_records().len() == usize::from(file.table_directory().num_tables())
    };
    let file = FontRef::from_index(bytes, 0).ok().filter(is_listed).ok_or_else(|| match bytes.first_chunk() {
        Some(b"\0\x01\0\0" | b"true" | b"OTTO" | b"ttcf") => damaged("it ends within its list of tables"),
        Some(b"wOFF" | b"wOF2") => {
            Error::unsupported("this is a web font").with_cure("use the .ttf or .otf file that it was made from")
        }
        _ => Error::unsupported("this is not a TrueType or OpenType font")
            .with_cure("give no size for a bitmap font; Text::scale enlarges one"),
    })?;
    for table in file.table_directory().table_records() {
        let end = u64::from(table.offset()) + u64::from(table.length());
        if end > bytes.len() as u64 && USED.contains(&&table.tag().to_be_bytes()) {
            return Err(damaged(format_args!("it ends within its {} table", table.tag().to_string().trim_end())));
        }
    }
    Ok(())
}

/// Each character that the font has, with its glyph in the file.
fn mapped_glyphs(file: &skrifa::Font, limits: Limits) -> Result<Vec<(Option<char>, GlyphId)>> {
    let map = file.charmap();
    // Old fonts from Windows keep their letters from U+F000 on, where only a lookup finds them.
    let symbols =
        (0x20..0x100).filter(|_| map.unicode_is_symbol()).filter_map(|code| Some((code, map.map_unicode(code)?)));
    let mut glyphs = Vec::new();
    for (code, glyph) in symbols.chain(map.unicodes()) {
        if let Some(character) = char::from_u32(code) {
            glyphs.push((Some(character), glyph));
            limits.check_frames(glyphs.len() as u64)?;
        }
    }
    if glyphs.is_empty() {
        return Err(Error::unsupported("none of the font's glyphs has a Unicode number")
            .with_cure("export it again as Unicode (ISO 10646)"));
    }
    Ok(glyphs)
}
