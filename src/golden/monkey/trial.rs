//! One run of a game, watched for a failure.

use crate::error::Result;
use crate::game::{Game, InputEvent, Runner, Setup};
use crate::geometry::Size;
use crate::golden::panics::catch_quietly;
use std::cell::Cell;

/// All the input of a run.
#[derive(Clone, Default)]
pub(super) struct Script {
    /// In order of their ticks.
    pub events: Vec<(u64, InputEvent)>,
    pub ticks: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fault {
    Panic,
    PanicInDraw,
    Error,
    Invariant,
}

pub(super) struct Failure {
    pub fault: Fault,
    pub tick: u64,
    pub message: String,
    /// Where in the source it panicked, if it did.
    pub place: String,
}

impl Failure {
    /// Whether both come from one bug. The numbers in a message often depend on how the game got there.
    pub fn is_like(&self, other: &Self) -> bool {
        let words = |failure: &Self| failure.message.replace(|c: char| c.is_ascii_digit() || c == '-', "");
        self.fault == other.fault
            && self.place == other.place
            && (!self.place.is_empty() || words(self) == words(other))
    }
}

/// A game and its invariants, of whatever type.
pub(super) trait Trial {
    fn size(&self) -> Size;
    fn is_running(&self) -> bool;
    /// The text of a replay of `script`, for this game's seed, size and saved data.
    fn replay_text(&self, script: &Script) -> String;
    /// Runs one tick with these events, and checks the invariants.
    fn step(&mut self, events: &[(u64, InputEvent)], draws: bool) -> Option<Failure>;
}

pub(super) type Start<'a> = dyn FnMut() -> Result<Box<dyn Trial + 'a>> + 'a;

pub(super) struct Playing<'a, G> {
    runner: Runner<G>,
    invariants: &'a dyn Fn(&G),
}

impl<'a, G: Game> Playing<'a, G> {
    pub fn new(
        setup: Setup,
        new_game: impl FnOnce(&mut Setup) -> Result<G>,
        invariants: &'a dyn Fn(&G),
    ) -> Result<Self> {
        Ok(Self { runner: Runner::new(setup, new_game)?, invariants })
    }
}

impl<G: Game> Trial for Playing<'_, G> {
    fn size(&self) -> Size {
        self.runner.size()
    }

    fn is_running(&self) -> bool {
        self.runner.is_running()
    }

    fn replay_text(&self, script: &Script) -> String {
        self.runner.script(&script.events, script.ticks)
    }

    fn step(&mut self, events: &[(u64, InputEvent)], draws: bool) -> Option<Failure> {
        events.iter().for_each(|&(_, event)| self.runner.push(event));
        // What a panic would mean, at the point that has been reached.
        let fault = Cell::new(Fault::Panic);
        let outcome = catch_quietly(|| {
            self.runner.step()?;
            fault.set(Fault::Invariant);
            (self.invariants)(self.runner.game());
            fault.set(Fault::PanicInDraw);
            if draws {
                self.runner.frame();
            }
            Result::Ok(())
        });
        let (fault, message, place) = match outcome {
            Ok(Ok(())) => return None,
            Ok(Err(error)) => (Fault::Error, error.to_string(), String::new()),
            Err(panic) => (fault.get(), panic.message, panic.place),
        };
        Some(Failure { fault, tick: self.runner.ticks(), message, place })
    }
}

/// Plays a script from the start of a game, and draws the ticks that `draws` picks.
pub(super) fn play(trial: &mut dyn Trial, script: &Script, draws: &dyn Fn(u64) -> bool) -> Option<Failure> {
    let mut waiting = script.events.as_slice();
    for tick in 1..=script.ticks {
        let due;
        (due, waiting) = waiting.split_at(waiting.partition_point(|event| event.0 <= tick));
        let failure = trial.step(due, draws(tick));
        if failure.is_some() || !trial.is_running() {
            return failure;
        }
    }
    None
}
