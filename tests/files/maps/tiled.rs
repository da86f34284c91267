use super::{FLOOR, assert_map, assets, csv_layer, load_text, palette, tmx, view};
use base64::Engine;
use celblit::golden::assert_picture;
use celblit::prelude::*;
use celblit::tools::Inspection;
use celblit::{ObjectShape, Properties, Property};
use std::path::Path;

fn caves() -> [Tilemap; 2] {
    ["maps/cave.tmx", "maps/cave.tmj"].map(|path| Tilemap::load_from(&assets(&[]), path).unwrap())
}

#[test]
fn both_syntaxes_give_one_map() {
    let [xml, json] = ["maps/cave.tmx", "maps/cave.tmj"]
        .map(|path| Inspection::load_from(&assets(&[]), path, &SheetOptions::new()).unwrap().to_json());
    assert_eq!(xml, json);
    for map in caves() {
        assert_map(&map, (0, 0), 0, &FLOOR);
        assert_eq!((map.name(), map.class(), map.bounds()), ("cave", "level", Rect::new(0, 0, 6, 4)));
        assert_eq!(map.background(), Some(Color::rgba(0x10, 0x20, 0x30, 0x80)));
    }
}

#[test]
fn every_encoding_gives_the_same_tiles() {
    // From Python's zlib and gzip, and the zstd command.
    for (compression, data) in [
        ("", "AQAAAAIAAAAAAAAA AwAAgAQAAAABAAAA"),
        ("zlib", "eJxjZGBgYGKAAGYGhgYWIM0IxAAFIACM"),
        ("gzip", "H4sIAAAAAAACA2NkYGBgYoAAZgaGBhYgzQjEAKtiF8UYAAAA"),
        ("zstd", "KLUv/QRYwQAAAQAAAAIAAAAAAAAAAwAAgAQAAAABAAAAYkbieA=="),
    ] {
        let layer = format!("<layer><data encoding='base64' compression='{compression}'>\n  {data}\n</data></layer>");
        assert_map(&load_text(&tmx("", &layer)).unwrap(), (0, 0), 0, &FLOOR);
        let encoded = format!(r#""{data}", "encoding": "base64", "compression": "{compression}""#);
        let json = include_str!("files/cave.tmj").replace("[1, 2, 0, 2147483651, 4, 1]", &encoded);
        assert_map(&load_text(&json).unwrap(), (0, 0), 0, &FLOOR);
    }
    let elements = "<tile gid='1'/><tile gid='2'/><tile/><tile gid='2147483651'/><tile gid='4'/><tile gid='1'/>";
    for layer in
        [format!("<layer><data>{elements}</data></layer>"), csv_layer("", "1, 2, 0\r\n2147483651,4,268435457,")]
    {
        assert_map(&load_text(&tmx("", &layer)).unwrap(), (0, 0), 0, &FLOOR);
    }
}

#[test]
fn properties_keep_their_types() {
    for map in caves() {
        let values = map.properties();
        assert!(values.is("dark") && !values.is("absent"));
        assert_eq!(
            (values.value("depth"), values.value("depth"), values.value("gravity")),
            (-3_i32, -3.0_f32, 0.25_f64)
        );
        assert_eq!((values.get_value::<u32>("depth"), values.get_value::<i32>("gravity")), (None, None));
        assert_eq!(
            (values.value("fog"), values.get_value::<Color>("unset")),
            (Color::rgba(0xaa, 0xbb, 0xcc, 0x40), None)
        );
        assert_eq!(values.value::<&Path>("next"), Path::new("maps/lair.tmx"));
        assert_eq!(values.value::<&str>("sign"), "Mind\nthe gap");
        assert_eq!(values.value::<&Properties>("wind").value::<i32>("speed"), 2);
        assert_eq!(map.object(values.value("boss")).name(), "bat");
    }
}

#[test]
#[should_panic(expected = r#"there is no property "helth"; there are: "flies", "health", "speed""#)]
fn a_mistyped_property_lists_those_that_exist() {
    caves()[0].object("bat").properties().value::<i32>("helth");
}

#[test]
fn objects_are_placed_in_the_world() {
    for map in caves() {
        assert_eq!(
            (map.object("start").position(), map.object("start").shape()),
            (Vec2::new(11.5, 22.0), &ObjectShape::Point)
        );
        assert_eq!((map.object("2").class(), map.object("2").bounds()), ("trigger", Rect::new(8, 20, 2, 4)));
        assert_eq!(map.object("patrol").bounds(), Rect::new(13, 25, 5, 4));
        assert_eq!((map.object("5").class(), map.object("5").shape()), ("note", &ObjectShape::Text("Hello".into())));
        assert_eq!(
            map.objects().map(|object| object.is_visible()).collect::<Vec<_>>(),
            [true, true, true, true, false, true]
        );
        assert_eq!(map.moved((1, -2)).object("start").position(), Vec2::new(12.5, 20.0));
    }
}

#[test]
fn an_object_inherits_from_its_template_and_its_tile() {
    for map in caves() {
        let (bat, values) = (map.object("bat"), map.object("bat").properties());
        assert_eq!((bat.class(), bat.shape()), ("enemy", &ObjectShape::Tile(Tile::new(1))));
        assert_eq!((bat.bounds(), bat.feet()), (Rect::new(2, 2, 4, 2), Vec2::new(4.0, 4.0)));
        assert_eq!((values.value("health"), values.value("speed"), values.is("flies")), (9_i32, 1.5_f32, true));
        let drawn = view((6, 2), (1, 2), |world| {
            map.sprites("actors", world.visible_rect(), 0).for_each(|(sprite, feet)| world.draw(sprite, feet));
        });
        assert_picture(&drawn, &[".EEFF.", ".GGHH."], &palette());
    }
}

#[test]
fn tiles_collide_by_property_class_or_shape() {
    for map in caves() {
        let boxes = [(0, 0, 2, 2), (1, 2, 1, 2), (2, 2, 2, 2), (4, 2, 2, 2)].map(Rect::from);
        let collisions = [Collision::Solid, Collision::Solid, Collision::OneWay, Collision::Solid];
        assert!(map.collision_boxes(map.bounds()).eq(boxes.into_iter().zip(collisions)));
    }
    for (value, count) in [("true", 5), ("false", 0)] {
        let marked = format!("<properties><property name='Solid' value='{value}'/></properties>");
        let map = load_text(&tmx("", &format!("<group>{marked}{}</group>", csv_layer("", "1,2,0,3,4,1")))).unwrap();
        assert_eq!(map.collision_boxes(map.bounds()).filter(|found| found.1 == Collision::Solid).count(), count);
    }
}

#[test]
fn animations_keep_their_milliseconds_and_stop_on_a_frame_of_none() {
    for map in caves() {
        [(6, "M."), (7, "AB"), (11, "AB"), (12, "M.")]
            .into_iter()
            .for_each(|(tick, row)| assert_map(&map, (2, 2), tick, &[row]));
    }
    let stopping = include_str!("files/cave.tsx").replace(r#"duration="90""#, r#"duration="0""#);
    let map = Tilemap::load_from(&assets(&[("maps/cave.tsx", &stopping)]), "maps/cave.tmx").unwrap();
    [(6, "M."), (7, "AB"), (600, "AB"), (603, "AB")]
        .into_iter()
        .for_each(|(tick, row)| assert_map(&map, (2, 2), tick, &[row]));
}

#[test]
fn groups_pass_their_settings_on_and_can_be_drawn_by_name() {
    let layer = csv_layer("opacity='0.5' tintcolor='#00ffff' offsetx='0.3'", "1,0,0,0,0,0");
    let groups =
        format!("<group name='all' opacity='0.5' offsetx='0.3'><group tintcolor='#ffff00'>{layer}</group></group>");
    let map =
        load_text(&tmx("", &format!("{groups}<group visible='0'>{}</group>", csv_layer("", "2,2,2,2,2,2")))).unwrap();
    let expected = [Color::TRANSPARENT, Color::rgba(0, 200, 0, 64)];
    assert_eq!(map.to_image((0, 0, 2, 1), 0).unwrap().pixels(), expected);
    assert_eq!(view((2, 1), (0, 0), |world| world.draw_map_layers(&map, "all", 0)).pixels(), expected);
}

#[test]
fn parallax_lines_up_when_the_middle_of_the_view_is_at_the_origin() {
    let sky = "<imagelayer parallaxx='0.5' repeatx='1'><image source='tiles.png' trans='01c808'/></imagelayer>";
    let map = load_text(&tmx("parallaxoriginx='6'", sky)).unwrap();
    for (corner, row) in [(0, ".BEFIJM..BEF"), (4, "EFIJM..BEFIJ"), (-4, "M..BEFIJM..B")] {
        assert_picture(&view((12, 1), (corner, 0), |world| world.draw_map(&map, 0)), &[row], &palette());
    }
    let moved = map.moved((100, 0));
    assert_picture(&view((12, 1), (104, 0), |world| world.draw_map(&moved, 0)), &["EFIJM..BEFIJ"], &palette());
}

#[test]
fn the_render_order_decides_which_overlapping_tile_is_on_top() {
    // The middle pixel is in all four tiles, and is a different corner of each.
    for (order, top) in [("right-down", "A"), ("left-down", "B"), ("right-up", "C"), ("left-up", "D")] {
        let text = tmx(&format!("renderorder='{order}'"), &csv_layer("", "1,1,0,1,1,0"));
        let map =
            load_text(&text.replace(r#"tilewidth="2" tileheight="2""#, r#"tilewidth="1" tileheight="1""#)).unwrap();
        assert_map(&map, (1, 0), 0, &[top]);
    }
}

#[test]
fn a_collection_may_have_gaps_parts_of_images_and_an_offset() {
    let tileset = "<tileset firstgid='100' tilewidth='9' tileheight='9'><tileoffset x='1' y='-1'/>
        <tile id='50000' x='1' width='3' height='1'><image source='tiles.png'/></tile></tileset>";
    let map = load_text(&tmx("", &format!("{tileset}{}", csv_layer("", "0,50100,0,0,0,0")))).unwrap();
    assert_map(&map, (0, 0), 0, &["...BEF", "......"]);
    assert_eq!(map.tile("floor", (1, 0)), Some(Tile::new(4)));
}

#[test]
fn tiles_may_be_cut_with_gaps_or_resized_to_the_grid() {
    for (attributes, rows) in [
        ("tilewidth='1' tileheight='1' margin='1' spacing='2'", ["..", "K."]),
        ("tilewidth='1' tileheight='2' tilerendersize='grid'", ["BB", "DD"]),
        ("tilewidth='2' tileheight='1' tilerendersize='grid' fillmode='preserve-aspect-fit'", ["..", "EF"]),
    ] {
        let tileset = format!("<tileset firstgid='5' {attributes}><image source='tiles.png'/></tileset>");
        assert_map(
            &load_text(&tmx("", &format!("{tileset}{}", csv_layer("", "6,0,0,0,0,0")))).unwrap(),
            (0, 0),
            0,
            &rows,
        );
    }
}

#[test]
fn the_chunks_of_an_infinite_map_may_be_far_apart() {
    let chunk = |at: i32, tile| format!("<chunk x='{at}' y='{at}' width='2' height='1'>0,{tile}</chunk>");
    let layers =
        csv_layer("", &(chunk(-500_000_000, 1) + &chunk(500_000_000, 2))) + &csv_layer("width='3' height='2'", "\n");
    let map = load_text(&tmx("infinite='1'", &layers)).unwrap();
    assert_eq!(map.bounds(), Rect::new(-1_000_000_000, -1_000_000_000, 2_000_000_004, 2_000_000_002));
    assert_map(&map, (-1_000_000_000, -1_000_000_000), 0, &["..AB"]);
    assert_map(&map, (1_000_000_000, 1_000_000_000), 0, &["..EF"]);
}

#[test]
fn json_from_before_tiled_1_2_opens() {
    let map = load_text(
        r#"{"width": 1, "height": 1, "tilewidth": 2, "tileheight": 2, "properties": {"depth": 3},
        "tilesets": [{"firstgid": 1, "image": "tiles.png", "tilewidth": 2, "tileheight": 2,
            "tiles": {"1": {"type": "wall"}}, "tileproperties": {"1": {"solid": "true"}}}],
        "layers": [{"type": "tilelayer", "data": [2]}]}"#,
    )
    .unwrap();
    assert_eq!((map.properties().value("depth"), map.tileset().tile("wall")), (3_i32, Tile::new(1)));
    assert!(map.overlaps_solid(map.bounds()));
}

#[test]
fn lists_capsules_and_blend_modes_are_read() {
    let list = "<property name='loot' type='list'><item type='int' value='2'/><item value='key'/></property>";
    let object =
        format!("<objectgroup><object id='1'><properties>{list}</properties><capsule/></object></objectgroup>");
    let layers = csv_layer("", "1,0,0,0,0,0") + &csv_layer("mode='add'", "2,0,0,0,0,0");
    let map = load_text(&tmx("", &(layers + &object))).unwrap();
    assert_eq!(map.object("1").shape(), &ObjectShape::Capsule);
    assert_eq!(map.object("1").properties().value::<&[Property]>("loot"), [2.into(), "key".into()]);
    assert_eq!(map.to_image((0, 0, 1, 1), 0).unwrap().pixels(), [Color::rgb(6, 255, 48)]);
}

#[test]
fn a_tileset_may_hold_its_image_and_align_its_objects() {
    let png = Image::from_text(&["XYZ", "ZYX"], &palette()).unwrap().encode_png().unwrap();
    let data = base64::prelude::BASE64_STANDARD.encode(png);
    let image = format!("<image format='png'><data encoding='base64'>{data}</data></image>");
    for (alignment, corner) in [("unspecified", (10, 8)), ("topright", (7, 10)), ("bottomright", (7, 8))] {
        let tileset = format!(
            "<tileset firstgid='5' tilewidth='3' tileheight='2' objectalignment='{alignment}'>{image}</tileset>"
        );
        let map = load_text(&tmx(
            "",
            &(tileset + "<objectgroup><object id='1' gid='1073741829' x='10' y='10'/></objectgroup>"),
        ))
        .unwrap();
        assert_eq!(map.object("1").bounds(), Rect::new(corner.0, corner.1, 3, 2));
        let drawn = view((3, 2), corner, |world| {
            map.sprites(.., world.visible_rect(), 0).for_each(|(sprite, feet)| world.draw(sprite, feet));
        });
        assert_picture(&drawn, &["ZYX", "XYZ"], &palette());
    }
}
