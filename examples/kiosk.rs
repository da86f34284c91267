//! A sign for a machine with no desktop. On a text console it fills the display, and on a desktop it is a window.
//!
//! ```sh
//! cargo run --release --features console --example kiosk
//! ```

use celblit::prelude::*;

fn main() -> Result<(), Error> {
    let hero = Sheet::load_grid_from(&celblit::embed!("examples", ["hero.png"]), "hero.png", Grid::cells(32, 32))?;
    let walk = hero.clip(0..4).fps(10);
    celblit::show(|screen, tick| {
        screen.clear(Color::hex(0x243b55));
        screen.fill_rect((0, 296, 640, 64), Color::hex(0x16243a));
        let title = Text::new("THIS WAY").scale(8).bold(true).shadow(Color::hex(0x16243a));
        screen.draw_text(title.align(Align::Center).color(Color::hex(0xffd37a)), (320, 56));
        screen.draw_text(Text::new("to the arcade >>>").scale(3).align(Align::Center), (320, 140));
        for place in 0..5 {
            let x = (tick + place * 150) % 750;
            screen.draw(walk.at(tick + place * 7).scale(3), (x as i32 - 100, 204));
        }
    })
}
