//! Playing a game from a test.

use super::check::{Check, conclude};
use super::file::Golden;
use super::monkey::{self, Monkey};
use super::run::Run;
#[cfg(feature = "sound")]
use super::sound::Hearing;
use super::store::Medium;
use super::{checksums, panics};
use crate::assets::Assets;
use crate::draw::Framebuffer;
use crate::error::{Printable, Result};
use crate::game::{Button, Game, InputEvent, Replay, Runner, SavedData, Setup};
use crate::geometry::{Point, Position, Rect};
use std::fmt;
use std::path::Path;

/// Fails the test unless every tick that a closure plays on a [`Harness`](crate::golden::Harness) looks as it does in
/// `tests/goldens/NAME.png`, an animated PNG that any browser plays.
///
/// A failure names the first tick that differs, and `NAME.diff.png` shows it: old, new and their difference. All else
/// is as for [`assert_golden!`](crate::assert_golden), and a fourth argument is a
/// [`Tolerance`](crate::golden::Tolerance) for each tick.
///
/// ```no_run
/// # use celblit::prelude::*;
/// # struct Hero;
/// # impl Hero { fn new(_: &mut Setup) -> Result<Self, Error> { Ok(Self) } }
/// # impl Game for Hero { fn update(&mut self, _: &mut Tick) {} fn draw(&self, _: &mut Framebuffer) {} }
/// let mut test = Harness::replay("tests/replays/level_one.replay", Hero::new)?;
/// assert_golden_run!(test, "level_one", |test| test.play());
/// # Ok::<(), Error>(())
/// ```
#[macro_export]
macro_rules! assert_golden_run {
    ($harness:expr, $name:expr, $play:expr $(, $tolerance:expr)? $(,)?) => {
        $harness.assert_run(
            &$crate::golden::Golden::__in_package(::core::env!("CARGO_MANIFEST_DIR"), &$name)
                $(.with_tolerance($tolerance))?,
            $play,
        )
    };
}

/// Steps a game through the same loop as a window does, with no display, no clock and none of the player's saved data.
///
/// Input takes effect on the next tick. If the game fails or panics, the method that ran that tick panics, and names
/// the tick and any replay.
///
/// ```
/// use celblit::prelude::*;
/// struct Dot { x: f32 }
/// impl Game for Dot {
///     fn update(&mut self, tick: &mut Tick) { self.x += tick.input().axis().x }
///     fn draw(&self, screen: &mut Framebuffer) { screen.set_pixel((self.x, 0), Color::WHITE) }
/// }
///
/// let mut test = Harness::new(|_| Ok(Dot { x: 0.0 }))?;
/// test.hold(Key::Right, 30);
/// assert_eq!(test.game().x, 30.0);
/// assert_eq!(test.frame().pixel((30, 0)), Some(Color::WHITE));
/// # Ok::<(), Error>(())
/// ```
pub struct Harness<G> {
    runner: Runner<G>,
    run: Option<Run>,
    #[cfg(feature = "sound")]
    hearing: Hearing,
}

impl<G: Game> Harness<G> {
    /// Makes the game from the default [`Setup`], and stands at tick 0.
    #[track_caller]
    pub fn new(new_game: impl FnOnce(&mut Setup) -> Result<G>) -> Result<Self> {
        Self::with_setup(Setup::default(), new_game)
    }

    /// Makes the game with another seed, assets, saved data or replay.
    #[track_caller]
    pub fn with_setup(setup: Setup, new_game: impl FnOnce(&mut Setup) -> Result<G>) -> Result<Self> {
        let replay = setup.replay_file().map(Path::to_owned);
        let runner = match panics::catch(|| Runner::new(setup, new_game)) {
            Ok(runner) => runner?,
            Err(panic) => panics::pass_on(panic, "the game panicked on tick 0", &replay_line(replay.as_deref())),
        };
        Ok(Self {
            runner,
            run: None,
            #[cfg(feature = "sound")]
            hearing: Hearing::default(),
        })
    }

    /// Makes the game as a replay file started it. Ticks take their input from the replay until it ends.
    ///
    /// If the game or its picture departs from the replay's checksums it goes on, so that goldens can show what
    /// changed, and the test fails when the harness is dropped. The new checksums are accepted as a golden is.
    #[track_caller]
    pub fn replay(path: impl AsRef<Path>, new_game: impl FnOnce(&mut Setup) -> Result<G>) -> Result<Self> {
        Self::replay_with_assets(path, Assets::default(), new_game)
    }

    /// As [`Harness::replay`], for a game whose files come from `assets`. The replay itself is read from disk.
    #[track_caller]
    pub fn replay_with_assets(
        path: impl AsRef<Path>,
        assets: Assets,
        new_game: impl FnOnce(&mut Setup) -> Result<G>,
    ) -> Result<Self> {
        Self::with_setup(Setup::default().with_assets(assets).with_replay(Replay::load(path)?), new_game)
    }

    /// Lets a [`Monkey`] play the game, and calls `invariants` after every tick to assert what must always hold.
    ///
    /// It is an error if the game cannot be made.
    ///
    /// # Panics
    /// If the game panics or fails, or `invariants` panics. First the input is shrunk to the least that fails in the
    /// same way, which makes the game anew many times. That is written to `tests/replays/monkey-….replay`.
    #[track_caller]
    pub fn monkey(
        monkey: &Monkey,
        new_game: impl FnMut(&mut Setup) -> Result<G>,
        invariants: impl Fn(&G),
    ) -> Result<()> {
        conclude(Ok(monkey::hunt(monkey, new_game, &invariants)?));
        Ok(())
    }

    /// Puts a key, or a button of the mouse or of the first gamepad, down until [`Harness::release`].
    #[track_caller]
    pub fn press(&mut self, button: impl Into<Button>) {
        self.push(InputEvent::Down(button.into()));
    }

    /// Lets a key or a button up.
    #[track_caller]
    pub fn release(&mut self, button: impl Into<Button>) {
        self.push(InputEvent::Up(button.into()));
    }

    /// Presses a key or a button, runs so many ticks, and releases it.
    #[track_caller]
    pub fn hold(&mut self, button: impl Into<Button>, ticks: u64) {
        let button = button.into();
        self.press(button);
        self.wait(ticks);
        self.release(button);
    }

    /// Holds a key or a button for one tick.
    #[track_caller]
    pub fn tap(&mut self, button: impl Into<Button>) {
        self.hold(button, 1);
    }

    /// Moves the mouse to a pixel of the screen. Off the screen, the game sees no mouse, as in a window.
    #[track_caller]
    pub fn move_mouse(&mut self, position: impl Position) {
        let inside = position.to_pixel().filter(|&at| Rect::from(self.runner.size()).contains(at));
        self.push(InputEvent::Mouse(inside.map(|(x, y)| Point::new(x as i32, y as i32))));
    }

    /// Types text, all of it on the next tick.
    #[track_caller]
    pub fn type_text(&mut self, text: &str) {
        for character in text.chars() {
            self.push(InputEvent::Text(character));
        }
    }

    /// Any other change of input: a stick, another gamepad, the wheel, the focus, or closing the window.
    ///
    /// # Panics
    /// While a replay plays, as the game would not hear it. So do the other methods that give input.
    #[track_caller]
    pub fn push(&mut self, event: InputEvent) {
        let heard = event == InputEvent::Close || !self.runner.is_replaying();
        assert!(heard, "{event:?} would be ignored, as a replay is giving the input; call play() first");
        self.runner.push(event);
    }

    /// Runs so many ticks, or fewer if the game quits.
    #[track_caller]
    pub fn wait(&mut self, ticks: u64) {
        for _ in 0..ticks {
            if !self.is_running() {
                break;
            }
            self.step();
        }
    }

    /// Runs ticks until `condition` holds of the game, and returns how many that took: 0 if it holds already.
    ///
    /// # Panics
    /// If it does not hold after `most_ticks`, or the game quits first.
    #[track_caller]
    pub fn wait_until(&mut self, most_ticks: u64, mut condition: impl FnMut(&G) -> bool) -> u64 {
        let mut waited = 0;
        while !condition(self.game()) {
            let tick = self.ticks();
            assert!(self.is_running(), "the game quit on tick {tick}, before the condition held");
            assert!(waited < most_ticks, "the condition did not hold within {most_ticks} ticks; it is now tick {tick}");
            self.step();
            waited += 1;
        }
        waited
    }

    /// Runs what is left of the replay.
    ///
    /// # Panics
    /// If the harness was made without one.
    #[track_caller]
    pub fn play(&mut self) {
        assert!(self.runner.replay().is_some(), "there is no replay to play; make the harness with Harness::replay");
        while self.runner.is_replaying() {
            self.step();
        }
    }

    /// The picture of the game as it is now.
    #[track_caller]
    pub fn frame(&mut self) -> &Framebuffer {
        self.naming_the_tick(|runner| _ = runner.frame());
        self.runner.frame()
    }

    /// What [`assert_golden_run!`] calls: checks the picture after each tick that `play` runs.
    ///
    /// # Panics
    /// If the run differs from the golden, or that is missing or cannot be read.
    #[track_caller]
    pub fn assert_run(&mut self, golden: &Golden, play: impl FnOnce(&mut Self)) {
        assert!(self.run.is_none(), "one golden run cannot be inside another");
        conclude(Check::begin(golden, Medium::Picture).and_then(|check| {
            self.run = Some(Run::start(check, self.ticks() + 1));
            play(self);
            self.run.take().map_or(Ok(None), Run::finish)
        }));
    }

    /// What [`assert_golden_sound!`](crate::assert_golden_sound) calls: checks the mix of the ticks that `play` runs.
    /// A golden's tolerance plays no part.
    ///
    /// # Panics
    /// If the mix differs from the golden, or that is missing or cannot be read.
    #[cfg(feature = "sound")]
    #[track_caller]
    pub fn assert_sound(&mut self, golden: &Golden, play: impl FnOnce(&mut Self)) {
        assert!(self.hearing.mix.is_none(), "one sound golden cannot be inside another");
        conclude(Check::begin(golden, Medium::Sound).and_then(|check| {
            let first_tick = self.ticks() + 1;
            self.hearing.mix = Some(Vec::new());
            play(self);
            self.hearing.finish(&check, first_tick)
        }));
    }

    #[track_caller]
    fn step(&mut self) {
        if let Err(error) = self.naming_the_tick(Runner::step) {
            panic!("the game failed on tick {}: {error}{}", self.ticks(), replay_line(self.replay_file()));
        }
        #[cfg(feature = "sound")]
        {
            self.hearing.note_starts(self.runner.ticks(), self.runner.started_sounds());
            if let Some(mix) = &mut self.hearing.mix {
                mix.extend_from_slice(self.runner.samples().as_flattened());
            }
        }
        if self.run.is_some() {
            self.frame();
        }
        if let Some(run) = &mut self.run {
            conclude(run.push(self.runner.frame().into()).map(|()| None));
        }
    }

    /// Runs the game's own code, and adds the tick and the replay to any panic in it.
    #[track_caller]
    fn naming_the_tick<T>(&mut self, work: fn(&mut Runner<G>) -> T) -> T {
        match panics::catch(|| work(&mut self.runner)) {
            Ok(outcome) => outcome,
            Err(panic) => {
                let when = format!("the game panicked on tick {}", self.ticks());
                panics::pass_on(panic, &when, &replay_line(self.replay_file()))
            }
        }
    }
}

/// The last line of a message, which names the replay if there is one.
fn replay_line(file: Option<&Path>) -> String {
    file.map(|file| format!("\n  replay  {}", Printable(&file.to_string_lossy()))).unwrap_or_default()
}

impl<G> Harness<G> {
    /// The game's state.
    pub fn game(&self) -> &G {
        self.runner.game()
    }

    /// The game's state, to set a scene without playing up to it.
    pub fn game_mut(&mut self) -> &mut G {
        self.runner.game_mut()
    }

    /// How many ticks have run.
    pub fn ticks(&self) -> u64 {
        self.runner.ticks()
    }

    /// False once the game has quit or been closed.
    pub fn is_running(&self) -> bool {
        self.runner.is_running()
    }

    /// What the game has saved. None of it reaches the disk.
    pub fn saved(&self) -> &SavedData {
        self.runner.saved()
    }

    /// Every sound that has started so far, in order: its tick, and its [name](crate::Sound::name).
    ///
    /// ```
    /// use celblit::Sound;
    /// use celblit::prelude::*;
    /// struct Hero { jump: Sound }
    /// impl Game for Hero {
    ///     fn update(&mut self, tick: &mut Tick) {
    ///         if tick.input().pressed(Key::Space) { tick.play(&self.jump); }
    ///     }
    ///     fn draw(&self, _: &mut Framebuffer) {}
    /// }
    ///
    /// let jump = Sound::from_samples(48_000, 1, [9000; 800])?.with_name("jump");
    /// let mut test = Harness::new(|_| Ok(Hero { jump }))?;
    /// test.wait(2);
    /// test.tap(Key::Space);
    /// assert_eq!(test.sounds(), [(3, "jump")]);
    /// # Ok::<(), Error>(())
    /// ```
    #[cfg(feature = "sound")]
    pub fn sounds(&self) -> Vec<(u64, &str)> {
        self.hearing.starts().collect()
    }

    fn replay_file(&self) -> Option<&Path> {
        self.runner.replay()?.file()
    }
}

impl<G> Drop for Harness<G> {
    fn drop(&mut self) {
        let (ticks, departures) = (self.ticks(), self.runner.departures());
        let outcome = self.runner.replay().map_or(Ok(None), |replay| checksums::settle(replay, departures, ticks));
        if !std::thread::panicking() {
            return conclude(outcome);
        }
        // The test is failing already, and a second panic would abort it.
        eprintln!("note: the game was on tick {ticks}{}", replay_line(self.replay_file()));
        departures.summary().into_iter().for_each(|departure| eprintln!("note: {departure}"));
    }
}

impl<G> fmt::Debug for Harness<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Harness").field(&self.runner).finish()
    }
}
