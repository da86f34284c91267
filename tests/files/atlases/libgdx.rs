use super::support::*;
use celblit::Slice;
use celblit::prelude::*;

const OLD: &str = "
hero.png
size: 10,3
format: RGBA8888
filter: Nearest,Nearest
repeat: none
walk
  rotate: true
  xy: 5, 0
  size: 3, 2
  orig: 4, 3
  offset: 1, 0
  index: 10
panel_1
  rotate: false
  xy: 0, 0
  size: 3, 2
  split: 1, 0, 0, 1
  pad: 0, 1, 1, 0
  orig: 3, 2
  offset: 0, 0
  index: -1

other.png
format: RGBA8888
filter: Nearest,Nearest
repeat: none
walk
  rotate: false
  xy: 0, 0
  size: 2, 1
  orig: 2, 1
  offset: 0, 0
  index: 2
";

pub const NEW: &str = "header:ignored
hero.png
size:10,3
walk
index:10
bounds:5,0,3,2
offsets:1,0,4,3
rotate:90
origin:1,2
panel_1
bounds:0,0,3,2
split:1,0,0,1
pad:0,1,1,0

C:\\art\\other.png
walk
bounds:0,0,2,1
index:2
";

#[test]
fn both_syntaxes_give_the_same_sheet() {
    for text in [OLD, NEW, &OLD.replace("\n\n", "\n"), &NEW.replace('\n', "\n\n")] {
        let sheet = load(text);
        assert_eq!(pictures(&sheet), ["..../.ABC/.DEF", "ABC/DEF", "XY"]);
        assert_eq!(clips(&sheet), ["walk [2, 0] Forward Forever"]);
        let nine_slice = Slice::new("nine_slice", (0, 0, 3, 2)).with_center((1, 0, 2, 1));
        assert_eq!(sheet.cell("panel_1").slices(), [nine_slice, Slice::new("content", (0, 1, 2, 1))]);
    }
}

#[test]
fn spine_turns_by_any_quarter() {
    let sheet = load("hero.png\na1\nbounds:7,0,3,2\nrotate:180\na2\nbounds:3,0,3,2\nrotate:270");
    assert_eq!(pictures(&sheet), ["ABC/DEF"; 2]);
    assert_eq!(clips(&sheet), ["a [0, 1] Forward Forever"]);
}

#[test]
fn premultiplied_alpha_is_undone() {
    let page = Image::new((1, 1), Color::rgba(51, 20, 0, 51)).encode_png().unwrap();
    let assets = Assets::embedded([("a.atlas", "a.png\npma: true\nglow\nbounds: 0,0,1,1".into()), ("a.png", page)]);
    assert_eq!(Sheet::load_from(&assets, "a.atlas").unwrap().cell(0).pixel((0, 0)), Some(Color::rgba(255, 100, 0, 51)));
}

#[test]
fn faults_name_the_item_and_the_cause() {
    for (good, bad, parts) in [
        ("5,0,3,2", "5,0,3", ["line 6, bounds", "4 values"]),
        ("5,0,3,2", "5,0,-3,2", ["\"walk\"", "negative"]),
        ("5,0,3,2", "9,0,3,2", ["frame \"walk\"", "outside"]),
        ("rotate:90", "rotate:45", ["line 8, rotate", "45"]),
        ("bounds:0,0,3,2\n", "", ["\"panel_1\"", "needs bounds"]),
        ("panel_1", "ui:panel", ["bounds is given again", "colon"]),
        ("other.png", "gone.png", ["gone.png", "missing"]),
    ] {
        assert_refused(&NEW.replace(good, bad), &parts);
    }
}
