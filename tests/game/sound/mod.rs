//! The mixer and the synthesizer, as a game hears them.

mod mixing;
mod resampling;
mod synth;
mod voices;

use celblit::prelude::*;
use celblit::{Mixer, Runner, Sound};

type Stereo = [i16; 2];
type Job = Box<dyn FnOnce(&mut Mixer)>;

/// A game that does to its mixer whatever it is told.
struct Errands(Vec<Job>);

impl Game for Errands {
    fn update(&mut self, tick: &mut Tick) {
        self.0.drain(..).for_each(|job| job(tick.mixer()));
    }

    fn draw(&self, _: &mut Framebuffer) {}
}

struct Desk(Runner<Errands>);

impl Desk {
    fn new() -> Self {
        Self(Runner::new(Setup::default(), |_| Ok(Errands(Vec::new()))).unwrap())
    }

    /// Runs one tick, whose update is `job`.
    fn tick<T: 'static>(&mut self, job: impl FnOnce(&mut Mixer) -> T + 'static) -> T {
        let (send, receive) = std::sync::mpsc::channel();
        self.0.game_mut().0.push(Box::new(move |mixer| send.send(job(mixer)).unwrap()));
        self.0.step().unwrap();
        receive.recv().unwrap()
    }

    /// Runs one tick, which plays the sound.
    fn play(&mut self, sound: &Sound) -> celblit::Voice {
        let sound = sound.clone();
        self.tick(move |mixer| mixer.play(&sound))
    }

    /// Runs ticks that nobody hears.
    fn skip(&mut self, ticks: u64) {
        (0..ticks).for_each(|_| self.0.step().unwrap());
    }

    /// The samples of the last tick, and of as many more as make up `ticks`.
    fn hear(&mut self, ticks: u64) -> Vec<Stereo> {
        let mut heard = self.0.samples().to_vec();
        for _ in 1..ticks {
            self.skip(1);
            heard.extend(self.0.samples());
        }
        heard
    }
}

/// The first ticks of a sound that plays alone.
fn alone(sound: &Sound, ticks: u64) -> Vec<Stereo> {
    let mut desk = Desk::new();
    desk.play(sound);
    desk.hear(ticks)
}

fn mono(samples: impl Into<Vec<i16>>) -> Sound {
    Sound::from_samples(48_000, 1, samples).unwrap()
}

/// A level that never ends, which shows a gain as it is.
fn steady(level: i16) -> Sound {
    mono([level; 64]).looping()
}

fn noise(count: usize, seed: u64) -> Vec<i16> {
    let mut rng = Rng::new(seed);
    (0..count).map(|_| rng.range(i16::MIN..=i16::MAX)).collect()
}

fn left(samples: &[Stereo]) -> Vec<i16> {
    samples.iter().map(|[left, _]| *left).collect()
}

/// The strength of one frequency in samples at 48 kHz, as the height of that sine.
fn amplitude_at(hertz: f64, samples: &[i16]) -> f64 {
    let (mut sine, mut cosine) = (0.0, 0.0);
    for (index, &sample) in samples.iter().enumerate() {
        let angle = std::f64::consts::TAU * hertz * index as f64 / 48_000.0;
        sine += f64::from(sample) * libm::sin(angle);
        cosine += f64::from(sample) * libm::cos(angle);
    }
    2.0 * libm::hypot(sine, cosine) / samples.len() as f64
}
