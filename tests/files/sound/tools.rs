//! What the command does with a sound.

use super::{data, samples};
use celblit::prelude::*;
use celblit::tools::Viewer;
use celblit::{Runner, Sound};
use std::fs;
use std::process::Command;
use tempfile::TempDir;

/// A folder with these files of `data/` in it.
fn folder_of(names: &[&str]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    names.iter().for_each(|name| fs::write(folder.path().join(name), data(name)).unwrap());
    folder
}

/// The exit code, and all that was printed.
fn celblit(folder: &TempDir, words: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_celblit"));
    let output = command.args(words.split(' ')).current_dir(folder).env_remove("DISPLAY").output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn inspect_gives_the_rate_the_channels_and_the_samples() {
    let folder = folder_of(&["long.ogg", "mono.mp3"]);
    let json = |name| {
        serde_json::from_str::<serde_json::Value>(&celblit(&folder, &format!("inspect {name} --json")).1).unwrap()
    };
    assert_eq!(json("mono.mp3")["sound"], serde_json::json!({"rate": 22_050, "channels": 1, "samples": 3307}));
    assert_eq!(json("long.ogg")["loop"], serde_json::json!([96_000, 240_000]));
    let lines = "stereo at 48000 Hz, 6.000 s, samples 0..288000\nits loop is samples 96000..240000\n";
    assert_eq!(celblit(&folder, "inspect long.ogg"), (0, lines.into()));
}

#[test]
fn export_writes_0_wav_but_not_over_its_input() {
    let folder = folder_of(&["mono.ogg"]);
    assert_eq!(celblit(&folder, "export mono.ogg --out out"), (0, "wrote 1 sound to out\n".into()));
    let written = Sound::load(folder.path().join("out/0.wav")).unwrap();
    assert_eq!((written.rate(), written.channels(), written.to_samples()), (22_050, 1, samples(&data("mono.ogg"))));
    let (code, message) = celblit(&folder, "export out/0.wav --out out");
    assert!(code == 2 && message.contains("would replace this input"), "{message}");
}

#[test]
fn check_passes_a_whole_sound_and_names_a_damaged_one() {
    let folder = folder_of(&["mono.ogg", "mono.mp3", "mono-a-law.wav"]);
    assert_eq!(celblit(&folder, "check --all .").0, 0);
    fs::write(folder.path().join("cut.ogg"), &data("mono.ogg")[..4000]).unwrap();
    let (code, message) = celblit(&folder, "check --all .");
    assert!(code != 0 && message.contains("cut.ogg") && message.contains("truncated"), "{message}");
}

#[test]
fn view_plays_it_once_from_the_first_tick() {
    let folder = folder_of(&["long.mp3"]);
    assert_eq!(celblit(&folder, "view long.mp3 --headless --ticks 365 --capture heard.wav"), (0, String::new()));
    let heard = Sound::load(folder.path().join("heard.wav")).unwrap().to_samples();
    assert!(heard == [samples(&data("long.mp3")), vec![0; 5 * 1600]].concat());
}

fn viewer_of(name: &str) -> impl FnOnce(&mut Setup) -> Result<Viewer, Error> {
    move |setup| Viewer::new(setup, format!("tests/files/sound/data/{name}"), &SheetOptions::new())
}

#[test]
fn view_shows_the_waveform_and_the_playhead() -> Result<(), Error> {
    // The Ogg file's last bits may differ from one system to the next, so this shows the MP3.
    let mut test = Harness::new(viewer_of("long.mp3"))?;
    test.wait(91);
    assert_golden!(test.frame(), "view/sound");
    test.tap(Key::Space);
    for _ in 0..7 {
        test.type_text("+");
        test.wait(1);
    }
    assert_golden!(test.frame(), "view/sound-zoomed");
    Ok(())
}

#[test]
fn view_seeks_pauses_and_loops() -> Result<(), Error> {
    use celblit::InputEvent::{Down, Mouse, Up};
    let whole = samples(&data("long.ogg"));
    let mut runner = Runner::new(Setup::default(), viewer_of("long.ogg"))?;
    let mut heard_after = |button: celblit::Button, ticks: u64| {
        // This is three quarters of the way through, which is tick 270.
        [Mouse(Some(Point::new(480, 100))), Down(button), Up(button)].into_iter().for_each(|event| runner.push(event));
        (0..ticks).try_for_each(|_| runner.step()).map(|()| runner.samples().concat())
    };
    let tick = |number: usize| &whole[1600 * number..][..1600];
    assert!(heard_after(MouseButton::Left.into(), 3)? == tick(272));
    assert!(heard_after(Key::Space.into(), 9)? == [0; 1600]);
    assert!(heard_after(Key::Space.into(), 2)? == tick(274));
    // The file's loop is from tick 120 to tick 300.
    assert!(heard_after(Key::L.into(), 31)? == tick(125));
    Ok(())
}
