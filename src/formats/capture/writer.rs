//! The one type over both formats: it joins equal frames, and replaces the file only when all went well.

use super::apng::ApngWriter;
use super::change::same_bytes;
use super::encode::{Encode, SECOND, instants};
#[cfg(feature = "formats")]
use super::gif::GifWriter;
use crate::error::{Error, Result};
use crate::files::NamelessFile;
use crate::geometry::Size;
use crate::image::{Image, ImageView};
use crate::time::Span;
use std::fmt;
use std::fs::File;
use std::path::{Path, PathBuf};

/// Streams pictures into an animated file that loops, in constant memory. `--capture` uses it.
///
/// | Extension | Pixels | Time |
/// | --- | --- | --- |
/// | `.apng`, `.png` | exact | exact |
/// | `.gif` (feature `formats`) | exact in a frame of up to 256 colours; alpha is on from 128 | hundredths of a second |
///
/// Viewers slow down a GIF that has more than 50 frames a second, so frames beyond that rate are left out. The delays
/// still add up to the true duration, and the last frame is always kept.
///
/// ```
/// use celblit::{Capture, Color, Framebuffer, Span};
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("dot.apng");
/// let mut capture = Capture::create(path)?;
/// let mut screen = Framebuffer::opaque((60, 1));
/// for x in 0..60 {
///     screen.set_pixel((x, 0), Color::WHITE);
///     capture.push(&screen, Span::ticks(1))?;
/// }
/// capture.finish()?;
/// # Ok::<(), celblit::Error>(())
/// ```
pub struct Capture {
    /// `None` until the first picture gives the size.
    stream: Option<Stream>,
    start: fn(File, Size) -> Result<Box<dyn Encode>>,
    output: NamelessFile,
    path: PathBuf,
}

struct Stream {
    encoder: Box<dyn Encode>,
    /// Not written yet, as the next pictures may equal it and lengthen it.
    latest: Image,
    duration: u128,
}

impl Capture {
    /// Starts a file, in the format that its extension names. Nothing appears at `path` until [`Capture::finish`].
    pub fn create(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let refuse = |cause, cure| Err(Error::unsupported(cause).with_cure(cure).in_file(path));
        let start = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("apng" | "png") => ApngWriter::start,
            #[cfg(feature = "formats")]
            Some("gif") => GifWriter::start,
            #[cfg(not(feature = "formats"))]
            Some("gif") => return refuse("GIF needs celblit's `formats` feature", "turn it on, or use .apng"),
            _ => return refuse("the name does not say which animation format to write", "end it in .gif or .apng"),
        };
        Ok(Self { stream: None, start, output: NamelessFile::create(path)?, path: path.into() })
    }

    /// Adds a picture that shows for `duration`. All must have the size of the first.
    pub fn push<'a>(&mut self, picture: impl Into<ImageView<'a>>, duration: Span) -> Result<()> {
        self.add(picture.into(), duration).map_err(|error| error.in_file(&self.path))
    }

    fn add(&mut self, picture: ImageView<'_>, duration: Span) -> Result<()> {
        let duration = instants(duration)
            .filter(|&duration| duration <= 24 * 60 * 60 * SECOND)
            .ok_or_else(|| Error::invalid("a frame must last from no time to a day"))?;
        let size = picture.size();
        let Some(stream) = &mut self.stream else {
            let encoder = (self.start)(self.output.file().try_clone()?, size)?;
            self.stream = Some(Stream { encoder, latest: picture.to_image(), duration });
            return Ok(());
        };
        if size != stream.latest.size() {
            return Err(Error::invalid(format!("a frame is {size}, but the first was {}", stream.latest.size()))
                .with_cure("draw them all on framebuffers of one size"));
        }
        if !same_bytes(picture.pixels(), stream.latest.pixels()) {
            stream.encoder.push(stream.latest.view(), std::mem::take(&mut stream.duration))?;
            stream.latest.pixels_mut().copy_from_slice(picture.pixels());
        }
        stream.duration += duration;
        Ok(())
    }

    /// Completes the file and puts it in place. A capture that is dropped instead leaves nothing.
    pub fn finish(self) -> Result<()> {
        let empty = || Error::invalid("an animation needs at least one frame, and none was captured");
        let written = self.stream.ok_or_else(empty).and_then(|Stream { mut encoder, latest, duration }| {
            encoder.push(latest.view(), duration)?;
            encoder.finish()
        });
        written.map_err(|error| error.in_file(&self.path))?;
        self.output.commit()
    }
}

impl fmt::Debug for Capture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Capture").field(&self.path).finish()
    }
}
