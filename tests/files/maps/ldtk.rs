use super::{assert_map, assets, load_text, palette, view};
use celblit::Property;
use celblit::prelude::*;
use std::path::Path;

fn levels() -> [Tilemap; 2] {
    Tilemap::load_levels_from(&assets(&[]), "maps/world.ldtk").unwrap().try_into().unwrap()
}

#[test]
fn each_level_is_a_map() {
    let [first, second] = levels();
    assert_eq!(
        (first.name(), first.world_position(), first.bounds()),
        ("Entrance", Point::new(40, -8), Rect::new(0, 0, 6, 2))
    );
    assert_eq!((second.name(), second.world_position()), ("Depths", Point::new(46, -8)));
    assert_eq!(first.background(), Some(Color::hex(0x102030)));
    assert_eq!(first.properties().value::<&Path>("music"), Path::new("maps/a.ogg"));
    assert_eq!(first.properties().value::<&Path>("background_image"), Path::new("maps/sky.png"));
    assert_eq!(first.layers().iter().map(|layer| layer.name()).collect::<Vec<_>>(), ["Walls tiles", "Walls", "Actors"]);
    assert_eq!(Tilemap::load_from(&assets(&[]), "maps/world.ldtk").unwrap().name(), "Entrance");
}

#[test]
fn levels_of_several_worlds_in_a_line_are_put_edge_to_edge() {
    let level = r#"{"identifier": "L", "worldX": -1, "worldY": -1, "pxWid": 6, "pxHei": 4, "layerInstances": []}"#;
    let world = |layout| format!(r#"{{"worldLayout": "Linear{layout}", "levels": [{level}, {level}]}}"#);
    let text = format!(r#"{{"defs": {{}}, "levels": [], "worlds": [{}, {}]}}"#, world("Horizontal"), world("Vertical"));
    let levels = Tilemap::load_levels_from(&assets(&[("a.ldtk", &text)]), "a.ldtk").unwrap();
    assert!(levels.iter().map(Tilemap::world_position).eq([(0, 0), (6, 0), (0, 0), (0, 4)].map(Point::from)));
}

#[test]
fn tiles_may_be_stacked_flipped_off_the_grid_and_translucent() {
    let taller = include_str!("files/Depths.ldtkl").replace(r#""pxHei": 2"#, r#""pxHei": 4"#);
    let levels = Tilemap::load_levels_from(&assets(&[("maps/world/Depths.ldtkl", &taller)]), "maps/world.ldtk");
    let [mut first, second] = levels.unwrap().try_into().unwrap();
    assert_map(&first, (0, 0), 0, &["AB..FE", "MD..HG"]);
    assert_map(&second, (0, 0), 0, &[".ABF", "IJDH", "KL.."]);
    assert_eq!(second.to_image((4, 2, 1, 1), 0).unwrap().pixels(), [palette()[0].1.with_alpha(128)]);

    assert_eq!(first.tile("Walls tiles", (0, 0)), Some(Tile::new(3).flip_y(true)));
    first.set_tile("Walls tiles", (0, 0), Tile::new(2));
    assert_map(&first, (0, 0), 0, &["IJ", "KL"]);
}

#[test]
fn a_tile_of_another_size_sits_on_the_layers_pivot() {
    let project =
        include_str!("files/world.ldtk").replace(r#""uid": 2,"#, r#""uid": 2, "tilePivotX": 0.5, "tilePivotY": 1,"#);
    let project = project.replace(r#""pxWid": 6, "pxHei": 2"#, r#""pxWid": 12, "pxHei": 4"#);
    let map = load_text(&project.replace(r#""__gridSize": 2, "__cWid""#, r#""__gridSize": 4, "__cWid""#)).unwrap();
    assert_map(&map, (0, 1), 0, &["........", ".AB..FE.", ".MD..HG."]);
}

#[test]
fn int_grid_values_are_hidden_tiles_that_can_collide() {
    let [mut map, _] = levels();
    let values = map.tiles_in("Walls", map.bounds()).filter_map(|tile| {
        Some((tile.square().x, tile.kind().class(), tile.kind().properties().get_value::<i32>("value")?))
    });
    assert_eq!(values.collect::<Vec<_>>(), [(0, "solid", 1), (2, "water", 2)]);
    assert!(map.collision_boxes(map.bounds()).eq([(Rect::new(0, 0, 2, 2), Collision::Solid)]));
    assert_eq!(view((1, 1), (0, 0), |world| world.draw_map_layers(&map, "Walls", 0)).pixels(), [palette()[0].1]);
    map.layer_mut("Walls").set_visible(true);
    assert_eq!(map.to_image((5, 1, 1, 1), 0).unwrap().pixels(), [Color::hex(0x0000ff)]);
}

#[test]
fn tiles_carry_their_tags_and_data() {
    let [map, _] = levels();
    let lava = map.tileset().tile("Lava");
    let values = map.tileset().kind(lava).properties();
    assert_eq!((lava.index(), values.is("Lava"), values.value("data")), (1, true, "hot"));
}

#[test]
fn entities_are_objects_with_their_fields() {
    let [map, _] = levels();
    let (hero, values) = (map.object("Hero"), map.object("Hero").properties());
    assert_eq!((hero.class(), hero.position(), hero.bounds()), ("Hero", Vec2::new(13.0, 8.0), Rect::new(12, 4, 2, 4)));
    assert_eq!((values.value("lives"), values.value("speed")), (&Property::Int(3), &Property::Float(2.0)));
    assert_eq!((values.value("hat"), values.value("item"), values.is("actor")), (Color::hex(0x00ff00), "Key", true));
    assert_eq!(values.get_value::<&Property>("title"), None);
    assert_eq!(map.object(values.value("friend")), hero);
    assert_eq!(values.value::<&[Property]>("route"), [(11, 3), (15, 1)].map(|point| Property::Point(point.into())));
}

#[test]
fn parallax_lines_up_in_the_middle_of_the_level() {
    let [_, map] = levels();
    for (corner, row) in [(0, ".ABF.."), (2, "ABF...")] {
        celblit::golden::assert_picture(
            &view((6, 1), (corner, 0), |world| world.draw_map(&map, 0)),
            &[row],
            &palette(),
        );
    }
}
