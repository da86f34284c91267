//! The passes over a project's levels.

use super::artwork::Gallery;
use super::kinds::Kinds;
use super::layers::{LayerBuilder, in_layer, properties};
use crate::error::{Error, Result};
use crate::formats::build::loader::Loader;
use crate::formats::build::map_file;
use crate::formats::build::path_map::PathMap;
use crate::formats::describe::context::Warning;
use crate::formats::describe::map::file::MapFile;
use crate::formats::describe::map::file_property;
use crate::formats::describe::map::ldtk::description::{Holds, Layout, LdtkFile, Level, LevelSource, Listing};
use crate::formats::syntax::scalar::quote;
use crate::geometry::{Point, Size};
use crate::scene::{MapParts, Properties, Tilemap, Tileset};
use std::path::PathBuf;
use std::sync::Arc;

/// Where a level is, for its errors and warnings.
struct Whereabouts {
    name: Arc<str>,
    /// Its own file, as the user would look for it.
    file: Option<PathBuf>,
}

/// The loader has the file open.
pub(crate) fn build(loader: &mut Loader<'_>, file: LdtkFile) -> Result<Vec<Tilemap>> {
    let LdtkFile::Project(definitions, listings) = file else {
        return Err(Error::unsupported("this is one level of an LDtk project, without its tilesets")
            .with_cure("open the project's .ldtk file"));
    };
    let (mut kinds, mut files, mut levels) = (Kinds::new(&definitions), PathMap::default(), Vec::new());
    let mut next = Point::ZERO;
    for Listing { name, layout, starts_world, source } in listings {
        let mut at = Whereabouts { name, file: None };
        let mut level = match source {
            LevelSource::Inline(level) => *level,
            LevelSource::File(name) => {
                open_level(loader, &name, &mut files, &mut at.file).map_err(|error| at.locate(error))?
            }
        };
        at.run(loader, &mut |loader| afford(loader, &mut kinds, &level))?;
        // Levels in a line have no position of their own, so they are put edge to edge.
        next = if starts_world { Point::ZERO } else { next };
        let rect = crate::geometry::Rect::from(level.size).moved(next);
        match layout {
            Layout::Horizontal => (level.world_position, next.x) = (next, rect.right()),
            Layout::Vertical => (level.world_position, next.y) = (next, rect.bottom()),
            Layout::Free => {}
        }
        levels.push((at, level));
    }

    let (mut builder, mut maps) = (LayerBuilder::new(&definitions, kinds), Vec::new());
    for (at, level) in &levels {
        let mut map = blank_map(loader, level, definitions.default_grid);
        at.run(loader, &mut |loader| level.layers.iter().try_for_each(|layer| builder.add(loader, layer, &mut map)))?;
        map.tile_size = map.layers.iter().find_map(|layer| layer.tile_size()).unwrap_or(map.tile_size);
        maps.push(MapParts { name: at.name.clone(), ..map });
    }

    // These come last, so that they can never use up the budget of what a map cannot do without.
    let mut gallery = Gallery::new(&definitions);
    for ((at, level), map) in levels.iter().zip(&mut maps) {
        at.run(loader, &mut |loader| {
            gallery.decorate(loader, level, map);
            Ok(())
        })?;
    }
    let tileset = builder.kinds.finish();
    Ok(maps.into_iter().map(|map| MapParts { tileset: tileset.clone(), ..map }.finish()).collect())
}

/// The level's file is closed again when this returns, as the paths in it count from the project.
fn open_level(
    loader: &mut Loader<'_>,
    name: &str,
    files: &mut PathMap<()>,
    file: &mut Option<PathBuf>,
) -> Result<Level> {
    let path = loader.resolve(name)?;
    if !files.add(&path, ()) {
        return Err(Error::invalid(format!("an earlier level is also kept in {}", quote(name)))
            .with_cure("save the project again from LDtk"));
    }
    *file = Some(loader.assets().full_path(&path));
    #[allow(irrefutable_let_patterns, reason = "a build may read only LDtk's maps")]
    if let MapFile::Ldtk(described) = map_file::describe_at(loader, &path)?
        && let LdtkFile::Level(level) = *described
    {
        return Ok(level);
    }
    Err(Error::unsupported("this is not a level of LDtk's").with_cure("save the project again from LDtk"))
}

/// Opens the headers of the tilesets that a level uses, and pays for their tiles.
fn afford(loader: &mut Loader<'_>, kinds: &mut Kinds<'_>, level: &Level) -> Result<()> {
    for layer in &level.layers {
        let here = |error| in_layer(layer, error);
        if let Holds::Tiles(list) | Holds::IntGrid(_, _, Some(list)) = &layer.holds
            && !list.tiles.is_empty()
        {
            kinds.afford_tileset(loader, list.tileset).map_err(here)?;
        }
        if let Holds::IntGrid(values, ..) = &layer.holds
            && values.iter().any(|&value| value != 0)
        {
            kinds.afford_values(loader, layer.definition, layer.grid).map_err(here)?;
        }
    }
    Ok(())
}

fn blank_map(loader: &Loader<'_>, level: &Level, grid: u32) -> MapParts {
    let mut built_in = Vec::new();
    built_in.extend(
        level.background.as_ref().map(|it| ("background_image".to_owned(), file_property(loader.current(), &it.image))),
    );
    built_in.extend(level.iid.as_deref().map(|iid| ("iid".to_owned(), iid.into())));
    MapParts {
        bounds: level.size.into(),
        world_position: level.world_position,
        world_depth: level.world_depth,
        neighbours: level.neighbours.clone(),
        background: level.color,
        properties: properties(loader, &level.fields, grid, Point::ZERO).over(&Properties::from_iter(built_in)),
        ..MapParts::new(Tileset::of_kinds(Vec::new()), Size::new(grid, grid))
    }
}

impl Whereabouts {
    fn locate(&self, error: Error) -> Error {
        self.file.iter().fold(error, Error::in_file).at(format!("level {}", quote(&self.name)))
    }

    /// Names the level in the error and the warnings of `work`.
    fn run(&self, loader: &mut Loader<'_>, work: &mut dyn FnMut(&mut Loader<'_>) -> Result<()>) -> Result<()> {
        let earlier = loader.warnings.0.len();
        work(loader).map_err(|error| self.locate(error))?;
        for Warning { details, .. } in &mut loader.warnings.0[earlier..] {
            *details = self.locate(details.clone());
        }
        Ok(())
    }
}
