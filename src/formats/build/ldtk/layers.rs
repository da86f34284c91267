//! The layers of a level.

use super::kinds::Kinds;
use super::stacker::{Place, Stacker};
use crate::error::{Error, Result};
use crate::formats::build::loader::Loader;
use crate::formats::describe::map::file_property;
use crate::formats::describe::map::ldtk::description::{Definitions, Entity, Fields, Holds, Layer, TileList};
use crate::formats::syntax::scalar::quote;
use crate::geometry::{Area, Point, Size, Vec2};
use crate::scene::{Content, Group, MapLayer, MapObject, MapParts, Parallax, Properties, Property, Tile, TileLayer};

/// What the levels of one project share.
pub(super) struct LayerBuilder<'d> {
    definitions: &'d Definitions,
    pub kinds: Kinds<'d>,
    /// How many squares memory has been set aside for.
    capacity: u64,
}

impl<'d> LayerBuilder<'d> {
    pub fn new(definitions: &'d Definitions, kinds: Kinds<'d>) -> Self {
        Self { definitions, kinds, capacity: 0 }
    }

    /// An IntGrid gives a hidden layer of its values and, if it has a tileset, a layer of its tiles beneath that.
    pub fn add(&mut self, loader: &mut Loader<'_>, entry: &Layer, map: &mut MapParts) -> Result<()> {
        let here = |error| in_layer(entry, error);
        let definition = self.definitions.layers.get(entry.definition);
        let definition = definition.ok_or_else(|| here(Error::invalid("the project does not define it")))?;
        let layer = MapLayer {
            offset: entry.offset,
            visible: entry.visible,
            opacity: entry.opacity,
            parallax: Parallax::xy(1.0 - definition.lag.x, 1.0 - definition.lag.y),
            parallax_origin: Some(map.bounds.to_rect().center().into()),
            ..MapLayer::new(&entry.name, Content::Tiles(TileLayer::new(Size::new(entry.grid, entry.grid))))
        };
        // The editor cuts tiles off at the edges of their level. A mask slows drawing, so only those that need one get it.
        let level = map.bounds.moved((-i64::from(entry.offset.x), -i64::from(entry.offset.y)));
        let with_tiles = |(tiles, covered): (TileLayer, Area)| MapLayer {
            content: Content::Tiles(tiles),
            mask: (!covered.is_empty() && !level.encloses(covered)).then_some(level),
            ..layer.clone()
        };
        match &entry.holds {
            Holds::Entities(entities) => {
                let objects = entities.iter().map(|entity| object(loader, entity, entry)).collect();
                map.layers.push(MapLayer { content: Content::Objects(objects), ..layer });
            }
            Holds::Tiles(list) => {
                map.layers.push(with_tiles(self.tiles(loader, entry, list, definition.tile_pivot)?))
            }
            Holds::IntGrid(values, width, list) => {
                let first = map.layers.len();
                if let Some(list) = list {
                    let tiles = with_tiles(self.tiles(loader, entry, list, definition.tile_pivot)?);
                    map.layers.push(MapLayer { name: format!("{} tiles", entry.name).into(), ..tiles });
                }
                let values = self.values(loader, entry, values, *width).map_err(here)?;
                map.layers.push(MapLayer { visible: false, ..with_tiles(values) });
                map.groups.push(Group { name: entry.name.clone(), layers: first..map.layers.len() });
            }
        }
        Ok(())
    }

    /// Returns the layer, and the pixels that it may cover.
    fn values(&mut self, loader: &Loader<'_>, entry: &Layer, values: &[u32], width: u32) -> Result<(TileLayer, Area)> {
        let mut layer = TileLayer::new(Size::new(entry.grid, entry.grid));
        for (place, &value) in (0..).zip(values).filter(|(_, value)| **value != 0) {
            let square = (place % i64::from(width), place / i64::from(width));
            let tile = self.kinds.value(entry.definition, value);
            let tile = tile.map_err(|error| error.at(format!("intGridCsv[{place}]")))?;
            self.put(loader, &mut layer, 0, square, tile)?;
        }
        let covered = layer.pixels_of(Size::from((width as usize, values.len() / width.max(1) as usize)).into());
        Ok((layer, covered))
    }

    /// Returns the layer, and the pixels that it covers. A hidden one is left without the tiles that cannot be had.
    fn tiles(
        &mut self,
        loader: &mut Loader<'_>,
        entry: &Layer,
        list: &TileList,
        pivot: Vec2,
    ) -> Result<(TileLayer, Area)> {
        let (mut layer, mut left_out) = (TileLayer::new(Size::new(entry.grid, entry.grid)), None);
        let here = |error| in_layer(entry, error);
        let source = match (!list.tiles.is_empty()).then(|| self.kinds.tileset(list.tileset)) {
            Some(Ok(source)) => source,
            Some(Err(error)) if entry.visible => return Err(here(error)),
            Some(Err(error)) => return loader.tolerate::<()>(Err(here(error))).map(|_| (layer, Area::default())),
            None => return Ok((layer, Area::default())),
        };
        let mut stacker = Stacker::new(layer.square, source.side, pivot);
        for (index, listed) in list.tiles.iter().enumerate() {
            let plain = match source.tile_at(listed.source).map_err(|error| here(error.at(format!("tile {index}")))) {
                Ok(plain) => plain,
                Err(error) if entry.visible => return Err(error),
                Err(error) => {
                    left_out.get_or_insert(error);
                    continue;
                }
            };
            let Place { plane, square, offset } = stacker.place(listed);
            let tile = self.kinds.variant(loader, plain, offset, listed.opacity).map_err(here)?;
            let tile = tile.flip_x(listed.flips[0]).flip_y(listed.flips[1]);
            self.put(loader, &mut layer, plane as usize, square, tile).map_err(here)?;
        }
        loader.tolerate(left_out.map_or(Ok(()), Err)).map(|_| (layer, stacker.covered))
    }

    fn put(
        &mut self,
        loader: &Loader<'_>,
        layer: &mut TileLayer,
        plane: usize,
        square: (i64, i64),
        tile: Tile,
    ) -> Result<()> {
        layer.admit(tile, self.kinds.of(tile));
        let plane = layer.plane_mut(plane);
        let before = plane.capacity();
        plane.set(square.0, square.1, tile);
        self.capacity += plane.capacity() - before;
        loader.limits().check_tiles(self.capacity)
    }
}

fn object(loader: &Loader<'_>, entity: &Entity, layer: &Layer) -> MapObject {
    MapObject {
        id: entity.iid.clone(),
        name: entity.class.clone(),
        class: entity.class.clone(),
        position: entity.position + layer.offset.into(),
        size: entity.size,
        anchor: entity.pivot,
        properties: properties(loader, &entity.fields, layer.grid, layer.offset),
        ..MapObject::blank()
    }
}

/// Puts points on a grid that starts at `offset`, and makes files count from the project, which the loader has open.
pub(super) fn properties(loader: &Loader<'_>, fields: &Fields, grid: u32, offset: Point) -> Properties {
    let placed = |value: &Property| match value {
        Property::Point(square) => Property::Point(*square * grid as f32 + offset.into()),
        Property::File(name) => file_property(loader.current(), &name.to_string_lossy()),
        other => other.clone(),
    };
    let mut values = Vec::new();
    for (name, value) in fields {
        let value = if let Property::List(items) = value {
            Property::List(items.iter().map(placed).collect())
        } else {
            placed(value)
        };
        values.push((name.clone(), value));
    }
    Properties::from_iter(values)
}

pub(super) fn in_layer(layer: &Layer, error: Error) -> Error {
    error.at(format!("layer {}", quote(&layer.name)))
}
