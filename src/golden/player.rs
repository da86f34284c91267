//! An image file as a picture for every moment. An APNG is read from disk as it plays.

use crate::error::{Error, ErrorKind, Result};
use crate::formats::apng::Reader;
use crate::formats::capture::{SECOND, instants};
use crate::formats::png::SIGNATURE;
use crate::image::{Image, ImageView};
use crate::limits::{Budget, Limits};
use crate::time::TICKS_PER_SECOND;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

/// One tick, in the unit of [`SECOND`], as are all times here.
pub(super) const TICK: u128 = SECOND / TICKS_PER_SECOND as u128;

pub(super) struct Player {
    source: Source,
    path: PathBuf,
    frame_end: u128,
}

enum Source {
    Png(Box<Reader<BufReader<File>>>),
    Bmp(Image),
}

impl Player {
    pub fn open(path: &Path) -> Result<Self> {
        // The usual cure is to raise the limit, which a comparison has no way to do.
        let with_cure = |error: Error| match error.kind() {
            ErrorKind::Limit => error.with_cure("cut it into parts, and compare those"),
            _ => error,
        };
        Self::read(path).map_err(with_cure)
    }

    fn read(path: &Path) -> Result<Self> {
        let mut input = path.is_file().then(|| File::open(path).ok().map(BufReader::new)).flatten();
        let mut starts_with =
            |magic| input.as_mut().is_some_and(|it| it.fill_buf().is_ok_and(|b| b.starts_with(magic)));
        let (is_png, is_bmp) = (starts_with(SIGNATURE), starts_with(b"BM"));
        let source = if let Some(input) = input.filter(|_| is_png) {
            let reader = Reader::new(input, &mut Budget::new(Limits::default()));
            Source::Png(Box::new(reader.map_err(|error| error.in_file(path))?))
        } else {
            // This also explains whatever is wrong with the file.
            let image = Image::load(path)?;
            if !is_bmp {
                // Other formats may hold more frames than the one that was loaded.
                let error = Error::unsupported("only PNG, APNG and BMP can be compared").with_cure("export it as one");
                return Err(error.in_file(path));
            }
            Source::Bmp(image)
        };
        Ok(Self { source, path: path.into(), frame_end: 0 })
    }

    pub fn is_animated(&self) -> bool {
        matches!(&self.source, Source::Png(reader) if reader.is_animated())
    }

    /// Plays on to `time`, and says whether the file lasts that long. A still picture, or a frame with no delay, lasts
    /// for the shortest time there is, so that it is not passed over.
    pub fn reach(&mut self, time: u128) -> Result<bool> {
        while self.frame_end <= time {
            let delay = match &mut self.source {
                Source::Png(reader) => reader.advance().map_err(|error| error.in_file(&self.path))?.and_then(instants),
                Source::Bmp(_) => (self.frame_end == 0).then_some(0),
            };
            let Some(delay) = delay else { return Ok(false) };
            self.frame_end += delay.max(1);
        }
        Ok(true)
    }

    /// The picture at the time reached; past the end, the last.
    pub fn picture(&self) -> ImageView<'_> {
        match &self.source {
            Source::Png(reader) => reader.picture(),
            Source::Bmp(image) => image.view(),
        }
    }

    /// When the picture may next change.
    pub fn frame_end(&self) -> u128 {
        self.frame_end
    }

    /// Plays to the end.
    pub fn length(mut self) -> Result<u128> {
        self.reach(u128::MAX)?;
        Ok(self.frame_end)
    }
}
