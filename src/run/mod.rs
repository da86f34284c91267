//! Joins a game to a host, or to none.

#![cfg_attr(
    any(not(feature = "window"), target_family = "wasm"),
    allow(dead_code, unused_imports, reason = "a headless run needs only a part")
)]

mod args;
#[cfg(celblit_web)]
mod browser;
mod config;
mod controls;
mod debugger;
mod flags;
mod headless;
#[cfg(all(feature = "__native", not(target_family = "wasm")))]
mod native;
mod outputs;
mod replay_check;
mod session;
mod show;
mod stats;

pub use args::Flag;
pub use config::Config;
pub use show::show;

use crate::error::{Error, ErrorKind, Result};
use crate::game::{Game, Setup};
use crate::host::say;
use flags::Flags;
use session::Session;
use std::io::{self, Write};

/// Makes a game and runs it to its end: in a window, or as its [`Config`] and flags say.
///
/// With no display the error is of kind [`ErrorKind::NoDisplay`], unless the config has
/// [`with_headless_fallback`](Config::with_headless_fallback).
///
/// In a browser it returns only if the game cannot start, so what must happen at the end belongs in [`Game::close`].
///
/// ```no_run
/// use celblit::prelude::*;
/// # struct Hero;
/// # impl Hero { fn new(_: &mut Setup) -> Result<Self, Error> { Ok(Self) } }
/// # impl Game for Hero { fn update(&mut self, _: &mut Tick) {} fn draw(&self, _: &mut Framebuffer) {} }
/// fn main() -> Result<(), Error> {
///     celblit::run(Config::new("Hero").with_args(), Hero::new)
/// }
/// ```
pub fn run<G: Game>(config: Config, new_game: impl FnOnce(&mut Setup) -> Result<G>) -> Result<()> {
    #[cfg(celblit_web)]
    return browser::run(config, new_game);
    #[cfg(not(celblit_web))]
    run_as_process(config, new_game)
}

fn run_as_process<G: Game>(mut config: Config, new_game: impl FnOnce(&mut Setup) -> Result<G>) -> Result<()> {
    let Some(flags) = Flags::take(&mut config)? else {
        // A closed pipe is no reason to fail.
        let _ = io::stdout().write_all(config.args.help(&config.style.title).as_bytes());
        return Ok(());
    };
    if flags.headless {
        return headless::run(Session::start(&config, &flags, flags.setup(&config), new_game)?);
    }
    #[cfg(all(feature = "__native", not(target_family = "wasm")))]
    let no_window = match native::prepare(&flags) {
        Ok(open_screen) => return native::run(&config, &flags, open_screen, new_game),
        Err(error) => error,
    };
    #[cfg(any(not(feature = "__native"), target_family = "wasm"))]
    let no_window = no_window_feature();
    fall_back(&config, no_window, || Session::start(&config, &flags, flags.setup(&config), new_game))
}

#[cfg(any(not(feature = "window"), target_family = "wasm"))]
fn no_window_feature() -> Error {
    if cfg!(target_family = "wasm") {
        return Error::of_kind(ErrorKind::NoDisplay, "WebAssembly has no display unless `celblit web` builds it");
    }
    Error::of_kind(ErrorKind::NoDisplay, "there is no display without celblit's `window` feature")
}

/// Does what the config says to do when `error` has kept the window from opening.
fn fall_back<G: Game>(config: &Config, error: Error, start: impl FnOnce() -> Result<Session<G>>) -> Result<()> {
    if error.kind() != ErrorKind::NoDisplay {
        return Err(error);
    }
    if !config.headless_fallback {
        return Err(error.with_cure("to run without a window, pass --headless --screenshot FILE.png"));
    }
    let mut session = start()?;
    say(format_args!("{error}, so this runs as with --headless"));
    let picture = session.screenshot_or(format!("{}-screenshot.png", config.file_stem()).into());
    headless::run(session)?;
    say(format_args!("the last frame is in {}", std::path::absolute(&picture).unwrap_or(picture).display()));
    Ok(())
}
