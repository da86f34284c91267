//! Blends rows of colours onto a rectangle, with any effects and any blend.
//!
//! Every draw that no fused op can make ends here, so the long [`General`] op is compiled into one loop and not into
//! every kernel. The colours may be a cell's own texels, a band that another kernel has fetched, or a small pattern.

use super::lanes::Lanes;
use super::ops::{AddTinted, Fade, Flash, Fused, General, Multiply, Op, Over, Select, Tint};
use super::span::Span;
use crate::color::{CacheLine, Color};
use crate::geometry::Area;
use crate::raster::canvas::Canvas;
use crate::raster::{AlphaClass, Blend, Paint, Shade};
use fearless_simd::SimdMask;

/// The colours for an area.
#[derive(Clone, Copy)]
pub(in crate::raster) struct ColorRows<'a> {
    pub colors: &'a [Color],
    /// The index of the colour for the area's top-left pixel.
    pub start: usize,
    /// From one row to the next. A negative step wraps.
    pub row_step: usize,
    pub layout: Layout,
    /// Unless this is translucent, the invisible colours must be (0, 0, 0, 0).
    pub class: AlphaClass,
}

/// How the colours follow each other along a row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::raster) enum Layout {
    Forward,
    Mirrored,
    /// Four rows that repeat downwards, each of [`ColorRows::PATTERN_ROW`] colours that repeat after four.
    Pattern,
}

impl ColorRows<'_> {
    /// A pattern's rows are this long, so that a chunk can start at any of their four phases.
    pub const PATTERN_ROW: usize = super::WIDEST_CHUNK + 4;

    /// The colour for the pixel that is `x` to the right of the area's corner, and `y` below it.
    pub fn color(&self, x: usize, y: usize) -> Color {
        let (x, y) = match self.layout {
            Layout::Forward => (x, y),
            Layout::Mirrored => (x.wrapping_neg(), y),
            Layout::Pattern => (x % 4, y % 4),
        };
        self.colors[self.start.wrapping_add(x).wrapping_add(y.wrapping_mul(self.row_step))]
    }
}

/// The area is not empty, and the blend is not replace.
#[inline(always)]
pub(super) fn composite<S: Lanes>(simd: S, canvas: &mut Canvas, area: &Area, rows: &ColorRows<'_>, paint: Paint) {
    let multiplies = paint.blend == Blend::Multiply && paint.shade.is_none();
    let shade = paint.shade.with_opacity_in_tint();
    let (is_solid, flashes) = (rows.class != AlphaClass::Translucent, shade.flash.a != 0);
    let only_flashes = Shade { flash: Color::TRANSPARENT, ..shade }.is_none();
    match Fused::matching(paint, rows.class, canvas.opaque) {
        Some(Fused::Select) => vectorized!(simd, paint_rows(simd, Select, canvas, *area, *rows)),
        Some(Fused::Over) => vectorized!(simd, paint_rows(simd, Over, canvas, *area, *rows)),
        Some(Fused::Tint(tint) | Fused::Fade(tint)) => {
            vectorized!(simd, paint_rows(simd, Fade(Tint::new(tint)), canvas, *area, *rows))
        }
        None if multiplies && canvas.opaque && is_solid => modulate(simd, canvas, area, rows),
        None if paint.blend == Blend::Over && is_solid && only_flashes => {
            vectorized!(simd, paint_rows(simd, Flash(Tint::new(shade.flash)), canvas, *area, *rows))
        }
        _ if paint.blend == Blend::Add && canvas.opaque && shade.opacity == 255 && !flashes => {
            vectorized!(simd, paint_rows(simd, AddTinted(Tint::new(shade.tint)), canvas, *area, *rows))
        }
        _ => vectorized!(simd, paint_rows(simd, General::new(paint, canvas.opaque), canvas, *area, *rows)),
    }
}

/// Multiplies each channel of any pixel by that of a colour which is opaque or invisible.
#[inline(never)]
pub(super) fn modulate<S: Lanes>(simd: S, canvas: &mut Canvas, area: &Area, rows: &ColorRows<'_>) {
    vectorized!(simd, paint_rows(simd, Multiply, canvas, *area, *rows));
}

#[inline(always)]
fn paint_rows<S: Lanes>(simd: S, op: impl Op<S>, canvas: &mut Canvas, area: Area, rows: ColorRows<'_>) {
    // An aligned chunk starts before the first colour, which is slow unless there is slack to read.
    let aligns =
        area.width() > Span::<S>::WIDEST_UNALIGNED && (rows.start >= S::WIDTH || rows.layout == Layout::Pattern);
    let early = if aligns { area.left as usize % S::WIDTH } else { 0 };
    let span = Span::starting_early(simd, area, early);
    let (first, chunk_step, row_mask) = match rows.layout {
        Layout::Forward => (rows.start.wrapping_sub(early), S::WIDTH, !0),
        Layout::Mirrored => ((rows.start + early).wrapping_sub(S::WIDTH - 1), S::WIDTH.wrapping_neg(), !0),
        Layout::Pattern => (rows.start + early.wrapping_neg() % 4, 0, 3),
    };
    let (mut to, stride, pixels) = (canvas.index(span.start, area.top), canvas.width, canvas.pixels_mut());
    for y in 0..area.height() as usize {
        // This loop is too long for the CPU to look ahead to the next rows of a sprite by itself.
        for line in 0..3 {
            simd.prefetch(pixels, to + 4 * stride + line * CacheLine::PIXELS);
        }
        let (mut from, mut inside) = (first.wrapping_add((y & row_mask).wrapping_mul(rows.row_step)), span.first);
        for (index, pixels) in S::chunks_mut(&mut pixels[to..][..span.chunks * S::WIDTH]).iter_mut().enumerate() {
            let chunk = match rows.colors.get(from..from.wrapping_add(S::WIDTH)) {
                Some(colors) => simd.load(&S::chunks(colors)[0]),
                None => {
                    super::rarely();
                    load_partly(simd, rows.colors, from)
                }
            };
            if index + 1 == span.chunks {
                inside &= span.last;
            }
            op.paint(simd, simd.keep(inside, simd.mirror_if(rows.layout == Layout::Mirrored, chunk)), pixels);
            (from, inside) = (from.wrapping_add(chunk_step), S::Mask::splat(simd, true));
        }
        to += stride;
    }
}

/// Loads a chunk that reaches past an end of `colors`. It makes no call, as one would push the loop's constants out of
/// their registers.
#[inline(always)]
fn load_partly<S: Lanes>(simd: S, colors: &[Color], from: usize) -> S::Chunk {
    let mut padded: S::Pixels = bytemuck::Zeroable::zeroed();
    // Hiding the number of lanes keeps this rare loop from being unrolled.
    for lane in 0..std::hint::black_box(S::WIDTH) {
        if let Some(&color) = colors.get(from.wrapping_add(lane)) {
            padded.as_mut()[lane % S::WIDTH] = color;
        }
    }
    simd.load(&padded)
}
