//! One picture, ready to draw.

use super::{HalfPoint, Pivot, Slice, Sprite};
use crate::color::Color;
use crate::error::Result;
use crate::geometry::{Area, Point, Position, Rect, Size, Vec2};
use crate::image::{Image, ImageView};
use crate::raster::{Target, Texels};
use std::fmt;
use std::sync::Arc;

/// One picture, ready to draw: a frame of a sheet, a tile or a glyph. Clones share the pixels.
///
/// Its transparent border is trimmed away when it is made, which changes nothing but the speed.
///
/// ```
/// use celblit::{Cell, Color, Image, Pivot, Size};
/// let block = Cell::new(&Image::new((16, 24), Color::WHITE)).with_pivot(Pivot::Feet);
/// assert_eq!(block.size(), Size::new(16, 24));
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Cell(Arc<Parts>);

/// What every draw reads comes first.
#[derive(Clone, PartialEq, Eq)]
#[repr(C)]
struct Parts {
    pivot: Option<HalfPoint>,
    size: Size,
    /// Where the texels start in the untrimmed picture.
    offset: Point,
    texels: Texels,
    slices: Vec<Slice>,
}

impl Cell {
    /// A cell of a whole image or framebuffer.
    pub fn new<'a>(picture: impl Into<ImageView<'a>>) -> Self {
        let picture = picture.into();
        Self::cut(picture, picture.size().into())
    }

    /// A cell of one rectangle of an image or framebuffer. It is an error if that reaches outside.
    pub fn from_rect<'a>(picture: impl Into<ImageView<'a>>, rect: impl Into<Rect>) -> Result<Self> {
        let (picture, rect) = (picture.into(), rect.into());
        picture.check_inside(rect)?;
        Ok(Self::cut(picture, rect))
    }

    fn cut(picture: ImageView<'_>, rect: Rect) -> Self {
        let (texels, kept) = Texels::trim(picture, rect);
        Self(Arc::new(Parts { texels, offset: kept.corner(), size: rect.size(), pivot: None, slices: Vec::new() }))
    }

    /// Is a cell of all that `layer` shows while `draw` runs, and then keeps its memory for the next time. The layer must
    /// be reset before it is used again.
    pub(crate) fn with_pixels_of<R>(&mut self, layer: &mut Target, draw: impl FnOnce(&Self) -> R) -> R {
        self.borrow_pixels(layer);
        let result = draw(self);
        self.return_pixels(layer);
        result
    }

    fn borrow_pixels(&mut self, layer: &mut Target) {
        let parts = Arc::make_mut(&mut self.0);
        (parts.offset, parts.size) = (layer.lend_to(&mut parts.texels).corner(), layer.size());
    }

    /// A clone that was taken meanwhile keeps the pixels, and the layer makes new memory when it is reset.
    fn return_pixels(&mut self, layer: &mut Target) {
        match Arc::get_mut(&mut self.0) {
            Some(parts) => layer.take_back(&mut parts.texels),
            None => *self = Self::new(ImageView::new(Size::default(), &[])),
        }
    }

    /// Undoes a packer's trim: this picture at `offset` in a transparent one of `size`. What falls outside is cut off.
    pub(crate) fn restore_trim(mut self, offset: Point, size: Size) -> Self {
        let placed = Area::from(self.trimmed_bounds()).moved((offset.x.into(), offset.y.into()));
        let kept = placed.intersect(size.into());
        let parts = Arc::make_mut(&mut self.0);
        parts.size = size;
        if kept == placed && !kept.is_empty() {
            parts.offset = kept.to_rect().corner();
        } else {
            let region =
                if kept.is_empty() { Rect::default() } else { kept.moved((-placed.left, -placed.top)).to_rect() };
            let (texels, within) = Texels::trim(parts.texels.view(), region);
            parts.texels = texels;
            parts.offset = if within.is_empty() { Point::ZERO } else { kept.to_rect().corner() + within.corner() };
        }
        self
    }

    /// The same pivot and slices on another picture.
    pub(crate) fn with_picture(&self, picture: ImageView<'_>) -> Self {
        let mut cell = Self::new(picture);
        let parts = Arc::make_mut(&mut cell.0);
        (parts.pivot, parts.slices) = (self.0.pivot, self.0.slices.clone());
        cell
    }

    /// The same pixels with a pivot.
    #[must_use]
    pub fn with_pivot(mut self, pivot: Pivot) -> Self {
        Arc::make_mut(&mut self.0).pivot = Some(pivot.locate(self.size()));
        self
    }

    /// The same pixels with one more slice.
    #[must_use]
    pub fn with_slice(mut self, slice: Slice) -> Self {
        Arc::make_mut(&mut self.0).slices.push(slice);
        self
    }

    /// A sprite of this cell, to flip, scale, tint and so on.
    #[inline]
    pub fn sprite(&self) -> Sprite<'_> {
        self.into()
    }

    /// The untrimmed size.
    #[inline]
    pub fn size(&self) -> Size {
        self.0.size
    }

    /// The smallest rectangle that holds every visible pixel. It is empty for a blank cell.
    #[inline]
    pub fn trimmed_bounds(&self) -> Rect {
        let (offset, size) = (self.0.offset, self.0.texels.size());
        Rect::new(offset.x, offset.y, size.width, size.height)
    }

    /// The pivot in pixels, if it has one.
    pub fn pivot(&self) -> Option<Vec2> {
        self.0.pivot.map(HalfPoint::to_pixels)
    }

    /// Its named rectangles.
    pub fn slices(&self) -> &[Slice] {
        &self.0.slices
    }

    /// The colour at a position of the untrimmed cell, unless that is outside.
    pub fn pixel(&self, position: impl Position) -> Option<Color> {
        let (x, y) = position.to_pixel()?;
        let stored = (x - i64::from(self.0.offset.x), y - i64::from(self.0.offset.y));
        Area::from(self.size()).contains(x, y).then(|| self.0.texels.view().pixel(stored).unwrap_or_default())
    }

    /// A copy of its pixels, untrimmed.
    pub fn to_image(&self) -> Image {
        let mut image = Image::new(self.size(), Color::TRANSPARENT);
        let (stored, offset) = (self.0.texels.view(), self.0.offset);
        for (y, row) in stored.rows_of(stored.size().into()).enumerate() {
            image.row_mut(offset.y as usize + y)[offset.x as usize..][..row.len()].copy_from_slice(row);
        }
        image
    }

    #[inline]
    pub(crate) fn texels(&self) -> &Texels {
        &self.0.texels
    }

    #[inline]
    pub(crate) fn half_pivot(&self) -> Option<HalfPoint> {
        self.0.pivot
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut cell = f.debug_struct("Cell");
        cell.field("size", &format_args!("{}", self.size()))
            .field("visible", &format_args!("{}", self.trimmed_bounds()));
        cell.field("pivot", &self.pivot()).finish_non_exhaustive()
    }
}
