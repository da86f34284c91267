//! The game's screens, and what leads from one to the next.

pub mod art;
mod controls;
mod dialogue;
mod enemy;
pub mod hero;
pub mod level;
mod machine;
mod menu;
mod options;
mod saved;
mod sounds;
mod stage;

use art::{Art, CREAM, GOLD, INK};
use celblit::prelude::*;
use celblit::{RichText, StateChecksum};
use controls::{BACK, CONFIRM, PAUSE};
use dialogue::Dialogue;
use hero::Intent;
use level::{Event, Level};
use menu::Menu;
use options::Options;
use saved::{Progress, Settings};
use sounds::Sounds;
use stage::Stage;
use std::rc::Rc;

/// How long the lighthouse shines before the last words appear.
const ENDING_TICKS: u64 = 120;

#[derive(Clone, Copy)]
pub enum Choice {
    Continue,
    NewGame,
    Options,
    Title,
    Quit,
}

const TITLE_MENU: &[(Choice, &str)] = &[
    (Choice::Continue, "Continue"),
    (Choice::NewGame, "New game"),
    (Choice::Options, "Options"),
    (Choice::Quit, "Quit"),
];
const PAUSE_MENU: &[(Choice, &str)] =
    &[(Choice::Continue, "Resume"), (Choice::Options, "Options"), (Choice::Title, "Save and leave")];

#[derive(Clone)]
pub enum Screen {
    Title(Menu<Choice>),
    Playing,
    Talking(Dialogue),
    Paused(Menu<Choice>),
    /// The box holds the screen to go back to.
    Options(Options, Box<Screen>),
    Ending {
        ticks: u64,
        sparks: usize,
    },
}

/// A clone shares the art and the sounds, so the debugger can keep many to rewind to.
#[derive(Clone)]
pub struct Wick {
    pub screen: Screen,
    pub level: Level,
    pub progress: Progress,
    settings: Settings,
    stage: Stage,
    art: Rc<Art>,
    sounds: Rc<Sounds>,
}

impl Wick {
    pub fn new(setup: &mut Setup) -> Result<Self, Error> {
        let (art, progress) = (Art::load(setup.assets())?, Progress::load(setup.saved()));
        let level = Level::new(&art.maps[progress.level], &art.sprites, &progress);
        Ok(Self {
            screen: title(&progress),
            stage: Stage::new(&level, &art, setup.rng()),
            level,
            progress,
            settings: Settings::load(setup.saved()),
            art: Rc::new(art),
            sounds: Rc::new(Sounds::new()?),
        })
    }

    /// Saves `progress`, and sets up the level that it is in.
    fn enter(&mut self, progress: Progress, tick: &mut Tick) {
        progress.save(tick.saved());
        self.level = Level::new(&self.art.maps[progress.level], &self.art.sprites, &progress);
        self.stage = Stage::new(&self.level, &self.art, tick.rng());
        self.progress = progress;
    }

    /// Runs the level for a tick, and answers what happened in it.
    fn play(&mut self, intent: Intent, tick: &mut Tick) {
        self.level.advance(intent);
        self.stage.advance(&self.level, self.settings.shake, tick.rng());
        for event in std::mem::take(&mut self.level.events) {
            self.sounds.play(event, self.level.hero.body.position(), tick);
            match event {
                Event::Gathered(_) | Event::Lit(_) => {
                    self.progress.note(&self.level);
                    self.progress.save(tick.saved());
                }
                Event::Greeted(owl) if matches!(self.screen, Screen::Playing) => {
                    match Dialogue::new(&self.level.owls[owl].says, &self.art, &self.settings.controls) {
                        Ok(dialogue) => self.screen = Screen::Talking(dialogue),
                        Err(error) => tick.fail(error),
                    }
                }
                Event::Finished => self.finish_level(tick),
                _ => {}
            }
        }
    }

    fn finish_level(&mut self, tick: &mut Tick) {
        if let Some(next) = self.progress.next(&self.level) {
            self.enter(next, tick);
        } else {
            self.screen =
                Screen::Ending { ticks: 0, sparks: self.progress.earlier_sparks + self.level.sparks_gathered() };
        }
    }

    fn choose(&mut self, choice: Choice, tick: &mut Tick) {
        match choice {
            Choice::Continue => self.screen = Screen::Playing,
            Choice::NewGame => {
                self.enter(Progress::default(), tick);
                self.screen = Screen::Playing;
            }
            Choice::Options => self.screen = Screen::Options(Options::new(), Box::new(self.screen.clone())),
            Choice::Title => {
                self.enter(self.progress.clone(), tick);
                self.screen = title(&self.progress);
            }
            Choice::Quit => tick.quit(),
        }
    }

    fn draw_ending(&self, screen: &mut Framebuffer, sparks: usize) {
        let all = self.art.maps.iter().flat_map(Tilemap::objects).filter(|object| object.class() == "spark").count();
        let words = RichText::new()
            .text("The boats are coming home.\nYou gathered ")
            .icon(&self.art.spark_icon)
            .colored(format_args!(" {sparks} of {all}"), GOLD)
            .text(".");
        screen.draw_panel(&self.art.panel, (150, 272, 340, 72));
        screen.draw_text(Text::new(&words).scale(2).color(CREAM).align(Align::Center), (320, 283));
    }
}

/// With nothing saved, there is nothing to continue.
fn title(progress: &Progress) -> Screen {
    Screen::Title(Menu::new(if *progress == Progress::default() { &TITLE_MENU[1..] } else { TITLE_MENU }))
}

impl Game for Wick {
    fn update(&mut self, tick: &mut Tick) {
        let input = tick.input();
        // Behind the title, a conversation and the ending, the world goes on with nobody at the controls.
        let idle = Intent::default();
        match &mut self.screen {
            Screen::Playing if input.pressed(PAUSE) || !input.focused() => {
                self.screen = Screen::Paused(Menu::new(PAUSE_MENU));
            }
            Screen::Playing => self.play(self.settings.controls.intent(input), tick),
            Screen::Title(menu) => match menu.update(tick, &self.sounds) {
                Some(choice) => self.choose(choice, tick),
                None => self.play(idle, tick),
            },
            Screen::Talking(dialogue) => {
                if dialogue.update(tick, &self.settings.controls, &self.sounds) || input.pressed(BACK) {
                    self.screen = Screen::Playing;
                }
                self.play(idle, tick);
            }
            Screen::Paused(menu) => {
                let resume = input.pressed((PAUSE, BACK)).then_some(Choice::Continue);
                if let Some(choice) = menu.update(tick, &self.sounds).or(resume) {
                    self.choose(choice, tick);
                }
            }
            Screen::Options(options, before) => {
                if options.update(tick, &mut self.settings, &self.sounds) {
                    self.screen = (**before).clone();
                }
            }
            Screen::Ending { ticks, .. } if *ticks > ENDING_TICKS && input.pressed(CONFIRM) => {
                self.progress = Progress::default();
                self.choose(Choice::Title, tick);
            }
            Screen::Ending { ticks, .. } => {
                *ticks += 1;
                self.play(idle, tick);
            }
        }
        self.settings.set_volumes(tick);
        tick.mixer().play_music(&self.sounds.themes[self.progress.level], Span::seconds(1));
    }

    fn draw(&self, screen: &mut Framebuffer) {
        let (art, level, stage) = (&*self.art, &self.level, &self.stage);
        stage.draw(screen, level, art);
        match &self.screen {
            Screen::Title(menu) => {
                screen.draw(&art.logo, (320, 76));
                let motto = Text::new("The last flame on the island").scale(2).bold(true).align(Align::Center);
                screen.draw_text(motto.color(CREAM).outline(INK), (320, 128));
                menu.draw(screen, art, 164, 170, |_| None);
            }
            Screen::Playing => {
                stage.draw_status(screen, level, art);
                stage.draw_curtain(screen, level);
            }
            Screen::Talking(dialogue) => dialogue.draw(screen, art),
            Screen::Paused(menu) => menu.draw(screen, art, 120, 220, |_| None),
            Screen::Options(options, _) => options.draw(screen, &self.settings, art),
            &Screen::Ending { ticks, sparks } => {
                stage.draw_beam(screen, level, ticks);
                if ticks > ENDING_TICKS {
                    self.draw_ending(screen, sparks);
                }
            }
        }
    }

    fn checksum_state(&self, state: &mut StateChecksum) {
        let (level, hero) = (&self.level, &self.level.hero.body);
        state.add((self.progress.level, hero.position(), hero.velocity, level.lanterns_lit, level.sparks_gathered()));
        level.enemies.iter().for_each(|enemy| state.add(enemy.body.position()));
    }

    fn clone_to_rewind(&self) -> Option<Self> {
        Some(self.clone())
    }
}
