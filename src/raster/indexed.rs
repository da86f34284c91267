//! A large cell as a palette and a byte for each texel, so that a palette swap changes its colours and not its pixels.

use super::canvas::Canvas;
use super::{Blit, PaletteSwap};
use crate::color::Color;
use crate::geometry::Area;

/// The colour of each index.
pub(super) type ColorTable = [Color; 256];

#[derive(Debug)]
pub(super) struct Indexed {
    colors: Vec<Color>,
    indices: Vec<u8>,
}

impl Indexed {
    /// A smaller cell gains little, and is often one frame of many, each of which would allocate when it first showed.
    pub const FEWEST_TEXELS: u64 = 128 * 128;

    /// `None` if there are more than 256 colours.
    pub fn new(texels: &[Color]) -> Option<Self> {
        let (mut colors, mut indices) = (Vec::new(), vec![0; texels.len()]);
        // This is the index that was last found for each hash, which nearly always spares the search.
        let mut guesses = [0_u8; 1 << 12];
        for (index, &texel) in indices.iter_mut().zip(texels) {
            let guess = &mut guesses[(texel.to_bits().wrapping_mul(0x9e37_79b1) >> 20) as usize];
            if colors.get(usize::from(*guess)) != Some(&texel) {
                let found = colors.iter().position(|&color| color == texel);
                *guess = u8::try_from(found.unwrap_or(colors.len())).ok()?;
                colors.extend(found.is_none().then_some(texel));
            }
            *index = *guess;
        }
        Some(Self { colors, indices })
    }

    pub fn swapped(&self, swap: &PaletteSwap) -> ColorTable {
        let mut table = [Color::TRANSPARENT; _];
        table.iter_mut().zip(&self.colors).for_each(|(swapped, &color)| *swapped = swap.apply(color));
        table
    }

    /// Writes the colours that `area` of a draw shows. The draw is not rotated, and its rows are as they are stored.
    pub fn expand_rows(&self, canvas: &mut Canvas, blit: &Blit<'_>, area: Area, table: &ColorTable) {
        let (down, width) = (blit.y.sampler(), i64::from(blit.texels.size().width));
        let first = blit.x.texel(area.left - blit.x.corner);
        for y in area.rows() {
            let (from, to) = ((down.texel(y - blit.y.corner) * width + first) as usize, canvas.index(area.left, y));
            let (eights, rest) = self.indices[from..][..area.width() as usize].as_chunks::<8>();
            let (pixels, last) = canvas.pixels_mut()[to..].split_at_mut(8 * eights.len());
            // The loop would cost as much as a look-up, if there were only one in each turn.
            for (pixels, indices) in pixels.as_chunks_mut::<8>().0.iter_mut().zip(eights) {
                (0..8).for_each(|at| pixels[at] = table[usize::from(indices[at])]);
            }
            last.iter_mut().zip(rest).for_each(|(pixel, &index)| *pixel = table[usize::from(index)]);
        }
    }
}
