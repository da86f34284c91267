//! The samples that wait for the device, and how gaps, skips and changes of pace are made without a click.

use super::regulator::{MARGIN, Regulator, WHOLE_STEP};
use crate::sound::{Mixer, SAMPLES_PER_TICK, TickSamples, catmull_rom};
use std::collections::VecDeque;

/// Interpolation reads the current sample and the two after it.
const LOOKAHEAD: usize = 3;

/// While the device takes nothing, only the newest half of a second is kept.
const CAPACITY: usize = Mixer::RATE as usize / 2;

#[derive(Debug, Default)]
pub(super) struct Backlog {
    waiting: VecDeque<[i16; 2]>,
    /// The sample before those that wait.
    previous: [i16; 2],
    /// How far the device is past the first sample that waits, as a share of `WHOLE_STEP`.
    fraction: u32,
    regulator: Regulator,
    /// It is false at first, and again once the samples have run out.
    is_flowing: bool,
    /// Silence to play before the samples, which gives the next tick time to come.
    lead_in: usize,
    splice: Splice,
}

impl Backlog {
    pub fn push(&mut self, samples: &TickSamples) {
        self.waiting.extend(samples);
        self.skip(self.waiting.len().saturating_sub(CAPACITY));
    }

    /// Whether the game is playing, and is late with the next so many samples.
    #[cfg(all(unix, not(target_os = "macos")))]
    pub fn is_short_of(&self, count: usize) -> bool {
        // The pace may be a little quick, so some more may be taken than are played.
        self.is_flowing && self.lead_in + self.waiting.len() < count + count / 64 + LOOKAHEAD
    }

    /// Fills `output`, with silence if there is nothing else.
    pub fn pull(&mut self, output: &mut [[i16; 2]]) {
        if !self.is_flowing && self.waiting.len() >= SAMPLES_PER_TICK {
            self.lead_in = (SAMPLES_PER_TICK + MARGIN + output.len()).saturating_sub(self.waiting.len());
            (self.is_flowing, self.regulator) = (true, Regulator::default());
        }
        for sample in &mut *output {
            let next = self.next();
            *sample = self.splice.smooth(next);
        }
        if self.is_flowing {
            let surplus = self.regulator.observe(output.len(), self.lead_in + self.waiting.len());
            self.skip(surplus.min(self.waiting.len()));
        }
    }

    fn next(&mut self) -> Option<[i16; 2]> {
        self.is_flowing &= self.waiting.len() >= LOOKAHEAD;
        if !self.is_flowing || self.lead_in > 0 {
            self.lead_in = self.lead_in.saturating_sub(1);
            return None;
        }
        let near =
            |side: usize| [self.previous[side], self.waiting[0][side], self.waiting[1][side], self.waiting[2][side]];
        let sample = [0, 1].map(|side| clamp(catmull_rom(near(side), self.fraction.into())));
        self.fraction += match self.regulator.step() {
            // With nothing to correct, it creeps back to whole samples, which come out unchanged.
            WHOLE_STEP => WHOLE_STEP - self.fraction.min(8),
            step => step,
        };
        while self.fraction >= WHOLE_STEP {
            self.fraction -= WHOLE_STEP;
            self.previous = self.waiting.pop_front().unwrap_or_default();
        }
        Some(sample)
    }

    fn skip(&mut self, count: usize) {
        if let Some(last) = self.waiting.drain(..count).next_back() {
            self.previous = last;
            self.splice.is_due = true;
        }
    }
}

/// Joins two stretches that do not belong together. The step between them is added to the second, and dies away.
#[derive(Debug, Default)]
struct Splice {
    is_due: bool,
    /// Whether the last sample was the game's, or `None` before its first, which needs no splice.
    had_sample: Option<bool>,
    last: [i16; 2],
    offset: [i64; 2],
}

impl Splice {
    /// `None` is a gap.
    fn smooth(&mut self, sample: Option<[i16; 2]>) -> [i16; 2] {
        let is_edge = self.had_sample.is_some_and(|had| had != sample.is_some());
        if sample.is_some() || is_edge {
            self.had_sample = Some(sample.is_some());
        }
        let is_due = std::mem::take(&mut self.is_due) || is_edge;
        for (side, value) in sample.unwrap_or_default().map(i64::from).into_iter().enumerate() {
            let offset = if is_due { i64::from(self.last[side]) - value } else { self.offset[side] };
            // It halves in a millisecond, and the division takes it all the way to 0.
            self.offset[side] = offset * 63 / 64;
            self.last[side] = clamp(value + self.offset[side]);
        }
        self.last
    }
}

fn clamp(value: i64) -> i16 {
    value.clamp(i16::MIN.into(), i16::MAX.into()) as i16
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A game that plays a 100 Hz tone, and a device that takes 5 ms at a time.
    #[derive(Default)]
    struct Simulation {
        backlog: Backlog,
        sent: Vec<[i16; 2]>,
        heard: Vec<[i16; 2]>,
        /// In 60ths of a sample of the device.
        time: usize,
    }

    impl Simulation {
        fn tick(&mut self) {
            let phase = |index: usize| ((self.sent.len() + index) % 480) as f32 * std::f32::consts::TAU / 480.0;
            let samples = std::array::from_fn(|index| {
                [libm::cosf(phase(index)), libm::sinf(phase(index))].map(|value| (value * 20_000.0) as i16)
            });
            self.backlog.push(&samples);
            self.sent.extend(samples);
        }

        fn wait_a_tick(&mut self, device_rate: usize) {
            self.time += device_rate;
            while self.heard.len() < self.time / 60 {
                let mut portion = [[0; 2]; 240];
                self.backlog.pull(&mut portion);
                self.heard.extend(portion);
            }
        }

        /// Gives the longest wait of a tick's first sample, in milliseconds.
        fn run(&mut self, ticks: usize, device_rate: usize) -> usize {
            let one_tick = |_| {
                let wait = self.backlog.waiting.len() / 48;
                self.tick();
                self.wait_a_tick(device_rate);
                wait
            };
            (0..ticks).map(one_tick).max().unwrap()
        }

        fn since_start(&self) -> &[[i16; 2]] {
            &self.heard[self.heard.iter().position(|&sample| sample != [0; 2]).unwrap()..]
        }

        /// The tone itself moves by at most 262 from one sample to the next.
        fn steepest(&self) -> u16 {
            let steps =
                self.since_start().windows(2).flat_map(|pair| [0, 1].map(|side| pair[0][side].abs_diff(pair[1][side])));
            steps.max().unwrap()
        }
    }

    #[test]
    fn with_equal_clocks_the_device_gets_the_mix_bit_for_bit() {
        let mut simulation = Simulation::default();
        assert!(simulation.run(120, 48_000) < 20);
        let heard = simulation.since_start();
        assert!(heard.len() > 118 * 800 && heard == &simulation.sent[..heard.len()]);
    }

    #[test]
    fn drift_is_made_up_for_with_no_gap_or_skip() {
        for device_rate in [47_952, 48_048] {
            let mut simulation = Simulation::default();
            // Left alone, the fast clock would have used up the margin in 17 s.
            assert!(simulation.run(20 * 60, device_rate) < 30);
            assert!(simulation.steepest() <= 265, "{}", simulation.steepest());
            let is_on_circle =
                |&[x, y]: &[i16; 2]| (i32::from(x).pow(2) + i32::from(y).pow(2)).isqrt().abs_diff(20_000) < 5;
            assert!(simulation.since_start().iter().all(is_on_circle));
        }
    }

    #[test]
    fn a_pause_falls_silent_and_a_stall_leaves_no_delay_and_neither_clicks() {
        let mut simulation = Simulation::default();
        simulation.run(31, 48_000);
        (0..20).for_each(|_| simulation.wait_a_tick(48_000));
        assert_eq!(simulation.heard.last(), Some(&[0; 2]));
        // The game catches up all at once.
        (0..10).for_each(|_| simulation.tick());
        simulation.run(20, 48_000);
        assert!(simulation.run(60, 48_000) < 20);
        assert!(simulation.steepest() < 262 + 40_000 / 64, "{}", simulation.steepest());
    }

    #[test]
    fn a_game_that_runs_four_ticks_at_a_time_is_heard_whole() {
        let mut simulation = Simulation::default();
        for _ in 0..60 {
            (0..4).for_each(|_| simulation.tick());
            (0..4).for_each(|_| simulation.wait_a_tick(48_000));
        }
        let last_seconds = &simulation.heard[48_000..];
        assert!(last_seconds.iter().all(|&[x, y]| x.abs().max(y.abs()) > 14_000));
    }

    #[test]
    fn a_device_that_takes_nothing_costs_no_more_memory() {
        let mut simulation = Simulation::default();
        (0..100).for_each(|_| simulation.tick());
        assert_eq!(simulation.backlog.waiting.len(), CAPACITY);
    }
}
