//! Tiled and LDtk files.

mod bad_files;
#[cfg(feature = "cli")]
mod command;
mod ldtk;
mod tiled;

use celblit::prelude::*;

const FILES: [(&str, &str); 8] = [
    ("maps/cave.tmx", include_str!("files/cave.tmx")),
    ("maps/cave.tsx", include_str!("files/cave.tsx")),
    ("maps/bat.tx", include_str!("files/bat.tx")),
    ("maps/cave.tmj", include_str!("files/cave.tmj")),
    ("maps/cave.tsj", include_str!("files/cave.tsj")),
    ("maps/bat.tj", include_str!("files/bat.tj")),
    ("maps/world.ldtk", include_str!("files/world.ldtk")),
    ("maps/world/Depths.ldtkl", include_str!("files/Depths.ldtkl")),
];

/// A colour for each capital letter.
fn palette() -> Vec<(char, Color)> {
    ('A'..='Z').zip(1..).map(|(letter, n)| (letter, Color::rgb(n, 200, 8 * n))).collect()
}

/// The files above, their image of four 2x2 tiles, and then `extra`, which may replace any of them.
fn all_files(extra: &[(&str, &str)]) -> Vec<(String, Vec<u8>)> {
    let image = Image::from_text(&["ABEFIJM.", "CDGHKL.."], &palette()).unwrap().encode_png().unwrap();
    let texts = FILES.iter().chain(extra).map(|(path, text)| (path.to_string(), text.as_bytes().to_vec()));
    texts.chain([("maps/tiles.png".into(), image)]).collect()
}

fn assets(extra: &[(&str, &str)]) -> Assets {
    Assets::embedded(all_files(extra))
}

fn load_text(text: &str) -> Result<Tilemap, Error> {
    Tilemap::load_from(&assets(&[("maps/test", text)]), "maps/test")
}

/// A 3x2 map with the tileset of the cave as its first.
fn tmx(attributes: &str, content: &str) -> String {
    let tileset = r#"<tileset firstgid="1" source="cave.tsx"/>"#;
    format!(r#"<map width="3" height="2" tilewidth="2" tileheight="2" {attributes}>{tileset}{content}</map>"#)
}

fn csv_layer(attributes: &str, tiles: &str) -> String {
    format!(r#"<layer name="floor" {attributes}><data encoding="csv">{tiles}</data></layer>"#)
}

/// Checks a part of the map from `corner`.
#[track_caller]
fn assert_map(map: &Tilemap, corner: (i32, i32), tick: u64, rows: &[&str]) {
    let picture = map.to_image((corner.0, corner.1, rows[0].len(), rows.len()), tick).unwrap();
    celblit::golden::assert_picture(&picture, rows, &palette());
}

/// What `draw` leaves on transparency, through a camera at `corner`.
fn view(size: (u32, u32), corner: (i32, i32), draw: impl FnOnce(&mut Framebuffer)) -> Framebuffer {
    let (mut screen, mut camera) = (Framebuffer::transparent(size), Camera::new(size));
    camera.set_corner(corner);
    screen.with_camera(&camera, draw);
    screen
}

/// The tiles 1, 2, none, 3 flipped in x, 4 and 1.
const FLOOR: [&str; 4] = ["ABEF..", "CDGH..", "JIM.AB", "LK..CD"];
