//! Giving a clip its timing, order and events.

use super::clip::{ClipFrame, Recipe};
use super::{Clip, Direction, Repeat};
use crate::error::Error;
use crate::geometry::Number;
use crate::time::Span;

/// Each of these returns a changed copy, so `sheet["walk"].fps(14)` leaves the sheet's own clip as it is.
impl Clip {
    /// Shows so many frames a second.
    #[must_use]
    pub fn fps(&self, frames_per_second: impl Number) -> Self {
        self.durations(self.cells().map(|_| Span::fps(frames_per_second)))
    }

    /// Shows every frame for so many ticks.
    #[must_use]
    pub fn ticks(&self, ticks_per_frame: impl Number) -> Self {
        self.durations(self.cells().map(|_| Span::ticks(ticks_per_frame)))
    }

    /// Gives each frame its own duration, in milliseconds.
    #[must_use]
    pub fn millis(&self, millis: impl IntoIterator<Item = impl Number>) -> Self {
        self.durations(millis.into_iter().map(Span::millis))
    }

    /// Gives each frame its own duration. A frame of no length never shows in passing, but reports its events.
    #[must_use]
    pub fn durations(&self, durations: impl IntoIterator<Item = Span>) -> Self {
        self.with_each("durations", durations, |frame, duration| frame.duration = duration)
    }

    /// Multiplies each frame's duration: `[1, 2, 1]` holds the middle frame twice as long, whatever the rate.
    #[must_use]
    pub fn holds(&self, holds: impl IntoIterator<Item = impl Number>) -> Self {
        self.with_each("holds", holds, |frame, hold| frame.hold = hold.to_f64())
    }

    /// Chooses the order of its frames.
    #[must_use]
    pub fn direction(&self, direction: Direction) -> Self {
        self.with(|recipe| recipe.direction = direction)
    }

    /// Chooses how often it plays.
    #[must_use]
    pub fn repeat(&self, repeat: Repeat) -> Self {
        self.with(|recipe| (recipe.repeat, recipe.once) = (repeat, false))
    }

    /// Plays it once: a ping-pong goes there and back.
    #[must_use]
    pub fn once(&self) -> Self {
        self.with(|recipe| recipe.once = true)
    }

    /// Adds an event that is reported whenever a frame is reached. Frames count from 0 within the clip.
    #[must_use]
    pub fn event(&self, frame: usize, name: impl Into<String>) -> Self {
        self.with_event(frame, name.into())
    }

    /// Gives it a name, for messages and for [`Clip::name`].
    #[must_use]
    pub fn named(&self, name: impl Into<String>) -> Self {
        self.with(|recipe| recipe.name = Some(name.into()))
    }

    fn with(&self, change: impl FnOnce(&mut Recipe)) -> Self {
        self.edited(|recipe| {
            change(recipe);
            Ok(())
        })
    }

    fn with_each<T>(&self, what: &str, values: impl IntoIterator<Item = T>, set: impl Fn(&mut ClipFrame, T)) -> Self {
        self.edited(|recipe| {
            let count = recipe.frames.len();
            let values: Vec<T> = values.into_iter().take(count + 1).collect();
            if values.len() != count {
                let given = if values.len() < count { format!("only {}", values.len()) } else { "more".into() };
                return Err(Error::invalid(format!("it has {count} frames, but {given} {what}"))
                    .with_cure("give one for each frame"));
            }
            recipe.frames.iter_mut().zip(values).for_each(|(frame, value)| set(frame, value));
            Ok(())
        })
    }
}
