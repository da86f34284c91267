//! Pacing, saving, recording and shutdown.

use super::*;
use crate::game::{Pad, PadButton, PadEvent};
use std::fs;

#[test]
fn ten_seconds_are_600_ticks_at_any_refresh_rate() {
    for hertz in [24, 30, 50, 60, 75, 144, 240] {
        let mut test = Test::new(&folder(), "");
        assert_eq!((test.tick(), test.host.presented), (0, 1));
        for _ in 0..10 * hertz {
            test.release(Key::Q);
            test.turn_after(Duration::from_secs(1) / hertz + Duration::from_nanos(1));
        }
        assert_eq!(test.tick(), 600, "at {hertz} Hz");
        assert_eq!(test.game().draws.get(), 1 + 10 * hertz.min(60));
    }
}

#[test]
fn a_loop_that_sleeps_as_it_is_told_wakes_once_a_tick() {
    let mut test = Test::new(&folder(), "--ticks 120");
    let (start, mut sleep) = (test.host.now, FRAME);
    // Every sleep runs a millisecond over.
    while let Some(next) = test.turn_after(sleep + Duration::from_millis(1)) {
        sleep = next;
        test.release(Key::Q);
    }
    assert_eq!((test.tick(), test.host.presented, (test.host.now - start).as_millis()), (120, 121, 2001));
}

#[test]
fn a_stall_is_not_made_up_for() {
    let mut test = Test::new(&folder(), "");
    test.turn_after(Duration::from_secs(3600));
    test.turns(1);
    assert_eq!(test.tick(), 5 + 1);
}

#[test]
fn a_minimised_game_updates_and_draws_nothing() {
    let mut test = Test::new(&folder(), "");
    test.host.minimised = true;
    test.press(Key::Right);
    test.turns(30);
    assert_eq!((test.game().x, test.game().draws.get(), test.host.presented), (30, 1, 1));
    test.host.minimised = false;
    test.turns(1);
    assert_eq!(test.host.picture[31], Color::WHITE);
}

#[test]
fn an_idle_game_is_drawn_on_every_third_tick_until_it_is_touched() {
    let mut test = Test::new(&folder(), "");
    test.turns(60 + 30);
    assert_eq!((test.tick(), test.game().draws.get()), (90, 1 + 60 + 10));
    test.press(Key::Right);
    for x in 1..=4 {
        test.turns(1);
        assert_eq!(test.host.picture[x], Color::WHITE);
    }
}

#[test]
fn only_changes_are_stored_and_closing_stores_the_last() {
    let mut test = Test::new(&folder(), "");
    test.tap(Key::S);
    test.tap(Key::S);
    test.tap(Key::Right);
    test.tap(Key::S);
    test.host.events.push(InputEvent::Close);
    assert!(!test.turns(1));
    assert_eq!(test.host.stored, [set("x", "0"), set("x", "1"), set("closed", "true")]);
}

#[test]
fn a_lost_display_closes_the_game_and_completes_its_files() {
    let folder = folder();
    let mut test = Test::new(&folder, "--capture @/a.apng --screenshot @/b.png --record @/c");
    test.press(Key::Right);
    test.turns(9);
    test.host.display_is_gone = true;
    assert!(!test.turns(1));
    assert_eq!(test.host.stored, [set("closed", "true")]);
    assert_eq!(test.session.finish().unwrap_err().to_string(), "the display is gone");
    assert_eq!(Sheet::load(folder.path().join("a.apng")).unwrap().len(), 10);
    assert_eq!(Image::load(folder.path().join("b.png")).unwrap().pixel((10, 0)), Some(Color::WHITE));
    let mut replay = Test::new(&folder, "--replay @/c --verify");
    assert!(replay.turns(9) && !replay.turns(1));
    assert_eq!((replay.game().x, replay.session.finish()), (10, Ok(())));
}

#[test]
fn the_player_takes_over_from_a_replay_with_nothing_held() {
    let folder = folder();
    fs::write(folder.path().join("r"), "celblit replay 2\n1 down Right\n1 pad 1 left stick 999 0\n5 end").unwrap();
    let mut test = Test::new(&folder, "--replay @/r");
    test.host.events.push(InputEvent::Pad(Pad::Second, PadEvent::Plugged));
    test.press(Key::Left);
    test.turns(9);
    assert_eq!(test.game().x, 5);
    assert_eq!(Pad::ALL.map(|pad| test.session.runner.input().pad(pad).is_plugged()), [false, true, false, false]);
    test.tap(Key::A);
    assert_eq!(test.game().x, 4);
}

#[test]
fn a_pad_is_not_heard_while_another_window_has_the_keyboard() {
    let mut test = Test::new(&folder(), "");
    for focused in [false, true] {
        test.host.events.push(InputEvent::Focus(focused));
        test.host.events.push(InputEvent::Pad(Pad::First, PadEvent::Down(PadButton::Right)));
        test.turns(3);
    }
    assert_eq!(test.game().x, 3);
}

#[test]
fn the_game_sets_the_title_and_full_screen_and_may_give_the_player_keys_for_it() {
    for has_keys in [false, true] {
        let config = if has_keys { Config::new("").with_fullscreen_keys() } else { Config::new("") };
        let mut test = Test::start(config, &folder(), "");
        test.tap(Key::F);
        assert!(test.host.fullscreen);
        test.tap(Key::F11);
        assert_eq!(test.host.fullscreen, !has_keys);
        test.press(Key::RightAlt);
        test.tap(Key::Enter);
        test.release(Key::RightAlt);
        test.tap(Key::Enter);
        assert!(test.host.fullscreen);
        assert_eq!(test.game().pressed.len(), if has_keys { 3 } else { 5 });
        test.tap(Key::Right);
        assert_eq!(test.host.titles, ["Walker at 0", "Walker at 1"]);
    }
}

#[test]
#[cfg(feature = "sound")]
fn the_host_is_given_every_tick_from_the_first_sound_as_is_a_capture_unless_muted() {
    let folder = folder();
    for (flags, heard) in [("--capture @/a.wav", 4 * 800), ("--capture @/a.wav --mute", 0)] {
        let mut test = Test::new(&folder, flags);
        test.turns(2);
        test.tap(Key::B);
        test.turn_after(3 * FRAME);
        let expected = (1..=2000).chain([0; 1200]).map(|sample| [sample; 2]);
        assert!(test.host.samples.iter().copied().eq(expected.clone().take(heard)));
        test.session.finish().unwrap();
        let captured = crate::Sound::load(folder.path().join("a.wav")).unwrap().to_samples();
        assert!(captured.iter().copied().eq([0; 2 * 1600].into_iter().chain(expected.flatten())));
    }
}
