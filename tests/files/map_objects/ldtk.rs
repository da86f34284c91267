//! The tiles of entities, and the backgrounds and neighbours of levels.

use super::{assert_map, load};
use celblit::Adjacency;
use celblit::prelude::*;

/// A project of one 6x4 level, whose tileset is `odd.png`.
fn project(entity_definition: &str, level: &str, entities: &str) -> Tilemap {
    load(&format!(
        r#"{{"jsonVersion": "1.5.3", "defaultGridSize": 1,
        "defs": {{"layers": [{{"uid": 1, "identifier": "Things"}}],
          "entities": [{{"uid": 3, "identifier": "Chest" {entity_definition}}}],
          "tilesets": [{{"uid": 2, "identifier": "T", "relPath": "odd.png", "pxWid": 3, "pxHei": 2, "tileGridSize": 1}}]}},
        "levels": [{{"identifier": "A", "iid": "a", "pxWid": 6, "pxHei": 4 {level}, "layerInstances": [
          {{"__identifier": "Things", "__type": "Entities", "__gridSize": 1, "layerDefUid": 1,
            "entityInstances": [{entities}]}}]}}]}}"#
    ))
}

/// An entity that stands on its bottom-right corner at (6, 4).
fn chest(mode: &str, (width, height): (u32, u32)) -> Tilemap {
    let entity = format!(
        r#"{{"__identifier": "Chest", "defUid": 3, "px": [6, 4], "__pivot": [1, 1], "width": {width}, "height": {height},
            "__tile": {{"tilesetUid": 2, "x": 0, "y": 0, "w": 3, "h": 2}}}}"#
    );
    project(&format!(r#", "tileRenderMode": "{mode}", "nineSliceBorders": [1, 1, 0, 1]"#), "", &entity)
}

#[test]
fn the_tile_of_an_entity_is_shown_only_when_asked() {
    let map = chest("FitInside", (3, 2));
    assert_map(&map, 0, &["......"; 4]);
    assert_eq!(map.sprites(.., map.bounds(), 0).count(), 0);
    let (sprite, feet) = map.object_sprite(map.object("Chest"), 0).unwrap();
    assert_eq!((sprite.bounds(feet), feet), (Rect::new(3, 2, 3, 2), Point::new(4, 4)));
    assert_eq!(map.with_editor_look(true).sprites(.., (0, 0, 6, 4), 0).count(), 1);
}

#[test]
fn the_tile_fills_its_entity_in_each_of_the_render_modes() {
    let cases = [
        ("Stretch", (6, 2), ["......", "......", "AABBCC", "DDEEFF"]),
        ("FitInside", (6, 2), ["......", "......", "...ABC", "...DEF"]),
        ("Cover", (6, 2), ["......", "......", "DDEEFF", "DDEEFF"]),
        ("Repeat", (5, 3), ["......", ".ABCAB", ".DEFDE", ".ABCAB"]),
        ("FullSizeCropped", (2, 4), ["......", "......", "....BC", "....EF"]),
        ("FullSizeUncropped", (1, 1), ["......", "......", "...ABC", "...DEF"]),
        ("NineSlice", (5, 3), ["......", ".ABBBC", ".DEEEF", ".DEEEF"]),
    ];
    for (mode, size, rows) in cases {
        assert_map(&chest(mode, size).with_editor_look(true), 0, &rows);
    }
}

#[test]
fn a_background_is_cut_scaled_and_drawn_beneath_the_lowest_layer() {
    let image =
        r#", "bgRelPath": "odd.png", "__bgPos": {"topLeftPx": [1, 0], "scale": [2, 1], "cropRect": [1, 0, 2, 2]}"#;
    let map = project("", image, "");
    assert_map(&map, 0, &["......"; 2]);
    let (sprite, corner) = map.background_sprite().unwrap();
    assert_eq!(sprite.bounds(corner), Rect::new(1, 0, 4, 2));

    let map = map.with_editor_look(true);
    assert_map(&map, 0, &[".BBCC.", ".EEFF."]);
    assert_map(&map.clone().moved((1, 0)), 0, &["..BBCC", "..EEFF"]);
    let mut screen = Framebuffer::transparent((6, 2));
    screen.draw_map_layers(&map, 1.., 0);
    assert!(screen.pixels().iter().all(|color| color.a == 0));
}

#[test]
fn a_background_costs_no_pixels_until_it_is_asked_for() {
    let text = r#"{"jsonVersion": "1.5.3", "defs": {"layers": [], "tilesets": []},
        "levels": [{"identifier": "A", "pxWid": 6, "pxHei": 4, "bgRelPath": "sky.png", "layerInstances": [],
          "__bgPos": {"topLeftPx": [0, 0], "scale": [1, 1], "cropRect": [0, 0, 1000, 1000]}}]}"#;
    let sky = Image::new((1000, 1000), Color::WHITE).encode_png().unwrap();
    let files = |sky: &[u8]| Assets::embedded([("map.ldtk", text.as_bytes().to_vec()), ("sky.png", sky.to_vec())]);
    let load = |sky: &[u8]| Tilemap::load_from(&files(sky), "map.ldtk").unwrap();
    assert!(allocation_counter::measure(|| _ = load(&sky)).bytes_max < 1_000_000);
    assert_eq!(load(&sky).background_sprite().unwrap().0.cell().size(), Size::new(1000, 1000));
    assert!(load(&sky[..sky.len() / 2]).with_editor_look(true).background_sprite().is_none());
    let report = celblit::tools::check_all(&files(&sky[..sky.len() / 2]), "").unwrap().to_string();
    assert!(report.contains("its background") && report.contains("truncated"), "{report}");
}

#[test]
fn a_level_knows_its_depth_and_its_neighbours() {
    let entry = |dir| format!(r#"{{"levelIid": "b", "dir": "{dir}"}}"#);
    let neighbours = ["<", ">", "o", "n", "sw"].map(entry).join(",");
    let map = project("", &format!(r#", "worldDepth": 1, "__neighbours": [{neighbours}]"#), "");
    let beside = [Facing::Up, Facing::DownLeft].map(Adjacency::Beside);
    let expected = [Adjacency::Below, Adjacency::Above, Adjacency::Overlapping].into_iter().chain(beside);
    assert!(map.neighbours().eq(expected.map(|adjacency| ("b", adjacency))));
    assert_eq!(map.world_depth(), 1);
}
