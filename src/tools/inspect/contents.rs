//! Opening a file without knowing whether it is a sheet, a map or a font.

use crate::assets::EntryKind;
use crate::error::{Error, Result};
use crate::formats::file_kind::FileKind;
use crate::formats::loader::Loader;
use crate::formats::{SheetOptions, font, image_io, map, sheet_io};
use crate::scene::Tilemap;
use crate::sheet::{Font, Sheet};
use std::path::Path;

/// What a file turned out to hold.
#[derive(Clone, Debug)]
pub(super) enum Contents {
    Sheet(Sheet),
    Font(Font),
    Map(Vec<Tilemap>),
}

impl Contents {
    pub fn load(loader: &mut Loader<'_>, path: &Path, options: &SheetOptions) -> Result<Self> {
        let kind = match loader.assets().kind(path) {
            Some(EntryKind::Folder) => FileKind::Sheet,
            _ => match FileKind::of(image_io::read(loader.assets(), path)?, loader.limits()) {
                // A map that is too damaged to be recognised is better explained by the reader of maps.
                FileKind::Sheet
                    if path.extension().is_some_and(|end| end == "tmx" || end == "tmj" || end == "ldtk") =>
                {
                    FileKind::Map
                }
                kind => kind,
            },
        };
        match kind {
            FileKind::Map | FileKind::Font if *options != SheetOptions::new() => {
                Err(Error::invalid("a font or a map takes none of a sheet's options")
                    .with_cure("leave out the grid, colour key, layers and pivot")
                    .in_file(loader.assets().full_path(path)))
            }
            FileKind::Font => loader.open(path, font::read).map(Self::Font),
            FileKind::Map => map::load_levels(loader, path).map(Self::Map),
            FileKind::Sheet => Ok(Self::Sheet(sheet_io::load(loader, path, options)?.sheet)),
        }
    }
}
