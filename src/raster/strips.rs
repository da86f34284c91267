//! A cell as culling wants it: flipped, enlarged, and cut into upright strips. Each is held as a bit for each pixel, for
//! the survey, and as rows of texels, for painting.
//!
//! Reading the cell's own rows through a permutation, in place of this copy, was no quicker.

use super::{AlphaClass, Texels};
use crate::color::{CacheLine, Color};
use std::num::NonZeroU8;

/// The width of a strip.
pub(super) const STRIP: usize = 16;

/// The most rows of a strip that one vector holds.
pub(super) const TALLEST_PATCH: usize = 32;

/// The texels of a patch, from any one on. With so many, a row's start can be any byte, counted in pairs of texels, and
/// needs no bounds check.
pub(super) type Window = [Color; WINDOW];
const WINDOW: usize = 2 * 256 + STRIP;

/// The flips and the small whole scale that strips are made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Form(NonZeroU8);

impl Form {
    /// The memory of strips grows with the square of the scale.
    pub const LARGEST_SCALE: u8 = 4;
    pub const COUNT: usize = 4 * Self::LARGEST_SCALE as usize;
    pub const STRAIGHT: Self = Self::new((false, false), 1);

    #[inline(always)]
    pub const fn new(flip: (bool, bool), scale: u8) -> Self {
        Self(NonZeroU8::new(scale << 2 | (flip.1 as u8) << 1 | flip.0 as u8).expect("a scale is at least 1"))
    }

    #[inline(always)]
    pub fn flip(self) -> (bool, bool) {
        (self.0.get() & 1 != 0, self.0.get() & 2 != 0)
    }

    #[inline(always)]
    pub fn scale(self) -> u8 {
        self.0.get() >> 2
    }

    /// A number below [`Form::COUNT`].
    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0.get() - 4)
    }
}

/// Rows of one strip: a number for each, with the leftmost pixel in its lowest bit.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Patch(pub [u16; TALLEST_PATCH]);

/// A flipped and enlarged cell.
#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Strips {
    /// The pixels that show anything, in patches from left to right, then from top to bottom.
    pub visible: Box<[Patch]>,
    /// Strip by strip: each row of texels, flipped and widened. Blank rows follow, to fill the last [`Window`].
    pixels: Box<[CacheLine]>,
    /// How many strips lie side by side.
    pub count: u16,
    /// The rows that are drawn.
    pub height: u16,
    texel_rows: u16,
    /// Whether every texel that is visible is opaque.
    pub solid: bool,
    /// Rows of `pixels` for each row that is drawn, in 16.16. Rounded up, it is exact for any cell that has strips.
    pub row_step: u32,
    /// The pixels that hide what is beneath, laid out as `visible` is.
    pub opaque: Box<[Patch]>,
}

impl Strips {
    /// The number of strips, of patches in each mask, and of lines of texels.
    fn lengths(texels: &Texels, form: Form) -> (usize, usize, usize) {
        let (width, rows, scale) =
            (texels.size().width as usize, texels.size().height as usize, usize::from(form.scale()));
        let count = (width * scale).div_ceil(STRIP);
        (count, count * (rows * scale).div_ceil(TALLEST_PATCH), count * rows + WINDOW / STRIP)
    }

    /// The memory that [`Strips::new`] would allocate.
    pub fn bytes(texels: &Texels, form: Form) -> usize {
        let (_, patches, lines) = Self::lengths(texels, form);
        2 * patches * size_of::<Patch>() + lines * size_of::<CacheLine>()
    }

    pub fn new(texels: &Texels, form: Form) -> Self {
        let (image, scale, (count, patches, lines)) =
            (texels.view(), usize::from(form.scale()), Self::lengths(texels, form));
        let (width, rows) = (image.size().width as usize, image.size().height as usize);
        let (mut visible, mut opaque) = (vec![Patch([0; _]); patches], vec![Patch([0; _]); patches]);
        let mut pixels = vec![CacheLine([Color::TRANSPARENT; _]); lines];
        for row in 0..rows {
            let source = image.row(if form.flip().1 { rows - 1 - row } else { row });
            for column in 0..width {
                for x in column * scale..(column + 1) * scale {
                    let texel = source[if form.flip().0 { width - 1 - column } else { column }];
                    pixels[x / STRIP * rows + row].0[x % STRIP] = texel;
                }
            }
            for strip in 0..count {
                let bits = |alphas: std::ops::RangeInclusive<u8>| {
                    let line = pixels[strip * rows + row].0.iter().rev();
                    line.fold(0, |bits, texel| bits << 1 | u16::from(alphas.contains(&texel.a)))
                };
                let masks = (bits(1..=255), bits(255..=255));
                for y in row * scale..(row + 1) * scale {
                    let (patch, row) = (y / TALLEST_PATCH * count + strip, y % TALLEST_PATCH);
                    (visible[patch].0[row], opaque[patch].0[row]) = masks;
                }
            }
        }
        Self {
            visible: visible.into(),
            pixels: pixels.into(),
            count: count as u16,
            height: (rows * scale) as u16,
            texel_rows: rows as u16,
            solid: texels.class() != AlphaClass::Translucent,
            row_step: 65536_u32.div_ceil(scale as u32),
            opaque: opaque.into(),
        }
    }

    /// The texels of a strip from one column and row of texels on.
    #[inline(always)]
    pub fn window(&self, strip: u32, (column, row): (u32, u32)) -> &Window {
        let start = ((strip * u32::from(self.texel_rows) + row) * STRIP as u32 + column) as usize;
        &bytemuck::must_cast_slice(&self.pixels)[start..start + WINDOW].as_chunks().0[0]
    }
}
