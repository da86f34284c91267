//! Chooses a font's size, and with it whether its pixels are crisp or soft.

use super::check::damaged;
use super::fill::Sampling;
use super::grid::PixelGrid;
use super::path::{ONE, Path, Point, rounded};
use super::scale::Scale;
use crate::error::{Error, Result};
use skrifa::font::glyph::bitmap::{BitmapStrikes, Pixels};
use skrifa::{GlyphId, GlyphSourceOrder};

/// The size of a font that has none of its own.
const USUAL_SIZE: u16 = 16;
const LARGEST_SIZE: f64 = 1024.0;

/// How a font's glyphs become pixels.
pub(super) struct Sizing {
    pub scale: Scale,
    /// Taken from every point once it is scaled, in 256ths of a pixel.
    pub shift: Point,
    pub sampling: Sampling,
    /// The index of the ready-made one-bit glyphs of this size, if the font has such a strike.
    pub strike: Option<u32>,
}

impl Sizing {
    /// Goes by a few `samples` of the font's glyphs.
    pub fn choose(file: &skrifa::Font, samples: &[GlyphId], asked: Option<f64>) -> Result<Self> {
        if let Some(size) = asked.filter(|size| !(1.0..=LARGEST_SIZE).contains(size)) {
            return Err(Error::invalid(format!("a font cannot have a size of {size}"))
                .with_cure(format!("give its size in pixels, from 1 to {LARGEST_SIZE}")));
        }
        let units_per_em = i64::from(file.units_per_em());
        let paths: Vec<Path> = samples.iter().map(|&glyph| Path::of(file, glyph)).collect();
        let has_outlines = units_per_em > 0 && paths.iter().any(|path| !path.segments.is_empty());
        let grid = if has_outlines { PixelGrid::find(&paths, units_per_em) } else { None };
        let strikes = one_bit_strikes(file, samples);

        // Sizes are in 256ths of a pixel from here on.
        let size_of = |grid: PixelGrid| grid.scale.apply(units_per_em * ONE);
        let nearest_strike = strikes.iter().map(|strike| strike.1).min_by_key(|size| size.abs_diff(USUAL_SIZE));
        let size = match (asked, grid) {
            (Some(size), _) => (size * ONE as f64 + 0.5) as i64,
            (None, Some(grid)) => size_of(grid),
            (None, None) => i64::from(nearest_strike.filter(|_| !has_outlines).unwrap_or(USUAL_SIZE)) * ONE,
        };
        let strike = strikes.iter().find(|strike| i64::from(strike.1) * ONE == size).map(|strike| strike.0);
        if strike.is_none() && !has_outlines {
            return Err(no_glyphs_of_that_size(file, &strikes));
        }
        let multiple = grid.map(|grid| (grid, rounded(size, size_of(grid))));
        Ok(match multiple.filter(|&(grid, times)| (size - times * size_of(grid)).abs() <= times) {
            Some((PixelGrid { scale, shift }, times)) => Self {
                scale: scale.times(times),
                shift: (shift.0 * times, shift.1 * times),
                sampling: Sampling::Centers,
                strike,
            },
            None => Self {
                scale: Scale::new(size, units_per_em.max(1) * ONE),
                shift: (0, 0),
                // The glyphs that a strike lacks should look like those that it has.
                sampling: if strike.is_some() { Sampling::Centers } else { Sampling::Areas },
                strike,
            },
        })
    }
}

pub(super) fn strikes(file: &skrifa::Font) -> BitmapStrikes<'_> {
    file.bitmap_strikes_with(GlyphSourceOrder::MONO_BITMAPS)
}

/// The index and the size of each strike whose glyphs have one bit a pixel.
fn one_bit_strikes(file: &skrifa::Font, samples: &[GlyphId]) -> Vec<(u32, u16)> {
    let mut found = Vec::new();
    // A strike's size is a byte, so no sound font has more than this.
    for (index, strike) in (0..256).filter_map(|index| Some((index, strikes(file).get(index)?))) {
        let pixels = samples.iter().find_map(|&glyph| strike.get(glyph)).map(|glyph| glyph.pixels());
        if strike.ppem_y() > 0 && matches!(pixels, Some(Pixels::Mask(mask)) if mask.bits_per_pixel() == 1) {
            found.push((index, strike.ppem_y()));
        }
    }
    found
}

fn no_glyphs_of_that_size(file: &skrifa::Font, strikes: &[(u32, u16)]) -> Error {
    let sizes: Vec<String> = strikes.iter().map(|strike| strike.1.to_string()).collect();
    if !sizes.is_empty() {
        Error::invalid("the font has no outlines, and no bitmaps of that size")
            .with_cure(format!("use one of the sizes {}", sizes.join(", ")))
    } else if !file.bitmap_strikes().is_empty() || !file.color_glyphs().is_empty() {
        Error::unsupported("the font has only grey or coloured pictures for glyphs")
            .with_cure("export it as a BMFont, at the size that you need")
    } else {
        damaged("no outline can be read from it")
    }
}
