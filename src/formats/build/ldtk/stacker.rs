//! Finding a square and a plane for each tile that a layer lists.
//!
//! LDtk lists tiles by pixel, so they may be stacked, or lie off the grid and overlap. Each goes in a plane above every
//! earlier tile that it may touch, which keeps the order and still lets drawing find them by square.

use crate::formats::describe::map::ldtk::description::ListedTile;
use crate::geometry::{Area, Point, Size, Vec2};
use crate::scene::TileLayer;
use std::collections::BTreeMap;

pub(super) struct Stacker {
    grid: TileLayer,
    side: i64,
    /// How far a picture is from its listed position: as it is, and flipped.
    insets: [Point; 2],
    /// The pixels that the pictures so far cover.
    pub covered: Area,
    /// Heights are kept on a grid no finer than the tiles, so that each touches only a few entries.
    coarse: TileLayer,
    /// The keys are narrow, as there is one for each tile. Two squares whose keys wrap to the same only cost a plane.
    heights: BTreeMap<(i32, i32), u32>,
}

pub(super) struct Place {
    pub plane: u32,
    pub square: (i64, i64),
    /// How far the picture's bottom-left corner is from the square's.
    pub offset: Point,
}

impl Stacker {
    /// The tiles are `side` pixels wide, and `pivot` places them in squares of the size `square`.
    pub fn new(square: Size, side: u32, pivot: Vec2) -> Self {
        let grid = TileLayer::new(square);
        let (step, side) = (grid.step().0, i64::from(side));
        let (pivot, spare) = (Vec2::new(pivot.x.clamp(0.0, 1.0), pivot.y.clamp(0.0, 1.0)), (step - side) as f32);
        // The editor mirrors a flipped tile across its square. With a pivot, it also slips the tile out of that square,
        // which the project's own positions do not, so there the tile stays on its pivot.
        let mirrored = |pivot: f32| if pivot == 0.0 { spare } else { pivot * spare };
        let insets = [(pivot * spare).snap(), Vec2::new(mirrored(pivot.x), mirrored(pivot.y)).snap()];
        let coarse = TileLayer::new(Size::from((step.max(side), step.max(side))));
        Self { grid, side, insets, covered: Area::default(), coarse, heights: BTreeMap::new() }
    }

    pub fn place(&mut self, tile: &ListedTile) -> Place {
        let ([x, y], step) = (tile.position.map(i64::from), self.grid.step().0);
        let (column, row) = (x.div_euclid(step), y.div_euclid(step));
        let square = self.grid.pixels_of(Area::new((column, row), (1, 1)));
        let [across, down] = tile.flips.map(|is_flipped| self.insets[usize::from(is_flipped)]);
        let picture = Area::new((x, y), (self.side, self.side)).moved((across.x.into(), down.y.into()));
        self.covered = if self.covered.is_empty() { picture } else { self.covered.union(picture) };
        let touched = self.coarse.squares_in(square.union(picture));
        let touched = touched.rows().flat_map(|row| touched.columns().map(move |column| (row as i32, column as i32)));
        let plane = touched.clone().filter_map(|key| self.heights.get(&key).copied()).max().unwrap_or(0);
        self.heights.extend(touched.map(|key| (key, plane + 1)));
        let offset = Point::from((picture.left - square.left, picture.bottom - square.bottom));
        Place { plane, square: (column, row), offset }
    }
}
