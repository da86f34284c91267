//! Plain pictures: owned, and borrowed.

use crate::color::Color;
use crate::error::{Error, Result};
use crate::geometry::{Area, Position, Rect, Size};
use std::fmt;

/// A picture: rows of straight RGBA8 pixels from the top, with no padding.
///
/// ```
/// use celblit::{Color, Image};
/// let image = Image::from_pixels((2, 1), vec![Color::BLACK, Color::WHITE])?;
/// assert_eq!(image.pixel((1, 0)), Some(Color::WHITE));
/// # Ok::<(), celblit::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    size: Size,
    pixels: Vec<Color>,
}

/// The pixels of an [`Image`] or a [`Framebuffer`](crate::Framebuffer), borrowed. A reference to either converts
/// into one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ImageView<'a> {
    size: Size,
    pixels: &'a [Color],
}

impl Image {
    /// A picture of one colour.
    pub fn new(size: impl Into<Size>, color: Color) -> Self {
        let size = size.into();
        Self { size, pixels: vec![color; size.buffer_len()] }
    }

    /// A picture from its pixels, row by row. It is an error if their number does not match the size.
    pub fn from_pixels(size: impl Into<Size>, pixels: Vec<Color>) -> Result<Self> {
        let size = size.into();
        if pixels.len() != size.buffer_len() {
            let cause = format!("a {size} image has {} pixels, but {} were given", size.pixel_count(), pixels.len());
            return Err(Error::invalid(cause));
        }
        Ok(Self { size, pixels })
    }

    /// A picture from R, G, B, A bytes with straight alpha, row by row, as other renderers and libraries give them.
    /// It is an error if their number does not match the size.
    ///
    /// ```
    /// use celblit::{Color, Image};
    /// let image = Image::from_rgba((2, 1), [255, 0, 0, 255, 0, 0, 255, 128])?;
    /// assert_eq!(image.pixel((1, 0)), Some(Color::rgba(0, 0, 255, 128)));
    /// # Ok::<(), celblit::Error>(())
    /// ```
    pub fn from_rgba(size: impl Into<Size>, bytes: impl AsRef<[u8]>) -> Result<Self> {
        let (size, bytes) = (size.into(), bytes.as_ref());
        let needed = 4 * u128::from(size.pixel_count());
        if bytes.len() as u128 != needed {
            return Err(Error::invalid(format!("a {size} image has {needed} bytes, but {} were given", bytes.len()))
                .with_cure("give R, G, B and A for each pixel, with no padding after a row"));
        }
        Ok(Self { size, pixels: bytemuck::cast_slice(bytes).to_vec() })
    }

    /// Its width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The colour at a position, unless that is outside.
    pub fn pixel(&self, position: impl Position) -> Option<Color> {
        self.view().pixel(position)
    }

    /// All the pixels, row by row.
    pub fn pixels(&self) -> &[Color] {
        &self.pixels
    }

    /// All the pixels, to change.
    pub fn pixels_mut(&mut self) -> &mut [Color] {
        &mut self.pixels
    }

    /// All the pixels as R, G, B, A bytes.
    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.pixels)
    }

    /// A copy of one rectangle. It is an error if that reaches outside.
    pub fn crop(&self, rect: impl Into<Rect>) -> Result<Self> {
        self.view().crop(rect.into())
    }

    /// Makes every pixel with the red, green and blue of `key` transparent, whatever its alpha.
    pub(crate) fn apply_color_key(&mut self, key: Color) {
        for pixel in &mut self.pixels {
            if pixel.with_alpha(key.a) == key {
                *pixel = Color::TRANSPARENT;
            }
        }
    }

    pub(crate) fn view(&self) -> ImageView<'_> {
        ImageView::new(self.size, &self.pixels)
    }

    pub(crate) fn row_mut(&mut self, y: usize) -> &mut [Color] {
        let width = self.size.width as usize;
        &mut self.pixels[y * width..][..width]
    }

    /// The rows of `rect`, which must be inside.
    pub(crate) fn rows_of_mut(&mut self, rect: Rect) -> impl Iterator<Item = &mut [Color]> {
        let rows = self.pixels.chunks_exact_mut(self.size.width.max(1) as usize).skip(rect.y as usize);
        rows.take(rect.height as usize).map(move |row| &mut row[rect.x as usize..][..rect.width as usize])
    }
}

impl<'a> ImageView<'a> {
    pub(crate) fn new(size: Size, pixels: &'a [Color]) -> Self {
        debug_assert_eq!(pixels.len(), size.buffer_len());
        Self { size, pixels }
    }

    /// Its width and height.
    pub fn size(self) -> Size {
        self.size
    }

    /// All the pixels, row by row.
    pub fn pixels(self) -> &'a [Color] {
        self.pixels
    }

    pub(crate) fn pixel(self, position: impl Position) -> Option<Color> {
        let (x, y) = position.to_pixel()?;
        Area::from(self.size).contains(x, y).then(|| self.row(y as usize)[x as usize])
    }

    pub(crate) fn row(self, y: usize) -> &'a [Color] {
        let width = self.size.width as usize;
        &self.pixels[y * width..][..width]
    }

    /// The rows of `rect`, which must be inside.
    pub(crate) fn rows_of(
        self,
        rect: Rect,
    ) -> impl DoubleEndedIterator<Item = &'a [Color]> + ExactSizeIterator + Clone {
        (0..rect.height as usize).map(move |y| &self.row(rect.y as usize + y)[rect.x as usize..][..rect.width as usize])
    }

    pub(crate) fn check_inside(self, rect: Rect) -> Result<()> {
        if Area::from(self.size).encloses(rect.into()) {
            return Ok(());
        }
        Err(Error::invalid(format!("the rectangle {rect} reaches outside the {} image", self.size)))
    }

    pub(crate) fn crop(self, rect: Rect) -> Result<Image> {
        self.check_inside(rect)?;
        let mut pixels = Vec::with_capacity(rect.size().buffer_len());
        self.rows_of(rect).for_each(|row| pixels.extend_from_slice(row));
        Ok(Image { size: rect.size(), pixels })
    }

    pub(crate) fn to_image(self) -> Image {
        Image { size: self.size, pixels: self.pixels.to_vec() }
    }
}

impl<'a> From<&'a Image> for ImageView<'a> {
    fn from(image: &'a Image) -> Self {
        image.view()
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view().fmt(f)
    }
}

/// The size, and the pixels too if they are few enough to read.
impl fmt::Debug for ImageView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image {}", self.size)?;
        if self.pixels.len() <= 64 { write!(f, " {:?}", self.pixels) } else { Ok(()) }
    }
}
