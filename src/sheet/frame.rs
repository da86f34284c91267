//! What a sheet's file says about its frames and their sequences.

use crate::anim::{Direction, Repeat};
use crate::sprite::Cell;
use crate::time::Span;

/// One entry of a [`Sheet`](crate::Sheet): a cell, and what the file says about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub(crate) cell: Cell,
    pub(crate) name: Option<String>,
    pub(crate) duration: Option<Span>,
    pub(crate) events: Vec<String>,
}

impl Frame {
    pub(crate) fn new(cell: Cell) -> Self {
        Self { cell, name: None, duration: None, events: Vec::new() }
    }

    /// The event that a cel's user data names, as `event:NAME`.
    pub(crate) fn event_in(user_data: &str) -> Option<&str> {
        user_data.trim().strip_prefix("event:").map(str::trim).filter(|name| !name.is_empty())
    }

    /// Its picture.
    pub fn cell(&self) -> &Cell {
        &self.cell
    }

    /// Its name, spelt as in the file.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// How long the file says that it shows.
    pub fn duration(&self) -> Option<Span> {
        self.duration
    }

    /// The events that every clip reports on reaching it.
    pub fn events(&self) -> impl Iterator<Item = &str> {
        self.events.iter().map(String::as_str)
    }
}

/// A named sequence of a sheet's frames, as a file describes it. The sheet has a clip for each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tag {
    pub(crate) name: String,
    pub(crate) frames: Vec<usize>,
    pub(crate) direction: Direction,
    pub(crate) repeat: Repeat,
}

impl Tag {
    /// Forward, for ever.
    pub(crate) fn new(name: impl Into<String>, frames: Vec<usize>) -> Self {
        Self { name: name.into(), frames, direction: Direction::Forward, repeat: Repeat::Forever }
    }
}
