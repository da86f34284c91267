//! How a game is to be run.

use super::args::{Args, Flag, command_line};
use super::flags;
use crate::assets::Assets;
use crate::game::{Button, Key};
use crate::host::{Fit, Rotation, Style};
use crate::image::Image;
use crate::rng::Rng;
use std::ffi::OsString;
use std::fmt::Display;
use std::str::FromStr;

/// How [`run`](crate::run) is to run a game. Flags win over what is set here.
///
/// ```
/// use celblit::{Assets, Config, Key};
/// let mut config = Config::new("Cave").with_assets(Assets::folder("art")).with_screenshot_key(Key::F12).with_args();
/// let level: u32 = config.option("level", "N", "Start on level N").unwrap_or(1);
/// let immortal = config.switch("immortal", "Take no damage");
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Config {
    name: String,
    pub(super) style: Style,
    pub(super) assets: Assets,
    pub(super) seed: u64,
    pub(super) random_seed: bool,
    pub(super) screenshot_key: Option<Key>,
    pub(super) fullscreen_keys: bool,
    pub(super) headless_fallback: bool,
    #[cfg_attr(not(celblit_web), allow(dead_code, reason = "only a browser shows it"))]
    pub(super) on_screen_pad: Option<Vec<(String, Button)>>,
    pub(super) args: Args,
}

impl Config {
    /// The flags that every game has, but for `--help`. A program with an argument parser of its own can declare
    /// these there, and hand on those that were given through [`Config::with_args_from`].
    pub const FLAGS: &[Flag] = flags::STANDARD;

    /// A resizable window that fits the display. The name is its title, and names the game's saved data and screenshots.
    pub fn new(name: impl Into<String>) -> Self {
        let name = name.into();
        Self {
            style: Style { title: name.clone(), class: file_stem(&name), ..Style::default() },
            name,
            assets: Assets::default(),
            seed: Rng::DEFAULT_SEED,
            random_seed: false,
            screenshot_key: None,
            fullscreen_keys: false,
            headless_fallback: false,
            on_screen_pad: None,
            args: Args::default(),
        }
    }

    /// Takes [`Config::FLAGS`] and `--help` from the program's command line. A mistake there is an error of `run`.
    pub fn with_args(self) -> Self {
        self.with_args_from(command_line().skip(1))
    }

    /// As [`Config::with_args`], from these words. They do not start with the program's name.
    pub fn with_args_from(mut self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.args.set_words(args.into_iter().map(Into::into));
        self
    }

    /// Adds `--name VALUE` to the game's flags, and gives its value. Call it after [`Config::with_args`].
    ///
    /// A value that does not parse gives `None` here, and `run` refuses it before the game is made.
    pub fn option<T: FromStr<Err: Display>>(
        &mut self,
        name: &'static str,
        value: &'static str,
        help: &'static str,
    ) -> Option<T> {
        self.args.value(Flag { name: name.trim_start_matches('-'), value: Some(value), help })
    }

    /// Adds `--name` to the game's flags, and tells whether it was given. Call it after [`Config::with_args`].
    pub fn switch(&mut self, name: &'static str, help: &'static str) -> bool {
        self.args.switch(Flag { name: name.trim_start_matches('-'), value: None, help })
    }

    /// Where [`Setup::assets`](crate::Setup::assets) reads from; the working directory at first.
    pub fn with_assets(self, assets: Assets) -> Self {
        Self { assets, ..self }
    }

    /// The seed of the game's random numbers; [`Rng::DEFAULT_SEED`] at first.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Gives each run in a window a new seed, which a recording keeps. Headless runs stay as they were.
    pub fn with_random_seed(self) -> Self {
        Self { random_seed: true, ..self }
    }

    /// A title other than the name, such as one with a version in it. The saved data stays where it is.
    pub fn with_title(mut self, title: impl Into<String>) -> Self {
        self.style.title = title.into();
        self
    }

    /// The window's first size, in multiples of the screen's.
    pub fn with_scale(mut self, scale: u32) -> Self {
        self.style.scale = Some(scale);
        self
    }

    /// How the screen is enlarged to the window or the display; by whole numbers at first.
    pub fn with_fit(mut self, fit: Fit) -> Self {
        self.style.fit = fit;
        self
    }

    /// Turns the picture on a Linux console, for a panel that is mounted on its side. At first it is turned as the
    /// console's text is. A desktop or a browser turns its own display, and there this does nothing.
    ///
    /// ```
    /// use celblit::{Config, Rotation};
    /// let cabinet = Config::new("Star Corridor").with_fullscreen(true).with_rotation(Rotation::Clockwise);
    /// ```
    pub fn with_rotation(mut self, rotation: Rotation) -> Self {
        self.style.rotation = Some(rotation);
        self
    }

    /// Whether the game starts on the whole display. [`Tick::set_fullscreen`](crate::Tick::set_fullscreen) changes
    /// that while it runs.
    pub fn with_fullscreen(mut self, fullscreen: bool) -> Self {
        self.style.fullscreen = fullscreen;
        self
    }

    /// Lets Alt+Enter and F11 switch between a window and the whole display. The game does not see those presses.
    pub fn with_fullscreen_keys(self) -> Self {
        Self { fullscreen_keys: true, ..self }
    }

    /// The picture that stands for the game in a task bar, a title bar or a browser's tab.
    pub fn with_icon(mut self, icon: Image) -> Self {
        self.style.icon = Some(icon);
        self
    }

    /// Whether the window has a title bar and a frame, as it has at first.
    pub fn with_border(mut self, border: bool) -> Self {
        self.style.borderless = !border;
        self
    }

    /// Whether the mouse pointer shows while it is over the window, as it does at first.
    pub fn with_cursor(mut self, cursor: bool) -> Self {
        self.style.cursor_hidden = !cursor;
        self
    }

    /// In a browser on a touch screen, shows a pad that presses the arrow keys, and a button for each label and what
    /// it presses. The first button is nearest to the right thumb.
    ///
    /// ```
    /// use celblit::{Config, Key};
    /// let config = Config::new("Fox").with_on_screen_pad(&[("Jump", Key::Space.into()), ("Run", Key::LeftShift.into())]);
    /// ```
    pub fn with_on_screen_pad(self, buttons: &[(&str, Button)]) -> Self {
        Self { on_screen_pad: Some(buttons.iter().map(|&(label, button)| (label.into(), button)).collect()), ..self }
    }

    /// A key that saves the screen in the working directory, as `NAME-screenshot-1.png` and so on.
    pub fn with_screenshot_key(self, key: Key) -> Self {
        Self { screenshot_key: Some(key), ..self }
    }

    /// With no display, `run` says so, runs headless, saves the last frame and says where, instead of failing. The
    /// file is that of `--screenshot`, or else `NAME-screenshot.png` in the working directory.
    pub fn with_headless_fallback(self) -> Self {
        Self { headless_fallback: true, ..self }
    }

    pub(super) fn file_stem(&self) -> String {
        file_stem(&self.name)
    }
}

/// A game's name as the start of a file's: lower-case words joined by dashes.
fn file_stem(name: &str) -> String {
    let name: String = name.to_lowercase().chars().take(48).collect();
    let words: Vec<&str> = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "game".into() } else { words.join("-") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_can_leave_its_folder() {
        let stems = ["Rooftop Run 2!", "../../etc/x", "C:\\Zoë", "?"].map(|name| Config::new(name).file_stem());
        assert_eq!(stems, ["rooftop-run-2", "etc-x", "c-zoë", "game"]);
    }
}
