//! Cutting an image into equal cells.

use super::Sheet;
use crate::color::Color;
use crate::error::{Error, Result};
use crate::geometry::{Rect, Size};
use crate::image::ImageView;
use crate::limits::Limits;
use crate::sprite::Cell;

/// Which colour stands for transparency in art that has no alpha. Red, green and blue must match exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ColorKey {
    /// This colour.
    Color(Color),
    /// That of the image's top-left pixel, unless the pixel is invisible already.
    TopLeft,
    /// For each cell, that of its own top-left pixel, unless the pixel is invisible already.
    CellTopLeft,
}

impl From<Color> for ColorKey {
    fn from(color: Color) -> Self {
        Self::Color(color)
    }
}

impl ColorKey {
    /// The colour to remove from the cell at `rect` of `image`.
    pub(crate) fn color_in(self, image: ImageView<'_>, rect: Rect) -> Option<Color> {
        let corner = match self {
            Self::Color(color) => return Some(color),
            Self::TopLeft => image.pixel((0, 0)),
            Self::CellTopLeft => image.pixel(rect.corner()),
        };
        // An invisible corner is usually (0, 0, 0, 0), and keying on it would erase black outlines.
        corner.filter(|color| color.a != 0)
    }
}

/// How to cut an image into equal cells. They are numbered along the rows, from the top left.
///
/// ```
/// use celblit::{Color, Grid};
/// let tiles = Grid::cells(16, 16).margin(1).spacing(2).color_key(Color::hex(0xff00ff));
/// let second_row = Grid::strip(4).region((0, 32, 128, 32));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Grid {
    x: Division,
    y: Division,
    region: Option<Rect>,
    margin: u32,
    spacing: u32,
    key: Option<ColorKey>,
    drop_trailing_blanks: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Division {
    CellSize(u32),
    Count(u32),
}

/// A grid worked out for one image.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GridLayout {
    /// The part of the image that is cut.
    pub region: Rect,
    pub first: Rect,
    pub columns: u32,
    pub rows: u32,
    pub spacing: u32,
}

impl Grid {
    /// Cells of this size in pixels. What is left over at the right and the bottom is ignored.
    pub const fn cells(width: u32, height: u32) -> Self {
        Self::divided(Division::CellSize(width), Division::CellSize(height))
    }

    /// So many columns and rows. They must divide the image evenly.
    pub const fn split(columns: u32, rows: u32) -> Self {
        Self::divided(Division::Count(columns), Division::Count(rows))
    }

    /// One row of so many cells.
    pub const fn strip(cells: u32) -> Self {
        Self::split(cells, 1)
    }

    const fn divided(x: Division, y: Division) -> Self {
        Self { x, y, region: None, margin: 0, spacing: 0, key: None, drop_trailing_blanks: false }
    }

    /// Cuts only this part of the image.
    pub fn region(self, region: impl Into<Rect>) -> Self {
        Self { region: Some(region.into()), ..self }
    }

    /// Pixels around the whole grid. They may be missing at the right and the bottom.
    pub const fn margin(self, margin: u32) -> Self {
        Self { margin, ..self }
    }

    /// Pixels between neighbouring cells.
    pub const fn spacing(self, spacing: u32) -> Self {
        Self { spacing, ..self }
    }

    /// Makes one colour transparent.
    pub fn color_key(self, key: impl Into<ColorKey>) -> Self {
        Self { key: Some(key.into()), ..self }
    }

    /// Leaves out the blank cells after the last one that shows anything.
    pub const fn drop_trailing_blanks(self, drop: bool) -> Self {
        Self { drop_trailing_blanks: drop, ..self }
    }

    pub(crate) fn lay_out(&self, image: ImageView<'_>) -> Result<GridLayout> {
        let region = self.region.unwrap_or(image.size().into());
        image.check_inside(region).map_err(|error| error.at("the grid's region"))?;
        self.lay_out_in(region)
    }

    pub(crate) fn lay_out_in(&self, region: Rect) -> Result<GridLayout> {
        let (Some((width, columns)), Some((height, rows))) = (
            self.divide(self.x, region.width, "width", "columns")?,
            self.divide(self.y, region.height, "height", "rows")?,
        ) else {
            return Err(self.does_not_fit(region.size()));
        };
        let first = Rect { width, height, ..region }.moved((self.margin, self.margin));
        Ok(GridLayout { region, first, columns, rows, spacing: self.spacing })
    }

    /// The size and the number of cells along one side; `None` if no cell fits.
    fn divide(&self, division: Division, length: u32, side: &str, parts: &str) -> Result<Option<(u32, u32)>> {
        let (margin, spacing) = (i128::from(self.margin), i128::from(self.spacing));
        // Each cell takes its size and one spacing, of which the last cell needs none.
        let room = i128::from(length) - margin + spacing;
        let (size, count) = match division {
            Division::CellSize(0) | Division::Count(0) => return Ok(None),
            Division::CellSize(size) => (size.into(), room / (i128::from(size) + spacing)),
            Division::Count(count) => {
                let count = i128::from(count);
                let Some(even) = [room - margin, room].into_iter().find(|room| room % count == 0) else {
                    let cause = format!("the {side} {length} does not divide into {count} {parts}{}", self.gaps());
                    return Err(Error::invalid(cause).with_cure("check the count, or give the size of a cell instead"));
                };
                (even / count - spacing, count)
            }
        };
        Ok((size > 0 && count > 0).then_some((size as u32, count as u32)))
    }

    fn does_not_fit(&self, size: Size) -> Error {
        let [x, y] = [self.x, self.y].map(|(Division::CellSize(n) | Division::Count(n))| n);
        let asked = match self.x {
            Division::CellSize(_) => format!("cells of {x}x{y}"),
            Division::Count(_) => format!("{x} columns and {y} rows"),
        };
        let whole = if self.region.is_some() { "region" } else { "image" };
        Error::invalid(format!("{asked}{} cannot be cut from a {size} {whole}", self.gaps()))
            .with_cure(format!("a cell must be at least 1x1 and no larger than the {whole}"))
    }

    fn gaps(&self) -> String {
        match (self.margin, self.spacing) {
            (0, 0) => String::new(),
            (margin, spacing) => format!(" with margin {margin} and spacing {spacing}"),
        }
    }

    pub(crate) fn cut(&self, image: ImageView<'_>, limits: Limits) -> Result<Sheet> {
        let layout = self.lay_out(image)?;
        limits.check_frames(u64::from(layout.columns) * u64::from(layout.rows))?;
        let cut_one = |rect| match self.key.and_then(|key| key.color_in(image, rect)) {
            None => Cell::from_rect(image, rect),
            Some(key) => image.crop(rect).map(|mut part| {
                part.apply_color_key(key);
                Cell::new(&part)
            }),
        };
        let mut cells = layout.rects().map(cut_one).collect::<Result<Vec<_>>>()?;
        if self.drop_trailing_blanks {
            while cells.pop_if(|cell| cell.trimmed_bounds().is_empty()).is_some() {}
        }
        Ok(Sheet::from_cells(cells).with_columns(layout.columns as usize))
    }
}

impl GridLayout {
    /// Every cell's rectangle, in order.
    pub fn rects(self) -> impl Iterator<Item = Rect> {
        let [across, down] =
            [self.first.width, self.first.height].map(|side| u64::from(side) + u64::from(self.spacing));
        (0..u64::from(self.rows)).flat_map(move |row| {
            (0..u64::from(self.columns)).map(move |column| self.first.moved((column * across, row * down)))
        })
    }
}

impl Sheet {
    /// Cuts a picture by a grid. It is an error if the grid does not fit, or gives more than 262,144 cells.
    pub fn from_grid<'a>(picture: impl Into<ImageView<'a>>, grid: Grid) -> Result<Self> {
        grid.cut(picture.into(), Limits::default())
    }
}
