//! The tiles of a layer, in every encoding.
//!
//! They stay encoded in the description, and are then decoded a batch at a time. So compressed data never inflates to
//! more than its layer's stated size, which has by then been checked against the limits.

use crate::error::{Error, Result};
use crate::formats::describe::context::Context;
use crate::formats::syntax::record::{Place, Record};
use crate::formats::syntax::scalar;
use crate::geometry::{Area, Rect, Size};
use base64::Engine;
use std::io::Read;

/// How many tiles are decoded at a time.
const BATCH: usize = 1024;
/// A zstd stream may ask for a window of this many bytes, even if its layer is smaller.
const LEAST_ZSTD_WINDOW: u64 = 32 << 20;

pub(crate) const SAVE_AGAIN: &str = "restore the file, or save it again from Tiled";

/// A whole layer, or one chunk of an infinite one.
pub(crate) struct Block {
    pub squares: Area,
    pub place: Place,
    data: Data,
}

enum Data {
    GlobalIds(Vec<u32>),
    Csv(String),
    Base64(String, Compression),
}

#[derive(Clone, Copy)]
enum Encoding {
    /// Each tile is an element or an item of an array.
    Plain,
    Csv,
    Base64,
}

#[derive(Clone, Copy)]
enum Compression {
    None,
    Zlib,
    Gzip,
    Zstd,
}

const ENCODINGS: [(&str, Encoding); 3] =
    [("xml", Encoding::Plain), ("csv", Encoding::Csv), ("base64", Encoding::Base64)];
const COMPRESSIONS: [(&str, Compression); 4] = [
    ("none", Compression::None),
    ("zlib", Compression::Zlib),
    ("gzip", Compression::Gzip),
    ("zstd", Compression::Zstd),
];

/// Takes some global ids, in order.
pub(crate) type Sink<'f> = &'f mut dyn FnMut(&[u32]) -> Result<()>;

impl Block {
    /// `map_size` is absent for an infinite map.
    pub(super) fn all_of(
        layer: Record<'_>,
        place: &Place,
        map_size: Option<Size>,
        context: &mut Context<'_>,
    ) -> Result<Vec<Self>> {
        let data = if let Record::Xml(_) = layer { layer.child("data").unwrap_or(layer) } else { layer };
        let (encoding, compression) =
            (data.choice("encoding", &ENCODINGS)?, data.choice("compression", &COMPRESSIONS)?);
        let block = |holder, place, placed: Record<'_>, size: Size| {
            let (x, y) = (placed.optional("x")?.unwrap_or(0), placed.optional("y")?.unwrap_or(0));
            let width = placed.optional("width")?.unwrap_or(size.width);
            let squares = Rect::new(x, y, width, placed.optional("height")?.unwrap_or(size.height)).into();
            Ok::<_, Error>(Self { squares, place, data: Data::of(holder, encoding, compression)? })
        };
        let mut blocks = Vec::new();
        for (index, chunk) in data.list(Some("chunk"), "chunks")?.enumerate() {
            context.budget.spend_items(1).map_err(|error| chunk.locate(error))?;
            blocks.push(block(chunk, place.of(chunk, format_args!("chunks[{index}]")), chunk, Size::default())?);
        }
        let is_blank = || match data {
            Record::Xml(element) => element.first_child().is_none() && element.text().trim().is_empty(),
            Record::Json(node) => node.get("data").is_none(),
        };
        if blocks.is_empty() && (map_size.is_some() || !is_blank()) {
            blocks.push(block(data, place.of(data, format_args!("data")), layer, map_size.unwrap_or_default())?);
        }
        Ok(blocks)
    }

    /// Passes on its global ids, row by row. The sink must fail once it has had too many.
    pub fn decode(&self, sink: Sink<'_>) -> Result<()> {
        let (text, compression) = match &self.data {
            Data::GlobalIds(ids) => return sink(ids),
            Data::Csv(text) => return decode_csv(text, sink),
            Data::Base64(text, compression) => (text, compression),
        };
        let bytes = &decode_base64(text)?[..];
        match compression {
            Compression::None => decode_bytes(&mut { bytes }, "base64", sink),
            Compression::Zlib => decode_bytes(&mut flate2::bufread::ZlibDecoder::new(bytes), "zlib", sink),
            Compression::Gzip => decode_bytes(&mut flate2::bufread::GzDecoder::new(bytes), "gzip", sink),
            Compression::Zstd => {
                let window = self.squares.to_rect().size().pixel_count().saturating_mul(8).max(LEAST_ZSTD_WINDOW);
                let decoder = ruzstd::decoding::StreamingDecoder::new_with_max_window_size(bytes, window);
                decode_bytes(&mut decoder.map_err(|error| damaged("zstd", &error))?, "zstd", sink)
            }
        }
    }
}

impl Data {
    fn of(holder: Record<'_>, encoding: Encoding, compression: Compression) -> Result<Self> {
        let mut ids = Vec::new();
        match (holder, encoding) {
            (Record::Xml(data), Encoding::Csv) => return Ok(Self::Csv(data.text())),
            (Record::Xml(data), Encoding::Base64) => return Ok(Self::Base64(data.text(), compression)),
            (Record::Xml(_), Encoding::Plain) => {
                for tile in holder.list(Some("tile"), "")? {
                    ids.push(tile.optional("gid")?.unwrap_or(0));
                }
            }
            (Record::Json(node), _) => {
                if let Some(text) = node.field("data")?.as_text() {
                    return Ok(Self::Base64(text.into(), compression));
                }
                for item in node.list("data")? {
                    ids.push(item.parse()?);
                }
            }
        }
        Ok(Self::GlobalIds(ids))
    }
}

fn decode_csv(text: &str, sink: Sink<'_>) -> Result<()> {
    let (mut batch, mut count) = (Vec::with_capacity(BATCH), 0_u64);
    // Some programs leave out the comma at the end of a line, and some write one after the last tile.
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        for word in line.strip_suffix(',').unwrap_or(line).split(',') {
            count += 1;
            let id = word.parse().or_else(|_| scalar::parse(word));
            batch.push(id.map_err(|error| error.at(format!("tile {count} of the data")))?);
            if batch.len() == BATCH {
                sink(&batch)?;
                batch.clear();
            }
        }
    }
    sink(&batch)
}

fn decode_bytes(source: &mut dyn Read, format: &str, sink: Sink<'_>) -> Result<()> {
    let (mut bytes, mut batch) = (Vec::new(), Vec::new());
    loop {
        bytes.clear();
        source.take(4 * BATCH as u64).read_to_end(&mut bytes).map_err(|error| damaged(format, &error))?;
        let (ids, rest) = bytes.as_chunks();
        batch.clear();
        batch.extend(ids.iter().map(|&id| u32::from_le_bytes(id)));
        sink(&batch)?;
        if !rest.is_empty() {
            return Err(damaged(format, &"it ends in the middle of a tile"));
        }
        if ids.len() < BATCH {
            return Ok(());
        }
    }
}

pub(crate) fn decode_base64(text: &str) -> Result<Vec<u8>> {
    let digits: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT.decode(digits).map_err(|error| damaged("base64", &error))
}

fn damaged(format: &str, error: &dyn std::fmt::Display) -> Error {
    let detail = error.to_string();
    Error::invalid(format!("its {format} data is damaged: {}", detail.trim_end_matches('.'))).with_cure(SAVE_AGAIN)
}
