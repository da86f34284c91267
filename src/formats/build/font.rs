//! Opening a font of any format.

use super::loader::Loader;
use crate::assets::Assets;
use crate::error::{Error, Result};
use crate::formats::describe::context::Context;
use crate::formats::recognise::{Format, Kind, Recognised};
use crate::sheet::Font;
use std::borrow::Cow;
use std::path::Path;

impl Font {
    /// Reads a BMFont (text, XML or binary) or a FontBuilder font with its pages, or a BDF font. With the feature
    /// `truetype` it reads TrueType and OpenType too: a pixel font at its own size, and any other at 16 pixels.
    ///
    /// ```no_run
    /// let font = celblit::Font::load("art/title.fnt")?;
    /// # Ok::<(), celblit::Error>(())
    /// ```
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_from(&Assets::default(), path)
    }

    /// [`Font::load`] from an asset source.
    pub fn load_from(assets: &Assets, path: impl AsRef<Path>) -> Result<Self> {
        load(assets, path.as_ref())
    }
}

fn load(assets: &Assets, path: &Path) -> Result<Font> {
    Loader::new(assets).open(path, |loader, bytes| {
        let file = loader.describe(&bytes, describe)?;
        build(loader, file, bytes, None)
    })
}

pub(crate) enum AnyFont {
    #[cfg(feature = "bitmap-fonts")]
    Bitmap(crate::formats::describe::font::description::FontFile),
    /// Its glyphs are drawn from its bytes as they are needed, so it has no description.
    #[cfg(feature = "truetype")]
    TrueType,
}

#[cfg_attr(not(feature = "bitmap-fonts"), allow(unused_variables))]
pub(crate) fn describe(file: Recognised<'_>, context: &mut Context<'_>) -> Result<AnyFont> {
    match file.require(Kind::Font)? {
        #[cfg(feature = "bitmap-fonts")]
        format if format != Format::TrueType => format.font_reader()?(file.content, context).map(AnyFont::Bitmap),
        #[cfg(feature = "truetype")]
        Format::TrueType => Ok(AnyFont::TrueType),
        #[allow(unreachable_patterns, reason = "with both features, every font has a reader")]
        format => Err(format.unreadable()),
    }
}

/// The loader has the file open, and `bytes` are its own. `size` is that of an em, for a font that can have any.
#[cfg_attr(not(feature = "truetype"), allow(unused_variables))]
pub(crate) fn build(loader: &mut Loader<'_>, file: AnyFont, bytes: Cow<'_, [u8]>, size: Option<f64>) -> Result<Font> {
    match file {
        #[cfg(feature = "bitmap-fonts")]
        AnyFont::Bitmap(_) if size.is_some() => {
            Err(Error::invalid("a size was given, but a bitmap font has only its own").with_cure("leave it out"))
        }
        #[cfg(feature = "bitmap-fonts")]
        AnyFont::Bitmap(file) => super::glyphs::build(loader, file),
        #[cfg(feature = "truetype")]
        AnyFont::TrueType => crate::formats::truetype::read(loader, bytes, size),
    }
}
