//! The two passes over a map's layers.

use super::fill::Filler;
use super::ids::GlobalIds;
use super::kinds::Kinds;
use super::link::{Linker, open_image, overridden};
use crate::color::Color;
use crate::error::{Error, Result};
use crate::formats::build::loader::Loader;
use crate::formats::build::named_picture;
use crate::formats::build::picture::Picture;
use crate::formats::describe::context::Concern;
use crate::formats::describe::map::tiled::data::Block;
use crate::formats::describe::map::tiled::description::{self, Holds, Layer, Map, TiledFile};
use crate::formats::syntax::scalar::quote;
use crate::geometry::{Size, Vec2};
use crate::scene::{Chunks, Content, MapLayer, MapObject, MapParts, ObjectShape, TileLayer, Tilemap, Tileset};
use std::rc::Rc;
use std::sync::Arc;

/// What a layer holds, between the two passes.
enum Linked {
    Tiles(Vec<Block>),
    /// A picture, and the colour that stands for transparent in it.
    Image(Rc<Picture>, Option<Color>),
    Objects(Vec<MapObject>),
}

/// The loader has the file open.
pub(crate) fn build(loader: &mut Loader<'_>, file: TiledFile) -> Result<Tilemap> {
    let TiledFile::Map(Map { mut parts, size, tilesets, layers }) = file else { return Err(file.is_not("map")) };
    let (blank, mut capacity) = (TileLayer::new(parts.tile_size), 0_u64);
    for layer in &layers {
        let Holds::Tiles(blocks) = &layer.holds else { continue };
        for block in blocks {
            capacity = capacity.saturating_add(Chunks::capacity_for(block.squares));
            if size.is_none() {
                parts.include(blank.pixels_of(block.squares));
            }
        }
    }
    loader.limits().check_tiles(capacity)?;
    size.into_iter().for_each(|size| parts.include(blank.pixels_of(size.into())));

    let mut linker = Linker::new(parts.tile_size);
    let ids = linker.tilesets(loader, tilesets, None)?;
    let mut linked = Vec::new();
    for Layer { layer, offset, flaw, holds } in layers {
        unless_hidden(loader, &layer, layer.visible, flaw.map_or(Ok(()), Err))?;
        linked.push((link(loader, &mut linker, &ids, &layer, offset, holds)?, layer));
    }

    let kinds = Kinds::of(loader, linker.plans, parts.tile_size);
    for (holds, layer) in linked {
        let content = match holds {
            Linked::Tiles(blocks) => {
                Content::Tiles(tiles(loader, &layer, &blocks, Filler::new(&ids, &kinds, layer.visible, blank.clone()))?)
            }
            Linked::Image(picture, key) => {
                let cell = unless_hidden(loader, &layer, layer.visible, picture.cell(picture.size().into(), key))?;
                cell.map_or(Content::Objects(Arc::default()), Content::Image)
            }
            Linked::Objects(mut objects) => {
                for object in &mut objects {
                    inherit_from_tile(object, &kinds, layer.visible).map_err(|error| in_layer(&layer, error))?;
                }
                Content::Objects(objects.into())
            }
        };
        parts.layers.push(MapLayer { content, ..layer });
    }
    Ok(MapParts { tileset: Tileset::of_kinds(kinds.all), ..parts }.finish())
}

/// Loads a tileset that no map uses, for the warnings that it leaves. The loader has its file open.
pub(crate) fn check_tileset(loader: &mut Loader<'_>, set: description::Tileset) -> Result<()> {
    let square = Size::new(1, 1);
    let mut linker = Linker::new(square);
    linker.plan(loader, set, None)?;
    Kinds::of(loader, linker.plans, square);
    Ok(())
}

fn link(
    loader: &mut Loader<'_>,
    linker: &mut Linker,
    ids: &GlobalIds,
    layer: &MapLayer,
    offset: Vec2,
    holds: Holds,
) -> Result<Linked> {
    let mut objects = Vec::new();
    match holds {
        Holds::Tiles(blocks) => return Ok(Linked::Tiles(blocks)),
        Holds::Image(None) => {}
        Holds::Image(Some(entry)) => {
            let picture =
                open_image(loader, &entry).and_then(|picture| loader.budget.spend(picture.size()).map(|()| picture));
            if let Some(picture) = unless_hidden(loader, layer, layer.visible, picture)? {
                named_picture::compare_size(loader, &picture, entry.stated_size, &|details| in_layer(layer, details));
                return Ok(Linked::Image(picture, entry.key));
            }
        }
        Holds::Objects(entries) => {
            for entry in entries {
                let object = linker.object(loader, &entry, ids);
                let object = unless_hidden(loader, layer, layer.visible && entry.visible != Some(false), object)?;
                let mut object = object.unwrap_or_else(|| overridden(MapObject::blank(), &entry, None));
                object.position += offset;
                objects.push(object);
            }
        }
    }
    Ok(Linked::Objects(objects))
}

fn tiles(loader: &mut Loader<'_>, layer: &MapLayer, blocks: &[Block], mut filler: Filler<'_>) -> Result<TileLayer> {
    for block in blocks {
        filler.fill(block, &mut loader.budget).map_err(|error| in_layer(layer, block.place.locate(error)))?;
    }
    filler.left_out.into_iter().for_each(|error| loader.warnings.add(Concern::LeftOut, in_layer(layer, error)));
    Ok(filler.layer)
}

fn inherit_from_tile(object: &mut MapObject, kinds: &Kinds, is_layer_visible: bool) -> Result<()> {
    let ObjectShape::Tile(tile) = object.shape else { return Ok(()) };
    if is_layer_visible && object.visible {
        kinds.check(tile).map_err(|error| error.at(format!("object {}", object.id)))?;
    }
    let kind = &kinds.all[tile.index()];
    if object.class.is_empty() {
        object.class = kind.class.clone();
    }
    if object.size == Vec2::ZERO {
        object.size = (kind.original_size().width, kind.original_size().height).into();
    }
    object.properties = std::mem::take(&mut object.properties).over(&kind.properties);
    Ok(())
}

/// The failure of a part of `layer` is an error if that part shows, and otherwise only a warning.
fn unless_hidden<T>(loader: &mut Loader<'_>, layer: &MapLayer, shows: bool, outcome: Result<T>) -> Result<Option<T>> {
    let outcome = outcome.map_err(|error| in_layer(layer, error));
    if shows { outcome.map(Some) } else { loader.tolerate(outcome).map(Result::ok) }
}

fn in_layer(layer: &MapLayer, error: Error) -> Error {
    error.at(format!("layer {}", quote(&layer.name)))
}
