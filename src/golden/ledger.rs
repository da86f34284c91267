//! Notes about one file that all the tests of a run share, though they may be in several processes.

use super::mode::Mode;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

/// Lets `update` read and change the notes that this run has about `subject`, while every other test waits.
///
/// A plain `cargo test` must write nothing when it passes, so its notes stay in this process. So do they if there is
/// no telling which processes make one run, or nowhere to write.
pub(super) fn update<T>(mode: &Mode, subject: &Path, update: impl FnOnce(&mut String) -> T) -> T {
    static IN_MEMORY: Mutex<BTreeMap<String, String>> = Mutex::new(BTreeMap::new());
    // Names that differ only in case are one file on Windows and macOS.
    let key = std::path::absolute(subject).unwrap_or_else(|_| subject.into()).to_string_lossy().to_lowercase();
    let mut in_memory = IN_MEMORY.lock().unwrap_or_else(PoisonError::into_inner);
    let Some(mut page) = Page::open(mode, &key) else { return update(in_memory.entry(key).or_default()) };
    let outcome = update(&mut page.notes);
    // Notes only serve to find mistakes, so a full disk is left for the golden itself to report.
    let _ = page.save();
    outcome
}

/// The notes about one subject, in a file that is locked until this is dropped.
struct Page {
    file: File,
    /// Names the run and the subject. A file with another heading was left by an earlier run.
    heading: String,
    notes: String,
}

impl Page {
    fn open(mode: &Mode, key: &str) -> Option<Self> {
        let (folder, run) = match mode {
            Mode::Fail => return None,
            Mode::GoOn(notes) => (notes.clone(), String::new()),
            Mode::Bless => (std::env::current_exe().ok()?.with_file_name("celblit-blessed"), this_run()?),
        };
        fs::create_dir_all(&folder).ok()?;
        let path = folder.join(format!("{:08x}", crc32fast::hash(key.as_bytes())));
        let mut file = File::options().read(true).write(true).create(true).truncate(false).open(path).ok()?;
        file.lock().ok()?;
        let mut text = String::new();
        file.read_to_string(&mut text).ok()?;
        let heading = format!("{run} {key}\n");
        Some(Self { file, notes: text.strip_prefix(&heading).unwrap_or_default().into(), heading })
    }

    fn save(mut self) -> io::Result<()> {
        self.file.set_len(0)?;
        self.file.rewind()?;
        self.file.write_all((self.heading + &self.notes).as_bytes())
    }
}

/// A name that the test programs of one `cargo test` or `cargo nextest run` share, and those of no other.
fn this_run() -> Option<String> {
    std::env::var("NEXTEST_RUN_ID").ok().or_else(|| std::env::var_os("CARGO").and_then(|_| parent_process()))
}

#[cfg(unix)]
fn parent_process() -> Option<String> {
    const START_TIME_FIELD: usize = 19;
    let id = std::os::unix::process::parent_id();
    // In a container cargo gets the same number every time, so Linux is asked when it started, too.
    let status = fs::read_to_string(format!("/proc/{id}/stat")).unwrap_or_default();
    let started = status.rsplit_once(") ").and_then(|(_, fields)| fields.split(' ').nth(START_TIME_FIELD));
    Some(format!("{id}-{}", started.unwrap_or_default()))
}

#[cfg(not(unix))]
fn parent_process() -> Option<String> {
    None
}
