//! What a shape is filled with.

use super::Dither;
use crate::color::Color;
use crate::draw::Framebuffer;
use crate::geometry::{Area, Number};
use crate::raster::Blend;

/// The colours of a [`Shape`](crate::Shape), and how they meet what is beneath. A [`Color`] converts into one.
///
/// ```
/// use celblit::{Blend, Brush, Color, Framebuffer, Shape};
/// let mut screen = Framebuffer::opaque((64, 64));
/// screen.draw_shape(Shape::rect((0, 0, 64, 32)), Brush::new(Color::BLACK).dither(Color::WHITE, 0.5));
/// assert_eq!([screen.pixel((0, 0)), screen.pixel((1, 0))], [Some(Color::WHITE), Some(Color::BLACK)]);
/// screen.draw_shape(Shape::circle((32, 32), 20), Brush::new(Color::hex(0x402000)).blend(Blend::Add));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Brush {
    first: Color,
    second: Color,
    /// The pixels that have the second colour.
    dither: Dither,
    blend: Blend,
}

impl Brush {
    /// One colour, blended over what is beneath.
    pub const fn new(color: Color) -> Self {
        Self { first: color, second: color, dither: Dither::NONE, blend: Blend::Over }
    }

    /// Gives a `share` of the pixels, from 0 to 1 in sixteenths, the colour `other`, in a 4×4 Bayer pattern. Either
    /// colour may be [`Color::TRANSPARENT`].
    ///
    /// The pattern is fixed to the coordinates that are drawn in, so neighbouring shapes line up, and it scrolls with
    /// the world under a camera.
    pub fn dither(self, other: Color, share: impl Number) -> Self {
        Self { second: other, dither: Dither::new(share), ..self }
    }

    /// Chooses how it meets what is beneath; [`Blend::Over`] at first.
    pub const fn blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    fn color_at(self, x: i64, y: i64) -> Color {
        if self.dither.covers(x, y) { self.second } else { self.first }
    }
}

impl From<Color> for Brush {
    fn from(color: Color) -> Self {
        Self::new(color)
    }
}

impl Framebuffer {
    /// Paints an area given in the caller's coordinates.
    #[inline]
    pub(super) fn paint_area(&mut self, area: Area, brush: Brush) {
        match brush.dither {
            Dither::NONE => self.fill_area(area, brush.first, brush.blend),
            _ => self.dither_area(self.visible_part(area), brush),
        }
    }

    /// The area is in pixels of the target.
    fn dither_area(&mut self, area: Area, brush: Brush) {
        if !area.is_empty() {
            let (left, top) = (area.left + self.camera.0, area.top + self.camera.1);
            let pattern = [0, 1, 2, 3].map(|y| [0, 1, 2, 3].map(|x| brush.color_at(left + x, top + y)));
            self.target.fill_pattern(area, pattern, brush.blend);
        }
    }
}
