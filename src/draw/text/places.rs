//! What a game can ask about laid-out text: its pages, and where each character stands.

use super::layout::{Layout, Line, LineStart, Mark, Pen, is_invisible};
use super::words::{Spelled, Words};
use super::{Align, Text};
use crate::color::Color;
use crate::geometry::{Area, Number, Position, Rect};

/// One character of a [`Text`], where the whole text puts it; see [`Text::glyphs`].
///
/// It turns into a `Text` of its own, in the same font, scale and colours, so `draw_text` takes it.
///
/// ```
/// use celblit::prelude::*;
/// fn draw_stairs(screen: &mut Framebuffer, words: &str) {
///     for (step, glyph) in (0..).zip(Text::new(words).glyphs((8, 40))) {
///         screen.draw_text(glyph, glyph.bounds().corner() - Point::new(0, step));
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct PlacedGlyph<'a> {
    alone: Text<'a>,
    character: char,
    color: Option<Color>,
    bounds: Rect,
}

impl PlacedGlyph<'_> {
    /// The character. An icon is U+FFFC.
    pub fn character(self) -> char {
        self.character
    }

    /// The colour of the span that it is in, if it is in one. An icon is in none.
    pub fn color(self) -> Option<Color> {
        self.color
    }

    /// The room that it takes on the screen: as wide as its advance, and as high as the line. Drawn at the top-left
    /// corner of this, it is where the whole text has it.
    pub fn bounds(self) -> Rect {
        self.bounds
    }
}

impl<'a> From<PlacedGlyph<'a>> for Text<'a> {
    fn from(glyph: PlacedGlyph<'a>) -> Self {
        glyph.alone
    }
}

impl<'a> Text<'a> {
    /// Cuts it into pages of whole lines, each no more than `height` pixels of the screen high.
    ///
    /// Set the font, scale, wrap and line spacing first. A page has at least one line, and none but the first starts
    /// with a blank one. On a page, [`Text::reveal`] and [`Text::caret`] count from its own first character.
    ///
    /// ```
    /// use celblit::{Framebuffer, Text};
    /// # let (mut screen, tick) = (Framebuffer::opaque((100, 30)), 9);
    /// let speech = Text::new("The bridge is out. You will have to go by the old mine.").wrap(80);
    /// assert_eq!(speech.pages(24).count(), 2);
    /// if let Some(page) = speech.pages(24).nth(1) {
    ///     screen.draw_text(page.reveal(tick / 2), (4, 4));
    /// }
    /// ```
    pub fn pages<N: Number>(self, height: N) -> impl Iterator<Item = Self> + use<'a, N> {
        let height = height.to_pixel().map_or(i64::MAX, |height| height / self.scale.max(1));
        let (layout, spelled) = (Layout::new(&self), Spelled::new(self.words));
        let mut rest = layout.bytes(spelled.as_str());
        std::iter::from_fn(move || {
            let (words, start) = (spelled.as_str(), Some(rest.start).filter(|_| !rest.is_empty())?);
            let mut next = layout.line(words, LineStart { byte: start, top: 0 }).next;
            while let Some(line) = next.map(|start| layout.line(words, start)).filter(|line| line.bottom <= height) {
                next = line.next;
            }
            let end = next.map_or(rest.end, |start| start.byte);
            let is_blank =
                |line: &Line| words[line.bytes.clone()].chars().all(|c| c.is_whitespace() || is_invisible(c));
            while let Some(line) = next.map(|start| layout.line(words, start)).filter(is_blank) {
                next = line.next;
            }
            rest.start = next.map_or(rest.end, |start| start.byte);
            Some(Self { part: Some((start, end)), ..self })
        })
    }

    /// Each revealed character in order, spaces and line breaks too, as it stands when the text is drawn at `position`.
    ///
    /// ```
    /// use celblit::{Framebuffer, Text};
    /// # let (mut screen, tick) = (Framebuffer::opaque((100, 30)), 9);
    /// for (index, glyph) in Text::new("Waving letters").glyphs((4, 8)).enumerate() {
    ///     let lift = [0, 1, 2, 1][(tick / 4 + index) % 4];
    ///     screen.draw_text(glyph, (glyph.bounds().x, glyph.bounds().y - lift));
    /// }
    /// ```
    pub fn glyphs<P: Position>(self, position: P) -> impl Iterator<Item = PlacedGlyph<'a>> + use<'a, P> {
        let (origin, spelled) = (position.to_pixel(), Spelled::new(self.words));
        let mut cursor = Cursor::new(&self, spelled.as_str());
        let glyphs = std::iter::from_fn(move || {
            let Place { byte, character, is_icon, area } = cursor.next(spelled.as_str())?;
            let color = cursor.layout.rich().filter(|_| !is_icon).and_then(|rich| rich.color_at(byte));
            let alone = Self { align: Align::Left, wrap: None, reveal: None, ..self };
            let alone = match is_icon {
                true => Self { part: Some((byte, byte + character.len_utf8())), ..alone },
                false => {
                    Self { words: Words::Character(character), part: None, ..alone.color(color.unwrap_or(self.color)) }
                }
            };
            Some(PlacedGlyph { alone, character, color, bounds: self.on_screen(area, origin) })
        });
        glyphs.take(self.reveal.unwrap_or(usize::MAX))
    }

    /// A bar before the character of this index, or after the last if there are not so many, when the text is drawn at
    /// `position`. It is one pixel of the font wide, and as high as the line.
    ///
    /// ```
    /// use celblit::{Color, Framebuffer, Rect, Text};
    /// # let mut screen = Framebuffer::opaque((100, 30));
    /// let name = Text::new("Ada");
    /// screen.draw_text(name, (4, 4));
    /// screen.fill_rect(name.caret(3, (4, 4)), Color::WHITE);
    /// assert_eq!(name.caret(0, (4, 4)), Rect::new(4, 4, 1, 12));
    /// ```
    pub fn caret(self, index: usize, position: impl Position) -> Rect {
        let area = self.words.read(|words| {
            let mut cursor = Cursor::new(&self, words);
            let place = std::iter::from_fn(|| cursor.next(words)).nth(index);
            place.map_or_else(|| cursor.between(cursor.pen.end, cursor.pen.end), |place| place.area)
        });
        self.on_screen(Area { right: area.left + 1, ..area }, position.to_pixel())
    }

    /// Turns pixels of the font into pixels of the screen. Text that has no position is nowhere.
    fn on_screen(&self, area: Area, origin: Option<(i64, i64)>) -> Rect {
        // The bound is far beyond any rectangle, and leaves room to add the origin.
        let scaled = |edge: i64| edge.saturating_mul(self.scale).clamp(-1 << 60, 1 << 60);
        let [left, top, right, bottom] = [area.left, area.top, area.right, area.bottom].map(scaled);
        origin.map_or_else(Rect::default, |origin| Area { left, top, right, bottom }.moved(origin).to_rect())
    }
}

/// A character and its room, in pixels of the font.
struct Place {
    byte: usize,
    character: char,
    is_icon: bool,
    area: Area,
}

/// Walks through a text one character at a time. It does not hold the words, so that an iterator can own both.
struct Cursor<'a> {
    layout: Layout<'a>,
    line_height: i64,
    line: Line,
    line_left: i64,
    pen: Pen,
    byte: usize,
}

impl<'a> Cursor<'a> {
    fn new(text: &Text<'a>, words: &str) -> Self {
        let layout = Layout::new(text);
        let line = layout.line(words, layout.first_line(words));
        Self {
            line_height: text.font.line_height().into(),
            line_left: layout.line_left(words, &line),
            pen: Pen::default(),
            byte: line.bytes.start,
            line,
            layout,
        }
    }

    fn next(&mut self, words: &str) -> Option<Place> {
        let byte = self.byte;
        if let Some(start) = self.line.next.filter(|start| start.byte == byte) {
            self.line = self.layout.line(words, start);
            (self.line_left, self.pen) = (self.layout.line_left(words, &self.line), Pen::default());
        }
        let character = words[byte..self.layout.bytes(words).end].chars().next()?;
        self.byte += character.len_utf8();
        if byte >= self.line.bytes.end || is_invisible(character) {
            return Some(Place { byte, character, is_icon: false, area: self.between(self.pen.end, self.pen.end) });
        }
        let mark = self.layout.step(&mut self.pen, byte, character);
        let mut area = self.between(self.pen.start, self.pen.end);
        if let Some(Mark::Icon(icon)) = mark {
            let rows = self.layout.icon_rows(icon);
            (area.top, area.bottom) = (area.top + rows.start.min(0), area.bottom.max(area.top + rows.end));
        }
        Some(Place { byte, character, is_icon: matches!(mark, Some(Mark::Icon(_))), area })
    }

    /// The part of the current line between two places of the pen.
    fn between(&self, start: i64, end: i64) -> Area {
        Area::new((self.line_left + start, self.line.top), (end - start, self.line_height))
    }
}
