//! The pixel rules of the manual, asked of one pixel at a time, and what must hold at any coordinates.

use crate::ascii::{cell, check, check_crop, drawn};
use celblit::prelude::*;

type Pixel = (i64, i64);
const HALF: Color = Color::rgba(255, 255, 255, 128);

/// Also shows that no pixel is blended twice, which would make it more opaque.
#[track_caller]
fn covers<P: celblit::Position + std::fmt::Debug>(shape: Shape<'_, P>, inside: impl Fn(Pixel) -> bool) {
    let screen = drawn((32, 32), |screen| screen.draw_shape(shape, HALF));
    for (index, &color) in (0..).zip(screen.pixels()) {
        let pixel = (index % 32, index / 32);
        assert_eq!(color, if inside(pixel) { HALF } else { Color::TRANSPARENT }, "{pixel:?} of {shape:?}");
    }
}

fn point(rng: &mut Rng) -> Pixel {
    (rng.range(-8..40_i32).into(), rng.range(-8..40_i32).into())
}

fn on_line(a: Pixel, b: Pixel, width: i64, (x, y): Pixel) -> bool {
    let (a, b) = if a.1 <= b.1 { (a, b) } else { (b, a) };
    let [dx, dy, x, y, width] = [b.0 - a.0, b.1 - a.1, x - a.0, y - a.1, width].map(i128::from);
    if width == 1 {
        let (dx, x) = if dx < 0 { (-dx, -x) } else { (dx, x) };
        let (long, short, step, offset) = if dx > dy { (dx, dy, x, y) } else { (dy, dx, y, x) };
        let error = 2 * (step * short - offset * long);
        return (0..=long).contains(&step) && if long == 0 { offset == 0 } else { -long < error && error <= long };
    }
    let (u, v) = (2 * x + 1 - width % 2, 2 * y + 1 - width % 2);
    let (along, length) = (u * dx + v * dy, dx * dx + dy * dy);
    match along {
        ..=0 => u * u + v * v < width * width,
        _ if along >= 2 * length => (u - 2 * dx).pow(2) + (v - 2 * dy).pow(2) < width * width,
        _ => (u * dy - v * dx).pow(2) < width * width * length,
    }
}

fn in_rounded([left, top, width, height]: [i64; 4], (w, h): (i64, i64), (x, y): Pixel) -> bool {
    let (i, j) = ((x - left).min(left + width - 1 - x), (y - top).min(top + height - 1 - y));
    let [u, v, w, h] = [w - 1 - 2 * i, h - 1 - 2 * j, w, h].map(i128::from);
    i >= 0 && j >= 0 && (u <= 1 || v <= 1 || (w, h) != (3, 3) && u * u * h * h + v * v * w * w <= w * w * h * h)
}

fn on_outline(rect @ [left, top, width, height]: [i64; 4], curve: Pixel, n: i64, (x, y): Pixel) -> bool {
    let inner = [left + n, top + n, width - 2 * n, height - 2 * n];
    let on_edge = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].iter().any(|&side| !in_rounded(rect, curve, side));
    in_rounded(rect, curve, (x, y))
        && (on_edge || n > 1 && !in_rounded(inner, (curve.0 - 2 * n, curve.1 - 2 * n), (x, y)))
}

#[test]
fn lines_follow_their_rule_from_either_end() {
    let mut rng = Rng::new(1);
    for _ in 0..400 {
        let (a, b, width) = (point(&mut rng), point(&mut rng), rng.range(-4..10_i32).max(1).into());
        let b = *rng.pick(&[b, b, b, b, a, (a.0, b.1), (b.0, a.1)]).unwrap();
        for shape in [Shape::line(a, b), Shape::line(b, a)] {
            covers(shape.stroke(width), |pixel| on_line(a, b, width, pixel));
        }
    }
}

#[test]
fn ellipses_and_rounded_rectangles_follow_their_rule() {
    let mut rng = Rng::new(2);
    for _ in 0..300 {
        let [x, y, w, h, radius, n] =
            [-8..20, -8..20, 0..30, 0..30, 0..12, 1..6_i32].map(|range| i64::from(rng.range(range)));
        let across = (2 * radius + 1).min(w).min(h);
        for (shape, curve) in
            [(Shape::ellipse((x, y, w, h)), (w, h)), (Shape::rounded_rect((x, y, w, h), radius), (across, across))]
        {
            covers(shape, |pixel| in_rounded([x, y, w, h], curve, pixel));
            covers(shape.stroke(n), |pixel| on_outline([x, y, w, h], curve, n, pixel));
        }
    }
}

#[test]
fn polygons_follow_their_rule() {
    let mut rng = Rng::new(3);
    for _ in 0..120 {
        let points: Vec<Pixel> = (0..rng.range(2..8)).map(|_| point(&mut rng)).collect();
        let edges: Vec<(Pixel, Pixel)> = points.iter().copied().zip(points.iter().copied().cycle().skip(1)).collect();
        let on_any = |edges: &[(Pixel, Pixel)], width, pixel| edges.iter().any(|&(a, b)| on_line(a, b, width, pixel));
        let turns = |(x, y): Pixel| {
            let crossings = edges.iter().filter(|(a, b)| (a.0 <= x) != (b.0 <= x));
            crossings.map(|(a, b)| ((b.0 - a.0) * (y - a.1) - (b.1 - a.1) * (x - a.0)).signum()).sum::<i64>()
        };
        let width = rng.range(1..5_i32).into();
        covers(Shape::polygon(&points), |pixel| turns(pixel) != 0 || on_any(&edges, 1, pixel));
        covers(Shape::polygon(&points).stroke(width), |pixel| on_any(&edges, width, pixel));
        covers(Shape::polyline(&points).stroke(width), |pixel| on_any(&edges[..edges.len() - 1], width, pixel));
    }
}

#[test]
fn a_circle_is_the_same_in_all_eight_directions() {
    for (radius, width) in (0..20).flat_map(|radius| [1, 2, 3, 99].map(|width| (radius, width))) {
        let screen = drawn((41, 41), |screen| screen.draw_shape(Shape::circle((20, 20), radius).stroke(width), HALF));
        for (x, y) in (0..41 * 41).map(|index| (index % 41, index / 41)) {
            assert_eq!([screen.pixel((40 - x, y)), screen.pixel((y, x))], [screen.pixel((x, y)); 2]);
        }
    }
}

#[test]
fn a_clipped_shape_is_a_crop_of_the_whole() {
    let mut rng = Rng::new(4);
    for _ in 0..60 {
        let ([a, b, c], width) = ([(); 3].map(|()| point(&mut rng)), rng.range(1..5));
        let brush = Brush::new(HALF).dither(Color::BLACK, 0.3);
        for shape in [Shape::line(a, b), Shape::triangle(a, b, c), Shape::ellipse((a.0, a.1, b.0, b.1))] {
            check_crop(&mut rng, |screen| screen.draw_shape(shape, brush));
            check_crop(&mut rng, |screen| screen.draw_shape(shape.stroke(width), brush));
        }
    }
}

#[test]
fn shapes_of_a_thousand_million_pixels_are_exact() {
    const HUGE: i64 = 1_000_000_000;
    let (a, b) = ((-HUGE, -HUGE / 3), (HUGE + 7, HUGE / 3 + 20));
    for width in [1, 6] {
        covers(Shape::line(a, b).stroke(width), |pixel| on_line(a, b, width, pixel));
        let (rect, across) = ([-1_707_106_770, -1_707_106_770, 2 * HUGE + 1, 2 * HUGE + 1], 2 * HUGE + 1);
        assert!(in_rounded(rect, (across, across), (0, 0)) && !in_rounded(rect, (across, across), (31, 31)));
        let circle = Shape::circle((rect[0] + HUGE, rect[1] + HUGE), HUGE);
        covers(circle.stroke(width), |pixel| on_outline(rect, (across, across), width, pixel));
    }
    let (low, high) = (i32::MIN, i32::MAX);
    check("#.. ##. ###", |screen| {
        screen.draw_shape(Shape::triangle((low, low), (high, high), (low, high)), Color::WHITE)
    });
}

#[test]
fn no_coordinates_panic_or_hang() {
    let (low, high) = (f64::from(i32::MIN), f64::from(i32::MAX));
    let wild = [low, high, low, high, 0.0, 1.0, 3.0, -1.0, 1e9, -1e9, 1e300, -1e300, f64::NAN, f64::INFINITY];
    let (mut rng, mut screen) = (Rng::new(5), Framebuffer::opaque((8, 8)));
    for _ in 0..5000 {
        let [a, b, c, d, e, f, width] = [(); 7].map(|()| *rng.pick(&wild).unwrap());
        let shapes = [
            Shape::line((a, b), (c, d)),
            Shape::circle((a, b), c),
            Shape::ellipse((a, b, c, d)),
            Shape::rounded_rect((a, b, c, d), e),
            Shape::triangle((a, b), (c, d), (e, f)),
        ];
        for shape in shapes {
            screen.draw_shape(shape, Color::WHITE);
            screen.draw_shape(shape.stroke(width), Brush::new(HALF).dither(Color::BLACK, f));
        }
    }
}

#[test]
fn a_camera_moves_shapes_dithers_panels_and_text_alike() {
    let panel = Panel::new(&cell("rgbr gbrg brgb"), (1, 1, 2, 1)).unwrap().tiled(true);
    let scene = |screen: &mut Framebuffer, (x, y): (i32, i32)| {
        screen.draw_panel(&panel, (x + 3, y + 2, 30, 21));
        screen.draw_shape(Shape::circle((x + 9, y + 9), 8), Brush::new(HALF).dither(Color::BLACK, 0.3));
        screen.draw_shape(Shape::triangle((x, y + 30), (x + 38, y), (x + 30, y + 39)).stroke(2), HALF);
        screen.draw_text(Text::new("Hi!").scale(3).outline(HALF), (x + 1, y));
    };
    let whole = Cell::new(&drawn((40, 40), |screen| scene(screen, (0, 0))));
    let expected = drawn((20, 20), |screen| screen.draw(&whole, (-5, -7)));
    for (x, y) in [(0, 0), (-400, 1 << 30)] {
        let mut camera = Camera::new((20, 20));
        camera.set_corner((x + 5, y + 7));
        let seen = drawn((20, 20), |screen| screen.with_camera(&camera, |world| scene(world, (x, y))));
        assert!(seen.pixels() == expected.pixels(), "at ({x}, {y})");
    }
}
