//! BDF files.

use super::described;
use crate::ascii::{check, drawn};
use celblit::ErrorKind;
use celblit::prelude::*;

const FILE: &str = r#"STARTFONT 2.1
COMMENT two glyphs
SIZE 4 72 72
FONTBOUNDINGBOX 10 4 -1 -1
STARTPROPERTIES 5
FONT_ASCENT 3
FONT_DESCENT 1
DEFAULT_CHAR 233
CHARSET_REGISTRY "ISO10646"
CHARSET_ENCODING "1"
ENDPROPERTIES
CHARS 2
STARTCHAR A
ENCODING 65
DWIDTH 11 0
BBX 10 2 0 1
BITMAP
A0C0
FF40
ENDCHAR
STARTCHAR eacute
ENCODING 233
DWIDTH 1 0
BBX 1 2 -1 -1
BITMAP
80
80
ENDCHAR
ENDFONT
"#;

fn load(file: impl Into<Vec<u8>>) -> Result<Font, Error> {
    Font::load_from(&Assets::embedded([("f.bdf", file.into())]), "f.bdf")
}

#[test]
fn glyphs_stand_on_the_baseline_however_the_file_is_saved() {
    for (from, to) in [
        ("", ""),
        ("\n", " \r\n\r\n"),
        ("FF40", "COMMENT a row\nff4000"),
        ("FONT_ASCENT 3\nFONT_DESCENT 1\n", ""),
        ("FONT_DESCENT 1", "FONT_DESCENT -1"),
        ("CHARS 2", "CHARS 9"),
        ("ISO10646", "ISO8859"),
        ("ENDFONT", "STARTCHAR none\nENCODING -1 65\nDWIDTH 0 0\nBBX 0 0 0 0\nENDCHAR\nENDFONT"),
    ] {
        let font = load(FILE.replace(from, to)).unwrap();
        assert_eq!((font.line_height(), font.baseline()), (4, 3));
        check(
            "#.#.....##..
             ########.#..
             ..........##
             ..........##",
            |screen| screen.draw_text(Text::new("Aé日").font(&font), (0, 0)),
        );
    }
}

#[test]
fn greys_become_alpha() {
    let file = FILE.replace("72 72", "72 72 2").replace("A0C0\nFF40", "1B0000\n000000");
    let font = load(file).unwrap();
    let screen = drawn((4, 1), |screen| screen.draw_text(Text::new("A").font(&font), (0, 0)));
    assert_eq!(screen.pixels().iter().map(|pixel| pixel.a).collect::<Vec<_>>(), [0, 85, 170, 255]);
}

#[test]
fn another_encoding_is_trusted_only_for_ascii() {
    let russian = FILE.replace("ISO10646", "KOI8");
    let font = load(&*russian).unwrap();
    assert_eq!(font.characters().collect::<String>(), "A");
    assert_eq!(described(&font)["frames"].as_array().unwrap().len(), 2);
    assert_eq!(load(russian.replace("ENCODING 65", "ENCODING 200")).unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn faults_are_named_with_their_place() {
    for (from, to, words) in [
        ("FF40", "FG40", r#"f.bdf: line 19: glyph "A": expected 3 hexadecimal digits or ENDCHAR, but found "FG40""#),
        ("FF40", "FF", "expected 3 hexadecimal digits"),
        ("FF40\n", "", "its bitmap has 1 rows, but its BBX says 2"),
        ("FF40\n", "FF40\nFF40\n", "its bitmap has 3 rows"),
        ("10 2 0 1", "10 2", "expected at least 3 numbers"),
        ("10 2 0 1", "60000 60000 0 0", "Limits::with_side"),
        ("DWIDTH 1 0\n", "", r#"glyph "eacute": DWIDTH is missing"#),
        ("STARTCHAR eacute\n", "", "STARTCHAR is missing"),
        ("ENDFONT", "", "truncated"),
    ] {
        let message = load(FILE.replace(from, to)).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn damaged_files_do_not_panic() {
    super::mutate(FILE.as_bytes(), load);
}

#[test]
fn inspect_knows_it_whatever_its_comments_hold() {
    let assets = Assets::embedded([("f", FILE.replace("two glyphs", "\u{1b}[1m\0").into_bytes())]);
    assert!(
        celblit::tools::Inspection::load_from(&assets, "f", &SheetOptions::new())
            .unwrap()
            .to_string()
            .starts_with("2 glyphs")
    );
}
