use super::packer_json::{ASEPRITE, HASH};
use super::support::*;
use celblit::Image;
use serde_json::json;
use std::fs;
use std::process::{Command, Stdio};
use tempfile::TempDir;

fn folder(description: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("hero.json"), description).unwrap();
    fs::write(folder.path().join("hero.png"), png(PAGE)).unwrap();
    folder
}

fn celblit(folder: &TempDir, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_celblit"));
    command.args(arguments.split(' ')).current_dir(folder);
    command
}

/// What it printed, or if it failed what it complained of.
fn run(folder: &TempDir, arguments: &str) -> Result<String, String> {
    let output = celblit(folder, arguments).output().unwrap();
    match output.status.code() {
        Some(0) => Ok(String::from_utf8(output.stdout).unwrap()),
        Some(2) => Err(String::from_utf8(output.stderr).unwrap()),
        _ => panic!("{output:?}"),
    }
}

fn exported(folder: &TempDir) -> Vec<String> {
    let images = (0..).map_while(|index| Image::load(folder.path().join(format!("out/{index}.png"))).ok());
    images.map(|image| letters(&image)).collect()
}

#[test]
fn inspect_prints_tables() {
    let tables = "3 frames, 1 clip

frame  name         size  visible        ms  pivot
0      walk_10.png  3x2   3x2 at (0, 0)      (1.5, 2)
1      walk_2.png   3x2   3x2 at (0, 0)  50
2      walk_1.png   4x3   3x2 at (1, 0)      (1, 0)

clip  direction  repeat    frames
walk  forward    for ever  2, 1, 0
";
    assert_eq!(run(&folder(HASH), "inspect hero.json").unwrap(), tables);
}

#[test]
fn inspect_prints_json() {
    let told: serde_json::Value =
        run(&folder(ASEPRITE), "inspect hero.json --json --pivot feet").unwrap().parse().unwrap();
    let frame = json!({"name": "hero 1.aseprite", "width": 1, "height": 1, "ms": 110, "pivot": [0.5, 1],
        "visible": [0, 0, 1, 1], "events": ["hit"], "slices": []});
    assert_eq!(told["frames"][1], frame);
    assert_eq!(
        told["clips"][0],
        json!({"name": "swing", "frames": [1, 2], "direction": "pingpong_reverse", "repeat": 3})
    );
    let key = json!({"frame": 1, "bounds": [-1, 0, 4, 3], "center": [1, 1, 2, 1], "pivot": [2, 3]});
    assert_eq!(told["slices"], json!([{"name": "blade", "keys": [key]}]));
}

#[test]
fn names_become_neither_escapes_nor_paths() {
    let folder = folder(&HASH.replace("walk_", r"../\u001b[2J\u009b"));
    for arguments in ["inspect hero.json", "inspect hero.json --json", "export hero.json --out out"] {
        assert!(!run(&folder, arguments).unwrap().contains(['\u{1b}', '\u{9b}']));
    }
    assert_eq!(exported(&folder), ["ABC/DEF", "ABC/DEF", ".ABC/.DEF/...."]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
}

#[test]
fn export_takes_a_grid_and_a_colour_key() {
    let folder = folder("");
    let said = run(&folder, "export hero.png --out out --grid 2x1 --margin 1 --spacing 1 --color-key 420000");
    assert_eq!(said.unwrap(), "wrote 3 pictures to out\n");
    assert_eq!(exported(&folder), ["EF", "..", "C."]);
}

#[test]
fn export_never_replaces_an_input() {
    let folder = folder(&HASH.replace("hero.png", "2.png"));
    fs::write(folder.path().join("2.png"), png(PAGE)).unwrap();
    assert!(run(&folder, "export hero.json --out .").unwrap_err().contains("would replace this input"));
    assert!(!folder.path().join("0.png").exists());
}

#[test]
fn mistakes_in_the_arguments_say_what_is_wanted() {
    let folder = folder(HASH);
    for (arguments, part) in [
        ("inspect hero.png --grid 0x4", "16x24"),
        ("inspect hero.png --margin 1", "--grid"),
        ("inspect hero.png --color-key pink", "ff00ff"),
        ("inspect hero.png --pivot nan,1", "8,15"),
        ("inspect gone.png", "gone.png: there is no such file"),
    ] {
        assert!(run(&folder, arguments).unwrap_err().contains(part), "{arguments}");
    }
}

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    let (folder, (reader, writer)) = (folder(HASH), std::io::pipe().unwrap());
    drop(reader);
    let output = celblit(&folder, "inspect hero.json").stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}
