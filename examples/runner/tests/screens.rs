//! The title, the pause, the game's end and the record.

use super::{DuskRunner, Screen, Test, play_well, running};
use celblit::prelude::*;
use celblit::{InputEvent, SavedData};

fn record(test: &Test) -> (Option<u32>, Option<String>) {
    (test.saved().get("best"), test.saved().get("name"))
}

fn with_record(best: &str) -> Setup {
    let mut saved = SavedData::default();
    saved.set("best", best);
    saved.set("name", "ADA");
    Setup::default().with_saved(saved)
}

fn wait_for(test: &mut Test, screen: Screen) {
    test.wait_until(600, |game| game.screen == screen);
}

#[test]
fn the_replay_runs_pauses_crashes_signs_and_starts_again() -> Result<(), Error> {
    let mut test = Harness::replay("tests/replays/runner.replay", DuskRunner::new)?;
    let shots = [
        (90, Screen::Title, "title"),
        (560, Screen::Paused, "paused"),
        (905, Screen::Running, "pigeons"),
        (1108, Screen::Crashed, "crash"),
        (1245, Screen::Naming, "naming"),
        (1300, Screen::GameOver, "game_over"),
    ];
    for (tick, screen, name) in shots {
        test.wait(tick - test.ticks());
        assert_eq!(test.game().screen, screen);
        assert_golden!(test.frame(), format!("runner/{name}"));
    }
    // 220 metres, and 46 coins of 5 points.
    let signed = (Some(450), Some("ZOË".into()));
    assert_eq!((test.game().run.meters(), test.game().run.coins), (220, 46));
    assert_eq!(record(&test), signed);

    wait_for(&mut test, Screen::Running);
    assert_eq!(test.game().run.score(), 0);
    test.play();
    assert_eq!((test.game().screen, record(&test)), (Screen::Title, signed));
    Ok(())
}

#[test]
fn a_pause_changes_nothing() {
    let [mut paused, mut straight] = [(); 2].map(|_| running(Setup::default()));
    paused.wait(40);
    paused.tap(Key::P);
    paused.wait(100);
    paused.tap(Key::Escape);
    straight.wait(41);
    for test in [&mut paused, &mut straight] {
        play_well(test, 100);
    }
    assert!(paused.frame().pixels() == straight.frame().pixels());
}

#[test]
fn losing_the_keyboard_pauses() {
    let mut test = running(Setup::default());
    test.push(InputEvent::Focus(false));
    test.wait(600);
    assert_eq!(test.game().screen, Screen::Paused);
}

#[test]
fn a_tap_jumps_lower_than_a_hold() {
    let height = |ticks| {
        let mut test = running(Setup::default());
        let roof = test.game().run.hero.feet().y;
        test.hold(Key::Up, ticks);
        test.wait_until(30, |game| game.run.hero.action() == crate::runner::game::hero::Action::Fall);
        roof - test.game().run.hero.feet().y
    };
    // The falls begin at 4.25 + 3.625 + … + 0.5 − 0.125 = 16.5, and at 4.25 + 4 + … + 0.25 = 38.25.
    assert_eq!([height(1), height(17)], [16, 38]);
}

#[test]
fn a_record_is_saved_before_its_name_and_the_name_is_tidied() {
    let mut test = running(with_record("3"));
    wait_for(&mut test, Screen::Crashed);
    let score = test.game().run.score();
    assert_eq!(record(&test), (Some(score), Some("???".into())));

    test.type_text("www");
    wait_for(&mut test, Screen::Naming);
    test.type_text(" straße-語 12345");
    test.wait(1);
    test.tap(Key::Enter);
    assert_eq!((test.game().screen, record(&test)), (Screen::GameOver, (Some(score), Some("STRASSE1".into()))));
}

#[test]
fn a_lesser_score_leaves_the_record_and_a_damaged_record_counts_as_none() {
    let mut test = running(with_record("9000"));
    wait_for(&mut test, Screen::GameOver);
    assert_eq!(record(&test), (Some(9000), Some("ADA".into())));

    wait_for(&mut running(with_record("lots")), Screen::Naming);
}
