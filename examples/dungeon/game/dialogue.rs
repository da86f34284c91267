//! A nine-slice box that types a speech out, page by page.

use super::{ACTION, GOLD, INK};
use celblit::Sound;
use celblit::prelude::*;

const BOX: Rect = Rect::new(32, 260, 576, 92);
const NAME_TAG: Rect = Rect::new(48, 243, 104, 28);

#[derive(Clone, Copy)]
pub struct Speech {
    pub speaker: &'static str,
    pub pages: &'static [&'static str],
}

#[derive(Clone)]
pub struct Dialogue {
    /// Its first page is the one that shows.
    speech: Speech,
    letters: Tween<usize>,
}

impl Dialogue {
    pub fn new(speech: Speech) -> Self {
        let letters = speech.pages.first().map_or(0, |page| page.chars().count());
        Self { speech, letters: Tween::new(0, letters, Span::fps(40) * letters) }
    }

    /// One press shows the rest of the page, and the next turns it.
    pub fn update(&mut self, tick: &mut Tick, letter: &Sound) {
        self.letters.advance();
        if !self.letters.is_finished() && tick.number().is_multiple_of(4) {
            tick.play(letter);
        }
        match (tick.input().pressed(ACTION), self.letters.is_finished()) {
            (true, false) => self.letters.finish(),
            (true, true) => *self = Self::new(Speech { pages: &self.speech.pages[1..], ..self.speech }),
            (false, _) => {}
        }
    }

    pub fn is_over(&self) -> bool {
        self.speech.pages.is_empty()
    }

    pub fn draw(&self, screen: &mut Framebuffer, panel: &Panel) {
        let inside = BOX.grown(-18);
        let page = Text::new(self.speech.pages[0]).scale(2).line_spacing(1).shadow(INK);
        screen.draw_panel(panel, BOX);
        screen.draw_panel(panel, NAME_TAG);
        let name = Text::new(self.speech.speaker).bold(true).color(GOLD).align(Align::Center);
        screen.draw_text(name, (NAME_TAG.center().x, NAME_TAG.y + 7));
        screen.draw_text(page.wrap(inside.width).reveal(self.letters.value()), inside.corner());
        if self.letters.is_finished() {
            screen.draw_text(Text::new("▼").color(GOLD), (inside.right() - 4, inside.bottom() - 6));
        }
    }
}
