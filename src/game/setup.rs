//! What a game starts from.

use super::{Replay, SavedData};
use crate::assets::Assets;
use crate::geometry::Size;
use crate::rng::Rng;

/// All that a game may depend on when it starts. Take everything from here, and its runs will replay.
///
/// [`run`](crate::run) makes one for you; the `with_` methods are for tests and for loops of your own.
///
/// ```
/// use celblit::{Error, Setup};
/// struct Snake { food: i32, best: u32 }
///
/// fn new_snake(setup: &mut Setup) -> Result<Snake, Error> {
///     setup.set_size((320, 180));
///     Ok(Snake { food: setup.rng().range(0..320), best: setup.saved().get("best").unwrap_or(0) })
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Setup {
    pub(super) seed: u64,
    pub(super) rng: Rng,
    pub(super) assets: Assets,
    pub(super) saved: SavedData,
    pub(super) size: Size,
    pub(super) replay: Option<Replay>,
    pub(super) flags: String,
}

/// The default seed, files from the working directory, no saved data, and a 640×360 screen.
impl Default for Setup {
    fn default() -> Self {
        Self {
            seed: Rng::DEFAULT_SEED,
            rng: Rng::default(),
            assets: Assets::default(),
            saved: SavedData::default(),
            size: Size::SCREEN,
            replay: None,
            flags: String::new(),
        }
    }
}

impl Setup {
    /// Starts from another seed.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, rng: Rng::new(seed), ..self }
    }

    /// Takes files from another source.
    #[must_use]
    pub fn with_assets(self, assets: Assets) -> Self {
        Self { assets, ..self }
    }

    /// Starts with this saved data.
    #[must_use]
    pub fn with_saved(self, saved: SavedData) -> Self {
        Self { saved, ..self }
    }

    /// Starts as a replay did, with its seed, size and saved data, and takes input from it until it ends.
    #[must_use]
    pub fn with_replay(self, replay: Replay) -> Self {
        let (seed, size) = (replay.seed().unwrap_or(self.seed), replay.size.unwrap_or(self.size));
        Self { size, saved: replay.saved.clone(), replay: Some(replay), ..self.with_seed(seed) }
    }

    /// Leaves the replay's seed, size and saved data, but takes its input away.
    pub(crate) fn take_replay(&mut self) -> Option<Replay> {
        self.replay.take()
    }

    pub(crate) fn replay_file(&self) -> Option<&std::path::Path> {
        self.replay.as_ref()?.file()
    }

    /// The game's own flags, for a recording to note.
    pub(crate) fn with_flags(self, flags: &str) -> Self {
        Self { flags: flags.into(), ..self }
    }

    /// The seed of [`Setup::rng`].
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The game's random numbers. [`Tick::rng`](crate::Tick::rng) carries on from where this stops.
    pub fn rng(&mut self) -> &mut Rng {
        &mut self.rng
    }

    /// Where the game's files come from.
    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    /// What earlier runs saved.
    pub fn saved(&self) -> &SavedData {
        &self.saved
    }

    /// The size that the screen will have.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Asks for a screen of another size than 640×360. It never changes afterwards.
    pub fn set_size(&mut self, size: impl Into<Size>) {
        self.size = size.into();
    }
}
