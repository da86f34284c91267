//! A top-down game on a Tiled map: find the key, defeat the slime king and take back the ember.
//!
//! `cargo run --release --example dungeon`. The arrows walk, and Space swings the sword or talks. On a gamepad, the
//! left stick or the directional pad walks, and the lowest face button does the rest.

mod game;

use celblit::prelude::*;

fn main() -> Result<(), Error> {
    celblit::run(Config::new("Dungeon").with_random_seed().with_args().with_headless_fallback(), game::Dungeon::new)
}
