//! Art that is cut off at the edge of its cell.

use super::art::is_near;
use super::{Fault, Finding, Sequence, Severity, list_frames};
use crate::color::Color;
use crate::geometry::Area;
use crate::sheet::Sheet;
use crate::sprite::Cell;

/// A shorter cut cannot be told from the tip of a hat.
const LEAST_CUT: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Side {
    Left,
    Right,
    Top,
    Bottom,
}

impl Side {
    fn name(self) -> &'static str {
        ["left", "right", "top", "bottom"][self as usize]
    }

    fn is_reached(self, cell: &Cell) -> bool {
        let (art, whole) = (Area::from(cell.trimmed_bounds()), Area::from(cell.size()));
        let edge = |area: Area| [area.left, area.right, area.top, area.bottom][self as usize];
        !art.is_empty() && edge(art) == edge(whole)
    }

    /// The line of pixels that is `depth` inside this edge.
    fn line(self, cell: &Cell, depth: i64) -> Vec<Color> {
        let whole = Area::from(cell.size());
        let pixel = |x: i64, y: i64| cell.pixel((x, y)).unwrap_or_default();
        match self {
            Self::Left => whole.rows().map(|y| pixel(depth, y)).collect(),
            Self::Right => whole.rows().map(|y| pixel(whole.right - 1 - depth, y)).collect(),
            Self::Top => whole.columns().map(|x| pixel(x, depth)).collect(),
            Self::Bottom => whole.columns().map(|x| pixel(x, whole.bottom - 1 - depth)).collect(),
        }
    }

    /// Art that ends by design narrows, or has an outline. Art that is cut runs into the edge unchanged.
    fn looks_cut(self, cell: &Cell) -> bool {
        if !self.is_reached(cell) || fills_its_cell(cell) {
            return false;
        }
        let (edge, inside) = (self.line(cell, 0), self.line(cell, 1));
        let (unchanged, width) = (continued(&edge, &inside), solid(&edge));
        unchanged >= LEAST_CUT && unchanged * 3 >= width * 2 && width * 4 >= solid(&inside) * 3 && width < edge.len()
    }
}

/// A die, a card or a button is drawn to the size of its cell, and lies along most of all four edges.
fn fills_its_cell(cell: &Cell) -> bool {
    [Side::Left, Side::Right, Side::Top, Side::Bottom].into_iter().all(|side| {
        side.is_reached(cell) && {
            let edge = side.line(cell, 0);
            solid(&edge) * 3 >= edge.len() * 2
        }
    })
}

fn is_solid(pixel: &Color) -> bool {
    pixel.a >= 128
}

fn solid(line: &[Color]) -> usize {
    line.iter().filter(|pixel| is_solid(pixel)).count()
}

/// How many solid pixels of one line carry on into the next in much the same colour.
fn continued(line: &[Color], next: &[Color]) -> usize {
    line.iter().zip(next).filter(|(a, b)| is_solid(a) && is_solid(b) && is_near(**a, **b)).count()
}

/// Art that runs from one cell of a grid into the next. It marks the cells on both sides as `involved`.
pub(super) fn spills(sheet: &Sheet, involved: &mut [bool], findings: &mut Vec<Finding>) {
    let columns = sheet.columns();
    for (side, facing, stride) in [(Side::Right, Side::Left, 1), (Side::Bottom, Side::Top, columns)] {
        let crosses = |&index: &usize| {
            let (here, there) = (sheet.cell(index), sheet.cell(index + stride));
            let neighbors = side == Side::Bottom || (index + 1) % columns != 0;
            neighbors && (side.looks_cut(here) || facing.looks_cut(there)) && {
                let (edge, beyond) = (side.line(here, 0), facing.line(there, 0));
                continued(&edge, &beyond) >= LEAST_CUT.max(solid(&edge).max(solid(&beyond)).div_ceil(2))
            }
        };
        let frames: Vec<usize> = (0..sheet.len().saturating_sub(stride)).filter(crosses).collect();
        frames.iter().for_each(|&index| (involved[index], involved[index + stride]) = (true, true));
        findings.extend((!frames.is_empty()).then(|| Finding {
            severity: Severity::Warning,
            fault: Fault::CutOff,
            place: list_frames(sheet, &frames),
            cause: format!("the art runs over the {} edge into the next cell", side.name()),
            effect: "a slice missing from one frame, and stray pixels beside another",
            cure: "check the cell size, margin and spacing, or move the art inside its cell".into(),
        }));
    }
}

/// For each frame, the sides at which it looks cut. Feet stand on the bottom edge, so that is never one.
pub(super) struct Cuts(Vec<[bool; 3]>);

impl Cuts {
    const SIDES: [Side; 3] = [Side::Left, Side::Right, Side::Top];

    pub fn of(sheet: &Sheet, reported: &[bool]) -> Self {
        let of_frame = |index: usize| Self::SIDES.map(|side| !reported[index] && side.looks_cut(sheet.cell(index)));
        Self((0..sheet.len()).map(of_frame).collect())
    }

    /// Art that outgrows its canvas: it is cut at a side that other frames keep clear of.
    pub fn within(&self, sheet: &Sheet, sequence: &Sequence) -> Option<Finding> {
        let size = sheet.cell(*sequence.frames.first()?).size();
        let cells = || sequence.frames.iter().map(|&frame| sheet.cell(frame));
        if cells().any(|cell| cell.size() != size) {
            return None;
        }
        Self::SIDES.into_iter().find_map(|side| {
            let cut: Vec<usize> =
                sequence.frames.iter().copied().filter(|&frame| self.0[frame][side as usize]).collect();
            let clear = cells().filter(|cell| !cell.trimmed_bounds().is_empty() && !side.is_reached(cell)).count();
            (!cut.is_empty() && clear > 0).then(|| Finding {
                severity: Severity::warning_if(clear >= cut.len()),
                fault: Fault::CutOff,
                place: format!("{}, {}", sequence.label, list_frames(sheet, &cut)),
                cause: format!("the art is cut straight off at the {} edge", side.name()),
                effect: "part of the sprite is missing, as if behind an unseen wall",
                cure: "make the canvas larger, or move the art inside it".into(),
            })
        })
    }
}
