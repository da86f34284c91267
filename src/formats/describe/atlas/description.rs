//! What the reader of any atlas gives.

use crate::error::{Error, Result};
use crate::formats::describe::context::Context;
use crate::formats::syntax::scalar::quote;
use crate::geometry::{Point, Rect, Size};
use crate::sheet::{SliceTrack, Tag};
use crate::sprite::{Pivot, Slice};
use crate::time::Span;

/// The name of the slice that holds a frame's stretchable centre, in formats that give it none.
pub(crate) const NINE_SLICE: &str = "nine_slice";

pub(crate) enum AtlasFile {
    Atlas(Atlas),
    Godot(GodotFile),
}

#[derive(Default)]
pub(crate) struct Atlas {
    pub pages: Vec<Page>,
    pub entries: Vec<Entry>,
    /// It is `None` if the clips are to come from the frames' names.
    pub sequences: Option<Vec<Sequence>>,
    pub slice_tracks: Vec<SliceTrack>,
    pub columns: Option<usize>,
    /// The names of other atlases, whose frames follow this one's.
    pub related: Vec<String>,
}

/// One image of an atlas.
#[derive(Clone, Default)]
pub(crate) struct Page {
    /// A file's name, or a `data:` URL.
    pub name: Option<String>,
    pub stated_size: Option<Size>,
}

/// One frame of an atlas.
#[derive(Default)]
pub(crate) struct Entry {
    /// An index into the pages. It means nothing if the region is empty.
    pub page: usize,
    pub region: Region,
    pub name: Option<String>,
    pub duration: Option<Span>,
    pub events: Vec<String>,
    pub pivot: Option<Pivot>,
    pub slices: Vec<Slice>,
    /// Its index in the sheet, which our own exports state when their pages part it from its neighbours.
    pub index: Option<usize>,
}

/// Some pixels of a page, and how to make a frame of them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Region {
    /// The pixels as they lie in the page: trimmed, and perhaps rotated.
    pub rect: Rect,
    pub storage: Storage,
    /// Where those pixels, once upright, lie in the untrimmed frame.
    pub offset: Point,
    /// The size of the untrimmed frame.
    pub size: Size,
}

/// What a packer did to some pixels to store them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Storage {
    pub rotation: Rotation,
    /// These two mirror the pixels once they are upright.
    pub flip_x: bool,
    pub flip_y: bool,
    pub premultiplied: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rotation {
    #[default]
    None,
    Clockwise,
    Half,
    CounterClockwise,
}

/// A clip, whose frames may still be known only by name.
pub(crate) struct Sequence {
    /// Its name and how it plays. The builder fills in the frames.
    pub tag: Tag,
    pub frames: Vec<FrameKey>,
    /// Where its list of frames is, for the error of a name that does not exist.
    pub place: String,
}

pub(crate) enum FrameKey {
    Index(usize),
    Name(Box<str>),
    /// A number in quotes, which is an index unless a frame has that name.
    NameOrIndex(Box<str>),
}

/// What a Godot resource or scene holds, and the textures that this needs.
pub(crate) struct GodotFile {
    /// Each comes after the one that it is a region of.
    pub textures: Vec<GodotTexture>,
    pub holds: GodotResource,
}

pub(crate) enum GodotResource {
    Animations(Vec<GodotAnimation>),
    /// A scene whose one `SpriteFrames` is in a file of this name.
    Elsewhere(String),
    /// A texture, by its index.
    Texture(usize),
    /// Something else: its type, and how many `SpriteFrames` are in it.
    Other(String, usize),
}

pub(crate) struct GodotAnimation {
    /// Its name and how it plays. The builder fills in the frames.
    pub tag: Tag,
    /// The index of each frame's texture, and how long it shows.
    pub frames: Vec<(usize, Option<Span>)>,
}

pub(crate) enum GodotTexture {
    Blank,
    File {
        name: String,
        line: usize,
    },
    /// An `AtlasTexture`. Its region and its margin are each x, y, width and height.
    Region {
        of: usize,
        region: [i32; 4],
        margin: [i32; 4],
        line: usize,
    },
}

impl GodotTexture {
    /// The error for a texture that is made by code, such as a gradient or noise.
    pub fn undrawable(class: &str) -> Error {
        Error::unsupported(format!("only Godot can draw a texture of the type {}", quote(class)))
            .with_cure("use an image file, or an AtlasTexture of one")
    }
}

impl Atlas {
    /// Returns the page's index.
    pub fn add_page(
        &mut self,
        name: Option<&str>,
        stated_size: Option<Size>,
        context: &mut Context<'_>,
    ) -> Result<usize> {
        context.budget.spend_items(1)?;
        self.pages.push(Page { name: name.map(Into::into), stated_size });
        Ok(self.pages.len() - 1)
    }

    /// Returns the frame's index.
    pub fn add_entry(&mut self, entry: Entry, context: &Context<'_>) -> Result<usize> {
        context.budget.limits.check_frames(self.entries.len() as u64 + 1)?;
        self.entries.push(entry);
        Ok(self.entries.len() - 1)
    }

    /// Adds a clip whose frames are known already.
    pub fn add_tag(&mut self, tag: Tag) {
        self.add_sequence(Sequence { tag, frames: Vec::new(), place: String::new() });
    }

    pub fn add_sequence(&mut self, sequence: Sequence) {
        self.sequences.get_or_insert_default().push(sequence);
    }
}

impl Entry {
    /// An untrimmed frame stored at `rect`.
    pub fn new(page: usize, rect: Rect, rotation: Rotation) -> Self {
        let storage = Storage { rotation, ..Storage::default() };
        let region = Region { rect, storage, offset: Point::ZERO, size: rotation.apply(rect.size()) };
        Self { page, region, ..Self::default() }
    }

    /// Gives it a nine-slice centre, in pixels of the untrimmed frame.
    pub fn add_nine_slice(&mut self, center: Rect) {
        self.slices.push(Slice::new(NINE_SLICE, self.region.size).with_center(center));
    }

    /// What lies within borders of these widths: left, top, right and bottom.
    pub fn inside(&self, [left, top, right, bottom]: [u32; 4]) -> Rect {
        let inner = |side: u32, before: u32, after: u32| side.saturating_sub(before).saturating_sub(after);
        let Size { width, height } = self.region.size;
        (left, top, inner(width, left, right), inner(height, top, bottom)).into()
    }
}

impl Rotation {
    pub fn apply(self, size: Size) -> Size {
        match self {
            Self::None | Self::Half => size,
            Self::Clockwise | Self::CounterClockwise => Size::new(size.height, size.width),
        }
    }
}
