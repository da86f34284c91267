//! Objects: of a layer, of a template, and the collision shapes of a tile.

use super::description::Object;
use super::properties;
use crate::color::share_to_byte;
use crate::error::Result;
use crate::formats::describe::context::Context;
use crate::formats::syntax::record::{Place, Record};
use crate::formats::syntax::scalar::{self, mismatch, quote};
use crate::geometry::Vec2;
use crate::scene::ObjectShape;
use std::fmt;
use std::sync::Arc;

/// The objects of an object layer or of a tile's collision shapes, which is at `place`.
pub(super) fn objects(group: Record<'_>, place: &Place, context: &mut Context<'_>) -> Result<Vec<Object>> {
    let mut objects = Vec::new();
    for (index, entry) in group.list(Some("object"), "objects")?.enumerate() {
        objects.push(object(entry, place, format_args!("objects[{index}]"), context)?);
    }
    Ok(objects)
}

/// In JSON, the entry is at `step` from `owner`.
pub(super) fn object(
    entry: Record<'_>,
    owner: &Place,
    step: fmt::Arguments<'_>,
    context: &mut Context<'_>,
) -> Result<Object> {
    context.budget.spend_items(1).map_err(|error| entry.locate(error))?;
    let (template, global_id) = (entry.filled_text("template")?, entry.optional("gid")?.unwrap_or(0));
    let side = |key| entry.optional::<f64>(key).map(|side| side.map(|side| side as f32));
    Ok(Object {
        place: if template.is_some() || global_id != 0 { owner.of(entry, step) } else { Place::default() },
        template: template.map(Into::into),
        global_id,
        id: entry.optional("id")?,
        name: entry.text("name")?.map(Arc::from),
        class: class_of(entry)?.map(Arc::from),
        position: entry.pair(["x", "y"], Vec2::ZERO)?,
        sides: (side("width")?, side("height")?),
        rotation: entry.optional::<f64>("rotation")?.map(|degrees| degrees.to_radians() as f32),
        shape: shape_of(entry)?,
        visible: entry.optional("visible")?,
        opacity: entry.optional("opacity")?.map(share_to_byte),
        properties: properties::read(entry, context)?,
    })
}

/// Tiled 1.9 alone wrote `class` for the `type` of tiles and objects.
pub(super) fn class_of(record: Record<'_>) -> Result<Option<&str>> {
    Ok(record.filled_text("type")?.or(record.filled_text("class")?))
}

fn shape_of(entry: Record<'_>) -> Result<Option<ObjectShape>> {
    for (name, shape) in
        [("ellipse", ObjectShape::Ellipse), ("capsule", ObjectShape::Capsule), ("point", ObjectShape::Point)]
    {
        match entry.child(name) {
            Some(Record::Json(flag)) if !flag.parse::<bool>()? => {}
            Some(_) => return Ok(Some(shape)),
            None => {}
        }
    }
    Ok(match (entry.child("polygon"), entry.child("polyline"), entry.child("text")) {
        (Some(outline), ..) => Some(ObjectShape::Polygon(points_of(outline)?)),
        (_, Some(path), _) => Some(ObjectShape::Polyline(points_of(path)?)),
        (.., Some(Record::Xml(words))) => Some(ObjectShape::Text(words.text().into())),
        (.., Some(words)) => Some(ObjectShape::Text(words.text("text")?.unwrap_or_default().into())),
        _ => None,
    })
}

fn points_of(record: Record<'_>) -> Result<Arc<[Vec2]>> {
    let mut points = Vec::<Vec2>::new();
    match record {
        Record::Xml(element) => {
            let point = |pair: &str| {
                let (x, y) = pair.split_once(',').ok_or_else(|| mismatch("a point such as 8,16", &quote(pair)))?;
                Ok((scalar::parse::<f64>(x)?, scalar::parse::<f64>(y)?))
            };
            for pair in element.required_text("points")?.split_whitespace() {
                points.push(point(pair).map_err(|error| element.locate(error))?.into());
            }
        }
        Record::Json(node) => {
            for point in node.items()? {
                points.push((point.required::<f64>("x")?, point.required::<f64>("y")?).into());
            }
        }
    }
    Ok(points.into())
}
