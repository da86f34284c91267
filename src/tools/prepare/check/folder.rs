//! Checking all the art under a folder.

use super::{Report, Severity, report_on};
use crate::assets::{Assets, EntryKind};
use crate::error::{Error, Printable, Result};
use crate::formats::SheetOptions;
use crate::formats::build::check_tileset;
use crate::formats::build::path_map::PathMap;
use crate::formats::build::sheet::SheetFile;
use crate::formats::describe::atlas::description::{AtlasFile, GodotFile, GodotResource};
use crate::formats::describe::context::Context;
use crate::formats::describe::map::file::MapFile;
use crate::formats::describe::map::ldtk::description::LdtkFile;
use crate::formats::describe::map::tiled::description::TiledFile;
use crate::formats::loader::Loader;
use crate::formats::recognise::{Format, Kind, Recognised};
use crate::formats::syntax::content::Content;
use crate::formats::write::json::Out;
use crate::geometry::Number;
use crate::tools::contents::{Contents, Described};
use std::borrow::Cow;
use std::fmt;
use std::path::{Path, PathBuf};

/// What [`check_all`] found. It displays as `celblit check --all` prints it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FolderReport {
    files: Vec<(PathBuf, Result<Report>)>,
    /// How many files were checked only as parts of others, such as the pages of an atlas.
    parts: usize,
    /// How many files are not art.
    others: usize,
}

/// Checks every sheet, image, map, font, palette and sound under a folder of an asset source, at any depth.
///
/// A file that another one uses, such as a page or a tileset, is checked as part of that one. Hidden files, and those
/// that are not art, are passed over. It is an error only if the folder cannot be listed.
///
/// ```no_run
/// let report = celblit::tools::check_all(&celblit::Assets::default(), "art")?;
/// assert!(report.is_clean(), "{report}");
/// # Ok::<(), celblit::Error>(())
/// ```
pub fn check_all(assets: &Assets, folder: impl AsRef<Path>) -> Result<FolderReport> {
    check_folder(assets, folder.as_ref())
}

fn check_folder(assets: &Assets, folder: &Path) -> Result<FolderReport> {
    let paths = files_below(assets, folder)?;
    let (mut outcomes, mut used, mut parts) = (vec![None; paths.len()], PathMap::default(), 0);
    // What may use others comes first, so that it is known by then what is a part.
    for round in 0..3 {
        for (path, outcome) in paths.iter().zip(&mut outcomes).filter(|(path, _)| round_of(path) == round) {
            if round > 0 && used.get(path).is_some() {
                parts += 1;
                continue;
            }
            let mut loader = Loader::new(assets);
            *outcome = check_if_art(&mut loader, path).transpose();
            loader.files_read().iter().for_each(|file| _ = used.add(file, ()));
        }
    }
    let (count, files) = (paths.len(), paths.into_iter().zip(outcomes));
    let files = Vec::from_iter(files.filter_map(|(path, outcome)| Some((path, outcome?))));
    Ok(FolderReport { others: count - files.len() - parts, files, parts })
}

fn round_of(path: &Path) -> u8 {
    let is_part =
        |end: &std::ffi::OsStr| ["tsx", "tsj", "tx", "tj", "ldtkl"].iter().any(|it| end.eq_ignore_ascii_case(it));
    match Format::by_name(path).map(Format::kind) {
        Some(Kind::Picture) => 2,
        _ => path.extension().is_some_and(is_part).into(),
    }
}

/// They come in the order of their paths. A folder that is linked to more than once is entered once.
fn files_below(assets: &Assets, folder: &Path) -> Result<Vec<PathBuf>> {
    let (mut files, mut entered) = (Vec::new(), PathMap::default());
    if assets.kind(folder) == Some(EntryKind::File) {
        return Err(Error::invalid("this is a file, not a folder")
            .with_cure("check it alone")
            .in_file(assets.full_path(folder)));
    }
    entered.add(&assets.real_path(folder), ());
    let mut waiting = Vec::from_iter(assets.list(folder)?.into_iter().rev());
    while let Some(path) = waiting.pop() {
        match assets.kind(&path) {
            _ if path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")) => {}
            Some(EntryKind::Folder) if !entered.add(&assets.real_path(&path), ()) => {}
            Some(EntryKind::Folder) => waiting.extend(assets.list(&path)?.into_iter().rev()),
            _ => files.push(path),
        }
    }
    Ok(files)
}

/// What a file among many turned out to be.
enum Sorted {
    NotArt,
    Art(Described),
    /// It is plainly art, and cannot be read.
    Broken(Error),
    /// It cannot be read as a sheet, and may be a game's own data that has a key of the same name.
    Doubtful(Error),
}

fn check_if_art(loader: &mut Loader<'_>, path: &Path) -> Result<Option<Report>> {
    let by_name = Format::by_name(path);
    // There is no need to read a film to the end.
    let start = loader.assets().start_of_long(path).filter(|_| by_name.is_none());
    if start.is_some_and(|start| Format::of(Content::Bytes(&start)).is_none()) {
        return Ok(None);
    }
    let (options, mut is_art) = (SheetOptions::new(), by_name.is_some());
    let contents = loader.open(path, |loader, bytes| {
        let sorted = loader.describe(&bytes, sort).inspect_err(|_| is_art &= !is_program(path, &bytes))?;
        is_art = !matches!(sorted, Sorted::NotArt);
        build(loader, sorted, bytes, &mut is_art)
    });
    if is_art { report_on(loader, path, &options, contents).map(Some) } else { Ok(None) }
}

/// TypeScript with markup in it shares the extension of Tiled's tilesets.
fn is_program(path: &Path, bytes: &[u8]) -> bool {
    path.extension().is_some_and(|end| end == "tsx") && !bytes.windows(8).take(1024).any(|it| it == b"<tileset")
}

fn sort(file: Recognised<'_>, context: &mut Context<'_>) -> Result<Sorted> {
    // These extensions are not those of art alone, so their content must speak for them.
    let is_shared =
        |end: &std::ffi::OsStr| ["json", "xml", "tsx", "tx", "hex"].iter().any(|it| end.eq_ignore_ascii_case(it));
    let described = match (file.format, file.kind()) {
        // These are what art is drawn in, and no game loads them.
        (Some(Format::Photoshop | Format::Gimp), _) | (_, None) => return Ok(Sorted::NotArt),
        (None, _) if context.path.extension().is_some_and(is_shared) => return Ok(Sorted::NotArt),
        _ => Described::for_check(file, context).map(Sorted::Art),
    };
    let names_image = ["image", "images", "frameSize"].iter().any(|key| file.content.has_key(key));
    let is_doubtful = file.format == Some(Format::SheetJson) && !names_image;
    Ok(described.unwrap_or_else(if is_doubtful { Sorted::Doubtful } else { Sorted::Broken }))
}

/// What holds nothing to look at gives a map of no levels.
fn build(
    loader: &mut Loader<'_>,
    sorted: Sorted,
    bytes: Cow<'_, [u8]>,
    is_art: &mut bool,
) -> Result<Contents<super::LoadedSheet>> {
    let nothing = Contents::Map(Vec::new());
    let described = match sorted {
        Sorted::NotArt => return Ok(nothing),
        Sorted::Broken(error) => return Err(error),
        Sorted::Doubtful(error) => {
            *is_art = loader.namesake_image().is_ok();
            return Err(error);
        }
        Sorted::Art(described) => described,
    };
    match described {
        Described::Map(MapFile::Tiled(file)) if !matches!(*file, TiledFile::Map(_)) => {
            if let TiledFile::Tileset(set) = *file {
                check_tileset(loader, set)?;
            }
            Ok(nothing)
        }
        Described::Map(MapFile::Ldtk(file)) if matches!(*file, LdtkFile::Level(_)) => Ok(nothing),
        Described::Sheet(SheetFile::Atlas(AtlasFile::Godot(GodotFile { holds, .. })))
            if !matches!(holds, GodotResource::Animations(_)) =>
        {
            *is_art = false;
            Ok(nothing)
        }
        other => other.build(loader, bytes, &SheetOptions::new()),
    }
}

impl FolderReport {
    /// Each file that was checked, in the order of their paths, with its report or why it cannot be opened.
    pub fn files(&self) -> impl Iterator<Item = (&Path, std::result::Result<&Report, &Error>)> {
        self.files.iter().map(|(path, outcome)| (path.as_path(), outcome.as_ref()))
    }

    /// Whether every file opened, and none has a warning.
    pub fn is_clean(&self) -> bool {
        self.files().all(|(_, outcome)| outcome.is_ok_and(Report::is_clean))
    }

    /// The same report, with [a budget](Report::with_budget) for each file.
    #[must_use]
    pub fn with_budget(mut self, megabytes: impl Number) -> Self {
        for report in self.files.iter_mut().filter_map(|(_, outcome)| outcome.as_mut().ok()) {
            *report = report.clone().with_budget(megabytes.to_f64());
        }
        self
    }

    /// What `celblit check --all --json` prints.
    pub fn to_json(&self) -> String {
        let file = |(path, outcome): (&Path, std::result::Result<&Report, &Error>)| {
            let out = Out::object().with("file", &*path.to_string_lossy());
            match outcome {
                Ok(report) => report.with_entries(out),
                Err(error) => out.with("clean", false).with("error", error.clone().__for_command().to_string()),
            }
        };
        Out::object().with("clean", self.is_clean()).with("files", Out::array(self.files().map(file))).to_string()
    }
}

/// Files with nothing to tell are only counted.
impl fmt::Display for FolderReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut errors, mut warnings, mut notes) = (0, 0, 0);
        for (path, outcome) in self.files() {
            match outcome {
                Ok(report) if report.findings().is_empty() => {}
                Ok(report) => {
                    warnings += report.count(Severity::Warning);
                    notes += report.count(Severity::Note);
                    writeln!(f, "{}\n{report}\n", Printable(&path.to_string_lossy()))?;
                }
                Err(error) => {
                    errors += 1;
                    writeln!(f, "error: {}\n", error.clone().__for_command())?;
                }
            }
        }
        let count = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let (files, errors) = (count(self.files.len(), "file"), count(errors, "error"));
        write!(f, "{files} checked, with {} more that they use, and {} passed over: ", self.parts, self.others)?;
        write!(f, "{errors}, {}, {}", count(warnings, "warning"), count(notes, "note"))
    }
}
