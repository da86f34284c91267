use crate::desktop::Desktop;
use crate::examples::example;
use crate::game::START;
use crate::process::eventually;
use std::fs;

#[test]
fn taps_shorter_than_a_frame_all_arrive_in_order() {
    let Some(desktop) = Desktop::start() else { return };
    let (game, _) = desktop.play("--scale 1");
    desktop.xdotool("type --delay 0 xxXx1xxxxxx!");
    desktop.xdotool("key Escape");
    let output = game.ends(0);
    assert_eq!(output.lines().filter(|&line| line == "pressed X").count(), 10, "{output}");
    assert_eq!(output.lines().filter_map(|line| line.strip_prefix("typed ")).collect::<String>(), "xxXx1xxxxxx!");
}

#[test]
fn the_mouse_is_in_pixels_of_the_framebuffer() {
    let Some(desktop) = Desktop::start() else { return };
    let (game, window) = desktop.play("");
    desktop.xdotool(&format!("windowmove {window} 0 0 windowsize {window} 1366 768"));
    desktop.shows(START, 2, (43, 24));
    for (to, seen) in
        [("43 24", "Some((0, 0))"), ("42 24", "None"), ("1322 743", "Some((639, 359))"), ("1323 9", "None")]
    {
        desktop.xdotool(&format!("mousemove {to}"));
        eventually(|| game.output().ends_with(&format!("mouse {seen}\n")).then_some(()).ok_or_else(|| game.output()));
    }
    for (action, seen) in [("mousedown 3", "pressed MouseRight"), ("click 5", "wheel 0 1"), ("click 6", "wheel -1 0")] {
        desktop.xdotool(action);
        game.says(seen);
    }
}

#[test]
fn no_click_or_notch_is_lost_and_each_click_is_where_it_happened() {
    let Some(desktop) = Desktop::start() else { return };
    let (game, window) = desktop.play("--scale 1");
    desktop.xdotool(&format!("windowmove {window} 0 0"));
    let clicks: Vec<String> = (0..12).map(|x| format!("mousemove {x} 7 click --delay 0 1")).collect();
    desktop.xdotool(&clicks.join(" "));
    desktop.xdotool("click --delay 0 --repeat 25 4 click --delay 0 --repeat 3 7 click --delay 0 2");
    // A drag goes on outside the window.
    desktop.xdotool("mousedown 1 mousemove 900 700 mouseup 1 key Escape");
    let output = game.ends(0);
    let lines = |start| output.lines().filter_map(move |line| line.strip_prefix(start));
    let places = (0..12).map(|x| format!("Some(({x}, 7))")).chain(["None".into()]);
    assert!(lines("released at ").eq(places), "{output}");
    assert_eq!((lines("pressed MouseLeft").count(), lines("pressed MouseMiddle").count()), (13, 1));
    let notches = |axis| lines("wheel ").map(|turn| turn.split(' ').nth(axis).unwrap().parse::<i32>().unwrap()).sum();
    assert_eq!((notches(0), notches(1)), (3, -25));
}

/// Presses keys by their X11 key codes on a layout, and tells which keys and text the game got.
fn press_on_layout(desktop: &Desktop, layout: &str, keycodes: &str) -> (String, String) {
    // The layout changes while the game runs.
    let (game, _) = desktop.play("--scale 1");
    desktop.tool("setxkbmap", layout).unwrap();
    for keycode in keycodes.split(' ') {
        let presses = || game.output().matches("pressed ").count();
        let before = presses();
        desktop.xdotool(&format!("key {keycode}"));
        eventually(|| (presses() > before).then_some(()).ok_or_else(|| game.output()));
    }
    desktop.xdotool("key Escape");
    let output = game.ends(0);
    let lines = |start| output.lines().filter_map(move |line| line.strip_prefix(start)).collect::<Vec<_>>();
    (lines("pressed ").join(" "), lines("typed ").concat())
}

#[test]
fn a_key_is_a_place_on_the_keyboard_and_text_follows_the_layout() {
    let Some(desktop) = Desktop::start() else { return };
    // These are the codes of W, A, S, D, 2, [ and E on a US keyboard. The French [ is a dead circumflex.
    for (layout, text) in [("us", "wasd2[e"), ("fr", "zqsdéê"), ("ru", "цфыв2ху")] {
        let keys = "W A S D Digit2 LeftBracket E Escape";
        assert_eq!(press_on_layout(&desktop, layout, "25 38 39 40 11 34 26"), (keys.into(), text.into()));
    }
    // Caps Lock, right Alt and the 4 of the keypad.
    let (keys, _) = press_on_layout(&desktop, "fr -option ctrl:nocaps", "66 108 83");
    assert_eq!(keys, "LeftCtrl RightAlt Numpad4 Escape");
}

#[test]
fn losing_focus_releases_a_held_key() {
    let Some(desktop) = Desktop::start() else { return };
    let (game, _) = desktop.play("--scale 1");
    desktop.xdotool("keydown Right");
    game.says("pressed Right");
    let root = desktop.xdotool("search --maxdepth 0 --name .*");
    desktop.xdotool(&format!("mousemove 0 0 windowfocus {root}"));
    game.says("focused false");
    game.says("stopped at ");
}

#[test]
fn an_input_method_is_bypassed_or_else_reported() {
    let Some(desktop) = Desktop::start() else { return };
    // No IBus is running, so this window opens only if the variable is overridden.
    let mut hello = desktop.home.command(example("hello"));
    assert_eq!(desktop.launch(hello.args(["--ticks", "1"]).env("XMODIFIERS", "@im=ibus")).ends(0), "");
    // Under the test harness the game may not be the only thread.
    let output = desktop.launch(desktop.home.game("--ticks 1").env("XMODIFIERS", "@im=local")).ends(0);
    assert_ne!(output.contains("input method @im=none"), output.contains("start the game with XMODIFIERS"), "{output}");
}

#[test]
fn closing_the_window_lets_the_game_save() {
    let Some(desktop) = Desktop::start() else { return };
    let _manager = desktop.manage();
    let (game, _) = desktop.play("--scale 1 --record closed.replay");
    desktop.xdotool("key alt+F4");
    game.ends(0);
    assert_eq!(fs::read_to_string(desktop.home.saved_file()).unwrap(), "\"best\" \"77\"\n");
    assert!(fs::read_to_string(desktop.home.path("closed.replay")).unwrap().contains(" close\n"));
}
