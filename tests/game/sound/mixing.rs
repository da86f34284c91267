//! The rules of the mix: timing, gain, pan, ramps and loops.

use super::{Desk, Stereo, alone, left, mono, noise, steady};
use celblit::{Bus, Rng, Sound, Span, Synth, Tune};

#[test]
fn a_sound_played_on_tick_3_fills_samples_1600_to_2599_bit_for_bit() {
    for channels in [1, 2] {
        let samples = noise(1000 * channels, 1);
        let mut desk = Desk::new();
        desk.skip(1);
        let mut heard = desk.hear(2);
        desk.play(&Sound::from_samples(48_000, channels, samples.clone()).unwrap());
        heard.extend(desk.hear(3));
        let mut expected = vec![[0; 2]; 4000];
        for (pair, source) in expected[1600..2600].iter_mut().zip(samples.chunks(channels)) {
            *pair = [source[0], source[channels - 1]];
        }
        assert!(heard == expected);
    }
}

#[test]
fn voices_are_summed_wide_and_clamped_once() {
    for (levels, expected) in [
        (&[30_000, 30_000][..], 32_767),
        (&[-30_000, -30_000], -32_768),
        (&[30_000, 30_000, -30_000], 30_000),
        (&[32_767; 64], 32_767),
    ] {
        let mut desk = Desk::new();
        desk.tick(move |mixer| levels.iter().for_each(|&level| _ = mixer.play(&steady(level))));
        assert_eq!(desk.hear(1), [[expected; 2]; 800]);
    }
}

#[test]
fn a_pan_turns_the_far_side_down_and_leaves_the_near_side() {
    let stereo = Sound::from_samples(48_000, 2, [8000, -4000]).unwrap().looping();
    for (pan, from_mono, from_stereo) in [
        (0.0, [8000, 8000], [8000, -4000]),
        (-1.0, [8000, 0], [8000, 0]),
        (1.0, [0, 8000], [0, -4000]),
        (0.25, [6000, 8000], [6000, -4000]),
        (-9.0, [8000, 0], [8000, 0]),
    ] {
        assert_eq!(alone(&steady(8000).pan(pan), 1), [from_mono; 800]);
        assert_eq!(alone(&stereo.pan(pan), 1), [from_stereo; 800]);
    }
}

#[test]
fn a_gain_rounds_halves_up() {
    assert_eq!(left(&alone(&mono([1, -1, 3, -3, 100]).volume(0.5), 1))[..5], [1, 0, 2, -1, 50]);
}

#[test]
fn the_volumes_of_a_voice_its_bus_and_all_multiply() {
    let mut desk = Desk::new();
    desk.tick(|mixer| {
        mixer.play(&steady(16_000).pan(-1).volume(0.5));
        mixer.play_music(&steady(16_000).pan(1), Span::ticks(0));
        mixer.set_volume(Bus::Effects, 0.25);
        mixer.set_volume(Bus::Music, 1.5);
        mixer.set_volume(Bus::All, 0.5);
    });
    assert_eq!(desk.hear(1), [[1000, 12_000]; 800]);
}

/// A tick in which the level goes in a straight line. It has arrived by the last sample.
#[track_caller]
fn assert_ramps(heard: &[Stereo], from: Stereo, to: Stereo) {
    for (number, pair) in (1..).zip(heard) {
        for side in 0..2 {
            let expected = i32::from(from[side]) + i32::from(to[side] - from[side]) * number / heard.len() as i32;
            assert!(expected.abs_diff(pair[side].into()) <= 1, "sample {number} is {pair:?}");
        }
    }
    assert_eq!(heard.last(), Some(&to));
}

#[test]
fn every_change_ramps_within_its_tick() {
    let mut desk = Desk::new();
    let voice = desk.play(&steady(16_000));
    desk.tick(move |mixer| mixer.set_volume(voice, 0.5));
    assert_ramps(&desk.hear(1), [16_000; 2], [8000; 2]);
    desk.tick(move |mixer| mixer.set_pan(voice, 1));
    assert_ramps(&desk.hear(1), [8000; 2], [0, 8000]);
    desk.tick(move |mixer| mixer.set_volume(Bus::All, 2));
    assert_ramps(&desk.hear(1), [0, 8000], [0, 16_000]);
    desk.tick(move |mixer| mixer.pause(voice));
    assert_ramps(&desk.hear(1), [0, 16_000], [0; 2]);
    desk.tick(move |mixer| mixer.resume(voice));
    assert_ramps(&desk.hear(1), [0; 2], [0, 16_000]);
    desk.tick(move |mixer| mixer.stop(voice));
    assert_ramps(&desk.hear(1), [0, 16_000], [0; 2]);
    desk.skip(1);
    assert_eq!(desk.hear(1), [[0; 2]; 800]);
    desk.play(&steady(8000).start_at(Span::millis(1)));
    assert_ramps(&desk.hear(1), [0; 2], [16_000; 2]);
}

#[test]
fn fades_are_straight_lines_over_their_ticks() {
    let mut desk = Desk::new();
    let voice = desk.play(&steady(16_000).fade_in(Span::ticks(4)));
    assert_ramps(&desk.hear(4), [0; 2], [16_000; 2]);
    desk.tick(move |mixer| mixer.fade(voice, 0.25, Span::ticks(8)));
    assert_ramps(&desk.hear(8), [16_000; 2], [4000; 2]);
    // A game that asks again on every tick does not start the fade again.
    let mut heard = Vec::new();
    for _ in 0..5 {
        assert!(desk.tick(move |mixer| (mixer.fade_out(voice, Span::ticks(5)), mixer.is_playing(voice)).1));
        heard.extend(desk.hear(1));
    }
    assert_ramps(&heard, [4000; 2], [0; 2]);
    assert!(!desk.tick(move |mixer| mixer.is_playing(voice)));
}

#[test]
fn music_cross_fades_and_loops_and_is_not_restarted() {
    let (first, second) = (mono([16_000; 50]).pan(-1), mono([8000; 50]).pan(1));
    let mut desk = Desk::new();
    let old = desk.tick(move |mixer| mixer.play_music(&first, Span::ticks(0)));
    assert_eq!(desk.hear(2), [[16_000, 0]; 1600]);
    let (mut heard, mut voices) = (Vec::new(), Vec::new());
    for _ in 0..8 {
        let second = second.clone();
        voices.push(desk.tick(move |mixer| mixer.play_music(&second, Span::ticks(8))));
        heard.extend(desk.hear(1));
    }
    assert_ramps(&heard, [16_000, 0], [0, 8000]);
    assert_eq!(voices, [voices[0]; 8]);
    assert_eq!(desk.tick(move |mixer| [old, voices[0]].map(|voice| mixer.is_playing(voice))), [false, true]);

    desk.tick(|mixer| mixer.play_music(&mono([1; 800]).once(), Span::ticks(0)));
    assert!(!desk.tick(|mixer| mixer.is_playing(Bus::Music)));
}

#[test]
fn a_loop_of_100_samples_is_still_in_step_after_a_million_ticks() {
    // 800 is a multiple of 100, so a length that it is not a multiple of is tried too.
    for length in [100, 97] {
        let samples = noise(length, 2);
        let mut desk = Desk::new();
        desk.play(&mono(samples.clone()).looping());
        for (skipped, first_tick) in [(0, 0), (999_996, 999_998)] {
            desk.skip(skipped);
            let expected: Vec<i16> = (800 * first_tick..).take(2400).map(|index| samples[index % length]).collect();
            assert!(left(&desk.hear(3)) == expected);
        }
    }
}

#[test]
fn loop_points_play_the_start_once_and_the_end_never() {
    let sound = mono([1, 2, 3, 4, 5, 6]);
    let start = |sound: Sound| left(&alone(&sound, 1))[..10].to_vec();
    assert_eq!(start(sound.looping_over(2..5)), [1, 2, 3, 4, 5, 3, 4, 5, 3, 4]);
    assert_eq!(start(sound.looping_over(4..)), [1, 2, 3, 4, 5, 6, 5, 6, 5, 6]);
    assert_eq!(start(sound.looping_over(..=0)), [1; 10]);
    assert_eq!(start(sound.looping_over(3..=u64::MAX)), [1, 2, 3, 4, 5, 6, 4, 5, 6, 4]);
    assert_eq!(start(sound.looping_over(9..20)), [1, 2, 3, 4, 5, 6, 0, 0, 0, 0]);
}

#[test]
fn ticks_that_nobody_hears_change_nothing_of_those_that_somebody_does() {
    let tune = Tune::new(200, 4).track(Synth::saw().slide(9), "c4 - e4 . g4+c5 - - .").to_sound().unwrap();
    let sounds = [tune, Sound::from_samples(22_050, 2, noise(9000, 3)).unwrap(), mono(noise(77, 4)).looping()];
    let (mut always, mut sometimes, mut rng) = (Desk::new(), Desk::new(), Rng::new(5));
    for _ in 0..400 {
        let (sound, number) = (rng.pick(&sounds).unwrap().clone(), rng.range(0.0..2.0));
        let choice = rng.range(0..16);
        let [state, same_state] = [&mut always, &mut sometimes].map(|desk| {
            let sound = sound.speed(number).volume(0.2);
            desk.tick(move |mixer| {
                match choice {
                    0 | 1 => drop(mixer.play(&sound.pan(number - 1.0))),
                    2 => drop(mixer.play_music(&sound, Span::ticks(9))),
                    3 => mixer.pause(Bus::Music),
                    4 => mixer.resume(Bus::All),
                    5 => mixer.fade(Bus::All, number, Span::ticks(7)),
                    6 => mixer.fade_out(Bus::Effects, Span::ticks(5)),
                    _ => {}
                }
                format!("{:?}", mixer.clone())
            })
        });
        assert_eq!(state, same_state);
        let heard = always.hear(1);
        assert!(!rng.chance(0.3) || sometimes.hear(1) == heard);
    }
}

#[test]
fn a_clone_of_the_mixer_goes_on_from_where_it_was_made() {
    let tune = Tune::new(90, 2).track(Synth::pulse(0.3).vibrato(1, 5), "c4 - e4 g4").to_sound().unwrap();
    let mut desk = Desk::new();
    desk.play(&tune.speed(1.1).looping());
    desk.hear(20);
    let snapshot = desk.tick(|mixer| mixer.clone());
    let first_time = desk.hear(90);
    desk.tick(move |mixer| *mixer = snapshot);
    assert!(desk.hear(90) == first_time);
}
