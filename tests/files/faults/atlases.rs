//! What the usual readers of each atlas take, and what `check` says of it.

use super::{assert_warns, case, files, warnings};
use crate::atlases::support::{assets, load, pictures};
use celblit::tools::{Fault, check_from};
use celblit::{Grid, Image, Rect, Sheet, SheetOptions};

#[test]
fn sparrow_flips_the_whole_frame_once_it_is_upright() {
    let frame = |attributes: &str| {
        pictures(&load(&format!("<TextureAtlas><SubTexture {attributes}/></TextureAtlas>"))).remove(0)
    };
    let (upright, turned) = ("x='0' y='0' width='3' height='2'", "x='3' y='0' width='2' height='3' rotated='true'");
    for stored in [upright, turned] {
        assert_eq!(frame(&format!("{stored} flipX='true'")), "CBA/FED");
        assert_eq!(frame(&format!("{stored} flipY='true'")), "DEF/ABC");
        let trimmed = "frameX='-1' frameY='0' frameWidth='4' frameHeight='3' flipX='true' flipY='true'";
        assert_eq!(frame(&format!("{stored} {trimmed}")), "..../FED./CBA.");
    }
    assert_eq!(frame("x='1.5' y='0.5' width='2.5' height='1.5'"), "BC");
}

#[test]
fn a_pad_that_is_not_set_falls_back_on_the_split() {
    let content =
        |sheet: Sheet| sheet.cell(0).slices().iter().find(|slice| slice.name() == "content").unwrap().bounds();
    assert_eq!(
        content(Sheet::load_from(&case("described/libgdx-pad-unset"), "s.atlas").unwrap()),
        Rect::new(1, 3, 6, 2)
    );
    let sideways = "hero.png\nfilter: Nearest\nbox\nbounds: 0,0,9,3\nsplit: 2,3,1,1\npad: -1,-1,0,1\n";
    assert_eq!(content(load(sideways)), Rect::new(2, 0, 4, 2));
}

#[test]
fn a_godot_region_may_hang_over_any_edge() {
    let overhang = case("described/godot-region-overhang");
    let (sheet, image) =
        (Sheet::load_from(&overhang, "s.tres").unwrap(), Image::load_from(&overhang, "s.png").unwrap());
    let frame = sheet.cell(0).to_image();
    assert_eq!((frame.size(), frame.crop((0, 0, 4, 4))), ((4, 5).into(), Ok(image)));
    assert!(frame.pixels()[16..].iter().all(|pixel| pixel.a == 0));
    assert_warns(&overhang, "s.tres", Fault::ImageMismatch, "the region 4x5 at (0, 0) reaches outside");

    let text = String::from_utf8(overhang.read("s.tres").unwrap().into()).unwrap();
    let other = files(&[("s.tres", &text.replace("0, 0, 4, 5", "-1, -1, 4, 2")), ("s.png", "AB")]);
    assert_eq!(pictures(&Sheet::load_from(&other, "s.tres").unwrap()), ["..../.AB."]);
}

#[test]
fn a_misspelt_key_loads_and_check_says_what_to_write() {
    let found = warnings(&case("described/misspelt-keys"), "hit.json");
    let wanted = [
        ("hit.fps", r#""ms": 41.67"#),
        ("hit.loops", r#"write "loop""#),
        ("hit.frames[0].event", r#""events": ["hit"]"#),
    ];
    assert_eq!(found.len(), wanted.len(), "{found:#?}");
    for ((fault, text), (place, cure)) in found.iter().zip(wanted) {
        assert!(*fault == Fault::UnknownKey && text.contains(place) && text.contains(cure), "{text}");
    }
    let frame = r#"{"x": 0, "y": 0, "w": 1, "h": 1, "pviot": [0, 0], "_note": 1}"#;
    assert_warns(
        &assets(format!(r#"{{"frames": [{frame}, {frame}]}}"#)),
        "hero.txt",
        Fault::UnknownKey,
        r#"write "pivot""#,
    );
}

#[test]
fn an_atlas_is_cut_from_the_image_that_it_names_unless_another_is_chosen() {
    let assets = case("described/xml-atlas-names-other-sheet");
    let corner = |name| Image::load_from(&assets, name).unwrap().crop((0, 0, 4, 4)).unwrap();
    assert_eq!(Sheet::load_from(&assets, "planes.xml").unwrap().cell(0).to_image(), corner("sheet.png"));
    assert_warns(&assets, "planes.xml", Fault::ImageMismatch, "--image planes.png");
    let chosen = SheetOptions::new().with_image("planes.png");
    assert_eq!(chosen.load_from(&assets, "planes.xml").unwrap().cell(0).to_image(), corner("planes.png"));
    assert!(check_from(&assets, "planes.xml", &chosen).unwrap().is_clean());
    assert!(chosen.load_from(&assets, "sheet.png").is_err());
}

#[test]
fn an_image_of_another_size_than_stated_is_told() {
    let json = r#"{"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}}, "meta": {"size": {"w": 20, "h": 6}}}"#;
    for text in [json, "hero.png\nsize: 20, 6\nfilter: Nearest\na\nbounds: 0,0,1,1\n"] {
        assert_warns(&assets(text), "hero.txt", Fault::ImageMismatch, "hero.png is 10x3, but this file says 20x6");
    }
}

#[test]
fn a_page_that_no_frame_uses_may_be_missing() {
    let json = r#"{"images": ["gone.png", "other.png"], "frames": [{"page": 1, "x": 0, "y": 0, "w": 2, "h": 1}]}"#;
    for text in [json, "gone.png\nfilter: Nearest\n\nother.png\nfilter: Nearest\na\nbounds: 0,0,2,1\n"] {
        assert_eq!(pictures(&load(text)), ["XY"]);
        assert_warns(&assets(text), "hero.txt", Fault::LeftOut, r#"the file "gone.png" is missing"#);
    }
}

#[test]
fn an_atlas_that_is_cut_off_in_a_line_is_told() {
    let whole = "hero.png\nfilter: Nearest\na\n  xy: 0, 0\n  size: 10, 1\n  orig: 10, 12\n  index: -1";
    assert_eq!(warnings(&assets(whole), "hero.txt"), []);
    let cut = &whole[..whole.find("2\n").unwrap()];
    assert_eq!(load(cut).cell(0).size(), (10, 1).into());
    assert_warns(&assets(cut), "hero.txt", Fault::Truncated, "line 6");
}

#[test]
fn art_that_fills_its_cell_and_has_round_corners_is_no_fault() {
    let options = SheetOptions::new().with_grid(Grid::cells(32, 32));
    let report = check_from(&case("described/check-white-dice"), "dice.png", &options).unwrap();
    assert!(report.is_clean() && !report.to_string().contains("no transparency"), "{report}");
}

#[test]
fn a_gif_without_its_trailer_is_told() {
    assert_warns(&case("sheets/gif-no-trailer"), "a.gif", Fault::Truncated, "no trailer after frame 1");
}
