//! What a game keeps from one run to the next.

use super::quoted::{Quoted, words};
use super::replay::read_text;
use crate::assets::Assets;
use crate::error::{Error, ErrorKind, Result};
use crate::files::write_synced;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::Path;
use std::str::FromStr;

/// Named values that outlive a run, such as a high score. Anything that prints and parses can be one.
///
/// A game reads them from [`Setup::saved`](crate::Setup::saved) and changes them through
/// [`Tick::saved`](crate::Tick::saved). Only a player's own run in a window keeps them on disk.
///
/// ```
/// let mut saved = celblit::SavedData::default();
/// saved.set("best", 1200);
/// assert_eq!(saved.get("best"), Some(1200));
/// assert_eq!(saved.get::<String>("name"), None);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SavedData {
    values: BTreeMap<String, String>,
}

/// A name with its new value, or with none if it was removed.
pub(crate) type SavedChange = (String, Option<String>);

impl SavedData {
    /// Reads what [`SavedData::save`] wrote, for a loop of your own. A file that does not exist yet holds nothing.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let text = match read_text(&Assets::default(), path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::default()),
            text => text?,
        };
        Self::parse(&text).map_err(|error| error.in_file(path).with_cure("mend it, or delete the file"))
    }

    pub(crate) fn parse(text: &str) -> Result<Self> {
        let mut saved = Self::default();
        for (index, line) in text.lines().enumerate() {
            saved.read_line(line).map_err(|error| error.at(format!("line {}", index + 1)))?;
        }
        Ok(saved)
    }

    fn read_line(&mut self, line: &str) -> Result<()> {
        match &words(line)?[..] {
            [] => {}
            [name, value] => self.set(name, value),
            _ => return Err(Error::invalid("this is not a name and a value")),
        }
        Ok(())
    }

    /// Writes a text file, whole or not at all, and waits until it is on the disk.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        write_synced(path.as_ref(), self.text().as_bytes())
    }

    /// A value, unless it is missing or does not parse as a `T`.
    pub fn get<T: FromStr>(&self, name: &str) -> Option<T> {
        self.values.get(name)?.parse().ok()
    }

    /// Adds or replaces a value.
    pub fn set(&mut self, name: &str, value: impl Display) {
        self.values.insert(name.to_owned(), value.to_string());
    }

    /// Forgets a value.
    pub fn remove(&mut self, name: &str) {
        self.values.remove(name);
    }

    /// What has to be done to `old` to make it this, in order of the names.
    pub(crate) fn changes_since(&self, old: &Self) -> Vec<SavedChange> {
        let set = self.values.iter().filter(|&(name, value)| old.values.get(name) != Some(value));
        let removed = old.values.keys().filter(|&name| !self.values.contains_key(name));
        let mut names: Vec<&String> = set.map(|(name, _)| name).chain(removed).collect();
        names.sort_unstable();
        names.into_iter().map(|name| (name.clone(), self.values.get(name).cloned())).collect()
    }

    #[cfg_attr(not(feature = "__native"), allow(dead_code, reason = "only a host that stores needs it"))]
    pub(crate) fn apply(&mut self, changes: &[SavedChange]) {
        for (name, value) in changes {
            match value {
                Some(value) => self.set(name, value),
                None => self.remove(name),
            }
        }
    }

    pub(crate) fn text(&self) -> String {
        self.lines().map(|line| line + "\n").collect()
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = String> {
        self.values.iter().map(|(name, value)| format!("{} {}", Quoted(name), Quoted(value)))
    }
}
