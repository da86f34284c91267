//! Moving a box through solid and one-way tiles.
//!
//! Boxes are whole pixels, placed where a sprite at the same position is drawn, so what seems to touch does touch.
//! The position keeps its fraction until something stops it.

use super::{PlacedTile, Properties, TileLayer, Tilemap};
use crate::geometry::{Area, Position, Rect, Vec2, snap_wide};

/// How a tile stops a moving box.
///
/// ```
/// # use celblit::prelude::*;
/// # let art = Sheet::from_grid(&Image::new((48, 16), Color::WHITE), Grid::cells(16, 16))?;
/// let tiles = Tileset::new(&art)
///     .with_collision([0], Collision::Solid)
///     .with_collision([1], Collision::OneWay)
///     .with_polygon([2], &[(0, 16), (16, 8), (16, 16)]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Collision {
    /// Not at all.
    #[default]
    None,
    /// From every side.
    Solid,
    /// Only from above, as a platform to jump up through.
    OneWay,
}

impl Collision {
    /// What a class or a property called `solid` or `one_way` stands for. Case, spaces, `-` and `_` are ignored.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let letters = name.chars().filter(|c| !matches!(c, ' ' | '-' | '_')).map(|c| c.to_ascii_lowercase());
        [("solid", Self::Solid), ("oneway", Self::OneWay)]
            .into_iter()
            .find_map(|(word, collision)| letters.clone().eq(word.chars()).then_some(collision))
    }

    /// What a file says of a tile or a layer, if anything.
    pub(crate) fn marked(class: &str, properties: &Properties) -> Option<Self> {
        let flag = |wanted| {
            properties
                .iter()
                .find_map(|(name, _)| properties.get_value(name).filter(|_| Self::named(name) == Some(wanted)))
        };
        match (flag(Self::OneWay), flag(Self::Solid)) {
            (Some(true), _) => Some(Self::OneWay),
            (_, Some(true)) => Some(Self::Solid),
            (_, Some(false)) => Some(Self::None),
            (_, None) => Self::named(class),
        }
    }
}

/// Where [`Tilemap::move_box`] ended, and what stopped it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use = "the box has moved only once its position is stored"]
pub struct Movement {
    position: Vec2,
    asked: Vec2,
    stopped: (bool, bool),
}

impl Movement {
    /// The new position.
    pub fn position(self) -> Vec2 {
        self.position
    }

    /// The velocity that was given, with 0 on each axis where the box was stopped.
    pub fn velocity(self) -> Vec2 {
        Vec2::new(if self.stopped.0 { 0.0 } else { self.asked.x }, if self.stopped.1 { 0.0 } else { self.asked.y })
    }

    /// Whether it was stopped on its way left or right.
    pub fn hit_wall(self) -> bool {
        self.stopped.0
    }

    /// Whether it was stopped on its way down. For a box that stands on something, the slightest gravity makes this
    /// true on every tick.
    pub fn hit_floor(self) -> bool {
        self.stopped.1 && self.asked.y > 0.0
    }

    /// Whether it was stopped on its way up.
    pub fn hit_ceiling(self) -> bool {
        self.stopped.1 && self.asked.y < 0.0
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Heading {
    Left,
    Right,
    Up,
    Down,
}

impl Heading {
    /// The pixels that `body` enters when it goes so far.
    fn ahead(self, body: Area, distance: i64) -> Area {
        match self {
            Self::Left => Area { left: body.left - distance, right: body.left, ..body },
            Self::Right => Area { left: body.right, right: body.right + distance, ..body },
            Self::Up => Area { top: body.top - distance, bottom: body.top, ..body },
            Self::Down => Area { top: body.bottom, bottom: body.bottom + distance, ..body },
        }
    }

    /// How far `body` goes before it touches `obstacle`; negative if it is past the near side already.
    fn gap(self, body: Area, obstacle: Area) -> i64 {
        match self {
            Self::Left => body.left - obstacle.right,
            Self::Right => obstacle.left - body.right,
            Self::Up => body.top - obstacle.bottom,
            Self::Down => obstacle.top - body.bottom,
        }
    }
}

impl Tilemap {
    /// Moves a box by `velocity`, first across and then down, and stops it flush with the first tile in its way, at
    /// any speed.
    ///
    /// `hitbox` counts from `position`, as a sprite does from its pivot, and is at least 1x1. A tile that it overlaps
    /// already does not stop it: add 1 to its y, and it drops through a one-way platform.
    ///
    /// ```
    /// # use celblit::*;
    /// # let art = Sheet::from_cells([Cell::new(&Image::new((16, 16), Color::WHITE))]);
    /// let mut map = Tilemap::new(Tileset::new(&art).with_collision([0], Collision::Solid));
    /// map.add_layer_from_text("ground", &["...", "...", "###"], &[('#', Tile::new(0))])?;
    ///
    /// let above_feet = Rect::new(-5, -14, 10, 14);
    /// let fall = map.move_box(above_feet, Vec2::new(20.0, 15.0), Vec2::new(1.5, 500.0));
    /// assert!(fall.hit_floor());
    /// assert_eq!((fall.position(), fall.velocity()), (Vec2::new(21.5, 32.0), Vec2::new(1.5, 0.0)));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn move_box(&self, hitbox: impl Into<Rect>, position: impl Into<Vec2>, velocity: impl Into<Vec2>) -> Movement {
        let (hitbox, start, asked) = (hitbox.into(), position.into(), velocity.into());
        let hitbox = Area::from(Rect { width: hitbox.width.max(1), height: hitbox.height.max(1), ..hitbox });
        let across = if asked.x < 0.0 { Heading::Left } else { Heading::Right };
        let (x, wall) = self.slide(hitbox, start, across, asked.x);
        let down = if asked.y < 0.0 { Heading::Up } else { Heading::Down };
        let (y, floor_or_ceiling) = self.slide(hitbox, Vec2::new(x, start.y), down, asked.y);
        Movement { position: Vec2::new(x, y), asked, stopped: (wall, floor_or_ceiling) }
    }

    /// Whether a rectangle of the world shares a pixel with a solid tile: to look for a ledge, or stop an arrow.
    pub fn overlaps_solid(&self, rect: impl Into<Rect>) -> bool {
        self.obstacles(rect.into().into()).any(|(_, collision)| collision == Collision::Solid)
    }

    /// Every collision box that overlaps a rectangle of the world, flipped and placed as its tile is.
    pub fn collision_boxes<R: Into<Rect>>(&self, rect: R) -> impl Iterator<Item = (Rect, Collision)> + use<'_, R> {
        self.obstacles(rect.into().into()).map(|(area, collision)| (area.to_rect(), collision))
    }

    /// The coordinate that a move along one axis ends on, and whether it was stopped.
    fn slide(&self, hitbox: Area, position: Vec2, heading: Heading, velocity: f32) -> (f32, bool) {
        let start = if matches!(heading, Heading::Left | Heading::Right) { position.x } else { position.y };
        let end = start + velocity;
        let (Some(pixel), Some(first), true) = (pixel_of(position), snap_wide(start.into()), end.is_finite()) else {
            return (start, false);
        };
        if velocity == 0.0 {
            return (start, false);
        }
        // It looks one pixel past the last whole one, so that pressing on a neighbour by a fraction counts as a hit.
        let sign = velocity.signum() as i64;
        let whole_pixels = snap_wide(((f64::from(end) - first as f64) * sign as f64).floor()).unwrap_or(0);
        let body = hitbox.moved(pixel);
        let room = self
            .obstacles(heading.ahead(body, whole_pixels + 1))
            .filter(|&(_, collision)| collision == Collision::Solid || heading == Heading::Down)
            .map(|(obstacle, _)| heading.gap(body, obstacle))
            .filter(|&gap| gap >= 0)
            .min();
        room.map_or((end, false), |room| ((first + sign * room) as f32, true))
    }

    fn obstacles(&self, area: Area) -> impl Iterator<Item = (Area, Collision)> {
        let layers = self.layers().iter().filter(|layer| layer.may_collide());
        layers
            .flat_map(move |layer| self.placed(layer, area, TileLayer::squares_near))
            .map(|tile| (tile, tile.layer.collision.unwrap_or(tile.kind.collision())))
            .filter(|&(_, collision)| collision != Collision::None)
            .flat_map(|(tile, collision)| tile.boxes().map(move |area| (area, collision)))
            .filter(move |(obstacle, _)| !obstacle.intersect(area).is_empty())
    }
}

fn pixel_of(position: impl Position) -> Option<(i64, i64)> {
    position.to_pixel()
}

impl PlacedTile<'_> {
    fn boxes(self) -> impl Iterator<Item = Area> {
        let own = self.kind.boxes().iter().map(move |&rect| self.kind.place_box(self.tile, rect));
        let whole_square = self.kind.boxes().is_empty().then_some(self.area);
        own.map(move |area| area.moved((self.area.left, self.area.bottom))).chain(whole_square)
    }
}
