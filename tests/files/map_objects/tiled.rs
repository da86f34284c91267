//! Tile objects and animations, as Tiled draws them.

use super::{assert_map, first_square, load, tileset, tmx};
use celblit::prelude::*;

fn objects(tilesets: &str, attributes: &str, objects: &str) -> Tilemap {
    load(&tmx(2, &format!("{tilesets}<objectgroup {attributes}>{objects}</objectgroup>"))).with_editor_look(true)
}

#[test]
fn objects_are_drawn_among_the_layers_and_only_when_asked() {
    let props = r#"<objectgroup><object gid="1" x="1" y="2"/><object gid="1" x="4" y="2" visible="0"/></objectgroup>"#;
    let tilesets = tileset(1, "odd", "", "") + &tileset(2, "even", "", "");
    let layers = [first_square("", 2), props.into(), first_square(r#"offsetx="3""#, 2)].concat();
    let map = load(&tmx(2, &(tilesets + &layers)));
    assert_map(&map, 0, &["GH.GH.", "IJ.IJ."]);
    assert_map(&map.clone().with_editor_look(true), 0, &["GABGH.", "IDEIJ."]);
    assert_map(&map.with_editor_look(true).moved((1, 0)), 0, &[".GABGH", ".IDEIJ"]);
}

#[test]
fn objects_overlap_from_the_top_down_unless_the_layer_keeps_file_order() {
    let (even, pair) = (tileset(1, "even", "", ""), r#"<object gid="1" x="0" y="3"/><object gid="1" x="0" y="2"/>"#);
    assert_map(&objects(&even, "", pair), 0, &["GH", "GH", "IJ"]);
    assert_map(&objects(&even, r#"draworder="index""#, pair), 0, &["GH", "IJ", "IJ"]);
}

#[test]
fn an_object_of_odd_width_turns_about_its_corner() {
    let turned = |degrees| format!(r#"<object gid="1" x="3" y="3" rotation="{degrees}"/>"#);
    let map = objects(&tileset(1, "odd", "", ""), "", &[0, 90, 180, 270].map(turned).concat());
    assert_map(&map, 0, &[".CF...", ".BEABC", ".ADDEF", "FEDDA.", "CBAEB.", "...FC."]);
}

#[test]
fn the_offset_of_a_tile_turns_with_its_object() {
    let even = tileset(1, "even", "", r#"<tileoffset x="1" y="3"/>"#);
    let map = objects(&even, "", r#"<object gid="1" x="4" y="0" rotation="90"/>"#);
    assert_map(&map, 0, &["....", ".IG.", ".JH."]);
}

#[test]
fn the_opacity_of_an_object_multiplies_that_of_its_layer() {
    let map = objects(&tileset(1, "even", "", ""), r#"opacity="0.5""#, r#"<object gid="1" y="2" opacity="0.25"/>"#);
    assert_eq!(map.to_image((0, 0, 1, 1), 0).unwrap().pixel((0, 0)).unwrap().a, 32);
    let (sprite, feet) = map.object_sprite(map.objects().next().unwrap(), 0).unwrap();
    let mut screen = Framebuffer::transparent((1, 1));
    screen.draw(sprite, feet);
    assert_eq!(screen.pixels()[0].a, 64);
}

#[test]
fn an_object_shows_its_tile_as_it_was_before_being_resized_to_the_grid() {
    let map = objects(&tileset(1, "block", r#"tilerendersize="grid""#, ""), "", r#"<object gid="1" y="8"/>"#);
    assert_map(&map, 0, &["ABCDEFGH."; 8]);
}

#[test]
fn a_tileset_that_keeps_its_aspect_centres_the_tile_in_the_object() {
    let even = tileset(1, "even", r#"fillmode="preserve-aspect-fit""#, "");
    assert_map(&objects(&even, "", r#"<object gid="1" y="2" width="4" height="2"/>"#), 0, &[".GH.", ".IJ."]);
    assert_map(&objects(&even, "", r#"<object gid="1" y="4" width="2" height="4"/>"#), 0, &["..", "GH", "IJ", ".."]);
}

#[test]
fn a_frame_of_another_size_is_stretched_over_its_tile() {
    let tiles = r#"<tileset firstgid="1" tilewidth="2" tileheight="2">
        <tile id="0"><image source="even.png"/>
          <animation><frame tileid="0" duration="100"/><frame tileid="1" duration="100"/></animation></tile>
        <tile id="1"><image source="dot.png"/></tile></tileset>"#;
    let map = load(&tmx(2, &(tiles.to_owned() + &first_square("", 1))));
    assert_map(&map, 0, &["GH.", "IJ."]);
    assert_map(&map, 6, &["KK.", "KK."]);
    let (sprite, feet) = map.sprites(.., map.bounds(), 6).next().unwrap();
    assert_eq!(sprite.bounds(feet), Rect::new(0, 0, 2, 2));
}
