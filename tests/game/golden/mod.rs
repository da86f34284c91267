//! Golden images, the harness, captures, and the commands that go with them.

mod capture;
#[cfg(feature = "cli")]
mod command;
mod environment;
#[cfg(feature = "formats")]
mod gif_capture;
mod harness;
mod runs;
mod stills;
mod support;
mod text;
