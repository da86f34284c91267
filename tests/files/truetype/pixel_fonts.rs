//! Finding a pixel font's own size.

use super::font_file::{FontFile, load, load_within, polygon, rectangle, rows, squares};
use super::{A, eight, pixel_font, with_strike};
use celblit::prelude::*;

const AT: &str = ".##..#####. #..#...#... ####...#... #..#...#... #..#...#...";

#[test]
fn a_pixel_font_opens_at_the_size_of_its_grid() {
    for (units_per_em, side, line_height) in
        [(1000, 125, 8), (1024, 64, 16), (2048, 256, 8), (64, 4, 16), (1050, 100, 11)]
    {
        let font = load(pixel_font(units_per_em, |line| side * line).truetype(), None);
        assert_eq!((rows(&font, "AT").as_str(), font.line_height()), (AT, line_height), "{side} of {units_per_em}");
    }
    assert_eq!(rows(&load(eight().opentype(), None), "AT"), AT);
}

#[test]
fn so_does_one_whose_pixel_is_no_whole_number_of_units() {
    for size in [7, 9, 11, 12, 13, 16, 24] {
        let font = load(pixel_font(1000, |line| (2000 * line + size) / (2 * size)).truetype(), None);
        assert_eq!(rows(&font, "AT"), AT, "size {size}");
        assert!(font.line_height().abs_diff(size as u32) <= 1, "size {size}");
    }
}

#[test]
fn and_one_that_is_shifted_or_has_slipped() {
    for shift in [-50, 50, 62] {
        assert_eq!(rows(&load(pixel_font(1000, |line| 125 * line + shift).truetype(), None), "AT"), AT, "{shift}");
    }
    let slipped = eight().glyph('x', 250, vec![rectangle(0, 0, 125, 100)]);
    assert_eq!(rows(&load(slipped.truetype(), None), "AT"), AT);
}

#[test]
fn it_is_crisp_at_whole_multiples_and_soft_between() {
    let at = |size| rows(&load(eight().truetype(), Some(size)), "o");
    assert_eq!(at(8.0), ".#.. #.#. .#..");
    assert_eq!(at(16.0), "..##.... ..##.... ##..##.. ##..##.. ..##.... ..##....");
    assert_eq!(at(4.0), "+. ++");
}

#[test]
fn a_glyph_off_the_grid_has_the_pixels_whose_centres_are_inside() {
    let font = load(eight().glyph('x', 500, vec![polygon(&[(0, 0), (0, 400), (400, 0)])]).truetype(), None);
    assert_eq!(rows(&font, "x"), "#... ##.. ###.");
}

#[test]
fn a_centre_on_the_outline_is_inside_as_it_is_for_freetype() {
    // Its sides are on the centres of two columns and two rows, to within a 64th of a pixel.
    let square = eight().glyph('x', 375, vec![rectangle(63, 63, 187, 187)]).glyph(
        'y',
        0,
        squares(&[A; 3].join(" "), |n| 125 * n),
    );
    assert_eq!(rows(&load(square.truetype(), None), "x"), "##. ##.");
}

#[test]
fn any_other_font_opens_at_16() {
    let font =
        load(FontFile::new(1000).glyph('v', 500, vec![polygon(&[(0, 500), (500, 500), (250, 0)])]).truetype(), None);
    assert_eq!((Text::new("v").font(&font).size(), font.baseline()), (Size::new(8, 16), 12));
    assert!(rows(&font, "v").contains('+'));
}

#[test]
fn ready_made_bitmaps_are_used_at_their_size() {
    let bytes = with_strike(eight()).truetype();
    let font = load(bytes.clone(), Some(12.0));
    assert_eq!((rows(&font, "AA").as_str(), font.line_height(), font.baseline()), ("#.#.#.#. .#...#..", 6, 5));
    assert!(rows(&font, "o").contains('#') && !rows(&font, "o").contains('+'));
    assert_eq!(rows(&load(bytes, None), "AT"), AT);
}

#[test]
fn a_font_of_bitmaps_alone_opens_at_their_size_and_names_it_otherwise() {
    let bytes = with_strike(FontFile::new(1000).glyph('A', 500, Vec::new())).truetype();
    assert_eq!(rows(&load(bytes.clone(), None), "A"), "#.#. .#..");
    let message = load_within(celblit::Limits::default(), bytes, Some(13.0)).unwrap_err().to_string();
    assert!(message.ends_with("no bitmaps of that size; use one of the sizes 12"), "{message}");
}

#[test]
fn a_large_font_draws_a_glyph_when_it_is_first_needed() {
    let many = ('\u{4e00}'..)
        .take(20_000)
        .fold(eight(), |file, character| file.glyph(character, 250, squares("#", |n| 125 * n)));
    let bytes = many.glyph('\u{1f600}', 625, squares(A, |line| 125 * line)).truetype();
    let mut font = Font::default();
    let opening = allocation_counter::measure(|| font = load(bytes, None));
    assert!(opening.count_total < 2000, "{} allocations", opening.count_total);
    assert_eq!(font.characters().count(), 20_004);
    assert_eq!(rows(&font, "\u{4e00}\u{1f600}"), "...##.. ..#..#. ..####. ..#..#. #.#..#.");

    let mut screen = Framebuffer::opaque((40, 10));
    screen.draw_text("Warm", (0, 0));
    let again = allocation_counter::measure(|| screen.draw_text(Text::new("To\u{4e00}\u{1f600}").font(&font), (0, 0)));
    assert_eq!(again.count_total, 0);
}
