//! The sheet, and finding cells in it.

use super::clips::NamedClip;
use super::{Frame, Tag};
use crate::error::{Error, Result, list_names};
use crate::sprite::{Cell, Pivot};
use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, OnceLock};

/// A collection of cells, with the names and clips that came with them. Clones share everything.
///
/// ```
/// use celblit::{Color, Grid, Image, Sheet};
/// let sheet = Sheet::from_grid(&Image::new((128, 64), Color::WHITE), Grid::cells(32, 32))?;
/// assert_eq!(sheet.len(), 8);
/// assert_eq!(sheet.cell((1, 1)), sheet.cell(5));
/// # Ok::<(), celblit::Error>(())
/// ```
#[derive(Clone)]
pub struct Sheet(pub(super) Arc<Contents>);

#[derive(Clone)]
pub(super) struct Contents {
    pub frames: Vec<Frame>,
    pub tags: Vec<Tag>,
    pub clips: BTreeMap<String, NamedClip>,
    pub slice_tracks: Vec<super::SliceTrack>,
    /// Cells in a row: all of them, unless the sheet was cut by a grid.
    pub columns: usize,
    /// The first frame of each name.
    by_name: BTreeMap<String, usize>,
    /// For each frame, the clips that show it. It is made when one cell's pivot changes, and dropped with any other change
    /// to `clips`.
    pub uses: Option<Arc<[Vec<Use>]>>,
}

/// The name of a clip, and the place in it at which it shows some frame.
pub(super) type Use = (Arc<str>, usize);

impl Contents {
    fn find_uses(&self) -> Arc<[Vec<Use>]> {
        let mut uses = vec![Vec::new(); self.frames.len()];
        for (name, clip) in &self.clips {
            let name = Arc::<str>::from(name.as_str());
            let mut note = |frame: usize, place| uses.get_mut(frame).map(|uses| uses.push((name.clone(), place)));
            match clip {
                NamedClip::Tagged(tag, _) => self.tags[*tag].frames.iter().for_each(|&frame| _ = note(frame, 0)),
                NamedClip::Added(clip) => {
                    for (place, frame) in clip.frames().iter().enumerate() {
                        frame.origin.and_then(|origin| note(origin, place));
                    }
                }
            }
        }
        uses.into()
    }

    /// Changes one cell, and the clips that show it, in a time that does not depend on the others.
    fn set_cell(&mut self, index: usize, cell: Cell) {
        let uses = self.uses.take().unwrap_or_else(|| self.find_uses());
        for (name, place) in &uses[index] {
            match self.clips.get_mut(&**name) {
                Some(NamedClip::Tagged(_, built)) => *built = OnceLock::new(),
                // A clip may have its cell from another sheet, and then does not follow this one.
                Some(NamedClip::Added(clip)) if clip.frames()[*place].cell == self.frames[index].cell => {
                    clip.set_cell(*place, cell.clone());
                }
                _ => {}
            }
        }
        (self.frames[index].cell, self.uses) = (cell, Some(uses));
    }
}

impl Sheet {
    /// A sheet of these cells, in one row.
    pub fn from_cells(cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::of_frames(cells.into_iter().map(Frame::new).collect())
    }

    fn of_frames(frames: Vec<Frame>) -> Self {
        let mut by_name = BTreeMap::new();
        for (index, frame) in frames.iter().enumerate().rev() {
            if let Some(name) = &frame.name {
                by_name.insert(name.clone(), index);
            }
        }
        Self(Arc::new(Contents {
            columns: frames.len(),
            frames,
            tags: Vec::new(),
            clips: BTreeMap::new(),
            slice_tracks: Vec::new(),
            by_name,
            uses: None,
        }))
    }

    /// What every reader ends with. Of two tags with one name, lookups find the first.
    pub(crate) fn assemble(frames: Vec<Frame>, tags: Vec<Tag>) -> Result<Self> {
        let clips = NamedClip::of_tags(&tags, &frames)?;
        let mut sheet = Self::of_frames(frames);
        let contents = Arc::make_mut(&mut sheet.0);
        (contents.tags, contents.clips) = (tags, clips);
        Ok(sheet)
    }

    pub(crate) fn with_columns(mut self, columns: usize) -> Self {
        Arc::make_mut(&mut self.0).columns = columns;
        self
    }

    /// The same sheet with one pivot for every cell.
    #[must_use]
    pub fn with_pivot(self, pivot: Pivot) -> Self {
        self.map_cells(|_, cell| cell.clone().with_pivot(pivot))
    }

    /// The same sheet with a pivot for one cell.
    ///
    /// # Panics
    /// If there is no such cell.
    #[must_use]
    #[track_caller]
    pub fn with_cell_pivot(mut self, key: impl CellKey, pivot: Pivot) -> Self {
        let index = self.index_of(key);
        let cell = self.0.frames[index].cell.clone().with_pivot(pivot);
        Arc::make_mut(&mut self.0).set_cell(index, cell);
        self
    }

    /// The same names, timing and clips over other cells.
    pub(crate) fn map_cells(mut self, mut change: impl FnMut(usize, &Cell) -> Cell) -> Self {
        let contents = Arc::make_mut(&mut self.0);
        let old = contents.frames.clone();
        for (index, frame) in contents.frames.iter_mut().enumerate() {
            frame.cell = change(index, &frame.cell);
        }
        contents.clips.values_mut().for_each(|clip| clip.follow(&old, &contents.frames));
        self
    }

    /// How many cells it has.
    pub fn len(&self) -> usize {
        self.0.frames.len()
    }

    /// Whether it has no cells.
    pub fn is_empty(&self) -> bool {
        self.0.frames.is_empty()
    }

    /// How many cells make a row. A sheet that was not cut by a grid is one row.
    pub fn columns(&self) -> usize {
        self.0.columns
    }

    /// The cell with an index, at a `(column, row)` or with a name.
    ///
    /// # Panics
    /// If there is none, with a message that says what there is. [`Sheet::get_cell`] does not.
    #[track_caller]
    pub fn cell(&self, key: impl CellKey) -> &Cell {
        &self.0.frames[self.index_of(key)].cell
    }

    /// The cell with an index, at a `(column, row)` or with a name, if there is one.
    pub fn get_cell(&self, key: impl CellKey) -> Option<&Cell> {
        key.find(self).map(|index| &self.0.frames[index].cell)
    }

    /// Every cell with its name, duration and events, in file order.
    pub fn frames(&self) -> &[Frame] {
        &self.0.frames
    }

    /// The sequences that its file describes, in file order.
    pub(crate) fn tags(&self) -> &[Tag] {
        &self.0.tags
    }

    #[track_caller]
    fn index_of(&self, key: impl CellKey) -> usize {
        match self.find(key) {
            Ok(index) => index,
            Err(error) => panic!("{error}"),
        }
    }

    #[inline]
    pub(super) fn find(&self, key: impl CellKey) -> Result<usize> {
        let missing = || Error::invalid(format!("the sheet has no cell {key:?}")).with_cure(key.describe_choices(self));
        key.find(self).ok_or_else(missing)
    }
}

impl fmt::Debug for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let clips: Vec<&str> = self.clip_names().collect();
        f.debug_struct("Sheet").field("cells", &self.len()).field("clips", &clips).finish()
    }
}

/// What finds a cell in a [`Sheet`]: an index, a `(column, row)` or a frame's name.
pub trait CellKey: sealed::CellKey {}

mod sealed {
    pub trait CellKey: Copy + std::fmt::Debug {
        fn find(self, sheet: &super::Sheet) -> Option<usize>;
        fn describe_choices(self, sheet: &super::Sheet) -> String;
    }
}

impl CellKey for usize {}
impl sealed::CellKey for usize {
    #[inline]
    fn find(self, sheet: &Sheet) -> Option<usize> {
        (self < sheet.len()).then_some(self)
    }

    fn describe_choices(self, sheet: &Sheet) -> String {
        format!("it has {} cells, counted from 0", sheet.len())
    }
}

impl CellKey for (usize, usize) {}
impl sealed::CellKey for (usize, usize) {
    fn find(self, sheet: &Sheet) -> Option<usize> {
        let (column, row) = self;
        row.checked_mul(sheet.columns())?.checked_add(column)?.find(sheet).filter(|_| column < sheet.columns())
    }

    fn describe_choices(self, sheet: &Sheet) -> String {
        format!("it has {} cells in {} columns, counted from (0, 0)", sheet.len(), sheet.columns())
    }
}

impl CellKey for &str {}
impl sealed::CellKey for &str {
    fn find(self, sheet: &Sheet) -> Option<usize> {
        sheet.0.by_name.get(self).copied()
    }

    fn describe_choices(self, sheet: &Sheet) -> String {
        format!("its names are: {}", list_names(sheet.0.by_name.keys().map(String::as_str)))
    }
}
