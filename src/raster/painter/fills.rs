//! The choice of kernel for draws of one colour: rectangles, crowds of squares, and masks.

use super::Painter;
use crate::color::Color;
use crate::geometry::Area;
use crate::raster::canvas::Canvas;
use crate::raster::kernels::{self, Block, ColorRows, Layout, SolidBlend};
use crate::raster::{AlphaClass, Blend, Paint, Shade, Square, reference};

impl Painter {
    /// Blends one colour onto an area.
    #[inline]
    pub fn fill(&self, canvas: &mut Canvas, area: Area, color: Color, blend: Blend) {
        if area.is_empty() {
            return;
        }
        let Some(kernels) = self.kernels else { return reference::paint(canvas, area, blend, &|_, _| Some(color)) };
        match blend {
            _ if overwrites(color, blend) && area.width() == 1 => {
                // Points, particles and steep lines are quicker without vectors.
                let (color, first) = (stored(color, canvas.opaque), canvas.index(area.left, area.top));
                let (stride, pixels) = (canvas.width, canvas.pixels_mut());
                (0..area.height() as usize).for_each(|row| pixels[first + row * stride] = color);
            }
            _ if overwrites(color, blend) => kernels.set(canvas, &area, stored(color, canvas.opaque)),
            _ if color.a == 0 => {}
            Blend::Over | Blend::Add if canvas.opaque => match Block::new(canvas, area, color) {
                Some(block) => kernels.fill_blocks(canvas, &[block], blend == Blend::Add),
                None if blend == Blend::Add => kernels.fill(canvas, &area, SolidBlend::Add(color.premultiplied())),
                None => kernels.fill(canvas, &area, SolidBlend::Over(color)),
            },
            _ => self.fill_through_composite(canvas, area, color, blend),
        }
    }

    /// Fills the square of each item in turn. Small ones go to the kernel in batches, as a call costs more than their
    /// pixels do.
    #[inline(always)]
    pub fn fill_squares<T>(
        &self,
        canvas: &mut Canvas,
        items: &[T],
        square: impl Fn(&T) -> Option<Square>,
        clip: Area,
        blend: Blend,
    ) {
        let batches = self.kernels.is_some() && canvas.opaque && matches!(blend, Blend::Over | Blend::Add);
        // A block with its corner among so many columns and rows is wholly within the clip.
        let room = |side: i64| if batches { (side + 1 - Block::SIDE as i64).max(0) as u64 } else { 0 };
        let (columns, rows, stride) = (room(clip.width()), room(clip.height()), canvas.width);
        let (mut blocks, mut count) = ([Block::default(); 64], 0);
        for item in items {
            // Asking ahead for the pixels too gained nothing.
            kernels::prefetch(std::ptr::from_ref(item).wrapping_add(16));
            let Some(Square { corner: (x, y), side, color }) = square(item) else { continue };
            let is_inside = ((x - clip.left) as u64) < columns && ((y - clip.top) as u64) < rows;
            if is_inside && ((side - 1) as u64) < Block::SIDE as u64 && count < blocks.len() {
                blocks[count] = Block::square(y as usize * stride + x as usize, side as u8, color);
                count += 1;
            } else {
                let area = Area::new((x, y), (side, side)).intersect(clip);
                if !area.is_empty() {
                    self.fill_blocks(canvas, &blocks[..std::mem::take(&mut count)], blend);
                    self.fill_out_of_line(canvas, &area, color, blend);
                }
            }
        }
        self.fill_blocks(canvas, &blocks[..count], blend);
    }

    /// Inlining `fill` would push a loop's values out of their registers.
    #[cold]
    fn fill_out_of_line(&self, canvas: &mut Canvas, area: &Area, color: Color, blend: Blend) {
        self.fill(canvas, *area, color, blend);
    }

    fn fill_blocks(&self, canvas: &mut Canvas, blocks: &[Block], blend: Blend) {
        if let Some(kernels) = self.kernels.filter(|_| !blocks.is_empty()) {
            kernels.fill_blocks(canvas, blocks, blend == Blend::Add);
        }
    }

    /// Stores an opaque colour where `rows` has a bit set. The area is up to 32 pixels wide, and holds every such bit.
    pub fn set_where(&self, canvas: &mut Canvas, area: Area, rows: &[u32], color: Color) {
        let shown = |x: i64, y: i64| (rows[(y - area.top) as usize] >> (x - area.left) & 1 == 1).then_some(color);
        match self.kernels {
            Some(kernels) => kernels.set_where(canvas, &area, rows, color),
            None => reference::paint(canvas, area, Blend::Over, &shown),
        }
    }

    #[inline(never)]
    fn fill_through_composite(&self, canvas: &mut Canvas, area: Area, color: Color, blend: Blend) {
        let (colors, class) = (&[color; ColorRows::PATTERN_ROW], AlphaClass::of_colors(&[color]));
        let rows = ColorRows { colors, start: 0, row_step: 0, layout: Layout::Pattern, class };
        self.composite(canvas, area, &rows, Paint { shade: Shade::NONE, blend });
    }
}

/// Whether the result of a fill does not depend on what is beneath.
#[inline(always)]
pub(in crate::raster) fn overwrites(color: Color, blend: Blend) -> bool {
    blend == Blend::Replace || blend == Blend::Over && color.a == 255
}

/// What replacing a pixel by `color` stores.
#[inline(always)]
pub(in crate::raster) fn stored(color: Color, opaque_canvas: bool) -> Color {
    match color.a {
        255 => color,
        _ if opaque_canvas => color.premultiplied().with_alpha(255),
        _ => color.canonical(),
    }
}
