//! Advances, lines, kerning and missing characters.

use super::font_file::{load, longs, rows, squares, words};
use super::{eight, gpos};
use celblit::prelude::*;

fn widths<const N: usize>(font: &Font, texts: [&str; N]) -> [u32; N] {
    texts.map(|words| Text::new(words).font(font).size().width)
}

#[test]
fn advances_and_lines_are_whole_pixels() {
    // At this size, the advances are 6.25, 7.5 and 5, the ascent is 7.5 and the descent 2.5.
    let font = load(eight().truetype(), Some(10.0));
    assert_eq!((widths(&font, ["A", "T", "o"]), font.baseline(), font.line_height()), ([6, 8, 5], 8, 11));
    let spaced = [words(&[1, 0, 750, -250, 375]), vec![0; 24], words(&[4])].concat();
    assert_eq!(load(eight().table(b"hhea", spaced).truetype(), None).line_height(), 11);
}

#[test]
fn kerning_comes_from_gpos_or_else_from_the_kern_table() {
    let old = eight().table(b"kern", words(&[0, 1, 0, 20, 1, 1, 0, 0, 0, 1, 2, 125]));
    let pairs = ["To", "TT", "TA", "AT"];
    assert_eq!(widths(&load(eight().truetype(), None), pairs), [10, 12, 11, 11]);
    assert_eq!(widths(&load(old.truetype(), None), pairs), [10, 12, 11, 12]);
    let font = load(old.table(b"GPOS", gpos()).truetype(), None);
    // The second time, the amounts are remembered ones.
    assert_eq!([widths(&font, pairs), widths(&font, pairs)], [[8, 12, 10, 11]; 2]);
    assert_eq!(widths(&font.proportional(2), pairs), [10, 12, 11, 11]);
}

#[test]
fn a_missing_character_changes_case_or_is_the_files_own_sign_or_a_question_mark() {
    let (place, o) = (|line| 125 * line, ".#.. #.#. .#..");
    let file = eight().glyph('\u{fffd}', 250, squares("#", place));
    assert_eq!(["O", "日"].map(|words| rows(&load(file.truetype(), None), words)), [o, "#."]);
    assert_eq!(rows(&load(file.notdef(375, squares("##", place)).truetype(), None), "日"), "##.");
}

#[test]
fn a_symbol_font_has_its_letters() {
    let cmap = [
        words(&[0, 1, 3, 0, 0, 12]),
        words(&[4, 32, 0, 4, 0, 0, 0]),
        words(&[0xf06f, -1, 0, 0xf06f, -1, 3 - 0xf06f, 1, 0, 0]),
    ];
    assert_eq!(rows(&load(eight().table(b"cmap", cmap.concat()).truetype(), None), "o"), ".#.. #.#. .#..");
}

#[test]
fn a_collection_opens_as_its_first_font() {
    let mut font = eight().truetype();
    for record in 0..usize::from(font[5]) {
        let offset = &mut font[20 + 16 * record..][..4];
        offset.copy_from_slice(&longs(&[i32::from_be_bytes(offset.as_chunks().0[0]) + 16]));
    }
    assert_eq!(rows(&load([b"ttcf".to_vec(), longs(&[0x10000, 1, 16]), font].concat(), None), "o"), ".#.. #.#. .#..");
}
