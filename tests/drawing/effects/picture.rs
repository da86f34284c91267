use super::WILD;
use crate::pictures::{assert_same, at_every_level, cell, drawn};
use crate::random::{canvas, cases, color, rect_around};
use celblit::prelude::*;

/// A picture after an effect.
fn changed(picture: &str, effect: impl Fn(&mut Framebuffer)) -> String {
    let picture = cell(picture);
    drawn(picture.size(), |screen| {
        screen.draw(&picture, (0, 0));
        effect(screen);
    })
}

fn camera_at(corner: (i32, i32)) -> Camera {
    let mut camera = Camera::new(Size::SCREEN);
    camera.set_corner(corner);
    camera
}

#[test]
fn a_fade_goes_from_nothing_to_the_colour() {
    let faded = |color, amount: f32| {
        let picture = at_every_level(&Framebuffer::opaque((1, 1)), |screen| {
            screen.clear(Color::rgb(200, 100, 0));
            screen.fade(color, amount);
        });
        picture.pixels()[0]
    };
    let expected = [Color::rgb(200, 100, 0), Color::rgb(214, 139, 64), Color::WHITE, Color::WHITE];
    assert_eq!([0.0, 0.25, 1.0, 9.0].map(|amount| faded(Color::WHITE, amount)), expected);
    assert_eq!(faded(Color::WHITE.with_alpha(128), 0.5), expected[1]);
}

#[test]
fn a_dissolve_takes_pixels_in_bayer_order() {
    let next = cell("BBBBB/BBBBB/BBBBB/BBBBB");
    let at =
        |share: f32| changed("AAAAA/AAAAA/AAAAA/AAAAA", |screen| screen.dissolve(share, |s| s.draw(&next, (0, 0))));
    assert_eq!(at(0.03), "AAAAA/AAAAA/AAAAA/AAAAA");
    assert_eq!(at(0.125), "BAAAB/AAAAA/AABAA/AAAAA");
    assert_eq!(at(0.75), "BBBBB/ABABA/BBBBB/ABABA");
    assert_eq!(at(1.0), "BBBBB/BBBBB/BBBBB/BBBBB");
}

#[test]
fn a_dissolve_to_a_colour_is_the_brush_of_that_share_under_any_clip_and_camera() {
    cases(150, |rng| {
        let (blank, ink, share) = (canvas(rng), color(rng), rng.range(0.0..1.0_f32));
        let (clip, camera) = (rect_around(rng, blank.size()), camera_at((rng.range(-9..9), rng.range(-9..9))));
        let within = |draw: &dyn Fn(&mut Framebuffer)| {
            at_every_level(&blank, |screen| screen.clipped(clip, |screen| screen.with_camera(&camera, draw)))
        };
        let all = Rect::new(-20, -20, 200, 200);
        let brushed =
            within(&|screen| screen.draw_shape(Shape::rect(all), Brush::new(Color::TRANSPARENT).dither(ink, share)));
        assert_same(&within(&|screen| screen.dissolve(share, |next| next.fill_rect(all, ink))), &brushed, share);
    });
}

#[test]
fn dissolves_nest() {
    let nested = changed("AAAA/AAAA", |screen| {
        screen.dissolve(0.5, |screen| {
            screen.draw(&cell("BBBB/BBBB"), (0, 0));
            screen.dissolve(0.25, |screen| screen.draw(&cell("CCCC/CCCC"), (0, 0)));
        });
    });
    assert_eq!(nested, "CACA/ABAB");
}

#[test]
fn a_mosaic_takes_the_middle_of_each_block_or_of_what_is_left_of_it() {
    let picture = "ABCDE/FGHIJ/KLMNO/PQRS.";
    assert_eq!(changed(picture, |screen| screen.mosaic(1)), picture);
    assert_eq!(changed(picture, |screen| screen.mosaic(2)), "GGIIJ/GGIIJ/QQSS./QQSS.");
    assert_eq!(changed(picture, |screen| screen.mosaic(3)), "GGGJJ/GGGJJ/GGGJJ/QQQ..");
    assert_eq!(changed(picture, |screen| screen.mosaic(1e20)), "MMMMM/MMMMM/MMMMM/MMMMM");
    assert_eq!(changed(picture, |screen| screen.clipped((1, 1, 3, 2), |s| s.mosaic(2))), "ABCDE/FMMNJ/KMMNO/PQRS.");
}

#[test]
fn rows_shift_either_way_and_repeat_their_edge() {
    let picture = "ABCD/EFGH/IJKL/MNOP/QRST";
    let offsets = [1.0, -1.6, 0.4, 99.0, f32::MIN];
    assert_eq!(changed(picture, |screen| screen.shift_rows(|y| offsets[y as usize])), "AABC/GHHH/IJKL/MMMM/TTTT");
    let in_the_world = changed(picture, |screen| {
        screen.with_camera(&camera_at((10, 20)), |world| world.clipped((11, 21, 3, 3), |s| s.shift_rows(|y| y - 22)));
    });
    assert_eq!(in_the_world, "ABCD/EGHH/IJKL/MNNO/QRST");
}

#[test]
fn no_effect_leaves_the_clip_whatever_its_numbers() {
    let art = cell("AB./.CD");
    cases(400, |rng| {
        let before = if rng.chance(0.05) { Framebuffer::opaque((rng.range(0..2), 0)) } else { canvas(rng) };
        let (mut screen, clip) = (before.clone(), rect_around(rng, Size::new(40, 30)));
        let mut wild = || if rng.chance(0.5) { *rng.pick(&WILD).unwrap() } else { rng.range(0.0..9.0_f32).into() };
        screen.clipped(clip, |screen| {
            screen.fade(Color::WHITE, wild());
            screen.dissolve(wild() / 9.0, |next| next.clear(Color::WHITE));
            screen.mosaic(wild());
            screen.shift_rows(|_| wild());
            let view = Rect::from((-wild(), -wild(), 9.0 * wild(), 9.0 * wild()));
            screen.draw_scanlines(&art, view, |row| {
                Scanline::new(wild(), wild()).step(wild(), wild()).repeat(row % 2 == 0)
            });
            let floor = Floor::new(view).position((wild(), wild())).heading(wild()).height(wild()).horizon(wild());
            screen.draw_floor(&art, floor.focal_length(wild()).fog(Color::WHITE, wild(), wild()).repeat(wild() < 4.0));
            assert!(floor.project((wild(), wild())).is_none_or(|(at, scale)| (at.x * scale.min(0.0)).is_finite()));
        });
        let width = before.size().width as usize;
        for (index, (now, then)) in screen.pixels().iter().zip(before.pixels()).enumerate() {
            assert!(now == then || clip.contains((index % width, index / width)));
        }
    });
}
