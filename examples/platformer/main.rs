//! Wick, a platformer in three levels: carry the island's last flame to its lighthouse.
//!
//! `cargo run --release --example platformer`. The arrows run, Space jumps, and Escape pauses; a gamepad works too.

mod game;

use celblit::prelude::*;

fn main() -> Result<(), Error> {
    let files = game::art::files();
    let config = Config::new("Wick")
        .with_icon(Image::load_from(&files, "fox.png")?)
        .with_assets(files)
        .with_on_screen_pad(&[("Jump", Key::Space.into()), ("Pause", Key::Escape.into())])
        .with_fullscreen_keys();
    celblit::run(config.with_args().with_headless_fallback(), game::Wick::new)
}
