//! Playing a clip, tick by tick.

use super::event::{Opening, Trip};
use super::playhead::{Playhead, Rest};
use super::time_base::{MILLION, share};
use super::{Clip, ClipEvent, Direction};
use crate::geometry::Number;
use crate::sprite::Sprite;
use std::collections::VecDeque;
use std::fmt;

/// Ticks of a clip in one advance, either way.
const TOP_SPEED: f64 = 1e9;

/// Plays a [`Clip`] and reports what happens in it.
///
/// Call [`advance`](Self::advance) once a tick, read the events, and then choose the clip. Its position is the exact
/// sum of its speeds, so at speed 1 it shows just what [`Clip::at`] gives.
///
/// ```
/// use celblit::prelude::*;
/// let sheet = Sheet::from_grid(&Image::new((128, 32), Color::WHITE), Grid::cells(32, 32))?;
/// let mut sword = Animator::new(&sheet.clip(0..4).fps(10).once().event(2, "hit"));
/// for tick in 1..=60 {
///     sword.advance();
///     assert_eq!(sword.fired("hit"), tick == 12);
///     assert_eq!(sword.fired(ClipEvent::Finished), tick == 24);
/// }
/// # Ok::<(), Error>(())
/// ```
///
/// # Panics
/// Whatever takes a clip panics if that was [built wrongly](Clip#mistakes).
#[derive(Clone)]
pub struct Animator {
    clip: Clip,
    head: Playhead,
    /// In millionths.
    speed: i64,
    paused: bool,
    opening: Opening,
    /// The last advance, or its last part if it went through several clips.
    trip: Trip,
    /// The clip of `trip`, if another has been started since.
    trip_clip: Option<Clip>,
    /// Boxed, as most animators never queue and a crowd of them should stay small.
    queue: Option<Box<Queue>>,
}

#[derive(Clone, Default)]
struct Queue {
    waiting: VecDeque<Clip>,
    /// The clips that made way during the last advance.
    passed: Vec<(Clip, Trip)>,
}

impl Animator {
    /// An animator on the first frame of a clip, playing at speed 1.
    #[track_caller]
    pub fn new(clip: &Clip) -> Self {
        Self {
            head: Playhead::at(clip.schedule(), 0),
            clip: clip.clone(),
            speed: MILLION,
            paused: false,
            opening: Opening::Played,
            trip: Trip::default(),
            trip_clip: None,
            queue: None,
        }
    }

    /// Moves on by one tick, times the speed, and replaces the events with those of this move.
    #[inline]
    pub fn advance(&mut self) {
        (self.trip, self.trip_clip) = (Trip::default(), None);
        if let Some(queue) = &mut self.queue {
            queue.passed.clear();
        }
        if self.paused {
            return;
        }
        let schedule = self.clip.schedule();
        let delta = schedule.time_base.millionths(self.speed);
        match (self.opening == Opening::Reported).then(|| self.head.creep(schedule, delta)).flatten() {
            Some(trip) => self.trip = trip,
            None => self.travel(delta),
        }
    }

    fn travel(&mut self, mut delta: i128) {
        loop {
            let schedule = self.clip.schedule();
            let queue = self.queue.as_deref_mut().filter(|queue| !queue.waiting.is_empty());
            let end = schedule.end.or_else(|| queue.is_some().then(|| schedule.end_of_lap()));
            let (trip, leftover) = self.head.travel(schedule, delta, end);
            self.trip = Trip { opening: std::mem::take(&mut self.opening), ..trip };

            let (Some(leftover), Some(queue)) = (leftover, queue) else { return };
            let Some(next) = queue.waiting.pop_front() else { return };
            delta = next.schedule().time_base.convert(leftover, schedule.time_base);
            (self.head, self.opening) = (Playhead::at(next.schedule(), 0), Opening::Queued);
            queue.passed.push((std::mem::replace(&mut self.clip, next), self.trip));
        }
    }

    /// Everything that happened in the last advance, in order. Changing the clip since then loses none of it.
    ///
    /// The first frame's named events come with a clip's first advance.
    pub fn events(&self) -> impl Iterator<Item = ClipEvent<'_>> {
        let passed = self.passed().iter().map(|(clip, trip)| (clip, *trip));
        passed.chain([(self.clip_of_trip(), self.trip)]).flat_map(|(clip, trip)| trip.events(clip))
    }

    /// Whether the last advance reported a [`ClipEvent`], or an event with this name.
    #[inline]
    pub fn fired<'a>(&self, event: impl Into<ClipEvent<'a>>) -> bool {
        let wanted = event.into();
        self.trip.reports(self.clip_of_trip(), wanted)
            || self.passed().iter().any(|(clip, trip)| trip.reports(clip, wanted))
    }

    #[inline]
    fn passed(&self) -> &[(Clip, Trip)] {
        self.queue.as_ref().map_or(&[], |queue| &queue.passed)
    }

    #[inline]
    fn clip_of_trip(&self) -> &Clip {
        self.trip_clip.as_ref().unwrap_or(&self.clip)
    }

    /// Starts another clip at its first frame, and empties the queue.
    ///
    /// If the clip is loaded already, with the same cells, timing and order, this does nothing, even when it is
    /// paused or finished. So it is safe to call on every tick.
    #[track_caller]
    pub fn play(&mut self, clip: &Clip) {
        if !self.clip.plays_like(clip) {
            self.start(clip);
        }
    }

    /// Changes to a clip at the same share of its cycle, as from a walk to a run, or from one facing to another.
    #[track_caller]
    pub fn switch(&mut self, clip: &Clip) {
        if !self.clip.plays_like(clip) {
            self.carry_on_with(clip);
        }
    }

    /// Adds a clip to play after those before it, with the time that they leave over.
    ///
    /// An endless clip makes way at the end of its cycle, and a finished one at once. The queue waits while the speed
    /// is negative.
    #[track_caller]
    pub fn queue(&mut self, clip: &Clip) {
        let head = Playhead::at(clip.schedule(), 0);
        if self.is_at_end() && self.queued() == 0 {
            self.load(clip);
            (self.head, self.opening) = (head, Opening::Played);
        } else {
            self.make_room(self.queued() + 1).push_back(clip.clone());
        }
    }

    /// Goes back to the first frame and plays.
    pub fn restart(&mut self) {
        (self.head, self.opening, self.paused) = (Playhead::at(self.clip.schedule(), 0), Opening::Played, false);
    }

    /// Keeps its place until [`resume`](Self::resume).
    pub fn pause(&mut self) {
        self.paused = true;
    }

    /// Plays on after [`pause`](Self::pause) or [`stop`](Self::stop).
    pub fn resume(&mut self) {
        self.paused = false;
    }

    /// Goes back to the first frame, empties the queue and pauses.
    pub fn stop(&mut self) {
        self.restart();
        self.clear_queue();
        self.pause();
    }

    /// Jumps to a tick of the clip, and reports nothing of what lies between.
    pub fn seek(&mut self, tick: u64) {
        let schedule = self.clip.schedule();
        (self.head, self.opening) = (Playhead::at(schedule, schedule.time_base.ticks(tick)), Opening::Reported);
    }

    /// Sets how many ticks of the clip pass in one advance, rounded to millionths and at most 10⁹. NaN counts as 0.
    ///
    /// At a negative speed a loop wraps and a one-shot finishes at its start. The speed outlasts a change of clip.
    pub fn set_speed(&mut self, speed: impl Number) {
        self.speed = (speed.to_f64().clamp(-TOP_SPEED, TOP_SPEED) * MILLION as f64).round() as i64;
    }

    /// Ticks of the clip in one advance.
    pub fn speed(&self) -> f64 {
        self.speed as f64 / MILLION as f64
    }

    /// The picture to draw now.
    #[inline]
    pub fn sprite(&self) -> Sprite<'_> {
        self.clip.frames()[self.frame()].cell.sprite()
    }

    /// The clip that is loaded.
    pub fn clip(&self) -> &Clip {
        &self.clip
    }

    /// Which of [`Clip::cells`] shows.
    #[inline]
    pub fn frame(&self) -> usize {
        self.clip.schedule().frame(self.head.slot())
    }

    /// How far it is through the frame that shows, from 0 to 1.
    pub fn frame_progress(&self) -> f32 {
        let [start, end] = [0, 1].map(|next| self.clip.schedule().start(self.head.slot() + next));
        share(self.head.time - start, end - start) as f32
    }

    /// How far it is through the clip, or through the cycle of an endless one, from 0 to 1.
    pub fn progress(&self) -> f32 {
        let schedule = self.clip.schedule();
        share(self.head.elapsed(schedule), schedule.length()) as f32
    }

    /// [`Direction::Forward`] while the frames count up and [`Direction::Reverse`] while they count down.
    pub fn direction(&self) -> Direction {
        let schedule = self.clip.schedule();
        if schedule.descends(self.head.step(schedule)) == (self.speed < 0) {
            Direction::Forward
        } else {
            Direction::Reverse
        }
    }

    /// Whether it is paused or stopped.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Whether the clip has played out and rests.
    pub fn is_finished(&self) -> bool {
        self.head.rest.is_some()
    }

    /// [`Animator::play`], even of the clip that is loaded.
    #[track_caller]
    pub(super) fn start(&mut self, clip: &Clip) {
        (self.head, self.opening, self.paused) = (Playhead::at(clip.schedule(), 0), Opening::Played, false);
        self.load(clip);
        self.clear_queue();
    }

    /// [`Animator::switch`], even to a clip that differs only in its events.
    #[track_caller]
    pub(super) fn carry_on_with(&mut self, clip: &Clip) {
        self.head = self.head.in_phase(self.clip.schedule(), clip.schedule());
        self.load(clip);
    }

    /// Carries on with the new version of each clip, loaded or queued, that has one.
    pub(crate) fn renew<'a>(&mut self, new_version: impl Fn(&Clip) -> Option<&'a Clip>) {
        if let Some(clip) = new_version(&self.clip) {
            self.carry_on_with(clip);
        }
        for clip in self.queue.iter_mut().flat_map(|queue| &mut queue.waiting) {
            *clip = new_version(clip).unwrap_or(clip).clone();
        }
    }

    fn load(&mut self, clip: &Clip) {
        let old = std::mem::replace(&mut self.clip, clip.clone());
        self.trip_clip.get_or_insert(old);
    }

    pub(super) fn clear_queue(&mut self) {
        if let Some(queue) = &mut self.queue {
            queue.waiting.clear();
        }
    }

    /// Makes room for a queue of this length, so that advancing through it never allocates.
    pub(super) fn make_room(&mut self, clips: usize) -> &mut VecDeque<Clip> {
        let queue = self.queue.get_or_insert_default();
        queue.waiting.reserve(clips.saturating_sub(queue.waiting.len()));
        queue.passed.reserve(clips.saturating_sub(queue.passed.len()));
        &mut queue.waiting
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.head.rest == Some(Rest::End)
    }

    fn queued(&self) -> usize {
        self.queue.as_ref().map_or(0, |queue| queue.waiting.len())
    }

    /// How many clips made way in the last advance.
    pub(super) fn handovers(&self) -> usize {
        self.passed().len()
    }
}

impl fmt::Debug for Animator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut animator = f.debug_struct("Animator");
        animator.field("clip", &self.clip).field("frame", &self.frame()).field("speed", &self.speed());
        animator.field("paused", &self.paused).field("finished", &self.is_finished()).finish_non_exhaustive()
    }
}
