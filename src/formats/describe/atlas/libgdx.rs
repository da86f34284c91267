//! The `.atlas` text of libGDX and Spine, in its old syntax (`xy`, `size`, `orig`, `offset`) and its new (`bounds`,
//! `offsets`).
//!
//! A file is a list of blocks: a name, then `key: value` lines. The block after a blank line is a page, and the rest
//! are its regions. A rotated region is stored turned counter-clockwise, and y offsets count from the bottom.

use super::description::{Atlas, AtlasFile, Entry, Rotation};
use crate::error::{Error, Result};
use crate::formats::describe::context::{Concern, Context};
use crate::formats::syntax::content::Content;
use crate::formats::syntax::scalar::{self, Scalar, mismatch, quote};
use crate::geometry::{Point, Rect, Size};
use crate::sheet::{NumberedName, group_numbered};
use crate::sprite::Slice;

const PAGE_KEYS: [&str; 4] = ["format", "filter", "repeat", "pma"];
const REGION_KEYS: [&str; 10] =
    ["xy", "size", "bounds", "offset", "orig", "offsets", "rotate", "index", "split", "pad"];

pub(crate) fn describe(content: Content<'_>, context: &mut Context<'_>) -> Result<AtlasFile> {
    let (mut atlas, mut indices, mut premultiplied) = (Atlas::default(), Vec::new(), false);
    for block in blocks(content.text()) {
        let block = block?;
        if block.is_page() {
            premultiplied = block.values("pma")?.is_some_and(|[pma]| pma);
            // Old releases of Spine write a size of 0.
            let stated_size = block.values("size").ok().flatten().map(|[width, height]| Size::new(width, height));
            atlas.add_page(Some(block.name), stated_size.filter(|size| !size.is_empty()), context)?;
            continue;
        }
        let page =
            atlas.pages.len().checked_sub(1).ok_or_else(|| block.error("no image is named before this region"))?;
        let index = block.values::<i64, 1>("index")?.and_then(|[index]| u64::try_from(index).ok());
        indices.push(index.map(|number| NumberedName { stem: block.name, number }));
        let mut entry = block.region(page)?;
        entry.region.storage.premultiplied = premultiplied;
        atlas.add_entry(entry, context)?;
    }
    group_numbered(indices.into_iter()).into_iter().for_each(|tag| atlas.add_tag(tag));
    warn_if_cut_off(content.text(), context);
    Ok(AtlasFile::Atlas(atlas))
}

/// Every exporter ends its last line. An editor may not, so a line that can only be a region's last is let pass.
fn warn_if_cut_off(text: &str, context: &mut Context<'_>) {
    let last = text.rsplit('\n').next().unwrap_or_default();
    if !last.is_empty() && field(last) != Some(("index", "-1")) {
        let details = Error::invalid("the file ends in the middle of a line, so it may have been cut off")
            .with_cure("copy or export it again; if it is whole, end it with a line break");
        context.warnings.add(Concern::Truncated, details.at(format!("line {}", text.lines().count())));
    }
}

/// A `key: value` line. The colon of `C:\art\hero.png` makes none.
fn field(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once(':')?;
    (!value.starts_with(['\\', '/'])).then(|| (key.trim(), value.trim()))
}

struct Block<'a> {
    name: &'a str,
    line: usize,
    follows_blank: bool,
    /// Each known key, with its line and its value.
    fields: Vec<(&'a str, usize, &'a str)>,
}

fn blocks(text: &str) -> impl Iterator<Item = Result<Block<'_>>> {
    let mut lines = (1..).zip(text.lines().map(str::trim)).peekable();
    // Fields before the first name are a header, which means nothing yet.
    while lines.next_if(|(_, line)| line.is_empty() || field(line).is_some()).is_some() {}
    let mut follows_blank = true;
    std::iter::from_fn(move || {
        let (line, name) = lines.next()?;
        let mut block = Block { name, line, follows_blank, fields: Vec::new() };
        follows_blank = false;
        while let Some((number, line)) = lines.next_if(|(_, line)| line.is_empty() || field(line).is_some()) {
            follows_blank = line.is_empty();
            let known = field(line).filter(|(key, _)| PAGE_KEYS.contains(key) || REGION_KEYS.contains(key));
            let Some((key, value)) = known else { continue };
            if block.get(key).is_some() {
                let error = block.error(&format!("{key} is given again on line {number}"));
                return Some(Err(error.with_cure("if a name in between has a colon in it, change that name")));
            }
            block.fields.push((key, number, value));
        }
        Some(Ok(block))
    })
}

impl Block<'_> {
    /// The line and the value of a key.
    fn get(&self, key: &str) -> Option<(usize, &str)> {
        self.fields.iter().find(|field| field.0 == key).map(|&(_, line, value)| (line, value))
    }

    /// Blank lines get added and lost in editing, so the keys have the last word.
    fn is_page(&self) -> bool {
        let has = |key| self.get(key).is_some();
        !has("xy") && !has("bounds") && (self.follows_blank || PAGE_KEYS.into_iter().any(has))
    }

    fn error(&self, cause: &str) -> Error {
        Error::invalid(cause).at(format!("line {}, {}", self.line, quote(self.name)))
    }

    fn values<T: Scalar, const N: usize>(&self, key: &str) -> Result<Option<[T; N]>> {
        let Some((line, text)) = self.get(key) else { return Ok(None) };
        let values: Result<Vec<T>> = text.split(',').take(N + 1).map(scalar::parse).collect();
        let values = values.and_then(|all| all.try_into().map_err(|_| mismatch(&format!("{N} values"), &quote(text))));
        values.map(Some).map_err(|error| error.at(format!("line {line}, {key}")))
    }

    /// A corner and a size: from the one key of the new syntax, or else from the two of the old.
    fn corner_and_size(&self, [both, corner, size]: [&str; 3]) -> Result<(Option<Point>, Option<Size>)> {
        let (corner, size) = match self.values(both)? {
            Some([x, y, width, height]) => (Some([x, y]), Some([width, height])),
            None => (self.values(corner)?, self.values::<i32, 2>(size)?),
        };
        if size.is_some_and(|sides| sides.iter().any(|&side| side < 0)) {
            return Err(self.error("its width or its height is negative"));
        }
        Ok((corner.map(|[x, y]| Point::new(x, y)), size.map(|[width, height]| (width, height).into())))
    }

    fn rotation(&self) -> Result<Rotation> {
        let Some((line, text)) = self.get("rotate") else { return Ok(Rotation::None) };
        match (bool::from_text(text), i32::from_text(text).map(|degrees| degrees.rem_euclid(360))) {
            (_, Some(0)) | (Some(false), None) => Ok(Rotation::None),
            (_, Some(90)) | (Some(true), None) => Ok(Rotation::CounterClockwise),
            (_, Some(180)) => Ok(Rotation::Half),
            (_, Some(270)) => Ok(Rotation::Clockwise),
            _ => Err(mismatch("true, false, 90, 180 or 270", &quote(text)).at(format!("line {line}, rotate"))),
        }
    }

    fn region(&self, page: usize) -> Result<Entry> {
        let (Some(Point { x, y }), Some(kept)) = self.corner_and_size(["bounds", "xy", "size"])? else {
            return Err(self.error("it needs bounds, or xy and size").with_cure("export the atlas again"));
        };
        let rotation = self.rotation()?;
        let Size { width, height } = rotation.apply(kept);
        let mut entry = Entry::new(page, Rect { x, y, width, height }, rotation);
        entry.name = Some(self.name.into());

        let (offset, whole) = self.corner_and_size(["offsets", "offset", "orig"])?;
        let offset = offset.unwrap_or_default();
        entry.region.size = whole.filter(|&whole| whole != Size::default()).unwrap_or(kept);
        entry.region.offset =
            (offset.x, i64::from(entry.region.size.height) - i64::from(kept.height) - i64::from(offset.y)).into();

        let split = self.borders("split", [0; 4])?;
        if let Some(borders) = split {
            entry.add_nine_slice(entry.inside(borders));
        }
        if let Some(borders) = self.borders("pad", split.unwrap_or_default())? {
            entry.slices.push(Slice::new("content", entry.inside(borders)));
        }
        Ok(entry)
    }

    /// Gives the left, top, right and bottom widths. The file has left, right, top and bottom, with -1 for the `usual`.
    fn borders(&self, key: &str, usual: [u32; 4]) -> Result<Option<[u32; 4]>> {
        let Some([left, right, top, bottom]) = self.values::<i32, 4>(key)? else { return Ok(None) };
        let written = [left, top, right, bottom];
        Ok(Some(std::array::from_fn(|side| u32::try_from(written[side]).unwrap_or(usual[side]))))
    }
}
