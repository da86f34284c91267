use super::support::*;
use celblit::Sound;
use celblit::golden::Golden;
use celblit::prelude::*;
use tempfile::tempdir;

/// Space plays a click of 1,000 samples, and Enter plays that and a thud.
struct Drum {
    click: Sound,
}

impl Game for Drum {
    fn update(&mut self, tick: &mut Tick) {
        if tick.input().pressed([Key::Space, Key::Enter]) {
            tick.play(&self.click);
        }
        if tick.input().pressed(Key::Enter) {
            tick.play(&self.click.with_name("thud"));
        }
    }

    fn draw(&self, _: &mut Framebuffer) {}
}

fn drum(samples: [i16; 1000]) -> Harness<Drum> {
    Harness::new(|_| Ok(Drum { click: Sound::from_samples(48_000, 1, samples)?.with_name("click") })).unwrap()
}

fn ramp() -> [i16; 1000] {
    std::array::from_fn(|index| index as i16 + 1)
}

/// Clicks on tick 3, and listens to so many ticks from `first_tick` on.
fn check(golden: Golden, samples: [i16; 1000], first_tick: u64, ticks: u64) {
    let mut test = drum(samples);
    let play = |test: &mut Harness<Drum>, ticks| {
        for _ in 0..ticks {
            if test.ticks() == 2 { test.tap(Key::Space) } else { test.wait(1) }
        }
    };
    play(&mut test, first_tick - 1);
    test.assert_sound(&golden, |test| play(test, ticks));
}

#[test]
fn the_harness_tells_what_started_when_whether_or_not_it_listens() {
    let folder = tempdir().unwrap();
    let mut test = drum(ramp());
    test.wait(2);
    assert_eq!(test.sounds(), []);
    test.hold(Key::Space, 5);
    test.assert_sound(&blessed(&folder, "a"), |test| test.hold(Key::Enter, 2));
    test.tap(Key::Space);
    assert_eq!(test.sounds(), [(3, "click"), (8, "click"), (8, "thud"), (10, "click")]);
}

#[test]
fn the_golden_is_the_mix_of_the_closures_ticks() {
    let folder = tempdir().unwrap();
    let mut whole = vec![0; 5 * 800];
    whole[1600..2600].copy_from_slice(&ramp());
    for (first_tick, ticks) in [(1, 5), (4, 1)] {
        check(blessed(&folder, "a"), ramp(), first_tick, ticks);
        let golden = Sound::load(folder.path().join("a.wav")).unwrap();
        let heard = whole[800 * (first_tick as usize - 1)..][..800 * ticks as usize].iter().flat_map(|&it| [it, it]);
        assert_eq!((golden.rate(), golden.channels(), golden.to_samples()), (48_000, 2, heard.collect()));
    }
}

#[test]
fn one_step_in_one_sample_fails_and_names_its_tick() {
    let folder = tempdir().unwrap();
    check(blessed(&folder, "a"), ramp(), 2, 6);
    for (sample, place, started) in [(799, "tick 3", "\"click\""), (800, "tick 4", "none")] {
        let mut changed = ramp();
        changed[sample] += 1;
        let message = failure(|| check(strict(&folder, "a"), changed, 2, 6));
        let values = format!("its left sample {} was {} and is {}", sample % 800, sample + 1, sample + 2);
        let rest = format!("sounds started on it: {started}; ticks that differ: 1 of 6");
        assert_says(&message, &format!("{place} is the first that differs: {values}; {rest}"));
        assert_eq!(files_in(&folder), ["a.new.wav", "a.wav"]);
    }
    check(strict(&folder, "a"), ramp(), 2, 6);
    assert_eq!(files_in(&folder), ["a.wav"]);
}

#[test]
fn a_missing_short_long_damaged_or_foreign_golden_is_explained() {
    let folder = tempdir().unwrap();
    let message = |ticks| failure(|| check(strict(&folder, "a"), ramp(), 1, ticks));
    assert_says(&message(6), "it does not exist yet");
    assert_says(&message(0), "has no ticks");
    check(blessed(&folder, "a"), ramp(), 1, 6);
    assert_says(&message(5), "tick 6 is the first that differs; the length in ticks was 6 and is 5");
    assert_says(&message(9), "tick 7 is the first that differs; the length in ticks was 6 and is 9");
    Sound::from_samples(44_100, 1, [0; 9]).unwrap().save_wav(folder.path().join("a.wav")).unwrap();
    assert_says(&message(6), "it is mono at 44100 Hz");
    std::fs::write(folder.path().join("a.wav"), "RIFF").unwrap();
    assert_says(&message(6), "does not match: ");
    check(blessed(&folder, "a"), ramp(), 1, 6);
    check(strict(&folder, "a"), ramp(), 1, 6);
}
