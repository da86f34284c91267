//! How the hero runs, jumps, slides and falls.

use super::SCREEN;
use super::art::CREAM;
use super::city::City;
use celblit::prelude::*;

// In pixels and ticks. All are binary fractions, so their sums are exact however long the run.
const FIRST_SPEED: f32 = 2.25;
const TOP_SPEED: f32 = 4.5;
const SPEED_STEP: f32 = 0.0625;
const PIXELS_A_STEP: f64 = 512.0;
const JUMP_SPEED: f32 = 4.5;
const GRAVITY: f32 = 0.25;
/// While diving, or rising with the key let go.
const HEAVY_GRAVITY: f32 = 0.625;

/// A jump still counts if it comes this many ticks before the landing, or after the edge.
const GRACE: u8 = 5;
/// Feet this far below a roof still catch it.
const LEDGE: i32 = 6;

#[derive(Clone, Copy, Debug, Default)]
pub struct Controls {
    pub jump: bool,
    /// The jump key is still held.
    pub rise: bool,
    pub slide: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Stand,
    Run,
    Slide,
    Rise,
    Fall,
    Crash,
}

/// A point under gravity. `x` is an `f64`, as an `f32` would lose sixteenths of a pixel within the hour.
/// Whole pixels are `i32`s, which last for three months at the top speed.
#[derive(Clone, Copy, Debug)]
struct Body {
    x: f64,
    y: f32,
    fall: f32,
}

impl Body {
    fn fly(&mut self, gravity: f32) {
        self.x += f64::from(speed_at(self.x));
        self.fall += gravity;
        self.y += self.fall;
    }

    fn feet(self) -> Point {
        (self.x, self.y).into()
    }
}

/// The pace depends only on the place, so the city can be built to suit it.
pub fn speed_at(x: impl Into<f64>) -> f32 {
    (FIRST_SPEED + (x.into() / PIXELS_A_STEP).floor() as f32 * SPEED_STEP).min(TOP_SPEED)
}

/// Where the feet are on each tick of the highest jump from a point, until they come down to the height `floor`.
pub fn leap(from: Point, floor: i32) -> impl Iterator<Item = Point> {
    let mut body = Body { x: from.x.into(), y: from.y as f32, fall: -JUMP_SPEED };
    std::iter::from_fn(move || {
        body.fly(GRAVITY);
        (body.fall < 0.0 || body.feet().y <= floor).then_some(body.feet())
    })
}

#[derive(Clone)]
pub struct Hero {
    body: Body,
    states: States<Action>,
    /// Ticks for which a press, and the roof, still count towards a jump.
    wish: u8,
    footing: u8,
    has_jumped: bool,
    squash: Tween<Vec2>,
    /// From the crash: the offset, and the angle.
    tumble: Tween<(Vec2, f32)>,
    flash: Tween<f32>,
}

impl Hero {
    pub fn new(sheet: &Sheet, feet: Point) -> Self {
        let states = States::new(Action::Stand, sheet.clip(8..10).fps(4))
            .state(Action::Run, sheet.row_clip(0).fps(16).event(1, "step").event(5, "step"))
            .state(Action::Rise, sheet.clip([10]))
            .state(Action::Fall, sheet.clip(11..13).fps(12))
            .state(Action::Slide, sheet.clip(13..15).fps(12))
            .state(Action::Crash, sheet.clip([15]));
        let tumble = Tween::new((Vec2::new(0.0, -10.0), 0.0), (Vec2::new(-12.0, -36.0), -2.0), Span::seconds(0.3))
            .ease(Ease::OutQuad)
            .delay(Span::seconds(0.1))
            .then((Vec2::new(-30.0, 150.0), -8.0), Span::seconds(0.7))
            .ease(Ease::InQuad);
        Self {
            body: Body { x: feet.x.into(), y: feet.y as f32, fall: 0.0 },
            states,
            wish: 0,
            footing: GRACE,
            has_jumped: false,
            squash: Tween::new(Vec2::new(1.25, 0.75), Vec2::new(1.0, 1.0), Span::ticks(8)).finished(),
            tumble,
            flash: Tween::new(1.0, 0.0, Span::seconds(0.3)),
        }
    }

    pub fn animate(&mut self) {
        self.states.advance();
        self.squash.advance();
        if self.has_crashed() {
            self.tumble.advance();
            self.flash.advance();
        }
    }

    /// One tick of running. Tells whether it ends a jump or a fall.
    pub fn run(&mut self, controls: Controls, city: &City) -> bool {
        self.wish = if controls.jump { GRACE } else { self.wish.saturating_sub(1) };
        self.footing = self.footing.saturating_sub(1);
        self.has_jumped = self.wish > 0 && self.footing > 0;
        if self.has_jumped {
            (self.body.fall, self.wish, self.footing) = (-JUMP_SPEED, 0, 0);
        }
        let heavy = if self.body.fall < 0.0 { !controls.rise } else { controls.slide };
        let (before, was_flying) = (self.feet(), matches!(self.action(), Action::Rise | Action::Fall));
        self.body.fly(if heavy { HEAVY_GRAVITY } else { GRAVITY });

        let feet = self.feet();
        let action = match city.roof_at(feet.x).map(|roof| roof.y) {
            _ if feet.y > SCREEN.height as i32 => Action::Crash,
            Some(roof) if before.y > roof + LEDGE => Action::Crash,
            _ if self.body.fall < 0.0 => Action::Rise,
            Some(roof) if feet.y >= roof => {
                (self.body.y, self.body.fall, self.footing) = (roof as f32, 0.0, GRACE + 1);
                if controls.slide { Action::Slide } else { Action::Run }
            }
            _ => Action::Fall,
        };
        self.states.set(action);
        let landed = was_flying && self.is_on_roof();
        if landed {
            self.squash.restart();
        }
        landed
    }

    pub fn crash(&mut self) {
        self.states.set(Action::Crash);
    }

    pub fn action(&self) -> Action {
        self.states.current()
    }

    pub fn is_on_roof(&self) -> bool {
        matches!(self.action(), Action::Run | Action::Slide)
    }

    pub fn has_crashed(&self) -> bool {
        self.action() == Action::Crash
    }

    pub fn is_gone(&self) -> bool {
        self.tumble.is_finished()
    }

    /// Whether this tick began a jump.
    pub fn has_jumped(&self) -> bool {
        self.has_jumped
    }

    pub fn has_stepped(&self) -> bool {
        self.states.fired("step")
    }

    pub fn feet(&self) -> Point {
        self.body.feet()
    }

    /// A little smaller than the picture, so that a near miss is a miss.
    pub fn hit_box(&self) -> Rect {
        let shape = if self.action() == Action::Slide { Rect::new(-6, -10, 12, 10) } else { Rect::new(-3, -19, 7, 18) };
        shape.moved(self.feet())
    }

    pub fn draw(&self, world: &mut Framebuffer) {
        let (sprite, squash) = (self.states.sprite(), self.squash.value());
        if self.has_crashed() {
            let (offset, angle) = self.tumble.value();
            let sprite = sprite.pivot(Pivot::Center).rotate(angle).flash(CREAM, self.flash.value());
            world.draw(sprite, self.feet() + offset.snap());
        } else {
            world.draw(sprite.scale_xy(squash.x, squash.y), self.feet());
        }
    }
}
