//! What a test hears: which sounds start, and the mix of a run against a WAV file.

use super::check::{Check, Mismatch, Outcome};
use crate::error::{Error, Result, list_names};
use crate::sound::{Mixer, SAMPLES_PER_TICK, Sound};

/// Fails the test unless every tick that a closure plays on a [`Harness`](crate::golden::Harness) sounds as it does in
/// `tests/goldens/NAME.wav`, sample for sample.
///
/// A failure names the first tick that differs, and leaves `NAME.new.wav`. It is accepted as a picture is: see
/// [`assert_golden!`](crate::assert_golden). The closure may hold an [`assert_golden_run!`](crate::assert_golden_run).
///
/// ```no_run
/// # use celblit::prelude::*;
/// # struct Hero;
/// # impl Game for Hero { fn update(&mut self, _: &mut Tick) {} fn draw(&self, _: &mut Framebuffer) {} }
/// let mut test = Harness::new(|_| Ok(Hero))?;
/// celblit::assert_golden_sound!(test, "jump", |test| {
///     test.tap(Key::Space);
///     test.wait(30);
/// });
/// # Ok::<(), Error>(())
/// ```
#[macro_export]
macro_rules! assert_golden_sound {
    ($harness:expr, $name:expr, $play:expr $(,)?) => {
        $harness.assert_sound(&$crate::golden::Golden::__in_package(::core::env!("CARGO_MANIFEST_DIR"), &$name), $play)
    };
}

const CHANNELS: usize = 2;
const PER_TICK: usize = CHANNELS * SAMPLES_PER_TICK;

#[derive(Default)]
pub(super) struct Hearing {
    /// Each sound that has started, by its tick and its place in `names`. No samples are kept alive.
    starts: Vec<(u64, usize)>,
    names: Vec<String>,
    /// The mix so far, while a sound golden is being checked.
    pub mix: Option<Vec<i16>>,
}

impl Hearing {
    pub fn note_starts(&mut self, tick: u64, sounds: &[Sound]) {
        for sound in sounds {
            if self.starts.is_empty() {
                // A test that counts its game's allocations should not meet this list's.
                self.starts.reserve(4096);
            }
            let known = self.names.iter().position(|name| name == sound.name());
            self.starts.push((tick, known.unwrap_or(self.names.len())));
            self.names.extend(known.is_none().then(|| sound.name().to_owned()));
        }
    }

    pub fn starts(&self) -> impl Iterator<Item = (u64, &str)> {
        self.starts.iter().map(|&(tick, name)| (tick, self.names[name].as_str()))
    }

    /// Ends the check of a mix whose first tick the game calls `first_tick`.
    pub fn finish(&mut self, check: &Check, first_tick: u64) -> Outcome {
        let mix = self.mix.take().unwrap_or_default();
        if mix.is_empty() {
            return Err(Error::invalid(format!("the sound {:?} has no ticks to compare", check.files.name))
                .with_cure("step the game inside the closure, with wait, hold or play"));
        }
        let mismatch = match load_mix(check) {
            Ok(golden) => self.compare(&golden, &mix, first_tick).map(|cause| Mismatch { cause, diff: None }),
            Err(error) => Some(error.into()),
        };
        let digest = crc32fast::hash(bytemuck::cast_slice(&mix));
        check
            .settle(mismatch, digest, || Sound::from_samples(Mixer::RATE, CHANNELS, mix)?.save_wav(check.destination()))
    }

    fn compare(&self, old: &[i16], new: &[i16], first_tick: u64) -> Option<String> {
        if old == new {
            return None;
        }
        let differing = old.iter().zip(new).position(|(was, is)| was != is);
        let at = differing.unwrap_or(old.len().min(new.len()));
        let tick = first_tick + (at / PER_TICK) as u64;
        let mut cause = format!("tick {tick} is the first that differs");
        if differing.is_some() {
            let (side, sample) = (["left", "right"][at % CHANNELS], at % PER_TICK / CHANNELS);
            cause += &format!(": its {side} sample {sample} was {} and is {}", old[at], new[at]);
            let started = list_names(self.starts().filter(|start| start.0 == tick).map(|start| start.1));
            let count = old.chunks(PER_TICK).zip(new.chunks(PER_TICK)).filter(|(was, is)| was != is).count();
            cause +=
                &format!("; sounds started on it: {started}; ticks that differ: {count} of {}", new.len() / PER_TICK);
        }
        if old.len() != new.len() {
            let [old, new] = [old, new].map(|mix| mix.len() as f64 / PER_TICK as f64);
            cause += &format!("; the length in ticks was {old} and is {new}");
        }
        Some(cause)
    }
}

fn load_mix(check: &Check) -> Result<Vec<i16>> {
    let golden = Sound::load(&check.files.golden)?;
    let (rate, channels) = (golden.rate(), golden.channels());
    if (rate, channels) != (Mixer::RATE, CHANNELS) {
        let layout = if channels == 1 { "mono" } else { "stereo" };
        return Err(Error::invalid(format!(
            "it is {layout} at {rate} Hz, and the mix is stereo at {} Hz",
            Mixer::RATE
        )));
    }
    Ok(golden.to_samples())
}
