//! Words with spans of colour and icons among them.

use crate::color::Color;
use crate::sprite::Cell;
use std::fmt::{Display, Write};
use std::ops::Range;

/// What an icon is among the characters: Unicode's object replacement character.
pub(super) const ICON: char = '\u{fffc}';

/// Words with spans of colour and icons among them. Make it once and keep it; [`Text`](crate::Text) draws it as it
/// does a string. [`Markup`](crate::Markup) makes one from a line that a writer has marked up.
///
/// Whatever is added is taken as it is, so a player's name cannot turn into a colour or an icon.
///
/// ```
/// use celblit::{Cell, Color, Framebuffer, Image, RichText, Text};
/// # let (name, key) = ("Ada", Cell::new(&Image::new((7, 7), Color::WHITE)));
/// let line = RichText::new().text(name).text(", take the ").colored("rusty key ", Color::hex(0xffcd75)).icon(&key);
/// let mut screen = Framebuffer::opaque((160, 40));
/// screen.draw_text(Text::new(&line).wrap(100), (4, 4));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RichText {
    words: String,
    /// The bytes at which the colour changes, in order. `None` goes back to the text's own.
    colors: Vec<(usize, Option<Color>)>,
    /// In order, each with the byte of its [`ICON`]. That character anywhere else is no icon.
    icons: Vec<(usize, Cell)>,
}

impl RichText {
    /// Starts with no words.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds words, or a number, in the colour of the [`Text`](crate::Text) that draws them.
    #[must_use]
    pub fn text(self, words: impl Display) -> Self {
        self.add(&words, None)
    }

    /// Adds words in a colour of their own.
    #[must_use]
    pub fn colored(self, words: impl Display, color: Color) -> Self {
        self.add(&words, Some(color))
    }

    /// Adds a picture that stands in the line as one character does, in its own colours.
    ///
    /// It is centred on the capitals as far as the line has room. One that is taller than the line makes that line
    /// taller. It is as wide as its untrimmed cell, and its pivot is ignored.
    #[must_use]
    pub fn icon(mut self, cell: &Cell) -> Self {
        self.icons.push((self.words.len(), cell.clone()));
        self.words.push(ICON);
        self
    }

    pub(super) fn add(mut self, words: &dyn Display, color: Option<Color>) -> Self {
        let start = self.words.len();
        // A `Display` that fails leaves what it had written, as it does in any other text.
        let _ = write!(self.words, "{words}");
        if self.words.len() > start && self.color_at(start) != color {
            self.colors.push((start, color));
        }
        self
    }

    pub(super) fn as_str(&self) -> &str {
        &self.words
    }

    pub(super) fn is_plain(&self) -> bool {
        self.colors.is_empty() && self.icons.is_empty()
    }

    /// The colour of the span that a byte is in, if it is in one.
    pub(super) fn color_at(&self, byte: usize) -> Option<Color> {
        self.colors[..self.colors.partition_point(|change| change.0 <= byte)].last()?.1
    }

    pub(super) fn icons_in(&self, bytes: Range<usize>) -> impl Iterator<Item = &Cell> {
        let first = self.icons.partition_point(|icon| icon.0 < bytes.start);
        self.icons[first..].iter().take_while(move |icon| icon.0 < bytes.end).map(|icon| &icon.1)
    }
}
