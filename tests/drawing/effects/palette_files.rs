use crate::pictures::image;
use celblit::prelude::*;

const HEX: &str = "1a1c2c\nFF8800\n1a1c2c\n";
const GPL: &str =
    "GIMP Palette\nName: Dusk: 2\nColumns: 4\n#\n# 3 colours\n 26  28  44\tInk: 1\n255 136   0\n26\t28\t44\t1a1c2c\n";

fn load(bytes: impl Into<Vec<u8>>) -> Result<Vec<Color>, Error> {
    Ok(Palette::load_from(&Assets::embedded([("dusk", bytes.into())]), "dusk")?.colors().to_vec())
}

fn letters_of(picture: &str) -> String {
    load(image(picture).encode_png().unwrap()).unwrap().iter().map(|color| char::from(color.r)).collect()
}

#[test]
fn text_palettes_are_read_however_they_were_saved() {
    let expected = [0x1a1c2c, 0xff8800, 0x1a1c2c].map(Color::hex);
    let typed = ["; dusk\n\n #1a1c2c  // ink\n#f80 # orange\n0x1A1C2C", "#1a1c2c, #ff8800, #1a1c2c,"];
    for text in [HEX, GPL].into_iter().chain(typed) {
        let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let windows = format!("\u{feff}{}\r\n", text.replace('\n', " \r\n"));
        for saved in [text.into(), utf16, windows.into_bytes(), text.replace('\n', "\r").into_bytes()] {
            assert_eq!(load(saved).unwrap(), expected, "{text}");
        }
    }
}

#[test]
fn a_fourth_number_is_alpha_only_if_the_header_says_so() {
    assert_eq!(load("GIMP Palette\nChannels: RGBA\n1 2 3 4 Untitled").unwrap(), [Color::rgba(1, 2, 3, 4)]);
    assert_eq!(load("GIMP Palette\n1 2 3 4").unwrap(), [Color::rgb(1, 2, 3)]);
}

#[test]
fn swatches_keep_repeats_and_other_pictures_do_not() {
    for swatches in ["ABAC", "A/B/A/C", "AABBAACC/AABBAACC", "AA/AA/BB/BB/AA/AA/CC/CC", "ABAC.."] {
        assert_eq!(letters_of(swatches), "ABAC", "{swatches}");
    }
    assert_eq!(letters_of("BBAA/.BCB"), "BAC");
}

#[test]
fn faults_are_named_with_their_line() {
    for (text, expected) in [
        ("1a1c2c\n\nff880", "dusk: line 3: expected a colour of six hexadecimal digits, but found \"ff880\""),
        ("255 136 100", "line 1: expected a colour"),
        ("ff1a1c2c", "leave the alpha out"),
        ("JASC-PAL\n0100\n1\n1 2 3", "export the palette as .gpl"),
        ("GIMP Palette\n1 256 3", "line 2: expected green from 0 to 255, but found \"256\""),
        ("GIMP Palette\n1 2", "expected blue from 0 to 255, but found the end of the line"),
        ("GIMP Palette\nName: Nothing\n", "no colours"),
        ("", "the file is empty"),
        ("version https://git-lfs.github.com/spec/v1", "git lfs pull"),
        ("ASEF\0\x01\0\0", "as .hex, .gpl or a PNG"),
        (&"123456\n".repeat(70_000), "more than 65536 colours"),
    ] {
        let message = load(text).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_damaged_file_gives_colours_or_names_itself() {
    let mut rng = Rng::new(1);
    for clean in [HEX.into(), GPL.into(), image("ABC").encode_png().unwrap()] {
        for _ in 0..600 {
            let mut bytes: Vec<u8> = clean.clone();
            let place = rng.range(0..bytes.len());
            bytes[place] = rng.next_u32() as u8;
            bytes.truncate(rng.range(0..3 * bytes.len()));
            match load(bytes) {
                Ok(colors) => assert!(!colors.is_empty()),
                Err(error) => assert!(error.to_string().starts_with("dusk: "), "{error}"),
            }
        }
    }
}
