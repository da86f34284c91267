//! A full disk, a read-only folder or a closed pipe gives a message or a quiet exit, and never half a file.

use celblit::SavedData;
use celblit::prelude::*;
use std::collections::BTreeMap;
use std::fs::{self, File, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, io};
use tempfile::TempDir;

const CELBLIT: &str = env!("CARGO_BIN_EXE_celblit");
/// The arguments that make this test program save a game's data.
const SAVE: &str = "--exact limits::writes::save --ignored --nocapture";
const SAVE_VARIABLE: &str = "CELBLIT_TEST_SAVE";
const NOBODY: u32 = 65_534;

/// Arguments, and a file that they write whole.
const WRITERS: [(&str, &str); 9] = [
    ("export a.png --out out", "out/0.png"),
    ("pack a.png --out out/a.json", "out/a.png"),
    ("diff a.png b.png --tolerance 128 --out out/diff.png", "out/diff.png"),
    ("golden report --dir goldens --out out/report.html", "out/report.html"),
    ("golden report --dir goldens --out out/link.html", "out/link.html"),
    ("view a.png --headless --ticks 1 --screenshot out/view.png", "out/view.png"),
    ("view a.png --headless --ticks 1 --capture out/view.gif", "out/view.gif"),
    ("view a.png --headless --ticks 1 --capture out/view.apng", "out/view.apng"),
    (SAVE, "out/saved.txt"),
];
const RECORDER: (&str, &str) = ("view a.png --headless --ticks 1 --record out/run.replay", "out/run.replay");

/// Arguments that print something, and their exit code.
const PRINTERS: [(&str, i32); 10] = [
    ("inspect a.png", 0),
    ("inspect a.png --json", 0),
    ("check a.png --json --budget 0", 1),
    ("export a.png --out out", 0),
    ("pack a.png --out out/a.json", 0),
    ("diff a.png b.png", 1),
    ("diff goldens goldens", 0),
    ("golden report --dir goldens", 0),
    ("golden accept --dir goldens", 0),
    ("golden reject --dir goldens", 0),
];

#[test]
#[ignore = "the other tests run this as a game that saves"]
fn save() {
    let Some(path) = env::var_os(SAVE_VARIABLE) else { return };
    let mut saved = SavedData::default();
    saved.set("diary", "word ".repeat(1000));
    if let Err(error) = saved.save(path) {
        eprintln!("error: {error}");
        std::process::exit(2);
    }
}

/// A folder with two pictures, a pending golden, and an old version of every output.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        for (seed, name) in (0..).zip(["a.png", "b.png", "goldens/a.new.png"]) {
            // Noise, so that no picture of it fits in a block of the disk.
            let (mut image, mut rng) = (Image::new((96, 96), Color::BLACK), Rng::new(seed));
            image.pixels_mut().iter_mut().for_each(|pixel| *pixel = Color::hex(rng.range(0..0x100_0000)));
            image.save_png(desk.path(name)).unwrap();
        }
        fs::create_dir(desk.path("out")).unwrap();
        symlink("linked.html", desk.path("out/link.html")).unwrap();
        WRITERS.iter().for_each(|(_, output)| fs::write(desk.path(output), "old").unwrap());
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn outputs(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let entries = ["out", "goldens"].into_iter().flat_map(|folder| fs::read_dir(self.path(folder)).unwrap());
        entries.map(|entry| entry.unwrap().path()).map(|path| (path.clone(), fs::read(path).unwrap())).collect()
    }

    /// The exit code and standard error.
    fn run(&self, command: &mut Command, arguments: &str) -> (Option<i32>, String) {
        command.args(arguments.split(' ')).current_dir(&self.0).env(SAVE_VARIABLE, "out/saved.txt");
        let output = command.output().unwrap();
        (output.status.code(), String::from_utf8_lossy(&output.stderr).into_owned())
    }

    #[track_caller]
    fn assert_fails(&self, command: &mut Command, arguments: &str, words: [&str; 2]) {
        let (code, message) = self.run(command, arguments);
        assert!(code == Some(2) && words.iter().all(|word| message.contains(word)), "{arguments}: {code:?} {message}");
    }
}

fn program_for(arguments: &str) -> PathBuf {
    if arguments == SAVE { env::current_exe().unwrap() } else { CELBLIT.into() }
}

fn closed_pipe() -> Stdio {
    io::pipe().unwrap().1.into()
}

/// A limit on the size of files fails a write part of the way through, as a disk that fills does.
#[test]
fn a_disk_that_fills_leaves_the_old_files_and_nothing_else() {
    let desk = Desk::new();
    let before = desk.outputs();
    for (arguments, output) in WRITERS {
        let mut command = Command::new("sh");
        command.args(["-c", r#"trap '' XFSZ; ulimit -f 1; exec "$0" "$@""#]).arg(program_for(arguments));
        desk.assert_fails(&mut command, arguments, [output, "too large"]);
        assert!(desk.outputs() == before, "{arguments}");
    }
}

#[test]
fn a_full_disk_is_named() {
    let desk = Desk::new();
    for (arguments, output) in WRITERS.into_iter().chain([RECORDER]) {
        let _ = fs::remove_file(desk.path(output));
        symlink("/dev/full", desk.path(output)).unwrap();
        desk.assert_fails(&mut Command::new(program_for(arguments)), arguments, [output, "No space left"]);
    }
    let (desk, full) = (Desk::new(), || File::options().write(true).open("/dev/full").unwrap());
    for (arguments, _) in PRINTERS {
        desk.assert_fails(Command::new(CELBLIT).stdout(full()), arguments, ["standard output", "No space left"]);
    }
    assert_eq!(desk.run(Command::new(CELBLIT).stderr(full()), "inspect missing.png").0, Some(2));
}

#[test]
fn a_read_only_folder_is_named_and_left_as_it_was() {
    let desk = Desk::new();
    let before = desk.outputs();
    let set_mode = |name, mode| fs::set_permissions(desk.path(name), Permissions::from_mode(mode)).unwrap();
    [".", "out", "goldens", "a.png", "b.png", "goldens/a.new.png"].into_iter().for_each(|name| set_mode(name, 0o555));
    // Permissions do not bind root, so another user runs the programs, from where that user can reach them.
    let is_root = fs::metadata(&desk.0).unwrap().uid() == 0;
    let command = |program: &Path| {
        if !is_root {
            return Command::new(program);
        }
        let copy = desk.0.path().join(program.file_name().unwrap());
        assert!(copy.exists() || Command::new("install").arg(program).arg(&copy).status().unwrap().success());
        let mut command = Command::new(copy);
        command.uid(NOBODY).gid(NOBODY);
        command
    };
    let settlers = [("golden accept --dir goldens", "a.png"), ("golden reject --dir goldens", "a.new.png")];
    for (arguments, output) in WRITERS.into_iter().chain([RECORDER]).chain(settlers) {
        desk.assert_fails(&mut command(&program_for(arguments)), arguments, [output, "ermission denied"]);
        assert!(desk.outputs() == before, "{arguments}");
    }
    [".", "out", "goldens"].into_iter().for_each(|name| set_mode(name, 0o755));
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_exit_code() {
    let desk = Desk::new();
    for (arguments, code) in PRINTERS.into_iter().chain([("--help", 0)]) {
        let outcome = desk.run(Command::new(CELBLIT).stdout(closed_pipe()), arguments);
        assert_eq!(outcome, (Some(code), String::new()), "{arguments}");
    }
    for (arguments, code) in
        [("inspect missing.png", 2), ("--wrong", 2), ("view a.png --headless --ticks 1 --stats", 0)]
    {
        assert_eq!(desk.run(Command::new(CELBLIT).stderr(closed_pipe()), arguments).0, Some(code), "{arguments}");
    }
}
