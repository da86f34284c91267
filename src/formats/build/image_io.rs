//! Loading and saving single pictures, recognised by content.

use crate::assets::Assets;
use crate::draw::Framebuffer;
use crate::error::Result;
use crate::files::write_atomic;
use crate::formats::describe::picture::png;
use crate::formats::recognise::recognise_picture;
use crate::geometry::Size;
use crate::image::{Image, ImageView};
use crate::limits::{Budget, Limits};
use crate::sheet::{Grid, Sheet};
use crate::sprite::Cell;
use std::borrow::Cow;
use std::path::Path;

impl Image {
    /// Opens an image file: a PNG, or with the feature `formats` a BMP, or the first frame of a GIF or an Aseprite file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_from(&Assets::default(), path)
    }

    /// Opens an image from an asset source, within that source's [`Limits`].
    pub fn load_from(assets: &Assets, path: impl AsRef<Path>) -> Result<Self> {
        load(assets, path.as_ref())
    }

    /// Reads the bytes of an image file, within the default [`Limits`].
    ///
    /// ```
    /// use celblit::{Color, Image};
    /// let image = Image::new((3, 2), Color::rgba(1, 2, 3, 4));
    /// assert_eq!(Image::decode(&image.encode_png()?)?, image);
    /// # Ok::<(), celblit::Error>(())
    /// ```
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        decode(bytes, Limits::default())
    }

    /// The bytes of an RGBA PNG file. They may differ between releases; the pixels do not.
    pub fn encode_png(&self) -> Result<Vec<u8>> {
        png::encode(self.view())
    }

    /// Writes a PNG file, whole or not at all. A picture of up to 256 colours is indexed.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<()> {
        save_png(self.view(), path.as_ref())
    }
}

impl Framebuffer {
    /// Writes the picture as a PNG file, as [`Image::save_png`] does.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<()> {
        save_png(self.into(), path.as_ref())
    }
}

impl Cell {
    /// Opens an image file as one cell, such as a backdrop. It reads what [`Image::load`] does.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_from(&Assets::default(), path)
    }

    /// [`Cell::load`] from an asset source.
    pub fn load_from(assets: &Assets, path: impl AsRef<Path>) -> Result<Self> {
        Ok(Self::new(&Image::load_from(assets, path)?))
    }
}

impl Sheet {
    /// Opens an image file and cuts it by a grid.
    pub fn load_grid(path: impl AsRef<Path>, grid: Grid) -> Result<Self> {
        Self::load_grid_from(&Assets::default(), path, grid)
    }

    /// Opens an image from an asset source and cuts it by a grid.
    pub fn load_grid_from(assets: &Assets, path: impl AsRef<Path>, grid: Grid) -> Result<Self> {
        let path = path.as_ref();
        let image = Image::load_from(assets, path)?;
        grid.cut(image.view(), assets.limits()).map_err(|error| error.in_file(assets.full_path(path)))
    }
}

/// The bytes of any file. An image that is past the limits is refused from its header, as it may be very long.
pub(crate) fn read<'a>(assets: &'a Assets, path: &Path) -> Result<Cow<'a, [u8]>> {
    if let Some(size) = assets.start_of_long(path).and_then(|start| size_in_header(&start)) {
        Budget::new(assets.limits()).spend(size).map_err(|error| error.in_file(assets.full_path(path)))?;
    }
    assets.read(path)
}

/// The size that an image file states. Of a long one, only the start is read.
pub(super) fn stated_size(assets: &Assets, path: &Path) -> Option<Size> {
    assets
        .start_of_long(path)
        .and_then(|start| size_in_header(&start))
        .or_else(|| size_in_header(&assets.read(path).ok()?))
}

fn size_in_header(bytes: &[u8]) -> Option<Size> {
    (recognise_picture(bytes).ok()?.size)(bytes)
}

fn load(assets: &Assets, path: &Path) -> Result<Image> {
    decode(&read(assets, path)?, assets.limits()).map_err(|error| error.in_file(assets.full_path(path)))
}

fn decode(bytes: &[u8], limits: Limits) -> Result<Image> {
    (recognise_picture(bytes)?.picture)(bytes, &mut Budget::new(limits))
}

pub(crate) fn save_png(image: ImageView<'_>, path: &Path) -> Result<()> {
    write_atomic(path, &png::encode_smallest(image).map_err(|error| error.in_file(path))?)
}
