//! The wall clock. Some targets have none, so a headless run does not start one unless it is asked for times.

use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopwatch(Instant);

impl Stopwatch {
    pub fn start() -> Self {
        Self(Instant::now())
    }

    pub fn elapsed(self) -> Duration {
        self.0.elapsed()
    }

    /// The time so far. The next lap starts at the same instant, so laps add up exactly.
    #[cfg(feature = "window")]
    pub fn lap(&mut self) -> Duration {
        let start = std::mem::replace(&mut self.0, Instant::now());
        self.0.duration_since(start)
    }
}
