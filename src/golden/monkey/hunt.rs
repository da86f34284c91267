//! Playing until something fails, and telling of it.

use super::hands::Hands;
use super::options::Monkey;
use super::shrink::Shrinker;
use super::trial::{Failure, Fault, Playing, Script, Start, Trial, play};
use crate::error::{Error, Printable, Result};
use crate::files::write_atomic;
use crate::game::{Control, Game, InputEvent, Replay, Setup};
use crate::golden::check::Outcome;
use crate::time::TICKS_PER_SECOND;
use std::path::{Path, PathBuf};

pub(in crate::golden) fn hunt<G: Game>(
    monkey: &Monkey,
    mut new_game: impl FnMut(&mut Setup) -> Result<G>,
    invariants: &dyn Fn(&G),
) -> Outcome {
    let mut setup = monkey.setup.clone();
    let opening = setup.take_replay().as_ref().map(opening_of).unwrap_or_default();
    let mut start = || Ok(Box::new(Playing::new(setup.clone(), &mut new_game, invariants)?) as Box<dyn Trial>);
    search(monkey, &opening, &mut start)?.map(|found| explain(monkey, found, &mut start)).transpose()
}

/// A recording ends as its window is closed, which would end the monkey's run too.
fn opening_of(replay: &Replay) -> Script {
    let events = replay.events().iter().copied().filter(|event| event.1 != InputEvent::Close).collect();
    Script { events, ticks: replay.ticks() }
}

fn search(monkey: &Monkey, opening: &Script, start: &mut Start<'_>) -> Result<Option<(Script, Failure)>> {
    let draws = |tick: u64| tick.checked_rem(monkey.draw_period) == Some(0);
    let mut hands = Hands::new(monkey.seed, monkey.buttons.as_deref());
    let mut ticks_left = monkey.ticks;
    while ticks_left > 0 {
        // Whatever ran on this thread before must have no say in what a seed plays.
        Control::take_asked();
        let mut trial = start()?;
        let mut script = opening.clone();
        if let Some(failure) = play(&mut *trial, opening, &draws) {
            return Ok(Some((script, failure)));
        }
        if !trial.is_running() {
            return Err(Error::invalid("the game quit during the replay, before the monkey could play")
                .with_cure("end the replay earlier"));
        }
        hands.start(trial.size());
        let last_tick = opening.ticks.saturating_add(ticks_left);
        while trial.is_running() {
            script.ticks += 1;
            let first_event = script.events.len();
            hands.play(script.ticks, &mut script.events);
            script.events.extend((script.ticks == last_tick).then_some((last_tick, InputEvent::Close)));
            if let Some(failure) = trial.step(&script.events[first_event..], draws(script.ticks)) {
                return Ok(Some((script, failure)));
            }
        }
        // A game that quits at once is not made thousands of times.
        ticks_left = ticks_left.saturating_sub((script.ticks - opening.ticks).max(TICKS_PER_SECOND));
    }
    Ok(None)
}

/// Shrinks the script, writes its replay, and gives the message that fails the test.
fn explain(monkey: &Monkey, (mut script, failure): (Script, Failure), start: &mut Start<'_>) -> Result<String> {
    const MOST_LINES_SHOWN: usize = 30;
    script.ticks = failure.tick;
    script.events.retain(|event| event.0 <= failure.tick);
    let found = format!("The monkey of seed {} found it with {}", monkey.seed, size_of(&script));
    let mut shrinker = Shrinker::new(start, script, failure);
    let story = if shrinker.is_repeatable() {
        shrinker.shrink();
        format!("{found}, and shrank that to {}.", size_of(&shrinker.script))
    } else {
        format!("{found}, but the same input did not fail again: the game depends on something besides Setup and Tick.")
    };
    let Shrinker { script, failure, .. } = shrinker;
    let text = replay_text(&*start()?, &script, &failure);
    // Named after its content, it cannot replace the replay of another bug that has been kept as a test.
    let file = folder(monkey).join(format!("monkey-{:08x}.replay", crc32fast::hash(text.as_bytes())));
    let mut message = format!("{}\n{story}\n", describe(&failure));
    message += &match write_atomic(&file, text.as_bytes()) {
        Ok(()) => format!("  replay  {}", Printable(&file.to_string_lossy())),
        Err(error) => format!("  {error}"),
    };
    if text.lines().count() <= MOST_LINES_SHOWN {
        text.lines().for_each(|line| message += &format!("\n    {line}"));
    }
    Ok(message)
}

fn size_of(script: &Script) -> String {
    let counted = |count: u64, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    format!("{} in {}", counted(script.events.len() as u64, "event"), counted(script.ticks, "tick"))
}

fn describe(Failure { fault, tick, message, place }: &Failure) -> String {
    let what = match fault {
        Fault::Panic => "the game panicked",
        Fault::PanicInDraw => "the game panicked as it drew",
        Fault::Error => "the game failed",
        Fault::Invariant => "an invariant broke",
    };
    let place = if place.is_empty() { String::new() } else { format!(", at {place}") };
    format!("{what} on tick {tick}{place}: {message}")
}

fn replay_text(trial: &dyn Trial, script: &Script, failure: &Failure) -> String {
    let mut text = trial.replay_text(script);
    if failure.fault == Fault::PanicInDraw {
        // With no window, a tick is drawn only if it has a checksum.
        let end = text.trim_end().rfind('\n').map_or(0, |newline| newline + 1);
        text.insert_str(end, &format!("{} frame crc32 00000000 # accept the real one once it draws\n", script.ticks));
    }
    text
}

fn folder(monkey: &Monkey) -> PathBuf {
    let package = std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default();
    monkey.folder.clone().unwrap_or_else(|| Path::new(&package).join("tests").join("replays"))
}
