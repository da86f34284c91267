//! An endless run over the roofs of a city at dusk: parallax, particles, menus and a saved record, in one executable.
//!
//! `cargo run --release --example runner`. Space or Up jumps, higher if it is held; Down slides; P or Escape pauses.
//! On a gamepad, the lowest face button jumps, the right one or down slides, and Start pauses.

mod game;

use celblit::prelude::*;

fn main() -> Result<(), Error> {
    let config = Config::new("Dusk Runner").with_scale(4).with_random_seed();
    celblit::run(config.with_args().with_headless_fallback(), game::DuskRunner::new)
}
