//! The knight. The atlas has five views of each action, and the other three are their mirror images.

use super::{ACTION, RED};
use celblit::prelude::*;

pub const HEARTS: u32 = 5;
/// What stands on the floor, as seen from the feet.
const BODY: Rect = Rect::new(-9, -7, 18, 12);
/// What the sword sweeps, as seen from a point this far ahead.
const SWEEP: (Rect, f32) = (Rect::new(-26, -26, 52, 48), 20.0);
const SPEED: f32 = 2.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Idle,
    Walk,
    Attack,
    Hurt,
    Fall,
}

#[derive(Clone)]
pub struct Hero {
    pub at: Vec2,
    pub health: u32,
    pub states: States<Action>,
    recoil: Vec2,
    /// A flash after a wound. Until it is done, nothing can wound again.
    blink: Tween<f32>,
}

impl Hero {
    pub fn new(art: &Sheet, at: Vec2) -> Self {
        let attack = art.directional("hero_attack").map(|clip| clip.millis([80, 100, 130]).event(1, "strike"));
        let walk = art.directional("hero_walk").map(|clip| clip.fps(12).event(1, "step").event(4, "step"));
        let mut states = States::new(Action::Idle, art.directional("hero_idle").map(|clip| clip.fps(2)))
            .state(Action::Walk, walk)
            .one_shot(Action::Attack, attack, Action::Idle)
            .one_shot(Action::Hurt, art.directional("hero_hurt").map(|clip| clip.ticks(14)), Action::Idle)
            .state(Action::Fall, art["hero_fall"].millis([250, 100, 400]).once())
            .uninterruptible(Action::Attack)
            .uninterruptible(Action::Hurt);
        states.face(Facing::Down);
        let blink = Tween::new(0.8, 0.0, Span::ticks(12)).repeat(Repeat::Times(6)).finished();
        Self { at, health: HEARTS, states, recoil: Vec2::ZERO, blink }
    }

    pub fn update(&mut self, input: &Input, map: &Tilemap) {
        self.states.advance();
        self.blink.advance();
        let mut step = Vec2::ZERO;
        if self.is_free() {
            self.states.turn(input.axis(), Compass::Eight);
            step = input.axis().normalized() * SPEED;
            let walk_or_stand = if step == Vec2::ZERO { Action::Idle } else { Action::Walk };
            self.states.set(if input.pressed(ACTION) { Action::Attack } else { walk_or_stand });
        }
        self.at = map.move_box(BODY, self.at, step + self.recoil).position();
        self.recoil *= 0.8;
    }

    /// Whether the player is in control.
    pub fn is_free(&self) -> bool {
        matches!(self.states.current(), Action::Idle | Action::Walk)
    }

    pub fn has_fallen(&self) -> bool {
        self.health == 0 && self.states.animator().is_finished()
    }

    pub fn body(&self) -> Rect {
        BODY.moved(self.at)
    }

    /// What the sword hits, on the one tick of a swing when it does.
    pub fn strike(&self) -> Option<Rect> {
        let (sweep, ahead) = SWEEP;
        self.states.fired("strike").then(|| sweep.moved(self.at + self.states.facing().vector() * ahead))
    }

    pub fn can_be_wounded(&self) -> bool {
        self.health > 0 && self.blink.is_finished()
    }

    pub fn wound(&mut self, from: Vec2) {
        self.health -= 1;
        self.recoil = (self.at - from).normalized() * 7.0;
        self.blink.restart();
        self.states.force(if self.health == 0 { Action::Fall } else { Action::Hurt });
    }

    pub fn sprite(&self) -> Sprite<'_> {
        self.states.sprite().flash(RED, if self.health > 0 { self.blink.value() } else { 0.0 })
    }
}
