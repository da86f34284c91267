//! Describing a packed sheet, in celblit's own JSON or in TexturePacker's hash form.

use super::json::Out;
use crate::anim::{Direction, Repeat};
use crate::formats::describe::atlas::description::NINE_SLICE;
use crate::formats::describe::atlas::{DIRECTIONS, EXTRAS, VERSION};
use crate::geometry::{Point, Rect, Size};
use crate::sheet::{Frame, Sheet, SliceTrack, Tag};
use crate::sprite::Slice;
use crate::time::Span;
use std::collections::BTreeSet;

/// One image of a packed sheet.
#[derive(Clone, Debug)]
pub(crate) struct PageFile {
    /// The image's name, relative to the description.
    pub image: String,
    /// The name of this page's own description. Only the hash form, which has one a page, uses it.
    pub description: String,
    pub size: Size,
}

/// Where one frame's pixels were put.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Placement {
    pub page: usize,
    /// Where they are in the page. It may be empty, for a blank frame.
    pub rect: Rect,
    /// Where those pixels lie in the untrimmed cell.
    pub offset: Point,
}

impl Placement {
    fn is_trimmed(self, frame: &Frame) -> bool {
        self.offset != Point::ZERO || self.rect.size() != frame.cell.size()
    }
}

/// celblit's own JSON. `placements` has one item a frame.
pub(crate) fn sheet_json(sheet: &Sheet, pages: &[PageFile], placements: &[Placement]) -> String {
    let tracked = tracked_names(sheet);
    let frames = sheet.frames().iter().zip(placements).map(|(frame, &placement)| {
        let (Placement { page, rect, offset }, trimmed) = (placement, placement.is_trimmed(frame));
        let out = Out::object().with_some("name", frame.name()).with_some("page", (page > 0).then_some(page));
        let out = with_rect(out, rect)
            .with_some("offset", trimmed.then_some(offset))
            .with_some("size", trimmed.then_some(frame.cell.size()))
            .with_some("ms", frame.duration.and_then(exact_millis))
            .with_some("pivot", frame.cell.pivot());
        with_details(out, frame, &tracked)
    });
    let root = Out::object().with("version", VERSION);
    let root = match pages {
        [only] => root.with("image", &*only.image),
        _ => root.with("images", Out::array(pages.iter().map(|page| &*page.image))),
    };
    with_sequences(root.with("frames", Out::array(frames)), sheet).to_string()
}

/// TexturePacker's JSON (Hash) with PixiJS's `animations`: one description a page, each naming the others.
///
/// The form needs a name of its own for every frame, so those without one get their index.
pub(crate) fn texture_packer_hash(sheet: &Sheet, pages: &[PageFile], placements: &[Placement]) -> Vec<String> {
    let (names, tracked) = (unique_names(sheet), tracked_names(sheet));
    let mut frames_by_page = vec![Vec::new(); pages.len()];
    for (index, (frame, &placement)) in sheet.frames().iter().zip(placements).enumerate() {
        let extras = Out::object().with_some("index", (pages.len() > 1).then_some(index));
        let out = hash_frame(frame, placement).with_some(EXTRAS, with_details(extras, frame, &tracked));
        frames_by_page[placement.page].push((names[index].clone(), out));
    }
    let describe = |(number, (page, frames)): (usize, (&PageFile, _))| {
        let others = pages.iter().enumerate().filter(|&(other, _)| other != number).map(|(_, page)| &*page.description);
        let mut root = Out::object().with("frames", Out::Object(frames));
        let mut meta = Out::object()
            .with("app", "celblit")
            .with("version", "1.0")
            .with("image", &*page.image)
            .with("format", "RGBA8888")
            .with("size", with_size(Out::object(), page.size))
            .with("scale", "1")
            .with_some("related_multi_packs", Out::array(others));
        if number == 0 {
            let listed = |tag: &Tag| (tag.name.clone(), Out::array(tag.frames.iter().map(|&index| &*names[index])));
            let mut seen = BTreeSet::new();
            let tags = sheet.tags().iter().filter(|tag| seen.insert(tag.name.as_str()));
            root = root.with_some("animations", Out::Object(tags.map(listed).collect()));
            meta = meta.with(EXTRAS, with_sequences(Out::object().with("version", VERSION), sheet));
        }
        root.with("meta", meta).to_string()
    };
    pages.iter().zip(frames_by_page).enumerate().map(describe).collect()
}

fn hash_frame(frame: &Frame, placement: Placement) -> Out {
    let (Placement { rect, offset, .. }, size) = (placement, frame.cell.size());
    let share = frame.cell.pivot().map(|pivot| {
        let along = |position: f32, side: u32| f64::from(position) / f64::from(side.max(1));
        Out::object().with("x", along(pivot.x, size.width)).with("y", along(pivot.y, size.height))
    });
    let center = frame.cell.slices().iter().find(|slice| slice.name() == NINE_SLICE).and_then(Slice::center);
    Out::object()
        .with("frame", with_rect(Out::object(), rect))
        .with("rotated", false)
        .with("trimmed", placement.is_trimmed(frame))
        .with("spriteSourceSize", with_rect(Out::object(), Rect { x: offset.x, y: offset.y, ..rect }))
        .with("sourceSize", with_size(Out::object(), size))
        .with_some("duration", frame.duration.map(rounded_millis))
        // Phaser reads the one and PixiJS the other.
        .with_some("pivot", share.clone())
        .with_some("anchor", share)
        .with_some("scale9Borders", center.map(|center| with_rect(Out::object(), center)))
}

fn unique_names(sheet: &Sheet) -> Vec<String> {
    let given: BTreeSet<&str> = sheet.frames().iter().filter_map(Frame::name).collect();
    let mut used = BTreeSet::new();
    let name = |(index, frame): (usize, &Frame)| match frame.name() {
        Some(name) if used.insert(name.to_owned()) => name.to_owned(),
        taken => {
            let mut name = taken.map_or_else(|| index.to_string(), |name| format!("{name}#{index}"));
            while given.contains(&*name) || !used.insert(name.clone()) {
                name.insert(0, '#');
            }
            name
        }
    };
    sheet.frames().iter().enumerate().map(name).collect()
}

fn with_rect(out: Out, rect: Rect) -> Out {
    with_size(out.with("x", rect.x).with("y", rect.y), rect.size())
}

fn with_size(out: Out, size: Size) -> Out {
    out.with("w", size.width).with("h", size.height)
}

/// The slices of a frame that no track accounts for, given the [`tracked_names`].
pub(crate) fn own_slices<'a>(frame: &'a Frame, tracked: &'a BTreeSet<&str>) -> impl Iterator<Item = &'a Slice> {
    frame.cell.slices().iter().filter(|slice| !tracked.contains(slice.name()))
}

pub(crate) fn tracked_names(sheet: &Sheet) -> BTreeSet<&str> {
    sheet.slice_tracks().iter().map(SliceTrack::name).collect()
}

/// A duration that milliseconds cannot give exactly, the events, and the slices that no track accounts for.
fn with_details(out: Out, frame: &Frame, tracked: &BTreeSet<&str>) -> Out {
    let ticks = frame.duration.filter(|&span| exact_millis(span).is_none()).and_then(Span::fraction);
    let ticks = ticks.map(|(ticks, parts)| if parts == 1 { ticks.into() } else { Out::array([ticks, parts]) });
    let slices = own_slices(frame, tracked).map(|slice| with_slice(Out::object().with("name", slice.name()), slice));
    out.with_some("ticks", ticks)
        .with_some("events", Out::array(frame.events()))
        .with_some("slices", Out::array(slices))
}

fn with_sequences(out: Out, sheet: &Sheet) -> Out {
    let animation = |tag: &Tag| {
        let out = match tag.repeat {
            Repeat::Forever => Out::object().with("loop", true),
            Repeat::Times(times) => Out::object().with("loop", false).with("repeat", times),
        };
        let direction = (tag.direction != Direction::Forward).then(|| direction_name(tag.direction));
        (tag.name.clone(), out.with_some("direction", direction).with("frames", Out::array(tag.frames.iter().copied())))
    };
    let track = |track: &SliceTrack| {
        let keys = track.keys().iter().map(|key| with_slice(Out::object().with("frame", key.frame()), key.slice()));
        Out::object().with("name", track.name()).with("keys", Out::array(keys))
    };
    out.with_some("columns", (sheet.columns() != sheet.len()).then_some(sheet.columns()))
        .with("animations", Out::Object(sheet.tags().iter().map(animation).collect()))
        .with_some("slices", Out::array(sheet.slice_tracks().iter().map(track)))
}

fn with_slice(out: Out, slice: &Slice) -> Out {
    out.with("bounds", slice.bounds()).with_some("center", slice.center()).with_some("pivot", slice.pivot())
}

pub(crate) fn direction_name(direction: Direction) -> &'static str {
    DIRECTIONS.iter().find(|&&(known, _)| known == direction).map_or("forward", |&(_, name)| name)
}

/// A duration in milliseconds, to the nearest millionth, as a [`Span`] reads it.
pub(crate) fn rounded_millis(span: Span) -> f64 {
    (span.as_millis() * 1e6).round() / 1e6
}

fn exact_millis(span: Span) -> Option<f64> {
    Some(rounded_millis(span)).filter(|&millis| Span::millis(millis) == span)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Assets, Cell, Color, Image, Limits, Pivot, Rng};

    type Files = Vec<(String, Vec<u8>)>;

    /// Frames with every kind of detail, each trimmed onto a page of its own, the last frame on the first page.
    fn packed(rng: &mut Rng) -> (Sheet, Vec<PageFile>, Vec<Placement>, Files) {
        let count = rng.range(1..5_usize);
        let frames = Vec::from_iter((0..count).map(|index| {
            let pixels =
                (0..21).map(|_| if rng.chance(0.1) { Color::hex(rng.next_u32() >> 8) } else { Color::TRANSPARENT });
            let cell = Cell::new(&Image::from_pixels((7, 3), pixels.collect()).unwrap());
            let cell = cell.with_pivot(Pivot::at(rng.range(-9..9) as f32 / 2.0, 1));
            let cell = cell.with_slice(Slice::new(NINE_SLICE, (0, 0, 7, 3)).with_center((1, 1, 2, 1)));
            let duration =
                *rng.pick(&[None, Some(Span::fps(7)), Some(Span::ticks(1)), Some(Span::millis(0.5))]).unwrap();
            Frame { cell, name: Some(format!("a \"{index}")), duration, events: vec!["step".into(); index] }
        }));
        let tag =
            |(direction, _)| Tag { direction, repeat: Repeat::Times(3), ..Tag::new("twice", vec![count - 1, 0, 0]) };
        let tags = DIRECTIONS.map(tag)[..rng.range(0..5_usize)].to_vec();
        let track = SliceTrack::new("hit", [(1, Slice::new("hit", (-1, 2, 3, 4)).with_pivot((5, 6)))]);
        let sheet = Sheet::assemble(frames, tags).unwrap().with_slice_tracks(vec![track], Limits::default()).unwrap();

        let (mut pages, mut placements, mut images) = (Vec::new(), Vec::new(), Vec::new());
        for (page, frame) in sheet.frames().iter().rev().enumerate() {
            let (image, rect) = (format!("{page}.png"), frame.cell.trimmed_bounds());
            images.push((image.clone(), frame.cell.to_image().encode_png().unwrap()));
            pages.push(PageFile { image, description: format!("{page}.json"), size: frame.cell.size() });
            placements.insert(0, Placement { page, rect, offset: rect.corner() });
        }
        (sheet.with_columns(2), pages, placements, images)
    }

    #[test]
    fn nothing_is_lost_in_either_form() {
        let mut rng = Rng::new(1);
        for _ in 0..40 {
            let (sheet, pages, placements, images) = packed(&mut rng);
            let hashes =
                pages.iter().map(|page| page.description.clone()).zip(texture_packer_hash(&sheet, &pages, &placements));
            let texts = hashes.chain([("own.json".into(), sheet_json(&sheet, &pages, &placements))]);
            let assets = Assets::embedded(texts.map(|(name, text)| (name, text.into_bytes())).chain(images));
            for name in pages.iter().map(|page| &*page.description).chain(["own.json"]) {
                let again = Sheet::load_from(&assets, name).unwrap();
                assert_eq!((again.frames(), again.tags()), (sheet.frames(), sheet.tags()), "{name}");
                assert_eq!((again.slice_tracks(), again.columns()), (sheet.slice_tracks(), 2), "{name}");
            }
        }
    }

    #[test]
    fn the_hash_form_gets_a_name_for_each_frame() {
        let cell = Cell::new(&Image::new((1, 1), Color::WHITE));
        let named = |name: Option<&str>| Frame { name: name.map(Into::into), ..Frame::new(cell.clone()) };
        let sheet =
            Sheet::assemble([None, Some("a"), Some("a"), Some("0"), None].map(named).into(), Vec::new()).unwrap();
        assert_eq!(unique_names(&sheet), ["#0", "a", "a#2", "0", "4"]);
    }
}
