//! Running a package's tests, with a place for them to leave notes.

use celblit::Error;
use std::ffi::OsString;
use std::process::Command;
use tempfile::TempDir;

/// The command that the user gave, or else `usual`.
pub fn command(given: &[OsString], usual: &str) -> Command {
    let usual: Vec<OsString> = usual.split(' ').map(OsString::from).collect();
    let words = if given.is_empty() { &usual } else { given };
    let mut command = Command::new(&words[0]);
    // The tests' own output goes to standard error, which leaves ours fit for a pipe.
    command.args(&words[1..]).stdout(std::io::stderr());
    command
}

/// Runs the tests, and tells whether they passed.
pub fn passes(command: &mut Command) -> Result<bool, Error> {
    let status = command.status();
    Ok(status.map_err(|error| Error::from(error).at("cannot be run").in_file(command.get_program()))?.success())
}

/// A temporary folder, with one empty file in it.
pub fn folder_with(file: &str) -> Result<TempDir, Error> {
    let folder =
        TempDir::with_prefix("celblit-goldens-").map_err(|error| Error::from(error).at("a temporary folder"))?;
    celblit::tools::__write_file(folder.path().join(file), b"")?;
    Ok(folder)
}
