//! Goldens that no test uses. A name may be computed, so the only way to know is to run the tests.

use super::entry::Entry;
use super::store::Store;
use super::suite;
use crate::terminal::say;
use celblit::Error;
use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

/// Each golden assertion adds its file to the one that this names.
const LOG_VARIABLE: &str = "CELBLIT_GOLDEN_LOG";

pub fn list(store: &Store, command: &[OsString]) -> Result<ExitCode, Error> {
    let used = used_by(command)?;
    let is_unused = |golden: &PathBuf| !golden.canonicalize().is_ok_and(|golden| used.contains(&golden));
    let unused: Vec<PathBuf> = store.accepted()?.iter().map(Entry::golden).filter(is_unused).collect();
    unused.iter().try_for_each(|golden| say(golden.display()))?;
    Ok(ExitCode::from(u8::from(!unused.is_empty())))
}

fn used_by(command: &[OsString]) -> Result<HashSet<PathBuf>, Error> {
    let notes = suite::folder_with("used")?;
    let log = notes.path().join("used");
    if !suite::passes(suite::command(command, "cargo test --workspace").env(LOG_VARIABLE, &log))? {
        return Err(Error::new("the tests failed, so some may not have reached their goldens")
            .with_cure("make them pass first"));
    }
    let lines = fs::read_to_string(log)?;
    if lines.is_empty() {
        return Err(Error::new("the tests used no golden at all")
            .with_cure("give the command that runs them after --, such as -- cargo test --all-features"));
    }
    Ok(lines.lines().filter_map(|line| fs::canonicalize(line).ok()).collect())
}
