//! The pre-flight list. Each test is a rule of thumb, so it warns only when the evidence is strong, and otherwise notes.

mod art;
mod background;
mod clips;
mod edges;
mod folder;
mod layout;
mod names;
mod report;

pub use folder::{FolderReport, check_all};
pub use report::{Fault, Finding, Report, Severity};

use super::distinct_pictures;
use crate::assets::Assets;
use crate::error::{Error, ErrorKind, Result};
use crate::formats::SheetOptions;
use crate::formats::build::loaded_sheet::{FrameSource, LoadedSheet};
use crate::formats::build::picture::Picture;
use crate::formats::describe::context::{Concern, Warning};
use crate::formats::loader::Loader;
use crate::formats::recognise::Format;
use crate::formats::syntax::content::Content;
use crate::formats::syntax::scalar::quote;
use crate::raster::AlphaClass;
use crate::sheet::Sheet;
use crate::sprite::Cell;
use crate::tools::contents::{Contents, Described};
use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

/// Opens a sheet as `options` say, or a map or a font, and looks for the [`Fault`]s that players would see.
///
/// It is an error if the file cannot be opened, unless that is because an image is a JPEG, which is a finding.
pub fn check(path: impl AsRef<Path>, options: &SheetOptions) -> Result<Report> {
    check_from(&Assets::default(), path, options)
}

/// [`check()`] of a file in an asset source.
///
/// ```
/// use celblit::tools::{Fault, check_from};
/// use celblit::{Assets, Color, Grid, Image, SheetOptions};
/// let assets = Assets::embedded([("tiles.png", Image::new((130, 32), Color::WHITE).encode_png()?)]);
/// let report = check_from(&assets, "tiles.png", &SheetOptions::new().with_grid(Grid::cells(32, 32)))?;
/// assert_eq!(report.findings()[0].fault(), Fault::UnevenGrid);
/// # Ok::<(), celblit::Error>(())
/// ```
pub fn check_from(assets: &Assets, path: impl AsRef<Path>, options: &SheetOptions) -> Result<Report> {
    check_file(assets, path.as_ref(), options)
}

fn check_file(assets: &Assets, path: &Path, options: &SheetOptions) -> Result<Report> {
    let mut loader = Loader::new(assets);
    let contents = Contents::load_with_sources(&mut loader, path, options, Described::for_check);
    report_on(&loader, path, options, contents)
}

/// The report on what `loader` made of the file at `path`.
fn report_on(
    loader: &Loader<'_>,
    path: &Path,
    options: &SheetOptions,
    contents: Result<Contents<LoadedSheet>>,
) -> Result<Report> {
    let noticed = loader.warnings.0.iter().map(finding_of).collect();
    let of_cells = |cells: &mut dyn Iterator<Item = &Cell>, findings| {
        let needed = cells.map(|cell| cell.trimmed_bounds().size().pixel_count()).sum();
        Report::new(findings, loader.picture_pixels().max(needed), needed)
    };
    match contents {
        Ok(Contents::Sheet(loaded)) => check_sheet(loader.assets(), path, options, loaded, noticed),
        Ok(Contents::Font(font)) => Ok(of_cells(&mut font.glyphs().iter().map(|glyph| glyph.cell()), noticed)),
        Ok(Contents::Map(levels)) => {
            let tiles = levels.first().map_or(&[][..], |map| map.tileset().kinds()).iter().map(|kind| kind.cell());
            let images = levels.iter().flat_map(|map| map.layers()).filter_map(|layer| layer.image());
            Ok(of_cells(&mut tiles.chain(images), noticed))
        }
        #[cfg(feature = "sound")]
        Ok(Contents::Sound(_)) => Ok(Report::new(noticed, 0, 0)),
        Err(error) => jpeg_behind(&error, loader).map(|jpeg| Report::new(vec![jpeg], 0, 0)).ok_or(error),
    }
}

/// Tells what a builder noticed.
fn finding_of(warning: &Warning) -> Finding {
    let (fault, effect) = match warning.concern {
        Concern::LeftOut => (Fault::LeftOut, "nothing, until the game shows what is missing"),
        Concern::UnknownKey => (Fault::UnknownKey, "the default, in place of what the key was meant to say"),
        Concern::ImageMismatch => (Fault::ImageMismatch, "the wrong art, or pieces of it"),
        Concern::Truncated => (Fault::Truncated, "missing or cropped frames or letters"),
    };
    let details = warning.details.clone().__for_command();
    let (place, cause, cure) = details.parts();
    let place = if place.is_empty() { "the file".into() } else { place };
    let cure = if cure.is_empty() { "mend it, or remove it" } else { cure };
    Finding { severity: Severity::Warning, fault, place, cause: cause.into(), effect, cure: cure.into() }
}

fn check_sheet(
    assets: &Assets,
    path: &Path,
    options: &SheetOptions,
    loaded: LoadedSheet,
    mut findings: Vec<Finding>,
) -> Result<Report> {
    let LoadedSheet { sheet, mut sources, cropped } = loaded;
    let is_tileset = is_tileset(&sheet);
    let mut spilt = vec![false; sheet.len()];
    if let Some(grid) = options.grid {
        let whole = SheetOptions { grid: None, ..options.clone() }.load_from(assets, path)?.cell(0).to_image();
        let layout = grid.lay_out(whole.view())?;
        findings.extend(layout::uneven(&whole, layout));
        if !is_tileset && layout.spacing == 0 {
            edges::spills(&sheet, &mut spilt, &mut findings);
        }
        let page = Rc::new(Picture::decoded(path.to_owned(), whole));
        sources = layout.rects().take(sheet.len()).map(|rect| Some(FrameSource { page: page.clone(), rect })).collect();
    }
    let cuts = edges::Cuts::of(&sheet, &spilt);
    for sequence in sequences(&sheet, options.grid.is_some(), is_tileset) {
        findings.extend(clips::blanks(&sheet, &sequence));
        if !is_tileset {
            findings.extend(cuts.within(&sheet, &sequence).into_iter().chain(clips::jump(&sheet, &sequence)));
        }
    }
    let (pictures, _) = distinct_pictures(&sheet);
    if let Some(resized) = art::resized(&pictures) {
        findings.push(resized);
        // Enlarging thickens an outline until it looks like a cut.
        findings
            .iter_mut()
            .filter(|finding| finding.fault == Fault::CutOff)
            .for_each(|cut| cut.severity = Severity::Note);
    }
    findings.extend(background::opaque(&sheet, &pictures));
    findings.extend(layout::cropped(&sheet, &cropped));
    findings.extend(layout::touching(&sheet, &sources));
    findings.extend(names::gaps(&sheet));
    let needed = pictures.iter().map(|picture| picture.size().pixel_count()).sum();
    Ok(Report::new(findings, decoded_pixels(&sheet, &sources), needed))
}

fn jpeg_behind(error: &Error, loader: &Loader<'_>) -> Option<Finding> {
    // A map may also have an unused JPEG, which is not why it failed.
    let is_why = error.kind() == ErrorKind::Unsupported && error.parts().1 == Format::Jpeg.unreadable().parts().1;
    let is_jpeg = |bytes: &[u8]| Format::of(Content::Bytes(bytes)) == Some(Format::Jpeg);
    let path =
        loader.files_read().iter().find(|path| is_why && loader.assets().read(path).is_ok_and(|it| is_jpeg(&it)))?;
    Some(Finding {
        severity: Severity::Warning,
        fault: Fault::Jpeg,
        place: path.display().to_string(),
        cause: "it is a JPEG, which celblit does not open, so nothing else was checked".into(),
        effect: "a solid box around each sprite, and smeared edges",
        cure: "export a PNG from the original art; converting the JPEG keeps the damage".into(),
    })
}

/// An atlas decodes its pages. Other formats decode each frame whole.
fn decoded_pixels(sheet: &Sheet, sources: &[Option<FrameSource>]) -> u64 {
    if sources.is_empty() {
        return sheet.frames().iter().map(|frame| frame.cell.size().pixel_count()).sum();
    }
    let mut pages = BTreeMap::<i64, usize>::new();
    for FrameSource { page, .. } in sources.iter().flatten() {
        pages.insert(page.id as i64, page.size().buffer_len());
    }
    pages.values().map(|&pixels| pixels as u64).sum()
}

/// Tiles are meant to run into each other, and have no feet. They give themselves away by filling their cells.
fn is_tileset(sheet: &Sheet) -> bool {
    let shown = || sheet.frames().iter().map(|frame| &frame.cell).filter(|cell| !cell.trimmed_bounds().is_empty());
    let full =
        shown().filter(|cell| cell.texels().class() == AlphaClass::Opaque && cell.texels().size() == cell.size());
    let full = full.count();
    full >= 8 || full * 5 > shown().count()
}

/// Frames that play in turn, or may.
struct Sequence {
    label: String,
    frames: Vec<usize>,
    /// Whether the file says so. Otherwise they only lie side by side.
    is_clip: bool,
}

/// The clips; or for a grid, which has none, its rows. Those of a tileset do not play, unless there is only one.
fn sequences(sheet: &Sheet, is_grid: bool, is_tileset: bool) -> Vec<Sequence> {
    let clips = sheet.tags().iter().map(|tag| Sequence {
        label: format!("clip {:?}", tag.name),
        frames: tag.frames.clone(),
        is_clip: true,
    });
    let cells: Vec<usize> = (0..sheet.len()).filter(|_| is_grid).collect();
    let (line, length) = if sheet.columns() > 1 { ("row", sheet.columns()) } else { ("column", cells.len().max(1)) };
    let rows = cells.chunks(length).enumerate().map(|(index, frames)| Sequence {
        label: format!("{line} {index}"),
        frames: frames.to_vec(),
        is_clip: false,
    });
    clips.chain(rows.filter(|_| !is_tileset || cells.len() == length)).collect()
}

/// As in `frames 3, 4 and 9`, with their names if they have any.
fn list_frames(sheet: &Sheet, frames: &[usize]) -> String {
    let name = |&index: &usize| match sheet.frames()[index].name() {
        Some(name) => format!("{index} ({})", quote(name)),
        None => index.to_string(),
    };
    format!("frame{} {}", if frames.len() == 1 { "" } else { "s" }, list(frames.iter().map(name)))
}

fn list(mut items: impl ExactSizeIterator<Item = String>) -> String {
    let mut shown: Vec<String> = items.by_ref().take(4).collect();
    shown.extend((items.len() > 0).then(|| format!("{} more", items.len())));
    match shown.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => shown.concat(),
    }
}
