//! The choice of a kernel for each draw.

use super::blend::over;
use super::level::{Engine, dispatch, drawn_wide};
use super::simd::{self, CHUNK, Canvas, Column, Located};
use super::{Axis, Blend, Blit, Paint, Sampler, SimdLevel, reference};
use crate::color::Color;
use crate::geometry::{Area, Size};

/// An engine, and scratch space for its kernels.
#[derive(Clone)]
pub(super) struct Painter {
    pub engine: Engine,
    line: Vec<[Color; CHUNK]>,
    columns: Vec<Column>,
    located: Box<Located>,
}

impl Painter {
    pub fn new(level: SimdLevel) -> Self {
        Self { engine: Engine::new(level), line: Vec::new(), columns: Vec::new(), located: Box::default() }
    }

    /// Prepares for a canvas of `size`.
    pub fn fit(&mut self, size: Size) {
        let chunks = if size.is_empty() { 0 } else { (size.width as usize).div_ceil(CHUNK) };
        self.line.resize(chunks, [Color::TRANSPARENT; CHUNK]);
        self.columns.resize(chunks, Column::default());
    }

    /// Whether the result does not depend on what is beneath.
    pub fn overwrites(color: Color, blend: Blend) -> bool {
        blend == Blend::Replace || blend == Blend::Over && color.a == 255
    }

    pub fn set(&self, pixels: &mut [Color], color: Color) {
        dispatch!(self.engine, |simd| simd::set(simd, pixels, color), else pixels.fill(color));
    }

    pub fn fill(&self, canvas: Canvas<'_>, area: Area, color: Color, blend: Blend) {
        if Self::overwrites(color, blend) {
            let color = stored(color, canvas.opaque);
            for y in area.rows() {
                let row = &mut canvas.pixels[y as usize * canvas.width..];
                self.set(&mut row[area.left as usize..area.right as usize], color);
            }
        } else if color.a != 0 {
            dispatch!(self.engine, |simd| simd::fill(simd, canvas, area, color, blend),
                else reference::paint(canvas, area, blend, |_, _| Some(color)));
        }
    }

    pub fn blend_row(&self, mut canvas: Canvas<'_>, (x, y): (i64, i64), row: &[Color], mut blend: Blend) {
        let (area, start) = (Area::new((x, y), (row.len() as i64, 1)), y as usize * canvas.width + x as usize);
        if blend == Blend::Replace {
            self.fill(canvas.reborrow(), area, Color::TRANSPARENT, blend);
            blend = Blend::Over;
        }
        dispatch!(self.engine, |simd| simd::blend_row(simd, canvas, start, row, blend),
            else reference::paint(canvas, area, blend, |at, _| Some(row[(at - x) as usize])));
    }

    /// Inlined, as every register that a call saves must queue behind the last sprite's pixels.
    #[inline(always)]
    pub fn draw(&mut self, mut canvas: Canvas<'_>, blit: &Blit<'_>, clip: Area) {
        if blit.paint.blend == Blend::Replace || !within_kernel_range(blit) || matches!(self.engine, Engine::Scalar) {
            return self.draw_rare(canvas, blit, clip);
        }
        let size = blit.texels.size();
        let (columns, rows) = (blit.x.stored_pixels(size.width), blit.y.stored_pixels(size.height));
        let stored = Area { left: columns.start, top: rows.start, right: columns.end, bottom: rows.end };
        let area = blit.place(stored).intersect(clip);
        if stored.is_empty() || area.is_empty() {
            return;
        }
        if !drawn_wide!(self.engine, |simd| match blit.turn {
            Some(turn) => simd::wide::rotate(simd, canvas.reborrow(), blit, turn, (stored, area)),
            None => simd::wide::stretch(simd, canvas.reborrow(), blit, area),
        }) {
            self.draw_in_chunks(canvas.reborrow(), blit, (stored, area));
        }
    }

    #[inline(never)]
    fn draw_in_chunks(&mut self, canvas: Canvas<'_>, blit: &Blit<'_>, (stored, area): (Area, Area)) {
        dispatch!(self.engine, |simd| match blit.turn {
            Some(turn) => simd::rotate(simd, canvas, blit, turn, (stored, area), &mut self.located),
            None => simd::stretch(simd, canvas, blit, area, (&mut self.line, &mut self.columns)),
        }, else reference::draw(canvas, blit, area));
    }

    #[inline(never)]
    fn draw_rare(&mut self, mut canvas: Canvas<'_>, blit: &Blit<'_>, clip: Area) {
        if !within_kernel_range(blit) || matches!(self.engine, Engine::Scalar) {
            return reference::draw(canvas, blit, clip);
        }
        // Replacing is erasing the box, then drawing over it.
        self.erase(canvas.reborrow(), blit, clip);
        self.draw(canvas, &Blit { paint: Paint { blend: Blend::Over, ..blit.paint }, ..*blit }, clip);
    }

    fn erase(&self, canvas: Canvas<'_>, blit: &Blit<'_>, clip: Area) {
        let area = blit.bounds().intersect(clip);
        if blit.turn.is_some() {
            reference::paint(canvas, area, Blend::Replace, |x, y| blit.pixel_of_box(x, y).map(|_| Color::TRANSPARENT));
        } else if !area.is_empty() {
            self.fill(canvas, area, Color::TRANSPARENT, Blend::Replace);
        }
    }
}

/// Whether the kernels' narrower arithmetic is exact for a draw. Only giants are not, and they take the reference.
#[inline(always)]
fn within_kernel_range(blit: &Blit<'_>) -> bool {
    let fits = |axis: &Axis| match blit.turn {
        None => axis.drawn <= Sampler::LONGEST && axis.source < 1 << 30,
        Some(_) => axis.drawn <= 8192 && (axis.drawn == axis.source || axis.drawn * axis.source < 1 << 22),
    };
    fits(&blit.x) && fits(&blit.y) && blit.texels.size().pixel_count() < 1 << 31
}

/// What replacing a pixel by `color` stores.
pub(super) fn stored(color: Color, opaque_target: bool) -> Color {
    if opaque_target { over(color, Color::BLACK) } else { color.canonical() }
}
