//! Making clips of a sheet's cells, and finding them by name.

use super::{CellKey, Frame, Sheet, Tag};
use crate::anim::{Animator, Clip, ClipFrame};
use crate::error::{Error, Result, list_names};
use std::collections::BTreeMap;
use std::ops::Index;
use std::sync::{Arc, OnceLock};

/// A clip that a sheet knows by name.
#[derive(Clone)]
pub(super) enum NamedClip {
    /// That of the tag with this index. It is built when first asked for, as a file may hold thousands.
    Tagged(usize, OnceLock<Clip>),
    Added(Clip),
}

impl NamedClip {
    /// Checks that each tag makes a clip. Of two with one name, the first is kept.
    pub fn of_tags(tags: &[Tag], frames: &[Frame]) -> Result<BTreeMap<String, Self>> {
        let mut clips = BTreeMap::new();
        for (index, tag) in tags.iter().enumerate() {
            check_tag(tag, frames).map_err(|error| error.at(format!("clip {:?}", tag.name)))?;
            clips.entry(tag.name.clone()).or_insert_with(|| Self::Tagged(index, OnceLock::new()));
        }
        Ok(clips)
    }

    /// Follows its sheet's change of cells.
    pub fn follow(&mut self, old: &[Frame], new: &[Frame]) {
        match self {
            Self::Tagged(_, built) => *built = OnceLock::new(),
            Self::Added(clip) => {
                *clip = clip.with_cells(|frame| {
                    let index = frame.origin?;
                    (old.get(index)?.cell == frame.cell).then(|| new[index].cell.clone())
                });
            }
        }
    }
}

fn check_tag(tag: &Tag, frames: &[Frame]) -> Result<()> {
    if let Some(outside) = tag.frames.iter().find(|&&index| index >= frames.len()) {
        return Err(Error::invalid(format!("it uses frame {outside}, but there are only {} frames", frames.len())));
    }
    Clip::check_timing(tag.frames.iter().map(|&index| frames[index].duration), tag.direction, tag.repeat)
}

impl Sheet {
    /// A looping clip of some cells: a range or a list of indices, `(column, row)` pairs or frame names. A clip that
    /// has a name of its own is `sheet["walk"]`.
    ///
    /// Frames keep the durations and events that the file gave them. A cell that does not exist is one of a clip's
    /// [mistakes](Clip#mistakes).
    ///
    /// ```
    /// use celblit::prelude::*;
    /// let sheet = Sheet::from_grid(&Image::new((128, 64), Color::WHITE), Grid::cells(32, 32))?;
    /// let walk = sheet.clip(0..4).fps(10);
    /// let blink = sheet.clip([4, 5, 4]).millis([2000, 100, 400]);
    /// assert_eq!((walk.length(), blink.length()), (24, 150));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn clip(&self, cells: impl IntoIterator<Item = impl CellKey>) -> Clip {
        let mut mistake = None;
        let found = cells.into_iter().map_while(|key| self.find(key).map_err(|error| mistake = Some(error)).ok());
        // A frame may be listed many times over, and then shares its events.
        let mut events = BTreeMap::<usize, Arc<[String]>>::new();
        let frames = found.map(|index| {
            let frame = &self.frames()[index];
            let mut made = ClipFrame { origin: Some(index), ..ClipFrame::new(frame.cell.clone(), frame.duration) };
            if !frame.events.is_empty() {
                made.events = events.entry(index).or_insert_with(|| frame.events.as_slice().into()).clone();
            }
            made
        });
        Clip::of_frames(frames.collect(), mistake)
    }

    /// A looping clip of one row of the grid, counted from 0. The last row may be short.
    pub fn row_clip(&self, row: usize) -> Clip {
        let left = self.len().saturating_sub(row.saturating_mul(self.columns()));
        // Asking for one cell of a row that does not exist gets the message that says so.
        self.clip((0..left.min(self.columns()).max(1)).map(|column| (column, row)))
    }

    /// The clip with a name, if there is one. `sheet["walk"]` panics instead, and lists the names.
    pub fn get(&self, name: &str) -> Option<&Clip> {
        self.0.clips.get(name).map(|named| self.built(named))
    }

    /// The names of its clips, the file's and the added ones, in alphabetical order.
    pub fn clip_names(&self) -> impl Iterator<Item = &str> {
        self.0.clips.keys().map(String::as_str)
    }

    /// Keeps a clip under a name, in place of any that had it. It is an error if the clip was built wrongly.
    ///
    /// If the clip was made from this sheet, it follows later changes of pivot.
    ///
    /// ```
    /// use celblit::prelude::*;
    /// let mut sheet = Sheet::from_grid(&Image::new((128, 64), Color::WHITE), Grid::cells(32, 32))?;
    /// sheet.add_clip("walk", sheet.row_clip(1).fps(12))?;
    /// assert_eq!(sheet["walk"].length(), 20);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn add_clip(&mut self, name: &str, clip: Clip) -> Result<()> {
        let clip = clip.named(name).checked()?;
        let contents = Arc::make_mut(&mut self.0);
        contents.clips.insert(name.into(), NamedClip::Added(clip));
        contents.uses = None;
        Ok(())
    }

    fn built<'a>(&self, named: &'a NamedClip) -> &'a Clip {
        match named {
            NamedClip::Added(clip) => clip,
            NamedClip::Tagged(index, built) => built.get_or_init(|| {
                let tag = &self.tags()[*index];
                self.clip(tag.frames.iter().copied()).direction(tag.direction).repeat(tag.repeat).named(&tag.name)
            }),
        }
    }
}

impl Animator {
    /// Carries on with a [reloaded](crate::Watched) sheet: the loaded clip and the queued ones give way to the sheet's
    /// clips of the same names, with their art, timing and events. It stays at the same share of its cycle.
    ///
    /// A clip whose name the sheet lacks stays as it is. For one with no name, use [`Animator::switch`].
    pub fn reload(&mut self, sheet: &Sheet) {
        self.renew(|clip| sheet.get(clip.name()?));
    }
}

impl Index<&str> for Sheet {
    type Output = Clip;

    /// The clip with a name.
    ///
    /// # Panics
    /// If there is none, with a message that lists the names. [`Sheet::get`] does not.
    #[track_caller]
    fn index(&self, name: &str) -> &Clip {
        match self.get(name) {
            Some(clip) => clip,
            None => panic!("the sheet has no clip {name:?}; its clips are: {}", list_names(self.clip_names())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cell, Color, Direction, Image, Pivot, Repeat, Span, Vec2};

    fn frames(millis: &[Option<u32>]) -> Vec<Frame> {
        let cell = Cell::new(&Image::new((2, 2), Color::WHITE));
        millis.iter().map(|millis| Frame { duration: millis.map(Span::millis), ..Frame::new(cell.clone()) }).collect()
    }

    #[test]
    fn a_tag_becomes_a_clip_with_its_frames_timing_and_events() {
        let mut frames = frames(&[Some(50), Some(0), None]);
        frames[1].events.push("hit".into());
        let tag = Tag { direction: Direction::Reverse, repeat: Repeat::Times(2), ..Tag::new("cut", vec![0, 1, 2]) };
        let sheet = Sheet::assemble(frames, vec![tag, Tag::new("cut", vec![0])]).unwrap();
        assert_eq!((sheet["cut"].length(), [5, 6, 9].map(|tick| sheet["cut"].frame_at(tick))), (18, [2, 0, 2]));

        let mut animator = Animator::new(&sheet["cut"]);
        animator.set_speed(6);
        animator.advance();
        assert!(animator.fired("hit"));
        assert_eq!(sheet.with_pivot(Pivot::Feet)["cut"].at(0).cell().pivot(), Some(Vec2::new(1.0, 2.0)));
    }

    #[test]
    fn a_tag_that_cannot_play_is_an_error_that_names_it() {
        for (listed, cause) in [(vec![], "no frames"), (vec![0, 0], "lasts no time"), (vec![1, 2], "uses frame 2")] {
            let error = Sheet::assemble(frames(&[Some(0), None]), vec![Tag::new("cut", listed)]).unwrap_err();
            assert!(error.to_string().starts_with("clip \"cut\": ") && error.to_string().contains(cause), "{error}");
        }
    }
}
