//! The recorder of a browser, which has no disk. The recording is kept outside the runner, so that it can still be had
//! after the game has ended or panicked.

use super::transcript::{Entry, Header, Transcript};
use crate::error::Result;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

static LATEST: Mutex<Option<Recorder>> = Mutex::new(None);

pub(in crate::game) struct Recorder(Arc<Mutex<Recording>>);

struct Recording {
    path: PathBuf,
    transcript: Transcript,
    /// The last tick that was begun.
    tick: u64,
}

impl Recorder {
    pub fn create(path: &Path, header: &Header) -> Result<Self> {
        let recording = Recording { path: path.into(), transcript: Transcript::new(header, true), tick: 0 };
        let shared = Arc::new(Mutex::new(recording));
        *lock(&LATEST) = Some(Self(shared.clone()));
        Ok(Self(shared))
    }

    pub fn add(&mut self, tick: u64, entry: Entry) {
        lock(&self.0).transcript.add(tick, entry);
    }

    pub fn write(&mut self, tick: u64) -> Result<()> {
        lock(&self.0).tick = tick;
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        Ok(())
    }
}

/// The name and the text of the recording that was started last, as if it ended now.
pub(crate) fn latest_recording() -> Option<(PathBuf, String)> {
    let latest = lock(&LATEST);
    let recording = lock(&latest.as_ref()?.0);
    Some((recording.path.clone(), recording.transcript.clone().into_replay(recording.tick)))
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
