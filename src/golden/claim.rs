//! Finding two tests that want different things in one golden. Each would overwrite what the other left.

use super::ledger;
use super::mode::{Mode, test_name};
use crate::error::{Error, Printable, Result};
use std::panic::Location;
use std::path::Path;

/// One check's word on what a golden should hold.
pub(super) struct Claim {
    /// The golden's name, in the case that this check gave it.
    name: String,
    /// Empty on a thread that the test started itself.
    test: String,
    source_line: String,
    /// Tells one process from another.
    process: String,
    digest: String,
    /// Whether the golden holds something else.
    changes: bool,
}

impl Claim {
    pub fn new(name: &str, caller: &Location<'_>, digest: u32, changes: bool) -> Self {
        Self {
            name: name.into(),
            test: Printable(&test_name().unwrap_or_default()).to_string(),
            source_line: format!("{}:{}", Printable(caller.file()), caller.line()),
            process: std::process::id().to_string(),
            digest: format!("{digest:08x}"),
            changes,
        }
    }

    /// Notes the claim, unless an earlier one of this run is at odds with it. With `may_rewrite`, a test can change
    /// its own mind.
    pub fn stake(&self, mode: &Mode, golden: &Path, may_rewrite: bool) -> Result<()> {
        ledger::update(mode, golden, |notes| {
            let mut earlier: Vec<Self> = notes.lines().filter_map(Self::from_line).collect();
            earlier.retain(|claim| !self.replaces(claim, may_rewrite));
            let rival = earlier.iter().find(|claim| claim.digest != self.digest && (claim.changes || self.changes));
            if let Some(rival) = rival {
                return Err(self.clash_with(rival));
            }
            let is_news = !earlier.iter().any(|claim| claim.digest == self.digest && claim.changes >= self.changes);
            *notes = earlier.iter().chain(is_news.then_some(self)).map(Self::to_line).collect();
            Ok(())
        })
    }

    fn replaces(&self, earlier: &Self, may_rewrite: bool) -> bool {
        let same_check = self.test == earlier.test && self.source_line == earlier.source_line;
        let run_again = same_check && self.process != earlier.process;
        let maybe_same_test = self.test == earlier.test || self.test.is_empty() || earlier.test.is_empty();
        self.name == earlier.name && (run_again || may_rewrite && maybe_same_test)
    }

    fn clash_with(&self, earlier: &Self) -> Error {
        let (first, second) = (earlier.owner(), self.owner());
        let cause = if self.name == earlier.name {
            format!("{first} and {second} use the golden {:?} for different things", self.name)
        } else {
            format!(
                "the goldens {:?} of {first} and {:?} of {second} differ, but are one file on Windows and macOS",
                earlier.name, self.name
            )
        };
        Error::invalid(cause).with_cure("give each its own name")
    }

    fn owner(&self) -> String {
        if self.test.is_empty() { self.source_line.clone() } else { format!("`{}` ({})", self.test, self.source_line) }
    }

    fn to_line(&self) -> String {
        let Self { name, test, source_line, process, digest, changes } = self;
        format!("{name}\t{test}\t{source_line}\t{process}\t{digest}\t{changes}\n")
    }

    fn from_line(line: &str) -> Option<Self> {
        let mut fields = line.split('\t').map(str::to_owned);
        Some(Self {
            name: fields.next()?,
            test: fields.next()?,
            source_line: fields.next()?,
            process: fields.next()?,
            digest: fields.next()?,
            changes: fields.next()?.parse().ok()?,
        })
    }
}
