//! The header, frames and chunks of an Aseprite file, as its `ase-file-specs.md` lays them out.

use super::blend::Mode;
use super::document::{Cel, Depth, Document, Layer, LayerKind, Palette, Picture, SourceFrame, Stored};
use super::document::{TileFormat, Tileset, damaged, unknown};
use crate::anim::{Direction, Repeat};
use crate::color::Color;
use crate::error::{Error, Result};
use crate::formats::syntax::binary::Fields;
use crate::geometry::{Point, Rect, Size};
use crate::limits::Budget;
use crate::sheet::{SliceTrack, Tag};
use crate::sprite::Slice;
use crate::time::Span;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::rc::Rc;

const FRAME_MAGIC: u16 = 0xf1fa;

const OLD_PALETTE: u16 = 0x0004;
const OLD_SIX_BIT_PALETTE: u16 = 0x0011;
const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const CEL_EXTRA: u16 = 0x2006;
const TAGS: u16 = 0x2018;
const PALETTE: u16 = 0x2019;
const USER_DATA: u16 = 0x2020;
const SLICE: u16 = 0x2022;
const TILESET: u16 = 0x2023;

struct Parser<'a, 'b> {
    document: Document<'a>,
    budget: &'b mut Budget,
    frame_count: usize,
    /// The duration of the frames that state none.
    default_millis: u16,
    layers_have_opacity: bool,
    /// Each palette chunk changes the palette before it.
    palette: Rc<Palette>,
    has_new_palette: bool,
}

pub(super) fn stated_size(bytes: &[u8]) -> Option<Size> {
    short_size(&mut Fields(bytes.get(8..)?)).ok().filter(|size| !size.is_empty())
}

/// Reads up to `most_frames` frames, and at least one. It spends their pixels, though none is drawn yet.
pub(super) fn document<'a>(bytes: &'a [u8], most_frames: u16, budget: &mut Budget) -> Result<Document<'a>> {
    let mut file = Fields(bytes);
    let mut parser =
        file.take(128).and_then(|header| Parser::new(Fields(header), budget)).map_err(|e| e.at("header"))?;
    let count = parser.frame_count.min(most_frames.into());
    let pixels = parser.document.size.pixel_count() * count as u64;
    let afford = |budget: &mut Budget| budget.limits.check_frames(count as u64).and(budget.spend_pixels(pixels));
    afford(parser.budget).map_err(|error| error.at("header"))?;
    for index in 0..count {
        parser.frame(&mut file).map_err(|error| error.at(format!("frame {index}")))?;
    }
    Ok(parser.document)
}

impl<'a, 'b> Parser<'a, 'b> {
    fn new(mut header: Fields<'_>, budget: &'b mut Budget) -> Result<Self> {
        header.skip(6)?;
        let (frame_count, size) = (header.u16()?, short_size(&mut header)?);
        let (bits, flags, default_millis) = (header.u16()?, header.u32()?, header.u16()?);
        header.skip(8)?;
        let depth = match bits {
            32 => Depth::Rgba,
            16 => Depth::Gray,
            8 => Depth::Indexed { transparent: header.u8()? },
            other => return Err(unknown("colour depth", other)),
        };
        if frame_count == 0 || size.is_empty() {
            return Err(damaged(format!("it has {frame_count} frames of {size}")));
        }
        budget.limits.check_side(size)?;
        let document = Document {
            size,
            depth,
            isolates_groups: flags & 2 != 0,
            layers: Vec::new(),
            frames: Vec::new(),
            tilesets: BTreeMap::new(),
            tags: Vec::new(),
            slices: Vec::new(),
        };
        Ok(Self {
            document,
            budget,
            frame_count: frame_count.into(),
            default_millis,
            layers_have_opacity: flags & 1 != 0,
            palette: Rc::new([None; 256]),
            has_new_palette: false,
        })
    }

    fn frame(&mut self, file: &mut Fields<'a>) -> Result<()> {
        let mut frame = block(file)?;
        if frame.u16()? != FRAME_MAGIC {
            return Err(damaged("no frame starts where this one should"));
        }
        let (old_count, millis, _, count) = (frame.u16()?, frame.u16()?, frame.u16()?, frame.u32()?);
        let mut cels: BTreeMap<usize, Cel<'a>> = BTreeMap::new();
        // User data belongs to the chunk before it.
        let mut last_cel = None;
        for _ in 0..if count == 0 { old_count.into() } else { count } {
            let mut chunk = block(&mut frame)?;
            let owner = last_cel.take();
            match chunk.u16()? {
                CEL => {
                    let index = usize::from(chunk.u16()?);
                    let Some(layer) = self.document.layers.get(index) else {
                        return Err(damaged(format!("a cel is on layer {index}, which does not exist")));
                    };
                    let cel = self.cel(chunk, index).map_err(|error| error.at(format!("layer {:?}", layer.name)))?;
                    self.budget.spend_items(1)?;
                    cels.insert(index, cel);
                    last_cel = Some(index);
                }
                CEL_EXTRA => last_cel = owner,
                USER_DATA => {
                    if let Some(cel) = owner.and_then(|layer| cels.get_mut(&layer)) {
                        cel.event = event(chunk)?;
                    }
                }
                LAYER => self.layer(chunk)?,
                PALETTE => self.palette(chunk).map_err(|error| error.at("palette"))?,
                kind @ (OLD_PALETTE | OLD_SIX_BIT_PALETTE) if !self.has_new_palette => {
                    self.old_palette(chunk, kind == OLD_SIX_BIT_PALETTE).map_err(|error| error.at("palette"))?;
                }
                TAGS => self.tags(chunk)?,
                SLICE => self.document.slices.push(slice(chunk, self.budget).map_err(|error| error.at("a slice"))?),
                TILESET => self.tileset(chunk).map_err(|error| error.at("a tileset"))?,
                _ => {}
            }
        }
        let event_bytes: usize = cels.values().filter_map(|cel| cel.event.as_deref()).map(str::len).sum();
        self.budget.spend_pixels(event_bytes as u64 / 4)?;
        let duration = [millis, self.default_millis].into_iter().find(|&ms| ms > 0).map(u32::from).map(Span::millis);
        self.document.frames.push(SourceFrame { duration, palette: self.palette.clone(), cels });
        Ok(())
    }

    fn layer(&mut self, mut chunk: Fields<'a>) -> Result<()> {
        let (flags, kind, level) = (chunk.u16()?, chunk.u16()?, usize::from(chunk.u16()?));
        chunk.skip(4)?;
        let (mode, [opacity, ..]) = (chunk.u16()?, chunk.array::<4>()?);
        let name = text(&mut chunk)?;
        let here = |error: Error| error.at(format!("layer {name:?}"));
        let kind = match kind {
            0 => LayerKind::Image,
            1 => LayerKind::Group,
            2 => LayerKind::Tilemap { tileset: chunk.u32()? },
            other => return Err(here(unknown("layer type", other))),
        };
        self.budget.limits.check_nesting(level as u64).and(self.budget.spend_items(1)).map_err(here)?;
        let layers = &self.document.layers;
        let mut above = std::iter::successors(layers.len().checked_sub(1), |&index| layers[index].parent);
        let parent = above.find(|&index| layers[index].level + 1 == level);
        if level > 0 && parent.is_none_or(|parent| layers[parent].kind != LayerKind::Group) {
            return Err(here(damaged("the layer is inside a group that does not exist")));
        }
        let background = flags & 8 != 0;
        let blends = !background && (kind != LayerKind::Group || self.document.isolates_groups);
        let mode =
            if blends { Mode::numbered(mode).ok_or_else(|| here(unknown("blend mode", mode)))? } else { Mode::Normal };
        let opacity = if blends && self.layers_have_opacity { opacity } else { 255 };
        let (visible, reference) = (flags & 1 != 0, flags & 64 != 0);
        self.document.layers.push(Layer { name, kind, parent, level, visible, background, reference, mode, opacity });
        Ok(())
    }

    fn cel(&self, mut chunk: Fields<'a>, layer: usize) -> Result<Cel<'a>> {
        let corner = (chunk.i16()?.into(), chunk.i16()?.into());
        let (opacity, kind, z_index) = (chunk.u8()?, chunk.u16()?, chunk.i16()?);
        chunk.skip(5)?;
        let (picture, event) = match kind {
            0 => (Picture { size: short_size(&mut chunk)?, tiles: None, stored: Stored::Raw(chunk.0) }, None),
            1 => {
                // Linked cels share their user data as well as their picture.
                let frame = usize::from(chunk.u16()?);
                let original = self.document.frames.get(frame).and_then(|frame| frame.cels.get(&layer));
                let original = original
                    .ok_or_else(|| damaged(format!("the cel is linked to frame {frame}, which has no earlier cel")))?;
                (original.picture, original.event.clone())
            }
            2 => (Picture { size: short_size(&mut chunk)?, tiles: None, stored: Stored::Zlib(chunk.0) }, None),
            3 => {
                let (size, tiles) = (short_size(&mut chunk)?, Some(tile_format(&mut chunk)?));
                (Picture { size, tiles, stored: Stored::Zlib(chunk.0) }, None)
            }
            other => return Err(unknown("cel type", other)),
        };
        match (self.document.layers[layer].kind, picture.tiles) {
            (LayerKind::Image, None) | (LayerKind::Tilemap { .. }, Some(_)) => {
                Ok(Cel { corner, opacity, z_index, picture, event })
            }
            _ => Err(damaged("the cel is not of its layer's type")),
        }
    }

    fn palette(&mut self, mut chunk: Fields<'_>) -> Result<()> {
        let (length, first, last) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
        chunk.skip(8)?;
        self.has_new_palette = true;
        let palette = Rc::make_mut(&mut self.palette);
        for entry in palette.iter_mut().take((last as usize).saturating_add(1)).skip(first as usize) {
            let (flags, [r, g, b, a]) = (chunk.u16()?, chunk.array()?);
            *entry = Some(Color::rgba(r, g, b, a));
            if flags & 1 != 0 {
                text(&mut chunk)?;
            }
        }
        palette[length.min(256) as usize..].fill(None);
        Ok(())
    }

    fn old_palette(&mut self, mut chunk: Fields<'_>, six_bits: bool) -> Result<()> {
        let palette = Rc::make_mut(&mut self.palette);
        let mut index = 0;
        for _ in 0..chunk.u16()? {
            let [skipped, count] = chunk.array()?.map(usize::from);
            index += skipped;
            for _ in 0..if count == 0 { 256 } else { count } {
                let [r, g, b] = chunk.array()?.map(|value| if six_bits { value << 2 | value >> 4 } else { value });
                *palette.get_mut(index).ok_or_else(|| damaged("it has more than 256 colours"))? =
                    Some(Color::rgb(r, g, b));
                index += 1;
            }
        }
        Ok(())
    }

    fn tags(&mut self, mut chunk: Fields<'_>) -> Result<()> {
        let count = chunk.u16()?;
        chunk.skip(8)?;
        for _ in 0..count {
            let (from, to) = (usize::from(chunk.u16()?), usize::from(chunk.u16()?));
            let (direction, repeat) = (chunk.u8()?, chunk.u16()?);
            chunk.skip(10)?;
            let name = text(&mut chunk)?;
            let here = |error: Error| error.at(format!("tag {name:?}"));
            if from > to || to >= self.frame_count {
                let cause =
                    format!("it runs from frame {from} to {to}, but the frames are 0 to {}", self.frame_count - 1);
                return Err(here(Error::invalid(cause).with_cure("mend or remove the tag in Aseprite")));
            }
            let direction = match direction {
                0 => Direction::Forward,
                1 => Direction::Reverse,
                2 => Direction::PingPong,
                3 => Direction::PingPongReverse,
                other => return Err(here(unknown("direction", other))),
            };
            let repeat = if repeat == 0 { Repeat::Forever } else { Repeat::Times(repeat.into()) };
            // A few bytes of tag can stand for 65,535 entries of a clip.
            self.budget.spend_pixels(16 * (to - from + 1) as u64).and(self.budget.spend_items(1)).map_err(here)?;
            self.document.tags.push(Tag { direction, repeat, ..Tag::new(name, (from..=to).collect()) });
        }
        Ok(())
    }

    fn tileset(&mut self, mut chunk: Fields<'a>) -> Result<()> {
        let (id, flags, count, tile) = (chunk.u32()?, chunk.u32()?, chunk.u32()?, short_size(&mut chunk)?);
        if tile.is_empty() {
            return Err(damaged(format!("its tiles are {tile}")));
        }
        chunk.skip(16)?;
        text(&mut chunk)?;
        if flags & 1 != 0 {
            chunk.skip(8)?;
        }
        let mut tileset = Tileset { tile, count, first_is_empty: flags & 4 != 0, stored: None };
        if flags & 2 != 0 {
            let length = chunk.u32()?;
            tileset.stored = Some(Stored::Zlib(chunk.take(length as usize)?));
            self.budget.spend_pixels(tileset.pixel_count())?;
        }
        self.budget.spend_items(1)?;
        self.document.tilesets.insert(id, tileset);
        Ok(())
    }
}

fn tile_format(chunk: &mut Fields<'_>) -> Result<TileFormat> {
    let bytes = match chunk.u16()? {
        bits @ (8 | 16 | 32) => usize::from(bits / 8),
        other => return Err(unknown("tile width", other)),
    };
    let (id, flip_x, flip_y, flip_diagonal) = (chunk.u32()?, chunk.u32()?, chunk.u32()?, chunk.u32()?);
    chunk.skip(10)?;
    Ok(TileFormat { bytes, id, flip_x, flip_y, flip_diagonal })
}

fn event(mut user_data: Fields<'_>) -> Result<Option<Rc<str>>> {
    if user_data.u32()? & 1 == 0 {
        return Ok(None);
    }
    Ok(crate::sheet::Frame::event_in(&text(&mut user_data)?).map(Rc::from))
}

fn slice(mut chunk: Fields<'_>, budget: &mut Budget) -> Result<SliceTrack> {
    let (count, flags, _) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
    let named = Slice::new(&text(&mut chunk)?, Rect::default());
    let rect =
        |chunk: &mut Fields<'_>| Ok::<_, Error>(Rect::new(chunk.i32()?, chunk.i32()?, chunk.u32()?, chunk.u32()?));
    let mut keys = Vec::new();
    budget.spend_items(1)?;
    for _ in 0..count {
        budget.spend_items(1)?;
        let frame = chunk.u32()? as usize;
        let mut slice = named.with_bounds(rect(&mut chunk)?);
        if flags & 1 != 0 {
            // The flag is for the whole slice, so a key without a centre has an empty one.
            let center = rect(&mut chunk)?;
            slice = if center.is_empty() { slice } else { slice.with_center(center) };
        }
        if flags & 2 != 0 {
            slice = slice.with_pivot(Point::new(chunk.i32()?, chunk.i32()?));
        }
        keys.push((frame, slice));
    }
    Ok(SliceTrack::new(named.name(), keys))
}

/// A frame or a chunk. Each starts with its length, which counts itself.
fn block<'a>(fields: &mut Fields<'a>) -> Result<Fields<'a>> {
    let length = fields.u32()?.saturating_sub(4);
    fields.take(length as usize).map(Fields)
}

fn text<'a>(fields: &mut Fields<'a>) -> Result<Cow<'a, str>> {
    let length = fields.u16()?;
    fields.take(length.into()).map(String::from_utf8_lossy)
}

fn short_size(fields: &mut Fields<'_>) -> Result<Size> {
    Ok(Size::new(fields.u16()?.into(), fields.u16()?.into()))
}
