//! PNG, through the `png` crate. Samples are taken as they are: no gamma, and the high byte of 16.

use super::codec::{Codec, Frames};
use crate::color::Color;
use crate::error::{Error, Result};
use crate::geometry::Size;
use crate::image::{Image, ImageView};
use crate::limits::Budget;
use png::{BitDepth, ColorType, DecodingError, Transformations};
use std::io::{BufRead, Cursor, Seek, Write};

pub(crate) const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

pub(crate) const CODEC: Codec = Codec { size: stated_size, picture: decode, frames: Frames::One };

/// The picture of a PNG; of an APNG, the one that viewers without animation show.
pub(crate) fn decode(bytes: &[u8], budget: &mut Budget) -> Result<Image> {
    let (mut reader, size) = open(Cursor::new(bytes), budget)?;
    let mut pixels = bytemuck::zeroed_vec(size.buffer_len());
    read_frame(&mut reader, &mut pixels)?;
    Image::from_pixels(size, pixels)
}

pub(crate) fn stated_size(bytes: &[u8]) -> Option<Size> {
    Some(png::Decoder::new(Cursor::new(bytes)).read_header_info().ok()?.size().into())
}

/// Reads the header and spends one picture of its size.
pub(crate) fn open<R: BufRead + Seek>(input: R, budget: &mut Budget) -> Result<(png::Reader<R>, Size)> {
    // The crate's own limit counts a row for every frame and never gives it back, so it would end a long APNG.
    let mut decoder = png::Decoder::new_with_limits(input, png::Limits { bytes: usize::MAX });
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let size = Size::from(decoder.read_header_info().map_err(explain)?.size());
    budget.spend(size)?;
    let reader = decoder.read_info().map_err(explain)?;
    // The crate panics on such palettes.
    if reader.info().palette.as_ref().is_some_and(|palette| palette.len() % 3 != 0 || palette.len() > 3 * 256) {
        return Err(damaged("its palette is not a list of up to 256 colours"));
    }
    Ok((reader, size))
}

/// Reads the next frame into the start of `pixels`, which has the size of the whole picture. Returns the pixels from
/// one row to the next, as a frame of an APNG may be narrower than that.
pub(crate) fn read_frame<R: BufRead + Seek>(reader: &mut png::Reader<R>, pixels: &mut [Color]) -> Result<usize> {
    let frame = reader.next_frame(bytemuck::cast_slice_mut(pixels)).map_err(explain)?;
    let stride = if reader.info().interlaced { reader.info().width } else { frame.width } as usize;
    if frame.color_type == ColorType::GrayscaleAlpha {
        widen_grey(&mut pixels[..stride * frame.height as usize]);
    }
    Ok(stride)
}

/// Reads the next row of a PNG that is not interlaced. After the last, it only checks how the picture ends.
pub(crate) fn read_row<R: BufRead + Seek>(reader: &mut png::Reader<R>, row: &mut [Color]) -> Result<()> {
    reader.read_row(bytemuck::cast_slice_mut(row)).map_err(explain)?;
    if reader.output_color_type().0 == ColorType::GrayscaleAlpha {
        widen_grey(row);
    }
    Ok(())
}

/// Works in place, from the end, so that no pair of grey and alpha is overwritten before it is read.
fn widen_grey(pixels: &mut [Color]) {
    for index in (0..pixels.len()).rev() {
        let [grey, alpha] = bytemuck::cast_slice::<Color, [u8; 2]>(pixels)[index];
        pixels[index] = Color::rgba(grey, grey, grey, alpha);
    }
}

pub(crate) fn explain(error: DecodingError) -> Error {
    match error {
        DecodingError::IoError(_) => {
            Error::invalid("the PNG is truncated: it ends before its picture does").with_cure("copy or export it again")
        }
        other => damaged(other.to_string().trim_end_matches('.')),
    }
}

pub(crate) fn damaged(detail: &str) -> Error {
    Error::invalid(format!("the PNG is damaged: {detail}")).with_cure("export it again")
}

pub(crate) fn encode(image: ImageView<'_>) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    write_only_picture(encoder(&mut bytes, image.size())?, bytemuck::cast_slice(image.pixels()))?;
    Ok(bytes)
}

/// As [`encode`], but indexed if the picture has no more than 256 colours.
pub(crate) fn encode_smallest(image: ImageView<'_>) -> Result<Vec<u8>> {
    let (mut palette, mut indices) = (Vec::new(), Vec::new());
    let mut known = std::collections::BTreeMap::new();
    for run in image.pixels().chunk_by(Color::eq) {
        let index = *known.entry(run[0].to_bits()).or_insert_with(|| {
            palette.push(run[0]);
            palette.len() - 1
        });
        let Ok(index) = u8::try_from(index) else { return encode(image) };
        indices.resize(indices.len() + run.len(), index);
    }
    let mut bytes = Vec::new();
    let mut encoder = encoder(&mut bytes, image.size())?;
    encoder.set_color(ColorType::Indexed);
    encoder.set_palette(Vec::from_iter(palette.iter().flat_map(|color| [color.r, color.g, color.b])));
    if let Some(last) = palette.iter().rposition(|color| color.a < 255) {
        encoder.set_trns(Vec::from_iter(palette[..=last].iter().map(|color| color.a)));
    }
    write_only_picture(encoder, &indices)?;
    Ok(bytes)
}

fn write_only_picture(encoder: png::Encoder<'_, impl Write>, samples: &[u8]) -> Result<()> {
    let mut writer = encoder.write_header().map_err(Error::invalid)?;
    writer.write_image_data(samples).map_err(Error::invalid)?;
    writer.finish().map_err(Error::invalid)
}

/// An encoder of RGBA8. Pixel art is smallest with no filter.
pub(crate) fn encoder<W: Write>(output: W, size: Size) -> Result<png::Encoder<'static, W>> {
    if size.is_empty() {
        return Err(Error::invalid(format!("a PNG cannot be {size}: it needs at least one pixel")));
    }
    let mut encoder = png::Encoder::new(output, size.width, size.height);
    encoder.set_color(ColorType::Rgba);
    encoder.set_depth(BitDepth::Eight);
    encoder.set_compression(png::Compression::Balanced);
    encoder.set_filter(png::Filter::NoFilter);
    Ok(encoder)
}
