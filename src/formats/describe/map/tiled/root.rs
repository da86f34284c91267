//! The root of a file of Tiled's: a map, a tileset or a template.

use super::description::{Map, TiledFile};
use super::{layers, objects, properties, tilesets};
use crate::error::{Error, Result};
use crate::formats::describe::context::Context;
use crate::formats::describe::map::file::MapFile;
use crate::formats::syntax::content::Content;
use crate::formats::syntax::record::{Place, Record};
use crate::formats::syntax::scalar::quote;
use crate::geometry::Size;
use crate::scene::{MapParts, RenderOrder, Tileset};

pub(crate) fn describe(content: Content<'_>, context: &mut Context<'_>) -> Result<MapFile> {
    let (root, place) = (Record::root(content)?, Place::default());
    // Old JSON files do not say what they are.
    let kind = root.kind().unwrap_or(if root.child("layers").is_some() { "map" } else { "tileset" });
    Ok(MapFile::Tiled(Box::new(match kind {
        "map" => TiledFile::Map(map(root, context)?),
        "tileset" => TiledFile::Tileset(tilesets::tileset(root, place.of(root, format_args!("")), context)?),
        "template" => {
            let entry = root.child("object").ok_or_else(|| Error::invalid("the template has no object"))?;
            TiledFile::Template(
                tilesets::uses(root, context)?,
                objects::object(entry, &place, format_args!("object"), context)?,
            )
        }
        other => {
            return Err(Error::unsupported(format!("this is a Tiled {other}, not a map"))
                .with_cure("open a .tmx, .tmj or .ldtk file"));
        }
    })))
}

fn map(root: Record<'_>, context: &mut Context<'_>) -> Result<Map> {
    if let Some(other) = root.filled_text("orientation")?.filter(|name| !name.trim().eq_ignore_ascii_case("orthogonal"))
    {
        return Err(Error::unsupported(format!(
            "its orientation is {}, and only orthogonal maps are read",
            quote(other)
        ))
        .with_cure("choose Orthogonal in Tiled's Map Properties"));
    }
    let order = |leftwards, upwards| RenderOrder { leftwards, upwards };
    let orders = [
        ("right-down", order(false, false)),
        ("right-up", order(false, true)),
        ("left-down", order(true, false)),
        ("left-up", order(true, true)),
    ];
    let blank = MapParts::new(Tileset::of_kinds(Vec::new()), tilesets::tile_size(root, context)?);
    let parts = MapParts {
        name: context.path.file_stem().unwrap_or_default().to_string_lossy().into(),
        class: root.text("class")?.unwrap_or_default().into(),
        background: root.color("backgroundcolor")?,
        order: root.choice("renderorder", &orders)?,
        properties: properties::read(root, context)?,
        ..blank
    };
    let size = match root.optional("infinite")? {
        Some(true) => None,
        _ => Some(Size::new(root.required("width")?, root.required("height")?)),
    };
    let mut map = Map { parts, size, tilesets: tilesets::uses(root, context)?, layers: Vec::new() };
    layers::read(root, &mut map, context)?;
    Ok(map)
}
