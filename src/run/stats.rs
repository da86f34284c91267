//! The times that `--stats` prints.

use crate::host::{Stopwatch, say};
use std::fmt;
use std::time::Duration;

/// The times since the last report. Unless it is on, it never reads the clock.
#[derive(Debug, Default)]
pub(super) struct Stats {
    pub update: Times,
    pub draw: Times,
    pub present: Times,
    /// The debugger's moves to another tick.
    pub jump: Times,
    /// `None` when it is off.
    since_report: Option<Stopwatch>,
}

#[derive(Debug, Default)]
pub(super) struct Times {
    count: u32,
    total: Duration,
    worst: Duration,
}

impl Stats {
    pub fn new(on: bool) -> Self {
        Self { since_report: on.then(Stopwatch::start), ..Self::default() }
    }

    pub fn is_on(&self) -> bool {
        self.since_report.is_some()
    }

    /// Starts timing something, for [`Times::add`].
    pub fn start(&self) -> Option<Stopwatch> {
        self.since_report.map(|_| Stopwatch::start())
    }

    pub fn report_each_second(&mut self) {
        if self.since_report.is_some_and(|since| since.elapsed() >= Duration::from_secs(1)) {
            self.report();
        }
    }

    pub fn report(&mut self) {
        if self.update.count > 0 || self.jump.count > 0 {
            let jump = if self.jump.count > 0 { format!(", jump {}", self.jump) } else { String::new() };
            say(format_args!("update {}, draw {}, present {}{jump}", self.update, self.draw, self.present));
            *self = Self::new(true);
        }
    }
}

impl Times {
    pub fn add(&mut self, since: Option<Stopwatch>) {
        if let Some(time) = since.map(Stopwatch::elapsed) {
            (self.count, self.total, self.worst) = (self.count + 1, self.total + time, self.worst.max(time));
        }
    }
}

impl fmt::Display for Times {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [mean, worst] = [self.total / self.count.max(1), self.worst].map(|time| time.as_secs_f64() * 1000.0);
        write!(f, "{} x {mean:.3} ms (worst {worst:.3})", self.count)
    }
}
