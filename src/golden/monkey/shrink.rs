//! Cutting a failing script down to the input that matters.
//!
//! This is delta debugging (Zeller and Hildebrandt, 2002): leave out ever smaller stretches of events, and keep each
//! cut after which the game still fails in the same way. Then the waits between what is left are shortened. Any subset
//! of events is sound input, as a release with no press is ignored and a press with no release is a hold.

use super::trial::{Failure, Fault, Script, Start, play};
use std::ops::Range;

/// How many ticks all the tries may run together. A bound in seconds would give each machine another replay.
const BUDGET: u64 = 2_000_000;
/// What making a game counts as, in ticks.
const COST_OF_START: u64 = 500;
/// With less input the failure may come a little later, so a try runs this many ticks more.
const GRACE: u64 = 60;

pub(super) struct Shrinker<'a, 'game> {
    start: &'a mut Start<'game>,
    pub script: Script,
    pub failure: Failure,
    budget: u64,
}

impl<'a, 'game> Shrinker<'a, 'game> {
    pub fn new(start: &'a mut Start<'game>, script: Script, failure: Failure) -> Self {
        Self { start, script, failure, budget: BUDGET }
    }

    /// Whether the whole script fails again. If it does not, the game depends on something besides its input.
    pub fn is_repeatable(&mut self) -> bool {
        self.failure_of(&self.script.clone()).is_some()
    }

    pub fn shrink(&mut self) {
        loop {
            let before = weight(&self.script);
            self.drop_events();
            self.shorten_waits();
            if weight(&self.script) == before {
                return;
            }
        }
    }

    fn drop_events(&mut self) {
        let mut length = self.script.events.len().next_power_of_two();
        while length > 0 {
            let mut first = 0;
            while first < self.script.events.len() && self.budget > 0 {
                let range = first..self.script.events.len().min(first + length);
                // Taking out their time as well makes every later try quicker. It fails in a game that runs by a clock.
                if !self.attempt(without(&self.script, range.clone(), true))
                    && !self.attempt(without(&self.script, range, false))
                {
                    // Two events that only cancel each other can lie anywhere.
                    first += if length == 2 { 1 } else { length };
                }
            }
            length /= 2;
        }
    }

    fn shorten_waits(&mut self) {
        let mut index = 0;
        while index < self.script.events.len() && self.budget > 0 {
            let mut cut = wait_before(&self.script, index);
            while cut > 0 {
                let earlier = advanced(self.script.clone(), index, cut);
                cut = if self.attempt(earlier) { cut.min(wait_before(&self.script, index)) } else { cut / 2 };
            }
            index += 1;
        }
    }

    /// Takes `script` as the best so far, if it still fails and is less.
    fn attempt(&mut self, mut script: Script) -> bool {
        script.ticks += GRACE;
        let Some(failure) = self.failure_of(&script) else { return false };
        script.ticks = failure.tick;
        script.events.retain(|event| event.0 <= failure.tick);
        let is_less = weight(&script) < weight(&self.script);
        if is_less {
            self.script = script;
            self.failure = failure;
        }
        is_less
    }

    fn failure_of(&mut self, script: &Script) -> Option<Failure> {
        if self.budget == 0 {
            return None;
        }
        self.budget = self.budget.saturating_sub(script.ticks + COST_OF_START);
        // Drawing is slow, and only needed near the end of a script that fails in it.
        let in_draw = self.failure.fault == Fault::PanicInDraw;
        let draws = |tick| in_draw && tick + 2 * GRACE > script.ticks;
        play(&mut *(self.start)().ok()?, script, &draws).filter(|failure| failure.is_like(&self.failure))
    }
}

/// What shrinking lessens: the events first, then the length, and then how late the events come.
fn weight(script: &Script) -> (usize, u64, u64) {
    (script.events.len(), script.ticks, script.events.iter().map(|event| event.0).sum())
}

/// The ticks between an event and the one before it, or the first tick. It is 0 past the last event.
fn wait_before(script: &Script, index: usize) -> u64 {
    let previous = index.checked_sub(1).and_then(|previous| script.events.get(previous)).map_or(1, |event| event.0);
    script.events.get(index).map_or(0, |event| event.0 - previous)
}

fn without(script: &Script, range: Range<usize>, with_their_time: bool) -> Script {
    let time = script.events[range.end - 1].0 - script.events[range.start].0 + wait_before(script, range.start);
    let mut script = script.clone();
    script.events.drain(range.clone());
    if with_their_time { advanced(script, range.start, time) } else { script }
}

/// Moves the events from `first` on, and the end, earlier by so many ticks.
fn advanced(mut script: Script, first: usize, ticks: u64) -> Script {
    script.events[first..].iter_mut().for_each(|event| event.0 -= ticks);
    script.ticks -= ticks;
    script
}
