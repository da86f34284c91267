//! The scalar reference: one pixel at a time, straight from the rules.

use super::blend::over;
use super::canvas::Canvas;
use super::{Blend, Blit};
use crate::color::Color;
use crate::geometry::Area;

/// Blends whatever `source` gives onto each pixel of `area`.
pub(super) fn paint(canvas: &mut Canvas, area: Area, blend: Blend, source: &dyn Fn(i64, i64) -> Option<Color>) {
    let over_black = canvas.opaque && blend == Blend::Replace;
    change(canvas, area, &|x, y, pixel| match source(x, y) {
        Some(color) if over_black => over(color, Color::BLACK),
        Some(color) => blend.apply(color, pixel),
        None => pixel,
    });
}

/// Puts what `rule` makes of each pixel of `area` in its place.
pub(super) fn change(canvas: &mut Canvas, area: Area, rule: &dyn Fn(i64, i64, Color) -> Color) {
    for y in area.rows() {
        for x in area.columns() {
            let index = canvas.index(x, y);
            let pixel = &mut canvas.pixels_mut()[index];
            *pixel = rule(x, y, *pixel);
        }
    }
}

pub(super) fn draw(canvas: &mut Canvas, blit: &Blit<'_>, clip: Area) {
    paint(canvas, blit.bounds().intersect(clip), blit.paint.blend, &|x, y| blit.sample(x, y));
}
