//! Writing a replay while the game runs. No input waits in a buffer, so a crash leaves its own reproduction.

use super::transcript::{Entry, Header, SIGNATURE, Transcript};
use crate::error::Result;
use crate::files::write_error;
use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

pub(in crate::game) struct Recorder {
    /// `None` once it has ended or failed.
    file: Option<File>,
    path: PathBuf,
    transcript: Transcript,
    /// What the file's first line says.
    version: u8,
    /// The last tick that was begun.
    tick: u64,
}

impl Recorder {
    pub fn create(path: &Path, header: &Header) -> Result<Self> {
        let file = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| File::create(path));
        let file = Some(file.map_err(|error| write_error(path, error))?);
        let mut recorder =
            Self { file, path: path.into(), transcript: Transcript::new(header, true), version: 1, tick: 0 };
        recorder.write(0)?;
        Ok(recorder)
    }

    pub fn add(&mut self, tick: u64, entry: Entry) {
        self.transcript.add(tick, entry);
    }

    /// Notes that the run has reached `tick`, and writes what has been added.
    pub fn write(&mut self, tick: u64) -> Result<()> {
        self.tick = tick;
        let written = self.append();
        self.transcript.text.clear();
        written.map_err(|error| {
            // Anything written after a torn line would turn it into a damaged one.
            self.file = None;
            write_error(&self.path, error)
        })
    }

    pub fn finish(mut self) -> Result<()> {
        self.end()
    }

    fn end(&mut self) -> Result<()> {
        self.transcript.end(self.tick);
        let written = self.write(self.tick);
        self.file = None;
        written
    }

    fn append(&mut self) -> io::Result<()> {
        let Some(file) = &mut self.file else { return Ok(()) };
        // The version is raised only once a line needs it, so that older releases can play all other recordings. A
        // pipe cannot go back, and there it stays 1, under which this release reads every line too.
        let version = self.transcript.version;
        if std::mem::replace(&mut self.version, version) != version
            && file.seek(SeekFrom::Start(SIGNATURE.len() as u64)).is_ok()
        {
            write!(file, "{version}")?;
            file.seek(SeekFrom::End(0))?;
        }
        file.write_all(self.transcript.text.as_bytes())
    }
}

/// After a panic, the replay ends on the tick that panicked.
impl Drop for Recorder {
    fn drop(&mut self) {
        let _ = self.end();
    }
}
