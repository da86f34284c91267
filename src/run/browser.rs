//! A session in real time in a browser, which calls for each turn when it is about to paint.

use super::flags::Flags;
use super::session::Session;
use super::{Config, headless};
use crate::error::{Error, Result};
use crate::game::{Game, Key, Setup};
use crate::host::web::{self, Page, Request};

/// It returns only if the game does not start.
pub(super) fn run<G: Game>(config: Config, new_game: impl FnOnce(&mut Setup) -> Result<G>) -> Result<()> {
    // `main` may do nothing with an error but print it, which shows nothing.
    play(config, new_game).inspect_err(show_error)
}

fn play<G: Game>(mut config: Config, new_game: impl FnOnce(&mut Setup) -> Result<G>) -> Result<()> {
    let Some(mut flags) = Flags::take(&mut config)? else {
        web::show_text(&config.args.help(&config.style.title));
        return Ok(());
    };
    // A player learns only afterwards that a run was worth keeping, so each is recorded, in memory.
    flags.record = Some(format!("{}.replay", config.file_stem()).into());
    let is_players_own = flags.replay.is_none() && !flags.headless;
    let mut setup = flags.setup(&config);
    if is_players_own {
        setup = setup.with_saved(web::saved_data(&config.file_stem()));
        if config.random_seed && flags.seed.is_none() {
            setup = setup.with_seed(web::random_seed());
        }
    }
    let mut session = Session::start(&config, &flags, setup, new_game)?;
    let mut page = open_page(&config, &flags, &session);
    if is_players_own {
        page.keep_saved_data(&config.file_stem());
    }
    let unseen_ticks = if flags.headless { headless::last_tick(&session) } else { flags.from };
    headless::run_until(&mut session, unseen_ticks);

    let mut session = Some(session);
    web::leave_main(&mut |request| {
        let Some(running) = &mut session else { return };
        match request {
            Request::Checksum => running.checksum_frame(),
            Request::Turn => {
                // The first turn runs no tick, so it only shows where a headless run has ended.
                let until_next_turn = running.pump(&mut page).filter(|_| !flags.headless);
                page.schedule(until_next_turn);
                if let Some(ended) = session.take_if(|_| until_next_turn.is_none()) {
                    let _ = ended.finish().inspect_err(show_error);
                    if flags.ticks.is_none() && !flags.headless {
                        page.offer_restart();
                    }
                }
                web::download_written_files();
            }
        }
    })
}

fn open_page<G: Game>(config: &Config, flags: &Flags, session: &Session<G>) -> Page {
    let mut page = Page::open(&config.style, session.size());
    let claimed = [config.screenshot_key, config.fullscreen_keys.then_some(Key::F11), flags.debug.then_some(Key::F5)];
    claimed.into_iter().flatten().for_each(|key| page.claim(key));
    if let Some(buttons) = &config.on_screen_pad {
        page.offer_pad(buttons);
    }
    page
}

fn show_error(error: &Error) {
    web::show_failure(&format!("Error: {error}"));
}
