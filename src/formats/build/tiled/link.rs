//! The first pass: opening the tilesets, templates and image headers that a map names, and paying for its tiles.

use super::ids::{GlobalIds, Source};
use crate::color::Color;
use crate::error::{Error, Result};
use crate::formats::build::loader::Loader;
use crate::formats::build::path_map::PathMap;
use crate::formats::build::picture::Picture;
use crate::formats::build::{map_file, named_picture};
use crate::formats::describe::context::Concern;
use crate::formats::describe::map::file::MapFile;
use crate::formats::describe::map::tiled::data::decode_base64;
use crate::formats::describe::map::tiled::description::{ImageEntry, ImageSource, Object, TileEntry, TileGrid};
use crate::formats::describe::map::tiled::description::{TiledFile, Tileset, TilesetSource, TilesetUse};
use crate::geometry::{Rect, Size, Vec2};
use crate::scene::{MapObject, ObjectShape};
use crate::sheet::Grid;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// What the files of one map have given so far.
pub(super) struct Linker {
    square: Size,
    /// The tilesets, in the order in which their tiles are joined.
    pub plans: Vec<Plan>,
    kind_count: usize,
    tilesets: PathMap<Result<Rc<Source>>>,
    templates: PathMap<Result<MapObject>>,
}

/// A tileset whose tiles are paid for, and still to be cut.
pub(super) struct Plan {
    pub set: Tileset,
    pub source: Rc<Source>,
    /// The file that it is in, as the user would look for it, unless that is the map.
    pub file: Option<PathBuf>,
    /// Where the picture of each of its tiles is.
    pub cuts: Vec<Cut>,
    /// The collision shapes of each tile that it says anything about.
    pub shapes: Vec<Result<Vec<MapObject>>>,
}

/// A rectangle of an image. If the image could not be opened, the tile is blank.
pub(super) struct Cut {
    pub image: Rc<Result<Rc<Picture>>>,
    pub rect: Rect,
    pub key: Option<Color>,
}

impl Linker {
    pub fn new(square: Size) -> Self {
        Self { square, plans: Vec::new(), kind_count: 0, tilesets: PathMap::default(), templates: PathMap::default() }
    }

    /// Opens the tilesets of the open file. `file` is that file, unless it is the map.
    pub fn tilesets(
        &mut self,
        loader: &mut Loader<'_>,
        uses: Vec<TilesetUse>,
        file: Option<&Path>,
    ) -> Result<GlobalIds> {
        let mut ids = GlobalIds::default();
        for TilesetUse { first_id, place, source } in uses {
            let source = match source {
                TilesetSource::Inline(set) => self.plan(loader, *set, file)?,
                TilesetSource::File(name) => {
                    let opened = self.tileset_file(loader, &name).map_err(|error| place.locate(error))?;
                    loader.tolerate(opened.map_err(|error| place.locate(error)))?.unwrap_or_else(|flaw| {
                        Rc::new(Source { name, first_index: 0, ids: Vec::new(), anchor: Vec2::ZERO, flaw: Some(flaw) })
                    })
                }
            };
            ids.add(first_id, source);
        }
        Ok(ids)
    }

    /// The inner error says why the file cannot be opened. The outer one is the load's own, such as a limit.
    fn tileset_file(&mut self, loader: &mut Loader<'_>, name: &str) -> Result<Result<Rc<Source>>> {
        let path = match loader.resolve(name) {
            Ok(path) => path,
            Err(missing) => return Ok(Err(missing)),
        };
        if let Some(known) = self.tilesets.get(&path) {
            return Ok(known.clone());
        }
        let file = loader.assets().full_path(&path);
        let source = match describe(loader, &path) {
            Ok(TiledFile::Tileset(set)) => Ok(loader.within(&path, |loader| self.plan(loader, set, Some(&file)))?),
            Ok(other) => Err(other.is_not("tileset").in_file(file)),
            Err(error) => Err(error),
        };
        self.tilesets.add(&path, source.clone());
        Ok(source)
    }

    pub fn plan(&mut self, loader: &mut Loader<'_>, mut set: Tileset, file: Option<&Path>) -> Result<Rc<Source>> {
        let in_file = |error: Error| file.into_iter().fold(error, Error::in_file);
        let (mut ids, mut cuts, mut flaw) = (Vec::new(), Vec::new(), None);
        if let Some(grid) = &set.grid {
            cuts = self.grid_cuts(loader, grid, &mut flaw).map_err(|error| set.place.locate(error))?;
            ids.extend((0..).take(cuts.len()));
        } else {
            for tile in &set.tiles {
                let Some(entry) = &tile.image else { continue };
                cuts.push(tile_cut(loader, tile, entry)?);
                ids.push(tile.id);
            }
        }
        let first_index = self.kind_count;
        let resized = if set.is_resized { cuts.len() as u64 * self.square.pixel_count() } else { 0 };
        let paid =
            loader.limits().check_frames((first_index + cuts.len()) as u64).and(loader.budget.spend_pixels(resized));
        paid.map_err(|error| set.place.locate(error))?;
        self.kind_count += cuts.len();
        let source =
            Rc::new(Source { name: set.name.clone(), first_index, ids, anchor: set.anchor, flaw: flaw.map(in_file) });

        // The templates of its shapes may bring tilesets of their own, whose tiles follow these.
        let entries = Vec::from_iter(set.tiles.iter_mut().map(|tile| (std::mem::take(&mut tile.shapes), tile.id)));
        let index = self.plans.len();
        self.plans.push(Plan { set, source: source.clone(), file: file.map(Into::into), cuts, shapes: Vec::new() });
        for (entries, id) in entries {
            let shapes = if source.get(id).is_some() { self.shapes(loader, &entries) } else { Ok(Vec::new()) };
            let shapes = loader.tolerate(shapes.map_err(|error| error.at(format!("tile {id}"))))?;
            self.plans[index].shapes.push(shapes);
        }
        Ok(source)
    }

    /// If the image is no good, the tiles that the tileset claims are blank, so that the later ones keep their indices.
    fn grid_cuts(&self, loader: &mut Loader<'_>, grid: &TileGrid, flaw: &mut Option<Error>) -> Result<Vec<Cut>> {
        let TileGrid { image: entry, tile, margin, spacing, stated_count } = grid;
        let lay_out =
            |size: Size| Grid::cells(tile.width, tile.height).margin(*margin).spacing(*spacing).lay_out_in(size.into());
        let count = |layout: crate::sheet::GridLayout| u64::from(layout.columns) * u64::from(layout.rows);
        let stated = entry.stated_size.and_then(|size| lay_out(size).ok());
        let opened = open_image(loader, entry).and_then(|picture| match lay_out(picture.size()) {
            Ok(layout) => Ok((picture, layout)),
            Err(error) => Err(entry.place.locate(error)),
        });
        let (picture, layout) = match loader.tolerate(opened)? {
            Ok(opened) => opened,
            Err(error) => {
                let count = stated.map(count).or(stated_count.map(u64::from)).unwrap_or(0);
                loader.limits().check_frames(self.kind_count as u64 + count)?;
                loader.budget.spend_pixels(count * tile.pixel_count())?;
                let image = Rc::new(Err(flaw.insert(error).clone()));
                return Ok((0..count).map(|_| Cut { image: image.clone(), rect: (*tile).into(), key: None }).collect());
            }
        };
        match stated.filter(|stated| stated.columns != layout.columns) {
            Some(stated) => {
                let cause = format!(
                    "{} is now {} tiles wide, not {}, so Tiled would renumber the tiles",
                    picture.path.display(),
                    layout.columns,
                    stated.columns
                );
                let details =
                    Error::invalid(cause).with_cure("open the map in Tiled, let it adjust the tiles, and save it");
                loader.warnings.add(Concern::ImageMismatch, entry.place.locate(details));
            }
            None => named_picture::compare_size(loader, &picture, entry.stated_size, &|it| entry.place.locate(it)),
        }
        loader.limits().check_frames(self.kind_count as u64 + count(layout))?;
        loader.budget.spend(picture.size())?;
        let image = Rc::new(Ok(picture));
        Ok(layout.rects().map(|rect| Cut { image: image.clone(), rect, key: entry.key }).collect())
    }

    fn shapes(&mut self, loader: &mut Loader<'_>, entries: &[Object]) -> Result<Vec<MapObject>> {
        let mut shapes = Vec::new();
        for entry in entries {
            let shape = self.object(loader, entry, &GlobalIds::default())?;
            // A template can give each of many objects a long outline to measure.
            if let ObjectShape::Polygon(points) | ObjectShape::Polyline(points) = shape.shape() {
                loader.budget.spend_pixels(8 * points.len() as u64)?;
            }
            shapes.push(shape);
        }
        Ok(shapes)
    }

    /// An object of the open file, with what it inherits from its template but not yet from its tile.
    pub fn object(&mut self, loader: &mut Loader<'_>, entry: &Object, ids: &GlobalIds) -> Result<MapObject> {
        let base = entry.template.as_ref().map_or(Ok(MapObject::blank()), |name| self.template(loader, name));
        base.and_then(|base| Ok(overridden(base, entry, ids.find(entry.global_id)?)))
            .map_err(|error| entry.place.locate(error))
    }

    fn template(&mut self, loader: &mut Loader<'_>, name: &str) -> Result<MapObject> {
        let path = loader.resolve(name)?;
        if let Some(known) = self.templates.get(&path) {
            return known.clone();
        }
        let file = loader.assets().full_path(&path);
        let template = describe(loader, &path).and_then(|described| {
            let TiledFile::Template(uses, entry) = described else {
                return Err(described.is_not("template").in_file(&file));
            };
            loader.within(&path, |loader| {
                let ids = self.tilesets(loader, uses, Some(&file))?;
                let tile = ids.find(entry.global_id).map_err(|error| entry.place.locate(error))?;
                Ok(overridden(MapObject::blank(), &entry, tile))
            })
        });
        self.templates.add(&path, template.clone());
        template
    }
}

fn describe(loader: &mut Loader<'_>, path: &Path) -> Result<TiledFile> {
    match map_file::describe_at(loader, path)? {
        MapFile::Tiled(file) => Ok(*file),
        #[cfg(feature = "ldtk")]
        MapFile::Ldtk(_) => Err(Error::unsupported("this is a file of LDtk's, not of Tiled's")
            .with_cure("mend the reference in Tiled")
            .in_file(loader.assets().full_path(path))),
    }
}

/// The picture of one tile of a collection.
fn tile_cut(loader: &mut Loader<'_>, tile: &TileEntry, entry: &ImageEntry) -> Result<Cut> {
    let rect_in = |whole: Size| {
        Rect::new(
            tile.corner.0,
            tile.corner.1,
            tile.sides.0.unwrap_or(whole.width),
            tile.sides.1.unwrap_or(whole.height),
        )
    };
    let opened = open_image(loader, entry).and_then(|picture| {
        named_picture::compare_size(loader, &picture, entry.stated_size, &|details| entry.place.locate(details));
        picture.check_inside(rect_in(picture.size())).map(|()| picture).map_err(|error| tile.place.locate(error))
    });
    let image = loader.tolerate(opened)?;
    let rect = image.as_ref().map_or(Rect::default(), |picture| rect_in(picture.size()));
    loader.budget.spend(rect.size()).map_err(|error| tile.place.locate(error))?;
    Ok(Cut { image: Rc::new(image), rect, key: entry.key })
}

/// Opens the header of the image of a tileset, a tile or a layer.
pub(super) fn open_image(loader: &mut Loader<'_>, entry: &ImageEntry) -> Result<Rc<Picture>> {
    let picture = match &entry.source {
        ImageSource::File(name) => named_picture::named(loader, name),
        ImageSource::Base64(text) => decode_base64(text).and_then(|bytes| loader.inline_picture(bytes)),
    };
    picture.map_err(|error| entry.place.locate(error))
}

/// `base`, with whatever `entry` states in place of its own. `tile` is the one that the entry names.
pub(super) fn overridden(base: MapObject, entry: &Object, tile: Option<(crate::scene::Tile, &Source)>) -> MapObject {
    let (shape, anchor) = match (tile, &entry.shape) {
        (Some((tile, source)), _) => (ObjectShape::Tile(tile), source.anchor),
        (None, Some(shape)) => (shape.clone(), Vec2::ZERO),
        (None, None) => (base.shape, base.anchor),
    };
    MapObject {
        id: entry.id.map(|id| id.to_string()).unwrap_or_default().into(),
        name: entry.name.clone().unwrap_or(base.name),
        class: entry.class.clone().unwrap_or(base.class),
        position: entry.position,
        size: Vec2::new(entry.sides.0.unwrap_or(base.size.x), entry.sides.1.unwrap_or(base.size.y)),
        anchor,
        rotation: entry.rotation.unwrap_or(base.rotation),
        shape,
        visible: entry.visible.unwrap_or(base.visible),
        opacity: entry.opacity.unwrap_or(base.opacity),
        properties: entry.properties.clone().over(&base.properties),
        ..MapObject::blank()
    }
}
