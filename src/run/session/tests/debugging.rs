//! `--from` and `--debug`.

use super::*;
use crate::game::Replay;
use crate::geometry::Point;
use std::fs;

/// A folder with the replay `r`, in which the walker goes right on each of 100 ticks.
fn with_replay() -> tempfile::TempDir {
    let folder = folder();
    fs::write(folder.path().join("r"), "celblit replay 1\n1 down Right\n100 end").unwrap();
    folder
}

/// Clicks the timeline, whose 100 pixels start 4 from the left.
fn scrub(test: &mut Test, percent: i32) {
    test.host.events.push(InputEvent::Mouse(Some(Point::new(4 + percent, 55))));
    test.tap(MouseButton::Left);
}

#[test]
fn a_replay_opens_at_a_tick_and_captures_from_there() {
    let folder = with_replay();
    let mut test = Test::new(&folder, "--replay @/r --from 70 --ticks 74 --capture @/a.apng");
    assert_eq!((test.host.presented, test.host.picture[70]), (1, Color::WHITE));
    assert!(!test.turns(4));
    test.session.finish().unwrap();
    assert_eq!(Sheet::load(folder.path().join("a.apng")).unwrap().len(), 5);
}

#[test]
fn time_can_be_paused_stepped_slowed_and_hurried() {
    let mut test = Test::new(&folder(), "--debug");
    let mut ticks_in_16_turns = |key| {
        let before = test.tick();
        test.tap(key);
        test.turns(15);
        test.tick() - before
    };
    let keys = [Key::F5, Key::F7, Key::F5, Key::F2, Key::F2, Key::F3, Key::F3, Key::F3, Key::F3];
    assert_eq!(keys.map(&mut ticks_in_16_turns), [0, 1, 16, 8, 4, 8, 16, 32, 64]);
    assert_eq!(test.game().pressed, []);
}

#[test]
fn going_back_gives_each_tick_as_it_was() {
    let mut test = Test::new(&folder(), "--debug");
    test.tap(Key::F1);
    let mut rng = Rng::new(3);
    let mut seen = vec![(0, 0), (0, test.game().luck)];
    // This is long enough for the snapshots to be thinned out.
    for _ in 0..4000 {
        let key = *rng.pick(&[Key::Left, Key::Right]).unwrap();
        if rng.chance(0.3) {
            test.press(key)
        } else {
            test.release(key)
        }
        test.host.minimised = true;
        test.turns(1);
        seen.push((test.game().x, test.game().luck));
    }
    for _ in 0..50 {
        test.session.runner.seek(rng.range(0..=4001_u32).into());
        assert_eq!((test.game().x, test.game().luck), seen[test.tick() as usize]);
    }
    test.session.runner.seek(4001);
    test.press(Key::F6);
    test.turns(20);
    assert_eq!((test.tick(), test.game().luck), (3998, seen[3998].1));
    test.tap(Key::F6);
    test.release(Key::F6);
    test.press(Key::F5);
    test.turns(9);
    assert_eq!(test.tick(), 4001, "it pauses on coming back to the present");
}

#[test]
fn the_timeline_scrubs_a_replay_both_ways_and_its_clicks_are_not_the_games() {
    let mut test = Test::new(&with_replay(), "--replay @/r --debug");
    for percent in [80, 7, 100, 0, 100] {
        scrub(&mut test, percent);
        test.turns(3);
        assert_eq!(test.game().x, percent);
    }
    test.tap(Key::F7);
    assert_eq!((test.tick(), &test.game().pressed[..]), (101, &[Key::Right.into()][..]));
}

#[test]
fn taking_over_records_a_branch_and_leaves_the_first_recording_whole() {
    let folder = with_replay();
    let mut test = Test::new(&folder, "--replay @/r --debug --from 90 --record @/first");
    scrub(&mut test, 70);
    test.tap(Key::F4);
    test.press(Key::Left);
    test.tap(Key::F5);
    test.turns(59);
    assert_eq!((test.tick(), test.game().x), (130, 10));
    test.close().unwrap();
    for (file, ticks, x) in [("walker-branch-1.replay", 131, 9), ("first", 90, 90)] {
        assert_eq!(Replay::load(folder.path().join(file)).unwrap().ticks(), ticks);
        let played = Test::new(&folder, &format!("--replay @/{file} --verify --from {ticks}"));
        assert_eq!(played.session.runner.departures().summary(), None);
        assert_eq!((played.game().x, played.session.finish()), (x, Ok(())));
    }
}

#[test]
fn the_overlay_is_shown_and_reaches_no_file() {
    let run = |flags: &str| {
        let folder = with_replay();
        let files = "--replay @/r --ticks 61 --record @/c --capture @/a.apng --screenshot @/b.png";
        let mut test = Test::new(&folder, &format!("{files} {flags}"));
        assert!(!test.turns(61));
        test.session.finish().unwrap();
        (test.host.picture, ["c", "a.apng", "b.png"].map(|name| fs::read(folder.path().join(name)).unwrap()))
    };
    let (plain, debugged) = (run(""), run("--debug"));
    assert!(plain.0 != debugged.0 && plain.1 == debugged.1);
}

#[test]
fn a_game_that_failed_can_be_gone_back_in_and_still_fails() {
    let mut test = Test::new(&folder(), "--debug");
    test.turns(5);
    test.tap(Key::X);
    assert!(test.turns(5));
    test.tap(Key::F6);
    assert_eq!((test.tick(), test.session.runner.is_running()), (5, true));
    assert_eq!(test.close().unwrap_err().to_string(), "tripped");
}

#[test]
fn closing_in_the_past_closes_the_game_in_the_present() {
    let mut test = Test::new(&folder(), "--debug");
    test.turns(50);
    scrub(&mut test, 10);
    test.host.events.push(InputEvent::Close);
    assert!(!test.turns(1));
    assert_eq!((test.tick(), test.host.stored), (51, vec![set("closed", "true")]));
}

#[test]
#[cfg(feature = "sound")]
fn going_back_goes_back_in_the_sound() {
    let mut test = Test::new(&folder(), "--debug");
    test.turns(13);
    test.tap(Key::B);
    test.turns(9);
    let second_tick_of_the_beep = test.host.samples[800..1600].to_vec();
    assert_eq!(second_tick_of_the_beep[0], [801; 2]);
    (0..9).for_each(|_| test.tap(Key::F6));
    test.host.samples.clear();
    test.tap(Key::F7);
    assert_eq!(test.host.samples, second_tick_of_the_beep);
}
