//! What the objects, entities and backgrounds of map files look like, and what they stop.

mod collision;
mod ldtk;
mod tiled;
mod tmxrasterizer;

use celblit::prelude::*;

/// A colour for each capital letter.
fn palette() -> Vec<(char, Color)> {
    ('A'..='Z').zip(1..).map(|(letter, n)| (letter, Color::rgb(9 * n, 200, 255 - 9 * n))).collect()
}

/// The pictures that the maps name.
fn pictures() -> Vec<(String, Vec<u8>)> {
    let pictures: [(&str, &[&str]); 4] = [
        ("odd.png", &["ABC", "DEF"]),
        ("even.png", &["GH", "IJ"]),
        ("dot.png", &["K"]),
        ("block.png", &["ABCDEFGH"; 8]),
    ];
    let encode = |rows| Image::from_text(rows, &palette()).unwrap().encode_png().unwrap();
    pictures.map(|(name, rows)| (name.to_owned(), encode(rows))).into()
}

fn load(text: &str) -> Tilemap {
    let files = pictures().into_iter().chain([("map".to_owned(), text.into())]);
    Tilemap::load_from(&Assets::embedded(files), "map").unwrap()
}

/// A Tiled map of 16x16 squares that are `side` pixels each way.
fn tmx(side: u32, content: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="16" height="16" tilewidth="{side}" tileheight="{side}">{content}</map>"#
    )
}

/// A tileset whose one tile is a whole picture.
fn tileset(first_id: u32, picture: &str, attributes: &str, content: &str) -> String {
    let (width, height) = match picture {
        "odd" => (3, 2),
        "even" => (2, 2),
        _ => (8, 8),
    };
    format!(
        r#"<tileset firstgid="{first_id}" name="{picture}" tilewidth="{width}" tileheight="{height}" {attributes}>
           {content}<image source="{picture}.png" width="{width}" height="{height}"/></tileset>"#
    )
}

/// A layer whose only tile is in its first square.
fn first_square(attributes: &str, tile: u32) -> String {
    format!(
        r#"<layer width="16" height="16" {attributes}><data encoding="csv">{tile}{}</data></layer>"#,
        ",0".repeat(255)
    )
}

#[track_caller]
fn assert_map(map: &Tilemap, tick: u64, rows: &[&str]) {
    let picture = map.to_image((0, 0, rows[0].len(), rows.len()), tick).unwrap();
    celblit::golden::assert_picture(&picture, rows, &palette());
    let mut screen = Framebuffer::transparent(picture.size());
    screen.draw_map(map, tick);
    celblit::golden::assert_picture(&screen, rows, &palette());
}
