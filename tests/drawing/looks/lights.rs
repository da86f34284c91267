//! Lights in the dark.

use crate::ascii::{GREEN, RED, cell, check};
use celblit::SimdLevel;
use celblit::prelude::*;

#[test]
fn each_pixel_is_multiplied_by_the_sum_of_the_light_on_it() {
    let (ambient, ground) = (Color::rgb(30, 40, 90), Color::rgb(200, 120, 255));
    let lamps = [((10, 8), 14.0, Color::rgb(255, 200, 100)), ((22, 12), 9.5, Color::rgb(0, 255, 255))];
    for level in SimdLevel::available() {
        let mut screen = Framebuffer::opaque((37, 20)).with_simd_level(level);
        screen.clear(ground);
        screen.draw_lights(ambient, |lights| lamps.iter().for_each(|lamp| lights.draw_glow(lamp.0, lamp.1, lamp.2)));
        for (x, y) in (0..37).flat_map(|x| (0..20).map(move |y| (x, y))) {
            let lit = |channel: fn(Color) -> u8| {
                let mut light = f64::from(channel(ambient));
                for ((lamp_x, lamp_y), radius, color) in lamps {
                    let (dx, dy) = (f64::from(x - lamp_x), f64::from(y - lamp_y));
                    let left = (1.0 - (dx * dx + dy * dy) / (radius * radius)).max(0.0);
                    light += ((255.0 * left * left).round() * f64::from(channel(color)) / 255.0).round();
                }
                (f64::from(channel(ground)) * light.min(255.0) / 255.0).round() as u8
            };
            let expected = Color::rgb(lit(|color| color.r), lit(|color| color.g), lit(|color| color.b));
            assert_eq!(screen.pixel((x, y)), Some(expected), "({x}, {y}) at {level}");
        }
    }
}

#[test]
fn lights_follow_the_camera_and_the_clip() {
    let mut camera = Camera::new((4, 1));
    camera.set_corner((100, 50));
    check("#rg#", |screen| {
        screen.clear(Color::WHITE);
        screen.with_camera(&camera, |world| {
            world.clipped((101, 50, 2, 1), |part| {
                part.draw_lights(RED, |lights| lights.fill_rect((102, 0, 9, 99), GREEN))
            });
        });
    });
}

#[test]
fn what_is_transparent_stays_so() {
    check("r.r", |screen| {
        screen.draw(&cell("#.#"), (0, 0));
        screen.draw_lights(RED, |_| ());
    });
}

#[test]
fn the_ambient_alpha_brings_on_the_night() {
    for (alpha, expected) in [(0, 200), (51, 160), (255, 0)] {
        let mut screen = Framebuffer::opaque((1, 1));
        screen.clear(Color::rgb(200, 200, 200));
        screen.draw_lights(Color::BLACK.with_alpha(alpha), |_| ());
        assert_eq!(screen.pixels(), [Color::rgb(expected, expected, expected)]);
    }
}

#[test]
fn a_later_frame_forgets_the_lights_and_does_not_allocate() {
    let mut screen = Framebuffer::opaque((40, 10));
    let mut frame = |x: i32| {
        screen.clear(Color::WHITE);
        screen.draw_lights(Color::BLACK, |lights| lights.draw_glow((x, 5), 4, Color::WHITE));
    };
    frame(5);
    assert_eq!(allocation_counter::measure(|| frame(30)).count_total, 0);
    assert_eq!([(5, 5), (30, 5)].map(|at| screen.pixel(at)), [Some(Color::BLACK), Some(Color::WHITE)]);
}
