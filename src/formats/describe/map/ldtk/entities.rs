//! Entities, and the fields of entities and levels.

use super::description::{Entity, Fields};
use crate::error::Result;
use crate::formats::describe::map::values::untyped;
use crate::formats::syntax::json_node::Node;
use crate::formats::syntax::scalar::parse_color;
use crate::geometry::{Rect, Vec2};
use crate::limits::Budget;
use crate::scene::Property;

/// An entity that states no size fills a square of `grid`.
pub(super) fn entity(node: Node<'_>, grid: u32, budget: &mut Budget) -> Result<Entity> {
    budget.spend_items(1 + node.list("__tags")?.len()).map_err(|error| node.locate(error))?;
    let mut tags = Vec::new();
    for tag in node.list("__tags")? {
        tags.push((tag.text()?.into(), Property::Bool(true)));
    }
    Ok(Entity {
        iid: node.optional_text("iid")?.unwrap_or_default().into(),
        class: node.field("__identifier")?.text()?.into(),
        definition: node.optional("defUid")?,
        position: vector(node.field("px")?)?,
        size: node.pair(["width", "height"], grid.into())?,
        pivot: node.get("__pivot").map_or(Ok(Vec2::ZERO), vector)?,
        tile: node.get("__tile").map(tile).transpose()?,
        fields: fields(node, tags, budget)?,
    })
}

fn tile(node: Node<'_>) -> Result<(i64, Rect)> {
    let [x, y, width, height]: [f64; 4] = match node.get("srcRect") {
        // Before LDtk 1.0, the rectangle was an array.
        Some(rect) => rect.numbers()?,
        None => [node.required("x")?, node.required("y")?, node.required("w")?, node.required("h")?],
    };
    Ok((node.required("tilesetUid")?, (x, y, width, height).into()))
}

pub(super) fn vector(node: Node<'_>) -> Result<Vec2> {
    node.numbers().map(|[x, y]: [f64; 2]| (x, y).into())
}

/// Adds the fields of an entity or a level to `fields`. Those that are not set are left out.
pub(super) fn fields(owner: Node<'_>, mut fields: Fields, budget: &mut Budget) -> Result<Fields> {
    for field in owner.list("fieldInstances")? {
        let (name, kind) = (field.field("__identifier")?.text()?, field.field("__type")?.text()?);
        let Some(node) = field.get("__value") else { continue };
        let value = match kind.strip_prefix("Array<").and_then(|kind| kind.strip_suffix('>')) {
            Some(kind) => {
                let mut items = Vec::new();
                for item in node.items()?.filter(|item| !item.is_null()) {
                    items.push(value(kind, item, budget)?);
                }
                Property::List(items)
            }
            None => value(kind, node, budget)?,
        };
        fields.push((name.into(), value));
    }
    // The table itself takes as much memory as many values.
    budget.spend_items(usize::from(!fields.is_empty())).map_err(|error| owner.locate(error))?;
    Ok(fields)
}

fn value(kind: &str, node: Node<'_>, budget: &mut Budget) -> Result<Property> {
    budget.spend_items(1).map_err(|error| node.locate(error))?;
    Ok(match kind {
        "Float" => Property::Float(node.parse()?),
        "Color" => Property::Color(parse_color(node.text()?).map_err(|error| node.locate(error))?),
        "FilePath" => Property::File(node.text()?.into()),
        "EntityRef" => Property::Object(node.field("entityIid")?.text()?.to_owned()),
        // A point is the middle of its square.
        "Point" => Property::Point((node.required::<f64>("cx")? + 0.5, node.required::<f64>("cy")? + 0.5).into()),
        _ => untyped(node, budget)?,
    })
}
