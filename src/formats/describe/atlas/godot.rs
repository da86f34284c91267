//! Godot's `SpriteFrames`, saved as a text resource or inside a scene.
//!
//! There is one frame for each entry of each animation. An entry's texture is an image, or an `AtlasTexture` that
//! shows a region of another texture within a margin.

use super::description::{AtlasFile, GodotAnimation, GodotFile, GodotResource, GodotTexture};
use super::godot_syntax::{self, Section, Value};
use crate::anim::{Direction, Repeat};
use crate::error::{Error, Result};
use crate::formats::describe::context::Context;
use crate::formats::syntax::content::Content;
use crate::formats::syntax::scalar::quote;
use crate::limits::Budget;
use crate::sheet::Tag;
use crate::time::Span;
use std::collections::BTreeMap;

pub(crate) fn describe(content: Content<'_>, context: &mut Context<'_>) -> Result<AtlasFile> {
    let sections = godot_syntax::parse(content.text(), context.budget.limits)?;
    let mut reader = Reader::new(&sections, context.budget);
    let class = sections.first().and_then(|heading| heading.text("type")).unwrap_or_default();
    let is_frames = |section: &&Section<'_>| section.text("type") == Some("SpriteFrames");
    let of_kind = |kind| Vec::from_iter(sections.iter().filter(|section| section.kind == kind).filter(is_frames));
    let holds = match (class, &of_kind("sub_resource")[..], &of_kind("ext_resource")[..]) {
        ("SpriteFrames", ..) => reader.animations(main_resource(&sections)?)?,
        ("AtlasTexture" | "CanvasTexture", ..) => {
            GodotResource::Texture(reader.define(class, main_resource(&sections)?)?)
        }
        (_, [only], _) => reader.animations(only)?,
        (_, [], [only]) => GodotResource::Elsewhere(only.text("path").unwrap_or_default().into()),
        (_, inner, outer) => GodotResource::Other(class.into(), inner.len() + outer.len()),
    };
    Ok(AtlasFile::Godot(GodotFile { textures: reader.textures, holds }))
}

fn main_resource<'s, 'a>(sections: &'s [Section<'a>]) -> Result<&'s Section<'a>> {
    let main = sections.iter().find(|section| section.kind == "resource");
    main.ok_or_else(|| Error::invalid("it has no [resource] section").with_cure("copy or save it again"))
}

/// Describes the textures that are used, and only those.
struct Reader<'s, 'a> {
    sections: &'s [Section<'a>],
    /// The index of each resource's section, by its id. The first table is for those of this file, and the second for
    /// those of others.
    by_id: [BTreeMap<&'s str, usize>; 2],
    /// How far each section has been read.
    progress: Vec<Progress>,
    textures: Vec<GodotTexture>,
    /// How many textures are being described, one within another.
    depth: u64,
    budget: &'s mut Budget,
}

#[derive(Clone, Copy)]
enum Progress {
    Unread,
    BeingRead,
    /// It became the texture with this index.
    Read(usize),
}

/// The index of the texture that shows nothing.
const BLANK: usize = 0;

impl<'s, 'a> Reader<'s, 'a> {
    fn new(sections: &'s [Section<'a>], budget: &'s mut Budget) -> Self {
        let mut by_id = [BTreeMap::new(), BTreeMap::new()];
        for (index, section) in sections.iter().enumerate() {
            if let (Some(id), "sub_resource" | "ext_resource") = (section.text("id"), section.kind) {
                by_id[usize::from(section.kind == "ext_resource")].insert(id, index);
            }
        }
        let progress = vec![Progress::Unread; sections.len()];
        Self { sections, by_id, progress, textures: vec![GodotTexture::Blank], depth: 0, budget }
    }

    fn animations(&mut self, resource: &'s Section<'a>) -> Result<GodotResource> {
        let (mut animations, mut frames) = (Vec::new(), 0);
        for value in resource.get("animations").map_or(Ok(&[][..]), Value::items)? {
            let name = value.get("name").and_then(Value::as_text);
            let name = name.ok_or_else(|| value.mismatch("an animation with a name"))?;
            let animation =
                self.animation(name, value).map_err(|error| error.at(format!("animation {}", quote(name))))?;
            frames += animation.frames.len() as u64;
            self.budget.limits.check_frames(frames)?;
            // Every new resource starts with an empty animation, and few people delete it.
            if !animation.frames.is_empty() {
                animations.push(animation);
            }
        }
        Ok(GodotResource::Animations(animations))
    }

    fn animation(&mut self, name: &str, value: &'s Value<'a>) -> Result<GodotAnimation> {
        let speed: f64 = value.get("speed").map_or(Ok(5.0), Value::parse).map_err(|error| error.at("speed"))?;
        // At a speed of 0 the game picks the frames itself.
        let each = (speed != 0.0).then(|| Span::fps(speed));
        let (mut tag, mut frames) = (Tag::new(name, Vec::new()), Vec::new());
        for entry in value.get("frames").map_or(Ok(&[][..]), Value::items)? {
            let texture = self.texture(entry.get("texture").unwrap_or(entry))?;
            let hold = entry.get("duration").map_or(Ok(1.0), Value::parse)?;
            frames.push((texture, each.map(|each| each.times(hold))));
        }
        // It was a flag before it became a mode.
        match value.get("loop") {
            Some(mode) if mode.parse() == Ok(2_u8) => tag.direction = Direction::PingPong,
            Some(mode) if !mode.parse::<bool>().map_err(|error| error.at("loop"))? => tag.repeat = Repeat::Times(1),
            _ => {}
        }
        Ok(GodotAnimation { tag, frames })
    }

    /// The index of the texture that a value refers to.
    fn texture(&mut self, value: &'s Value<'a>) -> Result<usize> {
        let (kind, is_external, arguments) = match value {
            Value::Word("null") => return Ok(BLANK),
            Value::Call("SubResource", arguments) => ("sub_resource", false, arguments),
            Value::Call("ExtResource", arguments) => ("ext_resource", true, arguments),
            _ => return Err(value.mismatch("a texture")),
        };
        let id = arguments.first().and_then(Value::as_text).unwrap_or_default();
        let missing = || Error::invalid(format!("there is no {kind} with the id {}", quote(id)));
        let index = *self.by_id[usize::from(is_external)].get(id).ok_or_else(missing)?;
        match self.progress[index] {
            Progress::Unread => self.progress[index] = Progress::BeingRead,
            Progress::BeingRead => return Err(Error::invalid(format!("{} refers back to itself", quote(id)))),
            Progress::Read(texture) => return Ok(texture),
        }
        self.depth += 1;
        self.budget.limits.check_nesting(self.depth)?;
        let section = &self.sections[index];
        let texture = match section.text("path").filter(|_| is_external) {
            Some(name) => self.add(GodotTexture::File { name: name.into(), line: section.line }),
            None => self.define(section.text("type").unwrap_or_default(), section),
        };
        self.depth -= 1;
        let texture = texture.map_err(|error| error.at(format!("line {}", section.line)))?;
        self.progress[index] = Progress::Read(texture);
        Ok(texture)
    }

    /// The index of the texture that a section's properties describe.
    fn define(&mut self, class: &str, section: &'s Section<'a>) -> Result<usize> {
        let mut inner = |key| section.get(key).map_or(Ok(BLANK), |value| self.texture(value));
        match class {
            "AtlasTexture" => {
                let (of, region, margin) = (inner("atlas")?, rect2(section, "region")?, rect2(section, "margin")?);
                self.add(GodotTexture::Region { of, region, margin, line: section.line })
            }
            "CanvasTexture" => inner("diffuse_texture"),
            class => Err(GodotTexture::undrawable(class)),
        }
    }

    fn add(&mut self, texture: GodotTexture) -> Result<usize> {
        self.budget.spend_items(1)?;
        self.textures.push(texture);
        Ok(self.textures.len() - 1)
    }
}

/// Godot's editor makes fractional regions when a count does not divide an image, and drops the fractions on reading.
fn rect2(section: &Section<'_>, key: &str) -> Result<[i32; 4]> {
    let mut whole = [0; 4];
    match section.get(key) {
        None => {}
        Some(Value::Call("Rect2" | "Rect2i", parts)) if parts.len() == 4 => {
            for (whole, part) in whole.iter_mut().zip(parts) {
                *whole = part.parse::<f64>().map_err(|error| error.at(key))? as i32;
            }
        }
        Some(other) => return Err(other.mismatch("Rect2(x, y, width, height)").at(key)),
    }
    Ok(whole)
}
