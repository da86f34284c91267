//! A box that the game moves, and that carries and pushes bodies.

use crate::geometry::{Area, Point, Position, Rect};
use crate::scene::Collision;

/// A lift, a door or a crusher: a box that goes wherever it is told, through anything, and carries and pushes
/// [bodies](crate::Body). Move it first, at most once a tick, and then advance the bodies.
///
/// ```
/// # use celblit::*;
/// # let map = Tilemap::new(Tileset::new(&Sheet::from_cells([])));
/// let mut lift = Platform::new((0, 0, 32, 8), (100, 200));
/// let mut rider = Body::new((-4, -12, 8, 12), (110, 200));
/// for tick in 1..=50 {
///     lift.move_to((100.0 + 0.4 * tick as f32, 200.0 - 0.2 * tick as f32));
///     rider.velocity.y += 0.3;
///     rider.advance(&map, [&lift]);
/// }
/// assert_eq!(rider.position(), Point::new(130, 190));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Platform {
    hitbox: Rect,
    position: Point,
    /// Where it was before its last move.
    previous: Point,
    pub(super) collision: Collision,
}

impl Platform {
    /// A solid platform. `hitbox` counts from `position`, as a sprite does from its pivot.
    pub fn new(hitbox: impl Into<Rect>, position: impl Position) -> Self {
        let position = Point::of(position);
        Self { hitbox: hitbox.into(), position, previous: position, collision: Collision::Solid }
    }

    /// Makes it one-way, or with [`Collision::None`] lets bodies through.
    #[must_use]
    pub fn with_collision(self, collision: Collision) -> Self {
        Self { collision, ..self }
    }

    /// Moves it to the pixel that a sprite at `position` is drawn on. It sweeps along whatever is in its way, first
    /// across and then down: to put it elsewhere without that, make a new one. NaN leaves it where it is.
    pub fn move_to(&mut self, position: impl Position) {
        self.previous = self.position;
        self.position = position.to_pixel().map_or(self.position, Point::from);
    }

    /// Where to draw it.
    pub fn position(&self) -> Point {
        self.position
    }

    /// The pixels of the world that it covers.
    pub fn bounds(&self) -> Rect {
        self.area().to_rect()
    }

    #[inline]
    pub(super) fn area(&self) -> Area {
        Area::from(self.hitbox).moved((self.position.x.into(), self.position.y.into()))
    }

    #[inline]
    pub(super) fn previous_area(&self) -> Area {
        Area::from(self.hitbox).moved((self.previous.x.into(), self.previous.y.into()))
    }

    #[inline]
    pub(super) fn collides(&self) -> bool {
        self.collision != Collision::None && !self.hitbox.is_empty()
    }

    #[inline]
    pub(super) fn has_moved(&self) -> bool {
        self.position != self.previous && self.collides()
    }
}
