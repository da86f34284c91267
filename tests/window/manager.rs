//! Full screen, the first size, and what a window manager is told.

use crate::desktop::{Desktop, HEIGHT, WIDTH, picture};
use crate::game::START;
use crate::process::eventually;

#[test]
fn a_game_starts_full_screen_and_leaves_it_with_or_without_a_manager() {
    for managed in [true, false] {
        let Some(desktop) = Desktop::start() else { return };
        let _manager = managed.then(|| desktop.manage());
        let (_game, window) = desktop.play("--scale 1 --fullscreen");
        for _ in 0..2 {
            assert_eq!(desktop.has_size(&window, (WIDTH, HEIGHT)), (0, 0));
            desktop.shows(START, 2, (43, 24));
            desktop.xdotool("key g");
            desktop.has_picture(&picture(START, 0), 1, desktop.has_size(&window, (640, 360)));
            desktop.xdotool("key g");
        }
    }
}

#[test]
fn the_keys_for_full_screen_work_only_for_a_game_that_asks() {
    let Some(desktop) = Desktop::start() else { return };
    let _manager = desktop.manage();
    let (game, window) = desktop.play("--scale 1");
    desktop.xdotool("key F11 alt+Return");
    game.says("pressed Enter");
    desktop.has_size(&window, (640, 360));
    desktop.xdotool("key Escape");
    game.ends(0);

    let (_game, window) = desktop.play("--scale 1 --dressed");
    desktop.xdotool("key F11");
    desktop.has_size(&window, (WIDTH, HEIGHT));
    desktop.xdotool("key alt+Return");
    desktop.has_size(&window, (640, 360));
}

#[test]
fn the_game_knows_when_the_manager_has_made_it_full_screen() {
    let Some(desktop) = Desktop::start() else { return };
    let _manager = desktop.manage();
    let (_game, window) = desktop.play("--scale 1");
    desktop.tool("wmctrl", &format!("-i -r {window} -b add,fullscreen")).unwrap();
    desktop.shows(START, 2, (43, 24));
    desktop.xdotool("key g");
    desktop.has_size(&window, (640, 360));
}

#[test]
fn the_first_size_leaves_room_for_the_panels() {
    let Some(desktop) = Desktop::start() else { return };
    desktop.tool("xprop", "-root -f _NET_WORKAREA 32c -set _NET_WORKAREA 0,30,1366,738").unwrap();
    for (flags, size) in [("", (640, 360)), ("--borderless", (1280, 720)), ("--scale 2", (1280, 720))] {
        let (game, window) = desktop.play(flags);
        desktop.has_size(&window, size);
        desktop.xdotool("key Escape");
        game.ends(0);
    }
}

#[test]
fn the_window_has_a_class_an_icon_and_a_title_that_changes() {
    let Some(desktop) = Desktop::start() else { return };
    let (_game, window) = desktop.play("--scale 1 --dressed");
    let has = |name: &str, format: &str, expected: &str| {
        eventually(|| {
            let found =
                desktop.tool("xprop", &format!("-id {window} -notype -len 9999 -f {name} {format} =$0+ {name}"))?;
            found.contains(expected).then_some(()).ok_or(found)
        })
    };
    has("WM_CLASS", "8s", r#""test-hero", "test-hero""#);
    // The icon of 2×1 is enlarged 16 times, below 8 transparent rows.
    let numbers = [(2, "0x20, "), (8 * 32, "0x0, "), (16, "0xffff8001, "), (16, "0x4010203, "), (1, "0xffff8001, ")];
    has("_NET_WM_ICON", "32x", &numbers.map(|(count, number)| number.repeat(count)).concat());
    desktop.xdotool("key t");
    let bytes = "Höhle ☃ 2".bytes().map(|byte| format!("{byte:#x}")).collect::<Vec<_>>();
    has("_NET_WM_NAME", "8x", &bytes.join(", "));
}
