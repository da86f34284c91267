//! A folder of images, as frames in natural order, with clips from their names.

use super::loader::Loader;
use super::path_map::PathMap;
use super::sheet_options::SheetOptions;
use super::{image_io, picture_sheet};
use crate::assets::{EntryKind, tidy};
use crate::error::{Error, Result};
use crate::formats::recognise::recognise_picture;
use crate::sheet::{Frame, Sheet, tags_from_names};
use std::path::{Path, PathBuf};

/// Those that celblit cannot read are here too, so that they are refused and not silently left out.
const IMAGES: [&str; 8] = ["png", "apng", "bmp", "gif", "jpg", "jpeg", "webp", "tga"];

/// Frames are named by their paths within the folder, so `walk/1.png` and `walk_1.png` both join the clip `walk`.
pub(super) fn read(loader: &mut Loader<'_>, folder: &Path, options: &SheetOptions) -> Result<Sheet> {
    options.refuse_grid()?;
    let mut images = images_below(loader, folder)?;
    if images.is_empty() {
        return Err(Error::invalid("this folder has no PNG, BMP or GIF images").with_cure("check its name"));
    }
    // A few small files could otherwise fill hundreds of megabytes before the one that is too many.
    let mut budget = loader.budget.clone();
    for (_, path) in &images {
        let size = image_io::stated_size(loader.assets(), path).unwrap_or_default();
        budget.spend(size).map_err(|error| error.in_file(loader.assets().full_path(path)))?;
    }
    images.sort_by_cached_key(|(name, _)| (natural_key(name), name.clone()));
    let mut frames = Vec::with_capacity(images.len());
    for (name, path) in images {
        let sheet = loader
            .open(&path, |loader, bytes| picture_sheet::build(loader, recognise_picture(&bytes)?, &bytes, options))?;
        match sheet.frames() {
            [only] => frames.push(Frame { name: Some(name), ..Frame::new(only.cell.clone()) }),
            several => {
                let cause = format!("it has {} frames, and each file of a folder is one", several.len());
                return Err(Error::invalid(cause).with_cure("open it alone, or move it out").at(name));
            }
        }
    }
    let whole = loader.assets().full_path(folder);
    let whole = if whole.file_name().is_some() { whole } else { tidy(&std::path::absolute(whole.join("."))?) };
    let tags = tags_from_names(&frames, &whole.file_name().unwrap_or_default().to_string_lossy());
    Sheet::assemble(frames, tags)
}

/// The name and path of each image, at any depth. Hidden files and folders are left out.
fn images_below(loader: &Loader<'_>, folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let (assets, limits) = (loader.assets(), loader.limits());
    let (mut images, mut visited) = (Vec::new(), PathMap::default());
    let mut waiting = vec![(String::new(), folder.to_owned(), 0)];
    while let Some((prefix, folder, depth)) = waiting.pop() {
        limits.check_nesting(depth)?;
        if !visited.add(&assets.real_path(&folder), ()) {
            return Err(Error::invalid("it links to a folder that is read already")
                .with_cure("remove the link")
                .at(prefix));
        }
        for path in assets.list(&folder)? {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let is_image =
                path.extension().is_some_and(|end| IMAGES.iter().any(|known| end.eq_ignore_ascii_case(known)));
            if name.starts_with('.') {
                continue;
            } else if assets.kind(&path) == Some(EntryKind::Folder) {
                waiting.push((format!("{prefix}{name}/"), path, depth + 1));
            } else if is_image {
                images.push((format!("{prefix}{name}"), path));
                limits.check_frames(images.len() as u64)?;
            }
        }
    }
    Ok(images)
}

/// Orders names as people do: whatever their case, and with 2 before 10.
fn natural_key(name: &str) -> Vec<(usize, Vec<u8>)> {
    let name = name.to_lowercase();
    let part = |part: &[u8]| match part[0].is_ascii_digit() {
        true => {
            let digits = &part[part.iter().take_while(|&&digit| digit == b'0').count()..];
            (digits.len(), digits.to_vec())
        }
        false => (usize::MAX, part.to_vec()),
    };
    name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(part).collect()
}
