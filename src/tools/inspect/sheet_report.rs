//! A sheet's frames, clips and slices, as tables and as JSON.

use super::table::{count, write_table};
use crate::anim::Repeat;
use crate::formats::write::atlas::{direction_name, own_slices, rounded_millis, tracked_names};
use crate::formats::write::json::Out;
use crate::sheet::{Frame, Sheet, SliceTrack, Tag};
use crate::sprite::Slice;
use crate::time::Span;
use std::collections::BTreeSet;
use std::fmt;

pub(super) fn json(sheet: &Sheet) -> Out {
    let tracked = tracked_names(sheet);
    let with_slice = |out: Out, slice: &Slice| {
        out.with("bounds", slice.bounds()).with("center", slice.center()).with("pivot", slice.pivot())
    };
    let frame = |frame: &Frame| {
        let slices =
            own_slices(frame, &tracked).map(|slice| with_slice(Out::object().with("name", slice.name()), slice));
        Out::object()
            .with("name", frame.name())
            .with("width", frame.cell.size().width)
            .with("height", frame.cell.size().height)
            .with("ms", frame.duration.map(rounded_millis))
            .with("pivot", frame.cell.pivot())
            .with("visible", frame.cell.trimmed_bounds())
            .with("events", Out::array(frame.events()))
            .with("slices", Out::array(slices))
    };
    let clip = |tag: &Tag| {
        Out::object()
            .with("name", tag.name.as_str())
            .with("frames", Out::array(tag.frames.iter().copied()))
            .with("direction", direction_name(tag.direction))
            .with("repeat", times(tag.repeat))
    };
    let track = |track: &SliceTrack| {
        let keys = track.keys().iter().map(|key| with_slice(Out::object().with("frame", key.frame()), key.slice()));
        Out::object().with("name", track.name()).with("keys", Out::array(keys))
    };
    Out::object()
        .with("kind", "sheet")
        .with("columns", sheet.columns())
        .with("frames", Out::array(sheet.frames().iter().map(frame)))
        .with("clips", Out::array(sheet.tags().iter().map(clip)))
        .with("slices", Out::array(sheet.slice_tracks().iter().map(track)))
}

pub(super) fn write_tables(f: &mut fmt::Formatter<'_>, sheet: &Sheet) -> fmt::Result {
    let in_columns =
        if sheet.columns() < sheet.len() { format!(" in {}", count(sheet.columns(), "column")) } else { String::new() };
    writeln!(f, "{}{in_columns}, {}", count(sheet.len(), "frame"), count(sheet.tags().len(), "clip"))?;
    let tracked = tracked_names(sheet);
    let frames = sheet.frames().iter().enumerate().map(|(index, frame)| frame_row(index, frame, &tracked));
    write_table(f, ["frame", "name", "size", "visible", "ms", "pivot", "events", "slices"], frames)?;
    let clips = sheet.tags().iter().map(|tag| {
        let repeat = times(tag.repeat).map_or("for ever".into(), |times| times.to_string());
        [tag.name.clone(), direction_name(tag.direction).into(), repeat, runs(&tag.frames)]
    });
    write_table(f, ["clip", "direction", "repeat", "frames"], clips)?;
    write_table(f, ["slice", "from frame", "bounds", "centre", "pivot"], sheet.slice_tracks().iter().flat_map(key_rows))
}

fn frame_row(index: usize, frame: &Frame, tracked: &BTreeSet<&str>) -> [String; 8] {
    let (cell, visible) = (&frame.cell, frame.cell.trimmed_bounds());
    let millis = |span: Span| ((span.as_millis() * 100.0).round() / 100.0).to_string();
    [
        index.to_string(),
        frame.name().unwrap_or_default().into(),
        cell.size().to_string(),
        if visible.is_empty() { "blank".into() } else { visible.to_string() },
        frame.duration.map(millis).unwrap_or_default(),
        cell.pivot().map(|pivot| format!("({}, {})", pivot.x, pivot.y)).unwrap_or_default(),
        frame.events.join(", "),
        Vec::from_iter(own_slices(frame, tracked).map(Slice::name)).join(", "),
    ]
}

fn key_rows(track: &SliceTrack) -> impl Iterator<Item = [String; 5]> {
    track.keys().iter().enumerate().map(|(index, key)| {
        let slice = key.slice();
        [
            if index == 0 { track.name().into() } else { String::new() },
            key.frame().to_string(),
            slice.bounds().to_string(),
            slice.center().map(|center| center.to_string()).unwrap_or_default(),
            slice.pivot().map(|pivot| format!("({}, {})", pivot.x, pivot.y)).unwrap_or_default(),
        ]
    })
}

fn times(repeat: Repeat) -> Option<u32> {
    if let Repeat::Times(times) = repeat { Some(times) } else { None }
}

/// `0-3, 7, 5`.
fn runs(indices: &[usize]) -> String {
    let run = |run: &[usize]| match run {
        [first, _, .., last] => format!("{first}-{last}"),
        _ => Vec::from_iter(run.iter().map(usize::to_string)).join(", "),
    };
    Vec::from_iter(indices.chunk_by(|a, b| a + 1 == *b).map(run)).join(", ")
}
