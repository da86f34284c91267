//! Getting the frames' pixels out of their pages, each region once and each page in one pass.

use super::picture::Picture;
use super::unpack::unpack;
use crate::color::Color;
use crate::error::Result;
use crate::formats::describe::atlas::description::Entry;
use crate::image::Image;
use crate::sheet::ColorKey;
use crate::sprite::Cell;
use std::rc::Rc;

/// The stored pixels of each entry. Those that show one region share them.
pub(super) fn cut(entries: &[Entry], pages: &[Option<Rc<Picture>>], key: Option<ColorKey>) -> Result<Vec<Cell>> {
    let mut cells = vec![Cell::new(&Image::new((0, 0), Color::TRANSPARENT)); entries.len()];
    // Sorting brings each picture's regions together, in the order in which their last rows are decoded.
    let mut jobs = Vec::new();
    for (index, Entry { page, region, .. }) in entries.iter().enumerate().filter(|(_, it)| !it.region.rect.is_empty()) {
        let (Some(picture), rect) = (&pages[*page], region.rect) else { continue };
        jobs.push(((picture.id, [rect.bottom(), rect.right(), rect.y, rect.x], region.storage), index));
    }
    jobs.sort_unstable();
    for of_picture in jobs.chunk_by(|a, b| a.0.0 == b.0.0) {
        let Some(picture) = &pages[entries[of_picture[0].1].page] else { continue };
        let key = match key {
            Some(ColorKey::TopLeft) => picture.pixel((0, 0)).filter(|color| color.a != 0).map(ColorKey::Color),
            other => other,
        };
        let alike = Vec::from_iter(of_picture.chunk_by(|a, b| a.0 == b.0));
        let region = |group: usize| entries[alike[group][0].1].region;
        let rects = Vec::from_iter((0..alike.len()).map(|group| region(group).rect));
        picture.cut(&rects, &mut |group, rows, rect| {
            let cell = unpack(rows, rect, region(group).storage, key.and_then(|key| key.color_in(rows, rect)))?;
            alike[group].iter().for_each(|&(_, entry)| cells[entry] = cell.clone());
            Ok(())
        })?;
    }
    Ok(cells)
}
