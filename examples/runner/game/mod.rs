//! Which screen follows which, and the record.

mod art;
pub mod city;
mod effects;
pub mod hero;
mod lettering;
mod run;
mod sounds;

use art::Art;
use celblit::prelude::*;
use celblit::{Bus, Mixer, PadButton, StateChecksum, Voice};
use run::Run;
use sounds::Sounds;

const SCREEN: Size = Size::new(320, 180);
const JUMP: ([Key; 3], [PadButton; 2]) = ([Key::Space, Key::Up, Key::W], [PadButton::South, PadButton::Up]);
const SLIDE: ([Key; 2], [PadButton; 3]) =
    ([Key::Down, Key::S], [PadButton::East, PadButton::Down, PadButton::LeftStickDown]);
const PAUSE: ([Key; 2], PadButton) = ([Key::P, Key::Escape], PadButton::Start);
const START: ([Key; 2], [PadButton; 2]) = ([Key::Space, Key::Enter], [PadButton::South, PadButton::Start]);
const LONGEST_NAME: usize = 8;
const NO_NAME: &str = "???";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Screen {
    Title,
    Running,
    Paused,
    /// The hero tumbles, and keys that were meant for the run do nothing.
    Crashed,
    Naming,
    GameOver,
}

#[derive(Clone)]
pub struct DuskRunner {
    pub screen: Screen,
    pub run: Run,
    pub best: u32,
    pub best_name: String,
    art: Art,
    sounds: Sounds,
    /// The hiss of a slide, which loops for as long as the slide lasts.
    scrape: Voice,
    /// How far a new screen's lettering still is from its place.
    drop: Tween<i32>,
    /// The colour of whatever asks for a key.
    prompt: Tween<Color>,
}

impl DuskRunner {
    pub fn new(setup: &mut Setup) -> Result<Self, Error> {
        setup.set_size(SCREEN);
        let art = Art::load()?;
        Ok(Self {
            screen: Screen::Title,
            run: Run::new(&art, setup.rng()),
            best: setup.saved().get("best").unwrap_or(0),
            best_name: setup.saved().get("name").unwrap_or_default(),
            art,
            sounds: Sounds::new()?,
            scrape: Voice::default(),
            drop: Tween::new(-130, 0, Span::seconds(0.4)).ease(Ease::OutBack),
            prompt: Tween::new(art::CREAM, art::ORANGE, Span::seconds(0.4)).yoyo().repeat(Repeat::Forever),
        })
    }

    fn next_screen(&mut self, tick: &mut Tick) -> Screen {
        let input = tick.input();
        match self.screen {
            Screen::Title if input.pressed(Key::Escape) => {
                tick.quit();
                Screen::Title
            }
            Screen::Title if input.pressed(START) => Screen::Running,
            Screen::Running if self.run.hero.has_crashed() => self.keep_record(tick),
            Screen::Running if input.pressed(PAUSE) || !input.focused() => Screen::Paused,
            Screen::Paused if input.pressed(PAUSE) || input.pressed(START) => Screen::Running,
            Screen::Paused if input.pressed((Key::R, PadButton::North)) => self.restart(tick, Screen::Running),
            Screen::Paused if input.pressed((Key::Q, PadButton::Select)) => self.restart(tick, Screen::Title),
            Screen::Crashed if self.run.hero.is_gone() && self.run.is_record => Screen::Naming,
            Screen::Crashed if self.run.hero.is_gone() => Screen::GameOver,
            Screen::Naming => self.take_name(tick),
            Screen::GameOver if input.pressed(START) => self.restart(tick, Screen::Running),
            Screen::GameOver if input.pressed((Key::Escape, PadButton::Select)) => self.restart(tick, Screen::Title),
            unchanged => unchanged,
        }
    }

    /// Keeps the music and the hiss in step with the game. Asking for what is so already changes nothing.
    fn conduct(&mut self, mixer: &mut Mixer) {
        match self.screen {
            Screen::Title => {
                mixer.play_music(&self.sounds.title, Span::millis(500));
            }
            Screen::Running => {
                mixer.resume(Bus::All);
                let music = mixer.play_music(&self.sounds.chase, Span::millis(200));
                mixer.set_speed(music, 1.0 + 0.08 * (hero::speed_at(self.run.hero.feet().x) - hero::speed_at(0)));
            }
            Screen::Paused => mixer.pause(Bus::All),
            Screen::Crashed | Screen::Naming | Screen::GameOver => mixer.fade_out(Bus::Music, Span::millis(600)),
        }
        let is_sliding = self.screen == Screen::Running && self.run.hero.action() == hero::Action::Slide;
        if !is_sliding {
            mixer.stop(self.scrape);
        } else if !mixer.is_playing(self.scrape) {
            self.scrape = mixer.play(&self.sounds.scrape);
        }
    }

    fn restart(&mut self, tick: &mut Tick, screen: Screen) -> Screen {
        self.run = Run::new(&self.art, tick.rng());
        tick.mixer().stop(Bus::All);
        screen
    }

    /// A record is saved before it has a name, as the player may close the window instead of giving one.
    fn keep_record(&mut self, tick: &mut Tick) -> Screen {
        self.run.is_record = self.run.score() > self.best;
        if self.run.is_record {
            self.best = self.run.score();
            self.best_name.clear();
            tick.saved().set("best", self.best);
            tick.saved().set("name", NO_NAME);
        }
        Screen::Crashed
    }

    fn take_name(&mut self, tick: &mut Tick) -> Screen {
        let (input, name) = (tick.input(), &mut self.best_name);
        // The built-in font has the letters of Latin-1.
        let letters = input.typed().chars().flat_map(char::to_uppercase).filter(|c| c.is_alphanumeric() && *c <= 'ÿ');
        name.extend(letters.take(LONGEST_NAME - name.chars().count()));
        if input.repeated(Key::Backspace) {
            name.pop();
        }
        if !input.pressed(([Key::Enter, Key::NumpadEnter, Key::Escape], [PadButton::South, PadButton::Start])) {
            return Screen::Naming;
        }
        if name.is_empty() {
            name.push_str(NO_NAME);
        }
        tick.saved().set("name", name);
        Screen::GameOver
    }
}

impl Game for DuskRunner {
    fn update(&mut self, tick: &mut Tick) {
        self.drop.advance();
        self.prompt.advance();
        let input = tick.input();
        let controls = hero::Controls { jump: input.pressed(JUMP), rise: input.held(JUMP), slide: input.held(SLIDE) };
        match self.screen {
            Screen::Paused => {}
            Screen::Running => self.run.update(Some(controls), &self.sounds, tick.mixer()),
            _ => self.run.update(None, &self.sounds, tick.mixer()),
        }
        let next = self.next_screen(tick);
        if next != self.screen {
            self.screen = next;
            self.drop.restart();
            if next == Screen::Naming {
                tick.play(&self.sounds.record);
            }
        }
        self.conduct(tick.mixer());
    }

    fn draw(&self, screen: &mut Framebuffer) {
        self.run.draw(screen, &self.art);
        self.draw_lettering(screen);
    }

    fn checksum_state(&self, state: &mut StateChecksum) {
        state.add((self.screen as u8, self.run.hero.feet(), self.run.coins, self.best));
    }

    fn clone_to_rewind(&self) -> Option<Self> {
        Some(self.clone())
    }
}
