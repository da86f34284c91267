//! A cell as culling wants it: cut into upright strips, each held as one bit for each pixel and as rows of texels.

use super::{AlphaClass, Axis, CacheLine, Texels};
use crate::color::Color;
use std::num::NonZeroU8;

/// The width of a strip.
pub(super) const STRIP: usize = 16;

/// The most rows of a strip that one vector holds.
pub(super) const TALLEST_PATCH: usize = 32;

/// The texels of a patch, from any one on. With so many, a row's start can be any byte, counted in pairs of texels, and
/// needs no bounds check.
pub(super) type Window = [Color; WINDOW];
const WINDOW: usize = 2 * 256 + STRIP;

/// The flips and the small whole scale that an outline is made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Form(NonZeroU8);

impl Form {
    /// An outline's memory grows with the square of the scale.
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

    /// Below [`Form::COUNT`].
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
pub(super) struct Outline {
    /// From left to right, then from top to bottom.
    pub visible: Box<[Patch]>,
    /// Strip by strip: each row of texels, flipped and widened. Blank rows follow, to fill the last [`Window`].
    pixels: Box<[CacheLine]>,
    pub strips: u16,
    /// In rows that are drawn.
    pub height: u16,
    texel_rows: u16,
    /// Whether every texel that is visible is opaque.
    pub solid: bool,
    /// Rows of `pixels` for each row that is drawn, in 16.16. Rounded up, it is exact for any cell that has an outline.
    pub row_step: u32,
    /// Laid out as `visible` is.
    pub opaque: Box<[Patch]>,
}

impl Outline {
    pub fn new(texels: &Texels, form: Form) -> Self {
        let (image, scale) = (texels.view(), usize::from(form.scale()));
        let across = Axis::whole(0, image.size().width, form.scale(), form.flip().0);
        let down = Axis::whole(0, image.size().height, 1, form.flip().1);
        let (strips, rows) = ((across.drawn as usize).div_ceil(STRIP), down.drawn as usize);
        let mut visible = vec![Patch([0; _]); strips * (rows * scale).div_ceil(TALLEST_PATCH)];
        let mut opaque = visible.clone();
        let mut pixels = vec![CacheLine([Color::TRANSPARENT; _]); strips * rows + WINDOW / STRIP];
        for row in 0..rows {
            let texels = image.row(down.texel(row as i64) as usize);
            for x in 0..across.drawn as usize {
                let (texel, strip) = (texels[across.texel(x as i64) as usize], x / STRIP);
                pixels[strip * rows + row].0[x % STRIP] = texel;
                for y in row * scale..(row + 1) * scale {
                    let patch = y / TALLEST_PATCH * strips + strip;
                    visible[patch].0[y % TALLEST_PATCH] |= u16::from(texel.a != 0) << (x % STRIP);
                    opaque[patch].0[y % TALLEST_PATCH] |= u16::from(texel.a == 255) << (x % STRIP);
                }
            }
        }
        Self {
            visible: visible.into(),
            pixels: pixels.into(),
            strips: strips as u16,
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
