//! The one loop that windows, headless runs and tests share.

#[cfg(feature = "sound")]
mod audio;
mod history;
mod world;

use super::pacer::Pacer;
use super::replay::{self, CHECKSUM_PERIOD, Entry, Header, Player, Recorder};
use super::tick::Requests;
use super::{Departures, Game, Input, InputEvent, Replay, SavedData, Setup, StateChecksum};
use crate::color::Color;
use crate::draw::Framebuffer;
use crate::error::{Error, Result};
use crate::geometry::Size;
use history::History;
use std::collections::VecDeque;
use std::fmt;
use std::path::Path;
use std::time::Duration;
use world::World;

/// A game's loop without a window: push input, say how much time has passed, take the picture.
///
/// ```
/// use celblit::prelude::*;
/// use celblit::{InputEvent, Runner};
/// # struct Dot { x: f32 }
/// # impl Game for Dot {
/// #     fn update(&mut self, tick: &mut Tick) { self.x += tick.input().axis().x }
/// #     fn draw(&self, screen: &mut Framebuffer) { screen.set_pixel((self.x, 0), Color::WHITE) }
/// # }
/// let mut runner = Runner::new(Setup::default(), |_| Ok(Dot { x: 0.0 }))?;
/// runner.push(InputEvent::Down(Key::Right.into()));
/// assert_eq!(runner.advance(std::time::Duration::from_millis(50))?, 3);
/// assert_eq!(runner.frame().pixel((3, 0)), Some(Color::WHITE));
/// # Ok::<(), Error>(())
/// ```
pub struct Runner<G> {
    world: World<G>,
    header: Header,
    reloading: bool,
    requests: Requests,
    /// The checksum of the state on the latest tick, once the game has given one.
    state: Option<u16>,
    queue: VecDeque<InputEvent>,
    pacer: Pacer,
    screen: Framebuffer,
    /// Whether `screen` shows the game as it is now.
    drawn: bool,
    /// What `changed_frame` last gave.
    shown: Vec<Color>,
    /// Whether `screen` has been compared with `shown` since it was drawn.
    compared: bool,
    player: Option<Player>,
    recorder: Option<Recorder>,
    history: Option<History<G>>,
}

impl<G: Game> Runner<G> {
    /// Makes the game, and stands at tick 0.
    pub fn new(mut setup: Setup, new_game: impl FnOnce(&mut Setup) -> Result<G>) -> Result<Self> {
        let game = new_game(&mut setup)?;
        let Setup { seed, rng, assets, saved, size, replay, flags } = setup;
        if size.is_empty() {
            return Err(Error::invalid(format!("a {size} screen has no pixels")).with_cure("ask for at least 1x1"));
        }
        assets.limits().check_side(size).map_err(|error| error.at("the screen"))?;
        assets.limits().check_pixels(size.pixel_count()).map_err(|error| error.at("the screen"))?;
        let mut runner = Self {
            header: Header { seed, size, saved: saved.clone(), flags },
            world: World {
                game,
                ticks: 0,
                running: true,
                rng,
                saved,
                input: Input::new(),
                #[cfg(feature = "sound")]
                audio: audio::Audio::new(),
            },
            reloading: false,
            requests: Requests::default(),
            state: None,
            queue: VecDeque::with_capacity(64),
            pacer: Pacer::default(),
            screen: Framebuffer::opaque(size),
            drawn: false,
            shown: Vec::new(),
            compared: false,
            player: replay.map(|replay| Player::new(replay, size)).transpose()?,
            recorder: None,
            history: None,
        };
        runner.check_state();
        runner.check_frame();
        Ok(runner)
    }

    /// Queues a change of input for the next tick. While a replay plays, only [`InputEvent::Close`] is heard.
    pub fn push(&mut self, event: InputEvent) {
        if self.world.running && (event == InputEvent::Close || self.hears_input()) {
            // Recordings are shorter without the moves that no tick would see.
            self.queue.pop_back_if(|last| event.supersedes(*last));
            self.queue.push_back(event);
        }
    }

    /// Runs one tick, unless the game has ended. An error is the game's own, which ends it, or that of a recording
    /// that cannot be written, which does not.
    pub fn step(&mut self) -> Result<()> {
        if self.is_in_the_past() {
            self.repeat_tick();
            return Ok(());
        }
        if !self.world.running {
            return Ok(());
        }
        self.world.begin_tick();
        self.take_input();
        // Written before the update, so that the input which crashes a game is in the file.
        let input_recorded = self.write_recording();
        let outcome = self.update();
        self.check_state();
        self.check_frame();
        if self.world.ticks.is_multiple_of(CHECKSUM_PERIOD) {
            self.note_frame();
        }
        if let Some(history) = &mut self.history {
            history.reach(&self.world);
        }
        outcome.and(input_recorded).and(self.write_recording())
    }

    /// Runs the ticks that are due after `elapsed` more time, and tells how many. After a stall that is at most 5.
    pub fn advance(&mut self, elapsed: Duration) -> Result<u32> {
        let before = self.world.ticks;
        (0..self.ticks_due(elapsed)).try_for_each(|_| self.step())?;
        Ok((self.world.ticks - before) as u32)
    }

    /// How long to sleep, counted from the last [`Runner::advance`].
    pub fn until_next_tick(&self) -> Duration {
        self.pacer.until_next_tick()
    }

    /// The picture of the game as it is now. It is drawn once a tick at most.
    pub fn frame(&mut self) -> &Framebuffer {
        if !self.drawn {
            self.screen.begin_frame();
            self.world.game.draw(&mut self.screen);
            self.screen.end_frame();
            (self.drawn, self.compared) = (true, false);
        }
        &self.screen
    }

    /// The picture, unless it is the same as the last that this method gave: then the display has it already.
    pub fn changed_frame(&mut self) -> Option<&Framebuffer> {
        self.frame();
        let compared = std::mem::replace(&mut self.compared, true);
        if compared || self.screen.bytes() == bytemuck::cast_slice::<Color, u8>(&self.shown) {
            return None;
        }
        self.screen.pixels().clone_into(&mut self.shown);
        Some(&self.screen)
    }

    /// Writes the run to a [`Replay`] file as it goes, until [`Runner::finish`]. A panic or a kill
    /// leaves a file that still plays. It is an error to start after tick 0.
    pub fn record(&mut self, path: impl AsRef<Path>) -> Result<()> {
        if self.world.ticks > 0 {
            return Err(Error::invalid(format!("a recording cannot start at tick {}", self.world.ticks))
                .with_cure("call Runner::record before the first step"));
        }
        let recorder = self.recorder.insert(Recorder::create(path.as_ref(), &self.header)?);
        if let Some(state) = self.state {
            recorder.add(0, Entry::State(state));
        }
        Ok(())
    }

    /// Ends the run, and any recording with a checksum of the last picture.
    pub fn finish(&mut self) -> Result<()> {
        self.world.running = false;
        self.note_frame();
        self.recorder.take().map_or(Ok(()), Recorder::finish)
    }

    /// Moves queued events into this tick's input, up to the first that has to wait for the next.
    fn take_input(&mut self) {
        if let Some(player) = &mut self.player {
            self.queue.extend(player.events_until(self.world.ticks));
        }
        while let Some(event) = self.queue.pop_front_if(|event| !self.world.input.must_wait(*event)) {
            if self.world.input.apply(event) {
                self.note(Entry::Event(event));
            }
        }
    }

    fn update(&mut self) -> Result<()> {
        // Files that change during a run could not be had again when it is played or gone back in.
        let reloading = self.reloading && self.recorder.is_none() && self.player.is_none() && !self.can_rewind();
        self.drawn = false;
        self.world.update(reloading, &mut self.requests)
    }

    fn check_state(&mut self) {
        if self.world.ticks > 0 && self.player.is_none() && !self.is_noting() {
            return;
        }
        // Once a game has given a state, a tick on which it adds nothing has the checksum of no bytes.
        self.state = StateChecksum::of(|state| self.world.game.checksum_state(state)).or(self.state.and(Some(0)));
        let Some(state) = self.state else { return };
        self.note(Entry::State(state));
        if let Some(player) = &mut self.player {
            player.compare_state(self.world.ticks, state);
        }
    }

    fn check_frame(&mut self) {
        if self.player.as_ref().is_some_and(|player| player.checks(self.world.ticks)) {
            let crc = self.frame_checksum();
            self.player.iter_mut().for_each(|player| player.compare_frame(crc));
        }
    }

    pub(crate) fn note_frame(&mut self) {
        if self.is_noting() {
            let crc = self.frame_checksum();
            self.note(Entry::Frame(crc));
        }
    }

    fn frame_checksum(&mut self) -> u32 {
        crc32fast::hash(self.frame().bytes())
    }

    fn is_noting(&self) -> bool {
        self.recorder.is_some() || self.history.is_some()
    }

    fn note(&mut self, entry: Entry) {
        let tick = self.world.ticks;
        self.recorder.iter_mut().for_each(|recorder| recorder.add(tick, entry));
        self.history.iter_mut().for_each(|history| history.note(tick, entry));
    }

    fn write_recording(&mut self) -> Result<()> {
        self.recorder.as_mut().map_or(Ok(()), |recorder| recorder.write(self.world.ticks))
    }
}

impl<G> Runner<G> {
    /// The game's state.
    pub fn game(&self) -> &G {
        &self.world.game
    }

    /// The game's state, to change. A recording does not hold such changes.
    pub fn game_mut(&mut self) -> &mut G {
        self.drawn = false;
        &mut self.world.game
    }

    /// Lets the game's [`Watched`](super::Watched) files reload, as `run` does in a window. It is off at first, and
    /// has no effect on a run that is recorded or that starts from a replay.
    pub fn set_reloading(&mut self, reloading: bool) {
        self.reloading = reloading;
    }

    /// How many ticks have run.
    pub fn ticks(&self) -> u64 {
        self.world.ticks
    }

    /// The size of the screen.
    pub fn size(&self) -> Size {
        self.header.size
    }

    /// False once the game has quit, failed or been closed.
    pub fn is_running(&self) -> bool {
        self.world.running
    }

    /// Whether the replay of [`Setup::with_replay`] has ticks left to play.
    pub fn is_replaying(&self) -> bool {
        self.world.running && self.player.as_ref().is_some_and(|player| self.world.ticks < player.replay().ticks())
    }

    /// The first tick so far whose picture did not match the replay's checksum.
    pub fn departure(&self) -> Option<u64> {
        self.departures().of_picture()
    }

    /// The first tick so far whose state did not match the replay's. See [`Game::checksum_state`].
    ///
    /// ```
    /// fn verdict<G>(runner: &celblit::Runner<G>) -> &'static str {
    ///     match (runner.state_departure(), runner.departure()) {
    ///         (Some(_), _) => "the game has changed",
    ///         (None, Some(_)) => "only the picture has changed",
    ///         (None, None) => "the replay holds",
    ///     }
    /// }
    /// ```
    pub fn state_departure(&self) -> Option<u64> {
        self.departures().of_state()
    }

    /// The saved data as the game has left it. A `Runner` never writes it to disk.
    pub fn saved(&self) -> &SavedData {
        &self.world.saved
    }

    pub(crate) fn replay(&self) -> Option<&Replay> {
        self.player.as_ref().map(Player::replay)
    }

    /// How the run has differed so far from the replay that it plays.
    pub(crate) fn departures(&self) -> &Departures {
        static NONE: Departures = Departures::NONE;
        self.player.as_ref().map_or(&NONE, Player::departures)
    }

    /// The text of a replay that starts as this run did, has these events and no checksums, and lasts `ticks`.
    pub(crate) fn script(&self, events: &[(u64, InputEvent)], ticks: u64) -> String {
        replay::write(&self.header, &mut events.iter().map(|&(tick, event)| (tick, Entry::Event(event))), ticks)
    }

    /// Whether the next tick takes its input from `push`, and not from a replay or the history.
    pub(crate) fn hears_input(&self) -> bool {
        !self.is_replaying() && !self.is_in_the_past()
    }

    pub(crate) fn input(&self) -> &Input {
        &self.world.input
    }

    pub(crate) fn requests(&mut self) -> &mut Requests {
        &mut self.requests
    }

    /// Whether `frame` has nothing to do.
    pub(crate) fn is_drawn(&self) -> bool {
        self.drawn
    }

    /// The first half of `advance`, for a caller that has work to do after every step.
    pub(crate) fn ticks_due(&mut self, elapsed: Duration) -> u32 {
        self.pacer.ticks_due(elapsed)
    }
}

impl<G> fmt::Debug for Runner<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runner")
            .field("ticks", &self.world.ticks)
            .field("running", &self.world.running)
            .finish_non_exhaustive()
    }
}
