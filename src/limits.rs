//! How much a file may ask for. Readers check before they allocate.

use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Size;

/// The most that one load may use. Input past a limit is refused before memory is set aside for it.
///
/// ```
/// use celblit::{Assets, Limits};
/// let assets = Assets::folder("art").with_limits(Limits::default().with_side(32_768));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    side: u32,
    pixels: u64,
    frames: u64,
    tiles: u64,
    items: u64,
    samples: u64,
    text_bytes: u64,
    nesting: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl Limits {
    pub(crate) const DEFAULT: Self = Self {
        side: 16_384,
        pixels: 128 << 20,
        frames: 256 << 10,
        tiles: 64 << 20,
        items: 1 << 20,
        samples: 256 << 20,
        text_bytes: 64 << 20,
        nesting: 128,
    };

    /// The longest side of any image or frame: 16,384 pixels by default.
    #[must_use]
    pub const fn with_side(self, side: u32) -> Self {
        Self { side, ..self }
    }

    /// Decoded pixels in one load, all frames, pages and restored trim together: 128 Mi by default.
    #[must_use]
    pub const fn with_pixels(self, pixels: u64) -> Self {
        Self { pixels, ..self }
    }

    /// Frames in one sheet, glyphs in one font, or kinds of tile in one map: 262,144 by default.
    #[must_use]
    pub const fn with_frames(self, frames: u64) -> Self {
        Self { frames, ..self }
    }

    /// Tiles in one map, all layers together: 64 Mi by default.
    #[must_use]
    pub const fn with_tiles(self, tiles: u64) -> Self {
        Self { tiles, ..self }
    }

    /// Whatever else the files of one load list, all together: 1 Mi by default. That is clips and their entries, events,
    /// slices, pages and kerning pairs, and the levels, layers, chunks, objects and properties of a map.
    #[must_use]
    pub const fn with_items(self, items: u64) -> Self {
        Self { items, ..self }
    }

    /// Samples in one sound, both channels together: 256 Mi by default, which is 46 minutes of stereo at 48 kHz.
    #[must_use]
    pub const fn with_samples(self, samples: u64) -> Self {
        Self { samples, ..self }
    }

    /// Bytes in one text file: 64 MiB by default.
    #[must_use]
    pub const fn with_text_bytes(self, text_bytes: u64) -> Self {
        Self { text_bytes, ..self }
    }

    /// How deep elements, groups or references may nest: 128 by default.
    #[must_use]
    pub const fn with_nesting(self, nesting: u64) -> Self {
        Self { nesting, ..self }
    }

    pub(crate) fn check_side(&self, size: Size) -> Result<()> {
        if size.width.max(size.height) <= self.side {
            return Ok(());
        }
        Err(past(format!("its size is {size}, and the limit is {} pixels a side", self.side), "side"))
    }

    pub(crate) fn check_pixels(&self, count: u64) -> Result<()> {
        check(count, self.pixels, "decoded pixels", "pixels")
    }

    pub(crate) fn check_frames(&self, count: u64) -> Result<()> {
        check(count, self.frames, "frames", "frames")
    }

    pub(crate) fn check_tiles(&self, count: u64) -> Result<()> {
        check(count, self.tiles, "tiles", "tiles")
    }

    #[cfg(feature = "sound")]
    pub(crate) fn check_samples(&self, count: u64) -> Result<()> {
        check(count, self.samples, "samples", "samples")
    }

    pub(crate) fn check_items(&self, count: u64) -> Result<()> {
        check(count, self.items, "listed items", "items")
    }

    pub(crate) fn check_text_bytes(&self, count: u64) -> Result<()> {
        check(count, self.text_bytes, "bytes of text", "text_bytes")
    }

    pub(crate) fn check_nesting(&self, depth: u64) -> Result<()> {
        check(depth, self.nesting, "levels of nesting", "nesting")
    }

    /// No picture within the pixel limit needs a longer file: 8 bytes a pixel is uncompressed 16-bit RGBA.
    pub(crate) fn check_file_bytes(&self, count: u64) -> Result<()> {
        check(count, self.pixels.saturating_mul(8).saturating_add(self.text_bytes), "bytes", "pixels")
    }
}

fn check(count: u64, limit: u64, unit: &str, name: &str) -> Result<()> {
    if count <= limit { Ok(()) } else { Err(past(format!("it needs {count} {unit}, and the limit is {limit}"), name)) }
}

/// `name` is that of the limit's field, from which its setter and its flag take theirs.
fn past(cause: String, name: &str) -> Error {
    Error::of_kind(ErrorKind::Limit, cause).with_cures(
        &format!("make it smaller, or raise Limits::with_{name}"),
        &format!("make it smaller, or raise --limit-{}", name.replace('_', "-")),
    )
}

/// The pixels and the items that one load has used so far.
#[derive(Clone, Debug)]
pub(crate) struct Budget {
    pub limits: Limits,
    pixels: u64,
    items: u64,
}

impl Budget {
    pub fn new(limits: Limits) -> Self {
        Self { limits, pixels: 0, items: 0 }
    }

    /// Call this before allocating a picture of `size`.
    pub fn spend(&mut self, size: Size) -> Result<()> {
        self.limits.check_side(size)?;
        self.spend_pixels(size.pixel_count())
    }

    /// As [`Budget::spend`], for many pictures at once, or for other memory at four bytes a pixel.
    pub fn spend_pixels(&mut self, count: u64) -> Result<()> {
        self.pixels = self.pixels.saturating_add(count);
        self.limits.check_pixels(self.pixels)
    }

    /// Whether the load as a whole is past a limit.
    pub fn is_spent(&self) -> bool {
        self.pixels > self.limits.pixels || self.items > self.limits.items
    }

    /// Call this before keeping `count` more of what [`Limits::with_items`] counts.
    pub fn spend_items(&mut self, count: usize) -> Result<()> {
        self.items = self.items.saturating_add(count as u64);
        self.limits.check_items(self.items)
    }
}
