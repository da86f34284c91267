use crate::pictures::{assert_same, at_every_level, cell, drawn};
use crate::random::{art, canvas, cases, color, rect_around};
use celblit::prelude::*;
use std::f32::consts::FRAC_PI_2;

#[test]
fn each_row_walks_its_own_line() {
    let lines = [
        Scanline::new(-1, 0),
        Scanline::new(0, 3).step(0.5, 0),
        Scanline::new(1, 0).step(0, 1),
        Scanline::new(3, 1).step(-1, 0).repeat(false),
        Scanline::new(f32::NAN, 0),
        Scanline::new(3e9, 0).step(-3e6 + 1.0, 0),
    ];
    let picture =
        drawn((7, 6), |screen| screen.draw_scanlines(&cell("ABC/DEF"), (1, 0, 6, 6), |row| lines[row as usize]));
    assert_eq!(picture, ".CABCAB/.DDEEFF/.BEBEBE/..FED../......./.ABCABC");
}

#[test]
fn every_pixel_is_the_texel_of_the_rule_flashed_by_the_fog() {
    cases(300, |rng| {
        let blank = if rng.chance(0.1) { Framebuffer::opaque((1500, 2)) } else { canvas(rng) };
        let (image, clip, rect) = (art(rng, 20), rect_around(rng, blank.size()), rect_around(rng, blank.size()));
        let (repeat, fog, thick) = (rng.chance(0.5), color(rng), rng.range(-1.0..1.0_f32));
        // In 256ths, which are exact.
        let [x, y, step_x, step_y] = [900_i32, 900, 600, 100].map(|most| rng.range(-most..most));
        let (step_x, step_y) = if rng.chance(0.4) { (256, 0) } else { (step_x, step_y) };
        let line = |row: i32| {
            let [x, y, step_x, step_y] = [x, y + 200 * row, step_x, step_y].map(|value| value as f32 / 256.0);
            Scanline::new(x, y).step(step_x, step_y).repeat(repeat).fog(fog, thick)
        };
        let got = at_every_level(&blank, |s| s.clipped(clip, |s| s.draw_scanlines(&Cell::new(&image), rect, line)));

        let (mut picture, size) = (Image::new(rect.size(), Color::TRANSPARENT), image.size());
        for (index, pixel) in (0..).zip(picture.pixels_mut()) {
            let (i, row) = (index % rect.width as i32, index / rect.width as i32);
            let (u, v) = ((x + i * step_x) >> 8, (y + 200 * row + i * step_y) >> 8);
            let wrapped = (u.rem_euclid(size.width as i32), v.rem_euclid(size.height as i32));
            *pixel = image.pixel(if repeat { wrapped } else { (u, v) }).unwrap_or_default();
        }
        let mut want = blank.clone();
        want.clipped(clip, |want| want.draw(Cell::new(&picture).sprite().flash(fog, thick), rect.corner()));
        assert_same(&got, &want.to_image(), (rect, clip));
    });
}

#[test]
fn a_floor_has_far_things_small_and_high_and_a_ceiling_mirrors_it() {
    // Looking up the picture from its bottom edge. The rows are 3, 1 and 0.6 ahead, with 3, 1 and 0.6 texels a pixel.
    let map = cell("......../ABCDEFGH/......../IJKLMNOP/QRSTUVWX");
    let floor =
        Floor::new((0, 0, 4, 6)).position((4, 4.75)).heading(-FRAC_PI_2).horizon(3).focal_length(1).repeat(false);
    assert_eq!(drawn((4, 6), |screen| screen.draw_floor(&map, floor.height(1.5))), "..../..../..../.CF./KLMN/TTUU");
    assert_eq!(drawn((4, 6), |screen| screen.draw_floor(&map, floor.height(-1.5))), "TTUU/KLMN/.CF./..../..../....");
}

#[test]
fn a_point_is_projected_onto_the_pixels_of_its_texel() {
    let colors = (0..=255).map(|index| Color::rgb(index % 16, index / 16, 0)).collect();
    let map = Cell::new(&Image::from_pixels((16, 16), colors).unwrap());
    let seen = std::cell::Cell::new(0);
    cases(20, |rng| {
        let floor = Floor::new((10, 20, 150, 100)).position((rng.range(0.0..16.0_f32), rng.range(0.0..16.0_f32)));
        let floor = floor.heading(rng.range(-7.0..7.0_f32)).height(rng.range(4.0..6.0_f32)).horizon(rng.range(-9..9));
        let mut screen = Framebuffer::transparent((160, 120));
        screen.draw_floor(&map, floor);
        for (x, y) in (0..900).map(|index| (index % 30 - 7, index / 30 - 7)) {
            let Some((at, scale)) = floor.project((x as f32 + 0.5, y as f32 + 0.5)) else { continue };
            let pixel = (at.x.floor(), at.y.floor());
            if scale > 7.0 && Rect::new(10, 20, 150, 100).contains(pixel) {
                assert_eq!(screen.pixel(pixel), map.pixel((x & 15, y & 15)), "{floor:?}");
                seen.update(|count| count + 1);
            }
        }
    });
    assert!(seen.get() > 1000);
    assert_eq!(Floor::new(Size::SCREEN).project((-1, 0)), None);
}

#[test]
fn fog_thickens_with_distance() {
    let mut screen = Framebuffer::opaque((1, 4));
    // The rows are 30, 10, 6 and 4.3 ahead.
    let floor = Floor::new((0, 0, 1, 4)).height(15).focal_length(1).fog(Color::WHITE, 5, 15);
    screen.draw_floor(&Cell::new(&Image::new((1, 1), Color::BLACK)), floor);
    assert_eq!([0, 1, 2, 3].map(|y| screen.pixel((0, y)).unwrap().r), [255, 128, 26, 0]);
}
