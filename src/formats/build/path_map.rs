//! Values by path.

use crate::assets::tidy;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Two spellings of one path are one key. Every such map shares one type of tree, which is slow to compile.
#[derive(Debug)]
pub(crate) struct PathMap<T> {
    indices: BTreeMap<PathBuf, usize>,
    values: Vec<T>,
}

impl<T> Default for PathMap<T> {
    fn default() -> Self {
        Self { indices: BTreeMap::new(), values: Vec::new() }
    }
}

impl<T> PathMap<T> {
    pub fn get(&self, path: &Path) -> Option<&T> {
        Some(&self.values[*self.indices.get(&tidy(path))?])
    }

    /// Keeps the value that a path has already, if it has one. Returns whether the path is new.
    pub fn add(&mut self, path: &Path, value: T) -> bool {
        let is_new = *self.indices.entry(tidy(path)).or_insert(self.values.len()) == self.values.len();
        if is_new {
            self.values.push(value);
        }
        is_new
    }

    /// The values, in the order in which they were added.
    pub fn values(&self) -> &[T] {
        &self.values
    }
}
