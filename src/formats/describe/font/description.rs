//! What the reader of any bitmap font gives.

use crate::geometry::{Rect, Size};

#[derive(Default)]
pub(crate) struct FontFile {
    pub line_height: u16,
    pub base: i16,
    /// With none, the glyphs lie in an image that is named as the font is.
    pub pages: Vec<FontPage>,
    pub stated_page_size: Option<Size>,
    /// Whether a channel that holds a glyph holds its outline too.
    pub outline_in_channel: bool,
    pub glyphs: Vec<GlyphEntry>,
    pub kernings: Vec<(char, char, i16)>,
    /// The index of the glyph that stands for missing characters.
    pub fallback: Option<usize>,
}

pub(crate) struct FontPage {
    pub id: u32,
    pub name: String,
}

pub(crate) struct GlyphEntry {
    /// The number that the file gives it, for messages.
    pub code: i64,
    pub character: Option<char>,
    pub shape: GlyphShape,
    pub offset: (i16, i16),
    pub advance: i16,
}

pub(crate) enum GlyphShape {
    /// A rectangle of the page with this id. In a packed font, only one channel of it.
    OnPage { page: u32, rect: Rect, channel: Option<Channel> },
    /// Rows of opacities, `bits` bits each, from the high bits down. Each row starts at a whole byte.
    Bitmap { size: Size, bits: u8, rows: Vec<u8> },
}

#[derive(Clone, Copy)]
pub(crate) enum Channel {
    Red,
    Green,
    Blue,
    Alpha,
}

impl GlyphShape {
    pub fn size(&self) -> Size {
        match self {
            Self::OnPage { rect, .. } => rect.size(),
            Self::Bitmap { size, .. } => *size,
        }
    }
}

/// The character of a glyph's number. Other encodings agree with Unicode only as far as ASCII.
pub(super) fn character_of(code: i64, is_unicode: bool) -> Option<char> {
    char::from_u32(code.try_into().ok()?).filter(|character| is_unicode || character.is_ascii())
}
