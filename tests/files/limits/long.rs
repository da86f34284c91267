//! Long files cost memory in proportion to their length, whether they are opened or refused.

use super::{square_png, tmx};
use allocation_counter::{AllocationInfo, measure};
use celblit::prelude::*;
use celblit::tools::Inspection;
use celblit::{ErrorKind, Limits};
use std::fs;

/// A file of each text format that lists `count` frames, glyphs, chunks or stacked tiles.
fn files(count: usize) -> Vec<String> {
    let each = |pattern: &str| (0..count).map(|number| pattern.replace('#', &number.to_string())).collect::<String>();
    let frames = each("\"walk\\/#.png\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 1, \"h\": 1}, \"rotated\": false},\n");
    let atlas = format!(r#"{{"frames": {{{frames}}}}}"#);
    let glyph = r##"id="#" x="0" y="0" width="1" height="1" xoffset="0" yoffset="0" xadvance="1""##;
    let map = |content: String| String::from_utf8(tmx(1, &content)).unwrap();
    vec![
        format!("\u{feff}// edited\r\n{}\0", atlas.replace('\n', "\r\n")),
        atlas,
        format!(r#"{{"frames": [{}]}}"#, each(r##"{"name": "walk_#", "x": 0, "y": 0, "w": 1, "h": 1},"##)),
        format!("<TextureAtlas>{}</TextureAtlas>", each("<SubTexture name='a&b#' x='0' y='0' width='1' height='1'/>")),
        format!("a.png\nfilter: Nearest\n{}", each("walk\n  xy: 0, 0\n  size: 1, 1\n  index: #\n")),
        format!(
            "[gd_resource type=\"SpriteFrames\"]\n[ext_resource path=\"a.png\" id=1]\n{}[resource]\n\
             animations = [{{\"frames\": [{}], \"name\": \"a\"}}]",
            each("[sub_resource type=\"AtlasTexture\" id=#]\natlas = ExtResource(1)\nregion = Rect2(0, 0, 1, 1)\n"),
            each("SubResource(#), ")
        ),
        format!("<font><common lineHeight='1'/><chars>{}</chars></font>", each(&format!("<char {glyph}/>"))),
        format!("common lineHeight=1\n{}", each(&format!("char {glyph}\n"))),
        format!(
            "STARTFONT 2.1\nFONTBOUNDINGBOX 4 1 0 0\n{}ENDFONT",
            each("STARTCHAR a\nENCODING #\nDWIDTH 4 0\nBITMAP\nF0\nENDCHAR\n")
        ),
        map(format!("<tileset firstgid='1'>{}</tileset>", each("<tile id='#'><image source='a.png'/></tile>"))),
        map(format!(
            "<layer><data encoding='csv'>{}</data></layer>",
            each("<chunk x='#' y='0' width='1' height='1'>0</chunk>")
        )),
        format!(
            r#"{{"defs": {{"layers": [{{"uid": 0}}], "tilesets": [{{"uid": 1, "identifier": "a", "relPath": "a.png",
                "tileGridSize": 1}}]}}, "levels": [{{"identifier": "a", "pxWid": 1, "pxHei": 1, "layerInstances": [{{
                "__identifier": "a", "__type": "Tiles", "layerDefUid": 0, "__gridSize": 1, "__tilesetDefUid": 1,
                "gridTiles": [{}]}}]}}]}}"#,
            each(r#"{"px": [0, 0], "src": [0, 0], "f": 0, "t": 0},"#)
        ),
    ]
}

/// From disk, so that the text counts as memory too.
fn open(bytes: impl AsRef<[u8]>, limits: Limits) -> (Result<(), Error>, AllocationInfo) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a"), bytes).unwrap();
    fs::write(folder.path().join("a.png"), square_png(1)).unwrap();
    let (assets, mut outcome) = (Assets::folder(folder.path()).with_limits(limits), Ok(()));
    let memory = measure(|| outcome = Inspection::load_from(&assets, "a", &SheetOptions::new()).map(drop));
    (outcome, memory)
}

#[test]
fn a_refusal_takes_memory_in_proportion_to_the_text() {
    for text in files(2000) {
        let (outcome, memory) = open(&text, Limits::default().with_frames(100).with_tiles(500 * 256));
        assert_eq!(outcome.as_ref().map_err(Error::kind), Err(ErrorKind::Limit), "{text:.80}: {outcome:?}");
        assert!(memory.bytes_max < 20 * text.len() as u64, "{} bytes for {text:.80}", memory.bytes_max);
    }
}

#[test]
fn every_long_list_has_a_limit() {
    let each = |pattern: &str| (0..1000).map(|number| pattern.replace('#', &number.to_string())).collect::<String>();
    let frame = r#""x": 0, "y": 0, "w": 1, "h": 1"#;
    let sheet = |more: String| format!(r#"{{"frames": [{{{frame}}}], {more}}}"#);
    let map = |content: String| String::from_utf8(tmx(1, &content)).unwrap();
    let level = |more: String| {
        format!(r#"{{"defs": {{}}, "levels": [{{"identifier": "a", "pxWid": 1, "pxHei": 1, {more}}}]}}"#)
    };
    for text in [
        sheet(format!(r#""animations": {{{}}}"#, each(r##""#": [],"##))),
        sheet(format!(r#""animations": {{"a": [{}]}}"#, each("0,"))),
        sheet(format!(r#""slices": [{}]"#, each(r##"{"name": "#"},"##))),
        sheet(format!(r#""images": [{}]"#, each(r#""a.png","#))),
        format!(r#"{{"frames": [{{{frame}, "events": [{}]}}]}}"#, each("#,")),
        format!("common lineHeight=1\n{}", each("kerning first=1 second=# amount=1\n")),
        format!("[gd_resource]\n{}", each("[a]\n")),
        map(each("<group/>")),
        map(format!("<objectgroup>{}</objectgroup>", each("<object/>"))),
        map(format!("<properties>{}</properties>", each("<property name='#'/>"))),
        map(format!(
            "<tileset firstgid='1'><tile id='0'>{}</tile></tileset>",
            each("<frame tileid='0' duration='1'/>")
        )),
        level(format!(
            r#""layerInstances": [{}]"#,
            each(r#"{"__identifier": "", "__type": "Tiles", "__gridSize": 1, "layerDefUid": 0},"#)
        )),
        level(format!(r#""fieldInstances": [{}]"#, each(r#"{"__identifier": "", "__type": "Int", "__value": #},"#))),
    ] {
        let error = open(&text, Limits::default().with_items(100)).0.expect_err(&text[..80]);
        assert!(error.kind() == ErrorKind::Limit && error.to_string().contains("with_items"), "{error}");
    }
}

#[test]
fn a_long_image_is_refused_from_its_header() {
    let mut png = square_png(101);
    png.resize(4 << 20, 0);
    let (outcome, memory) = open(png, Limits::default().with_side(100));
    assert!(outcome.unwrap_err().kind() == ErrorKind::Limit && memory.bytes_max < 1 << 20, "{memory:?}");
}

#[test]
fn ten_times_the_items_take_about_ten_times_the_memory() {
    for (short, long) in files(150).iter().zip(&files(1500)) {
        let [few, many] = [short, long].map(|text| {
            let (outcome, memory) = open(text, Limits::default());
            outcome.map(|()| memory).unwrap()
        });
        assert!(many.bytes_max < 14 * few.bytes_max, "{few:?}, then {many:?}, for {short:.80}");
        assert!(many.bytes_total < 14 * few.bytes_total, "{few:?}, then {many:?}, for {short:.80}");
    }
}
