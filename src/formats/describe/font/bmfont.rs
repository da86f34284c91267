//! What all three spellings of a BMFont say.

use super::description::{Channel, FontFile, FontPage, GlyphEntry, GlyphShape, character_of};
use crate::error::{Error, Result};
use crate::geometry::{Rect, Size};

/// The number of the glyph that stands for missing characters.
const FALLBACK_ID: i64 = -1;
/// The value of `alphaChnl` that says that one channel holds both a glyph and its outline.
pub(super) const GLYPH_AND_OUTLINE: u8 = 2;

#[derive(Default)]
pub(super) struct Descriptor {
    /// Whether characters are numbered by a Windows code page, not by Unicode.
    pub has_code_page: bool,
    pub common: Option<Common>,
    pub pages: Vec<FontPage>,
    pub chars: Vec<Char>,
    pub kernings: Vec<(i64, i64, i16)>,
}

#[derive(Clone, Copy)]
pub(super) struct Common {
    pub line_height: u16,
    pub base: i16,
    /// It is empty if the file does not say.
    pub page_size: Size,
    /// Whether each channel of a page holds other glyphs.
    pub packed: bool,
    pub outline_in_channel: bool,
}

pub(super) struct Char {
    pub id: i64,
    pub rect: Rect,
    pub offset: (i16, i16),
    pub advance: i16,
    pub page: u32,
    pub channel: u8,
}

impl Descriptor {
    pub fn finish(self) -> Result<FontFile> {
        let common = self.common.ok_or_else(|| {
            Error::invalid("the font has no \"common\" part, which gives its line height").with_cure("export it again")
        })?;
        let character = |id| character_of(id, !self.has_code_page);
        let mut font = FontFile {
            line_height: common.line_height,
            base: common.base,
            pages: self.pages,
            stated_page_size: Some(common.page_size).filter(|size| !size.is_empty()),
            outline_in_channel: common.outline_in_channel,
            fallback: self.chars.iter().rposition(|entry| entry.id == FALLBACK_ID),
            ..FontFile::default()
        };
        for Char { id, rect, offset, advance, page, channel } in self.chars {
            let channel = match channel {
                1 => Some(Channel::Blue),
                2 => Some(Channel::Green),
                4 => Some(Channel::Red),
                8 => Some(Channel::Alpha),
                _ => None,
            };
            let shape = GlyphShape::OnPage { page, rect, channel: channel.filter(|_| common.packed) };
            font.glyphs.push(GlyphEntry { code: id, character: character(id), shape, offset, advance });
        }
        for (first, second, amount) in self.kernings {
            font.kernings
                .extend(character(first).zip(character(second)).map(|(first, second)| (first, second, amount)));
        }
        Ok(font)
    }
}
