//! White glyphs in less than four bytes a pixel, so that text can be put together many pixels at a time.

use crate::color::Color;
use crate::image::ImageView;
use crate::raster::{AlphaClass, Texels};

/// What a font's glyphs are made of, from the simplest to the most general.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Ink {
    /// Opaque white.
    OneBit,
    /// White of any alpha.
    Gray,
    #[default]
    Color,
}

impl Ink {
    /// The simplest kind that can hold a picture.
    pub(super) fn of(texels: &Texels) -> Self {
        // An invisible texel is all zeros. With no early exit, the compiler vectorises this.
        let tint = |bits: u32| if bits == 0 { 0 } else { !bits << 8 };
        let is_white = texels.view().pixels().iter().fold(0, |tints, texel| tints | tint(texel.to_bits())) == 0;
        match texels.class() {
            _ if !is_white => Self::Color,
            AlphaClass::Translucent => Self::Gray,
            AlphaClass::Opaque | AlphaClass::Cutout => Self::OneBit,
        }
    }
}

/// A glyph's trimmed texels, in the form of its font's [`Ink`]. The other form is empty, and for colour both are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stencil {
    /// For each upright strip from the left, a number for each row, with the leftmost pixel in its lowest bit. Blank rows
    /// follow each strip, so that whole batches of [`Stencil::BATCH`] can be read from any row on.
    pub bits: Box<[u32]>,
    /// The alphas, with each row padded to whole chunks.
    pub alphas: Box<[[u8; Self::CHUNK]]>,
}

impl Stencil {
    /// The width of a strip of bits.
    pub const STRIP: usize = u32::BITS as usize;
    /// Rows of bits are drawn this many at a time.
    pub const BATCH: usize = 8;
    /// Alphas are drawn this many at a time.
    pub const CHUNK: usize = 16;

    pub(crate) fn new(texels: ImageView<'_>, ink: Ink) -> Self {
        let rows = texels.rows_of(texels.size().into());
        match ink {
            _ if texels.size().is_empty() => Self::default(),
            Ink::OneBit => {
                let pack = |row: &[Color]| row.iter().rfold(0, |bits, texel| bits << 1 | u32::from(texel.a != 0));
                let mut bits = Vec::new();
                for left in (0..texels.size().width as usize).step_by(Self::STRIP) {
                    bits.extend(rows.clone().map(|row| pack(&row[left..row.len().min(left + Self::STRIP)])));
                    bits.extend([0; Self::BATCH - 1]);
                }
                Self { bits: bits.into(), ..Self::default() }
            }
            Ink::Gray => {
                let pack = |chunk: &[Color]| std::array::from_fn(|at| chunk.get(at).map_or(0, |texel| texel.a));
                Self { alphas: rows.flat_map(|row| row.chunks(Self::CHUNK)).map(pack).collect(), ..Self::default() }
            }
            Ink::Color => Self::default(),
        }
    }
}
