//! Damaged files, wrong files, and files past the limits.

use super::font_file::{FontFile, load, load_within, longs, polygon, rectangle, rows, words};
use super::{eight, gpos, with_strike};
use celblit::prelude::*;
use celblit::{ErrorKind, Limits};

fn refusal(bytes: Vec<u8>, size: f64) -> String {
    load_within(Limits::default(), bytes, Some(size)).unwrap_err().to_string()
}

#[test]
fn each_refusal_names_the_file_the_cause_and_the_cure() {
    for (message, expected) in [
        (refusal(b"wOF2 and so on".to_vec(), 8.0), "this is a web font; use the .ttf or .otf"),
        (refusal(b"STARTFONT 2.1\n".to_vec(), 8.0), "not a TrueType or OpenType font; give no size for a bitmap font"),
        (refusal(FontFile::new(1000).truetype(), 8.0), "none of the font's glyphs has a Unicode number"),
        (refusal(eight().table(b"glyf", vec![0xff; 9]).truetype(), 8.0), "no outline can be read from it; download"),
    ] {
        assert!(message.starts_with("test.ttf: ") && message.contains(expected), "{message}");
    }
    for size in [0.0, -8.0, 0.9, 1025.0, f64::NAN, f64::INFINITY] {
        assert!(refusal(eight().truetype(), size).ends_with("give its size in pixels, from 1 to 1024"), "{size}");
    }
}

#[test]
fn a_file_that_is_cut_off_anywhere_is_refused() {
    for clean in [eight().truetype(), eight().opentype()] {
        for len in 4..clean.len() {
            let message = refusal(clean[..len].to_vec(), 8.0);
            assert!(message.contains("the font is damaged: it ends within its"), "{len}: {message}");
        }
    }
}

#[test]
fn too_many_characters_or_too_large_an_em_are_refused() {
    let kind = |limits, bytes| load_within(limits, bytes, Some(100.0)).unwrap_err().kind();
    assert_eq!(kind(Limits::default().with_frames(2), eight().truetype()), ErrorKind::Limit);
    assert_eq!(kind(Limits::default().with_side(99), eight().truetype()), ErrorKind::Limit);
    assert_eq!(kind(Limits::default().with_pixels(9999), eight().truetype()), ErrorKind::Limit);
    // One line of the table gives every character there is the same glyph.
    let everything = [words(&[0, 1, 0, 6, 0, 12]), longs(&[13 << 16, 28, 0, 1, 0, 0x10ffff, 1])].concat();
    assert_eq!(kind(Limits::default(), eight().table(b"cmap", everything).truetype()), ErrorKind::Limit);
}

#[test]
fn glyphs_past_the_pixel_limit_or_far_from_the_pen_are_blank() {
    let block = || vec![rectangle(0, 0, 1000, 750)];
    let file = ('一'..).take(3).fold(FontFile::new(1000), |file, character| file.glyph(character, 1000, block()));
    let font = load_within(Limits::default().with_pixels(17_000), file.truetype(), Some(100.0)).unwrap();
    assert_eq!(["一", "丁", "丂", "一"].map(|words| rows(&font, words).is_empty()), [false, false, true, false]);

    let wild = eight().glyph('x', 250, vec![rectangle(0, 0, 125, 30_000)]);
    assert_eq!(rows(&load(wild.truetype(), None), "xo"), "...#.. ..#.#. ...#..");
}

#[test]
fn damaged_files_never_panic() {
    let curves = vec![
        vec![(0, 0, true), (0, 600, false), (600, 600, false), (600, 0, true)],
        polygon(&[(9, 9), (90, 9), (9, 70)]),
    ];
    let file = eight().glyph('x', 700, curves).table(b"GPOS", gpos());
    let (mut rng, mut loaded) = (Rng::new(12), 0);
    let clean = [with_strike(file.clone()).truetype(), file.opentype()];
    for _ in 0..600 {
        let mut bytes = rng.pick(&clean).unwrap().clone();
        for _ in 0..rng.range(1..4) {
            let (at, any) = (rng.range(0..bytes.len()), rng.next_u32() as u8);
            bytes[at] = *rng.pick(&[0, 1, 0x7f, 0x80, 0xff, any]).unwrap();
        }
        let size = *rng.pick(&[None, Some(1.0), Some(12.0), Some(37.5)]).unwrap();
        if let Ok(font) = load_within(Limits::default().with_pixels(1 << 16), bytes, size) {
            let text = Text::new("ATox\t日 To").font(&font).outline(Color::BLACK).wrap(30);
            Framebuffer::transparent((30, 30)).draw_text(text, (1, 1));
            loaded += 1;
        }
    }
    assert!((100..600).contains(&loaded), "{loaded} loaded");
}
