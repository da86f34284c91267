//! When each frame of a clip shows.
//!
//! The frames are unrolled into the *slots* of one *lap*: a ping-pong of 0, 1, 2 has the slots 0, 1, 2, 1. A *step*
//! is a slot counted on through the laps.

use super::time_base::TimeBase;
use super::{Direction, Repeat};
use crate::error::{Error, Result};
use crate::time::Span;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Schedule {
    pub time_base: TimeBase,
    /// When each slot starts, and then when the lap ends.
    starts: Vec<i128>,
    frames: usize,
    reversed: bool,
    bounces: bool,
    /// `None` if it plays for ever.
    pub end: Option<End>,
}

/// Where a clip comes to rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct End {
    pub lap: u32,
    pub slot: usize,
    /// From the start of the first lap to the end of that slot.
    pub time: i128,
}

impl Schedule {
    pub fn new(durations: &[Span], direction: Direction, repeat: Repeat) -> Result<Self> {
        let frames = durations.len();
        if frames == 0 {
            return Err(Error::invalid("it has no frames").with_cure("give it at least one"));
        }
        let time_base = TimeBase::fitting(durations.iter().copied());
        let bounces = frames > 1 && matches!(direction, Direction::PingPong | Direction::PingPongReverse);
        let reversed = matches!(direction, Direction::Reverse | Direction::PingPongReverse);
        let slots = if bounces { 2 * frames - 2 } else { frames };
        let mut schedule =
            Self { time_base, starts: Vec::with_capacity(slots + 1), frames, reversed, bounces, end: None };

        let mut time = 0;
        schedule.starts.push(time);
        for slot in 0..slots {
            let frame = schedule.frame(slot);
            let length = time_base.measure(durations[frame]).map_err(|error| error.at(format!("frame {frame}")))?;
            time = time_base.check(time + length)?;
            schedule.starts.push(time);
        }
        if time == 0 {
            return Err(Error::invalid("every frame lasts no time").with_cure("give at least one a duration above 0"));
        }
        if let Repeat::Times(passes) = repeat.checked()? {
            let (lap, slot) = match (bounces, passes % 2) {
                (false, _) => (passes - 1, frames - 1),
                (true, 0) => (passes / 2, 0),
                (true, _) => (passes / 2, frames - 1),
            };
            let time = time.saturating_mul(lap.into()).saturating_add(schedule.start(slot + 1));
            schedule.end = Some(End { lap, slot, time });
        }
        Ok(schedule)
    }

    #[inline]
    pub fn slots(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn start(&self, slot: usize) -> i128 {
        self.starts[slot]
    }

    #[inline]
    pub fn lap_length(&self) -> i128 {
        self.starts[self.slots()]
    }

    /// The whole clip, or one lap of an endless one.
    pub fn length(&self) -> i128 {
        self.end.map_or(self.lap_length(), |end| end.time)
    }

    /// The frame that a slot shows.
    #[inline]
    pub fn frame(&self, slot: usize) -> usize {
        let outward = if slot < self.frames { slot } else { 2 * self.frames - 2 - slot };
        if self.reversed { self.frames - 1 - outward } else { outward }
    }

    /// The slot on which a ping-pong starts back.
    pub fn turning_slot(&self) -> Option<usize> {
        self.bounces.then(|| self.frames % self.slots())
    }

    /// Whether a step is the closing frame of a ping-pong that ends where it began, which starts no new lap.
    pub fn closes(&self, step: i64) -> bool {
        self.bounces && self.end.is_some_and(|end| end.slot == 0 && self.step(end.lap.into(), 0) == step)
    }

    /// Whether the frames are counting down at a step.
    pub fn descends(&self, step: i64) -> bool {
        self.reversed != (self.slot_of(step) >= self.frames || self.closes(step))
    }

    #[inline]
    pub fn step(&self, lap: i64, slot: usize) -> i64 {
        lap * self.slots() as i64 + slot as i64
    }

    #[inline]
    pub fn slot_of(&self, step: i64) -> usize {
        step.rem_euclid(self.slots() as i64) as usize
    }

    /// Where an endless clip stops to let another follow.
    pub fn end_of_lap(&self) -> End {
        End { lap: 0, slot: self.slots() - 1, time: self.lap_length() }
    }

    /// The slot that shows at a time within a lap. It is never one of no length.
    #[inline]
    pub fn slot_at(&self, time: i128) -> usize {
        self.starts.partition_point(|&start| start <= time) - 1
    }

    pub fn frame_at(&self, tick: u64) -> usize {
        let time = self.time_base.ticks(tick);
        self.frame(match self.end {
            Some(end) if time >= end.time => end.slot,
            _ => self.slot_at(time % self.lap_length()),
        })
    }
}
