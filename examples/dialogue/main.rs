//! Type a name, and be talked to by lamplight: `cargo run --release --example dialogue`.

mod game;

use celblit::prelude::*;

fn main() -> Result<(), Error> {
    celblit::run(Config::new("Dialogue").with_args().with_headless_fallback(), game::Gate::new)
}
