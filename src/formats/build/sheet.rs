//! Opening a sheet of any format.

use super::loaded_sheet::LoadedSheet;
use super::loader::Loader;
use super::picture_sheet;
use super::sheet_options::SheetOptions;
use crate::assets::{Assets, EntryKind};
use crate::error::{Error, Result};
use crate::formats::describe::context::Context;
use crate::formats::describe::picture::codec::Codec;
use crate::formats::recognise::{Kind, Recognised};
use crate::sheet::Sheet;
use std::path::Path;

impl Sheet {
    /// Opens whatever an artist's tool wrote, with its clips ready to play. The file is recognised by its content.
    ///
    /// | Kind | Formats |
    /// | --- | --- |
    /// | Aseprite | `.aseprite`, `.ase`, and its exported JSON |
    /// | Atlases | TexturePacker, free-tex-packer, Phaser 3 and PixiJS JSON; Starling and Sparrow XML; libGDX and Spine `.atlas`; Godot `SpriteFrames`; celblit's own JSON |
    /// | Animations | GIF, APNG, a folder of numbered images |
    /// | One picture | PNG, BMP |
    ///
    /// All but PNG and APNG need the feature `formats`, or the part of it that reads them. For a grid, a colour key or chosen layers, see
    /// [`SheetOptions`].
    ///
    /// ```no_run
    /// let hero = celblit::Sheet::load("art/hero.json")?;
    /// let walk = &hero["walk"];
    /// # Ok::<(), celblit::Error>(())
    /// ```
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        SheetOptions::new().load(path)
    }

    /// Opens a sheet, and the images that it names, from an asset source.
    pub fn load_from(assets: &Assets, path: impl AsRef<Path>) -> Result<Self> {
        SheetOptions::new().load_from(assets, path)
    }
}

impl SheetOptions {
    /// Opens a sheet, as [`Sheet::load`] does.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Sheet> {
        self.load_from(&Assets::default(), path)
    }

    /// Opens a sheet from an asset source, within that source's [`Limits`](crate::Limits).
    pub fn load_from(&self, assets: &Assets, path: impl AsRef<Path>) -> Result<Sheet> {
        load_sheet(assets, path.as_ref(), self)
    }
}

fn load_sheet(assets: &Assets, path: &Path, options: &SheetOptions) -> Result<Sheet> {
    Ok(load(&mut Loader::new(assets), path, options)?.sheet)
}

pub(crate) enum SheetFile {
    Picture(&'static Codec),
    #[cfg(feature = "atlases")]
    Atlas(crate::formats::describe::atlas::description::AtlasFile),
}

/// Opens a file or a folder.
pub(crate) fn load(loader: &mut Loader<'_>, path: &Path, options: &SheetOptions) -> Result<LoadedSheet> {
    #[cfg(feature = "images")]
    if loader.assets().kind(path) == Some(EntryKind::Folder) {
        let sheet = super::folder::read(loader, path, options).map(|sheet| options.with_its_pivot(sheet));
        return sheet.map(LoadedSheet::from).map_err(|error| error.in_file(loader.assets().full_path(path)));
    }
    loader.open(path, |loader, bytes| {
        let file = loader.describe(&bytes, describe)?;
        build(loader, file, &bytes, options)
    })
}

#[cfg_attr(not(feature = "atlases"), allow(unused_variables))]
pub(crate) fn describe(file: Recognised<'_>, context: &mut Context<'_>) -> Result<SheetFile> {
    if let Some(format) = file.format.filter(|format| format.kind() == Kind::Picture) {
        return format.codec().map(SheetFile::Picture);
    }
    let format = file.require(Kind::Atlas)?;
    #[cfg(feature = "atlases")]
    return format.atlas_reader()?(file.content, context).map(SheetFile::Atlas);
    #[cfg(not(feature = "atlases"))]
    Err(format.unreadable())
}

/// The loader has the file open, and `bytes` are its own.
pub(crate) fn build(
    loader: &mut Loader<'_>,
    file: SheetFile,
    bytes: &[u8],
    options: &SheetOptions,
) -> Result<LoadedSheet> {
    if options.font_size.is_some() {
        return Err(Error::invalid("a font size was given, but this is a sheet").with_cure("leave it out"));
    }
    let loaded: LoadedSheet = match file {
        SheetFile::Picture(codec) => picture_sheet::build(loader, codec, bytes, options)?.into(),
        #[cfg(feature = "atlases")]
        SheetFile::Atlas(file) => super::atlas::build(loader, file, options)?,
    };
    Ok(LoadedSheet { sheet: options.with_its_pivot(loaded.sheet), ..loaded })
}
