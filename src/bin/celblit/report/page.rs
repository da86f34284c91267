//! The page itself: an index, and a card for each change.

use super::html::escape;
use celblit::{Error, Rect};
use std::fmt::Display;
use std::path::Path;

/// What all the cards of a page may spend together on their [`Change::extras`].
pub const EXTRA_BYTES: usize = 5_000_000;

pub struct Card {
    pub name: String,
    /// Its folder, or nothing.
    pub place: String,
    /// Commands for the reader to copy.
    pub commands: Vec<String>,
    pub change: Change,
}

pub struct Change {
    pub kind: Kind,
    pub summary: String,
    /// What to zoom in on.
    pub bounds: Rect,
    /// The HTML that is always shown.
    pub body: String,
    /// HTML that is shown as far as there is room, the most useful first.
    pub extras: Vec<String>,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Changed,
    Added,
    Removed,
    Equal,
    Unreadable,
}

impl Kind {
    /// The word on the badge, which is its class in the style sheet too.
    fn word(self) -> &'static str {
        match self {
            Self::Changed => "changed",
            Self::Added => "added",
            Self::Removed => "removed",
            Self::Equal => "equal",
            Self::Unreadable => "unreadable",
        }
    }
}

impl Change {
    pub fn in_words(kind: Kind, summary: impl Display) -> Self {
        Self { kind, summary: summary.to_string(), bounds: Rect::default(), body: String::new(), extras: Vec::new() }
    }

    pub fn unreadable(error: Error) -> Self {
        Self::in_words(Kind::Unreadable, error)
    }
}

pub fn write(out: &Path, title: &str, cards: &[Card]) -> Result<(), Error> {
    let share = EXTRA_BYTES / cards.iter().filter(|card| !card.change.extras.is_empty()).count().max(1);
    let mut index = String::new();
    let mut sections = String::new();
    for (number, card) in cards.iter().enumerate() {
        let (kind, name) = (card.change.kind.word(), escape(&card.name));
        index += &format!(r##"<a href="#change-{number}" class="{kind}">{name}</a>"##);
        sections += &section(number, card, share);
    }
    let page = format!(
        include_str!("page.html"),
        title = escape(title),
        style = include_str!("page.css"),
        index = index,
        cards = sections,
        script = include_str!("page.js"),
    );
    celblit::tools::__write_file(out, page.as_bytes())
}

fn section(number: usize, card: &Card, mut room: usize) -> String {
    let Change { kind, summary, bounds: Rect { x, y, width, height }, body, extras } = &card.change;
    let fits = |extra: &&String| room.checked_sub(extra.len()).map(|left| room = left).is_some();
    let extras: String = extras.iter().filter(fits).map(String::as_str).collect();
    let commands: String = card.commands.iter().map(|command| format!("<code>{}</code>", escape(command))).collect();
    let (kind, name, place, summary) = (kind.word(), escape(&card.name), escape(&card.place), escape(summary));
    format!(
        r#"<section id="change-{number}" class="{kind}" data-bounds="{x} {y} {width} {height}">
<h2>{name} <span class="badge">{kind}</span> <small>{place}</small></h2>
<p>{summary}</p>
{body}{extras}
<footer>{commands}<output></output></footer>
</section>
"#
    )
}
