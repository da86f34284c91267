//! Tells a damaged file, or one of another kind, from a font.

use crate::error::{Error, Result};
use skrifa::FontRef;

pub(super) fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("the font is damaged: {cause}")).with_cure("download or export it again")
}

/// skrifa takes a table that is cut off for one that is absent, and the font would then open with blank glyphs.
pub(super) fn check_tables(bytes: &[u8]) -> Result<()> {
    const USED: [&[u8; 4]; 13] = [
        b"cmap", b"head", b"hhea", b"hmtx", b"maxp", b"loca", b"glyf", b"CFF ", b"CFF2", b"EBLC", b"EBDT", b"GPOS",
        b"kern",
    ];
    let is_listed = |file: &FontRef<'_>| {
        file.table_directory().table_records().len() == usize::from(file.table_directory().num_tables())
    };
    let file = FontRef::from_index(bytes, 0).ok().filter(is_listed).ok_or_else(|| match bytes.first_chunk() {
        Some(b"\0\x01\0\0" | b"true" | b"OTTO" | b"ttcf") => damaged("it ends within its list of tables"),
        Some(b"wOFF" | b"wOF2") => {
            Error::unsupported("this is a web font").with_cure("use the .ttf or .otf file that it was made from")
        }
        _ => Error::unsupported("this is not a TrueType or OpenType font")
            .with_cure("give no size for a bitmap font; Text::scale enlarges one"),
    })?;
    for table in file.table_directory().table_records() {
        let end = u64::from(table.offset()) + u64::from(table.length());
        if end > bytes.len() as u64 && USED.contains(&&table.tag().to_be_bytes()) {
            return Err(damaged(format_args!("it ends within its {} table", table.tag().to_string().trim_end())));
        }
    }
    Ok(())
}
