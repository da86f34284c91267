//! Lines of output that are safe whatever the files are called and whoever is reading.

use celblit::Error;
use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

/// Prints a line, with its control characters escaped. If the reader has gone the work goes on, so that the exit code
/// stays true.
pub fn say(line: impl Display) -> Result<(), Error> {
    // An `Error` escapes whatever it displays.
    print(&format!("{}\n", Error::new(line)))
}

/// As [`say`], for whole lines that the library has escaped already.
pub fn print(text: &str) -> Result<(), Error> {
    match io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Error::from(error).at("standard output")),
        _ => Ok(()),
    }
}

/// Reports an error that does not end the command.
pub fn complain(error: &Error) {
    let _ = writeln!(io::stderr(), "error: {}", error.clone().__for_command());
}
