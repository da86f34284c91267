//! Cells that cover a rectangle of any size: nine-slice panels, and tiling.

use super::{Framebuffer, Scanline};
use crate::color::Color;
use crate::error::{Error, Result, list_names};
use crate::geometry::{Area, FAR, Rect};
use crate::image::Image;
use crate::raster::{AlphaClass, Blend};
use crate::sprite::{Cell, Slice, Sprite};
use std::sync::Arc;

/// Copies of a cell that is narrower than this are quicker to sample row by row than to draw one by one.
const NARROWEST_DRAWN_TILE: i64 = 8;

/// A nine-slice picture for boxes and buttons of any size: its corners keep their size, and its edges and centre
/// stretch or tile. Clones share the pixels.
///
/// ```
/// use celblit::{Cell, Color, Framebuffer, Panel};
/// let frame = Cell::from_text(&[".w.", "wbw", ".w."], &[('w', Color::WHITE), ('b', Color::hex(0x29366f))])?;
/// let panel = Panel::new(&frame, (1, 1, 1, 1))?.scale(2);
/// let mut screen = Framebuffer::opaque((64, 64));
/// screen.draw_panel(&panel, (4, 4, 56, 20));
/// assert_eq!(screen.pixel((30, 5)), Some(Color::WHITE));
/// # Ok::<(), celblit::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Panel {
    /// Row by row.
    parts: Arc<[Cell]>,
    tiled: bool,
    scale: u32,
    tint: Color,
}

impl Panel {
    /// A panel whose middle ninth is the rectangle `center` of the cell. It is an error if that is empty, or reaches
    /// outside.
    pub fn new(cell: &Cell, center: impl Into<Rect>) -> Result<Self> {
        let (center, whole) = (center.into(), Area::from(cell.size()));
        if center.is_empty() || !whole.encloses(center.into()) {
            return Err(Error::invalid(format!("{center} is no centre for a {} cell", cell.size()))
                .with_cure("give the part between the borders as (x, y, width, height), at least one pixel of it"));
        }
        Self::cut(&cell.to_image(), whole, center.into())
    }

    /// A panel from one of a cell's [`Slice`]s, such as one marked "9-slices" in Aseprite. It is an error if the cell
    /// has no slice of that name, or the slice has no centre.
    pub fn from_slice(cell: &Cell, name: &str) -> Result<Self> {
        let Some(slice) = cell.slices().iter().find(|slice| slice.name() == name) else {
            let names = list_names(cell.slices().iter().map(Slice::name));
            return Err(
                Error::invalid(format!("the cell has no slice {name:?}")).with_cure(format!("its slices are: {names}"))
            );
        };
        let (whole, image) = (Area::from(slice.bounds()), cell.to_image());
        let center = slice.center().map(|center| Area::from(center).moved((whole.left, whole.top)));
        match center.filter(|&center| !center.is_empty() && whole.encloses(center)) {
            Some(center) => image.view().check_inside(slice.bounds()).and_then(|()| Self::cut(&image, whole, center)),
            None => Err(Error::invalid("it has no centre within its bounds")
                .with_cure("turn on \"9-slices\" in the slice's properties, or use Panel::new")),
        }
        .map_err(|error| error.at(format!("slice {name:?}")))
    }

    fn cut(image: &Image, whole: Area, center: Area) -> Result<Self> {
        let parts = ninths(whole, center).map(|part| Cell::from_rect(image, part.to_rect())).collect::<Result<_>>()?;
        Ok(Self { parts, tiled: false, scale: 1, tint: Color::WHITE })
    }

    /// Repeats the edges and the centre from their top-left corners, if `tiled` is true. At first they stretch.
    pub fn tiled(self, tiled: bool) -> Self {
        Self { tiled, ..self }
    }

    /// Makes each pixel of the borders and tiles `factor` pixels wide and high.
    pub fn scale(self, factor: u32) -> Self {
        Self { scale: factor, ..self }
    }

    /// Multiplies its colours, alpha too, by `tint`. White changes nothing.
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }
}

/// The nine parts of `whole` around `center`, row by row.
fn ninths(whole: Area, center: Area) -> impl Iterator<Item = Area> {
    let (xs, ys) =
        ([whole.left, center.left, center.right, whole.right], [whole.top, center.top, center.bottom, whole.bottom]);
    (0..9).map(move |i| Area { left: xs[i % 3], top: ys[i / 3], right: xs[i % 3 + 1], bottom: ys[i / 3 + 1] })
}

/// The thickness of two opposite borders. They share a `length` that is too short in proportion.
fn fit_borders(borders: [u32; 2], scale: u32, length: i64) -> (i64, i64) {
    let [near, far] = borders.map(i128::from);
    if (near + far) * i128::from(scale) <= length.into() {
        return (near as i64 * i64::from(scale), far as i64 * i64::from(scale));
    }
    let near = (i128::from(length) * near / (near + far)) as i64;
    (near, length - near)
}

impl Framebuffer {
    /// Covers `rect` with a [`Panel`]. If it is too small for the borders, they lose their inner pixels.
    pub fn draw_panel(&mut self, panel: &Panel, rect: impl Into<Rect>) {
        let whole = Area::from(rect.into());
        if panel.scale == 0 {
            return;
        }
        let (first, last) = (panel.parts[0].size(), panel.parts[8].size());
        let (left, right) = fit_borders([first.width, last.width], panel.scale, whole.width());
        let (top, bottom) = fit_borders([first.height, last.height], panel.scale, whole.height());
        let center = Area::new(
            (whole.left + left, whole.top + top),
            (whole.width() - left - right, whole.height() - top - bottom),
        );
        for (index, (area, cell)) in ninths(whole, center).zip(&*panel.parts).enumerate() {
            // The scale along one axis, and where the first copy starts.
            let lay = |third: usize, source: u32, start: i64, end: i64| match third {
                // A part one pixel across looks the same stretched, which is quicker.
                1 if !panel.tiled || source == 1 => ((end - start) as f64 / f64::from(source), start),
                2 => (
                    panel.scale.into(),
                    end.saturating_sub_unsigned(u64::from(source) * u64::from(panel.scale)).max(-FAR),
                ),
                _ => (panel.scale.into(), start),
            };
            let (scale_x, x) = lay(index % 3, cell.size().width, area.left, area.right);
            let (scale_y, y) = lay(index / 3, cell.size().height, area.top, area.bottom);
            self.tile(cell.sprite().scale_xy(scale_x, scale_y).tint(panel.tint), (x, y), area);
        }
    }

    /// Covers `rect` with copies of a [`Sprite`] or a `&Cell`, side by side from its top-left corner. The last ones are
    /// cut at its edges.
    ///
    /// ```
    /// use celblit::{Cell, Color, Framebuffer};
    /// let stripe = Cell::from_text(&["w.."], &[('w', Color::WHITE)])?;
    /// let mut screen = Framebuffer::opaque((64, 64));
    /// screen.draw_tiled(&stripe, (1, 1, 60, 60));
    /// assert_eq!(screen.pixel((31, 40)), Some(Color::WHITE));
    /// # Ok::<(), celblit::Error>(())
    /// ```
    pub fn draw_tiled<'a>(&mut self, sprite: impl Into<Sprite<'a>>, rect: impl Into<Rect>) {
        let area = Area::from(rect.into());
        self.tile(sprite.into(), (area.left, area.top), area);
    }

    /// Draws the copies that show in `area`, of which one has its box's corner at `origin`.
    fn tile(&mut self, sprite: Sprite<'_>, origin: (i64, i64), area: Area) {
        self.clipped(area.intersect(self.visible_area()).to_rect(), |screen| screen.cover(sprite, origin, area));
    }

    /// As [`Framebuffer::tile`], but the copies are not cut at the edges of `area`.
    pub(crate) fn cover(&mut self, sprite: Sprite<'_>, origin: (i64, i64), area: Area) {
        let visible = area.intersect(self.visible_area());
        let Some(tile) = sprite.place((0, 0)).map(|blit| blit.bounds()) else { return };
        if visible.is_empty()
            || tile.is_empty()
            || sprite.cell().trimmed_bounds().is_empty() && sprite.blend != Blend::Replace
        {
            return;
        }
        let is_plain = sprite.paint().is_plain() && sprite.angle == Some(0);
        let fills_box = sprite.cell().trimmed_bounds() == sprite.cell().size().into();
        if is_plain && fills_box && sprite.cell().texels().class() == AlphaClass::Opaque && !self.target.is_reference()
        {
            self.skip_clear_if(|view| area.encloses(view));
        }
        if tile.width() < NARROWEST_DRAWN_TILE && sprite.unscaled((0, 0)).is_some() && !self.target.is_reference() {
            return self.sample_copies(sprite, origin, visible);
        }
        let starts = |origin: i64, step: i64, from: i64, to: i64| {
            let first = from - (from - origin).rem_euclid(step);
            (0..).map(move |copy| first + copy * step).take_while(move |&start| start < to)
        };
        for y in starts(origin.1, tile.height(), visible.top, visible.bottom) {
            for x in starts(origin.0, tile.width(), visible.left, visible.right) {
                self.draw(sprite, (x - tile.left, y - tile.top));
            }
        }
    }

    /// Draws the whole copies of an unscaled, unrotated sprite that meet `area`, as scanlines.
    fn sample_copies(&mut self, sprite: Sprite<'_>, origin: (i64, i64), area: Area) {
        let widened = |origin: i64, size: u32, start: i64, end: i64| {
            (start - (start - origin).rem_euclid(size.into()), end + (origin - end).rem_euclid(size.into()))
        };
        let (left, right) = widened(origin.0, sprite.cell().size().width, area.left, area.right);
        let (top, bottom) = widened(origin.1, sprite.cell().size().height, area.top, area.bottom);
        // The picture repeats, so texel −1 is its last, and a flipped one is read backwards from there.
        let (x, step) = if sprite.flip.0 { (-1, -1) } else { (0, 1) };
        let line = &mut |row: i64| Some(Scanline::new(x, if sprite.flip.1 { -1 - row } else { row }).step(step, 0));
        self.scan_with_paint(sprite.cell(), Area { left, top, right, bottom }, sprite.paint(), line);
    }
}
