//! One turn of the loop: input in, the ticks that are due, and a picture out. Every host is driven by this.

use super::Session;
use crate::error::Result;
use crate::game::{Game, InputEvent, SavedData};
use crate::host::{Host, Screen, say};
use crate::run::Config;
use crate::run::controls::Controls;
use crate::run::debugger::{Debugger, Status};
use crate::run::flags::Flags;
use crate::run::outputs::numbered_path;
use std::time::Duration;

/// After so many turns with no input and no change in the picture, the game counts as idle.
const IDLE_AFTER: u64 = 60;
/// An idle game is drawn on one turn in so many. Drawing the same picture and comparing it is nearly all that it costs.
const IDLE_PERIOD: u64 = 3;

/// The part of a session that only a run in real time has a use for.
pub(super) struct Live {
    controls: Controls,
    debugger: Option<Debugger>,
    /// The host's time at the start of the last turn.
    last_turn: Option<Duration>,
    /// Whether the game's input is that of the player's devices, as it is not in a replay or after going back.
    player_in_control: bool,
    /// The turns since the last input, or the last picture that had to be sent.
    still_turns: u64,
    /// What the host has been given so far.
    stored: SavedData,
    title: String,
    #[cfg_attr(not(feature = "sound"), expect(dead_code))]
    muted: bool,
    /// What the names of screenshots and branches start with.
    pub file_stem: String,
}

impl Live {
    pub fn new(config: &Config, flags: &Flags, saved: SavedData) -> Self {
        Self {
            controls: Controls::new(config),
            debugger: flags.debug.then(|| Debugger::new(flags.from > 0)),
            last_turn: None,
            player_in_control: flags.replay.is_none(),
            still_turns: 0,
            stored: saved,
            muted: flags.mute,
            title: config.style.title.clone(),
            file_stem: config.file_stem(),
        }
    }
}

impl<G: Game> Session<G> {
    /// Does one turn, and never blocks. It tells how long it is until the next is due, or `None` if the run is over.
    pub fn pump(&mut self, host: &mut dyn Host) -> Option<Duration> {
        let now = host.now();
        // The first turn shows tick 0, however long the screen took to open.
        let elapsed = now.saturating_sub(self.live.last_turn.replace(now).unwrap_or(now));
        self.runner.set_reloading(true);
        let heard = self.take_input(host);
        self.close_on_error(heard);
        let due = self.runner.ticks_due(elapsed);
        for _ in 0..self.obey_debugger(due) {
            if self.goes_on() && !self.step_live(host) {
                break;
            }
        }
        let shown = self.show(host.screen());
        self.close_on_error(shown);
        self.stats.report_each_second();
        let busy = host.now().saturating_sub(now);
        (!self.is_over()).then(|| self.runner.until_next_tick().saturating_sub(busy))
    }

    /// The debugger stays open on a game that a replay or an error has ended, as that is the moment to look at.
    pub fn is_over(&self) -> bool {
        let is_worth_a_look = self.failure.is_some() || !self.live.player_in_control;
        let stays_open = self.live.debugger.is_some() && is_worth_a_look && !self.closing;
        self.is_cut_off() || !self.runner.is_running() && !stays_open
    }

    /// A host that has failed still lets the game close, and its files be completed.
    fn close_on_error(&mut self, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.failure.get_or_insert(error);
            self.close();
        }
    }

    fn take_input(&mut self, host: &mut dyn Host) -> Result<()> {
        self.settle_control();
        let heard = host.drain_events(&mut |event| {
            self.live.still_turns = 0;
            let (status, size) = (self.status(), self.size());
            if event == InputEvent::Close {
                self.close();
            } else if self.live.controls.hear(event)
                && self.live.debugger.as_mut().is_none_or(|debugger| debugger.hear(event, status, size))
            {
                self.runner.push(event);
            }
        });
        if std::mem::take(&mut self.live.controls.screenshot_wanted) {
            self.save_screenshot();
        }
        heard
    }

    /// Does what the debugger's keys have asked for, and tells how many ticks to run where the clock says `due`.
    fn obey_debugger(&mut self, due: u32) -> u32 {
        let status = self.status();
        let Some(debugger) = self.live.debugger.as_mut().filter(|_| !self.closing) else { return due };
        let orders = debugger.orders(due, status);
        if let Some(tick) = orders.seek {
            let since = self.stats.start();
            self.runner.seek(tick);
            self.draw();
            self.stats.jump.add(since);
        }
        if orders.take_over && self.runner.is_running() {
            self.take_over();
        }
        self.settle_control();
        // Scrubbing past what has been played of a replay plays on to there, a few seconds of it in each turn.
        let unplayed = orders.seek.map_or(0, |tick| tick.saturating_sub(self.runner.ticks()));
        orders.ticks + unplayed.min(600) as u32
    }

    fn take_over(&mut self) {
        let path = numbered_path(&self.live.file_stem, "branch", "replay");
        match self.runner.branch(&path) {
            Ok(()) => say(format_args!("recording from tick {} in {}", self.ticks(), path.display())),
            Err(error) => say(format_args!("{error}")),
        }
    }

    /// Runs a tick, and tells whether more may follow in this turn.
    fn step_live(&mut self, host: &mut dyn Host) -> bool {
        let was_in_the_past = self.runner.is_in_the_past();
        let was_replaying = self.runner.is_replaying();
        self.step();
        #[cfg(feature = "sound")]
        if self.runner.has_played() && !self.live.muted && self.live.debugger.as_ref().is_none_or(Debugger::is_audible)
        {
            host.play(self.runner.tick_samples());
        }
        if !was_in_the_past && *self.runner.saved() != self.live.stored {
            host.store(self.runner.saved().changes_since(&self.live.stored));
            self.live.stored.clone_from(self.runner.saved());
        }
        self.settle_control();
        let reached_the_end = (was_replaying || was_in_the_past) && self.runner.hears_input();
        if reached_the_end && !was_in_the_past && self.runner.is_running() {
            say(format_args!("the replay ended on tick {}, and the controls are yours", self.ticks()));
        }
        let Some(debugger) = self.live.debugger.as_mut().filter(|_| reached_the_end && !self.closing) else {
            return true;
        };
        debugger.pause();
        false
    }

    /// Gives the game the player's devices, if it has just stopped taking its input from elsewhere.
    fn settle_control(&mut self) {
        let hears_input = self.runner.hears_input();
        if self.runner.is_running() && !std::mem::replace(&mut self.live.player_in_control, hears_input) && hears_input
        {
            self.live.controls.hand_over(&mut |event| self.runner.push(event));
        }
    }

    fn show(&mut self, screen: &mut dyn Screen) -> Result<()> {
        self.pass_on_requests(screen);
        self.live.still_turns += 1;
        // The input of a replay does not come from the host, so a game that plays one is never taken for idle.
        let is_idle = self.live.still_turns > IDLE_AFTER && self.live.player_in_control;
        if !screen.is_visible() || is_idle && !self.live.still_turns.is_multiple_of(IDLE_PERIOD) {
            return Ok(());
        }
        self.draw();
        let status = self.status();
        let since = self.stats.start();
        let sent = match &mut self.live.debugger {
            Some(debugger) => {
                let input = self.runner.input().clone();
                screen.present(debugger.overlaid(self.runner.frame(), status, &input))?
            }
            None => screen.present(self.runner.frame().into())?,
        };
        if sent {
            self.stats.present.add(since);
            self.live.still_turns = 0;
        }
        Ok(())
    }

    fn pass_on_requests(&mut self, screen: &mut dyn Screen) {
        let requests = self.runner.requests();
        let toggled = std::mem::take(&mut requests.toggle_fullscreen)
            != std::mem::take(&mut self.live.controls.fullscreen_toggled);
        let wanted = requests.fullscreen.take().unwrap_or(screen.is_fullscreen()) != toggled;
        if wanted != screen.is_fullscreen() {
            screen.set_fullscreen(wanted);
        }
        if let Some(title) = requests.title.as_ref().filter(|&title| *title != self.live.title) {
            self.live.title.clone_from(title);
            screen.set_title(title);
        }
    }

    fn status(&self) -> Status {
        let latest = self.runner.latest_tick();
        Status {
            tick: self.runner.ticks(),
            latest,
            length: self.runner.replay().map_or(0, |replay| replay.ticks()).max(latest),
            can_rewind: self.runner.can_rewind(),
            running: self.runner.is_running(),
            hears_input: self.runner.hears_input(),
            departure: self.runner.departures().summary(),
        }
    }

    fn save_screenshot(&mut self) {
        let path = numbered_path(&self.live.file_stem, "screenshot", "png");
        match self.runner.frame().save_png(&path) {
            Ok(()) => say(format_args!("saved {}", path.display())),
            Err(error) => say(format_args!("{error}")),
        }
    }
}
