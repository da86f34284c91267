//! What is always true of a draw. Each picture here is drawn at every level and compared with the scalar reference.

use crate::pictures::{assert_same, at_every_level};
use crate::random::{self, Options, cases};
use celblit::{Blend, Cell, Color, Framebuffer, Image, Pivot, Rect, Size};
use std::f64::consts::FRAC_PI_2;

fn remap(size: Size, source: impl Fn(i32, i32) -> Color) -> Image {
    let (width, height) = (size.width as i32, size.height as i32);
    Image::from_pixels(size, (0..width * height).map(|i| source(i % width, i / width)).collect()).unwrap()
}

#[test]
fn every_level_equals_the_scalar_reference() {
    cases(1500, |rng| {
        let (canvas, cell) = (random::canvas(rng), Cell::new(&random::art(rng, 60)));
        let fancy = rng.range(0.0..0.6);
        let options = Options::new(rng, canvas.size(), fancy);
        at_every_level(&canvas, |canvas| options.draw(&cell, canvas));
    });
}

#[test]
fn a_tall_rotated_cell_equals_the_scalar_reference() {
    cases(60, |rng| {
        let (canvas, [cell, ..]) = (Framebuffer::opaque((110, 110)), random::cells(rng, 100));
        let any = Options::new(rng, Size::new(40, 40), 0.3);
        let options = Options { scale: (1.0, 1.0), angle: rng.range(-7.0..7.0), swap: None, ..any };
        at_every_level(&canvas, |canvas| options.draw(&cell, canvas));
    });
}

#[test]
fn a_clipped_draw_is_a_crop_of_the_whole_one() {
    cases(400, |rng| {
        let (canvas, cell) = (random::canvas(rng), Cell::new(&random::art(rng, 40)));
        let (options, clip) = (Options::new(rng, canvas.size(), 0.3), random::rect_around(rng, canvas.size()));
        let whole = at_every_level(&canvas, |canvas| options.draw(&cell, canvas));
        let clipped = at_every_level(&canvas, |canvas| canvas.clipped(clip, |canvas| options.draw(&cell, canvas)));
        let pick = |x, y| if clip.contains((x, y)) { whole.pixel((x, y)) } else { canvas.pixel((x, y)) }.unwrap();
        assert_same(&clipped, &remap(canvas.size(), pick), (clip, &options));
    });
}

#[test]
fn within_its_box_a_flipped_draw_mirrors_the_plain_one() {
    cases(200, |rng| {
        let cell = Cell::new(&random::art(rng, 24));
        let any = Options::new(rng, Size::SCREEN, 0.4);
        let plain = Options { flip: (false, false), angle: 0.0, pivot: None, at: (0, 0), ..any };
        let size = plain.sprite(&cell).bounds((0, 0)).size();
        let picture = |options: &Options| at_every_level(&Framebuffer::opaque(size), |c| options.draw(&cell, c));
        let (unflipped, flip) = (picture(&plain), *rng.pick(&[(true, false), (false, true), (true, true)]).unwrap());
        let mirror = |at: i32, side: u32, flip| if flip { side as i32 - 1 - at } else { at };
        let mirrored = remap(size, |x, y| {
            unflipped.pixel((mirror(x, size.width, flip.0), mirror(y, size.height, flip.1))).unwrap()
        });
        assert_same(&picture(&Options { flip, ..plain.clone() }), &mirrored, &plain);
    });
}

#[test]
fn a_trimmed_cell_draws_as_the_untrimmed_picture_does() {
    cases(300, |rng| {
        // Nothing can be trimmed from a picture with no alpha of 0, and at half opacity an alpha of 1 rounds to 0.
        let (canvas, art) = (random::canvas(rng), random::art(rng, 30));
        let mut untrimmable = art.clone();
        untrimmable.pixels_mut().iter_mut().for_each(|pixel| pixel.a = pixel.a.max(1));
        let options = Options { opacity: 0.49, ..Options::new(rng, canvas.size(), 0.4) };
        let [trimmed, whole] =
            [art, untrimmable].map(|art| at_every_level(&canvas, |c| options.draw(&Cell::new(&art), c)));
        assert_same(&trimmed, &whole, &options);
    });
}

#[test]
fn a_draw_never_reads_a_neighbouring_cell() {
    cases(200, |rng| {
        let (canvas, art) = (random::canvas(rng), random::art(rng, 20));
        let size = art.size();
        let sheet =
            remap((size.width + 2, size.height + 2).into(), |x, y| art.pixel((x - 1, y - 1)).unwrap_or(Color::WHITE));
        let cells = [Cell::from_rect(&sheet, Rect::from(size).moved((1, 1))).unwrap(), Cell::new(&art)];
        let options = Options::new(rng, canvas.size(), 0.5);
        let [cut, alone] = cells.map(|cell| at_every_level(&canvas, |canvas| options.draw(&cell, canvas)));
        assert_same(&cut, &alone, &options);
    });
}

#[test]
fn a_quarter_turn_only_rearranges_the_unrotated_picture() {
    cases(100, |rng| {
        let cell = Cell::new(&random::art(rng, 12));
        let pivot = Pivot::at(rng.range(0..8) as f32 / 2.0, rng.range(0..8) as f32 / 2.0);
        let sprite = cell.sprite().scale_xy(rng.range(0.5..2.0), rng.range(0.5..2.0)).flip_x(rng.chance(0.5));
        let sprite = if rng.chance(0.5) { sprite.pivot(pivot) } else { sprite };
        let visible_part = |quarters: u32| {
            let draw = |canvas: &mut Framebuffer| canvas.draw(sprite.rotate(f64::from(quarters) * FRAC_PI_2), (30, 30));
            let picture = at_every_level(&Framebuffer::transparent((64, 64)), draw);
            picture.crop(Cell::new(&picture).trimmed_bounds()).unwrap()
        };
        let quarters = rng.range(0..4_u32);
        let before = visible_part(quarters);
        let Size { width, height } = before.size();
        let turned = remap(Size::new(height, width), |x, y| before.pixel((y, height as i32 - 1 - x)).unwrap());
        assert_same(&visible_part(quarters + 1), &turned, sprite);
    });
}

#[test]
fn a_draw_stays_within_its_bounds() {
    cases(200, |rng| {
        let cell = Cell::new(&random::art(rng, 20));
        let options = Options { blend: Blend::Replace, ..Options::new(rng, Size::new(30, 30), 0.5) };
        let mut canvas = Framebuffer::transparent((48, 48));
        let untouched = Color::rgba(1, 2, 3, 4);
        canvas.clear(untouched);
        let (picture, bounds) =
            (at_every_level(&canvas, |c| options.draw(&cell, c)), options.sprite(&cell).bounds(options.at));
        for (index, &pixel) in picture.pixels().iter().enumerate() {
            let inside = bounds.contains((index % 48, index / 48));
            assert!(inside || pixel == untouched, "{options:?}");
            assert!(options.angle != 0.0 || !inside || pixel != untouched, "{options:?}");
        }
    });
}

#[test]
fn large_and_distant_draws_equal_the_reference() {
    cases(300, |rng| {
        let (canvas, cell) = (random::canvas(rng), Cell::new(&random::art(rng, 60)));
        let scale = [rng.range(1.0..200.0), rng.range(100.0..3000.0)][rng.range(0..2_usize)];
        let sprite = cell.sprite().scale(scale).flip_x(rng.chance(0.5));
        let inside = Pivot::at(rng.range(0..=cell.size().width), rng.range(0..=cell.size().height));
        let sprite = sprite.pivot(inside).rotate(if rng.chance(0.6) { rng.range(0.0..7.0) } else { 0.0 });
        at_every_level(&canvas, |canvas| canvas.draw(sprite, (20, 10)));
    });
}
