//! Slices that change from frame to frame.

use super::Sheet;
use crate::error::Result;
use crate::limits::Limits;
use crate::sprite::Slice;
use std::sync::Arc;

/// One named slice through all the frames of a [`Sheet`], as its file describes it.
///
/// Each cell has the [`Slice`] that holds on its frame, which is what a game wants: see
/// [`Sprite::slice_bounds`](crate::Sprite::slice_bounds).
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SliceTrack {
    name: String,
    keys: Vec<SliceKey>,
}

/// What a slice is from one frame until the next key. Empty bounds hide it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SliceKey {
    frame: usize,
    slice: Slice,
}

impl SliceTrack {
    /// Each key is a first frame, and the slice from there on.
    pub(crate) fn new(name: impl Into<String>, keys: impl IntoIterator<Item = (usize, Slice)>) -> Self {
        Self { name: name.into(), keys: keys.into_iter().map(|(frame, slice)| SliceKey { frame, slice }).collect() }
    }

    /// The name that the artist gave it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its keys, in file order.
    pub fn keys(&self) -> &[SliceKey] {
        &self.keys
    }

    /// The slice on each frame that has it, of the first `frames`. Of two keys on one frame, the later holds.
    fn spread(&self, frames: usize) -> impl Iterator<Item = (usize, &Slice)> {
        let mut keys: Vec<&SliceKey> = self.keys.iter().collect();
        keys.sort_by_key(|key| key.frame);
        (0..keys.len()).flat_map(move |index| {
            let key = keys[index];
            let end = keys.get(index + 1).map_or(frames, |next| next.frame.min(frames));
            let end = if key.slice.bounds().is_empty() { key.frame } else { end };
            (key.frame..end).map(move |frame| (frame, &key.slice))
        })
    }
}

impl SliceKey {
    /// The index of the first frame that it holds on.
    pub fn frame(&self) -> usize {
        self.frame
    }

    /// The slice from that frame on.
    pub fn slice(&self) -> &Slice {
        &self.slice
    }
}

impl Sheet {
    /// The slices that its file describes, in file order.
    pub(crate) fn slice_tracks(&self) -> &[SliceTrack] {
        &self.0.slice_tracks
    }

    /// Puts each frame's slices on its cell, and keeps the keys. Keys past the last frame are kept too, as Aseprite
    /// leaves such keys behind when frames are deleted.
    pub(crate) fn with_slice_tracks(self, tracks: Vec<SliceTrack>, limits: Limits) -> Result<Self> {
        if tracks.is_empty() {
            return Ok(self);
        }
        const PIXELS_A_SLICE: u64 = size_of::<Slice>() as u64 / 4;
        // The frames share a name's memory, but whatever goes through their slices reads it each time.
        let a_frame: u64 = tracks.iter().map(|track| PIXELS_A_SLICE + track.name.len() as u64 / 16).sum();
        limits.check_pixels(a_frame.saturating_mul(self.len() as u64)).map_err(|error| error.at("slices"))?;
        let mut by_frame = vec![Vec::new(); self.len()];
        for (frame, slice) in tracks.iter().flat_map(|track| track.spread(self.len())) {
            by_frame[frame].push(slice);
        }
        let mut sheet = self.map_cells(|frame, cell| {
            by_frame[frame].iter().fold(cell.clone(), |cell, &slice| cell.with_slice(slice.clone()))
        });
        Arc::make_mut(&mut sheet.0).slice_tracks = tracks;
        Ok(sheet)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cell, Color, Image};

    #[test]
    fn a_key_holds_until_the_next_and_an_empty_one_hides() {
        let key = |frame, width| (frame, Slice::new("hit", (0, 0, width, 1)));
        let track = SliceTrack::new("hit", [key(4, 7), key(1, 5), key(3, 0), key(99, 2)]);
        let sheet = Sheet::from_cells(vec![Cell::new(&Image::new((1, 1), Color::WHITE)); 6]);
        let sheet = sheet.with_slice_tracks(vec![track.clone()], Limits::default()).unwrap();
        let widths: Vec<_> = (0..6).map(|i| sheet.cell(i).slices().first().map(|slice| slice.bounds().width)).collect();
        assert_eq!(widths, [None, Some(5), Some(5), None, Some(7), Some(7)]);
        assert_eq!(sheet.slice_tracks(), [track]);
    }
}
