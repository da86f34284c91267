//! Beetles that patrol the ground, and bats that weave through the air.

use celblit::prelude::*;
use celblit::{Body, MapObject, math};

/// The hitbox counts from the feet.
const HITBOX: Rect = Rect::new(-9, -15, 18, 15);
const BEETLE_SPEED: f32 = 0.6;
const GRAVITY: f32 = 0.4;
/// How long a beaten enemy is still seen.
const BEATEN_TICKS: u32 = 30;

#[derive(Clone, Copy)]
enum Kind {
    Beetle { direction: f32 },
    Bat,
}

#[derive(Clone)]
pub struct Enemy {
    pub body: Body,
    kind: Kind,
    /// It stays within `reach` pixels to either side of this.
    home: Vec2,
    reach: f32,
    /// The ticks since it was stomped on.
    beaten: Option<u32>,
}

impl Enemy {
    /// The enemy that an object of the map stands for, if it is one.
    pub fn from_object(object: &MapObject) -> Option<Self> {
        let kind = match object.class() {
            "beetle" => Kind::Beetle { direction: -1.0 },
            "bat" => Kind::Bat,
            _ => return None,
        };
        let (home, reach) = (object.feet(), object.properties().value("reach"));
        Some(Self { body: Body::new(HITBOX, home), kind, home, reach, beaten: None })
    }

    pub fn advance(&mut self, map: &Tilemap, tick: u64) {
        let body = &mut self.body;
        match (&mut self.kind, &mut self.beaten) {
            (_, Some(ticks)) => {
                *ticks += 1;
                body.velocity = Vec2::new(0.0, body.velocity.y + GRAVITY);
                body.advance(map, []);
            }
            (Kind::Beetle { direction }, None) => {
                body.velocity = Vec2::new(*direction * BEETLE_SPEED, body.velocity.y + GRAVITY);
                let hit_wall = body.advance(map, []).wall().is_some();
                // This reaches down far enough to find a slope that falls away.
                let ground_ahead = Rect::from((*direction * 10.0, 0, 1, 22)).moved(body.position());
                let at_ledge = body.is_on_floor() && map.obstacle_in(ground_ahead).is_none();
                let strays = *direction * (body.position().x as f32 - self.home.x) >= self.reach;
                if hit_wall || at_ledge || strays {
                    *direction = -*direction;
                }
            }
            (Kind::Bat, None) => {
                let time = tick as f32 / 45.0;
                body.set_position(self.home + Vec2::new(self.reach * math::sin(time), 14.0 * math::sin(2.0 * time)));
            }
        }
    }

    pub fn touches(&self, rect: Rect) -> bool {
        self.beaten.is_none() && self.body.bounds().overlaps(rect)
    }

    pub fn beat(&mut self) {
        self.beaten = Some(0);
    }

    pub fn is_gone(&self) -> bool {
        self.beaten.is_some_and(|ticks| ticks > BEATEN_TICKS)
    }

    pub fn sprite<'a>(&self, sprites: &'a Sheet, tick: u64) -> Sprite<'a> {
        let sprite = match (self.kind, self.beaten) {
            (Kind::Beetle { direction }, None) => sprites["beetle"].at(tick).flip_x(direction < 0.0),
            (Kind::Beetle { direction }, Some(_)) => sprites["squashed"].at(0).flip_x(direction < 0.0),
            (Kind::Bat, None) => sprites["bat"].at(tick),
            (Kind::Bat, Some(_)) => sprites["bat"].at(0).flip_y(true),
        };
        sprite.opacity(self.beaten.map_or(1.0, |ticks| BEATEN_TICKS.saturating_sub(ticks) as f32 / 10.0))
    }
}
