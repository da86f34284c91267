//! Bodies on maps made in code.

mod ground;
mod platforms;
mod random;

use celblit::prelude::*;
use celblit::{Body, Contacts, Platform};

/// An 8x12 box above the feet.
const HITBOX: Rect = Rect::new(-4, -12, 8, 12);
const GRAVITY: f32 = 0.3;

/// A map of 16-pixel tiles.
///
/// | Sign | Tile |
/// | --- | --- |
/// | `#`, `=`, `!` | solid; one-way; solid, of the class `spikes` |
/// | `/`, `\`, `a` to `d` | slopes from marks: 1 in 1, then 1 in 2 up and down |
/// | `P`, `Q`, `7` | a polygon that rises 1 in 1; the same flipped in x; the same flipped in y |
/// | `S`, `u` | a polygon that rises 4 in 1; a one-way slope |
/// | `_`, `I` | a level line at y = 2; an upright line at x = 8 |
/// | `4`, `5` | steps of that height |
fn level(rows: &[&str]) -> Tilemap {
    let art = Sheet::from_cells((0..16).map(|_| Cell::new(&Image::new((16, 16), Color::WHITE))));
    let tiles = Tileset::new(&art)
        .with_collision([0, 2], Collision::Solid)
        .with_collision([1, 11], Collision::OneWay)
        .with_class([2], "spikes")
        .with_property([2], "damage", 3)
        .with_class([3, 11], "slope_up")
        .with_property([4], "Slope Down", true)
        .with_class([5], "slope_up_1_of_2")
        .with_class([6], "slope_up_2_of_2")
        .with_class([7], "slope_down_1_of_2")
        .with_class([8], "slope_down_2_of_2")
        .with_polygon([9], &[(0, 16), (16, 0), (16, 16)])
        .with_polygon([10], &[(12, 16), (16, 0), (16, 16)])
        .with_polygon([12], &[(0, 2), (16, 2)])
        .with_polygon([13], &[(8, 0), (8, 16)])
        .with_box([14], (0, 12, 16, 4))
        .with_box([15], (0, 11, 16, 5));
    let mut legend: Vec<_> = "#=!/\\abcdPSu_I45".chars().zip((0..).map(Tile::new)).collect();
    legend.extend([('Q', Tile::new(9).flip_x(true)), ('7', Tile::new(9).flip_y(true))]);
    let mut map = Tilemap::new(tiles);
    map.add_layer_from_text("ground", rows, &legend).unwrap();
    map
}

/// One tick of walking at `speed` under gravity.
fn walk<'a>(body: &mut Body, speed: f32, map: &'a Tilemap, platforms: &[Platform]) -> Contacts<'a> {
    body.velocity = Vec2::new(speed, body.velocity.y + GRAVITY);
    body.advance(map, platforms)
}

/// A body that was let fall from a place, once it has come to rest.
fn landed(map: &Tilemap, from: (i32, i32)) -> Body {
    let mut body = Body::new(HITBOX, from);
    (0..60).for_each(|_| _ = walk(&mut body, 0.0, map, &[]));
    body
}
