//! An X server of the test's own, driven by xdotool.

use crate::game::{paint, paint_specks};
use crate::process::{Home, Process, eventually};
use celblit::{Color, Framebuffer, Image, Point, Size};
use std::io::Write;
use std::process::Command;
use std::{env, fs};

pub const WIDTH: usize = 1366;
pub const HEIGHT: usize = 768;

pub struct Desktop {
    server: Process,
    pub display: String,
    pub home: Home,
}

/// Says that the running test is skipped. In CI that is a failure.
fn skip_for_want_of(program: &str) {
    assert!(env::var_os("CI").is_none(), "{program} is not installed, and CI may not skip the window tests");
    say_skipped(&format!("{program} is not installed"));
}

/// This writes directly, as the test harness hides `eprintln!` from a test that passes.
pub fn say_skipped(why: &str) {
    let notice = format!("skipped {}: {why}\n", std::thread::current().name().unwrap_or_default());
    std::io::stderr().write_all(notice.as_bytes()).unwrap();
}

impl Desktop {
    /// `None` if the programs are missing and the test is to be skipped.
    pub fn start() -> Option<Self> {
        Self::start_with(&[], "")
    }

    /// Starts the server through the words of `wrapper`, if there are any, and with more flags.
    pub fn start_with(wrapper: &[&str], more_flags: &str) -> Option<Self> {
        let path = env::var_os("PATH").unwrap_or_default();
        let installed = |program: &&str| env::split_paths(&path).any(|folder| folder.join(program).is_file());
        let programs = ["Xvfb", "xdotool", "openbox", "wmctrl", "xprop", "xwininfo", "setxkbmap"];
        if let Some(missing) = programs.into_iter().find(|program| !installed(program)) {
            skip_for_want_of(missing);
            return None;
        }
        let home = Home::new();
        // With -displayfd it finds a free display, and prints the number once it is ready.
        let flags = format!("-displayfd 1 -screen 0 {WIDTH}x{HEIGHT}x24 -fbdir . -nocursor -noreset -nolisten tcp");
        let mut command = home.command_under(wrapper, "Xvfb");
        let server = Process::start(command.args(flags.split(' ')).args(more_flags.split_whitespace()));
        let number: u32 = eventually(|| {
            let output = server.output();
            output.lines().find_map(|line| line.parse().ok()).ok_or(output)
        });
        Some(Self { server, display: format!(":{number}"), home })
    }

    /// Starts a window manager, which runs until the process is dropped.
    pub fn manage(&self) -> Process {
        let manager = self.launch(self.home.command("openbox").args(["--startup", "echo ready"]));
        manager.says("ready");
        manager
    }

    /// Asked to stop, the server removes its socket; killed, it would leave that behind.
    pub fn stop_server(&mut self) {
        self.server.signal(libc::SIGTERM);
        let _ = self.server.child.wait();
    }

    pub fn launch(&self, command: &mut Command) -> Process {
        Process::start(command.env("DISPLAY", &self.display))
    }

    /// Starts the game, and gives it the keyboard. The string is its window's id.
    pub fn play(&self, flags: &str) -> (Process, String) {
        let game = self.launch(&mut self.home.game(flags));
        let window = self.focus(&game, "Test.Hero");
        (game, window)
    }

    /// Gives the keyboard to the window whose title matches a pattern, and tells its id.
    pub fn focus(&self, game: &Process, title: &str) -> String {
        eventually(|| {
            let window = self
                .try_xdotool(&format!("search --onlyvisible --name {title}"))
                .map_err(|why| why + &game.output())?;
            self.try_xdotool(&format!("windowfocus {window}"))?;
            let focused = self.try_xdotool("getwindowfocus")?;
            if focused == window { Ok(window) } else { Err(format!("{focused} has the focus")) }
        })
    }

    #[track_caller]
    pub fn xdotool(&self, words: &str) -> String {
        self.tool("xdotool", words).unwrap()
    }

    fn try_xdotool(&self, words: &str) -> Result<String, String> {
        self.tool("xdotool", words)
    }

    /// Runs an X program to its end, and gives its output.
    pub fn tool(&self, program: &str, words: &str) -> Result<String, String> {
        let mut command = self.home.command(program);
        let output = command.env("DISPLAY", &self.display).args(words.split(' ')).output().unwrap();
        if !output.status.success() {
            return Err(format!("{program} {words}: {}", String::from_utf8_lossy(&output.stderr)));
        }
        Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    /// Waits until a window has this size, and tells where its corner is on the display.
    #[track_caller]
    pub fn has_size(&self, window: &str, size: (usize, usize)) -> (usize, usize) {
        eventually(|| {
            let report = self.tool("xwininfo", &format!("-id {window}"))?;
            let number = |label| report.lines().find_map(|line| line.trim().strip_prefix(label)?.trim().parse().ok());
            let corner = number("Absolute upper-left X:").zip(number("Absolute upper-left Y:"));
            corner.filter(|_| number("Width:").zip(number("Height:")) == Some(size)).ok_or(report.clone())
        })
    }

    /// Waits until the whole display is black but for the game's picture, at `scale` with its corner at `corner`.
    #[track_caller]
    pub fn shows(&self, hero: Point, scale: usize, corner: (usize, usize)) {
        self.shows_part(hero, scale, corner, (640, 360));
    }

    /// As [`Desktop::shows`], for the top-left `part` of the picture.
    #[track_caller]
    pub fn shows_part(&self, hero: Point, scale: usize, corner: (usize, usize), part: (usize, usize)) {
        self.shows_picture(&picture(hero, 0), scale, corner, part);
    }

    /// As [`Desktop::shows_part`], for any picture.
    #[track_caller]
    pub fn shows_picture(&self, picture: &Image, scale: usize, corner: (usize, usize), part: (usize, usize)) {
        let mut expected = vec![0; WIDTH * HEIGHT];
        for (y, row) in enlarged(picture, scale, part).iter().enumerate() {
            expected[(corner.1 + y) * WIDTH + corner.0..][..row.len()].copy_from_slice(row);
        }
        self.has_rows((0, 0), &expected.chunks(WIDTH).map(Vec::from).collect::<Vec<_>>());
    }

    /// Waits until a picture is on the display, whatever lies around it.
    #[track_caller]
    pub fn has_picture(&self, picture: &Image, scale: usize, corner: (usize, usize)) {
        self.has_rows(corner, &enlarged(picture, scale, (640, 360)));
    }

    #[track_caller]
    fn has_rows(&self, (left, top): (usize, usize), rows: &[Vec<u32>]) {
        eventually(|| {
            let screenshot = self.screenshot();
            for (y, expected) in (top..).zip(rows) {
                let found = &screenshot[y * WIDTH + left..][..expected.len()];
                // Whole rows compare quickly in a debug build. The top byte of a pixel means nothing.
                let differs = |&x: &usize| found[x] & 0xff_ffff != expected[x];
                if found != expected
                    && let Some(x) = (0..found.len()).find(differs)
                {
                    return Err(format!("({}, {y}) is {:06x}, not {:06x}", left + x, found[x], expected[x]));
                }
            }
            Ok(())
        });
    }

    pub fn has_pixel(&self, (x, y): (usize, usize), expected: Color) -> Result<(), String> {
        let found = Color::hex(self.screenshot()[y * WIDTH + x] & 0xff_ffff);
        if found == expected { Ok(()) } else { Err(format!("({x}, {y}) is {found}, not {expected}")) }
    }

    /// The display's pixels, as `0xRRGGBB` under a byte that means nothing.
    pub fn screenshot(&self) -> Vec<u32> {
        // The server's own memory, as an XWD file: a header, and then the pixels.
        let file = fs::read(self.home.path("Xvfb_screen0")).unwrap();
        bytemuck::pod_collect_to_vec(&file[file.len() - WIDTH * HEIGHT * 4..])
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        self.stop_server();
    }
}

/// What the game draws, with specks from so many ticks.
pub fn picture(hero: Point, speck_ticks: u32) -> Image {
    let mut screen = Framebuffer::opaque(Size::SCREEN);
    paint(&mut screen, hero);
    paint_specks(&mut screen, speck_ticks);
    screen.to_image()
}

/// The rows of the top-left `part` of a picture, with each pixel as a square.
fn enlarged(picture: &Image, scale: usize, part: (usize, usize)) -> Vec<Vec<u32>> {
    let mut rows = Vec::new();
    for row in picture.pixels().chunks(picture.size().width as usize).take(part.1) {
        let mut wide = Vec::new();
        for color in &row[..part.0] {
            wide.resize(wide.len() + scale, u32::from_be_bytes([0, color.r, color.g, color.b]));
        }
        rows.resize(rows.len() + scale, wide);
    }
    rows
}
