//! A project's definitions, and its list of levels.

use super::description::{ByUid, Definitions, EntityDefinition, IntGridValue, LayerDefinition, Layout, LdtkFile};
use super::description::{LevelSource, Listing, TilesetDefinition};
use super::levels::{color, level};
use crate::color::{Color, share_to_byte};
use crate::error::Result;
use crate::formats::describe::context::Context;
use crate::formats::describe::map::file::MapFile;
use crate::formats::syntax::content::Content;
use crate::formats::syntax::json_node::Node;
use crate::formats::syntax::scalar::quote;
use crate::geometry::{Rect, Size};
use crate::limits::Budget;
use crate::scene::Filling;
use std::collections::BTreeMap;

pub(crate) fn describe(content: Content<'_>, context: &mut Context<'_>) -> Result<MapFile> {
    let (root, budget) = (content.json()?, &mut *context.budget);
    if root.get("layerInstances").is_some() {
        return Ok(MapFile::Ldtk(Box::new(LdtkFile::Level(level(root, budget)?))));
    }
    let all = root.field("defs")?;
    let definitions = Definitions {
        default_grid: root.optional("defaultGridSize")?.unwrap_or(16),
        layers: by_uid(all, "layers", layer, budget)?,
        tilesets: by_uid(all, "tilesets", tileset, budget)?,
        entities: by_uid(all, "entities", entity, budget)?,
    };
    let mut listings = Vec::new();
    for world in [root].into_iter().chain(root.list("worlds")?) {
        let layout = match world.optional_text("worldLayout")? {
            Some("LinearHorizontal") => Layout::Horizontal,
            Some("LinearVertical") => Layout::Vertical,
            _ => Layout::Free,
        };
        for (index, entry) in world.list("levels")?.enumerate() {
            let name = entry.field("identifier")?.text()?;
            // A level takes the memory of several other items.
            budget.spend_items(4).map_err(|error| entry.locate(error))?;
            let source = match (entry.optional_text("externalRelPath")?, entry.get("layerInstances")) {
                (Some(file), None) => LevelSource::File(file.into()),
                _ => LevelSource::Inline(Box::new(
                    level(entry, budget).map_err(|error| error.at(format!("level {}", quote(name))))?,
                )),
            };
            listings.push(Listing { name: name.into(), layout, starts_world: index == 0, source });
        }
    }
    Ok(MapFile::Ldtk(Box::new(LdtkFile::Project(definitions, listings))))
}

fn by_uid<T>(
    all: Node<'_>,
    key: &str,
    read: fn(Node<'_>, &mut Budget) -> Result<T>,
    budget: &mut Budget,
) -> Result<ByUid<T>> {
    let mut table = ByUid { all: Vec::new(), indices: BTreeMap::new() };
    for definition in all.list(key)? {
        budget.spend_items(1).map_err(|error| definition.locate(error))?;
        table.indices.insert(definition.required("uid")?, table.all.len());
        table.all.push(read(definition, budget)?);
    }
    Ok(table)
}

fn layer(node: Node<'_>, budget: &mut Budget) -> Result<LayerDefinition> {
    let mut values = Vec::new();
    for (place, entry) in (1..).zip(node.list("intGridValues")?) {
        budget.spend_items(1).map_err(|error| entry.locate(error))?;
        values.push(IntGridValue {
            value: entry.optional("value")?.unwrap_or(place),
            color: color(entry, "color")?.unwrap_or(Color::BLACK),
            name: entry.optional_text("identifier")?.unwrap_or_default().into(),
        });
    }
    Ok(LayerDefinition {
        lag: node.pair(["parallaxFactorX", "parallaxFactorY"], 0.0)?,
        tile_pivot: node.pair(["tilePivotX", "tilePivotY"], 0.0)?,
        values,
    })
}

fn tileset(node: Node<'_>, budget: &mut Budget) -> Result<TilesetDefinition> {
    let (mut custom_data, mut tags) = (Vec::new(), Vec::new());
    for entry in node.list("customData")? {
        budget.spend_items(2).map_err(|error| entry.locate(error))?;
        custom_data.push((entry.required("tileId")?, entry.field("data")?.text()?.into()));
    }
    for tag in node.list("enumTags")? {
        budget.spend_items(2 + tag.list("tileIds")?.len()).map_err(|error| tag.locate(error))?;
        let mut ids = Vec::new();
        for id in tag.list("tileIds")? {
            ids.push(id.parse()?);
        }
        tags.push((tag.field("enumValueId")?.text()?.into(), ids));
    }
    let image = node.optional_text("relPath")?;
    let stated_size =
        node.optional("pxWid")?.zip(node.optional("pxHei")?).map(|(width, height)| Size::new(width, height));
    Ok(TilesetDefinition {
        name: node.optional_text("identifier")?.unwrap_or_default().into(),
        image: image.map(Into::into),
        stated_size: stated_size.filter(|size| !size.is_empty()),
        side: if image.is_some() { node.required::<u32>("tileGridSize")?.max(1) } else { 1 },
        padding: node.optional("padding")?.unwrap_or(0),
        spacing: node.optional("spacing")?.unwrap_or(0),
        custom_data,
        tags,
    })
}

fn entity(node: Node<'_>, _: &mut Budget) -> Result<EntityDefinition> {
    let filling = match node.optional_text("tileRenderMode")? {
        Some("Stretch") => Filling::Stretch,
        Some("Cover") => Filling::Cover,
        Some("Repeat") => Filling::Repeat,
        Some("FullSizeCropped" | "Crop") => Filling::FullSizeCropped,
        Some("FullSizeUncropped") => Filling::FullSizeUncropped,
        Some("NineSlice") => Filling::NineSlice(Rect::default()),
        _ => Filling::FitInside,
    };
    let mut borders = [0; 4];
    for (border, width) in borders.iter_mut().zip(node.list("nineSliceBorders")?) {
        *border = width.as_number().unwrap_or_default() as u32;
    }
    Ok(EntityDefinition { filling, borders, opacity: share_to_byte(node.optional("tileOpacity")?.unwrap_or(1.0)) })
}
