//! `celblit golden test`, on a package whose art and physics can change.

use super::program::*;
use super::support::*;
use celblit::golden::Golden;
use celblit::prelude::*;
use celblit::{InputEvent, Runner, Sound, StateChecksum, assert_golden_sound};
use std::fs;
use tempfile::TempDir;

const REPLAY: &str = "tests/replays/walk.replay";

/// A block that beeps as it starts. Its art is a colour and a loudness, and its physics a gust on one tick.
struct Walker {
    block: Block,
    beep: Sound,
    gust_on: u64,
}

impl Walker {
    fn new(setup: &mut Setup, version: &str) -> Result<Self, Error> {
        let (color, level) = if version.contains("art") { (BLUE, 900) } else { (RED, 500) };
        let block = Block { color, ..Block::new(setup)? };
        let gust_on = if version.contains("physics") { 83 } else { 0 };
        Ok(Self { block, beep: Sound::from_samples(48_000, 1, [level; 900])?, gust_on })
    }
}

impl Game for Walker {
    fn update(&mut self, tick: &mut Tick) {
        self.block.update(tick);
        self.block.at.y += f32::from(tick.number() == self.gust_on);
        if tick.number() == 2 {
            tick.play(&self.beep);
        }
    }

    fn draw(&self, screen: &mut Framebuffer) {
        self.block.draw(screen);
    }

    fn checksum_state(&self, state: &mut StateChecksum) {
        state.add(self.block.at);
    }
}

#[test]
#[ignore = "other tests run this, in a package of their own"]
fn project() -> Result<(), Error> {
    let Ok(version) = std::env::var("VERSION") else { return Ok(()) };
    let start = || Harness::replay(REPLAY, |setup| Walker::new(setup, &version));
    let mut test = start()?;
    assert_golden_sound!(test, "walk", |test| assert_golden_run!(test, "walk", |test| test.wait(5)));
    for step in 1..=5 {
        test.wait(10);
        assert_golden!(test.frame(), format!("steps/{step}"));
    }
    test.play();
    drop(test);
    // This one ends last and sees less, and must not undo what the first has left pending.
    let mut test = start()?;
    test.wait(70);
    if version.contains("elsewhere") {
        Golden::new("my pictures", "last").assert(test.frame());
    }
    assert!(!version.contains("broken"), "the test has a fault of its own");
    Ok(())
}

fn record(package: &TempDir, version: &str, walk: u64) -> String {
    let mut runner = Runner::new(Setup::default(), |setup| Walker::new(setup, version)).unwrap();
    runner.record(package.path().join(REPLAY)).unwrap();
    for (event, ticks) in [(InputEvent::Down(Key::Right.into()), walk), (InputEvent::Up(Key::Right.into()), 110)] {
        runner.push(event);
        (0..ticks).for_each(|_| runner.step().unwrap());
    }
    runner.finish().unwrap();
    fs::read_to_string(package.path().join(REPLAY)).unwrap()
}

/// The exit code and what the command itself printed.
fn golden_test(package: &TempDir, version: &str) -> (i32, String) {
    let mut command = command(package, "golden test --");
    as_package(command.arg(this_program().get_program()), package.path(), "golden::one_round::project");
    // A developer may have left this set, and nothing is to be accepted unseen.
    let output = command.env("VERSION", version).env("CELBLIT_BLESS", "1").output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap().replace(std::path::MAIN_SEPARATOR, "/"))
}

fn cargo_test(package: &TempDir, version: &str) -> Result<String, String> {
    verdict(as_package(&mut this_program(), package.path(), "golden::one_round::project").env("VERSION", version))
}

/// A package whose tests pass. Its first goldens are made in one round too.
fn package() -> TempDir {
    let package = folder_with(&[]);
    record(&package, "", 20);
    let (code, text) = golden_test(&package, "");
    assert_eq!((code, text.matches("it does not exist yet").count()), (1, 7), "{text}");
    expect(&package, "golden accept", 0, "accepted tests/goldens/walk.wav");
    package
}

#[test]
fn new_art_takes_one_round() {
    let package = package();
    assert_eq!(golden_test(&package, ""), (0, "nothing is pending\n".into()));
    let (code, text) = golden_test(&package, "art");
    assert_eq!(code, 1);
    assert_says(&text, "tests/goldens/steps/5.png: 4 pixels differ");
    assert_says(&text, "tests/goldens/walk.png: tick 1 is the first that differs");
    assert_says(&text, "tests/goldens/walk.wav: tick 2 is the first that differs");
    assert_says(&text, "tests/replays/walk.replay: only the picture differs, from tick 60\n8 changes are pending");

    expect(&package, "golden report", 0, "8 pending goldens");
    let page = fs::read_to_string(package.path().join("golden-report.html")).unwrap();
    assert_says(&page, "only the picture differs, from tick 60");
    assert_says(&page, "tick 2 of the sound is the first that differs");
    assert_says(&page, "Ticks that differ: 2 of 5 (2–3)");
    assert_says(&page, "<code>celblit golden accept walk.wav</code>");

    expect(&package, "golden accept", 0, "accepted tests/replays/walk.replay");
    cargo_test(&package, "art").unwrap();
    let accepted = fs::read_to_string(package.path().join(REPLAY)).unwrap();
    assert_eq!(accepted, record(&package, "art", 20));
    assert_eq!(files_in(package.path().join("tests/replays")), ["walk.replay"]);
}

#[test]
fn new_physics_is_told_from_new_art_and_can_be_rejected() {
    let package = package();
    let recorded = fs::read(package.path().join(REPLAY)).unwrap();
    assert_says(&cargo_test(&package, "physics").unwrap_err(), "walk.replay: the game departs at tick 83");
    expect(&package, "golden report", 0, "walk.replay: the game departs at tick 83");
    cargo_test(&package, "").unwrap();
    expect(&package, "golden accept", 0, "nothing is pending");

    assert_says(&golden_test(&package, "art and physics").1, "walk.replay: the game departs at tick 83");
    expect(&package, "golden reject walk", 0, "rejected tests/replays/walk.replay");
    assert_eq!(files_in(package.path().join("tests/goldens")), ["steps", "walk.png", "walk.wav"]);
    assert_eq!(fs::read(package.path().join(REPLAY)).unwrap(), recorded);

    expect(&package, "golden reject steps", 0, "rejected");
    assert_says(&golden_test(&package, "physics").1, "tick 83\n1 change is pending");
    expect(&package, "golden accept walk.replay", 0, "accepted");
    cargo_test(&package, "physics").unwrap();
}

#[test]
fn old_checksums_never_replace_a_newer_replay() {
    let package = package();
    golden_test(&package, "physics");
    let commented = fs::read_to_string(package.path().join(REPLAY)).unwrap() + "# a note\n";
    for newer in [record(&package, "", 30), commented] {
        fs::write(package.path().join(REPLAY), &newer).unwrap();
        expect(&package, "golden accept", 2, "differs from this in more than its checksums; reject it");
        assert_eq!(fs::read_to_string(package.path().join(REPLAY)).unwrap(), newer);
    }
}

#[test]
fn a_replay_that_windows_has_saved_is_accepted_with_its_comments() {
    let package = package();
    let as_edited = |text: String| text.replace("\n", " # é\r\n");
    let utf16 = format!("\u{feff}{}", as_edited(record(&package, "", 20)));
    fs::write(package.path().join(REPLAY), Vec::from_iter(utf16.encode_utf16().flat_map(u16::to_le_bytes))).unwrap();
    golden_test(&package, "physics");
    expect(&package, "golden accept", 0, "accepted");
    let accepted = fs::read_to_string(package.path().join(REPLAY)).unwrap();
    assert!(accepted.lines().eq(as_edited(record(&package, "physics", 20)).lines()), "{accepted}");
}

#[test]
fn other_failures_and_other_folders_are_told() {
    let package = package();
    assert_eq!(golden_test(&package, "broken"), (2, "nothing is pending\n".into()));
    let (code, text) = golden_test(&package, "elsewhere");
    assert_eq!(code, 1);
    ["celblit golden accept --dir '", "my pictures'\n"].into_iter().for_each(|part| assert_says(&text, part));
    expect(&package, "golden test -- no-such-program", 2, "no-such-program: cannot be run");
}
