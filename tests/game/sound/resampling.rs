//! Other rates and speeds.

use super::{Desk, alone, left, noise};
use celblit::{Rng, Sound};
use std::f64::consts::TAU;

#[test]
fn a_second_lasts_60_ticks_at_any_rate_and_30_at_speed_2() {
    for rate in [8000, 11_025, 22_050, 44_100, 48_000, 96_000] {
        for (speed, ticks) in [(1.0, 60), (2.0, 30), (0.5, 120)] {
            let mut desk = Desk::new();
            let voice = desk.play(&Sound::from_samples(rate, 1, vec![0; rate as usize]).unwrap().speed(speed));
            let later_ticks = (0..200).take_while(|_| desk.tick(move |mixer| mixer.is_playing(voice))).count();
            assert_eq!(1 + later_ticks, ticks, "{rate} Hz at speed {speed}");
        }
    }
}

#[test]
fn a_tone_from_44100_hz_has_its_noise_87_db_down() {
    let tone = |index: usize, rate: f64| 32_000.0 * libm::sin(TAU * 1000.0 * index as f64 / rate);
    // Ten cycles fill the loop, so a fault at its seam would count as noise too.
    let samples: Vec<i16> = (0..441).map(|index| tone(index, 44_100.0).round() as i16).collect();
    let heard = left(&alone(&Sound::from_samples(44_100, 1, samples).unwrap().looping(), 7));
    let (mut signal, mut noise) = (0.0, 0.0);
    for (index, &sample) in heard.iter().enumerate().skip(800) {
        let (ideal, error) = (tone(index, 48_000.0), f64::from(sample) - tone(index, 48_000.0));
        (signal, noise) = (signal + ideal * ideal, noise + error * error);
    }
    let decibels = 10.0 * libm::log10(signal / noise);
    assert!(decibels > 87.0, "{decibels}");
}

#[test]
fn every_sample_lies_on_the_catmull_rom_curve_through_the_written_out_sound() {
    let mut rng = Rng::new(1);
    for case in 0..60 {
        let (rate, channels) = (*rng.pick(&[8000, 22_050, 44_100, 96_000]).unwrap(), rng.range(1..=2_usize));
        let (length, speed) = (rng.range(1..1200_usize), f64::from(rng.range(8..200)) / 64.0);
        let samples: Vec<i16> = noise(length * channels, case).iter().map(|sample| sample / 2).collect();
        let (start, loops) = (rng.range(0..length), rng.chance(0.5));
        let end = if loops { rng.range(start + 1..=length) } else { length };
        let sound = Sound::from_samples(rate, channels, samples.clone()).unwrap().speed(speed);
        let heard = alone(&if loops { sound.looping_over(start as u64..end as u64) } else { sound }, 3);

        for (number, pair) in heard.into_iter().enumerate() {
            let position = number as f64 * speed * f64::from(rate) / 48_000.0;
            // The fraction is cut to 16 bits.
            let t = (position.fract() * 65_536.0 + 1e-4).floor() / 65_536.0;
            for (side, found) in pair.into_iter().enumerate() {
                let [p0, p1, p2, p3] = [-1, 0, 1, 2].map(|offset| {
                    let index = (position as usize).checked_add_signed(offset);
                    let index = index
                        .map(|index| if loops && index >= end { start + (index - end) % (end - start) } else { index });
                    index
                        .and_then(|index| samples.get(index * channels + side % channels))
                        .map_or(0.0, |&value| value.into())
                });
                let curve = p0 * (-t + 2.0 * t * t - t * t * t)
                    + p1 * (2.0 - 5.0 * t * t + 3.0 * t * t * t)
                    + p2 * (t + 4.0 * t * t - 3.0 * t * t * t)
                    + p3 * (t * t * t - t * t);
                let expected = if loops || position < length as f64 { curve / 2.0 } else { 0.0 };
                assert!(
                    (f64::from(found) - expected).abs() < 0.501,
                    "case {case}, sample {number}: {found}, not {expected}"
                );
            }
        }
    }
}
