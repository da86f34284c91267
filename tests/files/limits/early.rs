//! A load that is past a limit is refused before its pictures are decoded.

use super::{assert_refused, square_png, tmx};
use base64::prelude::{BASE64_STANDARD, Engine};

/// 8192×8000, of which two are within the limit. Its pixels are left out, as nothing should get to them.
fn large_png(frames: Option<u32>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 8192, 8000);
    frames.into_iter().for_each(|frames| encoder.set_animated(frames, 0).unwrap());
    encoder.write_header().unwrap().write_chunk(png::chunk::IDAT, &[]).unwrap();
    bytes
}

/// 8192×8000, with frames of one pixel.
fn large_gif(frames: usize) -> Vec<u8> {
    let frame = b",\0\0\0\0\x01\0\x01\0\0\x02\x02\x44\x01\0";
    [&b"GIF89a\0\x20\x40\x1f\x80\0\0\0\0\0\0\0\0"[..], &frame.repeat(frames), b";"].concat()
}

#[test]
fn the_frames_of_an_animation_are_counted_first() {
    assert_refused(&[("a.png", &large_png(Some(3)))], "with_pixels");
    assert_refused(&[("a.gif", &large_gif(3))], "with_pixels");
}

#[test]
fn the_images_of_a_load_are_counted_together() {
    let each = |pattern: &str| ["0", "1", "2"].map(|number| pattern.replace('#', number)).concat();
    let ldtk_layer = r#"{"__identifier": "a", "__type": "Tiles", "layerDefUid": 0, "__gridSize": 1,
        "__tilesetDefUid": #, "gridTiles": [{"px": [0, 0], "src": [0, 0]}]},"#;
    let frame = r#"{"page": #, "x": 0, "y": 0, "w": 1, "h": 1},"#;
    let glyph = "page id=# file=#.png\nchar id=# page=# x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1\n";
    let descriptions = [
        format!(r#"{{"images": [{}], "frames": [{}]}}"#, each(r##""#.png","##), each(frame)).into(),
        format!("common lineHeight=1\n{}", each(glyph)).into(),
        tmx(1, &each("<group><imagelayer><image source='#.png'/></imagelayer></group>")),
        tmx(1, &each("<tileset firstgid='1' tilewidth='512' tileheight='512'><image source='#.png'/></tileset>")),
        tmx(1, &format!("<tileset firstgid='1'>{}</tileset>", each("<tile id='#'><image source='#.png'/></tile>"))),
        format!(
            r#"{{"defs": {{"layers": [{{"uid": 0}}], "tilesets": [{}]}},
                "levels": [{{"identifier": "a", "pxWid": 1, "pxHei": 1, "layerInstances": [{}]}}]}}"#,
            each(r##"{"uid": #, "identifier": "a", "relPath": "#.png", "tileGridSize": 64},"##),
            each(ldtk_layer)
        )
        .into(),
    ];
    for image in [large_png(None), large_gif(1)] {
        for text in &descriptions {
            assert_refused(&[("a", text), ("0.png", &image), ("1.png", &image), ("2.png", &image)], "with_pixels");
        }
        assert_refused(&[("a/0.png", &image), ("a/1.png", &image), ("a/2.png", &image)], "with_pixels");
    }
}

#[test]
fn the_tiles_of_a_tileset_are_counted_from_its_size() {
    let tileset = b"<tileset tilewidth='8' tileheight='8'><image source='a.png'/></tileset>";
    let map = tmx(8, "<tileset firstgid='1' source='a.tsx'/>");
    assert_refused(&[("a.tmx", &map), ("a.tsx", tileset), ("a.png", &large_png(None))], "1024000 frames");
}

#[test]
fn many_large_pictures_from_one_small_image_are_counted_first() {
    let glyph = "char id=65 x=0 y=0 width=512 height=512 xoffset=0 yoffset=0 xadvance=1\n";
    let font = format!("common lineHeight=1\n{}", glyph.repeat(600));
    assert_refused(&[("a.fnt", font.as_bytes()), ("a.png", &square_png(512))], "with_pixels");

    let tileset =
        "<tileset firstgid='1' tilewidth='1' tileheight='1' tilerendersize='grid'><image source='a.png'/></tileset>";
    assert_refused(&[("a.tmx", &tmx(1024, tileset)), ("a.png", &square_png(16))], "with_pixels");

    let project = format!(
        r#"{{"defs": {{"layers": [{{"uid": 0, "intGridValues": [{}]}}]}}, "levels": [{{"identifier": "a", "pxWid": 1,
            "pxHei": 1, "layerInstances": [{{"__identifier": "a", "__type": "IntGrid", "layerDefUid": 0,
            "__gridSize": 1024, "__cWid": 1, "__cHei": 1, "intGridCsv": [1]}}]}}]}}"#,
        "{},".repeat(200)
    );
    assert_refused(&[("a.ldtk", project.as_bytes())], "with_pixels");
}

#[test]
fn embedded_images_are_counted_first() {
    let image = large_png(None);
    let embedded = format!("<imagelayer><image><data>{}</data></image></imagelayer>", BASE64_STANDARD.encode(&image));
    assert_refused(&[("a.tmx", &tmx(1, &embedded.repeat(2)))], "with_pixels");
}

#[test]
fn the_tilesets_of_templates_are_counted_first() {
    let tileset = "<tileset firstgid='1' tilewidth='512' tileheight='512'><image source='a.png'/></tileset>";
    let template = format!("<template>{tileset}<object gid='1'/></template>");
    let map = tmx(1, &format!("{tileset}<objectgroup><object template='a.tx'/></objectgroup>"));
    assert_refused(&[("a.tmx", &map), ("a.tx", template.as_bytes()), ("a.png", &large_png(None))], "with_pixels");
}

#[test]
fn tiles_are_counted_before_tilesets_are_cut() {
    let tileset = "<tileset firstgid='1' tilewidth='512' tileheight='512'><image source='a.png'/></tileset>";
    let map = tmx(1, &format!("{tileset}<layer width='9000' height='9000'><data/></layer>"));
    assert_refused(&[("a.tmx", &map), ("a.png", &large_png(None))], "with_tiles");
}

#[test]
fn the_levels_of_a_project_are_counted_together() {
    let level = |uid| {
        format!(
            r#"{{"identifier": "a", "pxWid": 1, "pxHei": 1, "layerInstances": [{{"__identifier": "a", "__type": "Tiles",
                "layerDefUid": 0, "__gridSize": 1, "__tilesetDefUid": {uid},
                "gridTiles": [{{"px": [0, 0], "src": [0, 0]}}]}}]}}"#
        )
    };
    let tileset = |uid| format!(r#"{{"uid": {uid}, "identifier": "a", "relPath": "a.png", "tileGridSize": 64}}"#);
    let project = format!(
        r#"{{"defs": {{"layers": [{{"uid": 0}}], "tilesets": [{}, {}]}},
            "levels": [{}, {{"identifier": "b", "externalRelPath": "b.ldtkl"}}]}}"#,
        tileset(1),
        tileset(2),
        level(1)
    );
    let files = [("a.ldtk", project.as_bytes()), ("b.ldtkl", &level(2).into_bytes()), ("a.png", &large_png(None))];
    assert_refused(&files, "with_pixels");
}
