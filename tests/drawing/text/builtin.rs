//! The font that needs no file.

use crate::ascii::{check, drawn};
use celblit::prelude::*;

#[test]
fn one_line_draws_white_text_with_accents_and_descenders() {
    check(
        "...#...........
         ..#............
         ...............
         #####......#..#
         #..............
         #......###.#..#
         ####..#..#.#..#
         #.....#..#.#..#
         #.....#..#.#..#
         #####..###..###
         .........#....#
         .......##...##.",
        |screen| screen.draw_text("Égÿ", (0, 0)),
    );
}

#[test]
fn every_promised_character_has_a_glyph_of_its_own() {
    let font = Font::default();
    let promised: Vec<char> = ('!'..='~').chain('¡'..='ÿ').chain("←↑→↓".chars()).filter(|&c| c != '\u{ad}').collect();
    let picture = |c: &char| Cell::new(&drawn((12, 12), |screen| screen.draw_text(&c.to_string(), (2, 0))));
    let (pictures, blank): (Vec<_>, _) = (promised.iter().map(picture).collect(), picture(&' '));
    for (index, (c, picture)) in promised.iter().zip(&pictures).enumerate() {
        assert!(font.characters().any(|known| known == *c), "{c} is missing");
        assert!(*picture != blank, "{c} is blank");
        assert_eq!(pictures[..index].iter().position(|other| other == picture), None, "{c}");
    }
}

#[test]
fn digits_share_one_width() {
    assert!(('0'..='9').all(|digit| Text::new(&digit.to_string().repeat(2)).size() == Size::new(11, 12)));
}

#[cfg(feature = "formats")]
#[test]
fn kerning_never_makes_glyphs_touch() {
    assert_eq!(Text::new("To").size().width + 1, Text::new("oT").size().width);
    let kernings = super::described(&Font::default())["font"]["kernings"].take();
    for (first, second, _) in serde_json::from_value::<Vec<(u32, u32, i32)>>(kernings).unwrap() {
        let [first, second] = [first, second].map(|code| char::from_u32(code).unwrap());
        let ink = |text: Text<'_>| drawn((20, 12), |screen| screen.draw_text(text, (0, 0)));
        let pair = format!("{first}{second}");
        let (left, both) = (ink(Text::new(&pair).reveal(1)), ink(Text::new(&pair)));
        let is_set = |picture: &Framebuffer, x: i32, y: i32| picture.pixel((x, y)) == Some(Color::WHITE);
        for (x, y) in (0..240).map(|i| (i % 20, i / 20)).filter(|&(x, y)| is_set(&both, x, y) && !is_set(&left, x, y)) {
            assert!(!(0..9).any(|i| is_set(&left, x + i % 3 - 1, y + i / 3 - 1)), "{pair}");
        }
    }
}
