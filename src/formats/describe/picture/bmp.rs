//! BMP: every Windows header and OS/2's first, 1 to 32 bits a pixel, bit masks and run lengths.

use super::codec::{Codec, Frames};
use crate::color::Color;
use crate::error::{Error, Result};
use crate::formats::syntax::binary::{Fields, little_endian, truncated};
use crate::geometry::Size;
use crate::image::Image;
use crate::limits::Budget;

const FILE_HEADER: usize = 14;
const OS2_HEADER: u32 = 12;

pub(crate) const CODEC: Codec = Codec { size: stated_size, picture: decode, frames: Frames::One };

struct Header<'a> {
    size: Size,
    top_down: bool,
    bits: usize,
    encoding: Encoding,
    palette: Vec<Color>,
    pixels: &'a [u8],
}

enum Encoding {
    Indices,
    Runs,
    /// The bits of red, green, blue and alpha.
    Masks([u32; 4]),
}

fn stated_size(bytes: &[u8]) -> Option<Size> {
    Header::read(bytes).ok().map(|header| header.size)
}

fn decode(bytes: &[u8], budget: &mut Budget) -> Result<Image> {
    let header = Header::read(bytes)?;
    budget.spend(header.size)?;
    match header.encoding {
        Encoding::Runs => header.runs(),
        Encoding::Indices => header.rows(|row, x| header.color(index_at(row, x, header.bits))),
        Encoding::Masks(masks) => {
            let (channels, bytes) = (masks.map(Channel::new), header.bits / 8);
            let mut image = header.rows(|row, x| {
                let pixel = little_endian(&row[x * bytes..][..bytes]);
                Ok(bytemuck::cast(channels.map(|channel| channel.of(pixel))))
            })?;
            // Most programs leave the fourth byte at 0, and mean nothing by it.
            if image.pixels().iter().all(|pixel| pixel.a == 0) {
                image.pixels_mut().iter_mut().for_each(|pixel| pixel.a = 255);
            }
            Ok(image)
        }
    }
}

impl<'a> Header<'a> {
    fn read(bytes: &'a [u8]) -> Result<Self> {
        let mut fields = Fields(bytes);
        fields.skip(10)?;
        let (pixels_start, length) = (fields.u32()? as usize, fields.u32()?);
        let os2 = length == OS2_HEADER;
        let (width, height) =
            if os2 { (fields.u16()?.into(), fields.u16()?.into()) } else { (fields.i32()?, fields.i32()?) };
        let (_planes, bits) = (fields.u16()?, usize::from(fields.u16()?));
        if width <= 0 || height == 0 {
            return Err(damaged(format!("its size is {width}x{height}")));
        }
        let (mut compression, mut colors) = (0, 0);
        if !os2 {
            compression = fields.u32()?;
            fields.skip(12)?;
            colors = fields.u32()? as usize;
            fields.skip(4)?;
        }
        let encoding = match (compression, bits) {
            (0, 1 | 2 | 4 | 8) => Encoding::Indices,
            (1, 8) | (2, 4) => Encoding::Runs,
            (0, 16) => Encoding::Masks([0x7c00, 0x03e0, 0x001f, 0]),
            (0, 24) => Encoding::Masks([0xff_0000, 0xff00, 0xff, 0]),
            (0, 32) => Encoding::Masks([0xff_0000, 0xff00, 0xff, 0xff00_0000]),
            (3 | 6, 16 | 32) => {
                let (r, g, b) = (fields.u32()?, fields.u32()?, fields.u32()?);
                Encoding::Masks([r, g, b, if compression == 6 || length >= 56 { fields.u32()? } else { 0 }])
            }
            _ => {
                let cause = format!(
                    "this BMP has {bits} bits a pixel and compression {compression}, which celblit does not read"
                );
                return Err(Error::unsupported(cause).with_cure("export a PNG"));
            }
        };
        let pixels = bytes.get(pixels_start..).ok_or_else(truncated)?;
        let table = bytes.get(FILE_HEADER + length as usize..pixels_start);
        let entries =
            table.ok_or_else(|| damaged("its pixels start inside its header"))?.chunks_exact(if os2 { 3 } else { 4 });
        let entries = entries.take(if (1..256).contains(&colors) { colors } else { 256 });
        let palette = entries.map(|entry| Color::rgb(entry[2], entry[1], entry[0])).collect();
        let size = Size::new(width.unsigned_abs(), height.unsigned_abs());
        Ok(Self { size, top_down: height < 0, bits, encoding, palette, pixels })
    }

    fn color(&self, index: u8) -> Result<Color> {
        let color = self.palette.get(usize::from(index)).copied();
        color.ok_or_else(|| damaged(format!("it uses colour {index} of a palette of {}", self.palette.len())))
    }

    /// Where in the picture the file's row `stored` belongs.
    fn row(&self, stored: usize) -> usize {
        if self.top_down { stored } else { self.size.height as usize - 1 - stored }
    }

    /// Uncompressed rows, each padded to four bytes. Some programs leave the last one's padding out.
    fn rows(&self, pixel: impl Fn(&[u8], usize) -> Result<Color>) -> Result<Image> {
        let used = (u64::from(self.size.width) * self.bits as u64).div_ceil(8);
        let stride = used.next_multiple_of(4);
        if (self.pixels.len() as u64) < stride * u64::from(self.size.height - 1) + used {
            return Err(truncated());
        }
        let mut image = Image::new(self.size, Color::TRANSPARENT);
        for (y, stored) in self.pixels.chunks(stride as usize).take(self.size.height as usize).enumerate() {
            for (x, color) in image.row_mut(self.row(y)).iter_mut().enumerate() {
                *color = pixel(stored, x)?;
            }
        }
        Ok(image)
    }

    /// Pixels that the runs skip have the palette's first colour.
    fn runs(&self) -> Result<Image> {
        let mut image = Image::new(self.size, self.color(0)?);
        let (width, height) = (self.size.width as usize, self.size.height as usize);
        let (mut fields, mut x, mut y) = (Fields(self.pixels), 0_usize, 0);
        // The mark at the end is often left out after the last pixel.
        while y < height && (y, x.min(width)) != (height - 1, width) {
            let pair = fields.take(2)?;
            let (count, indices, period) = match (usize::from(pair[0]), usize::from(pair[1])) {
                (0, 0) => {
                    (x, y) = (0, y + 1);
                    continue;
                }
                (0, 1) => break,
                (0, 2) => {
                    (x, y) = (x.saturating_add(fields.u8()?.into()), y + usize::from(fields.u8()?));
                    continue;
                }
                (0, count) => (count, fields.take((count * self.bits).div_ceil(16) * 2)?, count),
                (count, _) => (count, &pair[1..], 8 / self.bits),
            };
            // Some programs encode the padding of a row along with it.
            for (i, pixel) in image.row_mut(self.row(y))[x.min(width)..].iter_mut().take(count).enumerate() {
                *pixel = self.color(index_at(indices, i % period, self.bits))?;
            }
            x = x.saturating_add(count);
        }
        Ok(image)
    }
}

/// The `x`th number of `bits` bits, high bits first.
fn index_at(row: &[u8], x: usize, bits: usize) -> u8 {
    row[x * bits / 8] << (x * bits % 8) >> (8 - bits)
}

#[derive(Clone, Copy)]
struct Channel {
    shift: u32,
    most: u32,
}

impl Channel {
    fn new(mask: u32) -> Self {
        let shift = mask.trailing_zeros() % 32;
        Self { shift, most: mask >> shift }
    }

    fn of(self, pixel: u32) -> u8 {
        match (u64::from(pixel >> self.shift & self.most), u64::from(self.most)) {
            (value, 0 | 255) => value as u8,
            (value, most) => ((value * 255 + most / 2) / most) as u8,
        }
    }
}

fn damaged(detail: impl std::fmt::Display) -> Error {
    Error::invalid(format!("the BMP is damaged: {detail}")).with_cure("export it again")
}
