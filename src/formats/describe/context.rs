//! What a reader is lent besides its file's content: the load's budget, and somewhere to leave warnings.

use crate::error::Error;
use crate::limits::Budget;
use std::path::Path;

pub(crate) struct Context<'a> {
    /// The file being read, as a path of its asset source.
    pub path: &'a Path,
    pub budget: &'a mut Budget,
    pub warnings: &'a mut Warnings,
}

/// Something that did not stop a load, but that `check` should tell.
#[derive(Clone, Debug)]
pub(crate) struct Warning {
    pub concern: Concern,
    /// Its place, its cause and its cure.
    pub details: Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Concern {
    /// Something hidden or unused could not be loaded, and was left out.
    LeftOut,
    UnknownKey,
    /// An image is not as its description says.
    ImageMismatch,
    Truncated,
}

#[derive(Debug, Default)]
pub(crate) struct Warnings(pub Vec<Warning>);

impl Warnings {
    /// Nobody reads more than this many, and a file could otherwise fill memory with them.
    const MOST: usize = 1000;

    pub fn add(&mut self, concern: Concern, details: Error) {
        if self.0.len() < Self::MOST {
            self.0.push(Warning { concern, details });
        }
    }
}
