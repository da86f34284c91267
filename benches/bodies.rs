//! Shows that a body costs what is around it: `cargo bench --bench bodies`.

use celblit::prelude::*;
use celblit::{Body, Platform};
use std::time::{Duration, Instant};

const BODIES: i32 = 1000;
/// The land repeats this, with slopes of both kinds, a one-way ledge and a wall to turn at.
const STOREY: [&str; 4] = ["#...............", "#.....==........", "#./#\\....ab#cd..", "################"];

fn land(columns: i32, rows: i32) -> Tilemap {
    let art = Sheet::from_cells((0..8).map(|_| Cell::new(&Image::new((16, 16), Color::WHITE))));
    let mut tiles = Tileset::new(&art).with_collision([0], Collision::Solid).with_collision([1], Collision::OneWay);
    for (index, slope) in (2..).zip(["up", "down", "up_1_of_2", "up_2_of_2", "down_1_of_2", "down_2_of_2"]) {
        tiles = tiles.with_class([index], &format!("slope_{slope}"));
    }
    let mut map = Tilemap::new(tiles);
    map.add_layer("ground");
    for (column, row) in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row))) {
        let sign = STOREY[row as usize % 4].as_bytes()[column as usize % 16];
        if let Some(index) = b"#=/\\abcd".iter().position(|&known| known == sign) {
            map.set_tile(0, (column, row), Tile::new(index));
        }
    }
    map
}

/// The least time of a tick in which bodies all over the map walk, turn at walls and sometimes jump.
fn time_a_tick(columns: i32, rows: i32) -> Duration {
    let (map, mut rng) = (land(columns, rows), Rng::new(1));
    let mut place = || (rng.range(0..columns / 16) * 256 + rng.range(24..248), rng.range(0..rows / 4) * 64 + 15);
    let mut walkers: Vec<_> = (0..BODIES).map(|_| (Body::new((-5, -14, 10, 14), place()), 1.5)).collect();
    let mut lifts = [0, 1, 2, 3].map(|lift| Platform::new((0, 0, 32, 4), (lift * 128, 20)));
    let mut tick = |tick: i32| {
        (0..).zip(&mut lifts).for_each(|(index, lift)| lift.move_to((index * 128 + (tick % 64 - 32).abs(), 20)));
        let start = Instant::now();
        for (index, (body, speed)) in (0..).zip(&mut walkers) {
            let jumps = body.is_on_floor() && (tick + index) % 90 == 0;
            body.velocity = Vec2::new(*speed, if jumps { -4.0 } else { body.velocity.y + 0.3 });
            if body.advance(&map, &lifts).wall().is_some() {
                *speed = -*speed;
            }
        }
        start.elapsed()
    };
    // In the first ticks they are all still falling, which is cheaper.
    (0..600).map(&mut tick).skip(100).min().unwrap_or_default()
}

fn main() {
    let [small, large] = [time_a_tick(48, 24), time_a_tick(4096, 4096)];
    println!("{:12} {:>12} {:>12} {:>6}", "", "one screen", "4096x4096", "ratio");
    println!("{BODIES} bodies  {small:>12.2?} {large:>12.2?} {:>6.2}", large.as_secs_f64() / small.as_secs_f64());
}
