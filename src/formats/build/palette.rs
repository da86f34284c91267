//! Opening a palette: a list of colours, or a picture.

use super::loader::Loader;
use crate::assets::Assets;
use crate::color::Color;
use crate::error::{Error, Result};
use crate::formats::describe::context::Context;
use crate::formats::describe::palette::{self, MOST_COLORS};
use crate::formats::recognise::{Kind, Recognised};
use crate::image::Image;
use crate::sprite::{Palette, distinct_colors};
use std::path::Path;

impl Palette {
    /// Reads a `.hex` list, a GIMP `.gpl` palette or an image.
    ///
    /// An image that is one row or column of square swatches gives a colour for each visible swatch, repeats included.
    /// Any other gives its colours as [`Palette::from_cell`] does.
    ///
    /// ```no_run
    /// let dusk = celblit::Palette::load("art/dusk.gpl")?;
    /// # Ok::<(), celblit::Error>(())
    /// ```
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_from(&Assets::default(), path)
    }

    /// [`Palette::load`] from an asset source.
    pub fn load_from(assets: &Assets, path: impl AsRef<Path>) -> Result<Self> {
        load(assets, path.as_ref())
    }
}

fn load(assets: &Assets, path: &Path) -> Result<Palette> {
    Loader::new(assets).open(path, |loader, bytes| loader.describe(&bytes, read))
}

pub(crate) fn read(file: Recognised<'_>, context: &mut Context<'_>) -> Result<Palette> {
    let colors = match file.format {
        Some(format) if format.kind() == Kind::Picture => {
            let image = (format.codec()?.picture)(file.content.bytes(), context.budget)?;
            swatches(&image).unwrap_or_else(|| distinct_colors(image.pixels()).take(MOST_COLORS + 1).collect())
        }
        None if !file.content.text().is_empty() => palette::colors(file.content.text())?,
        _ => file.require(Kind::Palette).and_then(|_| palette::colors(file.content.text()))?,
    };
    match colors.len() {
        0 => Err(Error::invalid("the palette has no colours").with_cure("export it again, with some colours in it")),
        1..=MOST_COLORS => Ok(Palette::new(colors)),
        _ => Err(Error::invalid(format!("it has more than {MOST_COLORS} colours"))
            .with_cure("reduce it to the colours that the art uses")),
    }
}

/// The colours of a single row or column of plain squares.
fn swatches(image: &Image) -> Option<Vec<Color>> {
    let (width, height) = (image.size().width as usize, image.size().height as usize);
    let (side, length) = (width.min(height), width.max(height));
    let stride = if width > height { side } else { side * side };
    let color_of = |swatch: usize| image.pixels()[swatch * stride].canonical();
    let swatch_of = |index: usize| (index % width).max(index / width) / side;
    let plain = || image.pixels().iter().enumerate().all(|(i, pixel)| pixel.canonical() == color_of(swatch_of(i)));
    (side > 0 && length.is_multiple_of(side) && plain()).then(|| {
        (0..length / side).map(color_of).filter(|color| color.a != 0).map(|color| color.with_alpha(255)).collect()
    })
}
