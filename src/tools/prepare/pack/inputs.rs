//! Joins several files into one sheet.

use crate::assets::Assets;
use crate::error::Result;
use crate::formats::loader::Loader;
use crate::formats::{SheetOptions, build::sheet};
use crate::sheet::{Frame, NumberedName, Sheet, Tag, group_numbered};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// The joined sheet, and every file that was read for it.
pub(super) fn load(
    assets: &Assets,
    paths: &[&Path],
    options: &SheetOptions,
    progress: &mut dyn FnMut(f32),
) -> Result<(Sheet, Vec<PathBuf>)> {
    let mut loader = Loader::new(assets);
    let (mut inputs, mut frames) = (Vec::new(), 0);
    for &path in paths {
        let sheet = sheet::load(&mut loader, path, options)?.sheet;
        frames += sheet.len() as u64;
        loader.limits().check_frames(frames).map_err(|error| error.in_file(path))?;
        inputs.push(Input { path, sheet });
        progress(inputs.len() as f32 / paths.len() as f32);
    }
    let sheet = if let [only] = &inputs[..] { only.sheet.clone() } else { join(&inputs)? };
    Ok((sheet, loader.files_read().to_vec()))
}

struct Input<'a> {
    path: &'a Path,
    sheet: Sheet,
}

impl Input<'_> {
    fn is_lone_image(&self) -> bool {
        matches!(self.sheet.frames(), [only] if only.name.is_none()) && self.sheet.tags().is_empty()
    }
}

/// Slices need no joining, as each cell has its own.
fn join(inputs: &[Input<'_>]) -> Result<Sheet> {
    let labels = labels(inputs);
    let (mut frames, mut tags) = (Vec::<(usize, Frame)>::new(), Vec::<(usize, Tag)>::new());
    for (number, input) in inputs.iter().enumerate() {
        let (first, sheet) = (frames.len(), &input.sheet);
        frames.extend(sheet.frames().iter().map(|frame| (number, frame.clone())));
        let moved = |tag: &Tag| Tag { frames: tag.frames.iter().map(|index| first + index).collect(), ..tag.clone() };
        tags.extend(sheet.tags().iter().map(|tag| (number, moved(tag))));
        if input.is_lone_image() {
            let extension = input.path.extension().map(|end| format!(".{}", end.display()));
            frames[first].1.name = Some(labels[number].clone() + &extension.unwrap_or_default());
        } else if sheet.tags().is_empty() && sheet.frames().iter().all(|frame| frame.name.is_none()) {
            tags.push((number, Tag::new(&*labels[number], (first..frames.len()).collect())));
        }
    }
    let numbered = frames.iter().map(|(number, frame)| {
        let name = NumberedName::parse(frame.name().filter(|_| inputs[*number].is_lone_image())?)?;
        Some(if name.stem.is_empty() { NumberedName { stem: "frames", ..name } } else { name })
    });
    tags.extend(group_numbered(numbered).into_iter().map(|tag| (frames[tag.frames[0]].0, tag)));
    qualify(frames.iter_mut().filter_map(|(number, frame)| Some((*number, frame.name.as_mut()?))).collect(), &labels);
    qualify(tags.iter_mut().map(|(number, tag)| (*number, &mut tag.name)).collect(), &labels);
    Sheet::assemble(
        frames.into_iter().map(|(_, frame)| frame).collect(),
        tags.into_iter().map(|(_, tag)| tag).collect(),
    )
}

/// Each input's path without its extension, from the deepest folder that holds them all.
fn labels(inputs: &[Input<'_>]) -> Vec<String> {
    let parts = |input: &Input<'_>| -> Vec<String> {
        let whole = crate::assets::tidy(&std::path::absolute(input.path).unwrap_or_else(|_| input.path.into()));
        whole.with_extension("").iter().map(|part| part.to_string_lossy().into_owned()).collect()
    };
    let paths: Vec<Vec<String>> = inputs.iter().map(parts).collect();
    let is_shared = |&depth: &usize| paths.iter().all(|path| depth + 1 < path.len() && path[depth] == paths[0][depth]);
    let shared = (0..paths.first().map_or(0, Vec::len)).take_while(is_shared).count();
    paths.iter().map(|path| path[shared..].join("/")).collect()
}

/// Puts its input's label before each name that another input has too.
fn qualify(names: Vec<(usize, &mut String)>, labels: &[String]) {
    let mut users = BTreeMap::<String, BTreeSet<usize>>::new();
    for (input, name) in &names {
        users.entry((*name).clone()).or_default().insert(*input);
    }
    for (input, name) in names.into_iter().filter(|(_, name)| users[&**name].len() > 1) {
        *name = format!("{}/{name}", labels[input]);
    }
}
