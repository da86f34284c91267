//! The draws that have a quick way of their own give the pixels of the rule, or of the plain draws that they stand for.

use crate::pictures::{assert_same, at_every_level};
use crate::random::{self, BLENDS, Options, cases};
use celblit::prelude::*;

#[test]
fn a_glow_adds_the_alpha_of_its_formula_at_every_pixel() {
    cases(120, |rng| {
        let (canvas, color) = (random::canvas(rng), random::color(rng));
        let radius: f64 =
            [rng.range(0.1..3.0), rng.range(1..40) as f32, rng.range(3.0..90.0), 3e6][rng.range(0..4_usize)].into();
        let reach = (radius * 0.7) as i32 + 40;
        let (center, clip) =
            ((rng.range(-reach..reach), rng.range(-reach..reach)), random::rect_around(rng, canvas.size()));
        let mut light = Image::new(canvas.size(), color);
        for (index, pixel) in (0..).zip(light.pixels_mut()) {
            let width = canvas.size().width as i32;
            let (dx, dy) = (f64::from(index % width - center.0), f64::from(index / width - center.1));
            let share = (1.0 - (dx * dx + dy * dy) / (radius * radius)).max(0.0);
            pixel.a = (f64::from(color.a) * share * share + 0.5) as u8;
        }
        let (light, mut expected) = (Cell::new(&light), canvas.clone());
        expected.clipped(clip, |canvas| canvas.draw(light.sprite().blend(Blend::Add), (0, 0)));
        let drawn =
            at_every_level(&canvas, |canvas| canvas.clipped(clip, |canvas| canvas.draw_glow(center, radius, color)));
        assert_same(&drawn, &expected.to_image(), (center, radius, color));
    });
}

/// The quick estimate is in doubt for about one pixel in a thousand, so this takes many of them.
#[test]
fn large_glows_are_the_same_at_every_level() {
    cases(4, |rng| {
        let radius = rng.range(200.0..260.0);
        at_every_level(&Framebuffer::opaque((200, 150)), |canvas| canvas.draw_glow((0, 0), radius, Color::WHITE));
    });
}

/// Glows wait with the clear beneath them, so each step here is one that must first bring them out, or drop them.
#[test]
fn glows_after_a_clear_are_the_same_whatever_follows_them() {
    cases(200, |rng| {
        let (canvas, cover) = (random::canvas(rng), Cell::new(&Image::new((36, 21), Color::hex(0x405060))));
        let (size, cells) = (canvas.size(), random::cells(rng, 30));
        let steps: Vec<_> = (0..*rng.pick(&[3, 3, 8, 70]).unwrap())
            .map(|_| (rng.range(0..60), Options::new(rng, size, 0.0).at, rng.range(0.3..45.0), random::color(rng)))
            .collect();
        let (ambient, clip) = (random::color(rng).with_alpha(255), random::rect_around(rng, size));
        let shine = |canvas: &mut Framebuffer, before_each: &dyn Fn(&mut Framebuffer)| {
            for &(step, at, radius, color) in &steps {
                before_each(canvas);
                match if steps.len() > 8 { 59 } else { step } {
                    0 => canvas.clear(color),
                    1 => canvas.draw(cover.sprite().scale(2), (-1, -1)),
                    2 => canvas.clipped(clip, |canvas| canvas.draw_glow(at, radius, color)),
                    3 => canvas.draw_glow(at, radius, canvas.pixel((0, 0)).unwrap()),
                    4 => canvas.draw_glow(at, radius * 20.0, color),
                    5 => canvas.sorted(|list| (0..300).for_each(|i| list.push(&cells[i % 5], (i % 60, i % 31)))),
                    _ => canvas.draw_glow(at, radius, color),
                }
            }
        };
        let mut map = Framebuffer::opaque(size).with_simd_level(celblit::SimdLevel::Scalar);
        map.clear(ambient);
        // Lending out its pixels makes the expected picture paint every step at once.
        shine(&mut map, &|map| map.edit_pixels(|_| ()));
        let painted = at_every_level(&Framebuffer::opaque(size), |canvas| {
            canvas.clear(ambient);
            shine(canvas, &|_| ());
        });
        assert_same(&painted, &map.to_image(), &steps);

        let mut expected = canvas.to_image();
        for (pixel, light) in expected.pixels_mut().iter_mut().zip(map.pixels()) {
            let lit = |a: u8, b: u8| (f64::from(a) * f64::from(b) / 255.0).round() as u8;
            *pixel = Color::rgba(lit(pixel.r, light.r), lit(pixel.g, light.g), lit(pixel.b, light.b), pixel.a);
        }
        let lit = at_every_level(&canvas, |canvas| canvas.draw_lights(ambient, |lights| shine(lights, &|_| ())));
        assert_same(&lit, &expected, &steps);
        at_every_level(&canvas, |canvas| {
            canvas.clipped(clip, |canvas| canvas.draw_lights(ambient, |lights| shine(lights, &|_| ())));
        });
    });
}

/// Lights are summed in tiles of up to 32 pixels, and those between a row's first and last have a way of their own.
#[test]
fn lights_on_a_wide_picture_are_the_same_at_every_level_within_any_clip() {
    cases(40, |rng| {
        let mut canvas = Framebuffer::transparent((rng.range(97..200), rng.range(1..30)));
        canvas.edit_pixels(|pixels| pixels.fill_with(|| random::color(rng)));
        let (size, ambient) = (canvas.size(), random::color(rng).with_alpha(255));
        let clip = Rect::new(rng.range(0..20), rng.range(-3..4), size.width - rng.range(0..40), size.height);
        let lamps: Vec<_> = (0..*rng.pick(&[1, 4, 64]).unwrap())
            .map(|_| (Options::new(rng, size, 0.0).at, rng.range(1..7) * 5, random::color(rng)))
            .collect();
        at_every_level(&canvas, |canvas| {
            canvas.clipped(clip, |canvas| {
                canvas.draw_lights(ambient, |lights| {
                    lamps.iter().for_each(|&(at, radius, color)| lights.draw_glow(at, radius, color));
                });
            });
        });
    });
}

#[test]
fn lights_that_grow_until_their_tables_are_dropped_are_the_same_at_every_level() {
    let radii = (0..150)
        .map(|step| f64::from(step) / 50.0)
        .chain([90.5, 200.0, 339.0, 250.0, 339.0, 330.0, 250.0, 330.0, 400.0, 2.0]);
    at_every_level(&Framebuffer::opaque((40, 161)), |canvas| {
        canvas.clear(Color::WHITE);
        for (y, radius) in (0..).zip(radii.clone()) {
            canvas.clipped((0, y, 40, 1), |row| {
                row.draw_lights(Color::BLACK, |lights| {
                    lights.draw_glow((3.0 - radius / 2.0, f64::from(y) + radius / 3.0), radius, Color::WHITE);
                    lights.draw_glow((30, y), 8, Color::WHITE.with_alpha(y as u8));
                });
            });
        }
    });
}

#[test]
fn a_layer_is_the_cell_of_a_framebuffer_with_the_same_draws() {
    cases(100, |rng| {
        let (canvas, cells) = (random::canvas(rng), random::cells(rng, 30));
        let size = Size::new(rng.range(0..40), rng.range(0..20));
        let cover = Cell::new(&Image::new((40, 20), Color::hex(0x405060)));
        let steps: Vec<_> =
            (0..4).map(|_| (rng.range(0..7), random::color(rng), Options::new(rng, size, 0.3))).collect();
        let paint = |layer: &mut Framebuffer| {
            for ((step, color, options), cell) in steps.iter().zip(&cells) {
                match step {
                    0 | 1 => layer.clear(*color),
                    2 => layer.draw(&cover, (0, 0)),
                    3 => layer.set_pixel((1, 1), *color),
                    4 => layer.dissolve(0.5, |layer| layer.clear(*color)),
                    _ => options.draw(cell, layer),
                }
            }
        };
        let (placing, mut whole) = (Options::new(rng, canvas.size(), 0.3), Framebuffer::transparent(size));
        whole = whole.with_simd_level(celblit::SimdLevel::Scalar);
        paint(&mut whole);
        let whole = Cell::new(&whole);
        let layered = at_every_level(&canvas, |canvas| {
            // The first layer leaves its memory to the second.
            canvas.layer((33, 9), |layer| layer.clear(Color::WHITE), |_, _| ());
            canvas.layer(size, paint, |canvas, layer| {
                assert_eq!(*layer, whole);
                placing.draw(layer, canvas);
            });
        });
        assert_same(&layered, &at_every_level(&canvas, |canvas| placing.draw(&whole, canvas)), &steps);
    });
}

#[test]
fn a_clone_of_a_layer_keeps_its_pixels_after_later_layers() {
    let mut screen = Framebuffer::opaque((4, 4));
    let colors = [Color::WHITE, Color::hex(0x808080).with_alpha(9), Color::BLACK];
    let kept = colors.map(|color| screen.layer((4, 4), |layer| layer.clear(color), |_, layer| layer.clone()));
    assert_eq!(kept, colors.map(|color| Cell::new(&Image::new((4, 4), color))));
}

#[test]
fn every_colour_of_a_small_or_a_large_swap_is_replaced() {
    cases(12, |rng| {
        let count = *rng.pick(&[0, 1, 5, 16, 32, 40, 256, 900]).unwrap();
        let pairs: Vec<_> = (0..count).map(|i| (Color::hex(i * 0x4a01), Color::hex(rng.next_u32()))).collect();
        let mut art = random::art_of_size(rng, Size::new(300, 20));
        for (pixel, pair) in art.pixels_mut().iter_mut().step_by(2).zip(pairs.iter().cycle()) {
            *pixel = pair.0.with_alpha(pixel.a);
        }
        let (cell, swap) = (Cell::new(&art), PaletteSwap::new(pairs.iter().copied()));
        for pixel in art.pixels_mut() {
            let pair = pairs.iter().find(|pair| pair.0 == pixel.with_alpha(255));
            *pixel = pair.map_or(*pixel, |pair| pair.1.with_alpha(pixel.a));
        }
        let drawn =
            at_every_level(&Framebuffer::transparent(art.size()), |c| c.draw(cell.sprite().swap(&swap), (0, 0)));
        assert_same(&drawn, &Cell::new(&art).to_image(), count);
    });
}

#[test]
fn a_large_cell_of_few_colours_is_swapped_as_its_pixels_are() {
    cases(16, |rng| {
        let (count, fading) = (*rng.pick(&[1, 32, 256, 257]).unwrap(), *rng.pick(&[0, 90]).unwrap());
        let colors: Vec<_> =
            (0..count).map(|i| Color::hex(i * 0x4a01).with_alpha(255 - (i % 3 * fading) as u8)).collect();
        let swap = PaletteSwap::new(colors.iter().step_by(2).map(|&color| (color, Color::hex(rng.next_u32()))));
        let mut art = Image::new((150, 120), Color::TRANSPARENT);
        art.pixels_mut()[300..].fill_with(|| *rng.pick(&colors).unwrap());
        let cell = Cell::new(&art);
        art.pixels_mut().iter_mut().for_each(|pixel| *pixel = swap.apply(*pixel));
        let (swapped, canvas, at) = (Cell::new(&art), random::canvas(rng), (rng.range(-99..9), rng.range(-70..9)));
        let (flip, stretch) = (rng.chance(0.5), *rng.pick(&[1.0, 0.7, 2.0]).unwrap());
        let [got, want] = [cell.sprite().swap(&swap), swapped.sprite()]
            .map(|sprite| at_every_level(&canvas, |canvas| canvas.draw(sprite.flip_y(flip).scale_xy(1, stretch), at)));
        assert_same(&got, &want, count);
    });
}

#[test]
fn a_draw_that_takes_several_bands_equals_the_reference() {
    cases(6, |rng| {
        let cell = Cell::new(&random::art_of_size(rng, Size::new(150, 60)));
        let sprite = cell.sprite().flash(Color::WHITE, 0.3).flip_y(rng.chance(0.5));
        let (scale, angle) = *rng.pick(&[(0.9, 0.0), (1.3, 0.0), (1.0, 0.2), (1.2, -0.3)]).unwrap();
        at_every_level(&Framebuffer::opaque((170, 80)), |canvas| {
            canvas.draw(sprite.scale(scale).rotate(angle), (3, 5))
        });
    });
}

#[test]
fn tiles_and_brushes_are_the_same_at_every_level() {
    cases(150, |rng| {
        let (canvas, cell) = (random::canvas(rng), Cell::new(&random::art(rng, 9)));
        let (rect, options) = (random::rect_around(rng, canvas.size()), Options::new(rng, canvas.size(), 0.2));
        at_every_level(&canvas, |canvas| canvas.draw_tiled(options.sprite(&cell), rect));
        let parallax = Parallax::new(0).repeat_x(rng.chance(0.7)).repeat_y(rng.chance(0.7));
        at_every_level(&canvas, |canvas| canvas.draw_parallax(options.sprite(&cell), options.at, parallax));
        let brush = Brush::new(random::color(rng)).blend(*rng.pick(&BLENDS).unwrap());
        let brush = brush.dither(random::color(rng), rng.range(-1.0..1.0));
        at_every_level(&canvas, |canvas| canvas.draw_shape(Shape::rounded_rect(rect, 6), brush));
    });
}

#[test]
fn scanlines_in_any_direction_are_the_same_at_every_level() {
    cases(150, |rng| {
        let (canvas, cell) = (random::canvas(rng), Cell::new(&random::art(rng, 60)));
        let rect = random::rect_around(rng, canvas.size());
        let lines = [(); 5].map(|()| {
            let line = Scanline::new(rng.range(-70.0..70.0), rng.range(-9.0..25.0)).repeat(rng.chance(0.6));
            let line = if rng.chance(0.7) { line.step(rng.range(-3.0..3.0), rng.range(-0.5..0.5)) } else { line };
            line.fog(random::color(rng), rng.range(-1.0..1.0))
        });
        at_every_level(&canvas, |canvas| canvas.draw_scanlines(&cell, rect, |row| lines[row as usize % 5]));
    });
}

#[test]
fn a_crowd_of_squares_keeps_its_order_across_batches_and_edges() {
    cases(20, |rng| {
        let (canvas, blend) = (random::canvas(rng), *rng.pick(&[Blend::Over, Blend::Add]).unwrap());
        let mut crowd = Particles::new(300, rng).with_area((50, 30)).with_life(Span::ticks(3), Span::ticks(9));
        crowd = crowd.with_colors([(); 3].map(|()| random::color(rng))).with_blend(blend);
        crowd = crowd.with_scales([rng.range(0.0..4.8), rng.range(0.0..4.0)]);
        for _ in 0..9 {
            crowd.advance();
            crowd.burst((130, 118), 70);
        }
        let (mut camera, clip) = (Camera::new(canvas.size()), random::rect_around(rng, canvas.size()));
        camera.set_corner((100, 100));
        let seen = |draw: &dyn Fn(&mut Framebuffer)| {
            at_every_level(&canvas, |canvas| canvas.clipped(clip, |canvas| canvas.with_camera(&camera, draw)))
        };
        let one_by_one = seen(&|world| crowd.sprites().for_each(|(sprite, at)| world.draw(sprite, at)));
        assert_same(&seen(&|world| world.draw_particles(&crowd)), &one_by_one, blend);
    });
}

#[test]
fn particles_are_drawn_as_their_sprites_whatever_room_they_have() {
    cases(60, |rng| {
        let (canvas, cells, seed) = (random::canvas(rng), random::cells(rng, 6), rng.next_u32());
        let colors: Vec<_> = (0..rng.range(0..4)).map(|_| random::color(rng)).collect();
        let scales: Vec<f32> = (0..rng.range(0..3)).map(|_| rng.range(0.0..6.0)).collect();
        let (clips, blend) = (rng.range(-3..4_i32).max(0) as usize, *rng.pick(&BLENDS).unwrap());
        // With room for 30 there is no table of looks, and with room for 500 there is.
        let [few, many] = [30, 500].map(|room| {
            let mut particles = Particles::new(room, &mut Rng::new(seed.into())).with_speed(0, 2);
            particles = particles.with_life(Span::ticks(4), Span::ticks(20)).with_ease(Ease::OutBack);
            particles = particles.with_colors(colors.clone()).with_scales(scales.clone()).with_blend(blend);
            particles = particles.with_clips((0..clips).map(|first| Clip::new(&cells[first..]).ticks(2)));
            for _ in 0..10 {
                particles.advance();
                particles.burst((12, 9), 3);
            }
            particles
        });
        let one_by_one =
            at_every_level(&canvas, |canvas| few.sprites().for_each(|(sprite, at)| canvas.draw(sprite, at)));
        assert_same(&at_every_level(&canvas, |canvas| canvas.draw_particles(&many)), &one_by_one, &many);
    });
}
