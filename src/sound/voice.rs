//! How a game names what is playing: one voice, or a bus of them.

/// One playing of a sound, for changing it later through the [`Mixer`](super::Mixer).
///
/// Once the sound has ended, the mixer ignores its voice. The default is such a voice.
///
/// ```
/// use celblit::{Mixer, Voice};
/// fn follow_car(mixer: &mut Mixer, engine: Voice, x: f32, speed: f32) {
///     mixer.set_pan(engine, x / 320.0 - 1.0);
///     mixer.set_speed(engine, 0.8 + speed / 10.0);
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Voice(pub(super) u64);

/// A group of voices, with a volume of its own.
///
/// ```
/// use celblit::{Bus, Mixer};
/// fn open_menu(mixer: &mut Mixer) {
///     mixer.pause(Bus::Effects);
///     mixer.set_volume(Bus::Music, 0.3);
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Bus {
    /// Music and effects together.
    All,
    /// What [`Mixer::play_music`](super::Mixer::play_music) starts.
    Music,
    /// What [`Mixer::play`](super::Mixer::play) starts.
    Effects,
}

/// A [`Voice`] or a [`Bus`], so that one call of the mixer serves both.
pub trait Voices: sealed::Select {}

pub(super) use sealed::Selection;

mod sealed {
    use super::{Bus, Voice};

    #[derive(Clone, Copy, Debug)]
    pub enum Selection {
        Voice(Voice),
        Bus(Bus),
    }

    pub trait Select: Copy {
        fn selection(self) -> Selection;
    }
}

impl Voices for Voice {}
impl sealed::Select for Voice {
    fn selection(self) -> Selection {
        Selection::Voice(self)
    }
}

impl Voices for Bus {}
impl sealed::Select for Bus {
    fn selection(self) -> Selection {
        Selection::Bus(self)
    }
}
