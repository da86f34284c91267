//! Bodies: boxes of whole pixels that walk, fall and ride through a map.

mod mover;
mod platform;
mod pushing;

use super::{Collider, Obstacle, Source, Tilemap};
use crate::geometry::{Area, Point, Position, Rect, Vec2, snap};
use mover::{Heeding, Mover};
pub use platform::Platform;
use std::cell::Cell;

/// The most pixels that a body goes in one tick along each axis, which bounds the work of a tick.
const FASTEST: i64 = 1 << 16;
/// The highest step that a body can be told to climb.
const HIGHEST_STEP: u32 = 256;

thread_local! {
    /// The lists that [`Body::advance`] works in, kept so that a tick allocates nothing.
    static SCRATCH: Cell<(Vec<Platform>, Vec<Collider>)> = const { Cell::new((Vec::new(), Vec::new())) };
}

/// A box of whole pixels that walks up and down slopes, climbs small steps, and rides [platforms](Platform). The game
/// sets its velocity, gravity included, and it never ends inside a solid or passes through one.
///
/// ```
/// # use celblit::*;
/// # let art = Sheet::from_grid(&Image::new((32, 16), Color::WHITE), Grid::cells(16, 16))?;
/// let tiles = Tileset::new(&art).with_collision([0], Collision::Solid).with_class([1], "slope_up");
/// let mut map = Tilemap::new(tiles);
/// map.add_layer_from_text("ground", &["../#", "####"], &[('#', Tile::new(0)), ('/', Tile::new(1))])?;
///
/// let mut hero = Body::new((-4, -12, 8, 12), (8, 16)).with_step_height(2);
/// for _ in 0..32 {
///     hero.velocity = Vec2::new(1.5, hero.velocity.y + 0.3);
///     let contacts = hero.advance(&map, []);
///     assert!(contacts.floor().is_some() && contacts.wall().is_none());
/// }
/// assert_eq!(hero.position(), Point::new(56, 0));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// In pixels a tick. [`Body::advance`] sets it to 0 along each axis where the body is stopped.
    pub velocity: Vec2,
    hitbox: Rect,
    position: Point,
    /// What is left of its movement after rounding to whole pixels: from -0.5 up to 0.5.
    fraction: Vec2,
    step_height: u32,
    footing: Footing,
    /// How far the slope under its middle is below it.
    gap_to_slope: i32,
    dropping: bool,
}

/// What a body stood on when it last moved.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Footing {
    JustPlaced,
    Air,
    Map,
    /// A platform is known by where it was, so the game may add and remove platforms as it likes.
    Platform(Rect),
}

/// What a [`Body`] touched in one [`advance`](Body::advance).
///
/// ```
/// use celblit::{Body, Tilemap};
/// fn is_hurt(hero: &mut Body, map: &Tilemap) -> bool {
///     let contacts = hero.advance(map, []);
///     contacts.is_crushed() || contacts.floor().is_some_and(|floor| floor.class() == "thorns")
/// }
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Contacts<'a> {
    floor: Option<Obstacle<'a>>,
    wall: Option<Obstacle<'a>>,
    ceiling: Option<Obstacle<'a>>,
    crushed: bool,
}

impl<'a> Contacts<'a> {
    /// What it stands on, unless it is moving up. Of several things, it is the one nearest its middle.
    pub fn floor(&self) -> Option<Obstacle<'a>> {
        self.floor
    }

    /// What stopped it on its way left or right.
    pub fn wall(&self) -> Option<Obstacle<'a>> {
        self.wall
    }

    /// What stopped it on its way up. Of several things, it is the one nearest its middle.
    pub fn ceiling(&self) -> Option<Obstacle<'a>> {
        self.ceiling
    }

    /// Whether a platform pushed it against something solid, or it is buried with no way out.
    pub fn is_crushed(&self) -> bool {
        self.crushed
    }
}

impl Body {
    /// A body at rest. `hitbox` counts from `position`, as a sprite does from its pivot, and is at least 1x1.
    pub fn new(hitbox: impl Into<Rect>, position: impl Position) -> Self {
        let hitbox = hitbox.into();
        Self {
            velocity: Vec2::ZERO,
            hitbox: Rect { width: hitbox.width.max(1), height: hitbox.height.max(1), ..hitbox },
            position: Point::of(position),
            fraction: Vec2::ZERO,
            step_height: 4,
            footing: Footing::JustPlaced,
            gap_to_slope: 0,
            dropping: false,
        }
    }

    /// The highest step that it walks up and down without leaving the floor: 4 pixels at first, and at most 256. Slopes
    /// are followed whatever this is.
    #[must_use]
    pub fn with_step_height(self, pixels: u32) -> Self {
        Self { step_height: pixels.min(HIGHEST_STEP), ..self }
    }

    /// The pixel that its hitbox counts from.
    pub fn position(&self) -> Point {
        self.position
    }

    /// Where to draw it. On a slope a corner of the hitbox rests on the ground, so this is lower than its position by
    /// as much as puts its middle there.
    pub fn sprite_position(&self) -> Point {
        Point::new(self.position.x, self.position.y.saturating_add(self.gap_to_slope))
    }

    /// The pixels of the world that it covers.
    pub fn bounds(&self) -> Rect {
        self.hitbox.moved(self.position)
    }

    /// Whether it stood on something after its last [`advance`](Self::advance).
    pub fn is_on_floor(&self) -> bool {
        matches!(self.footing, Footing::Map | Footing::Platform(_))
    }

    /// Puts it somewhere at once, through anything. It keeps its velocity.
    pub fn set_position(&mut self, position: impl Position) {
        *self = Self { velocity: self.velocity, step_height: self.step_height, ..Self::new(self.hitbox, position) };
    }

    /// Lets it fall through what it stands on in its next [`advance`](Self::advance), if all of that is one-way.
    pub fn drop_through(&mut self) {
        self.dropping = true;
    }

    /// Moves it for one tick. First the platforms that have moved carry and push it. Then it goes by its velocity,
    /// across and then down, as far as the map and the platforms allow. Pass `[]` if there are no platforms.
    pub fn advance<'a, 'p>(
        &mut self,
        map: &'a Tilemap,
        platforms: impl IntoIterator<Item = &'p Platform>,
    ) -> Contacts<'a> {
        let (mut listed, mut near) = SCRATCH.take();
        listed.clear();
        listed.extend(platforms);
        let contacts = self.advance_among(map, &listed, &mut near);
        SCRATCH.set((listed, near));
        contacts
    }

    fn advance_among<'a>(
        &mut self,
        map: &'a Tilemap,
        platforms: &[Platform],
        near: &mut Vec<Collider>,
    ) -> Contacts<'a> {
        let start = Area::from(self.hitbox).moved((self.position.x.into(), self.position.y.into()));
        let (heeding, step_height) = (Heeding::NoPlatforms, self.step_height.into());
        let mut mover = Mover { map, platforms, area: start, heeding, step_height, near, searched: Area::default() };
        let across = whole_pixels(&mut self.velocity.x, &mut self.fraction.x);
        let down = whole_pixels(&mut self.velocity.y, &mut self.fraction.y);
        mover.survey(mover.surroundings().grown(1), (across, down));

        let mut free = mover.lift_out();
        let crushed = free && mover.follow_platforms(self.footing);
        free = free && mover.leave_platforms();
        (self.footing, self.gap_to_slope) = (Footing::Air, 0);
        let contacts = if free {
            self.travel(&mut mover, across, down, map)
        } else {
            self.velocity = Vec2::ZERO;
            Contacts::default()
        };
        let moved = (mover.area.left - start.left, mover.area.top - start.top);
        self.position = (i64::from(self.position.x) + moved.0, i64::from(self.position.y) + moved.1).into();
        self.dropping = false;
        Contacts { crushed: crushed || !free, ..contacts }
    }

    /// Makes its own move, from a place that is free.
    fn travel<'a>(&mut self, mover: &mut Mover<'_>, across: i64, down: i64, map: &'a Tilemap) -> Contacts<'a> {
        let rising = self.velocity.y < 0.0;
        let mut grounded = !rising && mover.fall(0).is_some();
        if grounded && self.dropping && mover.solid_in(mover.area.moved((0, 1))).is_none() {
            mover.area = mover.area.moved((0, 1));
            grounded = false;
        }

        let mut wall = mover.walk(across, &mut grounded).err();
        if wall.is_none() && self.velocity.x != 0.0 {
            // Pressing on a wall by a fraction of a pixel counts as hitting it.
            mover.survey(mover.surroundings(), (0, 0));
            wall = mover.step(self.velocity.x.signum() as i64, grounded).err();
        }
        if wall.is_some() {
            (self.velocity.x, self.fraction.x) = (0.0, 0.0);
        }

        let (floor, ceiling) = if rising { (None, mover.rise(-down)) } else { (mover.fall(down), None) };
        if floor.or(ceiling).is_some() {
            (self.velocity.y, self.fraction.y) = (0.0, 0.0);
        }
        if let Some(floor) = &floor {
            self.gap_to_slope = snap(mover.gap_to_slope(floor));
            self.footing = match floor.source {
                Source::Platform(index) => Footing::Platform(mover.platforms[index].bounds()),
                _ => Footing::Map,
            };
        }
        let [floor, ceiling] = [floor, ceiling].map(|met| met.map(|met| map.obstacle(met.source)));
        Contacts { floor, wall: wall.map(|wall| map.obstacle(wall)), ceiling, crushed: false }
    }
}

/// The whole pixels to go along one axis in this tick. What is left over stays in `fraction`.
fn whole_pixels(velocity: &mut f32, fraction: &mut f32) -> i64 {
    *velocity = if velocity.is_nan() { 0.0 } else { velocity.clamp(-FASTEST as f32, FASTEST as f32) };
    let distance = *fraction + *velocity;
    let whole = snap(distance);
    *fraction = distance - whole as f32;
    whole.into()
}
