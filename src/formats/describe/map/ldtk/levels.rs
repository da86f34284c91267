//! A level, and its layers.

use super::description::{Background, Holds, Layer, Level, ListedTile, TileList};
use super::entities::{entity, fields, vector};
use crate::anim::Facing;
use crate::color::{Color, share_to_byte};
use crate::error::Result;
use crate::formats::syntax::json_node::Node;
use crate::formats::syntax::scalar::{parse_color, quote};
use crate::geometry::{Size, Vec2};
use crate::limits::Budget;
use crate::scene::Adjacency;

pub(super) fn level(node: Node<'_>, budget: &mut Budget) -> Result<Level> {
    let mut level = Level {
        iid: node.optional_text("iid")?.map(Into::into),
        size: Size::new(node.required("pxWid")?, node.required("pxHei")?),
        world_position: node.pair(["worldX", "worldY"], 0.0)?.snap(),
        world_depth: node.optional("worldDepth")?.unwrap_or(0),
        neighbours: Vec::new(),
        color: color(node, "__bgColor")?,
        background: background(node)?,
        fields: fields(node, Vec::new(), budget)?,
        layers: Vec::new(),
    };
    for neighbour in node.list("__neighbours")? {
        budget.spend_items(1).map_err(|error| neighbour.locate(error))?;
        let side = neighbour.optional_text("dir")?.and_then(adjacency);
        level.neighbours.extend(neighbour.optional_text("levelIid")?.map(Into::into).zip(side));
    }
    for entry in node.field("layerInstances")?.items()? {
        let name = entry.field("__identifier")?.text()?;
        level.layers.push(layer(entry, name, budget).map_err(|error| error.at(format!("layer {}", quote(name))))?);
    }
    // The file lists them from the top down.
    level.layers.reverse();
    Ok(level)
}

pub(super) fn color(node: Node<'_>, key: &str) -> Result<Option<Color>> {
    let text = node.optional_text(key)?.filter(|text| !text.trim().is_empty());
    text.map(parse_color).transpose().map_err(|error| node.locate(error.at(key)))
}

fn adjacency(direction: &str) -> Option<Adjacency> {
    Some(Adjacency::Beside(match direction {
        "<" => return Some(Adjacency::Below),
        ">" => return Some(Adjacency::Above),
        "o" => return Some(Adjacency::Overlapping),
        "n" => Facing::Up,
        "ne" => Facing::UpRight,
        "e" => Facing::Right,
        "se" => Facing::DownRight,
        "s" => Facing::Down,
        "sw" => Facing::DownLeft,
        "w" => Facing::Left,
        "nw" => Facing::UpLeft,
        _ => return None,
    }))
}

fn background(level: Node<'_>) -> Result<Option<Background>> {
    let Some(image) = level.optional_text("bgRelPath")? else { return Ok(None) };
    let placing = |key| level.get("__bgPos")?.get(key);
    let crop = placing("cropRect").map(Node::numbers::<f64, 4>).transpose()?;
    Ok(Some(Background {
        image: image.into(),
        is_repeated: level.get("bgPos").and_then(Node::as_text) == Some("Repeat"),
        crop: crop.map(|[x, y, width, height]| (x, y, width, height).into()),
        corner: placing("topLeftPx").map_or(Ok(Vec2::ZERO), vector)?,
        scale: placing("scale").map_or(Ok(Vec2::new(1.0, 1.0)), vector)?,
    }))
}

fn layer(entry: Node<'_>, name: &str, budget: &mut Budget) -> Result<Layer> {
    budget.spend_items(1)?;
    let grid: u32 = entry.required("__gridSize")?;
    budget.limits.check_side(Size::new(grid, grid))?;
    let holds = match entry.field("__type")?.text()? {
        "Entities" => {
            let mut entities = Vec::new();
            for node in entry.list("entityInstances")? {
                entities.push(entity(node, grid, budget)?);
            }
            Holds::Entities(entities)
        }
        "Tiles" | "AutoLayer" => Holds::Tiles(tiles(entry)?),
        "IntGrid" => int_grid(entry)?,
        other => return Err(entry.error(&format!("{} is no type of layer", quote(other)))),
    };
    Ok(Layer {
        name: name.into(),
        definition: entry.required("layerDefUid")?,
        grid,
        offset: entry.pair(["__pxTotalOffsetX", "__pxTotalOffsetY"], 0.0)?.snap(),
        visible: entry.optional("visible")?.unwrap_or(true),
        opacity: share_to_byte(entry.optional("__opacity")?.unwrap_or(1.0)),
        holds,
    })
}

fn int_grid(entry: Node<'_>) -> Result<Holds> {
    let size = Size::new(entry.required("__cWid")?, entry.required("__cHei")?);
    let listed = entry.field("intGridCsv")?.items()?;
    if listed.len() as u64 != size.pixel_count() {
        return Err(entry
            .error(&format!("intGridCsv has {} values, for {size} squares", listed.len()))
            .with_cure("restore the file, or save it again from LDtk"));
    }
    let mut values = Vec::with_capacity(listed.len());
    for value in listed {
        values.push(value.parse()?);
    }
    Ok(Holds::IntGrid(values, size.width, entry.get("__tilesetDefUid").map(|_| tiles(entry)).transpose()?))
}

fn tiles(entry: Node<'_>) -> Result<TileList> {
    let mut tiles = Vec::new();
    for node in entry.list("gridTiles")?.chain(entry.list("autoLayerTiles")?) {
        let flips = node.optional::<u8>("f")?.unwrap_or(0);
        tiles.push(ListedTile {
            position: node.field("px")?.numbers()?,
            source: node.field("src")?.numbers()?,
            flips: [flips & 1 != 0, flips & 2 != 0],
            opacity: share_to_byte(node.optional("a")?.unwrap_or(1.0)),
        });
    }
    Ok(TileList { tileset: if tiles.is_empty() { 0 } else { entry.required("__tilesetDefUid")? }, tiles })
}
