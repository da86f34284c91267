//! The examples that are all `main`, run as their users run them.

use crate::process::{Home, Process};
use celblit::{Color, Image, assert_golden};
use std::path::PathBuf;
use std::process::Command;

/// The program of an example. Cargo has usually built it already, but not for `cargo test --test window`.
pub fn example(name: &str) -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(env!("CARGO_MANIFEST_DIR"));
    cargo.args(["build", "--example", name, "--message-format=json", "--no-default-features", "--features=window"]);
    // With other features than this test has, Cargo would build the whole crate again.
    macro_rules! pass_on {
        ($($feature:literal)*) => { $(cargo.args(cfg!(feature = $feature).then_some(concat!("--features=", $feature)));)* };
    }
    pass_on!("default" "formats" "sound" "cli" "console");
    cargo.args((!cfg!(debug_assertions)).then_some("--release"));
    let output = cargo.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let messages = String::from_utf8(output.stdout).unwrap();
    messages.rsplit_once("\"executable\":\"").unwrap().1.split('"').next().unwrap().into()
}

#[test]
fn hello_saves_its_picture_when_there_is_no_display() {
    let home = Home::new();
    let output = Process::start(home.command(example("hello")).args(["--ticks", "6"])).ends(0);
    assert!(output.contains("no display") && output.contains("hello-screenshot.png"), "{output}");
    let picture = Image::load(home.path("hello-screenshot.png")).unwrap();
    assert_golden!(&picture, "examples/hello");

    // At 10 frames a second, tick 6 is the first of frame 1.
    let frame = Image::decode(include_bytes!("../../examples/hero.png")).unwrap().crop((32, 0, 32, 32)).unwrap();
    let expected = frame.pixels().iter().map(|&pixel| if pixel.a == 0 { Color::hex(0x101521) } else { pixel });
    assert!(expected.eq(picture.crop((304, 164, 32, 32)).unwrap().pixels().iter().copied()));
}

#[test]
fn the_kiosk_draws_its_sign() {
    let (home, kiosk) = (Home::new(), example("kiosk"));
    let run = |flags: &str| Process::start(home.command(&kiosk).args(flags.split(' '))).ends(0);
    run("--headless --ticks 30 --screenshot preview.png");
    let picture = Image::load(home.path("preview.png")).unwrap();
    assert_golden!(&picture, "examples/kiosk");
}

/// Only its first tick is the same on every run: after that it reads the clock.
#[test]
fn the_bunnymark_starts_with_its_first_litter() {
    let home = Home::new();
    let flags = ["--headless", "--ticks", "1", "--screenshot", "first.png"];
    Process::start(home.command(example("bunnymark")).args(flags)).ends(0);
    assert_golden!(&Image::load(home.path("first.png")).unwrap(), "examples/bunnymark");
}

#[test]
fn every_game_saves_a_picture_when_there_is_no_display() {
    let home = Home::new();
    let games = ["walker", "easing", "effects", "bunnymark", "runner", "dungeon"];
    let has_sound = cfg!(feature = "sound");
    let needs_more = [("dungeon", has_sound && cfg!(feature = "formats")), ("runner", has_sound)];
    for name in games.into_iter().filter(|&name| !needs_more.contains(&(name, false))) {
        let output = Process::start(&mut home.command(example(name))).ends(0);
        assert!(output.contains("no display"), "{output}");
        let file = output.lines().find_map(|line| line.split_once("the last frame is in ")).expect(&output).1;
        let picture = Image::load(file).unwrap();
        assert!(picture.pixels().iter().any(|&pixel| pixel != picture.pixels()[0]), "{name} drew nothing");
    }
}
