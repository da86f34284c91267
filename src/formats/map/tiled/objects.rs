//! Objects, and the templates that they inherit from.

use super::tilesets::GlobalIds;
use super::{Reader, class_of, expect_kind, properties};
use crate::assets::tidy;
use crate::error::{Error, Result};
use crate::formats::loader::Loader;
use crate::formats::map::record::Record;
use crate::formats::scalar::{self, mismatch, quote};
use crate::geometry::Vec2;
use crate::scene::{MapObject, ObjectShape};
use std::sync::Arc;

/// An object as its file gives it, before it inherits anything from its tile.
#[derive(Clone)]
pub(super) struct Template(MapObject);

impl Reader {
    pub(super) fn read_object(
        &mut self,
        loader: &mut Loader<'_>,
        entry: Record<'_>,
        ids: &GlobalIds,
    ) -> Result<MapObject> {
        let template = match entry.filled_text("template")? {
            Some(name) => self.open_template(loader, name).map_err(|error| entry.locate(error))?,
            None => Template(MapObject::blank()),
        };
        let Template(mut object) = template.overridden(loader, entry, ids)?;
        if let ObjectShape::Tile(tile) = object.shape {
            let kind = &self.kinds[tile.index()];
            if object.class.is_empty() {
                object.class = kind.class.clone();
            }
            if object.size == Vec2::ZERO {
                object.size = (kind.cell().size().width, kind.cell().size().height).into();
            }
            object.properties = object.properties.over(&kind.properties);
        }
        Ok(object)
    }

    fn open_template(&mut self, loader: &mut Loader<'_>, name: &str) -> Result<Template> {
        let path = loader.resolve(name)?;
        if let Some(known) = self.templates.get(&tidy(&path)) {
            return Ok(known.clone());
        }
        let template = Record::open(loader, &path, |loader, root| {
            expect_kind(root, "template")?;
            let ids = self.read_tilesets(loader, root)?;
            let entry = root.child("object").ok_or_else(|| Error::invalid("the template has no object"))?;
            Template(MapObject::blank()).overridden(loader, entry, &ids)
        })?;
        self.templates.insert(tidy(&path), template.clone());
        Ok(template)
    }
}

impl Template {
    /// The same, with whatever `entry` states in place of its own.
    fn overridden(self, loader: &Loader<'_>, entry: Record<'_>, ids: &GlobalIds) -> Result<Self> {
        let Self(base) = self;
        let tile = ids.find(entry.optional("gid")?.unwrap_or(0)).map_err(|error| entry.locate(error))?;
        let (shape, anchor) = match tile {
            Some((tile, source)) => (ObjectShape::Tile(tile), source.anchor),
            None => shape_of(entry)?.map_or((base.shape, base.anchor), |shape| (shape, Vec2::ZERO)),
        };
        Ok(Self(MapObject {
            id: entry.optional::<u32>("id")?.map(|id| id.to_string()).unwrap_or_default().into(),
            name: entry.text("name")?.map_or(base.name, Arc::from),
            class: class_of(entry)?.map_or(base.class, Arc::from),
            position: entry.pair("x", "y", (0, 0))?,
            size: entry.pair("width", "height", base.size)?,
            anchor,
            rotation: entry.optional::<f64>("rotation")?.map_or(base.rotation, |degrees| degrees.to_radians() as f32),
            shape,
            visible: entry.optional("visible")?.unwrap_or(base.visible),
            properties: properties::read(loader, entry)?.over(&base.properties),
            ..MapObject::blank()
        }))
    }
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
    match record {
        Record::Xml(element) => {
            let point = |pair: &str| {
                let (x, y) = pair.split_once(',').ok_or_else(|| mismatch("a point such as 8,16", &quote(pair)))?;
                Ok(Vec2::from((scalar::parse::<f64>(x)?, scalar::parse::<f64>(y)?)))
            };
            let points = element.required_text("points")?.split_whitespace().map(point);
            points.collect::<Result<_>>().map_err(|error| element.locate(error))
        }
        Record::Json(node) => {
            node.items()?.map(|point| Ok((point.required::<f64>("x")?, point.required::<f64>("y")?).into())).collect()
        }
    }
}
