//! Where the work is the product of two parts of a file, it counts against the limits.

use super::{assert_refused, square_png, tmx};
use celblit::prelude::*;
use celblit::{ErrorKind, Limits};

#[test]
fn a_layer_may_not_be_covered_thousands_of_times_over() {
    let map = |square| {
        let tileset = "<tileset firstgid='1' tilewidth='512' tileheight='512'><image source='a.png'/></tileset>";
        tmx(square, &format!("{tileset}<layer><data encoding='csv'>{}</data></layer>", "1,".repeat(10_000)))
    };
    let image = square_png(512);
    assert_refused(&[("a.tmx", &map(1)), ("a.png", &image)], "its overlapping tiles");
    assert!(Tilemap::load_from(&Assets::embedded([("a.tmx", map(32)), ("a.png", image)]), "a.tmx").is_ok());
}

#[test]
fn an_outline_counts_each_time_that_a_tile_uses_it() {
    let template = format!("<template><object><polygon points='{}'/></object></template>", "1,2 ".repeat(100));
    let open = |uses| {
        let objects = "<object template='a.tx'/>".repeat(uses);
        let tile = format!("<tile id='0'><image source='a.png'/><objectgroup>{objects}</objectgroup></tile>");
        let map = tmx(1, &format!("<tileset firstgid='1'>{tile}</tileset>"));
        let assets = Assets::embedded([("a.tmx", map), ("a.tx", template.clone().into()), ("a.png", square_png(1))]);
        Tilemap::load_from(&assets.with_limits(Limits::default().with_pixels(10_000)), "a.tmx")
    };
    assert!(open(1).is_ok());
    assert_eq!(open(100).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn tags_and_slices_count_for_each_of_their_frames() {
    let frames = r#"{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}},"#.repeat(3000);
    let tags = r#"{"name": "a", "from": 0, "to": 2999},"#.repeat(3000);
    let slices = format!(r#"{{"name": "{}", "keys": []}}"#, "a".repeat(800_000));
    for (key, list) in [("frameTags", tags), ("slices", slices)] {
        let json = format!(r#"{{"frames": [{frames}], "meta": {{"{key}": [{list}]}}}}"#);
        assert_refused(&[("a.json", json.as_bytes()), ("a.png", &square_png(1))], key);
    }
}

#[test]
fn findings_do_not_repeat_a_long_name_whole() {
    let json = format!(
        r#"{{"frames": [{{"name": "{}", "x": 0, "y": 0, "w": 0, "h": 0}}], "animations": {{"blank": [0]}}}}"#,
        "a".repeat(10_000)
    );
    let assets = Assets::embedded([("a.json", json.into()), ("a.png", square_png(1))]);
    let report = celblit::tools::check_from(&assets, "a.json", &SheetOptions::new()).unwrap().to_string();
    assert!(report.contains("aaa\"...") && report.len() < 1000, "{report}");
}

/// Such files pass for empty, and some of them never end.
#[cfg(target_os = "linux")]
#[test]
fn a_file_is_read_no_further_than_its_stated_length() {
    assert!(Assets::default().read("/proc/self/status").unwrap().is_empty());
}
