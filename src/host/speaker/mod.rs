//! Playing the mix aloud.
//!
//! The game's thread only adds each tick's samples to a [`Backlog`]. A thread of the speaker's own opens the device and
//! takes from the backlog at the device's pace. The two clocks differ, and the game may pause, stall or race, all of
//! which the backlog makes up for. Nothing flows back but one notice, if there is no sound.
//!
//! Each system has a `play` function, which serves the device until the feed closes, or says why it cannot.

mod backlog;
#[cfg(target_os = "macos")]
mod macos;
mod regulator;
#[cfg(all(unix, not(target_os = "macos")))]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(target_os = "macos")]
use macos as system;
#[cfg(all(unix, not(target_os = "macos")))]
use unix as system;
#[cfg(windows)]
use windows as system;

use crate::sound::TickSamples;
use backlog::Backlog;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

/// The system's default sound device.
#[derive(Debug, Default)]
pub(crate) struct Speaker {
    /// `None` until the first samples come.
    feed: Option<Arc<Feed>>,
}

impl Speaker {
    /// Opens nothing, and starts no thread.
    pub const fn new() -> Self {
        Self { feed: None }
    }

    /// Queues a tick's samples, and never waits for the device. If there is none, or it has gone, one call returns what
    /// to tell the player, and the samples are dropped from then on.
    pub fn play(&mut self, samples: &TickSamples) -> Option<String> {
        let feed = self.feed.get_or_insert_with(Feed::start);
        let mut state = feed.lock();
        if state.is_closed {
            return state.failure.take().map(|cause| format!("playing on without sound: {cause}"));
        }
        state.backlog.push(samples);
        feed.changed.notify_one();
        None
    }
}

impl Drop for Speaker {
    /// The thread is not joined, as a sound server that hangs must not keep the game from ending.
    fn drop(&mut self) {
        if let Some(feed) = &self.feed {
            feed.close(None);
        }
    }
}

/// What the game's thread and the device's share.
#[derive(Debug, Default)]
struct Feed {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Debug, Default)]
struct State {
    backlog: Backlog,
    is_closed: bool,
    /// Why it was closed, until the game has been told.
    failure: Option<String>,
}

impl Feed {
    fn start() -> Arc<Self> {
        let feed = Arc::<Self>::default();
        let served = feed.clone();
        let serve = move || served.close(system::play(&served).err());
        if let Err(error) = thread::Builder::new().name("celblit speaker".into()).spawn(serve) {
            feed.close(Some(format!("its thread could not be started: {error}")));
        }
        feed
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Only the first call counts.
    fn close(&self, failure: Option<String>) {
        let mut state = self.lock();
        if !state.is_closed {
            (state.is_closed, state.failure) = (true, failure);
        }
        self.changed.notify_one();
    }

    /// For a system that calls back for samples, while the speaker's thread just keeps the device open. Waits until the
    /// feed closes, or until a tick comes on which `is_stale` holds, and tells whether it was the latter.
    #[cfg(any(windows, target_os = "macos"))]
    fn wait(&self, is_stale: impl Fn() -> bool) -> bool {
        let waited = self.changed.wait_while(self.lock(), |state| !state.is_closed && !is_stale());
        !waited.unwrap_or_else(PoisonError::into_inner).is_closed
    }
}

#[cfg(not(any(unix, windows)))]
mod system {
    pub fn play(_: &super::Feed) -> Result<(), String> {
        Err("celblit has no speaker for this system".into())
    }
}
