//! A place in a replay, and how the checksums have compared so far.

use super::{Checksum, Departures, Replay};
use crate::error::{Error, Result};
use crate::game::InputEvent;
use crate::geometry::Size;

pub(in crate::game) struct Player {
    replay: Replay,
    events_played: usize,
    checksums_compared: usize,
    states_passed: usize,
    departures: Departures,
}

impl Player {
    /// It is an error if the replay was made on a screen of another size, as its mouse would point elsewhere.
    pub fn new(replay: Replay, screen: Size) -> Result<Self> {
        if let Some(size) = replay.size.filter(|&size| size != screen) {
            let error = Error::invalid(format!("the replay is of a {size} screen, but the game asks for {screen}"))
                .with_cure("record it again, or remove its `size` line");
            return Err(replay.file.iter().fold(error, Error::in_file));
        }
        Ok(Self { replay, events_played: 0, checksums_compared: 0, states_passed: 0, departures: Departures::NONE })
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    pub fn events_until(&mut self, tick: u64) -> impl Iterator<Item = InputEvent> {
        let waiting = &self.replay.events[self.events_played..];
        let due = waiting.iter().take_while(|(at, _)| *at <= tick).count();
        self.events_played += due;
        waiting[..due].iter().map(|&(_, event)| event)
    }

    /// Whether the picture of this tick is to be passed to `compare_frame`.
    pub fn checks(&self, tick: u64) -> bool {
        self.replay.checksums.get(self.checksums_compared).is_some_and(|next| next.tick == tick)
    }

    pub fn compare_frame(&mut self, crc: u32) {
        let recorded = self.replay.checksums[self.checksums_compared];
        if recorded.crc != crc {
            self.departures.frames.push(Checksum { crc, ..recorded });
        }
        self.checksums_compared += 1;
    }

    pub fn compare_state(&mut self, tick: u64, found: u16) {
        let states = &self.replay.states;
        self.states_passed += states[self.states_passed..].iter().take_while(|&&(at, _)| at < tick).count();
        if let Some(&(_, recorded)) = states.get(self.states_passed).filter(|&&(at, _)| at == tick) {
            self.departures.state_compared = true;
            if recorded != found {
                self.departures.states.push((tick, found));
            }
        }
    }

    pub fn departures(&self) -> &Departures {
        &self.departures
    }
}
