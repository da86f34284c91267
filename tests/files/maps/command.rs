use super::{all_files, palette};
use celblit::golden::assert_picture;
use celblit::prelude::*;
use std::fs;
use std::process::Command;
use tempfile::TempDir;

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("maps/world")).unwrap();
    all_files(&[]).into_iter().for_each(|(path, bytes)| fs::write(folder.path().join(path), bytes).unwrap());
    folder
}

/// The exit code, and all that was printed.
fn celblit(folder: &TempDir, line: &str) -> (Option<i32>, String) {
    let output =
        Command::new(env!("CARGO_BIN_EXE_celblit")).args(line.split(' ')).current_dir(folder).output().unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn inspect_lists_levels_layers_and_objects() {
    let folder = folder();
    let (code, tables) = celblit(&folder, "inspect maps/cave.tmx");
    assert_eq!(code, Some(0));
    for words in ["1 level, 4 kinds of tile (1 animated, 3 colliding)", "5 tiles", "hidden", "health=9", "polyline"] {
        assert!(tables.contains(words), "{tables}");
    }
    let json: serde_json::Value = serde_json::from_str(&celblit(&folder, "inspect maps/world.ldtk --json").1).unwrap();
    assert_eq!(json["frames"][1]["name"], "Depths");
    assert_eq!(json["frames"][0]["layers"][2]["objects"][0]["properties"]["lives"], 3);
}

#[test]
fn export_draws_each_level_or_a_region_at_a_time() {
    let folder = folder();
    let picture = |name| Image::load(folder.path().join(name)).unwrap();
    assert_eq!(celblit(&folder, "export maps/world.ldtk --out levels").0, Some(0));
    assert_picture(&picture("levels/1.png"), &[".ABF..", "IJDH.."], &palette());
    assert_eq!(celblit(&folder, "export maps/cave.tmj --out part --region -1,2,5,1 --at-ms 150").0, Some(0));
    assert_picture(&picture("part/0.png"), &[".JIAB"], &palette());
}

#[test]
fn wrong_options_and_files_are_refused() {
    let folder = folder();
    fs::write(folder.path().join("notes.tmj"), "// draft\n{}").unwrap();
    for (line, words) in [
        ("inspect notes.tmj", "save the map as .tmx, .tmj or .ldtk"),
        ("export maps/tiles.png --out out --at-ms 5", "this is not a map"),
        ("export maps/cave.tmx --out out --grid 2x2", "none of a sheet's options"),
        ("export maps/cave.tmx --out out --region 0,0,99999,1", "choose a smaller region"),
    ] {
        let (code, message) = celblit(&folder, line);
        assert!(code == Some(2) && message.contains(words), "{message}");
    }
    assert!(!folder.path().join("out").exists());
}
