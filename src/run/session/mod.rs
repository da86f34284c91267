//! One run of a game, with the files that its flags ask for. `pump.rs` has its turn against a host.

mod pump;
#[cfg(test)]
mod tests;

use super::Config;
use super::flags::Flags;
use super::outputs::Outputs;
use super::replay_check::ReplayCheck;
use super::stats::Stats;
use crate::error::{Error, Result};
use crate::game::{Game, InputEvent, Replay, Runner, Setup};
use crate::geometry::Size;
use crate::host::say;
use pump::Live;
use std::path::PathBuf;

pub(super) struct Session<G> {
    runner: Runner<G>,
    live: Live,
    stats: Stats,
    outputs: Outputs,
    replay_check: ReplayCheck,
    last_tick: Option<u64>,
    /// The first error, which the run ends with.
    failure: Option<Error>,
    /// Whether a capture has failed, which ends the run.
    aborted: bool,
    /// Whether the window has been closed, or something has happened that counts as that.
    closing: bool,
}

impl<G: Game> Session<G> {
    pub fn start(
        config: &Config,
        flags: &Flags,
        setup: Setup,
        new_game: impl FnOnce(&mut Setup) -> Result<G>,
    ) -> Result<Self> {
        let replay_check = ReplayCheck::new(flags)?;
        let outputs = Outputs::create(flags)?;
        let mut runner = Runner::new(setup, new_game)?;
        flags.record.iter().try_for_each(|path| runner.record(path))?;
        if flags.debug {
            runner.keep_history();
        }
        Ok(Self {
            live: Live::new(config, flags, runner.saved().clone()),
            runner,
            stats: Stats::new(flags.stats),
            outputs,
            replay_check,
            last_tick: flags.ticks,
            failure: None,
            aborted: false,
            closing: false,
        })
    }

    pub fn size(&self) -> Size {
        self.runner.size()
    }

    pub fn ticks(&self) -> u64 {
        self.runner.ticks()
    }

    /// How long the flags or the replay say that the run is.
    pub fn planned_ticks(&self) -> Option<u64> {
        self.last_tick.or(self.runner.replay().map(Replay::ticks))
    }

    /// Where the last frame will be saved: at `path`, unless the flags name another.
    pub fn screenshot_or(&mut self, path: PathBuf) -> PathBuf {
        self.outputs.screenshot.get_or_insert(path).clone()
    }

    /// Whether there is another tick to run.
    pub fn goes_on(&self) -> bool {
        self.runner.is_running() && !self.is_cut_off()
    }

    /// Makes the next tick the last, as closing the window does.
    pub fn close(&mut self) {
        if !std::mem::replace(&mut self.closing, true) {
            self.runner.seek(self.runner.latest_tick());
            self.runner.push(InputEvent::Close);
        }
    }

    /// Adds the checksum of the present picture to the recording, which the player can take at any moment.
    #[cfg(celblit_web)]
    pub fn checksum_frame(&mut self) {
        if !self.runner.is_in_the_past() {
            self.runner.note_frame();
        }
    }

    /// Runs a tick that nobody watches.
    pub fn step_unseen(&mut self) {
        self.step();
        // These pictures can still be timed, and the crash that cut a replay short may be in `draw`.
        if self.stats.is_on() || self.runner.replay().is_some_and(Replay::is_cut_short) {
            self.draw();
        }
    }

    /// Completes every file, even after an error: the last picture of a game that failed is worth having.
    pub fn finish(mut self) -> Result<()> {
        self.runner.seek(self.runner.latest_tick());
        self.stats.report();
        let game_ended = (!self.runner.is_running()).then_some(self.runner.ticks());
        let departures = self.runner.departures();
        let settled =
            self.runner.replay().map_or(Ok(()), |replay| self.replay_check.settle(replay, departures, game_ended));
        let recorded = self.runner.finish();
        let saved =
            if self.outputs.wants_last_frame() { self.outputs.take_last_frame(self.runner.frame()) } else { Ok(()) };
        let captured = self.outputs.finish();
        self.failure.map_or(Ok(()), Err).and(settled).and(recorded).and(saved).and(captured)
    }

    fn is_cut_off(&self) -> bool {
        self.aborted || self.last_tick.is_some_and(|last| self.runner.ticks() >= last)
    }

    fn step(&mut self) {
        let is_new = !self.runner.is_in_the_past();
        let since = self.stats.start();
        let outcome = self.runner.step();
        self.stats.update.add(since);
        match outcome {
            Ok(()) => {}
            Err(error) if self.runner.is_running() => {
                say(format_args!("{error}; the game goes on, and its recording stops here"));
                self.failure.get_or_insert(error);
            }
            // The game's own error matters more than that of a recording, which has been told already.
            Err(error) => self.failure = Some(error),
        }
        self.replay_check.watch(self.runner.departures());
        if is_new && let Err(error) = self.capture() {
            self.failure.get_or_insert(error);
            self.aborted = true;
        }
    }

    fn capture(&mut self) -> Result<()> {
        #[cfg(feature = "sound")]
        if self.outputs.captures_sound(self.runner.ticks()) {
            return self.outputs.capture_sound(self.runner.samples());
        }
        if !self.outputs.captures_frame(self.runner.ticks()) {
            return Ok(());
        }
        self.draw();
        self.outputs.capture_frame(self.runner.frame())
    }

    /// Has the runner draw now, so that the time is counted as drawing.
    fn draw(&mut self) {
        let since = self.stats.start().filter(|_| !self.runner.is_drawn());
        self.runner.frame();
        self.stats.draw.add(since);
    }
}
