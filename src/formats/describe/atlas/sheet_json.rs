//! celblit's own sheet JSON. `docs/sheets.md` specifies it.

use super::description::{Atlas, AtlasFile, Entry, Rotation};
use super::unknown_keys;
use super::vocabulary::{check_version, millis, point, read_details, read_sequences, size};
use crate::error::{Error, Result};
use crate::formats::describe::context::Context;
use crate::formats::syntax::content::Content;
use crate::formats::syntax::json_node::Node;
use crate::geometry::{Rect, Size};
use crate::sprite::Pivot;

pub(crate) fn describe(content: Content<'_>, context: &mut Context<'_>) -> Result<AtlasFile> {
    let (root, mut atlas) = (content.json()?, Atlas::default());
    check_version(root)?;
    match root.get("images") {
        Some(images) => {
            images.items()?.try_for_each(|name| atlas.add_page(Some(name.text()?), None, context).map(drop))?
        }
        None => _ = atlas.add_page(root.optional_text("image")?, None, context)?,
    }
    let frame_size = root.get("frameSize").map(size).transpose()?;
    let add_frame = |atlas: &mut Atlas, frame: Node<'_>, context: &mut Context<'_>| {
        atlas.add_entry(entry(frame, atlas.pages.len(), frame_size, context)?, context)
    };
    for frame in root.list("frames")? {
        add_frame(&mut atlas, frame, context)?;
    }
    read_sequences(root, "", &mut atlas, &add_frame, context)?;
    if atlas.entries.is_empty() && root.get("animations").is_some() {
        return Err(Error::invalid("it has no frames for its animations to show")
            .with_cure(r#"say where each lies in the image, as {"x": 0, "y": 0, "w": 16, "h": 16}"#));
    }
    unknown_keys::warn(root, context.warnings);
    Ok(AtlasFile::Atlas(atlas))
}

fn entry(frame: Node<'_>, pages: usize, frame_size: Option<Size>, context: &mut Context<'_>) -> Result<Entry> {
    let side = |key, usual: Option<u32>| frame.optional(key)?.or(usual).map_or_else(|| frame.required(key), Ok);
    let (x, y) = (frame.required("x")?, frame.required("y")?);
    let (width, height) =
        (side("w", frame_size.map(|size| size.width))?, side("h", frame_size.map(|size| size.height))?);
    let page: usize = frame.optional("page")?.unwrap_or(0);
    if page >= pages {
        return Err(frame.error(&format!("it is on page {page}, but there are {pages} images, counted from 0")));
    }
    let mut entry = Entry::new(page, Rect { x, y, width, height }, Rotation::None);

    let offset = frame.get("offset").map(point).transpose()?;
    entry.region.offset = offset.unwrap_or_default();
    entry.region.size = match (frame.get("size"), offset, frame_size) {
        (Some(whole), ..) => size(whole)?,
        (None, Some(_), Some(usual)) => usual,
        (None, Some(_), None) => {
            return Err(frame.error(r#"it has an "offset", so it needs a "size" or a "frameSize""#));
        }
        (None, None, _) => entry.region.size,
    };
    entry.name = frame.get("name").map(Node::label).transpose()?;
    if let Some(pivot) = frame.get("pivot") {
        let [x, y]: [f64; 2] = pivot.numbers()?;
        entry.pivot = Some(Pivot::at(x, y));
    }
    // This is what other atlases call `ms`. Ignoring it would play the clip at the wrong speed without a word.
    entry.duration = frame.get("duration").map(millis).transpose()?;
    read_details(frame, &mut entry, context)?;
    Ok(entry)
}
