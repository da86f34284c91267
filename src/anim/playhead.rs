//! A place in a clip, and moving it by any amount.

use super::event::Trip;
use super::schedule::{End, Schedule};
use super::time_base::scale;

#[derive(Clone, Copy, Debug)]
pub(super) struct Playhead {
    /// From the start of the lap.
    pub time: i128,
    /// Always 0 in an endless clip.
    lap: u32,
    slot: u32,
    pub rest: Option<Rest>,
}

/// Which end a finished clip rests at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rest {
    Start,
    End,
}

impl Playhead {
    /// The place so long after the start, or the end if that comes first.
    pub fn at(schedule: &Schedule, time: i128) -> Self {
        match schedule.end {
            Some(end) if time >= end.time => Self::at_end(schedule, end),
            _ => Self::wrapped(schedule, time).0,
        }
    }

    fn at_end(schedule: &Schedule, end: End) -> Self {
        Self { time: schedule.start(end.slot + 1), lap: end.lap, slot: end.slot as u32, rest: Some(Rest::End) }
    }

    /// The place at a time that is not past the end, and its step.
    #[inline]
    fn wrapped(schedule: &Schedule, time: i128) -> (Self, i64) {
        let length = schedule.lap_length();
        let (lap, time) = if (0..length).contains(&time) {
            (0, time)
        } else if (length..2 * length).contains(&time) {
            (1, time - length)
        } else {
            // Nobody can read as many events as this limit drops.
            let most = i128::from(i64::MAX / 4 / schedule.slots() as i64);
            (time.div_euclid(length).clamp(-most, most) as i64, time.rem_euclid(length))
        };
        let slot = schedule.slot_at(time);
        let kept_lap = if schedule.end.is_some() { lap as u32 } else { 0 };
        (Self { time, lap: kept_lap, slot: slot as u32, rest: None }, schedule.step(lap, slot))
    }

    #[inline]
    pub fn slot(self) -> usize {
        self.slot as usize
    }

    #[inline]
    pub fn step(self, schedule: &Schedule) -> i64 {
        schedule.step(self.lap.into(), self.slot())
    }

    #[inline]
    pub fn elapsed(self, schedule: &Schedule) -> i128 {
        if self.lap == 0 {
            self.time
        } else {
            self.time.saturating_add(schedule.lap_length().saturating_mul(self.lap.into()))
        }
    }

    /// The place as far through a lap of another clip.
    pub fn in_phase(self, old: &Schedule, new: &Schedule) -> Self {
        match (self.rest, new.end) {
            (Some(Rest::End), Some(end)) => return Self::at_end(new, end),
            (Some(Rest::Start), Some(_)) => return Self { rest: self.rest, ..Self::at(new, 0) },
            _ => {}
        }
        let time = scale(self.time, new.lap_length(), old.lap_length());
        let last_lap = new.end.map_or(0, |end| end.lap);
        Self::at(new, Self { time, lap: self.lap.min(last_lap), ..self }.elapsed(new))
    }

    /// The usual move: within the slot, or into the next of the same lap. Any other is left to [`Playhead::travel`].
    ///
    /// Which of the two it is never decides a branch, as in a crowd that cannot be predicted.
    #[inline]
    pub fn creep(&mut self, schedule: &Schedule, delta: i128) -> Option<Trip> {
        let (time, from) = (self.time + delta, self.step(schedule));
        let crossed = time >= schedule.start(self.slot() + 1);
        let slot = self.slot() + usize::from(crossed);
        let exists = slot < schedule.slots() && schedule.end.is_none_or(|end| self.lap < end.lap || slot <= end.slot);
        if !exists || self.rest.is_some() || time <= schedule.start(self.slot()) || time >= schedule.start(slot + 1) {
            return None;
        }
        (self.time, self.slot) = (time, slot as u32);
        Some(Trip { from, to: from + i64::from(crossed), ..Trip::default() })
    }

    /// Moves by `delta`, stopping at `end`. Returns the way it went, and the time left over if it got there.
    #[inline]
    pub fn travel(&mut self, schedule: &Schedule, delta: i128, end: Option<End>) -> (Trip, Option<i128>) {
        let (from, rested) = (self.step(schedule), self.rest);
        let time = self.elapsed(schedule).saturating_add(delta);
        let (mut to, mut leftover) = (from, None);
        match end {
            _ if delta == 0 => {}
            Some(end) if time >= end.time => {
                *self = Self::at_end(schedule, end);
                (to, leftover) = (self.step(schedule), Some(time - end.time));
            }
            _ if time <= 0 && schedule.end.is_some() => {
                (*self, to) = Self::wrapped(schedule, 0);
                self.rest = Some(Rest::Start);
            }
            _ => (*self, to) = Self::wrapped(schedule, time),
        }
        (Trip { from, to, finished: self.rest.is_some() && self.rest != rested, ..Trip::default() }, leftover)
    }
}
