//! Where a sound's samples come from: memory, or a file that is decoded as it plays.

use crate::error::{Error, Result};
use std::fmt;
use std::ops::Range;

/// What is known of a sound without decoding it. Samples are counted in one channel.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub rate: u32,
    pub channels: usize,
    pub length: u64,
    /// The part that the file marks as its loop.
    pub marked_loop: Option<Range<u64>>,
}

impl Layout {
    pub const HIGHEST_RATE: u32 = 384_000;
    /// Twice this many samples, in the mixer's units of position, still fit in 64 bits.
    const LONGEST: u64 = 1 << 31;

    /// Refuses a rate or a number of channels that the mixer cannot play.
    pub fn check_format(rate: u32, channels: usize) -> Result<()> {
        if !(1..=Self::HIGHEST_RATE).contains(&rate) {
            let cause = format!("its rate is {rate} Hz, and must be from 1 to {} Hz", Self::HIGHEST_RATE);
            return Err(Error::invalid(cause).with_cure("export it at 48,000 Hz"));
        }
        match channels {
            0 => Err(Error::invalid("it has no channels").with_cure("export it in mono or stereo")),
            1 | 2 => Ok(()),
            _ => {
                Err(Error::unsupported(format!("it has {channels} channels")).with_cure("export it in mono or stereo"))
            }
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        Self::check_format(self.rate, self.channels)?;
        if self.length > Self::LONGEST {
            let cause = format!("it has {} samples, and a sound can have {}", self.length, Self::LONGEST);
            return Err(Error::unsupported(cause).with_cure("split it"));
        }
        Ok(())
    }
}

/// A sound file that has been checked and indexed, and not decoded.
pub(crate) trait Encoded: Send + Sync {
    /// A new decoder of this file. Each voice has its own.
    fn decoder(&self) -> Box<dyn Decoder>;
}

/// Decodes a file one block at a time. It is quickest when the blocks are asked for in order.
pub(crate) trait Decoder: Send + Sync {
    /// Appends the block that holds `sample` to `output`, with its channels interleaved, and returns the number of the
    /// block's first sample.
    ///
    /// The block must not depend on what was decoded before. It cannot fail: a damaged block is silence.
    fn decode_block(&mut self, sample: u64, output: &mut Vec<i16>) -> u64;
}

/// The samples that the clones of a sound share.
pub(super) struct Source {
    pub layout: Layout,
    pub data: Data,
}

pub(super) enum Data {
    Decoded(Vec<i16>),
    Encoded(Box<dyn Encoded>),
}

/// Reads any part of one source. It holds only what can be worked out again, so its clone starts empty.
#[derive(Default)]
pub(super) struct Reader {
    decoder: Option<Box<dyn Decoder>>,
    /// The blocks decoded last, which follow one another, and the number of their first sample.
    recent: Vec<i16>,
    first: u64,
}

impl Reader {
    /// The samples kept behind the newest block. Interpolation steps back a little, and a short loop fits in whole.
    const KEPT: usize = 4096;

    /// Appends a range of samples, which must lie within the source, with their channels interleaved.
    pub fn read(&mut self, source: &Source, mut range: Range<u64>, output: &mut Vec<i16>) {
        let channels = source.layout.channels;
        let encoded = match &source.data {
            Data::Decoded(samples) => {
                return output.extend(&samples[range.start as usize * channels..range.end as usize * channels]);
            }
            Data::Encoded(encoded) => encoded,
        };
        while !range.is_empty() {
            if !self.held(channels).contains(&range.start) {
                self.decode_block(&**encoded, range.start, channels);
            }
            let end = range.end.min(self.held(channels).end);
            let index = |sample: u64| (sample - self.first) as usize * channels;
            output.extend(&self.recent[index(range.start)..index(end)]);
            range.start = end;
        }
    }

    fn held(&self, channels: usize) -> Range<u64> {
        self.first..self.first + (self.recent.len() / channels) as u64
    }

    fn decode_block(&mut self, encoded: &dyn Encoded, sample: u64, channels: usize) {
        let follows = sample == self.held(channels).end;
        let held = self.recent.len() / channels;
        let kept = if follows { held.min(Self::KEPT) } else { 0 };
        self.recent.drain(..(held - kept) * channels);
        let decoder = self.decoder.get_or_insert_with(|| encoded.decoder());
        self.first = decoder.decode_block(sample, &mut self.recent) - kept as u64;
    }
}

impl Clone for Reader {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// It shows nothing of the cache, so that two mixers in the same state print alike.
impl fmt::Debug for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Reader")
    }
}
