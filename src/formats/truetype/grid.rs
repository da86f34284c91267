//! Finds the size at which a pixel font's outlines lie on the grid.
//!
//! No table says so; it has to be seen in the outlines. Most such fonts keep every corner on a multiple of one pixel's
//! side. In others the side is no whole number of font units, a few corners have slipped, the squares overlap a little,
//! or the whole grid is shifted. Those are found by trying each whole size.

use super::path::{ONE, Path, Point, Segment, rounded};
use super::scale::Scale;
use std::ops::RangeInclusive;

/// The sizes that a pixel font may have.
const SIZES: RangeInclusive<i64> = 4..=64;

/// A corner is on the grid if it is within this many 256ths of a pixel.
const SLACK: i64 = 40;

/// Of every 100 corners, this many must be on the grid.
const ON_THE_GRID: usize = 95;

#[derive(Clone, Copy)]
pub(super) struct PixelGrid {
    pub scale: Scale,
    /// How far the grid's lines are from the origin, in 256ths of a pixel.
    pub shift: Point,
}

impl PixelGrid {
    /// The grid of some glyphs of a font, unless it is no pixel font.
    pub fn find(samples: &[Path], units_per_em: i64) -> Option<Self> {
        let is_upright = |segment: &Segment| {
            // Tracing programs leave sides askew by a unit.
            let same = |axis: fn(&Point) -> i64| {
                segment.points().iter().all(|point| (axis(point) - axis(&segment.points()[0])).abs() <= ONE)
            };
            same(|point| point.0) || same(|point| point.1)
        };
        let inked = samples.iter().filter(|path| !path.segments.is_empty());
        let blocky = inked.clone().filter(|path| path.segments.iter().all(is_upright));
        if 4 * blocky.clone().count() < 3 * inked.count() {
            return None;
        }
        let corners: Vec<Point> = blocky.flat_map(|path| &path.segments).map(|segment| segment.points()[0]).collect();
        let size = |grid: &Self| grid.scale.to_pixels(units_per_em * ONE);
        match (Self::exact(&corners).filter(|grid| SIZES.contains(&size(grid))), Self::nearly(&corners, units_per_em)) {
            // One corner that has slipped by a fifth of a pixel is on an exact grid that is five times too fine.
            (Some(exact), Some(near)) if size(&exact) > size(&near) + 1 => Some(near),
            (exact, near) => exact.or(near),
        }
    }

    /// The coarsest grid that has every corner on it.
    fn exact(corners: &[Point]) -> Option<Self> {
        fn divisor(a: i64, b: i64) -> i64 {
            if b == 0 { a } else { divisor(b, a % b) }
        }
        let side = corners.iter().fold(0, |side, corner| divisor(divisor(corner.0.abs(), side), corner.1.abs()));
        (side >= ONE).then_some(Self { scale: Scale::new(ONE, side), shift: (0, 0) })
    }

    /// The first whole size that fits, or the ones after it while they fit better: small glyphs fit at 15 if they do at 16.
    fn nearly(corners: &[Point], units_per_em: i64) -> Option<Self> {
        let mut best: Option<(Self, i64)> = None;
        for scale in SIZES.map(|size| Scale::new(size, units_per_em)) {
            let across = fit(corners.iter().map(|corner| scale.apply(corner.0)));
            let down = fit(corners.iter().map(|corner| scale.apply(corner.1)));
            match across.zip(down).map(|(x, y)| (Self { scale, shift: (x.shift, y.shift) }, x.error + y.error)) {
                Some(next) if best.is_none_or(|best| next.1 < best.1) => best = Some(next),
                _ if best.is_some() => break,
                _ => {}
            }
        }
        best.map(|best| best.0)
    }
}

/// How positions along one axis lie on lines that are a pixel apart.
struct Fit {
    /// Where those lines are.
    shift: i64,
    /// The sum of the distances from them.
    error: i64,
}

fn fit(positions: impl Iterator<Item = i64>) -> Option<Fit> {
    let mut counts = [0; ONE as usize];
    positions.for_each(|position| counts[position.rem_euclid(ONE) as usize] += 1);
    let count = |place: i64| counts[place.rem_euclid(ONE) as usize];
    let near = |line: i64| (line - SLACK..=line + SLACK).map(count).sum::<usize>();

    // The window slides round once, to find where most positions are.
    let (mut within, mut most, mut line) = (near(0), 0, 0);
    for place in 0..ONE {
        (most, line) = if within > most { (within, place) } else { (most, line) };
        within = within + count(place + SLACK + 1) - count(place - SLACK);
    }
    if most == 0 || 100 * most < ON_THE_GRID * counts.iter().sum::<usize>() {
        return None;
    }
    let mean = rounded((line - SLACK..=line + SLACK).map(|place| place * count(place) as i64).sum(), most as i64);
    let error = (-ONE / 2..ONE / 2).map(|offset| offset.abs() * count(mean + offset) as i64).sum();
    // A grid that is all but in its place is left there.
    let shift = (mean + ONE / 2).rem_euclid(ONE) - ONE / 2;
    Some(Fit { shift: if shift.abs() <= SLACK { 0 } else { shift }, error })
}
