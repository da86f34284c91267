//! TrueType and OpenType fonts, drawn at one size.
//!
//! skrifa reads the tables, and gives each outline unhinted and in the font's own units. Scaling, flattening and filling
//! are ours, and in integers, so the pixels are the same on every CPU and do not change with skrifa's version.

mod check;
mod face;
mod fill;
mod grid;
mod kerning;
mod path;
mod scale;
mod size;

use super::loader::Loader;
use crate::assets::Assets;
use crate::error::{Error, Result};
use crate::geometry::Number;
use crate::limits::Limits;
use crate::sheet::Font;
use check::{check_tables, damaged};
use face::Face;
use skrifa::GlyphId;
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
    ///
    /// ```no_run
    /// let heading = celblit::Font::load_sized_from(&celblit::Assets::folder("art"), "serif.ttf", 24)?;
    /// # Ok::<(), celblit::Error>(())
    /// ```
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
