//! How a run differs from the replay that it plays.

use super::Checksum;
use std::fmt;

/// The checksums found so far that differ from the replay's, in order of their ticks.
#[derive(Clone, Debug)]
pub(crate) struct Departures {
    pub(super) frames: Vec<Checksum>,
    pub(super) states: Vec<(u64, u16)>,
    /// Whether the replay and the game both have a checksum of the state, so that there was one to compare.
    pub(super) state_compared: bool,
}

impl Departures {
    pub const NONE: Self = Self { frames: Vec::new(), states: Vec::new(), state_compared: false };

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn len(&self) -> usize {
        self.frames.len() + self.states.len()
    }

    pub fn of_picture(&self) -> Option<u64> {
        self.frames.first().map(|found| found.tick)
    }

    pub fn of_state(&self) -> Option<u64> {
        self.states.first().map(|&(tick, _)| tick)
    }

    /// The gravest so far.
    pub fn summary(&self) -> Option<Departure> {
        let of_picture = if self.state_compared { Departure::OnlyPicture } else { Departure::Picture };
        self.of_state().map(Departure::Game).or(self.of_picture().map(of_picture))
    }
}

/// What departs from a replay, and on which tick that was first seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Departure {
    /// The game's state.
    Game(u64),
    /// The picture, while the state is as it was recorded.
    OnlyPicture(u64),
    /// The picture. Nothing is known of the state.
    Picture(u64),
}

impl fmt::Display for Departure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Game(tick) => write!(f, "the game departs at tick {tick}"),
            Self::OnlyPicture(tick) => write!(f, "only the picture differs, from tick {tick}"),
            Self::Picture(tick) => write!(f, "the picture departs from the replay's checksum on tick {tick}"),
        }
    }
}
