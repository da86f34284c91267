//! Writing each picture of a file as a PNG of its own.

use crate::assets::Assets;
use crate::error::{Error, Result};
use crate::formats::SheetOptions;
use crate::formats::build::path_map::PathMap;
use crate::formats::loader::Loader;
use crate::geometry::Rect;
use crate::image::Image;
use crate::limits::Budget;
use crate::scene::Tilemap;
use crate::time::Span;
use crate::tools::contents::Contents;
use std::fs;
use std::path::{Path, PathBuf};

/// What `celblit export` does: writes picture `i` of a file as `i.png`, untrimmed and unrotated.
///
/// The pictures are a sheet's frames, a font's glyphs or a map's levels. One with no width or height gets no file.
/// A sound is written as `0.wav`, in 16 bits at its own rate and channels.
///
/// ```no_run
/// use celblit::tools::Export;
/// use celblit::{Grid, SheetOptions};
/// let written = Export::new().write("tiles.png", &SheetOptions::new().with_grid(Grid::cells(16, 16)), "tiles")?;
/// println!("{written} tiles");
/// # Ok::<(), celblit::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Export {
    region: Option<Rect>,
    time: Option<Span>,
    editor_look: bool,
}

impl Export {
    /// Every picture, as the file has it.
    pub fn new() -> Self {
        Self::default()
    }

    /// The part of a map to draw, in place of its bounds.
    pub fn with_region(mut self, region: impl Into<Rect>) -> Self {
        self.region = Some(region.into());
        self
    }

    /// Draws a map's animated tiles as a game shows them after this time.
    pub fn with_time(mut self, time: Span) -> Self {
        self.time = Some(time);
        self
    }

    /// Draws a map with [the editor's look](Tilemap::with_editor_look): its tile objects, entities and background too.
    pub fn with_editor_look(mut self, editor_look: bool) -> Self {
        self.editor_look = editor_look;
        self
    }

    /// Writes the pictures of the file at `path` into `folder`, which is made if need be, and returns how many.
    ///
    /// It is an error, and nothing is written, if one of them would replace a file that was read.
    pub fn write(&self, path: impl AsRef<Path>, options: &SheetOptions, folder: impl AsRef<Path>) -> Result<usize> {
        self.write_from(&Assets::default(), path, options, folder)
    }

    /// As [`Export::write`], for a file of an asset source. The folder is on disk.
    pub fn write_from(
        &self,
        assets: &Assets,
        path: impl AsRef<Path>,
        options: &SheetOptions,
        folder: impl AsRef<Path>,
    ) -> Result<usize> {
        self.export(assets, path.as_ref(), options, folder.as_ref())
    }

    fn export(&self, assets: &Assets, path: &Path, options: &SheetOptions, folder: &Path) -> Result<usize> {
        let mut loader = Loader::new(assets);
        let contents = Contents::load(&mut loader, path, options)?;
        let in_file = |error: Error| error.in_file(assets.full_path(path));
        match &contents {
            Contents::Map(levels) => {
                let (tick, mut budget) = (self.tick()?, Budget::new(assets.limits()));
                let region = |level: &Tilemap| self.region.unwrap_or(level.bounds());
                levels
                    .iter()
                    .try_for_each(|level| Tilemap::afford_picture(&mut budget, region(level)))
                    .map_err(in_file)?;
                save(&loader, folder, levels.len(), &|index| {
                    levels[index].clone().with_editor_look(self.editor_look).picture(region(&levels[index]), tick)
                })
            }
            _ if self.region.is_some() || self.time.is_some() || self.editor_look => Err(in_file(
                Error::invalid("this is not a map, so it has no region, time or editor's look")
                    .with_cure("leave them out"),
            )),
            Contents::Font(font) => {
                save(&loader, folder, font.glyphs().len(), &|index| font.glyphs()[index].cell().to_image())
            }
            Contents::Sheet(sheet) => save(&loader, folder, sheet.len(), &|index| sheet.cell(index).to_image()),
            #[cfg(feature = "sound")]
            Contents::Sound(sound) => {
                let output = folder.join("0.wav");
                refuse_replacing(&loader, std::iter::once(output.clone()))?;
                sound.save_wav(output).map(|()| 1)
            }
        }
    }

    fn tick(&self) -> Result<u64> {
        let (ticks, parts) =
            self.time.map_or(Some((0, 1)), Span::fraction).ok_or(Error::invalid("the time must be 0 or more"))?;
        Ok(ticks / parts)
    }
}

/// Makes and writes `count` pictures, one at a time.
fn save(loader: &Loader<'_>, folder: &Path, count: usize, picture: &dyn Fn(usize) -> Image) -> Result<usize> {
    let outputs = || (0..count).map(|index| folder.join(format!("{index}.png")));
    refuse_replacing(loader, outputs())?;
    let mut written = 0;
    for (index, output) in outputs().enumerate() {
        let picture = picture(index);
        if !picture.size().is_empty() {
            picture.save_png(output)?;
            written += 1;
        }
    }
    Ok(written)
}

fn refuse_replacing(loader: &Loader<'_>, mut outputs: impl Iterator<Item = PathBuf>) -> Result<()> {
    let mut inputs = PathMap::default();
    let real: Vec<PathBuf> =
        loader.files_read().iter().filter_map(|path| fs::canonicalize(loader.assets().full_path(path)).ok()).collect();
    real.iter().for_each(|path| _ = inputs.add(path, ()));
    if let Some(input) =
        outputs.find(|output| fs::canonicalize(output).is_ok_and(|output| inputs.get(&output).is_some()))
    {
        return Err(Error::invalid("exporting would replace this input")
            .in_file(input)
            .with_cure("choose another folder"));
    }
    Ok(())
}
