//! The arithmetic of the mix: interpolating, applying gains, summing and clamping. The manual states the same rules.

use super::playing::SUBSAMPLES;
use super::{Mixer, SAMPLES_PER_TICK, TickSamples};
use std::ops::Range;

/// The fixed-point factors of the left and the right channel.
pub(super) type Gains = [i32; 2];

/// The mix of one tick while it is being made.
pub(super) struct Sums {
    /// A voice adds less than 2²², and at most 128 are heard at once, so these cannot overflow.
    totals: [[i32; 2]; SAMPLES_PER_TICK],
    /// The samples that the current voice passes over in this tick, from the one before its position.
    pub window: Vec<i16>,
}

impl Sums {
    pub fn new(window: Vec<i16>) -> Self {
        Self { totals: [[0; 2]; SAMPLES_PER_TICK], window }
    }

    pub fn clamp_into(&self, output: &mut TickSamples) {
        for (sample, &total) in output.as_flattened_mut().iter_mut().zip(self.totals.as_flattened()) {
            *sample = total.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        }
    }
}

/// Adds the voice in the window to the first `count` sums. It starts `offset` subsamples past the window's second
/// sample, and moves by `step`.
pub(super) fn add_voice(sums: &mut Sums, count: usize, channels: usize, offset: u64, step: u64, gains: Range<Gains>) {
    let totals = &mut sums.totals[..count];
    match channels {
        1 => add::<1>(totals, sums.window.as_chunks().0, offset, step, gains),
        _ => add::<2>(totals, sums.window.as_chunks().0, offset, step, gains),
    }
}

fn add<const CHANNELS: usize>(
    totals: &mut [[i32; 2]],
    window: &[[i16; CHANNELS]],
    mut position: u64,
    step: u64,
    gains: Range<Gains>,
) {
    let is_steady = gains.start == gains.end;
    for (number, total) in (1..).zip(totals) {
        // This is the position in 65,536ths of a sample.
        let fixed = position / u64::from(Mixer::RATE);
        let (index, fraction) = ((fixed >> 16) as usize, (fixed & 0xffff) as i64);
        debug_assert_eq!(index as u64, position / SUBSAMPLES);
        let near = &window[index..index + 4];
        let value = |channel: usize| {
            catmull_rom([near[0][channel], near[1][channel], near[2][channel], near[3][channel]], fraction)
        };
        let left = value(0);
        let right = if CHANNELS == 1 { left } else { value(CHANNELS - 1) };
        let gain = |side: usize| {
            let (from, to) = (i64::from(gains.start[side]), i64::from(gains.end[side]));
            if is_steady { to } else { from + (to - from) * number / SAMPLES_PER_TICK as i64 }
        };
        total[0] += ((left * gain(0) + (1 << 15)) >> 16) as i32;
        total[1] += ((right * gain(1) + (1 << 15)) >> 16) as i32;
        position += step;
    }
}

/// The curve through four samples, `t` 65,536ths of the way from the second to the third:
/// `p1 + (a·t³ + b·t² + c·t) / 2`, by Horner's rule and rounded to the nearest. At `t` = 0 it is `p1` exactly.
#[inline(always)]
pub(crate) fn catmull_rom([p0, p1, p2, p3]: [i16; 4], t: i64) -> i64 {
    let (p0, p1, p2, p3) = (i64::from(p0), i64::from(p1), i64::from(p2), i64::from(p3));
    let a = 3 * (p1 - p2) + p3 - p0;
    let b = 2 * p0 - 5 * p1 + 4 * p2 - p3;
    let c = p2 - p0;
    let inner = (((a * t + (b << 16)) * t) >> 16) + (c << 16);
    p1 + ((inner * t + (1 << 32)) >> 33)
}
