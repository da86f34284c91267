//! The counts here are pixelmatch 8's. `.ci/parts/pixelmatch` compares many more with the program itself.

use celblit::golden::{Difference, Tolerance};
use celblit::prelude::*;

/// A disc with a smooth edge, from 4×4 samples a pixel. Its centre and radius are in quarters of a pixel.
fn disc(centre: (i32, i32), radius: i32, ink: Color, paper: Color) -> Image {
    let pixel = |x: i32, y: i32| {
        let offsets = (0..16).map(|sample| (4 * x + sample % 4 - centre.0, 4 * y + sample / 4 - centre.1));
        let inside = offsets.filter(|(x, y)| x * x + y * y <= radius * radius).count() as u32;
        let mix = |ink: u8, paper: u8| ((u32::from(ink) * inside + u32::from(paper) * (16 - inside)) / 16) as u8;
        [mix(ink.r, paper.r), mix(ink.g, paper.g), mix(ink.b, paper.b), mix(ink.a, paper.a)]
    };
    Image::from_rgba((40, 40), Vec::from_iter((0..1600).flat_map(|at| pixel(at % 40, at / 40)))).unwrap()
}

#[test]
fn as_many_pixels_differ_as_pixelmatch_counts() {
    let (navy, cream) = (Color::hex(0x203070), Color::hex(0xf0e8c8));
    let old = disc((80, 80), 60, navy, cream);
    let clear = disc((80, 80), 60, navy, navy.with_alpha(0));
    let cases = [
        (&old, disc((81, 80), 60, navy, cream), [0, 0, 0]),
        (&old, disc((85, 83), 60, navy, cream), [17, 17, 17]),
        (&old, disc((80, 80), 90, navy, cream), [675, 675, 675]),
        (&old, disc((80, 80), 60, Color::hex(0x284080), cream), [660, 0, 0]),
        (&clear, disc((80, 82), 60, navy.with_alpha(200), Color::TRANSPARENT), [645, 405, 0]),
    ];
    for (number, (old, new, expected)) in cases.into_iter().enumerate() {
        let count = |threshold| {
            Difference::between(old, &new, &Tolerance::EXACT.with_antialiasing(threshold)).map_or(0, |it| it.count())
        };
        assert_eq!([0.0, 0.1, 0.3].map(count), expected, "case {number}");
    }
}

#[test]
fn a_hard_edge_that_moves_or_a_lone_pixel_is_never_forgiven() {
    let shades = [('k', Color::BLACK), ('w', Color::WHITE)];
    let old = Image::from_text(&["kkkwww"; 3], &shades).unwrap();
    for (rows, count) in [(["kkkkww"; 3], 3), (["kkkwww", "kwkwww", "kkkwww"], 1)] {
        let new = Image::from_text(&rows, &shades).unwrap();
        let difference = Difference::between(&old, &new, &Tolerance::EXACT.with_antialiasing(0.1));
        assert_eq!(difference.unwrap().count(), count);
    }
}
