//! The pictures and the maps.

use celblit::prelude::*;

pub const LEVELS: [&str; 3] = ["meadow.tmx", "cave.tmx", "headland.tmx"];

pub const INK: Color = Color::hex(0x2a1b2e);
pub const CREAM: Color = Color::hex(0xfff3dc);
pub const GOLD: Color = Color::hex(0xffd84a);
pub const FLAME: Color = Color::hex(0xff9a2e);

/// Every file is inside the program, so it runs anywhere: from any folder, in a browser or on a console.
#[rustfmt::skip]
pub fn files() -> Assets {
    celblit::embed!(
        "examples/platformer/art",
        [
            "sprites.aseprite", "fox.png", "icon.png", "logo.png", "panel.png",
            "actors.tsx", "actors.png", "props.tsx", "props.png", "scenery.tsx", "scenery.png",
            "meadow.tmx", "meadow.tsx", "meadow.png", "day.png", "clouds.png", "mountains.png", "woods.png",
            "cave.tmx", "cave.tsx", "cave.png", "cavern.png", "pillars.png",
            "headland.tmx", "headland.tsx", "headland.png", "dusk.png", "wisps.png", "stacks.png",
        ]
    )
}

pub struct Art {
    pub sprites: Sheet,
    /// A spark as small as a letter, to go in a line of text.
    pub spark_icon: Cell,
    pub logo: Cell,
    pub panel: Panel,
    pub maps: Vec<Tilemap>,
}

impl Art {
    pub fn load(assets: &Assets) -> Result<Self, Error> {
        let picture = |name| Image::load_from(assets, name).map(|image| Cell::new(&image));
        Ok(Self {
            sprites: Sheet::load_from(assets, "sprites.aseprite")?.with_pivot(Pivot::Feet),
            spark_icon: picture("icon.png")?,
            logo: picture("logo.png")?.with_pivot(Pivot::Center),
            panel: Panel::new(&picture("panel.png")?, (8, 8, 8, 8))?,
            maps: LEVELS.iter().map(|name| load_map(assets, name)).collect::<Result<_, _>>()?,
        })
    }
}

fn load_map(assets: &Assets, name: &str) -> Result<Tilemap, Error> {
    // The trees and signs are tile objects, and are drawn with the map. The actors move, so the game draws those.
    let mut map = Tilemap::load_from(assets, name)?.with_editor_look(true);
    map.layer_mut("actors").set_visible(false);
    Ok(map)
}
