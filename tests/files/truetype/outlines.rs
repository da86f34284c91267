//! Soft edges: each pixel's alpha is the share of it that the outline covers.

use super::font_file::{Contour, FontFile, drawn, load, polygon, rectangle};
use celblit::prelude::*;

/// The alphas of one glyph that is an em wide, at a size that makes the em 10.5 pixels, from a baseline at row 8.
fn alphas(contours: Vec<Contour>) -> Framebuffer {
    let round = vec![(0, 0, false), (0, 99, false), (99, 99, false)];
    drawn(&load(FontFile::new(1050).glyph('a', 1000, contours).glyph('b', 0, vec![round]).truetype(), Some(10.5)), "a")
}

fn ink(screen: &Framebuffer) -> f64 {
    screen.pixels().iter().map(|pixel| f64::from(pixel.a) / 255.0).sum()
}

/// The area of a polygon that is within a pixel, by clipping it to each side in turn.
fn area_within(corners: &[(f64, f64)], (left, bottom): (f64, f64)) -> f64 {
    let sides = |corners: &[(f64, f64)]| {
        corners.iter().copied().zip(corners.iter().copied().cycle().skip(1)).collect::<Vec<_>>()
    };
    let mut corners = corners.to_vec();
    for (a, b, c) in [(1.0, 0.0, -left), (-1.0, 0.0, left + 1.0), (0.0, 1.0, -bottom), (0.0, -1.0, bottom + 1.0)] {
        let (depth, edges) = (|(x, y): (f64, f64)| a * x + b * y + c, sides(&corners));
        corners.clear();
        for (from, to) in edges {
            corners.extend((depth(from) >= 0.0).then_some(from));
            let share = depth(from) / (depth(from) - depth(to));
            let crossing = (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1));
            corners.extend(((depth(from) >= 0.0) != (depth(to) >= 0.0)).then_some(crossing));
        }
    }
    sides(&corners).iter().map(|(from, to)| from.0 * to.1 - to.0 * from.1).sum::<f64>().abs() / 2.0
}

#[test]
fn triangles_cover_each_pixel_by_their_area() {
    let mut rng = Rng::new(11);
    for _ in 0..60 {
        let corners = [(); 3].map(|()| (rng.range(0..1000), rng.range(-200..800)));
        let screen = alphas(vec![polygon(&corners)]);
        for (index, pixel) in (0..).zip(screen.pixels()) {
            let corner = (f64::from(index % 10), f64::from(7 - index / 10));
            let share = area_within(&corners.map(|(x, y)| (f64::from(x) / 100.0, f64::from(y) / 100.0)), corner);
            assert!((f64::from(pixel.a) - 255.0 * share).abs() <= 2.5, "{} for {share} of {corners:?}", pixel.a);
        }
    }
}

#[test]
fn holes_are_empty_and_overlaps_count_once() {
    let (outer, inner) = (rectangle(100, 0, 700, 600), rectangle(300, 200, 500, 400));
    assert_eq!(ink(&alphas(vec![outer.clone(), inner.iter().rev().copied().collect()])), 32.0);
    assert_eq!(ink(&alphas(vec![outer, inner])), 36.0);
}

#[test]
fn curves_enclose_what_calculus_says() {
    // A parabola has two thirds of its control triangle, and this cubic three fifths of its control square.
    let arch = |top: &[(i32, i32, bool)]| {
        FontFile::new(1000).glyph('a', 1000, vec![[&[(0, 0, true)], top, &[(600, 0, true)]].concat()])
    };
    for (bytes, expected) in [
        (arch(&[(300, 600, false)]).truetype(), 60.0 * 60.0 / 3.0),
        (arch(&[(0, 600, false), (600, 600, false)]).opentype(), 60.0 * 60.0 * 0.6),
    ] {
        let area = ink(&drawn(&load(bytes, Some(100.0)), "a"));
        assert!((area - expected).abs() < 3.0, "{area} for {expected}");
    }
}
