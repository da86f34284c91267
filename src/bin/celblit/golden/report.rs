//! `celblit golden report`: a card for each pending change.

use super::entry::{Entry, Kind};
use crate::report::{self, Card, Change};
use crate::terminal::say;
use celblit::Error;
use celblit::golden::{__compare_replays, Tolerance};
use std::path::Path;

pub fn write(pending: &[Entry], out: &Path) -> Result<(), Error> {
    let mut cards = Vec::new();
    for entry in pending {
        let change = change_of(entry).unwrap_or_else(Change::unreadable);
        let name = own_name(entry, pending);
        say(format_args!("{name}: {}", change.summary))?;
        let place = entry.folder.path.display().to_string();
        let commands = ["accept", "reject"].map(|action| command(action, entry, &name)).into();
        cards.push(Card { name, place, commands, change });
    }
    let title = match pending.len() {
        0 => "No golden is pending".into(),
        1 => "1 pending golden".into(),
        count => format!("{count} pending goldens"),
    };
    report::write(out, &title, &cards)?;
    say(format_args!("{title}: wrote {}", out.display()))
}

fn change_of(entry: &Entry) -> Result<Change, Error> {
    let (old, new) = (entry.golden(), entry.pending());
    match entry.kind {
        Kind::Picture if old.exists() => report::pictures::compare(&old, &new, &Tolerance::EXACT),
        Kind::Picture => report::pictures::added(&new),
        Kind::Sound if old.exists() => report::sounds::compare(&old, &new),
        Kind::Sound => report::sounds::added(&new),
        Kind::Replay => Ok(match __compare_replays(old, new)? {
            Some(departure) => Change::in_words(report::Kind::Changed, departure),
            None => Change::in_words(report::Kind::Equal, "the checksums are the same"),
        }),
    }
}

/// Its name, with its extension if the bare name would mean a pending change of another kind as well.
fn own_name(entry: &Entry, pending: &[Entry]) -> String {
    let is_shared = pending.iter().any(|other| other.kind != entry.kind && other.is_called(&entry.name));
    format!("{}{}", entry.name, if is_shared { entry.kind.endings()[0] } else { "" })
}

fn command(action: &str, entry: &Entry, name: &str) -> String {
    let folder = shell_word(&entry.folder.path.to_string_lossy());
    let option = if entry.folder.needs_naming { format!("--dir {folder} ") } else { String::new() };
    // Replays of one name may lie in several folders.
    let name = if entry.kind == Kind::Replay { entry.golden().display().to_string() } else { name.into() };
    let separator = if name.starts_with('-') { "-- " } else { "" };
    format!("celblit golden {action} {option}{separator}{}", shell_word(&name))
}

/// Quoted if need be, as the commands are there to be pasted.
pub fn shell_word(word: &str) -> String {
    if word.chars().all(|c| c.is_alphanumeric() || "_-.+@/".contains(c)) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
