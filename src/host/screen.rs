//! Where a picture is shown and the player's keys come from: a window, a console or a page.

use crate::error::Result;
use crate::game::InputEvent;
use crate::image::{Image, ImageView};
use std::time::Duration;

/// How a picture is enlarged to a display of another size. See [`Config::with_fit`](crate::Config::with_fit).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fit {
    /// By the largest whole number that fits, between black bars. Every pixel is the same size.
    #[default]
    Whole,
    /// Until it meets two edges, keeping its shape. A display pixel that straddles two of the picture's mixes them, so
    /// nothing shimmers as it scrolls.
    Fill,
}

/// How the picture is turned on a console's display. See [`Config::with_rotation`](crate::Config::with_rotation).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rotation {
    /// Not at all.
    Upright,
    /// By a quarter, so that its top lies along the display's right edge.
    Clockwise,
    /// By a half.
    UpsideDown,
    /// By a quarter, so that its top lies along the display's left edge.
    Anticlockwise,
}

/// How a screen first looks.
#[derive(Clone, Debug, Default)]
pub(crate) struct Style {
    pub title: String,
    /// What a desktop groups the game's windows by, and finds its launcher with.
    #[cfg_attr(any(windows, target_os = "macos"), allow(dead_code, reason = "only X11 has classes"))]
    pub class: String,
    pub icon: Option<Image>,
    /// Without one, the window opens at a scale that fits the display.
    pub scale: Option<u32>,
    pub fit: Fit,
    /// Without one, a console's picture is turned as its text is.
    pub rotation: Option<Rotation>,
    pub fullscreen: bool,
    pub borderless: bool,
    pub cursor_hidden: bool,
}

/// A display with its keyboard and mouse. Only `wait` may block.
pub(crate) trait Screen {
    /// Sleeps between two turns of the loop. A screen that has to sample its input does so meanwhile.
    fn wait(&mut self, time: Duration) {
        std::thread::sleep(time);
    }

    /// Hands on what has happened since the last call, in order. An error means that the display is gone.
    fn drain_events(&mut self, take: &mut dyn FnMut(InputEvent)) -> Result<()>;

    /// False while nobody could see a picture, as when the window is minimised. Then none is drawn.
    fn is_visible(&self) -> bool;

    /// Shows the picture, and tells whether any of it had to be sent. It is called whether or not it has changed.
    fn present(&mut self, picture: ImageView<'_>) -> Result<bool>;

    /// Whether it fills the display now. The player can change that without the game.
    fn is_fullscreen(&self) -> bool;

    fn set_fullscreen(&mut self, fullscreen: bool);

    fn set_title(&mut self, title: &str);
}
