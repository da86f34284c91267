//! The sheet of a file that holds pixels: one picture, perhaps cut by a grid, or an animation.

use super::loader::Loader;
use super::sheet_options::SheetOptions;
use crate::error::{Error, Result};
use crate::formats::describe::picture::codec::{Animation, Codec, Frames};
use crate::image::ImageView;
use crate::sheet::{ColorKey, Grid, Sheet, Tag};
use crate::sprite::Cell;

/// The loader has the file open.
pub(super) fn build(loader: &mut Loader<'_>, codec: &Codec, bytes: &[u8], options: &SheetOptions) -> Result<Sheet> {
    if options.image.is_some() {
        return Err(Error::invalid("an image was given, but this file has pixels of its own").with_cure("leave it out"));
    }
    if !matches!(codec.frames, Frames::Layered(_)) {
        options.refuse_layers()?;
    }
    let Animation { frames, mut tags, repeat, slices } = match codec.frames {
        Frames::One => return cut((codec.picture)(bytes, &mut loader.budget)?.view(), loader, options),
        Frames::Flat(decode) => decode(bytes, &mut loader.context())?,
        Frames::Layered(decode) => decode(bytes, &options.layers, &mut loader.context())?,
    };
    if tags.is_empty() && frames.len() > 1 {
        tags.push(Tag { repeat, ..Tag::new(loader.stem(), (0..frames.len()).collect()) });
    }
    let sheet = Sheet::assemble(frames, tags)?.with_slice_tracks(slices, loader.limits())?;
    Ok(match (sheet.frames(), options.grid, options.color_key) {
        ([only], Some(_), _) => cut(only.cell.to_image().view(), loader, options)?,
        (_, Some(_), _) => return options.refuse_grid().map(|()| sheet),
        ([first, ..], None, Some(ColorKey::TopLeft)) => match first.cell.pixel((0, 0)).filter(|color| color.a != 0) {
            Some(color) => keyed(sheet, color.into()),
            None => sheet,
        },
        (_, None, Some(key)) => keyed(sheet, key),
        (_, None, None) => sheet,
    })
}

/// Makes a sheet of one picture, whole or by the grid.
fn cut(picture: ImageView<'_>, loader: &Loader<'_>, options: &SheetOptions) -> Result<Sheet> {
    let grid = options.grid.unwrap_or(Grid::strip(1));
    options.color_key.map_or(grid, |key| grid.color_key(key)).cut(picture, loader.limits())
}

fn keyed(sheet: Sheet, key: ColorKey) -> Sheet {
    sheet.map_cells(|_, cell: &Cell| {
        let mut image = cell.to_image();
        let Some(color) = key.color_in(image.view(), image.size().into()) else { return cell.clone() };
        image.apply_color_key(color);
        cell.with_picture(image.view())
    })
}
