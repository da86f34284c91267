//! A session with no host: as fast as it goes, and with no input but a replay's.

use super::session::Session;
use crate::error::Result;
use crate::game::Game;
use crate::host::signals;
use crate::time::TICKS_PER_SECOND;

/// How long a headless run lasts if nothing says.
const DEFAULT_TICKS: u64 = 3 * TICKS_PER_SECOND;

pub(super) fn run<G: Game>(mut session: Session<G>) -> Result<()> {
    let _signals = signals::Guard::new();
    let last_tick = last_tick(&session);
    run_until(&mut session, last_tick);
    session.finish()
}

pub(super) fn last_tick<G: Game>(session: &Session<G>) -> u64 {
    session.planned_ticks().unwrap_or(DEFAULT_TICKS)
}

pub(super) fn run_until<G: Game>(session: &mut Session<G>, tick: u64) {
    while session.ticks() < tick && session.goes_on() {
        if signals::caught() {
            session.close();
        }
        session.step_unseen();
    }
}
