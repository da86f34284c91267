//! The second pass over the tilesets: cutting their tiles, and giving each its class, shapes and animation.

use super::fit;
use super::link::{Cut, Plan};
use crate::anim::Clip;
use crate::color::Color;
use crate::error::{Error, Result};
use crate::formats::build::loader::Loader;
use crate::formats::describe::context::Concern;
use crate::formats::describe::map::tiled::description::TileEntry;
use crate::geometry::{Point, Size};
use crate::image::Image;
use crate::scene::{Collision, Tile, TileKind};
use crate::sprite::Cell;
use crate::time::Span;
use std::rc::Rc;

/// The tiles of every tileset, joined.
#[derive(Default)]
pub(super) struct Kinds {
    pub all: Vec<TileKind>,
    /// These say why each kind cannot be shown as Tiled shows it, where that is so.
    flaws: Vec<Option<Rc<Error>>>,
}

impl Kinds {
    pub fn of(loader: &mut Loader<'_>, plans: Vec<Plan>, square: Size) -> Self {
        let mut kinds = Self::default();
        for plan in plans {
            kinds.cut(loader, &plan, square);
            kinds.describe(loader, &plan, square);
        }
        kinds
    }

    /// Fails if a tile has a flaw, and so must not be on show.
    pub fn check(&self, tile: Tile) -> Result<()> {
        self.flaws[tile.index()].as_deref().cloned().map_or(Ok(()), Err)
    }

    fn cut(&mut self, loader: &mut Loader<'_>, plan: &Plan, square: Size) {
        let (set, mut latest) = (&plan.set, None::<(&Cut, Rc<Error>)>);
        let collision = Collision::marked("", &set.properties).unwrap_or_default();
        for cut in &plan.cuts {
            // All the tiles of one bad image share its flaw.
            let known = latest.clone().filter(|(earlier, _)| Rc::ptr_eq(&earlier.image, &cut.image));
            let cell = match (known, &*cut.image) {
                (Some((_, flaw)), _) => Err(flaw),
                (None, Ok(picture)) => {
                    picture.cell(cut.rect, cut.key).map_err(|error| noticed(loader, plan, set.place.locate(error)))
                }
                (None, Err(error)) => Err(in_file(plan, error.clone())),
            };
            let blank =
                || Cell::new(&Image::new((0, 0), Color::TRANSPARENT)).restore_trim(Point::ZERO, cut.rect.size());
            let mut kind = fit::kind_of(&cell.clone().unwrap_or_else(|_| blank()), set, square);
            (kind.properties, kind.collision) = (set.properties.clone(), collision);
            latest = cell.err().map(|flaw| (cut, flaw));
            self.all.push(kind);
            self.flaws.push(latest.clone().map(|(_, flaw)| flaw));
        }
    }

    fn describe(&mut self, loader: &mut Loader<'_>, plan: &Plan, square: Size) {
        let Plan { set, source, .. } = plan;
        let shared_collision = Collision::marked("", &set.properties);
        for (tile, shapes) in set.tiles.iter().zip(&plan.shapes) {
            // What is said of a tile that the image has lost matters only if a layer uses it, which is refused there.
            let Some(index) = source.get(tile.id) else { continue };
            if let Err(error) = self.animate(index, tile, plan) {
                let flaw = noticed(loader, plan, tile.place.locate(error.at(format!("tile {}", tile.id))));
                self.flaws[index].get_or_insert(flaw);
            }
            let kind = &mut self.all[index];
            match shapes {
                Ok(shapes) => {
                    let (scale, corner) = fit::placement(kind.original_size(), set, square);
                    kind.set_shapes(shapes, scale, corner);
                }
                Err(error) => _ = self.flaws[index].get_or_insert(in_file(plan, error.clone())),
            }
            kind.class = tile.class.clone();
            kind.collision =
                Collision::marked(&tile.class, &tile.properties).or(shared_collision).unwrap_or(kind.collision);
            kind.properties = tile.properties.clone().over(&set.properties);
        }
    }

    fn animate(&mut self, index: usize, tile: &TileEntry, plan: &Plan) -> Result<()> {
        let (mut frames, mut endless) = (Vec::new(), true);
        for &(id, millis) in &tile.frames {
            let shown = plan.source.index_of(id)?;
            // A frame needs only the other tile's picture, so only a flaw of that is passed on.
            if plan.cuts[shown - plan.source.first_index].image.as_ref().as_ref().map_or(true, |it| it.image().is_err())
            {
                self.flaws[index] = self.flaws[shown].clone();
            }
            frames.push((&self.all[shown], Span::millis(millis.max(1))));
            // Tiled stays on a frame that lasts no time.
            if millis == 0 {
                endless = false;
                break;
            }
        }
        if !frames.is_empty() {
            let clip =
                Clip::timed("animation", frames.iter().map(|&(kind, duration)| (kind.cell().clone(), duration)))?;
            let kind =
                self.all[index].animated(if endless { clip } else { clip.once() }, frames.iter().map(|frame| frame.0));
            self.all[index] = kind;
        }
        Ok(())
    }
}

fn in_file(plan: &Plan, error: Error) -> Rc<Error> {
    Rc::new(plan.file.iter().fold(error, Error::in_file))
}

/// Warns of a flaw that the first pass could not see.
fn noticed(loader: &mut Loader<'_>, plan: &Plan, error: Error) -> Rc<Error> {
    let flaw = in_file(plan, error);
    loader.warnings.add(Concern::LeftOut, Error::clone(&flaw));
    flaw
}
