//! Ready-made effects. What a seed gives is part of a game's sound goldens, so these recipes never change.

use super::Synth;
use crate::rng::Rng;
use crate::time::Span;
use std::ops::RangeInclusive;

/// Each seed gives a variation, and the options change it further.
impl Synth {
    /// Two bright notes, the second higher.
    pub fn coin(seed: u64) -> Self {
        let rng = &mut Rng::new(seed);
        let interval = [4, 5, 7, 12][rng.range(0..4)];
        let notes = any_pulse(rng).pitch(rng.range(780..=1320)).leap(interval, millis(rng, 50..=90));
        notes.dying_away("coin", millis(rng, 250..=380)).volume(0.2)
    }

    /// A short glide upwards.
    pub fn jump(seed: u64) -> Self {
        let rng = &mut Rng::new(seed);
        any_pulse(rng).pitch(rng.range(200..=360)).slide(rng.range(70..=120)).dying_away("jump", millis(rng, 150..=230))
    }

    /// A crunch that falls quickly.
    pub fn hit(seed: u64) -> Self {
        let rng = &mut Rng::new(seed);
        let crunch = Self::noise().pitch(rng.range(350..=700)).slide(-rng.range(160..=280));
        crunch.dying_away("hit", millis(rng, 110..=190)).volume(0.4)
    }

    /// A long, low roar.
    pub fn explosion(seed: u64) -> Self {
        let rng = &mut Rng::new(seed);
        let roar = Self::noise().pitch(rng.range(120..=260)).slide(-rng.range(25..=50)).vibrato(2, rng.range(9..=18));
        roar.dying_away("explosion", millis(rng, 550..=900)).volume(0.45)
    }

    /// A zap that dives from a high note.
    pub fn laser(seed: u64) -> Self {
        let rng = &mut Rng::new(seed);
        let wave = if rng.chance(0.5) { Self::saw() } else { any_pulse(rng) };
        wave.pitch(rng.range(1200..=2200)).slide(-rng.range(130..=220)).dying_away("laser", millis(rng, 140..=240))
    }

    /// A warble that climbs.
    pub fn power_up(seed: u64) -> Self {
        let rng = &mut Rng::new(seed);
        let warble = any_pulse(rng).pitch(rng.range(280..=440)).slide(rng.range(30..=50));
        warble.vibrato(rng.range(2..=4), rng.range(13..=20)).dying_away("power_up", millis(rng, 420..=600))
    }

    /// A very short note, for a menu or for text as it appears.
    pub fn blip(seed: u64) -> Self {
        let rng = &mut Rng::new(seed);
        Self { name: "blip", ..any_pulse(rng) }.pitch(rng.range(480..=960)).length(millis(rng, 35..=60)).volume(0.15)
    }

    /// A soft, dull tap.
    pub fn footstep(seed: u64) -> Self {
        let rng = &mut Rng::new(seed);
        let tap = Self::noise().pitch(rng.range(70..=150)).slide(-rng.range(100..=200));
        tap.dying_away("footstep", millis(rng, 35..=60)).volume(0.12)
    }

    /// The release takes the whole length, however an option changes that later.
    fn dying_away(self, name: &'static str, length: Span) -> Self {
        Self { name, release: super::LONGEST_NOTE, ..self.length(length) }
    }
}

fn any_pulse(rng: &mut Rng) -> Synth {
    Synth::pulse([0.5, 0.375, 0.25][rng.range(0..3)])
}

fn millis(rng: &mut Rng, range: RangeInclusive<u32>) -> Span {
    Span::millis(rng.range(range))
}
