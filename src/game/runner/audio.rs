//! A runner's sound. As a tick is drawn only if somebody looks, it is mixed only if somebody listens.

use super::Runner;
use crate::sound::{Mixer, SAMPLES_PER_TICK, Sound, TickSamples};

#[derive(Clone)]
pub(super) struct Audio {
    pub mixer: Mixer,
    /// Whether the mixer has finished the last tick, which leaves its sound in `samples`.
    mixed: bool,
    samples: TickSamples,
}

impl Audio {
    pub fn new() -> Self {
        Self { mixer: Mixer::new(), mixed: true, samples: [[0; 2]; SAMPLES_PER_TICK] }
    }

    pub fn begin_tick(&mut self) {
        if !std::mem::replace(&mut self.mixed, false) {
            self.mixer.advance();
        }
    }
}

impl<G> Runner<G> {
    /// The sound of the last tick: 800 pairs of a left and a right sample, at [`Mixer::RATE`]. Tick 0 is silent.
    ///
    /// Only the ticks that are asked for are mixed. To hear them all, call this after every [`Runner::step`].
    pub fn samples(&mut self) -> &[[i16; 2]] {
        self.tick_samples()
    }

    pub(crate) fn tick_samples(&mut self) -> &TickSamples {
        let audio = &mut self.world.audio;
        if !std::mem::replace(&mut audio.mixed, true) {
            audio.mixer.mix(&mut audio.samples);
        }
        &audio.samples
    }

    /// The sounds that the last tick started, in order.
    pub(crate) fn started_sounds(&self) -> &[Sound] {
        let Audio { mixer, mixed, .. } = &self.world.audio;
        if *mixed { mixer.started() } else { mixer.starting() }
    }

    pub(crate) fn has_played(&self) -> bool {
        self.world.audio.mixer.has_played()
    }
}
