//! The kernels of one SIMD level, behind one trait object.
//!
//! A dynamic call costs no more than a test of the level would. It also keeps the kernels out of their callers, so each
//! is compiled once for each level, and never again in a user's crate.

use super::composite::{self, ColorRows};
use super::cull::{self, CullScratch, CulledList};
use super::fill::{self, Block, SolidBlend};
use super::lanes::{Lanes, NARROW, Narrow};
use super::lights::{self, LightMap};
use super::lookup::{self, WrappedAxis};
use super::ops::Source;
use super::sums::{self, OrderedSums};
use super::{glow, rotated, scaled, unscaled, upscale};
use crate::color::Color;
use crate::geometry::Area;
use crate::raster::canvas::Canvas;
use crate::raster::swap::PerfectTable;
use crate::raster::texels::{AlphaCount, copy_row};
use crate::raster::{Blit, Glow, Paint, Rotation, Texels, UnscaledBlit};
#[cfg(target_arch = "x86_64")]
use fearless_simd::Simd;

/// Every area is within the canvas and is not empty. The function that each method calls says what it does.
pub(in crate::raster) trait Kernels: Sync + std::panic::RefUnwindSafe {
    /// The arguments are two pointers, which stay in registers on their way to the level's function.
    fn blit_plain(&self, canvas: &mut Canvas, blit_and_clip: &(UnscaledBlit<'_>, &Area)) -> bool;
    fn blit(&self, canvas: &mut Canvas, blit: &UnscaledBlit<'_>, source: Source<'_>, area: &Area);
    /// The draw is no narrower than its cell.
    fn enlarge(&self, canvas: &mut Canvas, draw: &Resampling<'_>, scratch: &mut ResamplingScratch);
    fn rotate(&self, canvas: &mut Canvas, draw: &Resampling<'_>, rotation: &Rotation, scratch: &mut ResamplingScratch);
    fn composite(&self, canvas: &mut Canvas, area: &Area, rows: &ColorRows<'_>, paint: Paint);
    fn modulate(&self, canvas: &mut Canvas, area: &Area, rows: &ColorRows<'_>);
    fn set(&self, canvas: &mut Canvas, area: &Area, color: Color);
    fn fill(&self, canvas: &mut Canvas, area: &Area, blend: SolidBlend);
    fn fill_blocks(&self, canvas: &mut Canvas, blocks: &[Block], adds: bool);
    fn set_where(&self, canvas: &mut Canvas, area: &Area, rows: &[u32], color: Color);
    fn copy_side_by_side(&self, canvas: &mut Canvas, pictures: (&[&[Color]], usize), corner: (i64, i64), area: &Area);
    fn glow(&self, canvas: &mut Canvas, glow: &Glow, area: &Area);
    fn tabulate_glow(&self, table: &mut [u8], half_width: usize, glow: &Glow);
    fn multiply_by_lights(&self, canvas: &mut Canvas, area: &Area, map: &LightMap<'_>, edges: &mut [u64]);
    fn sample_line(&self, line: &mut [Color], texels: &Texels, axes: &[WrappedAxis; 2]);
    fn swap_colors(&self, colors: &mut [Color], table: PerfectTable<'_>);
    fn copy_row(&self, texels: &mut [Color], pixels: &[Color]) -> AlphaCount;
    fn draw_culled(&self, canvas: &mut Canvas, list: CulledList<'_, '_>, scratch: &mut CullScratch) -> usize;
    fn add_in_order(&self, canvas: &mut Canvas, sums: OrderedSums<'_, '_>);
    fn enlarge_row(&self, row: &[Color], block: &mut [u8], stride: usize, scale: usize, xrgb: bool) -> usize;
}

/// A scaled or rotated draw, with what the painter has worked out about it.
pub(in crate::raster) struct Resampling<'a> {
    pub blit: &'a Blit<'a>,
    pub source: Source<'a>,
    /// The part of the unrotated box that shows stored texels.
    pub stored: Area,
    /// The part of the canvas to paint.
    pub area: Area,
}

/// Memory that the scaling and rotating kernels work in.
#[derive(Clone, Default)]
pub(in crate::raster) struct ResamplingScratch {
    columns: Vec<scaled::Column>,
    batch: Box<rotated::Batch>,
}

impl ResamplingScratch {
    /// Prepares for canvases of up to `width` pixels.
    pub fn fit(&mut self, width: usize) {
        self.columns.resize(width.div_ceil(NARROW), scaled::Column::default());
    }
}

impl<S: Level + std::panic::RefUnwindSafe> Kernels for S {
    fn blit_plain(&self, canvas: &mut Canvas, blit_and_clip: &(UnscaledBlit<'_>, &Area)) -> bool {
        let simd = *self;
        vectorized!(simd, unscaled::blit_plain(simd, canvas, &blit_and_clip.0, blit_and_clip.1))
    }

    fn blit(&self, canvas: &mut Canvas, blit: &UnscaledBlit<'_>, source: Source<'_>, area: &Area) {
        match self.narrower().filter(|_| area.width() <= NARROW as i64) {
            Some(narrower) => narrower.blit(canvas, blit, source, area),
            None => unscaled::blit(*self, canvas, blit, source, area),
        }
    }

    fn enlarge(&self, canvas: &mut Canvas, draw: &Resampling<'_>, scratch: &mut ResamplingScratch) {
        self.enlarge_cell(canvas, draw, scratch);
    }

    #[inline(never)]
    fn rotate(&self, canvas: &mut Canvas, draw: &Resampling<'_>, rotation: &Rotation, scratch: &mut ResamplingScratch) {
        self.rotate_cell(canvas, draw, rotation, scratch);
    }

    fn composite(&self, canvas: &mut Canvas, area: &Area, rows: &ColorRows<'_>, paint: Paint) {
        composite::composite(*self, canvas, area, rows, paint);
    }

    fn modulate(&self, canvas: &mut Canvas, area: &Area, rows: &ColorRows<'_>) {
        composite::modulate(*self, canvas, area, rows);
    }

    fn set(&self, canvas: &mut Canvas, area: &Area, color: Color) {
        let simd = *self;
        vectorized!(simd, fill::set(simd, canvas, *area, color));
    }

    fn fill(&self, canvas: &mut Canvas, area: &Area, blend: SolidBlend) {
        let simd = *self;
        vectorized!(simd, fill::fill(simd, canvas, *area, blend));
    }

    fn fill_blocks(&self, canvas: &mut Canvas, blocks: &[Block], adds: bool) {
        let simd = *self;
        vectorized!(simd, fill::fill_blocks(simd, canvas, blocks, adds));
    }

    fn set_where(&self, canvas: &mut Canvas, area: &Area, rows: &[u32], color: Color) {
        let simd = *self;
        vectorized!(simd, fill::set_where(simd, canvas, *area, rows, color));
    }

    fn copy_side_by_side(&self, canvas: &mut Canvas, pictures: (&[&[Color]], usize), corner: (i64, i64), area: &Area) {
        vectorized!(self, fill::copy_side_by_side(canvas, pictures, corner, *area));
    }

    fn glow(&self, canvas: &mut Canvas, glow: &Glow, area: &Area) {
        glow::glow(*self, canvas, glow, area);
    }

    fn tabulate_glow(&self, table: &mut [u8], half_width: usize, glow: &Glow) {
        let simd = *self;
        vectorized!(simd, glow::tabulate(simd, table, half_width, glow));
    }

    fn multiply_by_lights(&self, canvas: &mut Canvas, area: &Area, map: &LightMap<'_>, edges: &mut [u64]) {
        let simd = *self;
        vectorized!(simd, lights::multiply(simd, canvas, *area, map, edges));
    }

    fn sample_line(&self, line: &mut [Color], texels: &Texels, axes: &[WrappedAxis; 2]) {
        let simd = *self;
        vectorized!(simd, lookup::sample_line(simd, line, texels, *axes));
    }

    fn swap_colors(&self, colors: &mut [Color], table: PerfectTable<'_>) {
        self.swap(colors, table);
    }

    fn copy_row(&self, texels: &mut [Color], pixels: &[Color]) -> AlphaCount {
        vectorized!(self, copy_row(texels, pixels))
    }

    fn draw_culled(&self, canvas: &mut Canvas, list: CulledList<'_, '_>, scratch: &mut CullScratch) -> usize {
        cull::draw_culled(*self, canvas, list, scratch)
    }

    fn add_in_order(&self, canvas: &mut Canvas, sums: OrderedSums<'_, '_>) {
        let simd = *self;
        vectorized!(simd, sums::add_in_order(simd, canvas, sums));
    }

    fn enlarge_row(&self, row: &[Color], block: &mut [u8], stride: usize, scale: usize, xrgb: bool) -> usize {
        upscale::enlarge_row(*self, row, block, stride, scale, xrgb)
    }
}

/// The kernels that have another plan with AVX-512.
pub(in crate::raster) trait Level: Lanes {
    /// The level to use where half of each chunk would be wasted.
    #[inline(always)]
    fn narrower(self) -> Option<impl Kernels> {
        None::<crate::raster::level::Baseline>
    }

    #[inline(always)]
    fn swap(self, colors: &mut [Color], table: PerfectTable<'_>) {
        vectorized!(self, lookup::swap_colors(self, colors, table));
    }

    fn enlarge_cell(self, canvas: &mut Canvas, draw: &Resampling<'_>, scratch: &mut ResamplingScratch);
    fn rotate_cell(
        self,
        canvas: &mut Canvas,
        draw: &Resampling<'_>,
        rotation: &Rotation,
        scratch: &mut ResamplingScratch,
    );
}

impl<S: Narrow> Level for S {
    #[inline(always)]
    fn enlarge_cell(self, canvas: &mut Canvas, draw: &Resampling<'_>, scratch: &mut ResamplingScratch) {
        scaled::enlarge(self, canvas, draw, &mut scratch.columns);
    }

    #[inline(always)]
    fn rotate_cell(
        self,
        canvas: &mut Canvas,
        draw: &Resampling<'_>,
        rotation: &Rotation,
        scratch: &mut ResamplingScratch,
    ) {
        rotated::rotate(self, canvas, draw, rotation, &mut scratch.batch);
    }
}

#[cfg(target_arch = "x86_64")]
impl Level for fearless_simd::Avx512 {
    #[inline(always)]
    fn narrower(self) -> Option<impl Kernels> {
        self.level().as_avx2()
    }

    #[inline(always)]
    fn swap(self, colors: &mut [Color], table: PerfectTable<'_>) {
        if table.slots.len() <= super::avx512::MOST_SLOTS {
            vectorized!(self, super::avx512::swap_colors(self, colors, table));
        } else {
            vectorized!(self, lookup::swap_colors(self, colors, table));
        }
    }

    #[inline(always)]
    fn enlarge_cell(self, canvas: &mut Canvas, draw: &Resampling<'_>, _: &mut ResamplingScratch) {
        super::avx512::enlarge(self, canvas, draw);
    }

    #[inline(always)]
    fn rotate_cell(
        self,
        canvas: &mut Canvas,
        draw: &Resampling<'_>,
        rotation: &Rotation,
        scratch: &mut ResamplingScratch,
    ) {
        if super::avx512::can_rotate(draw.blit) {
            return super::avx512::rotate(self, canvas, draw, rotation);
        }
        // Fetching texels one by one gains nothing from wider vectors.
        self.level().as_avx2().expect("AVX-512 includes AVX2").rotate(canvas, draw, rotation, scratch);
    }
}
