//! Undoing what a packer did to a frame's pixels.

use crate::color::Color;
use crate::error::Result;
use crate::formats::describe::atlas::description::{Rotation, Storage};
use crate::geometry::Rect;
use crate::image::{Image, ImageView};
use crate::sprite::Cell;

/// The pixels at `rect` of some rows: upright, with straight alpha, and with the colour `key` made transparent.
pub(super) fn unpack(rows: ImageView<'_>, rect: Rect, storage: Storage, key: Option<Color>) -> Result<Cell> {
    if storage == Storage::default() && key.is_none() {
        return Cell::from_rect(rows, rect);
    }
    let mut part = rows.crop(rect)?;
    if matches!(storage.rotation, Rotation::Clockwise | Rotation::CounterClockwise) {
        part = turned_back(&part);
    }
    // Undoing a counter-clockwise turn as if it were clockwise leaves the part upside down, which is both flips.
    let upside_down = matches!(storage.rotation, Rotation::Half | Rotation::CounterClockwise);
    let (flip_x, flip_y) = (storage.flip_x != upside_down, storage.flip_y != upside_down);
    if flip_y {
        part.pixels_mut().reverse();
    }
    // Reversing all the pixels has flipped the rows too.
    if flip_x != flip_y {
        part.rows_of_mut(part.size().into()).for_each(<[Color]>::reverse);
    }
    if storage.premultiplied {
        part.pixels_mut().iter_mut().for_each(|pixel| *pixel = straighten(*pixel));
    }
    key.into_iter().for_each(|key| part.apply_color_key(key));
    Ok(Cell::new(&part))
}

/// Undoes a clockwise quarter turn.
fn turned_back(stored: &Image) -> Image {
    let width = stored.size().width as usize;
    let mut turned = Image::new(Rotation::Clockwise.apply(stored.size()), Color::TRANSPARENT);
    for y in 0..width {
        let column = stored.pixels()[width - 1 - y..].iter().step_by(width);
        turned.row_mut(y).iter_mut().zip(column).for_each(|(pixel, &source)| *pixel = source);
    }
    turned
}

/// Undoes the multiplication of a colour by its alpha.
fn straighten(pixel: Color) -> Color {
    let alpha = u32::from(pixel.a.max(1));
    let [r, g, b] =
        [pixel.r, pixel.g, pixel.b].map(|part| ((u32::from(part) * 255 + alpha / 2) / alpha).min(255) as u8);
    Color::rgba(r, g, b, pixel.a)
}
