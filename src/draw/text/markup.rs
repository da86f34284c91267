//! Reads lines that a writer has marked up.

use super::RichText;
use crate::color::Color;
use crate::error::{Error, Result, list_names};
use crate::sprite::Cell;
use std::fmt::Display;

/// The tags that a game's writing may use. It turns lines from a file, a map or a translation into [`RichText`].
///
/// | Written | Means |
/// | --- | --- |
/// | `[gold]words[/]` | A span in a named colour. Spans nest, and one that is left open runs to the end. |
/// | `[#ff8800]words[/]` | A span in any colour. |
/// | `[key]`, `[name]` | A named icon; named words. |
/// | `[[` | A `[`. |
///
/// Give a player's name to [`Markup::with_text`], and never format it into the line: there it stays text, whatever
/// brackets it has.
///
/// ```
/// use celblit::{Color, Markup, RichText};
/// let gold = Color::hex(0xffcd75);
/// let markup = Markup::new().with_color("gold", gold).with_text("name", "[gold]Ada");
/// let line = markup.parse("[name], take the [gold]key[/]!")?;
/// assert_eq!(line, RichText::new().text("[gold]Ada, take the ").colored("key", gold).text("!"));
/// # Ok::<(), celblit::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Markup {
    tags: Vec<(String, Tag)>,
}

#[derive(Clone, Debug)]
enum Tag {
    Color(Color),
    Icon(Cell),
    Text(String),
}

impl Markup {
    /// Starts with no names.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes `[name]` start a span of this colour, which `[/]` or `[/name]` ends.
    #[must_use]
    pub fn with_color(self, name: &str, color: Color) -> Self {
        self.with(name, Tag::Color(color))
    }

    /// Makes `[name]` stand for this [icon](RichText::icon).
    #[must_use]
    pub fn with_icon(self, name: &str, cell: &Cell) -> Self {
        self.with(name, Tag::Icon(cell.clone()))
    }

    /// Makes `[name]` stand for these words, or this number, which are never read as markup.
    #[must_use]
    pub fn with_text(self, name: &str, words: impl Display) -> Self {
        self.with(name, Tag::Text(words.to_string()))
    }

    /// A name that is given again takes its new meaning.
    fn with(mut self, name: &str, tag: Tag) -> Self {
        self.tags.retain(|known| known.0 != name);
        self.tags.push((name.to_owned(), tag));
        self
    }

    /// Reads a line, or several. It is an error if a tag is unknown, lacks its `]`, or ends a span that is not open.
    pub fn parse(&self, source: &str) -> Result<RichText> {
        let mut text = RichText::new();
        let mut open_spans: Vec<(&str, Color)> = Vec::new();
        let mut rest = source;
        loop {
            let color = open_spans.last().map(|span| span.1);
            let Some((words, tag)) = rest.split_once('[') else { return Ok(text.add(&rest, color)) };
            text = text.add(&words, color);
            if let Some(after) = tag.strip_prefix('[') {
                (text, rest) = (text.add(&'[', color), after);
                continue;
            }
            let here = |error: Error| error.at(format!("the text {:?}", excerpt(&rest[words.len()..])));
            let unfinished = || Error::invalid("a [ has no ]").with_cure("finish the tag, or write [[ for a bracket");
            let (name, after) = tag.split_once(']').ok_or_else(|| here(unfinished()))?;
            if let Some(ended) = name.strip_prefix('/') {
                end_span(open_spans.pop().map(|span| span.0), ended).map_err(here)?;
            } else if name.starts_with('#') {
                open_spans.push((name, name.parse().map_err(here)?));
            } else {
                match self.tag(name).map_err(here)? {
                    Tag::Color(color) => open_spans.push((name, *color)),
                    Tag::Icon(cell) => text = text.icon(cell),
                    Tag::Text(words) => text = text.add(words, color),
                }
            }
            rest = after;
        }
    }

    fn tag(&self, name: &str) -> Result<&Tag> {
        self.tags.iter().find(|known| known.0 == name).map(|known| &known.1).ok_or_else(|| {
            let names = list_names(self.tags.iter().map(|known| known.0.as_str()));
            Error::invalid(format!("there is no such tag; the markup has {names}"))
                .with_cure("name it with Markup::with_color, with_icon or with_text, or write [[ for a bracket")
        })
    }
}

/// Checks that `[/ended]` may end the innermost span, whose name is `open`.
fn end_span(open: Option<&str>, ended: &str) -> Result<()> {
    match open {
        Some(open) if ended.is_empty() || ended == open => Ok(()),
        Some(open) => Err(Error::invalid(format!("the span that is open is [{open}]")).with_cure("end it with [/]")),
        None => Err(Error::invalid("no span is open").with_cure("remove the tag, or start a colour before it")),
    }
}

/// Enough of the start of some words to find them by.
fn excerpt(words: &str) -> &str {
    &words[..words.floor_char_boundary(32)]
}
