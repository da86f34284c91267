//! Painting a recorded list in the quickest of four ways: culled, place by place, band by band, or straight through.

use super::Target;
use crate::color::Color;
use crate::geometry::Area;
use crate::raster::level::dispatch;
use crate::raster::{Blend, DrawList, Entry, simd};

/// How many times over a list must paint the clip, in opaque pixels for culling and in any for the other two.
const CULLING_PAYS_FROM_HALVES: u64 = 5;
const BANDS_PAY_FROM: u64 = 2;

/// A band fits a cache of 512 KiB, or the larger one of a CPU with AVX-512. Thinner ones split more sprites than they
/// are worth.
const BAND_PIXELS: u64 = 640 * 180;
const WIDE_BAND_PIXELS: u64 = 640 * 360;

impl Target {
    /// Draws a list, first to last. Its entries were recorded with this `clip`.
    pub fn draw_list(&mut self, list: &DrawList<'_>, clip: Area) {
        let (pixels, (painted, hiding)) = ((clip.width() * clip.height()) as u64, list.estimate());
        let band = if self.painter.engine.is_wide() { WIDE_BAND_PIXELS } else { BAND_PIXELS };
        // Culling keeps places in 32 bits.
        if 2 * hiding > CULLING_PAYS_FROM_HALVES * pixels && self.size.width.max(self.size.height) <= 16_384 {
            dispatch!(self.painter.engine,
                wide |simd| self.draw_culled(simd, list, clip),
                |simd| self.draw_culled(simd, list, clip),
                else self.draw_straight(list, clip));
        } else if painted > BANDS_PAY_FROM * pixels && self.opaque && list.only_adds() {
            self.draw_by_place(list, clip);
        } else if painted > BANDS_PAY_FROM * pixels && pixels > band && !list.has_free_draws() {
            self.draw_in_bands(list, clip, (band as i64 / clip.width()).max(64));
        } else {
            self.draw_straight(list, clip);
        }
    }

    fn draw_straight(&mut self, list: &DrawList<'_>, clip: Area) {
        self.draw_in_turn(list, list.entries.iter(), clip);
    }

    /// Sums onto opaque pixels are the same in any order, so neighbours go together and share the nearest cache.
    fn draw_by_place(&mut self, list: &DrawList<'_>, clip: Area) {
        // Places are 64×32 pixels, and repeat on a target of more than 16 each way.
        let place = |entry: &Entry<'_>| (entry.corner.1 >> 5 & 15) as usize * 16 + (entry.corner.0 >> 6 & 15) as usize;
        let (mut turns, mut next) = (std::mem::take(&mut self.turns), [0; 256]);
        turns.resize(list.entries.len(), 0);
        list.entries.iter().for_each(|entry| next[place(entry)] += 1);
        next.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        for (index, entry) in (0..).zip(&list.entries) {
            turns[next[place(entry)]] = index;
            next[place(entry)] += 1;
        }
        let left = dispatch!(self.painter.engine,
            wide |_simd| turns.len(),
            |simd| self.add_plain_sums(simd, list, &mut turns, clip),
            else turns.len());
        self.draw_in_turn(list, turns[..left].iter().map(|&index| &list.entries[index as usize]), clip);
        self.turns = turns;
    }

    /// Draws the plain sums among `turns`, which are so cheap that a call for each would show. It moves the others to
    /// the front, and tells how many they are.
    fn add_plain_sums(&mut self, simd: impl simd::Lanes, list: &DrawList<'_>, turns: &mut [u32], clip: Area) -> usize {
        let mut canvas = self.canvas().0;
        simd.vectorize(
            #[inline(always)]
            move || {
                let mut left = 0;
                for turn in 0..turns.len() {
                    if let Some(&[_, _, soon, _, later]) = turns[turn..].first_chunk() {
                        list.entries[soon as usize].texels.prefetch();
                        simd::prefetch(list.entries.as_ptr().wrapping_add(later as usize));
                    }
                    let entry = &list.entries[turns[turn] as usize];
                    if let Some(stamp) = entry.stamp()
                        && simd::stamp_added(simd, canvas.reborrow(), &stamp, list.paint(entry), &clip)
                    {
                        continue;
                    }
                    (turns[left], left) = (turns[turn], left + 1);
                }
                left
            },
        )
    }

    /// Painting the same rows again and again is quicker while they fit in the cache.
    fn draw_in_bands(&mut self, list: &DrawList<'_>, clip: Area, rows: i64) {
        let mut band = std::mem::take(&mut self.turns);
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
            self.draw_in_turn(list, band[..count].iter().map(|&index| &list.entries[index as usize]), clip);
        }
        self.turns = band;
    }

    fn draw_in_turn<'a>(
        &mut self,
        list: &DrawList<'a>,
        entries: impl Iterator<Item = &'a Entry<'a>> + Clone,
        clip: Area,
    ) {
        // Painting empties the nearest cache, and ends in a branch that keeps the CPU from looking ahead by itself.
        let mut ahead = entries.clone().skip(2);
        for entry in entries {
            if let Some(ahead) = ahead.next() {
                ahead.texels.prefetch();
            }
            match entry.stamp() {
                Some(stamp) => self.stamp(stamp, list.paint(entry), &clip),
                None => self.draw_blit(list, entry, clip),
            }
        }
    }

    #[inline(never)]
    fn draw_blit<'a>(&mut self, list: &DrawList<'a>, entry: &Entry<'a>, clip: Area) {
        self.draw(&list.blit(entry), clip);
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
