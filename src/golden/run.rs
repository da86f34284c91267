//! Checking every tick of a run against an APNG, as both play.
//!
//! A run that matches only decodes. Encoding, which is far slower, starts at the first tick that differs: the ticks
//! before it are then copied from the golden.

use super::check::{Check, Mismatch, Outcome, digest_picture};
use super::difference::{Difference, differs, ticks};
use super::player::{Player, TICK};
use crate::color::Color;
use crate::draw::Framebuffer;
use crate::error::{Error, Result};
use crate::formats::capture::Capture;
use crate::image::{Image, ImageView};
use crate::raster::Blend;
use crate::time::Span;

pub(super) struct Run {
    check: Check,
    /// `None` if there is no golden to read, or no more of it can be.
    expected: Option<Player>,
    /// The game's number for the run's first tick.
    first_tick: u64,
    length: u64,
    /// The first thing that was wrong.
    mismatch: Option<Mismatch>,
    differing: u64,
    recording: Option<Capture>,
    /// Of the pictures from the first that differs, or of them all while blessing, when the golden itself may change.
    digest: crc32fast::Hasher,
}

impl Run {
    pub fn start(check: Check, first_tick: u64) -> Self {
        let still = || Error::invalid("it holds one picture, not a whole run").with_cure("give each its own name");
        let opened =
            Player::open(&check.files.golden).and_then(|it| if it.is_animated() { Ok(it) } else { Err(still()) });
        let (expected, mismatch) = opened.map_or_else(|error| (None, Some(error.into())), |it| (Some(it), None));
        let digest = crc32fast::Hasher::new();
        Self { check, expected, first_tick, length: 0, mismatch, differing: 0, recording: None, digest }
    }

    pub fn push(&mut self, picture: ImageView<'_>) -> Result<()> {
        if self.compare(picture) && self.recording.is_none() {
            self.recording = Some(self.record_so_far()?);
        }
        if self.recording.is_some() || self.check.is_blessing() {
            digest_picture(&mut self.digest, picture);
        }
        self.length += 1;
        self.recording.as_mut().map_or(Ok(()), |recording| recording.push(picture, Span::ticks(1)))
    }

    /// Whether the golden lacks this picture at this tick.
    fn compare(&mut self, picture: ImageView<'_>) -> bool {
        let Some(expected) = &mut self.expected else { return true };
        let tolerance = self.check.tolerance();
        match expected.reach(u128::from(self.length) * TICK) {
            Ok(true) if !differs(expected.picture(), picture, tolerance) => return false,
            Ok(true) => {
                self.differing += 1;
                if self.mismatch.is_none() {
                    let tick = self.first_tick + self.length;
                    self.mismatch = Difference::between(expected.picture(), picture, tolerance).map(|it| Mismatch {
                        cause: format!("tick {tick} is the first that differs: {it}"),
                        diff: Some(side_by_side([it.old_image(), it.new_image(), &it.to_image()])),
                    });
                }
            }
            Ok(false) => {}
            Err(error) => {
                self.expected = None;
                self.mismatch.get_or_insert(error.into());
            }
        }
        true
    }

    fn record_so_far(&self) -> Result<Capture> {
        let mut recording = Capture::create(self.check.destination())?;
        if self.length > 0 {
            let mut golden = Player::open(&self.check.files.golden)?;
            for tick in 0..self.length {
                golden.reach(u128::from(tick) * TICK)?;
                recording.push(golden.picture(), Span::ticks(1))?;
            }
        }
        Ok(recording)
    }

    pub fn finish(mut self) -> Outcome {
        if self.length == 0 {
            return Err(Error::invalid(format!("the run {:?} has no ticks to compare", self.check.files.name))
                .with_cure("step the game inside the closure, with wait, hold or play"));
        }
        let length = u128::from(self.length) * TICK;
        if let Some(mismatch) = self.mismatch.as_mut().filter(|_| self.differing > 0) {
            mismatch.cause += &format!("; ticks that differ: {} of {}", self.differing, self.length);
        }
        match self.expected.take().map(Player::length) {
            Some(Ok(old)) if old != length => {
                let lengths = format!("the length was {} and is {}", ticks(old), ticks(length));
                let tick = self.first_tick + (old.min(length) / TICK) as u64;
                let first = || Mismatch { cause: format!("tick {tick} is the first that differs"), diff: None };
                self.mismatch.get_or_insert_with(first).cause += &format!("; {lengths}");
            }
            Some(Err(error)) => drop(self.mismatch.get_or_insert(error.into())),
            _ => {}
        }
        self.digest.update(&self.length.to_le_bytes());
        let (mismatch, recording) = (self.mismatch.take(), self.recording.take());
        let write = || recording.map_or_else(|| self.record_so_far(), Ok)?.finish();
        self.check.settle(mismatch, self.digest.clone().finalize(), write)
    }
}

/// A run's files move, so its diff holds the old and the new picture of that tick as well.
fn side_by_side(panels: [&Image; 3]) -> Image {
    const GAP: u32 = 4;
    let panel = panels[2].size();
    let mut sheet = Framebuffer::opaque((3 * panel.width + 2 * GAP, panel.height));
    sheet.clear(Color::hex(0x808080));
    for (image, left) in panels.into_iter().zip((0..).step_by((panel.width + GAP) as usize)) {
        for y in 0..image.size().height {
            sheet.blend_row((left, y.into()), image.view().row(y as usize), Blend::Replace);
        }
    }
    sheet.to_image()
}
