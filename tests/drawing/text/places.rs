//! Pages, and where each character stands.

use super::dots;
use crate::ascii::{BLUE, GREEN, RED, cell, check, drawn};
use celblit::RichText;
use celblit::prelude::*;

fn spelled(text: Text<'_>) -> String {
    text.glyphs((0, 0)).map(|glyph| glyph.character()).collect()
}

#[test]
fn pages_hold_as_many_whole_lines_as_fit() {
    let font = dots();
    let text = Text::new("rr gg bb\n\n \nrg\n").font(&font).wrap(3);
    let pages = |text: Text<'_>, height| text.pages(height).map(spelled).collect::<Vec<_>>();
    assert_eq!(pages(text, 2), ["rr gg ", "bb\n\n", "rg\n"]);
    assert_eq!(pages(text, 0), ["rr ", "gg ", "bb\n", "rg\n"]);
    assert_eq!(pages(text, 99), ["rr gg bb\n\n \nrg\n"]);
    // Two lines need no spacing after the second.
    assert_eq!(pages(text.scale(2).wrap(6).line_spacing(1), 6)[0], "rr gg ");
    assert_eq!(pages(text.scale(2).wrap(6).line_spacing(1), 5)[0], "rr ");
    assert_eq!(Text::new("").pages(10).count(), 0);
}

#[test]
fn a_page_is_drawn_measured_and_revealed_from_its_own_start() {
    let font = dots();
    let page = Text::new("rrr ggg bb r g").font(&font).wrap(3).pages(2).nth(1).unwrap();
    check("bb. r.g ...", |screen| screen.draw_text(page, (0, 0)));
    check("bb. r.. ...", |screen| screen.draw_text(page.reveal(4), (0, 0)));
    assert_eq!((page.size(), page.caret(3, (0, 0))), (Size::new(3, 2), Rect::new(0, 1, 1, 1)));
}

fn random_words(rng: &mut Rng, tall: &Cell) -> RichText {
    let mut words = RichText::new();
    for _ in 0..30 {
        let character =
            *rng.pick(&['T', 'o', 'W', 'W', 'i', 'é', '-', ' ', ' ', '\t', '\n', '\u{200b}', '日']).unwrap();
        words = match rng.range(0..12) {
            0 => words.icon(tall),
            1..4 => words.colored(character, GREEN),
            _ => words.text(character),
        };
    }
    words
}

#[test]
fn pages_fit_and_lose_nothing_and_break_as_the_whole_does() {
    let (mut rng, tall) = (Rng::new(6), Cell::new(&Image::new((5, 15), BLUE)));
    let inked = |text: Text<'_>| {
        let glyphs = text.glyphs((0, 0)).filter(|glyph| !matches!(glyph.character(), ' ' | '\t' | '\n' | '\u{200b}'));
        glyphs.map(|glyph| (glyph.character(), glyph.color(), glyph.bounds().x)).collect::<Vec<_>>()
    };
    for _ in 0..300 {
        let (words, height) = (random_words(&mut rng, &tall), rng.range(15..50_u32));
        let text = Text::new(&words).wrap(rng.range(5..40)).line_spacing(rng.range(-3..3));
        assert!(text.pages(height).all(|page| page.size().height <= height), "{words:?}");
        assert_eq!(text.pages(height).flat_map(inked).collect::<Vec<_>>(), inked(text), "{words:?}");
    }
}

#[test]
fn glyphs_drawn_one_by_one_make_the_whole_text() {
    let (mut rng, tall) = (Rng::new(7), Cell::new(&Image::new((5, 15), BLUE)));
    for _ in 0..40 {
        let words = random_words(&mut rng, &tall);
        let align = *rng.pick(&[Align::Left, Align::Center, Align::Right]).unwrap();
        let text = Text::new(&words).color(RED).scale(rng.range(1..3)).bold(rng.chance(0.5)).align(align);
        let text = text.wrap(rng.range(20..60)).reveal(rng.range(10..40));
        let apart = drawn((120, 90), |screen| {
            // Where bold glyphs overlap, the whole text keeps the earlier.
            for glyph in text.glyphs((60, 2)).collect::<Vec<_>>().into_iter().rev() {
                screen.draw_text(glyph, glyph.bounds().corner());
            }
        });
        assert!(apart.pixels() == drawn((120, 90), |screen| screen.draw_text(text, (60, 2))).pixels(), "{words:?}");
    }
}

#[test]
fn every_character_has_a_place_and_those_at_a_break_take_no_room() {
    let (font, words) = (dots(), RichText::new().text("r  ").icon(&cell("gg")).text("\nb"));
    let places: Vec<_> =
        Text::new(&words).font(&font).scale(2).wrap(6).glyphs((10, 20)).map(|glyph| glyph.bounds()).collect();
    let expected = [(10, 20, 2), (12, 20, 0), (12, 20, 0), (10, 22, 4), (14, 22, 0), (10, 24, 2)];
    assert_eq!(places, expected.map(|(x, y, width)| Rect::new(x, y, width, 2)));
    assert_eq!(spelled(Text::new(format_args!("é{}", std::hint::black_box(42)))), "é42");
}

#[test]
fn a_caret_stands_before_its_character_or_at_the_end() {
    let font = dots();
    let text = |words| Text::new(words).font(&font).scale(3);
    let corners = [0, 1, 2, 3, 4, 99].map(|index| text("rg\nb").caret(index, (1, 1)).corner());
    assert_eq!(corners, [(1, 1), (4, 1), (7, 1), (1, 4), (4, 4), (4, 4)].map(|(x, y)| Point::new(x, y)));
    assert_eq!(text("").caret(0, (1, 1)), Rect::new(1, 1, 3, 3));
    assert_eq!(text("r ").caret(2, (0, 0)), Rect::new(6, 0, 3, 3));
    assert_eq!(text("r\n").caret(2, (0, 0)), Rect::new(0, 3, 3, 3));
    assert_eq!(text("rg").align(Align::Right).caret(1, (9, 0)), Rect::new(6, 0, 3, 3));
}

#[test]
fn any_height_position_and_scale_is_safe() {
    for wild in [0.0, -1e300, 1e300, f64::NAN] {
        for scale in [0, 1, u32::MAX] {
            let text = Text::new("ab\tc\nd").scale(scale).wrap(wild).line_spacing(wild);
            assert!((1..=5).contains(&text.pages(wild).count()));
            assert_eq!(text.glyphs((wild, wild)).count(), 6);
            let _ = text.caret(usize::MAX, (wild, 0));
        }
    }
}
