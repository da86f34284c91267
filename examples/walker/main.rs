//! A fox who walks, runs, jumps and collects coins: states, clips, tweens and a timeline.
//!
//! `cargo run --release --example walker`. Arrows walk, Shift runs, Space jumps and F shows or hides the frames.

mod game;

use celblit::prelude::*;

fn main() -> Result<(), Error> {
    let pad = [("Jump", Key::Space.into()), ("Run", Key::LeftShift.into())];
    celblit::run(Config::new("Walker").with_on_screen_pad(&pad).with_args().with_headless_fallback(), game::Walker::new)
}
