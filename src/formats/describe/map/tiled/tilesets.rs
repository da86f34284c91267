//! Tilesets, and what they say of their tiles.

use super::description::{TileEntry, TileGrid, Tileset, TilesetSource, TilesetUse};
use super::images::image;
use super::objects::{class_of, objects};
use super::properties;
use crate::error::{Error, Result};
use crate::formats::describe::context::Context;
use crate::formats::describe::map::values::members;
use crate::formats::syntax::record::{Place, Record};
use crate::formats::syntax::scalar;
use crate::geometry::{Size, Vec2};
use std::collections::BTreeMap;

const ALIGNMENTS: [(&str, (f32, f32)); 10] = [
    ("unspecified", (0.0, 1.0)),
    ("topleft", (0.0, 0.0)),
    ("top", (0.5, 0.0)),
    ("topright", (1.0, 0.0)),
    ("left", (0.0, 0.5)),
    ("center", (0.5, 0.5)),
    ("right", (1.0, 0.5)),
    ("bottomleft", (0.0, 1.0)),
    ("bottom", (0.5, 1.0)),
    ("bottomright", (1.0, 1.0)),
];

/// The tilesets of a map, or the one of a template.
pub(super) fn uses(root: Record<'_>, context: &mut Context<'_>) -> Result<Vec<TilesetUse>> {
    let mut entries = Vec::from_iter(root.list(Some("tileset"), "tilesets")?);
    context.budget.spend_items(entries.len()).map_err(|error| error.at("its tilesets"))?;
    if entries.is_empty() {
        entries.extend(root.child("tileset"));
    }
    let mut uses = Vec::new();
    for (index, entry) in entries.into_iter().enumerate() {
        let place = Place::default().of(entry, format_args!("tilesets[{index}]"));
        let source = match entry.filled_text("source")? {
            Some(name) => TilesetSource::File(name.into()),
            None => TilesetSource::Inline(Box::new(tileset(entry, place.clone(), context)?)),
        };
        uses.push(TilesetUse { first_id: entry.required("firstgid")?, place, source });
    }
    Ok(uses)
}

pub(super) fn tileset(set: Record<'_>, place: Place, context: &mut Context<'_>) -> Result<Tileset> {
    let grid = match image(set, &place)? {
        None => None,
        Some(image) => Some(TileGrid {
            image,
            tile: tile_size(set, context)?,
            margin: set.optional("margin")?.unwrap_or(0),
            spacing: set.optional("spacing")?.unwrap_or(0),
            stated_count: set.optional::<i64>("tilecount")?.and_then(|count| count.try_into().ok()),
        }),
    };
    Ok(Tileset {
        name: set.text("name")?.unwrap_or_default().into(),
        grid,
        anchor: set.choice("objectalignment", &ALIGNMENTS)?.into(),
        offset: set.child("tileoffset").map_or(Ok(Vec2::ZERO), |offset| offset.pair(["x", "y"], Vec2::ZERO))?,
        is_resized: set.choice("tilerendersize", &[("tile", false), ("grid", true)])?,
        keeps_aspect: set.choice("fillmode", &[("stretch", false), ("preserve-aspect-fit", true)])?,
        properties: properties::read(set, context)?,
        tiles: tiles(set, &place, context)?,
        place,
    })
}

pub(super) fn tile_size(record: Record<'_>, context: &Context<'_>) -> Result<Size> {
    let size = Size::new(record.required("tilewidth")?, record.required("tileheight")?);
    if size.is_empty() {
        return Err(record.locate(Error::invalid(format!("its tiles are {size}, and must be at least 1x1"))));
    }
    context.budget.limits.check_side(size).map_err(|error| record.locate(error.at("a tile")))?;
    Ok(size)
}

/// Of two entries for one id, the later counts.
fn tiles(set: Record<'_>, place: &Place, context: &mut Context<'_>) -> Result<Vec<TileEntry>> {
    let (mut tiles, mut by_id) = (Vec::<TileEntry>::new(), BTreeMap::<i64, usize>::new());
    let mut add = |id: u32, record| {
        context.budget.limits.check_frames(tiles.len() as u64 + 1)?;
        context.budget.spend_items(1)?;
        by_id.insert(id.into(), tiles.len());
        tiles.push(tile(id, record, place.of(record, format_args!("tiles[{}]", tiles.len())), context)?);
        Ok::<_, Error>(())
    };
    let id_of = |key, value: Record<'_>| scalar::parse::<u32>(key).map_err(|error| value.locate(error));
    // Before Tiled 1.2, JSON had a table by id, and another for the properties of tiles.
    match set.child("tiles") {
        Some(Record::Json(table)) if table.is_object() => {
            table.entries()?.try_for_each(|(id, tile)| add(id_of(id, Record::Json(tile))?, Record::Json(tile)))?
        }
        _ => set.list(Some("tile"), "tiles")?.try_for_each(|tile| add(tile.required("id")?, tile))?,
    }
    if let Some(Record::Json(table)) = set.child("tileproperties") {
        for (id, values) in table.entries()? {
            let id = id_of(id, Record::Json(values))?;
            let index = *by_id.entry(id.into()).or_insert(tiles.len());
            tiles.extend((index == tiles.len()).then(|| TileEntry { id, ..TileEntry::default() }));
            tiles[index].properties = members(values, context.budget)?;
        }
    }
    Ok(by_id.values().map(|&index| std::mem::take(&mut tiles[index])).collect())
}

fn tile(id: u32, record: Record<'_>, place: Place, context: &mut Context<'_>) -> Result<TileEntry> {
    let listed = match record {
        Record::Xml(_) => record.child("animation").unwrap_or(record).list(Some("frame"), "")?,
        Record::Json(_) => record.list(None, "animation")?,
    };
    let mut frames = Vec::new();
    for frame in listed {
        context.budget.spend_items(1).map_err(|error| frame.locate(error))?;
        frames.push((frame.required("tileid")?, frame.required("duration")?));
    }
    let shapes = match record.child("objectgroup") {
        Some(group) => objects(group, &place.of(group, format_args!("objectgroup")), context)?,
        None => Vec::new(),
    };
    Ok(TileEntry {
        id,
        class: class_of(record)?.unwrap_or_default().into(),
        properties: properties::read(record, context)?,
        image: image(record, &place)?.map(Box::new),
        corner: (record.optional("x")?.unwrap_or(0), record.optional("y")?.unwrap_or(0)),
        sides: (record.optional("width")?, record.optional("height")?),
        shapes,
        frames,
        place,
    })
}
