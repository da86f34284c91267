//! A value that moves over time.

use super::time_base::{CommonDenominator, TimeBase, share};
use super::{Ease, Repeat, Tweenable};
use crate::error::{Error, Result};
use crate::time::Span;
use std::iter::once;

/// A number, point, colour or other [`Tweenable`] value that moves over time.
///
/// [`at`](Self::at) gives the value for any tick. A tween also has a clock of its own, for motion that something in
/// the game sets off: [`restart`](Self::restart) it, [`advance`](Self::advance) it once a tick and read its
/// [`value`](Self::value). Making a tween of one move allocates nothing.
///
/// ```
/// use celblit::prelude::*;
/// let mut slide = Tween::new(-100.0, 20.0, Span::seconds(0.5)).ease(Ease::OutBack).delay(Span::seconds(0.2));
/// assert_eq!((slide.at(12), slide.at(42)), (-100.0, 20.0));
///
/// while !slide.is_finished() {
///     slide.advance();
/// }
/// assert_eq!(slide.value(), 20.0);
/// ```
///
/// # Mistakes
/// A tween given a negative or NaN duration, or keys out of order, remembers why. [`checked`](Self::checked) returns
/// that as an error, and reading the tween panics with the same message.
#[derive(Clone, Debug)]
#[must_use]
pub struct Tween<T> {
    first: Move<T>,
    rest: Vec<Move<T>>,
    delay: Span,
    /// `None` for once, or there and back.
    repeat: Option<Repeat>,
    yoyo: bool,
    /// That of the moves, without the delay.
    denominator: CommonDenominator,
    time_base: TimeBase,
    /// `delay`, in the time base.
    begins: i128,
    mistake: Option<Error>,
    tick: u64,
}

#[derive(Clone, Debug)]
struct Move<T> {
    from: T,
    to: T,
    ease: Ease,
    timing: Timing,
    /// From the end of the delay, in the time base.
    ends: i128,
}

#[derive(Clone, Copy, Debug)]
enum Timing {
    For(Span),
    Until(Span),
}

impl<T: Tweenable> Move<T> {
    fn at(&self, time: f64) -> T {
        match self.ease.share(time) {
            0.0 => self.from.clone(),
            1.0 => self.to.clone(),
            share => self.from.mix(&self.to, share),
        }
    }

    fn span(&self) -> Span {
        let (Timing::For(span) | Timing::Until(span)) = self.timing;
        span
    }

    fn lay(&mut self, time_base: TimeBase, starts: i128) -> Result<i128> {
        self.ends = match self.timing {
            Timing::For(span) => time_base.check(starts + time_base.measure(span)?)?,
            Timing::Until(span) => time_base.measure(span)?,
        };
        if self.ends < starts {
            return Err(Error::invalid(format!(
                "its key at {} ms is earlier than the one before",
                self.span().as_millis()
            ))
            .with_cure("list keys in order, each timed from the tween's start"));
        }
        Ok(self.ends)
    }
}

impl<T: Tweenable> Tween<T> {
    /// One move at an even speed. With a duration of 0 it has the end value at once.
    pub fn new(from: T, to: T, duration: Span) -> Self {
        let first = Move { from, to, ease: Ease::Linear, timing: Timing::For(duration), ends: 0 };
        Self {
            first,
            rest: Vec::new(),
            delay: Span::ticks(0),
            repeat: None,
            yoyo: false,
            denominator: CommonDenominator::START.including(duration),
            time_base: TimeBase::fitting([]),
            begins: 0,
            mistake: None,
            tick: 0,
        }
        .laid()
    }

    /// A value that stays as it is, for [`key`](Self::key) or [`then`](Self::then) to go on from.
    pub fn still(value: T) -> Self {
        Self::new(value.clone(), value, Span::ticks(0))
    }

    /// Adds a move from where the last one ends.
    pub fn then(self, to: T, duration: Span) -> Self {
        self.with_move(to, Timing::For(duration))
    }

    /// Adds a keyframe: a move that arrives at `time`, counted from the end of the delay.
    pub fn key(self, to: T, time: Span) -> Self {
        self.with_move(to, Timing::Until(time))
    }

    /// Adds a pause where the last move ends.
    pub fn wait(self, duration: Span) -> Self {
        let value = self.last().at(1.0);
        self.then(value, duration)
    }

    /// Chooses the curve of the move that was added last.
    pub fn ease(mut self, ease: Ease) -> Self {
        self.rest.last_mut().unwrap_or(&mut self.first).ease = ease;
        self
    }

    /// Keeps the start value for a while first. The delay is not repeated.
    pub fn delay(self, delay: Span) -> Self {
        Self { delay, ..self }.laid()
    }

    /// Chooses how often it plays; once at first. Each way of a [`yoyo`](Self::yoyo) is one pass.
    pub fn repeat(self, repeat: Repeat) -> Self {
        Self { repeat: Some(repeat), mistake: self.mistake.or(repeat.checked().err()), ..self }
    }

    /// Plays every second pass backwards. Without [`repeat`](Self::repeat) it goes there and back once.
    pub fn yoyo(self) -> Self {
        Self { yoyo: true, ..self }
    }

    /// Sets its clock to the end, where it waits for [`restart`](Self::restart).
    #[track_caller]
    pub fn finished(self) -> Self {
        Self { tick: self.length(), ..self }
    }

    /// The tween itself, or the mistake that was made in building it.
    pub fn checked(self) -> Result<Self> {
        self.mistake().map_or(Ok(self), Err)
    }

    /// The value so many ticks after its start, whatever its own clock says.
    #[track_caller]
    pub fn at(&self, tick: u64) -> T {
        self.at_time(self.time_base.ticks(tick))
    }

    /// The tick on which it is done or, if it plays for ever, first begins again.
    #[track_caller]
    pub fn length(&self) -> u64 {
        self.time_base.tick_of(self.ends())
    }

    /// Moves its clock on by one tick.
    pub fn advance(&mut self) {
        self.tick = self.tick.saturating_add(1);
    }

    /// Sets its clock back to 0.
    pub fn restart(&mut self) {
        self.seek(0);
    }

    /// Sets its clock to the end, as when the player skips it.
    ///
    /// ```
    /// use celblit::{Span, Tween};
    /// let mut letters = Tween::new(0, 26, Span::fps(40) * 26);
    /// letters.finish();
    /// assert_eq!((letters.value(), letters.is_finished()), (26, true));
    /// ```
    #[track_caller]
    pub fn finish(&mut self) {
        self.seek(self.length());
    }

    /// Sets its clock.
    pub fn seek(&mut self, tick: u64) {
        self.tick = tick;
    }

    /// The value by its own clock.
    #[track_caller]
    pub fn value(&self) -> T {
        self.at(self.tick)
    }

    /// How far its clock is from the end of the delay to the end, from 0 to 1. An endless tween tells it for a cycle.
    #[track_caller]
    pub fn progress(&self) -> f32 {
        let (time, length) = (self.time_base.ticks(self.tick) - self.begins, self.ends() - self.begins);
        let time = if self.passes().is_none() { time.checked_rem(length).unwrap_or(time) } else { time };
        if time < 0 { 0.0 } else { share(time, length) as f32 }
    }

    /// Whether its clock has reached the end. One that plays for ever never finishes.
    #[track_caller]
    pub fn is_finished(&self) -> bool {
        self.passes().is_some() && self.time_base.ticks(self.tick) >= self.ends()
    }

    /// The value at a time in another time base.
    pub(super) fn at_foreign(&self, time: i128, time_base: TimeBase) -> T {
        self.at_time(self.time_base.convert(time, time_base))
    }

    /// [`Tween::length`], before it is rounded to a tick.
    pub(super) fn span(&self) -> Span {
        let exact = Span::from_fraction(self.ends() as u128, self.time_base.ticks(1) as u128);
        if exact.fraction().is_some() { exact } else { Span::ticks(self.length()) }
    }

    #[track_caller]
    fn at_time(&self, time: i128) -> T {
        let (time, length) = (time - self.begins, self.pass_length());
        if time < 0 {
            return self.first.at(0.0);
        }
        let (pass, time) = match (time.checked_div(length), self.passes().map(i128::from)) {
            (Some(pass), passes) if passes.is_none_or(|passes| pass < passes) => (pass, time - pass * length),
            (_, passes) => (passes.unwrap_or(1) - 1, length),
        };
        let backwards = self.yoyo && pass % 2 == 1;
        if backwards && time == length {
            return self.first.at(0.0);
        }
        let time = if backwards { length - time } else { time };
        if time < self.first.ends || self.rest.is_empty() {
            return self.first.at(share(time, self.first.ends));
        }
        let index = self.rest.partition_point(|step| step.ends <= time).min(self.rest.len() - 1);
        let starts = index.checked_sub(1).map_or(self.first.ends, |before| self.rest[before].ends);
        self.rest[index].at(share(time - starts, self.rest[index].ends - starts))
    }

    fn passes(&self) -> Option<u32> {
        match self.repeat {
            None => Some(self.passes_in_cycle()),
            Some(Repeat::Times(passes)) => Some(passes),
            Some(Repeat::Forever) => None,
        }
    }

    fn passes_in_cycle(&self) -> u32 {
        if self.yoyo { 2 } else { 1 }
    }

    #[track_caller]
    fn pass_length(&self) -> i128 {
        if let Some(mistake) = self.mistake() {
            panic!("{mistake}");
        }
        self.last().ends
    }

    #[track_caller]
    fn ends(&self) -> i128 {
        let passes = self.passes().unwrap_or(self.passes_in_cycle());
        self.pass_length().saturating_mul(passes.into()).saturating_add(self.begins)
    }

    fn mistake(&self) -> Option<Error> {
        self.mistake.clone().map(|mistake| mistake.at(format!("a tween of {}", short_name::<T>())))
    }

    fn last(&self) -> &Move<T> {
        self.rest.last().unwrap_or(&self.first)
    }

    fn with_move(mut self, to: T, timing: Timing) -> Self {
        let mut added = Move { from: self.last().at(1.0), to, ease: Ease::Linear, timing, ends: 0 };
        self.denominator = self.denominator.including(added.span());
        // The earlier moves are measured again only when the time base changes, which it soon stops doing.
        let keeps_base = self.time_base.divides(added.span()) || self.finest_base() == self.time_base;
        let fits = keeps_base && added.lay(self.time_base, self.last().ends).is_ok();
        self.rest.push(added);
        if fits || self.mistake.is_some() { self } else { self.laid() }
    }

    fn finest_base(&self) -> TimeBase {
        self.denominator.including(self.delay).into()
    }

    /// Finds a time base for all its spans, and measures them in it.
    fn laid(mut self) -> Self {
        let time_base = self.finest_base();
        let mut moves = once(&mut self.first).chain(&mut self.rest);
        match moves.try_fold(0, |starts, step| step.lay(time_base, starts)).and(time_base.measure(self.delay)) {
            Ok(begins) => (self.time_base, self.begins) = (time_base, begins),
            Err(mistake) => self.mistake = self.mistake.or(Some(mistake)),
        }
        self
    }
}

/// A type's name without its module, unless it is made of several types.
fn short_name<T>() -> &'static str {
    let name = std::any::type_name::<T>();
    if name.contains(['<', '(']) { name } else { name.rsplit("::").next().unwrap_or(name) }
}
