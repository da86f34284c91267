//! The pixels that kernels write to, and the lazy clear.

mod lists;
mod stamps;

use super::blend::over;
use super::level::Engine;
use super::painter::{Painter, stored};
use super::simd::{Canvas, CullScratch, WIDE};
use super::{Blend, Blit, CacheLine, SimdLevel};
use crate::color::Color;
use crate::geometry::{Area, Size};
use crate::image::ImageView;
use std::sync::OnceLock;

/// Rows of pixels with no padding between them. Every area passed in must be inside them.
#[derive(Clone)]
pub(crate) struct Target {
    /// The pixels, then at least a wide chunk of slack.
    lines: Vec<CacheLine>,
    size: Size,
    opaque: bool,
    /// A clear that has not been carried out, as it may never need to be.
    backdrop: Option<Color>,
    /// What a reader sees meanwhile. It is made only if one asks.
    backdrop_pixels: OnceLock<Vec<Color>>,
    painter: Painter,
    cull: CullScratch,
    /// Some of a list's entries, in the order that they are to be painted.
    turns: Vec<u32>,
}

impl Target {
    pub fn new(size: Size, opaque: bool) -> Self {
        let mut target = Self {
            lines: Vec::new(),
            size,
            opaque,
            backdrop: None,
            backdrop_pixels: OnceLock::new(),
            painter: Painter::new(SimdLevel::current()),
            cull: CullScratch::default(),
            turns: Vec::new(),
        };
        target.reset(size);
        target
    }

    /// Changes the size in the same memory, and clears.
    pub fn reset(&mut self, size: Size) {
        // Culling blends onto pixels that no clear has reached, and blending keeps an opaque target's alpha.
        let blank = CacheLine([stored(Color::TRANSPARENT, self.opaque); 16]);
        self.lines.resize(size.buffer_len().saturating_add(WIDE).div_ceil(16), blank);
        (self.size, self.backdrop_pixels) = (size, OnceLock::new());
        self.painter.fit(size);
        self.clear(Color::TRANSPARENT);
    }

    pub fn set_level(&mut self, level: SimdLevel) {
        self.painter.engine = Engine::new(level);
    }

    /// Draws with the same instructions as `other`.
    pub fn match_level(&mut self, other: &Self) {
        self.painter.engine = other.painter.engine;
    }

    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    #[inline]
    pub fn is_opaque(&self) -> bool {
        self.opaque
    }

    pub fn view(&self) -> ImageView<'_> {
        let length = self.size.buffer_len();
        let pixels = match self.backdrop {
            Some(color) => self.backdrop_pixels.get_or_init(|| vec![color; length]),
            None => &bytemuck::cast_slice(&self.lines)[..length],
        };
        ImageView::new(self.size, pixels)
    }

    pub fn pixel(&self, (x, y): (i64, i64)) -> Option<Color> {
        Area::from(self.size).contains(x, y).then(|| self.backdrop.or_else(|| self.view().pixel((x, y))))?
    }

    /// Whoever writes to an opaque target must keep it opaque, or call [`Target::flatten`].
    pub fn pixels_mut(&mut self) -> &mut [Color] {
        let length = self.size.buffer_len();
        &mut self.canvas().0.pixels[..length]
    }

    /// Puts an opaque target's pixels over black, after raw writes.
    pub fn flatten(&mut self) {
        if self.opaque && self.pixels_mut().iter().fold(!0, |all, pixel| all & pixel.to_bits()) >> 24 != 255 {
            self.pixels_mut().iter_mut().for_each(|pixel| *pixel = over(*pixel, Color::BLACK));
        }
    }

    pub fn clear(&mut self, color: Color) {
        let color = stored(color, self.opaque);
        self.backdrop = Some(color);
        if let Some(pixels) = self.backdrop_pixels.get_mut() {
            pixels.fill(color);
        }
    }

    /// Whether a clear is still waiting.
    pub fn awaits_clear(&self) -> bool {
        self.backdrop.is_some()
    }

    /// Drops a waiting clear. The caller goes on to paint every pixel opaquely.
    pub fn skip_clear(&mut self) {
        self.backdrop = None;
    }

    /// Carries out a clear that is still waiting.
    #[inline]
    pub fn settle(&mut self) {
        if self.backdrop.is_some() {
            self.paint_backdrop();
        }
    }

    #[cold]
    fn paint_backdrop(&mut self) {
        if let Some(color) = self.backdrop.take() {
            self.painter.set(bytemuck::cast_slice_mut(&mut self.lines), color);
        }
    }

    #[inline]
    fn canvas(&mut self) -> (Canvas<'_>, &mut Painter) {
        self.settle();
        let pixels = bytemuck::must_cast_slice_mut(&mut self.lines);
        (Canvas { pixels, width: self.size.width as usize, opaque: self.opaque }, &mut self.painter)
    }

    pub fn fill(&mut self, area: Area, color: Color, blend: Blend) {
        if area == self.size.into() && Painter::overwrites(color, blend) {
            self.clear(color);
        } else if !area.is_empty() {
            let (canvas, painter) = self.canvas();
            painter.fill(canvas, area, color, blend);
        }
    }

    /// Blends a row of colours onto the pixels from (`x`, `y`) rightwards.
    pub fn blend_row(&mut self, start: (i64, i64), row: &[Color], blend: Blend) {
        let (canvas, painter) = self.canvas();
        painter.blend_row(canvas, start, row, blend);
    }

    #[inline(always)]
    pub fn draw(&mut self, blit: &Blit<'_>, clip: Area) {
        let (canvas, painter) = self.canvas();
        painter.draw(canvas, blit, clip);
    }
}
