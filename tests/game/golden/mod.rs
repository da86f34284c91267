//! Golden images and sounds, the harness, the monkey, captures, and the commands that go with them.

mod capture;
#[cfg(feature = "cli")]
mod command;
#[cfg(feature = "cli")]
mod diff;
mod environment;
#[cfg(feature = "formats")]
mod gif_capture;
mod harness;
mod monkey;
mod names;
#[cfg(feature = "cli")]
mod one_round;
mod perception;
#[cfg(feature = "cli")]
mod program;
mod runs;
#[cfg(feature = "sound")]
mod sounds;
mod stills;
mod support;
mod text;
