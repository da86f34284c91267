//! The pictures that a run's flags ask for.

use super::flags::Flags;
use crate::draw::Framebuffer;
use crate::error::Result;
use crate::formats::capture::Capture;
use crate::time::Span;
use std::path::PathBuf;

pub(super) struct Outputs {
    pub screenshot: Option<PathBuf>,
    capture: Option<Capture>,
    /// The first tick that is captured.
    from: u64,
    has_captured: bool,
}

impl Outputs {
    pub fn create(flags: &Flags) -> Result<Self> {
        let capture = flags.capture.as_ref().map(Capture::create).transpose()?;
        Ok(Self { screenshot: flags.screenshot.clone(), capture, from: flags.from, has_captured: false })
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
        self.capture.map_or(Ok(()), Capture::finish)
    }
}

/// The first of `STEM-KIND-1.EXTENSION`, `STEM-KIND-2.EXTENSION` and so on that is not in the working directory.
pub(super) fn numbered_path(stem: &str, kind: &str, extension: &str) -> PathBuf {
    let mut paths = (1_u64..).map(|number| PathBuf::from(format!("{stem}-{kind}-{number}.{extension}")));
    paths.find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}
