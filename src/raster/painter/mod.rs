//! The one place that chooses a kernel for a draw.
//!
//! | The draw | With a fused op | With any other paint, or a palette swap |
//! | --- | --- | --- |
//! | unscaled | `blit_plain` or `blit` | `composite`, straight from the texels |
//! | enlarged | `enlarge` | `enlarge` into the band, then `composite` |
//! | rotated | `rotate` | `rotate` into the band, then `composite` |
//! | narrowed, or a scanline | into the band, then `composite` | the same |
//!
//! The *band* is a small canvas that stays in the nearest cache. Passing through it costs a little time, and means that
//! no kernel has to be compiled for every combination of geometry, effects and blend.
//!
//! A draw that is too large for a kernel's arithmetic goes to the reference, as does every draw at the scalar level.

mod fills;

pub(super) use fills::{overwrites, stored};

use super::canvas::Canvas;
use super::falloffs::Falloffs;
use super::kernels::{self, ColorRows, Fused, Kernels, Layout, Resampling, ResamplingScratch, Source};
use super::kernels::{CullScratch, CulledList, LightMap, NARROWEST_CHUNK, OrderedSums, WIDEST_CHUNK};
use super::scanline::steps_within;
use super::{
    AlphaClass, Axis, Blend, Blit, DrawList, Entry, Glow, LineAxis, Paint, Rotation, Sampler, Shade, SimdLevel,
};
use super::{TextureLine, UnscaledBlit, reference};
use crate::color::Color;
use crate::geometry::{Area, Size};

/// The pixels in the band, unless one row of the canvas is longer. That is eight rows of the screen, in 20 KiB.
const BAND_PIXELS: usize = 8 * 640;

/// A scrolled row of a narrower cell is quicker to sample than to draw once for each repeat.
const NARROWEST_SCROLLED_BLIT: u32 = 32;

/// A level's kernels, and the memory that they work in. Every area that it is given is within the canvas.
#[derive(Clone, Default)]
pub(super) struct Painter {
    /// `None` at the scalar level.
    pub kernels: Option<&'static dyn Kernels>,
    band: Canvas,
    scratch: ResamplingScratch,
    /// These are made for the first light map.
    falloffs: Option<Falloffs>,
    edges: Vec<u64>,
}

impl Painter {
    pub fn new(level: SimdLevel) -> Self {
        Self { kernels: level.kernels(), ..Self::default() }
    }

    /// Prepares for a canvas of `size`, so that no draw allocates.
    pub fn fit(&mut self, size: Size) {
        let width = if size.is_empty() { 0 } else { (size.width as usize).next_multiple_of(WIDEST_CHUNK) };
        self.band.resize(width.saturating_mul(size.height as usize).min(BAND_PIXELS).max(width), Color::TRANSPARENT);
        self.scratch.fit(width);
    }

    /// The blend is not replace.
    #[inline(always)]
    pub fn draw_unscaled(&self, canvas: &mut Canvas, blit: UnscaledBlit<'_>, paint: Paint, clip: &Area) {
        // This much is inlined into the game, where the compiler usually knows the options and drops the tests.
        let blit_and_clip = &(blit, clip);
        let is_plain = paint.is_plain() & !blit.flip.0 & !blit.flip.1;
        if !self.kernels.is_some_and(|kernels| is_plain && kernels.blit_plain(canvas, blit_and_clip)) {
            self.draw_unscaled_with_options(canvas, blit_and_clip, paint);
        }
    }

    #[inline(never)]
    fn draw_unscaled_with_options(&self, canvas: &mut Canvas, (blit, clip): &(UnscaledBlit<'_>, &Area), paint: Paint) {
        let area = blit.area().intersect(**clip);
        if area.is_empty() {
            return;
        }
        let Some(kernels) = self.kernels else { return reference::draw(canvas, &blit.to_blit(1, paint), area) };
        if let Some(source) = blit.texels.fused_source(paint, canvas.opaque) {
            return kernels.blit(canvas, blit, source, &area);
        }
        let (start, row_step) = blit.locate((area.left, area.top), 1);
        let layout = if blit.flip.0 { Layout::Mirrored } else { Layout::Forward };
        let rows = ColorRows { colors: blit.texels.padded(), start, row_step, layout, class: blit.texels.class() };
        kernels.composite(canvas, &area, &rows, paint);
    }

    /// Draws a cell with any options.
    pub fn draw(&mut self, canvas: &mut Canvas, blit: &Blit<'_>, clip: Area) {
        let Some(kernels) = self.kernels.filter(|_| within_kernel_range(blit)) else {
            return reference::draw(canvas, blit, clip);
        };
        if blit.paint.blend == Blend::Replace {
            return self.replace(canvas, blit, clip);
        }
        let stored = blit.stored();
        let area = blit.place(stored).intersect(clip);
        if stored.is_empty() || area.is_empty() {
            return;
        }
        if blit.swap.is_none()
            && !is_narrowed(blit)
            && let Some(source) = blit.texels.fused_source(blit.paint, canvas.opaque)
        {
            resample(kernels, canvas, &Resampling { blit, source, stored, area }, &mut self.scratch);
        } else {
            self.draw_through_band(kernels, canvas, blit, (stored, area));
        }
    }

    #[inline(never)]
    fn draw_through_band(
        &mut self,
        kernels: &dyn Kernels,
        canvas: &mut Canvas,
        blit: &Blit<'_>,
        (stored, area): (Area, Area),
    ) {
        let band = &mut self.band;
        band.width = (area.width() as usize).next_multiple_of(WIDEST_CHUNK);
        // The rotating kernels work on four or eight rows at once.
        let most_rows = (BAND_PIXELS / band.width).max(1) as i64;
        let most_rows = if most_rows > 8 { most_rows / 8 * 8 } else { most_rows };
        let keeps_rows = blit.rotation.is_none() && blit.x.drawn == blit.x.source && !blit.x.flipped;
        let indexed = blit.swap.filter(|_| keeps_rows).and_then(|swap| {
            let indexed = blit.texels.indexed()?;
            Some((indexed, indexed.swapped(swap)))
        });
        if let Some((indexed, table)) = &indexed
            && blit.paint.is_plain()
            && blit.texels.class() == AlphaClass::Opaque
        {
            // A backdrop needs no blending, so it need not pass through the band.
            return indexed.expand_rows(canvas, blit, area, table);
        }
        let mut top = area.top;
        while top < area.bottom {
            let part = Area { top, bottom: area.bottom.min(top + most_rows), ..area };
            let (in_band, length) = (part.moved((-part.left, -top)), band.width * part.height() as usize);
            let x = Axis { corner: blit.x.corner - part.left, ..blit.x };
            let moved = &Blit { x, y: Axis { corner: blit.y.corner - top, ..blit.y }, ..*blit };
            if let Some((indexed, table)) = &indexed {
                indexed.expand_rows(band, moved, in_band, table);
            } else if keeps_rows || is_narrowed(blit) {
                kernels::pick_rows(band, moved, in_band);
            } else {
                // Adding onto zeros copies.
                band.pixels_mut()[..length].fill(Color::TRANSPARENT);
                let source = Source { texels: blit.texels.padded(), op: Fused::Add };
                resample(kernels, band, &Resampling { blit: moved, source, stored, area: in_band }, &mut self.scratch);
            }
            if let Some(swap) = blit.swap.filter(|_| indexed.is_none()) {
                let colors = &mut band.pixels_mut()[..length];
                match swap.perfect_table() {
                    Some(table) => kernels.swap_colors(colors, table),
                    None => colors.iter_mut().for_each(|color| *color = swap.apply(*color)),
                }
            }
            kernels.composite(canvas, &part, &band_rows(band, blit.texels.class()), blit.paint);
            top = part.bottom;
        }
    }

    /// Replacing is erasing the cell's whole box, then drawing over it.
    #[cold]
    fn replace(&mut self, canvas: &mut Canvas, blit: &Blit<'_>, clip: Area) {
        let area = blit.bounds().intersect(clip);
        if area.is_empty() {
            return;
        }
        match blit.rotation {
            None => self.fill(canvas, area, Color::TRANSPARENT, Blend::Replace),
            Some(rotation) => {
                for y in area.rows() {
                    let (u, v) = rotation.unrotate(-blit.x.corner, y - blit.y.corner);
                    let within = |start: i64, step: i64, axis: Axis, columns| {
                        steps_within(start.into(), 2 * step, axis.drawn << Rotation::FRACTION_BITS, columns)
                    };
                    let columns = within(v, -rotation.sin, blit.y, within(u, rotation.cos, blit.x, area.columns()));
                    let row = Area { left: columns.start, top: y, right: columns.end, bottom: y + 1 };
                    self.fill(canvas, row, Color::TRANSPARENT, Blend::Replace);
                }
            }
        }
        self.draw(canvas, &Blit { paint: Paint { blend: Blend::Over, ..blit.paint }, ..*blit }, clip);
    }

    /// Draws one entry of a list, whole.
    #[inline(always)]
    pub fn draw_entry<'a>(&mut self, canvas: &mut Canvas, list: &DrawList<'a>, entry: &Entry<'a>, clip: &Area) {
        match entry.unscaled() {
            Some(blit) => self.draw_unscaled(canvas, blit, list.paint(entry), clip),
            None => self.draw(canvas, &list.blit(entry), *clip),
        }
    }

    /// Draws a list without what ends up hidden, and tells how many of its entries could be culled. `backdrop` is a clear
    /// of the whole canvas that is still to be done.
    pub fn draw_culled<'a>(
        &mut self,
        canvas: &mut Canvas,
        (list, clip, backdrop): (&DrawList<'a>, Area, Option<Color>),
        scratch: &mut CullScratch,
    ) -> usize {
        let kernels = self.kernels.expect("the scalar level paints every list straight through");
        let paint_whole = &mut |canvas: &mut Canvas, entry: &Entry<'a>| self.draw_entry(canvas, list, entry, &clip);
        kernels.draw_culled(canvas, CulledList { list, clip, backdrop, paint_whole }, scratch)
    }

    /// Draws the entries at the indices in `order`, which all add, onto an opaque canvas.
    pub fn add_in_order<'a>(&mut self, canvas: &mut Canvas, list: &DrawList<'a>, order: &[u32], clip: Area) {
        let kernels = self.kernels.expect("the scalar level paints every list straight through");
        let paint_other = &mut |canvas: &mut Canvas, entry: &Entry<'a>| self.draw_entry(canvas, list, entry, &clip);
        kernels.add_in_order(canvas, OrderedSums { list, order, clip, paint_other });
    }

    /// Blends rows of colours onto an area, which is not empty.
    pub fn composite(&self, canvas: &mut Canvas, area: Area, rows: &ColorRows<'_>, mut paint: Paint) {
        let Some(kernels) = self.kernels else {
            let color = |x, y| Some(paint.shade.apply(rows.color((x - area.left) as usize, (y - area.top) as usize)));
            return reference::paint(canvas, area, paint.blend, &color);
        };
        if paint.blend == Blend::Replace {
            kernels.set(canvas, &area, stored(Color::TRANSPARENT, canvas.opaque));
            paint.blend = Blend::Over;
        }
        kernels.composite(canvas, &area, rows, paint);
    }

    /// Multiplies each channel within an area, which is not empty, by that of an opaque colour.
    pub fn modulate(&self, canvas: &mut Canvas, area: Area, rows: &ColorRows<'_>) {
        match self.kernels {
            Some(kernels) => kernels.modulate(canvas, &area, rows),
            None => reference::change(canvas, area, &|x, y, pixel| {
                let tint = rows.color((x - area.left) as usize, (y - area.top) as usize);
                Shade { tint, ..Shade::NONE }.apply(pixel)
            }),
        }
    }

    /// The same with an opaque colour and glows that have not been painted. It tells whether it could.
    pub fn multiply_by_glows(&mut self, canvas: &mut Canvas, area: Area, ambient: Color, glows: &[Glow]) -> bool {
        let Some(kernels) = self.kernels else { return false };
        let tables = self.falloffs.get_or_insert_with(Falloffs::new);
        let Some(falloffs) = &tables.find(kernels, glows) else { return false };
        self.edges.resize(canvas.width / NARROWEST_CHUNK + 2, 0);
        let map = LightMap { ambient, glows, falloffs, alphas: &tables.alphas };
        kernels.multiply_by_lights(canvas, &area, &map, &mut self.edges);
        true
    }

    /// Copies opaque pictures of one width, side by side from `corner`, within `area`, which has all their columns.
    pub fn copy_side_by_side(
        &self,
        canvas: &mut Canvas,
        (pictures, width): (&[&[Color]], i64),
        corner: (i64, i64),
        area: Area,
    ) {
        let texel = |x: i64, y: i64| pictures[(x / width) as usize][(y * width + x % width) as usize];
        match self.kernels {
            Some(kernels) => kernels.copy_side_by_side(canvas, (pictures, width as usize), corner, &area),
            None => reference::paint(canvas, area, Blend::Over, &|x, y| Some(texel(x - corner.0, y - corner.1))),
        }
    }

    /// Adds a glow, which meets the clip.
    pub fn glow(&self, canvas: &mut Canvas, glow: &Glow, clip: Area) {
        let area = glow.bounds().intersect(clip);
        let color = |x, y| Some(glow.color.with_alpha(glow.alpha(x - glow.center.0, y - glow.center.1)));
        match self.kernels.filter(|_| Glow::KERNEL_RADII.contains(&glow.radius)) {
            Some(kernels) => kernels.glow(canvas, glow, &area),
            None => reference::paint(canvas, area, Blend::Add, &color),
        }
    }

    /// Draws a line of a cell onto `row`, which is one pixel high and not empty.
    pub fn draw_line(&mut self, canvas: &mut Canvas, line: &TextureLine<'_>, row: Area) {
        let is_scrolled = (line.x.step, line.y.step) == (LineAxis::ONE, 0);
        if self.kernels.is_some() && is_scrolled && line.repeat && line.x.size >= NARROWEST_SCROLLED_BLIT {
            // Plain line scroll is the whole cell, clipped to one row, once for each repeat.
            let (mut left, top) = (row.left - line.x.texel(0, true), row.top - line.y.texel(0, true));
            while left < row.right {
                let blit = UnscaledBlit { texels: line.texels, corner: (left, top), flip: (false, false) };
                self.draw_unscaled(canvas, blit, line.paint, &row);
                left += i64::from(line.x.size);
            }
            return;
        }
        // A cell that does not repeat is one that does, over only the pixels that fall within it.
        let pixels = if line.repeat { 0..row.width() } else { line.y.inside(line.x.inside(0..row.width())) };
        let shown = Area { left: row.left + pixels.start, right: row.left + pixels.end, ..row };
        match (self.kernels, line.x.wrapped(pixels.start), line.y.wrapped(pixels.start)) {
            (Some(_), ..) if shown.is_empty() => {}
            (Some(kernels), Some(x), Some(y)) => {
                let length = (shown.width() as usize).next_multiple_of(WIDEST_CHUNK);
                kernels.sample_line(&mut self.band.pixels_mut()[..length], line.texels, &[x, y]);
                kernels.composite(canvas, &shown, &band_rows(&self.band, line.texels.class()), line.paint);
            }
            _ => reference::paint(canvas, row, line.paint.blend, &|x, _| line.sample(x - row.left)),
        }
    }
}

#[inline(always)]
fn resample(kernels: &dyn Kernels, canvas: &mut Canvas, draw: &Resampling<'_>, scratch: &mut ResamplingScratch) {
    match &draw.blit.rotation {
        Some(rotation) => kernels.rotate(canvas, draw, rotation, scratch),
        None => kernels.enlarge(canvas, draw, scratch),
    }
}

/// The band, once it holds texels of a cell of this class, with transparency where the cell does not reach.
fn band_rows(band: &Canvas, class: AlphaClass) -> ColorRows<'_> {
    let (colors, class) = (bytemuck::must_cast_slice(&band.lines), class.max(AlphaClass::Cutout));
    ColorRows { colors, start: super::texels::SLACK, row_step: band.width, layout: Layout::Forward, class }
}

/// Whether an unrotated draw skips some columns of its cell.
#[inline(always)]
fn is_narrowed(blit: &Blit<'_>) -> bool {
    blit.rotation.is_none() && blit.x.drawn < blit.x.source
}

/// Whether the kernels' narrower arithmetic is exact for a draw. Only for giants is it not.
#[inline(always)]
fn within_kernel_range(blit: &Blit<'_>) -> bool {
    let fits = |axis: &Axis| match blit.rotation {
        None => axis.drawn <= Sampler::LONGEST && axis.source < 1 << 30,
        Some(_) => axis.drawn <= 8192 && (axis.drawn == axis.source || axis.drawn * axis.source < 1 << 22),
    };
    fits(&blit.x) && fits(&blit.y) && blit.texels.size().pixel_count() < 1 << 31
}
