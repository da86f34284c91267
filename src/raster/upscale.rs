//! Showing a picture at a whole scale, between bars, in somebody else's buffer.

use super::SimdLevel;
use super::kernels::Kernels;
use crate::color::Color;
use crate::error::{Error, Result};
use crate::geometry::{Area, Point, Position, Rect, Size};
use crate::image::ImageView;

/// How a [`Surface`] stores a pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PixelFormat {
    /// `0x00RRGGBB` in a native-endian `u32`: minifb, softbuffer and most Linux framebuffers.
    Xrgb8888,
    /// The bytes R, G, B, A: a browser canvas.
    Rgba8888,
    /// The top 5, 6 and 5 bits of red, green and blue, low byte first: 16-bit Linux framebuffers.
    Rgb565Le,
    /// The top 5, 6 and 5 bits of red, green and blue, high byte first: most SPI displays.
    Rgb565Be,
}

impl PixelFormat {
    /// The bytes that one pixel takes.
    pub const fn bytes_per_pixel(self) -> usize {
        match self {
            Self::Xrgb8888 | Self::Rgba8888 => 4,
            Self::Rgb565Le | Self::Rgb565Be => 2,
        }
    }
}

/// Where a picture sits on a display: at the largest whole scale that fits, centred between bars. A display that is
/// too small shows the top-left part at 1×.
///
/// ```
/// use celblit::{Point, Size, Viewport};
/// let viewport = Viewport::fit(Size::SCREEN, (1366, 768));
/// assert_eq!((viewport.scale(), viewport.bounds().corner()), (2, Point::new(43, 24)));
/// assert_eq!(viewport.to_picture((1322, 743)), Some(Point::new(639, 359)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    scale: u32,
    rect: Rect,
}

impl Viewport {
    /// Fits a picture on a display.
    pub fn fit(picture: impl Into<Size>, display: impl Into<Size>) -> Self {
        let (picture, display) = (picture.into(), display.into());
        let scale = (display.width / picture.width.max(1)).min(display.height / picture.height.max(1)).max(1);
        let (width, height) =
            ((picture.width * scale).min(display.width), (picture.height * scale).min(display.height));
        let (x, y) = ((display.width - width) / 2, (display.height - height) / 2);
        Self { scale, rect: Rect::new(x as i32, y as i32, width, height) }
    }

    /// Display pixels for each pixel of the picture, along one side.
    pub fn scale(self) -> u32 {
        self.scale
    }

    /// The part of the display that the picture covers.
    pub fn bounds(self) -> Rect {
        self.rect
    }

    /// The pixel of the picture under a display position, such as the mouse; `None` on the bars.
    pub fn to_picture(self, position: impl Position) -> Option<Point> {
        let ((x, y), area) = (position.to_pixel()?, Area::from(self.rect));
        let scale = i64::from(self.scale);
        area.contains(x, y).then(|| ((x - area.left) / scale, (y - area.top) / scale).into())
    }
}

/// A buffer of the caller's to show pictures in: a window's, a Linux framebuffer's or an LCD's.
///
/// ```
/// use celblit::{Color, Framebuffer, PixelFormat, Size, Surface};
/// let mut screen = Framebuffer::opaque(Size::SCREEN);
/// screen.clear(Color::hex(0x336699));
/// let mut window = vec![0_u32; 1280 * 720];
/// Surface::new(&mut window, (1280, 720), PixelFormat::Xrgb8888)?.present(&screen);
/// assert_eq!(window[0], 0x336699);
/// # Ok::<(), celblit::Error>(())
/// ```
pub struct Surface<'a> {
    bytes: &'a mut [u8],
    size: Size,
    stride: usize,
    format: PixelFormat,
    bars: Color,
    kernels: Option<&'static dyn Kernels>,
}

impl<'a> Surface<'a> {
    /// A surface whose rows follow each other with no gap. It is an error if the buffer is too short.
    pub fn new<T: bytemuck::Pod>(buffer: &'a mut [T], size: impl Into<Size>, format: PixelFormat) -> Result<Self> {
        let size = size.into();
        Self::with_stride(buffer, size, format, (size.width as usize).saturating_mul(format.bytes_per_pixel()))
    }

    /// A surface whose rows start `stride` bytes apart. The bytes between rows are never written.
    pub fn with_stride<T: bytemuck::Pod>(
        buffer: &'a mut [T],
        size: impl Into<Size>,
        format: PixelFormat,
        stride: usize,
    ) -> Result<Self> {
        let (bytes, size): (&mut [u8], Size) = (bytemuck::cast_slice_mut(buffer), size.into());
        let row = u128::from(size.width) * format.bytes_per_pixel() as u128;
        if (stride as u128) < row {
            return Err(Error::invalid(format!(
                "a row of a {size} surface takes {row} bytes, but the stride is {stride}"
            ))
            .with_cure("give the stride in bytes, not pixels"));
        }
        let needed = if size.is_empty() { 0 } else { stride as u128 * u128::from(size.height - 1) + row };
        if (bytes.len() as u128) < needed {
            return Err(Error::invalid(format!(
                "a {size} surface takes {needed} bytes, but the buffer has {}",
                bytes.len()
            )));
        }
        Ok(Self { bytes, size, stride, format, bars: Color::BLACK, kernels: SimdLevel::current().kernels() })
    }

    /// The colour of the bars; black at first.
    #[must_use]
    pub fn with_bars(self, bars: Color) -> Self {
        Self { bars, ..self }
    }

    /// Writes a framebuffer or an image, and the bars around it, and tells where it went. Only
    /// [`PixelFormat::Rgba8888`] keeps alpha; the other formats ignore it.
    pub fn present<'p>(&mut self, picture: impl Into<ImageView<'p>>) -> Viewport {
        let picture = picture.into();
        let viewport = Viewport::fit(picture.size(), self.size);
        let rgb565 = |c: Color| u16::from(c.r >> 3) << 11 | u16::from(c.g >> 2) << 5 | u16::from(c.b >> 3);
        match self.format {
            PixelFormat::Xrgb8888 => {
                self.write(picture, viewport, |c| u32::from_be_bytes([0, c.r, c.g, c.b]).to_ne_bytes())
            }
            PixelFormat::Rgba8888 => self.write(picture, viewport, |c| [c.r, c.g, c.b, c.a]),
            PixelFormat::Rgb565Le => self.write(picture, viewport, |c| rgb565(c).to_le_bytes()),
            PixelFormat::Rgb565Be => self.write(picture, viewport, |c| rgb565(c).to_be_bytes()),
        }
        viewport
    }

    fn write<const N: usize>(&mut self, picture: ImageView<'_>, viewport: Viewport, encode: impl Fn(Color) -> [u8; N]) {
        if self.size.is_empty() {
            return;
        }
        let (area, scale, stride) = (Area::from(viewport.rect), viewport.scale as usize, self.stride);
        let (left, right, top) = (area.left as usize, area.right as usize, area.top as usize);
        for (y, row) in (0..self.size.height).zip(self.bytes.chunks_mut(stride)) {
            let row = &mut row.as_chunks_mut().0[..self.size.width as usize];
            let gap = if area.rows().contains(&y.into()) { left..right } else { 0..0 };
            row[..gap.start].fill(encode(self.bars));
            row[gap.end..].fill(encode(self.bars));
        }
        if area.is_empty() {
            return;
        }
        let xrgb = self.format == PixelFormat::Xrgb8888;
        for y in 0..area.height() as usize / scale {
            let row = &picture.row(y)[..(right - left) / scale];
            let block = &mut self.bytes[(top + y * scale) * stride + left * N..];
            let kernels = self.kernels.filter(|_| N == 4);
            let done = kernels.map_or(0, |kernels| kernels.enlarge_row(row, block, stride, scale, xrgb));
            let rest = done * scale * N..row.len() * scale * N;
            let runs = block[rest.clone()].as_chunks_mut().0.chunks_exact_mut(scale);
            runs.zip(&row[done..]).for_each(|(run, &color)| run.fill(encode(color)));
            (1..scale).for_each(|copy| block.copy_within(rest.clone(), copy * stride + rest.start));
        }
    }
}

impl std::fmt::Debug for Surface<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Surface {} {:?}", self.size, self.format)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Image, Rng};

    fn encoded(format: PixelFormat, color: Color) -> Vec<u8> {
        let [r, g, b] = [color.r, color.g, color.b].map(u32::from);
        let short = (r / 8 * 2048 + g / 4 * 32 + b / 8) as u16;
        match format {
            PixelFormat::Xrgb8888 => (r * 65536 + g * 256 + b).to_ne_bytes().into(),
            PixelFormat::Rgba8888 => vec![color.r, color.g, color.b, color.a],
            PixelFormat::Rgb565Le => short.to_le_bytes().into(),
            PixelFormat::Rgb565Be => short.to_be_bytes().into(),
        }
    }

    #[test]
    fn every_level_format_scale_and_stride_gives_squares_between_bars() {
        use PixelFormat::*;
        let (mut rng, bars) = (Rng::new(1), Color::hex(0x8040c0));
        for round in 0..240_u32 {
            let (format, scale) = ([Xrgb8888, Rgba8888, Rgb565Le, Rgb565Be][round as usize % 4], round / 4 % 9);
            let mut picture = Image::new((rng.range(0..52_u32), rng.range(0..4_u32)), bars);
            picture.pixels_mut().fill_with(|| bytemuck::cast(rng.next_u32()));
            let Size { width, height } = picture.size();
            let display = Size::new(width * scale + rng.range(0..12_u32), height * scale + rng.range(0..4_u32));
            let depth = format.bytes_per_pixel();
            let stride = display.width as usize * depth + rng.range(0..7_usize);

            let viewport = Viewport::fit(picture.size(), display);
            let mut expected = vec![0xaa_u8; stride * display.height as usize];
            for (x, y) in (0..display.height as usize).flat_map(|y| (0..display.width as usize).map(move |x| (x, y))) {
                let color = viewport.to_picture((x, y)).map_or(bars, |at| picture.pixel(at).unwrap());
                expected[y * stride + x * depth..][..depth].copy_from_slice(&encoded(format, color));
            }
            for level in SimdLevel::available() {
                let mut bytes = vec![0xaa_u8; expected.len()];
                let surface = Surface::with_stride(&mut bytes, display, format, stride).unwrap().with_bars(bars);
                Surface { kernels: level.kernels(), ..surface }.present(&picture);
                assert_eq!(bytes, expected, "{level} {format:?} {picture:?} on {display}");
            }
        }
    }

    #[test]
    fn a_short_buffer_or_stride_is_refused() {
        let error = Surface::new(&mut [0_u32; 3], (2, 2), PixelFormat::Xrgb8888).unwrap_err();
        assert_eq!(error.to_string(), "a 2x2 surface takes 16 bytes, but the buffer has 12");
        let error = Surface::with_stride(&mut [0_u32; 9], (2, 2), PixelFormat::Xrgb8888, 2).unwrap_err();
        assert!(error.to_string().contains("in bytes, not pixels"));
    }
}
