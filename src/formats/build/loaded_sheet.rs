//! A sheet, and what the tools want to know of where it came from.

use super::picture::Picture;
use crate::geometry::Rect;
use crate::sheet::Sheet;
use std::rc::Rc;

pub(crate) struct LoadedSheet {
    pub sheet: Sheet,
    /// For an atlas, where each frame is stored. It is empty for other formats.
    pub sources: Vec<Option<FrameSource>>,
    /// The frames that lost visible pixels, as an atlas places those outside their untrimmed size.
    pub cropped: Vec<usize>,
}

/// Where an atlas stores a frame.
#[derive(Clone)]
pub(crate) struct FrameSource {
    pub page: Rc<Picture>,
    /// The pixels as they are stored: trimmed, and perhaps rotated.
    pub rect: Rect,
}

impl From<Sheet> for LoadedSheet {
    fn from(sheet: Sheet) -> Self {
        Self { sheet, sources: Vec::new(), cropped: Vec::new() }
    }
}
