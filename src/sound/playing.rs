//! The state of one voice, and how a tick moves it on.

use super::fader::{Fader, times};
use super::render::{self, Gains, Sums};
use super::source::Reader;
use super::voice::Selection;
use super::{Bus, Mixer, ONE, SAMPLES_PER_TICK, Sound, Voice};
use crate::time::{Span, TICKS_PER_SECOND};
use std::ops::Range;

/// Positions count in this fraction of a sample. One sample of the mix then moves a position by the rate times the
/// fixed-point speed, which is a whole number, so nothing is ever rounded and nothing drifts.
pub(super) const SUBSAMPLES: u64 = Mixer::RATE as u64 * ONE as u64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Motion {
    Running,
    Paused,
    /// The game sees it as ended. It stays for the rest of the tick, to ramp down.
    Stopped,
}

#[derive(Clone, Debug)]
pub(super) struct Playing {
    pub voice: Voice,
    pub sound: Sound,
    pub bus: Bus,
    pub motion: Motion,
    pub volume: Fader,
    pub pan: i32,
    pub speed: i32,
    pub looped: Option<Range<u64>>,
    /// It stops when `fade` arrives.
    pub is_fading_out: bool,
    /// Fading in and out is apart from the volume, so that setting one does not undo the other.
    fade: Fader,
    /// In `SUBSAMPLES`, as if the loop were written out again and again after its end.
    position: u64,
    /// The gains that the last tick ended on, or `None` before the first.
    gains: Option<Gains>,
    reader: Reader,
}

impl Playing {
    pub fn new(voice: Voice, sound: &Sound, bus: Bus) -> Self {
        let options = sound.options;
        let loops = options.loops.unwrap_or(bus == Bus::Music);
        let looped = Some(options.loop_start..options.loop_end).filter(|looped| loops && !looped.is_empty());
        let mut fade = Fader::at(0);
        fade.fade(ONE, options.fade_in_ticks);
        let has_samples = looped.is_some() || options.first_sample < sound.sample_count();
        Self {
            voice,
            sound: sound.clone(),
            bus,
            motion: if has_samples { Motion::Running } else { Motion::Stopped },
            volume: Fader::at(options.volume),
            pan: options.pan,
            speed: options.speed,
            looped,
            is_fading_out: false,
            fade,
            position: options.first_sample * SUBSAMPLES,
            // The middle of a sound would start with a click, so it ramps up as after a pause.
            gains: (options.first_sample > 0).then_some([0; 2]),
            reader: Reader::default(),
        }
    }

    /// Whether the selection includes this voice, which it never does once the voice has stopped.
    pub fn is_in(&self, selection: Selection) -> bool {
        self.motion != Motion::Stopped
            && match selection {
                Selection::Voice(voice) => voice == self.voice,
                Selection::Bus(bus) => bus == Bus::All || bus == self.bus,
            }
    }

    /// Whether taking it away without a ramp would click.
    pub fn is_sounding(&self) -> bool {
        self.gains.is_some_and(|gains| gains != [0; 2])
    }

    pub fn fade_out(&mut self, ticks: u32) {
        self.is_fading_out = true;
        self.fade.fade(0, ticks);
        // The fades of a paused voice stand still, so this one would never end.
        if ticks == 0 || self.motion == Motion::Paused {
            self.motion = Motion::Stopped;
        }
    }

    /// How far into the sound it is, in the sound's own time.
    pub fn position(&self) -> Span {
        let subsamples = self.sample_of(self.position / SUBSAMPLES) * SUBSAMPLES + self.position % SUBSAMPLES;
        let subsamples_a_tick = u64::from(self.sound.rate()) * (SUBSAMPLES / TICKS_PER_SECOND);
        Span::from_fraction(subsamples.into(), subsamples_a_tick.into())
    }

    /// Moves on by one tick, and adds that tick's samples to `sums` if there are any.
    pub fn advance(&mut self, bus_volume: i32, sums: Option<&mut Sums>) {
        let is_running = self.motion == Motion::Running;
        let at_start = self.gains.unwrap_or_else(|| self.wanted_gains(bus_volume));
        if is_running {
            self.volume.advance();
            self.fade.advance();
        }
        let at_end = self.wanted_gains(bus_volume);
        // A voice that was paused before its first tick has not begun, and so will need no ramp.
        if is_running || self.gains.is_some() {
            self.gains = Some(at_end);
        }
        if let Some(sums) = sums.filter(|_| [at_start, at_end] != [[0; 2]; 2]) {
            self.render(at_start..at_end, sums);
        }
        if is_running {
            self.move_position();
        }
    }

    fn wanted_gains(&self, bus_volume: i32) -> Gains {
        if self.motion != Motion::Running {
            return [0; 2];
        }
        let volume = times(times(self.volume.value(), self.fade.value()), bus_volume);
        [ONE - self.pan, ONE + self.pan].map(|side| times(volume, side.min(ONE)))
    }

    /// How far one sample of the mix moves the position.
    fn step(&self) -> u64 {
        u64::from(self.sound.rate()) * self.speed as u64
    }

    fn move_position(&mut self) {
        self.position += self.step() * SAMPLES_PER_TICK as u64;
        if let Some(looped) = &self.looped {
            // The position stays one sample past the loop's end, where the sample before it is the loop's too.
            let repeats = (looped.end + 1) * SUBSAMPLES;
            if let Some(beyond) = self.position.checked_sub(repeats) {
                self.position = repeats + beyond % ((looped.end - looped.start) * SUBSAMPLES);
            }
        }
        let has_ended = self.looped.is_none() && self.position >= self.sound.sample_count() * SUBSAMPLES;
        if has_ended || self.is_fading_out && self.fade.has_arrived() {
            self.motion = Motion::Stopped;
        }
    }

    /// The sample of the sound that stands at an index of its written-out form.
    fn sample_of(&self, index: u64) -> u64 {
        match &self.looped {
            Some(looped) if index >= looped.end => looped.start + (index - looped.end) % (looped.end - looped.start),
            _ => index,
        }
    }

    fn render(&mut self, gains: Range<Gains>, sums: &mut Sums) {
        let (step, channels) = (self.step(), self.sound.channels());
        let left = match self.looped {
            Some(_) => u64::MAX,
            None => (self.sound.sample_count() * SUBSAMPLES).saturating_sub(self.position).div_ceil(step),
        };
        let count = left.min(SAMPLES_PER_TICK as u64);
        // The cubic reads one sample before a position and two after it.
        let (first, last) = (self.position / SUBSAMPLES, (self.position + step * count) / SUBSAMPLES);
        sums.window.clear();
        sums.window.resize(if first == 0 { channels } else { 0 }, 0);
        self.read(first.saturating_sub(1)..last + 3, &mut sums.window);
        render::add_voice(sums, count as usize, channels, self.position % SUBSAMPLES, step, gains);
    }

    /// Appends a range of the written-out sound, which goes on in silence if it has no loop.
    fn read(&mut self, mut range: Range<u64>, output: &mut Vec<i16>) {
        let end = self.looped.as_ref().map_or(self.sound.sample_count(), |looped| looped.end);
        let wanted = output.len() + (range.end - range.start) as usize * self.sound.channels();
        while !range.is_empty() && self.sample_of(range.start) < end {
            let sample = self.sample_of(range.start);
            let count = (range.end - range.start).min(end - sample);
            self.reader.read(&self.sound.source, sample..sample + count, output);
            range.start += count;
        }
        output.resize(wanted, 0);
    }
}
