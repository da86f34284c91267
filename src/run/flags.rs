//! The flags that every game has.

use super::{Config, Flag};
use crate::error::{Printable, Result};
use crate::game::{Replay, Setup};
use crate::host::{Rotation, say};
use std::fs;
use std::path::{Path, PathBuf};

macro_rules! flags {
    ($($constant:ident: $name:literal, $value:expr, $help:literal;)*) => {
        $(const $constant: Flag = Flag { name: $name, value: $value, help: $help };)*
        pub(super) const STANDARD: &[Flag] = &[$($constant),*];
    };
}

flags! {
    SCALE: "scale", Some("N"), "Open the window at N times the size of the screen";
    SEED: "seed", Some("N"), "Start the random numbers from N";
    HEADLESS: "headless", None, "Run at full speed with no window: 180 ticks, or to the end of a replay";
    TICKS: "ticks", Some("N"), "Stop after N ticks; there are 60 in a second";
    SCREENSHOT: "screenshot", Some("FILE.png"), "Save the last frame";
    CAPTURE: "capture", Some("FILE"), "Save the run as an animation, .gif or .apng, or its sound as .wav";
    RECORD: "record", Some("FILE"), "Write the input to a replay file";
    REPLAY: "replay", Some("FILE"), "Take the input from a replay file";
    STATS: "stats", None, "Print update, draw and present times";
    FULLSCREEN: "fullscreen", None, "Fill the display";
    MUTE: "mute", None, "Play no sound aloud";
    FROM: "from", Some("N"), "Run the replay to tick N at full speed, and open or start capturing there";
    DEBUG: "debug", None, "Pause, step and go back in time, with the function keys";
    VERIFY: "verify", None, "Fail if the run departs from the replay's checksums";
    CONSOLE: "console", None, "Play on the Linux console, without a desktop";
    ROTATE: "rotate", Some("DEGREES"), "Turn the console's picture clockwise by 0, 90, 180 or 270";
}

#[derive(Debug)]
pub(super) struct Flags {
    /// The game's own, as they were given.
    own: String,
    pub seed: Option<u64>,
    pub headless: bool,
    pub ticks: Option<u64>,
    pub screenshot: Option<PathBuf>,
    pub capture: Option<PathBuf>,
    pub record: Option<PathBuf>,
    pub replay: Option<Replay>,
    pub stats: bool,
    /// The first tick that is shown or captured.
    pub from: u64,
    pub console: bool,
    pub mute: bool,
    pub debug: bool,
    pub verify: bool,
}

impl Flags {
    /// Reads what is left of the config's command line. `None` if it asks for help.
    pub fn take(config: &mut Config) -> Result<Option<Self>> {
        let args = &mut config.args;
        let own = args.given();
        let scale = args.value(SCALE);
        let (seed, headless, ticks) = (args.value(SEED), args.switch(HEADLESS), args.value(TICKS));
        let [screenshot, capture, record, replay] = [SCREENSHOT, CAPTURE, RECORD, REPLAY].map(|flag| args.path(flag));
        let stats = args.switch(STATS);
        let fullscreen = args.switch(FULLSCREEN);
        let from = args.value(FROM);
        let [mute, debug, verify] = [MUTE, DEBUG, VERIFY].map(|flag| args.switch(flag));
        let console = args.switch(CONSOLE);
        let degrees = args.value(ROTATE);
        if args.wants_help() {
            return Ok(None);
        }
        if scale == Some(0) {
            args.refuse(SCALE, "the least scale is 1");
        }
        if screenshot.as_deref().and_then(Path::extension).is_some_and(|end| !end.eq_ignore_ascii_case("png")) {
            args.refuse(SCREENSHOT, "a screenshot is a PNG, so its name must end in .png");
        }
        let on_disk = |path: &Option<PathBuf>| fs::canonicalize(path.as_ref()?).ok();
        if on_disk(&replay).is_some_and(|replay| Some(replay) == on_disk(&record)) {
            args.refuse(RECORD, "this would overwrite the replay that is being played");
        }
        match degrees {
            None => {}
            Some(0_u32) => config.style.rotation = Some(Rotation::Upright),
            Some(90) => config.style.rotation = Some(Rotation::Clockwise),
            Some(180) => config.style.rotation = Some(Rotation::UpsideDown),
            Some(270) => config.style.rotation = Some(Rotation::Anticlockwise),
            Some(_) => args.refuse(ROTATE, "the picture turns by 0, 90, 180 or 270 degrees"),
        }
        if console && !cfg!(all(feature = "console", target_os = "linux")) {
            args.refuse(CONSOLE, "this needs Linux, and a game that is built with celblit's `console` feature");
        }
        if verify && replay.is_none() {
            args.refuse(VERIFY, "there is nothing to verify without --replay");
        }
        if debug && headless {
            args.refuse(DEBUG, "the debugger needs a window, so leave out --headless");
        }
        args.finish()?;
        let replay = replay.map(Replay::load).transpose()?;
        match (from, &replay) {
            (Some(_), None) => args.refuse(FROM, "there is no input to run with, without --replay"),
            (Some(from), Some(replay)) if from > replay.ticks() => {
                args.refuse(FROM, format!("the replay ends on tick {}", replay.ticks()));
            }
            _ => {}
        }
        if let Some(own) = replay.as_ref().and_then(Replay::seed)
            && seed.is_some_and(|seed| seed != own)
        {
            args.refuse(SEED, format!("the replay has a seed of its own, {own}"));
        }
        args.finish()?;
        // They are not applied, as a replay may come from a stranger and a game's flags may name files.
        if let Some(wanted) = replay.as_ref().and_then(Replay::flags).filter(|&wanted| wanted != own) {
            let wanted =
                if wanted.is_empty() { "none of the game's flags".into() } else { format!("`{}`", Printable(wanted)) };
            say(format_args!(
                "the replay was recorded with {wanted}; give the same flags, or it may not play as it did"
            ));
        }
        config.style.scale = scale.or(config.style.scale);
        config.style.fullscreen |= fullscreen;
        let from = from.unwrap_or(0);
        Ok(Some(Self {
            own,
            seed,
            headless,
            ticks,
            screenshot,
            capture,
            record,
            replay,
            stats,
            from,
            console,
            mute,
            debug,
            verify,
        }))
    }

    /// What the game starts from, but for the player's saved data.
    pub fn setup(&self, config: &Config) -> Setup {
        let setup = Setup::default().with_assets(config.assets.clone()).with_seed(self.seed.unwrap_or(config.seed));
        self.replay.iter().cloned().fold(setup.with_flags(&self.own), Setup::with_replay)
    }
}
