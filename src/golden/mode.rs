//! What the environment asks a test to do with a golden that differs.

use crate::error::{Error, Printable, Result};
use crate::files::write_error;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const BLESS_VARIABLE: &str = "CELBLIT_BLESS";
/// Set by `celblit golden test` to an empty folder, in which the tests of that run keep their notes.
const PENDING_VARIABLE: &str = "CELBLIT_GOLDEN_PENDING";
/// Set by `celblit golden unused` to a file, in which each test notes the goldens that it asks for.
const LOG_VARIABLE: &str = "CELBLIT_GOLDEN_LOG";

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Mode {
    /// Leaves the change pending, and fails the test.
    Fail,
    /// Leaves the change pending, tells `celblit golden test` of it through this folder, and lets the test go on.
    GoOn(PathBuf),
    /// Rewrites the golden, and lets the test go on.
    Bless,
}

impl Mode {
    pub fn from_environment() -> Result<Self> {
        Ok(match (blessing_requested()?, std::env::var_os(PENDING_VARIABLE).filter(|notes| !notes.is_empty())) {
            (true, _) => Self::Bless,
            (false, Some(notes)) => Self::GoOn(notes.into()),
            (false, None) => Self::Fail,
        })
    }
}

/// Whether `CELBLIT_BLESS` asks for goldens to be rewritten.
pub(crate) fn blessing_requested() -> Result<bool> {
    let value = std::env::var_os(BLESS_VARIABLE).unwrap_or_default();
    match value.to_str() {
        Some("" | "0") => Ok(false),
        Some("1") => Ok(true),
        _ => Err(Error::invalid(format!("{BLESS_VARIABLE} is {value:?}, which means nothing"))
            .with_cure("set it to 1 to accept new pictures, or to 0 to compare")),
    }
}

/// The command that runs this test again and accepts what it draws.
pub(super) fn bless_command() -> String {
    match test_name() {
        Some(test) => format!("{BLESS_VARIABLE}=1 cargo test -- --exact {test}"),
        None => format!("{BLESS_VARIABLE}=1 cargo test"),
    }
}

/// The name of the running test, which Rust's test harness gives to its thread.
pub(super) fn test_name() -> Option<String> {
    std::thread::current().name().filter(|&name| name != "main").map(str::to_owned)
}

/// Tells `celblit golden unused`, if that is running the tests, that this golden is in use.
pub(super) fn note_use(golden: &Path) -> Result<()> {
    let Some(log) = std::env::var_os(LOG_VARIABLE) else { return Ok(()) };
    append_line(log.as_ref(), &std::path::absolute(golden)?.to_string_lossy())
}

/// Tells `celblit golden test` that a file is pending, and why.
pub(super) fn note_pending(notes: &Path, pending: &Path, cause: &str) -> Result<()> {
    let line = format!("{}\t{}", std::path::absolute(pending)?.display(), Printable(cause));
    append_line(&notes.join("pending"), &line)
}

fn append_line(log: &Path, line: &str) -> Result<()> {
    // It is one appending write, so that the lines of parallel tests cannot mix.
    let line = format!("{line}\n");
    let written = File::options().append(true).open(log).and_then(|mut file| file.write_all(line.as_bytes()));
    written.map_err(|error| write_error(log, error))
}

/// Prints past the test harness's capture, which would hide what a passing test has rewritten.
pub(super) fn announce(line: &str) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}
