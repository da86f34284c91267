use super::environment::append_project;
use super::support::*;
use celblit::Image;
use std::fs;
use std::process::{Command, Stdio};
use tempfile::{TempDir, tempdir};

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempdir().unwrap();
    files.iter().for_each(|(name, row)| picture(&[row]).save_png(folder.path().join(name)).unwrap());
    fs::write(folder.path().join("Cargo.toml"), "").unwrap();
    folder
}

fn command(folder: &TempDir, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_celblit"));
    command.current_dir(folder).args(arguments.split(' '));
    command
}

/// The exit code, and all that was printed, with `/` between folders.
fn outcome(command: &mut Command) -> (i32, String) {
    let output = command.output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), text.replace(std::path::MAIN_SEPARATOR, "/"))
}

#[track_caller]
fn expect(folder: &TempDir, arguments: &str, code: i32, part: &str) {
    let (found, text) = outcome(&mut command(folder, arguments));
    assert_eq!(found, code, "{text}");
    assert_says(&text, part);
}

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

#[test]
fn accept_and_reject_settle_some_or_all() {
    let names = ["a.png", "a.new.png", "a.diff.png", "b.png", "b.new.png", "c.new.png", "menu/d.new.png", "e.new.png"];
    let paths = names.map(|name| format!("tests/goldens/{name}"));
    let folder = folder_with(&paths.each_ref().map(|path| (&**path, if path.contains("new") { "b" } else { "r" })));
    let goldens = folder.path().join("tests/goldens");
    expect(&folder, "golden accept a ../b", 2, "these are: a, b, c, e, menu/d");
    assert!(goldens.join("a.new.png").exists());

    expect(&folder, "golden accept a menu/ tests/goldens/e.new.png", 0, "accepted tests/goldens/menu/d.png");
    assert_eq!(outcome(command(&folder, "golden reject b").current_dir(&goldens)).0, 0);
    assert_eq!(files_in(&goldens), ["a.png", "b.png", "c.new.png", "e.png", "menu"]);
    assert_eq!(
        ["a.png", "b.png"].map(|name| Image::load(goldens.join(name)).unwrap()),
        [picture(&["b"]), picture(&["r"])]
    );
    expect(&folder, "golden accept", 0, "accepted tests/goldens/c.png");
    expect(&folder, "golden reject", 0, "nothing is pending");

    fs::write(goldens.join("a.new.png"), "").unwrap();
    expect(&folder, "golden accept", 2, "the file is empty");
    assert_eq!(Image::load(goldens.join("a.png")), Ok(picture(&["b"])));
}

#[test]
fn a_name_that_two_packages_share_needs_its_folder() {
    let folder = folder_with(&[("one/tests/goldens/a.new.png", "r"), ("two/tests/goldens/a.new.png", "r")]);
    expect(&folder, "golden accept a", 2, "choose with --dir");
    expect(&folder, "golden accept --dir two/tests/goldens a", 0, "accepted two/tests/goldens/a.png");
    expect(&folder, "golden accept --dir three", 2, "no such folder");
    expect(&folder_with(&[]), "golden report", 2, "no tests/goldens folder");
}

#[test]
fn the_report_holds_its_pictures_and_goes_on_past_a_damaged_one() {
    let folder = folder_with(&[("g/a.png", "r"), ("g/a.new.png", "b"), ("g/b.new.png", "w"), ("g/settled.png", "w")]);
    fs::write(folder.path().join("g/c.new.png"), "").unwrap();
    expect(&folder, "golden report --dir g", 0, "3 pending goldens: wrote golden-report.html");
    let page = fs::read_to_string(folder.path().join("golden-report.html")).unwrap();
    let decode = |source: &str| {
        use base64::prelude::*;
        let data = source.strip_prefix("data:image/png;base64,").unwrap().split('"').next().unwrap();
        Image::decode(&BASE64_STANDARD.decode(data).unwrap()).unwrap()
    };
    let colors: Vec<_> = page.split("src=\"").skip(1).map(|source| decode(source).pixels()[0].to_string()).collect();
    assert_eq!(colors, ["#ff0000", "#0000ff", "#ff00ff", "#ffffff"]);
    assert_says(&page, "the file is empty");
    assert!(!page.contains("settled") && !page.contains("://"));
}

#[cfg(unix)]
#[test]
fn names_stay_text_in_the_page_and_in_the_terminal() {
    let folder = folder_with(&[("g/<b>\"x\" & it's\u{1b}[0m.new.png", "r")]);
    let (_, text) = outcome(&mut command(&folder, "golden report --dir g --out r.html"));
    let page = fs::read_to_string(folder.path().join("r.html")).unwrap();
    assert_says(&page, "<h2>&#60;b&#62;&#34;x&#34; &#38; it&#39;s");
    assert!(!page.contains("<b>") && !page.contains('\u{1b}') && !text.contains('\u{1b}'));
}

#[test]
fn unused_goldens_are_those_that_a_passing_run_never_asked_for() {
    let names = ["tests/goldens/flag.png", "tests/goldens/in/old.png", "tests/goldens/x.new.png"];
    let folder = folder_with(&names.map(|name| (name, "rb")));
    let unused = |test| {
        let mut command = command(&folder, "golden unused --");
        append_project(&mut command, folder.path(), test);
        let (code, text) = outcome(&mut command);
        (code, text.lines().filter(|line| line.ends_with(".png") || line.starts_with("error")).collect::<String>())
    };
    assert_eq!(unused("still"), (1, names[1].into()));
    fs::remove_file(folder.path().join(names[1])).unwrap();
    assert_eq!(unused("still"), (0, String::new()));
    assert_says(&unused("nothing").1, "used no golden");
    assert_says(&unused("red").1, "the tests failed");
}
