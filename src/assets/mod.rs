//! Where the bytes of files come from.

mod embed;
mod memory;
#[cfg(any(celblit_web, test))]
mod packed;

#[cfg(celblit_web)]
pub(crate) use packed::mount;

use crate::dependencies::{Dependencies, Dependency};
use crate::encoding::looks_like_text;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;
use memory::Memory;
use std::borrow::Cow;
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs, io};

/// A source of files, and the [`Limits`] to read them with: a folder, or bytes inside the program.
///
/// A game that loads through its `Assets` runs from disk while it is being made, and ships as one file once the
/// folder is swapped for [`embed!`](crate::embed).
///
/// ```
/// let assets = celblit::Assets::embedded([("levels/one.txt", &b"#..#"[..])]);
/// assert_eq!(&*assets.read("levels/one.txt")?, b"#..#");
/// # Ok::<(), celblit::Error>(())
/// ```
#[derive(Clone)]
pub struct Assets {
    source: Arc<Source>,
    limits: Limits,
    /// Where to note what is touched on disk, during [`Assets::traced`].
    dependencies: Option<Arc<Dependencies>>,
}

enum Source {
    Folder(PathBuf),
    Memory(Memory),
}

/// What a path of an asset source leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EntryKind {
    /// Or a device or a pipe, which [`Assets::read`] refuses by name.
    File,
    Folder,
}

impl Assets {
    /// Files on disk. Relative paths start from `folder`. In a browser, they are those that `celblit web` packed.
    pub fn folder(folder: impl Into<PathBuf>) -> Self {
        #[cfg(celblit_web)]
        if let Some(files) = packed::mounted() {
            return Self::of(Source::Memory(Memory::packed(files, folder.into())));
        }
        Self::of(Source::Folder(folder.into()))
    }

    /// Files in memory, as pairs of a path and either `&'static [u8]` or `Vec<u8>`.
    pub fn embedded<P: AsRef<Path>, B: Into<Cow<'static, [u8]>>>(files: impl IntoIterator<Item = (P, B)>) -> Self {
        let files = files.into_iter().map(|(path, bytes)| (tidy(path.as_ref()), bytes.into())).collect();
        Self::of(Source::Memory(Memory::embedded(files)))
    }

    fn of(source: Source) -> Self {
        Self { source: Arc::new(source), limits: Limits::default(), dependencies: None }
    }

    /// The same source, read with other limits.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// The bytes of a file. Folders, devices and pipes are refused, as reading one may never end.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Cow<'_, [u8]>> {
        let path = path.as_ref();
        self.note(path);
        let bytes = match &*self.source {
            Source::Folder(folder) => self.read_disk(&folder.join(path)).map(Cow::Owned),
            Source::Memory(memory) => memory.read(path).map(Cow::Borrowed),
        };
        bytes.map_err(|error| error.in_file(self.full_path(path)))
    }

    /// The first bytes of a file on disk, if it is so long that its header is worth a look before it is read.
    pub(crate) fn start_of_long(&self, path: &Path) -> Option<Vec<u8>> {
        const LONG: u64 = 1 << 20;
        let Source::Folder(folder) = &*self.source else { return None };
        let (file, mut start) = (folder.join(path), Vec::new());
        fs::metadata(&file).ok().filter(|metadata| metadata.is_file() && metadata.len() > LONG)?;
        self.note(path);
        fs::File::open(file).ok()?.take(4096).read_to_end(&mut start).ok().map(|_| start)
    }

    /// Lends this source to `load`, and tells what on disk its outcome depends on.
    pub(crate) fn traced<R>(&self, load: impl FnOnce(&Self) -> R) -> (R, Vec<Dependency>) {
        let dependencies = Arc::new(Dependencies::default());
        (load(&Self { dependencies: Some(dependencies.clone()), ..self.clone() }), dependencies.take())
    }

    fn note(&self, path: &Path) {
        if let (Some(dependencies), Source::Folder(folder)) = (&self.dependencies, &*self.source) {
            dependencies.note(on_disk(folder, path));
        }
    }

    pub(crate) fn limits(&self) -> Limits {
        self.limits
    }

    /// What is at `path`, if anything.
    pub(crate) fn kind(&self, path: &Path) -> Option<EntryKind> {
        match &*self.source {
            Source::Folder(folder) => {
                // What exists is noted if it is then read or listed.
                let metadata = fs::metadata(on_disk(folder, path)).inspect_err(|_| self.note(path)).ok()?;
                Some(if metadata.is_dir() { EntryKind::Folder } else { EntryKind::File })
            }
            Source::Memory(memory) => memory.kind(path),
        }
    }

    /// The path with its links followed, so that two ways to one place compare equal.
    pub(crate) fn real_path(&self, path: &Path) -> PathBuf {
        match &*self.source {
            Source::Folder(folder) => on_disk(folder, path).canonicalize().unwrap_or_else(|_| tidy(path)),
            Source::Memory(_) => tidy(path),
        }
    }

    /// The paths of the files and folders directly inside a folder, sorted by their bytes.
    pub(crate) fn list(&self, path: &Path) -> Result<Vec<PathBuf>> {
        self.note(path);
        let mut entries: Vec<PathBuf> = match &*self.source {
            Source::Folder(folder) => fs::read_dir(on_disk(folder, path))
                .and_then(|entries| entries.map(|entry| Ok(path.join(entry?.file_name()))).collect())
                .map_err(|error| Error::from(error).in_file(self.full_path(path)))?,
            Source::Memory(memory) => memory.list(path),
        };
        entries.sort();
        entries.dedup();
        Ok(entries)
    }

    /// What to do about a file that another one names, and that should be at `full_path`.
    pub(crate) fn cure_for_missing(&self, full_path: &Path) -> String {
        match &*self.source {
            Source::Folder(_) => format!("put it at {}, or correct the name", full_path.display()),
            Source::Memory(memory) => memory.cure_for_missing(full_path),
        }
    }

    /// The path as the user would look for it, for messages.
    pub(crate) fn full_path(&self, path: &Path) -> PathBuf {
        match &*self.source {
            Source::Folder(folder) => folder.join(path),
            Source::Memory(memory) => memory.full_path(path),
        }
    }

    fn read_disk(&self, path: &Path) -> Result<Vec<u8>> {
        let metadata = fs::metadata(path).map_err(|error| explain_missing(path, error))?;
        if !metadata.is_file() {
            let what = if metadata.is_dir() { "a folder" } else { "a device or a pipe" };
            return Err(Error::invalid(format!("this is {what}, not a file")));
        }
        self.limits.check_file_bytes(metadata.len())?;
        if let Err(too_long) = self.limits.check_text_bytes(metadata.len()) {
            let mut start = Vec::new();
            fs::File::open(path)?.take(512).read_to_end(&mut start)?;
            if looks_like_text(&start) {
                return Err(too_long);
            }
        }
        // Some of the system's files pass for empty and yet never end, so the length that was checked is what is read.
        let mut bytes = Vec::with_capacity(metadata.len() as usize);
        fs::File::open(path)?.take(metadata.len()).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

/// The working directory.
impl Default for Assets {
    fn default() -> Self {
        Self::folder("")
    }
}

impl fmt::Debug for Assets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.source {
            Source::Folder(folder) => f.debug_tuple("Assets::folder").field(folder).finish(),
            Source::Memory(memory) => memory.fmt(f),
        }
    }
}

/// The system does not take an empty path for the working directory.
fn on_disk(folder: &Path, path: &Path) -> PathBuf {
    Path::new(".").join(folder).join(path)
}

fn explain_missing(path: &Path, error: io::Error) -> Error {
    if error.kind() != io::ErrorKind::NotFound {
        return error.into();
    }
    let cure = match (near_namesake(path), std::env::current_dir()) {
        (Some(name), _) => format!("check the name: that folder has {name:?}"),
        (None, Ok(folder)) if path.is_relative() => {
            format!("check the name, and that it starts from {}", folder.display())
        }
        _ => "check the name".into(),
    };
    Error::of_kind(ErrorKind::NotFound, "there is no such file").with_cure(cure)
}

/// A name beside `path` that differs in letter case or by one more extension: slips that Windows hides.
fn near_namesake(path: &Path) -> Option<String> {
    let wanted = path.file_name()?.to_str()?;
    let folded = wanted.to_lowercase();
    let entries = fs::read_dir(Path::new(".").join(path.parent()?)).ok()?;
    let is_near = |name: &String| {
        let lower = name.to_lowercase();
        name != wanted && (lower == folded || lower.rsplit_once('.').is_some_and(|(stem, _)| stem == folded))
    };
    entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).filter(is_near).min()
}

/// Resolves `.` and `..` without asking the disk.
pub(crate) fn tidy(path: &Path) -> PathBuf {
    let mut parts = Vec::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if matches!(parts.last(), Some(Component::Normal(_))) => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.iter().collect()
}
