//! Words and how to write them.

use super::layout::Layout;
use super::rich::RichText;
use super::words::Words;
use crate::color::{Color, share_to_byte};
use crate::geometry::{Number, Size, snap};
use crate::sheet::Font;
use std::fmt;

/// Which point of each line of [`Text`] lands on the position that it is drawn at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Align {
    /// The line starts there.
    #[default]
    Left,
    /// The line's middle is there.
    Center,
    /// The line ends there.
    Right,
}

/// Words and how to write them: a short-lived value, made where it is drawn.
///
/// It is made from a `&str`, a `&String`, a [`&RichText`](RichText) or `format_args!`, which allocates nothing for up to
/// 2,048 bytes. At first it is white, in the built-in font. The order of the calls does not matter.
///
/// ```
/// use celblit::{Align, Color, Framebuffer, Size, Text};
/// let mut screen = Framebuffer::opaque(Size::SCREEN);
/// let score = 1200;
/// screen.draw_text(format_args!("Score {score}"), (8, 8));
/// screen.draw_text(Text::new("GAME OVER").scale(4).bold(true).align(Align::Center).outline(Color::BLACK), (320, 150));
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use = "text shows only when it is passed to `draw_text`"]
pub struct Text<'a> {
    pub(super) words: Words<'a>,
    /// The bytes of the words at which it starts and ends, if it is a page or a glyph of a longer text.
    pub(super) part: Option<(usize, usize)>,
    pub(super) font: &'a Font,
    pub(super) color: Color,
    pub(super) opacity: u8,
    pub(super) scale: i64,
    pub(super) bold: bool,
    pub(super) align: Align,
    pub(super) wrap: Option<i64>,
    pub(super) line_spacing: i64,
    pub(super) outline: Option<Color>,
    pub(super) shadow: Option<Color>,
    pub(super) reveal: Option<usize>,
}

impl<'a> Text<'a> {
    /// Text from a `&str`, a `&String`, a [`&RichText`](RichText) or `format_args!`. A `\n` starts a new line.
    pub fn new(words: impl Into<Self>) -> Self {
        words.into()
    }

    fn of(words: Words<'a>) -> Self {
        Self {
            words,
            part: None,
            font: Font::builtin(),
            color: Color::WHITE,
            opacity: 255,
            scale: 1,
            bold: false,
            align: Align::Left,
            wrap: None,
            line_spacing: 0,
            outline: None,
            shadow: None,
            reveal: None,
        }
    }

    /// Uses this font in place of the built-in one.
    pub fn font(self, font: &'a Font) -> Self {
        Self { font, ..self }
    }

    /// Multiplies the glyphs, alpha too, by `color`: white glyphs become that colour. The coloured spans and the
    /// icons of a [`RichText`] keep their own.
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Fades it with its outline and shadow: 0 is invisible and 1 leaves it as it is.
    pub fn opacity(self, opacity: impl Number) -> Self {
        Self { opacity: share_to_byte(opacity.to_f64()), ..self }
    }

    /// Makes each pixel of the font `factor` pixels wide and high, those of the outline and shadow too.
    pub fn scale(self, factor: u32) -> Self {
        Self { scale: factor.into(), ..self }
    }

    /// Thickens each glyph by one pixel of the font to the right, if `bold` is true.
    pub fn bold(self, bold: bool) -> Self {
        Self { bold, ..self }
    }

    /// Chooses which point of each line lands on the position.
    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Breaks lines so that none is wider than `width` pixels of the screen: at spaces and after hyphens, or within a
    /// word that is too long for a line of its own.
    pub fn wrap(self, width: impl Number) -> Self {
        Self { wrap: width.to_pixel(), ..self }
    }

    /// Adds pixels of the font between lines. A negative number brings them closer.
    pub fn line_spacing(self, pixels: impl Number) -> Self {
        Self { line_spacing: snap(pixels).clamp(i16::MIN.into(), i16::MAX.into()).into(), ..self }
    }

    /// Surrounds the glyphs with one pixel of the font, corners included.
    pub fn outline(self, color: Color) -> Self {
        Self { outline: Some(color), ..self }
    }

    /// Puts the shape of the glyphs and their outline behind them, one pixel of the font to the right and down.
    pub fn shadow(self, color: Color) -> Self {
        Self { shadow: Some(color), ..self }
    }

    /// Shows only the first so many characters, spaces and line breaks counted, each where it stands in the whole text.
    /// So a dialogue box can type its words out, and none jumps to the next line.
    pub fn reveal(self, characters: impl Number) -> Self {
        Self { reveal: Some(characters.to_f64() as usize), ..self }
    }

    /// The width of its longest line and the height of all its lines, in pixels of the screen, however much is
    /// revealed. An outline and a shadow reach beyond that.
    pub fn size(self) -> Size {
        if self.scale == 0 {
            return Size::default();
        }
        let (width, height) = self.words.read(|words| Layout::new(&self).measure(words));
        (width.saturating_mul(self.scale), height.saturating_mul(self.scale)).into()
    }
}

impl<'a> From<&'a str> for Text<'a> {
    fn from(words: &'a str) -> Self {
        Self::of(Words::Plain(words))
    }
}

impl<'a> From<&'a String> for Text<'a> {
    fn from(words: &'a String) -> Self {
        words.as_str().into()
    }
}

impl<'a> From<fmt::Arguments<'a>> for Text<'a> {
    fn from(arguments: fmt::Arguments<'a>) -> Self {
        Self::of(arguments.as_str().map_or(Words::Formatted(arguments), Words::Plain))
    }
}

impl<'a> From<&'a RichText> for Text<'a> {
    fn from(words: &'a RichText) -> Self {
        Self::of(if words.is_plain() { Words::Plain(words.as_str()) } else { Words::Rich(words) })
    }
}
