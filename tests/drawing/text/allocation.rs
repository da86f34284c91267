//! After the first frame, nothing that is drawn here allocates, even as it grows.

use crate::ascii::cell;
use celblit::prelude::*;

#[test]
fn steady_frames_do_not_allocate() {
    let panel = Panel::new(&cell("rgb gbr brg"), (1, 1, 1, 1)).unwrap();
    let points: Vec<(i32, i32)> = (0..40).map(|i| (i * 37 % 100, i * 11 % 50)).collect();
    let mut screen = Framebuffer::opaque((100, 50));
    let mut frame = |n: usize| {
        let text = format_args!("Score {}", 7_u64.pow(n as u32));
        let text =
            Text::new(text).scale(1 + n as u32 / 8).bold(true).wrap(90).outline(Color::BLACK).shadow(Color::BLACK);
        screen.draw_panel(&panel, Rect::from(text.size()));
        screen.draw_text(text, (2, 2));
        screen.draw_shape(Shape::polygon(&points[..3 + n]), Brush::new(Color::WHITE).dither(Color::BLACK, 0.5));
        screen.draw_shape(Shape::circle((50, 25), n).stroke(2), Color::WHITE);
    };
    frame(0);
    assert_eq!(allocation_counter::measure(|| (1..20).for_each(&mut frame)).count_total, 0);
}

#[test]
fn nor_do_pages_of_rich_text_with_waving_letters_and_a_caret() {
    let words = celblit::RichText::new().text("Take the ").colored("rusty key ", Color::BLACK).icon(&cell("rg gb"));
    let mut screen = Framebuffer::opaque((100, 50));
    screen.draw_text("Only plain text has been drawn so far.", (0, 0));
    let frames = || {
        for page in Text::new(&words).wrap(40).pages(12) {
            screen.draw_text(page, (2, 2));
            page.glyphs((2, 20)).for_each(|glyph| screen.draw_text(glyph, glyph.bounds().corner()));
            screen.fill_rect(page.caret(3, (2, 2)), Color::WHITE);
        }
    };
    assert_eq!(allocation_counter::measure(frames).count_total, 0);
}
