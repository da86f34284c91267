use super::support::*;
use celblit::golden::assert_picture;
use celblit::{Color, Image};

#[test]
fn a_failure_shows_both_pictures_and_names_stray_colours() {
    let actual = Image::from_text(&["r.g", "www"], &[('r', RED), ('g', Color::hex(0x00ff00)), ('w', Color::WHITE)]);
    let message = failure(|| assert_picture(&actual.unwrap(), &["r r", "wbw"], &PALETTE));
    let lines: Vec<_> = message.lines().collect();
    assert_says(lines[0], "2 pixels differ");
    assert_eq!(
        lines[1..],
        ["expected  actual  differences", "r r       r A     ..X", "wbw       www     .X.", "A is #00ff00"]
    );
}

#[test]
fn characters_outside_the_palette_expect_transparency() {
    assert_picture(&picture(&["r."]), &["r_"], &PALETTE);
    assert_says(&failure(|| assert_picture(&picture(&["rk"]), &["r."], &PALETTE)), "was #00000000 and is #000000");
}

#[test]
fn wrong_shapes_are_named() {
    assert_says(&failure(|| assert_picture(&picture(&["rr"]), &["r", "r"], &PALETTE)), "the size was 1x2 and is 2x1");
    assert_says(&failure(|| assert_picture(&picture(&["rr"]), &["rr", "r"], &PALETTE)), "row 2 of 2");
    assert_says(&failure(|| assert_picture(&Image::new((640, 360), RED), &["r"], &PALETTE)), "too large to print");
}
