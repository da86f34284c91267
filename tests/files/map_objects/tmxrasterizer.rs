//! Random tile objects, compared with what Tiled's own renderer draws.

use super::{first_square, pictures, tileset, tmx};
use celblit::prelude::*;
use std::fs;
use std::path::Path;
use std::process::Command;

/// Objects at whole pixels, of whole scales, flipped and turned by quarters, between two layers of tiles.
fn random_map(rng: &mut Rng) -> String {
    let mut content = String::new();
    for (id, picture) in [(1, "odd"), (2, "even"), (3, "block")] {
        let alignment = rng.pick(&["unspecified", "topleft", "bottomright", "topright"]).unwrap();
        let offset = format!(r#"<tileoffset x="{}" y="{}"/>"#, rng.range(-2..3), rng.range(-2..3));
        content += &tileset(id, picture, &format!(r#"objectalignment="{alignment}""#), &offset);
    }
    content += &first_square("", 3);
    content += &format!(r#"<objectgroup draworder="{}">"#, rng.pick(&["topdown", "index"]).unwrap());
    for _ in 0..40 {
        let &(id, width, height) = rng.pick(&[(1_u32, 3, 2), (2, 2, 2), (3, 8, 8)]).unwrap();
        content += &format!(
            r#"<object gid="{}" x="{}" y="{}" width="{}" height="{}" rotation="{}" visible="{}"/>"#,
            id | rng.range(0..4_u32) << 30,
            rng.range(0..128),
            rng.range(0..128),
            width * rng.range(1..4),
            height * rng.range(1..4),
            90 * rng.range(-1..3),
            u8::from(rng.chance(0.9)),
        );
    }
    tmx(8, &(content + "</objectgroup>" + &first_square("", 1)))
}

#[track_caller]
fn assert_same_as_tiled(map: &Path, out: &Path) {
    let mut command = Command::new("tmxrasterizer");
    let status = command.env("QT_QPA_PLATFORM", "offscreen").arg("--no-smoothing").args([map, out]).status();
    assert!(status.expect("tmxrasterizer should be installed").success());
    let theirs = Image::load(out).unwrap();
    let ours = Tilemap::load(map).unwrap().with_editor_look(true).to_image(theirs.size(), 0).unwrap();
    let wrong = ours.pixels().iter().zip(theirs.pixels()).filter(|(ours, theirs)| ours != theirs).count();
    assert_eq!(wrong, 0, "pixels differ in {}", fs::read_to_string(map).unwrap());
}

#[test]
#[ignore = "needs tmxrasterizer, from Tiled; `.ci/cross tiled` runs it"]
fn tile_objects_are_where_tiled_draws_them() {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in pictures() {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let (map, out) = (folder.path().join("map.tmx"), folder.path().join("theirs.png"));
    for seed in 0..25 {
        fs::write(&map, random_map(&mut Rng::new(seed))).unwrap();
        assert_same_as_tiled(&map, &out);
    }
}
