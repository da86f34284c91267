//! What depends on environment variables is tested in a second process, which runs `project` in an empty package.

use super::support::*;
use celblit::golden::Tolerance;
use celblit::prelude::*;
use celblit::{InputEvent, Runner};
use std::fs;
use std::path::Path;
use std::process::Command;
use tempfile::tempdir;

#[test]
#[ignore = "other tests run this, in a package of their own"]
fn project() -> Result<(), Error> {
    match std::env::var("PROJECT_TEST").as_deref() {
        Ok("still") => assert_golden!(&picture(&["rb"]), "flag"),
        Ok("lenient") => assert_golden!(&picture(&["rw"]), String::from("flag"), Tolerance::EXACT.with_pixels(1)),
        Ok(art @ ("red" | "blue")) => {
            let mut test = Harness::replay("walk.replay", Block::new)?;
            test.game_mut().color = if art == "red" { RED } else { BLUE };
            assert_golden_run!(test, "walk", |test| test.play());
        }
        _ => {}
    }
    Ok(())
}

/// Adds the program and arguments that run `project` to a command that starts another.
#[cfg(feature = "cli")]
pub fn append_project(command: &mut Command, package: &Path, test: &str) {
    prepare(command.arg(std::env::current_exe().unwrap()), package, test);
}

fn prepare<'a>(command: &'a mut Command, package: &Path, test: &str) -> &'a mut Command {
    as_package(command, package, "golden::environment::project").env("PROJECT_TEST", test)
}

fn run(package: impl AsRef<Path>, test: &str, bless: Option<&str>) -> Result<String, String> {
    verdict(prepare(&mut this_program(), package.as_ref(), test).envs(bless.map(|value| ("CELBLIT_BLESS", value))))
}

#[test]
fn a_missing_golden_fails_until_it_is_blessed() {
    let package = tempdir().unwrap();
    let goldens = package.path().join("tests/goldens");
    for bless in [None, Some("0"), Some("")] {
        let message = run(&package, "still", bless).unwrap_err();
        assert_says(&message, "CELBLIT_BLESS=1 cargo test -- --exact golden::environment::project");
        assert_says(&message, "celblit golden accept flag");
        assert_says(&message, "environment.rs:");
        assert_eq!(files_in(&goldens), ["flag.new.png"]);
    }
    assert_says(&run(&package, "still", Some("1")).unwrap(), "blessed golden \"flag\"");
    assert_eq!(files_in(&goldens), ["flag.png"]);
    assert!(!run(&package, "still", Some("1")).unwrap().contains("blessed"));
    run(&package, "lenient", None).unwrap();
}

#[test]
fn other_values_of_the_variable_are_refused() {
    let package = tempdir().unwrap();
    for value in ["true", "no", "2", "1 "] {
        assert_says(&run(&package, "still", Some(value)).unwrap_err(), &format!("CELBLIT_BLESS is {value:?}"));
    }
    assert_eq!(files_in(&package), [""; 0]);
}

#[test]
fn new_art_fails_the_golden_then_the_checksums_and_blessing_refreshes_both() {
    let package = tempdir().unwrap();
    let replay = package.path().join("walk.replay");
    let record = |color| {
        let mut runner = Runner::new(Setup::default(), Block::new).unwrap();
        runner.game_mut().color = color;
        runner.record(&replay).unwrap();
        runner.push(InputEvent::Down(Key::Right.into()));
        (0..20).for_each(|_| runner.step().unwrap());
        runner.push(InputEvent::Up(Key::Right.into()));
        (0..110).for_each(|_| runner.step().unwrap());
        runner.finish().unwrap();
        fs::read_to_string(&replay).unwrap()
    };
    let (in_blue, in_red) = (record(BLUE), record(RED));
    run(&package, "red", Some("1")).unwrap();
    run(&package, "red", None).unwrap();

    assert_says(&run(&package, "blue", None).unwrap_err(), "tick 1 is the first that differs");
    let goldens = package.path().join("tests/goldens");
    fs::rename(goldens.join("walk.new.png"), goldens.join("walk.png")).unwrap();
    assert_says(
        &run(&package, "blue", None).unwrap_err(),
        "walk.replay: the picture departs from its checksum on tick 60",
    );
    assert_eq!(fs::read_to_string(&replay).unwrap(), in_red);

    run(&package, "blue", Some("1")).unwrap();
    assert_eq!(fs::read_to_string(&replay).unwrap(), in_blue);
    assert_eq!(files_in(&package), ["tests", "walk.replay"]);
    run(&package, "blue", None).unwrap();
}
