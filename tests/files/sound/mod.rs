//! Sound files. Those in `data/` hold the synthesizer's tune, and `data/make.sh` says how they were made.

#[cfg(feature = "mp3")]
mod mp3;
#[cfg(feature = "ogg")]
mod ogg;
#[cfg(feature = "cli")]
mod tools;
mod wav;

use celblit::prelude::*;
use celblit::{ErrorKind, Limits, Runner, Sound, Synth, Tune};

fn data(name: &str) -> Vec<u8> {
    std::fs::read(format!("tests/files/sound/data/{name}")).unwrap()
}

fn samples(file: &[u8]) -> Vec<i16> {
    Sound::decode(file).unwrap().to_samples()
}

/// Six seconds, with other music on each side.
fn source() -> Sound {
    let lead = Synth::pulse(0.25).decay(Span::millis(150), 0.4);
    let left = Tune::new(120, 4).track(lead, &"c5 e5 g5 . a4 - f5 d5 ".repeat(6)).track(Synth::triangle(), "c3 - g2 .");
    let drum = Synth::noise().pitch(900).decay(Span::millis(30), 0);
    let right = Tune::new(120, 4).track(Synth::saw(), &"e4 - - . c4 - b3 . ".repeat(6)).track(drum, ". x");
    let [left, right] = [left, right].map(|tune| tune.to_sound().unwrap().to_samples());
    Sound::from_samples(48_000, 2, left.into_iter().zip(right).flat_map(<[i16; 2]>::from).collect::<Vec<_>>()).unwrap()
}

#[test]
#[ignore = "writes the input of data/make.sh"]
fn write_the_source() {
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/source.wav");
    source().save_wav(path).unwrap();
    println!("wrote {path}");
}

/// The mix of three ticks of a sound, after so many in which nobody listened.
fn heard_after(sound: &Sound, skipped: u64) -> Vec<i16> {
    struct Player(Option<Sound>);
    impl Game for Player {
        fn update(&mut self, tick: &mut Tick) {
            self.0.take().map(|sound| tick.play(&sound));
        }
        fn draw(&self, _: &mut Framebuffer) {}
    }
    let mut runner = Runner::new(Setup::default(), |_| Ok(Player(Some(sound.clone())))).unwrap();
    let mut heard = Vec::new();
    for tick in 0..skipped + 3 {
        runner.step().unwrap();
        if tick >= skipped {
            heard.extend(runner.samples().as_flattened());
        }
    }
    heard
}

/// Checks a file that holds all of the source. It must be in step with it, and the same from wherever it is heard.
#[track_caller]
fn assert_streams_the_source(file: &[u8], least_decibels: f64) {
    let (sound, source) = (Sound::decode(file).unwrap(), source().to_samples());
    assert_eq!((sound.rate(), sound.channels(), sound.sample_count()), (48_000, 2, 288_000));
    let whole = sound.to_samples();
    let error = |lag: usize| {
        let differences = whole[2..].iter().zip(&source[lag..]).map(|(&a, &b)| u64::from(a.abs_diff(b)).pow(2));
        differences.sum::<u64>() as f64
    };
    let signal = source.iter().map(|&sample| f64::from(sample) * f64::from(sample)).sum::<f64>();
    let [early, in_step, late] = [0, 2, 4].map(error);
    assert!(in_step < early && in_step < late, "it is out of step");
    assert!(10.0 * libm::log10(signal / in_step) > least_decibels, "{}", 10.0 * libm::log10(signal / in_step));
    for tick in (0..357).step_by(13).chain([357]) {
        assert!(heard_after(&sound, tick) == whole[1600 * tick as usize..][..4800], "from tick {tick}");
    }
    // The second tick of these holds the seam of the loop.
    let seam = [&whole[2 * (288_000 - 800)..], &whole[2 * 1000..][..3200]].concat();
    assert!(heard_after(&sound.looping_over(1000..), 359) == seam);
}

/// Compares a lossy file with what another decoder made of it, which is in the WAV file of the same name.
#[cfg(any(feature = "ogg", feature = "mp3"))]
#[track_caller]
fn assert_decodes_as_others_do(name: &str, rate: u32, channels: usize, length: u64) {
    let sound = Sound::decode(&data(name)).unwrap();
    assert_eq!((sound.rate(), sound.channels(), sound.sample_count()), (rate, channels, length));
    let (ours, theirs) = (sound.to_samples(), samples(&data(&format!("{name}.wav"))));
    assert_eq!(ours.len(), theirs.len());
    assert!(ours.iter().zip(theirs).all(|(ours, theirs)| ours.abs_diff(theirs) <= 1));
}

#[track_caller]
fn assert_refused(file: &[u8], kind: ErrorKind, cause: &str) {
    let error = Sound::load_from(&Assets::embedded([("music/bad.snd", file.to_vec())]), "music/bad.snd").unwrap_err();
    let message = error.to_string();
    assert!(error.kind() == kind && message.starts_with("music/bad.snd: ") && message.contains(cause), "{message}");
}

/// Changes a few bytes of a file many times over. Whatever still opens must give as many samples as it says.
fn survives_damage(file: &[u8], rounds: u64, mend: impl Fn(&mut [u8])) {
    let mut rng = Rng::new(file.len() as u64);
    for _ in 0..rounds {
        let mut damaged = file.to_vec();
        for _ in 0..rng.range(1..4) {
            let reach = if rng.chance(0.4) { 64 } else { file.len() };
            damaged[rng.range(0..reach)] = [0, 1, 0xff, rng.range(0..=255)][rng.range(0..4)];
        }
        mend(&mut damaged);
        damaged.truncate(if rng.chance(0.1) { rng.range(0..file.len()) } else { file.len() });
        if let Ok(sound) = Sound::decode(&damaged) {
            assert_eq!(sound.to_samples().len() as u64, sound.sample_count() * sound.channels() as u64);
        }
    }
}

#[test]
fn a_sound_is_told_by_its_content_and_named_after_its_file() {
    let assets = Assets::embedded([("effects/jump.high.mp3", data("mono-a-law.wav"))]);
    assert_eq!(Sound::load_from(&assets, "effects/jump.high.mp3").unwrap().name(), "jump.high");
}

#[test]
fn what_is_not_a_sound_is_refused_with_a_cure() {
    assert_refused(b"", ErrorKind::Invalid, "empty");
    assert_refused(b"version https://git-lfs.github.com/spec/v1\n", ErrorKind::Invalid, "git lfs pull");
    assert_refused(b"fLaC\0\0\0\x22", ErrorKind::Unsupported, "not a WAV, Ogg Vorbis or MP3 file");
    assert_refused(b"\xff\xfb\x90\0 is no frame", ErrorKind::Unsupported, "not a WAV");
    assert_refused(&Image::new((1, 1), Color::WHITE).encode_png().unwrap(), ErrorKind::Unsupported, "an image");
}

#[test]
fn a_sound_past_the_limit_is_refused() {
    let mut files = vec![("stereo-ima-adpcm.wav", 2400)];
    files.extend(cfg!(feature = "ogg").then_some(("long.ogg", 576_000)));
    files.extend(cfg!(feature = "mp3").then_some(("long.mp3", 576_000)));
    for (name, count) in files {
        let within =
            |limit| Assets::folder("tests/files/sound/data").with_limits(Limits::default().with_samples(limit));
        assert!(Sound::load_from(&within(count), name).is_ok());
        let error = Sound::load_from(&within(count - 1), name).unwrap_err();
        assert!(error.kind() == ErrorKind::Limit && error.to_string().contains("with_samples"), "{error}");
    }
}
