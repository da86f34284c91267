//! Cells in a row in time, and looking one up by tick.

use super::added_events::AddedEvents;
use super::schedule::Schedule;
use super::{Direction, Repeat};
use crate::error::{Error, Result};
use crate::sprite::{Cell, Sprite};
use crate::time::Span;
use std::fmt;
use std::sync::Arc;

/// An animation: cells, how long each shows, their order and their events. Clones share everything.
///
/// A clip keeps no time of its own. [`Clip::at`] gives the picture for any tick, and an [`Animator`](crate::Animator) plays it with
/// events, speed and pauses. Until it is told otherwise it loops forwards at 10 frames a second.
///
/// ```
/// use celblit::prelude::*;
/// let sheet = Sheet::from_grid(&Image::new((128, 32), Color::WHITE), Grid::cells(32, 32))?;
/// let walk = sheet.clip(0..4).fps(10).event(1, "step");
/// assert_eq!((walk.frame_at(5), walk.frame_at(6), walk.frame_at(24)), (0, 1, 0));
///
/// let mut screen = Framebuffer::opaque(Size::SCREEN);
/// screen.draw(walk.at(6), (304, 164));
/// # Ok::<(), Error>(())
/// ```
///
/// # Mistakes
/// A clip that is built wrongly, with no frames, a rate of 0 or a cell that does not exist, remembers why.
/// [`Clip::checked`] and [`Sheet::add_clip`](crate::Sheet::add_clip) return that as an error, and playing or timing
/// the clip panics with the same message.
#[derive(Clone)]
pub struct Clip(Handle);

#[derive(Clone)]
struct Handle {
    parts: Arc<Parts>,
    /// Events that are not in `parts` yet. Only a long clip has any.
    added_events: Option<Arc<AddedEvents>>,
}

impl PartialEq for Clip {
    fn eq(&self, other: &Self) -> bool {
        self.recipe() == other.recipe() && self.0.parts.schedule == other.0.parts.schedule
    }
}

#[derive(Clone)]
struct Parts {
    recipe: Recipe,
    schedule: Result<Schedule>,
}

/// All that was asked of a clip.
#[derive(Clone, PartialEq)]
pub(super) struct Recipe {
    pub name: Option<String>,
    pub frames: Vec<ClipFrame>,
    pub direction: Direction,
    pub repeat: Repeat,
    /// Whether `repeat` is to be one whole cycle, whatever the direction becomes.
    pub once: bool,
    /// The first request that could not be met.
    pub mistake: Option<Error>,
}

#[derive(Clone, PartialEq)]
pub(crate) struct ClipFrame {
    pub cell: Cell,
    /// Its index in the sheet that it came from.
    pub origin: Option<usize>,
    pub duration: Span,
    /// How many times over it shows for `duration`.
    pub hold: f64,
    pub events: Arc<[String]>,
}

impl ClipFrame {
    pub fn new(cell: Cell, duration: Option<Span>) -> Self {
        Self { cell, origin: None, duration: or_default_rate(duration), hold: 1.0, events: Arc::default() }
    }

    pub fn held(&self) -> Span {
        if self.hold == 1.0 { self.duration } else { self.duration.times(self.hold) }
    }
}

fn or_default_rate(duration: Option<Span>) -> Span {
    duration.unwrap_or_else(|| Span::fps(10))
}

impl Clip {
    /// A clip of these cells, which may come from several sheets. See also [`Sheet::clip`](crate::Sheet::clip).
    pub fn new<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> Self {
        Self::of_frames(cells.into_iter().map(|cell| ClipFrame::new(cell.clone(), None)).collect(), None)
    }

    /// An endless forward loop of cells with a duration each. An error names the clip.
    #[cfg_attr(not(feature = "formats"), allow(dead_code, reason = "only the readers of maps need it"))]
    pub(crate) fn timed(name: &str, frames: impl IntoIterator<Item = (Cell, Span)>) -> Result<Self> {
        let frames = frames.into_iter().map(|(cell, duration)| ClipFrame::new(cell, Some(duration))).collect();
        Self::of_frames(frames, None).named(name).checked()
    }

    pub(crate) fn of_frames(frames: Vec<ClipFrame>, mistake: Option<Error>) -> Self {
        Self::cook(Recipe {
            name: None,
            frames,
            direction: Direction::Forward,
            repeat: Repeat::Forever,
            once: false,
            mistake,
        })
    }

    /// Whether a clip could have this timing, without the cost of keeping one.
    pub(crate) fn check_timing(
        durations: impl Iterator<Item = Option<Span>>,
        direction: Direction,
        repeat: Repeat,
    ) -> Result<()> {
        Schedule::new(&durations.map(or_default_rate).collect::<Vec<_>>(), direction, repeat).map(drop)
    }

    fn cook(mut recipe: Recipe) -> Self {
        if recipe.once {
            recipe.repeat = recipe.direction.once();
        }
        let durations: Vec<Span> = recipe.frames.iter().map(ClipFrame::held).collect();
        let schedule = match &recipe.mistake {
            Some(mistake) => Err(mistake.clone()),
            None => Schedule::new(&durations, recipe.direction, recipe.repeat),
        };
        Self(Handle { parts: Arc::new(Parts { recipe, schedule }), added_events: None })
    }

    #[inline]
    fn recipe(&self) -> &Recipe {
        self.0.added_events.as_ref().map_or(&self.0.parts.recipe, |added| added.merged_into(&self.0.parts.recipe))
    }

    /// A copy with one more event. A frame that it does not have is remembered as its mistake.
    pub(super) fn with_event(&self, frame: usize, name: String) -> Self {
        // A clip with fewer frames and events than this is copied at once, so that playing it never allocates.
        const MOST_COPIED: usize = 256;
        let Recipe { frames, mistake, .. } = &self.0.parts.recipe;
        match frames.get(frame) {
            None if mistake.is_some() => self.clone(),
            None => self.edited(|_| {
                let count = frames.len();
                Err(Error::invalid(format!("event {name:?} is on frame {frame}, but it has {count} frames"))
                    .with_cure("count frames from 0 within the clip, not the sheet"))
            }),
            Some(marked) if self.0.added_events.is_some() || frames.len() + marked.events.len() > MOST_COPIED => {
                let added = AddedEvents::new(self.0.added_events.as_deref(), frame, name);
                Self(Handle { parts: self.0.parts.clone(), added_events: Some(Arc::new(added)) })
            }
            Some(marked) => self.edited(|recipe| {
                recipe.frames[frame].events = marked.events.iter().cloned().chain([name]).collect();
                Ok(())
            }),
        }
    }

    /// Changes the cell of one frame, in place unless a clone shares the clip.
    pub(crate) fn set_cell(&mut self, frame: usize, cell: Cell) {
        if self.0.added_events.is_some() {
            *self = self.edited(|_| Ok(()));
        }
        Arc::make_mut(&mut self.0.parts).recipe.frames[frame].cell = cell;
    }

    /// A copy with a change to its recipe. A change that fails is remembered as its mistake.
    pub(super) fn edited(&self, edit: impl FnOnce(&mut Recipe) -> Result<()>) -> Self {
        let mut recipe = self.recipe().clone();
        if let Err(mistake) = edit(&mut recipe) {
            recipe.mistake.get_or_insert(mistake);
        }
        Self::cook(recipe)
    }

    /// The same clip with other cells for the frames that `replace` gives one for.
    pub(crate) fn with_cells(&self, replace: impl Fn(&ClipFrame) -> Option<Cell>) -> Self {
        self.edited(|recipe| {
            for frame in &mut recipe.frames {
                frame.cell = replace(frame).unwrap_or_else(|| frame.cell.clone());
            }
            Ok(())
        })
    }

    /// The clip itself, or the mistake that was made in building it.
    ///
    /// ```
    /// # use celblit::prelude::*;
    /// # let sheet = Sheet::from_grid(&Image::new((128, 32), Color::WHITE), Grid::cells(32, 32))?;
    /// let error = sheet.clip(2..6).named("walk").checked().unwrap_err();
    /// assert_eq!(error.to_string(), r#"clip "walk": the sheet has no cell 4; it has 4 cells, counted from 0"#);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn checked(self) -> Result<Self> {
        match &self.0.parts.schedule {
            Ok(_) => Ok(self),
            Err(mistake) => Err(self.blame(mistake)),
        }
    }

    /// The picture for a tick, counted from the clip's start. A clip that has finished rests on its last frame.
    #[inline]
    #[track_caller]
    pub fn at(&self, tick: u64) -> Sprite<'_> {
        self.frames()[self.frame_at(tick)].cell.sprite()
    }

    /// Which of [`Clip::cells`] shows at a tick.
    #[track_caller]
    pub fn frame_at(&self, tick: u64) -> usize {
        self.schedule().frame_at(tick)
    }

    /// The tick on which it finishes or, if it plays for ever, first loops.
    #[track_caller]
    pub fn length(&self) -> u64 {
        let schedule = self.schedule();
        schedule.time_base.tick_of(schedule.length())
    }

    /// Whether it has played out by a tick. One that plays for ever never has.
    #[track_caller]
    pub fn is_finished_at(&self, tick: u64) -> bool {
        let schedule = self.schedule();
        schedule.end.is_some_and(|end| schedule.time_base.ticks(tick) >= end.time)
    }

    /// Its cells, listed once whatever the direction.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = &Cell> + DoubleEndedIterator {
        self.frames().iter().map(|frame| &frame.cell)
    }

    /// Its name, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.0.parts.recipe.name.as_deref()
    }

    #[cfg(feature = "formats")]
    pub(crate) fn playback(&self) -> (Direction, Repeat) {
        (self.0.parts.recipe.direction, self.0.parts.recipe.repeat)
    }

    /// Whether it has the same cells, timing and order, whatever its name and events.
    pub(super) fn plays_like(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0.parts, &other.0.parts)
            || (self.0.parts.schedule == other.0.parts.schedule && self.cells().eq(other.cells()))
    }

    #[inline]
    pub(crate) fn frames(&self) -> &[ClipFrame] {
        &self.recipe().frames
    }

    #[inline]
    #[track_caller]
    pub(super) fn schedule(&self) -> &Schedule {
        match &self.0.parts.schedule {
            Ok(schedule) => schedule,
            Err(mistake) => panic!("{}", self.blame(mistake)),
        }
    }

    /// Names the clip in an error: by its cells, if it has no name.
    #[cold]
    fn blame(&self, mistake: &Error) -> Error {
        const MOST: usize = 8;
        let origins: Vec<_> = self.frames().iter().take(MOST).filter_map(|frame| frame.origin).collect();
        mistake.clone().at(match self.name() {
            Some(name) => format!("clip {name:?}"),
            None if origins.is_empty() => format!("a clip of {} cells", self.frames().len()),
            None if self.frames().len() > MOST => format!("the clip that starts with cells {origins:?}"),
            None => format!("the clip of cells {origins:?}"),
        })
    }
}

impl fmt::Debug for Clip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Recipe { name, frames, direction, repeat, .. } = &self.0.parts.recipe;
        let mut clip = f.debug_struct("Clip");
        clip.field("name", name).field("frames", &frames.len()).field("direction", direction).field("repeat", repeat);
        clip.finish_non_exhaustive()
    }
}
