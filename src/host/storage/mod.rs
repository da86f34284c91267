//! The player's saved data, in the system's folder for such things.
//!
//! A write waits for the disk, so a thread does it. That thread starts with the first change.

mod file;

use super::say;
use crate::error::Result;
use crate::game::{SavedChange, SavedData};
use file::SaveFile;
use std::env;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// How long after a failed write it is tried again.
const RETRY_PERIOD: Duration = Duration::from_secs(1);

pub(crate) struct Storage {
    /// `None` if the user has no home.
    file: Option<SaveFile>,
    writer: Option<(Sender<Vec<SavedChange>>, JoinHandle<()>)>,
    has_warned: bool,
}

impl Storage {
    /// Only reads, as the window may yet fail to open. A damaged file counts as empty.
    pub fn open(stem: &str) -> Result<(Self, SavedData)> {
        Self::at(data_folder().map(|folder| folder.join("celblit").join(format!("{stem}-saved.txt"))))
    }

    fn at(path: Option<PathBuf>) -> Result<(Self, SavedData)> {
        let file = path.map(SaveFile::new);
        let data = file.as_ref().map(SaveFile::read).transpose()?.and_then(Result::ok).unwrap_or_default();
        Ok((Self { file, writer: None, has_warned: false }, data))
    }

    /// Renames a damaged file, so that it neither stops the game nor is lost.
    pub fn set_damage_aside(&mut self) -> Result<()> {
        self.file.iter().try_for_each(SaveFile::set_damage_aside)
    }

    /// A full disk is reported, but is no reason to end the player's game.
    pub fn store(&mut self, changes: Vec<SavedChange>) {
        let Some(file) = &self.file else {
            if !std::mem::replace(&mut self.has_warned, true) {
                say(format_args!("nothing can be saved, as there is no home folder"));
            }
            return;
        };
        let (sender, _) = self.writer.get_or_insert_with(|| {
            let (sender, receiver) = mpsc::channel();
            let file = file.clone();
            (sender, thread::spawn(move || write_changes(&file, &receiver)))
        });
        // The thread outlives the sender.
        let _ = sender.send(changes);
    }
}

/// Waits for the last write, after a panic too.
impl Drop for Storage {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.writer.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}

fn write_changes(file: &SaveFile, receiver: &Receiver<Vec<SavedChange>>) {
    let mut unwritten: Vec<SavedChange> = Vec::new();
    let mut failing = false;
    loop {
        let received = receiver.recv_timeout(if failing { RETRY_PERIOD } else { Duration::MAX });
        let ending = received == Err(RecvTimeoutError::Disconnected);
        for changes in received.into_iter().chain(receiver.try_iter()) {
            // A game that saves on every tick to a full disk must not fill the memory as well.
            unwritten.retain(|(old, _)| changes.binary_search_by(|(name, _)| name.cmp(old)).is_err());
            unwritten.extend(changes);
        }
        let written = if unwritten.is_empty() { Ok(()) } else { file.change(&unwritten) };
        match &written {
            Ok(()) => unwritten.clear(),
            Err(error) if !failing => say(format_args!("{error}")),
            Err(_) => {}
        }
        failing = written.is_err();
        if ending {
            return;
        }
    }
}

/// The `dirs` crate gives other folders than these in places: on Windows it does not heed `APPDATA`.
fn data_folder() -> Option<PathBuf> {
    let from = |variable| env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
    let at_home = |folder| env::home_dir().map(|home| home.join(folder));
    if cfg!(windows) {
        from("APPDATA").or_else(|| at_home("AppData/Roaming"))
    } else if cfg!(target_os = "macos") {
        at_home("Library/Application Support")
    } else {
        from("XDG_DATA_HOME").or_else(|| at_home(".local/share"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;
    use std::path::Path;

    fn open(path: &Path) -> Storage {
        Storage::at(Some(path.into())).unwrap().0
    }

    fn set(name: &str, value: impl ToString) -> Vec<SavedChange> {
        vec![(name.into(), Some(value.to_string()))]
    }

    #[test]
    fn two_copies_of_a_game_keep_each_others_names() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("saved.txt");
        fs::write(&path, "gone 1\nold 2\n").unwrap();
        let mut copies = [open(&path), open(&path)];
        copies[0].store(vec![("gone".into(), None)]);
        for round in 0..20 {
            copies[0].store(set(&format!("a{round}"), round));
            copies[1].store(set(&format!("b{round}"), round));
        }
        drop(copies);
        let saved = SavedData::load(&path).unwrap();
        assert_eq!((saved.get::<u8>("gone"), saved.get("old")), (None, Some(2)));
        for round in 0..20 {
            assert_eq!(["a", "b"].map(|copy| saved.get(&format!("{copy}{round}"))), [Some(round); 2]);
        }
    }

    #[test]
    fn a_failed_write_is_tried_again_by_itself_and_at_the_end() {
        for ends_at_once in [true, false] {
            let folder = tempfile::tempdir().unwrap();
            let (obstacle, path) = (folder.path().join("celblit"), folder.path().join("celblit/saved.txt"));
            let mut storage = open(&path);
            fs::write(&obstacle, "").unwrap();
            storage.store(set("best", 1));
            storage.store(set("best", 2));
            thread::sleep(Duration::from_millis(50));
            fs::remove_file(&obstacle).unwrap();
            let _running = (!ends_at_once).then_some(storage);
            let written = (0..3000).any(|_| {
                thread::sleep(Duration::from_millis(if ends_at_once { 0 } else { 10 }));
                path.exists()
            });
            assert!(written);
            assert_eq!(fs::read_to_string(&path).unwrap(), "\"best\" \"2\"\n");
        }
    }

    #[test]
    fn every_damaged_file_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("saved.txt");
        let damaged: [(&[u8], _); 3] = [(b"best \"4", "damaged"), (&[0; 12], "2.damaged"), (b"a b c", "3.damaged")];
        for (bytes, _) in &damaged[..2] {
            fs::write(&path, bytes).unwrap();
            let (mut storage, data) = Storage::at(Some(path.clone())).unwrap();
            assert_eq!(data, SavedData::default());
            storage.set_damage_aside().unwrap();
        }
        let mut storage = open(&path);
        fs::write(&path, damaged[2].0).unwrap();
        storage.store(set("best", 5));
        drop(storage);
        for (bytes, ending) in damaged {
            assert_eq!(fs::read(path.with_extension(ending)).unwrap(), bytes);
        }
        assert_eq!(SavedData::load(&path).unwrap().get("best"), Some(5));
    }

    #[test]
    #[cfg(unix)]
    fn a_private_file_stays_private() {
        use std::os::unix::fs::PermissionsExt;
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("saved.txt");
        fs::write(&path, "best 1").unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
        open(&path).store(set("best", 2));
        assert_eq!(SavedData::load(&path).unwrap().get("best"), Some(2));
        assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600);
    }
}
