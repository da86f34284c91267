//! What an Aseprite file holds, with its pictures still as they are stored.

use super::blend::Mode;
use crate::color::Color;
use crate::error::{Error, Result};
use crate::formats::syntax::binary::truncated;
use crate::geometry::Size;
use crate::sheet::{SliceTrack, Tag};
use crate::time::Span;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Read;
use std::rc::Rc;

pub(super) struct Document<'a> {
    pub size: Size,
    pub depth: Depth,
    /// Whether a group is flattened alone, then blended by its own mode and opacity. Otherwise it only hides.
    pub isolates_groups: bool,
    /// They are listed from the bottom up, each group before its contents.
    pub layers: Vec<Layer<'a>>,
    pub frames: Vec<SourceFrame<'a>>,
    pub tilesets: BTreeMap<u32, Tileset<'a>>,
    pub tags: Vec<Tag>,
    pub slices: Vec<SliceTrack>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Depth {
    Rgba,
    Gray,
    Indexed { transparent: u8 },
}

impl Depth {
    pub fn bytes_a_pixel(self) -> usize {
        match self {
            Self::Rgba => 4,
            Self::Gray => 2,
            Self::Indexed { .. } => 1,
        }
    }
}

/// An index past the end of the file's palette has no colour, and is not drawn.
pub(super) type Palette = [Option<Color>; 256];

pub(super) struct Layer<'a> {
    pub name: Cow<'a, str>,
    pub kind: LayerKind,
    pub parent: Option<usize>,
    /// How many groups it is inside.
    pub level: usize,
    pub visible: bool,
    pub background: bool,
    /// A picture to trace over, which Aseprite never exports.
    pub reference: bool,
    pub mode: Mode,
    pub opacity: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LayerKind {
    Image,
    Group,
    Tilemap { tileset: u32 },
}

pub(super) struct SourceFrame<'a> {
    pub duration: Option<Span>,
    pub palette: Rc<Palette>,
    /// The key is the index of the layer.
    pub cels: BTreeMap<usize, Cel<'a>>,
}

impl SourceFrame<'_> {
    /// The events of every layer count, drawn or not, as artists often keep their markers on a hidden one.
    pub fn events(&self) -> Vec<String> {
        self.cels.values().filter_map(|cel| cel.event.as_deref()).map(String::from).collect()
    }
}

/// What one layer shows on one frame.
pub(super) struct Cel<'a> {
    pub corner: (i64, i64),
    pub opacity: u8,
    pub z_index: i16,
    pub picture: Picture<'a>,
    pub event: Option<Rc<str>>,
}

#[derive(Clone, Copy)]
pub(super) struct Picture<'a> {
    /// A tilemap's size is in tiles, and any other in pixels.
    pub size: Size,
    pub tiles: Option<TileFormat>,
    pub stored: Stored<'a>,
}

/// The width of a tilemap's entries, and the masks of their parts.
#[derive(Clone, Copy)]
pub(super) struct TileFormat {
    pub bytes: usize,
    pub id: u32,
    pub flip_x: u32,
    pub flip_y: u32,
    pub flip_diagonal: u32,
}

pub(super) struct Tileset<'a> {
    pub tile: Size,
    pub count: u32,
    pub first_is_empty: bool,
    /// The tiles, one under another; `None` if they are in another file.
    pub stored: Option<Stored<'a>>,
}

impl Tileset<'_> {
    pub fn pixel_count(&self) -> u64 {
        self.tile.pixel_count() * u64::from(self.count)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Stored<'a> {
    Raw(&'a [u8]),
    Zlib(&'a [u8]),
}

impl<'a> Stored<'a> {
    pub fn stored_len(self) -> usize {
        let (Self::Raw(bytes) | Self::Zlib(bytes)) = self;
        bytes.len()
    }

    /// Exactly `count` items of `width` bytes. Memory grows with what is really there, not with what is claimed.
    pub fn unpack(self, count: u64, width: usize) -> Result<Cow<'a, [u8]>> {
        let length = count.saturating_mul(width as u64);
        let bytes = match self {
            Self::Raw(bytes) => Cow::Borrowed(&bytes[..length.min(bytes.len() as u64) as usize]),
            Self::Zlib(stream) => {
                let mut bytes = Vec::new();
                // Asking for a byte more makes the decoder reach the stream's checksum.
                let mut decoder = flate2::bufread::ZlibDecoder::new(stream).take(length.saturating_add(1));
                if length > 0 && decoder.read_to_end(&mut bytes).is_err() {
                    return Err(damaged("its compressed pixels cannot be unpacked"));
                }
                if bytes.len() as u64 > length {
                    return Err(damaged("it has more pixels than its size allows"));
                }
                Cow::Owned(bytes)
            }
        };
        if bytes.len() as u64 == length { Ok(bytes) } else { Err(truncated()) }
    }
}

pub(super) fn damaged(detail: impl std::fmt::Display) -> Error {
    Error::invalid(format!("the Aseprite file is damaged: {detail}")).with_cure("copy or save it again")
}

/// A number that the specification gives no meaning.
pub(super) fn unknown(what: &str, number: impl std::fmt::Display) -> Error {
    Error::unsupported(format!("{what} {number} is unknown: the file is damaged, or from a newer Aseprite"))
        .with_cure("export a sprite sheet with JSON data, and open that")
}
