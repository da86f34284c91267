//! Checksums of a game's state, and `--verify`.

use crate::{assert_says, steps};
use celblit::prelude::*;
use celblit::{Replay, Runner, StateChecksum, StateValue};
use std::fs;
use std::path::Path;

/// Falls, and lands on a floor that is not drawn.
#[derive(Clone, Copy)]
struct Stone {
    y: i32,
    floor: i32,
    color: Color,
}

const STONE: Stone = Stone { y: 0, floor: 500, color: Color::WHITE };

impl Game for Stone {
    fn update(&mut self, _: &mut Tick) {
        self.y = (self.y + 1).min(self.floor);
    }

    fn draw(&self, screen: &mut Framebuffer) {
        screen.set_pixel((0, self.y), self.color);
    }

    fn checksum_state(&self, state: &mut StateChecksum) {
        state.add(self.y);
    }
}

fn run(stone: Stone, file: &Path, flags: &str) -> Result<(), Error> {
    let words = flags.split(' ').map(|word| if word == "FILE" { file.as_os_str() } else { word.as_ref() });
    celblit::run(Config::new("Stone").with_args_from(words.chain(["--headless".as_ref()])), |_| Ok(stone))
}

#[test]
fn a_failure_tells_the_game_from_its_picture_to_the_tick() {
    let file = tempfile::NamedTempFile::new().unwrap();
    run(STONE, file.path(), "--record FILE --ticks 130").unwrap();
    assert!(fs::read_to_string(&file).unwrap().starts_with("celblit replay 2\n"));
    let verified = |stone| run(stone, file.path(), "--replay FILE --verify");
    verified(STONE).unwrap();
    let repainted = Stone { color: Color::hex(0xff0000), ..STONE };
    assert_says(&verified(repainted).unwrap_err(), &["only the picture differs", "tick 60"]);
    for (floor, tick) in [(0, 1), (59, 60), (60, 61), (86, 87), (129, 130)] {
        let error = verified(Stone { floor, ..repainted }).unwrap_err();
        assert_says(&error, &[&format!("the game departs at tick {tick};")]);
        assert_eq!(error.file(), Some(file.path()));
    }
    assert_says(&verified(Stone { y: 1, ..STONE }).unwrap_err(), &["departs at tick 0"]);
    assert_eq!(run(Stone { floor: 9, ..STONE }, file.path(), "--replay FILE"), Ok(()));
}

#[test]
fn a_runner_tells_both_departures() {
    let file = tempfile::NamedTempFile::new().unwrap();
    run(STONE, file.path(), "--record FILE --ticks 60").unwrap();
    let setup = Setup::default().with_replay(Replay::load(&file).unwrap());
    let mut runner = Runner::new(setup, |_| Ok(Stone { floor: 20, ..STONE })).unwrap();
    steps(&mut runner, 60);
    assert_eq!((runner.state_departure(), runner.departure()), (Some(21), Some(60)));
}

/// The four digits that a recording keeps of a value.
fn digits(value: impl StateValue) -> String {
    struct Holder<T>(T);
    impl<T: StateValue> Game for Holder<T> {
        fn update(&mut self, _: &mut Tick) {}
        fn draw(&self, _: &mut Framebuffer) {}
        fn checksum_state(&self, state: &mut StateChecksum) {
            state.add(&self.0);
        }
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut runner = Runner::new(Setup::default(), |_| Ok(Holder(value))).unwrap();
    runner.record(&file).unwrap();
    runner.finish().unwrap();
    fs::read_to_string(&file).unwrap().lines().find_map(|line| line.strip_prefix("0 state crc32 ")).unwrap().into()
}

/// The values are the low halves of what Python's `zlib.crc32` gives for the bytes that the manual describes.
#[test]
fn the_checksum_depends_on_values_and_not_on_the_machine() {
    assert_eq!([digits(7_u8), digits(7_usize), digits(7_i64), digits('\u{7}')], ["d670"; 4]);
    assert_eq!([digits(-2_i8), digits(-2_isize)], ["df82"; 2]);
    assert_eq!([digits(Vec2::new(1.5, -2.0)), digits((1.5_f64, -2.0_f32))], ["4a8b"; 2]);
    assert_eq!(digits(("é", Some(true), [3, 4], None::<u8>)), "904c");
    assert_eq!(digits(f32::NAN), digits(-f64::NAN));
}

#[test]
fn wrong_lines_and_flags_are_refused() {
    for (line, cause) in [
        ("5 state crc32 12345", "four hex"),
        ("0 state crc32 00000000", "more checksums"),
        ("9 state crc32 é00", "four hex"),
    ] {
        assert_says(&format!("celblit replay 2\n{line}").parse::<Replay>().unwrap_err(), &["line 2", cause]);
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "celblit replay 1\n9 end").unwrap();
    let cases = [
        ("--verify", "--replay"),
        ("--from 3", "--replay"),
        ("--replay FILE --from 10", "tick 9"),
        ("--debug", "window"),
    ];
    for (flags, cause) in cases {
        assert_says(&run(STONE, file.path(), flags).unwrap_err(), &[cause]);
    }
}
