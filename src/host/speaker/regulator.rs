//! Keeping the backlog short, but never empty, although the device's clock is not the game's.
//!
//! Samples come a tick at a time and leave in the device's own portions, so the backlog's length is a jagged line. What
//! matters is its lowest point: below that lies pure delay, and at zero there is a gap. So the regulator watches the
//! lowest point of each quarter of a second, and plays a little faster or slower in proportion to how far off it is.

/// The step from one sample to the next when the pace is unchanged.
pub(super) const WHOLE_STEP: u32 = 1 << 16;

/// The samples that should be left at the lowest point, so that a tick may come 12 ms late.
pub(super) const MARGIN: usize = 576;

/// So far below and above the margin nothing is corrected, and the device gets the mix bit for bit.
const SLACK_BELOW: usize = 96;
const SLACK_ABOVE: usize = 240;

/// A surplus of more than 20 ms comes from a stall and not from drift, and is skipped at once.
const MOST_SURPLUS: usize = 960;

const WINDOW: usize = 12_000;

#[derive(Debug)]
pub(super) struct Regulator {
    step: u32,
    /// The samples played in this window, and the shortest that the backlog has been.
    played: usize,
    lowest: usize,
}

impl Default for Regulator {
    fn default() -> Self {
        Self { step: WHOLE_STEP, played: 0, lowest: usize::MAX }
    }
}

impl Regulator {
    /// How far to move through the backlog for each sample that the device takes, within 0.6% of `WHOLE_STEP`.
    pub fn step(&self) -> u32 {
        self.step
    }

    /// Notes that the device has taken so many samples, with `left` still waiting. Returns how many to skip.
    pub fn observe(&mut self, played: usize, left: usize) -> usize {
        self.played += played;
        self.lowest = self.lowest.min(left);
        if self.played < WINDOW {
            return 0;
        }
        let lowest = std::mem::take(self).lowest;
        if lowest > MARGIN + MOST_SURPLUS {
            return lowest - MARGIN;
        }
        // This gain takes away a tenth of the error in a window. A higher one would let late ticks shake the pitch.
        let (above, below) =
            (lowest.saturating_sub(MARGIN + SLACK_ABOVE), (MARGIN - SLACK_BELOW).saturating_sub(lowest));
        self.step = WHOLE_STEP + above as u32 / 2 - below as u32 / 2;
        0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_delay_does_not_grow_in_an_hour_of_a_clock_that_is_a_thousandth_off() {
        const PORTION: usize = 240;
        for device_rate in [47_952, 48_000, 48_048] {
            let mut regulator = Regulator::default();
            // The backlog is counted in fractions of a sample, as the steps are.
            let (mut backlog, mut played) = (MARGIN as u64 * u64::from(WHOLE_STEP), 0);
            let mut longest_by_minute = [0; 60];
            for tick in 0..60 * 60 * 60 {
                let longest = &mut longest_by_minute[tick / 3600];
                *longest = (backlog >> 16).max(*longest);
                backlog += 800 << 16;
                while played < (tick + 1) * device_rate / 60 {
                    backlog = backlog.checked_sub(PORTION as u64 * u64::from(regulator.step())).expect("a gap");
                    played += PORTION;
                    assert_eq!(regulator.observe(PORTION, (backlog >> 16) as usize), 0, "a skip");
                }
            }
            // With the 30 ms that the sound server holds, a tick's first sample may wait 30 ms here.
            assert!(longest_by_minute.iter().all(|&longest| longest < 30 * 48), "{longest_by_minute:?}");
            assert!(longest_by_minute[59] <= longest_by_minute[1] + 48, "{longest_by_minute:?}");
        }
    }
}
