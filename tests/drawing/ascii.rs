//! Pictures written as characters.

use celblit::prelude::*;

pub const RED: Color = Color::hex(0xff0000);
pub const GREEN: Color = Color::hex(0x00ff00);
pub const BLUE: Color = Color::hex(0x0000ff);
pub const PALETTE: [(char, Color); 5] =
    [('.', Color::TRANSPARENT), ('#', Color::WHITE), ('r', RED), ('g', GREEN), ('b', BLUE)];

pub fn cell(rows: &str) -> Cell {
    Cell::from_text(&rows.split_whitespace().collect::<Vec<_>>(), &PALETTE).unwrap()
}

pub fn drawn(size: impl Into<Size>, draw: impl FnOnce(&mut Framebuffer)) -> Framebuffer {
    let mut screen = Framebuffer::transparent(size);
    draw(&mut screen);
    screen
}

/// Draws on a transparent framebuffer the size of `expected`, whose rows are parted by white space.
#[track_caller]
pub fn check(expected: &str, draw: impl FnOnce(&mut Framebuffer)) {
    let expected: Vec<&str> = expected.split_whitespace().collect();
    let screen = drawn((expected[0].len(), expected.len()), draw);
    let symbol = |color: &Color| PALETTE.iter().find(|entry| entry.1 == *color).map_or('?', |entry| entry.0);
    let got: Vec<String> =
        screen.pixels().chunks(expected[0].len()).map(|row| row.iter().map(symbol).collect()).collect();
    assert!(got == expected, "drew\n{}\nin place of\n{}", got.join("\n"), expected.join("\n"));
}

/// Checks that drawing within a random clip gives that part of the whole picture, and nothing else.
#[track_caller]
pub fn check_crop(rng: &mut Rng, draw: impl Fn(&mut Framebuffer)) {
    let clip = Rect::new(rng.range(0..30), rng.range(0..30), rng.range(0..20), rng.range(0..20));
    let whole = Cell::new(&drawn((40, 40), &draw));
    let cropped = drawn((40, 40), |screen| screen.clipped(clip, |screen| screen.draw(&whole, (0, 0))));
    assert!(drawn((40, 40), |screen| screen.clipped(clip, &draw)).pixels() == cropped.pixels(), "within {clip}");
}
