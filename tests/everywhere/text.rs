//! Dialogue, soft text, outlines and lights.

use crate::art::{self, BLUE, GOLD, GREEN, RED};
use crate::stage::Stage;
use celblit::{Blend, Color, Font, Markup, Outline, Sheet, Text};

pub fn dialogue(Stage { screen, notes, .. }: &mut Stage) {
    let markup = Markup::new().with_color("gold", GOLD).with_icon("flag", &art::flag());
    let markup = markup.with_icon("cloud", &art::cloud(9, 7)).with_text("name", "[Ada]");
    let line = markup.parse("[name], take the [gold]old [#40ff80a0]flag[/] [flag][/] up to the [cloud] and wave it.");
    let line = line.unwrap();
    let speech = Text::new(&line).wrap(90).outline(RED.with_alpha(200)).shadow(Color::BLACK);
    for (page, x) in speech.pages(40).zip([2, 88]) {
        notes.whole(page.size().height);
        screen.draw_text(page, (x, 2));
        screen.fill_rect(page.caret(5, (x, 2)), GREEN);
    }
    for (glyph, lift) in speech.reveal(14).scale(2).wrap(170).glyphs((2, 48)).zip([0, 1, 2, 1].into_iter().cycle()) {
        screen.draw_text(glyph, (glyph.bounds().x, glyph.bounds().y - lift));
    }
    let soft = art::painted(19, 11, |x, y| Color::WHITE.with_alpha(((x + 1) * (y + 2) * 7 % 256) as u8));
    let font = Font::from_sheet(&Sheet::from_cells([soft]), "x").unwrap();
    screen.draw_text(Text::new("x xx").font(&font).bold(true).color(GOLD).outline(BLUE).shadow(RED), (60, 88));
}

pub fn looks(stage: &mut Stage) {
    stage.backdrop();
    let (screen, flag) = (&mut stage.screen, art::flag());
    for (index, sprite) in (0..).zip([flag.sprite(), flag.sprite().scale(2).flip_x(true), flag.sprite().rotate(0.6)]) {
        for (y, outline) in [(8, Outline::new(GOLD)), (56, Outline::new(RED.with_alpha(170)).width(2).corners(true))] {
            screen.draw(sprite, (8 + index * 52, y));
            screen.draw_outline(sprite, (8 + index * 52, y), outline);
        }
    }
    screen.draw_lights(Color::rgba(20, 30, 90, 220), |lights| {
        lights.draw_glow((50, 40), 60.5, Color::WHITE);
        lights.draw_glow((130, 70), 45, GOLD);
        lights.draw(art::cloud(30, 20).sprite().blend(Blend::Add), (120, 4));
    });
}

/// The font is not among the scenes, as those need no feature.
#[cfg(feature = "truetype")]
#[test]
fn a_truetype_font_has_the_same_pixels_everywhere() {
    let assets = celblit::Assets::embedded([("curves.ttf", &include_bytes!("../fuzz/seeds/truetype/curves.ttf")[..])]);
    let mut screen = celblit::Framebuffer::transparent((240, 60));
    for (size, x) in [(8.0, 2), (13.7, 40), (41.0, 100)] {
        let font = Font::load_sized_from(&assets, "curves.ttf", size).unwrap();
        screen.draw_text(Text::new("AToxz").font(&font), (x, 2));
    }
    assert_eq!(crc32fast::hash(screen.bytes()), 0xef11_3497);
}
