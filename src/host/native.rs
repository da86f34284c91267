//! The host on an operating system: a screen of any kind, with the clock, the disk and the signals that all share.

use super::{Host, Screen, Stopwatch, Storage, signals};
use crate::error::Result;
use crate::game::{InputEvent, SavedChange};
use std::time::Duration;

pub(crate) struct Native {
    screen: Box<dyn Screen>,
    /// A replay has none, even after the player has taken over from it.
    storage: Option<Storage>,
    clock: Stopwatch,
    #[cfg(feature = "gamepads")]
    pads: super::pads::Pads,
    #[cfg(feature = "speaker")]
    speaker: super::speaker::Speaker,
}

impl Native {
    pub fn new(screen: Box<dyn Screen>, mut storage: Option<Storage>) -> Result<Self> {
        storage.iter_mut().try_for_each(Storage::set_damage_aside)?;
        Ok(Self {
            screen,
            storage,
            clock: Stopwatch::start(),
            #[cfg(feature = "gamepads")]
            pads: super::pads::Pads::new(),
            #[cfg(feature = "speaker")]
            speaker: super::speaker::Speaker::new(),
        })
    }
}

impl Host for Native {
    fn now(&self) -> Duration {
        self.clock.elapsed()
    }

    fn drain_events(&mut self, take: &mut dyn FnMut(InputEvent)) -> Result<()> {
        self.screen.drain_events(take)?;
        #[cfg(feature = "gamepads")]
        self.pads.drain_events(take);
        if signals::caught() {
            take(InputEvent::Close);
        }
        Ok(())
    }

    fn screen(&mut self) -> &mut dyn Screen {
        &mut *self.screen
    }

    fn store(&mut self, changes: Vec<SavedChange>) {
        if let Some(storage) = &mut self.storage {
            storage.store(changes);
        }
    }

    #[cfg(feature = "speaker")]
    fn play(&mut self, samples: &crate::sound::TickSamples) {
        if let Some(notice) = self.speaker.play(samples) {
            super::say(format_args!("{notice}"));
        }
    }

    #[cfg(all(feature = "sound", not(feature = "speaker")))]
    fn play(&mut self, _: &crate::sound::TickSamples) {}
}
