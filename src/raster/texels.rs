//! The pixels of a cell, as the kernels want them.

use super::cache::{Cache, ListNumber};
use super::indexed::Indexed;
use super::kernels::{Fused, Kernels, Source, prefetch};
use super::strips::{Form, Strips};
use super::{Blend, Paint};
use crate::color::{CacheLine, Color};
use crate::geometry::{Rect, Size};
use crate::image::ImageView;
use std::sync::Arc;

/// Texels before and after the rows, so that a chunk can be read at either end. Those before are transparent.
pub(super) const SLACK: usize = CacheLine::PIXELS;

/// Longer pictures get no strips and no premultiplied copy: they are few, and theirs would be large.
const LONGEST_CACHED: u32 = 512;

/// Which alphas a picture has. It decides how much work a draw needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum AlphaClass {
    /// Only 255.
    Opaque,
    /// Only 0 and 255.
    Cutout,
    /// Any others.
    Translucent,
}

impl AlphaClass {
    /// The class of a few colours. One that is invisible but not (0, 0, 0, 0) counts as translucent.
    pub fn of_colors(colors: &[Color]) -> Self {
        let solid = colors.iter().all(|color| color.a == 255 || color.to_bits() == 0);
        if solid { Self::Cutout } else { Self::Translucent }
    }
}

/// A picture trimmed to its visible pixels, with the invisible ones set to (0, 0, 0, 0).
///
/// The fields are in the order that keeps those of a plain draw in one cache line.
#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Texels {
    padded: Storage,
    size: Size,
    opaque_count: u32,
    class: AlphaClass,
    /// This is false if cached forms would not pay: it is empty, large, or redrawn on every frame.
    may_cache: bool,
    cache: Cache,
}

#[derive(Clone, Debug)]
enum Storage {
    /// Cells that differ only in their pivots or slices share their texels.
    Shared(Arc<[CacheLine]>),
    /// A layer's cell keeps its memory from frame to frame, and trades it with the layer's canvas.
    Owned(Vec<CacheLine>),
}

impl PartialEq for Texels {
    fn eq(&self, other: &Self) -> bool {
        self.view() == other.view()
    }
}

impl Eq for Texels {}

impl Texels {
    /// Trims `region` of `image`, which must be inside it, and tells where in the region the result lies.
    pub fn trim(image: ImageView<'_>, region: Rect) -> (Self, Rect) {
        let kept = visible_bounds(image, region);
        let mut padded: Arc<[CacheLine]> = bytemuck::zeroed_arc_slice(padded_lines(kept.size()));
        let count = copy_rows(Arc::make_mut(&mut padded), image, kept.moved(region.corner()), None);
        let may_cache = (1..=LONGEST_CACHED).contains(&kept.width.max(kept.height));
        (Self::new(Storage::Shared(padded), kept.size(), count, may_cache), kept)
    }

    /// Becomes the trimmed `image`, in memory that is kept for any later image of its size.
    pub(super) fn refill(&mut self, image: ImageView<'_>, kernels: Option<&dyn Kernels>) -> Rect {
        let mut padded = self.take_memory();
        padded.resize(padded.len().max(padded_lines(image.size())), BLANK);
        let kept = visible_bounds(image, image.size().into());
        let count = copy_rows(&mut padded, image, kept, kernels);
        *self = Self::new(Storage::Owned(padded), kept.size(), count, false);
        kept
    }

    /// Trades its memory for `lines`, which are slack and then an opaque picture of `size`.
    pub(super) fn exchange_opaque(&mut self, lines: &mut Vec<CacheLine>, size: Size) {
        let padded = Storage::Owned(std::mem::replace(lines, self.take_memory()));
        *self = Self::new(padded, size, AlphaCount { opaque: size.pixel_count(), any_partial: false }, false);
    }

    fn take_memory(&mut self) -> Vec<CacheLine> {
        match &mut self.padded {
            Storage::Owned(lines) => std::mem::take(lines),
            Storage::Shared(_) => vec![BLANK; 2],
        }
    }

    fn new(padded: Storage, size: Size, count: AlphaCount, may_cache: bool) -> Self {
        let class = match count {
            _ if count.opaque == size.pixel_count() => AlphaClass::Opaque,
            AlphaCount { any_partial: false, .. } => AlphaClass::Cutout,
            _ => AlphaClass::Translucent,
        };
        let opaque_count = count.opaque.try_into().unwrap_or(u32::MAX);
        Self { padded, size, opaque_count, class, may_cache, cache: Cache::default() }
    }

    /// Hints that it will soon be drawn.
    #[inline(always)]
    pub(super) fn prefetch(&self) {
        prefetch(&raw const self.padded);
        prefetch(&raw const self.cache);
    }

    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    #[inline]
    pub fn class(&self) -> AlphaClass {
        self.class
    }

    #[inline]
    pub(super) fn opaque_count(&self) -> u32 {
        self.opaque_count
    }

    /// The rows, between two runs of [`SLACK`].
    #[inline(always)]
    pub(super) fn padded(&self) -> &[Color] {
        bytemuck::must_cast_slice(match &self.padded {
            Storage::Shared(lines) => lines,
            Storage::Owned(lines) => &lines[..],
        })
    }

    #[inline]
    pub(super) fn may_cache(&self) -> bool {
        self.may_cache
    }

    /// Its strips for a form, if they have been made.
    #[inline(always)]
    pub(super) fn strips(&self, form: Form) -> Option<&Strips> {
        self.cache.strips(form)
    }

    /// The same, after making them if that is likely to pay.
    #[inline(always)]
    pub(super) fn strips_for(&self, form: Form, list: ListNumber) -> Option<&Strips> {
        self.strips(form).or_else(|| self.cache.make_strips(self, form, list))
    }

    /// Its palette and indices, if it is large, has few colours, and is not redrawn on every frame.
    pub(super) fn indexed(&self) -> Option<&Indexed> {
        let pays = self.size.pixel_count() >= Indexed::FEWEST_TEXELS && matches!(self.padded, Storage::Shared(_));
        pays.then(|| self.cache.indexed(self))?
    }

    /// The fused op for a paint, if there is one, and the texels to give it.
    #[inline(always)]
    pub(super) fn fused_source(&self, paint: Paint, opaque_canvas: bool) -> Option<Source<'_>> {
        match Fused::matching(paint, self.class, opaque_canvas) {
            Some(op) => Some(Source { texels: self.padded(), op }),
            None if paint.blend == Blend::Add && paint.shade.is_none() && opaque_canvas && self.may_cache => {
                Some(Source { texels: self.cache.premultiplied(self)?, op: Fused::Add })
            }
            None => None,
        }
    }

    /// The least and the greatest `x + y`, and `x − y`, of any point of a visible texel.
    #[inline]
    pub(super) fn diagonals(&self) -> [[i32; 2]; 2] {
        *self.cache.diagonals.get_or_init(|| {
            let (mut sum, mut difference) = ([i32::MAX, i32::MIN], [i32::MAX, i32::MIN]);
            for (y, row) in (0..).zip(self.view().rows_of(self.size.into())) {
                if let (Some(first), Some(last)) = (row.iter().position(visible), row.iter().rposition(visible)) {
                    let (left, right) = (first as i32, last as i32 + 1);
                    sum = [sum[0].min(left + y), sum[1].max(right + y + 1)];
                    difference = [difference[0].min(left - y - 1), difference[1].max(right - y)];
                }
            }
            [sum, difference]
        })
    }

    #[inline]
    pub fn view(&self) -> ImageView<'_> {
        ImageView::new(self.size, &self.padded()[SLACK..][..self.size.buffer_len()])
    }
}

fn visible(pixel: &Color) -> bool {
    pixel.a != 0
}

const BLANK: CacheLine = CacheLine([Color::TRANSPARENT; _]);

fn padded_lines(size: Size) -> usize {
    (size.buffer_len() + 2 * SLACK).div_ceil(CacheLine::PIXELS)
}

/// What a picture's class is worked out from.
#[derive(Clone, Copy)]
pub(super) struct AlphaCount {
    opaque: u64,
    /// Whether any alpha is neither 0 nor 255.
    any_partial: bool,
}

/// Copies `part` of an image to just after the slack.
fn copy_rows(padded: &mut [CacheLine], image: ImageView<'_>, part: Rect, kernels: Option<&dyn Kernels>) -> AlphaCount {
    let texels: &mut [Color] = bytemuck::must_cast_slice_mut(padded);
    let mut total = AlphaCount { opaque: 0, any_partial: false };
    for (row, source) in texels[SLACK..].chunks_exact_mut(part.width.max(1) as usize).zip(image.rows_of(part)) {
        let count = match kernels {
            Some(kernels) => kernels.copy_row(row, source),
            None => copy_row(row, source),
        };
        total = AlphaCount { opaque: total.opaque + count.opaque, any_partial: total.any_partial | count.any_partial };
    }
    total
}

/// Copies pixels, with the invisible ones set to (0, 0, 0, 0). It has no branch, so the compiler vectorises it.
#[inline(always)]
pub(super) fn copy_row(texels: &mut [Color], pixels: &[Color]) -> AlphaCount {
    let (mut opaque, mut partial) = (0_u32, 0);
    for (texel, pixel) in texels.iter_mut().zip(pixels) {
        let (bits, alpha) = (pixel.to_bits(), pixel.to_bits() >> 24);
        *texel = bytemuck::cast(if alpha == 0 { 0 } else { bits }.to_le_bytes());
        // One more than an alpha of 255 is 256, and than one of 0 is 1. Any other sets a bit between those two.
        opaque += (alpha + 1) >> 8;
        partial |= (alpha + 1) & 0xfe;
    }
    AlphaCount { opaque: opaque.into(), any_partial: partial != 0 }
}

/// Whether any pixel is visible. Looking at all of them is quicker than stopping at the first, as it is vectorised.
fn any_visible(pixels: &[Color]) -> bool {
    pixels.iter().fold(0, |bits, pixel| bits | pixel.to_bits()) >> 24 != 0
}

/// The smallest rectangle that holds every visible pixel, relative to `region`.
fn visible_bounds(image: ImageView<'_>, region: Rect) -> Rect {
    let rows = image.rows_of(region);
    let Some(top) = rows.clone().position(any_visible) else {
        return Rect::default();
    };
    let bottom = rows.clone().rposition(any_visible).unwrap_or(top) + 1;
    let (mut left, mut right) = (region.width as usize, 0);
    // Only the pixels outside the bounds so far can move them.
    for row in rows.take(bottom).skip(top) {
        if any_visible(&row[..left]) {
            left = row.iter().position(visible).unwrap_or(left);
        }
        if any_visible(&row[right..]) {
            right = row.iter().rposition(visible).map_or(right, |last| last + 1);
        }
    }
    Rect::new(left as i32, top as i32, (right - left) as u32, (bottom - top) as u32)
}
