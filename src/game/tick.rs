//! The trait that a game implements, and what it sees on each tick.

use super::{Input, SavedData, StateChecksum};
use crate::draw::Framebuffer;
use crate::error::{Error, Result};
use crate::rng::Rng;
#[cfg(feature = "sound")]
use crate::sound::{Mixer, Sound, Voice};
use std::fmt::{Display, Write};

/// A game: rules that run 60 times a second, and a picture of their state.
///
/// ```
/// use celblit::prelude::*;
/// struct Dot { at: Vec2 }
///
/// impl Game for Dot {
///     fn update(&mut self, tick: &mut Tick) {
///         self.at += tick.input().axis() * 2.0;
///         if tick.input().pressed(Key::Escape) { tick.quit() }
///     }
///     fn draw(&self, screen: &mut Framebuffer) {
///         screen.fill_rect((self.at.x, self.at.y, 8, 8), Color::WHITE);
///     }
/// }
/// ```
pub trait Game {
    /// Moves the game on by one tick.
    fn update(&mut self, tick: &mut Tick<'_>);

    /// Draws the game on a screen that starts black. It may be called after any tick, or skipped.
    fn draw(&self, screen: &mut Framebuffer);

    /// The window was closed or the game quit, and this is the last chance to save. It follows the last `update`, on
    /// the same tick.
    fn close(&mut self, tick: &mut Tick<'_>) {
        let _ = tick;
    }

    /// Adds what matters to the game's rules, such as positions and the score. Recordings then keep a checksum of it,
    /// and a replay that departs says whether the game changed or only its picture, and on which tick.
    fn checksum_state(&self, state: &mut StateChecksum) {
        let _ = state;
    }

    /// Lets `--debug` go back in time. A game that is `Clone` gives `Some(self.clone())`.
    ///
    /// The copy must not share anything with the game that an update changes, as it would through an `Rc<RefCell<_>>`.
    fn clone_to_rewind(&self) -> Option<Self>
    where
        Self: Sized,
    {
        None
    }
}

/// What a game has asked of its window. It cannot ask how the window is, as that would not replay.
#[derive(Debug, Default)]
pub(crate) struct Requests {
    pub fullscreen: Option<bool>,
    /// Whether to switch to the other mode, after any that `fullscreen` names.
    pub toggle_fullscreen: bool,
    pub title: Option<String>,
}

/// All that an update may depend on, and all that it can ask for. There is no clock here.
///
/// ```
/// use celblit::prelude::*;
/// fn obey_options(tick: &mut Tick) {
///     if tick.input().pressed(Key::F) {
///         tick.saved().set("full screen", true);
///         tick.set_fullscreen(true);
///     }
///     if tick.input().pressed(Key::Escape) {
///         tick.quit();
///     }
/// }
/// ```
#[derive(Debug)]
pub struct Tick<'a> {
    pub(super) number: u64,
    pub(super) input: &'a Input,
    pub(super) rng: &'a mut Rng,
    pub(super) saved: &'a mut SavedData,
    #[cfg(feature = "sound")]
    pub(super) mixer: &'a mut Mixer,
    pub(super) requests: &'a mut Requests,
    /// Whether a [`Watched`](super::Watched) may look at the disk.
    pub(super) reloading: bool,
    /// How the game has asked to end, if it has.
    pub(super) ending: Option<Result<()>>,
}

impl<'a> Tick<'a> {
    /// Which tick this is. The first update is tick 1; tick 0 is the game as it was made.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The keyboard, the mouse and the gamepads.
    pub fn input(&self) -> &'a Input {
        self.input
    }

    /// The game's random numbers.
    pub fn rng(&mut self) -> &mut Rng {
        self.rng
    }

    /// The values that outlive the run. In a window, changes reach the disk straight after the tick.
    pub fn saved(&mut self) -> &mut SavedData {
        self.saved
    }

    /// Starts a sound on this tick's first sample. It is short for `tick.mixer().play(sound)`.
    #[cfg(feature = "sound")]
    pub fn play(&mut self, sound: &Sound) -> Voice {
        self.mixer.play(sound)
    }

    /// All that is playing, for music, volumes and fades.
    #[cfg(feature = "sound")]
    pub fn mixer(&mut self) -> &mut Mixer {
        self.mixer
    }

    /// Asks for the whole display, or for a window. With neither, as in a test, it does nothing.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.requests.fullscreen = Some(fullscreen);
        self.requests.toggle_fullscreen = false;
    }

    /// Asks for the whole display if the game is in a window, and the other way round.
    pub fn toggle_fullscreen(&mut self) {
        self.requests.toggle_fullscreen ^= true;
    }

    /// Changes the window's title. It costs little to give the same one on every tick.
    pub fn set_title(&mut self, title: impl Display) {
        let text = self.requests.title.get_or_insert_default();
        text.clear();
        // Only the title's own `Display` could fail, and then what it did write will do.
        let _ = write!(text, "{title}");
    }

    /// Makes this tick the last.
    pub fn quit(&mut self) {
        self.ending.get_or_insert(Ok(()));
    }

    /// Makes this tick the last, and the run returns `error`. Of several errors, the first is kept.
    pub fn fail(&mut self, error: Error) {
        if !matches!(self.ending, Some(Err(_))) {
            self.ending = Some(Err(error));
        }
    }
}
