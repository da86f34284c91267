//! Finding the rectangles of a picture that differ from the one before, so that only those are sent to a display.
//!
//! The picture is compared in tiles. Neighbouring tiles that changed join into one rectangle, because each rectangle
//! costs a request to the display whatever its size.

use crate::color::Color;
use crate::geometry::{Rect, Size};
use crate::image::ImageView;

const TILE_WIDTH: usize = 32;
const TILE_HEIGHT: usize = 8;

/// A copy of the picture that a display shows.
#[derive(Default)]
pub(crate) struct Damage {
    shown: Vec<Color>,
    size: Size,
    /// Which tiles have changed in the row of tiles that is being compared.
    changed_tiles: Vec<bool>,
    rects: Vec<Rect>,
}

impl Damage {
    /// Makes all of the next picture count as changed. Call it when the display has lost its pixels.
    pub fn invalidate(&mut self) {
        self.size = Size::default();
    }

    /// Returns rectangles that hold every pixel that differs from the last picture. They do not overlap.
    pub fn update(&mut self, picture: ImageView<'_>) -> &[Rect] {
        self.rects.clear();
        let Size { width, height } = picture.size();
        if self.size == picture.size() {
            for top in (0..height as usize).step_by(TILE_HEIGHT) {
                let bottom = (top + TILE_HEIGHT).min(height as usize);
                self.compare_rows(picture, top, bottom);
                self.add_changed_tiles(top, bottom);
            }
        } else if !picture.size().is_empty() {
            self.size = picture.size();
            picture.pixels().clone_into(&mut self.shown);
            self.changed_tiles.resize((width as usize).div_ceil(TILE_WIDTH), false);
            // With room for the worst case, no later frame allocates.
            self.rects.reserve(self.changed_tiles.len().div_ceil(2) * (height as usize).div_ceil(TILE_HEIGHT));
            self.rects.push(self.size.into());
        }
        &self.rects
    }

    /// Marks the tiles that differ in rows `top..bottom`, and brings the copy of those rows up to date.
    fn compare_rows(&mut self, picture: ImageView<'_>, top: usize, bottom: usize) {
        const TILE_BYTES: usize = TILE_WIDTH * size_of::<Color>();
        self.changed_tiles.fill(false);
        let width = self.size.width as usize;
        for y in top..bottom {
            // Slices of bytes are compared by `memcmp`, which is quick in a debug build too.
            let old: &mut [u8] = bytemuck::cast_slice_mut(&mut self.shown[y * width..][..width]);
            let new: &[u8] = bytemuck::cast_slice(picture.row(y));
            if old == new {
                continue;
            }
            let tiles = old.chunks(TILE_BYTES).zip(new.chunks(TILE_BYTES));
            for (changed, (old, new)) in self.changed_tiles.iter_mut().zip(tiles) {
                *changed = *changed || old != new;
            }
            old.copy_from_slice(new);
        }
    }

    /// Adds each run of changed tiles, as part of the rectangle just above it if that has the same columns.
    fn add_changed_tiles(&mut self, top: usize, bottom: usize) {
        let mut right = 0;
        for run in self.changed_tiles.chunk_by(|a, b| a == b) {
            let left = right;
            right = (left + run.len() * TILE_WIDTH).min(self.size.width as usize);
            if !run[0] {
                continue;
            }
            let rect = Rect::new(left as i32, top as i32, (right - left) as u32, (bottom - top) as u32);
            let continues = |above: &&mut Rect| (above.x, above.width, above.bottom()) == (rect.x, rect.width, rect.y);
            match self.rects.iter_mut().rfind(continues) {
                Some(above) => above.height += rect.height,
                None => self.rects.push(rect),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Image, Rng};

    #[test]
    fn a_change_costs_its_tiles_and_no_change_costs_nothing() {
        let (mut damage, mut picture) = (Damage::default(), Image::new((100, 30), Color::BLACK));
        assert_eq!(damage.update(picture.view()), [Rect::new(0, 0, 100, 30)]);
        assert_eq!(damage.update(picture.view()), []);
        for (x, y) in [(31, 7), (32, 7), (0, 8), (63, 15), (99, 29)] {
            picture.row_mut(y)[x] = Color::WHITE;
        }
        assert_eq!(damage.update(picture.view()), [Rect::new(0, 0, 64, 16), Rect::new(96, 24, 4, 6)]);
        picture.pixels_mut().fill(Color::hex(0x123456));
        assert_eq!(damage.update(picture.view()), [Rect::new(0, 0, 100, 30)]);
        damage.invalidate();
        assert_eq!(damage.update(picture.view()), [Rect::new(0, 0, 100, 30)]);
    }

    #[test]
    fn every_changed_pixel_is_in_exactly_one_rectangle() {
        let (mut rng, mut damage) = (Rng::new(2), Damage::default());
        for _ in 0..20 {
            let mut picture = Image::new((rng.range(1..150_u32), rng.range(1..40_u32)), Color::BLACK);
            damage.update(picture.view());
            let (width, count) = (picture.size().width as usize, picture.pixels().len());
            for changes in [1, 5, 30] {
                let before = picture.clone();
                (0..changes).for_each(|_| picture.pixels_mut()[rng.range(0..count)].g ^= 1);
                let rects = damage.update(picture.view());
                assert!(rects.iter().all(|&rect| picture.view().check_inside(rect).is_ok()));
                for at in (0..count).filter(|&at| before.pixels()[at] != picture.pixels()[at]) {
                    assert_eq!(rects.iter().filter(|rect| rect.contains((at % width, at / width))).count(), 1);
                }
            }
        }
    }
}
