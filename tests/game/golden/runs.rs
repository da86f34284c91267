use super::support::*;
use celblit::golden::{Difference, Golden, Tolerance};
use celblit::prelude::*;
use std::fs;
use tempfile::tempdir;

fn check(golden: Golden, ticks: u64, slip_on: Option<u64>) {
    let mut test = Harness::new(Block::new).unwrap();
    test.game_mut().slip_on = slip_on;
    test.assert_run(&golden, |test| {
        test.hold(Key::Right, 20);
        test.wait(ticks - 20);
    });
}

fn blessed_run(folder: &tempfile::TempDir, ticks: u64) {
    check(blessed(folder, "run"), ticks, None);
}

#[test]
fn one_pixel_on_one_tick_of_600_fails_and_names_the_tick() {
    let folder = tempdir().unwrap();
    blessed_run(&folder, 600);
    for tick in [1, 2, 317, 600] {
        let message = failure(|| check(strict(&folder, "run"), 600, Some(tick)));
        let x = 4 + tick.min(20);
        assert_says(
            &message,
            &format!("tick {tick} is the first that differs: 4 pixels differ, within 3x2 at ({x}, 6)"),
        );
        assert_says(&message, "ticks that differ: 1 of 600");

        let diff = Image::load(folder.path().join("run.diff.png")).unwrap();
        let panels = [0, 68, 136].map(|left| diff.pixel((left + x, 6)).unwrap());
        assert_eq!(panels, [RED, Color::BLACK, Color::hex(0xff00ff)]);
        let [old, new] = ["run.png", "run.new.png"].map(|name| folder.path().join(name));
        assert_eq!(Difference::between_files(old, &new, &Tolerance::EXACT).unwrap().unwrap().tick(), Some(tick));
        fs::rename(new, folder.path().join("accepted.png")).unwrap();
        check(strict(&folder, "accepted"), 600, Some(tick));
    }
    check(strict(&folder, "run"), 600, None);
    assert_eq!(files_in(&folder), ["accepted.png", "run.png"]);
}

#[test]
fn a_run_must_be_as_long_as_its_golden() {
    let folder = tempdir().unwrap();
    // The picture is the same from tick 49 to tick 55.
    for (ticks, first) in [(51, 52), (53, 53), (30, 31), (90, 53)] {
        blessed_run(&folder, 52);
        let expected = format!("tick {first} is the first that differs; the length was 52 ticks and is {ticks} ticks");
        assert_says(&failure(|| check(strict(&folder, "run"), ticks, None)), &expected);
        blessed_run(&folder, ticks);
        check(strict(&folder, "run"), ticks, None);
    }
}

#[test]
fn a_late_run_is_told_in_the_games_ticks() {
    let folder = tempdir().unwrap();
    let late = |golden, slip_on| {
        let mut test = Harness::new(Block::new).unwrap();
        test.game_mut().slip_on = slip_on;
        test.wait(100);
        test.assert_run(&golden, |test| test.wait(10));
    };
    late(blessed(&folder, "run"), None);
    assert_says(&failure(|| late(strict(&folder, "run"), Some(103))), "tick 103 is the first");
}

#[test]
fn a_tolerance_holds_on_every_tick() {
    let folder = tempdir().unwrap();
    blessed_run(&folder, 40);
    check(strict(&folder, "run").with_tolerance(Tolerance::EXACT.with_ignored((24, 6, 3, 2))), 40, Some(30));
    check(strict(&folder, "run").with_tolerance(Tolerance::EXACT.with_pixels(4)), 40, Some(30));
}

#[test]
fn missing_damaged_and_still_goldens_fail_with_a_whole_new_run() {
    let folder = tempdir().unwrap();
    let [golden, new] = ["run.png", "run.new.png"].map(|name| folder.path().join(name));
    assert_says(&failure(|| check(strict(&folder, "run"), 60, None)), "it does not exist yet");
    assert_eq!(files_in(&folder), ["run.new.png"]);
    let whole = fs::read(&new).unwrap();

    fs::write(&golden, &whole[..whole.len() / 2]).unwrap();
    assert_says(&failure(|| check(strict(&folder, "run"), 60, None)), "truncated");
    assert_eq!(fs::read(&new).unwrap(), whole);

    blessed(&folder, "run").assert(&picture(&["r"]));
    assert_says(&failure(|| check(strict(&folder, "run"), 60, None)), "not a whole run");
    blessed_run(&folder, 60);
    assert_says(&failure(|| strict(&folder, "run").assert(&picture(&["r"]))), "not one picture");
}

#[test]
fn an_empty_or_broken_off_run_writes_nothing() {
    let folder = tempdir().unwrap();
    let run = |play: fn(&mut Harness<Block>)| {
        failure(|| Harness::new(Block::new).unwrap().assert_run(&blessed(&folder, "run"), play))
    };
    assert_says(&run(|_| {}), "has no ticks");
    assert_says(&run(|test| _ = test.wait_until(30, |_| false)), "did not hold");
    assert_eq!(files_in(&folder), [""; 0]);
}

#[test]
fn each_stretch_that_differs_is_visited_however_the_files_are_cut() {
    let folder = tempdir().unwrap();
    let film = |name, frames: &[(&str, u64)]| {
        let mut capture = celblit::Capture::create(folder.path().join(name)).unwrap();
        frames.iter().for_each(|&(row, ticks)| capture.push(&picture(&[row]), Span::ticks(ticks)).unwrap());
        capture.finish().unwrap();
        folder.path().join(name)
    };
    let old = film("old.png", &[("rr", 5), ("bb", 5)]);
    let new = film("new.png", &[("rr", 2), ("rb", 4), ("bb", 1), ("ww", 9)]);
    let mut visits = Vec::new();
    let first =
        Difference::each_between_files(old, new, &Tolerance::EXACT, |ticks, it| visits.push((ticks, it.count())));
    assert_eq!(visits, [(3..=5, 1), (6..=6, 1), (8..=10, 2)]);
    let first = first.unwrap().unwrap();
    assert_eq!((first.tick(), first.lengths()), (Some(3), Some([10, 16])));
}
