//! All that touches a device or a clock.
//!
//! A [`Host`] gives events and the time, and takes a picture, samples and saved data. Everything else about a run is
//! written once, in `run/`, so a game cannot tell which host it has.

#![cfg_attr(
    any(not(feature = "window"), target_family = "wasm"),
    allow(dead_code, unused_imports, reason = "a build with no window needs only a part")
)]

mod clock;
#[cfg(all(feature = "console", target_os = "linux"))]
mod console;
#[cfg(feature = "__native")]
mod damage;
#[cfg(all(feature = "window", not(target_family = "wasm")))]
mod desktop;
#[cfg(feature = "__native")]
mod fit;
#[cfg(all(any(feature = "console", all(feature = "window", feature = "gamepads")), target_os = "linux"))]
mod hotplug;
#[cfg(feature = "__native")]
mod native;
#[cfg(all(feature = "__native", feature = "gamepads"))]
mod pads;
#[cfg(all(feature = "__native", not(target_os = "macos")))]
mod scancode;
mod screen;
pub(crate) mod signals;
#[cfg(all(feature = "__native", feature = "speaker"))]
mod speaker;
#[cfg(feature = "__native")]
mod storage;
#[cfg(celblit_web)]
pub(crate) mod web;

pub(crate) use clock::Stopwatch;
#[cfg(all(feature = "console", target_os = "linux"))]
pub(crate) use console::Console;
#[cfg(all(feature = "window", not(target_family = "wasm")))]
pub(crate) use desktop::Window;
pub use screen::{Fit, Rotation};
pub(crate) use screen::{Screen, Style};
#[cfg(feature = "__native")]
pub(crate) use {native::Native, storage::Storage};

use crate::error::Result;
use crate::game::{InputEvent, SavedChange};
use std::fmt;
use std::io::{self, Write};
use std::time::Duration;

/// Where a game meets its player. No method blocks.
pub(crate) trait Host {
    /// The time since any fixed moment.
    fn now(&self) -> Duration;

    /// Hands on what has happened since the last call, in order. An error means that the game cannot go on.
    fn drain_events(&mut self, take: &mut dyn FnMut(InputEvent)) -> Result<()>;

    fn screen(&mut self) -> &mut dyn Screen;

    /// Makes these changes to the player's saved data, and leaves its other names alone.
    fn store(&mut self, changes: Vec<SavedChange>);

    /// Queues one tick of sound. It is first called when the game first plays something.
    #[cfg(feature = "sound")]
    fn play(&mut self, samples: &crate::sound::TickSamples);
}

/// Tells the player something. `eprintln!` would panic if nobody were listening.
pub(crate) fn say(message: fmt::Arguments<'_>) {
    #[cfg(celblit_web)]
    web::say(message);
    let _ = writeln!(io::stderr(), "celblit: {message}");
}
