//! Gamepads, and actions that a player can rebind.

use crate::{Listener, assert_says, listener, steps};
use celblit::prelude::*;
use celblit::{Binding, Button, InputEvent, Pad, PadButton, PadEvent, Replay, Runner, SavedData};
use std::fs;

/// The input of a tick on which the first pad does this.
fn after(runner: &mut Runner<Listener>, events: &[PadEvent]) -> Input {
    events.iter().for_each(|&event| runner.push(InputEvent::Pad(Pad::First, event)));
    steps(runner, 1);
    runner.game().0.last().unwrap().clone()
}

fn stick(x: i32, y: i32) -> PadEvent {
    PadEvent::LeftStick(Point::new(x, y))
}

#[test]
fn unplugging_releases_once_and_rests_the_sticks() {
    let mut runner = listener();
    let held = [PadEvent::Down(PadButton::South), stick(0, -1000), PadEvent::RightTrigger(1000)];
    let input = after(&mut runner, &held);
    assert!(input.pressed((Key::Space, PadButton::South)) && input.pad(Pad::First).is_plugged());
    assert_eq!((input.axis(), input.pad(Pad::First).right_trigger()), (Vec2::new(0.0, -1.0), 1.0));
    let input = after(&mut runner, &[PadEvent::Unplugged]);
    let pad = input.pad(Pad::First);
    assert!([PadButton::South, PadButton::LeftStickUp, PadButton::RightTrigger].iter().all(|&b| pad.released(b)));
    assert_eq!((pad.is_plugged(), pad.left_stick(), pad.right_trigger()), (false, Vec2::ZERO, 0.0));
    assert!(!after(&mut runner, &[]).released(PadButton::South));
}

#[test]
fn the_dead_zone_is_round_and_full_tilt_is_one() {
    let mut runner = listener();
    let mut tilt = |x, y| after(&mut runner, &[stick(x, y)]).pad(Pad::First).left_stick();
    for [x, y] in [[1, 1], [1, -1], [-1, 1], [-1, -1]] {
        for [a, b] in [[30, 0], [0, 30], [200, 0], [120, 160]] {
            assert_eq!(tilt(x * a, y * b), Vec2::ZERO);
        }
        assert_ne!(tilt(x * 150, y * 150), Vec2::ZERO);
        for [a, b] in [[1000, 0], [0, 1000], [707, 707], [1000, 1000], [280, 960], [i32::MAX, 5]] {
            assert!((tilt(x * a, y * b).length() - 1.0).abs() < 1e-6);
        }
        // Half way from the dead zone's 200 to the full tilt's 950.
        assert_eq!(tilt(x * 345, y * 460), Vec2::new(x as f32 * 0.3, y as f32 * 0.4));
    }
}

#[test]
fn a_stick_that_shakes_at_the_threshold_presses_once() {
    let mut runner = listener();
    let presses = [490, 510, 490, 510, 440, 400, 510]
        .map(|x| after(&mut runner, &[stick(x, 0)]).pressed(PadButton::LeftStickRight));
    assert_eq!(presses, [false, true, false, false, false, false, true]);
}

#[test]
fn a_pad_hears_only_itself_and_the_input_hears_all() {
    let mut runner = listener();
    runner.push(InputEvent::Pad(Pad::Third, PadEvent::Down(PadButton::Left)));
    runner.push(InputEvent::Down(Key::Space.into()));
    let input = after(&mut runner, &[]);
    assert_eq!(Pad::ALL.map(|pad| input.pad(pad).held((Key::Space, PadButton::Left))), [false, false, true, false]);
    assert_eq!(input.presses().collect::<Vec<_>>(), [Key::Space.into(), PadButton::Left.into()]);
    assert_eq!(input.axis().x, -1.0);
    runner.push(InputEvent::Focus(false));
    assert!(after(&mut runner, &[]).released(PadButton::Left));
}

#[test]
fn two_taps_in_one_tick_show_on_two() {
    let mut runner = listener();
    let tap = [PadEvent::Down(PadButton::East), PadEvent::Up(PadButton::East)];
    let ticks = [after(&mut runner, &tap.repeat(2)), after(&mut runner, &[]), after(&mut runner, &[])];
    assert_eq!(ticks.map(|input| input.pressed(PadButton::East)), [true, true, false]);
}

#[test]
fn jitter_in_the_dead_zone_leaves_a_recording_at_version_1() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut runner = Runner::new(Setup::default(), |setup| {
        setup.set_size((1, 1));
        Ok(Listener::default())
    })
    .unwrap();
    runner.record(&file).unwrap();
    let mut rng = Rng::new(1);
    for _ in 0..3600 {
        after(
            &mut runner,
            &[stick(rng.range(-99..99), rng.range(-99..99)), PadEvent::LeftTrigger(rng.range(0..40) as u16)],
        );
    }
    runner.finish().unwrap();
    let text = fs::read_to_string(&file).unwrap();
    assert!(text.starts_with("celblit replay 1\n") && !text.contains("pad"), "{text}");
}

#[test]
fn whatever_the_pads_do_is_replayed() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut runner = listener();
    runner.record(&file).unwrap();
    let mut rng = Rng::new(2);
    for _ in 0..150 {
        for _ in 0..rng.range(0..6) {
            let button = *rng.pick(&[PadButton::South, PadButton::LeftTrigger, PadButton::RightStickUp]).unwrap();
            let (at, pull) = (Point::new(rng.range(-1000..=1000), rng.range(-1000..=1000)), rng.range(0..=1000) as u16);
            use PadEvent::*;
            let events = [
                Plugged,
                Unplugged,
                Down(button),
                Up(button),
                LeftStick(at),
                RightStick(at),
                LeftTrigger(pull),
                RightTrigger(pull),
            ];
            let event = InputEvent::Pad(*rng.pick(&[Pad::First, Pad::Fourth]).unwrap(), *rng.pick(&events).unwrap());
            runner.push(*rng.pick(&[event, event, event, InputEvent::Down(button.into())]).unwrap());
        }
        steps(&mut runner, 1);
    }
    runner.finish().unwrap();
    assert!(fs::read_to_string(&file).unwrap().starts_with("celblit replay 2\nrecorded\n"));
    let setup = Setup::default().with_replay(Replay::load(&file).unwrap());
    let mut replayed = Runner::new(setup, |_| Ok(Listener::default())).unwrap();
    steps(&mut replayed, 150);
    let seen = |input: &Input| {
        let pads = Pad::ALL.map(|pad| input.pad(pad));
        let axes = pads.map(|pad| (pad.left_stick(), pad.right_stick(), pad.left_trigger(), pad.right_trigger()));
        format!("{pads:?} {axes:?} {:?}", input.presses().collect::<Vec<_>>())
    };
    assert!(runner.game().0.iter().map(seen).eq(replayed.game().0.iter().map(seen)));
}

#[test]
fn a_wrong_pad_line_says_what_to_write() {
    let cases =
        [("pad 5 plugged", "from 1 to 4"), ("pad 1 down Space", "PadSouth"), ("pad 1 stick 0 0", "left stick X Y")];
    for (line, cure) in cases {
        assert_says(&format!("celblit replay 2\n1 {line}").parse::<Replay>().unwrap_err(), &["line 2", cure]);
    }
}

#[test]
fn rebinding_replaces_one_device_and_outlives_the_run() {
    let mut saved = SavedData::default();
    let new = |saved: &SavedData| Binding::new("jump", ([Key::Space, Key::Up], PadButton::South), saved);
    let mut jump = new(&saved);
    jump.rebind(PadButton::RightTrigger, &mut saved);
    let input = after(&mut listener(), &[PadEvent::RightTrigger(800)]);
    assert!(input.pressed(&jump) && !input.pressed(&new(&SavedData::default())));
    jump.rebind(MouseButton::Right, &mut saved);
    assert_eq!(new(&saved).buttons(), [Button::from(MouseButton::Right), PadButton::RightTrigger.into()]);
    jump.reset(&mut saved);
    assert_eq!((jump.buttons().len(), &saved), (3, &SavedData::default()));
    saved.set("binding jump", "NoSuchKey");
    assert_eq!(new(&saved), jump);
}
