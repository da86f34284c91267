use super::{art, assert_view, camera_at};
use celblit::prelude::*;

/// Layers of one-pixel tiles, in which each letter stands for itself.
fn lettered(layers: &[(&str, &[&str])]) -> Tilemap {
    let mut map = Tilemap::new(Tileset::new(&art(&[&["A"], &["B"], &["C"]])));
    let legend = [('A', Tile::new(0)), ('B', Tile::new(1)), ('C', Tile::new(2))];
    for (name, rows) in layers {
        map.add_layer_from_text(name, rows, &legend).unwrap();
    }
    map
}

#[test]
fn the_diagonal_flip_comes_first() {
    let mut map = Tilemap::new(Tileset::new(&art(&[&["AB", "CD"]])));
    map.add_layer("tiles");
    for flips in 0..8 {
        let tile = Tile::new(0).flip_x(flips & 1 != 0).flip_y(flips & 2 != 0).flip_diagonal(flips & 4 != 0);
        map.set_tile("tiles", (flips, 0), tile);
    }
    assert_view((0, 0), &["ABBACDDCACCABDDB", "CDDCABBABDDBACCA"], |world| world.draw_map(&map, 0));
}

#[test]
fn a_large_tile_stands_on_its_square_and_shows_when_that_does_not() {
    let sheet = art(&[&["AB", "CD", "EF"]]).with_pivot(Pivot::Center);
    let mut map = Tilemap::new(Tileset::new(&sheet)).with_tile_size((1, 1));
    map.add_layer("trees");
    map.set_tile("trees", (-1, 2), Tile::new(0));
    map.set_tile("trees", (2, 2), Tile::new(0).flip_diagonal(true));
    assert_view((0, 0), &["B....", "D.ACE"], |world| world.draw_map(&map, 0));
}

#[test]
fn animated_tiles_follow_the_tick_and_keep_their_flips() {
    let sheet = art(&[&["AB", ".."], &["CD", ".."]]);
    let mut map = Tilemap::new(Tileset::new(&sheet).with_clip(0, &sheet.clip(0..2).ticks(5)));
    map.add_layer_from_text("water", &["~|"], &[('~', Tile::new(0)), ('|', Tile::new(0).flip_diagonal(true))]).unwrap();
    for (tick, rows) in [(4, ["ABA", "..B"]), (5, ["CDC", "..D"]), (10, ["ABA", "..B"])] {
        assert_view((0, 0), &rows, |world| world.draw_map(&map, tick));
    }
}

#[test]
fn layers_are_chosen_by_name_index_or_range() {
    let mut map = lettered(&[("floor", &["AAA"]), ("walls", &[".BB"]), ("roof", &["..C"])]);
    assert_view((0, 0), &["ABC"], |world| world.draw_map(&map, 0));
    assert_view((0, 0), &[".BB"], |world| world.draw_map_layers(&map, "walls", 0));
    assert_view((0, 0), &["AAA"], |world| world.draw_map_layers(&map, .."walls", 0));
    assert_view((0, 0), &["ABB"], |world| world.draw_map_layers(&map, ..="walls", 0));
    assert_view((0, 0), &[".BC"], |world| world.draw_map_layers(&map, 1..3, 0));
    assert_view((0, 0), &["..."], |world| world.draw_map_layers(&map, "roof".."floor", 0));
    map.layer_mut("walls").set_visible(false);
    assert_view((0, 0), &["AAC"], |world| world.draw_map(&map, 0));
}

#[test]
#[should_panic(expected = r#"the map has no layer "wall"; from the bottom, its layers are: "floor", "walls""#)]
fn a_mistyped_layer_lists_those_that_exist() {
    lettered(&[("floor", &[]), ("walls", &[])]).layer("wall");
}

#[test]
#[should_panic(expected = "the tileset has no tile 3; it has 3 tiles")]
fn a_tile_outside_the_tileset_is_refused_when_it_is_set() {
    lettered(&[("floor", &[])]).set_tile(0, (0, 0), Tile::new(3));
}

#[test]
fn mistakes_in_text_are_named() {
    let mut map = lettered(&[]);
    let uneven = map.add_layer_from_text("a", &["..", "."], &[]).unwrap_err().to_string();
    assert!(uneven.starts_with(r#"layer "a": row 2 of 2: "#), "{uneven}");
    let unknown = map.add_layer_from_text("a", &["#"], &[('#', Tile::new(9))]).unwrap_err().to_string();
    assert!(unknown.starts_with(r#"layer "a": '#': the tileset has no tile 9"#), "{unknown}");
    assert!(map.layers().is_empty());
}

#[test]
fn a_layer_has_an_offset_parallax_and_colours() {
    let mut map = lettered(&[("far", &["ABC"])]);
    map.layer_mut("far").set_offset((4, 0)).set_parallax(Parallax::new(0.5));
    assert_view((6, -2), &["....", ".ABC"], |world| world.draw_map(&map, 0));
    map.layer_mut("far").set_tint(Color::rgb(0, 255, 0)).set_opacity(0.5);
    assert_eq!(map.to_image((4, 0, 1, 1), 0).unwrap().pixels(), [Color::rgba(0, 246, 0, 128)]);
}

#[test]
fn changing_a_clone_leaves_the_original() {
    let map = lettered(&[("floor", &["AB", "C."])]);
    let mut changed = map.clone();
    changed.set_tile("floor", (0, 0), None);
    changed.fill_tiles("floor", (-1, 1, 3, 1), Tile::new(1));
    assert_view((-1, 0), &[".AB", ".C."], |world| world.draw_map(&map, 0));
    assert_view((-1, 0), &["..B", "BBB"], |world| world.draw_map(&changed, 0));
    assert_eq!([map.tile(0, (0, 0)), changed.tile(0, (0, 0))], [Some(Tile::new(0)), None]);
    assert_eq!([map.bounds(), changed.bounds()], [Rect::new(0, 0, 2, 2), Rect::new(-1, 0, 3, 2)]);
}

#[test]
fn tiles_are_found_with_their_properties() {
    let tiles = Tileset::new(&art(&[&["AA", "AA"]])).with_class([0], "lava").with_property([0], "damage", 2);
    let mut map = Tilemap::new(tiles);
    map.add_layer_from_text("floor", &["~~~", "~~~"], &[('~', map.tileset().tile("lava"))]).unwrap();
    let map = map.moved((10, 20));
    let found: Vec<_> = map.tiles_in(.., (11, 22, 3, 9)).map(|tile| (tile.square(), tile.bounds())).collect();
    assert_eq!(found, [(Point::new(0, 1), Rect::new(10, 22, 2, 2)), (Point::new(1, 1), Rect::new(12, 22, 2, 2))]);
    assert_eq!(
        map.tiles_in(.., map.bounds()).map(|tile| tile.kind().properties().value::<i32>("damage")).sum::<i32>(),
        12
    );
}

#[test]
fn any_view_of_a_map_is_its_tiles_drawn_one_by_one() {
    let sheet = art(&[&["ABC", "DEF"], &["G"], &["HI.", ".JK", "LM.", "N.O", "PQR"], &["STUVWXY"]]);
    let mut rng = Rng::new(5);
    for _ in 0..20 {
        let mut map = Tilemap::new(Tileset::new(&sheet)).with_tile_size((3, 2));
        map.add_layer("tiles").set_offset((-5, 7));
        let camera = camera_at((40, 30), (rng.range(-90..50), rng.range(-50..30)));
        let [mut drawn, mut listed, mut expected] = [(); 3].map(|()| Framebuffer::transparent((40, 30)));
        for (column, row) in (-20..20).flat_map(|row| (-20..20).map(move |column| (column, row))) {
            let (index, flip_x, flip_y) = (rng.range(0..8_usize), rng.chance(0.5), rng.chance(0.5));
            let Some(cell) = sheet.get_cell(index) else { continue };
            map.set_tile(0, (column, row), Tile::new(index).flip_x(flip_x).flip_y(flip_y));
            let corner = (column * 3 - 5, row * 2 + 9 - cell.size().height as i32);
            expected.with_camera(&camera, |world| world.draw(cell.sprite().flip_x(flip_x).flip_y(flip_y), corner));
        }
        drawn.with_camera(&camera, |world| world.draw_map(&map, 0));
        listed.with_camera(&camera, |world| {
            map.sprites(.., camera.visible_rect(), 0).for_each(|(sprite, feet)| world.draw(sprite, feet));
        });
        assert!(drawn.pixels() == expected.pixels() && listed.pixels() == expected.pixels());
    }
}

#[test]
fn long_rows_of_ground_hide_the_clear_only_where_they_are_whole() {
    let sheet = art(&[&["AB", "CD"], &["EF", "GH"], &["I.", ".J"]]);
    let mut rng = Rng::new(6);
    for case in 0..40 {
        let mut map = Tilemap::new(Tileset::new(&sheet)).with_tile_size((2, 2));
        map.add_layer("ground");
        let camera = camera_at((201, 7), (rng.range(-30..0), rng.range(-4..0)));
        let [mut drawn, mut expected] = [(); 2].map(|()| Framebuffer::opaque((201, 7)));
        for screen in [&mut drawn, &mut expected] {
            screen.edit_pixels(|stale| stale.fill(Color::hex(0xff00ff)));
            screen.clear(Color::WHITE);
        }
        // Whole ground, ground with holes, and ground with cutouts.
        let odd_one = [0, 3, 2][case % 3];
        for (column, row) in (-2..4).flat_map(|row| (-15..101).map(move |column| (column, row))) {
            let index = if rng.chance(0.01) { odd_one } else { rng.range(0..2_usize) };
            let (Some(cell), flip) = (sheet.get_cell(index), case % 2 == 0 && rng.chance(0.02)) else { continue };
            map.set_tile(0, (column, row), Tile::new(index).flip_x(flip));
            expected.with_camera(&camera, |world| world.draw(cell.sprite().flip_x(flip), (column * 2, row * 2)));
        }
        drawn.with_camera(&camera, |world| world.draw_map(&map, 0));
        assert!(drawn.pixels() == expected.pixels(), "case {case}");
    }
}

#[test]
fn tiles_may_lie_at_the_ends_of_the_world() {
    let mut map = lettered(&[("floor", &[])]);
    map.set_tile(0, (i32::MIN, i32::MIN), Tile::new(0));
    map.set_tile(0, (i32::MAX, i32::MAX), Tile::new(1));
    assert_view((i32::MIN, i32::MIN), &["A."], |world| world.draw_map(&map, 0));
    assert_view((i32::MAX, i32::MAX), &["B."], |world| world.draw_map(&map, 0));
    assert_eq!(map.to_image(map.bounds(), 0).unwrap_err().kind(), celblit::ErrorKind::Limit);
    map.fill_tiles(0, map.bounds(), None);
    assert_eq!(map.tile(0, (i32::MIN, i32::MIN)), None);
}
