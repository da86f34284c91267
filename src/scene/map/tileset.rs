//! The kinds of tile that a map can hold, and describing them in code.

use super::sorting::distinct_names;
use super::{Collision, Outline, Properties, Property, Tile, TileKind};
use crate::anim::Clip;
use crate::error::{Error, Result, list_names};
use crate::geometry::{Area, Rect, Vec2};
use crate::sheet::Sheet;
use std::fmt;
use std::sync::Arc;

/// Every kind of tile that a [`Tilemap`](crate::Tilemap) can hold, by index. Clones share everything.
///
/// The tilesets of a map file are joined into one, in file order.
///
/// ```
/// use celblit::{Collision, Color, Grid, Image, Sheet, Tile, Tileset};
/// let art = Sheet::from_grid(&Image::new((128, 16), Color::WHITE), Grid::cells(16, 16))?;
/// let tiles = Tileset::new(&art)
///     .with_collision(0..3, Collision::Solid)
///     .with_collision([3], Collision::OneWay)
///     .with_box([3], (0, 4, 16, 4))
///     .with_clip(4, &art.clip(4..8).fps(6))
///     .with_class([4], "lava")
///     .with_property([4], "damage", 2);
/// assert_eq!(tiles.tile("lava"), Tile::new(4));
/// # Ok::<(), celblit::Error>(())
/// ```
///
/// # Panics
/// Each `with_` method panics on an index that the tileset lacks.
#[derive(Clone)]
pub struct Tileset(Arc<Vec<TileKind>>);

impl Tileset {
    /// One kind of tile for each cell of a sheet, with the cell's index. Pivots are ignored.
    pub fn new(sheet: &Sheet) -> Self {
        Self::of_kinds(sheet.frames().iter().map(|frame| TileKind::new(frame.cell())).collect())
    }

    pub(crate) fn of_kinds(kinds: Vec<TileKind>) -> Self {
        Self(Arc::new(kinds))
    }

    /// Makes some tiles solid or one-way: over their whole square, unless they are given boxes.
    #[must_use]
    #[track_caller]
    pub fn with_collision(self, indices: impl IntoIterator<Item = usize>, collision: Collision) -> Self {
        self.edit(indices, |kind| kind.collision = collision)
    }

    /// Adds a collision box to some tiles, in pixels of their picture. One that had no collision becomes solid.
    #[must_use]
    #[track_caller]
    pub fn with_box(self, indices: impl IntoIterator<Item = usize>, rect: impl Into<Rect>) -> Self {
        let rect = rect.into();
        let outline = Outline::of_box((rect.width, rect.height).into()).mapped(|point| point + rect.corner().into());
        self.edit(indices, |kind| kind.add_shape(outline.clone(), rect))
    }

    /// Adds a polygon to some tiles, in pixels of their picture. One that had no collision becomes solid. A
    /// [`Body`](crate::Body) follows its sides, while [`move_box`](crate::Tilemap::move_box) sees the box around it.
    #[must_use]
    #[track_caller]
    pub fn with_polygon(self, indices: impl IntoIterator<Item = usize>, corners: &[(i32, i32)]) -> Self {
        let dots = corners.iter().map(|&(x, y)| Area::new((x.into(), y.into()), (0, 0)));
        let bounds = dots.reduce(Area::union).unwrap_or_default().to_rect();
        let bounds = Rect { width: bounds.width.max(1), height: bounds.height.max(1), ..bounds };
        let points: Vec<Vec2> = corners.iter().map(|&corner| corner.into()).collect();
        let outline = Outline { filled: points.len() > 2, points };
        self.edit(indices, |kind| kind.add_shape(outline.clone(), bounds))
    }

    /// Animates a tile. Every copy of it shows the same frame.
    ///
    /// # Panics
    /// Also if the clip was built with a mistake.
    #[must_use]
    #[track_caller]
    pub fn with_clip(self, index: usize, clip: &Clip) -> Self {
        if let Err(mistake) = clip.clone().checked() {
            panic!("{mistake}");
        }
        self.edit([index], |kind| kind.set_clip(clip))
    }

    /// Says what some tiles are, such as `"door"` or `"water"`.
    #[must_use]
    #[track_caller]
    pub fn with_class(self, indices: impl IntoIterator<Item = usize>, class: &str) -> Self {
        self.edit(indices, |kind| kind.class = class.into())
    }

    /// Gives some tiles a named value.
    #[must_use]
    #[track_caller]
    pub fn with_property(
        self,
        indices: impl IntoIterator<Item = usize>,
        name: &str,
        value: impl Into<Property>,
    ) -> Self {
        let added = Properties::from_iter([(name, value.into())]);
        self.edit(indices, |kind| kind.properties = added.clone().over(&kind.properties))
    }

    /// Every kind of tile, by index.
    pub fn kinds(&self) -> &[TileKind] {
        &self.0
    }

    /// What a tile is.
    ///
    /// # Panics
    /// If the tileset has no such index.
    #[inline]
    #[track_caller]
    pub fn kind(&self, tile: Tile) -> &TileKind {
        match self.find(tile) {
            Ok(kind) => kind,
            Err(error) => panic!("{error}"),
        }
    }

    /// The first tile of a class: to open a door without knowing its index.
    ///
    /// # Panics
    /// If there is none, with a message that says what there is. [`Tileset::get_tile`] does not.
    #[track_caller]
    pub fn tile(&self, class: &str) -> Tile {
        let Some(tile) = self.get_tile(class) else {
            let classes = distinct_names(&mut self.0.iter().map(TileKind::class));
            let classes = list_names(classes.into_iter().map(|(class, _)| class).filter(|class| !class.is_empty()));
            panic!("no tile has the class {class:?}; the classes are: {classes}")
        };
        tile
    }

    /// The first tile of a class, if there is one.
    pub fn get_tile(&self, class: &str) -> Option<Tile> {
        self.0.iter().position(|kind| kind.class() == class).map(Tile::new)
    }

    #[inline]
    pub(super) fn find(&self, tile: Tile) -> Result<&TileKind> {
        self.0.get(tile.index()).ok_or_else(|| self.lacks(tile.index()))
    }

    pub(super) fn set_collisions(&mut self, mut rule: impl FnMut(&TileKind) -> Collision) {
        Arc::make_mut(&mut self.0).iter_mut().for_each(|kind| kind.collision = rule(kind));
    }

    #[track_caller]
    fn edit(mut self, indices: impl IntoIterator<Item = usize>, mut change: impl FnMut(&mut TileKind)) -> Self {
        for index in indices {
            assert!(index < self.0.len(), "{}", self.lacks(index));
            let kind = &mut Arc::make_mut(&mut self.0)[index];
            change(kind);
            kind.shape.take();
        }
        self
    }

    #[cold]
    fn lacks(&self, index: usize) -> Error {
        Error::invalid(format!("the tileset has no tile {index}; it has {} tiles, counted from 0", self.0.len()))
    }
}

impl fmt::Debug for Tileset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tileset of {} tiles", self.0.len())
    }
}
