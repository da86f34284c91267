use super::support::*;
use super::{godot, libgdx, packer_json, sheet_json, sparrow};
use crate::described::tags;
use celblit::prelude::*;
use celblit::tools::Inspection;
use celblit::{ErrorKind, Limits};

const EVERY_FORMAT: [&str; 6] =
    [packer_json::HASH, packer_json::ASEPRITE, sheet_json::FULL, sparrow::STARLING, libgdx::NEW, godot::FRAMES];

#[track_caller]
fn assert_same(clean: &str, saved: impl Into<Vec<u8>>) {
    let (clean, saved) = (load(clean), Sheet::load_from(&assets(saved), "hero.txt").unwrap());
    assert_eq!((saved.frames(), tags(&saved)), (clean.frames(), tags(&clean)));
}

#[test]
fn every_way_of_saving_gives_the_clean_result() {
    for clean in EVERY_FORMAT {
        let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
        assert_same(clean, windows.as_bytes());
        assert_same(clean, Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes)));
        assert_same(clean, Vec::from_iter(clean.encode_utf16().flat_map(u16::to_be_bytes)));
        assert_same(clean, format!("\n\n{}\n\n", clean.replace('\n', " \t\n")));
        for name in ["OTHER.PNG", r"..\\old\\other.png", "/home/me/other.png", "other.png?v=2"] {
            assert_same(clean, clean.replace("other.png", name));
        }
    }
}

#[test]
fn json_may_be_edited_loosely() {
    for clean in &EVERY_FORMAT[..3] {
        assert_same(
            clean,
            clean.replace(r#""y": 0,"#, r#""y": "0", "unknown": [{}],"#).replace(r#""h": 1"#, r#""h": 1.0"#),
        );
        assert_same(clean, format!("// Mine.\n{}", clean.replace("}]", "}, /* the last */]")));
    }
}

#[test]
fn limits_count_pages_frames_and_restored_trim() {
    let open = |limits| Sheet::load_from(&assets(packer_json::HASH).with_limits(limits), "hero.txt");
    let limits = Limits::default();
    assert!(open(limits.with_pixels(30 + 6 + 6 + 12).with_frames(3).with_side(10).with_nesting(4)).is_ok());
    for tight in [
        limits.with_pixels(53),
        limits.with_frames(2),
        limits.with_side(9),
        limits.with_nesting(3),
        limits.with_text_bytes(99),
    ] {
        assert_eq!(open(tight).unwrap_err().kind(), ErrorKind::Limit, "{tight:?}");
    }
    assert_refused(&packer_json::HASH.replace(r#""w": 4"#, r#""w": 2000000000"#), &["walk_1.png", "with_side"]);
    assert_refused(&godot::FRAMES.replace("null", &"[".repeat(100_000)), &["with_nesting"]);
}

#[test]
fn damaged_files_never_panic() {
    const WORDS: [&str; 14] =
        ["0", "-1", "2147483647", "-2147483648", "4294967295", "1e300", "0.5", "null", "\"", "é", "[", "}", "\n", "/*"];
    let mut rng = Rng::new(5);
    let mut opened = 0;
    for clean in EVERY_FORMAT {
        let files = [("hero.png", png(PAGE)), ("other.png", png("XY"))];
        for _ in 0..600 {
            let mut bytes = clean.as_bytes().to_vec();
            for _ in 0..rng.range(1..4) {
                let start = rng.range(0..bytes.len());
                let digit = bytes[start..].iter().position(u8::is_ascii_digit).map_or(start, |offset| start + offset);
                match rng.range(0..8) {
                    0 => bytes[start] = rng.next_u32() as u8,
                    1 => drop(bytes.drain(start..bytes.len().min(start + 12))),
                    2 => drop(bytes.splice(start..start, rng.pick(&WORDS).unwrap().bytes())),
                    _ => drop(bytes.splice(digit..=digit, rng.pick(&WORDS[..8]).unwrap().bytes())),
                }
            }
            let assets = Assets::embedded(files.clone().into_iter().chain([("hero.txt", bytes)]));
            match Inspection::load_from(&assets, "hero.txt", &SheetOptions::new()) {
                Ok(inspection) => opened += usize::from(inspection.to_json().len() > inspection.to_string().len()),
                Err(error) => assert!(error.to_string().starts_with("hero.txt: "), "{error}"),
            }
        }
    }
    assert!(opened > 100, "only {opened} files got past their parser");
}
