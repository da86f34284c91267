//! The kinds of tile of a project: those of its tilesets, and those that stand for IntGrid values.
//!
//! A tileset is cut when a layer first uses it, as others may hold only the editor's icons.

use crate::error::{Error, Result};
use crate::formats::build::loader::Loader;
use crate::formats::build::named_picture;
use crate::formats::build::picture::Picture;
use crate::formats::describe::map::ldtk::description::{Definitions, TilesetDefinition};
use crate::formats::syntax::scalar::quote;
use crate::geometry::{Point, Rect, Size};
use crate::image::Image;
use crate::scene::{Collision, Properties, Property, Tile, TileKind, Tileset};
use crate::sprite::Cell;
use std::collections::BTreeMap;
use std::mem::take;
use std::rc::Rc;

pub(super) struct Kinds<'d> {
    definitions: &'d Definitions,
    all: Vec<TileKind>,
    /// How many kinds have been paid for.
    count: u64,
    /// How far each of the project's tilesets has come.
    tilesets: Vec<Stage<'d>>,
    /// For each layer definition whose values are paid for, the size of their squares.
    squares: Vec<Option<Size>>,
    /// For each layer definition, the index in `all` of each of its values, once they are made.
    values: Vec<BTreeMap<i64, usize>>,
    /// The key is the index of the plain kind, an offset and an opacity.
    variants: BTreeMap<(usize, i32, i32, u8), Tile>,
}

#[derive(Clone)]
enum Stage<'d> {
    Unused,
    Paid(Rc<Picture>),
    Cut(Source<'d>),
    Failed(Error),
}

/// One tileset of the project, and where its tiles went in the joined one.
#[derive(Clone, Copy)]
pub(super) struct Source<'d> {
    name: &'d str,
    first_index: usize,
    pub side: u32,
    padding: i64,
    step: i64,
    columns: i64,
    rows: i64,
}

impl<'d> Source<'d> {
    fn lay_out(definition: &'d TilesetDefinition, image: Size, first_index: usize) -> Self {
        let (side, padding) = (definition.side, i64::from(definition.padding));
        let step = i64::from(side) + i64::from(definition.spacing);
        // LDtk counts a tile that the edge of the image cuts short.
        let [columns, rows] =
            [image.width, image.height].map(|length| (i64::from(length) - 2 * padding + step - 1).max(0) / step);
        Self { name: &definition.name, first_index, side, padding, step, columns, rows }
    }

    /// The tile whose corner is at a pixel of the image.
    pub fn tile_at(&self, [x, y]: [i32; 2]) -> Result<Tile> {
        let [x_place, y_place] = [(x, self.columns), (y, self.rows)].map(|(pixel, count)| {
            let from_first = i64::from(pixel) - self.padding;
            Some(from_first / self.step).filter(|place| from_first % self.step == 0 && (0..count).contains(place))
        });
        let (Some(column), Some(row)) = (x_place, y_place) else {
            return Err(Error::invalid(format!("the tile at ({x}, {y}) is outside the tileset {}", quote(self.name)))
                .with_cure("check that the tileset's image has not shrunk, or save the project again from LDtk"));
        };
        Ok(Tile::new(self.first_index + (row * self.columns + column) as usize))
    }
}

/// Opens the header of a tileset's image.
pub(super) fn open_image(loader: &mut Loader<'_>, definition: &TilesetDefinition) -> Result<Rc<Picture>> {
    let no_file =
        || Error::unsupported("it has no image file").with_cure("give it one in LDtk, in place of the built-in icons");
    let name = definition.image.as_deref().ok_or_else(no_file);
    name.and_then(|name| named_picture::named(loader, name)).map_err(|error| in_tileset(definition, error))
}

fn in_tileset(definition: &TilesetDefinition, error: Error) -> Error {
    error.at(format!("tileset {}", quote(&definition.name)))
}

impl<'d> Kinds<'d> {
    pub fn new(definitions: &'d Definitions) -> Self {
        Self {
            definitions,
            all: Vec::new(),
            count: 0,
            tilesets: vec![Stage::Unused; definitions.tilesets.all.len()],
            squares: vec![None; definitions.layers.all.len()],
            values: vec![BTreeMap::new(); definitions.layers.all.len()],
            variants: BTreeMap::new(),
        }
    }

    pub fn finish(self) -> Tileset {
        Tileset::of_kinds(self.all)
    }

    pub fn of(&self, tile: Tile) -> &TileKind {
        &self.all[tile.index()]
    }

    /// Fails only if the load is past a limit. Any other failure waits for [`Kinds::tileset`].
    pub fn afford_tileset(&mut self, loader: &mut Loader<'_>, uid: i64) -> Result<()> {
        let Some(&index) = self.definitions.tilesets.indices.get(&uid) else { return Ok(()) };
        let (Stage::Unused, definition) = (&self.tilesets[index], &self.definitions.tilesets.all[index]) else {
            return Ok(());
        };
        self.tilesets[index] = match open_image(loader, definition) {
            Ok(picture) => {
                let here = |error| in_tileset(definition, error);
                named_picture::compare_size(loader, &picture, definition.stated_size, &here);
                let Source { columns, rows, side, .. } = Source::lay_out(definition, picture.size(), 0);
                self.afford(loader, columns as u64 * rows as u64, Size::new(side, side)).map_err(here)?;
                Stage::Paid(picture)
            }
            Err(error) if loader.budget.is_spent() => return Err(error),
            Err(error) => Stage::Failed(error),
        };
        Ok(())
    }

    pub fn afford_values(&mut self, loader: &mut Loader<'_>, layer: i64, grid: u32) -> Result<()> {
        let Some(&index) = self.definitions.layers.indices.get(&layer).filter(|&&index| self.squares[index].is_none())
        else {
            return Ok(());
        };
        let square = *self.squares[index].insert(Size::new(grid.max(1), grid.max(1)));
        self.afford(loader, self.definitions.layers.all[index].values.len() as u64, square)
    }

    fn afford(&mut self, loader: &mut Loader<'_>, count: u64, size: Size) -> Result<()> {
        self.count += count;
        loader.limits().check_frames(self.count).and(loader.limits().check_side(size))?;
        loader.budget.spend_pixels(count.saturating_mul(size.pixel_count()))
    }

    /// A tileset that has been paid for.
    pub fn tileset(&mut self, uid: i64) -> Result<Source<'d>> {
        let missing = || {
            Error::invalid(format!("the project has no tileset with the uid {uid}"))
                .with_cure("choose a tileset for the layer in LDtk")
        };
        let index = *self.definitions.tilesets.indices.get(&uid).ok_or_else(missing)?;
        let definition = &self.definitions.tilesets.all[index];
        if let Stage::Paid(picture) = self.tilesets[index].clone() {
            let source = self.cut(definition, &picture).map_err(|error| in_tileset(definition, error));
            self.tilesets[index] = source.map_or_else(Stage::Failed, Stage::Cut);
        }
        match &self.tilesets[index] {
            Stage::Cut(source) => Ok(*source),
            Stage::Failed(error) => Err(error.clone()),
            Stage::Unused | Stage::Paid(_) => Err(missing()),
        }
    }

    /// A tile like `plain`, but off its square or translucent.
    pub fn variant(&mut self, loader: &mut Loader<'_>, plain: Tile, offset: Point, opacity: u8) -> Result<Tile> {
        let key = (plain.index(), offset.x, offset.y, opacity);
        if (offset, opacity) == (Point::ZERO, u8::MAX) {
            return Ok(plain);
        }
        if let Some(&known) = self.variants.get(&key) {
            return Ok(known);
        }
        self.afford(loader, 1, Size::default())?;
        let (mut kind, tile) = (self.of(plain).clone(), Tile::new(self.all.len()));
        (kind.offset, kind.opacity) = (offset, opacity);
        self.all.push(kind);
        self.variants.insert(key, tile);
        Ok(tile)
    }

    /// The tile for a value of an IntGrid layer: a square of its colour, with its name as the class.
    pub fn value(&mut self, layer: i64, value: u32) -> Result<Tile> {
        let index = self.definitions.layers.indices[&layer];
        if self.values[index].is_empty() {
            for entry in &self.definitions.layers.all[index].values {
                let mut kind =
                    TileKind::new(&Cell::new(&Image::new(self.squares[index].unwrap_or_default(), entry.color)));
                kind.class = entry.name.clone();
                kind.properties = one_property("value", Property::Int(entry.value.into()));
                kind.collision = Collision::named(&kind.class).unwrap_or_default();
                self.values[index].insert(entry.value.into(), self.all.len());
                self.all.push(kind);
            }
        }
        self.values[index].get(&value.into()).copied().map(Tile::new).ok_or_else(|| {
            Error::invalid(format!("the layer defines no IntGrid value {value}"))
                .with_cure("save the project again from LDtk")
        })
    }

    fn cut(&mut self, definition: &'d TilesetDefinition, picture: &Picture) -> Result<Source<'d>> {
        let (image, source) = (picture.image()?, Source::lay_out(definition, picture.size(), self.all.len()));
        let Source { side, padding, step, columns, rows, .. } = source;
        for place in 0..columns * rows {
            let rect = Rect::from((padding + place % columns * step, padding + place / columns * step, side, side));
            let cell = Cell::from_rect(image, rect.intersection(image.size()).unwrap_or_default())?;
            self.all.push(TileKind::new(&cell.restore_trim(Point::ZERO, rect.size())));
        }
        describe(&mut self.all[source.first_index..], definition);
        Ok(source)
    }
}

/// Enum tags become flags, the first of them the class too, and custom data becomes the text `data`.
fn describe(kinds: &mut [TileKind], definition: &TilesetDefinition) {
    let add = |kind: &mut TileKind, values: &Properties| kind.properties = take(&mut kind.properties).over(values);
    for (id, data) in &definition.custom_data {
        kinds.get_mut(*id).into_iter().for_each(|kind| add(kind, &one_property("data", data.as_str().into())));
    }
    for (name, ids) in &definition.tags {
        let (flag, collision) = (one_property(name, Property::Bool(true)), Collision::named(name));
        for &id in ids {
            let Some(kind) = kinds.get_mut(id) else { continue };
            if kind.class.is_empty() {
                kind.class = name.clone();
            }
            kind.collision = collision.unwrap_or(kind.collision);
            add(kind, &flag);
        }
    }
}

fn one_property(name: &str, value: Property) -> Properties {
    Properties::from_iter(vec![(name.to_owned(), value)])
}
