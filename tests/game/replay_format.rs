use crate::recording::play;
use crate::{Doodle, Listener, assert_says, steps};
use celblit::prelude::*;
use celblit::{ErrorKind, Replay, Runner};

const WRITTEN: &str = r##"# Walks right, then signs.
celblit replay 1
seed 7
size 48x32
saved name "Zoë"

2 down Right   # sets off
4 up right
5 text "é \"#\u{41}"
5 mouse 10 20
6 down MouseLeft
7 wheel -1 2
8 focus lost
9 focus gained
9 mouse outside
10 down Left"##;

fn load(bytes: &[u8]) -> Result<Replay, Error> {
    Replay::load_from(&Assets::embedded([("bug.replay", bytes.to_vec())]), "bug.replay")
}

#[test]
fn every_line_means_what_it_says() {
    let mut runner = Runner::new(Setup::default().with_replay(WRITTEN.parse().unwrap()), |setup| {
        assert_eq!((setup.seed(), setup.size()), (7, Size::new(48, 32)));
        assert_eq!(setup.saved().get("name"), Some("Zoë".to_owned()));
        Ok(Listener::default())
    })
    .unwrap();
    steps(&mut runner, 9);
    assert!(runner.is_replaying());
    steps(&mut runner, 1);
    assert!(!runner.is_replaying() && runner.is_running());
    let on = |tick: usize| &runner.game().0[tick - 1];
    assert_eq!([1, 2, 3, 4, 10].map(|tick| on(tick).axis().x), [0.0, 1.0, 1.0, 0.0, -1.0]);
    assert_eq!((on(5).typed(), on(5).mouse(), on(9).mouse()), ("é \"#A", Some(Point::new(10, 20)), None));
    assert!(on(6).pressed(MouseButton::Left) && on(8).released(MouseButton::Left));
    assert_eq!((on(7).wheel(), on(8).focused(), on(9).focused()), (Point::new(-1, 2), false, true));
}

#[test]
fn a_replay_as_editors_save_it_plays_the_same() {
    let history = |bytes: &[u8]| play(load(bytes).unwrap(), Doodle::new).game().history.clone();
    let windows = format!("\u{feff}{}\r\n", WRITTEN.replace('\n', "\r\n"));
    for saved in [
        windows.clone().into_bytes(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        WRITTEN.chars().map(|c| c as u8).collect(),
        WRITTEN.replace('\n', " \n\t").replace("down ", "DOWN\u{a0}").into_bytes(),
    ] {
        assert_eq!(history(&saved), history(WRITTEN.as_bytes()));
    }
}

#[test]
fn a_damaged_line_is_named_by_its_number() {
    for (lines, complaint) in [
        ("\n5 down Rihgt", "\"Rihgt\" is not a key"),
        ("\n5 jump", "down, up, text"),
        ("\n5", "is not an action"),
        ("\n5 mouse 10", "write mouse X Y"),
        ("\n5 mouse 1.5 2", "\"1.5\""),
        ("\n-5 down A", "is not a tick"),
        ("\n99999999999999999999 end", "is not a tick"),
        ("\n0 down A", "tick 1"),
        ("\n5 text \"open", "not closed"),
        ("\n5 text \"\\n\"", "down Enter"),
        ("\n5 frame md5 00000000", "crc32"),
        ("\n5 frame crc32 123", "eight hexadecimal"),
        ("\nsize 0x360", "640x360"),
        ("\ndown A", "12 down Left"),
        ("9 down A\n5 up A", "tick 5 comes after tick 9"),
        ("9 down A\nseed 1", "move it up"),
        ("seed 1\nseed 2", "twice"),
        ("9 end\n9 down A", "after the end"),
        ("recorded\n5 dow\n", "\"dow\""),
    ] {
        let error = load(format!("celblit replay 1\n{lines}").as_bytes()).unwrap_err();
        assert_says(&error, &["bug.replay: line 3: ", complaint]);
    }
}

#[test]
fn other_files_and_newer_versions_are_refused_by_name() {
    let newer = load(b"celblit replay 3\n5 wand 1 wave\n").unwrap_err();
    assert_eq!(newer.kind(), ErrorKind::Unsupported);
    assert_says(&newer, &["version 3", "newer celblit"]);
    assert_says(&load(b"").unwrap_err(), &["empty"]);
    for other in [&b"5 down A\n"[..], b"\x89PNG\r\n\x1a\n", b"\"a\\q"] {
        assert_says(&load(other).unwrap_err(), &["not a replay", "celblit replay 1"]);
    }
}

#[test]
fn a_replay_of_another_screen_is_refused() {
    let setup = Setup::default().with_replay(load(b"celblit replay 1\nsize 640x360").unwrap());
    assert_says(&Runner::new(setup, Doodle::new).unwrap_err(), &["bug.replay", "640x360", "48x32"]);
}

#[test]
fn no_mutation_panics() {
    let mut rng = Rng::new(1);
    for _ in 0..3000 {
        let mut bytes = WRITTEN.as_bytes().to_vec();
        for _ in 0..rng.range(1..4) {
            let at = rng.range(0..bytes.len());
            match rng.range(0..3) {
                0 => bytes[at] = rng.next_u32() as u8,
                1 => drop(bytes.remove(at)),
                _ => bytes.insert(at, *rng.pick(b"9\"\\#\n-x ").unwrap()),
            }
        }
        match load(&bytes).and_then(|replay| Runner::new(Setup::default().with_replay(replay), Doodle::new)) {
            Ok(mut runner) => steps(&mut runner, 12),
            Err(error) => assert_says(&error, &["bug.replay"]),
        }
    }
}
