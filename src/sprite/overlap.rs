//! Pixel-exact hit tests.
//!
//! Where two sprites share few pixels, each is sampled as a draw samples it. Where they share many, their art is
//! halved into patches until few are shared or both patches are solid, so the time follows the art and not its scale.

use super::Sprite;
use super::hit_box::showing;
use crate::geometry::{Area, HalfPlane, Position, holds_a_point};
use crate::raster::{Axis, Blit, Rotation};

/// Up to this many pixels, trying each is quicker than halving.
const FEW_PIXELS: i64 = 4096;

impl Sprite<'_> {
    /// Whether the sprite, drawn at `position`, has a visible pixel on `point`: for picking with the mouse.
    ///
    /// Any alpha above 0 is visible. Colour options are ignored, so a sprite that blinks or fades can still be hit.
    ///
    /// ```
    /// use celblit::{Cell, Color};
    /// let ring = Cell::from_text(&["###", "#.#", "###"], &[('#', Color::WHITE)])?;
    /// assert!(ring.sprite().scale(2).contains((10, 10), (11, 12)));
    /// assert!(!ring.sprite().scale(2).contains((10, 10), (12, 12)));
    /// # Ok::<(), celblit::Error>(())
    /// ```
    pub fn contains(self, position: impl Position, point: impl Position) -> bool {
        let blit = position.to_pixel().and_then(|at| self.place(at));
        blit.zip(point.to_pixel()).is_some_and(|(blit, (x, y))| blit.bounds().contains(x, y) && shows(&blit, x, y))
    }

    /// Whether the sprite at `position` and `other` at `other_position` have a visible pixel in the same place, exactly
    /// as they are drawn, with any pivot, flips, scale and rotation.
    ///
    /// Any alpha above 0 is visible, and colour options are ignored. Boxes are compared first, so a far miss is cheap.
    ///
    /// ```
    /// use celblit::{Cell, Color};
    /// let slope = Cell::from_text(&["#..", "##.", "###"], &[('#', Color::WHITE)])?;
    /// assert!(!slope.sprite().overlaps((0, 0), &slope, (2, -1)));
    /// assert!(slope.sprite().flip_x(true).overlaps((0, 0), &slope, (2, -1)));
    /// # Ok::<(), celblit::Error>(())
    /// ```
    pub fn overlaps<'b>(
        self,
        position: impl Position,
        other: impl Into<Sprite<'b>>,
        other_position: impl Position,
    ) -> bool {
        let first = position.to_pixel().and_then(|at| self.place(at));
        let second = other_position.to_pixel().and_then(|at| other.into().place(at));
        let (Some(first), Some(second)) = (first, second) else { return false };
        let [first, second] = [&first, &second].map(|blit| Patch::new(blit, blit.texels.size().into()));
        first.zip(second).is_some_and(|(first, second)| meet(first, second, FEW_PIXELS))
    }
}

/// Whether a visible texel lands on a pixel, which must be within the bounds.
#[inline]
fn shows(blit: &Blit<'_>, x: i64, y: i64) -> bool {
    let texel = |axis: Axis, offset| {
        if axis.drawn == axis.source { axis.unflipped(offset) - axis.trimmed } else { axis.texel(offset) }
    };
    let Some((x, y)) = blit.pixel_of_box(x, y) else { return false };
    blit.texels.view().pixel((texel(blit.x, x), texel(blit.y, y))).is_some_and(|color| color.a != 0)
}

/// A rectangle of a draw's stored texels.
#[derive(Clone, Copy)]
struct Patch<'a> {
    blit: &'a Blit<'a>,
    texels: Area,
    /// The pixels of the unrotated box that show them.
    part: Area,
    /// Holds every pixel that they land on.
    bounds: Area,
}

impl<'a> Patch<'a> {
    /// `None` if no pixel shows it.
    fn new(blit: &'a Blit<'a>, texels: Area) -> Option<Self> {
        let untrimmed = texels.moved((blit.x.trimmed, blit.y.trimmed));
        let (columns, rows) = (showing(blit.x, untrimmed.columns()), showing(blit.y, untrimmed.rows()));
        let part = Area { left: columns.start, top: rows.start, right: columns.end, bottom: rows.end };
        (!part.is_empty()).then(|| Self { blit, texels, part, bounds: blit.place(part) })
    }

    /// Whether all its texels are visible, or all invisible.
    fn is_all(&self, visible: bool) -> bool {
        self.blit.texels.view().rows_of(self.texels.to_rect()).flatten().all(|color| (color.a != 0) == visible)
    }

    /// Those of its halves that have something to show.
    fn halves(&self) -> impl Iterator<Item = Self> {
        let whole = self.texels;
        let (x, y) = (whole.left + whole.width() / 2, whole.top + whole.height() / 2);
        let halves = if whole.width() > whole.height() {
            [Area { right: x, ..whole }, Area { left: x, ..whole }]
        } else {
            [Area { bottom: y, ..whole }, Area { top: y, ..whole }]
        };
        halves.into_iter().filter_map(|half| Self::new(self.blit, half)).filter(|half| !half.is_all(false))
    }

    /// The pixels that it lands on, counted from `origin`: [`Blit::pixel_of_box`] as four inequalities.
    fn edges(&self, origin: (i64, i64)) -> [HalfPlane; 4] {
        let rotation = self.blit.rotation.unwrap_or(Rotation { sin: 0, cos: 1 << 16, center: (0, 0) });
        let (u, v) = rotation.unrotate(origin.0 - self.blit.x.corner, origin.1 - self.blit.y.corner);
        let edge = |sign: i128, (per_x, per_y, at_origin): (i64, i64, i64), edge: i64| HalfPlane {
            per_x: sign * 2 * i128::from(per_x),
            per_y: sign * 2 * i128::from(per_y),
            // The far edges are not included.
            constant: sign * (i128::from(at_origin) - (i128::from(edge) << Rotation::FRACTION_BITS)) + sign.min(0),
        };
        let (across, down, part) = ((rotation.cos, rotation.sin, u), (-rotation.sin, rotation.cos, v), self.part);
        [edge(1, across, part.left), edge(-1, across, part.right), edge(1, down, part.top), edge(-1, down, part.bottom)]
    }
}

/// True if visible texels of the two patches share a pixel, and false if none of the two draws do.
fn meet<'a>(first: Patch<'a>, second: Patch<'a>, few_pixels: i64) -> bool {
    let shared = first.bounds.intersect(second.bounds);
    if shared.is_empty() {
        return false;
    }
    if shared.width().saturating_mul(shared.height()) <= few_pixels {
        return shared.rows().any(|y| shared.columns().any(|x| shows(first.blit, x, y) && shows(second.blit, x, y)));
    }
    let edges = [first, second].map(|patch| patch.edges((shared.left, shared.top)));
    if !holds_a_point(edges.as_flattened(), (shared.width(), shared.height())) {
        return false;
    }
    let extent = |patch: &Patch<'_>| patch.part.width().max(patch.part.height());
    let (larger, smaller) = if extent(&first) < extent(&second) { (second, first) } else { (first, second) };
    let ragged = [(larger, smaller), (smaller, larger)].into_iter().find(|(patch, _)| !patch.is_all(true));
    ragged.is_none_or(|(patch, other)| patch.halves().any(|half| meet(half, other, few_pixels)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cell, Color, Image, Pivot, Rng};

    #[test]
    fn halving_to_the_end_agrees_with_trying_every_pixel() {
        let (mut rng, mut hits) = (Rng::new(1), 0);
        for _ in 0..1500 {
            let cells = [(); 2].map(|()| {
                let mut image = Image::new((rng.range(1..7), rng.range(1..7)), Color::WHITE);
                image.pixels_mut().iter_mut().for_each(|pixel| pixel.a = u8::from(rng.chance(0.4)));
                Cell::new(&image).with_pivot(Pivot::at(rng.range(0.0..5.0_f32), rng.range(0..5)))
            });
            let blits = cells.each_ref().map(|cell| {
                let sprite = cell.sprite().scale_xy(rng.range(0.6..4.0_f32), rng.range(0.6..4.0_f32));
                let sprite = sprite.flip_x(rng.chance(0.5)).rotate(rng.range(-3.0..6.3_f32).max(0.0));
                sprite.place((rng.range(0..6_i32).into(), rng.range(0..6_i32).into())).unwrap()
            });
            let patches = blits.each_ref().map(|blit| Patch::new(blit, blit.texels.size().into()));
            let [Some(first), Some(second)] = patches else { continue };
            let expected = meet(first, second, i64::MAX);
            assert_eq!(meet(first, second, 0), expected, "{blits:?}");
            hits += u32::from(expected);
        }
        assert!((300..1200).contains(&hits), "{hits}");
    }
}
