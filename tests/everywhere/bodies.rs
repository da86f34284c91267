//! Bodies on slopes and platforms.

use crate::art::{self, GOLD};
use crate::stage::Stage;
use celblit::prelude::*;
use celblit::{Body, Platform, math};

pub fn bodies(Stage { screen, rng, notes }: &mut Stage) {
    let tiles = Tileset::new(&Sheet::from_cells([(); 4].map(|()| art::block(16, 16))))
        .with_collision([0], Collision::Solid)
        .with_collision([1], Collision::OneWay)
        .with_class([2], "slope_up")
        .with_polygon([3], &[(0, 3), (9, 7), (16, 16), (0, 16)]);
    let mut map = Tilemap::new(tiles);
    let legend: Vec<_> = "#=/>".chars().zip((0..).map(Tile::new)).collect();
    map.add_layer_from_text("room", &["#######", "#..=..#", "#.....#", "#./#>.#", "#######"], &legend).unwrap();

    let mut lift = Platform::new((0, 0, 14, 3), (48, 36));
    let mut bodies = [(); 12].map(|()| Body::new((-2, -6, 5, 6), (rng.range(20..90), 28)));
    for tick in 0..200 {
        lift.move_to((48.0 + 30.0 * math::sin(tick as f32 / 17.0), 36.0 + 9.0 * math::sin(tick as f32 / 7.0)));
        for body in &mut bodies {
            let jump = if body.is_on_floor() && rng.chance(0.05) { -4.1 } else { 0.27 };
            body.velocity += Vec2::new(rng.range(-0.4..0.4), jump);
            let crushed = body.advance(&map, [&lift]).is_crushed();
            let Point { x, y } = body.sprite_position();
            notes.bytes(&[x as u8, y as u8, crushed.into()]);
        }
    }
    screen.draw_collision(&map);
    bodies.iter().for_each(|body| screen.fill_rect(body.bounds(), GOLD));
}
