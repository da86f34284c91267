//! However a game in a window is ended, its files are whole.

use crate::desktop::{Desktop, picture};
use crate::game::{SPECK_TICKS, START};
use crate::process::{Home, Process};
use celblit::Image;
use std::fs;

const OUTPUTS: &str = "--scale 1 --capture run.png --screenshot last.png --record run.replay";

/// Starts a game that writes every kind of file, and plays until its picture has settled.
fn play(desktop: &Desktop) -> (Process, String) {
    let (game, window) = desktop.play(OUTPUTS);
    desktop.xdotool("key b");
    desktop.has_picture(&picture(START, SPECK_TICKS), 1, (363, 204));
    (game, window)
}

#[track_caller]
fn assert_nothing_is_lost(home: &Home) {
    assert_eq!(fs::read_to_string(home.saved_file()).unwrap(), "\"best\" \"77\"\n", "`Game::close` saves this");
    assert!(fs::read_to_string(home.path("run.replay")).unwrap().contains(" close\n"));
    // The replay checks its own checksums, and must give the same files as the window did.
    let output = home.run("--headless --replay run.replay --capture again.png --screenshot last-again.png", 0);
    assert!(!output.contains("celblit:"), "{output}");
    let load = |name| Image::load(home.path(name)).unwrap();
    assert_eq!(load("last.png"), load("last-again.png"));
    assert_ne!(load("last.png"), picture(START, 0));
    assert!(fs::read(home.path("run.png")).unwrap() == fs::read(home.path("again.png")).unwrap());
}

fn ends_cleanly_on(signal: i32) {
    let Some(desktop) = Desktop::start() else { return };
    let (mut game, _) = play(&desktop);
    game.signal(signal);
    game.dies_of(signal);
    assert_nothing_is_lost(&desktop.home);
}

#[test]
fn an_interrupt_closes_the_game_and_then_ends_the_process() {
    ends_cleanly_on(libc::SIGINT);
}

#[test]
fn a_request_to_terminate_does_the_same() {
    ends_cleanly_on(libc::SIGTERM);
}

#[test]
fn a_hang_up_does_the_same() {
    ends_cleanly_on(libc::SIGHUP);
}

#[test]
fn a_second_signal_ends_a_game_that_hangs() {
    let Some(desktop) = Desktop::start() else { return };
    let (mut game, _) = desktop.play("--scale 1 --hang");
    game.signal(libc::SIGTERM);
    game.says("hanging");
    game.signal(libc::SIGTERM);
    game.dies_of(libc::SIGTERM);
}

#[test]
fn the_death_of_the_server_is_an_error_in_every_way_of_sending() {
    for flags in ["", "-extension MIT-SHM", "-extension MIT-SHM -extension RENDER"] {
        let Some(mut desktop) = Desktop::start_with(&[], flags) else { return };
        let (game, _) = desktop.play(OUTPUTS);
        // It dies while pictures are being sent.
        desktop.xdotool("key b");
        game.says("pressed B");
        desktop.stop_server();
        let output = game.ends(1);
        assert!(output.contains("failed: the connection to the X server was lost"), "{output}");
        assert_nothing_is_lost(&desktop.home);
    }
}

#[test]
fn a_window_that_another_program_takes_away_loses_nothing() {
    // The first destroys the window, and the second has the server cut the connection that made it.
    for (command, exit_code) in [("windowclose", 0), ("windowkill", 1)] {
        let Some(desktop) = Desktop::start() else { return };
        let (game, window) = play(&desktop);
        desktop.xdotool(&format!("{command} {window}"));
        game.ends(exit_code);
        assert_nothing_is_lost(&desktop.home);
    }
}
