//! Paints a list that only adds, in an order that keeps neighbours together.
//!
//! Adding is one instruction for each chunk, so the calls on the way to a kernel would be a tenth of a small sprite's
//! time. Here the loop over the sprites is inside the kernel.

use super::lanes::Lanes;
use super::ops::{Add, Fused, Source};
use super::{prefetch, unscaled};
use crate::geometry::Area;
use crate::raster::canvas::Canvas;
use crate::raster::{DrawList, Entry};

/// A list whose entries all add, and the order to paint them in.
pub(in crate::raster) struct OrderedSums<'a, 'b> {
    pub list: &'b DrawList<'a>,
    pub order: &'b [u32],
    pub clip: Area,
    /// Paints an entry that is scaled, mirrored or shaded.
    pub paint_other: &'b mut dyn FnMut(&mut Canvas, &Entry<'a>),
}

/// The canvas is opaque.
#[inline(always)]
pub(super) fn add_in_order<S: Lanes>(simd: S, canvas: &mut Canvas, sums: OrderedSums<'_, '_>) {
    let OrderedSums { list, order, clip, paint_other } = sums;
    for (turn, &index) in order.iter().enumerate() {
        // The entries are read out of order, so each is asked for before its texels can be.
        if let Some(&[_, _, soon, _, later]) = order[turn..].first_chunk() {
            list.entries[soon as usize].texels.prefetch();
            prefetch(list.entries.as_ptr().wrapping_add(later as usize));
        }
        let entry = &list.entries[index as usize];
        if let Some(blit) = entry.unscaled().filter(|blit| !blit.flip.0)
            && let Some(Source { texels, op: Fused::Add }) = blit.texels.fused_source(list.paint(entry), true)
        {
            // An entry is recorded only if it meets the clip.
            unscaled::blend::<S, false>(simd, Add, canvas, (&blit, texels), blit.area().intersect(clip));
        } else {
            paint_other(canvas, entry);
        }
    }
}
