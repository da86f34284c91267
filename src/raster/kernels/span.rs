//! Covering the columns of an area with chunks.

use super::lanes::Lanes;
use crate::geometry::Area;
use fearless_simd::prelude::*;

/// The chunks that cover an area's columns, and which lanes of the outer two are inside it.
#[derive(Clone, Copy)]
pub(super) struct Span<S: Lanes> {
    /// The first column of the first chunk.
    pub start: i64,
    pub chunks: usize,
    pub first: S::Mask,
    pub last: S::Mask,
}

impl<S: Lanes> Span<S> {
    /// The widest area that is better left unaligned. Aligning it would cost half as many chunks again, and a number of
    /// them that the CPU cannot predict.
    pub const WIDEST_UNALIGNED: i64 = 2 * S::WIDTH as i64;

    /// Starts on a multiple of the chunk's width, so that no access straddles a cache line.
    #[inline(always)]
    pub fn aligned(simd: S, area: Area) -> Self {
        Self::starting_early(simd, area, area.left as usize % S::WIDTH)
    }

    /// Starts on the area's first column.
    #[inline(always)]
    pub fn unaligned(simd: S, area: Area) -> Self {
        Self { first: S::Mask::splat(simd, true), ..Self::starting_early(simd, area, 0) }
    }

    /// Whichever of the two suits the area's width.
    #[inline(always)]
    pub fn new(simd: S, area: Area) -> Self {
        let aligns = area.width() > Self::WIDEST_UNALIGNED;
        Self::starting_early(simd, area, if aligns { area.left as usize % S::WIDTH } else { 0 })
    }

    /// Starts `early` columns before the area, which is less than a chunk.
    #[inline(always)]
    pub fn starting_early(simd: S, area: Area, early: usize) -> Self {
        let last = early + area.width() as usize - 1;
        Self {
            start: area.left - early as i64,
            chunks: last / S::WIDTH + 1,
            first: simd.lanes_from(early),
            last: !simd.lanes_from(last % S::WIDTH + 1),
        }
    }

    /// Makes the lanes of chunk number `index` that are outside the area transparent.
    #[inline(always)]
    pub fn trim(self, simd: S, index: usize, mut chunk: S::Chunk) -> S::Chunk {
        if index == 0 {
            chunk = simd.keep(self.first, chunk);
        }
        if index + 1 == self.chunks { simd.keep(self.last, chunk) } else { chunk }
    }
}
