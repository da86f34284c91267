//! Sorted lists: their order, and that culling changes no pixel.

use crate::pictures::{assert_same, at_every_level, cell, drawn};
use crate::random::{self, Options, cases};
use celblit::{Blend, Cell, Color, Depth, Framebuffer, Image, Pivot, Rect, SimdLevel, Size};

#[test]
fn of_fifty_sprites_at_one_depth_the_last_pushed_is_on_top() {
    let cells: Vec<Cell> = ('A'..).take(50).map(|symbol| cell(&symbol.to_string())).collect();
    let behind = cell("!!");
    let picture = drawn((2, 1), |screen| {
        screen.sorted(|list| {
            cells.iter().for_each(|cell| list.push(cell, (0, 0)));
            list.push_at(&behind, (0, 0), Depth::y(-1));
        });
    });
    assert_eq!(picture, "r!");
}

#[test]
fn layers_come_before_y() {
    let [near, far, ground, bird] = ["n/n", "f/f", "g/g/g/g", "b"].map(|text| cell(text).with_pivot(Pivot::Feet));
    let picture = drawn((1, 4), |screen| {
        screen.sorted(|list| {
            list.push_at(&bird, (0, 3), Depth::y(-99).on_layer(1));
            list.push(&near, (0, 3));
            list.push(&far, (0, 2));
            list.push_at(&ground, (0, 4), Depth::layer(0));
        });
    });
    assert_eq!(picture, "f/n/b/g");
}

#[test]
fn a_crowd_with_soft_edges_leaves_a_new_screen_opaque() {
    let mut image = Image::new((17, 17), Color::WHITE);
    image.pixels_mut()[0].a = 128;
    let soft = Cell::new(&image);
    for level in SimdLevel::available() {
        let mut screen = Framebuffer::opaque((16, 16)).with_simd_level(level);
        screen.sorted(|list| list.extend([(&soft, (-1, -1)); 9]));
        assert_eq!(screen.pixels(), [Color::WHITE; 256], "{level}");
    }
}

#[test]
fn a_list_equals_drawing_one_by_one_in_its_order() {
    cases(150, |rng| {
        let mut canvas = random::canvas(rng);
        if rng.chance(0.3) {
            canvas = Framebuffer::opaque((48, rng.range(1..70)));
        }
        if rng.chance(0.5) {
            canvas.clear(Color::rgba(9, 99, 199, 200));
        }
        let clip = if rng.chance(0.5) { canvas.size().into() } else { random::rect_around(rng, canvas.size()) };
        let cells: Vec<Cell> = (0..5).map(|_| Cell::new(&random::art(rng, 40))).collect();
        let (fancy, spread) = (rng.range(0.0..0.3), *rng.pick(&[0, 2, 300, i32::MAX]).unwrap());
        let mut draws: Vec<_> = (0..rng.range(0..120))
            .map(|_| {
                let depth = (rng.range(-spread..=spread) / 2, rng.range(-spread..=spread));
                (depth, rng.pick(&cells).unwrap(), Options::new(rng, canvas.size(), fancy))
            })
            .collect();
        let draw_list = |canvas: &mut Framebuffer| {
            canvas.sorted(|list| {
                for ((layer, y), cell, options) in &draws {
                    list.push_at(options.sprite(cell), options.at, Depth::y(*y).on_layer(*layer));
                }
            });
        };
        let listed = at_every_level(&canvas, |canvas| canvas.clipped(clip, draw_list));
        draws.sort_by_key(|draw| draw.0);
        let mut canvas = canvas.with_simd_level(SimdLevel::Scalar);
        canvas.clipped(clip, |canvas| draws.iter().for_each(|(_, cell, options)| options.draw(cell, canvas)));
        assert_same(&listed, &canvas.to_image(), clip);
    });
}

/// Checks a list of one depth against the reference drawing its sprites one by one.
fn assert_listed_in_order(canvas: Framebuffer, clip: Rect, draws: &[(&Cell, Options)]) {
    let listed = at_every_level(&canvas, |canvas| {
        canvas.clipped(clip, |canvas| {
            canvas.sorted(|list| {
                draws.iter().for_each(|(cell, options)| list.push_at(options.sprite(cell), options.at, Depth::layer(0)))
            })
        })
    });
    let mut canvas = canvas.with_simd_level(SimdLevel::Scalar);
    canvas.clipped(clip, |canvas| draws.iter().for_each(|(cell, options)| options.draw(cell, canvas)));
    assert_same(&listed, &canvas.to_image(), clip);
}

#[test]
fn a_crowd_of_tall_and_enlarged_sprites_is_culled_exactly_at_every_edge() {
    cases(30, |rng| {
        let mut canvas = Framebuffer::opaque((rng.range(20..110), rng.range(20..110)));
        canvas.clear(Color::hex(0x123456));
        let (size, cells) = (canvas.size(), random::cells(rng, 72));
        let clip = if rng.chance(0.5) { size.into() } else { random::rect_around(rng, size) };
        // The hidden ones at the back make the list worth culling, and the few at the front leave much to be seen.
        let mut wall = Image::new(size, Color::WHITE);
        wall.pixels_mut()[0].a = 0;
        let (wall, plain) = (Cell::new(&wall), Options::new(rng, size, 0.0));
        let mut draws = vec![(&wall, Options { at: (0, 0), ..plain.clone() }); 4];
        for _ in 0..12 {
            let [x, y] = [(); 2].map(|()| if rng.chance(0.2) { -1.0 } else { 1.0 });
            let (scale, any) = (*rng.pick(&[1.0, 1.0, 2.0, 3.0, 4.0]).unwrap(), Options::new(rng, size, 0.5));
            let at = (rng.range(-60..size.width as i32), rng.range(-60..size.height as i32));
            let options =
                Options { pivot: any.pivot, flip: any.flip, scale: (x * scale, y * scale), at, ..plain.clone() };
            draws.push((rng.pick(&cells).unwrap(), options));
        }
        assert_listed_in_order(canvas, clip, &draws);
    });
}

#[test]
fn added_sprites_give_the_same_sum_unless_something_lies_between_them() {
    cases(30, |rng| {
        let size = Size::new(rng.range(65..100), rng.range(33..50));
        let canvas = if rng.chance(0.7) { Framebuffer::opaque(size) } else { Framebuffer::transparent(size) };
        let cells = random::cells(rng, 40);
        let mut draws: Vec<_> = (0..60)
            .map(|_| {
                let faint = Options { blend: Blend::Add, opacity: 0.2, ..Options::new(rng, size, 0.0) };
                (rng.pick(&cells).unwrap(), faint)
            })
            .collect();
        match rng.range(0..5) {
            0 => draws[30].1 = Options::new(rng, size, 0.0),
            1 => draws[30].1.blend = Blend::Multiply,
            2 => draws[30].1 = Options { angle: 1.0, ..Options::new(rng, size, 0.0) },
            _ => {}
        }
        assert_listed_in_order(canvas, size.into(), &draws);
    });
}

#[test]
fn plain_sums_among_flipped_faded_and_enlarged_ones_are_each_added_once() {
    cases(20, |rng| {
        let size = Size::new(rng.range(65..100), rng.range(33..50));
        // Dark, so that no sum is lost in white.
        let cells = [(); 4].map(|()| {
            let size = Size::new(rng.range(10..45), rng.range(20..40));
            let mut art = random::art_of_size(rng, size);
            art.pixels_mut().iter_mut().for_each(|c| *c = Color::rgba(c.r / 32, c.g / 32, c.b / 32, c.a));
            Cell::new(&art)
        });
        let draws: Vec<_> = (0..80)
            .map(|_| {
                let mut added = Options { blend: Blend::Add, ..Options::new(rng, size, 0.0) };
                match rng.range(0..8) {
                    0 => added.flip = (true, false),
                    1 => added.flip = (false, true),
                    2 => added.opacity = 0.5,
                    3 => added.scale = (2.0, 2.0),
                    _ => {}
                }
                (rng.pick(&cells).unwrap(), added)
            })
            .collect();
        let clip = if rng.chance(0.5) { size.into() } else { random::rect_around(rng, size) };
        assert_listed_in_order(Framebuffer::opaque(size), clip, &draws);
    });
}

#[test]
fn a_large_screen_of_soft_sprites_is_the_same_in_bands() {
    let (mut rng, size) = (celblit::Rng::new(3), Size::new(700, 400));
    let (cell, mut canvas) =
        (Cell::new(&random::art_of_size(&mut rng, Size::new(150, 130))), Framebuffer::opaque(size));
    canvas.clear(Color::hex(0x123456));
    let draws: Vec<_> =
        (0..34).map(|_| (&cell, Options { opacity: 0.5, ..Options::new(&mut rng, size, 0.0) })).collect();
    assert_listed_in_order(canvas, size.into(), &draws);
}
