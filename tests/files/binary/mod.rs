//! Aseprite, BMP and GIF files and folders of images, all written by the tests themselves.

mod ase_file;
mod aseprite;
mod aseprite_faults;
mod bmp;
mod folder;
mod gif;

use celblit::{Assets, Color, Error, Limits, Rng, Sheet};

/// The file has no extension, as formats are recognised by content.
fn source(bytes: &[u8]) -> Assets {
    Assets::embedded([("art", bytes.to_vec())])
}

fn load(bytes: &[u8]) -> Result<Sheet, Error> {
    Sheet::load_from(&source(bytes), "art")
}

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const WHITE: [u8; 4] = [255; 4];
const CLEAR: [u8; 4] = [0; 4];

/// A frame as rows of initials, such as `rg/b.`.
fn letters(sheet: &Sheet, frame: usize) -> String {
    let image = sheet.cell(frame).to_image();
    let letter = |color: &Color| match [color.r, color.g, color.b, color.a] {
        RED => 'r',
        GREEN => 'g',
        BLUE => 'b',
        WHITE => 'w',
        CLEAR => '.',
        _ => '?',
    };
    let rows = image.pixels().chunks(image.size().width as usize).map(|row| row.iter().map(letter).collect());
    rows.collect::<Vec<String>>().join("/")
}

#[track_caller]
fn assert_says(error: &Error, words: &[&str]) {
    assert!(words.iter().all(|word| error.to_string().contains(word)), "{error}");
}

/// Every truncation is refused or told by `check`, and no change of a few bytes panics or gives an error without the file's name.
fn survives_damage(bytes: &[u8]) {
    load(bytes).unwrap();
    // What comes last may be padding, or a mark that says nothing.
    for length in 0..bytes.len() - 4 {
        match celblit::tools::check_from(&source(&bytes[..length]), "art", &celblit::SheetOptions::new()) {
            Ok(report) => assert!(report.to_string().contains("warning[truncated]"), "{report}"),
            Err(error) => assert_says(&error, &["art"]),
        }
    }
    let mut rng = Rng::new(bytes.len() as u64);
    for _ in 0..3000 {
        let mut bytes = bytes.to_vec();
        for _ in 0..rng.range(1..4) {
            let (at, any) = (rng.range(0..bytes.len()), rng.next_u32() as u8);
            bytes[at] = *rng.pick(&[0, 1, 2, 127, 128, 255, any]).unwrap();
        }
        if let Err(error) = Sheet::load_from(&source(&bytes).with_limits(Limits::default().with_pixels(1 << 14)), "art")
        {
            assert_says(&error, &["art"]);
        }
    }
}
