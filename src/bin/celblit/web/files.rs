//! Choosing the files that go into a page, and packing them. The library's `assets/packed.rs` describes the archive.

use celblit::Error;
use std::path::{Component, Path, PathBuf};
use std::{env, fs};

/// A page is one string to a browser, and has to be fetched whole before anything shows.
const MOST_BYTES: u64 = 256 << 20;
/// A folder with more files than this was not meant for a page.
const MOST_FILES: usize = 100_000;

/// The kinds of file that are packed without being asked for. A page is published, so these are only what a game loads.
const LOADED_KINDS: &str = "png apng gif bmp ase aseprite json xml atlas tres tmx tmj tsx tsj tx tj ldtk ldtkl world \
                            fnt bdf ttf otf hex gpl pal wav ogg mp3 replay txt csv";

#[derive(Default)]
pub struct Archive {
    bytes: Vec<u8>,
    /// What was packed, for the user to see.
    contents: Vec<String>,
}

impl Archive {
    /// A file can be reached as it is on the desktop, or as if its folder were the working directory.
    pub fn of_folders(folders: &[PathBuf], program: &[u8]) -> Result<Self, Error> {
        let (mut archive, absolute) = (Self::default(), AbsolutePaths::new(program)?);
        let mut listed = Vec::new();
        for folder in folders {
            let mut files = files_below(folder, Search::Everything)?;
            // The last page that was built would otherwise be inside the next.
            files.retain(|file| !is_page(file));
            let plural = if files.len() == 1 { "" } else { "s" };
            archive.contents.push(format!("{} ({} file{plural})", folder.display(), files.len()));
            listed.extend(files.into_iter().map(|file| (absolute.shorten(&folder.join(&file)), file)));
        }
        let true_paths: std::collections::HashSet<_> = listed.iter().map(|(path, _)| path).collect();
        for (path, within_folder) in &listed {
            let short = Some(within_folder).filter(|short| !true_paths.contains(short));
            archive.add(path, short.cloned().into_iter().chain(absolute.of(path)))?;
        }
        Ok(archive)
    }

    /// The files below the working directory whose whole path is in the program, and those that they name in turn.
    pub fn of_named_files(program: &[u8]) -> Result<Self, Error> {
        let (mut archive, absolute) = (Self::default(), AbsolutePaths::new(program)?);
        let mut others = files_below(Path::new(""), Search::LoadedKinds)?;
        let strings = String::from_utf8_lossy(program);
        let mut named: Vec<_> = others.extract_if(.., |file| strings.contains(&with_slashes(file))).collect();
        while let Some(file) = named.pop() {
            let contents = archive.add(&file, absolute.of(&file))?;
            archive.contents.push(file.display().to_string());
            // JSON may escape a slash, and editors on Windows write backslashes.
            let text = String::from_utf8_lossy(&contents).replace("\\\\", "/").replace("\\/", "/").replace('\\', "/");
            named.extend(others.extract_if(.., |other| text.contains(&with_slashes(&way_between(&file, other)))));
        }
        archive.contents.sort();
        Ok(archive)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn summary(&self) -> Option<String> {
        (!self.contents.is_empty()).then(|| format!("packed {}", self.contents.join(", ")))
    }

    /// Packs a file under its path and any others, and gives its contents.
    fn add(&mut self, path: &Path, aliases: impl IntoIterator<Item = PathBuf>) -> Result<Vec<u8>, Error> {
        let blame = |error| Error::from(error).in_file(path);
        if self.bytes.len() as u64 + fs::metadata(path).map_err(blame)?.len() > MOST_BYTES {
            let cause = format!("with this, the page's files would come to more than {} MiB", MOST_BYTES >> 20);
            return Err(Error::new(cause)
                .in_file(path)
                .with_cure("give --assets only the folders that the game loads"));
        }
        let paths: Vec<_> = [path.to_owned()].into_iter().chain(aliases).map(|path| with_slashes(&path)).collect();
        let contents = fs::read(path).map_err(blame)?;
        for chunk in [paths.join("\0").as_bytes(), &contents] {
            self.bytes.extend((chunk.len() as u32).to_le_bytes());
            self.bytes.extend(chunk);
        }
        Ok(contents)
    }
}

/// A game may find its files from `env!("CARGO_MANIFEST_DIR")`. The page tells where they were only if the program does.
struct AbsolutePaths {
    working_directory: PathBuf,
    are_used: bool,
}

impl AbsolutePaths {
    fn new(program: &[u8]) -> Result<Self, Error> {
        let working_directory = env::current_dir()?;
        let are_used = String::from_utf8_lossy(program).contains(&*working_directory.to_string_lossy());
        Ok(Self { working_directory, are_used })
    }

    fn of(&self, path: &Path) -> Option<PathBuf> {
        self.are_used.then(|| self.working_directory.join(path))
    }

    fn shorten(&self, path: &Path) -> PathBuf {
        let path = path.strip_prefix(&self.working_directory).unwrap_or(path);
        path.components().filter(|&part| part != Component::CurDir).collect()
    }
}

pub fn check_folder(folder: &Path) -> Result<(), Error> {
    let cure = "give --assets the folder that holds the game's files";
    fs::read_dir(folder).map(drop).map_err(|error| Error::from(error).in_file(folder).with_cure(cure))
}

pub fn is_page(path: &Path) -> bool {
    has_extension(path, "html htm")
}

fn has_extension(path: &Path, extensions: &str) -> bool {
    path.extension().is_some_and(|own| extensions.split_whitespace().any(|other| own.eq_ignore_ascii_case(other)))
}

fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

/// The path by which one file would name another.
fn way_between(from: &Path, to: &Path) -> PathBuf {
    let folder = from.parent().unwrap_or(Path::new(""));
    let shared = folder.components().zip(to.components()).take_while(|(one, other)| one == other).count();
    folder.components().skip(shared).map(|_| Component::ParentDir).chain(to.components().skip(shared)).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Search {
    /// What cannot be read is an error.
    Everything,
    /// What cannot be read is passed over, as the user did not ask for it.
    LoadedKinds,
}

/// The files below `root`, relative to it and in order. As with `embed!`, links are followed, and names that start with
/// a dot are left out, as are folders that a tool has built, such as Cargo's `target`.
fn files_below(root: &Path, search: Search) -> Result<Vec<PathBuf>, Error> {
    let (mut files, mut seen) = (Vec::new(), 0);
    // Each folder comes with the real paths of those above it, so that a link back to one of them ends there.
    let mut folders = std::collections::VecDeque::from([(PathBuf::new(), Vec::new())]);
    while let Some((folder, mut ancestors)) = folders.pop_front() {
        let on_disk = Path::new(".").join(root).join(&folder);
        let mut visit = || {
            let real = on_disk.canonicalize()?;
            if ancestors.contains(&real) || on_disk.join("CACHEDIR.TAG").exists() {
                return Ok(());
            }
            ancestors.push(real);
            for entry in fs::read_dir(&on_disk)? {
                let name = entry?.file_name();
                let (path, is_hidden) = (on_disk.join(&name), name.as_encoded_bytes().starts_with(b"."));
                seen += 1;
                if is_hidden {
                    continue;
                } else if path.is_dir() {
                    folders.push_back((folder.join(name), ancestors.clone()));
                } else if path.is_file() && (search == Search::Everything || has_extension(&path, LOADED_KINDS)) {
                    files.push(folder.join(name));
                }
            }
            std::io::Result::Ok(())
        };
        if let (Err(error), Search::Everything) = (visit(), search) {
            return Err(Error::from(error).in_file(root.join(folder)));
        }
        if seen > MOST_FILES {
            let cure = "give --assets only the folders that the game loads";
            return Err(Error::new(format!("there are more than {MOST_FILES} files here"))
                .in_file(on_disk)
                .with_cure(cure));
        }
    }
    files.sort();
    Ok(files)
}
