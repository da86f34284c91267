//! Spans of colour, icons, and the markup that makes them.

use crate::ascii::{BLUE, GREEN, RED, cell, check, check_crop, drawn};
use celblit::prelude::*;
use celblit::{Markup, RichText};

/// An `x` of one white pixel, and a space as wide.
fn white_dots() -> Font {
    Font::from_sheet(&Sheet::from_cells(["#", "."].map(cell)), "x ").unwrap()
}

fn markup() -> Markup {
    Markup::new().with_color("red", RED).with_color("blue", BLUE).with_icon("pair", &cell("gb"))
}

#[test]
fn spans_keep_their_colours_across_a_break() {
    let (font, line) = (white_dots(), RichText::new().text("x ").colored("xx xx", RED).text("x"));
    check("g.rr rrg.", |screen| screen.draw_text(Text::new(&line).font(&font).color(GREEN).wrap(4), (0, 0)));
}

#[test]
fn an_icon_wraps_scales_and_is_revealed_as_a_character_but_is_neither_tinted_nor_bold() {
    let (font, line) = (white_dots(), RichText::new().text("xx x").icon(&cell("gb")).text("x"));
    let text = Text::new(&line).font(&font).color(RED);
    check("rr.. rgbr", |screen| screen.draw_text(text.wrap(4), (0, 0)));
    check("rr.rgb.", |screen| screen.draw_text(text.reveal(5), (0, 0)));
    check("rrrr..rrgbrr", |screen| screen.draw_text(text.bold(true), (0, 0)));
    check("ggbbrr ggbbrr", |screen| screen.draw_text(text.scale(2), (-8, 0)));
    check("rgbr. .####", |screen| screen.draw_text(text.shadow(Color::WHITE), (-3, 0)));
}

#[test]
fn a_tall_icon_makes_only_its_own_line_taller() {
    let (font, line) = (white_dots(), RichText::new().text("x\nx").icon(&cell("r g b")).text("\nx"));
    check("#. .r #g .b #.", |screen| screen.draw_text(Text::new(&line).font(&font), (0, 0)));
    assert_eq!(Text::new(&line).font(&font).size(), Size::new(2, 5));
}

#[test]
fn an_icon_is_centred_on_the_capitals_as_far_as_the_line_has_room() {
    // The built-in font's capitals take rows 3 to 9 of 12.
    for (height, top) in [(7, 3), (5, 4), (9, 2), (12, 0), (16, 0)] {
        let line = RichText::new().icon(&Cell::new(&Image::new((2, height), RED)));
        let ink = Cell::new(&drawn((4, 20), |screen| screen.draw_text(&line, (0, 0)))).trimmed_bounds();
        assert_eq!(ink, Rect::new(0, top, 2, height));
    }
}

#[test]
fn a_span_has_the_pixels_of_plain_text_in_its_colour() {
    let (words, color) = ("Égj To\nW. Ay", Color::rgba(200, 90, 30, 180));
    let (line, mut rng) = (RichText::new().colored(words, color), Rng::new(3));
    for _ in 0..40 {
        let (scale, bold, pick) = (rng.range(1..4), rng.chance(0.5), rng.range(0..4_usize));
        let draw = |screen: &mut Framebuffer, text: Text<'_>| {
            let text = text.scale(scale).bold(bold).opacity(0.8);
            screen
                .draw_text([text, text.outline(RED), text.shadow(BLUE), text.outline(RED).shadow(BLUE)][pick], (1, 1));
        };
        let rich = drawn((60, 40), |screen| draw(screen, Text::new(&line)));
        assert!(rich.pixels() == drawn((60, 40), |screen| draw(screen, Text::new(words).color(color))).pixels());
    }
}

#[test]
fn clipped_rich_text_is_a_crop_of_the_whole() {
    let tall = Cell::new(&Image::new((21, 17), GREEN.with_alpha(99)));
    let (line, mut rng) =
        (markup().with_icon("tall", &tall).parse("[red]To[tall][/] g[pair]\n[tall]y").unwrap(), Rng::new(4));
    for _ in 0..100 {
        let text = Text::new(&line).wrap(rng.range(10..90)).outline(BLUE).line_spacing(rng.range(-14..3));
        let at = (rng.range(-20..30), rng.range(-40..30));
        check_crop(&mut rng, |screen| screen.draw_text(text, at));
    }
}

#[test]
fn markup_nests_escapes_and_inserts() {
    let (markup, start) = (markup().with_text("count", 3), RichText::new);
    for (source, expected) in [
        ("", start()),
        ("a]b [[red] c", start().text("a]b [red] c")),
        (
            "a[red]b[blue]c[/]d[/red]e",
            start().text("a").colored("b", RED).colored("c", BLUE).colored("d", RED).text("e"),
        ),
        ("[#00ff00][count] [pair]!", start().colored("3 ", GREEN).icon(&cell("gb")).colored("!", GREEN)),
        ("[red][/]é", start().text("é")),
    ] {
        assert_eq!(markup.parse(source), Ok(expected), "{source}");
    }
    assert_eq!(markup.with_text("red", "Red").parse("[red]"), Ok(start().text("Red")));
}

#[test]
fn a_players_name_stays_text() {
    for name in ["[red]Ada", "[/]", "[pair]", "[name]", "[[", "[", "\u{fffc}"] {
        let line = markup().with_text("name", name).parse("[name]!").unwrap();
        let plain = format!("{name}!");
        let picture = |text: Text<'_>| drawn((60, 12), |screen| screen.draw_text(text, (0, 0))).to_image();
        assert!(picture(Text::new(&line)) == picture(Text::new(&plain)), "{name}");
    }
    // The character that stands for an icon is only a missing glyph, even beside a real one.
    let font = Font::from_sheet(&Sheet::from_cells([cell("#")]), "?").unwrap();
    let line = markup().with_text("name", "\u{fffc}").parse("[name][pair]").unwrap();
    check("#gb", |screen| screen.draw_text(Text::new(&line).font(&font), (0, 0)));
}

#[test]
fn bad_markup_names_the_place_and_the_cure() {
    for (source, expected) in [
        (
            "Take [gold]it",
            r#"the text "[gold]it": there is no such tag; the markup has "red", "blue", "pair"; name it"#,
        ),
        ("a [red b", r#"the text "[red b": a [ has no ]; finish the tag, or write [["#),
        ("a[/]", "no span is open"),
        ("[red]a[/blue]", "the span that is open is [red]"),
        ("[#12]", "#rrggbb"),
    ] {
        let message = markup().parse(source).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}
