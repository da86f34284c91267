//! What a file holds, as tables or as JSON.

use super::font_report;
use super::map_report;
use super::sheet_report;
use crate::assets::Assets;
use crate::error::Result;
use crate::formats::SheetOptions;
use crate::formats::loader::Loader;
use crate::scene::Tilemap;
use crate::sheet::{Font, Sheet};
use crate::tools::contents::Contents;
use std::fmt;
use std::path::Path;

/// What `celblit inspect` prints about a sheet, a map, a font or a sound. `Display` gives its tables.
///
/// Names from the file are escaped, in the tables and in the JSON, so that they cannot drive a terminal.
///
/// ```
/// use celblit::tools::Inspection;
/// use celblit::{Assets, Color, Grid, Image, SheetOptions};
/// let assets = Assets::embedded([("tiles.png", Image::new((32, 16), Color::WHITE).encode_png()?)]);
/// let inspection = Inspection::load_from(&assets, "tiles.png", &SheetOptions::new().with_grid(Grid::cells(16, 16)))?;
/// assert!(inspection.to_string().starts_with("2 frames"));
/// # Ok::<(), celblit::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Inspection(Contents);

impl Inspection {
    /// Opens a file, recognised by its content.
    pub fn load(path: impl AsRef<Path>, options: &SheetOptions) -> Result<Self> {
        Self::load_from(&Assets::default(), path, options)
    }

    /// Opens a file from an asset source.
    pub fn load_from(assets: &Assets, path: impl AsRef<Path>, options: &SheetOptions) -> Result<Self> {
        let path = path.as_ref();
        let contents = Contents::load(&mut Loader::new(assets), path, options)?;
        if let Contents::Map(levels) = &contents {
            map_report::check_length(levels, assets.limits()).map_err(|error| error.in_file(assets.full_path(path)))?;
        }
        Ok(Self(contents))
    }

    /// The sheet, if that is what the file holds.
    pub(crate) fn sheet(&self) -> Option<&Sheet> {
        if let Contents::Sheet(sheet) = &self.0 { Some(sheet) } else { None }
    }

    /// The font, if that is what the file holds.
    pub(crate) fn font(&self) -> Option<&Font> {
        if let Contents::Font(font) = &self.0 { Some(font) } else { None }
    }

    /// The sound, if that is what the file holds.
    #[cfg(feature = "sound")]
    pub(crate) fn sound(&self) -> Option<&crate::sound::Sound> {
        if let Contents::Sound(sound) = &self.0 { Some(sound) } else { None }
    }

    /// The levels of a map. Other files have none.
    pub(crate) fn levels(&self) -> &[Tilemap] {
        if let Contents::Map(levels) = &self.0 { levels } else { &[] }
    }

    /// The same facts for a program to read. Later releases may add keys.
    pub fn to_json(&self) -> String {
        match &self.0 {
            Contents::Sheet(sheet) => sheet_report::json(sheet),
            Contents::Font(font) => font_report::json(font),
            Contents::Map(levels) => map_report::json(levels),
            #[cfg(feature = "sound")]
            Contents::Sound(sound) => super::sound_report::json(sound),
        }
        .to_string()
    }
}

/// Describes a sheet that is already open, or was made in code.
impl From<&Sheet> for Inspection {
    fn from(sheet: &Sheet) -> Self {
        Self(Contents::Sheet(sheet.clone()))
    }
}

impl From<&Font> for Inspection {
    fn from(font: &Font) -> Self {
        Self(Contents::Font(font.clone()))
    }
}

impl fmt::Display for Inspection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Contents::Sheet(sheet) => sheet_report::write_tables(f, sheet),
            Contents::Font(font) => font_report::write_tables(f, font),
            Contents::Map(levels) => map_report::write_tables(f, levels),
            #[cfg(feature = "sound")]
            Contents::Sound(sound) => super::sound_report::write_lines(f, sound),
        }
    }
}
