//! Painting a recorded list in the quickest of three ways: culled, band by band, or straight through.

use super::Target;
use crate::color::Color;
use crate::geometry::Area;
use crate::raster::level::dispatch;
use crate::raster::{Blend, DrawList, Entry, simd};

/// How many times over a list must paint the clip, in opaque pixels for culling and in any for bands.
const CULLING_PAYS_FROM_HALVES: u64 = 5;
const BANDS_PAY_FROM: u64 = 2;

/// A band leaves half of a 512 KiB cache for the texels.
const BAND_PIXELS: i64 = 640 * 90;

impl Target {
    /// Draws a list, first to last. Its entries were recorded with this `clip`.
    pub fn draw_list(&mut self, list: &DrawList<'_>, clip: Area) {
        let (pixels, (painted, hiding)) = ((clip.width() * clip.height()) as u64, list.estimate());
        // Culling keeps places in 32 bits.
        if 2 * hiding > CULLING_PAYS_FROM_HALVES * pixels && self.size.width.max(self.size.height) <= 16_384 {
            dispatch!(self.painter.engine,
                wide |simd| self.draw_culled(simd, list, clip),
                |simd| self.draw_culled(simd, list, clip),
                else self.draw_straight(list, clip));
        } else if painted > BANDS_PAY_FROM * pixels && !list.has_free_draws() {
            self.draw_in_bands(list, clip);
        } else {
            self.draw_straight(list, clip);
        }
    }

    fn draw_straight(&mut self, list: &DrawList<'_>, clip: Area) {
        list.entries.iter().for_each(|entry| self.draw_entry(list, entry, &clip));
    }

    /// Painting the same rows again and again is quicker while they fit in the cache.
    fn draw_in_bands(&mut self, list: &DrawList<'_>, clip: Area) {
        let rows = (BAND_PIXELS / clip.width()).max(64);
        let mut band = std::mem::take(&mut self.band);
        band.resize(list.entries.len(), 0);
        let backdrop = self.take_backdrop(clip);
        for top in clip.rows().step_by(rows as usize) {
            let clip = Area { top, bottom: clip.bottom.min(top + rows), ..clip };
            if let Some(color) = backdrop {
                let (canvas, painter) = self.canvas();
                painter.fill(canvas, clip, color, Blend::Replace);
            }
            let mut count = 0;
            for (index, entry) in (0..).zip(&list.entries) {
                let (top, bottom) = entry.rows();
                band[count] = index;
                count += usize::from((i64::from(top) < clip.bottom) & (i64::from(bottom) > clip.top));
            }
            band[..count].iter().for_each(|&index| self.draw_entry(list, &list.entries[index as usize], &clip));
        }
        self.band = band;
    }

    #[inline(always)]
    fn draw_entry<'a>(&mut self, list: &DrawList<'a>, entry: &Entry<'a>, clip: &Area) {
        match entry.stamp() {
            Some(stamp) => self.stamp(stamp, list.paint(entry), clip),
            None => self.draw(&list.blit(entry), *clip),
        }
    }

    fn draw_culled<S: simd::Culler>(&mut self, simd: S, list: &DrawList<'_>, clip: Area) {
        let backdrop = self.take_backdrop(clip);
        let mut scratch = std::mem::take(&mut self.cull);
        let (canvas, painter) = self.canvas();
        simd::draw_culled(simd, canvas, (list, clip, backdrop), &mut scratch, painter);
        self.cull = scratch;
    }

    /// Takes over a waiting clear, for a draw that reaches every pixel.
    fn take_backdrop(&mut self, clip: Area) -> Option<Color> {
        self.backdrop.take_if(|_| clip == self.size.into())
    }
}
