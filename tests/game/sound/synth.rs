//! The synthesizer, measured against what its waves and notes should be.

use super::{Desk, amplitude_at, left};
use celblit::{Span, Synth, Tune};
use std::f64::consts::PI;

/// A tenth of a second at full volume, with no envelope.
fn bare(synth: Synth) -> Synth {
    synth.volume(1).attack(Span::ticks(0)).release(Span::ticks(0)).length(Span::millis(100))
}

fn samples(synth: Synth) -> Vec<i16> {
    synth.to_sound().to_samples()
}

/// The frequency of a stretch of a triangle wave, from where it first and last rises through 0.
fn hertz(samples: &[i16]) -> f64 {
    let rises = (0..).zip(samples.windows(2)).filter(|(_, pair)| pair[0] < 0 && pair[1] >= 0);
    let at: Vec<f64> =
        rises.map(|(index, pair)| f64::from(index) + f64::from(pair[0]) / f64::from(pair[0] - pair[1])).collect();
    48_000.0 * (at.len() - 1) as f64 / (at[at.len() - 1] - at[0])
}

#[track_caller]
fn assert_near(found: f64, expected: f64, share: f64) {
    assert!((found - expected).abs() <= expected * share, "{found} is not {expected}");
}

#[test]
fn each_wave_has_the_harmonics_of_its_fourier_series() {
    let pulse = |duty: f64, n: f64| 2.0 / (PI * n) * libm::sin(PI * n * duty).abs() / duty.max(1.0 - duty);
    let series: [(Synth, &dyn Fn(f64) -> f64); 4] = [
        (Synth::saw(), &|n| 2.0 / (PI * n)),
        (Synth::triangle(), &|n| n % 2.0 * 8.0 / (PI * PI * n * n)),
        (Synth::pulse(0.5), &|n| pulse(0.5, n)),
        (Synth::pulse(0.25), &|n| pulse(0.25, n)),
    ];
    for (synth, harmonic) in series {
        let wave = samples(bare(synth).pitch(200));
        assert!(amplitude_at(0.0, &wave) < 20.0, "{synth:?} is off centre");
        for n in [1.0, 2.0, 3.0, 4.0, 5.0] {
            let found = amplitude_at(200.0 * n, &wave) / 32_768.0;
            assert!((found - harmonic(n)).abs() < 0.002, "harmonic {n} of {synth:?} is {found}");
        }
    }
}

#[test]
fn a_high_note_has_no_loud_tone_below_it() {
    // The 15th harmonic of 3,100 Hz folds back to 1,500 Hz, where a plain saw has a fifteenth of its strength.
    let wave = samples(bare(Synth::saw()).pitch(3100));
    assert!(amplitude_at(1500.0, &wave) < amplitude_at(3100.0, &wave) / 1000.0);
}

#[test]
fn noise_is_even_and_takes_16_values_a_cycle() {
    let wave = samples(bare(Synth::noise()).pitch(750).length(Span::seconds(1)));
    assert!(wave.chunks(4).all(|held| held == [held[0]; 4]));
    let mut counts = [0_u32; 8];
    wave.iter().step_by(4).for_each(|&sample| counts[usize::from(sample.cast_unsigned() >> 13)] += 1);
    assert!(counts.iter().all(|count| count.abs_diff(1500) < 150), "{counts:?}");
    assert!((1..40).all(|step| amplitude_at(f64::from(step) * 150.0, &wave) < 1200.0));
}

#[test]
fn slides_leaps_and_vibrato_move_the_pitch_by_semitones() {
    let long = Synth::triangle().pitch(1000).length(Span::seconds(1));
    let around = |synth, millis: usize| hertz(&samples(synth)[48 * (millis - 5)..48 * (millis + 5)]);
    assert_near(around(long.slide(24), 500), 2000.0, 0.003);
    assert_near(around(long.slide(-24), 250), 707.1, 0.003);
    assert_near(around(long.leap(7, Span::millis(300)), 290), 1000.0, 0.001);
    assert_near(around(long.leap(7, Span::millis(300)), 310), 1498.3, 0.001);
    assert_near(around(long.vibrato(2, 1), 250), 1122.5, 0.003);
    assert_near(around(long.vibrato(2, 1), 750), 890.9, 0.003);
}

#[test]
fn the_envelope_is_made_of_straight_lines() {
    // At 12 kHz, the second of every four samples is a triangle's peak.
    let synth = Synth::triangle().pitch(12_000).volume(0.5).length(Span::millis(100));
    let wave = samples(synth.attack(Span::millis(10)).decay(Span::millis(20), 0.5).release(Span::millis(40)));
    for (millis, level) in [(5, 0.5), (10, 1.0), (20, 0.75), (30, 0.5), (60, 0.5), (80, 0.25)] {
        assert_near(wave[48 * millis + 1].into(), 16_384.0 * level, 0.005);
    }
    assert_eq!((wave.len(), wave[0], wave[4799]), (4800, 0, 0));
}

#[test]
fn wild_options_make_some_sound_without_a_panic() {
    for number in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 0.0, -1.0, 1e30] {
        let time = Span::seconds(number);
        for wave in [Synth::pulse(number), Synth::saw(), Synth::triangle(), Synth::noise()] {
            let synth = wave.pitch(number).slide(number).leap(number, time).vibrato(number, number).volume(number);
            let synth = synth.attack(time).decay(time, number).release(time).length(Span::millis(20));
            assert_eq!(samples(synth).len(), 960);
        }
    }
}

#[test]
fn presets_vary_with_their_seed_and_end_in_silence() {
    type Preset = fn(u64) -> Synth;
    let presets: [Preset; 8] = [
        Synth::coin,
        Synth::jump,
        Synth::hit,
        Synth::explosion,
        Synth::laser,
        Synth::power_up,
        Synth::blip,
        Synth::footstep,
    ];
    let names = ["coin", "jump", "hit", "explosion", "laser", "power_up", "blip", "footstep"];
    for (preset, name) in presets.into_iter().zip(names) {
        assert!(preset(1) == preset(1) && preset(1) != preset(2));
        let sound = preset(1).to_sound();
        let wave = sound.to_samples();
        assert_eq!((sound.name(), wave[0], wave[wave.len() - 1]), (name, 0, 0));
        assert!((2000..16_000).contains(&wave.iter().map(|sample| sample.abs()).max().unwrap()), "{name}");
    }
}

fn tune(notes: &str) -> Vec<i16> {
    Tune::new(600, 1).track(Synth::triangle().pitch(1234), notes).to_sound().unwrap().to_samples()
}

#[test]
fn notes_are_in_equal_temperament() {
    let wave = tune("a4 C4 f#3 bb2 | B#3 cb5 c8 x");
    for (step, expected) in
        wave.chunks(4800).zip([440.0, 261.626, 184.997, 116.541, 261.626, 493.883, 4186.009, 1234.0])
    {
        assert_near(hertz(&step[200..4000]), expected, 0.0001);
    }
}

#[test]
fn holds_rests_chords_and_comments() {
    let note = |hertz, millis| samples(Synth::triangle().pitch(hertz).length(Span::millis(millis)));
    let expected = [note(440, 300), vec![0; 9600], note(1234, 100)].concat();
    assert!(tune("| a4 - // held over the bar | x\n | - . | - x |") == expected);
    let chord: Vec<i16> = tune("c4 -").iter().zip(tune("g4 -")).map(|(low, high)| low + high).collect();
    assert!(tune("c4+g4 -") == chord);
}

#[test]
fn a_short_track_repeats_and_the_tempo_does_not_drift() {
    let with_drums = |drums: &str| {
        Tune::new(133, 3).track(Synth::saw(), &"c3 - e3 . ".repeat(3)).track(Synth::noise(), drums).to_sound().unwrap()
    };
    assert!(with_drums("x . .").to_samples() == with_drums("x . . x . . x . . x . .").to_samples());
    let minute = Tune::new(133, 3).track(Synth::saw(), &"c3 ".repeat(399)).to_sound().unwrap();
    assert_eq!(minute.duration(), Span::seconds(60));
}

#[test]
fn a_tune_sounds_the_same_from_wherever_it_is_first_heard() {
    let lead = Synth::pulse(0.3).slide(-5).vibrato(1, 7);
    let sound = Tune::new(100, 2).track(lead, "c5 - - e5").track(Synth::noise().slide(40), "x -").to_sound().unwrap();
    let whole = sound.to_samples();
    for tick in [1, 17, 40, 53] {
        let mut desk = Desk::new();
        desk.play(&sound);
        desk.skip(tick);
        assert!(left(&desk.hear(3)) == whole[800 * tick as usize..][..2400]);
    }
}

#[test]
fn a_mistake_in_a_tune_is_named_by_track_bar_and_step() {
    let long_note = format!("c4{}", " -".repeat(123));
    for (beats, notes, expected) in [
        (120, "c4 d4 | e4 h4", "track 2: bar 2, step 2: \"h4\" is not a note; write a note such as c4"),
        (120, "c4+ d4", "track 2: bar 1, step 1: \"c4+\" is not a note"),
        (120, "c4 é\u{1b}", "track 2: bar 1, step 2: \"é\\u{1b}\" is not a note"),
        (120, "c4 d4 | e4 | f4", "track 2: bar 2: its count of steps is 1, and that of the first bar is 2"),
        (120, "c4 d4 e4", "track 2: its 3 steps do not repeat evenly in the 4 of the longest track"),
        (120, "// nothing", "track 2: its 0 steps"),
        (120, &long_note, "track 2: step 1: the note is held for more than a minute"),
        (0, "c4", "the tune has 0 steps a minute"),
    ] {
        let error =
            Tune::new(beats, 1).track(Synth::saw(), "c2 . . .").track(Synth::saw(), notes).to_sound().unwrap_err();
        assert!(error.to_string().starts_with(expected), "{error}");
    }
}
