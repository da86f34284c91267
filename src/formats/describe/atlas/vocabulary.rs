//! The parts of JSON that celblit's own sheets share with those of TexturePacker and Aseprite.
//!
//! Our exports in TexturePacker's form keep what that form has no words for under a key of their own, in our own words.

use super::description::{Atlas, Entry, FrameKey, Sequence};
use crate::anim::{Direction, Repeat};
use crate::error::{Error, Result};
use crate::formats::describe::context::Context;
use crate::formats::syntax::json_node::{Node, step};
use crate::formats::syntax::scalar::Floor;
use crate::geometry::{Point, Rect, Size};
use crate::sheet::{SliceTrack, Tag};
use crate::sprite::Slice;
use crate::time::Span;

/// The newest version of sheet JSON that is read, and the one that is written.
pub(crate) const VERSION: u32 = 1;

/// The key under which our exports in TexturePacker's form keep the rest.
pub(crate) const EXTRAS: &str = "celblit";

pub(crate) const DIRECTIONS: [(Direction, &str); 4] = [
    (Direction::Forward, "forward"),
    (Direction::Reverse, "reverse"),
    (Direction::PingPong, "pingpong"),
    (Direction::PingPongReverse, "pingpong_reverse"),
];

/// Adds a frame that an animation spells out in place, and returns its index.
pub(super) type AddFrame<'f> = &'f dyn Fn(&mut Atlas, Node<'_>, &mut Context<'_>) -> Result<usize>;

pub(super) fn check_version(root: Node<'_>) -> Result<()> {
    match root.optional::<u32>("version")? {
        Some(version) if version > VERSION => Err(Error::unsupported(format!(
            "it is a sheet of version {version}, and this release of celblit reads up to version {VERSION}"
        ))
        .with_cure("update celblit")),
        _ => Ok(()),
    }
}

/// A frame's duration, events and slices.
pub(super) fn read_details(frame: Node<'_>, entry: &mut Entry, context: &mut Context<'_>) -> Result<()> {
    if let Some(ticks) = frame.get("ticks") {
        entry.duration = Some(if ticks.is_array() {
            let [numerator, denominator]: [u64; 2] = ticks.numbers()?;
            valid(ticks, Span::from_fraction(numerator.into(), denominator.into()))?
        } else {
            valid(ticks, Span::ticks(ticks.parse::<f64>()?))?
        });
    }
    if let Some(ms) = frame.get("ms") {
        if frame.get("ticks").is_some() {
            return Err(frame.error(r#"it has both "ms" and "ticks""#).with_cure("keep one"));
        }
        entry.duration = Some(millis(ms)?);
    }
    let (events, slices) = (frame.list("events")?, frame.list("slices")?);
    context.budget.spend_items(events.len() + slices.len()).map_err(|error| frame.locate(error))?;
    for event in events {
        entry.events.push(event.label()?);
    }
    for node in slices {
        entry.slices.push(slice(node, &named_slice(node)?)?);
    }
    Ok(())
}

/// Reads the animations, the slices that span frames, and the columns. `place` is that of `root`, ending in a dot.
pub(super) fn read_sequences(
    root: Node<'_>,
    place: &str,
    atlas: &mut Atlas,
    add_frame: AddFrame<'_>,
    context: &mut Context<'_>,
) -> Result<()> {
    check_version(root)?;
    if let Some(animations) = root.get("animations") {
        atlas.sequences.get_or_insert_default();
        for (name, animation) in animations.entries()? {
            let (list, key) =
                if animation.is_array() { (animation, "") } else { (animation.field("frames")?, ".frames") };
            context.budget.spend_items(1 + list.items()?.len()).map_err(|error| list.locate(error))?;
            let mut frames = Vec::new();
            for frame in list.items()? {
                frames.push(match frame.as_text() {
                    Some(name) if name.trim().parse::<f64>().is_ok() => FrameKey::NameOrIndex(name.into()),
                    Some(name) => FrameKey::Name(name.into()),
                    None if frame.is_object() => FrameKey::Index(add_frame(atlas, frame, context)?),
                    None => FrameKey::Index(frame.parse()?),
                });
            }
            let tag = with_playback(Tag::new(name, Vec::new()), animation)?;
            atlas.add_sequence(Sequence { tag, frames, place: format!("{place}animations{}{key}", step(name)) });
        }
    }
    for track in root.list("slices")? {
        atlas.slice_tracks.push(slice_track(track, slice, context)?);
    }
    atlas.columns = root.optional("columns")?.filter(|&columns| columns > 0);
    Ok(())
}

/// Reads `direction`, `repeat` and `loop`. As in Aseprite, a repeat of 0 has no end.
pub(super) fn with_playback(mut tag: Tag, node: Node<'_>) -> Result<Tag> {
    if let Some(direction) = node.get("direction") {
        let letters = |text: &str| text.to_ascii_lowercase().replace(['_', '-', ' '], "");
        let written = letters(direction.text()?);
        let known = DIRECTIONS.iter().find(|(_, name)| letters(name) == written);
        tag.direction = known.ok_or_else(|| direction.mismatch("forward, reverse, pingpong or pingpong_reverse"))?.0;
    }
    tag.repeat = match (node.optional("repeat")?, node.optional("loop")?) {
        (Some(times @ 1..), _) => Repeat::Times(times),
        (None, Some(false)) => tag.direction.once(),
        _ => Repeat::Forever,
    };
    Ok(tag)
}

/// Reads a `name` and its `keys`. `read_key` is given a slice of that name, so that all the keys share one copy of it.
pub(super) fn slice_track(
    track: Node<'_>,
    read_key: fn(Node<'_>, &Slice) -> Result<Slice>,
    context: &mut Context<'_>,
) -> Result<SliceTrack> {
    let (named, mut keys) = (named_slice(track)?, Vec::new());
    context.budget.spend_items(1 + track.list("keys")?.len()).map_err(|error| track.locate(error))?;
    for key in track.list("keys")? {
        keys.push((key.optional("frame")?.unwrap_or(0), read_key(key, &named)?));
    }
    Ok(SliceTrack::new(named.name(), keys))
}

fn named_slice(node: Node<'_>) -> Result<Slice> {
    Ok(Slice::new(&node.field("name")?.label()?, Rect::default()))
}

fn slice(node: Node<'_>, name: &Slice) -> Result<Slice> {
    let mut slice = name.with_bounds(rect(node.field("bounds")?)?);
    if let Some(center) = node.get("center") {
        slice = slice.with_center(rect(center)?);
    }
    if let Some(pivot) = node.get("pivot") {
        slice = slice.with_pivot(point(pivot)?);
    }
    Ok(slice)
}

pub(super) fn millis(node: Node<'_>) -> Result<Span> {
    valid(node, Span::millis(node.parse::<f64>()?))
}

fn valid(node: Node<'_>, span: Span) -> Result<Span> {
    span.fraction().map(|_| span).ok_or_else(|| node.mismatch("a length of time, 0 or more"))
}

/// Reads `[x, y]`.
pub(super) fn point(node: Node<'_>) -> Result<Point> {
    node.numbers().map(|[x, y]| Point::new(x, y))
}

/// Reads `[width, height]`.
pub(super) fn size(node: Node<'_>) -> Result<Size> {
    node.numbers().map(|[width, height]| Size::new(width, height))
}

fn rect(node: Node<'_>) -> Result<Rect> {
    let [x, y, width, height]: [i32; 4] = node.numbers()?;
    match (u32::try_from(width), u32::try_from(height)) {
        (Ok(width), Ok(height)) => Ok(Rect { x, y, width, height }),
        _ => Err(node.error("its width or its height is negative")),
    }
}

/// Reads `{"x": 0, "y": 0}`. A packer that scales a sheet leaves fractions, which are dropped here and below.
pub(super) fn keyed_point(node: Node<'_>) -> Result<Point> {
    let (Floor(x), Floor(y)) = (node.required("x")?, node.required("y")?);
    Ok(Point::new(x, y))
}

/// Reads `{"w": 1, "h": 1}`, whose keys may also be spelt out.
pub(super) fn keyed_size(node: Node<'_>) -> Result<Size> {
    let side =
        |short, long| node.required(if node.get(short).is_none() && node.get(long).is_some() { long } else { short });
    let (Floor(width), Floor(height)) = (side("w", "width")?, side("h", "height")?);
    Ok(Size::new(width, height))
}

pub(super) fn keyed_rect(node: Node<'_>) -> Result<Rect> {
    let (Point { x, y }, Size { width, height }) = (keyed_point(node)?, keyed_size(node)?);
    Ok(Rect { x, y, width, height })
}
