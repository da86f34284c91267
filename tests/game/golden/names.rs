//! Two tests that use one golden. Blessing is asked for by the environment, so they run in a second process.

use super::support::*;
use celblit::golden::Tolerance;
use celblit::prelude::*;
use std::path::Path;
use tempfile::tempdir;

/// Checks what the variable says: a name, and a row of pixels or the colour of a run.
fn check(variable: &str) {
    let Ok(wish) = std::env::var(variable) else { return };
    match wish.split(' ').collect::<Vec<_>>()[..] {
        [name, "run", row] => {
            let mut test = Harness::new(Block::new).unwrap();
            test.game_mut().color = picture(&[row]).pixels()[0];
            assert_golden_run!(test, name, |test| test.wait(9));
        }
        [name, "near", row] => assert_golden!(&picture(&[row]), name, Tolerance::EXACT.with_pixels(1)),
        [name, row] => assert_golden!(&picture(&[row]), name),
        _ => panic!("{wish:?} is not a wish"),
    }
}

#[test]
#[ignore = "other tests run this, in a package of their own"]
fn project_first() {
    check("FIRST");
}

#[test]
#[ignore = "other tests run this, in a package of their own"]
fn project_second() {
    check("SECOND");
}

/// Runs one or both of those in one process. Processes with the same `run` are those of one nextest run.
fn run(package: &Path, run: &str, bless: &str, wishes: &[(&str, &str)]) -> Result<String, String> {
    let mut command = this_program();
    as_package(&mut command, package, "golden::names::project_").arg("--test-threads=1");
    verdict(command.env("NEXTEST_RUN_ID", run).env("CELBLIT_BLESS", bless).envs(wishes.iter().copied()))
}

#[track_caller]
fn assert_names_both(outcome: Result<String, String>) -> String {
    let output = outcome.unwrap_err();
    let error = output.lines().find(|line| line.contains("`golden::names::")).expect(&output);
    ["`golden::names::project_first`", "`golden::names::project_second`"]
        .into_iter()
        .for_each(|test| assert_says(error, test));
    error.into()
}

#[test]
fn blessing_different_things_under_one_name_is_an_error_and_keeps_the_first() {
    for [first, second] in [["menu r", "menu b"], ["menu run r", "menu run b"], ["menu r", "menu run r"]] {
        let package = tempdir().unwrap();
        // The second round starts with a golden that the first test passes.
        for round in ["1", "2"] {
            let error = assert_names_both(run(package.path(), round, "1", &[("FIRST", first), ("SECOND", second)]));
            assert_says(&error, "use the golden \"menu\" for different things");
            run(package.path(), round, "0", &[("FIRST", first)]).unwrap();
        }
        assert_names_both(run(package.path(), "3", "0", &[("FIRST", first), ("SECOND", second)]));
    }
}

#[test]
fn the_processes_of_one_run_know_of_each_other_and_of_no_earlier_run() {
    let package = tempdir().unwrap();
    run(package.path(), "1", "1", &[("FIRST", "menu r")]).unwrap();
    assert_names_both(run(package.path(), "1", "1", &[("SECOND", "menu b")]));
    run(package.path(), "2", "1", &[("SECOND", "menu b")]).unwrap();
}

#[cfg(unix)]
#[test]
fn cargos_test_programs_are_one_run() {
    let package = tempdir().unwrap();
    let bless = |variable, wish| {
        let mut command = this_program();
        as_package(&mut command, package.path(), "golden::names::project_").env_remove("NEXTEST_RUN_ID");
        verdict(command.env("CARGO", "cargo").env("CELBLIT_BLESS", "1").env(variable, wish))
    };
    bless("FIRST", "menu r").unwrap();
    assert_names_both(bless("SECOND", "menu b"));
}

#[test]
fn names_that_differ_only_in_case_are_one_golden() {
    let package = tempdir().unwrap();
    let error = assert_names_both(run(package.path(), "1", "1", &[("FIRST", "Menus/a r"), ("SECOND", "menus/A b")]));
    ["\"Menus/a\"", "\"menus/A\""].into_iter().for_each(|name| assert_says(&error, name));
    let goldens = package.path().join("tests/goldens");
    if !goldens.join("menus").exists() {
        let error = run(package.path(), "2", "1", &[("SECOND", "menus/A b")]).unwrap_err();
        assert_says(&error, "Menus/a.png: the golden \"menus/A\" would be the same file as this one");
        assert!(!goldens.join("menus/A.png").exists());
    }
}

#[test]
fn tests_that_agree_may_share_a_golden() {
    for [first, second] in [["menu rb", "menu rb"], ["menu run r", "menu run r"], ["menu rb", "menu near rw"]] {
        let package = tempdir().unwrap();
        for (round, bless) in [("1", "1"), ("2", "1"), ("3", "0")] {
            run(package.path(), round, bless, &[("FIRST", first), ("SECOND", second)]).unwrap();
        }
    }
}

#[test]
fn a_test_that_blesses_by_itself_may_change_its_mind_but_not_anothers() {
    let folder = tempdir().unwrap();
    ["r", "b"].into_iter().for_each(|row| blessed(&folder, "menu").assert(&picture(&[row])));
    let message = std::thread::scope(|scope| {
        let rival = || failure(|| blessed(&folder, "menu").assert(&picture(&["w"])));
        std::thread::Builder::new().name("rival".into()).spawn_scoped(scope, rival).unwrap().join().unwrap()
    });
    ["`rival`", "may_change_its_mind"].into_iter().for_each(|test| assert_says(&message, test));
}
