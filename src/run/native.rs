//! A session in real time on an operating system, whose loop sleeps between turns.

use super::flags::Flags;
use super::session::Session;
use super::{Config, fall_back, headless};
use crate::error::Result;
use crate::game::{Game, Setup};
use crate::geometry::Size;
use crate::host::{Host, Native, Screen, Storage, Style, signals};
use std::hash::{BuildHasher, RandomState};

/// Opens a screen for a picture of the given size.
type OpenScreen = fn(&Style, Size) -> Result<Box<dyn Screen>>;

/// Chooses the kind of screen, or fails if it is plain that there is none. Call it before the game is made.
pub(super) fn prepare(flags: &Flags) -> Result<OpenScreen> {
    #[cfg(all(feature = "console", target_os = "linux"))]
    if flags.console || crate::host::Console::is_the_only_screen() {
        return Ok(|style, size| Ok(Box::new(crate::host::Console::open(style, size)?)));
    }
    // Elsewhere `--console` has been refused already.
    let _ = flags.console;
    prepare_window()
}

#[cfg(feature = "window")]
fn prepare_window() -> Result<OpenScreen> {
    use crate::host::{Window, say};
    if !Window::prepare()? {
        say(format_args!("an input method may stop the window opening; start the game with XMODIFIERS=@im=none"));
    }
    Ok(|style, size| Ok(Box::new(Window::open(style, size)?)))
}

#[cfg(not(feature = "window"))]
fn prepare_window() -> Result<OpenScreen> {
    Err(super::no_window_feature())
}

pub(super) fn run<G: Game>(
    config: &Config,
    flags: &Flags,
    open_screen: OpenScreen,
    new_game: impl FnOnce(&mut Setup) -> Result<G>,
) -> Result<()> {
    let (setup, storage) = setup_for_player(config, flags)?;
    // The game comes first, as it chooses the size, and may set signal handlers of its own.
    let mut session = Session::start(config, flags, setup, new_game)?;
    let _signals = signals::Guard::new();
    headless::run_until(&mut session, flags.from);
    if session.is_over() && flags.from > 0 {
        return session.finish();
    }
    let mut host = match open_screen(&config.style, session.size()) {
        Ok(screen) => Native::new(screen, storage)?,
        Err(error) => return fall_back(config, error, || Ok(session)),
    };
    while let Some(until_next_turn) = session.pump(&mut host) {
        host.screen().wait(until_next_turn);
    }
    drop(host);
    session.finish()
}

/// Only a player's own run has the saved data, and a seed that differs from one run to the next.
fn setup_for_player(config: &Config, flags: &Flags) -> Result<(Setup, Option<Storage>)> {
    let mut setup = flags.setup(config);
    if flags.replay.is_some() {
        return Ok((setup, None));
    }
    if config.random_seed && flags.seed.is_none() {
        setup = setup.with_seed(RandomState::new().hash_one(()));
    }
    let (storage, saved) = Storage::open(&config.file_stem())?;
    Ok((setup.with_saved(saved), Some(storage)))
}
