//! A line around a sprite.
//!
//! The sprite is drawn aside as it would be on the screen, and its shape is grown there. So the line fits at any flip,
//! scale and angle, and nothing has to be kept for each cell.

use super::Framebuffer;
use super::text::outgrown;
use crate::color::{Color, mul255};
use crate::geometry::{Area, Number, Position, Size, snap};
use crate::raster::{Blend, Shade};
use crate::sprite::Sprite;

/// The most pixels of the screen that an outline reaches from its sprite.
const WIDEST: usize = 64;

/// The look of a line around a sprite, for [`Framebuffer::draw_outline`]. A [`Color`] alone will do for the usual one.
///
/// ```
/// use celblit::{Cell, Color, Framebuffer, Image, Outline};
/// let chest = Cell::new(&Image::new((8, 8), Color::hex(0x8b5a2b)));
/// let mut screen = Framebuffer::opaque((32, 32));
/// screen.draw_outline(&chest, (10, 10), Outline::new(Color::WHITE).width(2).corners(true));
/// assert_eq!(screen.pixel((8, 8)), Some(Color::WHITE));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use = "an outline shows only when it is passed to `draw_outline`"]
pub struct Outline {
    color: Color,
    width: u8,
    corners: bool,
}

impl Outline {
    /// A line of one pixel, beside, above and below each pixel of the sprite.
    pub const fn new(color: Color) -> Self {
        Self { color, width: 1, corners: false }
    }

    /// Makes it so many pixels of the cell wide. It grows with the sprite's scale, up to 64 pixels of the screen.
    pub fn width(self, pixels: impl Number) -> Self {
        Self { width: snap(pixels).clamp(0, WIDEST as i32) as u8, ..self }
    }

    /// Also takes the pixels that touch the sprite only at a corner, if `corners` is true. That looks heavier.
    pub const fn corners(self, corners: bool) -> Self {
        Self { corners, ..self }
    }
}

impl From<Color> for Outline {
    fn from(color: Color) -> Self {
        Self::new(color)
    }
}

/// A framebuffer's working memory for outlines.
#[derive(Clone)]
pub(super) struct OutlineScratch {
    /// Transparent between draws.
    canvas: Framebuffer,
    /// 255 where the sprite is visible, and 0 elsewhere.
    shape: Mask,
    grown: Mask,
    spare: Mask,
    row: Vec<u32>,
}

type Mask = Vec<u8>;

impl Framebuffer {
    /// Draws a line around the visible pixels of a sprite at `position`, and nothing of the sprite itself.
    ///
    /// It follows the sprite's flips, scale and angle, fades with its opacity, and blends each pixel once.
    ///
    /// ```
    /// use celblit::{Cell, Color, Framebuffer, Image};
    /// let hero = Cell::new(&Image::new((8, 8), Color::hex(0x41a6f6)));
    /// let mut screen = Framebuffer::opaque((32, 32));
    /// screen.draw(&hero, (10, 10));
    /// screen.draw_outline(&hero, (10, 10), Color::WHITE);
    /// assert_eq!(screen.pixel((9, 10)), Some(Color::WHITE));
    /// ```
    pub fn draw_outline<'a>(
        &mut self,
        sprite: impl Into<Sprite<'a>>,
        position: impl Position,
        outline: impl Into<Outline>,
    ) {
        if let Some(at) = self.locate(position) {
            self.outline_at(sprite.into(), at, outline.into());
        }
    }

    fn outline_at(&mut self, sprite: Sprite<'_>, at: (i64, i64), outline: Outline) {
        let color = outline.color.with_alpha(mul255(outline.color.a, sprite.shade.opacity));
        // Each step grows the shape by one pixel of the cell.
        let step = (snap(sprite.scale.0.abs().min(sprite.scale.1.abs())).max(1) as usize).min(WIDEST);
        let steps = usize::from(outline.width).min(WIDEST / step);
        let reach = (step * steps) as i64;
        let silhouette = Sprite { swap: None, shade: Shade::NONE, blend: Blend::Over, ..sprite };
        let Some(bounds) = silhouette.place(at).map(|blit| blit.bounds()) else { return };
        let painted = bounds.grown(reach).intersect(self.clip);
        if painted.is_empty() || self.clip.is_empty() || color.a == 0 || steps == 0 {
            return;
        }

        let mut scratch = self.take_outline_scratch();
        // What lies just beyond the clip has its outline within it.
        let area = painted.grown(reach);
        scratch.trace(silhouette, (at.0 - area.left, at.1 - area.top), area.moved((-area.left, -area.top)));
        let stride = area.width() as usize;
        (0..steps).for_each(|_| scratch.grow(step, stride, outline.corners));

        let OutlineScratch { shape, grown, row, .. } = &mut *scratch;
        let (row, ink) = (&mut row[..painted.width() as usize], bytemuck::must_cast::<_, u32>(color));
        for y in painted.rows() {
            let start = (y - area.top) as usize * stride + reach as usize;
            for (pixel, (&grown, &shape)) in row.iter_mut().zip(grown[start..].iter().zip(&shape[start..])) {
                *pixel = if grown > shape { ink } else { 0 };
            }
            self.target.blend_row((painted.left, y), bytemuck::must_cast_slice(row), Blend::Over);
        }
        self.outline_scratch = Some(scratch);
    }

    /// It has room for any outline at once, so that a sprite which grows or turns does not allocate.
    fn take_outline_scratch(&mut self) -> Box<OutlineScratch> {
        let needed = Area::from(self.size()).grown(WIDEST as i64).to_rect().size();
        let kept = self.outline_scratch.take();
        let has = kept.as_ref().map_or(Size::default(), |scratch| scratch.canvas.size());
        let mut scratch = match (kept, outgrown(has, needed)) {
            (Some(scratch), None) => scratch,
            (_, size) => Box::new(OutlineScratch::new(size.unwrap_or(needed))),
        };
        scratch.canvas.target.match_level(&self.target);
        scratch
    }
}

impl OutlineScratch {
    fn new(size: Size) -> Self {
        let mask = || Mask::with_capacity(size.buffer_len());
        let row = vec![0; size.width as usize];
        Self { canvas: Framebuffer::transparent(size), shape: mask(), grown: mask(), spare: mask(), row }
    }

    /// Sets both the shape and the grown shape to the visible pixels of a sprite, within an area at the origin.
    fn trace(&mut self, sprite: Sprite<'_>, at: (i64, i64), area: Area) {
        self.canvas.clip = area;
        self.canvas.draw(sprite, at);
        let stride = self.canvas.size().width as usize;
        self.shape.clear();
        for row in self.canvas.target.pixels_mut().chunks_exact_mut(stride).take(area.height() as usize) {
            let row = &mut row[..area.width() as usize];
            self.shape.extend(row.iter().map(|pixel| if pixel.to_bits() >> 24 == 0 { 0 } else { 255 }));
            row.fill(Color::TRANSPARENT);
        }
        self.grown.clone_from(&self.shape);
    }

    /// Grows the shape by `step` pixels each way.
    ///
    /// The rows are taken as one long row, so what leaves by one side comes in by the other. It gets no further in than
    /// the outline reaches, and that margin is not painted.
    fn grow(&mut self, step: usize, stride: usize, corners: bool) {
        self.spare.clone_from(&self.grown);
        (1..=step).for_each(|distance| spread(&self.spare, &mut self.grown, distance));
        if corners {
            self.spare.clone_from(&self.grown);
        }
        (1..=step).for_each(|distance| spread(&self.spare, &mut self.grown, distance * stride));
    }
}

/// Adds to `to` the pixels of `from`, moved by `distance` forwards and backwards.
fn spread(from: &[u8], to: &mut [u8], distance: usize) {
    to[distance..].iter_mut().zip(from).for_each(|(to, from)| *to |= from);
    to.iter_mut().zip(&from[distance..]).for_each(|(to, from)| *to |= from);
}
