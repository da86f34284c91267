//! What every format of picture offers.

use crate::anim::Repeat;
use crate::error::Result;
use crate::formats::describe::context::Context;
use crate::geometry::Size;
use crate::image::Image;
use crate::limits::Budget;
use crate::sheet::{Frame, SliceTrack, Tag};

pub(crate) struct Codec {
    /// The size that the header states, unless the header is damaged. The rest of the file may be missing.
    pub size: fn(&[u8]) -> Option<Size>,
    /// Decodes the one picture, or the first frame, and spends its pixels.
    pub picture: fn(&[u8], &mut Budget) -> Result<Image>,
    pub frames: Frames,
}

/// How to decode every frame of a file, spending the pixels of all before the first is decoded.
pub(crate) enum Frames {
    /// The format has only one picture.
    One,
    Flat(fn(&[u8], &mut Context<'_>) -> Result<Animation>),
    /// It is also given the names of the layers to draw. With none, the visible ones are drawn.
    Layered(fn(&[u8], &[String], &mut Context<'_>) -> Result<Animation>),
}

pub(crate) struct Animation {
    pub frames: Vec<Frame>,
    /// With no tags, all the frames make one clip, which plays as `repeat` says.
    pub tags: Vec<Tag>,
    pub repeat: Repeat,
    pub slices: Vec<SliceTrack>,
}

impl Animation {
    pub fn untagged(frames: Vec<Frame>, repeat: Repeat) -> Self {
        Self { frames, tags: Vec::new(), repeat, slices: Vec::new() }
    }
}
