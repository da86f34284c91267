//! Finding the goldens and the replays of a package, and what is pending among them.

use super::entry::{Entry, Folder, Kind};
use crate::walk::{Links, files_below};
use celblit::{Error, Replay};
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Store {
    folders: Vec<Folder>,
    /// The replays that have new checksums waiting.
    pending_replays: Vec<Entry>,
    has_replays: bool,
}

impl Store {
    /// As [`Store::search`], but it is an error to find nothing.
    pub fn find(asked: Option<&Path>) -> Result<Self, Error> {
        let store = Self::search(asked)?;
        match asked {
            _ if !store.folders.is_empty() || store.has_replays => Ok(store),
            Some(path) => Err(Error::new("there is no such folder").with_cure("check --dir").in_file(path)),
            None => Err(Error::new("there is no tests/goldens folder here")
                .with_cure("run this in your package after its tests, or name the folder with --dir")),
        }
    }

    /// The folder that was asked for. Or else, below the nearest folder with a `Cargo.toml`, each `tests/goldens` and
    /// every replay.
    pub fn search(asked: Option<&Path>) -> Result<Self, Error> {
        let steps_up = std::env::current_dir()?.ancestors().position(|folder| folder.join("Cargo.toml").is_file());
        let package = || std::iter::repeat_n("..", steps_up.unwrap_or(0)).collect();
        let mut store = Self::default();
        let mut found = Vec::from_iter(asked.filter(|path| path.is_dir()).map(PathBuf::from));
        let mut waiting = vec![asked.map_or_else(package, PathBuf::from)];
        while let Some(folder) = waiting.pop() {
            found.extend(Some(folder.join("tests").join("goldens")).filter(|path| asked.is_none() && path.is_dir()));
            for entry in fs::read_dir(folder.join(".")).into_iter().flatten().flatten() {
                let name = entry.file_name();
                let skipped = name.as_encoded_bytes().starts_with(b".") || name == "target" || name == "node_modules";
                if !skipped && entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    waiting.push(folder.join(name));
                } else if let Some(name) = name.to_str() {
                    store.look_for_replay(&folder, name, asked.is_some());
                }
            }
        }
        found.sort();
        let needs_naming = asked.is_some() || found.len() > 1;
        store.folders = found.into_iter().map(|path| Folder { path, needs_naming }).collect();
        store.pending_replays.sort_by_key(Entry::golden);
        Ok(store)
    }

    fn look_for_replay(&mut self, folder: &Path, file: &str, needs_naming: bool) {
        let is_replay = |name: &&str| name.ends_with(".replay") || Replay::load(folder.join(name)).is_ok();
        let pending = file.strip_suffix(Kind::Replay.endings()[1]).filter(is_replay);
        self.has_replays |= pending.is_some() || file.ends_with(".replay");
        self.pending_replays.extend(pending.map(|name| Entry {
            kind: Kind::Replay,
            folder: Folder { path: folder.into(), needs_naming },
            name: name.into(),
        }));
    }

    /// The goldens and the replays that have a change waiting.
    pub fn pending(&self) -> Result<Vec<Entry>, Error> {
        let mut entries = self.entries(Links::Follow, |file, endings| file.strip_suffix(endings[1]))?;
        // Links can give one file several names, and it can be accepted only once. Its own name is the one to keep.
        let real = |entry: &Entry| entry.pending().canonicalize().unwrap_or_else(|_| entry.pending());
        let direct = self.entries(Links::Skip, |file, endings| file.strip_suffix(endings[1]))?;
        let mut seen: HashSet<PathBuf> = direct.iter().map(real).collect();
        let direct: HashSet<PathBuf> = direct.iter().map(Entry::pending).collect();
        entries.retain(|entry| direct.contains(&entry.pending()) || seen.insert(real(entry)));
        entries.extend_from_slice(&self.pending_replays);
        Ok(entries)
    }

    /// The goldens that exist. A linked folder is left out, as it may belong to another package.
    pub fn accepted(&self) -> Result<Vec<Entry>, Error> {
        self.entries(Links::Skip, |file, endings| {
            file.strip_suffix(endings[0]).filter(|_| !endings[1..].iter().any(|ending| file.ends_with(ending)))
        })
    }

    fn entries(
        &self,
        links: Links,
        name_of: for<'a> fn(&'a str, &[&str]) -> Option<&'a str>,
    ) -> Result<Vec<Entry>, Error> {
        let mut entries = Vec::new();
        for folder in &self.folders {
            for file in files_below(&folder.path, links)? {
                let Some(parts) = file.iter().map(|part| part.to_str()).collect::<Option<Vec<_>>>() else { continue };
                if parts.iter().any(|part| part.starts_with('.')) {
                    continue;
                }
                for kind in [Kind::Picture, Kind::Sound] {
                    let name = name_of(&parts.join("/"), kind.endings()).map(str::to_owned);
                    entries.extend(name.map(|name| Entry { kind, folder: folder.clone(), name }));
                }
            }
        }
        Ok(entries)
    }
}
