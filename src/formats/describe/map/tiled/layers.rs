//! Layers, with the groups around them worked in.

use super::data::Block;
use super::description::{Holds, Layer, Map};
use super::{images, objects, properties};
use crate::color::{Color, mul255, share_to_byte};
use crate::error::{Error, Result};
use crate::formats::describe::context::Context;
use crate::formats::syntax::record::{Place, Record, choose};
use crate::formats::syntax::scalar::quote;
use crate::geometry::Vec2;
use crate::raster::Blend;
use crate::scene::{Collision, Content, Group, MapLayer, Parallax};
use std::sync::Arc;

const BLENDS: [(&str, Blend); 4] =
    [("normal", Blend::Over), ("add", Blend::Add), ("multiply", Blend::Multiply), ("screen", Blend::Screen)];

/// What a layer or a group has, once the groups around it have had their say.
struct Inherited {
    layer: MapLayer,
    /// These two are rounded only in the layer, so that errors do not add up.
    offset: Vec2,
    opacity: f64,
    place: Place,
}

pub(super) fn read(root: Record<'_>, map: &mut Map, context: &mut Context<'_>) -> Result<()> {
    let mut layer = MapLayer::new("", Content::Objects(Arc::default()));
    layer.parallax_origin = Some(root.pair(["parallaxoriginx", "parallaxoriginy"], Vec2::ZERO)?);
    read_group(root, &Inherited { layer, offset: Vec2::ZERO, opacity: 1.0, place: Place::default() }, map, context)
}

fn read_group(record: Record<'_>, group: &Inherited, map: &mut Map, context: &mut Context<'_>) -> Result<()> {
    for (index, record) in record.list(None, "layers")?.enumerate() {
        let kind = match (record.kind(), record) {
            (Some(kind @ ("layer" | "tilelayer" | "imagelayer" | "objectgroup" | "group")), _) => kind,
            // In XML, other elements come between the layers.
            (_, Record::Xml(_)) => continue,
            (other, Record::Json(node)) => {
                return Err(node.error(&format!("{} is no type of layer", quote(other.unwrap_or_default()))));
            }
        };
        context.budget.spend_items(1).map_err(|error| record.locate(error))?;
        let place = group.place.of(record, format_args!("layers[{index}]"));
        let own = group.child(record, place, kind == "imagelayer", context)?;
        if kind == "group" {
            let first = map.layers.len();
            read_group(record, &own, map, context)?;
            map.parts.groups.push(Group { name: own.layer.name, layers: first..map.layers.len() });
            continue;
        }
        let holds = match kind {
            "imagelayer" => images::image(record, &own.place).map(|image| Holds::Image(image.map(Box::new))),
            "objectgroup" => objects::objects(record, &own.place, context).map(Holds::Objects),
            _ => Block::all_of(record, &own.place, map.size, context).map(Holds::Tiles),
        };
        let holds = holds.map_err(|error| error.at(format!("layer {}", quote(&own.layer.name))))?;
        // A group's own mode does nothing in Tiled, so it is not inherited.
        let blend = choose(record.filled_text("mode")?, &BLENDS).map_err(|error| own.place.locate(error.at("mode")));
        let top_down = kind == "objectgroup" && record.text("draworder")? != Some("index");
        let layer = MapLayer { blend: *blend.as_ref().unwrap_or(&Blend::Over), top_down, ..own.layer };
        map.layers.push(Layer { layer, offset: own.offset, flaw: blend.err(), holds });
    }
    Ok(())
}

impl Inherited {
    fn child(&self, record: Record<'_>, place: Place, is_image: bool, context: &mut Context<'_>) -> Result<Self> {
        let group = &self.layer;
        // Before Tiled 0.15, an image layer had a position in place of an offset.
        let position = if is_image { record.pair(["x", "y"], Vec2::ZERO)? } else { Vec2::ZERO };
        let offset = self.offset + record.pair(["offsetx", "offsety"], position)?;
        let opacity = self.opacity * record.optional("opacity")?.unwrap_or(1.0);
        let factor = |key, group: f64| Ok::<_, Error>(group * record.optional(key)?.unwrap_or(1.0));
        let tint = record.color("tintcolor")?.unwrap_or(Color::WHITE);
        let [r, g, b, a] =
            [(tint.r, group.tint.r), (tint.g, group.tint.g), (tint.b, group.tint.b), (tint.a, group.tint.a)]
                .map(|(own, group)| mul255(own, group));
        let (class, own) = (record.text("class")?.unwrap_or_default(), properties::read(record, context)?);
        let layer = MapLayer {
            name: record.text("name")?.unwrap_or_default().into(),
            class: class.into(),
            offset: offset.snap(),
            visible: group.visible & record.optional("visible")?.unwrap_or(true),
            opacity: share_to_byte(opacity),
            tint: Color::rgba(r, g, b, a),
            parallax: Parallax {
                factor: (factor("parallaxx", group.parallax.factor.0)?, factor("parallaxy", group.parallax.factor.1)?),
                repeat: (record.optional("repeatx")?.unwrap_or(false), record.optional("repeaty")?.unwrap_or(false)),
            },
            collision: Collision::marked(class, &own).or(group.collision),
            properties: own.over(&group.properties),
            ..group.clone()
        };
        Ok(Self { layer, offset, opacity, place })
    }
}
