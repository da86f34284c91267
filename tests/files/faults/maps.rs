//! Any picture will do in a map, what is hidden or unused cannot refuse it, and what the editor shows is right.

use super::{assert_warns, case, files, warnings};
use crate::atlases::support::letters;
use celblit::tools::Fault;
use celblit::{Assets, Color, ErrorKind, Image, Tilemap};

const GOOD: &str = "<tileset firstgid='1' tilewidth='1' tileheight='1'><image source='good.png'/></tileset>";

/// A 2x1 map of 1x1 squares, which first has a tileset of the tiles A and B.
fn tiled(content: &str) -> Assets {
    let map = format!("<map width='2' height='1' tilewidth='1' tileheight='1'>{GOOD}{content}</map>");
    files(&[
        ("a.tmx", &map),
        ("good.png", "AB"),
        ("photo.jpg", "no picture"),
        ("skin.atlas", SKIN),
        ("skin.png", "XYZ"),
    ])
}

const SKIN: &str = "skin.png\nfilter: Nearest\nfloor\nbounds: 1,0,2,1\n";

fn layer(visible: u8, ids: &str) -> String {
    format!("<layer name='l' visible='{visible}'><data encoding='csv'>{ids}</data></layer>")
}

fn shown(assets: &Assets, path: &str, region: (i32, i32, u32, u32)) -> String {
    letters(&Tilemap::load_from(assets, path).unwrap().to_image(region, 0).unwrap())
}

/// A project of one 4x4 level, with squares of `grid` and the one 2x2 tile `AB/CD`.
fn ldtk(image: &str, grid: u32, layer: &str) -> Assets {
    let project = format!(
        r#"{{"defs": {{"layers": [{{"uid": 1}}], "tilesets": [{{"uid": 2, "identifier": "T", "relPath": "{image}", "tileGridSize": 2}}]}},
        "levels": [{{"identifier": "A", "pxWid": 4, "pxHei": 4, "layerInstances": [{{"__identifier": "L", "__type": "Tiles",
        "layerDefUid": 1, "__gridSize": {grid}, "__tilesetDefUid": 2, {layer}}}]}}]}}"#
    );
    files(&[("a.ldtk", &project), ("t.png", "AB/CD")])
}

#[test]
fn a_comment_may_come_before_a_map() {
    let assets = case("described/comment-before-map");
    let text = String::from_utf8(assets.read("cave.tmj").unwrap().into()).unwrap();
    let plain = Assets::embedded([
        ("cave.tmj", text.split_once('\n').unwrap().1.into()),
        ("t.png", assets.read("t.png").unwrap().to_vec()),
    ]);
    let [with, without] =
        [assets, plain].map(|assets| Tilemap::load_from(&assets, "cave.tmj").unwrap().to_image((0, 0, 4, 2), 0));
    assert_eq!(with, without);
    assert!(with.unwrap().pixels().iter().any(|pixel| pixel.a != 0));
}

#[test]
fn a_tileset_or_an_image_layer_may_be_a_region_or_an_aseprite_file() {
    let tileset = "<tileset firstgid='3' tilewidth='1' tileheight='1'><image source='floor.png'/></tileset>";
    assert_eq!(shown(&tiled(&format!("{tileset}{}", layer(1, "4,3"))), "a.tmx", (0, 0, 2, 1)), "ZY");
    assert_eq!(shown(&tiled("<imagelayer><image source='floor.png'/></imagelayer>"), "a.tmx", (0, 0, 2, 1)), "YZ");

    let aseprite = case("maps/ldtk-aseprite-tileset").read("tiles.aseprite").unwrap().to_vec();
    let map =
        "<map width='2' height='1' tilewidth='8' tileheight='8'><imagelayer><image source='a.ase'/></imagelayer></map>";
    let assets = Assets::embedded([("a.tmx", map.into()), ("a.ase", aseprite)]);
    let sheet = celblit::Sheet::load_from(&assets, "a.ase").unwrap();
    assert_eq!(Tilemap::load_from(&assets, "a.tmx").unwrap().layer(0).image(), Some(sheet.cell(0)));
    assert_eq!(Image::load_from(&assets, "a.ase"), Ok(sheet.cell(0).to_image()));
}

#[test]
fn a_bad_tileset_or_tile_refuses_a_map_only_if_it_shows() {
    let grid = |image| {
        format!("<tileset firstgid='3' tilewidth='1' tileheight='1' tilecount='1'><image source='{image}'/></tileset>")
    };
    let tile = |inside| format!("<tileset firstgid='3'><tile id='0'>{inside}</tile></tileset>");
    for (tileset, words) in [
        (grid("gone.png"), "gone.png"),
        (grid("photo.jpg"), "photo.jpg"),
        ("<tileset firstgid='3' source='gone.tsx'/>".into(), "gone.tsx"),
        (tile("<image source='gone.png'/>"), "gone.png"),
        (tile("<image source='good.png'/><animation><frame tileid='7' duration='1'/></animation>"), "tile id 7"),
        (tile("<image source='good.png'/><objectgroup><object template='gone.tx'/></objectgroup>"), "gone.tx"),
    ] {
        let with = |more: &str| tiled(&format!("{tileset}{}{more}", layer(1, "2,1")));
        assert_warns(&with(""), "a.tmx", Fault::LeftOut, words);
        let object = |attributes| format!("<objectgroup><object gid='3' {attributes}/></objectgroup>");
        for hidden in [layer(0, "3,0"), object("visible='0'"), format!("<group visible='0'>{}</group>", object(""))] {
            assert_eq!(shown(&with(&hidden), "a.tmx", (0, 0, 2, 1)), "BA");
        }
        for visible in [layer(1, "3,0"), object("")] {
            let error = Tilemap::load_from(&with(&visible), "a.tmx").unwrap_err();
            assert!(error.to_string().contains(words), "{error}");
        }
    }
}

#[test]
fn a_hidden_layer_keeps_the_classes_of_tiles_whose_image_is_missing() {
    let tileset = "<tileset firstgid='3' tilewidth='1' tileheight='1' tilecount='2'><image source='gone.png'/><tile id='1' type='solid'/></tileset>";
    let map = Tilemap::load_from(&tiled(&format!("{tileset}{}", layer(0, "0,4"))), "a.tmx").unwrap();
    assert_eq!(Vec::from_iter(map.collision_boxes((0, 0, 2, 1)).map(|(rect, _)| rect)), [(1, 0, 1, 1).into()]);
}

#[test]
fn a_hidden_layer_may_have_a_mode_that_is_not_drawn() {
    let with = |visible| tiled(&layer(visible, "1,2").replace("<layer", "<layer mode='overlay'"));
    assert_warns(&with(0), "a.tmx", Fault::LeftOut, "overlay");
    assert_eq!(Tilemap::load_from(&with(1), "a.tmx").unwrap_err().kind(), ErrorKind::Invalid);
}

#[test]
fn a_hidden_ldtk_layer_may_lack_its_tileset() {
    let with = |visible| {
        ldtk("gone.png", 2, &format!(r#""visible": {visible}, "gridTiles": [{{"px": [0, 0], "src": [0, 0]}}]"#))
    };
    assert_warns(&with(false), "a.ldtk", Fault::LeftOut, r#"level "A": layer "L": tileset "T": the file "gone.png""#);
    assert_eq!(Tilemap::load_from(&with(true), "a.ldtk").unwrap_err().kind(), ErrorKind::NotFound);
}

#[test]
fn a_large_ldtk_tile_flips_about_its_square() {
    let flipped = |bits| {
        shown(
            &ldtk("t.png", 1, &format!(r#""gridTiles": [{{"px": [1, 1], "src": [0, 0], "f": {bits}}}]"#)),
            "a.ldtk",
            (0, 0, 3, 3),
        )
    };
    assert_eq!([0, 1, 2, 3].map(flipped), [".../.AB/.CD", ".../BA./DC.", ".CD/.AB/...", "DC./BA./..."]);
}

#[test]
fn ldtk_tiles_end_at_every_edge_of_their_level() {
    let tiles = r#""__pxTotalOffsetX": -1, "__pxTotalOffsetY": -1,
        "gridTiles": [{"px": [0, 0], "src": [0, 0]}, {"px": [4, 4], "src": [0, 0]}]"#;
    assert_eq!(shown(&ldtk("t.png", 2, tiles), "a.ldtk", (-1, -1, 6, 6)), "....../.D..../....../....../....A./......");
}

#[test]
fn a_tileset_whose_image_has_grown_wider_is_told() {
    let assets = case("described/tiled-image-widened");
    assert_warns(&assets, "m.tmx", Fault::ImageMismatch, "Tiled would renumber the tiles");
    let (map, image) = (Tilemap::load_from(&assets, "m.tmx").unwrap(), Image::load_from(&assets, "t.png").unwrap());
    assert_eq!(map.to_image((0, 0, 4, 4), 0), image.crop((8, 0, 4, 4)));
    assert_eq!(warnings(&tiled(&layer(1, "1,2")), "a.tmx"), []);
}

#[test]
fn a_tileset_may_have_a_hundred_thousand_tiles() {
    let map = format!("<map width='2' height='1' tilewidth='1' tileheight='1'>{GOOD}{}</map>", layer(1, "1,100000"));
    let image = Image::new((400, 250), Color::TRANSPARENT).encode_png().unwrap();
    let map = Tilemap::load_from(&Assets::embedded([("a.tmx", map.into()), ("good.png", image)]), "a.tmx").unwrap();
    assert_eq!(map.tileset().kinds().len(), 100_000);
}
