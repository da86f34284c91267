//! The XML of Sparrow and Starling, which Adobe Animate, HaxeFlixel and Kenney's packs use too, and TexturePacker's
//! generic XML.
//!
//! A rotated sprite is stored turned clockwise, and `width` and `height` are its size after the turn.

use super::description::{Atlas, AtlasFile, Entry, Rotation};
use crate::error::Result;
use crate::formats::describe::context::Context;
use crate::formats::syntax::content::Content;
use crate::formats::syntax::scalar::{Floor, Scalar};
use crate::formats::syntax::xml::Element;
use crate::geometry::{Point, Rect, Size};
use crate::sheet::NumberedName;
use crate::sprite::Pivot;
use std::collections::BTreeMap;

pub(crate) fn describe(content: Content<'_>, context: &mut Context<'_>) -> Result<AtlasFile> {
    let (root, mut atlas) = (content.xml()?, Atlas::default());
    let side = |key| u32::from_text(root.attribute(key)?);
    let stated_size = side("width").zip(side("height")).map(|(width, height)| Size::new(width, height));
    atlas.add_page(root.attribute("imagePath"), stated_size, context)?;
    // free-tex-packer's generic XML, which these attributes give away, has sizes before the turn.
    let sizes_are_upright = root.attribute("scale").is_some() && root.attribute("format").is_some();
    let mut latest_by_stem = BTreeMap::new();
    for element in root.children() {
        let (name, mut entry) = match element.name() {
            "SubTexture" => (element.attribute("name"), sub_texture(element)?),
            "sprite" => (element.attribute("n"), generic_sprite(element, sizes_are_upright)?),
            _ => continue,
        };
        // Animate writes a pivot only on the first frame of a symbol, and on those where it moves.
        let stem = name.and_then(NumberedName::parse).map(|name| name.stem);
        if let Some(previous) = stem.and_then(|stem| latest_by_stem.insert(stem, atlas.entries.len())) {
            entry.pivot = entry.pivot.or(atlas.entries[previous].pivot);
        }
        atlas.add_entry(Entry { name: name.map(Into::into), ..entry }, context)?;
    }
    Ok(AtlasFile::Atlas(atlas))
}

/// A packer that scales a sheet leaves fractions, which are dropped here and in the trim.
fn stored_rect(element: Element<'_>, [width, height]: [&str; 2]) -> Result<Rect> {
    let (Floor(x), Floor(y)) = (element.required("x")?, element.required("y")?);
    let (Floor(width), Floor(height)) = (element.required(width)?, element.required(height)?);
    Ok(Rect { x, y, width, height })
}

/// Two attributes of which either may be left out for 0, unless both are.
fn pair<T: Scalar + Default>(element: Element<'_>, [x, y]: [&str; 2]) -> Result<Option<(T, T)>> {
    Ok(match (element.optional(x)?, element.optional(y)?) {
        (None, None) => None,
        (x, y) => Some((x.unwrap_or_default(), y.unwrap_or_default())),
    })
}

fn untrimmed_size(element: Element<'_>, keys: [&str; 2]) -> Result<Option<Size>> {
    Ok(pair(element, keys)?
        .map(|(Floor(width), Floor(height))| Size::new(width, height))
        .filter(|size| !size.is_empty()))
}

fn sub_texture(element: Element<'_>) -> Result<Entry> {
    let flag = |name| element.optional(name).map(|flag| flag == Some(true));
    let rotation = if flag("rotated")? { Rotation::Clockwise } else { Rotation::None };
    let mut entry = Entry::new(0, stored_rect(element, ["width", "height"])?, rotation);
    let (kept, region) = (entry.region.size, &mut entry.region);
    if let Some(size) = untrimmed_size(element, ["frameWidth", "frameHeight"])? {
        // These say where the whole frame starts, seen from the pixels that were kept.
        let (x, y): (f64, f64) = pair(element, ["frameX", "frameY"])?.unwrap_or_default();
        (region.offset, region.size) = (Point::new(-x as i32, -y as i32), size);
    }
    // HaxeFlixel mirrors the whole frame, so the kept pixels also move to its other side.
    (region.storage.flip_x, region.storage.flip_y) = (flag("flipX")?, flag("flipY")?);
    let along = |flip: bool, offset: i32, kept: u32, whole: u32| match flip {
        true => i64::from(whole) - i64::from(kept) - i64::from(offset),
        false => offset.into(),
    };
    let x = along(region.storage.flip_x, region.offset.x, kept.width, region.size.width);
    region.offset = (x, along(region.storage.flip_y, region.offset.y, kept.height, region.size.height)).into();
    entry.pivot = pair::<f64>(element, ["pivotX", "pivotY"])?.map(|(x, y)| Pivot::at(x, y));
    Ok(entry)
}

fn generic_sprite(element: Element<'_>, sizes_are_upright: bool) -> Result<Entry> {
    let rotation = if element.attribute("r") == Some("y") { Rotation::Clockwise } else { Rotation::None };
    let sides = if sizes_are_upright && rotation != Rotation::None { ["h", "w"] } else { ["w", "h"] };
    let mut entry = Entry::new(0, stored_rect(element, sides)?, rotation);
    if let Some(size) = untrimmed_size(element, ["oW", "oH"])? {
        let (Floor(x), Floor(y)) = pair(element, ["oX", "oY"])?.unwrap_or_default();
        (entry.region.offset, entry.region.size) = (Point::new(x, y), size);
    }
    let (width, height) = (f64::from(entry.region.size.width), f64::from(entry.region.size.height));
    entry.pivot = pair::<f64>(element, ["pX", "pY"])?.map(|(x, y)| Pivot::at(x * width, y * height));
    Ok(entry)
}
