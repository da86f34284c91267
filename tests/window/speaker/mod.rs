//! A game in a window, heard through a PulseAudio server of the test's own, through ALSA, or not at all.
//!
//! These also need `pulseaudio`, `parec` and ALSA's library. None of them touches the computer's real devices.

mod game;

use crate::desktop::{Desktop, say_skipped};
use crate::game::FLAGS_VARIABLE;
use crate::process::{Process, eventually};
use std::collections::HashMap;
use std::io::Read;
use std::process::{Command, Stdio};
use std::{env, fs};

const NOTICE: &str = "celblit: playing on without sound: ";

struct Room(Desktop);

impl Room {
    /// It has no sound server yet, and ALSA knows no device. `None` if the test is to be skipped.
    fn new() -> Option<Self> {
        if ["pulseaudio", "parec"].iter().any(|program| Command::new(program).arg("--version").output().is_err()) {
            assert!(
                env::var_os("CI").is_none(),
                "PulseAudio is not installed, and CI may not skip the speaker's tests"
            );
            say_skipped("PulseAudio is not installed");
            return None;
        }
        let desktop = Desktop::start()?;
        fs::write(desktop.home.path("alsa.conf"), "").unwrap();
        Some(Self(desktop))
    }

    fn command(&self, program: impl AsRef<std::path::Path>) -> Command {
        let home = &self.0.home;
        let mut command = home.command(program);
        command.env("PULSE_SERVER", format!("unix:{}", home.path("pulse.socket").display()));
        command.env("XDG_RUNTIME_DIR", home.path("")).env("ALSA_CONFIG_PATH", home.path("alsa.conf"));
        command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:").env("DBUS_SYSTEM_BUS_ADDRESS", "disabled:");
        command
    }

    /// Its one sink plays into nothing, at the mixer's rate, so that it has no need to change a sample.
    fn start_server(&self) -> Process {
        let socket = self.0.home.path("pulse.socket");
        let mut command = self.command("pulseaudio");
        command.args(["-n", "--exit-idle-time=-1", "--use-pid-file=no", "--realtime=no", "--high-priority=no"]);
        command.arg("--load=module-null-sink rate=48000 channels=2 format=s16le norewinds=1");
        command.arg(format!("--load=module-native-protocol-unix auth-anonymous=1 socket={}", socket.display()));
        let server = Process::start(&mut command);
        eventually(|| if socket.exists() { Ok(()) } else { Err(server.output()) });
        server
    }

    fn recorder(&self) -> Command {
        let mut command = self.command("parec");
        command.args(["--device=null.monitor", "--rate=48000", "--channels=2", "--format=s16le", "--latency-msec=5"]);
        command
    }

    fn play(&self, flags: &str) -> Process {
        let mut command = self.command(env::current_exe().unwrap());
        command.args(["--exact", "speaker::game::main", "--ignored", "--nocapture", "--test-threads=1"]);
        self.0.launch(command.env(FLAGS_VARIABLE, flags))
    }

    /// Waits until `heard.raw` has a quarter of a second of the game's noise, bit for bit.
    fn hears_the_mix(&self, game: &Process) {
        const STRETCH: usize = 12_000;
        let noise = game::noise().repeat(2);
        let places: HashMap<&[[i16; 2]], usize> = noise.windows(2).take(48_000).zip(0..).collect();
        let mut start = 0;
        eventually(|| {
            let bytes = fs::read(self.0.home.path("heard.raw")).unwrap_or_default();
            let pair = |&[a, b, c, d]: &[u8; 4]| [i16::from_le_bytes([a, b]), i16::from_le_bytes([c, d])];
            let heard: Vec<[i16; 2]> = bytes.as_chunks().0[start..].iter().map(pair).collect();
            let is_the_mix = |stretch: &[[i16; 2]]| {
                start += 800;
                places.get(&stretch[..2]).is_some_and(|&place| noise[place..].starts_with(stretch))
            };
            let found = heard.windows(STRETCH).step_by(800).any(is_the_mix);
            found.then_some(()).ok_or_else(|| format!("it is not in {} bytes:\n{}", bytes.len(), game.output()))
        });
    }
}

fn has_a_speaker_thread(game: &Process) -> bool {
    let mut threads = fs::read_dir(format!("/proc/{}/task", game.child.id())).unwrap();
    threads.any(|thread| {
        fs::read_to_string(thread.unwrap().path().join("comm")).is_ok_and(|name| name.contains("celblit speaker"))
    })
}

/// Waits for the notice and then for another half second of the game, and gives all that it said besides its ticks.
fn plays_on_after_a_notice(game: &Process) -> Vec<String> {
    game.says(NOTICE);
    let ticks = |output: &str| output.lines().filter(|line| line.starts_with("tick ")).count();
    game.says(&format!("tick {}.", 30 * (ticks(&game.output()) + 2)));
    assert!(!has_a_speaker_thread(game));
    let is_news =
        |line: &&str| !line.is_empty() && !["tick ", "running ", "test "].iter().any(|start| line.starts_with(start));
    game.output().lines().filter(is_news).map(String::from).collect()
}

#[test]
fn pulseaudio_gets_the_mix_and_the_game_outlives_it() {
    let Some(room) = Room::new() else { return };
    let server = room.start_server();
    let _recorder = Process::start(room.recorder().args(["--raw", "heard.raw"]));
    let game = room.play("");
    room.hears_the_mix(&game);
    assert!(has_a_speaker_thread(&game));
    drop(server);
    let said = plays_on_after_a_notice(&game);
    assert!(said.len() == 1 && said[0].contains("the device has gone (PulseAudio: "), "{said:?}");
}

#[test]
fn with_no_server_alsa_gets_the_mix() {
    let Some(room) = Room::new() else { return };
    let into_a_file = "pcm.default { type file; file heard.raw; format raw; slave.pcm { type null } }";
    fs::write(room.0.home.path("alsa.conf"), into_a_file).unwrap();
    room.hears_the_mix(&room.play(""));
}

#[test]
fn with_no_device_the_game_says_so_once_and_plays_on() {
    let Some(room) = Room::new() else { return };
    let said = plays_on_after_a_notice(&room.play(""));
    assert!(said.len() == 1 && said[0].contains("(PulseAudio: Connection refused; ALSA: No such file"), "{said:?}");
}

#[test]
fn a_game_that_is_silent_or_muted_opens_nothing() {
    let Some(room) = Room::new() else { return };
    for game in ["--silent", "--mute"].map(|flags| room.play(flags)) {
        game.says("tick 30.");
        let libraries = fs::read_to_string(format!("/proc/{}/maps", game.child.id())).unwrap();
        assert!(!has_a_speaker_thread(&game) && !libraries.contains("libpulse") && !libraries.contains("libasound"));
    }
}

#[test]
fn a_replay_captures_the_same_sound_with_a_speaker_with_none_and_headless() {
    let Some(room) = Room::new() else { return };
    let server = room.start_server();
    room.play("--ticks 70 --record run.replay --capture first.wav").ends(0);
    room.play("--replay run.replay --ticks 70 --capture speaker.wav").ends(0);
    drop(server);
    room.play("--replay run.replay --ticks 70 --capture none.wav").ends(0);
    room.play("--replay run.replay --ticks 70 --capture headless.wav --headless").ends(0);
    let expected = game::noise().repeat(2)[..70 * 800].concat();
    for name in ["first.wav", "speaker.wav", "none.wav", "headless.wav"] {
        assert!(celblit::Sound::load(room.0.home.path(name)).unwrap().to_samples() == expected, "{name}");
    }
}

/// The time from an update to its first sample's arrival at a recorder, which is later than its arrival at the server.
#[test]
#[ignore = "a measurement, for a computer that is otherwise idle"]
fn measure_the_delay() {
    const CLICKS: usize = 40;
    let Some(room) = Room::new() else { return };
    let _server = room.start_server();
    let mut recorder = room.recorder().stdout(Stdio::piped()).spawn().unwrap();
    let mut recording = recorder.stdout.take().unwrap();
    let mut pair = [0; 4];
    recording.read_exact(&mut pair).unwrap();
    let game = room.play("--clicks");
    let (mut arrivals, mut was_loud) = (Vec::new(), false);
    while arrivals.len() < CLICKS {
        recording.read_exact(&mut pair).unwrap();
        let is_loud = i16::from_le_bytes([pair[0], pair[1]]) > 10_000;
        arrivals.extend((is_loud && !was_loud).then(game::micros_now));
        was_loud = is_loud;
    }
    recorder.kill().and_then(|()| recorder.wait()).unwrap();
    let output = game.output();
    let plays = output.lines().filter_map(|line| line.strip_prefix("click ")?.parse::<u128>().ok());
    let delay = |played| arrivals.iter().find_map(|arrived| Some(arrived.checked_sub(played)? / 1000));
    let delays: Vec<u128> = plays.filter_map(delay).collect();
    println!("milliseconds from each click's tick to the recorder: {delays:?}");
}
