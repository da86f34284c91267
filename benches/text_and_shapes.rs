//! What text, shapes, panels, outlines and lights cost, and that what is off screen costs little:
//! `cargo bench --bench text_and_shapes`.

use celblit::RichText;
use celblit::prelude::*;
use std::hint::black_box;
use std::time::{Duration, Instant};

const RUNS: usize = 300;

fn main() -> Result<(), Error> {
    let sentence = "The quick brown fox jumps over the lazy dog. ";
    let [speech, page, book] = [4, 100, 100_000].map(|copies| sentence.repeat(copies));
    let (ink, faint) = (Color::hex(0xffcd75), Color::WHITE.with_alpha(128));
    let panel = Panel::new(&Cell::new(&Image::new((24, 24), ink)), (8, 8, 8, 8))?.tiled(true);

    let hero = Cell::new(&drawn((32, 32), |art| art.draw_shape(Shape::ellipse((2, 0, 28, 32)), ink)));
    let dialogue = RichText::new()
        .text(&speech[..90])
        .colored(sentence, ink)
        .icon(&Cell::new(&Image::new((7, 7), ink)))
        .text(sentence);
    let soft = soft_font()?;

    let (source, mut copy) = (vec![ink; 640 * 360], vec![faint; 640 * 360]);
    let copy = least_time(|| black_box(&mut copy).copy_from_slice(black_box(&source)));
    println!("least of {RUNS} runs; a copy of the screen takes {copy:.1} µs");
    let measure = |name: &str, draw: &dyn Fn(&mut Framebuffer)| {
        let mut screen = Framebuffer::opaque(Size::SCREEN);
        let time = least_time(|| draw(black_box(&mut screen)));
        println!("{name:<44} {time:8.1} µs {:6.2} copies", time / copy);
    };
    let full = Text::new(&page).wrap(640);

    measure("a score", &|screen| screen.draw_text(format_args!("Score {}", black_box(123_450)), (8, 8)));
    measure("180 characters, wrapped, outlined, 2x", &|screen| {
        screen.draw_text(Text::new(&speech).wrap(600).scale(2).color(ink).outline(Color::BLACK), (8, 8));
    });
    measure("the same, with a span and an icon", &|screen| {
        screen.draw_text(Text::new(&dialogue).wrap(600).scale(2).outline(Color::BLACK), (8, 8));
    });
    measure("the same, glyph by glyph", &|screen| {
        for glyph in Text::new(&dialogue).wrap(600).scale(2).outline(Color::BLACK).glyphs((8, 8)) {
            screen.draw_text(glyph, glyph.bounds().corner());
        }
    });
    measure("a screen full of text", &|screen| screen.draw_text(full, (0, 0)));
    measure("the same, shadowed", &|screen| screen.draw_text(full.shadow(ink), (0, 0)));
    measure("the same, outlined and shadowed", &|screen| screen.draw_text(full.outline(ink).shadow(faint), (0, 0)));
    measure("the same, at 2x", &|screen| screen.draw_text(full.scale(2), (0, 0)));
    measure("the same, at 3x and outlined", &|screen| screen.draw_text(full.scale(3).outline(ink), (0, 0)));
    measure("the same, with soft edges", &|screen| screen.draw_text(full.font(&soft), (0, 0)));
    measure("the same, with soft edges and outlined", &|screen| {
        screen.draw_text(full.font(&soft).outline(ink), (0, 0))
    });
    measure("the same, of 4.5 MB of text", &|screen| screen.draw_text(Text::new(&book).wrap(640), (0, 0)));
    measure("4.5 MB of text below the screen", &|screen| screen.draw_text(Text::new(&book).wrap(640), (0, 400)));
    measure("a line across the screen", &|screen| screen.draw_shape(Shape::line((0, 0), (639, 359)), ink));
    measure("the same, 2,000,000,000 long", &|screen| {
        screen.draw_shape(Shape::line((-1e9, -5.6e8), (1e9, 5.6e8)), ink);
    });
    measure("a translucent circle of radius 100", &|screen| screen.draw_shape(Shape::circle((320, 180), 100), faint));
    measure("a triangle of half the screen", &|screen| {
        screen.draw_shape(Shape::triangle((320, 0), (639, 359), (0, 359)), ink);
    });
    measure("a dither over the screen", &|screen| {
        screen.draw_shape(Shape::rect(Size::SCREEN), Brush::new(ink).dither(Color::TRANSPARENT, 0.5));
    });
    measure("a tiled 608x84 panel", &|screen| screen.draw_panel(&panel, (16, 260, 608, 84)));
    measure("an outline around a 32x32 sprite", &|screen| screen.draw_outline(&hero, (100, 100), Color::WHITE));
    Ok(())
}

fn drawn(size: impl Into<Size>, draw: impl FnOnce(&mut Framebuffer)) -> Framebuffer {
    let mut picture = Framebuffer::transparent(size);
    draw(&mut picture);
    picture
}

/// The built-in glyphs, each pixel with a faint one beside it, as a font that was drawn from outlines has.
fn soft_font() -> Result<Font, Error> {
    let characters: String = (' '..='~').collect();
    let cells = characters.chars().map(|character| {
        Cell::new(&drawn((8, 12), |art| {
            art.draw_text(Text::new(format_args!("{character}")).opacity(0.3), (1, 0));
            art.draw_text(Text::new(format_args!("{character}")).opacity(0.9), (0, 0));
        }))
    });
    Ok(Font::from_sheet(&Sheet::from_cells(cells), &characters)?.proportional(0))
}

/// The least microseconds that `run` takes.
fn least_time(mut run: impl FnMut()) -> f64 {
    let mut least = Duration::MAX;
    for _ in 0..RUNS {
        let start = Instant::now();
        run();
        least = least.min(start.elapsed());
    }
    least.as_secs_f64() * 1e6
}
