//! The game from start to end, and what is drawn over the world.

mod dialogue;
pub mod hero;
mod level;
mod pickup;
pub mod slime;
mod sounds;

use celblit::prelude::*;
use celblit::{Bus, PadButton, StateChecksum};
use dialogue::Dialogue;
use level::{Level, News};
use sounds::Sounds;

const INK: Color = Color::hex(0x16101f);
const GOLD: Color = Color::hex(0xf2b53c);
const RED: Color = Color::hex(0xdc4444);
/// Swings the sword, talks, turns the page and starts again.
const ACTION: (Key, PadButton) = (Key::Space, PadButton::South);

#[derive(Clone)]
pub enum Phase {
    Playing,
    Talking(Box<Dialogue>),
    Lost,
    Won,
}

#[derive(Clone)]
pub struct Dungeon {
    pub phase: Phase,
    pub level: Level,
    /// The level as it began. To start again is to clone it.
    start: Level,
    art: Sheet,
    panel: Panel,
    sounds: Sounds,
    /// The opacity of the last screen.
    ending: Tween<f32>,
    ticks: u64,
}

impl Dungeon {
    pub fn new(setup: &mut Setup) -> Result<Self, Error> {
        let assets = celblit::embed!(
            "examples/dungeon/art",
            ["actors.json", "actors.png", "crypt.tmx", "tiles.png", "props.png", "light.png"]
        );
        let art = Sheet::load_from(&assets, "actors.json")?;
        let level = Level::new(Tilemap::load_from(&assets, "crypt.tmx")?, &art, setup);
        Ok(Self {
            phase: Phase::Playing,
            start: level.clone(),
            level,
            panel: Panel::from_slice(art.cell("panel"), "nine_slice")?,
            art,
            sounds: Sounds::new()?,
            ending: Tween::new(0.0, 1.0, Span::seconds(0.6)).delay(Span::seconds(0.5)),
            ticks: 0,
        })
    }

    /// Asking for the music that is playing already changes nothing.
    fn choose_music(&self, tick: &mut Tick) {
        let (mixer, sounds) = (tick.mixer(), &self.sounds);
        match self.phase {
            Phase::Lost | Phase::Won => mixer.fade_out(Bus::Music, Span::millis(200)),
            _ => {
                mixer
                    .play_music(if self.level.is_king_near() { &sounds.king } else { &sounds.crypt }, Span::seconds(1));
            }
        }
        let is_talking = matches!(self.phase, Phase::Talking(_));
        mixer.fade(Bus::Music, if is_talking { 0.4 } else { 1.0 }, Span::millis(300));
    }

    fn draw_status(&self, screen: &mut Framebuffer) {
        screen.fill_rect((0, 0, 640, 24), INK.with_alpha(190));
        for heart in 0..hero::HEARTS {
            let name = if heart < self.level.hero.health { "heart" } else { "heart_lost" };
            screen.draw(self.art.cell(name), (16 + 18 * heart, 19));
        }
        if self.level.has_key {
            screen.draw(self.art.cell("key"), (128, 18));
        }
    }

    fn draw_ending(&self, screen: &mut Framebuffer, headline: &str, color: Color) {
        let line = |words| Text::new(words).align(Align::Center).outline(INK).opacity(self.ending.value());
        screen.fade(INK, self.ending.value() * 0.6);
        screen.draw_text(line(headline).scale(4).bold(true).color(color), (320, 240));
        screen.draw_text(line("Press Space to play again").scale(2), (320, 300));
    }
}

impl Game for Dungeon {
    fn update(&mut self, tick: &mut Tick) {
        self.ticks = tick.number();
        match &mut self.phase {
            Phase::Playing => match self.level.update(tick, &self.sounds) {
                Some(News::Speech(speech)) => self.phase = Phase::Talking(Dialogue::new(speech).into()),
                Some(News::HeroFell) => {
                    self.phase = Phase::Lost;
                    tick.play(&self.sounds.defeat);
                }
                Some(News::EmberTaken) => {
                    self.phase = Phase::Won;
                    tick.play(&self.sounds.victory);
                }
                None => {}
            },
            Phase::Talking(dialogue) => {
                dialogue.update(tick, &self.sounds.letter);
                if dialogue.is_over() {
                    self.phase = Phase::Playing;
                }
            }
            Phase::Lost | Phase::Won => {
                self.ending.advance();
                if self.ending.is_finished() && tick.input().pressed(ACTION) {
                    self.ending.restart();
                    (self.phase, self.level) = (Phase::Playing, self.start.clone());
                }
            }
        }
        self.level.camera.advance();
        self.choose_music(tick);
        if tick.input().pressed(Key::Escape) {
            tick.quit();
        }
    }

    fn draw(&self, screen: &mut Framebuffer) {
        screen.clear(INK);
        screen.with_camera(&self.level.camera, |world| self.level.draw(world, self.ticks));
        self.draw_status(screen);
        match &self.phase {
            Phase::Playing => {
                let verb = if self.level.speech().is_some() { "talk" } else { "strike" };
                screen.draw_text("Arrows: walk", (484, 5));
                screen.draw_text(format_args!("Space: {verb}"), (564, 5));
            }
            Phase::Talking(dialogue) => dialogue.draw(screen, &self.panel),
            Phase::Lost => self.draw_ending(screen, "You have fallen", RED),
            Phase::Won => {
                self.draw_ending(screen, "The ember is yours", GOLD);
                let overhead = self.level.camera.to_screen(self.level.hero.at) - Point::new(0, 48);
                screen.draw(self.art["ember"].at(self.ticks), overhead);
            }
        }
    }

    fn checksum_state(&self, state: &mut StateChecksum) {
        let Level { hero, slimes, has_key, .. } = &self.level;
        state.add((hero.at, hero.health, has_key, matches!(self.phase, Phase::Playing)));
        slimes.iter().for_each(|slime| state.add((slime.at, slime.health)));
    }

    fn clone_to_rewind(&self) -> Option<Self> {
        Some(self.clone())
    }
}
