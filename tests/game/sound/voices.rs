//! What a game can ask of a voice, and what happens when it asks too much.

use super::{Desk, alone, left, mono, noise, steady};
use celblit::{Bus, ErrorKind, Mixer, Sound, Span, Voice};

#[test]
fn a_position_is_in_the_sounds_own_time_and_goes_back_in_a_loop() {
    let second = Sound::from_samples(44_100, 1, vec![0; 44_100]).unwrap();
    let mut desk = Desk::new();
    let sounds = [second.clone(), second.speed(2), second.looping_over(22_050..), second.start_at(Span::millis(250))];
    let voices = desk.tick(move |mixer| sounds.map(|sound| mixer.play(&sound)));
    let positions = move |mixer: &mut Mixer| voices.map(|voice| mixer.position(voice));
    desk.skip(19);
    assert_eq!(desk.tick(positions), [20, 40, 20, 35].map(|ticks| Some(Span::ticks(ticks))));
    desk.skip(79);
    assert_eq!(desk.tick(positions), [None, None, Some(Span::ticks(40)), None]);
}

#[test]
fn a_paused_voice_goes_on_from_where_it_was_and_later_sounds_are_heard() {
    let samples = noise(8000, 1);
    let mut desk = Desk::new();
    let voice = desk.play(&mono(samples.clone()));
    assert!(!desk.tick(move |mixer| (mixer.pause(Bus::Effects), mixer.is_playing(voice)).1));
    desk.skip(50);
    desk.play(&mono([7; 800]));
    assert_eq!(desk.hear(1), [[7; 2]; 800]);
    assert_eq!(desk.tick(move |mixer| (mixer.resume(Bus::All), mixer.position(voice)).1), Some(Span::ticks(1)));
    assert_eq!(left(&desk.hear(2))[800..], samples[1600..2400]);
}

#[test]
fn a_voice_that_has_ended_is_ignored() {
    let mut desk = Desk::new();
    let ended = desk.play(&mono([5; 10]));
    desk.play(&steady(9));
    for voice in [ended, Voice::default()] {
        let answers = desk.tick(move |mixer| {
            mixer.set_volume(voice, 0.5);
            mixer.stop(voice);
            mixer.resume(voice);
            (mixer.is_playing(voice), mixer.position(voice), mixer.volume(voice))
        });
        assert_eq!(answers, (false, None, 0.0));
        assert_eq!(desk.hear(1), [[9; 2]; 800]);
    }
}

#[test]
fn of_10000_plays_in_a_tick_the_last_64_are_heard() {
    let mut desk = Desk::new();
    let playing = desk.tick(|mixer| {
        let sound = mono([1; 800]);
        let voices: Vec<Voice> = (0..10_000).map(|_| mixer.play(&sound)).collect();
        (0..10_000).filter(|&index| mixer.is_playing(voices[index])).collect::<Vec<_>>()
    });
    assert_eq!(playing, (10_000 - Mixer::VOICES..10_000).collect::<Vec<_>>());
    assert_eq!(desk.hear(1), [[64; 2]; 800]);
}

#[test]
fn what_is_fading_out_gives_way_first_then_effects_then_loops_and_never_the_music() {
    let mut desk = Desk::new();
    desk.tick(|mixer| {
        let (once, looping) = (mono([0; 9000]), steady(0));
        let music = mixer.play_music(&once, Span::ticks(0));
        let voices = [music, mixer.play(&looping), mixer.play(&once), mixer.play(&looping)];
        mixer.fade_out(voices[3], Span::seconds(9));
        (4..Mixer::VOICES).for_each(|_| _ = mixer.play(&looping));
        for still_playing in [3, 2, 1, 1] {
            mixer.play(&looping);
            assert_eq!(voices.map(|voice| mixer.is_playing(voice)), [0, 1, 2, 3].map(|index| index < still_playing));
        }
    });
}

#[test]
fn a_voice_that_gives_way_ramps_down() {
    let mut desk = Desk::new();
    desk.play(&steady(8000));
    desk.tick(|mixer| (0..500).for_each(|_| _ = mixer.play(&steady(0))));
    let heard = left(&desk.hear(1));
    assert_eq!([heard[0], heard[399], heard[799]], [7990, 4000, 0]);
}

#[test]
fn wild_numbers_are_clamped_and_nan_changes_nothing() {
    let sound = mono(noise(30_000, 2).iter().map(|sample| sample / 8).collect::<Vec<_>>());
    let heard = |sound: Sound| alone(&sound, 2);
    for (wild, volume, speed) in
        [(f64::NAN, 1.0, 1.0), (0.0, 0.0, 0.015_625), (-3.0, 0.0, 0.015_625), (f64::INFINITY, 4.0, 16.0)]
    {
        assert!(heard(sound.volume(wild)) == heard(sound.volume(volume)));
        assert!(heard(sound.speed(wild)) == heard(sound.speed(speed)));
        let (mut desk, played) = (Desk::new(), sound.clone());
        desk.tick(move |mixer| {
            let voice = mixer.play(&played.fade_in(Span::seconds(wild.min(0.0))));
            mixer.set_speed(voice, wild);
            mixer.set_volume(voice, wild);
            mixer.set_pan(voice, f32::NAN);
            assert_eq!(f64::from(mixer.volume(voice)), volume);
        });
        assert!(desk.hear(2) == heard(sound.volume(volume).speed(speed)));
    }
}

#[test]
fn the_loudest_and_fastest_mix_does_not_overflow() {
    let sound = Sound::from_samples(384_000, 1, [i16::MAX, i16::MAX, i16::MIN, i16::MIN]).unwrap().looping().volume(4);
    let mut desk = Desk::new();
    desk.play(&sound.speed(16));
    for _ in 0..2 {
        let sound = sound.speed(0.0625);
        desk.tick(move |mixer| {
            [Bus::All, Bus::Effects].into_iter().for_each(|bus| mixer.set_volume(bus, 4));
            (0..Mixer::VOICES).for_each(|_| _ = mixer.play(&sound));
        });
        assert_eq!(desk.hear(1)[1], [i16::MAX; 2]);
    }
}

#[test]
fn a_sound_of_no_samples_ends_at_once() {
    let mut desk = Desk::new();
    let is_playing = desk.tick(|mixer| {
        let voice = mixer.play(&mono([]).looping());
        mixer.is_playing(voice)
    });
    assert_eq!((is_playing, desk.hear(1)), (false, vec![[0; 2]; 800]));
}

#[test]
fn samples_that_cannot_be_played_are_refused() {
    for (rate, channels, kind, cause) in [
        (0, 1, ErrorKind::Invalid, "0 Hz"),
        (400_000, 1, ErrorKind::Invalid, "400000 Hz"),
        (8000, 0, ErrorKind::Invalid, "no channels"),
        (8000, 3, ErrorKind::Unsupported, "3 channels"),
        (8000, 2, ErrorKind::Invalid, "3 samples"),
    ] {
        let error = Sound::from_samples(rate, channels, [0; 3]).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(cause), "{error}");
    }
}
