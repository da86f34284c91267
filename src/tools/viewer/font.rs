//! Showing a font: in use, all at once, and glyph by glyph.

use super::label::{Count, Label};
use super::panels::{self, BLUE, DIM, GOLD, GREEN, INK, STAGE, STATUS, STRIP, Slots, TITLE, stepped, write};
use super::stage::Stage;
use super::subject::{Help, Subject, shifted};
use crate::prelude::*;
use crate::sheet::Glyph;
use crate::tools::inspect::Inspection;
use std::fmt;

const LIST: Slots = Slots::lines(1..24);
const PAGES: [(Page, &str); 3] = [(Page::Sample, "sample"), (Page::Table, "all glyphs"), (Page::Glyph, "one glyph")];
const SAMPLE: &str = "The quick brown fox\njumps over the lazy dog.\nAVAST! WAVY TOWER?\n0123456789 (+-*/=%)";
const LEAST_ZOOM: f64 = 0.25;

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Sample,
    Table,
    Glyph,
}

pub struct FontView {
    font: Font,
    page: Page,
    glyph: usize,
    /// Of the glyphs' cells.
    largest: Size,
    stage: Stage,
    bounds: bool,
}

impl FontView {
    pub fn new(font: &Font) -> Self {
        let glyph = font.glyphs().iter().position(|glyph| glyph.character() == Some('A')).unwrap_or(0);
        let stage = Stage::new(STAGE, LEAST_ZOOM);
        let mut view =
            Self { font: font.clone(), page: Page::Sample, glyph, largest: Size::default(), stage, bounds: false };
        view.measure();
        view
    }

    fn measure(&mut self) {
        self.largest = panels::largest(self.font.glyphs().iter().map(Glyph::cell));
        let (square, columns) = (self.square(), self.columns());
        let rows = self.font.glyphs().len().div_ceil(columns);
        self.stage.set_content(match self.page {
            Page::Sample => self.sample().size().into(),
            Page::Table => {
                (0, 0, columns as u64 * u64::from(square.width), rows as u64 * u64::from(square.height)).into()
            }
            Page::Glyph => {
                (-2, -2, square.width + 2, square.height.max(self.font.line_height()).saturating_add(4)).into()
            }
        });
    }

    fn sample(&self) -> Text<'_> {
        Text::new(SAMPLE).font(&self.font)
    }

    /// The room that a glyph has in the table.
    fn square(&self) -> Size {
        Size::new(self.largest.width + 2, self.largest.height + 2)
    }

    /// So many that the table has about the shape of the stage.
    fn columns(&self) -> usize {
        let square = self.square();
        let shape =
            f64::from(STAGE.width) * f64::from(square.height) / (f64::from(STAGE.height) * f64::from(square.width));
        ((self.font.glyphs().len() as f64 * shape).sqrt().ceil() as usize).max(1)
    }

    fn place_in_table(&self, index: usize, columns: usize) -> Rect {
        let square = self.square();
        Rect::from(square).moved((index % columns * square.width as usize, index / columns * square.height as usize))
    }

    fn draw_table(&self, screen: &mut Framebuffer) {
        let columns = self.columns();
        self.stage.paint(screen, |world| {
            for (index, glyph) in self.font.glyphs().iter().enumerate() {
                world.draw(glyph.cell().sprite().pivot(Pivot::Center), self.place_in_table(index, columns).center());
            }
        });
        self.stage.outline(screen, self.place_in_table(self.glyph, columns), GOLD);
    }

    fn draw_glyph(&self, screen: &mut Framebuffer) {
        let Some(glyph) = self.font.glyphs().get(self.glyph) else { return };
        let (stage, offset) = (&self.stage, glyph.offset());
        screen.draw(glyph.cell().sprite().scale(stage.zoom()), stage.to_screen(offset.x, offset.y));
        stage.outline(screen, (0, 0, glyph.advance(), self.font.line_height()).into(), BLUE);
        if self.bounds {
            stage.outline(screen, Rect::from(glyph.cell().size()).moved(offset), GREEN);
        }
        self.draw_base(screen, 0);
    }

    fn draw_sample(&self, screen: &mut Framebuffer) {
        self.stage.paint(screen, |world| world.draw_text(self.sample(), (0, 0)));
        if self.bounds {
            self.stage.outline(screen, self.sample().size().into(), BLUE);
            (0..SAMPLE.lines().count()).for_each(|line| self.draw_base(screen, line));
        }
    }

    fn draw_base(&self, screen: &mut Framebuffer, line: usize) {
        let y = line as f64 * f64::from(self.font.line_height()) + f64::from(self.font.baseline());
        screen.fill_rect((STAGE.x, self.stage.to_screen(0, y).y, STAGE.width, 1), GOLD.with_alpha(160));
    }

    fn describe_glyph(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(glyph) = self.font.glyphs().get(self.glyph) else { return Ok(()) };
        write!(f, "{}/{}   ", self.glyph + 1, self.font.glyphs().len())?;
        match glyph.character() {
            Some(c) => write!(f, "U+{:04X}  {}", u32::from(c), Label::new(c.encode_utf8(&mut [0; 4]), 20))?,
            None => write!(f, "no character")?,
        }
        let Point { x, y } = glyph.offset();
        write!(f, "   {}   offset {x}, {y}   advance {}", glyph.cell().size(), glyph.advance())
    }
}

impl Subject for FontView {
    fn reload(&mut self, file: &Inspection) -> bool {
        let Some(font) = file.font() else { return false };
        let character = self.font.glyphs().get(self.glyph).map(Glyph::character);
        self.glyph = font.glyphs().iter().position(|glyph| Some(glyph.character()) == character).unwrap_or(0);
        self.font = font.clone();
        self.measure();
        true
    }

    fn update(&mut self, input: &Input) {
        self.stage.update(input, shifted(input));
        self.bounds ^= input.pressed(Key::B);
        let key = |key| !shifted(input) && input.repeated(key);
        let (page, glyphs) = (self.page as usize, self.font.glyphs().len());
        let next = stepped(page, PAGES.len(), key(Key::Up), key(Key::Down)).or(LIST.picked(input, PAGES.len(), page));
        let mut page = next.map(|index| PAGES[index].0);
        let next = stepped(self.glyph, glyphs, key(Key::Left), key(Key::Right));
        if let Some(glyph) = next.or(STRIP.picked(input, glyphs, self.glyph)) {
            self.glyph = glyph;
            page = page.or((self.page == Page::Sample).then_some(Page::Glyph));
        }
        if let Some(page) = page {
            self.page = page;
            self.measure();
            self.stage.fit();
        }
    }

    fn draw(&self, screen: &mut Framebuffer) {
        let (font, glyphs) = (&self.font, self.font.glyphs());
        write(
            screen,
            TITLE,
            Align::Right,
            DIM,
            format_args!("{}   {}", Count(glyphs.len(), "glyph"), self.stage.zoom_text()),
        );
        LIST.draw_names(screen, "Pages", (PAGES.len(), self.page as usize), |index| (PAGES[index].1, true));
        self.stage.show(screen, |screen| match self.page {
            Page::Sample => self.draw_sample(screen),
            Page::Table => self.draw_table(screen),
            Page::Glyph => self.draw_glyph(screen),
        });
        STRIP.draw_cells(screen, self.largest, (glyphs.len(), self.glyph), |index| glyphs[index].cell());
        write(screen, STATUS, Align::Left, INK, fmt::from_fn(|f| self.describe_glyph(f)));
        write(
            screen,
            STATUS,
            Align::Right,
            DIM,
            format_args!("line {}   base {}", font.line_height(), font.baseline()),
        );
    }

    fn keys(&self) -> &'static Help {
        &[("↑ ↓", "page"), ("← →", "glyph"), ("B", "bounds"), ("Shift+arrows", "pan")]
    }
}
