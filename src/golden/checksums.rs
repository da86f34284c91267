//! A replay's checksums as a golden: blessed in place, or left pending in a copy named `NAME.replay.new`.

use super::check::Outcome;
use super::mode::{self, Mode};
use super::{ledger, store};
use crate::error::{Error, Printable, Result};
use crate::files::write_atomic;
use crate::game::{Departure, Departures, Replay};
use std::path::{Path, PathBuf};

/// Says what departs from a replay's checksums in a copy of it that has new ones, such as a test leaves pending.
/// `None` if nothing does.
///
/// It is an error if the two differ in any other line, as they do once the replay has been recorded again.
/// It is public only for the `celblit` command.
#[doc(hidden)]
pub fn __compare_replays(old: impl AsRef<Path>, new: impl AsRef<Path>) -> Result<Option<String>> {
    compare(old.as_ref(), new.as_ref())
}

fn compare(old: &Path, new: &Path) -> Result<Option<String>> {
    let departures = Replay::load(old)?.departures_of(&Replay::load(new)?);
    // Lines are compared, and not what they mean, so that no comment is lost to an older copy either.
    if !Replay::refreshed(old, &departures)?.lines().eq(Replay::refreshed(new, &Departures::NONE)?.lines()) {
        let cause = format!("{} differs from this in more than its checksums", old.display());
        return Err(Error::invalid(cause).with_cure("reject it, and run the tests again").in_file(new));
    }
    Ok(departures.summary().map(|departure| departure.to_string()))
}

/// Deals with the checksums of a replay that a test has played for `ticks`.
pub(super) fn settle(replay: &Replay, departures: &Departures, ticks: u64) -> Outcome {
    let file = replay.file().filter(|file| file.is_file());
    let (Some(departure), Some(file)) = (departures.summary(), file) else {
        file.into_iter().try_for_each(clear_pending)?;
        return Ok(departures.summary().map(|departure| departure.to_string()));
    };
    let mode = Mode::from_environment()?;
    let told = describe(file, departure);
    match &mode {
        Mode::Bless if std::thread::panicking() => Ok(None),
        Mode::Bless => {
            ledger::update(&mode, file, |_| Replay::refresh(file, departures))?;
            store::remove(&pending_file(file))?;
            mode::announce(&format!("blessed replay {told}"));
            Ok(None)
        }
        Mode::GoOn(_) => leave_pending(&mode, file, departures, ticks).map(|()| None),
        Mode::Fail => {
            let accept = match leave_pending(&mode, file, departures, ticks) {
                Ok(()) => format!("or:\n  celblit golden accept {}", Printable(&file.to_string_lossy())),
                Err(error) => format!("They could not be left pending: {error}"),
            };
            let bless = mode::bless_command();
            Ok(Some(format!("{told}\nIf the game is right, accept the new checksums with:\n  {bless}\n{accept}")))
        }
    }
}

fn describe(file: &Path, departure: Departure) -> String {
    let file = Printable(&file.to_string_lossy()).to_string();
    match departure {
        Departure::Picture(tick) => format!("{file}: the picture departs from its checksum on tick {tick}"),
        _ => format!("{file}: {departure}"),
    }
}

fn pending_file(replay: &Path) -> PathBuf {
    replay.with_added_extension("new")
}

/// Tests may play different lengths of one replay, and the one that plays the most has the last word. The run's
/// notes hold how far that was.
fn leave_pending(mode: &Mode, file: &Path, departures: &Departures, ticks: u64) -> Result<()> {
    ledger::update(mode, file, |furthest| {
        if furthest.parse().is_ok_and(|furthest: u64| furthest > ticks) {
            return Ok(());
        }
        *furthest = ticks.to_string();
        write_atomic(&pending_file(file), Replay::refreshed(file, departures)?.as_bytes())?;
        match (mode, departures.summary()) {
            (Mode::GoOn(notes), Some(departure)) => {
                mode::note_pending(notes, &pending_file(file), &departure.to_string())
            }
            _ => Ok(()),
        }
    })
}

/// Removes what an earlier run left pending, but not what a test of this run did.
fn clear_pending(file: &Path) -> Result<()> {
    let pending = pending_file(file);
    // A file of that name with other input in it is somebody's recording, or is refused when it is accepted.
    if !pending.exists() || compare(file, &pending).is_err() {
        return Ok(());
    }
    let mode = Mode::from_environment().unwrap_or(Mode::Fail);
    ledger::update(&mode, file, |furthest| if furthest.is_empty() { store::remove(&pending) } else { Ok(()) })
}
