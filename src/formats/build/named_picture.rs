//! The picture that a file names. Any picture will do: an image, the first frame of an animation or an Aseprite file,
//! or a region of an atlas beside it.

use super::loader::Loader;
use super::picture::Picture;
use crate::error::{Error, Result};
use crate::formats::describe::context::Concern;
use crate::geometry::Size;
use std::rc::Rc;

/// Opens the picture of this name, which the open file gives, and pays for its pixels.
pub(super) fn named(loader: &mut Loader<'_>, name: &str) -> Result<Rc<Picture>> {
    match loader.resolve(name) {
        Ok(path) => loader.picture_at(&path),
        Err(missing) => regions::find(loader, name).unwrap_or(Err(missing)),
    }
}

/// As [`named`], for a file's only image. If its name is absent or wrong, an image with the file's own stem will do.
pub(super) fn only(loader: &mut Loader<'_>, name: Option<&str>) -> Result<Rc<Picture>> {
    let Some(name) = name.filter(|name| !name.trim().is_empty()) else {
        return match loader.namesake_image() {
            Ok(path) => loader.picture_at(&path),
            Err(missing) => regions::find(loader, &loader.stem()).unwrap_or(Err(missing.at("it names no image"))),
        };
    };
    match loader.resolve(name).or_else(|missing| loader.namesake_image().or(Err(missing))) {
        Ok(path) => loader.picture_at(&path),
        Err(missing) => regions::find(loader, name).unwrap_or(Err(missing)),
    }
}

/// Warns if a picture is not of the size that its description states. `place` says where that is stated.
pub(super) fn compare_size(
    loader: &mut Loader<'_>,
    picture: &Picture,
    stated: Option<Size>,
    place: &dyn Fn(Error) -> Error,
) {
    if let Some(stated) = stated.filter(|&stated| stated != picture.size()) {
        let cause = format!("{} is {}, but this file says {stated}", picture.path.display(), picture.size());
        let details = Error::invalid(cause).with_cure("export or save the two again, together");
        loader.warnings.add(Concern::ImageMismatch, place(details));
    }
}

#[cfg(not(feature = "atlases"))]
mod regions {
    use super::*;

    pub fn find(_: &mut Loader<'_>, _: &str) -> Option<Result<Rc<Picture>>> {
        None
    }
}

/// A libGDX skin keeps its fonts' pages in its atlas, and no file has the name that a font gives.
#[cfg(feature = "atlases")]
mod regions {
    use super::*;
    use crate::formats::build::loader::AtlasRegion;
    use crate::formats::build::unpack::unpack;
    use crate::formats::describe::atlas::description::{Atlas, AtlasFile};
    use crate::formats::describe::context::{Context, Warnings};
    use crate::formats::recognise::{Format, Kind, recognise};
    use crate::limits::Budget;
    use std::path::{Path, PathBuf};

    /// The region that is called as `name` is, with or without its folders, in an atlas beside the open file.
    pub fn find(loader: &mut Loader<'_>, name: &str) -> Option<Result<Rc<Picture>>> {
        let (folder, name) = (loader.folder(), name.replace('\\', "/"));
        if loader.atlas_folders.add(&folder, ()) {
            list(loader, &folder);
        }
        let keys = [&*name, name.rsplit('/').next()?].map(|name| key(&folder, name));
        let (key, found) = keys.iter().find_map(|key| Some((key, loader.atlas_regions.get(key)?.clone())))?;
        Some(loader.pictures.get(key).cloned().unwrap_or_else(|| open(loader, key, &found)))
    }

    /// No file has such a path, so it can also stand for the region among the loader's pictures.
    fn key(folder: &Path, name: &str) -> PathBuf {
        let is_image = Format::by_name(Path::new(name)).is_some_and(|format| format.kind() == Kind::Picture);
        let stem = name.rsplit_once('.').filter(|_| is_image).map_or(name, |(stem, _)| stem);
        folder.join(format!("\0{}", stem.to_lowercase()))
    }

    fn open(loader: &mut Loader<'_>, key: &Path, found: &AtlasRegion) -> Result<Rc<Picture>> {
        let region = found.region;
        let page = loader.within(&found.atlas, |loader| {
            let path = loader.resolve(found.page.as_deref().unwrap_or_default());
            let path = path.or_else(|missing| loader.namesake_image().or(Err(missing)))?;
            let page = loader.picture_at(&path)?;
            page.check_inside(region.rect)?;
            loader.budget.spend(region.size).map(|()| page)
        })?;
        let path = page.path.clone();
        let decode = move || {
            let cell = unpack(page.image()?.view(), region.rect, region.storage, None)?;
            Ok(cell.restore_trim(region.offset, region.size).to_image())
        };
        let picture = Rc::new(Picture::made_by(loader.next_picture_id(), path, region.size, Box::new(decode)));
        loader.pictures.add(key, Ok(picture.clone()));
        Ok(picture)
    }

    /// Notes the named regions of every atlas in a folder. Files that are no good atlas are passed over.
    fn list(loader: &mut Loader<'_>, folder: &Path) {
        let mut budget = Budget::new(loader.limits());
        for path in loader.assets().list(folder).unwrap_or_default() {
            let is_likely = |path: &Path| {
                matches!(Format::by_name(path), Some(Format::LibGdx | Format::PackerJson | Format::Sparrow))
            };
            // Unity wants `hero.atlas` to be called `hero.atlas.txt`.
            if loader.is_open(&path) || !is_likely(&path) && !is_likely(&path.with_extension("")) {
                continue;
            }
            let Some(atlas) = describe(loader, &path, &mut budget) else { continue };
            let path = Rc::<Path>::from(path);
            let pages = Vec::from_iter(atlas.pages.iter().map(|page| page.name.as_deref().map(Rc::<str>::from)));
            for entry in atlas.entries.iter().filter(|entry| !entry.region.rect.is_empty()) {
                let found = AtlasRegion { atlas: path.clone(), page: pages[entry.page].clone(), region: entry.region };
                if let (Some(name), Ok(())) = (&entry.name, budget.spend_items(1)) {
                    loader.atlas_regions.add(&key(folder, name), found);
                }
            }
        }
    }

    fn describe(loader: &Loader<'_>, path: &Path, budget: &mut Budget) -> Option<Atlas> {
        let (limits, bytes) = (budget.limits, loader.assets().read(path).ok()?);
        let mut context = Context { path, budget, warnings: &mut Warnings::default() };
        match recognise(&bytes, path, limits, |file| {
            file.require(Kind::Atlas)?.atlas_reader()?(file.content, &mut context)
        }) {
            Ok(AtlasFile::Atlas(atlas)) => Some(atlas),
            _ => None,
        }
    }
}
