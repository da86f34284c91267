//! Runs as text: what a game started from, and every change of input since.

mod departure;
#[cfg(celblit_web)]
mod memory_recorder;
mod parse;
mod player;
#[cfg(not(celblit_web))]
mod recorder;
mod transcript;

pub(crate) use departure::{Departure, Departures};
#[cfg(celblit_web)]
pub(super) use memory_recorder::Recorder;
#[cfg(celblit_web)]
pub(crate) use memory_recorder::latest_recording;
pub(super) use player::Player;
#[cfg(not(celblit_web))]
pub(super) use recorder::Recorder;
pub(super) use transcript::{CHECKSUM_PERIOD, Entry, Header};

use super::{InputEvent, SavedData};
use crate::assets::Assets;
use crate::encoding::decode_text;
use crate::error::{Error, Result};
use crate::files::write_atomic;
use crate::geometry::Size;
use std::borrow::Cow;
use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

/// The newest version of the format. Version 2 adds gamepads and checksums of the state.
const VERSION: u64 = 2;

/// A run that can be played again: recorded with `--record`, or written by a person.
///
/// Give it to [`Setup::with_replay`](crate::Setup::with_replay). The manual's page on replays describes the format.
///
/// ```
/// let replay: celblit::Replay = "
///     celblit replay 1
///     seed 7
///     10 down Right
///     40 up Right
///     60 end
/// ".parse()?;
/// assert_eq!(replay.ticks(), 60);
/// # Ok::<(), celblit::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Replay {
    seed: Option<u64>,
    pub(super) size: Option<Size>,
    pub(super) saved: SavedData,
    /// The game's own flags, if it was recorded or names any.
    flags: Option<String>,
    /// In order of their ticks.
    events: Vec<(u64, InputEvent)>,
    /// In order of their ticks, one at most for each.
    checksums: Vec<Checksum>,
    /// The checksums of the state, likewise.
    states: Vec<(u64, u16)>,
    ticks: u64,
    /// A recording that was killed before it could write its end.
    cut_short: bool,
    file: Option<PathBuf>,
}

/// The CRC-32 of the screen's R, G, B, A bytes after a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Checksum {
    tick: u64,
    crc: u32,
}

/// As a line of a replay.
impl fmt::Display for Checksum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} frame crc32 {:08x}", self.tick, self.crc)
    }
}

impl Replay {
    /// Opens a replay file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_from(&Assets::default(), path)
    }

    /// Opens a replay from an asset source.
    pub fn load_from(assets: &Assets, path: impl AsRef<Path>) -> Result<Self> {
        let file = assets.full_path(path.as_ref());
        let replay = parse::parse(&read_text(assets, path.as_ref())?).map_err(|error| error.in_file(&file))?;
        Ok(Self { file: Some(file), ..replay })
    }

    /// How many ticks it lasts.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    pub(crate) fn seed(&self) -> Option<u64> {
        self.seed
    }

    pub(crate) fn flags(&self) -> Option<&str> {
        self.flags.as_deref()
    }

    pub(crate) fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    pub(crate) fn is_cut_short(&self) -> bool {
        self.cut_short
    }

    pub(crate) fn has_checksums(&self) -> bool {
        !self.checksums.is_empty() || !self.states.is_empty()
    }

    pub(crate) fn events(&self) -> &[(u64, InputEvent)] {
        &self.events
    }

    /// The checksums of `copy`, a copy of this replay, that are not this one's.
    pub(crate) fn departures_of(&self, copy: &Self) -> Departures {
        fn changed<T: Copy + PartialEq>(old: &[T], new: &[T]) -> Vec<T> {
            old.iter().zip(new).filter(|(old, new)| old != new).map(|(_, &new)| new).collect()
        }
        let (frames, states) = (changed(&self.checksums, &copy.checksums), changed(&self.states, &copy.states));
        Departures { frames, states, state_compared: !self.states.is_empty() }
    }

    /// Blesses a replay file.
    pub(crate) fn refresh(path: &Path, departures: &Departures) -> Result<()> {
        write_atomic(path, Self::refreshed(path, departures)?.as_bytes())
    }

    /// The text of a replay file with `departures` in place of its old checksums. All else is kept, line for line.
    pub(crate) fn refreshed(path: &Path, departures: &Departures) -> Result<String> {
        let text = read_text(&Assets::default(), path)?;
        let refresh_line = |line: &str| {
            let content = line.split('#').next()?.trim();
            Some(line.replacen(content, &parse::one_line(line)?.refreshed_line(departures)?, 1))
        };
        Ok(text.split_inclusive('\n').map(|line| refresh_line(line).unwrap_or_else(|| line.to_owned())).collect())
    }

    /// For a replay of one line: that line with the checksums that were found instead, if it has any that departed.
    fn refreshed_line(&self, departures: &Departures) -> Option<String> {
        let Departures { frames, states, .. } = departures;
        if let Some(old) = self.checksums.first() {
            return Some(frames[frames.binary_search_by_key(&old.tick, |found| found.tick).ok()?].to_string());
        }
        let found = |tick| states.binary_search_by_key(&tick, |&(at, _)| at).ok().map(|index| states[index].1);
        self.states.iter().find_map(|&(tick, _)| found(tick))?;
        let digits = self.states.iter().map(|&(tick, old)| format!("{:04x}", found(tick).unwrap_or(old)));
        Some(format!("{} state crc32 {}", self.ticks, digits.collect::<String>()))
    }
}

/// The text of a replay with these entries, which ends on tick `ticks`.
pub(super) fn write(header: &Header, entries: &mut dyn Iterator<Item = (u64, Entry)>, ticks: u64) -> String {
    transcript::Transcript::whole(header, entries, ticks)
}

impl FromStr for Replay {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        parse::parse(text)
    }
}

impl fmt::Debug for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Replay of {} events in {} ticks", self.events.len(), self.ticks)
    }
}

pub(super) fn read_text(assets: &Assets, path: &Path) -> Result<String> {
    let bytes = assets.read(path)?;
    if !bytes.is_empty() && bytes.iter().all(|&byte| byte == 0) {
        let error = Error::invalid("the file holds nothing but zero bytes, as a power cut can leave it");
        return Err(error.in_file(assets.full_path(path)));
    }
    decode_text(bytes, assets.limits()).map(Cow::into_owned).map_err(|error| error.in_file(assets.full_path(path)))
}
