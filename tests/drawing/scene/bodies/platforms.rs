//! Platforms that carry, push and crush.

use super::{HITBOX, level, walk};
use celblit::prelude::*;
use celblit::{Body, Obstacle, Platform};

const SLAB: Rect = Rect::new(0, 0, 32, 8);

#[test]
fn a_rider_keeps_its_pixel_of_a_platform_that_moves_any_way() {
    let sky = level(&["."]);
    let ways = (-1..=1).flat_map(|x| (-1..=1).map(move |y| Vec2::from((x, y))));
    for (way, speed) in ways.flat_map(|way| [0.4, 3.0, 50.0].map(|speed| (way, speed))) {
        for collision in [Collision::Solid, Collision::OneWay] {
            let mut lift = Platform::new(SLAB, (0, 0)).with_collision(collision);
            let mut rider = Body::new(HITBOX, (34, 0));
            for tick in 1..100 {
                lift.move_to(way * speed * tick as f32);
                assert!(matches!(walk(&mut rider, 0.0, &sky, &[lift]).floor(), Some(Obstacle::Platform(0))));
                assert_eq!(rider.position() - lift.position(), Point::new(34, 0), "{way:?} {speed} {collision:?}");
            }
        }
    }
}

#[test]
fn a_platform_that_is_no_longer_moved_no_longer_carries() {
    let (sky, mut lift, mut rider) = (level(&["."]), Platform::new(SLAB, (0, 0)), Body::new(HITBOX, (16, 0)));
    lift.move_to((2, 1));
    (0..10).for_each(|_| _ = walk(&mut rider, 0.0, &sky, &[lift]));
    assert_eq!(rider.position(), Point::new(18, 1));
}

#[test]
fn a_wall_scrapes_a_rider_off_and_a_floor_takes_it_over() {
    let (wall, mut lift, mut rider) = (level(&["..#"]), Platform::new(SLAB, (0, 16)), Body::new(HITBOX, (16, 16)));
    for x in 1..=20 {
        lift.move_to((x, 16));
        assert!(!walk(&mut rider, 0.0, &wall, &[lift]).is_crushed());
    }
    assert_eq!(rider.position(), Point::new(28, 16));

    let (floor, mut lift, mut rider) = (level(&["##"]), Platform::new(SLAB, (0, -5)), Body::new(HITBOX, (16, -5)));
    lift.move_to((0, 9));
    assert!(matches!(walk(&mut rider, 0.0, &floor, &[lift]).floor(), Some(Obstacle::Tile(_))));
    assert_eq!(rider.position(), Point::new(16, 0));
}

#[test]
fn a_thin_fast_platform_pushes_from_every_side() {
    let sky = level(&["."]);
    let cases = [
        ((0, -20, 1, 40), (-50, 0), (100, 0), (105, 0)),
        ((0, -20, 1, 40), (50, 0), (-100, 0), (-104, 0)),
        ((-20, 0, 40, 1), (0, -50), (0, 100), (0, 113)),
        ((-20, 0, 40, 1), (0, 50), (0, -100), (0, -100)),
    ];
    for (hitbox, from, to, end) in cases {
        let (mut bat, mut ball) = (Platform::new(hitbox, from), Body::new(HITBOX, (0, 0)));
        bat.move_to(to);
        assert!(!ball.advance(&sky, [&bat]).is_crushed());
        assert_eq!(ball.position(), end.into());
    }
}

#[test]
fn a_body_pushed_into_a_wall_is_crushed_and_in_neither() {
    let room = level(&["#####", "#...#", "#...#", "#...#", "#####"]);
    // The platform is 16x16, and the body starts flush with the wall and 4 pixels from the platform.
    let cases = [((60, 46), (36, 32), (1, 0)), ((20, 46), (28, 32), (-1, 0)), ((40, 64), (32, 32), (0, 1))];
    for (start, from, way) in cases.into_iter().chain([((40, 28), (32, 32), (0, -1))]) {
        let (mut ram, mut body) = (Platform::new((0, 0, 16, 16), from), Body::new(HITBOX, start));
        for tick in 1..=5 {
            ram.move_to(Point::from(from) + Point::from(way) * tick);
            assert_eq!(body.advance(&room, [&ram]).is_crushed(), tick == 5, "{way:?} {tick}");
            assert!(!room.overlaps_solid(body.bounds()) && !ram.bounds().overlaps(body.bounds()), "{way:?}");
            assert!(Rect::new(16, 16, 48, 48).overlaps(body.bounds()));
        }
    }
}

#[test]
fn two_platforms_crush_only_if_they_close_in() {
    let sky = level(&["."]);
    for (second_way, crushed) in [(3, false), (0, true), (-1, true)] {
        let mut jaws = [Platform::new(SLAB, (-36, -8)), Platform::new(SLAB, (4, -8))];
        jaws[0].move_to((-33, -8));
        jaws[1].move_to((4 + second_way, -8));
        for jaws in [jaws, [jaws[1], jaws[0]]] {
            let mut body = Body::new(HITBOX, (0, 0));
            assert_eq!(body.advance(&sky, &jaws).is_crushed(), crushed);
            assert!(jaws.iter().all(|jaw| !jaw.bounds().overlaps(body.bounds())));
        }
    }
}

#[test]
fn a_one_way_platform_passes_through_a_rider_that_meets_a_ceiling() {
    let roof = level(&["##"]);
    let (mut lift, mut rider) = (Platform::new(SLAB, (0, 29)), Body::new(HITBOX, (16, 29)));
    lift = lift.with_collision(Collision::OneWay);
    lift.move_to((0, 26));
    let contacts = rider.advance(&roof, [&lift]);
    assert!(!contacts.is_crushed() && contacts.floor().is_none());
    assert_eq!(rider.position().y, 28);
}
