//! Turns placed glyphs into pixels.
//!
//! The glyphs that show are first stamped on a layer at the font's own size. Each pixel's colour is then worked out
//! from the layer, outline and shadow included, and blended once, so translucent text is even wherever parts overlap.
//!
//! A layer covers all that is visible and is blank between draws. So the text is laid out only once, and only what its
//! glyphs touched is read and wiped. Plain words in a one-bit font take a [`BitLayer`], and all else a [`ByteLayer`].

use super::Text;
use super::bit_layer::BitLayer;
use super::byte_layer::ByteLayer;
use super::layout::Layout;
use crate::draw::Framebuffer;
use crate::geometry::{Area, Position, Size};
use crate::raster::AlphaClass;
use crate::sheet::Ink;
use std::ops::Range;

/// How far an outline and its shadow reach from a glyph.
pub(super) const MARGIN: i64 = 2;

/// The most columns that a layer adds to those of its area, so that it can work in whole chunks.
pub(super) const PADDING: usize = 128;

/// Where glyphs are put together, within one area of font pixels.
pub(super) trait Layer {
    /// The x of the first of the colours that [`Layer::color_row`] writes.
    fn left(&self) -> i64;

    /// Writes a row's colours, and tells which of `columns` it has written. The others are invisible.
    fn color_row(&self, y: i64, columns: Range<i64>, colors: &mut [u32]) -> Range<i64>;

    /// Which alphas those colours may have.
    fn class(&self) -> AlphaClass;

    /// An area that holds all that was stamped.
    fn inked(&self) -> Area;

    /// Makes it blank again. Something must have been stamped.
    fn wipe(&mut self);
}

/// This is inside out, so that its union with the first glyph's area is that area.
pub(super) const NO_INK: Area = Area { left: i64::MAX, top: i64::MAX, right: i64::MIN, bottom: i64::MIN };

/// A framebuffer's working memory for text.
#[derive(Default)]
pub(in crate::draw) struct TextScratch {
    fits: Size,
    bits: Vec<u64>,
    alphas: Vec<u8>,
    faces: Vec<u32>,
    rows: Rows,
}

/// One row of colours at the font's size, and at the screen's.
#[derive(Default)]
struct Rows {
    colors: Vec<u32>,
    enlarged: Vec<u32>,
}

/// It holds nothing between draws, so a copy starts afresh.
impl Clone for TextScratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl TextScratch {
    /// Makes room for any text at once, so that a score which gains a digit does not allocate. Untouched pages are free.
    fn fit(&mut self, size: Size) {
        let Some(fits) = outgrown(self.fits, size) else { return };
        let area = Area::from(fits).grown(MARGIN);
        let row = vec![0; area.width() as usize + PADDING];
        *self = Self {
            fits,
            bits: vec![0; BitLayer::len(area)],
            alphas: vec![0; ByteLayer::len(area)],
            faces: vec![0; ByteLayer::len(area)],
            rows: Rows { colors: row.clone(), enlarged: row },
        };
    }
}

/// The size to make working memory anew for, unless what it `has` holds what is `needed`.
pub(in crate::draw) fn outgrown(has: Size, needed: Size) -> Option<Size> {
    // A layer that is wide in one use and tall in another gets room for both, unless that would be vast.
    let both = Size::new(needed.width.max(has.width), needed.height.max(has.height));
    (both != has).then_some(if both.pixel_count() <= 1 << 24 { both } else { needed })
}

impl Framebuffer {
    /// Writes a `&str`, `format_args!` or a [`Text`], with the top of its first line at `position`.
    ///
    /// ```
    /// # let mut screen = celblit::Framebuffer::opaque((64, 16));
    /// screen.draw_text("Hello!", (2, 2));
    /// ```
    pub fn draw_text<'a>(&mut self, text: impl Into<Text<'a>>, position: impl Position) {
        if let Some(origin) = position.to_pixel() {
            self.draw_text_at(&text.into(), origin);
        }
    }

    fn draw_text_at(&mut self, text: &Text<'_>, origin: (i64, i64)) {
        if text.scale > 0 && !self.visible_area().is_empty() {
            let mut scratch = std::mem::take(&mut self.text_scratch);
            scratch.fit(self.size());
            text.words.read(|words| self.paint_text(text, words, origin, &mut scratch));
            self.text_scratch = scratch;
        }
    }

    fn paint_text(&mut self, text: &Text<'_>, words: &str, origin: (i64, i64), scratch: &mut TextScratch) {
        let (layout, placing) = (Layout::new(text), Placing::new(text, origin, self.visible_area()));
        let area = placing.window.grown(placing.margin);
        if text.font.ink() == Ink::OneBit && layout.rich().is_none() {
            let mut layer = BitLayer::new(&mut scratch.bits, placing.window.grown(MARGIN), text);
            layout.place(words, area, &mut layer);
            if text.scale == 1 && layer.class() != AlphaClass::Translucent {
                self.set_bits(&mut layer, &placing);
            } else {
                self.blend_layer(&mut layer, &placing, &mut scratch.rows);
            }
        } else {
            let has_faces = text.font.ink() == Ink::Color || layout.rich().is_some();
            let faces = has_faces.then_some(&mut scratch.faces[..]);
            let mut layer = ByteLayer::new(&mut scratch.alphas, faces, placing.window.grown(MARGIN), text);
            layout.place(words, area, &mut layer);
            self.blend_layer(&mut layer, &placing, &mut scratch.rows);
        }
    }

    /// Opaque text at its own size needs no rows of colours: its bits say which pixels to set.
    fn set_bits(&mut self, layer: &mut BitLayer<'_>, placing: &Placing) {
        let Some(painted) = placing.painted(layer) else { return };
        let shift = (placing.origin.0 - self.camera.0, placing.origin.1 - self.camera.1);
        layer.for_each_mask(painted, &mut |area, rows, color| self.target.set_where(area.moved(shift), rows, color));
        layer.wipe();
    }

    fn blend_layer(&mut self, layer: &mut dyn Layer, placing: &Placing, rows: &mut Rows) {
        let Some(painted) = placing.painted(layer) else { return };
        let (&Placing { origin, visible, scale, .. }, class) = (placing, layer.class());
        let shift = (origin.0 - self.camera.0, origin.1 - self.camera.1);
        for y in painted.rows().filter(|_| !painted.is_empty()) {
            let columns = layer.color_row(y, painted.columns(), &mut rows.colors);
            if columns.is_empty() {
                continue;
            }
            let mut row = &rows.colors[(columns.start - layer.left()) as usize..(columns.end - layer.left()) as usize];
            let area =
                Area::new((columns.start * scale, y * scale), (row.len() as i64 * scale, scale)).intersect(visible);
            if scale > 1 {
                row = enlarge(row, scale, area.left.rem_euclid(scale), area.width() as usize, &mut rows.enlarged);
            }
            self.target.repeat_row(area.moved(shift), bytemuck::must_cast_slice(row), class);
        }
        layer.wipe();
    }
}

/// How the pixels of the font fall on those of the screen.
struct Placing {
    origin: (i64, i64),
    scale: i64,
    /// The pixels of the screen that may change, from the origin.
    visible: Area,
    /// The pixels of the font that fall on those.
    window: Area,
    /// How far this text's outline and shadow reach.
    margin: i64,
}

impl Placing {
    fn new(text: &Text<'_>, origin: (i64, i64), visible: Area) -> Self {
        let visible = visible.moved((-origin.0, -origin.1));
        let [left, top, last_x, last_y] =
            [visible.left, visible.top, visible.right - 1, visible.bottom - 1].map(|edge| edge.div_euclid(text.scale));
        let window = Area { left, top, right: last_x + 1, bottom: last_y + 1 };
        let margin = if text.outline.is_some() || text.shadow.is_some() { MARGIN } else { 0 };
        Self { origin, scale: text.scale, visible, window, margin }
    }

    /// The pixels of the font that a layer may colour, unless nothing was stamped on it.
    fn painted(&self, layer: &dyn Layer) -> Option<Area> {
        Some(layer.inked())
            .filter(|inked| !inked.is_empty())
            .map(|inked| inked.grown(self.margin).intersect(self.window))
    }
}

/// Each colour `scale` times over: `len` pixels of that, after the first `skipped`.
fn enlarge<'a>(row: &[u32], scale: i64, skipped: i64, len: usize, enlarged: &'a mut [u32]) -> &'a [u32] {
    // With a constant scale, the compiler makes this a few shuffles for each vector.
    fn repeat<const SCALE: usize>(row: &[u32], enlarged: &mut [u32]) {
        enlarged.as_chunks_mut().0.iter_mut().zip(row).for_each(|(run, &color)| *run = [color; SCALE]);
    }
    match scale {
        2 => repeat::<2>(row, enlarged),
        3 => repeat::<3>(row, enlarged),
        4 => repeat::<4>(row, enlarged),
        _ => {
            let [first_len, run_len] = [scale - skipped, scale].map(|run| run.min(len as i64) as usize);
            let (first, rest) = enlarged[..len].split_at_mut(first_len);
            std::iter::once(first).chain(rest.chunks_mut(run_len)).zip(row).for_each(|(run, &color)| run.fill(color));
            return &enlarged[..len];
        }
    }
    &enlarged[skipped as usize..][..len]
}
