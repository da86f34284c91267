//! Where glyphs go: lines, wrapping, alignment, measuring and revealing.

use super::dots;
use crate::ascii::{cell, check, drawn};
use celblit::prelude::*;

#[test]
fn lines_align_one_by_one() {
    let font = dots();
    let text = Text::new("rgb\r\n\ng").font(&font);
    check("..rgb ..... ..g..", |screen| screen.draw_text(text, (2, 0)));
    check(".rgb. ..... ..g..", |screen| screen.draw_text(text.align(Align::Center), (2, 0)));
    check(".rgb. ..... ...g.", |screen| screen.draw_text(text.align(Align::Right), (4, 0)));
    check("r . g", |screen| screen.draw_text(Text::new("r\ng").font(&font).line_spacing(1), (0, 0)));
    check("r...g...b", |screen| screen.draw_text(Text::new("r\tg  \tb").font(&font), (0, 0)));
}

#[test]
fn wrapping_breaks_at_spaces_after_hyphens_and_within_long_words() {
    let font = dots();
    for (words, expected) in [
        ("rr gg bb", "rr.gg. bb...."),
        ("rrrrr   gg", "rrrrr. gg...."),
        ("rrrrr \ngg", "rrrrr. gg...."),
        ("r gg-bb", "r.gg#. bb...."),
        ("rrr -gg", "rrr... #gg..."),
        ("r gggggggb", "r..... ggggg. ggb..."),
        ("r g\u{a0}bb", "r..... g.bb.."),
        ("rrr\u{200b}ggg", "rrr... ggg..."),
        ("  r ggg", "..r... ggg..."),
    ] {
        check(expected, |screen| screen.draw_text(Text::new(words).font(&font).wrap(5), (0, 0)));
    }
    check("r. g.", |screen| screen.draw_text(Text::new("rg").font(&font).wrap(-4), (0, 0)));
    check("..rr ..gg", |screen| screen.draw_text(Text::new("rr  gg").font(&font).wrap(4).align(Align::Right), (4, 0)));
}

#[test]
fn sizes_count_scale_bold_and_lines() {
    let font = dots();
    let text = Text::new("rgb gb\nr").font(&font);
    assert_eq!(text.size(), Size::new(6, 2));
    assert_eq!(text.scale(3).line_spacing(2).reveal(1).size(), Size::new(18, 12));
    assert_eq!(text.bold(true).size(), Size::new(12, 2));
    assert_eq!(text.scale(2).wrap(11).size(), Size::new(6, 6));
    assert_eq!([Text::new("").size(), text.scale(0).size()], [Size::default(); 2]);
    assert_eq!(text.scale(u32::MAX).size(), Size::new(u32::MAX, u32::MAX));
}

#[test]
fn wrapped_text_fits_and_loses_no_glyph() {
    let mut rng = Rng::new(1);
    let ink = |screen: Framebuffer| screen.pixels().iter().filter(|pixel| pixel.a > 0).count();
    for _ in 0..60 {
        let words: String =
            (0..24).map(|_| *rng.pick(&['T', 'o', 'W', 'i', 'é', '-', ' ', ' ', '\t', '\n']).unwrap()).collect();
        let (text, width) = (Text::new(&words).bold(rng.chance(0.5)), rng.range(9..60_u32));
        let size = text.wrap(width).size();
        assert!(size.width <= width, "{words:?} in {width}");
        let wrapped = drawn(size, |screen| screen.draw_text(text.wrap(width), (0, 0)));
        assert_eq!(ink(wrapped), ink(drawn(text.size(), |screen| screen.draw_text(text, (0, 0)))), "{words:?}");
    }
}

#[test]
fn revealed_words_never_move() {
    let font = dots();
    let text = Text::new("r\u{a0}r  ggg\nb").font(&font).wrap(6).align(Align::Right);
    for (count, expected) in
        [(0, "... ... ..."), (3, "r.r ... ..."), (6, "r.r g.. ..."), (9, "r.r ggg ..."), (10, "r.r ggg ..b")]
    {
        check(expected, |screen| screen.draw_text(text.reveal(count), (3, 0)));
    }
    check("gg. ...", |screen| screen.draw_text(text.reveal(7.9), (3, -1)));
    check("...", |screen| screen.draw_text(text.reveal(-1), (3, 0)));
}

#[test]
fn missing_characters_change_case_or_fall_back() {
    check("r#g#b", |screen| screen.draw_text(Text::new("\u{feff}R日\u{fe0f}Gßb").font(&dots()), (0, 0)));
    let bare = Font::from_sheet(&Sheet::from_cells([cell("r")]), "r").unwrap();
    check("r..r", |screen| screen.draw_text(Text::new("r ?r").font(&bare), (0, 0)));
}

#[test]
fn grid_fonts_can_be_made_proportional() {
    let sheet = Sheet::from_cells([".r..", "gg..", "...."].map(cell));
    let font = Font::from_sheet(&sheet, "rg\n ").unwrap();
    check(".r..gg..", |screen| screen.draw_text(Text::new("rg").font(&font), (0, 0)));
    let font = font.proportional(1);
    check("r.gg...r", |screen| screen.draw_text(Text::new("rg r").font(&font).align(Align::Right), (8, 0)));
    assert!(Font::from_sheet(&sheet, "abcd").unwrap_err().to_string().contains("4 characters were given for 3 cells"));
}

#[test]
fn formatted_text_of_any_length_reads_as_a_string_does() {
    for count in [0, 1, 1022, 1023, 1024, 3000] {
        let run = "é".repeat(count);
        assert_eq!(
            Text::new(format_args!("{count}{run}\n{run}!")).size(),
            Text::new(&format!("{count}{run}\n{run}!")).size()
        );
    }
}

#[test]
fn the_end_of_very_long_text_shows_where_it_should() {
    let font = dots();
    let (wide, tall) = ("r".repeat(100_000) + "gb", "r\n".repeat(100_000) + "gb");
    check("rgb.", |screen| screen.draw_text(Text::new(&wide).font(&font), (-99_999, 0)));
    check("r. gb ..", |screen| screen.draw_text(Text::new(&tall).font(&font), (0, -99_999)));
}
