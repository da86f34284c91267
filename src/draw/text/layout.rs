//! Breaks text into lines and places their glyphs, in pixels of the font.

use super::rich::{ICON, RichText};
use super::words::Words;
use super::{Align, Text};
use crate::geometry::Area;
use crate::sheet::{Font, Glyph, Run};
use crate::sprite::Cell;
use std::ops::Range;

/// Tab stops are this many spaces apart.
const TAB_SPACES: i64 = 4;

/// The options that decide where glyphs go.
pub(super) struct Layout<'a> {
    font: &'a Font,
    rich: Option<&'a RichText>,
    part: Option<(usize, usize)>,
    /// Added to every advance.
    extra: i64,
    /// From the top of one line to the top of the next, if no icon makes them taller.
    pitch: i64,
    wrap: Option<i64>,
    align: Align,
    reveal: Option<usize>,
}

/// The place in a line. It never moves left, so whatever follows a glyph beyond the right edge is beyond it too.
#[derive(Clone, Copy, Default)]
pub(super) struct Pen {
    /// Where the last glyph stands.
    pub start: i64,
    /// Where the next would, without kerning.
    pub end: i64,
    previous: Option<char>,
    /// Whether any character is kerned with the previous one.
    is_kerned: bool,
}

/// What is drawn for a character.
#[derive(Clone, Copy)]
pub(super) enum Mark<'a> {
    Glyph(&'a Glyph),
    Icon(&'a Cell),
}

/// What the marks of a text are put on.
pub(super) trait Stamper {
    /// Takes a mark, with its byte and the area of its texels.
    fn stamp(&mut self, at: usize, mark: Mark<'_>, ink: Area);

    /// May take any number of the [plain](crate::sheet::Ascii) characters at the start of a line, given the pen and the
    /// top of the line.
    fn stamp_plain_run(&mut self, _bytes: &[u8], _pen: (i64, i64)) -> Run {
        Run::default()
    }
}

/// Where a line begins: its first byte, and the first row of pixels that it may take.
#[derive(Clone, Copy)]
pub(super) struct LineStart {
    pub byte: usize,
    pub top: i64,
}

pub(super) struct Line {
    /// Without the spaces or the `\n` at which it was broken.
    pub bytes: Range<usize>,
    /// The top of the font's own line. Tall icons reach above it.
    pub top: i64,
    /// Below the font's own line and all icons.
    pub bottom: i64,
    pub next: Option<LineStart>,
}

impl<'a> Layout<'a> {
    pub fn new(text: &Text<'a>) -> Self {
        Self {
            font: text.font,
            rich: if let Words::Rich(rich) = text.words { Some(rich) } else { None },
            part: text.part,
            extra: text.bold.into(),
            pitch: (i64::from(text.font.line_height()) + text.line_spacing).max(1),
            wrap: text.wrap.map(|width| width / text.scale.max(1)),
            align: text.align,
            reveal: text.reveal,
        }
    }

    pub fn rich(&self) -> Option<&'a RichText> {
        self.rich
    }

    pub fn measure(&self, words: &str) -> (i64, i64) {
        let (mut size, mut next) = ((0, 0), Some(self.first_line(words)).filter(|_| !words.is_empty()));
        while let Some(start) = next {
            let line = self.line(words, start);
            size = (self.line_width(words, &line).max(size.0), line.bottom.max(size.1));
            next = line.next;
        }
        size
    }

    /// Stamps each revealed mark that shows in `window`.
    pub fn place(&self, words: &str, window: Area, stamper: &mut impl Stamper) {
        let reach = self.font.reach();
        if self.align == Align::Left && -reach.left >= window.right {
            return;
        }
        let mut next = Some(self.first_line(words));
        // The revealed characters are counted only as far as they are needed, as the text may be very long.
        let mut hidden = self.reveal.map(|count| (count, self.first_line(words).byte));
        while let Some(start) = next.filter(|start| start.top - reach.up < window.bottom) {
            let line = self.line(words, start);
            next = line.next;
            if (line.top + reach.down).max(line.bottom) <= window.top {
                continue;
            }
            let shown = hidden.as_mut().map_or(usize::MAX, |(left, counted)| {
                *left = left.saturating_sub(words[*counted..start.byte].chars().count());
                *counted = start.byte;
                *left
            });
            if shown == 0 {
                return;
            }
            let (left, bytes) = (self.line_left(words, &line), &words.as_bytes()[line.bytes.clone()]);
            let run = stamper.stamp_plain_run(&bytes[..bytes.len().min(shown)], (left, line.top));
            let mut pen = self.pen_after(bytes, run);
            for (at, character) in
                characters(words, line.bytes.start + run.count..line.bytes.end).take(shown - run.count)
            {
                let mark = self.step(&mut pen, at, character);
                if left + pen.start - reach.left >= window.right {
                    break;
                }
                let Some(mark) = mark else { continue };
                let ink = self.ink(mark).moved((left + pen.start, line.top));
                if !ink.is_empty() && !(Area { right: ink.right + self.extra, ..ink }).intersect(window).is_empty() {
                    stamper.stamp(at, mark, ink);
                }
            }
        }
    }

    /// The bytes that belong to the text: all of them, unless it is a page or a glyph of a longer one.
    pub fn bytes(&self, words: &str) -> Range<usize> {
        // Formatted words are spelled anew for each use, and need not come out as they did when the page was cut.
        self.part
            .map_or(0..words.len(), |(start, end)| words.floor_char_boundary(start)..words.floor_char_boundary(end))
    }

    pub fn first_line(&self, words: &str) -> LineStart {
        LineStart { byte: self.bytes(words).start, top: 0 }
    }

    pub fn line(&self, words: &str, start: LineStart) -> Line {
        let limit = self.bytes(words).end;
        let (end, following) = match self.wrap {
            // A page's last lines are broken with the words beyond it in view, so that they break as in the whole text.
            Some(width) => self.break_line(words, start.byte, width),
            None => match words[start.byte..limit].find('\n') {
                Some(len) => (start.byte + len, Some(start.byte + len + 1)),
                None => (limit, None),
            },
        };
        let (bytes, height) = (start.byte..end.min(limit), i64::from(self.font.line_height()));
        let (mut above, mut below) = (0, 0);
        for icon in self.rich.iter().flat_map(|rich| rich.icons_in(bytes.clone())) {
            let rows = self.icon_rows(icon);
            (above, below) = (above.max(-rows.start), below.max(rows.end - height));
        }
        let top = start.top + above;
        let following = following.filter(|&byte| self.part.is_none() || byte < limit);
        let next = following.map(|byte| LineStart { byte, top: top + self.pitch + below });
        Line { bytes, top, bottom: top + height + below, next }
    }

    /// Where the line that starts at byte `start` ends, and where the next starts. Spaces at a break belong to neither.
    fn break_line(&self, words: &str, start: usize, limit: i64) -> (usize, Option<usize>) {
        let run = self.plain_words(&words.as_bytes()[start..], limit);
        let mut pen = self.pen_after(&words.as_bytes()[start..], run);
        // The end of the last character that is no space, and whether a line may end there.
        let (mut word_end, mut may_break) = (start + run.count, false);
        let mut last_break = None;
        let line_end = |pen: Pen, end, word_end| if self.width(pen) > limit { word_end } else { end };
        for (at, character) in characters(words, start + run.count..words.len()) {
            if character == '\n' {
                return (line_end(pen, at, word_end), Some(at + 1));
            }
            let before = pen;
            self.step(&mut pen, at, character);
            if is_breaking_space(character) {
                may_break = true;
            } else if !is_invisible(character) {
                if word_end > start && may_break {
                    last_break = Some((word_end, Some(at)));
                }
                // A line takes its first character however wide that is.
                if before.end > 0 && self.width(pen) > limit {
                    return last_break.unwrap_or((word_end, Some(at)));
                }
                word_end = at + character.len_utf8();
                may_break = matches!(character, '-' | '–' | '—') && before.previous.is_some_and(char::is_alphanumeric);
            }
        }
        (line_end(pen, words.len(), word_end), None)
    }

    /// The whole words at the start of a line that are [plain](crate::sheet::Ascii) and fit. A space follows them.
    fn plain_words(&self, bytes: &[u8], limit: i64) -> Run {
        let Some(ascii) = self.font.ascii() else { return Run::default() };
        let mut run = ascii.walk(bytes, self.extra, limit, |_, _| ());
        while run.count > 0 && (bytes.get(run.count) != Some(&b' ') || bytes[run.count - 1] == b' ') {
            run = ascii.shorten(bytes, self.extra, run);
        }
        run
    }

    /// The pen after a run at the start of `bytes`.
    fn pen_after(&self, bytes: &[u8], run: Run) -> Pen {
        let previous = bytes[..run.count].last().map(|&byte| char::from(byte));
        previous.and_then(|character| self.font.get_glyph(character)).map_or_else(Pen::default, |glyph| {
            let start = run.width - i64::from(glyph.advance.max(0)) - self.extra;
            Pen { start, end: run.width, previous, is_kerned: glyph.is_kerned }
        })
    }

    /// Where a line starts, from the position that the text is drawn at.
    pub fn line_left(&self, words: &str, line: &Line) -> i64 {
        match self.align {
            Align::Left => 0,
            Align::Center => -(self.line_width(words, line) / 2),
            Align::Right => -self.line_width(words, line),
        }
    }

    fn line_width(&self, words: &str, line: &Line) -> i64 {
        let bytes = &words.as_bytes()[line.bytes.clone()];
        let run =
            self.font.ascii().map_or_else(Run::default, |ascii| ascii.walk(bytes, self.extra, i64::MAX, |_, _| ()));
        let mut pen = self.pen_after(bytes, run);
        for (at, character) in characters(words, line.bytes.start + run.count..line.bytes.end) {
            self.step(&mut pen, at, character);
        }
        self.width(pen)
    }

    fn width(&self, pen: Pen) -> i64 {
        (pen.end - self.font.gap()).max(0)
    }

    /// Moves the pen over the character at a byte, and tells what to draw at its new `start`.
    #[inline(always)]
    pub fn step(&self, pen: &mut Pen, at: usize, character: char) -> Option<Mark<'a>> {
        // No character of this range is a tab, an icon or invisible.
        if (' '..'\u{2000}').contains(&character)
            && let Some(glyph) = self.font.get_glyph(character)
        {
            self.advance(pen, character, glyph.advance.into(), glyph.is_kerned);
            return Some(Mark::Glyph(glyph));
        }
        // The pen goes by value, so that the callers' loops can keep it in registers.
        let mark;
        (*pen, mark) = self.step_over_any(*pen, at, character);
        mark
    }

    #[inline(never)]
    fn step_over_any(&self, mut pen: Pen, at: usize, character: char) -> (Pen, Option<Mark<'a>>) {
        if character == '\t' {
            let stop = (TAB_SPACES * (self.font.space() + self.extra)).max(1);
            return (Pen { start: pen.end, end: (pen.end / stop + 1) * stop, ..Pen::default() }, None);
        }
        if character == ICON
            && let Some(icon) = self.rich.and_then(|rich| rich.icons_in(at..at + 1).next())
        {
            let end = pen.end + i64::from(icon.size().width) + self.font.gap();
            return (Pen { start: pen.end, end, ..Pen::default() }, Some(Mark::Icon(icon)));
        }
        let glyph = match self.font.get_glyph(character) {
            _ if is_invisible(character) => return (pen, None),
            None if !character.is_whitespace() => self.font.glyph_or_fallback(character),
            found => found,
        };
        let advance = glyph.map_or_else(|| self.font.space(), |glyph| glyph.advance.into());
        let character = glyph.and_then(Glyph::character).unwrap_or(character);
        self.advance(&mut pen, character, advance, glyph.is_some_and(|glyph| glyph.is_kerned));
        (pen, glyph.map(Mark::Glyph))
    }

    #[inline(always)]
    fn advance(&self, pen: &mut Pen, character: char, advance: i64, is_kerned: bool) {
        let start = match pen.previous {
            Some(previous) if pen.is_kerned => (pen.end + self.font.kerning(previous, character)).max(pen.start),
            _ => pen.end,
        };
        *pen = Pen { start, end: start + advance.max(0) + self.extra, previous: Some(character), is_kerned };
    }

    /// The area of a mark's texels, from the pen and the top of the font's line.
    #[inline(always)]
    fn ink(&self, mark: Mark<'_>) -> Area {
        match mark {
            Mark::Glyph(glyph) => Area::from(glyph.ink.texels().size()).moved(glyph.ink_corner()),
            Mark::Icon(icon) => Area::from(icon.trimmed_bounds()).moved((0, self.icon_rows(icon).start)),
        }
    }

    /// The rows of an icon's cell, from the top of the font's line. They are within that line, or else cover it.
    pub fn icon_rows(&self, icon: &Cell) -> Range<i64> {
        let (height, line_height) = (i64::from(icon.size().height), i64::from(self.font.line_height()));
        let capital = self.font.get_glyph('H').map(|glyph| self.ink(Mark::Glyph(glyph))).filter(|ink| !ink.is_empty());
        let twice_middle = capital.map_or(line_height, |ink| ink.top + ink.bottom);
        let room = line_height - height;
        let top = (twice_middle - height).div_euclid(2).clamp(room.min(0), room.max(0));
        top..top + height
    }
}

/// Each character within some bytes of the words, with its own byte.
#[inline(always)]
fn characters(words: &str, bytes: Range<usize>) -> impl Iterator<Item = (usize, char)> {
    let start = bytes.start;
    words[bytes].char_indices().map(move |(offset, character)| (start + offset, character))
}

#[inline]
fn is_breaking_space(character: char) -> bool {
    character == '\u{200b}' || character.is_whitespace() && !matches!(character, '\u{a0}' | '\u{2007}' | '\u{202f}')
}

/// Carriage returns, zero-width characters, variation selectors and byte order marks take no room. Other control
/// characters are left to the font, as old ones have pictures for them.
#[inline]
pub(super) fn is_invisible(character: char) -> bool {
    matches!(character, '\r' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}
