//! Writing GIF. Each frame holds only the pixels that changed, with a palette of its own.

use super::change::{changed_rect, copy_changes, copy_whole};
use super::encode::{Encode, SECOND};
use super::palette::{Histogram, MOST_COLORS};
use crate::color::Color;
use crate::error::{Error, Result};
use crate::geometry::{Rect, Size};
use crate::image::{Image, ImageView};
use gif::{DisposalMethod, EncodingError};
use std::fs::File;
use std::io::{BufWriter, Write};

/// In hundredths of a second. Viewers stretch anything shorter to a tenth.
const SHORTEST_DELAY: u128 = 2;

pub(super) struct GifWriter {
    frames: FrameWriter,
    /// A picture and its delay. It waits for the next, which decides whether it must be wiped after it has shown.
    held: Option<(Image, u128)>,
    /// The latest picture, if there was no time left to show it.
    skipped: Option<Image>,
    elapsed: u128,
    /// The sum of the delays so far, with that of `held`.
    hundredths: u128,
}

impl GifWriter {
    pub fn start(file: File, size: Size) -> Result<Box<dyn Encode>> {
        let (Ok(width @ 1..), Ok(height @ 1..)) = (u16::try_from(size.width), u16::try_from(size.height)) else {
            return Err(Error::invalid(format!("a GIF cannot be {size}: its sides are 1 to 65535 pixels")));
        };
        let mut encoder = gif::Encoder::new(BufWriter::new(file), width, height, &[]).map_err(explain)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(explain)?;
        let shown = Image::new(size, Color::TRANSPARENT);
        let frames = FrameWriter { encoder, shown, approximate: false, patch: Vec::new() };
        Ok(Box::new(Self { frames, held: None, skipped: None, elapsed: 0, hundredths: 0 }))
    }

    fn true_hundredths(&self) -> u128 {
        (self.elapsed * 100 + SECOND / 2) / SECOND
    }

    fn hold(&mut self, picture: Image, delay: u128) -> Result<()> {
        if let Some((held, delay)) = &self.held {
            let uncovers = held.pixels().iter().zip(picture.pixels()).any(|(old, new)| old.a > new.a);
            self.frames.write(held.view(), *delay, uncovers)?;
        }
        self.held = Some((picture, delay));
        Ok(())
    }
}

impl Encode for GifWriter {
    fn push(&mut self, picture: ImageView<'_>, duration: u128) -> Result<()> {
        let mut picture = picture.to_image();
        for pixel in picture.pixels_mut() {
            *pixel = if pixel.a < 128 { Color::TRANSPARENT } else { pixel.with_alpha(255) };
        }
        self.elapsed += duration;
        let due = self.true_hundredths() - self.hundredths;
        if due < SHORTEST_DELAY {
            self.skipped = Some(picture);
            return Ok(());
        }
        // A brief frame leaves what it can to the next, which keeps five ticks of six rather than four.
        let delay = if duration * 100 < SHORTEST_DELAY * SECOND { SHORTEST_DELAY } else { due };
        self.hundredths += delay;
        self.skipped = None;
        self.hold(picture, delay)
    }

    fn finish(mut self: Box<Self>) -> Result<()> {
        // The last two pictures share the time that is left, so that the total is true and the very last one shows.
        let written = self.hundredths - self.held.as_ref().map_or(0, |held| held.1);
        let mut left = self.true_hundredths() - written;
        if let Some(last) = self.skipped.take() {
            match &mut self.held {
                Some((_, delay)) if left >= 2 * SHORTEST_DELAY => {
                    *delay = std::mem::replace(&mut left, SHORTEST_DELAY) - SHORTEST_DELAY;
                }
                _ => self.held = None,
            }
            self.hold(last, left)?;
        }
        if let Some((last, _)) = &self.held {
            self.frames.write(last.view(), left.max(SHORTEST_DELAY), false)?;
        }
        Ok(self.frames.encoder.into_inner().map_err(explain)?.flush()?)
    }
}

struct FrameWriter {
    encoder: gif::Encoder<BufWriter<File>>,
    shown: Image,
    /// Whether a viewer has only something near `shown`, as a frame had too many colours.
    approximate: bool,
    patch: Vec<Color>,
}

impl FrameWriter {
    /// Only a wipe can turn an opaque pixel transparent.
    fn write(&mut self, picture: ImageView<'_>, mut delay: u128, wipe_after: bool) -> Result<()> {
        const LONGEST_DELAY: u16 = 60_000;
        while delay > u16::MAX.into() {
            self.write_frame(picture, LONGEST_DELAY, false)?;
            delay -= u128::from(LONGEST_DELAY);
        }
        self.write_frame(picture, delay as u16, wipe_after)
    }

    fn write_frame(&mut self, picture: ImageView<'_>, delay: u16, wipe_after: bool) -> Result<()> {
        if self.approximate && Histogram::of(picture.pixels()).len() <= MOST_COLORS {
            self.forget();
        }
        let rect = if wipe_after { Rect::from(picture.size()) } else { changed_rect(self.shown.view(), picture) };
        copy_changes(self.shown.view(), picture, rect, &mut self.patch);
        let mut histogram = Histogram::of(&self.patch);
        if histogram.len() == MOST_COLORS + 1 {
            // Marking what stayed took the one entry too many.
            copy_whole(picture, rect, &mut self.patch);
            histogram = Histogram::of(&self.patch);
        }
        self.approximate |= histogram.len() > MOST_COLORS;
        let palette = histogram.into_palette();
        let frame = gif::Frame {
            delay,
            dispose: if wipe_after { DisposalMethod::Background } else { DisposalMethod::Keep },
            transparent: palette.transparent_index(),
            left: rect.x as u16,
            top: rect.y as u16,
            width: rect.width as u16,
            height: rect.height as u16,
            palette: Some(palette.rgb_bytes()),
            buffer: palette.indices(&self.patch).into(),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(explain)?;
        self.shown.pixels_mut().copy_from_slice(picture.pixels());
        if wipe_after {
            self.forget();
        }
        Ok(())
    }

    /// Makes the next frame store every visible pixel.
    fn forget(&mut self) {
        self.shown.pixels_mut().fill(Color::TRANSPARENT);
        self.approximate = false;
    }
}

fn explain(error: EncodingError) -> Error {
    match error {
        EncodingError::Io(error) => Error::from(error).at("cannot be written"),
        other => Error::invalid(other),
    }
}
