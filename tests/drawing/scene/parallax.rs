use super::{art, assert_view, camera_at};
use celblit::prelude::*;

#[test]
fn a_repeating_layer_scrolls_by_its_share_on_both_sides_of_zero() {
    let ruler = |size| Cell::new(&Image::from_pixels(size, (0..100).map(|n| Color::rgb(n, 0, 0)).collect()).unwrap());
    let (across, down) = (ruler((100, 1)), ruler((1, 100)));
    for (corner, pixel, texel) in [(250, 0, 25), (250, 639, 64), (-2, 0, 99), (-1, 0, 0), (1, 0, 1)] {
        let mut screen = Framebuffer::opaque((640, 1));
        screen.with_camera(&camera_at((640, 1), (corner, 0)), |world| {
            world.draw_parallax(&across, (0, 0), Parallax::new(0.5).repeat_x(true));
        });
        assert_eq!(screen.pixel((pixel, 0)).unwrap().r, texel);
        let mut screen = Framebuffer::opaque((1, 640));
        screen.with_camera(&camera_at((1, 640), (77, corner)), |world| {
            world.draw_parallax(&down, (0, 0), Parallax::xy(0, 0.5).repeat_y(true));
        });
        assert_eq!(screen.pixel((0, pixel)).unwrap().r, texel);
    }
}

#[test]
fn only_the_chosen_axes_repeat() {
    let sheet = art(&[&["AB."]]);
    let draw = |parallax| {
        let cell = sheet.cell(0);
        move |world: &mut Framebuffer| world.draw_parallax(cell, (3, 2), parallax)
    };
    assert_view((4, 2), &[".....", ".AB..", "....."], draw(Parallax::new(0.5)));
    assert_view((4, 2), &[".....", ".AB.A", "....."], draw(Parallax::new(0.5).repeat_x(true)));
    assert_view((4, 2), &["AB.AB", "AB.AB"], draw(Parallax::new(0).repeat_x(true).repeat_y(true)));
}

#[test]
fn a_sprite_repeats_at_its_drawn_size() {
    let sheet = art(&[&["AB"]]);
    let sprite = sheet.cell(0).sprite().scale(2).flip_x(true).pivot(Pivot::Feet);
    assert_view((0, 0), &["ABBAABB", "ABBAABB"], |world| {
        world.draw_parallax(sprite, (3, 2), Parallax::new(1).repeat_x(true))
    });
}

#[test]
fn wild_numbers_draw_nothing_or_a_screenful() {
    let sheet = art(&[&["A"]]);
    let everywhere = |factor| Parallax::new(factor).repeat_x(true).repeat_y(true);
    assert_view((5, 5), &[".."], |world| world.draw_parallax(sheet.cell(0), (0, 0), everywhere(f64::NAN)));
    assert_view((5, 5), &[".."], |world| world.draw_parallax(sheet.cell(0).sprite().scale(0), (0, 0), everywhere(1.0)));
    assert_view((5, 5), &["AA"], |world| world.draw_parallax(sheet.cell(0), (i32::MIN, i32::MAX), everywhere(1e9)));
}
