//! What only a process of its own can show: a full disk, blessing, and signals.
#![cfg(target_os = "linux")]

use celblit::prelude::*;
use celblit::{Replay, StateChecksum};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Output};
use std::{env, fs};

/// Counts by the step in `STEP`, and on tick 5 sends its process the signals in `SIGNALS`.
struct Counter(u64);

impl Game for Counter {
    fn update(&mut self, tick: &mut Tick) {
        self.0 += env::var("STEP").map_or(1, |step| step.parse().unwrap());
        for signal in env::var("SIGNALS").iter().filter(|_| tick.number() == 5).flat_map(|list| list.split(' ')) {
            Command::new("sh").args(["-c", &format!("kill -{signal} {}", std::process::id())]).status().unwrap();
            // The signal may go to another thread, which has to be given time to take it.
            std::thread::sleep(std::time::Duration::from_millis(100));
        }
        println!("tick {}", tick.number());
    }

    fn draw(&self, screen: &mut Framebuffer) {
        screen.set_pixel((self.0 % 9, 0), Color::WHITE);
    }

    fn close(&mut self, _: &mut Tick) {
        println!("closed");
    }

    fn checksum_state(&self, state: &mut StateChecksum) {
        state.add(self.0);
    }
}

#[test]
#[ignore = "the other tests run it as their game"]
fn game() -> Result<(), Error> {
    let Ok(flags) = env::var("FLAGS") else { return Ok(()) };
    if env::var_os("OWN_HANDLER").is_some() {
        extern "C" fn do_nothing(_: libc::c_int) {}
        // SAFETY: a handler that does nothing is safe at any moment.
        #[expect(unsafe_code, reason = "the standard library has no signals")]
        unsafe {
            libc::signal(libc::SIGTERM, do_nothing as extern "C" fn(libc::c_int) as libc::sighandler_t);
        }
    }
    celblit::run(Config::new("Counter").with_args_from(flags.split(' ').chain(["--headless"])), |setup| {
        setup.set_size((9, 1));
        Ok(Counter(0))
    })
}

/// Runs the game in `folder`, after some commands of the shell.
fn play(folder: &tempfile::TempDir, before: &str, flags: &str) -> (Output, String) {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{before}\nexec \"$0\" --exact process::game --ignored --nocapture")]);
    shell.arg(env::current_exe().unwrap()).env("FLAGS", flags).env_remove("CI").env_remove("CELBLIT_BLESS");
    let output = shell.current_dir(folder).output().unwrap();
    let said = String::from_utf8([&output.stdout[..], &output.stderr].concat()).unwrap();
    (output, said)
}

#[test]
fn a_full_disk_ends_the_recording_and_not_the_game() {
    let folder = tempfile::tempdir().unwrap();
    let (output, said) = play(&folder, "trap '' XFSZ; ulimit -f 2", "--record r --ticks 900");
    assert!(said.contains("tick 900\n") && !output.status.success(), "{said}");
    assert_eq!(said.matches("the game goes on").count(), 1, "{said}");
    // 1,024 bytes hold three seconds, and the replay runs on to where the next checksum was due.
    assert_eq!(Replay::load(folder.path().join("r")).unwrap().ticks(), 240);
    assert!(play(&folder, "", "--replay r --verify").0.status.success());
}

#[test]
fn blessing_refreshes_the_state_as_a_new_recording_would_have_it() {
    let folder = tempfile::tempdir().unwrap();
    play(&folder, "", "--record old --ticks 70");
    play(&folder, "export STEP=2", "--record new --ticks 70");
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_ne!(read("old"), read("new"));
    play(&folder, "export STEP=2 CELBLIT_BLESS=1", "--replay old");
    assert_eq!(read("old"), read("new"));
}

#[test]
fn a_signal_closes_the_game_a_second_ends_it_and_one_that_the_program_takes_does_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (output, said) = play(&folder, "export SIGNALS=TERM", "--record r");
    assert!(output.status.signal() == Some(15) && said.ends_with("tick 6\nclosed\n"), "{said}");
    assert!(fs::read_to_string(folder.path().join("r")).unwrap().ends_with("6 end\n"));
    let (output, said) = play(&folder, "export SIGNALS='TERM TERM'", "--record r");
    assert!(output.status.signal() == Some(15) && said.ends_with("tick 4\n"), "{said}");
    for before in ["trap '' HUP; export SIGNALS=HUP", "export OWN_HANDLER=1 SIGNALS=TERM"] {
        let (output, said) = play(&folder, before, "--ticks 9");
        assert!(output.status.success() && said.contains("tick 9\n"), "{said}");
    }
}
