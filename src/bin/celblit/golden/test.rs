//! `celblit golden test`: one run of the tests that finds every change.

use super::report::shell_word;
use super::store::Store;
use super::suite;
use crate::terminal::say;
use celblit::Error;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// While this names a folder, a golden that differs does not stop its test. It adds a line to [`PENDING_FILE`] there
/// instead: its pending file, a tab, and what differs.
const PENDING_VARIABLE: &str = "CELBLIT_GOLDEN_PENDING";
const PENDING_FILE: &str = "pending";

pub fn run(dir: Option<&Path>, command: &[OsString]) -> Result<ExitCode, Error> {
    let notes = suite::folder_with(PENDING_FILE)?;
    let mut command = suite::command(command, "cargo test --workspace --no-fail-fast");
    let passed = suite::passes(command.env(PENDING_VARIABLE, notes.path()).env_remove("CELBLIT_BLESS"))?;
    let noted = fs::read_to_string(notes.path().join(PENDING_FILE))?;
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.into());
    let noted = noted.lines().filter_map(|line| line.rsplit_once('\t'));
    let mut causes: BTreeMap<PathBuf, &str> = noted.map(|(file, cause)| (real(file.as_ref()), cause)).collect();

    // The first run makes the folder of goldens, and another renderer leaves files there without a note.
    let found = Store::search(dir)?.pending()?;
    for entry in &found {
        let cause = causes.remove(&real(&entry.pending())).unwrap_or("pending from another run or program");
        say(format_args!("{}: {cause}", entry.golden().display()))?;
    }
    causes.iter().try_for_each(|(file, cause)| say(format_args!("{}: {cause}", file.display())))?;
    if let Some(lost) = causes.keys().find(|file| !file.exists()) {
        let error = Error::new("one test left this pending, and another, which passes as it is, removed it");
        return Err(error.with_cure("give each test its own golden or replay").in_file(lost));
    }

    let count = found.len() + causes.len();
    match count {
        0 => say("nothing is pending")?,
        1 => say("1 change is pending. To see it, and to accept it:")?,
        _ => say(format_args!("{count} changes are pending. To see them, and to accept them:"))?,
    }
    let elsewhere: BTreeSet<Option<&Path>> = causes.keys().map(|file| file.parent()).collect();
    for folder in (!found.is_empty()).then_some(dir).into_iter().chain(elsewhere) {
        let option = folder.map(|it| format!(" --dir {}", shell_word(&it.to_string_lossy()))).unwrap_or_default();
        say(format_args!("  celblit golden report{option}"))?;
        say(format_args!("  celblit golden accept{option}"))?;
    }
    if !passed {
        return Err(Error::new("the tests failed, and accepting changes will not mend that").with_cure("see above"));
    }
    Ok(ExitCode::from(u8::from(count > 0)))
}
