//! A chip synthesizer in integers: one oscillator with an envelope, presets for effects, and tunes written as text.

mod notation;
mod note;
mod presets;
mod tune;

pub use tune::Tune;

use super::source::{Data, Layout};
use super::{Mixer, ONE, SAMPLES_PER_TICK, Sound, fader};
use crate::geometry::Number;
use crate::time::Span;
use note::Note;

/// No note, and no part of its envelope, has more samples than this, which is a minute.
const LONGEST_NOTE: u32 = 60 * Mixer::RATE;

/// The recipe of a chip sound: an effect by itself, or an instrument in a [`Tune`]. Its samples are the same on every
/// CPU.
///
/// A number that is out of range is taken as the nearest in range, and NaN changes nothing.
///
/// ```
/// use celblit::{Span, Synth};
/// let coin = Synth::coin(7).to_sound();
/// let fall = Synth::triangle().pitch(880).slide(-36).length(Span::millis(500)).release(Span::millis(200));
/// assert_eq!((coin.name(), fall.to_sound().sample_count()), ("coin", 24_000));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Synth {
    name: &'static str,
    wave: Wave,
    /// How far the phase moves in one sample, where a cycle is 2³².
    pitch: u32,
    /// Intervals are in fixed-point semitones, and this one is for a second.
    slide: i32,
    leap: i32,
    vibrato_depth: i32,
    /// How far the vibrato's phase moves in one sample.
    vibrato_pitch: u32,
    /// Levels are fixed-point.
    volume: i32,
    sustain: i32,
    /// Times are in samples.
    leap_after: u32,
    length: u32,
    attack: u32,
    decay: u32,
    release: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Wave {
    /// `duty` is the fixed-point share of a cycle that is high.
    Pulse {
        duty: i32,
    },
    Triangle,
    Saw,
    Noise,
}

impl Synth {
    /// A pulse wave that is high for `duty` of each cycle: 0.5 is a hollow square, and 0.25 and 0.125 are thinner.
    pub fn pulse(duty: impl Number) -> Self {
        Self::new("pulse", Wave::Pulse { duty: fader::fixed(duty.to_f64(), 0.01, 0.99).unwrap_or(ONE / 2) })
    }

    /// A triangle wave, which is soft and suits a bass.
    pub fn triangle() -> Self {
        Self::new("triangle", Wave::Triangle)
    }

    /// A sawtooth wave, which is bright.
    pub fn saw() -> Self {
        Self::new("saw", Wave::Saw)
    }

    /// Noise that takes 16 new values in each cycle of its pitch: it rumbles at 50 Hz, and hisses at 3,000 Hz.
    pub fn noise() -> Self {
        Self::new("noise", Wave::Noise)
    }

    fn new(name: &'static str, wave: Wave) -> Self {
        const MILLISECOND: u32 = Mixer::RATE / 1000;
        Self {
            name,
            wave,
            pitch: note::A4,
            slide: 0,
            leap: 0,
            vibrato_depth: 0,
            vibrato_pitch: 0,
            volume: ONE / 4,
            sustain: ONE,
            leap_after: 0,
            length: 250 * MILLISECOND,
            attack: 2 * MILLISECOND,
            decay: 0,
            release: 10 * MILLISECOND,
        }
    }

    /// The frequency that it starts at, up to 20,000 Hz. The default is 440 Hz. A tune's notes have their own.
    pub fn pitch(self, hertz: impl Number) -> Self {
        Self { pitch: phase_step(hertz.to_f64()).unwrap_or(self.pitch), ..self }
    }

    /// Glides up by so many semitones a second, or down if they are negative.
    pub fn slide(self, semitones_a_second: impl Number) -> Self {
        Self { slide: semitones(semitones_a_second.to_f64()).unwrap_or(self.slide), ..self }
    }

    /// Changes the pitch once, by an interval in semitones, as the second note of a coin does.
    pub fn leap(self, interval: impl Number, after: Span) -> Self {
        let leap = semitones(interval.to_f64()).unwrap_or(self.leap);
        Self { leap, leap_after: samples(after).unwrap_or(self.leap_after), ..self }
    }

    /// Wavers by `depth` semitones each way, `hertz` times a second.
    pub fn vibrato(self, depth: impl Number, hertz: impl Number) -> Self {
        let vibrato_depth = semitones(depth.to_f64()).unwrap_or(self.vibrato_depth);
        Self { vibrato_depth, vibrato_pitch: phase_step(hertz.to_f64()).unwrap_or(self.vibrato_pitch), ..self }
    }

    /// The height of its peaks, from 0 to 1. The default is 0.25, which leaves room for other sounds.
    pub fn volume(self, volume: impl Number) -> Self {
        Self { volume: fader::fixed(volume.to_f64(), 0.0, 1.0).unwrap_or(self.volume), ..self }
    }

    /// How long it lasts, envelope and all, up to a minute. The default is 250 ms. A tune's notes have their own.
    pub fn length(self, length: Span) -> Self {
        Self { length: samples(length).unwrap_or(self.length), ..self }
    }

    /// How long it takes to rise from silence. The default is 2 ms.
    pub fn attack(self, time: Span) -> Self {
        Self { attack: samples(time).unwrap_or(self.attack), ..self }
    }

    /// After the attack, falls over `time` to `sustain`, a share of its volume from 0 to 1, and stays there.
    pub fn decay(self, time: Span, sustain: impl Number) -> Self {
        let sustain = fader::fixed(sustain.to_f64(), 0.0, 1.0).unwrap_or(self.sustain);
        Self { decay: samples(time).unwrap_or(self.decay), sustain, ..self }
    }

    /// How long before its end it starts to fall to silence. The default is 10 ms.
    pub fn release(self, time: Span) -> Self {
        Self { release: samples(time).unwrap_or(self.release), ..self }
    }

    /// Makes the sound, in mono at [`Mixer::RATE`]. It is named after the preset or the wave.
    #[must_use]
    pub fn to_sound(self) -> Sound {
        let mut totals = vec![0; self.length as usize];
        Note { synth: self, start: 0 }.add_to(0, &mut totals);
        let samples = totals.into_iter().map(note::clamp).collect();
        Sound::new(mono(self.length.into()), Data::Decoded(samples)).with_name(self.name)
    }
}

fn mono(length: u64) -> Layout {
    Layout { rate: Mixer::RATE, channels: 1, length, marked_loop: None }
}

fn phase_step(hertz: f64) -> Option<u32> {
    let step = hertz * (1_u64 << 32) as f64 / f64::from(Mixer::RATE);
    (!hertz.is_nan()).then(|| ((step + 0.5) as u32).min(note::HIGHEST_PITCH))
}

fn semitones(count: f64) -> Option<i32> {
    fader::fixed(count, -10_000.0, 10_000.0)
}

fn samples(time: Span) -> Option<u32> {
    let (ticks, divisor) = time.fraction()?;
    Some((u128::from(ticks) * SAMPLES_PER_TICK as u128 / u128::from(divisor)).min(LONGEST_NOTE.into()) as u32)
}
