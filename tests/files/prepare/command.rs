//! `celblit check` and `celblit pack`, as a shell sees them.

use super::{figures, tidy_strip};
use celblit::{Grid, Image, Sheet, Size};
use std::path::Path;
use std::process::Command;

/// The exit code, and standard output followed by standard error.
fn celblit(folder: &Path, arguments: &str) -> (i32, String) {
    let output =
        Command::new(env!("CARGO_BIN_EXE_celblit")).current_dir(folder).args(arguments.split(' ')).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn check_exits_with_0_1_or_2() {
    let folder = tempfile::tempdir().unwrap();
    tidy_strip().save_png(folder.path().join("tidy.png")).unwrap();
    figures((48, 16), &[(2, 4), (34, 4)]).save_png(folder.path().join("holed.png")).unwrap();
    let run = |arguments| celblit(folder.path(), arguments);
    assert_eq!(run("check tidy.png --grid 16x16"), (0, "0 warnings, 0 notes, 4.0 KB decoded, 53% wasted\n".into()));
    assert_eq!(run("check tidy.png --budget 0.001").0, 1);
    assert_eq!([run("check absent.png").0, run("check tidy.png --budget NaN").0], [2, 2]);
    let (code, text) = run("check holed.png --grid 16x16 --json");
    let report: serde_json::Value = serde_json::from_str(&text).unwrap();
    assert!(code == 1 && report["clean"] == false && report["decoded_bytes"] == 3072, "{text}");
    assert!(report["findings"][0]["fault"] == "blank-cell" && report["findings"][0]["severity"] == "warning", "{text}");
}

#[test]
fn pack_takes_its_flags_and_spares_its_input() {
    let folder = tempfile::tempdir().unwrap();
    tidy_strip().save_png(folder.path().join("strip.png")).unwrap();
    let run = |arguments| celblit(folder.path(), arguments);
    let (code, text) = run("pack strip.png --grid 16x16 --keep-grid --padding 2 --extrude 1 --out out/a.json");
    assert_eq!((code, &*text), (0, "out/a.json: 4 frames (4 stored) and 0 clips on 1 page of 78x18, 73% filled\n"));
    let original = Sheet::from_grid(&tidy_strip(), Grid::cells(16, 16)).unwrap();
    assert_eq!(Sheet::load(folder.path().join("out/a.json")).unwrap().frames(), original.frames());

    assert_eq!(run("pack strip.png --grid 16x16 --format texturepacker --pot --max-size 16 -o b.json").0, 0);
    assert_eq!(Image::load(folder.path().join("b-3.png")).unwrap().size(), Size::new(16, 16));
    assert!(std::fs::read_to_string(folder.path().join("b-3.json")).unwrap().contains("spriteSourceSize"));

    let (code, text) = run("pack ./strip.png --out strip.json");
    assert!(code == 2 && text.contains("one of the inputs"), "{text}");
}

#[test]
fn pack_spares_the_files_of_another_atlas_and_replaces_its_own() {
    for format in ["celblit", "texturepacker"] {
        let folder = tempfile::tempdir().unwrap();
        tidy_strip().save_png(folder.path().join("strip.png")).unwrap();
        let pack = |out: &str, size: u32| {
            celblit(folder.path(), &format!("pack strip.png --grid 16 --format {format} --max-size {size} --out {out}"))
        };
        assert_eq!([pack("level-1.json", 64).0, pack("level.json", 64).0], [0, 0]);
        let contents = || {
            ["level-1.png", "level-1.json", "level.png"].map(|name| std::fs::read(folder.path().join(name)).unwrap())
        };
        let (before, (code, text)) = (contents(), pack("level.json", 16));
        assert!(
            code == 2 && text.contains("level-1.png: this belongs to level-1.json") && contents() == before,
            "{text}"
        );

        assert_eq!([pack("big.json", 16).0, pack("big.json", 16).0], [0, 0]);
        if format == "celblit" {
            assert!(pack("big-1.json", 64).1.contains("big-1.png: this belongs to big.json"));
        }
    }
}

#[test]
fn an_error_names_the_flag_that_cures_it() {
    let folder = tempfile::tempdir().unwrap();
    tidy_strip().save_png(folder.path().join("a.png")).unwrap();
    let tileset = "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='a.png'/></tileset>";
    let map = format!(
        "<map width='1' height='1' tilewidth='1' tileheight='1'>{tileset}<layer><data><tile gid='1'/></data></layer></map>"
    );
    std::fs::write(folder.path().join("a.tmx"), map).unwrap();
    for limit in ["side", "pixels", "frames", "tiles", "items", "text-bytes", "nesting"] {
        let run = |most: &str| celblit(folder.path(), &format!("inspect a.tmx --limit-{limit} {most}"));
        let (code, text) = run("1");
        assert!(code == 2 && text.ends_with(&format!("raise --limit-{limit}\n")), "{text}");
        assert_eq!(run("1M").0, 0);
    }
    for command in ["check", "export --out out", "pack --out out.json", "view --headless"] {
        let (code, text) = celblit(folder.path(), &format!("{command} a.png --limit-side 63"));
        assert!(code == 2 && text.contains("--limit-side"), "{command}: {text}");
    }
    let (code, text) = celblit(folder.path(), "pack a.tmx --out b.json");
    assert!(code == 2 && text.contains("this is a map") && !text.contains("::"), "{text}");
}

#[test]
fn check_all_takes_each_file_of_art_once() {
    let folder = tempfile::tempdir().unwrap();
    let write =
        |name: &str, text: &str| celblit::tools::__write_file(folder.path().join(name), text.as_bytes()).unwrap();
    let run = |arguments| celblit(folder.path(), arguments);
    ["art/hero.png", "art/deep/sky.png"]
        .iter()
        .for_each(|name| tidy_strip().save_png(folder.path().join(name)).unwrap());
    write("art/hero.json", r#"{"frames": [{"x": 0, "y": 0, "w": 16, "h": 16}]}"#);
    write("art/dusk.hex", "ff00ff\n");
    for (name, text) in [
        ("notes.txt", "{"),
        ("moves.json", r#"{"frames": [3]}"#),
        ("App.tsx", "<App {}"),
        ("ui.tscn", "[gd_scene]"),
        (".a.png", ""),
    ] {
        write(&format!("art/{name}"), text);
    }
    let summary = "3 files checked, with 1 more that they use, and 4 passed over: 0 errors, 0 warnings, 0 notes\n";
    assert_eq!(run("check --all art"), (0, summary.into()));

    write("art/spare.tsx", "<tileset tilewidth='1' tileheight='1'><image source='gone.png'/></tileset>");
    let (code, text) = run("check --all art");
    assert!(code == 1 && text.contains("spare.tsx\nwarning[left-out]"), "{text}");

    write("art/deep/cut.tmx", "<map");
    let (code, text) = run("check --all art --json");
    let report: serde_json::Value = serde_json::from_str(&text).unwrap();
    assert!(
        code == 2 && report["files"][0]["error"].as_str().unwrap().contains("cut.tmx: the XML is truncated"),
        "{text}"
    );
    assert_eq!([run("check --all art --grid 16").0, run("check --all art/hero.png").0], [2, 2]);
}
