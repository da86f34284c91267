//! Several tweens and events on one clock.

use super::time_base::TimeBase;
use super::{Repeat, Tween, Tweenable};
use crate::error::{Error, Result};
use crate::time::Span;
use std::fmt;
use std::sync::{Arc, OnceLock};

/// Sets one field of a pose for a time in a time base.
type Track<P> = Arc<dyn Fn(&mut P, i128, TimeBase) + Send + Sync>;

/// Keyframed tracks and named events on one clock, for a cut scene or a rich effect.
///
/// A *pose* is a struct of your own, and each track is a [`Tween`] that drives one of its fields. Like a tween, a
/// timeline can be sampled at any tick and also has a clock of its own.
///
/// ```
/// use celblit::prelude::*;
/// #[derive(Clone, Default)]
/// struct Logo { at: Vec2, opacity: f32 }
///
/// let fall = Tween::new(Vec2::new(320.0, -40.0), Vec2::new(320.0, 180.0), Span::seconds(1)).ease(Ease::OutBounce);
/// let fade = Tween::still(0.0).key(1.0, Span::seconds(0.5)).key(1.0, Span::seconds(2)).key(0.0, Span::seconds(3));
/// let intro = Timeline::new(Logo::default())
///     .track(|logo| &mut logo.at, fall)
///     .track(|logo| &mut logo.opacity, fade)
///     .event(Span::seconds(1), "thud");
///
/// assert_eq!((intro.at(150).at.y, intro.at(150).opacity), (180.0, 0.5));
/// assert!(intro.events_at(60).eq(["thud"]));
/// ```
///
/// # Mistakes
/// As with a [tween](Tween#mistakes), [`checked`](Self::checked) returns a mistake in a track or an event, and reading
/// the timeline panics with the same message.
#[derive(Clone)]
#[must_use]
pub struct Timeline<P> {
    pose: P,
    tracks: Vec<Track<P>>,
    events: Marks,
    /// When the last track or event ends.
    span: Span,
    repeat: Repeat,
    mistake: Option<Error>,
    tick: u64,
    /// Whether the clock got to `tick` by advancing.
    advanced: bool,
}

#[derive(Clone)]
struct Mark {
    time: Span,
    name: String,
}

/// Events in order of time, and of being added.
#[derive(Clone, Default)]
struct Marks {
    in_order: Vec<Mark>,
    /// Those that would have moved many others aside, and all that came after them.
    unsorted: Vec<Mark>,
    /// Both together, sorted when they are first read.
    merged: OnceLock<Vec<Mark>>,
}

impl Marks {
    /// An event may move this many aside. So reading a timeline of any usual length never has to allocate.
    const MOST_MOVED: usize = 256;

    fn add(&mut self, mark: Mark) {
        let index = self.in_order.partition_point(|other| !is_later(other.time, mark.time));
        if self.unsorted.is_empty() && self.in_order.len() - index <= Self::MOST_MOVED {
            self.in_order.insert(index, mark);
        } else if mark.time.fraction().is_some() {
            // A time with no fraction has no place in the order, and is the timeline's mistake.
            self.unsorted.push(mark);
            self.merged = OnceLock::new();
        }
    }

    #[inline]
    fn sorted(&self) -> &[Mark] {
        if self.unsorted.is_empty() {
            return &self.in_order;
        }
        self.merged.get_or_init(|| {
            let timed = self.in_order.iter().filter(|mark| mark.time.fraction().is_some());
            let mut all: Vec<Mark> = timed.chain(&self.unsorted).cloned().collect();
            all.sort_by(|a, b| is_later(a.time, b.time).cmp(&is_later(b.time, a.time)));
            all
        })
    }
}

impl<P: Clone> Timeline<P> {
    /// A timeline that plays once. Fields that no track drives stay as they are in `pose`.
    pub fn new(pose: P) -> Self {
        let (tracks, events, span) = (Vec::new(), Marks::default(), Span::ticks(0));
        Self { pose, tracks, events, span, repeat: Repeat::Times(1), mistake: None, tick: 0, advanced: false }
    }

    /// Lets a tween drive one field of the pose.
    pub fn track<T>(mut self, field: fn(&mut P) -> &mut T, tween: Tween<T>) -> Self
    where
        P: 'static,
        T: Tweenable + Send + Sync + 'static,
    {
        let place = format!("track {}", self.tracks.len());
        let span = tween.checked().map(|tween| {
            let span = tween.span();
            self.tracks.push(Arc::new(move |pose, time, time_base| *field(pose) = tween.at_foreign(time, time_base)));
            span
        });
        self.lasting(span, place)
    }

    /// Adds an event, which is reported on the first tick at or after `time`.
    pub fn event(mut self, time: Span, name: impl Into<String>) -> Self {
        let name = name.into();
        let place = format!("event {name:?}");
        self.events.add(Mark { time, name });
        self.lasting(Ok(time), place)
    }

    /// Chooses how often it plays. A pass lasts until its last track or event ends.
    pub fn repeat(self, repeat: Repeat) -> Self {
        let mistake = repeat.checked().err().map(|mistake| mistake.at("a timeline"));
        Self { repeat, mistake: self.mistake.or(mistake), ..self }
    }

    /// Sets its clock to the end, where it waits for [`restart`](Self::restart).
    #[track_caller]
    pub fn finished(mut self) -> Self {
        self.finish();
        self
    }

    /// Makes it last at least as long as one of its parts.
    fn lasting(mut self, span: Result<Span>, part: String) -> Self {
        match span.and_then(|span| TimeBase::fitting([span]).measure(span).and(Ok(span))) {
            Ok(span) if is_later(span, self.span) => self.span = span,
            Ok(_) => {}
            Err(mistake) => self.mistake = self.mistake.or(Some(mistake.at(part).at("a timeline"))),
        }
        self
    }

    /// The timeline itself, or the first mistake that was made in building it.
    pub fn checked(self) -> Result<Self> {
        self.mistake.clone().map_or(Ok(self), Err)
    }

    /// The pose so many ticks after its start, whatever its own clock says.
    #[track_caller]
    pub fn at(&self, tick: u64) -> P {
        let (time_base, length) = self.measured();
        let time = time_base.ticks(tick);
        let passed = time.checked_div(length).unwrap_or(0).min(self.last_pass());
        let mut pose = self.pose.clone();
        self.tracks.iter().for_each(|track| track(&mut pose, time - passed * length, time_base));
        pose
    }

    /// The events that fall on a tick, in order.
    #[track_caller]
    pub fn events_at(&self, tick: u64) -> impl Iterator<Item = &str> {
        self.events_between(tick.checked_sub(1), Some(tick), usize::MAX)
    }

    /// The tick on which it is done or, if it plays for ever, first begins again.
    #[track_caller]
    pub fn length(&self) -> u64 {
        let (time_base, length) = self.measured();
        time_base.tick_of(if self.repeat == Repeat::Forever {
            length
        } else {
            length.saturating_mul(self.last_pass() + 1)
        })
    }

    /// Moves its clock on by one tick.
    pub fn advance(&mut self) {
        (self.tick, self.advanced) = (self.tick.saturating_add(1), true);
    }

    /// Sets its clock back to 0.
    pub fn restart(&mut self) {
        self.seek(0);
    }

    /// Sets its clock to the end, as when the player skips it, and reports nothing of what lies between.
    #[track_caller]
    pub fn finish(&mut self) {
        self.seek(self.length());
    }

    /// Sets its clock, and reports nothing of what lies between.
    pub fn seek(&mut self, tick: u64) {
        (self.tick, self.advanced) = (tick, false);
    }

    /// The pose by its own clock.
    #[track_caller]
    pub fn value(&self) -> P {
        self.at(self.tick)
    }

    /// The events of the last advance, in order. Those at time 0 come with the first.
    #[track_caller]
    pub fn events(&self) -> impl Iterator<Item = &str> {
        self.latest_events(usize::MAX)
    }

    /// Whether the last advance reported an event with this name.
    #[track_caller]
    pub fn fired(&self, name: &str) -> bool {
        // However many passes a tick holds, one of the first three is whole.
        self.latest_events(3).any(|event| event == name)
    }

    /// Whether its clock has reached the end. One that plays for ever never finishes.
    #[track_caller]
    pub fn is_finished(&self) -> bool {
        self.repeat != Repeat::Forever && self.tick >= self.length()
    }

    #[track_caller]
    fn latest_events(&self, most_passes: usize) -> impl Iterator<Item = &str> {
        self.events_between((self.tick > 1).then(|| self.tick - 1), self.advanced.then_some(self.tick), most_passes)
    }

    /// The events later than one tick and no later than another. `None` is before the start.
    #[track_caller]
    fn events_between(&self, after: Option<u64>, until: Option<u64>, most_passes: usize) -> impl Iterator<Item = &str> {
        let (time_base, length) = self.measured();
        let [after, until] = [after, until].map(|tick| tick.map_or(-1, |tick| time_base.ticks(tick)));
        let [first, last] = [after, until].map(|time| time.max(0).checked_div(length).unwrap_or(0));
        let most_passes = if self.events.sorted().is_empty() { 0 } else { most_passes };
        (first..=last.min(self.last_pass())).take(most_passes).flat_map(move |pass| {
            let [from, to] = [after, until].map(|time| self.events_by(time - pass * length, time_base));
            self.events.sorted()[from..to.max(from)].iter().map(|mark| mark.name.as_str())
        })
    }

    /// How many events come no later than a time within a pass.
    fn events_by(&self, time: i128, time_base: TimeBase) -> usize {
        self.events.sorted().partition_point(|mark| time_base.measure(mark.time).is_ok_and(|mark| mark <= time))
    }

    /// A time base, and the length of a pass in it.
    #[track_caller]
    fn measured(&self) -> (TimeBase, i128) {
        let time_base = TimeBase::fitting([self.span]);
        match self.mistake.clone().map_or_else(|| time_base.measure(self.span), Err) {
            Ok(length) => (time_base, length),
            Err(mistake) => panic!("{mistake}"),
        }
    }

    fn last_pass(&self) -> i128 {
        match self.repeat {
            Repeat::Forever => i128::MAX,
            Repeat::Times(passes) => i128::from(passes) - 1,
        }
    }
}

fn is_later(one: Span, other: Span) -> bool {
    let scaled = |numerator: u64, denominator: u64| u128::from(numerator) * u128::from(denominator);
    one.fraction().zip(other.fraction()).is_some_and(|(one, other)| scaled(one.0, other.1) > scaled(other.0, one.1))
}

impl<P> fmt::Debug for Timeline<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let events: Vec<&str> = self.events.sorted().iter().map(|mark| mark.name.as_str()).collect();
        let mut timeline = f.debug_struct("Timeline");
        timeline.field("tracks", &self.tracks.len()).field("events", &events).field("tick", &self.tick);
        timeline.finish_non_exhaustive()
    }
}
