//! `celblit golden accept` and `reject`.

use super::entry::{Entry, Kind};
use super::store::Store;
use crate::terminal::say;
use celblit::Error;
use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;

pub fn accept(store: &Store, names: &[String]) -> Result<(), Error> {
    let chosen = choose(store, names)?;
    refuse_namesakes(store, &chosen)?;
    settle(&chosen, "accepted", Entry::accept)
}

pub fn reject(store: &Store, names: &[String]) -> Result<(), Error> {
    settle(&choose(store, names)?, "rejected", Entry::reject)
}

fn settle(chosen: &[Entry], done: &str, action: fn(&Entry) -> Result<(), Error>) -> Result<(), Error> {
    if chosen.is_empty() {
        return say("nothing is pending");
    }
    chosen.iter().try_for_each(|entry| {
        action(entry)?;
        say(format_args!("{done} {}", entry.golden().display()))
    })
}

/// The pending changes that the names mean; with no names, all. Every name is checked before anything is changed.
fn choose(store: &Store, names: &[String]) -> Result<Vec<Entry>, Error> {
    let pending = store.pending()?;
    let mut chosen = vec![names.is_empty(); pending.len()];
    for name in names {
        select(&pending, name)?.into_iter().for_each(|index| chosen[index] = true);
    }
    Ok(pending.into_iter().zip(chosen).filter_map(|(entry, chosen)| chosen.then_some(entry)).collect())
}

/// It is an error to add a golden that would be the same file as a different one on Windows and macOS.
fn refuse_namesakes(store: &Store, chosen: &[Entry]) -> Result<(), Error> {
    let key = |entry: &Entry| entry.golden().to_string_lossy().to_lowercase();
    let mut taken: HashMap<String, PathBuf> = store.accepted()?.iter().map(|it| (key(it), it.golden())).collect();
    for entry in chosen.iter().filter(|entry| entry.kind != Kind::Replay && !entry.golden().exists()) {
        let other = taken.insert(key(entry), entry.pending());
        if let Some(other) = other.filter(|other| fs::read(other).ok() != fs::read(entry.pending()).ok()) {
            let (one, other) = (entry.pending(), other.display());
            let cause = format!("{} and {other} differ, but would be one file on Windows and macOS", one.display());
            return Err(Error::new(cause).with_cure("give each its own name, or delete one"));
        }
    }
    Ok(())
}

/// The entries that a name means. It is only ever compared with what was found, and never made into a path.
fn select(pending: &[Entry], name: &str) -> Result<Vec<usize>, Error> {
    const MOST_LISTED: usize = 40;
    let matching = |test: &dyn Fn(&Entry) -> bool| (0..pending.len()).filter(|&i| test(&pending[i])).collect();
    let mut found: Vec<usize> = matching(&|entry| entry.is_called(name));
    if found.is_empty() {
        let folder = format!("{}/", name.trim_end_matches('/'));
        found = matching(&|entry| entry.name.starts_with(&folder));
    }
    if found.is_empty() {
        let mut names: Vec<&str> = pending.iter().map(|entry| &*entry.name).take(MOST_LISTED).collect();
        names.extend((pending.len() > MOST_LISTED).then_some("and more"));
        let cure = if names.is_empty() { "nothing is".into() } else { format!("these are: {}", names.join(", ")) };
        return Err(Error::new(format!("{name:?} is not pending")).with_cure(cure));
    }
    // A picture, a sound and a replay of one name belong together, but two of a kind are a choice for the user.
    for entry in found.iter().map(|&index| &pending[index]) {
        let first = found.iter().map(|&index| &pending[index]).find(|first| first.kind == entry.kind).unwrap_or(entry);
        if first.folder.path != entry.folder.path {
            let (one, other) = (first.folder.path.display(), entry.folder.path.display());
            let error = Error::new(format!("{name:?} is pending in both {one} and {other}"));
            return Err(error.with_cure("choose with --dir"));
        }
    }
    Ok(found)
}
