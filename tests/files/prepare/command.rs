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
