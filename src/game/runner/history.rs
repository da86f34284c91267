//! Going back in time, for the debugger.
//!
//! A game is exact, so any tick can be had again from an earlier copy of the game and the input since. The history
//! keeps all the input, and copies that are spread evenly over the run.

use super::Runner;
use super::world::World;
use crate::error::Result;
use crate::game::replay::{Entry, Recorder};
use crate::game::{Game, InputEvent};
use std::path::Path;

/// With more copies than this, every other one is dropped, so that memory stays bounded however long the run is.
const MOST_SNAPSHOTS: usize = 256;
const FIRST_SPACING: u64 = 15;

pub(super) struct History<G> {
    /// What a recording would hold, in order.
    journal: Vec<(u64, Entry)>,
    /// The world on every `spacing`th tick from 0, or none if the game cannot be copied.
    snapshots: Vec<World<G>>,
    spacing: u64,
    /// The last tick that has been played.
    latest: u64,
}

impl<G> History<G> {
    pub fn note(&mut self, tick: u64, entry: Entry) {
        self.journal.push((tick, entry));
    }

    fn events_of(&self, tick: u64) -> impl Iterator<Item = InputEvent> {
        let from = self.journal.partition_point(|&(at, _)| at < tick);
        self.journal[from..].iter().take_while(move |&&(at, _)| at == tick).filter_map(|&(_, entry)| match entry {
            Entry::Event(event) => Some(event),
            Entry::State(_) | Entry::Frame(_) => None,
        })
    }
}

impl<G: Game> History<G> {
    /// Takes note of a tick that has been played for the first time.
    pub fn reach(&mut self, world: &World<G>) {
        self.latest = world.ticks;
        if world.ticks.is_multiple_of(self.spacing) {
            self.snapshots.extend(world.snapshot());
        }
        if self.snapshots.len() > MOST_SNAPSHOTS {
            self.spacing *= 2;
            self.snapshots.retain(|snapshot| snapshot.ticks.is_multiple_of(self.spacing));
        }
    }
}

impl<G: Game> Runner<G> {
    /// Starts keeping the history. Call it at tick 0.
    pub(crate) fn keep_history(&mut self) {
        let mut history = History { journal: Vec::new(), snapshots: Vec::new(), spacing: FIRST_SPACING, latest: 0 };
        history.journal.extend(self.state.map(|state| (0, Entry::State(state))));
        history.reach(&self.world);
        self.history = Some(history);
    }

    /// Goes to a tick that has been played, or as near to it as it can.
    pub(crate) fn seek(&mut self, tick: u64) {
        let Some(history) = &self.history else { return };
        let tick = tick.min(history.latest);
        let nearest = history.snapshots.iter().rfind(|snapshot| snapshot.ticks <= tick);
        let useful = nearest.filter(|snapshot| tick < self.world.ticks || snapshot.ticks > self.world.ticks);
        if let Some(world) = useful.and_then(World::snapshot) {
            self.world = world;
            self.drawn = false;
        }
        while self.world.ticks < tick {
            self.repeat_tick();
        }
    }

    /// Plays the next tick of the history again. It is neither recorded nor checked a second time.
    pub(super) fn repeat_tick(&mut self) {
        self.world.begin_tick();
        let tick = self.world.ticks;
        for event in self.history.iter().flat_map(|history| history.events_of(tick)) {
            self.world.input.apply(event);
        }
        // Any error was returned when the tick was first played.
        let _ = self.update();
    }

    /// Forgets what came after this tick, leaves any replay, and records the run from its start and onwards to `path`.
    /// A recording that was being made is ended whole.
    pub(crate) fn branch(&mut self, path: &Path) -> Result<()> {
        let Some(history) = &mut self.history else { return Ok(()) };
        let now = self.world.ticks;
        let kept = history.journal.partition_point(|&(tick, _)| tick <= now);
        let mut recorder = Recorder::create(path, &self.header)?;
        history.journal[..kept].iter().for_each(|&(tick, entry)| recorder.add(tick, entry));
        recorder.write(now)?;
        history.journal.truncate(kept);
        history.snapshots.retain(|snapshot| snapshot.ticks <= now);
        history.latest = now;
        self.player = None;
        self.queue.clear();
        self.recorder.replace(recorder).map_or(Ok(()), Recorder::finish)
    }
}

impl<G> Runner<G> {
    /// The last tick that has been played, which is later than `ticks` after going back.
    pub(crate) fn latest_tick(&self) -> u64 {
        self.history.as_ref().map_or(self.world.ticks, |history| history.latest)
    }

    pub(crate) fn is_in_the_past(&self) -> bool {
        self.world.ticks < self.latest_tick()
    }

    pub(crate) fn can_rewind(&self) -> bool {
        self.history.as_ref().is_some_and(|history| !history.snapshots.is_empty())
    }
}
