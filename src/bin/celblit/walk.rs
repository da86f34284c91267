//! Finding files below a folder.

use celblit::Error;
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

/// What to do with a link to a folder.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Links {
    /// Go in, unless it leads back to a folder that it lies in.
    Follow,
    Skip,
}

/// The files below `root`, relative to it and in order.
pub fn files_below(root: &Path, links: Links) -> Result<Vec<PathBuf>, Error> {
    let mut walk = Walk { root, links, files: Vec::new(), trail: Vec::new(), visits: HashMap::new() };
    walk.enter(Path::new(""))?;
    walk.files.sort();
    Ok(walk.files)
}

struct Walk<'a> {
    root: &'a Path,
    links: Links,
    files: Vec<PathBuf>,
    /// Where the folders on the way to this one really are.
    trail: Vec<PathBuf>,
    visits: HashMap<PathBuf, u32>,
}

impl Walk<'_> {
    /// A dozen folders that all link to each other have no cycle in a billion paths.
    const MOST_VISITS: u32 = 100;

    fn enter(&mut self, folder: &Path) -> Result<(), Error> {
        let path = self.root.join(folder);
        let blame = |error| Error::from(error).in_file(&path);
        let real = path.canonicalize().map_err(blame)?;
        if self.trail.iter().any(|outer| outer.starts_with(&real)) {
            return Ok(());
        }
        let visits = self.visits.entry(real.clone()).or_default();
        *visits += 1;
        if *visits > Self::MOST_VISITS {
            let cause = format!("links lead to this folder in more than {} ways", Self::MOST_VISITS);
            return Err(Error::new(cause).with_cure("remove some of them").in_file(real));
        }
        self.trail.push(real);
        for entry in fs::read_dir(&path).and_then(Iterator::collect::<Result<Vec<_>, _>>).map_err(blame)? {
            let name = folder.join(entry.file_name());
            if !entry.path().is_dir() {
                self.files.push(name);
            } else if self.links == Links::Follow || !entry.file_type().map_err(blame)?.is_symlink() {
                self.enter(&name)?;
            }
        }
        self.trail.pop();
        Ok(())
    }
}
