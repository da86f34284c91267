//! A font file at one size, which draws each glyph when it is asked for.

use super::fill::{Sampling, bounds, fill};
use super::kerning::Kerning;
use super::path::{Edge, ONE, Path, fixed};
use super::size::{Sizing, strikes};
use crate::color::Color;
use crate::error::Result;
use crate::geometry::{Area, Size};
use crate::image::Image;
use crate::limits::Limits;
use crate::sheet::{Font, Glyph, Ink, Reach, Typeface, TypefaceParts};
use crate::sprite::Cell;
use skrifa::GlyphId;
use skrifa::font::glyph::bitmap::Pixels;
use skrifa::raw::TableProvider;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// The size is chosen by this many glyphs, from the space on. That is ASCII, in a font that has it.
const SAMPLES: usize = 95;

/// A glyph that reaches further from the pen than this many ems is taken for damaged. The box that a file gives for all
/// its glyphs is too often wrong to go by.
const ROOM: Area = Area { left: -4, top: -4, right: 16, bottom: 4 };

pub(super) struct Face {
    file: skrifa::Font,
    glyphs: Vec<(Option<char>, GlyphId)>,
    sizing: Sizing,
    kerning: Kerning,
    /// The size in whole pixels, rounded up.
    em: i64,
    line_height: u16,
    base: i16,
    limits: Limits,
    /// The pixels drawn so far. A glyph that would take them past the limits is left blank.
    spent: AtomicU64,
}

/// A glyph's pixels, and where they are from the pen on the baseline.
type Picture = (Image, Area);

impl Face {
    pub fn new(
        file: skrifa::Font,
        glyphs: Vec<(Option<char>, GlyphId)>,
        size: Option<f64>,
        limits: Limits,
    ) -> Result<Self> {
        let visible = glyphs.iter().filter(|glyph| glyph.0 >= Some(' '));
        let samples: Vec<GlyphId> = visible.take(SAMPLES).map(|glyph| glyph.1).collect();
        let sizing = Sizing::choose(&file, &samples, size)?;
        let em = (sizing.scale.apply(i64::from(file.units_per_em().max(1)) * ONE) + ONE - 1) / ONE;
        limits.check_side(Size::new(em as u32, em as u32))?;
        limits.check_pixels((em * em) as u64)?;
        let (line_height, base) = line_metrics(&file, &sizing, em);
        let kerning = Kerning::new(&file);
        let mut face = Self { file, glyphs, sizing, kerning, em, line_height, base, limits, spent: AtomicU64::new(0) };
        // The file's own sign for a missing character is no use if it is blank.
        let notdef = face.ready_made(GlyphId::NOTDEF).map(|bitmap| bitmap.0).or_else(|| face.filled(GlyphId::NOTDEF));
        if notdef.is_some_and(|(image, _)| image.pixels().iter().any(|pixel| pixel.a > 0)) {
            face.glyphs.push((None, GlyphId::NOTDEF));
        }
        Ok(face)
    }

    pub fn into_font(self) -> Font {
        let (room, base) = (self.room(), i64::from(self.base));
        Font::of_typeface(TypefaceParts {
            characters: self.glyphs.iter().map(|glyph| glyph.0).collect(),
            line_height: self.line_height,
            base: self.base,
            em: self.em as u32,
            reach: Reach { left: -room.left, up: -room.top - base, down: room.bottom + base },
            ink: if self.sizing.sampling == Sampling::Centers { Ink::OneBit } else { Ink::Gray },
            typeface: Arc::new(self),
        })
    }

    /// [`ROOM`] in pixels.
    fn room(&self) -> Area {
        let [left, top, right, bottom] = [ROOM.left, ROOM.top, ROOM.right, ROOM.bottom].map(|ems| ems * self.em);
        Area { left, top, right, bottom }
    }

    /// Whether a picture may be drawn, at the cost of its pixels and of `more`.
    fn afford(&self, area: Area, more: i64) -> bool {
        if area.is_empty() || !self.room().encloses(area) || self.limits.check_side(area.to_rect().size()).is_err() {
            return false;
        }
        let cost = (area.width() * area.height() + more) as u64;
        let spend = |spent: u64| Some(spent + cost).filter(|&total| self.limits.check_pixels(total).is_ok());
        self.spent.fetch_update(Ordering::Relaxed, Ordering::Relaxed, spend).is_ok()
    }

    /// A glyph of the strike, and its advance if it has its own.
    fn ready_made(&self, glyph: GlyphId) -> Option<(Picture, Option<u32>)> {
        let bitmap = strikes(&self.file).get(self.sizing.strike?)?.get(glyph)?;
        let Pixels::Mask(mask) = bitmap.pixels() else { return None };
        let corner = (bitmap.inner_x_bearing().into(), -i64::from(bitmap.inner_y_bearing()));
        let area = Area::new(corner, (mask.width().into(), mask.height().into()));
        let area = if self.afford(area, 0) { area } else { Area::default() };
        let mut image = Image::new(area.to_rect().size(), Color::TRANSPARENT);
        for (y, row) in mask.rows().enumerate().take(area.height() as usize) {
            for (pixel, _) in image.row_mut(y).iter_mut().zip(row.pixels()).filter(|(_, value)| *value != 0) {
                *pixel = Color::WHITE;
            }
        }
        Some(((image, area), bitmap.h_advance()))
    }

    /// A glyph's outline, filled, unless it is blank.
    fn filled(&self, glyph: GlyphId) -> Option<Picture> {
        let Sizing { scale, shift, sampling, .. } = self.sizing;
        // The bound is far outside the room, and keeps the arithmetic of curves in range.
        let scaled = |distance: i64| scale.apply(distance).clamp(-ONE << 16, ONE << 16);
        let edges = Path::of(&self.file, glyph).flatten(|(x, y)| (scaled(x) - shift.0, shift.1 - scaled(y)));
        let area = bounds(&edges)?;
        // Filling takes time for each pixel that an edge crosses, so those count too.
        let crossed = |&[from, to]: &Edge| ((to.0 - from.0).abs() + (to.1 - from.1).abs()) / ONE;
        self.afford(area, edges.iter().map(crossed).sum()).then(|| (fill(&edges, area, sampling), area))
    }
}

impl Typeface for Face {
    fn draw(&self, index: usize) -> Glyph {
        let (character, glyph) = self.glyphs[index];
        let (picture, advance) = match self.ready_made(glyph) {
            Some((picture, advance)) => (Some(picture), advance.map(i64::from)),
            None => (self.filled(glyph), None),
        };
        let (image, area) = picture.unwrap_or_else(|| (Image::new((0, 0), Color::TRANSPARENT), Area::default()));
        let advance =
            advance.unwrap_or_else(|| self.sizing.scale.to_pixels(fixed(self.file.glyph_metrics().h_advance(glyph))));
        let offset = (short(area.left), short(area.top + i64::from(self.base)));
        let is_kerned = self.kerning.starts_with(&self.file, glyph);
        Glyph { is_kerned, ..Glyph::new(character, Cell::new(&image), offset, short(advance)) }
    }

    fn kerning(&self, first: usize, second: usize) -> i16 {
        let units = self.kerning.amount(&self.file, self.glyphs[first].1, self.glyphs[second].1);
        // Half a pixel rounds away from 0, whichever way it moves the pair.
        short(self.sizing.scale.to_pixels(i64::from(units).abs() * ONE) * i64::from(units.signum()))
    }
}

/// The height of a line, and the distance from its top to the baseline.
fn line_metrics(file: &skrifa::Font, sizing: &Sizing, em: i64) -> (u16, i16) {
    let of_strike = sizing.strike.and_then(|index| {
        let line = *file.tables().eblc().ok()?.bitmap_sizes().get(index as usize)?.hori();
        Some([line.ascender(), line.descender(), 0].map(|pixels| i64::from(pixels) * ONE))
    });
    let of_outlines = file.metrics().h_line().map(|line| {
        [line.ascender, line.descender, line.line_gap].map(|units| sizing.scale.apply(fixed(units.to_f32())))
    });
    let stated = [of_strike, of_outlines].into_iter().flatten().find(|line| line[0] > 0);
    let [ascent, descent, gap] = stated.unwrap_or([em * ONE, 0, 0]);
    // Files disagree on the sign of the descent. A sliver, left by rounding to font units, gets no row of its own.
    let rows = |distance: i64| ((distance.abs() + ONE - 1 - ONE / 16) / ONE).min(ROOM.bottom * em);
    let spaced = ((ascent + descent.abs() + gap + ONE / 2) / ONE).min(ROOM.height() * em);
    (spaced.max(rows(ascent) + rows(descent)).max(1) as u16, rows(ascent) as i16)
}

fn short(pixels: i64) -> i16 {
    pixels.clamp(i16::MIN.into(), i16::MAX.into()) as i16
}
