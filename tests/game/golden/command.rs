use super::environment::append_project;
use super::program::*;
use super::support::*;
use celblit::{Capture, Image, Rng, Span};
use std::fs;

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
    let colors: Vec<_> = pictures_in(&page).iter().map(|picture| picture.pixels()[0].to_string()).collect();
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

#[test]
fn the_report_of_ten_seconds_of_scrolling_is_under_ten_megabytes() {
    const WIDTH: usize = 96;
    const HEIGHT: usize = 48;
    let folder = folder_with(&[]);
    let mut rng = Rng::new(1);
    // Noise does not compress, so these small runs are as heavy as a screen of art.
    let noise: Vec<u8> =
        (0..(HEIGHT + 601) * WIDTH).flat_map(|_| (rng.next_u32() | 0xff << 24).to_le_bytes()).collect();
    let scrolled =
        |rows: usize| Image::from_rgba((WIDTH as u32, HEIGHT as u32), &noise[4 * WIDTH * rows..][..4 * WIDTH * HEIGHT]);
    for (name, slips_from) in [("g/run.png", 601), ("g/run.new.png", 101)] {
        let mut run = Capture::create(folder.path().join(name)).unwrap();
        for tick in 1..=600 {
            run.push(&scrolled(tick + usize::from(tick >= slips_from && tick != 300)).unwrap(), Span::ticks(1))
                .unwrap();
        }
        run.finish().unwrap();
        assert!(fs::metadata(folder.path().join(name)).unwrap().len() > 5_000_000);
    }
    expect(&folder, "golden report --dir g", 0, "run: on tick 101 of the animation");
    let page = fs::read_to_string(folder.path().join("golden-report.html")).unwrap();
    assert!(page.len() < 10_000_000, "{}", page.len());
    assert_says(&page, "Ticks that differ: 499 of 600 (101–299, 301–600)");

    let ticks = page.split(r#"<template class="moment" data-tick=""#).skip(1);
    let mut ticks: Vec<usize> = ticks.map(|rest| rest.split('"').next().unwrap().parse().unwrap()).collect();
    for (&tick, shown) in ticks.iter().zip(pictures_in(&page).chunks(3)) {
        assert_eq!(shown[..2], [tick, tick + 1].map(|rows| scrolled(rows).unwrap()), "tick {tick}");
    }
    ticks.sort();
    assert_eq!((ticks[0], ticks[ticks.len() - 1]), (101, 600));
    assert!(ticks.windows(2).all(|pair| (1..=40).contains(&(pair[1] - pair[0]))), "{ticks:?}");
}

#[test]
fn accepting_adds_no_golden_that_differs_from_another_only_in_case() {
    let folder = folder_with(&[("g/Menu.new.png", "r"), ("g/menu.new.png", "b")]);
    if files_in(folder.path().join("g")).len() == 1 {
        return; // This disk ignores case itself.
    }
    expect(&folder, "golden accept --dir g", 2, "g/menu.new.png and g/Menu.new.png differ");
    expect(&folder, "golden accept --dir g Menu", 0, "accepted g/Menu.png");
    expect(&folder, "golden accept --dir g", 2, "g/menu.new.png and g/Menu.png differ");
    assert_eq!(files_in(folder.path().join("g")), ["Menu.png", "menu.new.png"]);
}

#[cfg(unix)]
#[test]
fn a_change_below_a_link_is_accepted_once() {
    let folder = folder_with(&[("g/in/a.new.png", "r"), ("shared/b.new.png", "b")]);
    for (name, target) in [("g/again", "in"), ("g/out", "../shared")] {
        std::os::unix::fs::symlink(target, folder.path().join(name)).unwrap();
    }
    let (code, text) = outcome(&mut command(&folder, "golden accept --dir g"));
    assert_eq!((code, &*text), (0, "accepted g/in/a.png\naccepted g/out/b.png\n"));
}
