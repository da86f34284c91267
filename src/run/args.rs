//! A command line that flags are taken from one at a time, each by the code that knows its type.

use crate::error::{Error, Result};
#[cfg(celblit_web)]
pub(super) use crate::host::web::command_line;
#[cfg(not(celblit_web))]
pub(super) use std::env::args_os as command_line;
use std::ffi::{OsStr, OsString};
use std::fmt::{Display, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;

/// A command-line flag, as `--help` lists it. See [`Config::FLAGS`](crate::Config::FLAGS).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Flag {
    /// Its name, without the dashes.
    pub name: &'static str,
    /// What stands for its value, such as `N`; `None` if it takes none.
    pub value: Option<&'static str>,
    /// What it does.
    pub help: &'static str,
}

impl Flag {
    fn usage(self) -> String {
        self.value.map_or_else(|| format!("--{}", self.name), |value| format!("--{} {value}", self.name))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Args {
    /// `None` where a word has been taken.
    words: Vec<Option<OsString>>,
    /// The flags looked for so far.
    known: Vec<Flag>,
    /// Those that were given, each as it could be typed.
    given: Vec<String>,
    /// The first mistake. It is kept for `finish`, so that `--help` works whatever else is wrong.
    mistake: Option<Error>,
}

impl Args {
    pub fn set_words(&mut self, words: impl Iterator<Item = OsString>) {
        assert!(self.known.is_empty(), "call Config::with_args before Config::option and Config::switch");
        self.words = words.map(Some).collect();
    }

    pub fn switch(&mut self, flag: Flag) -> bool {
        self.take(flag).is_some()
    }

    pub fn path(&mut self, flag: Flag) -> Option<PathBuf> {
        self.take(flag).map(PathBuf::from)
    }

    pub fn value<T: FromStr<Err: Display>>(&mut self, flag: Flag) -> Option<T> {
        let word = self.take(flag)?;
        let parsed = word.to_str().ok_or_else(|| "it is not Unicode".to_owned());
        let parsed = parsed.and_then(|text| text.parse().map_err(|error: T::Err| error.to_string()));
        parsed.map_err(|why| self.refuse(flag, format!("{word:?} will not do: {why}"))).ok()
    }

    pub fn refuse(&mut self, flag: Flag, cause: impl Display) {
        self.mistake.get_or_insert_with(|| Error::invalid(cause).at(flag.usage()).with_cure("see --help"));
    }

    /// The flags taken so far, as part of a command line.
    pub fn given(&self) -> String {
        self.given.join(" ")
    }

    pub fn wants_help(&self) -> bool {
        self.words.iter().flatten().any(|word| word == "--help" || word == "-h")
    }

    /// Fails on any mistake so far, or on a word that no flag took.
    pub fn finish(&self) -> Result<()> {
        self.mistake.clone().map_or(Ok(()), Err)?;
        // Sites add words of their own to a page's address.
        let Some(word) = self.words.iter().flatten().next().filter(|_| !cfg!(celblit_web)) else { return Ok(()) };
        let names: Vec<String> = self.known.iter().map(|flag| format!("--{}", flag.name)).collect();
        Err(Error::invalid(format!("{word:?} is not a flag of this program"))
            .with_cure(format!("use {} or --help", names.join(", "))))
    }

    pub fn help(&self, title: &str) -> String {
        let help = Flag { name: "help", value: None, help: "Print this" };
        let flags = || self.known.iter().chain([&help]);
        let width = flags().map(|flag| flag.usage().len()).max().unwrap_or(0);
        let program = program_name();
        let mut text = format!("{title}\n\nUsage: {program} [FLAGS]\n\n");
        for flag in flags() {
            let _ = writeln!(text, "  {:width$}  {}", flag.usage(), flag.help);
        }
        if cfg!(celblit_web) {
            return text + "\nIn a browser the flags go at the end of the address: ?seed=7&ticks=120\n";
        }
        text + &format!("\nExample: {program} --headless --ticks 60 --screenshot one-second.png\n")
    }

    /// Removes the flag from the command line, and gives its value; that of a switch is empty.
    fn take(&mut self, flag: Flag) -> Option<OsString> {
        // A game's own flag comes first, and so keeps its name even if a standard one is added.
        if self.known.iter().any(|known| known.name == flag.name) {
            return None;
        }
        self.known.push(flag);
        let (index, attached) = self.find(flag)?;
        self.words[index] = None;
        if self.find(flag).is_some() {
            self.refuse(flag, "it is given twice");
        }
        if flag.value.is_none() {
            attached.inspect(|_| self.refuse(flag, "it takes no value"));
            self.given.push(flag.usage());
            return Some(OsString::new());
        }
        let is_value = |word: &mut OsString| !word.as_encoded_bytes().starts_with(b"--");
        let value = attached.or_else(|| self.words.get_mut(index + 1)?.take_if(is_value));
        let value = value.filter(|value| !value.is_empty());
        match &value {
            Some(value) => self.given.push(format!("--{} {}", flag.name, value.display())),
            None => self.refuse(flag, "its value is missing"),
        }
        value
    }

    /// Where the flag is, and the value after its `=` if it has one.
    fn find(&self, flag: Flag) -> Option<(usize, Option<OsString>)> {
        self.words.iter().enumerate().find_map(|(index, word)| {
            match word.as_ref()?.to_str()?.strip_prefix("--")?.strip_prefix(flag.name)? {
                "" => Some((index, None)),
                rest => Some((index, Some(rest.strip_prefix('=')?.into()))),
            }
        })
    }
}

pub(super) fn program_name() -> String {
    let path = command_line().next().unwrap_or_default();
    Path::new(&path).file_stem().unwrap_or(OsStr::new("game")).to_string_lossy().into_owned()
}
