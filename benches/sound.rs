//! What sound costs: `cargo bench --bench sound`. Give it sound files after `--` to measure them too.

use celblit::prelude::*;
use celblit::{Runner, Sound, Synth, Tune};
use std::hint::black_box;
use std::time::{Duration, Instant};

/// Starts its sounds on the first tick.
struct Band(Vec<Sound>);

impl Game for Band {
    fn update(&mut self, tick: &mut Tick) {
        for sound in self.0.drain(..) {
            tick.play(&sound.looping());
        }
    }

    fn draw(&self, _: &mut Framebuffer) {}
}

fn main() -> Result<(), Error> {
    let noise = Synth::noise().length(Span::seconds(2)).to_sound().to_samples();
    println!("share of one core, as the least of {ROUNDS} stretches of {STRETCH} ticks");
    for (name, channels) in [("mono", 1), ("stereo", 2)] {
        let sound = Sound::from_samples(44_100, channels, noise.clone())?;
        let voices =
            (0..32).map(|index| sound.speed(0.8 + f64::from(index) / 64.0).pan(0.3).fade_in(Span::seconds(99)));
        measure(&format!("32 {name} voices, resampled and fading"), voices.clone().collect(), true)?;
        measure("the same, with nobody listening", voices.collect(), false)?;
    }
    let tracks = [Synth::pulse(0.25).vibrato(0.2, 6), Synth::saw(), Synth::triangle(), Synth::noise()];
    let tune = tracks.into_iter().fold(Tune::new(120, 4), |tune, synth| tune.track(synth, &"c4 - e4 g4 ".repeat(16)));
    measure("a tune of 4 tracks", vec![tune.to_sound()?], true)?;

    for path in std::env::args().skip(1).filter(|argument| !argument.starts_with('-')) {
        let sound = Sound::load(&path)?;
        let opening = least(|| drop(black_box(Sound::load(&path))));
        let memory = allocation_counter::measure(|| {
            let loaded = Sound::load(&path).and_then(|sound| measure(&path, vec![sound], true));
            loaded.expect("it has just been loaded");
        });
        let beyond_file = memory.bytes_max as f64 - std::fs::metadata(&path)?.len() as f64;
        let (seconds, millis) = (sound.duration().as_millis() / 1e3, opening.as_secs_f64() * 1e3);
        println!("  {seconds:.0} s long; opens in {millis:.1} ms; needs its file and {:.2} MB", beyond_file / 1e6);
    }
    Ok(())
}

const ROUNDS: usize = 50;
/// It is short, so that some stretch runs without being interrupted.
const STRETCH: u32 = 15;

fn measure(name: &str, sounds: Vec<Sound>, listens: bool) -> Result<(), Error> {
    let mut runner = Runner::new(Setup::default(), |setup| {
        setup.set_size((1, 1));
        Ok(Band(sounds))
    })?;
    let stretch = least(|| {
        for _ in 0..STRETCH {
            runner.step().expect("the band never fails");
            black_box(listens.then(|| runner.samples()[0]));
        }
    });
    println!("{name:<42} {:.3}%", (stretch * 60 / STRETCH).as_secs_f64() * 100.0);
    Ok(())
}

fn least(mut work: impl FnMut()) -> Duration {
    let once = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    (0..ROUNDS).map(once).min().unwrap_or_default()
}
