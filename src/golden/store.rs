//! Where a golden and its pending files are.

use crate::error::{Error, Result};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// What a golden holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Medium {
    Picture,
    #[cfg(feature = "sound")]
    Sound,
}

impl Medium {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Picture => "picture",
            #[cfg(feature = "sound")]
            Self::Sound => "sound",
        }
    }

    fn ending(self) -> &'static str {
        match self {
            Self::Picture => ".png",
            #[cfg(feature = "sound")]
            Self::Sound => ".wav",
        }
    }
}

pub(super) struct Files {
    pub name: String,
    pub golden: PathBuf,
    pub new: PathBuf,
    /// A picture of how the two differ. A sound has none.
    pub diff: Option<PathBuf>,
    folder: PathBuf,
    ending: &'static str,
}

impl Files {
    pub fn locate(folder: &Path, name: &str, medium: Medium) -> Result<Self> {
        let ending = medium.ending();
        let name = name.strip_suffix(ending).unwrap_or(name);
        check_name(name)?;
        let file =
            |mark| format!("{name}{mark}{ending}").split('/').fold(folder.to_owned(), |path, part| path.join(part));
        let diff = (medium == Medium::Picture).then(|| file(".diff"));
        Ok(Self { name: name.into(), golden: file(""), new: file(".new"), diff, folder: folder.into(), ending })
    }

    /// What an earlier failure left must not be accepted once the test has moved on.
    pub fn clear_pending(&self) -> Result<()> {
        remove(&self.new)?;
        self.diff.as_deref().map_or(Ok(()), remove)
    }

    /// A golden whose name differs from this one's only in case.
    pub fn namesake(&self) -> Option<PathBuf> {
        let mut found = vec![self.folder.clone()];
        for part in format!("{}{}", self.name, self.ending).to_lowercase().split('/') {
            let entries = found.iter().flat_map(fs::read_dir).flatten().flatten();
            let alike = entries.filter(|entry| entry.file_name().to_string_lossy().to_lowercase() == part);
            found = alike.map(|entry| entry.path()).collect();
        }
        found.into_iter().find(|path| *path != self.golden)
    }
}

pub(super) fn remove(path: &Path) -> Result<()> {
    // A read-only checkout refuses to remove even what is not there.
    match path.exists().then(|| fs::remove_file(path)) {
        Some(Err(error)) if error.kind() != ErrorKind::NotFound => {
            Err(Error::from(error).at("cannot be removed").in_file(path))
        }
        _ => Ok(()),
    }
}

/// Allows only what is one and the same file below the folder on every system, and needs no quotes in a shell.
fn check_name(name: &str) -> Result<()> {
    let is_device = |part: &str| match part.split('.').next().unwrap_or(part).as_bytes() {
        b"con" | b"prn" | b"aux" | b"nul" => true,
        [kind @ .., b'1'..=b'9'] => kind == b"com" || kind == b"lpt",
        _ => false,
    };
    let is_plain = |part: &str| {
        part.starts_with(|c: char| c.is_alphanumeric() || c == '_')
            && !part.ends_with('.')
            && part.chars().all(|c| c.is_alphanumeric() || "_-.+@".contains(c))
    };
    let lower = name.to_ascii_lowercase();
    let cure = if !name.split('/').all(is_plain) {
        "use letters, digits, _ and -, with / between folders; it must stay inside the goldens folder"
    } else if lower.ends_with(".new") || lower.ends_with(".diff") {
        "the endings .new and .diff are kept for pending files"
    } else if lower.split('/').any(is_device) {
        "Windows keeps that name for a device"
    } else {
        return Ok(());
    };
    Err(Error::invalid(format!("{name:?} cannot be the name of a golden")).with_cure(cure))
}
