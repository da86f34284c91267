//! How a monkey plays.

use crate::game::{Button, Buttons, Setup};
use crate::time::TICKS_PER_SECOND;
use std::path::PathBuf;

/// A seeded player of random input, for [`Harness::monkey`](crate::golden::Harness::monkey).
///
/// It needs no list of controls: it uses the keys, the mouse, the text and the gamepads that the game has just asked
/// about. It taps, holds and presses several at once, and every few seconds it changes its pace and its favourites.
///
/// ```
/// use celblit::golden::Monkey;
/// use celblit::prelude::*;
/// struct Paddle { x: f32 }
/// impl Game for Paddle {
///     fn update(&mut self, tick: &mut Tick) { self.x = (self.x + tick.input().axis().x).clamp(0.0, 100.0) }
///     fn draw(&self, _: &mut Framebuffer) {}
/// }
///
/// let monkey = Monkey::new(7).with_ticks(600).with_buttons([Key::Left, Key::Right]).with_folder("tests/found");
/// Harness::monkey(&monkey, |_| Ok(Paddle { x: 50.0 }), |game| assert!(game.x <= 100.0))?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a monkey does nothing until it is given to Harness::monkey"]
pub struct Monkey {
    pub(super) seed: u64,
    pub(super) ticks: u64,
    pub(super) buttons: Option<Vec<Button>>,
    pub(super) setup: Setup,
    pub(super) draw_period: u64,
    pub(super) folder: Option<PathBuf>,
}

impl Monkey {
    /// Plays for five minutes of the game's time. The same seed plays the same game the same way on every machine,
    /// though not in every release of celblit: keep the replay of what it finds.
    pub fn new(seed: u64) -> Self {
        let ticks = 5 * 60 * TICKS_PER_SECOND;
        Self { seed, ticks, buttons: None, setup: Setup::default(), draw_period: 7, folder: None }
    }

    /// Plays so many ticks in all. If the game quits before then, it is started again.
    pub fn with_ticks(self, ticks: u64) -> Self {
        Self { ticks, ..self }
    }

    /// Presses these buttons and no others.
    pub fn with_buttons(self, buttons: impl Buttons) -> Self {
        Self { buttons: Some(buttons.each().collect()), ..self }
    }

    /// Starts the game with another seed, assets or saved data. A replay is played first, which takes the monkey past
    /// the menus or to a late level; its checksums are not compared.
    pub fn with_setup(self, setup: Setup) -> Self {
        Self { setup, ..self }
    }

    /// Draws the game once in so many ticks, to find the panics in `draw`. The default is 7, as drawing takes most of
    /// the time, and 0 is never.
    pub fn with_draw_period(self, ticks: u64) -> Self {
        Self { draw_period: ticks, ..self }
    }

    /// Writes the replay of a failure in another folder than the package's `tests/replays`.
    pub fn with_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }
}
