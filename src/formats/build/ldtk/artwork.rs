//! The pictures that the editor shows besides tiles: those of entities, and backgrounds.
//!
//! A game draws them only if it asks to, so one that cannot be had is a warning and never an error.

use super::kinds::open_image;
use crate::error::{Error, Result};
use crate::formats::build::loader::Loader;
use crate::formats::build::named_picture;
use crate::formats::build::picture::Picture;
use crate::formats::describe::context::Concern;
use crate::formats::describe::map::ldtk::description::{
    Background, Definitions, Entity, EntityDefinition, Holds, Level,
};
use crate::formats::syntax::scalar::quote;
use crate::geometry::{Rect, Vec2};
use crate::image::Image;
use crate::limits::Budget;
use crate::scene::{Artwork, Backdrop, Content, Filling, MapParts, defer};
use crate::sprite::Cell;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Arc;

/// Makes each picture once, however many entities or levels show it.
pub(super) struct Gallery<'d> {
    definitions: &'d Definitions,
    backdrops: Once<Backdrop>,
    portraits: Once<Arc<Artwork>>,
}

impl<'d> Gallery<'d> {
    pub fn new(definitions: &'d Definitions) -> Self {
        Self { definitions, backdrops: Once::new(), portraits: Once::new() }
    }

    /// `map` has been made of `level`, so its layers of objects are the level's layers of entities, in order.
    pub fn decorate(&mut self, loader: &mut Loader<'_>, level: &Level, map: &mut MapParts) {
        if let Some(background @ Background { image, is_repeated, crop, corner, scale }) = &level.background {
            let key = format!("{image} {crop:?} {corner:?} {scale:?} {:?}", is_repeated.then_some(level.size));
            let make = |loader: &mut Loader<'_>| backdrop(loader, background, level);
            map.background_image = self.backdrops.get(loader, key, &"its background", &make);
        }
        let mut described =
            level.layers.iter().filter_map(|it| if let Holds::Entities(all) = &it.holds { Some(all) } else { None });
        for layer in &mut map.layers {
            let Content::Objects(objects) = &mut layer.content else { continue };
            for (object, entity) in Arc::make_mut(objects).iter_mut().zip(described.next().into_iter().flatten()) {
                let Some((uid, rect)) = entity.tile else { continue };
                // The editor's built-in icons are not in the project, and nothing is wrong with that.
                let Some(tileset) = self.definitions.tilesets.get(uid).filter(|tileset| tileset.image.is_some()) else {
                    continue;
                };
                let usual = EntityDefinition { filling: Filling::FitInside, borders: [0; 4], opacity: u8::MAX };
                let definition = entity.definition.and_then(|uid| self.definitions.entities.get(uid)).unwrap_or(&usual);
                let bits = [entity.size.x, entity.size.y, entity.pivot.x, entity.pivot.y].map(f32::to_bits);
                let key = format!("{uid} {rect} {:?} {bits:?}", entity.definition);
                object.opacity = definition.opacity;
                object.artwork = self.portraits.get(
                    loader,
                    key,
                    &format_args!("the picture of {}", quote(&entity.class)),
                    &|loader| {
                        let picture = open_image(loader, tileset)?;
                        pay_for_part(loader, &picture, rect)?;
                        let cell = part(picture.image()?, rect)?;
                        portrait(loader, &cell, entity, definition).map(Arc::new)
                    },
                );
            }
        }
    }
}

/// Pictures of one kind, each made when it is first asked for.
struct Once<T> {
    /// An index into `made`, by a text that holds all that the picture depends on.
    indices: BTreeMap<String, usize>,
    made: Vec<Option<T>>,
}

impl<T: Clone> Once<T> {
    fn new() -> Self {
        Self { indices: BTreeMap::new(), made: Vec::new() }
    }

    fn get(
        &mut self,
        loader: &mut Loader<'_>,
        key: String,
        place: &dyn Display,
        make: &dyn Fn(&mut Loader<'_>) -> Result<T>,
    ) -> Option<T> {
        let index = *self.indices.entry(key).or_insert(self.made.len());
        if index == self.made.len() {
            let before = loader.budget.clone();
            let artwork = make(loader).map_err(|error| {
                // What was refused is not kept, so it must not count against the next.
                loader.budget = if loader.budget.is_spent() { before } else { loader.budget.clone() };
                loader.warnings.add(Concern::LeftOut, error.at(place));
            });
            self.made.push(artwork.ok());
        }
        self.made[index].clone()
    }
}

/// Pays for a rectangle of a picture, which must meet it.
fn pay_for_part(loader: &mut Loader<'_>, picture: &Picture, rect: Rect) -> Result<()> {
    if rect.intersection(picture.size()).is_none() {
        return Err(Error::invalid(format!("the rectangle {rect} is outside the {} image", picture.size())));
    }
    loader.budget.spend(rect.size())
}

/// What lies outside the image is transparent.
fn part(image: &Image, rect: Rect) -> Result<Cell> {
    let inside = rect.intersection(image.size()).unwrap_or_default();
    let offset = (i64::from(inside.x) - i64::from(rect.x), i64::from(inside.y) - i64::from(rect.y));
    Ok(Cell::from_rect(image, inside)?.restore_trim(offset.into(), rect.size()))
}

fn portrait(loader: &mut Loader<'_>, cell: &Cell, entity: &Entity, definition: &EntityDefinition) -> Result<Artwork> {
    let [top, right, bottom, left] = definition.borders.map(i64::from);
    let [width, height] = [cell.size().width, cell.size().height].map(i64::from);
    let filling = match definition.filling {
        Filling::NineSlice(_) => Filling::NineSlice((left, top, width - left - right, height - top - bottom).into()),
        other => other,
    };
    Artwork::filling(cell, entity.size, entity.pivot, filling, &mut loader.budget)
}

fn backdrop(loader: &mut Loader<'_>, background: &Background, level: &Level) -> Result<Backdrop> {
    let (&Background { is_repeated, corner, scale, .. }, size) = (background, level.size);
    let picture = named_picture::named(loader, &background.image)?;
    let crop = background.crop.filter(|_| !is_repeated).unwrap_or(picture.size().into());
    pay_for_part(loader, &picture, crop)?;
    if is_repeated && size != crop.size() {
        loader.budget.spend(size)?;
    }
    if loader.tries_deferred {
        picture.image()?;
    }
    let (image, limits) = (picture.deferred(), loader.limits());
    let artwork = defer(move || {
        let cell = part(image.as_ref().as_ref()?, crop).ok()?;
        if is_repeated {
            let size = (size.width, size.height).into();
            return Artwork::filling(&cell, size, Vec2::ZERO, Filling::Repeat, &mut Budget::new(limits)).ok();
        }
        Some(Artwork { cell, corner, size: Vec2::new(crop.width as f32 * scale.x, crop.height as f32 * scale.y) })
    });
    Ok(Backdrop { artwork, origin: Vec2::ZERO })
}
