//! A line around a sprite.

use crate::ascii::{GREEN, RED, cell, check, check_crop, drawn};
use celblit::Outline;
use celblit::prelude::*;

#[test]
fn it_takes_the_pixels_beside_the_sprite_and_no_others() {
    let (dot, ring, line) = (cell("g"), cell("ggg g.g ggg"), Outline::new(RED));
    check(".r. r.r .r.", |screen| screen.draw_outline(&dot, (1, 1), RED));
    check("rrr r.r rrr", |screen| screen.draw_outline(&dot, (1, 1), line.corners(true)));
    check("..r.. .rrr. rr.rr .rrr. ..r..", |screen| screen.draw_outline(&dot, (2, 2), line.width(2)));
    check(".rrr. r...r r.r.r r...r .rrr.", |screen| screen.draw_outline(&ring, (1, 1), RED));
    check("... ... ...", |screen| screen.draw_outline(&dot, (1, 1), line.width(0)));
}

#[test]
fn it_grows_with_the_scale_and_follows_the_pivot() {
    let dot = cell("g").with_pivot(Pivot::Feet);
    check("..rr.. ..rr.. rr..rr rr..rr ..rr.. ..rr..", |screen| {
        screen.draw_outline(dot.sprite().scale(2), (3, 4), RED)
    });
}

#[test]
fn it_fades_with_the_sprite_and_ignores_its_other_colours() {
    let faint = Cell::new(&Image::new((2, 2), GREEN.with_alpha(1)));
    let sprite = faint.sprite().opacity(0.5).tint(Color::TRANSPARENT).blend(Blend::Subtract);
    let screen = drawn((4, 1), |screen| screen.draw_outline(sprite, (1, 0), Outline::new(RED).corners(true)));
    let [line, nothing] = [RED.with_alpha(128), Color::TRANSPARENT];
    assert_eq!(screen.pixels(), [line, nothing, nothing, line]);
}

#[test]
fn it_is_all_that_is_near_the_drawn_sprite_at_any_angle() {
    let (mut rng, art) = (Rng::new(5), cell("rr....g r.gg... ..g..bb .....b."));
    for _ in 0..60 {
        let (scale, width, corners) = (rng.range(0.6..2.4), rng.range(1..3_i32), rng.chance(0.5));
        let angle = if rng.chance(0.5) { rng.range(0.0..6.3) } else { 0.0 };
        let sprite = art.sprite().scale(scale).rotate(angle).flip_x(rng.chance(0.5));
        let (at, outline) = ((rng.range(-8..30), rng.range(-8..30)), Outline::new(RED).width(width).corners(corners));
        let shape = drawn((60, 60), |screen| screen.draw(sprite, (at.0 + 10, at.1 + 10)));
        let is_shape = |x: i32, y: i32| shape.pixel((x + 10, y + 10)).is_some_and(|pixel| pixel.a > 0);
        let step = celblit::math::snap(scale);
        let steps = |distance: i32| (distance.abs() + step - 1) / step;
        let reach = -step * width..=step * width;
        let offsets: Vec<_> = reach.clone().flat_map(|x| reach.clone().map(move |y| (x, y))).collect();

        let screen = drawn((32, 32), |screen| screen.draw_outline(sprite, at, outline));
        for (x, y) in (0..32).flat_map(|x| (0..32).map(move |y| (x, y))) {
            let is_near =
                |&(dx, dy): &(i32, i32)| (corners || steps(dx) + steps(dy) <= width) && is_shape(x + dx, y + dy);
            let expected = if !is_shape(x, y) && offsets.iter().any(is_near) { RED } else { Color::TRANSPARENT };
            assert_eq!(screen.pixel((x, y)), Some(expected), "({x}, {y}) of {sprite:?} at {at:?} with {outline:?}");
        }
        check_crop(&mut rng, |screen| screen.draw_outline(sprite, at, outline));
    }
}

#[test]
fn it_follows_the_camera() {
    let mut camera = Camera::new((3, 3));
    camera.set_corner((100, -50));
    check(".r. r.r .r.", |screen| screen.with_camera(&camera, |world| world.draw_outline(&cell("g"), (101, -49), RED)));
}

#[test]
fn any_position_scale_and_width_is_safe() {
    let (dot, mut screen) = (cell("g"), Framebuffer::transparent((4, 4)));
    let wild = [0.0, -1e300, 1e300, f64::NAN, f64::INFINITY];
    for (x, scale) in wild.into_iter().flat_map(|x| wild.map(|scale| (x, scale))) {
        screen.draw_outline(dot.sprite().scale(scale), (x, 2), Outline::new(RED).width(scale));
    }
    // The line of a giant stops at 64 pixels.
    check(".r", |screen| screen.draw_outline(dot.sprite().scale(1000), (65, 0), RED));
}

#[test]
fn a_sprite_that_grows_and_turns_does_not_allocate() {
    let (art, mut screen) = (cell("rr. .gb"), Framebuffer::opaque((60, 40)));
    let mut frame = |n: u32| screen.draw_outline(art.sprite().scale(n).rotate(n), (30, 20), Color::WHITE);
    frame(1);
    assert_eq!(allocation_counter::measure(|| (2..12).for_each(&mut frame)).count_total, 0);
}
