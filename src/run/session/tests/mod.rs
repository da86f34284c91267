//! Whole sessions against a scripted host, with no display and no sleeping.

mod debugging;
mod running;

use super::Session;
use crate::error::{Error, Result};
use crate::game::{Button, InputEvent, SavedChange, StateChecksum};
use crate::host::{Host, Screen};
use crate::image::ImageView;
use crate::prelude::*;
use crate::run::flags::Flags;
use std::cell::Cell;
use std::time::Duration;

const FRAME: Duration = Duration::from_nanos(16_666_667);

/// Gives what a test has queued, and keeps all that it is given.
#[derive(Default)]
struct Scripted {
    now: Duration,
    events: Vec<InputEvent>,
    display_is_gone: bool,
    minimised: bool,
    fullscreen: bool,
    titles: Vec<String>,
    presented: u32,
    picture: Vec<Color>,
    stored: Vec<Vec<SavedChange>>,
    #[cfg(feature = "sound")]
    samples: Vec<[i16; 2]>,
}

impl Host for Scripted {
    fn now(&self) -> Duration {
        self.now
    }

    fn drain_events(&mut self, take: &mut dyn FnMut(InputEvent)) -> Result<()> {
        Screen::drain_events(self, take)
    }

    fn screen(&mut self) -> &mut dyn Screen {
        self
    }

    fn store(&mut self, changes: Vec<SavedChange>) {
        self.stored.push(changes);
    }

    #[cfg(feature = "sound")]
    fn play(&mut self, samples: &crate::sound::TickSamples) {
        self.samples.extend(samples);
    }
}

impl Screen for Scripted {
    fn drain_events(&mut self, take: &mut dyn FnMut(InputEvent)) -> Result<()> {
        self.events.drain(..).for_each(take);
        if self.display_is_gone { Err(Error::new("the display is gone")) } else { Ok(()) }
    }

    fn is_visible(&self) -> bool {
        !self.minimised
    }

    fn present(&mut self, picture: ImageView<'_>) -> Result<bool> {
        self.presented += 1;
        let changed = picture.pixels() != self.picture;
        picture.pixels().clone_into(&mut self.picture);
        Ok(changed)
    }

    fn is_fullscreen(&self) -> bool {
        self.fullscreen
    }

    fn set_fullscreen(&mut self, fullscreen: bool) {
        self.fullscreen = fullscreen;
    }

    fn set_title(&mut self, title: &str) {
        self.titles.push(title.into());
    }
}

/// Moves a pixel a tick. S saves, F goes to full screen, B beeps, and X fails.
#[derive(Clone, Default)]
struct Walker {
    x: i32,
    /// Stands for whatever a game draws from its random numbers.
    luck: u32,
    pressed: Vec<Button>,
    draws: Cell<u32>,
}

impl Game for Walker {
    fn update(&mut self, tick: &mut Tick) {
        let input = tick.input();
        self.x += input.axis().x as i32;
        self.luck = tick.rng().next_u32();
        self.pressed.extend(input.presses());
        tick.set_title(format_args!("Walker at {}", self.x));
        if input.pressed(Key::S) {
            tick.saved().set("x", self.x);
        }
        if input.pressed(Key::F) {
            tick.toggle_fullscreen();
        }
        #[cfg(feature = "sound")]
        if input.pressed(Key::B) {
            tick.play(&crate::Sound::from_samples(48_000, 1, (1..=2000).collect::<Vec<i16>>()).unwrap());
        }
        if input.pressed(Key::X) {
            tick.fail(Error::new("tripped"));
        }
    }

    fn draw(&self, screen: &mut Framebuffer) {
        self.draws.set(self.draws.get() + 1);
        screen.set_pixel((self.x, 0), Color::WHITE);
    }

    fn close(&mut self, tick: &mut Tick) {
        tick.saved().set("closed", true);
    }

    fn checksum_state(&self, state: &mut StateChecksum) {
        state.add((self.x, self.luck));
    }

    fn clone_to_rewind(&self) -> Option<Self> {
        Some(self.clone())
    }
}

struct Test {
    session: Session<Walker>,
    host: Scripted,
}

impl Test {
    /// A session that has had its first turn. `@` in a flag stands for `folder`.
    fn start(config: Config, folder: &tempfile::TempDir, flags: &str) -> Self {
        let words = flags.split_whitespace().map(|word| word.replace('@', folder.path().to_str().unwrap()));
        let mut config = config.with_args_from(words);
        let flags = Flags::take(&mut config).unwrap().unwrap();
        let new_game = |setup: &mut Setup| {
            setup.set_size((108, 60));
            Ok(Walker::default())
        };
        let mut session = Session::start(&config, &flags, flags.setup(&config), new_game).unwrap();
        session.live.file_stem = folder.path().join("walker").to_str().unwrap().into();
        crate::run::headless::run_until(&mut session, flags.from);
        let mut test = Self { session, host: Scripted::default() };
        test.turn_after(Duration::from_secs(9));
        test
    }

    fn new(folder: &tempfile::TempDir, flags: &str) -> Self {
        Self::start(Config::new("Walker"), folder, flags)
    }

    fn turn_after(&mut self, time: Duration) -> Option<Duration> {
        self.host.now += time;
        self.session.pump(&mut self.host)
    }

    /// Has so many turns at 60 Hz, and tells whether the run goes on.
    fn turns(&mut self, count: u32) -> bool {
        (0..count).all(|_| self.turn_after(FRAME).is_some())
    }

    fn press(&mut self, button: impl Into<Button>) {
        self.host.events.push(InputEvent::Down(button.into()));
    }

    fn release(&mut self, button: impl Into<Button>) {
        self.host.events.push(InputEvent::Up(button.into()));
    }

    /// Takes one turn.
    fn tap(&mut self, button: impl Into<Button> + Copy) {
        self.press(button);
        self.release(button);
        self.turns(1);
    }

    fn close(mut self) -> Result<()> {
        self.host.events.push(InputEvent::Close);
        assert!(!self.turns(1));
        self.session.finish()
    }

    fn game(&self) -> &Walker {
        self.session.runner.game()
    }

    fn tick(&self) -> u64 {
        self.session.ticks()
    }
}

fn folder() -> tempfile::TempDir {
    tempfile::tempdir().unwrap()
}

fn set(name: &str, value: &str) -> Vec<SavedChange> {
    vec![(name.into(), Some(value.into()))]
}
