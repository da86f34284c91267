//! Fonts, their files, and the text drawn with them.

mod allocation;
#[cfg(feature = "formats")]
mod bdf;
#[cfg(feature = "formats")]
mod bmfont;
mod builtin;
mod layout;
mod paint;
mod places;
mod reference;
mod rich;

use celblit::prelude::*;

/// Glyphs of one pixel and no gap, so that a picture reads as its text does: `r`, `g`, `b`, and `#` for `-` and `?`.
fn dots() -> Font {
    Font::from_sheet(&Sheet::from_cells(["r", "g", "b", "#", "#", "."].map(crate::ascii::cell)), "rgb-? ").unwrap()
}

/// Damages a file in a few places, as a bad copy or a careless edit would, and draws with whatever still loads.
#[cfg(feature = "formats")]
fn mutate(clean: &[u8], load: impl Fn(Vec<u8>) -> Result<Font, Error>) {
    let mut rng = Rng::new(8);
    let pieces = ["-", "0", "9", "32767", "-32768", "65535", "4294967295", "\"", "=", "\n", " ", "\0", "é", "\u{7f}"];
    let mut loaded = 0;
    for _ in 0..1500 {
        let mut bytes = clean.to_vec();
        for _ in 0..rng.range(1..3) {
            let at = rng.range(0..bytes.len());
            match rng.range(0..3) {
                0 => bytes[at] = rng.next_u32() as u8,
                1 => drop(bytes.splice(at..=at, rng.pick(&pieces).unwrap().bytes())),
                _ => drop(bytes.drain(at..(at + rng.range(1..12_usize)).min(bytes.len()))),
            }
        }
        if let Ok(font) = load(bytes) {
            let text = Text::new("AB\tA?\né ABBA").font(&font).bold(true).outline(Color::BLACK).wrap(9);
            crate::ascii::drawn((8, 8), |screen| screen.draw_text(text, (1, 1)));
            loaded += 1;
        }
    }
    assert!((1..1500).contains(&loaded), "{loaded} loaded");
}

/// What a font holds, as `inspect --json` gives it.
#[cfg(feature = "formats")]
fn described(font: &Font) -> serde_json::Value {
    serde_json::from_str(&celblit::tools::Inspection::from(font).to_json()).unwrap()
}
