//! All that a tick changes, which is also all that going back in time has to restore.

#[cfg(feature = "sound")]
use super::audio::Audio;
use crate::error::Result;
use crate::game::tick::Requests;
use crate::game::{Game, Input, SavedData, Tick};
use crate::rng::Rng;

pub(super) struct World<G> {
    pub game: G,
    pub ticks: u64,
    pub running: bool,
    pub rng: Rng,
    pub saved: SavedData,
    pub input: Input,
    #[cfg(feature = "sound")]
    pub audio: Audio,
}

impl<G: Game> World<G> {
    pub fn begin_tick(&mut self) {
        self.ticks += 1;
        #[cfg(feature = "sound")]
        self.audio.begin_tick();
        self.input.begin_tick();
    }

    /// Runs the game's rules on the input as it now stands. An error is the game's own.
    pub fn update(&mut self, reloading: bool, requests: &mut Requests) -> Result<()> {
        let Self { game, ticks, running, rng, saved, input, .. } = self;
        let mut tick = Tick {
            number: *ticks,
            input,
            rng,
            saved,
            #[cfg(feature = "sound")]
            mixer: &mut self.audio.mixer,
            requests,
            reloading,
            ending: None,
        };
        game.update(&mut tick);
        if input.closed() || tick.ending == Some(Ok(())) {
            game.close(&mut tick);
            tick.quit();
        }
        *running = tick.ending.is_none();
        tick.ending.unwrap_or(Ok(()))
    }

    /// A copy, if the game gives one of itself.
    pub fn snapshot(&self) -> Option<Self> {
        Some(Self {
            game: self.game.clone_to_rewind()?,
            ticks: self.ticks,
            running: self.running,
            rng: self.rng.clone(),
            saved: self.saved.clone(),
            input: self.input.clone(),
            #[cfg(feature = "sound")]
            audio: self.audio.clone(),
        })
    }
}
