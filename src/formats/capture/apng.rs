//! Writing APNG. Each frame after the first holds only the rectangle that changed.

use super::change::{changed_rect, copy_changes, copy_whole};
use super::encode::{Encode, SECOND};
use crate::color::Color;
use crate::error::{Error, Result};
use crate::geometry::{Rect, Size};
use crate::image::{Image, ImageView};
use crate::time::gcd;
use png::{BlendOp, EncodingError};
use std::fs::File;
use std::io::{BufWriter, Seek, Write};

/// The header holds the number of frames, so it is written with this, the most that is allowed, and again at the end.
const UNKNOWN_COUNT: u32 = i32::MAX as u32;

pub(super) struct ApngWriter {
    writer: png::Writer<BufWriter<File>>,
    file: File,
    shown: Image,
    patch: Vec<Color>,
    count: u32,
    /// Time that the delays so far could not express.
    owed: u128,
}

impl ApngWriter {
    pub fn start(file: File, size: Size) -> Result<Box<dyn Encode>> {
        let writer = write_header(BufWriter::new(file.try_clone()?), size, UNKNOWN_COUNT)?;
        let shown = Image::new(size, Color::TRANSPARENT);
        Ok(Box::new(Self { writer, file, shown, patch: Vec::new(), count: 0, owed: 0 }))
    }

    fn write_frame(&mut self, picture: ImageView<'_>, delay: (u16, u16)) -> std::result::Result<(), EncodingError> {
        let shown = self.shown.view();
        let rect = if self.count == 0 { Rect::from(picture.size()) } else { changed_rect(shown, picture) };
        // Blanking what stayed shrinks a few moving sprites to nearly nothing, but breaks up a scrolling pattern.
        let sparse = self.count > 0
            && copy_changes(shown, picture, rect, &mut self.patch).is_some_and(|count| count < self.patch.len() / 4);
        if !sparse {
            copy_whole(picture, rect, &mut self.patch);
        }
        // The crate checks each of these against the other's present value.
        self.writer.reset_frame_position()?;
        self.writer.set_frame_dimension(rect.width, rect.height)?;
        self.writer.set_frame_position(rect.x as u32, rect.y as u32)?;
        self.writer.set_blend_op(if sparse { BlendOp::Over } else { BlendOp::Source })?;
        self.writer.set_frame_delay(delay.0, delay.1)?;
        self.writer.write_image_data(bytemuck::cast_slice(&self.patch))?;
        self.shown.pixels_mut().copy_from_slice(picture.pixels());
        self.count += 1;
        Ok(())
    }
}

impl Encode for ApngWriter {
    fn push(&mut self, picture: ImageView<'_>, duration: u128) -> Result<()> {
        self.owed += duration;
        loop {
            let (numerator, denominator) = delay_within(self.owed);
            self.write_frame(picture, (numerator, denominator)).map_err(explain)?;
            self.owed -= u128::from(numerator) * SECOND / u128::from(denominator);
            if self.owed < SECOND / 1000 {
                return Ok(());
            }
        }
    }

    fn finish(mut self: Box<Self>) -> Result<()> {
        const END_CHUNK_BYTES: usize = 12;
        self.writer.finish().map_err(explain)?;
        let mut empty = Vec::new();
        write_header(&mut empty, self.shown.size(), self.count)?.finish().map_err(explain)?;
        self.file.rewind()?;
        Ok(self.file.write_all(&empty[..empty.len() - END_CHUNK_BYTES])?)
    }
}

/// `time` as a fraction of a second if that fits, or else as much of it as does.
fn delay_within(time: u128) -> (u16, u16) {
    let common = gcd(time, SECOND);
    match (u16::try_from(time / common), u16::try_from(SECOND / common), u16::try_from(time * 1000 / SECOND)) {
        (Ok(numerator), Ok(denominator), _) => (numerator, denominator),
        (_, _, Ok(millis)) => (millis, 1000),
        _ => (u16::try_from(time / SECOND).unwrap_or(u16::MAX), 1),
    }
}

fn write_header<W: Write>(output: W, size: Size, frames: u32) -> Result<png::Writer<W>> {
    const FOR_EVER: u32 = 0;
    let mut encoder = crate::formats::png::encoder(output, size)?;
    encoder.set_animated(frames, FOR_EVER).map_err(explain)?;
    encoder.write_header().map_err(explain)
}

fn explain(error: EncodingError) -> Error {
    match error {
        EncodingError::IoError(error) => Error::from(error).at("cannot be written"),
        other => Error::invalid(other),
    }
}
