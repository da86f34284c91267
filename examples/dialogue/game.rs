//! A gatekeeper asks for a name, and then uses it.

use celblit::prelude::*;
use celblit::{Markup, Outline, RichText};

const INK: Color = Color::hex(0x1a1c2c);
const GOLD: Color = Color::hex(0xffcd75);
/// Words in this colour wave.
const GHOSTLY: Color = Color::hex(0x73eff7);

const BOX: Rect = Rect::new(96, 264, 448, 80);
const WORDS: Rect = Rect::new(112, 278, 416, 52);
const KEEPER: (i32, i32) = (320, 220);
const LONGEST_NAME: usize = 16;

const SPEECH: &str = "So you are [gold][name][/]. Take this [gold]rusty key[/] [key] and go by the old mine, as the \
    bridge is out. Keep your lamp lit, for [ghostly]something down there[/] does not care for visitors.";

pub struct Gate {
    keeper: Cell,
    markup: Markup,
    question: RichText,
    pub scene: Scene,
    tick: u64,
}

pub enum Scene {
    /// The caret is a byte of the name.
    Asking {
        name: String,
        caret: usize,
    },
    Talking {
        speech: RichText,
        page: usize,
        letters: usize,
    },
}

impl Gate {
    pub fn new(_: &mut Setup) -> Result<Self, Error> {
        let palette = [('g', GOLD), ('c', Color::hex(0x3b5dc9)), ('s', Color::hex(0xef9d77)), ('k', INK)];
        let key = Cell::from_text(&["ggg.....", "g.gggggg", "ggg..g.g"], &palette)?;
        let keeper = [
            "...cc...", "..cccc..", ".cssssc.", ".ckssks.", ".cssssc.", "ccccccc.", "ccccccsg", "ccccccc.", ".cc.cc..",
        ];
        Ok(Self {
            keeper: Cell::from_text(&keeper, &palette)?.with_pivot(Pivot::Feet),
            question: RichText::new().icon(&key).text(" Who goes there? Type, then press ").colored("Enter", GOLD),
            markup: Markup::new().with_color("gold", GOLD).with_color("ghostly", GHOSTLY).with_icon("key", &key),
            scene: Scene::Asking { name: String::new(), caret: 0 },
            tick: 0,
        })
    }

    fn ask(&mut self, input: &Input) -> Result<(), Error> {
        let Scene::Asking { name, caret } = &mut self.scene else { return Ok(()) };
        for character in input.typed().chars().take(LONGEST_NAME - name.chars().count()) {
            name.insert(*caret, character);
            *caret += character.len_utf8();
        }
        if input.repeated(Key::Backspace) && *caret > 0 {
            *caret = name.floor_char_boundary(*caret - 1);
            name.remove(*caret);
        } else if input.repeated(Key::Left) {
            *caret = name.floor_char_boundary(caret.saturating_sub(1));
        } else if input.repeated(Key::Right) {
            *caret = name.ceil_char_boundary(*caret + 1);
        }
        if input.pressed(Key::Enter) && !name.is_empty() {
            let speech = self.markup.clone().with_text("name", name).parse(SPEECH)?;
            self.scene = Scene::Talking { speech, page: 0, letters: 0 };
        }
        Ok(())
    }

    /// One press shows the rest of the page, and the next turns it.
    fn talk(&mut self, input: &Input) {
        let Scene::Talking { speech, page, letters } = &mut self.scene else { return };
        let length = pages(speech).nth(*page).map_or(0, |page| page.glyphs((0, 0)).count());
        if !input.pressed(Key::Enter) {
            *letters += 1;
        } else if *letters < length {
            *letters = length;
        } else if *page + 1 < pages(speech).count() {
            (*page, *letters) = (*page + 1, 0);
        } else {
            self.scene = Scene::Asking { name: String::new(), caret: 0 };
        }
    }

    fn draw_words(&self, screen: &mut Framebuffer) {
        match &self.scene {
            Scene::Asking { name, caret } => {
                screen.draw_text(styled(&self.question), WORDS.corner());
                let at = (WORDS.x, WORDS.y + 26);
                screen.draw_text(styled(name).color(GOLD), at);
                if self.tick % 40 < 24 {
                    screen.fill_rect(styled(name).caret(name[..*caret].chars().count(), at), Color::WHITE);
                }
            }
            Scene::Talking { speech, page, letters } => {
                let Some(page) = pages(speech).nth(*page) else { return };
                for (index, glyph) in (0..).zip(page.reveal(*letters).glyphs(WORDS.corner())) {
                    let wave = [0, 2, 4, 2][((self.tick / 6 + index) % 4) as usize];
                    let lift = if glyph.color() == Some(GHOSTLY) { wave } else { 0 };
                    screen.draw_text(glyph, (glyph.bounds().x, glyph.bounds().y - lift));
                }
            }
        }
    }
}

fn styled<'a>(words: impl Into<Text<'a>>) -> Text<'a> {
    Text::new(words).scale(2).line_spacing(1).shadow(Color::BLACK)
}

pub fn pages(speech: &RichText) -> impl Iterator<Item = Text<'_>> {
    styled(speech).wrap(WORDS.width).pages(WORDS.height)
}

impl Game for Gate {
    fn update(&mut self, tick: &mut Tick) {
        self.tick = tick.number();
        if matches!(self.scene, Scene::Talking { .. }) {
            self.talk(tick.input());
        } else if let Err(error) = self.ask(tick.input()) {
            tick.fail(error);
        }
        if tick.input().pressed(Key::Escape) {
            tick.quit();
        }
    }

    fn draw(&self, screen: &mut Framebuffer) {
        screen.clear(Color::hex(0x566c86));
        for (row, column) in (0..11).flat_map(|row| (0..14).map(move |column| (row, column))) {
            screen.fill_rect((column * 48 - row % 2 * 24, row * 20, 46, 18), Color::hex(0x94b0c2));
        }
        let keeper = self.keeper.sprite().scale(6);
        screen.draw(keeper, KEEPER);
        screen.draw_outline(keeper, KEEPER, Outline::new(INK).corners(true));
        screen.draw_lights(Color::hex(0x1c2040), |lights| {
            lights.draw_glow((KEEPER.0 + 20, KEEPER.1 - 16), 170 + self.tick / 8 % 3 * 2, Color::hex(0xffd8a0));
        });
        screen.draw_shape(Shape::rounded_rect(BOX, 6), INK);
        screen.draw_shape(Shape::rounded_rect(BOX, 6).stroke(2), Color::WHITE);
        self.draw_words(screen);
    }
}
