use super::program::*;
use super::support::*;
use celblit::{Color, Image};
use serde_json::{Value, json};
use std::fs;
use std::process::Stdio;

#[test]
fn diff_exits_with_equal_different_or_error() {
    let folder = folder_with(&[("a.png", "rb"), ("same.png", "rb"), ("b.png", "rw"), ("wide.png", "rbb")]);
    expect(&folder, "diff a.png same.png --out none.png", 0, "equal");
    expect(&folder, "diff a.png b.png --out d.png", 1, "1 pixel differs, at (1, 0): it was #0000ff and is #ffffff");
    assert!(folder.path().join("d.png").exists() && !folder.path().join("none.png").exists());
    expect(&folder, "diff a.png wide.png", 1, "the size was 2x1 and is 3x1");
    for allowance in ["--tolerance 255", "--pixels 1", "--ignore 1,0,1,1"] {
        expect(&folder, &format!("diff a.png b.png {allowance}"), 0, "equal");
    }
    expect(&folder, "diff a.png gone.png", 2, "gone.png: there is no such file");
    expect(&folder, "diff a.png Cargo.toml", 2, "Cargo.toml");
    expect(&folder, "diff a.png .", 2, "two files or two folders");
    expect(&folder, "diff a.png b.png --ignore 1,2", 2, "four whole numbers");
    expect(&folder, "diff a.png b.png --out ./b.png", 2, "being compared");
}

#[test]
fn diff_of_folders_goes_through_every_picture() {
    let folder = folder_with(&[
        ("old/a.png", "r"),
        ("new/a.png", "r"),
        ("old/in/b.png", "r"),
        ("new/in/b.png", "b"),
        ("old/gone.png", "r"),
        ("new/more.png", "r"),
    ]);
    let (code, text) = outcome(&mut command(&folder, "diff old new --out diffs"));
    let changed = "in/b.png: 1 pixel differs, at (0, 0): it was #ff0000 and is #0000ff";
    let lines = ["gone.png: only in old", changed, "more.png: only in new", "1 equal, 3 different"];
    assert_eq!((code, text.lines().collect::<Vec<_>>()), (1, lines.to_vec()));
    assert_eq!(files_in(folder.path().join("diffs/in")), ["b.diff.png"]);
    expect(&folder, "diff old old", 0, "3 equal, 0 different");
    fs::write(folder.path().join("new/a.png"), "").unwrap();
    expect(&folder, "diff old new", 2, "0 equal, 3 different, 1 not compared");
    fs::create_dir(folder.path().join("empty")).unwrap();
    expect(&folder, "diff empty empty", 2, "neither folder");
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_exit_code() {
    let folder = folder_with(&[("a.png", "r"), ("b.png", "b")]);
    let (_, writer) = std::io::pipe().unwrap();
    assert_eq!(outcome(command(&folder, "diff a.png b.png").stdout(Stdio::from(writer))), (1, String::new()));
}

#[cfg(unix)]
#[test]
fn linked_folders_are_compared_and_a_cycle_of_links_ends() {
    let folder = folder_with(&[("old/a.png", "r"), ("new/a.png", "r"), ("one/b.png", "r"), ("two/b.png", "b")]);
    let link = |name: &str, target: &str| std::os::unix::fs::symlink(target, folder.path().join(name)).unwrap();
    link("old/more", "../one");
    link("new/more", "../two");
    expect(&folder, "diff old new", 1, "more/b.png: 1 pixel differs");
    [("old/here", "."), ("new/up", ".."), ("one/back", "../old"), ("two/back", "../new"), ("old/self", "self")]
        .into_iter()
        .for_each(|(name, target)| link(name, target));
    expect(&folder, "diff old new", 1, "1 equal, 1 different");

    for from in 0..8 {
        fs::create_dir_all(folder.path().join(format!("maze/{from}"))).unwrap();
        (0..8).for_each(|to| link(&format!("maze/{from}/{to}"), &format!("../{to}")));
    }
    expect(&folder, "diff maze new", 2, "links lead to this folder in more than 100 ways");
}

#[test]
fn json_has_every_pair_and_the_same_exit_code() {
    let files =
        [("a", "rb"), ("in/b", "rb"), ("gone", "r"), ("bad", "r")].map(|(name, row)| (format!("old/{name}.png"), row));
    let folder = folder_with(&files.each_ref().map(|(name, row)| (&**name, *row)));
    [("a", "rb"), ("in/b", "rww")]
        .into_iter()
        .for_each(|(name, row)| picture(&[row]).save_png(folder.path().join(format!("new/{name}.png"))).unwrap());
    let json = |arguments| {
        let output = command(&folder, arguments).output().unwrap();
        (output.status.code().unwrap(), serde_json::from_slice::<Value>(&output.stdout).unwrap())
    };
    let (code, document) = json("diff old new --json");
    assert_eq!((code, &document["equal"]), (1, &json!(false)));
    assert_eq!(document["counts"], json!({ "equal": 1, "different": 3, "errors": 0 }));
    let statuses: Vec<_> = document["files"].as_array().unwrap().iter().map(|file| &file["status"]).collect();
    assert_eq!(statuses, ["equal", "only_old", "only_old", "different"]);
    let message = "the size was 2x1 and is 3x1; 1 pixel differs, at (1, 0): it was #0000ff and is #ffffff";
    let expected = json!({
        "name": "in/b.png", "status": "different", "message": message, "pixels": 1, "bounds": [1, 0, 1, 1],
        "sizes": [[2, 1], [3, 1]], "tick": null, "lengths": null, "diff": null,
    });
    assert_eq!(document["files"][3], expected);

    let (code, document) = json("diff old/a.png new/a.png --json");
    assert_eq!((code, &document["equal"], &document["files"][0]["pixels"]), (0, &json!(true), &json!(0)));
    let (code, document) = json("diff old/a.png nothing.png --json");
    assert_eq!((code, &document["equal"], &document["files"][0]["status"]), (2, &json!(false), &json!("error")));
}

#[test]
fn the_report_of_folders_has_a_card_for_all_but_the_equal() {
    let files = [("old/same.png", "r"), ("new/same.png", "r"), ("old/a.png", "r"), ("new/a.png", "b")];
    let folder = folder_with(&[&files[..], &[("old/gone.png", "w"), ("new/more.png", "k")]].concat());
    expect(&folder, "diff old new --report out/page.html", 1, "1 equal, 3 different");
    let page = fs::read_to_string(folder.path().join("out/page.html")).unwrap();
    let colors: Vec<_> = pictures_in(&page).iter().map(|picture| picture.pixels()[0].to_string()).collect();
    assert_eq!(colors, ["#ff0000", "#0000ff", "#ff00ff", "#ffffff", "#000000"]);
    assert_says(&page, r#"gone.png <span class="badge">removed</span>"#);
    assert!(!page.contains("same.png"));
    expect(&folder, "diff old new --report new/a.png", 2, "give --report another name");
}

#[test]
fn antialiasing_is_forgiven_on_request_down_to_the_threshold() {
    let folder = folder_with(&[]);
    let shades = [('k', 0), ('d', 0x444444), ('l', 0xbbbbbb), ('n', 0xf8f8f8), ('w', 0xffffff)];
    for (name, row) in [("a.png", "kkdwww"), ("edge.png", "kklwww"), ("faint.png", "kkdwwn")] {
        let image = Image::from_text(&[row; 4], &shades.map(|(symbol, shade)| (symbol, Color::hex(shade))));
        image.unwrap().save_png(folder.path().join(name)).unwrap();
    }
    expect(&folder, "diff a.png edge.png", 1, "4 pixels differ");
    expect(&folder, "diff a.png edge.png --ignore-antialiasing --threshold 0", 0, "equal");
    expect(&folder, "diff a.png faint.png --ignore-antialiasing", 0, "equal");
    expect(&folder, "diff a.png faint.png --ignore-antialiasing --threshold 0", 1, "4 pixels differ");
    expect(&folder, "diff a.png faint.png --threshold 0.5", 2, "--ignore-antialiasing");
    expect(&folder, "diff a.png faint.png --ignore-antialiasing --threshold 2", 2, "from 0 to 1");
}
