//! The one error type, and the escaping that keeps text from files harmless in a terminal.

use std::fmt::{self, Write};
use std::io;
use std::path::{Path, PathBuf};

/// What sort of thing went wrong, for programs that react to an [`Error`] rather than print it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file does not exist.
    NotFound,
    /// The system refused a read or a write.
    Io,
    /// A file is damaged, or a value makes no sense.
    Invalid,
    /// A file is sound, but of a kind that celblit does not read.
    Unsupported,
    /// Input is past one of the [`Limits`](crate::Limits).
    Limit,
    /// A window cannot be opened because there is no display.
    NoDisplay,
    /// A game's own error, from [`Error::new`].
    Other,
}

/// A failure, told as file, place in it, cause and cure.
///
/// `Debug` prints the same message as `Display`, so it reads well when `main` returns it.
///
/// ```
/// let error = celblit::Error::new("there is no exit").at("room 3").in_file("cave.txt").with_cure("add an X");
/// assert_eq!(error.to_string(), "cave.txt: room 3: there is no exit; add an X");
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Report>);

#[derive(Clone, PartialEq, Eq)]
struct Report {
    kind: ErrorKind,
    file: Option<PathBuf>,
    /// The innermost place comes first.
    places: Vec<String>,
    cause: String,
    cure: Option<String>,
    /// What the `celblit` command says in place of a cure that names something in Rust.
    command_cure: Option<String>,
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// An error of a game's own.
    pub fn new(cause: impl fmt::Display) -> Self {
        Self::of_kind(ErrorKind::Other, cause)
    }

    pub(crate) fn of_kind(kind: ErrorKind, cause: impl fmt::Display) -> Self {
        Self::of_text(kind, cause.to_string())
    }

    fn of_text(kind: ErrorKind, cause: String) -> Self {
        Self(Box::new(Report { kind, file: None, places: Vec::new(), cause, cure: None, command_cure: None }))
    }

    pub(crate) fn invalid(cause: impl fmt::Display) -> Self {
        Self::of_kind(ErrorKind::Invalid, cause)
    }

    pub(crate) fn unsupported(cause: impl fmt::Display) -> Self {
        Self::of_kind(ErrorKind::Unsupported, cause)
    }

    /// Names the file at fault. If one is named already, this file is the one that led to it, and comes first.
    #[must_use]
    pub fn in_file(self, file: impl AsRef<Path>) -> Self {
        self.in_path(file.as_ref())
    }

    fn in_path(mut self, file: &Path) -> Self {
        if let Some(inner) = self.0.file.replace(file.to_owned()).filter(|inner| inner != file) {
            self.0.places.push(inner.display().to_string());
        }
        self
    }

    /// Names the place at fault, such as a line or a frame. Each call adds one around those before.
    #[must_use]
    pub fn at(self, place: impl fmt::Display) -> Self {
        self.at_place(&place)
    }

    fn at_place(mut self, place: &dyn fmt::Display) -> Self {
        if let Some(inner) = self.0.file.take() {
            self.0.places.push(inner.display().to_string());
        }
        self.0.places.push(place.to_string());
        self
    }

    /// Says what to do about it.
    #[must_use]
    pub fn with_cure(mut self, cure: impl fmt::Display) -> Self {
        (self.0.cure, self.0.command_cure) = (Some(cure.to_string()), None);
        self
    }

    /// Says what to do about it, to a program and to a user of the `celblit` command.
    pub(crate) fn with_cures(mut self, in_rust: &str, in_command: &str) -> Self {
        (self.0.cure, self.0.command_cure) = (Some(in_rust.into()), Some(in_command.into()));
        self
    }

    /// The same error as the `celblit` command tells it: its cure names flags, and nothing in Rust.
    #[doc(hidden)]
    #[must_use]
    pub fn __for_command(mut self) -> Self {
        self.0.cure = self.0.command_cure.take().or(self.0.cure.take());
        self
    }

    /// Its places from the outermost in, its cause and its cure, for a report that shows them apart.
    #[cfg(feature = "formats")]
    pub(crate) fn parts(&self) -> (String, &str, &str) {
        let places = Vec::from_iter(self.0.places.iter().rev().map(String::as_str));
        (places.join(": "), &self.0.cause, self.0.cure.as_deref().unwrap_or_default())
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The file that was being opened or written, if any.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }
}

#[cfg(celblit_web)]
thread_local! {
    /// In a browser, what is printed goes nowhere. This is how the page learns which error `main` returned.
    pub(crate) static LAST_DISPLAYED: std::cell::Cell<Option<Error>> = const { std::cell::Cell::new(None) };
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        #[cfg(celblit_web)]
        LAST_DISPLAYED.set(Some(self.clone()));
        if let Some(file) = &self.0.file {
            write!(f, "{}: ", Printable(&file.to_string_lossy()))?;
        }
        for place in self.0.places.iter().rev() {
            write!(f, "{}: ", Printable(place))?;
        }
        write!(f, "{}", Printable(&self.0.cause))?;
        match &self.0.cure {
            Some(cure) => write!(f, "; {}", Printable(cure)),
            None => Ok(()),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        let kind = if error.kind() == io::ErrorKind::NotFound { ErrorKind::NotFound } else { ErrorKind::Io };
        Self::of_kind(kind, error)
    }
}

/// Displays text with its control and direction-changing characters escaped, so that it cannot drive a terminal.
pub(crate) struct Printable<'a>(pub &'a str);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0
            .chars()
            .try_for_each(|c| if drives_terminal(c) { write!(f, "{}", c.escape_default()) } else { f.write_char(c) })
    }
}

pub(crate) fn drives_terminal(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The names that exist, for the message of a lookup that missed.
pub(crate) fn list_names<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    const MOST: usize = 40;
    let mut names = names.into_iter();
    let shown: Vec<String> = names.by_ref().take(MOST).map(|name| format!("{name:?}")).collect();
    match (shown.is_empty(), names.count()) {
        (true, _) => "none".into(),
        (false, 0) => shown.join(", "),
        (false, more) => format!("{} and {more} more", shown.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_referenced_file_follows_the_one_that_names_it() {
        let error = Error::invalid("cut short").in_file("a.png").in_file("a.png").at("page 2").in_file("a.json");
        assert_eq!(format!("{error:?}"), "a.json: page 2: a.png: cut short");
        assert_eq!(error.file(), Some(Path::new("a.json")));
    }

    #[test]
    fn terminal_escapes_are_shown_not_sent() {
        let error = Error::invalid("bad \u{1b}[2J").in_file("a\n\u{202e}.png");
        assert_eq!(error.to_string(), r"a\n\u{202e}.png: bad \u{1b}[2J");
    }
}
