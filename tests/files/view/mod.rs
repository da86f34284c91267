//! `celblit view`, run headless and driven by replays.

mod command;
mod fonts;
mod maps;
mod sheets;

use celblit::Image;
use std::fmt::Write;
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use tempfile::TempDir;

/// Where the art is, in every view.
const STAGE: (u32, u32, u32, u32) = (132, 16, 508, 272);

/// A folder of our own art, which the command is run in.
struct Studio(TempDir);

impl Studio {
    fn new() -> Self {
        let studio = Self(tempfile::tempdir().unwrap());
        studio.write("hero.png", include_bytes!("../../../examples/walker/hero.png"));
        studio.write("backdrop.png", include_bytes!("../../../examples/walker/backdrop.png"));
        studio.write("fox.json", include_bytes!("files/fox.json"));
        studio.write("meadow.tmx", include_bytes!("files/meadow.tmx"));
        studio
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    /// The exit code, and all that was printed.
    fn run(&self, arguments: &str) -> (Option<i32>, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_celblit"));
        command.arg("view").args(arguments.split(' ')).current_dir(&self.0).env_remove("DISPLAY");
        let output = command.output().unwrap();
        (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    }

    /// The screen after some steps, parted by commas. Each is a key to tap, a number of ticks to wait, or one tick's
    /// action as a replay has it.
    #[track_caller]
    fn view(&self, arguments: &str, steps: &str) -> Image {
        let (mut replay, mut tick) = (String::from("celblit replay 1\n"), 0);
        for step in steps.split(", ").filter(|step| !step.is_empty()) {
            if let Ok(ticks) = step.parse::<u64>() {
                tick += ticks;
            } else if step.contains(' ') {
                tick += 1;
                writeln!(replay, "{tick} {step}").unwrap();
            } else {
                tick += 2;
                writeln!(replay, "{} down {step}\n{tick} up {step}", tick - 1).unwrap();
            }
        }
        self.write("keys.replay", format!("{replay}{tick} end\n"));
        let outcome = self.run(&format!("{arguments} --headless --replay keys.replay --screenshot screen.png"));
        assert_eq!(outcome, (Some(0), String::new()));
        Image::load(self.path("screen.png")).unwrap()
    }

    #[track_caller]
    fn stage(&self, arguments: &str, steps: &str) -> Image {
        self.view(arguments, steps).crop(STAGE).unwrap()
    }
}
