//! What is kept between runs: how far the player has come, and the settings.

use super::art::LEVELS;
use super::controls::Controls;
use super::level::Level;
use celblit::prelude::*;
use celblit::{Bus, SavedData};

pub const LOUDEST: u8 = 10;

#[derive(Clone, Default, PartialEq)]
pub struct Progress {
    pub level: usize,
    pub lanterns_lit: usize,
    /// A bit for each spark of this level, in the order of the map's objects.
    sparks: u64,
    /// How many were gathered in the levels before this one.
    pub earlier_sparks: usize,
}

impl Progress {
    /// A saved game is a file that anyone can edit, so a level that does not exist starts a new game.
    pub fn load(saved: &SavedData) -> Self {
        let Some(level) = saved.get("level").filter(|&level| level < LEVELS.len()) else { return Self::default() };
        Self {
            level,
            lanterns_lit: saved.get("lanterns lit").unwrap_or(0),
            sparks: saved.get("sparks").unwrap_or(0),
            earlier_sparks: saved.get::<u16>("earlier sparks").unwrap_or(0).into(),
        }
    }

    pub fn save(&self, saved: &mut SavedData) {
        saved.set("level", self.level);
        saved.set("lanterns lit", self.lanterns_lit);
        saved.set("sparks", self.sparks);
        saved.set("earlier sparks", self.earlier_sparks);
    }

    pub fn has_spark(&self, index: usize) -> bool {
        index < 64 && self.sparks >> index & 1 == 1
    }

    /// Takes in what has been done in the current level.
    pub fn note(&mut self, level: &Level) {
        self.lanterns_lit = level.lanterns_lit;
        self.sparks = level.sparks.iter().rev().fold(0, |bits, spark| bits << 1 | u64::from(spark.gathered));
    }

    /// The start of the level after the current one, if there is one.
    pub fn next(&self, finished: &Level) -> Option<Self> {
        let earlier_sparks = self.earlier_sparks + finished.sparks_gathered();
        (self.level + 1 < LEVELS.len()).then(|| Self { level: self.level + 1, earlier_sparks, ..Self::default() })
    }
}

#[derive(Clone)]
pub struct Settings {
    /// Volumes go from 0 to [`LOUDEST`].
    pub music: u8,
    pub effects: u8,
    pub shake: bool,
    pub controls: Controls,
}

impl Settings {
    pub fn load(saved: &SavedData) -> Self {
        let volume = |name| saved.get(name).unwrap_or(7).min(LOUDEST);
        Self {
            music: volume("music"),
            effects: volume("effects"),
            shake: saved.get("shake").unwrap_or(true),
            controls: Controls::load(saved),
        }
    }

    /// The controls save themselves when they are changed.
    pub fn save(&self, saved: &mut SavedData) {
        saved.set("music", self.music);
        saved.set("effects", self.effects);
        saved.set("shake", self.shake);
    }

    pub fn set_volumes(&self, tick: &mut Tick) {
        for (bus, volume) in [(Bus::Music, self.music), (Bus::Effects, self.effects)] {
            // Squared, each step sounds about as large as the last.
            let share = f32::from(volume) / f32::from(LOUDEST);
            tick.mixer().set_volume(bus, 1.5 * share * share);
        }
    }
}
