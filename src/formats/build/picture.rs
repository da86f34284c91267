//! A picture that a file names. Its size is known and paid for, and its pixels are decoded when they are first needed.
//!
//! Cells keep copies of their pixels, so a whole decoded page of an atlas would be fresh memory that is written once
//! and read once. Getting it from the system costs about as much as the decoding. A PNG is therefore cut while it passes
//! through a band of rows, only as tall as the frames that are under way.

use crate::color::Color;
use crate::error::{Error, Result};
use crate::formats::describe::picture::codec::Codec;
use crate::formats::describe::picture::{apng, png};
use crate::formats::recognise::recognise_picture;
use crate::geometry::{Area, Position, Rect, Size};
use crate::image::{Image, ImageView};
use crate::limits::{Budget, Limits};
#[cfg(feature = "ldtk")]
use crate::scene::{Deferred, defer};
use crate::sprite::Cell;
use std::cell::OnceCell;
use std::io::Cursor;
use std::path::PathBuf;

pub(crate) struct Picture {
    /// No other picture of its load has this number.
    pub id: usize,
    /// Its file, as the user would look for it.
    pub path: PathBuf,
    size: Size,
    source: Source,
    whole: OnceCell<Result<Image>>,
    #[cfg(feature = "ldtk")]
    deferred: OnceCell<Deferred<Option<Image>>>,
    is_opaque_grey: OnceCell<bool>,
}

enum Source {
    File(Vec<u8>, &'static Codec, Limits),
    Made(Box<dyn Fn() -> Result<Image>>),
}

/// Takes the index of a rectangle, some rows that hold it, and where it is in them.
type Take<'f> = &'f mut dyn FnMut(usize, ImageView<'_>, Rect) -> Result<()>;

impl Picture {
    /// Reads only the header, so damage past it shows when the picture is used. The caller pays for the pixels.
    pub fn of_file(id: usize, path: PathBuf, bytes: Vec<u8>, limits: Limits) -> Result<Self> {
        let codec = recognise_picture(&bytes)?;
        // If the header cannot be read, the decoder says why.
        let size = (codec.size)(&bytes)
            .map_or_else(|| (codec.picture)(&bytes, &mut Budget::new(limits)).map(|it| it.size()), Ok)?;
        Budget::new(limits).spend(size)?;
        Ok(Self::new(id, path, size, Source::File(bytes, codec, limits)))
    }

    pub fn made_by(id: usize, path: PathBuf, size: Size, make: Box<dyn Fn() -> Result<Image>>) -> Self {
        Self::new(id, path, size, Source::Made(make))
    }

    /// A picture that stands alone, outside any load.
    pub fn decoded(path: PathBuf, image: Image) -> Self {
        let picture = Self::made_by(0, path, image.size(), Box::new(|| Err(Error::invalid("it is decoded already"))));
        Self { whole: Ok(image).into(), ..picture }
    }

    fn new(id: usize, path: PathBuf, size: Size, source: Source) -> Self {
        Self {
            id,
            path,
            size,
            source,
            whole: OnceCell::new(),
            #[cfg(feature = "ldtk")]
            deferred: OnceCell::new(),
            is_opaque_grey: OnceCell::new(),
        }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// All its pixels, which are then kept.
    pub fn image(&self) -> Result<&Image> {
        self.whole.get_or_init(|| self.decode()).as_ref().map_err(Error::clone)
    }

    /// Its pixels, to be decoded after the load if they are ever needed. There are none if the file is damaged.
    #[cfg(feature = "ldtk")]
    pub fn deferred(&self) -> Deferred<Option<Image>> {
        let make = || match &self.source {
            &Source::File(ref bytes, codec, limits) => {
                let bytes = bytes.clone();
                defer(move || (codec.picture)(&bytes, &mut Budget::new(limits)).ok())
            }
            Source::Made(_) => {
                let image = self.image().ok().cloned();
                defer(move || image)
            }
        };
        self.deferred.get_or_init(make).clone()
    }

    pub fn pixel(&self, position: impl Position) -> Option<Color> {
        self.image().ok()?.pixel(position)
    }

    /// A cell of one rectangle, with the colour `key` made transparent.
    pub fn cell(&self, rect: Rect, key: Option<Color>) -> Result<Cell> {
        let Some(key) = key else { return Cell::from_rect(self.image()?, rect) };
        let mut part = self.image()?.crop(rect)?;
        part.apply_color_key(key);
        Ok(Cell::new(&part))
    }

    pub fn is_opaque_grey(&self) -> bool {
        let is_grey = |&pixel: &Color| pixel == Color::rgb(pixel.r, pixel.r, pixel.r);
        *self.is_opaque_grey.get_or_init(|| self.image().is_ok_and(|image| image.pixels().iter().all(is_grey)))
    }

    pub fn check_inside(&self, rect: Rect) -> Result<()> {
        if Area::from(self.size).encloses(rect.into()) {
            return Ok(());
        }
        Err(Error::invalid(format!("the rectangle {rect} reaches outside the {} image", self.size))
            .with_cure(format!("export this file and {} again, together", self.path.display())))
    }

    fn decode(&self) -> Result<Image> {
        match &self.source {
            // The load's own budget has paid for it already.
            Source::File(bytes, codec, limits) => {
                (codec.picture)(bytes, &mut Budget::new(*limits)).map_err(|error| error.in_file(&self.path))
            }
            Source::Made(make) => make(),
        }
    }

    /// Calls `take` for each of the `rects`, which must be inside, and sorted by their bottom edges.
    pub fn cut(&self, rects: &[Rect], take: Take<'_>) -> Result<()> {
        let mut from =
            |image: &Image| rects.iter().enumerate().try_for_each(|(index, &rect)| take(index, image.view(), rect));
        match &self.source {
            _ if self.whole.get().is_some() => from(self.image()?),
            Source::File(bytes, _, limits) if has_rows_in_order(bytes) => {
                self.cut_in_bands(bytes, *limits, rects, take).map_err(|error| error.in_file(&self.path))
            }
            _ => from(&self.decode()?),
        }
    }

    fn cut_in_bands(&self, bytes: &[u8], limits: Limits, rects: &[Rect], take: Take<'_>) -> Result<()> {
        // This is a stack with the next to end on top, each with the first row that it or any below it needs.
        let mut waiting: Vec<(usize, i32)> = Vec::with_capacity(rects.len());
        for (index, rect) in rects.iter().enumerate().rev() {
            waiting.push((index, waiting.last().map_or(i32::MAX, |&(_, top)| top).min(rect.y)));
        }
        let (mut reader, _) = png::open(Cursor::new(bytes), &mut Budget::new(limits))?;
        let mut band = Band { pixels: Vec::new(), width: self.size.width, top: 0, bottom: 0 };
        for _ in 0..self.size.height {
            band.forget_above(waiting.last().map_or(i32::MAX, |&(_, top)| top));
            png::read_row(&mut reader, band.add_row())?;
            while let Some((index, _)) = waiting.pop_if(|(index, _)| rects[*index].bottom() <= band.bottom) {
                take(index, band.view(), Rect { y: rects[index].y - band.top, ..rects[index] })?;
            }
        }
        // The last rows' checksum follows them.
        png::read_row(&mut reader, band.add_row())
    }
}

fn has_rows_in_order(file: &[u8]) -> bool {
    // The header is the first chunk, and this is its last byte.
    let interlaced = file.get(28) != Some(&0);
    file.starts_with(png::SIGNATURE) && !interlaced && !apng::is_animated(file)
}

/// The rows `top..bottom` of an image.
struct Band {
    pixels: Vec<Color>,
    width: u32,
    top: i32,
    bottom: i32,
}

impl Band {
    fn add_row(&mut self) -> &mut [Color] {
        let start = self.pixels.len();
        self.pixels.resize(start + self.width as usize, Color::TRANSPARENT);
        self.bottom += 1;
        &mut self.pixels[start..]
    }

    /// Waits until more rows go than stay, so that moving those that stay never costs more than reading did.
    fn forget_above(&mut self, row: i32) {
        let row = row.min(self.bottom);
        if row - self.top > self.bottom - row {
            self.pixels.drain(..(row - self.top) as usize * self.width as usize);
            self.top = row;
        }
    }

    fn view(&self) -> ImageView<'_> {
        ImageView::new(Size::new(self.width, self.bottom.abs_diff(self.top)), &self.pixels)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    fn page(bytes: &[u8]) -> Picture {
        Picture::of_file(0, PathBuf::new(), bytes.into(), Limits::default()).unwrap()
    }

    #[test]
    fn bands_give_what_cropping_the_whole_gives() {
        let mut rng = Rng::new(2);
        let image = Image::from_pixels((9, 60), (0..540).map(Color::hex).collect()).unwrap();
        let page = page(&image.encode_png().unwrap());
        for tallest in (1..60_u32).cycle().take(200) {
            let mut rects = Vec::from_iter((0..rng.range(0..12)).map(|_| {
                let height = rng.range(1..=tallest);
                Rect::from((rng.range(0..6), rng.range(0..=60 - height), 4, height))
            }));
            rects.sort_by_key(|rect| rect.bottom());
            let mut parts = vec![None; rects.len()];
            page.cut(&rects, &mut |index, rows, rect| rows.crop(rect).map(|part| parts[index] = Some(part))).unwrap();
            assert_eq!(parts, Vec::from_iter(rects.iter().map(|&rect| image.crop(rect).ok())));
        }
        assert_eq!(page.pixel((8, 59)), image.pixel((8, 59)));
    }

    #[test]
    fn grey_is_widened_and_damage_below_the_frames_is_found() {
        let mut bytes = Vec::new();
        let mut writer = ::png::Encoder::new(&mut bytes, 2, 2).write_header().unwrap();
        writer.write_image_data(&[10, 20, 30, 40]).unwrap();
        writer.finish().unwrap();
        let mut taken = Vec::new();
        let mut cut = |bytes: &[u8]| {
            page(bytes).cut(&[Rect::new(0, 0, 2, 1)], &mut |_, rows, rect| rows.crop(rect).map(|part| taken.push(part)))
        };
        assert!(cut(&bytes).is_ok());
        assert!(cut(&bytes[..bytes.len() - 14]).unwrap_err().to_string().contains("truncated"));
        assert_eq!(taken[0].pixels(), [Color::rgb(10, 10, 10), Color::rgb(20, 20, 20)]);
    }
}
