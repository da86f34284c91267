//! `Sound`: shared samples, and the options to play them with.

use super::source::{Data, Encoded, Layout, Reader, Source};
use super::{ONE, fader};
use crate::error::{Error, Result};
use crate::geometry::Number;
use crate::time::{Span, TICKS_PER_SECOND};
use std::fmt;
use std::ops::{Bound, Range, RangeBounds};
use std::sync::Arc;

/// An effect or a piece of music, and how to play it. Clones share the samples, and so are cheap.
///
/// Each option gives a new `Sound` and leaves the old one as it was.
///
/// ```
/// use celblit::{Sound, Span};
/// let click = Sound::from_samples(48_000, 1, vec![9000; 800])?;
/// let distant = click.volume(0.25).pan(-0.5).speed(0.8);
/// assert_eq!(distant.duration(), Span::ticks(1)); // the samples are the same
/// # Ok::<(), celblit::Error>(())
/// ```
#[derive(Clone)]
pub struct Sound {
    pub(super) source: Arc<Source>,
    name: Arc<str>,
    pub(super) options: Options,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Options {
    pub volume: i32,
    pub pan: i32,
    pub speed: i32,
    pub fade_in_ticks: u32,
    pub first_sample: u64,
    /// `None` leaves it to the call: music loops, and an effect does not.
    pub loops: Option<bool>,
    pub loop_start: u64,
    pub loop_end: u64,
}

impl Sound {
    /// A sound made of 16-bit samples, at `rate` samples a second. With two channels they alternate, left first.
    pub fn from_samples(rate: u32, channels: usize, samples: impl Into<Vec<i16>>) -> Result<Self> {
        let samples = samples.into();
        Layout::check_format(rate, channels)?;
        if samples.len() % channels != 0 {
            let cause = format!("{} samples cannot be shared between {channels} channels", samples.len());
            return Err(Error::invalid(cause).with_cure("give a left and a right sample for each moment"));
        }
        let length = (samples.len() / channels) as u64;
        let layout = Layout { rate, channels, length, marked_loop: None };
        layout.check().map(|()| Self::new(layout, Data::Decoded(samples)))
    }

    /// A sound from a file. A short one is decoded now, as it may be played often and many times at once.
    pub(crate) fn from_encoded(layout: Layout, encoded: Box<dyn Encoded>) -> Result<Self> {
        const MOST_DECODED_SAMPLES: u64 = 1 << 19;
        layout.check()?;
        let sound = Self::new(layout.clone(), Data::Encoded(encoded));
        if layout.length * layout.channels as u64 > MOST_DECODED_SAMPLES {
            return Ok(sound);
        }
        Ok(Self::new(layout, Data::Decoded(sound.to_samples())))
    }

    /// The layout must have passed its check.
    pub(super) fn new(mut layout: Layout, data: Data) -> Self {
        let marked = layout.marked_loop.map(|marked| marked.start..marked.end.min(layout.length));
        layout.marked_loop = marked.filter(|marked| !marked.is_empty());
        let Range { start, end } = layout.marked_loop.clone().unwrap_or(0..layout.length);
        let options = Options {
            volume: ONE,
            pan: 0,
            speed: ONE,
            fade_in_ticks: 0,
            first_sample: 0,
            loops: None,
            loop_start: start,
            loop_end: end,
        };
        Self { source: Arc::new(Source { layout, data }), name: "sound".into(), options }
    }

    /// What tests know it by. A loaded sound starts with the name of its file, without the folder or the extension.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The same sound under another name.
    #[must_use]
    pub fn with_name(&self, name: &str) -> Self {
        Self { name: name.into(), ..self.clone() }
    }

    /// Samples a second, in each channel.
    pub fn rate(&self) -> u32 {
        self.source.layout.rate
    }

    /// 1 for mono, and 2 for stereo.
    pub fn channels(&self) -> usize {
        self.source.layout.channels
    }

    /// How many samples each channel has.
    pub fn sample_count(&self) -> u64 {
        self.source.layout.length
    }

    /// How long it takes to play once, at speed 1.
    pub fn duration(&self) -> Span {
        Span::from_fraction((self.sample_count() * TICKS_PER_SECOND).into(), self.rate().into())
    }

    /// The part that its file marks as a loop.
    #[cfg(feature = "formats")]
    pub(crate) fn marked_loop(&self) -> Option<Range<u64>> {
        self.source.layout.marked_loop.clone()
    }

    /// All its samples, as [`Sound::from_samples`] takes them. The options play no part.
    pub fn to_samples(&self) -> Vec<i16> {
        let mut samples = Vec::with_capacity(self.sample_count() as usize * self.channels());
        self.for_each_block(|block| samples.extend(block));
        samples
    }

    /// Passes all its samples to `visit` a block at a time, which needs little memory however long it is.
    pub(crate) fn for_each_block(&self, mut visit: impl FnMut(&[i16])) {
        const BLOCK: u64 = 1 << 14;
        let (mut reader, mut block) = (Reader::default(), Vec::new());
        for start in (0..self.sample_count()).step_by(BLOCK as usize) {
            block.clear();
            reader.read(&self.source, start..self.sample_count().min(start + BLOCK), &mut block);
            visit(&block);
        }
    }

    /// How loud it starts, from 0 to 4. At 1, the default, the samples are as recorded.
    #[must_use]
    pub fn volume(&self, volume: impl Number) -> Self {
        self.with_options(Options { volume: fader::volume(volume).unwrap_or(self.options.volume), ..self.options })
    }

    /// Where it starts, from −1 for the left alone to 1 for the right alone.
    #[must_use]
    pub fn pan(&self, pan: impl Number) -> Self {
        self.with_options(Options { pan: fader::pan(pan).unwrap_or(self.options.pan), ..self.options })
    }

    /// How fast it starts, from 1/64 to 16. At 2 it is an octave higher and half as long.
    #[must_use]
    pub fn speed(&self, speed: impl Number) -> Self {
        self.with_options(Options { speed: fader::speed(speed).unwrap_or(self.options.speed), ..self.options })
    }

    /// Rises from silence over this time.
    #[must_use]
    pub fn fade_in(&self, time: Span) -> Self {
        self.with_options(Options { fade_in_ticks: fader::ticks(time), ..self.options })
    }

    /// Starts this far in, such as at a [`Mixer::position`](super::Mixer::position) that was kept.
    ///
    /// ```
    /// use celblit::{Mixer, Sound, Span};
    /// /// The theme has an introduction of two seconds, and takes up again where a battle cut it off.
    /// fn resume_theme(mixer: &mut Mixer, theme: &Sound, cut_off_at: Span) {
    ///     let looped = theme.looping_over(2 * u64::from(theme.rate())..);
    ///     mixer.play_music(&looped.start_at(cut_off_at).fade_in(Span::seconds(1)), Span::ticks(0));
    /// }
    /// ```
    #[must_use]
    pub fn start_at(&self, position: Span) -> Self {
        let (ticks, divisor) = position.fraction().unwrap_or((0, 1));
        let sample = u128::from(ticks) * u128::from(self.rate()) / (u128::from(divisor) * u128::from(TICKS_PER_SECOND));
        self.with_options(Options { first_sample: sample.min(self.sample_count().into()) as u64, ..self.options })
    }

    /// Repeats until it is stopped: the part that its file marks as a loop, or else all of it.
    #[must_use]
    pub fn looping(&self) -> Self {
        self.with_options(Options { loops: Some(true), ..self.options })
    }

    /// Plays up to the end of this range of samples, and then repeats the range until it is stopped.
    ///
    /// The range is cut to the sound. If that leaves it empty, the sound plays once.
    #[must_use]
    pub fn looping_over(&self, samples: impl RangeBounds<u64>) -> Self {
        let loop_start = match samples.start_bound() {
            Bound::Included(&first) => first,
            Bound::Excluded(&before) => before.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = match samples.end_bound() {
            Bound::Included(&last) => last.saturating_add(1),
            Bound::Excluded(&end) => end,
            Bound::Unbounded => u64::MAX,
        };
        let loop_end = end.min(self.sample_count());
        self.with_options(Options { loops: Some(true), loop_start, loop_end, ..self.options })
    }

    /// Plays once and ends, even as music.
    #[must_use]
    pub fn once(&self) -> Self {
        self.with_options(Options { loops: Some(false), ..self.options })
    }

    fn with_options(&self, options: Options) -> Self {
        Self { options, ..self.clone() }
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sound")
            .field("name", &self.name)
            .field("rate", &self.rate())
            .field("channels", &self.channels())
            .field("samples", &self.sample_count())
            .finish_non_exhaustive()
    }
}
