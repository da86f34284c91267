//! The JSON of TexturePacker, and of the tools that follow it: Aseprite, free-tex-packer, Phaser 3 and PixiJS.
//!
//! A rotated sprite is stored turned clockwise, and its `frame` gives its size before the turn.

use super::aseprite_meta;
use super::description::{Atlas, AtlasFile, Entry, FrameKey, Region, Rotation, Sequence};
use super::vocabulary::{EXTRAS, keyed_point, keyed_rect, keyed_size, millis, read_details, read_sequences};
use crate::error::Result;
use crate::formats::describe::context::Context;
use crate::formats::syntax::content::Content;
use crate::formats::syntax::json_node::{Node, step};
use crate::formats::syntax::scalar::Floor;
use crate::geometry::{Area, Rect, Size};
use crate::sheet::Tag;
use crate::sprite::Pivot;

pub(crate) fn describe(content: Content<'_>, context: &mut Context<'_>) -> Result<AtlasFile> {
    let (root, mut atlas) = (content.json()?, Atlas::default());
    if root.get("frames").is_some() {
        read_page(root, &mut atlas, context)?;
    } else {
        root.field("textures")?.items()?.try_for_each(|texture| read_page(texture, &mut atlas, context))?;
    }
    if let Some(meta) = root.get("meta") {
        for name in meta.list("related_multi_packs")? {
            context.budget.spend_items(1)?;
            atlas.related.push(name.text()?.into());
        }
        aseprite_meta::read(meta, &mut atlas, context)?;
    }
    match root.get("meta").and_then(|meta| meta.get(EXTRAS)) {
        Some(extras) => read_sequences(
            extras,
            "meta.celblit.",
            &mut atlas,
            &|_, frame, _| Err(frame.mismatch("an index")),
            context,
        )?,
        None => read_pixi_animations(root, &mut atlas, context)?,
    }
    Ok(AtlasFile::Atlas(atlas))
}

/// PixiJS lists the names of each animation's frames.
fn read_pixi_animations(root: Node<'_>, atlas: &mut Atlas, context: &mut Context<'_>) -> Result<()> {
    let Some(animations) = root.get("animations").filter(|all| all.is_object()) else { return Ok(()) };
    for (name, list) in animations.entries()? {
        context.budget.spend_items(1 + list.items()?.len()).map_err(|error| list.locate(error))?;
        let mut frames = Vec::new();
        for frame in list.items()? {
            frames.push(FrameKey::Name(frame.label()?.into()));
        }
        if !frames.is_empty() {
            let place = format!("animations{}", step(name));
            atlas.add_sequence(Sequence { tag: Tag::new(name, Vec::new()), frames, place });
        }
    }
    Ok(())
}

fn read_page(sheet: Node<'_>, atlas: &mut Atlas, context: &mut Context<'_>) -> Result<()> {
    let find = |key| sheet.get(key).or_else(|| sheet.get("meta")?.get(key));
    let stated_size = find("size").and_then(|size| {
        let side = |key| size.get(key)?.as_number().map(|side| side as u32);
        Some(Size::new(side("w")?, side("h")?))
    });
    let page = atlas.add_page(find("image").map(Node::text).transpose()?, stated_size, context)?;
    let by_aseprite = sheet.get("meta").and_then(aseprite_meta::is_signed);
    let mut add = |name: Option<String>, frame: Node<'_>| {
        // Of the tools that do not sign their files, only Aseprite's kin give durations.
        let may_be_padded = by_aseprite.unwrap_or(frame.get("duration").is_some());
        atlas.add_entry(Entry { name, ..entry(frame, page, may_be_padded, context)? }, context).map(drop)
    };
    let frames = sheet.field("frames")?;
    if frames.is_object() {
        return frames.entries()?.try_for_each(|(name, frame)| add(Some(name.into()), frame));
    }
    for frame in frames.items()? {
        add(frame.get("filename").or_else(|| frame.get("name")).map(Node::label).transpose()?, frame)?;
    }
    Ok(())
}

fn entry(frame: Node<'_>, page: usize, may_be_padded: bool, context: &mut Context<'_>) -> Result<Entry> {
    let rotation = if frame.optional("rotated")? == Some(true) { Rotation::Clockwise } else { Rotation::None };
    let mut upright = keyed_rect(frame.field("frame")?)?;
    if let Some(kept) = frame.get("spriteSourceSize").filter(|kept| may_be_padded && kept.get("w").is_some()) {
        upright = without_inner_padding(upright, keyed_size(kept)?);
    }
    let Size { width, height } = rotation.apply(upright.size());
    let mut entry = Entry::new(page, Rect { width, height, ..upright }, rotation);

    restore_trim(frame, &mut entry.region)?;
    entry.duration = frame.get("duration").map(millis).transpose()?;
    if let Some(share) = frame.get("anchor").or_else(|| frame.get("pivot")) {
        let along = |key, side: u32| share.required::<f64>(key).map(|share| share * f64::from(side));
        entry.pivot = Some(Pivot::at(along("x", entry.region.size.width)?, along("y", entry.region.size.height)?));
    }
    if let Some(extras) = frame.get(EXTRAS) {
        entry.index = extras.optional("index")?;
        read_details(extras, &mut entry, context)?;
    } else if let Some(center) = frame.get("scale9Borders") {
        entry.add_nine_slice(keyed_rect(center)?);
    } else if let Some(borders) = frame.get("borders") {
        let side = |key| borders.required(key).map(|Floor(width)| width);
        entry.add_nine_slice(entry.inside([side("left")?, side("top")?, side("right")?, side("bottom")?]));
    }
    Ok(entry)
}

fn restore_trim(frame: Node<'_>, region: &mut Region) -> Result<()> {
    let offset = frame.get("spriteSourceSize").map(keyed_point).transpose()?.unwrap_or_default();
    let kept = Area::from(region.size).moved((offset.x.into(), offset.y.into()));
    let whole = frame.get("sourceSize").map(keyed_size).transpose()?;
    // Some tools call a frame untrimmed and still give it a border, which is believed if it can hold the frame.
    if frame.optional("trimmed")? != Some(false) || whole.is_some_and(|whole| Area::from(whole).encloses(kept)) {
        (region.offset, region.size) = (offset, whole.unwrap_or((kept.right, kept.bottom).into()));
    }
    Ok(())
}

/// Aseprite counts its inner padding, the same on every side, as part of the `frame`.
fn without_inner_padding(frame: Rect, sprite: Size) -> Rect {
    match (frame.width.checked_sub(sprite.width), frame.height.checked_sub(sprite.height)) {
        (Some(extra), Some(down)) if extra == down && extra.is_multiple_of(2) => {
            Rect { width: sprite.width, height: sprite.height, ..frame }.moved((extra / 2, extra / 2))
        }
        _ => frame,
    }
}
