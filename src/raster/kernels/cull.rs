//! Drawing a list without painting what ends up hidden. The result is exactly that of painting everything.
//!
//! A survey goes front to back over a coverage buffer, which has one bit for each pixel, set where something opaque is in
//! front. It notes which rows of each sprite can be seen, and those [`Fragment`]s are then painted back to front. The
//! buffer and the sprites are stored as upright strips 16 pixels wide, so one vector holds a *patch* of 16 or 32 rows and
//! one comparison tests them all.

use super::fragments::{Fragment, paint_fragments};
use super::lanes::Lanes;
use crate::color::Color;
use crate::geometry::Area;
use crate::raster::cache::ListNumber;
use crate::raster::canvas::Canvas;
use crate::raster::strips::{STRIP, Strips, TALLEST_PATCH};
use crate::raster::{DrawList, Entry};
use fearless_simd::prelude::*;
use std::ops::Range;

/// How many strips of the coverage buffer lie beside the clip, on either side.
const BORDER: usize = 2;

/// Memory that culling keeps from frame to frame.
#[derive(Clone, Debug, Default)]
pub(in crate::raster) struct CullScratch {
    coverage: Vec<u16>,
    fragments: Vec<Fragment>,
}

/// A bit for each pixel, set if it is hidden. It reaches past the clip on every side, and all of that border is hidden.
struct Coverage<'a> {
    strips: &'a mut [u16],
    /// The border below one strip is the border above the next.
    strip_length: u32,
}

impl<'a> Coverage<'a> {
    fn new(storage: &'a mut Vec<u16>, clip: Area) -> Self {
        let (left, right, length) = (clip.left as usize, clip.right as usize, clip.bottom as usize + TALLEST_PATCH);
        storage.clear();
        storage.resize((right.div_ceil(STRIP) + 2 * BORDER) * length + TALLEST_PATCH, !0);
        for x in (left / STRIP * STRIP..right).step_by(STRIP) {
            let inside = (1_u32 << STRIP.min(right - x)) - (1 << left.saturating_sub(x));
            storage[(x / STRIP + BORDER) * length..][TALLEST_PATCH + clip.top as usize..length].fill(!inside as u16);
        }
        Self { strips: storage, strip_length: length as u32 }
    }

    /// Where the patch starts whose top row holds (`x`, `y`).
    #[inline(always)]
    fn index(&self, x: i32, y: i32) -> u32 {
        ((x >> 4) + BORDER as i32) as u32 * self.strip_length + (y + TALLEST_PATCH as i32) as u32
    }

    #[inline(always)]
    fn patch<S: Lanes>(&mut self, index: u32) -> &mut [u16] {
        &mut self.strips[index as usize..index as usize + S::Shorts::LEN]
    }
}

/// A list to cull.
pub(in crate::raster) struct CulledList<'a, 'b> {
    pub list: &'b DrawList<'a>,
    /// The clip that the list was recorded with.
    pub clip: Area,
    /// A clear of the whole canvas that is still to be done.
    pub backdrop: Option<Color>,
    /// Paints an entry that has no strips, in its turn.
    pub paint_whole: &'b mut dyn FnMut(&mut Canvas, &Entry<'a>),
}

/// Draws a list, and tells how many of its entries had the strips to be culled with.
#[inline(always)]
pub(super) fn draw_culled<S: Lanes>(
    simd: S,
    canvas: &mut Canvas,
    job: CulledList<'_, '_>,
    scratch: &mut CullScratch,
) -> usize {
    let (entries, clip, number) = (&job.list.entries[..], job.clip, ListNumber::next());
    let count = loop {
        let (coverage, fragments) = (Coverage::new(&mut scratch.coverage, clip), &mut *scratch.fragments);
        let strip_length = coverage.strip_length;
        if let Some(count) =
            vectorized!(simd, Survey { coverage, fragments, count: 0 }.run(simd, entries, clip, number))
        {
            if let Some(color) = job.backdrop {
                let (canvas, coverage) = (&mut *canvas, Coverage { strips: &mut scratch.coverage, strip_length });
                vectorized!(simd, clear_gaps(simd, canvas, coverage, clip, color));
            }
            break count;
        }
        // Starting again is rare, and spares the survey a vector that could grow at every step.
        scratch.fragments.resize((2 * scratch.fragments.len()).max(4 * entries.len()), Fragment::default());
    };
    entries.len() - paint_fragments(simd, canvas, job, &scratch.fragments[..count])
}

struct Survey<'a> {
    coverage: Coverage<'a>,
    /// These are filled from front to back.
    fragments: &'a mut [Fragment],
    count: usize,
}

impl Survey<'_> {
    /// Tells how many fragments there are, unless they do not fit.
    #[inline(always)]
    fn run<S: Lanes>(mut self, simd: S, entries: &[Entry<'_>], clip: Area, number: ListNumber) -> Option<usize> {
        let mut index = entries.len();
        for entry in entries.iter().rev() {
            index -= 1;
            match entry.strips_for(number) {
                Some(strips) if entry.hides && strips.solid => {
                    self.visit::<S, true>(simd, (index, entry, strips), clip)?
                }
                Some(strips) => self.visit::<S, false>(simd, (index, entry, strips), clip)?,
                None => self.note(Fragment::whole(index), 1)?,
            }
        }
        Some(self.count)
    }

    /// Notes what shows of one entry, and adds what it hides to the coverage. A `SOLID` entry hides all that it shows on.
    #[inline(always)]
    fn visit<S: Lanes, const SOLID: bool>(
        &mut self,
        simd: S,
        (index, entry, strips): (usize, &Entry<'_>, &Strips),
        clip: Area,
    ) -> Option<()> {
        let ((left, top), rows) = (entry.corner, S::Shorts::LEN);
        let (shift, hides) = (left as u32 & 15, if entry.hides { !0 } else { 0 });
        // Shifted into place, a patch of the sprite lies on two of the coverage buffer.
        macro_rules! shifted {
            ($patch:expr, $row:expr) => {{
                let bits = S::Shorts::from_slice(simd, &$patch.0[$row % TALLEST_PATCH / rows * rows..][..rows]);
                // Two shifts give 0 where one of 16 would be out of range.
                [bits << shift, bits >> 1 >> (15 - shift)]
            }};
        }
        // Goes along `$count` patches of the sprite from strip `$first`. The right half of each is carried to the next.
        macro_rules! look_along {
            ($first:expr, $count:expr, $row:expr) => {
                let start = $row / TALLEST_PATCH * usize::from(strips.count) + $first;
                let mut at = self.coverage.index(left + ($first * STRIP) as i32, top + $row as i32);
                let mut first = S::Shorts::from_slice(simd, self.coverage.patch::<S>(at));
                for (step, patch) in strips.visible[start..start + $count].iter().enumerate() {
                    let (visible, next) = (shifted!(patch, $row), at + self.coverage.strip_length);
                    let opaque = if SOLID { visible } else { shifted!(strips.opaque[start + step], $row) };
                    let opaque = if SOLID { opaque } else { [opaque[0] & hides, opaque[1] & hides] };
                    let second = S::Shorts::from_slice(simd, self.coverage.patch::<S>(next));
                    (first | opaque[0]).store_slice(self.coverage.patch::<S>(at));
                    let seen = visible[0] & !first | visible[1] & !second;
                    self.note(Fragment::new(index, $first + step, $row), rows_with_bits::<S>(seen))?;
                    (first, at) = (second | opaque[1], next);
                }
                first.store_slice(self.coverage.patch::<S>(at));
            };
        }
        let height = usize::from(strips.height);
        macro_rules! look_at_small {
            ($strips:literal) => {{
                look_along!(0, $strips, 0);
                if height > rows {
                    look_along!(0, $strips, rows);
                }
            }};
        }
        // The smallest sprites come in the largest numbers, and never reach past the border.
        match strips.count {
            1 if height <= TALLEST_PATCH => look_at_small!(1),
            2 if height <= TALLEST_PATCH => look_at_small!(2),
            count => {
                let within = strips_within(left, count.into(), clip.left as i32..clip.right as i32);
                let mut row = (clip.top as i32 - top).max(0) as usize / rows * rows;
                while row < height.min((clip.bottom as i32 - top) as usize) {
                    look_along!(within.start, within.end - within.start, row);
                    row += rows;
                }
            }
        }
        Some(())
    }

    #[inline(always)]
    fn note(&mut self, fragment: Fragment, rows: u32) -> Option<()> {
        // It is always written and not always kept, as the CPU could not predict a branch here.
        *self.fragments.get_mut(self.count)? = fragment.showing(rows);
        self.count += usize::from(rows != 0);
        Some(())
    }
}

/// Which of `count` strips from pixel `start` on meet `pixels`.
#[inline(always)]
fn strips_within(start: i32, count: usize, pixels: Range<i32>) -> Range<usize> {
    (pixels.start - start).max(0) as usize / STRIP..count.min(((pixels.end - start) as usize).div_ceil(STRIP))
}

#[inline(always)]
fn rows_with_bits<S: Lanes>(patch: S::Shorts) -> u32 {
    (!patch.simd_eq(0)).to_bitmask() as u32
}

/// Clears only the rows of strips that will not be painted over.
#[inline(always)]
fn clear_gaps<S: Lanes>(simd: S, canvas: &mut Canvas, mut coverage: Coverage<'_>, clip: Area, color: Color) {
    for y in (0..clip.bottom as usize).step_by(S::Shorts::LEN) {
        for x in (0..canvas.width).step_by(STRIP) {
            let patch = S::Shorts::from_slice(simd, coverage.patch::<S>(coverage.index(x as i32, y as i32)));
            let mut gaps = rows_with_bits::<S>(!patch);
            while gaps != 0 {
                let start = (y + gaps.trailing_zeros() as usize) * canvas.width + x;
                canvas.pixels_mut()[start..start + STRIP].fill(color);
                gaps &= gaps - 1;
            }
        }
    }
}
