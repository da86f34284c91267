//! Keeping a new atlas off the files of the atlases and fonts beside it.

use crate::assets::{Assets, tidy};
use crate::encoding::decode_text;
use crate::error::{Error, Result};
use crate::formats::SheetOptions;
use crate::formats::loader::Loader;
use crate::formats::recognise::{Format, Kind};
use crate::tools::contents::Contents;
use std::path::{Path, PathBuf};

/// Fails if one of the `outputs` belongs to another atlas or font than the one at `description`, which is replaced.
///
/// A map is no obstacle, as packing its tileset again is how its image is meant to change.
pub(super) fn refuse_theirs(assets: &Assets, description: &Path, outputs: &[PathBuf]) -> Result<()> {
    let existing = Vec::from_iter(outputs.iter().filter(|output| *output != description && output.exists()));
    if existing.is_empty() {
        return Ok(());
    }
    let (description, mut own) = (real(description), None);
    for other in assets.list(description.parent().unwrap_or(Path::new("")))? {
        // Loading every neighbour would be slow, and one that uses a file either names it or shares its stem.
        if real(&other) == description || !existing.iter().any(|output| may_use(assets, &other, output)) {
            continue;
        }
        let theirs = files_of(assets, &other);
        // Each page of an atlas in TexturePacker's form has a description, and they all name each other.
        if theirs.contains(&description)
            || own.get_or_insert_with(|| files_of(assets, &description)).contains(&real(&other))
        {
            continue;
        }
        if let Some(output) = existing.iter().find(|output| theirs.contains(&real(output))) {
            let owner = other.file_name().unwrap_or_default().display();
            return Err(Error::invalid(format!("this belongs to {owner}, and would be overwritten"))
                .with_cure("give the output another name or folder")
                .in_file(output));
        }
    }
    Ok(())
}

fn may_use(assets: &Assets, other: &Path, output: &Path) -> bool {
    let kind = Format::by_name(other).or_else(|| Format::by_name(&other.with_extension(""))).map(Format::kind);
    let mentions = || {
        let name = output.file_name()?.to_str()?.to_lowercase();
        Some(decode_text(assets.read(other).ok()?, assets.limits()).ok()?.to_lowercase().contains(&name))
    };
    matches!(kind, Some(Kind::Atlas | Kind::Font))
        && (other.file_prefix() == output.file_prefix() || mentions() == Some(true))
}

/// The files that an atlas or a font is made of, itself among them. Of a damaged one, those found before the damage.
fn files_of(assets: &Assets, path: &Path) -> Vec<PathBuf> {
    let mut loader = Loader::new(assets);
    let is_map = matches!(Contents::load(&mut loader, path, &SheetOptions::new()), Ok(Contents::Map(_)));
    loader.files_read().iter().filter(|file| !is_map || *file == path).map(|file| real(file)).collect()
}

/// `new/../hero.png` leads nowhere yet, but would once the folder was made.
pub(super) fn real(path: &Path) -> PathBuf {
    let in_real_folder = || Some(Path::new(".").join(path).parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize()
        .or_else(|_| tidy(path).canonicalize())
        .ok()
        .or_else(in_real_folder)
        .unwrap_or_else(|| path.into())
}
