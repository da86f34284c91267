//! The loop, input, replays, saved data and flags, with no window.

mod flags;
mod golden;
mod input;
mod manual;
mod pacing;
mod pads;
mod process;
mod recording;
mod reloading;
mod replay_format;
mod running;
mod saved;
#[cfg(feature = "sound")]
mod sound;
mod state;

use celblit::prelude::*;
use celblit::{Button, InputEvent, Runner};

/// Keeps the input of every tick.
#[derive(Default)]
struct Listener(Vec<Input>);

impl Game for Listener {
    fn update(&mut self, tick: &mut Tick) {
        self.0.push(tick.input().clone());
    }

    fn draw(&self, _: &mut Framebuffer) {}
}

fn listener() -> Runner<Listener> {
    Runner::new(Setup::default(), |_| Ok(Listener::default())).unwrap()
}

/// A game whose picture depends on everything that a replay has to carry.
struct Doodle {
    at: Vec2,
    history: String,
    shade: u8,
    /// Stands for a change to the art.
    ink: Color,
}

impl Doodle {
    fn new(setup: &mut Setup) -> Result<Self, Error> {
        setup.set_size((48, 32));
        let history = setup.saved().get("name").unwrap_or_default();
        Ok(Self { at: Vec2::new(setup.rng().range(0.0..40.0), 9.0), history, shade: 0, ink: Color::WHITE })
    }
}

impl Game for Doodle {
    fn update(&mut self, tick: &mut Tick) {
        let input = tick.input();
        self.at += input.axis() * 0.25;
        self.shade = self.shade.wrapping_add(tick.rng().range(0..9) as u8);
        let presses: Vec<Button> = input.presses().collect();
        let released = input.released(MouseButton::Left);
        let seen = (presses, released, input.typed(), input.mouse(), input.wheel(), input.focused());
        self.history += &format!("{seen:?}");
        if input.pressed(Key::Escape) {
            tick.quit();
        }
        if input.pressed(Key::F1) {
            tick.fail(Error::new("out of ink"));
        }
    }

    fn draw(&self, screen: &mut Framebuffer) {
        screen.clear(Color::rgb(self.shade, self.history.len() as u8, 0));
        screen.fill_rect((self.at.x, self.at.y, 4, 4), self.ink);
    }
}

fn down(button: impl Into<Button>) -> InputEvent {
    InputEvent::Down(button.into())
}

fn up(button: impl Into<Button>) -> InputEvent {
    InputEvent::Up(button.into())
}

fn steps<G: Game>(runner: &mut Runner<G>, count: u64) {
    (0..count).for_each(|_| runner.step().unwrap());
}

fn random_event(rng: &mut Rng) -> InputEvent {
    let buttons = [Key::Left.into(), Key::LeftShift.into(), Key::D.into(), Button::from(MouseButton::Left)];
    let button = *rng.pick(&buttons).unwrap();
    match rng.range(0..12) {
        0..4 => down(button),
        4..8 => up(button),
        8 => InputEvent::Text(*rng.pick(&['a', ' ', '"', '#', '\\', 'é', '🎮', '\n']).unwrap()),
        9 => InputEvent::Mouse(Some(Point::new(rng.range(0..48), rng.range(0..32))).filter(|at| at.x > 5)),
        10 => InputEvent::Wheel(Point::new(rng.range(-1..=1), rng.range(-2..=2))),
        _ => InputEvent::Focus(rng.chance(0.5)),
    }
}

#[track_caller]
fn assert_says(error: &Error, parts: &[&str]) {
    for part in parts {
        assert!(error.to_string().contains(part), "{part:?} is not in: {error}");
    }
}
