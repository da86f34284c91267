//! Packing sheets into atlases.

mod inputs;
mod neighbours;
mod output;
mod skyline;

pub use output::{JsonFormat, Packed};

use super::distinct_pictures;
use crate::assets::Assets;
use crate::color::Color;
use crate::error::{Error, Result};
use crate::formats::SheetOptions;
use crate::formats::write::atlas::Placement;
use crate::geometry::{Point, Rect, Size};
use crate::image::{Image, ImageView};
use crate::limits::{Budget, Limits};
use crate::sheet::Sheet;
use skyline::{Page, Rules};
use std::path::Path;

const LARGEST_PAGE: u32 = 16_384;

/// Packs a sheet's frames into as few pixels as it can, keeping their names, clips, timing, pivots, events and slices.
///
/// Frames are trimmed, equal ones are stored once, and none is rotated. The same input always gives the same atlas.
///
/// ```
/// use celblit::tools::Packer;
/// use celblit::{Color, Grid, Image, Sheet, Size};
/// let sheet = Sheet::from_grid(&Image::new((64, 16), Color::WHITE), Grid::cells(16, 16))?;
/// assert_eq!(Packer::new().with_extrude(1).pack(&sheet)?.pages()[0].size(), Size::new(18, 18));
/// # Ok::<(), celblit::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Packer {
    padding: u32,
    extrude: u32,
    keep_grid: bool,
    power_of_two: bool,
    max_size: u32,
    format: JsonFormat,
    limits: Limits,
}

impl Default for Packer {
    fn default() -> Self {
        Self::new()
    }
}

impl Packer {
    /// One pixel of padding, on pages of up to 4096×4096, described in celblit's own JSON.
    pub const fn new() -> Self {
        Self {
            padding: 1,
            extrude: 0,
            keep_grid: false,
            power_of_two: false,
            max_size: 4096,
            format: JsonFormat::Celblit,
            limits: Limits::DEFAULT,
        }
    }

    /// Transparent pixels between frames.
    pub const fn with_padding(self, padding: u32) -> Self {
        Self { padding, ..self }
    }

    /// Repeats each frame's edge pixels outwards so many times, so that a GPU's filtering finds no seam.
    pub const fn with_extrude(self, extrude: u32) -> Self {
        Self { extrude, ..self }
    }

    /// Keeps every cell, untrimmed, in its own column and row. The page is then a grid whose margin is the extrusion,
    /// and whose spacing is the padding plus twice the extrusion.
    pub const fn with_keep_grid(self, keep_grid: bool) -> Self {
        Self { keep_grid, ..self }
    }

    /// Makes each page's width and height a power of two.
    pub const fn with_power_of_two(self, power_of_two: bool) -> Self {
        Self { power_of_two, ..self }
    }

    /// The longest side of a page, up to 16,384. What does not fit on one goes on further pages.
    pub const fn with_max_size(self, max_size: u32) -> Self {
        Self { max_size, ..self }
    }

    /// How the frames are described when they are saved.
    pub const fn with_format(self, format: JsonFormat) -> Self {
        Self { format, ..self }
    }

    /// The limits for the files that [`Packer::pack_files`] opens, and for the pages.
    pub const fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Packs one sheet. Its clips are kept. One from [`Sheet::add_clip`] that has timing or events of its own gets
    /// frames of its own after the others, which share their pixels.
    pub fn pack(&self, sheet: &Sheet) -> Result<Packed> {
        let (rules, sheet) = (self.rules()?, &sheet.with_added_clips_as_tags()?);
        if sheet.is_empty() {
            return Err(Error::invalid("there are no frames to pack"));
        }
        let (blank, untrimmed): (_, Vec<Image>);
        let (pictures, owners) = if self.keep_grid {
            untrimmed = sheet.frames().iter().map(|frame| frame.cell.to_image()).collect();
            (untrimmed.iter().map(Image::view).collect(), (0..sheet.len()).collect())
        } else {
            // Other engines choke on a frame of no size.
            blank = Image::new((1, 1), Color::TRANSPARENT);
            let (mut pictures, owners) = distinct_pictures(sheet);
            pictures.iter_mut().filter(|picture| picture.size().is_empty()).for_each(|picture| *picture = blank.view());
            (pictures, owners)
        };
        let grown = |size: Size| Size::new(size.width + 2 * self.extrude, size.height + 2 * self.extrude);
        let sizes: Vec<Size> = pictures.iter().map(|picture| grown(picture.size())).collect();
        if let Some(frame) = owners.iter().position(|&owner| !fits(sizes[owner], rules)) {
            let place = sheet.frames()[frame].name().map_or(frame.to_string(), |name| format!("{name:?}"));
            return Err(too_large(sizes[owners[frame]], rules).at(format!("frame {place}")));
        }
        let layout = if self.keep_grid { vec![grid(&sizes, sheet.columns(), rules)?] } else { rules.arrange(&sizes) };
        let mut budget = Budget::new(self.limits);
        layout.iter().try_for_each(|page| budget.spend(page.size)).map_err(|error| error.at("the packed pages"))?;

        let (mut pages, mut stored) = (Vec::new(), vec![Placement::default(); pictures.len()]);
        for Page { size, places } in layout {
            let mut image = Image::new(size, Color::TRANSPARENT);
            for (index, corner) in places {
                let rect = self.paint(&mut image, pictures[index], corner);
                stored[index] = Placement { page: pages.len(), rect, offset: Point::ZERO };
            }
            pages.push(image);
        }
        let placements = sheet.frames().iter().zip(owners).map(|(frame, owner)| {
            let offset = if self.keep_grid { Point::ZERO } else { frame.cell.trimmed_bounds().corner() };
            Placement { offset, ..stored[owner] }
        });
        let used_pixels = pictures.iter().map(|picture| picture.size().pixel_count()).sum();
        Ok(Packed {
            sheet: sheet.clone(),
            pages,
            placements: placements.collect(),
            used_pixels,
            format: self.format,
            limits: self.limits,
        })
    }

    /// Opens files or folders as `options` say, packs them together and [saves](Packed::save) them as `out`. Nothing is
    /// written if that would replace an input, an image that one names, or a file of another atlas.
    ///
    /// Among several inputs, a lone image is named as its file is, and numbered ones make clips. An input with frames
    /// but no clips becomes one clip. A frame or clip name that two inputs share gets each one's stem, as in `hero/walk`.
    ///
    /// `progress` is told the share of the work that is done, from 0 to 1.
    pub fn pack_files(
        &self,
        inputs: &[impl AsRef<Path>],
        options: &SheetOptions,
        out: impl AsRef<Path>,
        mut progress: impl FnMut(f32),
    ) -> Result<Packed> {
        let inputs: Vec<&Path> = inputs.iter().map(AsRef::as_ref).collect();
        let (sheet, files_read) =
            inputs::load(&Assets::default().with_limits(self.limits), &inputs, options, &mut |share| {
                progress(0.4 * share)
            })?;
        let packed = self.pack(&sheet)?;
        progress(0.5);
        packed.write(out.as_ref(), &files_read, &mut |share| progress(0.5 + 0.5 * share))?;
        Ok(packed)
    }

    fn rules(&self) -> Result<Rules> {
        let most = LARGEST_PAGE;
        let settings =
            [("largest size", self.max_size, 1), ("padding", self.padding, 0), ("extrusion", self.extrude, 0)];
        if let Some((what, value, least)) =
            settings.into_iter().find(|&(_, value, least)| value < least || value > most)
        {
            return Err(Error::invalid(format!("the {what} is {value}")).with_cure(format!("give {least} to {most}")));
        }
        let max_side = if self.power_of_two { 1 << self.max_size.ilog2() } else { self.max_size };
        Ok(Rules { gap: self.padding, max_side, power_of_two: self.power_of_two })
    }

    /// Copies a picture, with its extrusion starting at `corner`, and tells where the picture itself lies.
    fn paint(&self, page: &mut Image, picture: ImageView<'_>, corner: Point) -> Rect {
        let (Size { width, height }, edge) = (picture.size(), self.extrude as usize);
        let whole = Rect::new(corner.x, corner.y, width + 2 * self.extrude, height + 2 * self.extrude);
        for (y, row) in page.rows_of_mut(whole).enumerate().filter(|_| !picture.size().is_empty()) {
            let source = picture.row(y.saturating_sub(edge).min(height as usize - 1));
            row[..edge].fill(source[0]);
            row[edge..][..source.len()].copy_from_slice(source);
            row[edge + source.len()..].fill(source[source.len() - 1]);
        }
        Rect { width, height, ..whole }.moved((edge, edge))
    }
}

fn grid(sizes: &[Size], columns: usize, rules: Rules) -> Result<Page> {
    if let Some(odd) = sizes.iter().position(|&size| size != sizes[0]) {
        return Err(Error::invalid(format!("there is no grid to keep, as frames 0 and {odd} differ in size"))
            .with_cure("pack it without keeping the grid"));
    }
    let (columns, rows) = (columns.min(sizes.len()), sizes.len().div_ceil(columns));
    let [across, down] = [sizes[0].width, sizes[0].height].map(|side| u64::from(side + rules.gap));
    let whole = Size::from((columns as u64 * across - u64::from(rules.gap), rows as u64 * down - u64::from(rules.gap)));
    if !fits(whole, rules) {
        return Err(too_large(whole, rules).at("the grid"));
    }
    let corner = |index: usize| Point::from(((index % columns) as u64 * across, (index / columns) as u64 * down));
    let places = (0..sizes.len()).map(|index| (index, corner(index))).collect();
    Ok(Page { size: rules.page_size(whole.width, whole.height), places })
}

fn fits(size: Size, rules: Rules) -> bool {
    size.width.max(size.height) <= rules.max_side
}

fn too_large(size: Size, rules: Rules) -> Error {
    Error::invalid(format!("it needs {size}, and a page is at most {0}x{0}", rules.max_side))
        .with_cure("raise the largest size (--max-size)")
}
