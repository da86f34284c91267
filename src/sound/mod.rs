//! Sounds, the mixer and the synthesizer: ticks in, samples out. Nothing here knows of a device.
//!
//! Two things are kept apart. The state of the [`Mixer`] is a few integers a voice, and moves on by arithmetic alone,
//! so a game behaves the same whether or not anybody listens, and a clone is a snapshot. The samples of a tick are a
//! pure function of that state, and are worked out only on request. A decoder is therefore just a cache: it can be
//! dropped at any time, and must give the same samples however it came to a place.

mod fader;
mod handle;
mod mixer;
mod playing;
mod render;
mod source;
mod synth;
mod voice;

pub use handle::Sound;
pub use mixer::Mixer;
#[cfg(all(feature = "__native", feature = "speaker"))]
pub(crate) use render::catmull_rom;
pub(crate) use source::{Decoder, Encoded, Layout};
pub use synth::{Synth, Tune};
pub use voice::{Bus, Voice, Voices};

/// The samples that one tick owns in each channel of the mix.
pub(crate) const SAMPLES_PER_TICK: usize = (Mixer::RATE as u64 / crate::time::TICKS_PER_SECOND) as usize;

/// The mix of one tick, as pairs of left and right.
pub(crate) type TickSamples = [[i16; 2]; SAMPLES_PER_TICK];

/// Volumes, pans and speeds are fixed-point numbers in which this stands for 1.
const ONE: i32 = 1 << 16;
