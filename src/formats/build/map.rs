//! Opening a map of any format.

use super::loader::Loader;
use crate::assets::Assets;
use crate::error::{Error, Result};
use crate::formats::describe::map::file::MapFile;
use crate::scene::Tilemap;
use std::path::Path;

impl Tilemap {
    /// Opens a Tiled map (`.tmx`, `.tmj`) or the first level of an LDtk project, with every file that it names.
    ///
    /// ```no_run
    /// let map = celblit::Tilemap::load("maps/dungeon.tmx")?;
    /// let camera = celblit::Camera::new(celblit::Size::SCREEN).with_bounds(map.bounds());
    /// # Ok::<(), celblit::Error>(())
    /// ```
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_from(&Assets::default(), path)
    }

    /// [`Tilemap::load`] from an asset source, within that source's [`Limits`](crate::Limits).
    pub fn load_from(assets: &Assets, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::load_levels_from(assets, path)?.into_iter().next().ok_or_else(|| {
            Error::invalid("the project has no levels").with_cure("add one in LDtk").in_file(assets.full_path(path))
        })
    }

    /// Opens every level of an LDtk project, in file order. They share one tileset. A Tiled map is one level.
    pub fn load_levels(path: impl AsRef<Path>) -> Result<Vec<Self>> {
        Self::load_levels_from(&Assets::default(), path)
    }

    /// [`Tilemap::load_levels`] from an asset source, within that source's [`Limits`](crate::Limits).
    pub fn load_levels_from(assets: &Assets, path: impl AsRef<Path>) -> Result<Vec<Self>> {
        load_levels(assets, path.as_ref())
    }
}

fn load_levels(assets: &Assets, path: &Path) -> Result<Vec<Tilemap>> {
    Loader::new(assets).open(path, |loader, bytes| {
        let file = loader.describe(&bytes, super::map_file::describe)?;
        drop(bytes);
        build(loader, file)
    })
}

/// The loader has the file open.
pub(crate) fn build(loader: &mut Loader<'_>, file: MapFile) -> Result<Vec<Tilemap>> {
    match file {
        #[cfg(feature = "tiled")]
        MapFile::Tiled(file) => Ok(vec![super::tiled::build(loader, *file)?]),
        #[cfg(feature = "ldtk")]
        MapFile::Ldtk(file) => super::ldtk::build(loader, *file),
    }
}
