//! Wick, a platformer in three levels: carry the island's last flame to its lighthouse.
//!
//! `cargo run --release --example platformer`. The arrows run, Space jumps, and Escape pauses; a gamepad works too.

mod game;

use celblit::prelude::*;

fn main() -> Result<(), Error> {
    let config = Config::new("Wick").with_assets(game::art::files()).with_fullscreen_keys();
    celblit::run(config.with_args().with_headless_fallback(), game::Wick::new)
}
