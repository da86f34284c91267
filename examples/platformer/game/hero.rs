//! The fox: running, and a jump that does what the player meant.
//!
//! Distances are in pixels and times in ticks.

use super::level::Event;
use celblit::prelude::*;
use celblit::{Body, Contacts, Platform};

/// The hitbox counts from the feet. It is smaller than the picture, so near misses are misses.
const HITBOX: Rect = Rect::new(-6, -24, 12, 24);

const TOP_SPEED: f32 = 2.5;
const GROUND_GRIP: f32 = 0.4;
const AIR_GRIP: f32 = 0.25;

/// With the gravity of a held jump, this clears three tiles.
const JUMP_SPEED: f32 = 7.6;
const RISING_GRAVITY: f32 = 0.35;
/// Letting go of the button cuts a jump short.
const CUT_GRAVITY: f32 = 1.1;
/// A held jump hangs at its top, which gives time to aim.
const HANGING_GRAVITY: f32 = 0.2;
const FALLING_GRAVITY: f32 = 0.5;
const FASTEST_FALL: f32 = 8.0;
const STOMP_SPEED: f32 = 6.5;

/// A jump still works this long after running off an edge.
pub const GRACE_TICKS: u32 = 6;
/// A press this long before landing jumps on landing.
pub const BUFFER_TICKS: u32 = 7;

/// What the player asks for on one tick, whatever buttons say it.
#[derive(Clone, Copy, Default)]
pub struct Intent {
    /// -1, 0 or 1.
    pub run: f32,
    pub jump_pressed: bool,
    pub jump_held: bool,
    pub drop: bool,
    pub talk: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pose {
    Idle,
    Run,
    Jump,
    Fall,
    Hurt,
}

#[derive(Clone)]
pub struct Hero {
    pub body: Body,
    pub poses: States<Pose>,
    grace_left: u32,
    buffer_left: u32,
    /// A spring's throw goes its whole height, whatever the button does.
    thrown: bool,
}

impl Hero {
    pub fn new(sprites: &Sheet, feet: Point) -> Self {
        let poses = States::new(Pose::Idle, &sprites["idle"])
            .state(Pose::Run, &sprites["run"])
            .state(Pose::Jump, &sprites["jump"])
            .state(Pose::Fall, &sprites["fall"])
            .state(Pose::Hurt, &sprites["hurt"]);
        Self { body: Body::new(HITBOX, feet), poses, grace_left: 0, buffer_left: 0, thrown: false }
    }

    /// Moves for one tick, and tells what was touched.
    pub fn advance<'a>(
        &mut self,
        intent: Intent,
        map: &'a Tilemap,
        platforms: impl IntoIterator<Item = &'a Platform>,
        events: &mut Vec<Event>,
    ) -> Contacts<'a> {
        self.run(intent.run);
        self.fall(intent.jump_held);
        if self.wants_to_jump(intent.jump_pressed) {
            self.body.velocity.y = -JUMP_SPEED;
            self.thrown = false;
            events.push(Event::Jumped);
        } else if intent.drop {
            self.body.drop_through();
        }

        let falling_speed = self.body.velocity.y;
        let contacts = self.body.advance(map, platforms);
        if let Some(floor) = contacts.floor() {
            if let Some(speed) = floor.properties().get_value::<f32>("bounce") {
                self.bounce(speed, true);
                events.push(Event::Sprang);
            } else if falling_speed > 3.0 {
                events.push(Event::Landed);
            }
        }
        self.animate(intent.run, events);
        contacts
    }

    /// Hops off an enemy, higher if the button is held.
    pub fn stomp(&mut self) {
        self.bounce(STOMP_SPEED, false);
    }

    fn bounce(&mut self, speed: f32, thrown: bool) {
        self.body.velocity.y = -speed;
        self.thrown = thrown;
        self.grace_left = 0;
    }

    fn is_standing(&self) -> bool {
        self.body.is_on_floor() && self.body.velocity.y >= 0.0
    }

    fn run(&mut self, direction: f32) {
        let grip = if self.is_standing() { GROUND_GRIP } else { AIR_GRIP };
        let speed = &mut self.body.velocity.x;
        *speed += (direction * TOP_SPEED - *speed).clamp(-grip, grip);
    }

    fn fall(&mut self, jump_held: bool) {
        let speed = &mut self.body.velocity.y;
        let gravity = match *speed {
            ..-1.0 if jump_held || self.thrown => RISING_GRAVITY,
            ..-1.0 => CUT_GRAVITY,
            ..1.0 if jump_held => HANGING_GRAVITY,
            _ => FALLING_GRAVITY,
        };
        *speed = (*speed + gravity).min(FASTEST_FALL);
    }

    /// Whether a recent press and a recent floor have met. If so, both are used up.
    fn wants_to_jump(&mut self, pressed: bool) -> bool {
        self.buffer_left = if pressed { BUFFER_TICKS + 1 } else { self.buffer_left.saturating_sub(1) };
        self.grace_left = if self.is_standing() { GRACE_TICKS + 1 } else { self.grace_left.saturating_sub(1) };
        let jumps = self.buffer_left > 0 && self.grace_left > 0;
        if jumps {
            self.buffer_left = 0;
            self.grace_left = 0;
        }
        jumps
    }

    fn animate(&mut self, direction: f32, events: &mut Vec<Event>) {
        self.poses.advance();
        if self.poses.fired("step") {
            events.push(Event::Stepped);
        }
        self.poses.set(match self.is_standing() {
            true if self.body.velocity.x == 0.0 => Pose::Idle,
            true => Pose::Run,
            false if self.body.velocity.y < 0.0 => Pose::Jump,
            false => Pose::Fall,
        });
        self.poses.turn((direction, 0), Compass::Two);
    }
}
