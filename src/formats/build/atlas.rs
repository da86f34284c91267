//! From what an atlas says about its frames to a sheet.

use super::loaded_sheet::{FrameSource, LoadedSheet};
use super::loader::Loader;
use super::picture::Picture;
use super::sheet_options::SheetOptions;
use super::{cutter, godot, named_picture};
use crate::error::{Error, Result, list_names};
use crate::formats::describe::atlas::description::{Atlas, AtlasFile, Entry, FrameKey, Page, Sequence};
use crate::formats::describe::context::Concern;
use crate::formats::recognise::Kind;
use crate::formats::syntax::scalar::{self, quote};
use crate::sheet::{Frame, Sheet, Tag, tags_from_names};
use crate::sprite::Cell;
use base64::prelude::{BASE64_STANDARD, Engine};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// The picture of each page. One that no frame uses is not opened.
type Pictures = Vec<Option<Rc<Picture>>>;

/// The loader has the file open.
pub(super) fn build(loader: &mut Loader<'_>, file: AtlasFile, options: &SheetOptions) -> Result<LoadedSheet> {
    options.refuse_layers().and(options.refuse_grid())?;
    if options.image.is_some() && !matches!(&file, AtlasFile::Atlas(atlas) if atlas.pages.len() == 1) {
        return Err(
            Error::invalid("an image was given, but this file is not an atlas of one page").with_cure("leave it out")
        );
    }
    let (mut atlas, mut pictures) = match file {
        AtlasFile::Godot(file) => godot::link(loader, file)?,
        AtlasFile::Atlas(atlas) => {
            open_pages(loader, &atlas, options.image.as_deref()).map(|pictures| (atlas, pictures))?
        }
    };
    afford(loader, &atlas, &pictures, 0)?;
    let related = add_related(loader, &mut atlas, &mut pictures)?;
    if atlas.entries.is_empty() {
        return Err(Error::invalid("it has no frames").with_cure("export it again, with some sprites in it"));
    }
    if atlas.entries.iter().all(|entry| entry.index.is_some()) {
        restore_order(&mut atlas.entries);
    }
    let mut tags = atlas.sequences.map(|sequences| resolve(sequences, &names(&atlas.entries))).transpose()?;
    if !related.is_empty() {
        let names = names(&atlas.entries);
        for (path, sequences) in related {
            let more = resolve(sequences, &names).map_err(|error| error.in_file(loader.assets().full_path(&path)))?;
            tags.get_or_insert_default().extend(more);
        }
    }

    let cells = cutter::cut(&atlas.entries, &pictures, options.color_key)?;
    let (mut frames, mut sources, mut cropped) = (Vec::new(), Vec::new(), Vec::new());
    for (Entry { page, region, name, duration, events, pivot, slices, .. }, cell) in
        atlas.entries.into_iter().zip(cells)
    {
        let stored = cell.trimmed_bounds().size();
        let cell = cell.restore_trim(region.offset, region.size);
        cropped.extend((cell.trimmed_bounds().size() != stored).then_some(frames.len()));
        let cell = slices.into_iter().fold(pivot.into_iter().fold(cell, Cell::with_pivot), Cell::with_slice);
        frames.push(Frame { name, duration, events, cell });
        sources.push(pictures.get(page).cloned().flatten().map(|page| FrameSource { page, rect: region.rect }));
    }
    let tags = tags.unwrap_or_else(|| tags_from_names(&frames, &loader.stem()));
    let sheet = Sheet::assemble(frames, tags)?.with_slice_tracks(atlas.slice_tracks, loader.limits())?;
    Ok(LoadedSheet { sheet: atlas.columns.into_iter().fold(sheet, Sheet::with_columns), sources, cropped })
}

/// `chosen` is an image to use in place of the one page.
fn open_pages(loader: &mut Loader<'_>, atlas: &Atlas, chosen: Option<&Path>) -> Result<Pictures> {
    let mut is_used = vec![false; atlas.pages.len()];
    atlas.entries.iter().for_each(|entry| is_used[entry.page] = true);
    let mut pictures = Vec::new();
    for (page, is_used) in atlas.pages.iter().zip(is_used) {
        if !is_used {
            loader
                .pass_over(page.name.as_deref().filter(|name| !name.starts_with("data:")), "a page that no frame uses");
            pictures.push(None);
            continue;
        }
        let picture = match chosen {
            Some(path) if loader.assets().kind(path).is_some() => loader.picture_at(path)?,
            Some(path) => named_picture::named(loader, &path.to_string_lossy())?,
            None => open_page(loader, page, atlas.pages.len() == 1)?,
        };
        named_picture::compare_size(loader, &picture, page.stated_size, &|details| details);
        pictures.push(Some(picture));
    }
    Ok(pictures)
}

fn open_page(loader: &mut Loader<'_>, page: &Page, is_alone: bool) -> Result<Rc<Picture>> {
    let name = page.name.as_deref();
    if let Some((_, base64)) = name.and_then(|name| name.strip_prefix("data:")?.split_once(";base64,")) {
        let bytes = BASE64_STANDARD.decode(base64.trim()).map_err(|_| Error::invalid("it is not valid base64"));
        return bytes.and_then(|bytes| loader.inline_picture(bytes)).map_err(|error| error.at("its inline image"));
    }
    if !is_alone {
        return named_picture::named(loader, name.ok_or_else(|| Error::invalid("one of its pages names no image"))?);
    }
    let picture = named_picture::only(loader, name)?;
    // Packs are often made by renaming an export's two files, which leaves the old name inside the description.
    if let Some(name) = name
        && loader.resolve(name).is_ok_and(|path| !loader.is_namesake(&path))
        && let Ok(namesake) = loader.namesake_image()
        && loader.pictures.get(&namesake).is_none()
    {
        let namesake = namesake.file_name().unwrap_or_default().display();
        let details =
            Error::invalid(format!("its frames are cut from {}, though {namesake} lies beside it", quote(name)))
                .with_cure(format!(
                    "if its art is in {namesake}, correct the name, or open it with --image {namesake}"
                ));
        loader.warnings.add(Concern::ImageMismatch, details);
    }
    Ok(picture)
}

/// Checks that each frame is inside its page, and pays for it. `earlier` frames come from other files.
fn afford(loader: &mut Loader<'_>, atlas: &Atlas, pictures: &Pictures, earlier: usize) -> Result<()> {
    loader.limits().check_frames((earlier + atlas.entries.len()) as u64)?;
    for (index, Entry { page, region, name, .. }) in atlas.entries.iter().enumerate() {
        let mut pay = || {
            if let Some(Some(picture)) = pictures.get(*page).filter(|_| !region.rect.is_empty()) {
                picture.check_inside(region.rect)?;
            }
            loader.limits().check_side(region.size)?;
            loader.budget.spend_pixels(region.size.pixel_count().max(region.rect.size().pixel_count()))
        };
        pay().map_err(|error| {
            error.at(format!("frame {}", name.as_deref().map_or((earlier + index).to_string(), quote)))
        })?;
    }
    Ok(())
}

/// Adds the frames of the other files of a PixiJS multi-pack, and returns the clips of each that has any.
///
/// Each file lists all the rest, so only the first one's list is followed.
fn add_related(
    loader: &mut Loader<'_>,
    atlas: &mut Atlas,
    pictures: &mut Pictures,
) -> Result<Vec<(PathBuf, Vec<Sequence>)>> {
    let (mut clips, mut seen) = (Vec::new(), super::path_map::PathMap::default());
    seen.add(loader.current(), ());
    for (index, name) in std::mem::take(&mut atlas.related).iter().enumerate() {
        let path = loader.resolve(name).map_err(|error| error.at(format!("meta.related_multi_packs[{index}]")))?;
        if !seen.add(&path, ()) {
            continue;
        }
        let other = loader.open(&path, |loader, bytes| {
            let file = loader
                .describe(&bytes, |file, context| file.require(Kind::Atlas)?.atlas_reader()?(file.content, context));
            let AtlasFile::Atlas(mut other) = file? else {
                return Err(Error::unsupported("this is no part of a multi-pack"));
            };
            let more = open_pages(loader, &other, None)?;
            afford(loader, &other, &more, atlas.entries.len())?;
            other.entries.iter_mut().for_each(|entry| entry.page += pictures.len());
            pictures.extend(more);
            Ok(other)
        })?;
        atlas.entries.extend(other.entries);
        atlas.slice_tracks.extend(other.slice_tracks);
        atlas.columns = other.columns.or(atlas.columns);
        clips.extend(other.sequences.map(|sequences| (path, sequences)));
    }
    Ok(clips)
}

fn restore_order(entries: &mut Vec<Entry>) {
    let mut order = Vec::from_iter(entries.iter().enumerate().map(|(place, it)| (it.index.unwrap_or(0) as u64, place)));
    order.sort_unstable();
    *entries = order.into_iter().map(|(_, place)| std::mem::take(&mut entries[place])).collect();
}

/// The first frame of each name.
fn names(entries: &[Entry]) -> BTreeMap<&str, usize> {
    let mut names = BTreeMap::new();
    for (index, entry) in entries.iter().enumerate().rev() {
        entry.name.as_deref().map(|name| names.insert(name, index));
    }
    names
}

fn resolve(sequences: Vec<Sequence>, names: &BTreeMap<&str, usize>) -> Result<Vec<Tag>> {
    let mut tags = Vec::new();
    for Sequence { mut tag, frames, place } in sequences {
        for (position, key) in frames.iter().enumerate() {
            let index = match key {
                FrameKey::Index(index) => Ok(*index),
                FrameKey::NameOrIndex(name) => names.get(&**name).copied().map_or_else(|| scalar::parse(name), Ok),
                FrameKey::Name(name) => names.get(&**name).copied().ok_or_else(|| {
                    Error::invalid(format!("there is no frame {}", quote(name)))
                        .with_cure(format!("the frames are: {}", list_names(names.keys().copied())))
                }),
            };
            tag.frames.push(index.map_err(|error| error.at(format!("{place}[{position}]")))?);
        }
        tags.push(tag);
    }
    Ok(tags)
}
