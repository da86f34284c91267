//! A still picture that is drawn afresh on every tick, as a game's pause screen is. `compare.py` builds this.

use celblit::prelude::*;

fn main() -> Result<(), Error> {
    let backdrop = Cell::load("examples/walker/backdrop.png")?;
    celblit::show(|screen, _| {
        screen.draw(backdrop.sprite().scale(3), (0, 0));
        screen.draw_text(Text::new("Paused").scale(4).align(Align::Center), (320, 160));
    })
}
