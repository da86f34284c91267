//! Child processes, and waiting for what they do.

use crate::game::FLAGS_VARIABLE;
use std::fs;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use tempfile::{NamedTempFile, TempDir};

/// Only a test that is failing waits this long.
const PATIENCE: Duration = Duration::from_secs(90);

/// Tries until it succeeds. The error of the last attempt says what was still wrong.
#[track_caller]
pub fn eventually<T>(mut attempt: impl FnMut() -> Result<T, String>) -> T {
    let start = Instant::now();
    loop {
        match attempt() {
            Ok(value) => return value,
            Err(why) => assert!(start.elapsed() < PATIENCE, "gave up waiting: {why}"),
        }
        std::thread::sleep(Duration::from_millis(40));
    }
}

/// A child whose output is kept. It is killed when dropped.
pub struct Process {
    pub child: Child,
    log: NamedTempFile,
}

impl Process {
    #[expect(unsafe_code, reason = "the standard library has no signals")]
    pub fn start(command: &mut Command) -> Self {
        let log = NamedTempFile::new().unwrap();
        let output = || log.as_file().try_clone().unwrap();
        // Tests that are run in the background, or under `nohup`, would pass on their deafness to these signals.
        let hear_signals = || {
            for signal in [libc::SIGINT, libc::SIGHUP] {
                unsafe { libc::signal(signal, libc::SIG_DFL) };
            }
            Ok(())
        };
        // SAFETY: `signal` is among the functions that POSIX allows between `fork` and `exec`.
        unsafe { command.pre_exec(hear_signals) };
        Self { child: command.stdin(Stdio::null()).stdout(output()).stderr(output()).spawn().unwrap(), log }
    }

    /// The whole lines that it has printed so far.
    pub fn output(&self) -> String {
        let text = fs::read_to_string(&self.log).unwrap();
        text[..text.rfind('\n').map_or(0, |end| end + 1)].to_owned()
    }

    /// Waits for a line that starts with `start`, and gives the rest of it.
    #[track_caller]
    pub fn says(&self, start: &str) -> String {
        eventually(|| {
            let output = self.output();
            let rest = output.lines().find_map(|line| line.strip_prefix(start));
            rest.map(str::to_owned).ok_or_else(|| format!("{start:?} is not in:\n{output}"))
        })
    }

    /// Waits for it to end with this exit code, and gives its output.
    #[track_caller]
    pub fn ends(mut self, code: i32) -> String {
        assert_eq!(self.status().code(), Some(code), "{}", self.output());
        self.output()
    }

    /// Waits for it to die of this signal, and gives its output.
    #[track_caller]
    pub fn dies_of(mut self, signal: i32) -> String {
        assert_eq!(self.status().signal(), Some(signal), "{}", self.output());
        self.output()
    }

    /// Sends it a signal, unless it has ended already and its id may be another's.
    pub fn signal(&mut self, signal: i32) {
        if matches!(self.child.try_wait(), Ok(None)) {
            let _ = Command::new("sh").args(["-c", &format!("kill -{signal} {}", self.child.id())]).status();
        }
    }

    /// One of the files in which Linux describes it.
    pub fn proc_file(&self, name: &str) -> String {
        fs::read_to_string(format!("/proc/{}/{name}", self.child.id())).unwrap()
    }

    /// The number that follows `label` in one of those files.
    pub fn proc_number(&self, name: &str, label: &str) -> u64 {
        let text = self.proc_file(name);
        text.lines().find_map(|line| line.strip_prefix(label)?.trim().parse().ok()).expect(&text)
    }

    #[track_caller]
    fn status(&mut self) -> ExitStatus {
        eventually(|| self.child.try_wait().unwrap().ok_or_else(|| self.output() + "it is still running"))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A player's home folder, which is also where the game is started from.
pub struct Home(TempDir);

impl Home {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn saved_file(&self) -> PathBuf {
        self.path(".local/share/celblit/test-hero-saved.txt")
    }

    pub fn set_saved(&self, text: &str) {
        fs::create_dir_all(self.saved_file().parent().unwrap()).unwrap();
        fs::write(self.saved_file(), text).unwrap();
    }

    /// A command that sees this home, and nothing of the real desktop.
    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(&self.0).env("HOME", self.0.path());
        let inherited = ["DISPLAY", "WAYLAND_DISPLAY", "XMODIFIERS", "SESSION_MANAGER", "CELBLIT_BLESS"];
        for variable in inherited.into_iter().chain(["XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"]) {
            command.env_remove(variable);
        }
        command
    }

    pub fn command_under(&self, wrapper: &[&str], program: impl AsRef<Path>) -> Command {
        let [first, rest @ ..] = wrapper else { return self.command(program) };
        let mut command = self.command(first);
        command.args(rest).arg(program.as_ref());
        command
    }

    pub fn game(&self, flags: &str) -> Command {
        self.game_under(&[], std::env::current_exe().unwrap(), flags)
    }

    /// The game in a build of these tests, started through the words of `wrapper` if there are any.
    pub fn game_under(&self, wrapper: &[&str], tests: impl AsRef<Path>, flags: &str) -> Command {
        let mut command = self.command_under(wrapper, tests);
        // It is plain `main` where `game.rs` is built alone, as it is for Windows.
        command.args(["--exact", "game::main", "main", "--ignored", "--nocapture", "--test-threads=1"]);
        command.env(FLAGS_VARIABLE, flags);
        command
    }

    /// Runs the game with no display, to its end.
    #[track_caller]
    pub fn run(&self, flags: &str, exit_code: i32) -> String {
        Process::start(&mut self.game(flags)).ends(exit_code)
    }
}
