//! What a load found on disk, to tell later whether it would now find something else.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

/// The files that a load read, the folders that it listed, and the paths where it found nothing.
#[derive(Debug, Default)]
pub(crate) struct Dependencies(Mutex<BTreeMap<PathBuf, Option<Fingerprint>>>);

/// One of the [`Dependencies`], as it was last seen. A path that led to nothing has no fingerprint.
#[derive(Clone, Debug)]
pub(crate) struct Dependency {
    path: PathBuf,
    fingerprint: Option<Fingerprint>,
}

/// What the system says of a file, which changes when the file does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Fingerprint {
    length: u64,
    modified: Option<SystemTime>,
    /// These tell of a new file that was given the old one's time, and of a change of permissions.
    #[cfg(unix)]
    inode_and_change: (u64, i64, i64),
}

impl Dependencies {
    /// Call it before reading, so that a write during the read counts as a change.
    pub fn note(&self, path: PathBuf) {
        self.0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(path)
            .or_insert_with_key(|path| Fingerprint::of(path));
    }

    pub fn take(&self) -> Vec<Dependency> {
        let noted = std::mem::take(&mut *self.0.lock().unwrap_or_else(PoisonError::into_inner));
        noted.into_iter().map(|(path, fingerprint)| Dependency { path, fingerprint }).collect()
    }
}

impl Dependency {
    /// Looks again, and tells whether the path has changed since the last look.
    pub fn look(&mut self) -> bool {
        let fingerprint = Fingerprint::of(&self.path);
        std::mem::replace(&mut self.fingerprint, fingerprint) != fingerprint
    }
}

impl Fingerprint {
    fn of(path: &Path) -> Option<Self> {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        let metadata = fs::metadata(path).ok()?;
        Some(Self {
            length: metadata.len(),
            modified: metadata.modified().ok(),
            #[cfg(unix)]
            inode_and_change: (metadata.ino(), metadata.ctime(), metadata.ctime_nsec()),
        })
    }
}
