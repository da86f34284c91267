//! What Aseprite adds to the `meta` of an exported sheet: tags, slices and the user data of cels.

use super::aseprite_numbering::{Numbering, SourceTag};
use super::description::Atlas;
use super::vocabulary::{keyed_point, keyed_rect, slice_track, with_playback};
use crate::error::{Error, Result};
use crate::formats::describe::context::{Concern, Context};
use crate::formats::syntax::json_node::Node;
use crate::formats::syntax::scalar::quote;
use crate::sheet::{Frame, Tag};
use crate::sprite::Slice;
use std::collections::BTreeMap;

pub(super) fn read(meta: Node<'_>, atlas: &mut Atlas, context: &mut Context<'_>) -> Result<()> {
    if ["frameTags", "slices", "layers"].iter().all(|key| meta.get(key).is_none()) {
        return Ok(());
    }
    let count = atlas.entries.len();
    let (mut tags, mut listed) = (Vec::new(), 0);
    context.budget.spend_items(meta.list("frameTags")?.len()).map_err(|error| error.at("meta.frameTags"))?;
    for node in meta.list("frameTags")? {
        let tag =
            SourceTag { name: node.field("name")?.label()?, from: node.required("from")?, to: node.required("to")? };
        listed += tag.length().min(count as u64);
        tags.push(tag);
    }
    // A few bytes of tag can list every frame, and each entry of a clip takes the memory of some pixels.
    context.budget.spend_pixels(16 * listed).map_err(|error| error.at("meta.frameTags"))?;

    let numbering = Numbering::of(&atlas.entries, &tags, is_signed(meta) == Some(true));
    for (index, (tag, node)) in tags.iter().zip(meta.list("frameTags")?).enumerate() {
        let here = |error: Error| error.at(format!("tag {}", quote(&tag.name)));
        let (from, to) = (tag.from, tag.to);
        let Some(frames) = numbering.frames_of(index, tag) else {
            let cause = format!("it runs from frame {from} to {to}, but there are {count} frames, counted from 0");
            return Err(here(Error::invalid(cause).with_cure("export all the frames, or export without tags")));
        };
        if !frames.is_empty() && (frames.len() as u64) < tag.length() {
            let cause = format!("it runs from frame {from} to {to}, but only {} of those were exported", frames.len());
            let details = Error::invalid(cause).with_cure("export all of its frames, the empty ones too");
            context.warnings.add(Concern::LeftOut, here(details));
        }
        if !frames.is_empty() {
            atlas.add_tag(with_playback(Tag::new(&*tag.name, frames), node)?);
        }
    }
    for track in meta.list("slices")? {
        let track = slice_track(track, slice, context)?;
        atlas.slice_tracks.push(numbering.renumbered(track, context.budget)?);
    }
    read_events(meta, &numbering, atlas, context)
}

/// Whether the file says that Aseprite or its fork wrote it. It is `None` if the file does not say what did.
pub(super) fn is_signed(meta: Node<'_>) -> Option<bool> {
    let app = meta.get("app")?.as_text()?.to_ascii_lowercase();
    Some(app.contains("aseprite") || app.contains("libresprite"))
}

fn slice(key: Node<'_>, name: &Slice) -> Result<Slice> {
    let slice = name.with_bounds(keyed_rect(key.field("bounds")?)?);
    let slice = key.get("center").map(keyed_rect).transpose()?.into_iter().fold(slice, Slice::with_center);
    Ok(key.get("pivot").map(keyed_point).transpose()?.into_iter().fold(slice, Slice::with_pivot))
}

/// Cels of frames that were not exported are listed all the same, and are passed over.
fn read_events(meta: Node<'_>, numbering: &Numbering, atlas: &mut Atlas, context: &mut Context<'_>) -> Result<()> {
    let mut seen = BTreeMap::new();
    for layer in meta.list("layers")? {
        for cel in layer.list("cels")? {
            let Some(event) = cel.get("data").and_then(Node::as_text).and_then(Frame::event_in) else { continue };
            let Some(index) = numbering.index_of(cel.required("frame")?) else { continue };
            if seen.insert(format!("{index} {event}"), index).is_none() {
                context.budget.spend_items(1).map_err(|error| cel.locate(error))?;
                atlas.entries[index].events.push(event.into());
            }
        }
    }
    Ok(())
}
