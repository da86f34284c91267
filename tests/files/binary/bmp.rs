//! BMP, in each of its layouts.

use super::ase_file::{longs, words};
use super::{assert_says, letters, load, survives_damage};
use celblit::{Color, ErrorKind, Image};

/// Red, green, blue and white.
const PALETTE: [u8; 16] = [0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 0, 255, 255, 255, 0];

/// `extra` is the masks or the palette: whatever follows the first 40 bytes of the header.
fn bmp(header: u32, (width, height): (i32, i32), bits: u16, compression: u32, extra: &[u8], pixels: &[u8]) -> Vec<u8> {
    let mut info = [longs(&[header, width as u32, height as u32]), words(&[1, bits]), longs(&[compression])].concat();
    info.extend([0; 20].iter().chain(extra));
    info.resize(info.len().max(header as usize), 0);
    file(&info, pixels)
}

fn file(info: &[u8], pixels: &[u8]) -> Vec<u8> {
    let start = 14 + info.len() as u32;
    [b"BM", &longs(&[start + pixels.len() as u32, 0, start])[..], info, pixels].concat()
}

fn shown(bytes: &[u8]) -> String {
    letters(&load(bytes).unwrap(), 0)
}

#[test]
fn rows_are_padded_and_run_upwards_unless_the_height_is_negative() {
    let pixels = [0, 0, 255, 9, 255, 0, 0, 9];
    assert_eq!(shown(&bmp(40, (1, 2), 24, 0, &[], &pixels)), "b/r");
    assert_eq!(shown(&bmp(124, (1, -2), 24, 0, &[], &pixels[..7])), "r/b");
    assert_eq!(shown(&bmp(40, (1, 1), 24, 0, &[], &pixels[..4])), "r");
}

#[test]
fn indices_of_every_width_find_the_palette() {
    assert_eq!(shown(&bmp(40, (3, 1), 1, 0, &PALETTE[..8], &[0b1010_0000, 0, 0, 0])), "grg");
    assert_eq!(shown(&bmp(40, (3, 1), 2, 0, &PALETTE, &[0b1110_0100, 0, 0, 0])), "wbg");
    assert_eq!(shown(&bmp(40, (3, 1), 4, 0, &PALETTE, &[0x32, 0x10, 0, 0])), "wbg");
    assert_eq!(shown(&bmp(40, (3, 1), 8, 0, &PALETTE, &[3, 2, 1, 0])), "wbg");
    let os2 = [longs(&[12]), words(&[2, 1, 1, 1]), vec![255, 0, 0, 0, 255, 0]].concat();
    assert_eq!(shown(&file(&os2, &[0x40, 0, 0, 0])), "bg");
}

#[test]
fn masks_pick_the_channels() {
    assert_eq!(shown(&bmp(40, (2, 1), 16, 0, &[], &words(&[0x7c00, 0x03e0]))), "rg");
    let five_six_five = bmp(40, (2, 1), 16, 3, &longs(&[0xf800, 0x07e0, 0x1f]), &words(&[0x07e0, 0x8410]));
    assert_eq!(Image::decode(&five_six_five).unwrap().pixels(), [Color::rgb(0, 255, 0), Color::rgb(132, 130, 132)]);
    let masks = longs(&[0xff00_0000, 0xff_0000, 0xff00, 0xff]);
    for (header, compression) in [(56, 3), (108, 3), (40, 6)] {
        let image = Image::decode(&bmp(header, (1, 1), 32, compression, &masks, &longs(&[0x0102_0304]))).unwrap();
        assert_eq!(image.pixels(), [Color::rgba(1, 2, 3, 4)]);
    }
}

#[test]
fn a_fourth_byte_is_alpha_only_if_it_is_ever_set() {
    assert_eq!(shown(&bmp(40, (2, 1), 32, 0, &[], &longs(&[0xff_0000, 0xff]))), "rb");
    assert_eq!(shown(&bmp(40, (2, 1), 32, 0, &[], &longs(&[0xffff_0000, 0xff]))), "r.");
}

const RUNS: [u8; 20] = [2, 1, 0, 3, 2, 3, 2, 0, 0, 0, 0, 2, 3, 1, 9, 3, 0, 0, 0, 1];

#[test]
fn runs_repeat_copy_and_skip() {
    assert_eq!(shown(&bmp(40, (5, 3), 8, 1, &PALETTE, &RUNS)), "rrrww/rrrrr/ggbwb");
    assert_eq!(shown(&bmp(40, (8, 1), 4, 2, &PALETTE, &[3, 0x12, 0, 5, 0x32, 0x13, 0x20, 0])), "gbgwbgwb");
}

#[test]
fn faults_are_named() {
    assert_says(&load(&bmp(40, (1, 1), 8, 0, &PALETTE, &[7, 0, 0, 0])).unwrap_err(), &["art", "colour 7", "of 4"]);
    assert_says(&load(&bmp(40, (0, 1), 24, 0, &[], &[])).unwrap_err(), &["0x1"]);
    assert_eq!(load(&bmp(40, (1, 1), 0, 4, &[], &[])).unwrap_err().kind(), ErrorKind::Unsupported);
    assert_eq!(load(&bmp(40, (i32::MAX, i32::MIN), 8, 1, &PALETTE, &[0, 1])).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn damage_never_panics() {
    survives_damage(&bmp(40, (5, 3), 8, 1, &PALETTE, &RUNS));
    survives_damage(&bmp(40, (3, 2), 4, 0, &PALETTE, &[0x11; 8]));
    survives_damage(&bmp(56, (2, 2), 16, 3, &longs(&[0xf00, 0xf0, 0xf, 0xf000]), &[0x5a; 8]));
}
