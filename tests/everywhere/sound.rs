//! The same samples everywhere. As with the pictures, a checksum is added for a new case and never changed.

use celblit::prelude::*;
use celblit::{Bus, Runner, Sound, Synth, Tune, Voice};

type Case = (&'static str, u32, fn() -> Vec<i16>);

const CASES: [Case; 5] = [
    ("waves", 0xd1fe_5977, waves),
    ("presets", 0x7794_9a6d, presets),
    ("tune", 0x4861_6071, || tune().to_samples()),
    ("mix", 0x9739_bbe1, mix),
    ("files", 0x02ac_06f5, files),
];

#[test]
fn every_sound_has_its_checksum() {
    #[cfg(target_arch = "wasm32")]
    crate::wasm::show_panics();
    let checksum =
        |samples: Vec<i16>| crc32fast::hash(&samples.into_iter().flat_map(i16::to_le_bytes).collect::<Vec<u8>>());
    let found = CASES.map(|(name, _, samples)| format!("{name} {:08x}", checksum(samples())));
    assert_eq!(found, CASES.map(|(name, expected, _)| format!("{name} {expected:08x}")));
}

fn waves() -> Vec<i16> {
    let shaped = |wave: Synth| {
        let bent = wave.pitch(311.7).slide(41.3).leap(-7.5, Span::millis(33)).vibrato(0.8, 23.1).volume(0.9);
        bent.attack(Span::millis(7)).decay(Span::ticks(1.3), 0.45).release(Span::fps(41)).length(Span::millis(90))
    };
    let waves = [Synth::pulse(0.13), Synth::pulse(0.8), Synth::triangle(), Synth::saw(), Synth::noise()];
    waves.into_iter().flat_map(|wave| shaped(wave).to_sound().to_samples()).collect()
}

fn presets() -> Vec<i16> {
    let all = |seed| {
        let pitched = [Synth::coin, Synth::jump, Synth::laser, Synth::power_up, Synth::blip].map(|preset| preset(seed));
        pitched.into_iter().chain([Synth::hit, Synth::explosion, Synth::footstep].map(|preset| preset(seed)))
    };
    [0, u64::MAX].into_iter().flat_map(all).flat_map(|synth| synth.to_sound().to_samples()).collect()
}

fn tune() -> Sound {
    Tune::new(397, 3)
        .track(Synth::pulse(0.25).volume(0.7), "c0 c#2 eb4+g4+bb4 - | . f#7 b9 -")
        .track(Synth::noise().volume(0.6).decay(Span::millis(20), 0.1), "x .")
        .to_sound()
        .unwrap()
}

/// Does something at random to the mixer on every tick.
struct Fiddler {
    sounds: Vec<Sound>,
    voices: Vec<Voice>,
}

impl Game for Fiddler {
    fn update(&mut self, tick: &mut Tick) {
        let rng = tick.rng();
        let (sound, voice) = (rng.pick(&self.sounds).unwrap(), *rng.pick(&self.voices).unwrap());
        let (number, time, choice) = (rng.range(0.0..2.0_f32), Span::ticks(rng.range(0.0..9.0_f32)), rng.range(0..11));
        let mixer = tick.mixer();
        match choice {
            0 => self.voices.push(mixer.play(&sound.speed(number).pan(number - 1.0).fade_in(time))),
            1 => self.voices.push(mixer.play(&sound.looping_over(37..911).volume(number).start_at(time * 0.1))),
            2 => self.voices.push(mixer.play_music(sound, time)),
            3 => mixer.set_speed(voice, number * number),
            4 => mixer.set_pan(voice, 1.0 - number),
            5 => mixer.fade(voice, number, time),
            6 => mixer.fade(Bus::Effects, number / 2.0, time),
            7 => mixer.set_volume(Bus::All, number),
            8 => mixer.pause(voice),
            9 => mixer.resume(Bus::All),
            _ => mixer.fade_out(voice, time),
        }
    }

    fn draw(&self, _: &mut Framebuffer) {}
}

fn mix() -> Vec<i16> {
    let at_rate = |(rate, channels)| Sound::from_samples(rate, channels, waves()).unwrap();
    let sounds = [(8000, 1), (44_100, 2), (96_000, 2)].map(at_rate).into_iter().chain([tune()]).collect();
    let mut runner = Runner::new(Setup::default(), |_| Ok(Fiddler { sounds, voices: vec![Voice::default()] })).unwrap();
    let mut heard = Vec::new();
    for _ in 0..120 {
        runner.step().unwrap();
        heard.extend(runner.samples().as_flattened());
    }
    heard
}

/// The same random bytes as a WAV file in each encoding.
fn files() -> Vec<i16> {
    let mut rng = Rng::new(3);
    // Each block of 48 bytes starts with two that are small, as Microsoft's ADPCM needs.
    let data: Vec<u8> = (0..4800).map(|index| rng.range(0..=if index % 48 < 2 { 6 } else { 255 })).collect();
    let decode = |(tag, bits): (u8, u8)| {
        let format = [tag, 0, 2, 0, 0x44, 0xac, 0, 0, 0, 0, 0, 0, 48, 0, bits, 0];
        let file = [b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0", &format[..], b"data\xff\xff\xff\xff", &data].concat();
        Sound::decode(&file).unwrap().to_samples()
    };
    [(1, 8), (1, 16), (1, 24), (1, 32), (3, 32), (3, 64), (6, 8), (7, 8), (2, 4), (0x11, 4)]
        .into_iter()
        .flat_map(decode)
        .collect()
}

/// nanomp3 decodes in floats, but only by adding and multiplying in a fixed order, which is exact everywhere.
#[test]
#[cfg(feature = "mp3")]
fn an_mp3_has_its_checksum() {
    let sound = Sound::decode(include_bytes!("../files/sound/data/stereo.mp3")).unwrap();
    assert_eq!(crc32fast::hash(&sound.encode_wav().unwrap()), 0x2084_a4f2);
}
