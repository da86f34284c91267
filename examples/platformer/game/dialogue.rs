//! What an owl says, typed out a page at a time.

use super::art::{Art, CREAM, GOLD};
use super::controls::{Action, CONFIRM, Controls};
use super::sounds::Sounds;
use celblit::prelude::*;
use celblit::{Markup, RichText};

const FRAME: Rect = Rect::new(40, 40, 560, 100);
const WORDS: Rect = Rect::new(112, 52, 464, 72);

#[derive(Clone)]
pub struct Dialogue {
    /// Each line of the owl's text starts a new page.
    speeches: Vec<RichText>,
    page: usize,
    /// A letter is typed on each tick.
    ticks_on_page: usize,
}

impl Dialogue {
    pub fn new(script: &str, art: &Art, controls: &Controls) -> Result<Self, Error> {
        let markup = Markup::new()
            .with_color("gold", GOLD)
            .with_color("blue", Color::hex(0x6fd8ff))
            .with_color("pink", Color::hex(0xff8ae8))
            .with_icon("spark", &art.spark_icon)
            .with_text("jump", controls.label(Action::Jump));
        let speeches = script.lines().map(|line| markup.parse(line)).collect::<Result<_, _>>()?;
        Ok(Self { speeches, page: 0, ticks_on_page: 0 })
    }

    fn page(&self) -> Option<Text<'_>> {
        let speeches = self.speeches.iter().map(|speech| Text::new(speech).scale(2).color(CREAM).wrap(WORDS.width));
        speeches.flat_map(|speech| speech.pages(WORDS.height)).nth(self.page)
    }

    fn letters(&self) -> usize {
        self.page().map_or(0, |page| page.glyphs((0, 0)).count())
    }

    /// Types on, or turns the page. It tells whether the owl has finished.
    pub fn update(&mut self, tick: &mut Tick, controls: &Controls, sounds: &Sounds) -> bool {
        let pressed = tick.input().pressed((CONFIRM, controls.binding(Action::Jump), controls.binding(Action::Talk)));
        let typing = self.ticks_on_page < self.letters();
        if typing && self.ticks_on_page.is_multiple_of(5) {
            let pitch = tick.rng().range(0.85..1.2);
            tick.play(&sounds.hoot.speed(pitch));
        }
        self.ticks_on_page += 1;
        if pressed && typing {
            self.ticks_on_page = self.letters();
        } else if pressed {
            self.page += 1;
            self.ticks_on_page = 0;
        }
        self.page().is_none()
    }

    pub fn draw(&self, screen: &mut Framebuffer, art: &Art) {
        let Some(page) = self.page() else { return };
        screen.draw_panel(&art.panel, FRAME);
        screen.draw(art.sprites["owl"].at(self.ticks_on_page as u64).scale(2), (FRAME.x + 38, FRAME.bottom() - 14));
        screen.draw_text(page.reveal(self.ticks_on_page), WORDS.corner());
        if page.glyphs((0, 0)).nth(self.ticks_on_page).is_none() {
            let bob = (self.ticks_on_page / 20 % 2) as i32;
            screen.draw_text(Text::new("▼").color(GOLD), (FRAME.right() - 20, FRAME.bottom() - 21 + bob));
        }
    }
}
