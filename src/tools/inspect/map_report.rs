//! The levels of a map file, with their layers and objects, as tables and as JSON.

use super::table::{count, write_table};
use crate::color::Color;
use crate::error::{Printable, Result};
use crate::formats::write::json::Out;
use crate::limits::Limits;
use crate::scene::{Collision, MapLayer, MapObject, ObjectShape, Properties, Property, Tilemap};
use std::fmt;

/// Refuses a report that is past the limit on text. A small file can give one, if many objects inherit much.
pub(super) fn check_length(levels: &[Tilemap], limits: Limits) -> Result<()> {
    let mut length = 0;
    let mut add = |out: Out| {
        length += out.to_string().len() as u64;
        limits.check_text_bytes(length).map_err(|error| error.at("its description"))
    };
    levels.iter().flat_map(Tilemap::layers).try_for_each(|layer| {
        add(properties(layer.properties()))?;
        layer.objects().iter().try_for_each(|each| add(object(each)))
    })
}

pub(super) fn json(levels: &[Tilemap]) -> Out {
    let level = |map: &Tilemap| {
        Out::object()
            .with("name", map.name())
            .with("width", map.bounds().width)
            .with("height", map.bounds().height)
            .with("ms", Out::Null)
            .with("pivot", Out::Null)
            .with("origin", map.bounds().corner())
            .with("world_position", map.world_position())
            .with("world_depth", map.world_depth())
            .with("neighbours", Out::array(map.neighbours().map(|(iid, _)| iid)))
            .with("tile_size", map.tile_size())
            .with("class", map.class())
            .with("background", map.background().map(hex))
            .with("properties", properties(map.properties()))
            .with("layers", Out::array(map.layers().iter().map(|each| layer(map, each))))
    };
    Out::object()
        .with("kind", "map")
        .with("tiles", levels.first().map_or(0, |map| map.tileset().kinds().len()))
        .with("frames", Out::array(levels.iter().map(level)))
        .with("clips", Out::Array(Vec::new()))
}

fn layer(map: &Tilemap, layer: &MapLayer) -> Out {
    let counts = map.colliding(layer);
    let colliding =
        Out::object().with("solid", counts.solid).with("one_way", counts.one_way).with("slopes", counts.slopes);
    let (x, y) = layer.parallax.factor;
    Out::object()
        .with("name", layer.name())
        .with("class", layer.class())
        .with("visible", layer.is_visible())
        .with("offset", layer.offset())
        .with("opacity", (f64::from(layer.opacity) / 2.55).round() / 100.0)
        .with("tint", hex(layer.tint))
        .with("parallax", Out::array([x, y]))
        .with("properties", properties(layer.properties()))
        .with("colliding", colliding)
        .with_some("tile_size", layer.tile_size())
        .with_some("tiles", layer.tiles().map(|tiles| tiles.count()))
        .with_some("image_size", layer.image().map(|cell| cell.size()))
        .with_some("objects", Out::array(layer.objects().iter().map(object)))
}

fn object(object: &MapObject) -> Out {
    let out = Out::object()
        .with("id", object.id())
        .with("name", object.name())
        .with("class", object.class())
        .with("shape", shape_name(object.shape()))
        .with("position", object.position())
        .with("size", object.size())
        .with("rotation", object.rotation())
        .with("visible", object.is_visible())
        .with("properties", properties(object.properties()));
    match object.shape() {
        ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => {
            out.with("points", Out::array(points.iter().copied()))
        }
        ObjectShape::Text(text) => out.with("text", &**text),
        ObjectShape::Tile(tile) => out.with("tile", tile.index()),
        _ => out,
    }
}

fn properties(properties: &Properties) -> Out {
    Out::Object(properties.iter().map(|(name, each)| (name.into(), value(each))).collect())
}

fn value(property: &Property) -> Out {
    match property {
        Property::Bool(flag) => (*flag).into(),
        Property::Int(number) => (*number as f64).into(),
        Property::Float(number) => (*number).into(),
        Property::Text(text) | Property::Object(text) => text.as_str().into(),
        Property::Color(color) => hex(*color).into(),
        Property::File(path) => path.to_string_lossy().into_owned().into(),
        Property::Point(point) => (*point).into(),
        Property::List(items) => Out::array(items.iter().map(value)),
        Property::Group(members) => properties(members),
    }
}

pub(super) fn write_tables(f: &mut fmt::Formatter<'_>, levels: &[Tilemap]) -> fmt::Result {
    let kinds = levels.first().map_or(&[][..], |map| map.tileset().kinds());
    let animated = kinds.iter().filter(|kind| kind.clip().is_some()).count();
    let colliding = kinds.iter().filter(|kind| kind.collision() != Collision::None).count();
    let (level_count, kind_count) = (count(levels.len(), "level"), count(kinds.len(), "kind"));
    writeln!(f, "{level_count}, {kind_count} of tile ({animated} animated, {colliding} colliding)")?;
    let mut collides = false;
    for (index, map) in levels.iter().enumerate() {
        writeln!(f, "\nlevel {index}, {}: {}, in tiles of {}", Printable(map.name()), map.bounds(), map.tile_size())?;
        let rows = map.properties().iter().map(|(name, each)| [name.into(), one_line(&value(each))]);
        write_table(f, ["property", "value"], rows)?;
        let rows = Vec::from_iter(map.layers().iter().map(|layer| layer_row(map, layer)));
        collides |= rows.iter().any(|row| !row[2].is_empty());
        write_table(f, ["layer", "holds", "collides", "notes", "properties"], rows.into_iter())?;
        write_table(
            f,
            ["object", "name", "class", "shape", "position", "size", "properties"],
            map.objects().map(object_row),
        )?;
    }
    if !collides {
        writeln!(f, "\nNothing collides. To change that, give a layer, a tile or an object the class \"solid\".")?;
    }
    Ok(())
}

fn layer_row(map: &Tilemap, layer: &MapLayer) -> [String; 5] {
    let counts = map.colliding(layer);
    let counts = [(counts.solid, "solid"), (counts.one_way, "one-way"), (counts.slopes, "sloped")];
    let collides = Vec::from_iter(counts.iter().filter(|it| it.0 > 0).map(|(count, what)| format!("{count} {what}")));
    let holds = match (layer.tiles(), layer.image()) {
        (Some(tiles), _) => count(tiles.count(), "tile"),
        (_, Some(cell)) => format!("a {} image", cell.size()),
        _ => count(layer.objects().len(), "object"),
    };
    let (offset, parallax) = (layer.offset(), layer.parallax.factor);
    let notes = [
        (!layer.is_visible()).then(|| "hidden".to_owned()),
        (offset.x != 0 || offset.y != 0).then(|| format!("offset ({}, {})", offset.x, offset.y)),
        (layer.opacity != u8::MAX).then(|| format!("opacity {:.2}", f64::from(layer.opacity) / 255.0)),
        (layer.tint != Color::WHITE).then(|| format!("tint {}", hex(layer.tint))),
        (parallax != (1.0, 1.0)).then(|| format!("parallax ({}, {})", parallax.0 as f32, parallax.1 as f32)),
    ];
    [
        layer.name().into(),
        holds,
        collides.join(", "),
        Vec::from_iter(notes.into_iter().flatten()).join(", "),
        listed(layer.properties()),
    ]
}

fn object_row(object: &MapObject) -> [String; 7] {
    let (position, rect) = (object.position(), object.bounds());
    [
        object.id().into(),
        object.name().into(),
        object.class().into(),
        shape_name(object.shape()).into(),
        format!("({}, {})", position.x, position.y),
        if rect.width == 0 && rect.height == 0 { String::new() } else { rect.size().to_string() },
        listed(object.properties()),
    ]
}

fn listed(properties: &Properties) -> String {
    Vec::from_iter(properties.iter().map(|(name, each)| format!("{name}={}", one_line(&value(each))))).join(", ")
}

fn one_line(out: &Out) -> String {
    out.to_string().lines().map(str::trim).collect()
}

fn hex(Color { r, g, b, a }: Color) -> String {
    if a == u8::MAX { format!("#{r:02x}{g:02x}{b:02x}") } else { format!("#{r:02x}{g:02x}{b:02x}{a:02x}") }
}

fn shape_name(shape: &ObjectShape) -> &'static str {
    match shape {
        ObjectShape::Rect => "rect",
        ObjectShape::Ellipse => "ellipse",
        ObjectShape::Capsule => "capsule",
        ObjectShape::Point => "point",
        ObjectShape::Polygon(_) => "polygon",
        ObjectShape::Polyline(_) => "polyline",
        ObjectShape::Text(_) => "text",
        ObjectShape::Tile(_) => "tile",
    }
}
