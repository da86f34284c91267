//! Random bodies in random rooms, checked against the pixels that the rules make solid.

use super::level;
use celblit::prelude::*;
use celblit::{Body, Platform};

const SIDE: i32 = 7 * 16;

/// Whether the pixel (`x`, `y`) of a tile is solid: whether its centre is in the shape or on its edge.
fn is_solid(sign: u8, x: i32, y: i32) -> bool {
    let (across, height) = (x as f32 + 0.5, 15.5 - y as f32);
    match sign {
        b'#' => true,
        b'/' | b'P' => height <= across,
        b'\\' | b'Q' => height <= 16.0 - across,
        b'7' => 16.0 - height <= across,
        b'a' => height <= across / 2.0,
        b'b' => height <= 8.0 + across / 2.0,
        b'c' => height <= 16.0 - across / 2.0,
        b'd' => height <= 8.0 - across / 2.0,
        b'S' => height <= 4.0 * (across - 12.0),
        b'_' => y == 2,
        b'I' => x == 8,
        b'4' => y >= 12,
        _ => false,
    }
}

struct Room {
    map: Tilemap,
    solid: Vec<bool>,
}

impl Room {
    fn random(rng: &mut Rng) -> Self {
        let signs = b"............#=u/\\PQ7abcdS___III4";
        let mut sign = |x, y| if x % 6 == 0 || y % 6 == 0 { '#' } else { signs[rng.range(0..signs.len())].into() };
        let rows: Vec<String> = (0..7).map(|y| (0..7).map(|x| sign(x, y)).collect()).collect();
        let solid = pixels().map(|(x, y)| is_solid(rows[y as usize / 16].as_bytes()[x as usize / 16], x % 16, y % 16));
        Self { solid: solid.collect(), map: level(&rows.iter().map(String::as_str).collect::<Vec<_>>()) }
    }

    /// For each place of a box's corner, `None` if it is in a solid, or else a number that it shares with just those
    /// places that the box can slide to.
    fn regions(&self, size: Size) -> Vec<Option<usize>> {
        let is_free = |x: i32, y: i32| {
            let (right, bottom) = (x + size.width as i32, y + size.height as i32);
            let row_is_free = |y: i32| !self.solid[index(x, y)..index(right, y)].contains(&true);
            right <= SIDE && bottom <= SIDE && (y..bottom).all(row_is_free)
        };
        let free: Vec<bool> = pixels().map(|(x, y)| is_free(x, y)).collect();
        let mut regions = vec![None; free.len()];
        for first in 0..free.len() {
            let mut open = vec![first];
            while let Some(place) = open.pop() {
                if free[place] && regions[place].is_none() {
                    regions[place] = Some(first);
                    open.extend([place - 1, place + 1, place - SIDE as usize, place + SIDE as usize]);
                }
            }
        }
        regions
    }
}

fn pixels() -> impl Iterator<Item = (i32, i32)> {
    (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y)))
}

fn index(x: i32, y: i32) -> usize {
    (y * SIDE + x) as usize
}

#[test]
fn the_overlay_shows_the_pixels_that_are_solid() {
    for seed in 0..8 {
        let (room, mut screen) = (Room::random(&mut Rng::new(seed)), Framebuffer::transparent((SIDE, SIDE)));
        screen.draw_collision(&room.map);
        let is_red = |color: &Color| color.a > 0 && color.g < 100;
        assert!(screen.pixels().iter().map(is_red).eq(room.solid.iter().copied()), "seed {seed}");
    }
}

#[test]
fn no_body_ends_inside_a_solid_or_passes_through_one() {
    let (mut divided_rooms, mut crushes) = (0, 0);
    for seed in 0..60 {
        let mut rng = Rng::new(seed);
        let (room, size) = (Room::random(&mut rng), Size::new(rng.range(1..14), rng.range(1..14)));
        let regions = room.regions(size);
        divided_rooms += usize::from(regions.iter().flatten().min() != regions.iter().flatten().max());
        for _ in 0..6 {
            let start = (rng.range(16..SIDE - 16), rng.range(16..SIDE - 16));
            let Some(home) = regions[index(start.0, start.1)] else { continue };
            let mut body = Body::new(size, start).with_step_height(rng.range(0..7));
            let platform = |_| Platform::new((0, 0, rng.range(1..24), rng.range(1..12)), (rng.range(0..SIDE), 0));
            let mut platforms: Vec<_> = (0..seed % 4).map(platform).collect();
            for tick in 0..150 {
                for platform in &mut platforms {
                    let towards = Vec2::from(body.position() - platform.position()).normalized() * 2.0;
                    platform
                        .move_to(platform.position() + towards.snap() + (rng.range(-3..4), rng.range(-3..4)).into());
                }
                let speed: f32 = if rng.chance(0.05) { 200.0 } else { 5.0 };
                body.velocity = Vec2::new(rng.range(-speed..speed), rng.range(-speed / 2.0..speed));
                if rng.chance(0.1) {
                    body.drop_through();
                }
                let crushed = body.advance(&room.map, &platforms).is_crushed();
                let Point { x, y } = body.position();
                assert_eq!(regions[index(x, y)], Some(home), "seed {seed}, tick {tick}");
                let in_platform = platforms.iter().any(|platform| platform.bounds().overlaps(body.bounds()));
                assert!(crushed || !in_platform, "seed {seed}, tick {tick}");
                crushes += usize::from(crushed);
            }
        }
    }
    assert!(divided_rooms > 20 && crushes > 100, "{divided_rooms} {crushes}");
}
