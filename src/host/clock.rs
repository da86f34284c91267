//! The wall clock. Some targets have none, so a headless run does not start one unless it is asked for times.

#[cfg(celblit_web)]
use super::web::Instant;
use std::time::Duration;
#[cfg(not(celblit_web))]
use std::time::Instant;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopwatch(Instant);

impl Stopwatch {
    pub fn start() -> Self {
        Self(Instant::now())
    }

    pub fn elapsed(self) -> Duration {
        self.0.elapsed()
    }
}
