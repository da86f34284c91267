//! Each way of sending a picture to an X server, on a server that leaves the game no better one.

use crate::desktop::{Desktop, picture, say_skipped};
use crate::game::{SPECK_TICKS, START};
use crate::process::Process;
use std::process::Command;

#[derive(Debug, PartialEq)]
enum Way {
    SharedMemory,
    /// Through the socket, but only what changed, and not enlarged.
    Render,
    Minifb,
}

/// Checks the window's pixels after partial updates, covering and resizing, and tells how they were sent.
fn exercise(desktop: &Desktop, game: Process) -> Way {
    let window = desktop.focus(&game, "Test.Hero");
    desktop.shows(START, 2, (43, 24));

    let written = || game.proc_number("io", "wchar:");
    let (before, specked) = (written(), picture(START, SPECK_TICKS));
    let shows = |scale, corner, part| desktop.shows_picture(&specked, scale, corner, part);
    desktop.xdotool("key b");
    shows(2, (43, 24), (640, 360));
    let (written, is_sharing) = (written() - before, game.proc_file("maps").contains("/SYSV"));
    let way = match written {
        ..100_000 if is_sharing => Way::SharedMemory,
        // All the updates together are less than one frame of the window.
        100_000..3_686_400 if !is_sharing => Way::Render,
        3_686_400.. if !is_sharing => Way::Minifb,
        _ => panic!("{written} bytes went through the socket, and whether memory is shared is {is_sharing}"),
    };

    let cover = desktop.launch(&mut desktop.home.game("--scale 1"));
    desktop.has_picture(&picture(START, 0), 1, (363, 204));
    drop(cover);
    shows(2, (43, 24), (640, 360));

    desktop.xdotool(&format!("windowunmap {window}"));
    shows(1, (0, 0), (0, 0));
    desktop.xdotool(&format!("windowmap {window} windowmove {window} 0 0"));
    let resize = |size| desktop.xdotool(&format!("windowsize {window} {size}"));
    resize("1000 700");
    shows(1, (180, 170), (640, 360));
    resize("1366 768");
    shows(2, (43, 24), (640, 360));
    resize("639 360");
    shows(1, (0, 0), (639, 360));
    resize("1 1");
    shows(1, (0, 0), (1, 1));
    // A third cannot be written exactly in XRender's fixed point, and the error is greatest at the bottom right.
    resize("1920 1080");
    desktop.xdotool(&format!("windowmove -- {window} -600 -330"));
    desktop.shows_picture(&specked.crop((200, 110, 440, 250)).unwrap(), 3, (0, 0), (440, 250));

    assert!(!game.output().contains("celblit:"), "a fallback is quiet: {}", game.output());
    way
}

fn way_with(server_flags: &str) -> Option<Way> {
    let desktop = Desktop::start_with(&[], server_flags)?;
    Some(exercise(&desktop, desktop.launch(&mut desktop.home.game(""))))
}

#[test]
fn a_local_server_shares_memory() {
    way_with("").inspect(|way| assert_eq!(*way, Way::SharedMemory));
}

#[test]
fn without_shared_memory_the_server_enlarges() {
    way_with("-extension MIT-SHM").inspect(|way| assert_eq!(*way, Way::Render));
}

#[test]
fn with_neither_extension_minifb_sends_the_picture() {
    way_with("-extension MIT-SHM -extension RENDER").inspect(|way| assert_eq!(*way, Way::Minifb));
}

#[test]
fn a_server_over_tcp_refuses_shared_memory_and_enlarges() {
    let Some(desktop) = Desktop::start_with(&[], "-listen tcp") else { return };
    let game = Process::start(desktop.home.game("").env("DISPLAY", format!("127.0.0.1{}", desktop.display)));
    assert_eq!(exercise(&desktop, game), Way::Render);
}

#[test]
fn a_container_is_not_fooled_by_the_servers_own_segment_of_the_same_id() {
    const CONTAINER: [&str; 3] = ["unshare", "--map-root-user", "--ipc"];
    if !Command::new(CONTAINER[0]).args(&CONTAINER[1..]).arg("true").output().is_ok_and(|run| run.status.success()) {
        return say_skipped("this user cannot make a namespace");
    }
    // The first segment in each namespace gets the id 0.
    let with_a_segment = [&CONTAINER[..], &["sh", "-c", "ipcmk --shmem 16M && exec \"$0\" \"$@\""]].concat();
    let Some(desktop) = Desktop::start_with(&with_a_segment, "") else { return };
    let mut game = desktop.home.game_under(&CONTAINER, std::env::current_exe().unwrap(), "");
    assert_eq!(exercise(&desktop, desktop.launch(&mut game)), Way::Render);
}
