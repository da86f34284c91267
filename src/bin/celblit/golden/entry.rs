//! One golden on disk, with the files that lie beside it while a change is pending.

use celblit::golden::{__compare_replays, Difference, Tolerance};
use celblit::{Error, Sound};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Picture,
    Sound,
    /// The checksums of a replay, which may lie anywhere and have any name.
    Replay,
}

impl Kind {
    /// What follows the name: in the golden, in its pending version, and in any other pending file.
    pub fn endings(self) -> &'static [&'static str] {
        match self {
            Self::Picture => &[".png", ".new.png", ".diff.png"],
            Self::Sound => &[".wav", ".new.wav"],
            Self::Replay => &["", ".new"],
        }
    }
}

#[derive(Clone)]
pub struct Folder {
    pub path: PathBuf,
    /// Whether a command needs `--dir` to mean this one.
    pub needs_naming: bool,
}

#[derive(Clone)]
pub struct Entry {
    pub kind: Kind,
    pub folder: Folder,
    /// As a test gives it, with `/` between folders. A replay's is the name of its file.
    pub name: String,
}

impl Entry {
    pub fn golden(&self) -> PathBuf {
        self.file(self.kind.endings()[0])
    }

    pub fn pending(&self) -> PathBuf {
        self.file(self.kind.endings()[1])
    }

    fn file(&self, ending: &str) -> PathBuf {
        self.folder.path.join(format!("{}{ending}", self.name))
    }

    /// By its name, or by one of its files as a shell completes them. A replay need not be given its extension.
    pub fn is_called(&self, name: &str) -> bool {
        let place = |path: &Path| {
            let folder = Path::new(".").join(path).parent()?.canonicalize().ok()?;
            Some(folder.join(path.file_name()?))
        };
        name == self.name
            || self.kind == Kind::Replay && Path::new(&self.name).file_stem().is_some_and(|stem| stem == name)
            || self.kind.endings().iter().any(|ending| {
                let file = self.file(ending);
                name.strip_suffix(ending) == Some(&self.name)
                    || file.file_name() == Path::new(name).file_name() && place(&file) == place(name.as_ref())
            })
    }

    pub fn accept(&self) -> Result<(), Error> {
        // A damaged file must not take the place of a whole one, nor an old recording that of a newer.
        match self.kind {
            // Comparing it with itself reads every frame.
            Kind::Picture => drop(Difference::between_files(self.pending(), self.pending(), &Tolerance::EXACT)?),
            Kind::Sound => drop(Sound::load(self.pending())?),
            Kind::Replay => drop(__compare_replays(self.golden(), self.pending())?),
        }
        // As when a test blesses it, a golden that is a link stays one.
        let golden = self.golden().canonicalize().unwrap_or_else(|_| self.golden());
        fs::rename(self.pending(), &golden).map_err(|error| Error::from(error).in_file(golden))?;
        self.reject()
    }

    pub fn reject(&self) -> Result<(), Error> {
        self.kind.endings()[1..].iter().try_for_each(|ending| match fs::remove_file(self.file(ending)) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(Error::from(error).in_file(self.file(ending))),
            _ => Ok(()),
        })
    }
}
