//! The pixels of a cell, as the kernels want them.

use super::outline::{Form, Outline};
use super::simd::WIDE;
use super::{Blend, CacheLine, Paint};
use crate::color::{Color, mul255};
use crate::geometry::{Rect, Size};
use crate::image::ImageView;
use std::sync::{Arc, OnceLock};

/// Texels before and after the rows, so that a chunk can be read at either end. Those before are transparent.
pub(super) const SLACK: usize = WIDE;

/// Longer pictures get no derived forms: they are few, and theirs would be large.
const LONGEST_CACHED: u32 = 512;

/// Which alphas a picture has. It decides how much work a draw needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AlphaClass {
    /// Only 255.
    Opaque,
    /// Only 0 and 255.
    Cutout,
    Translucent,
}

/// A picture trimmed to its visible pixels, with the invisible ones set to (0, 0, 0, 0).
///
/// The fields are in the order that keeps those of a plain draw in one cache line.
#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Texels {
    padded: Arc<[CacheLine]>,
    size: Size,
    opaque_count: u32,
    class: AlphaClass,
    /// False if derived forms would not pay: it is empty, large, or redrawn on every frame.
    may_cache: bool,
    /// Derived forms are made when a draw first needs them.
    straight_outline: OnceLock<Outline>,
    other_outlines: OnceLock<Box<[OnceLock<Outline>; Form::COUNT]>>,
    premultiplied: OnceLock<Box<[Color]>>,
    diagonals: OnceLock<[[i32; 2]; 2]>,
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
        (Self::copy(image, kept.moved(region.corner()), &mut blank_texels(kept.size())), kept)
    }

    /// Becomes the trimmed `image`, in memory that is kept for any later image of its size.
    pub fn refill(&mut self, image: ImageView<'_>) -> Rect {
        if self.padded().len() < image.pixels().len() + 2 * SLACK {
            self.padded = blank_texels(image.size());
        }
        let kept = visible_bounds(image, image.size().into());
        *self = Self { may_cache: false, ..Self::copy(image, kept, &mut self.padded) };
        kept
    }

    fn copy(image: ImageView<'_>, kept: Rect, padded: &mut Arc<[CacheLine]>) -> Self {
        let texels: &mut [Color] = bytemuck::must_cast_slice_mut(Arc::make_mut(padded));
        let rows = texels[SLACK..].chunks_exact_mut(kept.width.max(1) as usize);
        let (mut opaque_count, mut partial) = (0_u64, 0);
        for (row, source) in rows.zip(image.rows_of(kept)) {
            let mut opaque_in_row = 0;
            for (texel, pixel) in row.iter_mut().zip(source) {
                let bits = pixel.to_bits();
                let alpha = bits >> 24;
                *texel = bytemuck::cast(if alpha == 0 { 0 } else { bits }.to_le_bytes());
                opaque_in_row += (alpha + 1) >> 8;
                partial |= (alpha + 1) & 0xfe;
            }
            opaque_count += u64::from(opaque_in_row);
        }
        let class = match partial {
            _ if opaque_count == kept.size().pixel_count() => AlphaClass::Opaque,
            0 => AlphaClass::Cutout,
            _ => AlphaClass::Translucent,
        };
        Self {
            padded: padded.clone(),
            size: kept.size(),
            opaque_count: opaque_count.try_into().unwrap_or(u32::MAX),
            class,
            may_cache: (1..=LONGEST_CACHED).contains(&kept.width.max(kept.height)),
            straight_outline: OnceLock::new(),
            other_outlines: OnceLock::new(),
            premultiplied: OnceLock::new(),
            diagonals: OnceLock::new(),
        }
    }

    /// A hint that it will soon be drawn.
    #[inline(always)]
    pub(super) fn prefetch(&self) {
        super::simd::prefetch(&raw const self.padded);
        super::simd::prefetch(&raw const self.class);
        super::simd::prefetch(&raw const self.premultiplied);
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
    #[inline]
    pub(super) fn padded(&self) -> &[Color] {
        bytemuck::must_cast_slice(&self.padded)
    }

    #[inline]
    pub(super) fn may_cache(&self) -> bool {
        self.may_cache
    }

    #[inline(always)]
    pub(super) fn outline(&self, form: Form) -> &Outline {
        let slot = match form {
            Form::STRAIGHT => &self.straight_outline,
            _ => &self.other_outlines.get_or_init(Box::default)[form.index()],
        };
        slot.get_or_init(move || Outline::new(self, form))
    }

    /// [`Texels::padded`] with each colour multiplied by its alpha, if the draw is then a plain sum and that need not be
    /// made for one draw alone.
    #[inline]
    pub(super) fn for_adding(&self, paint: Paint, opaque_target: bool) -> Option<&[Color]> {
        let premultiply = |&Color { r, g, b, a }: &Color| Color::rgba(mul255(r, a), mul255(g, a), mul255(b, a), a);
        match self.class {
            _ if paint.blend != Blend::Add || !paint.shade.is_none() || !opaque_target => None,
            AlphaClass::Opaque | AlphaClass::Cutout => Some(self.padded()),
            _ if self.may_cache => {
                Some(self.premultiplied.get_or_init(|| self.padded().iter().map(premultiply).collect()))
            }
            _ => None,
        }
    }

    /// The least and the greatest `x + y`, and `x − y`, of any point of a visible texel.
    #[inline]
    pub(super) fn diagonals(&self) -> [[i32; 2]; 2] {
        *self.diagonals.get_or_init(|| {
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

fn blank_texels(size: Size) -> Arc<[CacheLine]> {
    std::iter::repeat_n(CacheLine([Color::TRANSPARENT; WIDE]), (size.buffer_len() + 2 * SLACK).div_ceil(WIDE)).collect()
}

/// The smallest rectangle that holds every visible pixel, relative to `region`.
fn visible_bounds(image: ImageView<'_>, region: Rect) -> Rect {
    let rows = image.rows_of(region);
    let Some(top) = rows.clone().position(|row| row.iter().any(visible)) else {
        return Rect::default();
    };
    let bottom = rows.clone().rposition(|row| row.iter().any(visible)).unwrap_or(top) + 1;
    let (mut left, mut right) = (region.width as usize, 0);
    for row in rows.take(bottom).skip(top) {
        left = row[..left].iter().position(visible).unwrap_or(left);
        right += row[right..].iter().rposition(visible).map_or(0, |last| last + 1);
    }
    Rect::new(left as i32, top as i32, (right - left) as u32, (bottom - top) as u32)
}
