//! Painting a recorded list in the quickest of three ways: culled, place by place, or straight through.
//!
//! Painting in bands that fit the second-level cache measured within the noise. Tiles that fit the first split so many
//! sprites that they were slower.

use super::Target;
use crate::geometry::Area;
use crate::raster::kernels::CullScratch;
use crate::raster::{Blend, DrawList, Entry};

/// Culling pays once a list's opaque pixels would cover the clip this many times over.
const CULLING_PAYS_FROM: f64 = 2.5;

/// Sorting by place pays once a list's boxes would cover the clip this many times over.
const SORTING_PAYS_FROM: f64 = 2.0;

/// Culling keeps the index of a pixel in 32 bits.
const LONGEST_CULLED_SIDE: u32 = 16_384;

/// How a list was painted. It is public only so that the tests can check which way they have exercised.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum __ListStrategy {
    /// One sprite after another.
    #[default]
    Straight,
    /// Neighbours together, as the list only adds.
    ByPlace,
    /// Without what is hidden.
    Culled {
        /// How many sprites had the strips for that. The others were painted whole.
        sprites: usize,
    },
}

/// Memory that is kept from one list to the next.
#[derive(Clone, Default)]
pub(super) struct ListScratch {
    cull: CullScratch,
    /// The indices of a list's entries, in the order that they are to be painted.
    order: Vec<u32>,
    last_strategy: __ListStrategy,
}

impl Target {
    /// Draws a list, first to last. Its entries were recorded with this `clip`, which is not empty.
    pub fn draw_list(&mut self, list: &DrawList<'_>, clip: Area) {
        let (pixels, (painted, hiding)) = ((clip.width() * clip.height()) as f64, list.estimate());
        let fits = self.size.width.max(self.size.height) <= LONGEST_CULLED_SIDE;
        self.lists.last_strategy = if hiding as f64 > CULLING_PAYS_FROM * pixels && fits && !self.is_reference() {
            __ListStrategy::Culled { sprites: self.draw_culled(list, clip) }
        } else if painted as f64 > SORTING_PAYS_FROM * pixels
            && self.canvas.opaque
            && list.only_adds()
            && !self.is_reference()
        {
            self.draw_by_place(list, clip);
            __ListStrategy::ByPlace
        } else {
            self.draw_straight(list, clip);
            __ListStrategy::Straight
        };
    }

    pub fn last_list_strategy(&self) -> __ListStrategy {
        self.lists.last_strategy
    }

    fn draw_straight(&mut self, list: &DrawList<'_>, clip: Area) {
        for (index, entry) in list.entries.iter().enumerate() {
            // Painting empties the nearest cache, and ends in a branch that keeps the CPU from looking ahead by itself.
            if let Some(soon) = list.entries.get(index + 2) {
                soon.texels.prefetch();
            }
            match entry.unscaled() {
                Some(blit) => self.draw_unscaled(blit, list.paint(entry), &clip),
                None => self.draw(&list.blit(entry), clip),
            }
        }
    }

    /// Sums onto opaque pixels are the same in any order, so neighbours go together and share the nearest cache.
    fn draw_by_place(&mut self, list: &DrawList<'_>, clip: Area) {
        self.settle();
        // This is a counting sort. Places are 64×32 pixels, and repeat on a target of more than 16 each way.
        let place = |entry: &Entry<'_>| (entry.corner.1 >> 5 & 15) as usize * 16 + (entry.corner.0 >> 6 & 15) as usize;
        let (order, mut next) = (&mut self.lists.order, [0; 256]);
        order.resize(list.entries.len(), 0);
        list.entries.iter().for_each(|entry| next[place(entry)] += 1);
        next.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        for (index, entry) in (0..).zip(&list.entries) {
            order[next[place(entry)]] = index;
            next[place(entry)] += 1;
        }
        self.painter.add_in_order(&mut self.canvas, list, order, clip);
    }

    fn draw_culled(&mut self, list: &DrawList<'_>, clip: Area) -> usize {
        if list.replaces() {
            self.prepare_for(Blend::Replace);
        }
        // Culling clears only what stays visible, and blends onto stale pixels elsewhere. The blends for opaque pixels
        // would keep their stale alpha, which is harmless only if that is always 255.
        let takes_over_clear =
            clip == self.size.into() && (self.always_opaque || !self.canvas.opaque) && self.waiting.glows.is_empty();
        let backdrop = self.backdrop.take_if(|_| takes_over_clear);
        self.settle();
        self.painter.draw_culled(&mut self.canvas, (list, clip, backdrop), &mut self.lists.cull)
    }
}
