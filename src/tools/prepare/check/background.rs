//! Backgrounds that should be transparent.

use super::art::{is_near, of_the_art, rows};
use super::{Fault, Finding, Severity};
use crate::color::Color;
use crate::image::ImageView;
use crate::sheet::Sheet;
use std::collections::BTreeMap;

/// A background with this many shades of its colour has been through lossy compression.
const SPECKLED: usize = 48;

/// Looks for a colour that surrounds the art, or failing that for much magenta, in a sheet with no transparency.
pub(super) fn opaque(sheet: &Sheet, pictures: &[ImageView<'_>]) -> Option<Finding> {
    let pixels = || pictures.iter().flat_map(|picture| picture.pixels().iter().copied());
    let total = pixels().count();
    let trimmed = sheet.frames().iter().filter(|frame| frame.cell.texels().size() != frame.cell.size()).count();
    if trimmed * 4 > sheet.len() || pixels().filter(|pixel| pixel.a < 255).count() * 20 > total {
        return None;
    }
    let shades_of = |color| Tally::of(pixels().filter(|&pixel| is_near(pixel, color)));
    let rim = Tally::of(pictures.iter().flat_map(|&picture| border(picture)).filter(|pixel| pixel.a == 255));
    let surrounding = rim.commonest().filter(|&color| rim.near(color) * 10 >= rim.total() * 7);
    let shades = shades_of(surrounding.unwrap_or(Color::hex(0xff00ff)));
    let key = shades.commonest().filter(|_| shades.total() < total)?;
    if surrounding.is_none() && shades.total() * 20 < total {
        return None;
    }
    // Whoever rounded the corners of the art has used transparency, so an ordinary colour there is paint.
    let is_rounded = |picture: &ImageView<'_>| picture.pixels().first().is_some_and(|corner| corner.a == 0);
    if !is_lurid(key) && pictures.iter().any(is_rounded) {
        return None;
    }
    let how_little = if pixels().any(|pixel| pixel.a < 255) { "next to no" } else { "no" };
    if shades.0.len() >= SPECKLED && (shades.total() - shades.0[&key]) * 50 >= total {
        return Some(of_the_art(
            Severity::warning_if(is_lurid(key) || sheet.len() > 1),
            Fault::Jpeg,
            format!("its background is speckled with colours close to {key}, as if it was once a JPEG"),
            "a dirty box or fringe around each sprite, which no colour key can remove",
            "export a PNG with transparency from the original art".into(),
        ));
    }
    // A quiet colour may be the sky of a backdrop, or the lines between tiles.
    let boxes_every_frame = sheet.len() > 1 && rim.near(key) * 10 >= rim.total() * 9 && shades.total() * 3 >= total;
    Some(of_the_art(
        Severity::warning_if(is_lurid(key) || boxes_every_frame),
        Fault::ColorKey,
        format!("it has {how_little} transparency, and its background is {key}"),
        "a box of that colour around each sprite",
        format!(
            "load it with that colour key (--color-key {}), or export it with transparency",
            &key.to_string()[1..7]
        ),
    ))
}

/// Whether it is of the colours that are chosen as keys because no artist would paint with them.
fn is_lurid(color: Color) -> bool {
    let is_pink = color.r.min(color.b) >= 240 && color.g <= 128;
    is_pink || [0x00ff00, 0x00ffff, 0x0000ff].iter().any(|&key| is_near(color, Color::hex(key)))
}

fn border(picture: ImageView<'_>) -> impl Iterator<Item = Color> {
    let ends = rows(picture).flat_map(|row| row.first().into_iter().chain(row.last()));
    rows(picture).take(1).chain(rows(picture).last()).flatten().chain(ends).copied()
}

/// How many pixels have each colour.
struct Tally(BTreeMap<Color, usize>);

impl Tally {
    fn of(pixels: impl Iterator<Item = Color>) -> Self {
        let mut counts = BTreeMap::new();
        pixels.for_each(|pixel| *counts.entry(pixel).or_default() += 1);
        Self(counts)
    }

    fn total(&self) -> usize {
        self.0.values().sum()
    }

    fn near(&self, color: Color) -> usize {
        self.0.iter().filter(|&(&other, _)| is_near(other, color)).map(|(_, count)| count).sum()
    }

    fn commonest(&self) -> Option<Color> {
        self.0.iter().max_by_key(|&(_, count)| count).map(|(&color, _)| color)
    }
}
