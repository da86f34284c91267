//! BMFont's binary form, version 3: blocks of a kind, a length and little-endian fields.

use super::bmfont::{Char, Common, Descriptor, GLYPH_AND_OUTLINE};
use super::description::{FontFile, FontPage};
use crate::encoding::decode_text;
use crate::error::{Error, Result};
use crate::formats::describe::context::Context;
use crate::formats::syntax::content::Content;
use crate::geometry::{Rect, Size};
use crate::limits::Budget;

const VERSION: u8 = 3;
const CHAR_BYTES: usize = 20;
const KERNING_BYTES: usize = 10;
/// The specification numbers bits from the top, and some writers from the bottom.
const PACKED_BITS: u8 = 0b1000_0001;
const UNICODE_BIT: u8 = 0b0100_0000;
/// Windows numbers its ANSI, default and symbol character sets first.
const LAST_LATIN_CHARSET: u8 = 2;

pub(crate) fn describe(content: Content<'_>, context: &mut Context<'_>) -> Result<FontFile> {
    let bytes = content.bytes().strip_prefix(b"BMF").unwrap_or_default();
    let (&version, mut rest) = bytes.split_first().ok_or_else(truncated)?;
    if version != VERSION {
        return Err(Error::unsupported(format!(
            "this is version {version} of the binary BMFont format, not {VERSION}"
        ))
        .with_cure("export it again, or as text"));
    }
    let mut font = Descriptor::default();
    while !rest.is_empty() {
        let start = "BMF".len() + bytes.len() - rest.len();
        rest = add_block(&mut font, rest, context.budget)
            .map_err(|error| error.at(format!("the block at byte {start}")))?;
    }
    font.finish()
}

/// Takes in the first block, and returns what follows it.
fn add_block<'a>(font: &mut Descriptor, bytes: &'a [u8], budget: &mut Budget) -> Result<&'a [u8]> {
    let (&[kind, len @ ..], rest) = bytes.split_first_chunk::<5>().ok_or_else(truncated)?;
    let (block, rest) = rest.split_at_checked(u32::from_le_bytes(len) as usize).ok_or_else(truncated)?;
    match kind {
        1 => {
            let &[_, _, flags, charset] = block.first_chunk().ok_or_else(truncated)?;
            font.has_code_page = flags & UNICODE_BIT == 0 && charset > LAST_LATIN_CHARSET;
        }
        2 => {
            let fields: &[u8; 12] = block.first_chunk().ok_or_else(truncated)?;
            font.common = Some(Common {
                line_height: unsigned(fields, 0),
                base: signed(fields, 2),
                page_size: Size::new(unsigned(fields, 4).into(), unsigned(fields, 6).into()),
                packed: fields[10] & PACKED_BITS != 0,
                outline_in_channel: fields[11] == GLYPH_AND_OUTLINE,
            });
        }
        // A character's page is one byte, so no later page can be used.
        3 => {
            for (id, name) in (0..=u8::MAX).zip(block.split(|&byte| byte == 0).filter(|name| !name.is_empty())) {
                budget.spend_items(1)?;
                font.pages.push(FontPage { id: id.into(), name: decode_text(name, budget.limits)?.into_owned() });
            }
        }
        4 => {
            let entries = entries::<CHAR_BYTES>(block)?;
            budget.limits.check_frames((font.chars.len() + entries.len()) as u64)?;
            font.chars.extend(entries.iter().map(|entry| {
                let [x, y, width, height] = [4, 6, 8, 10].map(|at| unsigned(entry, at));
                Char {
                    id: code(entry, 0),
                    rect: Rect::new(x.into(), y.into(), width.into(), height.into()),
                    offset: (signed(entry, 12), signed(entry, 14)),
                    advance: signed(entry, 16),
                    page: entry[18].into(),
                    channel: entry[19],
                }
            }));
        }
        5 => {
            let pairs = entries::<KERNING_BYTES>(block)?.iter();
            budget.spend_items(pairs.len())?;
            font.kernings.extend(pairs.map(|entry| (code(entry, 0), code(entry, 4), signed(entry, 8))));
        }
        _ => return Err(Error::invalid(format!("no block is of kind {kind}")).with_cure("copy or export it again")),
    }
    Ok(rest)
}

fn entries<const BYTES: usize>(block: &[u8]) -> Result<&[[u8; BYTES]]> {
    let (whole, left_over) = block.as_chunks();
    if left_over.is_empty() { Ok(whole) } else { Err(truncated()) }
}

fn unsigned(fields: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([fields[at], fields[at + 1]])
}

fn signed(fields: &[u8], at: usize) -> i16 {
    unsigned(fields, at).cast_signed()
}

fn code(fields: &[u8], at: usize) -> i64 {
    i64::from(signed(fields, at + 2)) << 16 | i64::from(unsigned(fields, at))
}

fn truncated() -> Error {
    Error::invalid("it is truncated").with_cure("copy or export it again")
}
