//! A game as a process of its own: in a real window under Xvfb, and with no display.
//!
//! The window tests need Xvfb, xdotool, openbox, wmctrl and x11-utils. Without them they say that they are skipped, or
//! fail if `CI` is set.
#![cfg(all(target_os = "linux", feature = "window"))]

mod desktop;
mod endings;
mod examples;
mod game;
mod input;
mod manager;
mod no_display;
mod picture;
mod process;
mod replays;
#[cfg(feature = "speaker")]
mod speaker;
#[cfg(feature = "cli")]
mod view;
mod ways;
mod wine;
