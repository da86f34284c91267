//! Loading again when a file changes.
//!
//! The files are polled, a few on each tick. That needs no thread, no clock and no dependency, and it works on network
//! drives and with editors that save by renaming.

use super::Tick;
use crate::assets::Assets;
use crate::dependencies::Dependency;
use crate::error::{Error, ErrorKind, Result};
use std::fmt;
use std::io::{self, Write};
use std::ops::{Deref, DerefMut};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

/// The ticks in which every file is looked at once, unless there are too many for that.
const SHORTEST_ROUND: usize = 6;
const MOST_LOOKS_A_TICK: usize = 32;

type Load<T> = dyn Fn(&Assets) -> Result<T> + Send + Sync;

/// Something loaded from files, which loads again when any of them changes. It dereferences to what was loaded.
///
/// That happens only in a window that is neither recording nor replaying, so tests and replays stay exact. Embedded
/// files never change, and cost nothing.
///
/// ```
/// use celblit::prelude::*;
/// struct Hero { sheet: Watched<Sheet>, anim: Animator }
///
/// impl Hero {
///     fn new(setup: &mut Setup) -> Result<Self, Error> {
///         let sheet = Watched::load(setup.assets(), |assets| Sheet::load_from(assets, "hero.aseprite"))?;
///         Ok(Self { anim: Animator::new(&sheet["walk"]), sheet })
///     }
///
///     fn update(&mut self, tick: &mut Tick) {
///         if self.sheet.reload(tick) {
///             self.anim.reload(&self.sheet);
///         }
///         self.anim.advance();
///     }
/// }
/// ```
#[derive(Clone)]
pub struct Watched<T> {
    value: T,
    assets: Assets,
    load: Arc<Load<T>>,
    /// What the last attempt touched. If it failed, the cause is among these.
    dependencies: Vec<Dependency>,
    /// Ticks into the round.
    turn: usize,
    files: Files,
    error: Option<Error>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Files {
    AsLoaded,
    /// One changed in this round, so it or another may be half written.
    Changing,
    /// None has changed in this round, but one did before it.
    Settling,
}

impl<T> Watched<T> {
    /// Calls `load`, and watches every file and folder that it reads through the `Assets` that it is given.
    ///
    /// `load` may build anything from them: a sheet, or a struct of maps, fonts and clips that change together.
    pub fn load(assets: &Assets, load: impl Fn(&Assets) -> Result<T> + Send + Sync + 'static) -> Result<Self> {
        let (value, dependencies) = assets.traced(&load);
        let (assets, load) = (assets.clone(), Arc::new(load));
        Ok(Self { value: value?, assets, load, dependencies, turn: 0, files: Files::AsLoaded, error: None })
    }

    /// Call it once a tick. It is true on the tick on which a new version has taken the place of the old.
    ///
    /// If the load fails or panics, the old version stays, and the error is printed once on standard error.
    pub fn reload(&mut self, tick: &Tick<'_>) -> bool {
        tick.reloading && self.is_due() && self.load_again()
    }

    /// Why the files as they are now could not be loaded, for a game that shows it on the screen.
    pub fn error(&self) -> Option<&Error> {
        self.error.as_ref()
    }

    /// Looks at this tick's share of the files. A load is due after a change and then a whole round without one.
    fn is_due(&mut self) -> bool {
        let round = self.dependencies.len().div_ceil(MOST_LOOKS_A_TICK).max(SHORTEST_ROUND);
        for dependency in self.dependencies.iter_mut().skip(self.turn).step_by(round) {
            if dependency.look() {
                self.files = Files::Changing;
            }
        }
        self.turn = (self.turn + 1) % round;
        if self.turn != 0 {
            return false;
        }
        let due = self.files == Files::Settling;
        self.files = if self.files == Files::Changing { Files::Settling } else { Files::AsLoaded };
        due
    }

    fn load_again(&mut self) -> bool {
        // `sheet["walk"]` panics once the artist has renamed that clip, which is no reason to lose the game.
        let (outcome, dependencies) =
            self.assets.traced(|assets| catch_unwind(AssertUnwindSafe(|| (self.load)(assets))));
        self.dependencies = dependencies;
        let error = match outcome {
            Ok(Ok(value)) => {
                (self.value, self.error) = (value, None);
                return true;
            }
            Ok(Err(error)) => error,
            Err(panic) => {
                let message = panic.downcast_ref::<String>().map(String::as_str);
                Error::new(message.or(panic.downcast_ref::<&str>().copied()).unwrap_or("the load panicked"))
            }
        };
        if self.error.as_ref() != Some(&error) {
            // An editor may still have had the file locked, and letting go of it changes nothing that can be seen.
            if error.kind() == ErrorKind::Io {
                self.files = Files::Changing;
            }
            let _ = writeln!(io::stderr(), "celblit: keeping the last good version: {error}");
            self.error = Some(error);
        }
        false
    }
}

impl<T> Deref for Watched<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

/// A change, such as a door that was opened in a map, lasts until the next reload.
impl<T> DerefMut for Watched<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

impl<T: fmt::Debug> fmt::Debug for Watched<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watched").field("value", &self.value).field("error", &self.error).finish_non_exhaustive()
    }
}
