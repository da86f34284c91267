//! Sorted lists: their order, and that culling changes no pixel.

use crate::pictures::{assert_same, at_every_level, cell, drawn};
use crate::random::{self, Options, cases};
use celblit::{
    __ListStrategy as Strategy, Blend, Cell, Color, Depth, Framebuffer, Image, Pivot, Rect, SimdLevel, Size,
};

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
        let mut layer = Framebuffer::transparent((16, 16));
        layer.clear(Color::BLACK);
        for screen in [Framebuffer::opaque((16, 16)), layer] {
            let mut screen = screen.with_simd_level(level);
            screen.sorted(|list| list.extend([(&soft, (-1, -1)); 9]));
            assert_eq!(screen.pixels(), [Color::WHITE; 256], "{level}");
        }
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

/// Checks a list of one depth against the reference drawing its sprites one by one, and tells how it was painted.
fn assert_listed_in_order(canvas: Framebuffer, clip: Rect, draws: &[(&Cell, Options)]) -> Strategy {
    let mut expected = canvas.clone().with_simd_level(SimdLevel::Scalar);
    expected.clipped(clip, |canvas| draws.iter().for_each(|(cell, options)| options.draw(cell, canvas)));
    let mut strategies = Vec::new();
    // A cell is not culled in its first list, so that round is drawn once more.
    for level in [SimdLevel::current()].into_iter().chain(SimdLevel::available()) {
        let mut listed = canvas.clone().with_simd_level(level);
        listed.clipped(clip, |canvas| {
            canvas.sorted(|list| {
                draws.iter().for_each(|(cell, options)| list.push_at(options.sprite(cell), options.at, Depth::layer(0)))
            })
        });
        assert_same(&listed.to_image(), &expected.to_image(), (level, clip));
        strategies.push(listed.__last_list_strategy());
    }
    assert_eq!(strategies[1], Strategy::Straight, "the reference takes no short cut");
    assert!(strategies[2..].iter().all(|strategy| *strategy == strategies[2]), "{strategies:?}");
    strategies[2]
}

/// A cell that covers a target but for one pixel. Four of them make any list worth culling.
fn wall(size: Size) -> Cell {
    let mut wall = Image::new((size.width + 1, size.height + 1), Color::WHITE);
    wall.pixels_mut()[0].a = 0;
    Cell::new(&wall)
}

#[test]
fn a_crowd_with_any_options_is_culled_exactly_on_any_target() {
    cases(60, |rng| {
        let mut canvas = random::canvas(rng);
        if rng.chance(0.6) {
            canvas.clear(random::color(rng));
        }
        let (size, cells, fancy) = (canvas.size(), random::cells(rng, 40), rng.range(0.0..0.4));
        let wall = wall(size);
        let mut draws = vec![(&wall, Options { at: (0, 0), ..Options::new(rng, size, 0.0) }); 4];
        draws.extend((0..40).map(|_| (rng.pick(&cells).unwrap(), Options::new(rng, size, fancy))));
        let strategy = assert_listed_in_order(canvas, size.into(), &draws);
        assert!(matches!(strategy, Strategy::Culled { sprites: 4.. }), "{strategy:?}");
    });
}

#[test]
fn a_cell_is_culled_from_its_second_list_on() {
    let mut screen = Framebuffer::opaque((8, 8)).with_simd_level(SimdLevel::available().last().unwrap());
    let mut draw = |cell: &Cell| {
        screen.sorted(|list| list.extend([(cell, (0, 0)); 5]));
        screen.__last_list_strategy()
    };
    let kept = wall(Size::new(8, 8));
    assert_eq!([draw(&kept), draw(&kept)], [0, 5].map(|sprites| Strategy::Culled { sprites }));
    assert_eq!(draw(&wall(Size::new(8, 8))), Strategy::Culled { sprites: 0 });
}

#[test]
fn a_crowd_of_tall_and_enlarged_sprites_is_culled_exactly_at_every_edge() {
    cases(30, |rng| {
        let mut canvas = Framebuffer::opaque((rng.range(20..110), rng.range(20..110)));
        canvas.clear(Color::hex(0x123456));
        let (size, cells) = (canvas.size(), random::cells(rng, 72));
        let clip = if rng.chance(0.5) { size.into() } else { random::rect_around(rng, size) };
        // The hidden ones at the back make the list worth culling, and the few at the front leave much to be seen.
        let (wall, plain) = (wall(size), Options::new(rng, size, 0.0));
        let mut draws = vec![(&wall, Options { at: (0, 0), ..plain.clone() }); 4];
        for _ in 0..12 {
            let [x, y] = [(); 2].map(|()| if rng.chance(0.2) { -1.0 } else { 1.0 });
            let (scale, any) = (*rng.pick(&[1.0, 1.0, 2.0, 3.0, 4.0]).unwrap(), Options::new(rng, size, 0.5));
            let at = (rng.range(-60..size.width as i32), rng.range(-60..size.height as i32));
            let options =
                Options { pivot: any.pivot, flip: any.flip, scale: (x * scale, y * scale), at, ..plain.clone() };
            draws.push((rng.pick(&cells).unwrap(), options));
        }
        let strategy = assert_listed_in_order(canvas, clip, &draws);
        assert!(!clip.overlaps(size) || matches!(strategy, Strategy::Culled { sprites: 4.. }), "{strategy:?}");
    });
}

#[test]
fn added_sprites_give_the_same_sum_unless_something_lies_between_them() {
    cases(30, |rng| {
        let size = Size::new(rng.range(65..100), rng.range(33..50));
        let opaque = rng.chance(0.7);
        let canvas = if opaque { Framebuffer::opaque(size) } else { Framebuffer::transparent(size) };
        let cells = [(); 5].map(|()| Cell::new(&random::art_of_size(rng, Size::new(30, 24))));
        let mut draws: Vec<_> = (0..60)
            .map(|_| {
                let faint = Options { blend: Blend::Add, opacity: 0.2, ..Options::new(rng, size, 0.0) };
                (rng.pick(&cells).unwrap(), faint)
            })
            .collect();
        let (between, at) = (rng.range(0..5), (9, 9));
        match between {
            0 => draws[30].1 = Options { at, ..Options::new(rng, size, 0.0) },
            1 => (draws[30].1.blend, draws[30].1.at) = (Blend::Multiply, at),
            2 => draws[30].1 = Options { angle: 1.0, at, ..Options::new(rng, size, 0.0) },
            _ => {}
        }
        let expected = if opaque && between > 2 { Strategy::ByPlace } else { Strategy::Straight };
        assert_eq!(assert_listed_in_order(canvas, size.into(), &draws), expected);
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
        let strategy = assert_listed_in_order(Framebuffer::opaque(size), clip, &draws);
        assert!(clip != size.into() || strategy == Strategy::ByPlace, "{strategy:?}");
    });
}
