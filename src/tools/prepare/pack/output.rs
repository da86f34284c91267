//! A packed atlas, and the files that it is saved as.

use super::neighbours::{real, refuse_theirs};
use crate::assets::Assets;
use crate::error::{Error, Result};
use crate::files::AtomicFile;
use crate::formats::build::path_map::PathMap;
use crate::formats::png;
use crate::formats::write::atlas::{PageFile, Placement, sheet_json, texture_packer_hash};
use crate::image::Image;
use crate::limits::Limits;
use crate::sheet::Sheet;
use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};

/// How a [`Packer`](super::Packer) describes its frames. [`Sheet::load`] reads either with nothing lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum JsonFormat {
    /// celblit's own sheet JSON.
    Celblit,
    /// TexturePacker's JSON (Hash), which Phaser, PixiJS and many others read. Every frame needs a name of its own
    /// there, so one without gets its index.
    TexturePacker,
}

/// What a [`Packer`](super::Packer) made. It displays as a line that sums it up.
#[derive(Clone, Debug)]
pub struct Packed {
    pub(super) sheet: Sheet,
    pub(super) pages: Vec<Image>,
    pub(super) placements: Vec<Placement>,
    pub(super) used_pixels: u64,
    pub(super) format: JsonFormat,
    pub(super) limits: Limits,
}

impl Packed {
    /// The images; at least one.
    pub fn pages(&self) -> &[Image] {
        &self.pages
    }

    /// The share of the pages, from 0 to 1, that frames cover. Padding and extrusion are not counted.
    pub fn fill(&self) -> f64 {
        self.used_pixels as f64 / self.pages.iter().map(|page| page.size().pixel_count()).sum::<u64>() as f64
    }

    /// Writes `NAME.json`, which is `path`, with `NAME.png` beside it, then `NAME-1.png` and so on for further pages.
    /// In TexturePacker's form, each of those has a `NAME-1.json` too. A page of up to 256 colours is an indexed PNG.
    ///
    /// It is an error, and nothing is written, if one of those files belongs to another atlas or to a font.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.write(path.as_ref(), &[], &mut |_| {})
    }

    /// As [`Packed::save`], but refuses to replace any of `inputs`.
    pub(super) fn write(&self, path: &Path, inputs: &[PathBuf], progress: &mut dyn FnMut(f32)) -> Result<()> {
        let pages = self.page_files(path).map_err(|error| error.in_file(path))?;
        let descriptions = match self.format {
            JsonFormat::Celblit => vec![sheet_json(&self.sheet, &pages, &self.placements)],
            JsonFormat::TexturePacker => texture_packer_hash(&self.sheet, &pages, &self.placements),
        };
        let names = pages.iter().map(|page| &page.image).chain(pages.iter().map(|page| &page.description));
        let paths: Vec<PathBuf> =
            names.take(pages.len() + descriptions.len()).map(|name| path.with_file_name(name)).collect();
        refuse_inputs(&paths, inputs)?;
        refuse_theirs(&Assets::default().with_limits(self.limits), path, &paths)?;
        // No file takes its place until all are written, so that a full disk leaves the old atlas whole.
        let images = self.pages.iter().map(|page| png::encode_smallest(page.view()));
        let contents = images.chain(descriptions.into_iter().map(|text| Ok(text.into_bytes())));
        let mut written = Vec::new();
        for (path, bytes) in paths.iter().zip(contents) {
            written.push(AtomicFile::holding(path, &bytes?)?.close());
            progress((written.len() as f32 / pages.len() as f32).min(1.0));
        }
        written.into_iter().try_for_each(|file| file.commit())
    }

    fn page_files(&self, path: &Path) -> Result<Vec<PageFile>> {
        let parts = path.file_name().and_then(|name| name.to_str()?.rsplit_once('.'));
        let Some((stem, json)) = parts.filter(|(stem, end)| !stem.is_empty() && end.eq_ignore_ascii_case("json"))
        else {
            return Err(Error::invalid("the output's name must be text that ends in .json")
                .with_cure("name it as in atlas.json, and atlas.png is written beside it"));
        };
        let file = |(number, page): (usize, &Image)| {
            let stem = if number == 0 { stem.to_owned() } else { format!("{stem}-{number}") };
            PageFile { image: format!("{stem}.png"), description: format!("{stem}.{json}"), size: page.size() }
        };
        Ok(self.pages.iter().enumerate().map(file).collect())
    }
}

fn refuse_inputs(outputs: &[PathBuf], inputs: &[PathBuf]) -> Result<()> {
    let mut known = PathMap::default();
    inputs.iter().for_each(|input| _ = known.add(&real(input), ()));
    outputs.iter().find(|output| known.get(&real(output)).is_some()).map_or(Ok(()), |output| {
        Err(Error::invalid("this is one of the inputs, and would be overwritten")
            .with_cure("give the output another name or folder")
            .in_file(output))
    })
}

impl fmt::Display for Packed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = |count: usize, what: &str| format!("{count} {what}{}", if count == 1 { "" } else { "s" });
        let stored: BTreeSet<_> = self.placements.iter().map(|at| (at.page, at.rect.x, at.rect.y)).collect();
        let (frames, clips) = (count(self.sheet.len(), "frame"), count(self.sheet.tags().len(), "clip"));
        write!(f, "{frames} ({} stored) and {clips} on {}", stored.len(), count(self.pages.len(), "page"))?;
        let largest = self.pages.iter().map(Image::size).max_by_key(|size| size.pixel_count()).unwrap_or_default();
        write!(
            f,
            " of {}{largest}, {:.0}% filled",
            if self.pages.len() > 1 { "up to " } else { "" },
            100.0 * self.fill()
        )
    }
}
