//! The pixels of text: colour, scale, bold, outline and shadow.

use super::dots;
use crate::ascii::{BLUE, GREEN, RED, cell, check, check_crop, drawn};
use celblit::prelude::*;

#[test]
fn colour_multiplies_and_scale_enlarges() {
    let font = dots();
    check("gg..gg gg..gg ......", |screen| {
        screen.draw_text(Text::new("- g").font(&font).color(GREEN).scale(2), (0, 0))
    });
    check("rgggb .....", |screen| screen.draw_text(Text::new("rgb").font(&font).scale(3), (-2, -2)));
}

#[test]
fn bold_outline_and_shadow_surround_each_other() {
    let font = Font::from_sheet(&Sheet::from_cells([cell("#.. .#.")]), "x").unwrap();
    let text = Text::new("x").font(&font);
    check("##..##. .##..##", |screen| screen.draw_text(Text::new("xx").font(&font).bold(true), (0, 0)));
    check("#.. .#. ..b", |screen| screen.draw_text(text.shadow(BLUE), (0, 0)));
    check(
        "rrr..
         r#rr.
         rr#rb
         .rrrb
         ..bbb",
        |screen| screen.draw_text(text.outline(RED).shadow(BLUE), (1, 1)),
    );
    check("rrr r.r", |screen| screen.draw_text(text.color(Color::TRANSPARENT).outline(RED), (1, 1)));
}

#[test]
fn no_pixel_is_blended_twice() {
    let text = Text::new("Tojp gy\nÉÎÅ WM").bold(true).line_spacing(-3).scale(2);
    let solid = drawn((90, 50), |screen| screen.draw_text(text.outline(RED).shadow(BLUE), (2, 2)));
    let expected: Vec<Color> =
        solid.pixels().iter().map(|&pixel| if pixel.a == 0 { pixel } else { pixel.with_alpha(128) }).collect();
    let [white, red, blue] = [Color::WHITE, RED, BLUE].map(|color| color.with_alpha(128));
    for faint in [text.color(white).outline(red).shadow(blue), text.outline(RED).shadow(BLUE).opacity(0.5)] {
        assert!(drawn((90, 50), |screen| screen.draw_text(faint, (2, 2))).pixels() == expected);
    }
}

#[test]
fn a_soft_edge_shares_its_pixel_with_the_outline() {
    let soft = Cell::new(&Image::new((1, 1), Color::WHITE.with_alpha(51)));
    let font = Font::from_sheet(&Sheet::from_cells([soft]), "x").unwrap();
    let screen = drawn((2, 1), |screen| screen.draw_text(Text::new("x").font(&font).outline(RED), (0, 0)));
    // A fifth is white, and a fifth of the rest is red: 0.36 in all, of which 5/9 is white.
    assert_eq!(screen.pixels(), [Color::rgba(255, 142, 142, 92), RED.with_alpha(51)]);
}

#[test]
fn clipped_text_is_a_crop_of_the_whole() {
    let mut rng = Rng::new(2);
    for _ in 0..300 {
        let mut text = Text::new("Égj To\nW. Ay").scale(rng.range(1..4)).bold(rng.chance(0.5)).wrap(rng.range(10..90));
        text = text.align(*rng.pick(&[Align::Left, Align::Center, Align::Right]).unwrap()).reveal(rng.range(0..20));
        text = *rng.pick(&[text, text.outline(RED), text.shadow(BLUE), text.outline(RED).shadow(BLUE)]).unwrap();
        let at = (rng.range(-20..50), rng.range(-30..30));
        check_crop(&mut rng, |screen| screen.draw_text(text, at));
    }
}

#[test]
fn any_position_and_scale_is_safe() {
    let font = dots();
    let wild = [f64::from(i32::MIN), f64::from(i32::MAX), 0.0, -1e300, 1e300, f64::NAN, f64::INFINITY];
    for (x, y) in wild.into_iter().flat_map(|x| wild.map(|y| (x, y))) {
        for scale in [0, 1, 1_000_000, u32::MAX] {
            let text = Text::new("rg\tb\nr").font(&font).scale(scale).wrap(x).line_spacing(y).reveal(y).outline(RED);
            drawn((4, 4), |screen| screen.draw_text(text, (x, y)));
        }
    }
    check("rg rg", |screen| screen.draw_text(Text::new("rg").font(&font).scale(1_000_000_000), (-999_999_999, -5)));
}
