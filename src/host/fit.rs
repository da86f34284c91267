//! Where a picture goes on a display, and enlarging parts of it into the display's memory.
//!
//! At a whole scale each pixel becomes a square. At any other, copying the nearest pixel would make some columns wider
//! than others, which shimmers as the picture scrolls. So a display pixel that straddles two of the picture's mixes
//! them by how much of it each covers, and all others keep their exact colour.

use super::Fit;
use crate::color::Color;
use crate::error::Result;
use crate::geometry::{Area, Point, Rect, Size};
use crate::image::ImageView;
use crate::raster::{PixelFormat, Surface, Viewport};
use std::ops::Range;

/// The place of a picture on a display.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Layout {
    /// The part of the picture that shows. That is all of it, unless the display is too small for [`Fit::Whole`].
    pub source: Size,
    /// The part of the display that it covers. The rest is for black bars.
    pub bounds: Rect,
    pub display: Size,
}

impl Layout {
    pub fn new(picture: Size, display: Size, fit: Fit) -> Self {
        if fit == Fit::Whole || picture.is_empty() || display.is_empty() {
            let viewport = Viewport::fit(picture, display);
            let (bounds, scale) = (viewport.bounds(), viewport.scale());
            return Self { source: Size::new(bounds.width / scale, bounds.height / scale), bounds, display };
        }
        let scaled = |side: u32, to: u32, from: u32| {
            let nearest = (u64::from(side) * u64::from(to) + u64::from(from / 2)) / u64::from(from);
            nearest.clamp(1, u32::MAX.into()) as u32
        };
        let width = scaled(picture.width, display.height, picture.height).min(display.width);
        let height = scaled(picture.height, display.width, picture.width).min(display.height);
        let (x, y) = ((display.width - width) / 2, (display.height - height) / 2);
        Self { source: picture, bounds: Rect::new(x as i32, y as i32, width, height), display }
    }

    /// Display pixels along the side of each pixel of the picture, if that is a whole number.
    pub fn whole_scale(self) -> Option<u32> {
        let scale = self.bounds.width.checked_div(self.source.width)?;
        (self.bounds.size() == Size::new(self.source.width * scale, self.source.height * scale)).then_some(scale)
    }

    /// The parts of the display around the picture.
    #[cfg_attr(target_os = "macos", allow(dead_code, reason = "minifb sends the whole window there"))]
    pub fn bars(self) -> impl Iterator<Item = Rect> {
        let (all, inner) = (Area::from(self.display), Area::from(self.bounds));
        let [above, below] = [Area { bottom: inner.top, ..all }, Area { top: inner.bottom, ..all }];
        let left = Area { left: 0, right: inner.left, ..inner };
        let right = Area { left: inner.right, right: all.right, ..inner };
        [above, below, left, right].into_iter().filter(|bar| !bar.is_empty()).map(Area::to_rect)
    }

    /// The pixel of the picture under the middle of a display pixel; `None` on the bars.
    pub fn to_picture(self, at: Point) -> Option<Point> {
        let along = |offset: i32, source: u32, shown: u32| {
            ((2 * i64::from(offset) + 1) * i64::from(source) / (2 * i64::from(shown))) as i32
        };
        self.bounds.contains(at).then(|| {
            Point::new(
                along(at.x - self.bounds.x, self.source.width, self.bounds.width),
                along(at.y - self.bounds.y, self.source.height, self.bounds.height),
            )
        })
    }

    /// The part of `rect` that shows, and the display pixels that it colours.
    pub fn place(self, rect: Rect) -> Option<(Rect, Rect)> {
        let rect = rect.intersection(self.source)?;
        let reach = |range: Range<i64>, source: u32, shown: u32| {
            let (source, shown) = (i64::from(source), i64::from(shown));
            range.start * shown / source..(range.end * shown + source - 1) / source
        };
        let columns = reach(Area::from(rect).columns(), self.source.width, self.bounds.width);
        let rows = reach(Area::from(rect).rows(), self.source.height, self.bounds.height);
        let area = Area { left: columns.start, top: rows.start, right: columns.end, bottom: rows.end };
        Some((rect, area.to_rect().moved(self.bounds.corner())))
    }
}

/// Memory that holds a whole display's pixels, in rows `stride` bytes apart.
pub(crate) struct Canvas<'a> {
    pub bytes: &'a mut [u8],
    pub stride: usize,
    pub format: PixelFormat,
}

impl Canvas<'_> {
    /// Writes `picture` over `rect`, whose size is a whole multiple of the picture's.
    pub fn write(&mut self, picture: ImageView<'_>, rect: Rect) -> Result<()> {
        let start = rect.y as usize * self.stride + rect.x as usize * self.format.bytes_per_pixel();
        let bytes = self.bytes.get_mut(start..).unwrap_or_default();
        Surface::with_stride(bytes, rect.size(), self.format, self.stride)?.present(picture);
        Ok(())
    }
}

/// Enlarges parts of pictures. It holds only scratch space, so that a steady frame allocates nothing.
#[derive(Default)]
pub(crate) struct Enlarger {
    /// The pixels on their way to the canvas: a part of the picture, or one mixed row.
    pixels: Vec<Color>,
    columns: Vec<Tap>,
    /// Two rows of the picture, stretched to the display's width, each with its number.
    stretched: [(usize, Vec<Color>); 2],
}

impl Enlarger {
    /// Paints the display pixels that `rect` of the picture colours, and returns them. It leaves the bars alone.
    pub fn paint(
        &mut self,
        picture: ImageView<'_>,
        rect: Rect,
        layout: Layout,
        canvas: &mut Canvas<'_>,
    ) -> Result<Option<Rect>> {
        let Some((rect, target)) = layout.place(rect) else { return Ok(None) };
        match layout.whole_scale() {
            Some(_) => canvas.write(self.cut(picture, rect), target)?,
            None => self.paint_mixed(picture, layout, target, canvas)?,
        }
        Ok(Some(target))
    }

    /// The pixels of `rect` with no gaps between their rows, which only needs a copy if it is narrower than the picture.
    pub fn cut<'a>(&'a mut self, picture: ImageView<'a>, rect: Rect) -> ImageView<'a> {
        if rect.width == picture.size().width {
            let start = rect.y as usize * rect.width as usize;
            return ImageView::new(rect.size(), &picture.pixels()[start..][..rect.size().buffer_len()]);
        }
        self.pixels.clear();
        picture.rows_of(rect).for_each(|row| self.pixels.extend_from_slice(row));
        ImageView::new(rect.size(), &self.pixels)
    }

    fn paint_mixed(
        &mut self,
        picture: ImageView<'_>,
        Layout { source, bounds, .. }: Layout,
        target: Rect,
        canvas: &mut Canvas<'_>,
    ) -> Result<()> {
        self.columns.clear();
        self.columns.extend((target.x..target.right()).map(|x| Tap::new(x - bounds.x, source.width, bounds.width)));
        self.stretched.iter_mut().for_each(|(number, _)| *number = usize::MAX);
        for y in target.y..target.bottom() {
            let tap = Tap::new(y - bounds.y, source.height, bounds.height);
            // The two rows are the same or neighbours, so even rows can keep one slot and odd rows the other.
            for wanted in [tap.first, tap.second] {
                let (number, stretched) = &mut self.stretched[wanted % 2];
                if std::mem::replace(number, wanted) != wanted {
                    let row = picture.row(wanted);
                    stretched.clear();
                    stretched.extend(self.columns.iter().map(|tap| tap.mix(row[tap.first], row[tap.second])));
                }
            }
            let mut row = &self.stretched[tap.first % 2].1;
            if tap.second != tap.first {
                self.pixels.clear();
                self.pixels.extend(row.iter().zip(&self.stretched[tap.second % 2].1).map(|(&a, &b)| tap.mix(a, b)));
                row = &self.pixels;
            }
            let line = Rect { y, height: 1, ..target };
            canvas.write(ImageView::new(line.size(), row), line)?;
        }
        Ok(())
    }
}

/// The one or two columns of the picture that make a column of the display, or likewise for rows.
#[derive(Clone, Copy)]
struct Tap {
    first: usize,
    second: usize,
    /// The share of `second`, in 256ths.
    weight: u32,
}

impl Tap {
    /// The tap of display pixel `index`, where `source` pixels of the picture span `shown` of the display.
    fn new(index: i32, source: u32, shown: u32) -> Self {
        // In these units a pixel of the picture is `2 * shown` long, and a display pixel `2 * source`. A picture that
        // is being shrunk is sampled over just one pixel's length, in the middle, so that two taps always suffice.
        let (pixel, length) = (2 * u64::from(shown), 2 * u64::from(source.min(shown)));
        let start = (2 * index as u64 + 1) * u64::from(source) - length / 2;
        let overhang = (start % pixel + length).saturating_sub(pixel);
        let first = (start / pixel) as usize;
        Self {
            first,
            second: first + usize::from(overhang > 0),
            weight: ((overhang * 256 + length / 2) / length) as u32,
        }
    }

    #[inline(always)]
    fn mix(self, first: Color, second: Color) -> Color {
        // Alternate channels are mixed two at a time, each in 16 bits of its own.
        const PAIR: u32 = 0x00ff_00ff;
        let pair = |a: u32, b: u32| (a & PAIR) * (256 - self.weight) + (b & PAIR) * self.weight + 0x0080_0080;
        let (first, second): (u32, u32) = (bytemuck::must_cast(first), bytemuck::must_cast(second));
        bytemuck::must_cast(pair(first, second) >> 8 & PAIR | pair(first >> 8, second >> 8) & !PAIR)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Image, Rng};

    fn paint(picture: &Image, rect: Rect, layout: Layout, display: &mut Image) {
        let (bytes, stride) = (bytemuck::cast_slice_mut(display.pixels_mut()), 4 * layout.display.width as usize);
        let mut canvas = Canvas { bytes, stride, format: PixelFormat::Rgba8888 };
        Enlarger::default().paint(picture.view(), rect, layout, &mut canvas).unwrap();
    }

    fn shown(picture: &Image, layout: Layout) -> Image {
        let mut display = Image::new(layout.display, Color::BLACK);
        paint(picture, picture.size().into(), layout, &mut display);
        display
    }

    #[test]
    fn filling_keeps_the_shape_and_touches_two_edges() {
        let fill = |display: (u32, u32)| Layout::new(Size::SCREEN, display.into(), Fit::Fill);
        assert_eq!(fill((1600, 900)).bounds, Rect::new(0, 0, 1600, 900));
        assert_eq!(fill((1024, 768)).bounds, Rect::new(0, 96, 1024, 576));
        assert_eq!(fill((2560, 900)).bounds, Rect::new(480, 0, 1600, 900));
        assert_eq!(fill((480, 320)).bounds, Rect::new(0, 25, 480, 270));
        assert_eq!([(1920, 1200), (1600, 900), (0, 0)].map(|size| fill(size).whole_scale()), [Some(3), None, None]);
        let under = [(0, 95), (0, 96), (1023, 671)].map(|at| fill((1024, 768)).to_picture(at.into()));
        assert_eq!(under, [None, Some(Point::ZERO), Some(Point::new(639, 359))]);
    }

    #[test]
    fn only_pixels_on_a_border_are_mixed_and_by_their_shares() {
        let grey = |level: u8| Color::rgb(level, level, level);
        let levels = |from: &[u8], to: u32, turned: bool| {
            let size = |long: u32| if turned { Size::new(1, long) } else { Size::new(long, 1) };
            let picture =
                Image::from_pixels(size(from.len() as u32), from.iter().copied().map(grey).collect()).unwrap();
            let layout = Layout { source: picture.size(), bounds: size(to).into(), display: size(to) };
            shown(&picture, layout).pixels().to_vec()
        };
        for turned in [false, true] {
            assert_eq!(levels(&[0, 200], 5, turned), [0, 0, 100, 200, 200].map(grey));
            assert_eq!(levels(&[0, 200, 0, 200], 5, turned), [0, 150, 100, 50, 200].map(grey));
            assert_eq!(levels(&[0, 200, 255, 255], 2, turned), [100, 255].map(grey));
        }
    }

    #[test]
    fn painting_a_changed_part_gives_the_same_as_painting_all() {
        let mut rng = Rng::new(3);
        for round in 0..300 {
            let mut picture = Image::new((rng.range(1..20_u32), rng.range(1..12_u32)), Color::BLACK);
            picture.pixels_mut().fill_with(|| Color::hex(rng.next_u32() >> 8));
            let (size, fit) = (picture.size(), [Fit::Whole, Fit::Fill][round % 2]);
            let layout = Layout::new(size, Size::new(rng.range(0..60), rng.range(0..40)), fit);
            let mut display = shown(&picture, layout);

            let (x, y) = (rng.range(0..size.width), rng.range(0..size.height));
            let rect = Rect::from((x, y, rng.range(1..=size.width - x), rng.range(1..=size.height - y)));
            picture.rows_of_mut(rect).for_each(|row| row.fill(Color::WHITE));
            paint(&picture, rect, layout, &mut display);
            assert_eq!(display, shown(&picture, layout), "{rect} of {layout:?}");
            if fit == Fit::Whole {
                Surface::new(display.pixels_mut(), layout.display, PixelFormat::Rgba8888).unwrap().present(&picture);
                assert_eq!(display, shown(&picture, layout), "{layout:?}");
            }
        }
    }
}
