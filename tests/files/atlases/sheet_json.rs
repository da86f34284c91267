use super::support::*;
use celblit::prelude::*;
use celblit::{ErrorKind, Slice};

pub const FULL: &str = r#"{"version": 1, "images": ["hero.png", "other.png"], "frameSize": [3, 2], "columns": 2,
 "frames": [
  {"name": "whole", "x": 0, "y": 0, "ms": 110, "pivot": [1.5, 2], "events": ["step", "dust"]},
  {"name": "2", "page": 1, "x": 0, "y": 0, "w": 2, "h": 1, "offset": [1, 1], "ticks": [60, 7]},
  {"x": 0, "y": 0, "w": 0, "h": 0, "size": [2, 1], "slices": [{"name": "own", "bounds": [0, 0, 1, 1]}]}],
 "animations": {
  "mixed": {"frames": ["2", 0, {"x": 1, "y": 1, "w": 1, "h": 1, "ticks": 3}], "direction": "reverse", "repeat": 2},
  "once": {"frames": [0], "loop": false},
  "there_and_back": {"frames": [0, 1], "direction": "ping-pong", "loop": false},
  "short": [2, "whole"]},
 "slices": [{"name": "hit", "keys": [{"frame": 3, "bounds": [0, 1, 2, 3], "center": [0, 0, 1, 1], "pivot": [1, 2]}]}]}"#;

#[test]
fn frames_may_be_written_in_their_animation() {
    let json = r#"{"image": "knight.png", "frameSize": [16, 16],
     "animations": {"walk_east": {"loop": true, "frames": [
       {"x": 0, "y": 16, "w": 16, "h": 16, "ms": 100, "pivot": [8, 15]},
       {"x": 16, "y": 16, "w": 16, "h": 16, "ms": 100, "pivot": [8, 15]}]}}}"#;
    let image = Image::from_pixels((32, 32), (0..1024).map(Color::hex).collect()).unwrap();
    let assets = Assets::embedded([("sheet.json", json.into()), ("knight.png", image.encode_png().unwrap())]);
    let sheet = Sheet::load_from(&assets, "sheet.json").unwrap();
    assert_eq!(sheet.cell(1).to_image(), image.crop((16, 16, 16, 16)).unwrap());
    assert_eq!(pivots(&sheet), [Some((8.0, 15.0)); 2]);
    assert_eq!([5, 6, 11, 12].map(|tick| sheet["walk_east"].frame_at(tick)), [0, 1, 1, 0]);
}

#[test]
fn every_key_is_read() {
    let sheet = load(FULL);
    assert_eq!(pictures(&sheet), ["ABC/DEF", ".../.XY", "..", "E"]);
    assert_eq!(durations(&sheet), [Some(Span::millis(110)), Some(Span::fps(7)), None, Some(Span::ticks(3))]);
    assert_eq!(pivots(&sheet), [Some((1.5, 2.0)), None, None, None]);
    assert_eq!(Vec::from_iter(sheet.frames()[0].events()), ["step", "dust"]);
    assert_eq!(
        clips(&sheet),
        [
            "mixed [1, 0, 3] Reverse Times(2)",
            "once [0] Forward Times(1)",
            "there_and_back [0, 1] PingPong Times(2)",
            "short [2, 0] Forward Forever"
        ]
    );
    assert_eq!(sheet.cell((0, 1)).slices(), [Slice::new("own", (0, 0, 1, 1))]);
    assert_eq!(sheet.cell(3).slices(), [Slice::new("hit", (0, 1, 2, 3)).with_center((0, 0, 1, 1)).with_pivot((1, 2))]);
}

#[test]
fn names_make_clips_only_if_animations_are_not_mentioned() {
    let frames = r#""frames": [{"name": "a1", "x": 0, "y": 0, "w": 1, "h": 1}]"#;
    assert_eq!(clips(&load(&format!("{{{frames}}}"))), ["a [0] Forward Forever"]);
    assert!(load(&format!(r#"{{{frames}, "animations": {{}}}}"#)).clip_names().next().is_none());
}

#[test]
fn a_newer_version_is_refused_before_anything_else() {
    let newer = r#"{"version": 2, "image": "gone.png", "sprites": []}"#;
    assert_refused(newer, &["version 2", "version 1", "update celblit"]);
    assert_eq!(Sheet::load_from(&assets(newer), "hero.txt").unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn faults_name_the_item_and_the_cause() {
    for (good, bad, parts) in [
        (r#""page": 1"#, r#""page": 2"#, ["frames[1]", "page 2"]),
        (r#""frames": [0], "#, r#""frames": [9], "#, ["clip \"once\"", "frame 9"]),
        (r#""frames": [0], "#, r#""frames": [], "#, ["clip \"once\"", "no frames"]),
        (r#"[2, "whole"]"#, r#"["hole"]"#, ["animations.short[0]", "\"hole\""]),
        (r#""ms": 110"#, r#""ms": 0"#, ["clip \"once\"", "0"]),
        (r#""ticks": 3"#, r#""ticks": 3, "ms": 1"#, ["frames[2]", "both"]),
        ("[60, 7]", "[60, 0]", ["frames[1].ticks", "length of time"]),
        ("[1.5, 2]", "[1.5]", ["frames[0].pivot", "2 numbers"]),
        (r#""frameSize": [3, 2],"#, "", ["frames[0]", "\"w\" is missing"]),
    ] {
        assert_refused(&FULL.replace(good, bad), &parts);
    }
    assert_refused(r#"{"frameSize": [3, 2], "animations": {"walk": [0, 1]}}"#, &["no frames", "where each lies"]);
}

#[test]
fn a_duration_is_read_as_milliseconds() {
    let sheet = load(r#"{"frameSize": [3, 2], "animations": {"walk": [{"x": 0, "y": 0, "duration": 300}]}}"#);
    assert_eq!(sheet["walk"].length(), 18);
}
