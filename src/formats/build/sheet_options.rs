//! What a sheet's file cannot say for itself.

use crate::error::{Error, Result};
use crate::sheet::{ColorKey, Grid, Sheet};
use crate::sprite::Pivot;
use std::path::PathBuf;

/// How to open a sheet, where [`Sheet::load`] is not enough. An option that makes no sense for a file is an error.
///
/// ```no_run
/// use celblit::{Color, Grid, Pivot, SheetOptions};
/// let hero = SheetOptions::new().with_layer("body").with_layer("sword").with_pivot(Pivot::Feet).load("hero.aseprite")?;
/// let tiles = SheetOptions::new().with_grid(Grid::cells(16, 16)).with_color_key(Color::hex(0xff00ff)).load("tiles.bmp")?;
/// # Ok::<(), celblit::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct SheetOptions {
    pub(crate) grid: Option<Grid>,
    pub(crate) color_key: Option<ColorKey>,
    pub(crate) layers: Vec<String>,
    pub(crate) pivot: Option<Pivot>,
    pub(crate) image: Option<PathBuf>,
    pub(crate) font_size: Option<f64>,
}

impl SheetOptions {
    /// The file as it is.
    pub fn new() -> Self {
        Self::default()
    }

    /// Cuts the file's one picture by a grid.
    pub fn with_grid(self, grid: Grid) -> Self {
        Self { grid: Some(grid), ..self }
    }

    /// Makes one colour transparent, in a file of any format. It takes the place of the grid's own key.
    pub fn with_color_key(self, key: impl Into<ColorKey>) -> Self {
        Self { color_key: Some(key.into()), ..self }
    }

    /// Adds a layer or a group to those of an Aseprite file that are drawn. With none, the visible ones are.
    pub fn with_layer(mut self, name: impl Into<String>) -> Self {
        self.layers.push(name.into());
        self
    }

    /// Gives every cell this pivot, in place of any that the file gives.
    pub fn with_pivot(self, pivot: Pivot) -> Self {
        Self { pivot: Some(pivot), ..self }
    }

    /// Cuts an atlas of one page from this image, in place of the one that it names: to mend a wrong name, or to give
    /// one layout several skins. It is looked for as any path of the asset source is, and then beside the atlas.
    pub fn with_image(self, image: impl Into<PathBuf>) -> Self {
        Self { image: Some(image.into()), ..self }
    }

    /// The size at which the tools open a TrueType or OpenType font, as [`Font::load_sized`](crate::Font::load_sized) does.
    #[cfg(all(feature = "formats", feature = "truetype"))]
    pub fn with_font_size(self, size: impl crate::geometry::Number) -> Self {
        Self { font_size: Some(size.to_f64()), ..self }
    }

    pub(super) fn with_its_pivot(&self, sheet: Sheet) -> Sheet {
        self.pivot.into_iter().fold(sheet, Sheet::with_pivot)
    }

    /// Fails if layers were chosen, for a format that has none.
    pub(super) fn refuse_layers(&self) -> Result<()> {
        let Some(layer) = self.layers.first() else { return Ok(()) };
        Err(Error::invalid(format!("the layer {layer:?} was asked for, but this format has no layers"))
            .with_cure("open the .aseprite file itself, or choose no layers"))
    }

    /// Fails if a grid was given, for a file with frames of its own.
    pub(super) fn refuse_grid(&self) -> Result<()> {
        let Some(_) = self.grid else { return Ok(()) };
        Err(Error::invalid("a grid was given, but this file has frames of its own").with_cure("leave the grid out"))
    }
}
