//! One file of saved data, which several copies of a game may share.

use crate::error::{Error, ErrorKind, Result};
use crate::game::{SavedChange, SavedData};
use crate::host::say;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub(super) struct SaveFile {
    path: PathBuf,
}

impl SaveFile {
    pub fn new(path: PathBuf) -> Self {
        Self { path }
    }

    /// The inner error is what is wrong with a damaged file, and the outer one is any other failure.
    pub fn read(&self) -> Result<Result<SavedData>> {
        match SavedData::load(&self.path) {
            Err(error) if error.kind() != ErrorKind::Invalid || !self.path.is_file() => Err(error),
            data => Ok(data),
        }
    }

    pub fn set_damage_aside(&self) -> Result<()> {
        if self.read()?.is_ok() {
            return Ok(());
        }
        let _lock = self.lock();
        self.read_or_set_aside().map(drop)
    }

    /// Reads the file afresh, so that what another copy of the game has saved meanwhile is kept.
    pub fn change(&self, changes: &[SavedChange]) -> Result<()> {
        let _lock = self.lock();
        let mut data = if self.path.exists() { self.read_or_set_aside()? } else { SavedData::default() };
        data.apply(changes);
        data.save(&self.path)
    }

    fn read_or_set_aside(&self) -> Result<SavedData> {
        self.read()?.or_else(|damage| self.set_aside(damage).map(|()| SavedData::default()))
    }

    fn set_aside(&self, damage: Error) -> Result<()> {
        let mut aside = self.path.with_extension("damaged");
        for number in 2_u64.. {
            if aside.symlink_metadata().is_err() {
                break;
            }
            aside = self.path.with_extension(format!("{number}.damaged"));
        }
        fs::rename(&self.path, &aside).map_err(|_| damage.clone())?;
        say(format_args!("{}", damage.with_cure(format!("it has been moved to {}", aside.display()))));
        Ok(())
    }

    /// Keeps other copies of the game waiting until the result is dropped. Where the file system has no locks, saving
    /// goes on without. The file itself cannot carry the lock, as each save replaces it.
    fn lock(&self) -> io::Result<File> {
        let folder = self.path.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        // Windows cannot lock a folder.
        let file = if cfg!(windows) { File::create(self.path.with_extension("lock")) } else { File::open(folder) }?;
        file.lock()?;
        Ok(file)
    }
}
