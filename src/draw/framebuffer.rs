//! The picture being drawn, with its clip and its camera.

use super::layer::Layer;
use super::outline::OutlineScratch;
use super::shape::PathScratch;
use super::sorted::ListScratch;
use super::text::TextScratch;
use crate::color::Color;
use crate::geometry::{Area, FAR, Position, Rect, Size};
use crate::image::{Image, ImageView};
use crate::raster::{Blend, Paint, Shade, SimdLevel, Square, Target};
use crate::sprite::Sprite;
use std::fmt;

/// A picture to draw on: the screen, or an off-screen one that can become a [`Cell`](crate::Cell).
///
/// Drawing is clipped and cannot fail.
///
/// ```
/// use celblit::{Color, Framebuffer, Size};
/// let mut screen = Framebuffer::opaque(Size::SCREEN);
/// screen.clear(Color::hex(0x101521));
/// screen.clipped((0, 0, 320, 360), |left| left.fill_rect((300, 100, 40, 40), Color::WHITE));
/// assert_eq!(screen.pixel((319, 100)), Some(Color::WHITE));
/// assert_eq!(screen.pixel((320, 100)), Some(Color::hex(0x101521)));
/// ```
#[derive(Clone)]
pub struct Framebuffer {
    pub(super) target: Target,
    /// In pixels of the target, and inside it.
    pub(super) clip: Area,
    /// The caller's coordinates of the target's top-left pixel.
    pub(super) camera: (i64, i64),
    pub(super) list: ListScratch,
    pub(super) spare_layers: Vec<Layer>,
    pub(super) spare_pictures: Vec<Vec<Color>>,
    pub(super) text_scratch: TextScratch,
    pub(super) outline_scratch: Option<Box<OutlineScratch>>,
    pub(super) light_map: Option<Box<Framebuffer>>,
    pub(super) path_scratch: PathScratch,
}

impl Framebuffer {
    /// A black framebuffer that stays opaque, as the screen does: whatever replaces its pixels is stored over black.
    pub fn opaque(size: impl Into<Size>) -> Self {
        Self::on(Target::new(size.into(), true))
    }

    /// A transparent framebuffer, for layers and for making cells.
    pub fn transparent(size: impl Into<Size>) -> Self {
        Self::on(Target::new(size.into(), false))
    }

    fn on(target: Target) -> Self {
        Self {
            clip: target.size().into(),
            camera: (0, 0),
            target,
            text_scratch: TextScratch::default(),
            outline_scratch: None,
            light_map: None,
            path_scratch: PathScratch::default(),
            list: ListScratch::default(),
            spare_layers: Vec::new(),
            spare_pictures: Vec::new(),
        }
    }

    /// The same framebuffer, drawing with other instructions, or with the scalar reference if the CPU lacks them.
    #[must_use]
    pub fn with_simd_level(mut self, level: SimdLevel) -> Self {
        self.target.set_level(level);
        self
    }

    /// Its width and height.
    pub fn size(&self) -> Size {
        self.target.size()
    }

    /// Sets every pixel within the clip to `color`.
    pub fn clear(&mut self, color: Color) {
        self.target.fill(self.clip, color, Blend::Replace);
    }

    /// Blends `color` over a rectangle.
    pub fn fill_rect(&mut self, rect: impl Into<Rect>, color: Color) {
        self.fill_area(rect.into().into(), color, Blend::Over);
    }

    /// Draws a [`Sprite`] or a `&Cell`, with its pivot, or else its top-left corner, at `position`.
    #[inline(always)]
    pub fn draw<'a>(&mut self, sprite: impl Into<Sprite<'a>>, position: impl Position) {
        let (sprite, Some(at)) = (sprite.into(), self.locate(position)) else { return };
        if let Some(blit) = sprite.unscaled(at).filter(|_| !self.target.is_reference()) {
            self.target.draw_unscaled(blit, sprite.paint(), &self.clip);
        } else {
            // A copy made here spares the short way from storing the sprite.
            self.place(&Sprite { cell: sprite.cell, ..sprite }, at);
        }
    }

    #[inline(never)]
    fn place(&mut self, sprite: &Sprite<'_>, at: (i64, i64)) {
        if let Some(blit) = sprite.place(at) {
            self.target.draw(&blit, self.clip);
        }
    }

    /// The colour at a position, unless that is outside the framebuffer.
    pub fn pixel(&self, position: impl Position) -> Option<Color> {
        self.target.pixel(self.locate(position)?)
    }

    /// Replaces one pixel, if it is within the clip.
    pub fn set_pixel(&mut self, position: impl Position, color: Color) {
        if let Some(at) = position.to_pixel() {
            self.fill_area(Area::new(at, (1, 1)), color, Blend::Replace);
        }
    }

    /// Runs `draw` with drawing confined to `rect`, within any clip that is already set.
    pub fn clipped<R>(&mut self, rect: impl Into<Rect>, draw: impl FnOnce(&mut Self) -> R) -> R {
        let inner = self.visible_part(rect.into().into());
        let outer = std::mem::replace(&mut self.clip, if inner.is_empty() { Area::default() } else { inner });
        let result = draw(self);
        self.clip = outer;
        result
    }

    /// The part that drawing can reach, in the coordinates that `draw` takes: skip whatever is outside it.
    pub fn visible_rect(&self) -> Rect {
        self.visible_area().to_rect()
    }

    /// All the pixels, row by row.
    pub fn pixels(&self) -> &[Color] {
        self.target.view().pixels()
    }

    /// All the pixels as R, G, B, A bytes.
    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(self.pixels())
    }

    /// Lends all the pixels to `edit`, whatever the clip. On an opaque framebuffer they are then put over black.
    pub fn edit_pixels<R>(&mut self, edit: impl FnOnce(&mut [Color]) -> R) -> R {
        let result = edit(self.target.pixels_mut());
        self.target.flatten();
        result
    }

    /// [`Framebuffer::edit_pixels`] with R, G, B, A bytes.
    pub fn edit_bytes<R>(&mut self, edit: impl FnOnce(&mut [u8]) -> R) -> R {
        self.edit_pixels(|pixels| edit(bytemuck::cast_slice_mut(pixels)))
    }

    /// A copy of the picture.
    pub fn to_image(&self) -> Image {
        self.target.view().to_image()
    }

    /// Starts a game's `draw`: opaque black, with no clip or camera.
    pub(crate) fn begin_frame(&mut self) {
        (self.clip, self.camera) = (self.size().into(), (0, 0));
        self.clear(Color::BLACK);
    }

    /// Ends a game's `draw`.
    pub(crate) fn end_frame(&mut self) {
        self.target.settle();
    }

    /// Spares a waiting clear if `covers` says that what is drawn next paints all of the given area opaquely.
    pub(crate) fn skip_clear_if(&mut self, covers: impl FnOnce(Area) -> bool) {
        if self.target.awaits_clear() && self.clip == self.size().into() && covers(self.visible_area()) {
            self.target.skip_clear();
        }
    }

    /// The caller's coordinates of the top-left pixel.
    pub(crate) fn camera(&self) -> (i64, i64) {
        self.camera
    }

    /// Runs `draw` with `corner` at the top-left pixel, in place of any camera that is already set.
    pub(crate) fn with_camera_at<R>(&mut self, corner: (i64, i64), draw: impl FnOnce(&mut Self) -> R) -> R {
        let outer = std::mem::replace(&mut self.camera, (corner.0.clamp(-FAR, FAR), corner.1.clamp(-FAR, FAR)));
        let result = draw(self);
        self.camera = outer;
        result
    }

    /// The clip, in the caller's coordinates.
    pub(crate) fn visible_area(&self) -> Area {
        self.clip.moved(self.camera)
    }

    /// Blends one colour onto an area given in the caller's coordinates.
    #[inline(always)]
    pub(crate) fn fill_area(&mut self, area: Area, color: Color, blend: Blend) {
        self.target.fill(self.visible_part(area), color, blend);
    }

    /// The same for the square of each item.
    #[inline(always)]
    pub(crate) fn fill_squares<T>(&mut self, items: &[T], square: impl Fn(&T) -> Option<Square>, blend: Blend) {
        let (x, y) = self.camera;
        let moved = move |item: &T| square(item).map(|it| Square { corner: (it.corner.0 - x, it.corner.1 - y), ..it });
        self.target.fill_squares(items, moved, self.clip, blend);
    }

    /// Blends a row of colours from `start`, in the caller's coordinates, rightwards.
    pub(crate) fn blend_row(&mut self, start: (i64, i64), row: &[Color], blend: Blend) {
        self.blend_rows(
            start,
            ImageView::new(Size::new(row.len() as u32, 1), row),
            Paint { shade: Shade::NONE, blend },
        );
    }

    /// Shades and blends a picture, with its top-left pixel at `corner` in the caller's coordinates.
    pub(crate) fn blend_rows(&mut self, corner: (i64, i64), picture: ImageView<'_>, paint: Paint) {
        self.target.blend_picture(picture, (corner.0 - self.camera.0, corner.1 - self.camera.1), paint, self.clip);
    }

    /// The pixel of the target that a position falls on.
    #[inline]
    pub(super) fn locate(&self, position: impl Position) -> Option<(i64, i64)> {
        position.to_pixel().map(|(x, y)| (x - self.camera.0, y - self.camera.1))
    }

    /// The pixels of the target that an area in the caller's coordinates may change.
    #[inline(always)]
    pub(super) fn visible_part(&self, area: Area) -> Area {
        area.moved((-self.camera.0, -self.camera.1)).intersect(self.clip)
    }
}

impl<'a> From<&'a Framebuffer> for ImageView<'a> {
    fn from(framebuffer: &'a Framebuffer) -> Self {
        framebuffer.target.view()
    }
}

impl fmt::Debug for Framebuffer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Framebuffer {}", self.size())
    }
}
