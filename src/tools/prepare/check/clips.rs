//! Faults that show when frames play in turn: blanks, and jumps.

use super::{Fault, Finding, Sequence, Severity, list_frames};
use crate::geometry::Area;
use crate::sheet::Sheet;
use crate::sprite::Cell;

pub(super) fn blanks(sheet: &Sheet, sequence: &Sequence) -> Option<Finding> {
    let shows = |&frame: &usize| !sheet.cell(frame).trimmed_bounds().is_empty();
    let frames = &sequence.frames[..];
    let between = frames.iter().position(shows).zip(frames.iter().rposition(shows));
    let inner = between.map_or(&[][..], |(first, last)| &frames[first..last]);
    // An effect often starts or ends with nothing, and a grid's row need not be full.
    let (suspects, likely) = match inner.iter().all(shows) {
        false => (inner, true),
        true if sequence.is_clip => (frames, false),
        true => return None,
    };
    let blank: Vec<usize> = suspects.iter().copied().filter(|frame| !shows(frame)).collect();
    (!blank.is_empty()).then(|| Finding {
        severity: Severity::warning_if(likely),
        fault: Fault::BlankCell,
        place: format!("{}, {}", sequence.label, list_frames(sheet, &blank)),
        cause: "there is nothing to draw".into(),
        effect: "the sprite blinks out",
        cure: "draw the missing frame, or leave it out of the clip".into(),
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Axis {
    Across,
    Down,
}

/// Where a cell's art starts and ends along an axis, and its pivot, in half pixels.
#[derive(Clone, Copy)]
struct Extent {
    start: i64,
    end: i64,
    pivot: i64,
}

impl Extent {
    fn of(cell: &Cell, axis: Axis) -> Self {
        let (art, pivot) = (Area::from(cell.trimmed_bounds()), cell.half_pivot());
        let (start, end, pivot) = match axis {
            Axis::Across => (art.left, art.right, pivot.map(|pivot| pivot.x)),
            Axis::Down => (art.top, art.bottom, pivot.map(|pivot| pivot.y)),
        };
        Self { start: 2 * start, end: 2 * end, pivot: pivot.unwrap_or(0).into() }
    }

    /// How far the art moves on screen as a whole. A limb that reaches out moves one end only, and counts for nothing.
    fn shift_to(self, next: Self) -> i64 {
        let [start, end] =
            [next.start - self.start, next.end - self.end].map(|moved| moved - (next.pivot - self.pivot));
        if start.signum() == end.signum() { start.signum() * start.abs().min(end.abs()) } else { 0 }
    }

    /// The least shift that is more than a bob: two pixels, or a tenth of a larger sprite.
    fn noticeable(self) -> i64 {
        ((self.end - self.start) / 10).max(4)
    }
}

pub(super) fn jump(sheet: &Sheet, sequence: &Sequence) -> Option<Finding> {
    let frames: Vec<usize> =
        sequence.frames.iter().copied().filter(|&frame| !sheet.cell(frame).trimmed_bounds().is_empty()).collect();
    let cells: Vec<&Cell> = frames.iter().map(|&frame| sheet.cell(frame)).collect();
    let found = |step: usize, likely: bool, cause: String, cure: &str| Finding {
        severity: Severity::warning_if(likely),
        fault: Fault::Jump,
        place: format!("{}, {}", sequence.label, list_frames(sheet, &frames[step..step + 2])),
        cause,
        effect: "the sprite jerks as it plays",
        cure: cure.into(),
    };
    for axis in [Axis::Down, Axis::Across] {
        let extents: Vec<Extent> = cells.iter().map(|cell| Extent::of(cell, axis)).collect();
        let shifts: Vec<i64> = extents.windows(2).map(|pair| pair[0].shift_to(pair[1])).collect();
        let large =
            |step: usize| shifts[step].abs() >= extents[step].noticeable() && alike(cells[step], cells[step + 1]);
        let pivot_moves = |step: usize| (extents[step + 1].pivot - extents[step].pivot).abs();
        let blames_pivot = |&step: &usize| {
            cells[step].size() == cells[step + 1].size() && large(step) && pivot_moves(step) >= shifts[step].abs()
        };
        if let Some(step) = (0..shifts.len()).find(blames_pivot) {
            let cause = format!("the pivot moves {} pixels between them, and the art does not", pivot_moves(step) / 2);
            return Some(found(step, true, cause, "put every frame's pivot on the same point of the art"));
        }
        // Art that is meant to travel does so over several frames. A slip is one frame out of line with the rest.
        let moving: Vec<usize> =
            (0..shifts.len()).filter(|&step| shifts[step].abs() * 2 > extents[step].noticeable()).collect();
        let undoes = |back: i64, out: i64| 2 * (out + back).abs() < out.abs();
        let slips = match moving[..] {
            [out, back] => back == out + 1 && undoes(shifts[back], shifts[out]),
            [only] if shifts.len() >= 2 && (only == 0 || only == shifts.len() - 1) => {
                undoes(extents[shifts.len()].shift_to(extents[0]), shifts[only])
            }
            _ => false,
        };
        if slips && large(moving[0]) {
            let what = if axis == Axis::Down { "the feet jump" } else { "the art jumps sideways by" };
            let cause =
                format!("{what} {} pixels between them, and the other frames hold still", shifts[moving[0]].abs() / 2);
            return Some(found(
                moving[0],
                true,
                cause,
                "move that frame's art, or its pivot, into line with the others",
            ));
        }
    }
    let step = cells.windows(2).position(|pair| {
        let unplaced = pair
            .iter()
            .all(|cell| cell.pivot().is_none() && cell.trimmed_bounds().bottom() as u32 == cell.size().height);
        unplaced
            && alike(pair[0], pair[1])
            && pair[0].size().height.abs_diff(pair[1].size().height) >= 2
            && is_one_figure(pair[0], pair[1])
    })?;
    let [first, second] = [step, step + 1].map(|index| cells[index].size().height);
    let cause = format!("they are {first} and {second} pixels tall and hang from their tops, so the feet move");
    Some(found(step, false, cause, "put the pivot at the feet (--pivot feet), or export the frames on one canvas"))
}

/// Whether most pixels are the same once two cells stand on one spot. Numbered variants of a thing are not so alike.
fn is_one_figure(a: &Cell, b: &Cell) -> bool {
    let (art, [from, to]) = (Area::from(a.trimmed_bounds()), [a, b].map(|cell| Area::from(cell.size())));
    let (right, down) = ((to.right - from.right) / 2, to.bottom - from.bottom);
    // A sample will do, and keeps a long clip of large frames quick.
    let [across, along] = [art.width(), art.height()].map(|side| side as usize / 16 + 1);
    let sample = art.rows().step_by(along).flat_map(|y| art.columns().step_by(across).map(move |x| (x, y)));
    let shown = sample.filter(|&at| a.pixel(at).is_some_and(|pixel| pixel.a != 0));
    let same = shown.clone().filter(|&(x, y)| a.pixel((x, y)) == b.pixel((x + right, y + down)));
    same.count() * 4 >= shown.count() * 3
}

/// Whether two cells could be one figure from one moment to the next.
fn alike(a: &Cell, b: &Cell) -> bool {
    let (a, b) = (a.trimmed_bounds(), b.trimmed_bounds());
    [(a.width, b.width), (a.height, b.height)].iter().all(|&(a, b)| a.abs_diff(b) <= a.max(b) / 4)
}
