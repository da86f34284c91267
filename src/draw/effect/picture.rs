//! Effects on what is already drawn within the clip.

use crate::color::{Color, mul255, share_to_byte};
use crate::draw::Framebuffer;
use crate::draw::shape::Dither;
use crate::geometry::{Area, Number, snap};
use crate::raster::Blend;

impl Framebuffer {
    /// Fades everything within the clip towards `color`, by `amount` from 0 to 1.
    ///
    /// ```
    /// use celblit::{Color, Framebuffer};
    /// let mut screen = Framebuffer::opaque((8, 8));
    /// screen.clear(Color::rgb(200, 100, 0));
    /// screen.fade(Color::BLACK, 0.5);
    /// assert_eq!(screen.pixel((0, 0)), Some(Color::rgb(100, 50, 0)));
    /// ```
    pub fn fade(&mut self, color: Color, amount: impl Number) {
        self.target.fill(self.clip, color.with_alpha(mul255(color.a, share_to_byte(amount.to_f64()))), Blend::Over);
    }

    /// Keeps what `draw` does on only a `share` of the pixels, from 0 to 1 in sixteenths, in the pattern of
    /// [`Brush::dither`](crate::Brush::dither). It takes one scene to the next, or makes a sprite materialise.
    ///
    /// `draw` is not run if it would keep no pixel. The cost follows the clip, so clip to a small sprite first.
    ///
    /// ```
    /// use celblit::{Color, Framebuffer};
    /// let mut screen = Framebuffer::opaque((8, 8));
    /// screen.dissolve(0.5, |next| next.clear(Color::WHITE));
    /// assert_eq!([screen.pixel((0, 0)), screen.pixel((1, 0))], [Some(Color::WHITE), Some(Color::BLACK)]);
    /// ```
    pub fn dissolve(&mut self, share: impl Number, draw: impl FnOnce(&mut Self)) {
        let (dither, area, camera, size) = (Dither::new(share), self.clip, self.camera, self.size());
        if dither == Dither::NONE || area.is_empty() {
            return;
        } else if dither == Dither::ALL {
            return draw(self);
        }
        let mut before = self.spare_pictures.pop().unwrap_or_default();
        before.clear();
        before.reserve((area.width() * area.height()) as usize);
        self.rows_mut(area).for_each(|(_, row)| before.extend_from_slice(row));
        draw(self);
        // `draw` could have put another framebuffer in this one's place.
        if self.size() == size {
            for ((y, row), before) in self.rows_mut(area).zip(before.chunks_exact(area.width() as usize)) {
                restore(row, before, [0, 1, 2, 3].map(|x| dither.covers(area.left + camera.0 + x, y + camera.1)));
            }
        }
        self.spare_pictures.push(before);
    }

    /// Turns everything within the clip into squares `side` pixels across, each the colour of its middle pixel. They
    /// start at the clip's top-left corner. A side of 1 or less changes nothing.
    ///
    /// ```
    /// use celblit::{Color, Framebuffer};
    /// let mut screen = Framebuffer::opaque((8, 8));
    /// screen.set_pixel((2, 2), Color::WHITE);
    /// screen.mosaic(4);
    /// assert_eq!([screen.pixel((3, 0)), screen.pixel((4, 0))], [Some(Color::WHITE), Some(Color::BLACK)]);
    /// ```
    pub fn mosaic(&mut self, side: impl Number) {
        let (side, area, stride) = (snap(side).max(1) as usize, self.clip, self.size().width as usize);
        if side == 1 || area.is_empty() {
            return;
        }
        let columns = area.left as usize..area.right as usize;
        let rows = &mut self.target.pixels_mut()[area.top as usize * stride..area.bottom as usize * stride];
        for band in rows.chunks_mut(side.saturating_mul(stride)) {
            let middle = band.len() / stride / 2 * stride;
            let middle_row = middle + columns.start..middle + columns.end;
            spread_middles(&mut band[middle_row.clone()], side);
            for start in (columns.start..band.len()).step_by(stride) {
                band.copy_within(middle_row.clone(), start);
            }
        }
    }

    /// Moves each row within the clip to the right by `offset(y)` pixels, for waves, heat haze and glitches. The pixel
    /// at the edge fills the gap. `y` is in the coordinates that `draw` takes.
    ///
    /// To scroll the rows of a picture that repeats, see [`Framebuffer::draw_scanlines`].
    ///
    /// ```
    /// use celblit::{Framebuffer, Size, math};
    /// # let (mut screen, tick) = (Framebuffer::opaque(Size::SCREEN), 0);
    /// screen.clipped((0, 240, 640, 120), |lake| lake.shift_rows(|y| 3.0 * math::sin((y + tick) as f32 / 4.0)));
    /// ```
    pub fn shift_rows<N: Number>(&mut self, mut offset: impl FnMut(i32) -> N) {
        let camera_y = self.camera.1;
        for (y, row) in self.rows_mut(self.clip) {
            let (offset, length) = (snap(offset(snap(y + camera_y))), row.len());
            let (gap, first, last) = (length.min(offset.unsigned_abs() as usize), row[0], row[length - 1]);
            if offset > 0 {
                row.copy_within(..length - gap, gap);
                row[..gap].fill(first);
            } else if offset < 0 {
                row.copy_within(gap.., 0);
                row[length - gap..].fill(last);
            }
        }
    }

    /// The rows of an area of the target, each with its number. None of them is empty.
    fn rows_mut(&mut self, area: Area) -> impl Iterator<Item = (i64, &mut [Color])> {
        let (area, stride) = (if area.is_empty() { Area::default() } else { area }, self.size().width.max(1) as usize);
        let rows = self.target.pixels_mut().chunks_exact_mut(stride).skip(area.top as usize);
        area.rows().zip(rows.map(move |row| &mut row[area.left as usize..area.right as usize]))
    }
}

/// Fills each run of `side` pixels with its middle one.
fn spread_middles(row: &mut [Color], side: usize) {
    // A short run of constant length is one store, where a loop over it would cost more than its pixels.
    fn whole_runs<const SIDE: usize>(row: &mut [Color]) -> &mut [Color] {
        let (runs, rest) = row.as_chunks_mut::<SIDE>();
        runs.iter_mut().for_each(|run| *run = [run[SIDE / 2]; SIDE]);
        rest
    }
    let rest = match side {
        2 => whole_runs::<2>(row),
        3 => whole_runs::<3>(row),
        4 => whole_runs::<4>(row),
        _ => row,
    };
    rest.chunks_mut(side).for_each(|run| run.fill(run[run.len() / 2]));
}

/// Puts back the pixels of `before`, but for those of every four that `keep` marks.
fn restore(row: &mut [Color], before: &[Color], keep: [bool; 4]) {
    let ((fours, rest), (fours_before, rest_before)) = (row.as_chunks_mut::<4>(), before.as_chunks::<4>());
    let mask: u128 = bytemuck::cast(keep.map(|keep| if keep { u32::MAX } else { 0 }));
    for (four, before) in fours.iter_mut().zip(fours_before) {
        *four = bytemuck::cast(bytemuck::cast::<_, u128>(*four) & mask | bytemuck::cast::<_, u128>(*before) & !mask);
    }
    for ((pixel, before), keep) in rest.iter_mut().zip(rest_before).zip(keep) {
        *pixel = if keep { *pixel } else { *before };
    }
}
