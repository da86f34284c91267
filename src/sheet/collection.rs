//! The sheet, and finding cells in it.

use super::clips::NamedClip;
use super::{Frame, Tag};
use crate::error::{Error, Result, list_names};
use crate::sprite::{Cell, Pivot};
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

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
}

impl Sheet {
    /// A sheet of these cells, in one row.
    pub fn from_cells(cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::of_frames(cells.into_iter().map(Frame::new).collect())
    }

    fn of_frames(frames: Vec<Frame>) -> Self {
        let by_name = frames.iter().enumerate().rev().filter_map(|(i, frame)| Some((frame.name.clone()?, i))).collect();
        Self(Arc::new(Contents {
            columns: frames.len(),
            frames,
            tags: Vec::new(),
            clips: BTreeMap::new(),
            slice_tracks: Vec::new(),
            by_name,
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
    pub fn with_cell_pivot(self, key: impl CellKey, pivot: Pivot) -> Self {
        let chosen = self.index_of(key);
        self.map_cells(|index, cell| if index == chosen { cell.clone().with_pivot(pivot) } else { cell.clone() })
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
