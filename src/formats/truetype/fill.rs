//! Fills closed contours, in integers.
//!
//! Each edge leaves, in the pixels that it crosses, how much more of the row is covered from there on. A running sum
//! along the row then gives each pixel's coverage, so edges need no sorting. Contours that wind the same way add up, and
//! the sum is cut off at a whole pixel.

use super::path::{Edge, ONE, rounded};
use crate::color::Color;
use crate::geometry::Area;
use crate::image::Image;

/// The coverage of a whole pixel: twice its area, as the area beside an edge is half a sum of two widths.
const FULL: i64 = 2 * ONE * ONE;

/// How much of a pixel an outline is taken to cover.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sampling {
    /// All of it if its centre is inside or on the outline, and otherwise none.
    Centers,
    /// The share of its area that is inside.
    Areas,
}

/// The pixels that any of the edges touch, unless there are no edges.
pub(super) fn bounds(edges: &[Edge]) -> Option<Area> {
    let pixels = |&(x, y): &(i64, i64)| {
        let [left, top, right, bottom] = [x, y, x + ONE - 1, y + ONE - 1].map(|edge| edge.div_euclid(ONE));
        Area { left, top, right, bottom }
    };
    edges.iter().flatten().map(pixels).reduce(Area::union)
}

/// A white picture of `area`, which holds all the edges.
pub(super) fn fill(edges: &[Edge], area: Area, sampling: Sampling) -> Image {
    // An edge on the right border writes to the two pixels beyond it.
    let stride = area.width() as usize + 2;
    let mut changes = vec![0; stride * area.height() as usize];
    let mut image = Image::new(area.to_rect().size(), Color::TRANSPARENT);
    // FreeType's one-bit points are in 64ths of a pixel, so a corner that is all but on a centre is on it.
    let step = if sampling == Sampling::Centers { ONE / 64 } else { 1 };
    for edge in edges {
        let [from, to] =
            edge.map(|(x, y)| (rounded(x, step) * step - area.left * ONE, rounded(y, step) * step - area.top * ONE));
        let (winding, upper, lower) = if from.1 < to.1 { (1, from, to) } else { (-1, to, from) };
        if upper.1 == lower.1 {
            if sampling == Sampling::Centers && upper.1 % ONE == ONE / 2 {
                set_centers(image.row_mut((upper.1 / ONE) as usize), from.0.min(to.0), from.0.max(to.0));
            }
            continue;
        }
        let x_at = |y: i64| upper.0 + rounded((lower.0 - upper.0) * (y - upper.1), lower.1 - upper.1);
        for y in upper.1 / ONE..(lower.1 + ONE - 1) / ONE {
            let (row, center) = (&mut changes[y as usize * stride..][..stride], y * ONE + ONE / 2);
            match sampling {
                Sampling::Areas => {
                    let (top, bottom) = (upper.1.max(y * ONE), lower.1.min((y + 1) * ONE));
                    cross_row(row, x_at(top), x_at(bottom), winding * (bottom - top));
                }
                Sampling::Centers if (upper.1..lower.1).contains(&center) => {
                    let x = x_at(center);
                    row[first_center_from(x)] += winding * FULL;
                    set_centers(image.row_mut(y as usize), x, x);
                }
                Sampling::Centers => {}
            }
        }
    }
    for (y, changes) in changes.chunks_exact(stride).enumerate() {
        let mut coverage = 0;
        for (pixel, change) in image.row_mut(y).iter_mut().zip(changes) {
            coverage += change;
            *pixel = Color::WHITE.with_alpha(pixel.a.max(((coverage.abs().min(FULL) * 255 + FULL / 2) / FULL) as u8));
        }
    }
    image
}

/// The first pixel whose centre is at `x` or to the right of it.
fn first_center_from(x: i64) -> usize {
    ((x + ONE / 2 - 1) / ONE) as usize
}

/// Fills the pixels whose centres are from `left` to `right`, both included.
fn set_centers(row: &mut [Color], left: i64, right: i64) {
    row[first_center_from(left)..first_center_from(right + 1)].fill(Color::WHITE);
}

/// Records the piece of an edge that is within one row. It runs between two values of x, and has a signed `height`.
fn cross_row(changes: &mut [i64], x0: i64, x1: i64, height: i64) {
    let (left, right) = (x0.min(x1), x0.max(x1));
    let (mut x, mut recorded) = (left, 0);
    loop {
        let pixel = x / ONE;
        let next = right.min((pixel + 1) * ONE);
        // Heights are taken from the start of the piece, so that they add up to exactly its own.
        let so_far = if next == right { height } else { height * (next - left) / (right - left) };
        // This is twice the mean distance of the edge from the pixel's left side.
        let inset = x + next - 2 * pixel * ONE;
        changes[pixel as usize] += (so_far - recorded) * (2 * ONE - inset);
        changes[pixel as usize + 1] += (so_far - recorded) * inset;
        if next == right {
            return;
        }
        (x, recorded) = (next, so_far);
    }
}
