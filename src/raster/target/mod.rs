//! The picture being drawn: its pixels, a clear that may never be needed, and what is known about their alpha.

mod lights;
mod lists;

pub use lists::__ListStrategy;

use super::blend::over;
use super::canvas::Canvas;
use super::kernels::{ColorRows, Layout};
use super::painter::{Painter, overwrites, stored};
use super::{AlphaClass, Blend, Blit, Paint, Shade, SimdLevel, Square, Texels, TextureLine, UnscaledBlit};
use crate::color::Color;
use crate::geometry::{Area, Rect, Size};
use crate::image::ImageView;
use std::sync::OnceLock;

/// Every area and clip that is passed in must be within the target.
#[derive(Clone)]
pub(crate) struct Target {
    canvas: Canvas,
    size: Size,
    /// Whether whatever replaces a pixel is stored over black. Any other target is opaque only from an opaque clear until
    /// some pixel is replaced.
    always_opaque: bool,
    /// A clear that has not been carried out, as it may never need to be.
    backdrop: Option<Color>,
    waiting: lights::WaitingGlows,
    /// What a reader sees meanwhile. It is made only if one asks.
    backdrop_pixels: OnceLock<Vec<Color>>,
    painter: Painter,
    lists: lists::ListScratch,
}

impl Target {
    pub fn new(size: Size, always_opaque: bool) -> Self {
        let mut target = Self {
            canvas: Canvas::default(),
            size,
            always_opaque,
            backdrop: None,
            waiting: lights::WaitingGlows::default(),
            backdrop_pixels: OnceLock::new(),
            painter: Painter::new(SimdLevel::current()),
            lists: lists::ListScratch::default(),
        };
        target.reset(size);
        target
    }

    /// Changes the size in the same memory, and clears.
    pub fn reset(&mut self, size: Size) {
        // Culling blends onto pixels that no clear has reached, and blending keeps an opaque target's alpha.
        self.canvas.resize(size.buffer_len(), stored(Color::TRANSPARENT, self.always_opaque));
        (self.size, self.canvas.width, self.backdrop_pixels) = (size, size.width as usize, OnceLock::new());
        self.painter.fit(size);
        self.clear(Color::TRANSPARENT);
    }

    pub fn set_level(&mut self, level: SimdLevel) {
        self.painter.kernels = level.kernels();
    }

    /// Draws with the same instructions as `other`.
    pub fn match_level(&mut self, other: &Self) {
        self.painter.kernels = other.painter.kernels;
    }

    /// Whether this is the scalar level, which takes no short cuts so that it stays a plain reference.
    #[inline]
    pub fn is_reference(&self) -> bool {
        self.painter.kernels.is_none()
    }

    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    pub fn view(&self) -> ImageView<'_> {
        let length = self.size.buffer_len();
        let pixels = match self.backdrop {
            Some(color) if self.waiting.glows.is_empty() => self.backdrop_pixels.get_or_init(|| vec![color; length]),
            Some(_) => self.backdrop_pixels.get_or_init(|| self.clone().pixels_mut().to_vec()),
            None => &self.canvas.pixels()[..length],
        };
        ImageView::new(self.size, pixels)
    }

    pub fn pixel(&self, (x, y): (i64, i64)) -> Option<Color> {
        let plain = self.backdrop.filter(|_| self.waiting.glows.is_empty());
        Area::from(self.size).contains(x, y).then(|| plain.or_else(|| self.view().pixel((x, y))))?
    }

    /// Whoever writes to an opaque target must keep it opaque, or call [`Target::flatten`].
    pub fn pixels_mut(&mut self) -> &mut [Color] {
        self.prepare_for(Blend::Replace);
        &mut self.canvas.pixels_mut()[..self.size.buffer_len()]
    }

    /// Puts an opaque target's pixels over black, after raw writes.
    pub fn flatten(&mut self) {
        if self.always_opaque && self.pixels_mut().iter().fold(!0, |all, pixel| all & pixel.to_bits()) >> 24 != 255 {
            self.pixels_mut().iter_mut().for_each(|pixel| *pixel = over(*pixel, Color::BLACK));
        }
    }

    /// Makes `texels` the trimmed picture, and tells where that lies.
    ///
    /// An opaque picture has nothing to trim or class, so its memory is lent and not copied. The target must not be used
    /// again before [`Target::take_back`].
    pub fn lend_to(&mut self, texels: &mut Texels) -> Rect {
        self.settle();
        if self.canvas.opaque && !self.size.is_empty() && !self.is_reference() {
            texels.exchange_opaque(&mut self.canvas.lines, self.size);
            return self.size.into();
        }
        texels.refill(self.view(), self.painter.kernels)
    }

    /// Ends a loan, if [`Target::lend_to`] made one. The target must then be [reset](Target::reset).
    pub fn take_back(&mut self, texels: &mut Texels) {
        if self.canvas.opaque && !self.size.is_empty() && !self.is_reference() {
            texels.exchange_opaque(&mut self.canvas.lines, Size::default());
        }
    }

    pub fn clear(&mut self, color: Color) {
        let color = stored(color, self.always_opaque);
        (self.backdrop, self.canvas.opaque) = (Some(color), color.a == 255);
        self.waiting.glows.clear();
        if let Some(pixels) = self.backdrop_pixels.get_mut() {
            pixels.fill(color);
        }
    }

    /// Whether a clear is still waiting.
    pub fn awaits_clear(&self) -> bool {
        self.backdrop.is_some()
    }

    /// Drops a waiting clear. The caller goes on to put an opaque texel on every pixel, with no effect.
    pub fn skip_clear(&mut self) {
        (self.backdrop, self.canvas.opaque) = (None, true);
        self.waiting.glows.clear();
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
            self.painter.fill(&mut self.canvas, self.size.into(), color, Blend::Replace);
            self.paint_waiting_glows();
        }
    }

    /// Settles a waiting clear, and notes that replacing may leave pixels that are not opaque.
    #[inline(always)]
    fn prepare_for(&mut self, blend: Blend) {
        self.settle();
        if blend == Blend::Replace {
            self.canvas.opaque = self.always_opaque;
        }
    }

    #[inline]
    pub fn fill(&mut self, area: Area, color: Color, blend: Blend) {
        if area == self.size.into() && overwrites(color, blend) {
            self.clear(color);
        } else if !area.is_empty() {
            // Replacing by an opaque colour is covering, which keeps the target opaque.
            let blend = if blend == Blend::Replace && color.a == 255 { Blend::Over } else { blend };
            self.prepare_for(blend);
            self.painter.fill(&mut self.canvas, area, color, blend);
        }
    }

    /// Fills the square of each item in turn.
    #[inline(always)]
    pub fn fill_squares<T>(&mut self, items: &[T], square: impl Fn(&T) -> Option<Square>, clip: Area, blend: Blend) {
        self.prepare_for(blend);
        self.painter.fill_squares(&mut self.canvas, items, square, clip, blend);
    }

    /// Stores an opaque colour where `rows` has a bit set. The area is up to 32 pixels wide, and holds every such bit.
    pub fn set_where(&mut self, area: Area, rows: &[u32], color: Color) {
        self.settle();
        self.painter.set_where(&mut self.canvas, area, rows, color);
    }

    /// Blends 4×4 colours that repeat from the top-left corner of `area`, which is not empty.
    pub fn fill_pattern(&mut self, area: Area, pattern: [[Color; 4]; 4], blend: Blend) {
        self.prepare_for(blend);
        let colors = pattern.map(|row| [row; ColorRows::PATTERN_ROW / 4]);
        let (colors, class) = (colors.as_flattened().as_flattened(), AlphaClass::of_colors(pattern.as_flattened()));
        let rows = ColorRows { colors, start: 0, row_step: ColorRows::PATTERN_ROW, layout: Layout::Pattern, class };
        self.painter.composite(&mut self.canvas, area, &rows, Paint { shade: Shade::NONE, blend });
    }

    /// Blends the part of `picture` that is within the clip, with its top-left pixel at `corner`.
    pub fn blend_picture(&mut self, picture: ImageView<'_>, corner: (i64, i64), paint: Paint, clip: Area) {
        let (area, width) = (Area::from(picture.size()).moved(corner).intersect(clip), picture.size().width as usize);
        if !area.is_empty() {
            self.prepare_for(paint.blend);
            let (colors, class) = (picture.pixels(), AlphaClass::Translucent);
            let start = (area.top - corner.1) as usize * width + (area.left - corner.0) as usize;
            let rows = ColorRows { colors, start, row_step: width, layout: Layout::Forward, class };
            self.painter.composite(&mut self.canvas, area, &rows, paint);
        }
    }

    /// Blends a row of colours, which is within the target, onto the pixels from `start` rightwards.
    pub fn blend_row(&mut self, start: (i64, i64), row: &[Color], blend: Blend) {
        let picture = ImageView::new(Size::new(row.len() as u32, 1), row);
        self.blend_picture(picture, start, Paint { shade: Shade::NONE, blend }, self.size.into());
    }

    /// Puts one row of colours of a class over every row of `area`, which is as wide and not empty.
    pub fn repeat_row(&mut self, area: Area, colors: &[Color], class: AlphaClass) {
        self.settle();
        let rows = ColorRows { colors, start: 0, row_step: 0, layout: Layout::Forward, class };
        self.painter.composite(&mut self.canvas, area, &rows, Paint::PLAIN);
    }

    #[inline(always)]
    pub fn draw(&mut self, blit: &Blit<'_>, clip: Area) {
        if self.backdrop.is_some() && blit.rotation.is_none() && blit.swap.is_none() {
            self.settle_beneath(blit.texels, blit.place(blit.stored()), blit.paint.is_plain(), &clip);
        }
        self.prepare_for(blit.paint.blend);
        self.painter.draw(&mut self.canvas, blit, clip);
    }

    /// The blend is not replace.
    #[inline(always)]
    pub fn draw_unscaled(&mut self, blit: UnscaledBlit<'_>, paint: Paint, clip: &Area) {
        if self.backdrop.is_some() {
            self.settle_beneath(blit.texels, blit.area(), paint.is_plain(), clip);
        }
        self.painter.draw_unscaled(&mut self.canvas, blit, paint, clip);
    }

    /// Carries out the waiting clear, unless the picture that is about to be drawn on `area` will hide all of it.
    #[cold]
    fn settle_beneath(&mut self, texels: &Texels, area: Area, is_plain: bool, clip: &Area) {
        let shown = area.intersect(*clip);
        if is_plain && texels.class() == AlphaClass::Opaque && shown == self.size.into() && !self.is_reference() {
            self.skip_clear();
        }
        self.settle();
    }

    /// Copies opaque pictures of one `size`, side by side from `corner`. All their columns are within the clip.
    pub fn copy_side_by_side(&mut self, pictures: &[&[Color]], size: Size, corner: (i64, i64), clip: &Area) {
        let width = i64::from(size.width);
        let area = Area::new(corner, (width * pictures.len() as i64, size.height.into())).intersect(*clip);
        self.settle();
        self.painter.copy_side_by_side(&mut self.canvas, (pictures, width), corner, area);
    }

    /// Draws a line of a cell onto `row`, which is one pixel high and not empty.
    pub fn draw_line(&mut self, line: &TextureLine<'_>, row: Area) {
        self.settle();
        self.painter.draw_line(&mut self.canvas, line, row);
    }
}
