use super::{FILES, all_files, assets, csv_layer, load_text, tmx, view};
use base64::Engine;
use celblit::prelude::*;
use celblit::tools::Inspection;
use celblit::{ErrorKind, Limits};
use std::io::Write;

#[track_caller]
fn assert_refused(outcome: Result<Tilemap, Error>, kind: ErrorKind, words: &str) {
    let error = outcome.unwrap_err();
    assert!(error.kind() == kind && error.to_string().contains(words), "{:?}: {error}", error.kind());
}

/// Loads `root` with one change to one of the files.
fn load_changed(root: &str, file: &str, from: &str, to: &str) -> Result<Tilemap, Error> {
    let (path, text) = FILES.into_iter().find(|(path, _)| path.ends_with(file)).unwrap();
    assert!(text.contains(from), "{file} has no {from}");
    Tilemap::load_from(&assets(&[(path, &text.replace(from, to))]), format!("maps/{root}"))
}

#[test]
fn a_message_gives_file_place_cause_and_cure() {
    assert_eq!(
        load_changed("cave.tmx", "cave.tmx", ",4,1", ",5,1").unwrap_err().to_string(),
        "maps/cave.tmx: layer \"floor\": line 23, <data>: column 1, row 1: global id 5: the tile id 4 is outside the \
         tileset \"cave\", which has 4 tiles; check that the tileset's image has not shrunk, or erase that tile in Tiled"
    );
}

#[test]
fn mistakes_in_tiled_files_are_named() {
    use ErrorKind::{Invalid, NotFound, Unsupported};
    for (file, from, to, kind, words) in [
        ("cave.tmx", ",4,1", ",4", Invalid, "too short: it has 5 tiles, for 3x2 squares"),
        ("cave.tmj", ", 4, 1]", ", 4]", Invalid, "too short: it has 5 tiles"),
        ("cave.tmx", ",4,1", ",4,1,1", Invalid, "too long"),
        (
            "cave.tmx",
            ",4,1",
            ",x,1",
            Invalid,
            r#"tile 5 of the data: expected a whole number, 0 or more, but found "x""#,
        ),
        ("cave.tmx", "cave.tsx", "lost.tsx", NotFound, r#"the file "lost.tsx" is missing"#),
        ("cave.tmj", "bat.tj", "lost.tj", NotFound, r#"layers[1].objects[3]: the file "lost.tj" is missing"#),
        ("cave.tsx", "tiles.png", "lost.png", NotFound, r#"cave.tsx: line 3, <image>: the file "lost.png" is missing"#),
        ("cave.tmx", r#"firstgid="1""#, r#"firstgid="2""#, Invalid, "no tileset of the map holds the global tile id 1"),
        ("cave.tsx", r#"tileid="0""#, r#"tileid="9""#, Invalid, "the tile id 9 is outside"),
        ("cave.tmx", "orthogonal", "isometric", Unsupported, r#"its orientation is "isometric""#),
        ("cave.tmj", "orthogonal", "hexagonal", Unsupported, r#"its orientation is "hexagonal""#),
        ("cave.tmx", r#"encoding="csv""#, r#"encoding="base64" compression="lzma""#, Invalid, "zlib, gzip, zstd"),
        ("cave.tmx", r#"encoding="csv""#, r#"encoding="base64""#, Invalid, "its base64 data is damaged"),
        ("cave.tmx", r#"tilewidth="2""#, r#"tilewidth="0""#, Invalid, "its tiles are 0x2"),
        ("cave.tmj", r#""color""#, r#""colour""#, Invalid, "type: expected one of string, bool"),
        ("cave.tmx", r#"name="floor""#, r#"mode="overlay""#, Invalid, r#"multiply, screen, but found "overlay""#),
        ("cave.tmx", "#40aabbcc", "mauve", Invalid, r#"but found "mauve""#),
        ("cave.tmx", "cave.tsx", "bat.tx", Unsupported, "this is a Tiled template, not a tileset"),
        ("cave.tmx", "cave.tsx", "cave.tmx", Invalid, "refers back to itself"),
        ("cave.tsx", r#"<object id="1""#, r#"<object template="bat.tx""#, Invalid, "refers back to itself"),
    ] {
        let root = if file.ends_with('j') { "cave.tmj" } else { "cave.tmx" };
        assert_refused(load_changed(root, file, from, to), kind, words);
    }
}

#[test]
fn mistakes_in_ldtk_files_are_named() {
    use ErrorKind::{Invalid, NotFound, Unsupported};
    for (file, from, to, kind, words) in [
        ("world.ldtk", "[1, 0, 2]", "[1, 0]", Invalid, "intGridCsv has 2 values, for 3x1 squares"),
        ("world.ldtk", "[1, 0, 2]", "[1, 0, 7]", Invalid, "no IntGrid value 7"),
        ("world.ldtk", "[6, 0]", "[8, 0]", Invalid, r#"the tile at (8, 0) is outside the tileset "Cave""#),
        ("world.ldtk", "tiles.png", "lost.png", NotFound, r#"tileset "Cave": the file "lost.png" is missing"#),
        (
            "world.ldtk",
            "Depths.ldtkl",
            "Lost.ldtkl",
            NotFound,
            r#"level "Depths": the file "world/Lost.ldtkl" is missing"#,
        ),
        ("Depths.ldtkl", r#"DefUid": 9"#, r#"DefUid": 8"#, Unsupported, "it has no image file"),
        (
            "Depths.ldtkl",
            r#"DefUid": 9"#,
            r#"DefUid": 7"#,
            Invalid,
            r#"Depths.ldtkl: layer "Decor": the project has no tileset"#,
        ),
    ] {
        assert_refused(load_changed("world.ldtk", file, from, to), kind, words);
    }
}

#[test]
fn other_files_are_told_what_to_open_instead() {
    let open = |path| Tilemap::load_from(&assets(&[("a.json", r#"{"frames": []}"#)]), path);
    assert_refused(open("maps/cave.tsx"), ErrorKind::Unsupported, "this is a Tiled tileset, not a map");
    assert_refused(open("maps/world/Depths.ldtkl"), ErrorKind::Unsupported, "open the project's .ldtk file");
    assert_refused(open("a.json"), ErrorKind::Unsupported, "open a .tmx, .tmj or .ldtk file");
    assert_refused(open("maps/tiles.png"), ErrorKind::Unsupported, "this is a PNG image");
}

#[test]
fn limits_are_checked_before_any_tile_is_decoded() {
    let layers = csv_layer("width='4096' height='4096'", "nonsense").repeat(5);
    assert_refused(load_text(&tmx("", &layers)), ErrorKind::Limit, "83886080 tiles");
    let endless = csv_layer("width='4294967295' height='4294967295'", "");
    assert_refused(load_text(&tmx("", &endless)), ErrorKind::Limit, "with_tiles");
    for path in ["maps/cave.tmx", "maps/world.ldtk"] {
        let within = |limits| Tilemap::load_from(&assets(&[]).with_limits(limits), path);
        assert_refused(within(Limits::default().with_tiles(255)), ErrorKind::Limit, "with_tiles");
        assert_refused(within(Limits::default().with_frames(3)), ErrorKind::Limit, "with_frames");
    }
}

#[test]
fn compressed_data_is_not_inflated_past_its_layer() {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(&vec![0; 1 << 20]).unwrap();
    let mut bytes = encoder.finish().unwrap();
    // Reading to the end would find this damage instead.
    *bytes.last_mut().unwrap() ^= 1;
    let data = base64::prelude::BASE64_STANDARD.encode(bytes);
    let layer = |size| format!("<layer {size}><data encoding='base64' compression='zlib'>{data}</data></layer>");
    assert_refused(load_text(&tmx("", &layer(""))), ErrorKind::Invalid, "too long: it has more than 6 tiles");
    assert_refused(load_text(&tmx("", &layer("width='512' height='512'"))), ErrorKind::Invalid, "zlib data is damaged");
}

#[test]
fn what_many_objects_inherit_is_stored_once_and_not_described_without_end() {
    let long = format!("<template><object name='{}'/></template>", "x".repeat(50_000));
    let map = tmx("", &format!("<objectgroup>{}</objectgroup>", "<object template='bat.tx'/>".repeat(1000)));
    let assets =
        assets(&[("maps/bat.tx", &long), ("maps/a.tmx", &map)]).with_limits(Limits::default().with_text_bytes(200_000));
    let map = Tilemap::load_from(&assets, "maps/a.tmx").unwrap();
    assert!(map.objects().all(|object| std::ptr::eq(object.name(), map.layer(0).objects()[0].name())));
    assert_eq!(
        Inspection::load_from(&assets, "maps/a.tmx", &SheetOptions::new()).unwrap_err().kind(),
        ErrorKind::Limit
    );
}

#[test]
fn no_change_to_a_file_causes_a_panic() {
    const NUMBERS: [&str; 10] =
        ["0", "-1", "7", "0.5", "16384", "2147483647", "-2147483648", "4294967295", "1e30", "-1e300"];
    let (mut rng, clean, mut opened) = (Rng::new(6), all_files(&[]), 0);
    for _ in 0..3000 {
        let (mut files, target) = (clean.clone(), rng.range(0..FILES.len()));
        let bytes = &mut files[target].1;
        for _ in 0..rng.range(1..4) {
            let at = rng.range(0..bytes.len());
            match (rng.range(0..10), bytes[at..].iter().position(u8::is_ascii_digit)) {
                (0, _) => bytes[at] = rng.range(0..256) as u8,
                (1, _) => drop(bytes.drain(at..bytes.len().min(at + rng.range(1..40_usize)))),
                (_, Some(digit)) => drop(bytes.splice(at + digit..=at + digit, rng.pick(&NUMBERS).unwrap().bytes())),
                _ => {}
            }
        }
        let assets = Assets::embedded(files).with_limits(Limits::default().with_pixels(1 << 16));
        for map in Tilemap::load_levels_from(&assets, FILES[target / 3 * 3].0).unwrap_or_default() {
            opened += 1;
            view((8, 8), (-1, -1), |world| {
                world.draw_map(&map, 7);
                map.sprites(.., map.bounds(), 7).for_each(|(sprite, feet)| world.draw(sprite, feet));
            });
            let _ = map.move_box((0, 0, 2, 2), (-5, -5), (1e9, 1e9));
            map.collision_boxes((i32::MIN, i32::MIN, u32::MAX, u32::MAX)).for_each(drop);
            map.moved((i32::MAX, i32::MIN)).objects().for_each(|object| _ = object.bounds());
        }
    }
    assert!(opened > 500, "only {opened} changed files opened");
}
