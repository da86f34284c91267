//! TrueType and OpenType fonts, on files that the tests write. `.ci/cross freetype` compares real ones with FreeType.

mod faults;
mod font_file;
mod metrics;
mod outlines;
mod pixel_fonts;

use font_file::{FontFile, longs, squares, words};

const A: &str = ".##. #..# #### #..# #..#";
const T: &str = "##### ..#.. ..#.. ..#.. ..#..";
const O: &str = ".#. #.# .#.";

/// `A`, `T` and `o` as glyphs 1, 2 and 3. `place` gives the font units of each line of the grid.
fn pixel_font(units_per_em: i32, place: impl Fn(i32) -> i32 + Copy) -> FontFile {
    let letters = [('A', A, 5), ('T', T, 6), ('o', O, 4)];
    letters.into_iter().fold(FontFile::new(units_per_em), |file, (letter, art, advance)| {
        file.glyph(letter, place(advance) - place(0), squares(art, place))
    })
}

/// A pixel font of size 8.
fn eight() -> FontFile {
    pixel_font(1000, |line| 125 * line)
}

/// Kerns `To` by −250 and `TT` by 0 in a list of pairs, and then `T` before any glyph by −125 in a table of classes.
fn gpos() -> Vec<u8> {
    let header = words(&[1, 0, 10, 12, 26]);
    let (scripts, features) = (words(&[0]), [words(&[1]), b"kern".to_vec(), words(&[8, 0, 1, 0])].concat());
    let lookups = words(&[1, 4, 2, 0, 2, 10, 38]);
    let pairs = [words(&[1, 12, 4, 0, 1, 18]), words(&[1, 1, 2]), words(&[2, 2, 0, 3, -250])].concat();
    let classes = [words(&[2, 18, 4, 0, 24, 24, 1, 1, -125]), words(&[1, 1, 2]), words(&[2, 0])].concat();
    [header, scripts, features, lookups, pairs, classes].concat()
}

/// Adds a strike of size 12 with a line of 5 + 1, where glyph 1 is `#.# .#.` with an advance of 4.
fn with_strike(file: FontFile) -> FontFile {
    let image = [2, 3, 0, 2, 4, 0b1010_0000, 0b0100_0000];
    let line = [vec![5, 255], vec![0; 10]].concat();
    let size = [longs(&[56, 24, 1, 0]), line.clone(), line, words(&[1, 1]), vec![12, 12, 1, 1]].concat();
    let index = [words(&[1, 1, 0, 8]), words(&[1, 1]), longs(&[4, 0, image.len() as i32])].concat();
    file.table(b"EBLC", [longs(&[0x20000, 1]), size, index].concat())
        .table(b"EBDT", [&longs(&[0x20000]), &image[..]].concat())
}
