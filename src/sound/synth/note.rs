//! The samples of one note. Any stretch of them can be made without those before it, so a tune can play as a stream.

use super::{Synth, Wave};
use crate::sound::{Mixer, ONE};

/// 440 Hz, as the distance that a phase moves in one sample.
pub(super) const A4: u32 = (((440 << 32) + RATE / 2) / RATE) as u32;
pub(super) const HIGHEST_PITCH: u32 = ((20_000 << 32) / RATE) as u32;

const RATE: i64 = Mixer::RATE as i64;
/// A wave runs from `-PEAK` to `PEAK`.
const PEAK: i64 = 1 << 15;
/// The pitch is worked out once for this many samples, which is a millisecond.
const STEADY_SAMPLES: u32 = 48;

/// A synth, with this note's pitch and length, placed in time.
#[derive(Clone, Copy, Debug)]
pub(super) struct Note {
    pub synth: Synth,
    pub start: u64,
}

impl Note {
    pub fn end(&self) -> u64 {
        self.start + u64::from(self.synth.length)
    }

    /// Adds whatever part of the note falls in `totals`, which begin at sample `first`.
    pub fn add_to(&self, first: u64, totals: &mut [i32]) {
        let synth = &self.synth;
        let age_at = |sample: u64| (sample.clamp(self.start, self.end()) - self.start) as u32;
        let (from, to) = (age_at(first), age_at(first + totals.len() as u64));
        // The upper half of the phase counts whole cycles, which only noise needs.
        let mut phase = 0_u64;
        for steady_from in (0..to).step_by(STEADY_SAMPLES as usize) {
            let pitch = synth.pitch_at(steady_from);
            for age in steady_from.max(from)..to.min(steady_from + STEADY_SAMPLES) {
                let value = synth.wave.at(phase + u64::from(pitch) * u64::from(age - steady_from), pitch);
                let total = &mut totals[(self.start + u64::from(age) - first) as usize];
                *total = total.saturating_add(((value * synth.level_at(age) + (1 << 15)) >> 16) as i32);
            }
            phase += u64::from(pitch) * u64::from(STEADY_SAMPLES);
        }
    }
}

pub(super) fn clamp(total: i32) -> i16 {
    total.clamp(i16::MIN.into(), i16::MAX.into()) as i16
}

impl Synth {
    fn pitch_at(&self, age: u32) -> u32 {
        let slid = i64::from(self.slide) * i64::from(age) / RATE;
        let leapt = if age >= self.leap_after { self.leap.into() } else { 0 };
        let wavered = i64::from(self.vibrato_depth) * triangle(self.vibrato_pitch.wrapping_mul(age)) / PEAK;
        transpose(self.pitch, slid + leapt + wavered)
    }

    /// The envelope times the volume, in fixed point.
    fn level_at(&self, age: u32) -> i64 {
        let (one, sustain) = (i64::from(ONE), i64::from(self.sustain));
        let share = |level: i64, part: u32, whole: u32| level * i64::from(part) / i64::from(whole);
        let mut level = match age.checked_sub(self.attack) {
            None => share(one, age, self.attack),
            Some(decayed) if decayed < self.decay => one - share(one - sustain, decayed, self.decay),
            Some(_) => sustain,
        };
        // A note that is shorter than its release still starts at full strength.
        let (release, remaining) = (self.release.min(self.length), self.length - 1 - age);
        if remaining < release {
            level = share(level, remaining, release);
        }
        (level * i64::from(self.volume)) >> 16
    }
}

/// A pitch moved by an interval in fixed-point semitones, which multiplies it by 2 to the power of a twelfth of them.
pub(super) fn transpose(pitch: u32, semitones: i64) -> u32 {
    const OCTAVE: i64 = 12 * ONE as i64;
    /// The natural logarithm of 2, with 30 bits of fraction.
    const LN_2: i64 = 744_261_118;
    let (octaves, rest) = (semitones.div_euclid(OCTAVE).clamp(-32, 30), semitones.rem_euclid(OCTAVE));
    // Within the octave the factor is eˣ for an x below ln 2, and ten terms of its series give 30 bits of that.
    let x = rest * LN_2 / OCTAVE;
    let factor = (1..=10).rev().fold(1 << 30, |sum, term| (1 << 30) + ((sum * x) >> 30) / term);
    ((i64::from(pitch) * factor) >> (30 - octaves)).min(HIGHEST_PITCH.into()) as u32
}

impl Wave {
    fn at(self, phase: u64, pitch: u32) -> i64 {
        let in_cycle = phase as u32;
        match self {
            Self::Triangle => triangle(in_cycle),
            Self::Saw => saw(in_cycle, pitch),
            // The difference of two saws is a pulse whose mean is 0, so a thin one does not thump as it starts.
            Self::Pulse { duty } => {
                let difference = saw(in_cycle.wrapping_sub((duty as u32) << 16), pitch) - saw(in_cycle, pitch);
                difference * i64::from(ONE / 2) / i64::from(duty.max(ONE - duty))
            }
            Self::Noise => noise((phase >> 28) as u32),
        }
    }
}

/// Starts at 0 and rises.
fn triangle(phase: u32) -> i64 {
    let from_peak = phase.wrapping_sub(1 << 30).cast_signed().unsigned_abs();
    PEAK - i64::from(from_peak >> 15)
}

/// Rises through the cycle, and drops at its end.
///
/// A drop that fell wholly between two samples would add tones that are out of tune. So the sample on each side of it
/// is drawn towards 0 by the square of its nearness, which is known as PolyBLEP.
fn saw(phase: u32, pitch: u32) -> i64 {
    let ramp = i64::from(phase >> 16) - PEAK;
    let pull = |distance: u32| {
        let nearness = pitch.checked_sub(distance).map_or(0, |rest| i64::from(rest) * PEAK / i64::from(pitch.max(1)));
        nearness * nearness / PEAK
    };
    ramp + pull(phase) - pull(!phase)
}

/// A hash of the count stands in for a shift register, which could not jump ahead.
fn noise(count: u32) -> i64 {
    let stir = |bits: u32| (bits ^ bits >> 15).wrapping_mul(0x9e37_79b1);
    i64::from(stir(stir(stir(count.wrapping_add(1)))) >> 16) - PEAK
}
