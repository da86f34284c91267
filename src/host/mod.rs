//! The only code that names minifb or reads a clock.

mod clock;
#[cfg(feature = "window")]
mod desktop;

pub(crate) use clock::Stopwatch;
#[cfg(feature = "window")]
pub(crate) use desktop::Window;

/// How a window first looks.
#[derive(Clone, Debug)]
pub(crate) struct Style {
    pub title: String,
    pub scale: u32,
    pub borderless: bool,
    pub cursor_hidden: bool,
}
