//! From what a bitmap font says about its glyphs to their pictures.

use super::loader::Loader;
use super::named_picture;
use super::picture::Picture;
use crate::color::Color;
use crate::error::{Error, Result};
use crate::formats::describe::font::description::{Channel, FontFile, GlyphEntry, GlyphShape};
use crate::geometry::{Rect, Size};
use crate::image::Image;
use crate::sheet::{Font, FontParts, Glyph};
use crate::sprite::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;

/// The pages that glyphs use.
#[derive(Default)]
struct Pages {
    /// An index into `pictures`, by the page's id.
    by_id: BTreeMap<i64, usize>,
    pictures: Vec<Rc<Picture>>,
}

/// The loader has the file open.
pub(super) fn build(loader: &mut Loader<'_>, file: FontFile) -> Result<Font> {
    if file.glyphs.is_empty() {
        return Err(Error::invalid("the font has no glyphs").with_cure("export it again, with some characters chosen"));
    }
    if file.glyphs.iter().all(|glyph| glyph.character.is_none()) {
        return Err(Error::unsupported("none of the font's glyphs has a Unicode number")
            .with_cure("export it again as Unicode (ISO 10646)"));
    }
    let pages = Pages::open(loader, &file)?;
    let in_glyph = |entry: &GlyphEntry, error: Error| error.at(format!("char {}", entry.code));
    for entry in &file.glyphs {
        loader.budget.spend(entry.shape.size()).map_err(|error| in_glyph(entry, error))?;
    }
    let mut glyphs = Vec::with_capacity(file.glyphs.len());
    for entry in &file.glyphs {
        let glyph = |cell| Glyph::new(entry.character, cell, entry.offset, entry.advance);
        glyphs.push(match entry.shape {
            _ if entry.shape.size().is_empty() => glyph(Cell::new(&Image::new(entry.shape.size(), Color::TRANSPARENT))),
            GlyphShape::Bitmap { size, bits, ref rows } => glyph(Cell::new(&expand(size, bits, rows))),
            GlyphShape::OnPage { page, rect, channel } => {
                let cut = pages.cut(page, rect, channel, file.outline_in_channel);
                let (cell, ink) = cut.map_err(|error| in_glyph(entry, error))?;
                Glyph { ink, ..glyph(cell) }
            }
        });
    }
    let FontFile { line_height, base, kernings, fallback, .. } = file;
    Ok(Font::assemble(FontParts { glyphs, kernings, line_height, base, fallback, ..FontParts::default() }))
}

impl Pages {
    fn open(loader: &mut Loader<'_>, file: &FontFile) -> Result<Self> {
        // Of two pages with one id, the later counts.
        let mut listed = BTreeMap::<i64, usize>::new();
        file.pages.iter().enumerate().for_each(|(index, page)| _ = listed.insert(page.id.into(), index));
        let mut pages = Self::default();
        for entry in file.glyphs.iter().filter(|entry| !entry.shape.size().is_empty()) {
            let GlyphShape::OnPage { page: id, .. } = entry.shape else { continue };
            if pages.by_id.contains_key(&id.into()) {
                continue;
            }
            let picture = match listed.get(&id.into()).map(|&index| &*file.pages[index].name) {
                Some(name) if listed.len() > 1 => named_picture::named(loader, name),
                Some(name) => named_picture::only(loader, Some(name)),
                None if listed.is_empty() && id == 0 => named_picture::only(loader, None),
                None => {
                    let cause = format!("it is on page {id}, which the font does not list");
                    return Err(Error::invalid(cause).with_cure("export it again").at(format!("char {}", entry.code)));
                }
            };
            let in_page = |error: Error| error.at(format!("page {id}"));
            let picture = picture.map_err(in_page)?;
            named_picture::compare_size(loader, &picture, file.stated_page_size, &in_page);
            pages.by_id.insert(id.into(), pages.pictures.len());
            pages.pictures.push(picture);
        }
        for (id, &index) in listed.iter().filter(|(id, _)| !pages.by_id.contains_key(id)) {
            loader.pass_over(Some(&file.pages[index].name), &format!("page {id}, which no glyph uses"));
        }
        Ok(pages)
    }

    /// A glyph's picture as the page has it, and as it is drawn.
    fn cut(&self, page: u32, rect: Rect, channel: Option<Channel>, with_outline: bool) -> Result<(Cell, Cell)> {
        let page = &self.pictures[self.by_id[&page.into()]];
        let mut picture =
            page.image()?.crop(rect).map_err(|error| error.with_cure("export the font and its pages together"))?;
        let stored = Cell::new(&picture);
        // In an 8-bit export, which is opaque and grey, brightness stands for alpha.
        let Some(channel) = channel.or(page.is_opaque_grey().then_some(Channel::Red)) else {
            return Ok((stored.clone(), stored));
        };
        for pixel in picture.pixels_mut() {
            *pixel = unpack([pixel.r, pixel.g, pixel.b, pixel.a][channel as usize], with_outline);
        }
        Ok((stored, Cell::new(&picture)))
    }
}

/// Makes white pixels of a glyph's rows of opacities.
fn expand(size: Size, bits: u8, rows: &[u8]) -> Image {
    let (brightest, bits) = (u8::MAX >> (8 - bits), usize::from(bits));
    let mut image = Image::new(size, Color::TRANSPARENT);
    for (pixels, bytes) in image.rows_of_mut(size.into()).zip(rows.chunks((size.width as usize * bits).div_ceil(8))) {
        for (x, pixel) in pixels.iter_mut().enumerate() {
            let level = bytes[x * bits / 8] >> (8 - bits - x * bits % 8) & brightest;
            *pixel = Color::WHITE.with_alpha(level * (255 / brightest));
        }
    }
    image
}

/// The colour that one channel stands for. With an outline, its lower half fades black in, and its upper half turns
/// that to white.
fn unpack(value: u8, with_outline: bool) -> Color {
    match value {
        _ if !with_outline => Color::WHITE.with_alpha(value),
        ..128 => Color::BLACK.with_alpha(2 * value),
        _ => {
            let grey = 2 * (value - 128) + 1;
            Color::rgb(grey, grey, grey)
        }
    }
}
