//! Files in memory: those that are embedded in the program, or those that were packed into its page.

use super::{EntryKind, tidy};
use crate::error::{Error, ErrorKind, Result, list_names};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Each file by its tidy path.
pub(super) type Files = BTreeMap<PathBuf, Cow<'static, [u8]>>;

pub(super) struct Memory {
    files: Arc<Files>,
    /// Where relative paths start, if the files are a page's and so stand in for a disk.
    packed_folder: Option<PathBuf>,
}

impl Memory {
    pub fn embedded(files: Files) -> Self {
        Self { files: Arc::new(files), packed_folder: None }
    }

    #[cfg(any(celblit_web, test))]
    pub fn packed(files: Arc<Files>, folder: PathBuf) -> Self {
        Self { files, packed_folder: Some(folder) }
    }

    pub fn read(&self, path: &Path) -> Result<&[u8]> {
        self.files.get(&self.key(path)).map(|bytes| &**bytes).ok_or_else(|| {
            let names = list_names(self.files.keys().filter_map(|name| name.to_str()));
            match self.packed_folder {
                None => Error::of_kind(ErrorKind::NotFound, "no such file is embedded")
                    .with_cure(format!("add it to the embedded files, which are: {names}")),
                Some(_) => Error::of_kind(ErrorKind::NotFound, "no such file is in this page")
                    .with_cure(format!("give its folder to `celblit web --assets`; the page's files are: {names}")),
            }
        })
    }

    pub fn kind(&self, path: &Path) -> Option<EntryKind> {
        let key = self.key(path);
        let first = self.files_under(&key).next()?;
        Some(if *first == key { EntryKind::File } else { EntryKind::Folder })
    }

    /// What is directly inside a folder. A folder in it is listed once for each of its files.
    pub fn list(&self, path: &Path) -> Vec<PathBuf> {
        let key = self.key(path);
        let depth = key.components().count();
        self.files_under(&key).filter_map(|file| Some(path.join(file.components().nth(depth)?))).collect()
    }

    pub fn cure_for_missing(&self, full_path: &Path) -> String {
        match self.packed_folder {
            None => format!("add {} to the embedded files", tidy(full_path).display()),
            Some(_) => format!("give the folder of {} to `celblit web --assets`", tidy(full_path).display()),
        }
    }

    pub fn full_path(&self, path: &Path) -> PathBuf {
        self.packed_folder.as_ref().map_or_else(|| path.to_owned(), |folder| folder.join(path))
    }

    fn key(&self, path: &Path) -> PathBuf {
        match &self.packed_folder {
            None => tidy(path),
            // A game that was built on Windows may have that system's paths, which `Path` does not split here.
            Some(folder) => tidy(Path::new(&folder.join(path).to_string_lossy().replace('\\', "/"))),
        }
    }

    /// The file at `key`, or those at any depth inside it.
    fn files_under<'a>(&'a self, key: &'a Path) -> impl Iterator<Item = &'a PathBuf> {
        self.files.range(key.to_owned()..).map(|(file, _)| file).take_while(move |file| file.starts_with(key))
    }
}

impl fmt::Debug for Memory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.packed_folder {
            None => f.debug_tuple("Assets::embedded").field(&self.files.keys()).finish(),
            Some(folder) => f.debug_tuple("Assets::folder").field(folder).finish(),
        }
    }
}
