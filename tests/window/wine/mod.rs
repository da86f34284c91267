//! Games that were built for Windows, under Wine. `.ci/cross wine` builds them and runs this.

use crate::desktop::{Desktop, HEIGHT, WIDTH, picture};
use crate::game::{SPECK_TICKS, START};
use crate::process::{Process, eventually};
use celblit::{Color, Image};
use std::fs;
use std::path::PathBuf;
use std::process::Command;

struct Wine {
    /// The folder with the programs.
    build: PathBuf,
    _manager: Process,
    desktop: Desktop,
}

impl Wine {
    fn launch(&self, command: &mut Command) -> Process {
        // Without the overrides, Wine offers to download .NET and a browser.
        let settings = [("WINEDEBUG", "-all"), ("WINEDLLOVERRIDES", "mscoree,mshtml=;winemenubuilder.exe=")];
        self.desktop
            .launch(command.envs(settings).env("WINEPREFIX", self.build.join("prefix")).env("LC_ALL", "C.UTF-8"))
    }

    /// The game's saved data, if there is any. It is deleted, so that the next run starts afresh.
    fn take_saved(&self) -> Option<String> {
        fs::read_dir(self.build.join("prefix/drive_c/users")).unwrap().find_map(|user| {
            let file = user.unwrap().path().join("AppData/Roaming/celblit/test-hero-saved.txt");
            fs::read_to_string(&file).ok().inspect(|_| fs::remove_file(&file).unwrap())
        })
    }

    fn play(&self, flags: &str) -> (Process, String) {
        self.take_saved();
        let game = self.launch(&mut self.desktop.home.game_under(&["wine"], self.build.join("hero.exe"), flags));
        let window = self.desktop.focus(&game, "Test.Hero");
        (game, window)
    }
}

/// Wine's server leaves by itself after its last program, and has to be gone before the display is.
impl Drop for Wine {
    fn drop(&mut self) {
        let _ = self.launch(self.desktop.home.command("wineserver").arg("--wait")).child.wait();
    }
}

/// This is one test, as Wine's server belongs to one display and takes seconds to start.
#[test]
#[ignore = "`.ci/cross wine` runs this"]
fn games_play_on_windows() {
    let Some(build) = std::env::var_os("CELBLIT_WINDOWS_BUILD") else { return };
    let Some(desktop) = Desktop::start() else { return };
    // With its usual bindings the manager would keep Alt+F4, and it drops some clicks that come all at once.
    let settings = r#"<openbox_config xmlns="http://openbox.org/3.4/rc"><keyboard/><mouse/></openbox_config>"#;
    fs::create_dir_all(desktop.home.path(".config/openbox")).unwrap();
    fs::write(desktop.home.path(".config/openbox/rc.xml"), settings).unwrap();
    let wine = Wine { build: build.into(), _manager: desktop.manage(), desktop };
    // The first start copies a whole Windows into the build folder, which may take longer than tests wait.
    assert!(wine.launch(wine.desktop.home.command("wineboot").arg("--init")).child.wait().unwrap().success());
    a_replay_from_linux_plays_to_the_same_pixels(&wine);
    keys_clicks_and_notches_arrive(&wine);
    the_picture_is_exact_in_every_state_of_the_window(&wine);
    a_borderless_window_has_no_frame_and_can_be_filled(&wine);
}

fn a_replay_from_linux_plays_to_the_same_pixels(wine: &Wine) {
    let (desktop, replay) = (&wine.desktop, include_str!("../../replays/walker.replay"));
    let walker = |replay: &str, flags: &str| {
        fs::write(desktop.home.path("walker.replay"), replay).unwrap();
        let mut command = desktop.home.command_under(&["wine"], wine.build.join("walker.exe"));
        wine.launch(command.args(["--replay", "walker.replay"]).args(flags.split(' ')))
    };
    // A checksum that differs is reported, as the second run shows.
    let output = walker(replay, "--scale 1 --ticks 600 --screenshot last.png").ends(0);
    assert!(output.lines().all(|line| line.contains("the replay ended on tick 600")), "{output}");
    let last = Image::load(desktop.home.path("last.png")).unwrap();
    assert!(replay.contains(&format!("600 frame crc32 {:08x}\n", crc32fast::hash(last.bytes()))));

    let mut wrong = walker("celblit replay 1\n2 frame crc32 00000000\n3 end\n", "--scale 1 --ticks 3");
    wrong.child.wait().unwrap();
    assert!(wrong.output().contains("tick 2"), "{}", wrong.output());
}

fn keys_clicks_and_notches_arrive(wine: &Wine) {
    let (desktop, (game, window)) = (&wine.desktop, wine.play("--scale 1 --record closed.replay"));
    desktop.has_picture(&picture(START, 0), 1, desktop.has_size(&window, (640, 360)));
    // 105 is the right Ctrl. Given its name, xdotool would press the left one too.
    desktop.xdotool("key x Up Alt_L 105 KP_Enter");
    desktop.xdotool(&format!("mousemove --window {window} 5 7 click --repeat 3 --delay 0 1 click 3"));
    desktop.xdotool("click --repeat 4 --delay 0 5 click 7");
    // The release outside the window comes only if the mouse was captured.
    desktop.xdotool("mousedown 1 mousemove 0 767 mouseup 1");
    game.says("released at None");
    desktop.tool("wmctrl", &format!("-i -c {window}")).unwrap();
    let output = game.ends(0);
    let lines = |start| output.lines().filter_map(move |line| line.strip_prefix(start)).collect::<Vec<_>>();
    let mut pressed = lines("pressed ");
    pressed.sort_unstable();
    let expected = "LeftAlt MouseLeft MouseLeft MouseLeft MouseLeft MouseRight NumpadEnter RightCtrl Up X";
    assert_eq!((pressed.join(" ").as_str(), lines("typed ")), (expected, vec!["x"]), "{output}");
    assert_eq!(lines("released at ")[..3], ["Some((5, 7))"; 3]);
    let notches =
        |axis| lines("wheel ").iter().map(|by| by.split(' ').nth(axis).unwrap().parse::<i32>().unwrap()).sum();
    assert_eq!((notches(0), notches(1)), (1, 4));
    assert!(fs::read_to_string(desktop.home.path("closed.replay")).unwrap().contains(" close\n"));
    assert_eq!(wine.take_saved().unwrap(), "\"best\" \"77\"\n");
}

fn the_picture_is_exact_in_every_state_of_the_window(wine: &Wine) {
    let (desktop, (game, window)) = (&wine.desktop, wine.play("--scale 1 --dressed --stats"));
    let specked = picture(START, SPECK_TICKS);
    desktop.has_picture(&picture(START, 0), 1, desktop.has_size(&window, (640, 360)));
    let icon = desktop.tool("xprop", &format!("-id {window} -f _NET_WM_ICON 32x =$0+ _NET_WM_ICON")).unwrap();
    assert!(icon.contains("0xffff8001, 0x4010203"), "the icon's two colours are missing");

    desktop.xdotool("key alt+Return");
    desktop.has_size(&window, (WIDTH, HEIGHT));
    desktop.shows(START, 2, (43, 24));
    desktop.xdotool("key b");
    desktop.shows_picture(&specked, 2, (43, 24), (640, 360));
    desktop.xdotool("key F11");
    let corner = desktop.has_size(&window, (640, 360));
    desktop.has_picture(&specked, 1, corner);

    desktop.xdotool(&format!("windowminimize {window}"));
    eventually(|| game.output().contains("draw 0 ").then_some(()).ok_or_else(|| game.output()));
    desktop.xdotool(&format!("windowactivate --sync {window}"));
    desktop.has_picture(&specked, 1, corner);

    desktop.xdotool("key t");
    eventually(|| desktop.tool("xdotool", "search --name hle.*2"));
    desktop.xdotool("key alt+F4");
    game.ends(0);
}

fn a_borderless_window_has_no_frame_and_can_be_filled(wine: &Wine) {
    let (desktop, (game, window)) = (&wine.desktop, wine.play("--borderless --fill"));
    desktop.shows(START, 2, (43, 24));
    // No whole scale fills this display, so minifb shows the picture. Its last row is one of the lines.
    desktop.xdotool("key g");
    desktop.has_size(&window, (WIDTH, HEIGHT));
    eventually(|| desktop.has_pixel((1364, 767), Color::rgb(103, 220, 90)));
    desktop.xdotool("key Escape");
    game.ends(0);
}
