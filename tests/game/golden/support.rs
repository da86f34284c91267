use celblit::golden::Golden;
use celblit::prelude::*;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::process::Command;

pub const RED: Color = Color::hex(0xff0000);
pub const BLUE: Color = Color::hex(0x0000ff);
pub const PALETTE: [(char, Color); 4] = [('k', Color::BLACK), ('w', Color::WHITE), ('r', RED), ('b', BLUE)];

pub fn picture(rows: &[&str]) -> Image {
    Image::from_text(rows, &PALETTE).unwrap()
}

/// A golden that only compares, even when these tests run with `CELBLIT_BLESS=1`.
pub fn strict(folder: impl AsRef<Path>, name: &str) -> Golden {
    Golden::new(folder.as_ref(), name).with_blessing(false)
}

pub fn blessed(folder: impl AsRef<Path>, name: &str) -> Golden {
    Golden::new(folder.as_ref(), name).with_blessing(true)
}

/// The message that `test` must panic with.
#[track_caller]
pub fn failure(test: impl FnOnce()) -> String {
    let panic = catch_unwind(AssertUnwindSafe(test)).expect_err("it should have failed");
    panic.downcast_ref::<String>().cloned().unwrap_or_else(|| panic.downcast_ref::<&str>().unwrap().to_string())
}

#[track_caller]
pub fn assert_says(message: &str, part: &str) {
    assert!(message.contains(part), "{part:?} is missing from:\n{message}");
}

pub fn files_in(folder: impl AsRef<Path>) -> Vec<String> {
    let entries = std::fs::read_dir(folder).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// A 2×2 block that the arrow keys move, and a dot that crosses the top row by itself.
pub struct Block {
    pub at: Vec2,
    pub color: Color,
    pub tick: u64,
    /// On this tick the block is drawn one pixel to the right.
    pub slip_on: Option<u64>,
}

impl Block {
    pub fn new(setup: &mut Setup) -> Result<Self, Error> {
        setup.set_size((64, 16));
        Ok(Self { at: Vec2::new(4.0, 6.0), color: RED, tick: 0, slip_on: None })
    }
}

impl Game for Block {
    fn update(&mut self, tick: &mut Tick) {
        self.at += tick.input().axis();
        self.tick = tick.number();
    }

    fn draw(&self, screen: &mut Framebuffer) {
        let slip = f32::from(self.slip_on == Some(self.tick));
        screen.fill_rect((self.at.x + slip, self.at.y, 2, 2), self.color);
        screen.set_pixel((self.tick / 7 % 64, 0), Color::WHITE);
    }
}

/// Makes `command` run the ignored tests whose names start with `tests`, as if they were those of `package`.
pub fn as_package<'a>(command: &'a mut Command, package: &Path, tests: &str) -> &'a mut Command {
    for variable in ["CELBLIT_BLESS", "CELBLIT_GOLDEN_LOG", "CELBLIT_GOLDEN_PENDING"] {
        command.env_remove(variable);
    }
    command
        .args(["--ignored", tests])
        .current_dir(package)
        .env("CARGO_MANIFEST_DIR", package)
        .env("RUST_BACKTRACE", "0")
}

/// This test program, to run again.
pub fn this_program() -> Command {
    Command::new(std::env::current_exe().unwrap())
}

/// What it printed, as `Ok` if it passed.
pub fn verdict(command: &mut Command) -> Result<String, String> {
    let output = command.output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    if output.status.success() { Ok(text) } else { Err(text) }
}
