//! The pictures and the sound that a run's flags ask for.

use super::flags::Flags;
use crate::draw::Framebuffer;
use crate::error::Result;
use crate::formats::capture::Capture;
#[cfg(feature = "sound")]
use crate::formats::sound::wav_writer::WavWriter;
use crate::time::Span;
use std::path::PathBuf;

pub(super) struct Outputs {
    pub screenshot: Option<PathBuf>,
    capture: Option<Capture>,
    #[cfg(feature = "sound")]
    sound: Option<WavWriter>,
    /// The first tick that is captured.
    from: u64,
    has_captured: bool,
}

impl Outputs {
    pub fn create(flags: &Flags) -> Result<Self> {
        let path = flags.capture.as_ref();
        let wav = path.filter(|path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("wav")));
        #[cfg(not(feature = "sound"))]
        if let Some(path) = wav {
            let error = crate::Error::unsupported("this build has no sound to capture");
            return Err(error.in_file(path).with_cure("turn on celblit's `sound` feature"));
        }
        Ok(Self {
            screenshot: flags.screenshot.clone(),
            capture: path.filter(|_| wav.is_none()).map(Capture::create).transpose()?,
            #[cfg(feature = "sound")]
            sound: wav.map(|path| WavWriter::create(path, crate::Mixer::RATE, 2)).transpose()?,
            from: flags.from,
            has_captured: false,
        })
    }

    #[cfg(feature = "sound")]
    pub fn captures_sound(&self, tick: u64) -> bool {
        self.sound.is_some() && tick >= self.from
    }

    #[cfg(feature = "sound")]
    pub fn capture_sound(&mut self, samples: &[[i16; 2]]) -> Result<()> {
        let Some(mut writer) = self.sound.take() else { return Ok(()) };
        writer.write(samples.as_flattened())?;
        self.sound = Some(writer);
        Ok(())
    }

    pub fn captures_frame(&self, tick: u64) -> bool {
        self.capture.is_some() && tick >= self.from
    }

    pub fn capture_frame(&mut self, frame: &Framebuffer) -> Result<()> {
        // A capture that has failed is dropped, and leaves no file.
        let Some(mut capture) = self.capture.take() else { return Ok(()) };
        capture.push(frame, Span::ticks(1))?;
        self.capture = Some(capture);
        self.has_captured = true;
        Ok(())
    }

    pub fn wants_last_frame(&self) -> bool {
        self.screenshot.is_some() || self.capture.is_some() && !self.has_captured
    }

    /// Saves the screenshot, and gives a capture of no ticks its one frame.
    pub fn take_last_frame(&mut self, frame: &Framebuffer) -> Result<()> {
        let saved = self.screenshot.iter().try_for_each(|path| frame.save_png(path));
        saved.and(if self.has_captured { Ok(()) } else { self.capture_frame(frame) })
    }

    pub fn finish(self) -> Result<()> {
        #[cfg(feature = "sound")]
        self.sound.map_or(Ok(()), WavWriter::finish)?;
        self.capture.map_or(Ok(()), Capture::finish)
    }
}

/// The first of `STEM-KIND-1.EXTENSION`, `STEM-KIND-2.EXTENSION` and so on that is not in the working directory.
pub(super) fn numbered_path(stem: &str, kind: &str, extension: &str) -> PathBuf {
    let mut paths = (1_u64..).map(|number| PathBuf::from(format!("{stem}-{kind}-{number}.{extension}")));
    paths.find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}
