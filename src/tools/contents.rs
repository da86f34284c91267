//! Opening a file without knowing what it holds.

use crate::assets::EntryKind;
use crate::error::{Error, Result};
use crate::formats::SheetOptions;
use crate::formats::build::loaded_sheet::LoadedSheet;
use crate::formats::build::{font, map, map_file, palette, sheet};
use crate::formats::describe::context::Context;
use crate::formats::describe::map::file::MapFile;
use crate::formats::loader::Loader;
use crate::formats::recognise::{Kind, Recognised};
use crate::scene::Tilemap;
use crate::sheet::{Font, Sheet};
use std::borrow::Cow;
use std::path::Path;

/// What a file turned out to hold. `S` is a sheet, with or without the account of where its frames came from.
#[derive(Clone, Debug)]
pub(super) enum Contents<S = Sheet> {
    Sheet(S),
    Font(Font),
    Map(Vec<Tilemap>),
    #[cfg(feature = "sound")]
    Sound(crate::sound::Sound),
}

/// A file that has been described, and is still to be built.
pub(super) enum Described {
    Sheet(sheet::SheetFile),
    Font(font::AnyFont),
    Map(MapFile),
    /// It has been read whole. It holds nothing to look at, and so gives a map of no levels.
    Palette,
    #[cfg(feature = "sound")]
    Sound,
}

impl Contents {
    pub fn load(loader: &mut Loader<'_>, path: &Path, options: &SheetOptions) -> Result<Self> {
        Ok(match Contents::load_with_sources(loader, path, options, Described::of)? {
            Contents::Sheet(loaded) => Self::Sheet(loaded.sheet),
            Contents::Font(font) => Self::Font(font),
            Contents::Map(levels) => Self::Map(levels),
            #[cfg(feature = "sound")]
            Contents::Sound(sound) => Self::Sound(sound),
        })
    }
}

impl Contents<LoadedSheet> {
    pub fn load_with_sources(
        loader: &mut Loader<'_>,
        path: &Path,
        options: &SheetOptions,
        describe: fn(Recognised<'_>, &mut Context<'_>) -> Result<Described>,
    ) -> Result<Self> {
        if loader.assets().kind(path) == Some(EntryKind::Folder) {
            return sheet::load(loader, path, options).map(Self::Sheet);
        }
        loader.open(path, |loader, bytes| loader.describe(&bytes, describe)?.build(loader, bytes, options))
    }
}

impl Described {
    /// Whatever is not plainly something else counts as a sheet, whose loader then says what is wrong with it.
    pub fn of(file: Recognised<'_>, context: &mut Context<'_>) -> Result<Self> {
        match file.kind() {
            Some(Kind::Font) => font::describe(file, context).map(Self::Font),
            Some(Kind::Map) => map_file::describe(file, context).map(Self::Map),
            #[cfg(feature = "sound")]
            Some(Kind::Sound) => Ok(Self::Sound),
            _ => sheet::describe(file, context).map(Self::Sheet),
        }
    }

    /// As [`Described::of`], but it takes a palette too, which can be checked though it cannot be shown.
    pub fn for_check(file: Recognised<'_>, context: &mut Context<'_>) -> Result<Self> {
        match file.kind() {
            Some(Kind::Palette) => palette::read(file, context).map(|_| Self::Palette),
            _ => Self::of(file, context),
        }
    }

    /// The loader has the file open, and `bytes` are its own.
    pub fn build(
        self,
        loader: &mut Loader<'_>,
        bytes: Cow<'_, [u8]>,
        options: &SheetOptions,
    ) -> Result<Contents<LoadedSheet>> {
        loader.tries_deferred = true;
        match self {
            Self::Sheet(file) => sheet::build(loader, file, &bytes, options).map(Contents::Sheet),
            Self::Palette => Ok(Contents::Map(Vec::new())),
            Self::Font(file) if *options == (SheetOptions { font_size: options.font_size, ..SheetOptions::new() }) => {
                let font = font::build(loader, file, bytes, options.font_size)?;
                // The tools look at every glyph, where a game draws only those that it needs.
                font.check_whole(&loader.limits()).map(|()| Contents::Font(font))
            }
            Self::Map(file) if *options == SheetOptions::new() => map::build(loader, file).map(Contents::Map),
            #[cfg(feature = "sound")]
            Self::Sound if *options == SheetOptions::new() => {
                crate::formats::sound::build(bytes.into_owned(), loader.limits()).map(Contents::Sound)
            }
            _ => Err(Error::invalid("a font, a map or a sound takes none of a sheet's options")
                .with_cure("leave out the grid, colour key, layers, pivot and image")),
        }
    }
}
