//! One load: the files that it has open, what it has spent and noticed, and finding the files that they name.

use super::image_io;
use super::path_map::PathMap;
use super::picture::Picture;
use crate::assets::{Assets, EntryKind, tidy};
use crate::error::{Error, ErrorKind, Result};
use crate::formats::describe::context::{Concern, Context, Warnings};
use crate::formats::recognise::{Recognised, recognise};
use crate::limits::{Budget, Limits};
use std::borrow::Cow;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

/// What every builder of one load shares. Paths are those of the asset source; names are as a file wrote them.
pub(crate) struct Loader<'a> {
    assets: &'a Assets,
    pub budget: Budget,
    pub warnings: Warnings,
    /// Whether pictures that a game would decode later are tried now, so that their damage is among the warnings.
    pub tries_deferred: bool,
    /// The files being read, from the outermost in.
    open: Vec<PathBuf>,
    files_read: PathMap<PathBuf>,
    /// Each picture that has been asked for, or why it could not be opened.
    pub(super) pictures: PathMap<Result<Rc<Picture>>>,
    picture_count: usize,
    /// What each name has led to. Finding out asks the disk, and many objects share a few templates.
    found: PathMap<Option<PathBuf>>,
    /// The folders that have been listed, and their entries by the folder and the name in lower case.
    listed_folders: PathMap<()>,
    entries: PathMap<PathBuf>,
    /// The folders whose atlases have been read for their regions.
    pub(super) atlas_folders: PathMap<()>,
    #[cfg(feature = "atlases")]
    pub(super) atlas_regions: PathMap<AtlasRegion>,
}

/// A named region of an atlas, which may stand in for a missing image.
#[cfg(feature = "atlases")]
#[derive(Clone)]
pub(super) struct AtlasRegion {
    pub atlas: Rc<Path>,
    pub page: Option<Rc<str>>,
    pub region: crate::formats::describe::atlas::description::Region,
}

impl<'a> Loader<'a> {
    pub fn new(assets: &'a Assets) -> Self {
        Self {
            assets,
            budget: Budget::new(assets.limits()),
            warnings: Warnings::default(),
            tries_deferred: false,
            open: Vec::new(),
            files_read: PathMap::default(),
            pictures: PathMap::default(),
            picture_count: 0,
            found: PathMap::default(),
            listed_folders: PathMap::default(),
            entries: PathMap::default(),
            atlas_folders: PathMap::default(),
            #[cfg(feature = "atlases")]
            atlas_regions: PathMap::default(),
        }
    }

    pub fn assets(&self) -> &'a Assets {
        self.assets
    }

    pub fn limits(&self) -> Limits {
        self.budget.limits
    }

    /// The file being read.
    pub fn current(&self) -> &Path {
        self.open.last().map_or(Path::new(""), PathBuf::as_path)
    }

    /// The name of the file being read, up to its first dot.
    pub fn stem(&self) -> String {
        self.current().file_prefix().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The folder of the file being read.
    pub fn folder(&self) -> PathBuf {
        self.current().parent().unwrap_or(Path::new("")).to_owned()
    }

    /// Every file that the load has read so far, or has found and had no use for.
    pub fn files_read(&self) -> &[PathBuf] {
        self.files_read.values()
    }

    /// The pixels of all the picture files that the load has opened.
    pub fn picture_pixels(&self) -> u64 {
        self.pictures.values().iter().flatten().map(|picture| picture.size().pixel_count()).sum()
    }

    /// What the reader of the open file is lent.
    pub fn context(&mut self) -> Context<'_> {
        let path = self.open.last().map_or(Path::new(""), PathBuf::as_path);
        Context { path, budget: &mut self.budget, warnings: &mut self.warnings }
    }

    /// Passes a file's bytes to `read`, [within](Loader::within) that file.
    pub fn open<T>(&mut self, path: &Path, read: impl FnOnce(&mut Self, Cow<'a, [u8]>) -> Result<T>) -> Result<T> {
        self.within(path, |loader| image_io::read(loader.assets, path).and_then(|bytes| read(loader, bytes)))
    }

    /// While `work` runs, names are relative to this file, and errors and warnings name it.
    pub fn within<T>(&mut self, path: &Path, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let earlier_warnings = self.enter(path)?;
        let result = work(self);
        let file = self.leave(earlier_warnings);
        result.map_err(|error| error.in_file(file))
    }

    /// Returns how many warnings there are so far.
    fn enter(&mut self, path: &Path) -> Result<usize> {
        let in_file = |error: Error| error.in_file(self.assets.full_path(path));
        if self.is_open(path) {
            return Err(in_file(Error::invalid("it refers back to itself").with_cure("remove that reference")));
        }
        self.limits().check_nesting(self.open.len() as u64).map_err(in_file)?;
        self.files_read.add(path, path.to_owned());
        self.open.push(path.to_owned());
        Ok(self.warnings.0.len())
    }

    /// Returns the file's path as the user would look for it.
    fn leave(&mut self, earlier_warnings: usize) -> PathBuf {
        let file = self.assets.full_path(&self.open.pop().unwrap_or_default());
        for warning in &mut self.warnings.0[earlier_warnings..] {
            warning.details = warning.details.clone().in_file(&file);
        }
        file
    }

    /// Recognises the bytes of the open file, and has `read` describe it.
    pub fn describe<T>(&mut self, bytes: &[u8], read: fn(Recognised<'_>, &mut Context<'_>) -> Result<T>) -> Result<T> {
        let (limits, mut context) = (self.limits(), self.context());
        recognise(bytes, context.path, limits, |file| read(file, &mut context))
    }

    /// Turns the failure of something hidden or unused into a warning, and gives it back for the case that it is used
    /// after all. The load still fails if it is past its limits as a whole.
    pub fn tolerate<T>(&mut self, outcome: Result<T>) -> Result<Result<T>> {
        match outcome {
            Err(error) if self.budget.is_spent() => Err(error),
            Err(error) => {
                self.warnings.add(Concern::LeftOut, error.clone());
                Ok(Err(error))
            }
            made => Ok(made),
        }
    }

    /// Warns if an image that nothing uses is missing.
    pub fn pass_over(&mut self, name: Option<&str>, place: &str) {
        match name.map(|name| self.resolve(name)) {
            Some(Ok(path)) => _ = self.files_read.add(&path, path.clone()),
            Some(Err(missing)) => self.warnings.add(Concern::LeftOut, missing.at(place)),
            None => {}
        }
    }

    pub fn is_open(&self, path: &Path) -> bool {
        let path = tidy(path);
        self.open.iter().any(|open| tidy(open) == path)
    }

    /// The file that the current one names: as written, or else its last part beside the current file.
    /// Backslashes and the wrong letter case are forgiven.
    pub fn resolve(&mut self, name: &str) -> Result<PathBuf> {
        self.search(name).ok_or_else(|| self.missing(name))
    }

    /// The name of the open file without its extension. `hero.atlas.txt` and `hero.png.json` have two, and so two
    /// stems.
    fn own_stems(&self) -> Vec<String> {
        let name = self.current().file_name().unwrap_or_default().to_string_lossy();
        name.rmatch_indices('.').take(2).map(|(dot, _)| name[..dot].to_owned()).chain([name.to_string()]).collect()
    }

    /// Whether a file has the open file's stem.
    pub fn is_namesake(&self, path: &Path) -> bool {
        self.own_stems().iter().any(|stem| path.file_stem().is_some_and(|other| other.eq_ignore_ascii_case(stem)))
    }

    /// The image beside the open file that has its stem.
    pub fn namesake_image(&mut self) -> Result<PathBuf> {
        let stems = self.own_stems();
        for stem in &stems {
            if let Some(path) = ["png", "bmp", "gif"].iter().find_map(|end| self.search(&format!("{stem}.{end}"))) {
                return Ok(path);
            }
        }
        Err(self.missing(&format!("{}.png", stems[0])))
    }

    /// Opens the header of the picture at a path that is resolved already. Each is paid for once a load.
    pub fn picture_at(&mut self, path: &Path) -> Result<Rc<Picture>> {
        if let Some(known) = self.pictures.get(path) {
            return known.clone();
        }
        let picture = self.open(path, |loader, bytes| loader.inline_picture(bytes.into()));
        self.pictures.add(path, picture.clone());
        picture
    }

    /// As [`Loader::picture_at`], for the bytes of a picture that is, or lies within, the open file.
    pub fn inline_picture(&mut self, bytes: Vec<u8>) -> Result<Rc<Picture>> {
        let picture =
            Picture::of_file(self.next_picture_id(), self.assets.full_path(self.current()), bytes, self.limits())?;
        self.budget.spend(picture.size())?;
        Ok(Rc::new(picture))
    }

    pub(super) fn next_picture_id(&mut self) -> usize {
        self.picture_count += 1;
        self.picture_count
    }

    /// The file that `name` means, starting from `folder`, whatever its slashes and its letter case.
    pub fn find_in(&mut self, folder: &Path, name: &str) -> Option<PathBuf> {
        let name = name.replace('\\', "/");
        // Merely asking Windows about such a path would contact the computer that it names.
        if name.is_empty() || name.starts_with("//") {
            return None;
        }
        let written = folder.join(&name);
        let path = if self.assets.kind(&written).is_some() { written } else { self.match_case(folder, &name)? };
        (self.assets.kind(&path) == Some(EntryKind::File)).then_some(path)
    }

    fn search(&mut self, name: &str) -> Option<PathBuf> {
        let folder = self.folder();
        // The zeros keep the name from being taken as a path.
        let key = folder.join(format!("\0{}", name.replace(['/', '\\'], "\0")));
        if let Some(known) = self.found.get(&key) {
            return known.clone();
        }
        // Exporters for the web add a query, as in `hero.png?v=3`, to defeat caches.
        let plain = name.split('?').next().unwrap_or(name).trim();
        let last_part = plain.rsplit(['/', '\\']).next().unwrap_or(plain);
        let mut names = vec![name, plain, last_part];
        names.dedup();
        let path = names.into_iter().find_map(|name| self.find_in(&folder, name));
        self.found.add(&key, path.clone());
        path
    }

    fn match_case(&mut self, folder: &Path, name: &str) -> Option<PathBuf> {
        let mut path = folder.to_owned();
        for part in tidy(Path::new(name)).components() {
            if !matches!(part, Component::Normal(_)) || self.assets.kind(&path.join(part)).is_some() {
                path.push(part);
                continue;
            }
            if self.listed_folders.add(&path, ()) {
                for entry in self.assets.list(&path).unwrap_or_default() {
                    let name = entry.file_name().unwrap_or_default();
                    self.entries.add(&path.join(name.to_string_lossy().to_lowercase()), name.into());
                }
            }
            path.push(self.entries.get(&path.join(part.as_os_str().to_string_lossy().to_lowercase()))?);
        }
        Some(path)
    }

    fn missing(&self, name: &str) -> Error {
        let written = name.replace('\\', "/");
        // An absolute path is one of the artist's machine, and its last part is looked for here.
        let is_absolute = matches!(written.as_bytes(), [b'/', ..] | [_, b':', b'/', ..]);
        let wanted = written.rsplit_once('/').filter(|_| is_absolute).map_or(&*written, |(_, last_part)| last_part);
        let path = self.assets.full_path(&self.folder().join(wanted));
        Error::of_kind(ErrorKind::NotFound, format!("the file {name:?} is missing"))
            .with_cure(self.assets.cure_for_missing(&path))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILES: [&str; 4] = ["art/hero.atlas.txt", "art/Hero.PNG", "art/Pages/one.png", "tiles.png"];

    fn check_resolution(assets: &Assets) {
        let check = |loader: &mut Loader<'_>, _: Cow<'_, [u8]>| {
            for (name, path) in [
                ("pages\\ONE.png", "art/Pages/one.png"),
                ("..\\Tiles.png", "tiles.png"),
                ("C:\\Users\\me\\hero.png", "art/Hero.PNG"),
                ("/nowhere/hero.png", "art/Hero.PNG"),
            ] {
                assert_eq!(
                    tidy(&loader.resolve(name)?).to_string_lossy().to_lowercase().replace('\\', "/"),
                    path.to_lowercase()
                );
            }
            assert!(loader.namesake_image()?.file_name().unwrap().eq_ignore_ascii_case("hero.png"));
            assert_eq!(loader.resolve("Pages").unwrap_err().kind(), ErrorKind::NotFound);
            Ok(())
        };
        Loader::new(assets).open(Path::new(FILES[0]), check).unwrap();
    }

    #[test]
    fn names_are_found_as_people_write_them() {
        check_resolution(&Assets::embedded(FILES.map(|name| (name, Vec::new()))));
        let folder = tempfile::tempdir().unwrap();
        FILES.iter().for_each(|name| crate::files::write_atomic(&folder.path().join(name), b"").unwrap());
        check_resolution(&Assets::folder(folder.path()));
    }

    #[test]
    fn a_cycle_is_refused() {
        fn follow(loader: &mut Loader<'_>, path: &Path) -> Result<()> {
            loader.open(path, |loader, name| {
                loader.resolve(str::from_utf8(&name).unwrap()).and_then(|next| follow(loader, &next))
            })
        }
        let assets = Assets::embedded([("a", &b"b"[..]), ("b", b"a")]);
        let error = follow(&mut Loader::new(&assets), Path::new("a")).unwrap_err();
        assert_eq!(error.to_string(), "a: b: a: it refers back to itself; remove that reference");
    }
}
