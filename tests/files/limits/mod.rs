//! Files that ask for a great deal, and writes that fail.

mod early;
mod long;
mod multiplied;
#[cfg(all(feature = "cli", target_os = "linux"))]
mod writes;

use celblit::ErrorKind;
use celblit::prelude::*;
use celblit::tools::Inspection;

/// Opens the first file, and checks that it is past a limit and that finding out took little memory.
#[track_caller]
fn assert_refused(files: &[(&str, &[u8])], words: &str) {
    let assets = Assets::embedded(files.iter().map(|&(name, bytes)| (name, bytes.to_vec())));
    let name = files[0].0.split('/').next().unwrap();
    let mut outcome = None;
    let memory =
        allocation_counter::measure(|| outcome = Inspection::load_from(&assets, name, &SheetOptions::new()).err());
    let error = outcome.expect("it opened");
    assert!(error.kind() == ErrorKind::Limit && error.to_string().contains(words), "{error}");
    assert!(memory.bytes_max < 20 << 20, "{} bytes for: {error}", memory.bytes_max);
}

fn square_png(side: u32) -> Vec<u8> {
    Image::new((side, side), Color::WHITE).encode_png().unwrap()
}

/// A Tiled map of 100×100 squares of `side` pixels.
fn tmx(side: u32, content: &str) -> Vec<u8> {
    format!("<map width='100' height='100' tilewidth='{side}' tileheight='{side}'>{content}</map>").into()
}
