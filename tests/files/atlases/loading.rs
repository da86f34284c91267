use super::packer_json::HASH;
use super::support::*;
use celblit::prelude::*;
use celblit::{ColorKey, ErrorKind};

/// Frames of 3×1 that last a tenth of a second each.
fn apng(frames: &[&str], plays: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 3, 1);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_animated(frames.len() as u32, plays).unwrap();
    encoder.set_frame_delay(1, 10).unwrap();
    let mut writer = encoder.write_header().unwrap();
    frames.iter().for_each(|frame| writer.write_image_data(picture(frame).bytes()).unwrap());
    writer.finish().unwrap();
    bytes
}

fn open(options: SheetOptions, bytes: impl Into<Vec<u8>>) -> Result<Sheet, Error> {
    options.load_from(&assets(bytes), "hero.txt")
}

#[test]
fn an_image_is_one_frame_unless_a_grid_cuts_it() {
    let whole = open(SheetOptions::new(), png("AB/CA")).unwrap();
    assert_eq!((pictures(&whole), clips(&whole)), (vec!["AB/CA".into()], vec![]));
    let options =
        SheetOptions::new().with_grid(Grid::cells(1, 2)).with_color_key(ColorKey::TopLeft).with_pivot(Pivot::Feet);
    let cut = open(options, png("AB/CA")).unwrap();
    assert_eq!(pictures(&cut), ["./C", "B/."]);
    assert_eq!(pivots(&cut), [Some((0.5, 2.0)); 2]);
}

#[test]
fn an_apng_is_a_clip_named_as_its_file() {
    let sheet = open(SheetOptions::new(), apng(&["AB.", "BAC"], 3)).unwrap();
    assert_eq!(pictures(&sheet), ["AB.", "BAC"]);
    assert_eq!(clips(&sheet), ["hero [0, 1] Forward Times(3)"]);
    assert_eq!(durations(&sheet), [Some(Span::millis(100)); 2]);
}

#[test]
fn a_colour_key_works_on_every_format() {
    let keyed =
        |key: ColorKey, bytes: Vec<u8>| pictures(&open(SheetOptions::new().with_color_key(key), bytes).unwrap());
    assert_eq!(keyed(ColorKey::TopLeft, apng(&["AB.", "BAC"], 0)), [".B.", "B.C"]);
    assert_eq!(keyed(ColorKey::CellTopLeft, apng(&["AB.", "BAC"], 0)), [".B.", ".AC"]);
    assert_eq!(keyed(color('E').into(), HASH.into()), ["ABC/D.F", "ABC/D.F", ".ABC/.D.F/...."]);
    assert_eq!(keyed(ColorKey::TopLeft, HASH.into())[1], ".BC/DEF");
}

#[test]
fn options_that_cannot_apply_are_errors() {
    let grid = || SheetOptions::new().with_grid(Grid::cells(1, 1));
    assert_error(open(grid(), HASH), &["hero.txt", "frames of its own"]);
    assert_error(open(grid(), apng(&["AB.", "BAC"], 0)), &["frames of its own"]);
    assert_error(open(SheetOptions::new().with_layer("hat"), png("A")), &["\"hat\"", "no layers"]);
}

#[test]
fn other_kinds_of_file_say_what_opens_them() {
    for map in [r#"<map width="1"/>"#, r#"{"layers": [], "tilewidth": 8}"#, r#"{"defs": {}, "levels": []}"#] {
        assert_refused(map, &["a map", "Tilemap::load"]);
    }
    for font in ["<font/>", "info face=\"a\"\ncommon base=1", "STARTFONT 2.1", "BMF\x03\x01\0\0"] {
        assert_refused(font, &["a font", "Font::load"]);
    }
    assert_refused(r#"{"name": "x"}"#, &["no sprite sheet"]);
    assert_refused("Dear diary", &["not an atlas"]);
    assert_refused("", &["empty"]);
}

#[test]
fn a_missing_or_unfetched_image_is_named() {
    let alone = Assets::embedded([("hero.json", HASH.as_bytes())]);
    assert_eq!(Sheet::load_from(&alone, "hero.json").unwrap_err().kind(), ErrorKind::NotFound);
    assert_error(Sheet::load_from(&alone, "hero.json"), &["hero.json: ", "\"hero.png\" is missing"]);
    for (name, wanted) in [("art/a.png", "art/a.png"), (r"C:\\art\\a.png", "a.png"), ("/home/art/a.png", "a.png")] {
        let moved = Assets::embedded([("hero.json", HASH.replace("hero.png", name).into_bytes())]);
        assert_error(Sheet::load_from(&moved, "hero.json"), &[&format!("add {wanted} to")]);
    }
    let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n";
    let unfetched = Sheet::load_from(&assets_with(HASH, &[("hero.png", pointer)]), "hero.txt");
    assert_error(unfetched, &["hero.txt: hero.png: ", "git lfs pull"]);
    assert_refused(pointer, &["git lfs pull"]);
}

#[test]
fn damage_deep_in_a_page_names_the_page() {
    let page = png(PAGE);
    let assets = Assets::embedded([("hero.json", HASH.into()), ("hero.png", page[..page.len() - 30].to_vec())]);
    assert_error(Sheet::load_from(&assets, "hero.json"), &["hero.json: hero.png: ", "truncated"]);
}

#[test]
fn overlong_text_on_disk_is_refused_but_not_a_picture_as_long() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("hero.json"), HASH).unwrap();
    std::fs::write(folder.path().join("hero.png"), png(PAGE)).unwrap();
    let assets = Assets::folder(folder.path()).with_limits(celblit::Limits::default().with_text_bytes(10));
    assert_eq!(assets.read("hero.json").unwrap_err().kind(), ErrorKind::Limit);
    assert!(Sheet::load_from(&assets, "hero.png").is_ok());
}

#[cfg(unix)]
#[test]
fn a_device_is_not_read() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.json"), HASH.replace("hero.png", "/dev/null")).unwrap();
    assert_error(Sheet::load(folder.path().join("a.json")), &["/dev/null", "a device or a pipe"]);
}
