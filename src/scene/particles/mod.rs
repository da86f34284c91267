//! Sparks, dust and smoke.
//!
//! A particle keeps the whole pixel that it was born on apart from the fractional way that it has gone since, so an
//! effect looks the same a billion pixels from the origin as beside it.

mod looks;
mod style;

use crate::draw::Framebuffer;
use crate::geometry::{Number, Point, Position, Vec2, snap_single};
use crate::math;
use crate::raster::Square;
use crate::rng::Rng;
use crate::sprite::{Cell, Pivot, Sprite};
use crate::time::TICKS_PER_SECOND;
use looks::Looks;
use std::collections::VecDeque;
use style::Style;

const MOST_PARTICLES: usize = 1 << 20;
/// What one particle costs a stream, whose rate is in millionths a second and is paid once a tick.
const STREAM_UNIT: i64 = TICKS_PER_SECOND as i64 * 1_000_000;

/// A bounded number of particles of one kind, with random numbers of their own.
///
/// In each update, [`advance`](Self::advance) first, then [`burst`](Self::burst) or [`stream`](Self::stream). None of
/// these allocates, and nor does drawing. Distances are in pixels, speeds in pixels a tick and angles in radians.
///
/// ```
/// use celblit::prelude::*;
/// let mut sparks = Particles::new(200, &mut Rng::default())
///     .with_life(Span::seconds(0.3), Span::seconds(0.6))
///     .with_speed(1, 3)
///     .with_gravity((0, 0.1))
///     .with_colors([Color::WHITE, Color::hex(0xff8030), Color::TRANSPARENT])
///     .with_scales([3, 1]);
/// sparks.burst((320, 180), 40);
/// sparks.advance();
///
/// let mut screen = Framebuffer::opaque(Size::SCREEN);
/// screen.draw_particles(&sparks);
/// assert_eq!(sparks.len(), 40);
/// ```
#[derive(Debug)]
pub struct Particles {
    style: Style,
    looks: Looks,
    /// The oldest first.
    live: VecDeque<Particle>,
    most: usize,
    rng: Rng,
    source_velocity: Vec2,
    /// What streams have paid towards their next particle, below `STREAM_UNIT`.
    owed: i64,
}

#[derive(Clone, Copy, Debug)]
struct Particle {
    origin: (i64, i64),
    travelled: Vec2,
    velocity: Vec2,
    spin: f32,
    age: u32,
    life: u32,
    clip: u32,
}

impl Particles {
    /// Room for `most` particles, up to 2²⁰, with a generator [split](Rng::split) from `rng`. When it is full, the
    /// oldest makes way for the newest.
    ///
    /// At first they are white pixels that fly every way at one pixel a tick for half a second.
    pub fn new(most: usize, rng: &mut Rng) -> Self {
        let most = most.min(MOST_PARTICLES);
        let live = VecDeque::with_capacity(most);
        let style = Style::default();
        Self {
            looks: Looks::new(&style, most),
            style,
            live,
            most,
            rng: rng.split(),
            source_velocity: Vec2::ZERO,
            owed: 0,
        }
    }

    fn with_new_looks(self) -> Self {
        Self { looks: Looks::new(&self.style, self.most), ..self }
    }

    /// Makes `count` particles at once. A position of NaN makes none.
    pub fn burst(&mut self, position: impl Position, count: usize) {
        let Some(position) = position.to_pixel() else { return };
        for _ in 0..count.min(self.most) {
            let particle = self.born_at(position);
            if self.live.len() == self.most {
                self.live.pop_front();
            }
            self.live.push_back(particle);
        }
    }

    /// Makes one tick's share of so many particles a second. Call it on every tick while the source is at work.
    /// Fractions of a particle are carried over exactly.
    pub fn stream(&mut self, position: impl Position, per_second: impl Number) {
        let rate = per_second.to_f64().clamp(0.0, (MOST_PARTICLES as u64 * TICKS_PER_SECOND) as f64);
        let owed = self.owed + (rate * 1e6 + 0.5) as i64;
        self.owed = owed % STREAM_UNIT;
        self.burst(position, (owed / STREAM_UNIT) as usize);
    }

    /// Turns the cone of [`with_direction`](Self::with_direction), for particles made from now on.
    pub fn set_direction(&mut self, direction: impl Into<Vec2>) {
        let direction = direction.into();
        self.style.angle = math::atan2(direction.y, direction.x);
    }

    /// A velocity that particles made from now on have on top of their own, as from a source that moves.
    pub fn set_source_velocity(&mut self, velocity: impl Into<Vec2>) {
        self.source_velocity = velocity.into();
    }

    /// Moves them on by one tick: each gains gravity, loses drag, and then moves. Those whose life is over go.
    pub fn advance(&mut self) {
        let (gravity, kept) = (self.style.gravity, 1.0 - self.style.drag);
        let mut ended = 0;
        self.live.iter_mut().for_each(|particle| {
            particle.velocity = (particle.velocity + gravity) * kept;
            particle.travelled += particle.velocity;
            particle.age += 1;
            ended += usize::from(particle.has_ended());
        });
        // Most end in the order that they began. Taking those off the front spares moving all the others.
        while self.live.pop_front_if(|particle| particle.has_ended()).is_some() {
            ended -= 1;
        }
        if ended > 0 {
            self.live.retain(|particle| !particle.has_ended());
        }
    }

    /// Removes them all.
    pub fn clear(&mut self) {
        self.live.clear();
        self.owed = 0;
    }

    /// How many are alive.
    pub fn len(&self) -> usize {
        self.live.len()
    }

    /// Whether none is alive.
    pub fn is_empty(&self) -> bool {
        self.live.is_empty()
    }

    /// What [`Framebuffer::draw_particles`] draws, and where, the oldest first: for a sorted list or a hit test.
    pub fn sprites(&self) -> impl Iterator<Item = (Sprite<'_>, Point)> {
        self.live.iter().filter_map(|particle| Some((self.sprite(particle, self.cell(particle)), particle.position()?)))
    }

    /// Every particle takes the same random numbers in the same order, so that tuning one option changes no other.
    fn born_at(&mut self, (x, y): (i64, i64)) -> Particle {
        let (style, rng) = (&self.style, &mut self.rng);
        let mut across = |length: u32| i64::from(rng.range(0..length)) - i64::from(length / 2);
        let origin = (x + across(style.area.width), y + across(style.area.height));
        let mut between = |(least, most): (f32, f32)| least + (most - least) * rng.range(0.0..1.0);
        let angle = style.angle + style.spread * between((-0.5, 0.5));
        let velocity = Vec2::new(math::cos(angle), math::sin(angle)) * between(style.speed) + self.source_velocity;
        let spin = between(style.spin);
        let clip = rng.range(0..style.clips.len());
        let (shortest, longest) = style.life_with(clip);
        Particle {
            origin,
            travelled: Vec2::ZERO,
            velocity,
            spin,
            age: 0,
            life: rng.range(shortest..=longest),
            clip: clip as u32,
        }
    }

    fn cell(&self, particle: &Particle) -> &Cell {
        self.style
            .clips
            .get(particle.clip as usize)
            .map_or(&self.style.pixel, |clip| clip.at(particle.age.into()).cell())
    }

    #[inline(always)]
    fn sprite<'a>(&self, particle: &Particle, cell: &'a Cell) -> Sprite<'a> {
        let (sprite, look) = (cell.sprite(), self.looks.get(&self.style, particle.age, particle.life));
        let sprite = if sprite.pivot.is_some() { sprite } else { sprite.pivot(Pivot::Center) };
        let sprite = sprite.tint(look.tint).scale(look.scale).blend(self.style.blend);
        if particle.spin == 0.0 { sprite } else { sprite.rotate(f64::from(particle.spin) * f64::from(particle.age)) }
    }

    /// A white pixel that is tinted, scaled and centred is a square of one colour.
    #[inline(always)]
    fn square(&self, particle: &Particle) -> Option<Square> {
        let (center, look) = (particle.position()?, self.looks.get(&self.style, particle.age, particle.life));
        let corner = (i64::from(center.x) - (look.side >> 1), i64::from(center.y) - (look.side >> 1));
        Some(Square { corner, side: look.side, color: look.tint })
    }
}

impl Particle {
    fn has_ended(&self) -> bool {
        self.age >= self.life
    }

    #[inline(always)]
    fn position(&self) -> Option<Point> {
        let (x, y) = (snap_single(self.travelled.x)?, snap_single(self.travelled.y)?);
        let (x, y) = (self.origin.0 + x, self.origin.1 + y);
        // Hardly any is so far away that it saturates, and a branch is cheaper than four bounds.
        if let (Ok(x), Ok(y)) = (x.try_into(), y.try_into()) { Some(Point::new(x, y)) } else { Some(far_point(x, y)) }
    }
}

#[cold]
fn far_point(x: i64, y: i64) -> Point {
    (x, y).into()
}

impl Clone for Particles {
    /// The clone has all its room set aside too, so a game that was rewound allocates no more than one that was not.
    fn clone(&self) -> Self {
        let mut live = VecDeque::with_capacity(self.most);
        live.extend(&self.live);
        Self { style: self.style.clone(), looks: self.looks.clone(), live, rng: self.rng.clone(), ..*self }
    }
}

impl Framebuffer {
    /// Draws particles, the newest on top.
    pub fn draw_particles(&mut self, particles: &Particles) {
        if particles.style.clips.is_empty() && !particles.style.has_spun {
            for run in <[_; 2]>::from(particles.live.as_slices()) {
                self.fill_squares(run, |particle| particles.square(particle), particles.style.blend);
            }
            return;
        }
        // Particles are in order of age, so the last cell that a clip showed is nearly always the next one too.
        let mut last_cells: [Option<(u32, u32, &Cell)>; 8] = [None; _];
        for particle in &particles.live {
            let Some(position) = particle.position() else { continue };
            let last = &mut last_cells[particle.clip as usize % 8];
            let cell = match *last {
                Some((clip, age, cell)) if (clip, age) == (particle.clip, particle.age) => cell,
                _ => last.insert((particle.clip, particle.age, particles.cell(particle))).2,
            };
            self.draw(particles.sprite(particle, cell), position);
        }
    }
}
