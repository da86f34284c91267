//! Writing files so that a failure never leaves half of one.
//!
//! The tempfile crate would replace only the choice of a name below: it neither follows links, nor writes into devices,
//! nor keeps a file's mode. It would also add five crates to the build that has no features.

use crate::error::{Error, Result};
use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

/// A file that takes the place of `path` only when it is committed. Dropped before that, it leaves nothing.
#[derive(Debug)]
pub(crate) struct AtomicFile {
    file: File,
    pending: PendingFile,
}

/// An [`AtomicFile`] that is written and closed, and waits to be committed.
#[derive(Debug)]
pub(crate) struct PendingFile {
    path: PathBuf,
    destination: PathBuf,
    /// `None` once committed, and for a device or pipe, which is written in place.
    temporary: Option<PathBuf>,
}

impl AtomicFile {
    /// Makes the folder if it is missing.
    pub fn create(path: &Path) -> Result<Self> {
        Self::open(path).map_err(|error| write_error(path, error))
    }

    /// A file that has all of `bytes`, and is still to be committed.
    pub fn holding(path: &Path, bytes: &[u8]) -> Result<Self> {
        let mut output = Self::create(path)?;
        output.file.write_all(bytes).map_err(|error| write_error(path, error))?;
        Ok(output)
    }

    fn open(path: &Path) -> io::Result<Self> {
        if cfg!(celblit_web) {
            return Err(io::Error::new(io::ErrorKind::Unsupported, "a browser has no disk"));
        }
        // Renaming over a link or a device would replace it, so follow the one and write into the other.
        let replaced = fs::metadata(path).ok();
        if replaced.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            let file = File::options().write(true).open(path)?;
            return Ok(Self {
                file,
                pending: PendingFile { path: path.into(), destination: path.into(), temporary: None },
            });
        }
        let destination = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let folder = destination.parent().unwrap_or(Path::new(""));
        fs::create_dir_all(folder)?;
        // Many files may be pending in one folder, and each would otherwise try the names of all those before it.
        let name = BuildHasherDefault::<DefaultHasher>::default().hash_one(&destination);
        let mut attempt = 0_u64;
        loop {
            let temporary = folder.join(format!(".celblit-{}-{name:x}-{attempt}.tmp", std::process::id()));
            match File::options().read(true).write(true).create_new(true).open(&temporary) {
                Ok(file) => {
                    // The mode is set before anything is written, so a private file is never open to others. Some file
                    // systems have no modes, and that is no reason to fail. On Windows the only one is "read-only".
                    if let Some(metadata) = replaced.filter(|_| cfg!(unix)) {
                        let _ = file.set_permissions(metadata.permissions());
                    }
                    return Ok(Self {
                        file,
                        pending: PendingFile { path: path.into(), destination, temporary: Some(temporary) },
                    });
                }
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => attempt += 1,
                Err(error) => return Err(error),
            }
        }
    }

    /// The file to write to. Pass its failures through [`write_error`].
    pub fn file(&mut self) -> &mut File {
        &mut self.file
    }

    pub fn close(self) -> PendingFile {
        self.pending
    }

    pub fn commit(self) -> Result<()> {
        self.close().commit()
    }
}

impl PendingFile {
    pub fn commit(mut self) -> Result<()> {
        if let Some(temporary) = &self.temporary {
            fs::rename(temporary, &self.destination).map_err(|error| write_error(&self.path, error))?;
            self.temporary = None;
        }
        Ok(())
    }
}

impl Drop for PendingFile {
    fn drop(&mut self) {
        if let Some(temporary) = &self.temporary {
            let _ = fs::remove_file(temporary);
        }
    }
}

/// As an [`AtomicFile`], for a write so long that the process may be killed during it. Until it is committed the file
/// has no name, so the system removes it however the process ends. That costs a copy.
#[derive(Debug)]
pub(crate) struct NamelessFile(AtomicFile);

impl NamelessFile {
    pub fn create(path: &Path) -> Result<Self> {
        let output = AtomicFile::create(path)?;
        // Some file systems will not let go of an open file's name. Then it is removed when this is dropped.
        let _ = output.pending.temporary.as_ref().map(fs::remove_file);
        Ok(Self(output))
    }

    pub fn file(&mut self) -> &mut File {
        self.0.file()
    }

    pub fn commit(mut self) -> Result<()> {
        let AtomicFile { file, pending } = &mut self.0;
        if pending.temporary.is_none() {
            return Ok(());
        }
        let mut named = AtomicFile::create(&pending.path)?;
        file.rewind().and_then(|()| io::copy(file, named.file())).map_err(|error| write_error(&pending.path, error))?;
        named.commit()
    }
}

#[cfg(celblit_web)]
thread_local! {
    /// The files that have been written in a browser, until the page hands them to the player as downloads.
    pub(crate) static WRITTEN: std::cell::RefCell<Vec<(PathBuf, Vec<u8>)>> = const { std::cell::RefCell::new(Vec::new()) };
}

#[cfg(celblit_web)]
pub(crate) fn write_atomic(path: &Path, bytes: &[u8]) -> Result<()> {
    WRITTEN.with_borrow_mut(|written| written.push((path.into(), bytes.into())));
    Ok(())
}

/// Replaces the file at `path` with `bytes`, whole or not at all.
#[cfg(not(celblit_web))]
pub(crate) fn write_atomic(path: &Path, bytes: &[u8]) -> Result<()> {
    AtomicFile::holding(path, bytes)?.commit()
}

/// As [`write_atomic`], and a power cut too leaves the old bytes or the new. It waits for the disk, so it can be slow.
pub(crate) fn write_synced(path: &Path, bytes: &[u8]) -> Result<()> {
    let output = AtomicFile::holding(path, bytes)?;
    if output.pending.temporary.is_none() {
        return Ok(());
    }
    // Without this, the new name could reach the disk before the bytes do.
    output.file.sync_all().map_err(|error| write_error(path, error))?;
    let folder = Path::new(".").join(&output.pending.destination).with_file_name("");
    output.commit()?;
    // This makes the new name last. Windows and some file systems cannot sync a folder, and the file is whole anyway.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

pub(crate) fn write_error(path: &Path, error: io::Error) -> Error {
    Error::from(error).at("cannot be written").in_file(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_abandoned_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/a.txt");
        write_atomic(&path, b"old").unwrap();
        AtomicFile::create(&path).unwrap().file().write_all(b"half").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
    }

    #[test]
    #[cfg(unix)]
    fn a_kill_would_leave_nothing_of_a_nameless_file() {
        let folder = tempfile::tempdir().unwrap();
        let (path, entries) = (folder.path().join("a.gif"), || fs::read_dir(&folder).unwrap().count());
        let mut output = NamelessFile::create(&path).unwrap();
        output.file().write_all(b"frames").unwrap();
        assert_eq!(entries(), 0);
        output.commit().unwrap();
        assert_eq!((fs::read(&path).unwrap(), entries()), (b"frames".into(), 1));
    }

    #[test]
    #[cfg(unix)]
    fn a_replaced_file_keeps_its_mode() {
        use std::os::unix::fs::PermissionsExt;
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.txt");
        for (write, mode) in [(write_atomic as fn(&Path, &[u8]) -> _, 0o600), (write_synced, 0o755)] {
            fs::write(&path, b"old").unwrap();
            fs::set_permissions(&path, fs::Permissions::from_mode(mode)).unwrap();
            write(&path, b"new").unwrap();
            assert_eq!(fs::read(&path).unwrap(), b"new");
            assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, mode);
        }
    }

    #[test]
    fn a_folder_in_the_way_is_named() {
        let folder = tempfile::tempdir().unwrap();
        let error = write_atomic(folder.path(), b"").unwrap_err();
        assert_eq!(error.file(), Some(folder.path()));
        assert!(error.to_string().contains("cannot be written"), "{error}");
    }
}
