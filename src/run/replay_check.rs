//! What is done when a run departs from the replay that it plays.

use super::flags::Flags;
use crate::error::{Error, Result};
use crate::game::{Departure, Departures, Replay};
use crate::golden::blessing_requested;
use crate::host::say;

const CURE: &str = "if the game is right, play the replay with CELBLIT_BLESS=1 to refresh its checksums";

pub(super) struct ReplayCheck {
    response: Response,
    told: Option<Departure>,
}

#[derive(Clone, Copy, PartialEq)]
enum Response {
    /// Says so, and succeeds.
    Tell,
    /// Ends with an error, for `--verify`.
    Fail,
    /// Refreshes the replay's checksums.
    Bless,
}

impl ReplayCheck {
    pub fn new(flags: &Flags) -> Result<Self> {
        let response = match flags.replay {
            Some(_) if flags.verify => Response::Fail,
            Some(_) if blessing_requested()? => Response::Bless,
            _ => Response::Tell,
        };
        if flags.verify && flags.replay.as_ref().is_some_and(|replay| !replay.has_checksums()) {
            say(format_args!("the replay has no checksums to verify; play it with --record, and verify that file"));
        }
        Ok(Self { response, told: None })
    }

    pub fn watch(&mut self, departures: &Departures) {
        let departure = departures.summary();
        if self.response == Response::Tell && std::mem::replace(&mut self.told, departure) != departure {
            departure.inspect(|departure| say(format_args!("{departure}; {CURE}")));
        }
    }

    /// `game_ended` is the tick on which the game quit or failed, if it did.
    pub fn settle(&mut self, replay: &Replay, departures: &Departures, game_ended: Option<u64>) -> Result<()> {
        self.watch(departures);
        let length = replay.ticks();
        let early_end = game_ended.filter(|&tick| tick < length && !(replay.is_cut_short() && self.verifies()));
        let early_end = early_end.map(|tick| format!("the game ended on tick {tick} of the replay's {length}"));
        if self.verifies() {
            let departure = departures.summary().map(|departure| Error::invalid(departure).with_cure(CURE));
            let error = departure.or(early_end.map(Error::invalid));
            return error.map_or(Ok(()), |error| Err(replay.file().into_iter().fold(error, Error::in_file)));
        }
        early_end.inspect(|message| say(format_args!("{message}")));
        if let Some(file) = replay.file().filter(|_| self.response == Response::Bless && !departures.is_empty()) {
            Replay::refresh(file, departures)?;
            say(format_args!("refreshed {} of the replay's checksums", departures.len()));
        }
        Ok(())
    }

    fn verifies(&self) -> bool {
        self.response == Response::Fail
    }
}
