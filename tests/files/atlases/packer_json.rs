use super::support::*;
use celblit::Slice;
use celblit::prelude::*;

pub const HASH: &str = r#"{"frames": {
  "walk_10.png": {"frame": {"x": 0, "y": 0, "w": 3, "h": 2}, "rotated": false, "pivot": {"x": 0.5, "y": 1}},
  "walk_2.png": {"frame": {"x": 3, "y": 0, "w": 3, "h": 2}, "rotated": true, "duration": 50},
  "walk_1.png": {"frame": {"x": 3, "y": 0, "w": 3, "h": 2}, "rotated": true, "trimmed": true,
    "spriteSourceSize": {"x": 1, "y": 0, "w": 3, "h": 2}, "sourceSize": {"w": 4, "h": 3},
    "anchor": {"x": 0.25, "y": 0}}},
 "meta": {"image": "hero.png", "scale": "0.5"}}"#;

pub const ASEPRITE: &str = r#"{"frames": [
  {"filename": "hero 0.aseprite", "frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "duration": 100},
  {"filename": "hero 1.aseprite", "frame": {"x": 3, "y": 0, "w": 3, "h": 3}, "duration": 110, "trimmed": false,
   "spriteSourceSize": {"x": 0, "y": 0, "w": 1, "h": 1}, "sourceSize": {"w": 1, "h": 1}},
  {"filename": "hero 2.aseprite", "frame": {"x": 2, "y": 0, "w": 1, "h": 1}, "duration": 120}],
 "meta": {"image": "hero.png",
  "frameTags": [{"name": "swing", "from": 1, "to": 2, "direction": "pingpong_reverse", "repeat": "3"},
                {"name": "emptied", "from": 0, "to": -1}, {"name": "swing", "from": 0, "to": 0}],
  "layers": [{"name": "a", "cels": [{"frame": 1, "data": "event:hit"}, {"frame": 2, "data": "a note"}]},
             {"name": "b", "cels": [{"frame": 1, "data": "event: hit"}, {"frame": 9, "data": "event:late"}]}],
  "slices": [{"name": "blade", "keys": [{"frame": 1, "bounds": {"x": -1, "y": 0, "w": 4, "h": 3},
    "center": {"x": 1, "y": 1, "w": 2, "h": 1}, "pivot": {"x": 2, "y": 3}}]}]}}"#;

fn frame(x: u32) -> String {
    format!(r#"{{"frame": {{"x": {x}, "y": 0, "w": 1, "h": 1}}}}"#)
}

fn hash_of(names: &[&str]) -> Sheet {
    load(&format!(
        r#"{{"frames": {{{}}}}}"#,
        Vec::from_iter(names.iter().map(|name| format!("{name:?}: {}", frame(0)))).join(",")
    ))
}

#[test]
fn frames_come_back_upright_and_untrimmed() {
    let sheet = load(HASH);
    assert_eq!(pictures(&sheet), ["ABC/DEF", "ABC/DEF", ".ABC/.DEF/...."]);
    assert_eq!(pivots(&sheet), [Some((1.5, 2.0)), None, Some((1.0, 0.0))]);
    assert_eq!(durations(&sheet), [None, Some(Span::millis(50)), None]);
}

#[test]
fn a_turned_frame_flips_as_its_original_would() {
    let mut screen = Framebuffer::transparent((3, 2));
    screen.draw(load(HASH).cell("walk_2.png").sprite().flip_x(true), (0, 0));
    assert_eq!(letters(&Cell::new(&screen).to_image()), "CBA/FED");
}

#[test]
fn clips_come_from_names_in_natural_order() {
    assert_eq!(clips(&load(HASH)), ["walk [2, 1, 0] Forward Forever"]);
    let knight =
        hash_of(&["knight_walk_east_00", "logo", "knight_walk_east_02", "2.png", "knight_walk_east_01", "1.png"]);
    assert_eq!(clips(&knight), ["knight_walk_east [0, 4, 2] Forward Forever", "hero [5, 3] Forward Forever"]);
    assert_eq!(knight["knight_walk_east"].length(), 18);
}

#[test]
fn the_smallest_atlas_finds_its_image_by_its_own_stem() {
    let json = r#"{"frames": {"hero_idle_0.png": {"frame": {"x": 0, "y": 0, "w": 32, "h": 32}}}}"#;
    let image = Image::new((32, 32), Color::WHITE);
    let assets = Assets::embedded([("a/hero.json", json.into()), ("a/hero.png", image.encode_png().unwrap())]);
    assert_eq!(Sheet::load_from(&assets, "a/hero.json").unwrap().cell("hero_idle_0.png").to_image(), image);
}

#[test]
fn repeated_keys_are_all_kept() {
    let sheet = load(&format!(r#"{{"frames": {{"a": {}, "a": {}}}}}"#, frame(0), frame(1)));
    assert_eq!(pictures(&sheet), ["A", "B"]);
    assert_eq!(sheet.cell("a"), sheet.cell(0));
}

#[test]
fn aseprite_gives_tags_events_and_slices() {
    let sheet = load(ASEPRITE);
    assert_eq!(pictures(&sheet), ["A", "B", "C"], "the second is the middle of its inner padding");
    assert_eq!(clips(&sheet), ["swing [1, 2] PingPongReverse Times(3)", "swing [0] Forward Forever"]);
    let events = Vec::from_iter(sheet.frames().iter().map(|frame| Vec::from_iter(frame.events())));
    assert_eq!(events, [vec![], vec!["hit"], vec![]]);
    let blade = Slice::new("blade", (-1, 0, 4, 3)).with_center((1, 1, 2, 1)).with_pivot((2, 3));
    assert_eq!((sheet.cell(0).slices(), sheet.cell(2).slices()), (&[][..], &[blade][..]));
}

#[test]
fn phaser_lists_several_pages() {
    let page = |image| format!(r#"{{"image": "{image}", "frames": [{}]}}"#, frame(1));
    let atlas = |second| format!(r#"{{"textures": [{}, {}]}}"#, page("hero.png"), page(second));
    assert_eq!(pictures(&load(&atlas("other.png"))), ["B", "Y"]);
    assert_refused(&atlas("gone.png"), &["\"gone.png\" is missing"]);
}

#[test]
fn pixi_follows_its_related_packs_once() {
    let meta =
        |image| format!(r#""meta": {{"image": "{image}", "related_multi_packs": ["hero.txt", "b.json", "B.json"]}}"#);
    let first = format!(
        r#"{{"frames": {{"a": {}}}, "animations": {{"go": ["b", "a", "b"]}}, {}}}"#,
        frame(0),
        meta("hero.png")
    );
    let second = format!(r#"{{"frames": {{"b": {}}}, {}}}"#, frame(0), meta("other.png"));
    let assets = assets_with(first, &[("b.json", &second)]);
    let sheet = Sheet::load_from(&assets, "hero.txt").unwrap();
    assert_eq!(
        (pictures(&sheet), clips(&sheet)),
        (vec!["A".into(), "X".into()], vec!["go [1, 0, 1] Forward Forever".into()])
    );
    assert_eq!(clips(&Sheet::load_from(&assets, "b.json").unwrap()), ["go [0, 1, 0] Forward Forever"]);
}

#[test]
fn nine_slice_borders_become_a_slice() {
    for borders in [
        r#""scale9Borders": {"x": 1, "y": 0, "w": 2, "h": 1}"#,
        r#""borders": {"left": 1, "top": 0, "right": 0, "bottom": 1}"#,
    ] {
        let sheet = load(&HASH.replace(r#""rotated": false"#, borders));
        assert_eq!(sheet.cell(0).slices(), [Slice::new("nine_slice", (0, 0, 3, 2)).with_center((1, 0, 2, 1))]);
    }
}

#[test]
fn an_image_may_be_inline() {
    use base64::Engine;
    let inline = format!("data:image/png;base64,{}", base64::prelude::BASE64_STANDARD.encode(png("Q")));
    assert_eq!(pictures(&load(&format!(r#"{{"frames": [{}], "meta": {{"image": "{inline}"}}}}"#, frame(0)))), ["Q"]);
}

#[test]
fn faults_name_the_item_and_the_cause() {
    let outside = HASH.replace(r#""x": 0, "y": 0, "w": 3"#, r#""x": 8, "y": 0, "w": 3"#);
    assert_refused(&outside, &["frame \"walk_10.png\"", "3x2 at (8, 0)", "10x3 image", "hero.png"]);
    assert_refused(&HASH.replace(r#""w": 4"#, r#""w": -4"#), &[r#"frames["walk_1.png"].sourceSize.w"#, "-4"]);
    assert_refused(&HASH.replace("50", "-50"), &["duration", "-50"]);
    assert_refused(
        &HASH.replace(r#""meta""#, r#""animations": {"a": ["run"]}, "meta""#),
        &["animations.a[0]", "\"run\"", "walk_1.png"],
    );
    assert_refused(&ASEPRITE.replace(r#""to": 2"#, r#""to": 3"#), &["tag \"swing\"", "1 to 3", "3 frames"]);
    assert_refused(&ASEPRITE.replace("pingpong_reverse", "sideways"), &["frameTags[0].direction", "sideways"]);
    assert_refused(&HASH[..100], &["truncated"]);
    assert_refused(r#"{"frames": {}}"#, &["no frames"]);
}
