//! Floors, slopes, steps and walls.

use super::{HITBOX, landed, level, walk};
use celblit::prelude::*;
use celblit::{Body, Obstacle};

#[test]
fn a_body_that_starts_in_a_solid_is_moved_out_by_the_shortest_way() {
    let room = level(&["####", "#..#", "#..#", "####"]);
    let cases = [((32, 49), (32, 48)), ((32, 27), (32, 28)), ((19, 40), (20, 40)), ((45, 50), (44, 48))];
    for (start, expected) in cases {
        let mut body = Body::new(HITBOX, start);
        assert!(!body.advance(&room, []).is_crushed());
        assert_eq!(body.position(), expected.into(), "from {start:?}");
    }
    assert!(room.move_box(HITBOX, (32, 49), (0, 3)).position().y > 49.0, "a box still falls through");
}

#[test]
fn a_buried_body_is_crushed_and_stays() {
    let (rock, mut body) = (level(&["########"; 8]), Body::new(HITBOX, (64, 70)));
    assert!(walk(&mut body, 2.0, &rock, &[]).is_crushed());
    assert_eq!(body.position(), Point::new(64, 70));
}

#[test]
fn hills_are_walked_over_either_way_without_leaving_the_floor_or_hitting_a_wall() {
    let hills = [
        ["..../##\\....", ".../####\\...", "############"],
        ["....P##Q....", "...P####Q...", "############"],
        ["...../\\.....", "..../##\\....", "############"],
        ["...ab##cd...", ".ab######cd.", "############"],
    ];
    for (rows, step_height) in hills.iter().flat_map(|rows| [(rows, 0), (rows, 4)]) {
        let map = level(rows);
        for speed in [3.0, -3.0, 0.7, -0.7, 11.0, -11.0_f32] {
            let start = if speed > 0.0 { 6 } else { 186 };
            let (mut body, mut highest) = (Body::new(HITBOX, (start, 32)).with_step_height(step_height), 32);
            for tick in 1..=(178.0 / speed.abs()) as i32 {
                let contacts = walk(&mut body, speed, &map, &[]);
                assert!(contacts.floor().is_some() && contacts.wall().is_none(), "{rows:?} {speed} {body:?}");
                assert!((body.position().x as f32 - start as f32 - speed * tick as f32).abs() <= 0.51);
                highest = highest.min(body.position().y);
            }
            assert!(highest <= 2 && body.position().y == 32, "{rows:?} {speed} {highest}");
        }
    }
}

#[test]
fn a_body_stays_on_a_slope_with_a_corner_on_it_and_is_drawn_with_its_middle_on_it() {
    // The column x of a rising slope is solid from row 15 - x, and of a falling one from row x.
    for (row, x, corner, middle) in [("/", 6, 6, 9), ("\\", 10, 6, 9), ("P", 6, 6, 9), ("Q", 10, 6, 9), ("b", 8, 2, 4)]
    {
        let map = level(&[row]);
        let mut body = landed(&map, (x, -20));
        for _ in 0..100 {
            assert!(walk(&mut body, 0.0, &map, &[]).floor().is_some());
            assert_eq!((body.position(), body.sprite_position()), ((x, corner).into(), (x, middle).into()), "{row}");
        }
    }
}

#[test]
fn a_step_is_climbed_up_to_the_step_height_and_only_from_the_floor() {
    for (row, step_height, end) in [(".4.", 4, 44), (".5.", 4, 12), (".5.", 5, 44), (".4.", 0, 12), (".S#", 4, 24)] {
        let (map, mut body) = (level(&[row, "###"]), Body::new(HITBOX, (4, 16)).with_step_height(step_height));
        assert!((0..40).all(|_| walk(&mut body, 1.0, &map, &[]).floor().is_some()), "{row}");
        assert_eq!(body.position(), Point::new(end, 16), "{row} {step_height}");
    }
    let (ledge, mut flier) = (level(&[".#"]), Body::new(HITBOX, (10, 2)));
    flier.velocity.x = 5.0;
    assert!(flier.advance(&ledge, []).wall().is_some());
}

#[test]
fn a_jump_leaves_a_slope_and_a_ledge_is_fallen_from() {
    let map = level(&["#\\..", "##.."]);
    let mut body = landed(&map, (24, -8));
    let start = body.position();
    body.velocity = Vec2::new(2.0, -3.0);
    assert!(body.advance(&map, []).floor().is_none());
    assert_eq!(body.position(), start + Point::new(2, -3));

    let mut body = landed(&map, (35, 0));
    assert!(walk(&mut body, 1.0, &map, &[]).floor().is_none() && !body.is_on_floor());
}

#[test]
fn no_speed_passes_a_line_of_one_pixel() {
    let (level_line, upright_line) = (level(&["_"]), level(&["I"]));
    for speed in [500.0, 1e9, f32::INFINITY] {
        let cases = [
            (&level_line, (8, -300), (0.0, speed), (8, 2)),
            (&level_line, (8, 300), (0.0, -speed), (8, 15)),
            (&upright_line, (-300, 14), (speed, 0.0), (4, 14)),
            (&upright_line, (300, 14), (-speed, 0.0), (13, 14)),
        ];
        for (map, start, velocity, end) in cases {
            let mut body = Body::new(HITBOX, start);
            body.velocity = velocity.into();
            body.advance(map, []);
            assert_eq!((body.position(), body.velocity), (end.into(), Vec2::ZERO));
        }
    }
}

#[test]
fn one_way_tiles_are_jumped_up_through_and_dropped_down_through() {
    let map = level(&["==", "..", "##"]);
    let mut body = landed(&map, (8, 30));
    body.velocity.y = -5.0;
    assert!((0..60).all(|_| walk(&mut body, 0.0, &map, &[]).ceiling().is_none()));
    assert_eq!(body.position().y, 0);
    for _ in 0..2 {
        body.drop_through();
        (0..60).for_each(|_| _ = walk(&mut body, 0.0, &map, &[]));
        assert_eq!(body.position().y, 32);
    }
}

#[test]
fn a_one_way_slope_is_climbed_from_its_foot_and_walked_through_from_behind() {
    let map = level(&[".u=.", "####"]);
    for (start, speed, end) in [(4, 1.0, (40, 0)), (44, -1.0, (8, 16))] {
        let mut body = Body::new(HITBOX, (start, 16));
        for _ in 0..36 {
            assert!(walk(&mut body, speed, &map, &[]).wall().is_none());
            assert!(speed > 0.0 || body.position().y == 16);
        }
        assert_eq!(body.position(), end.into());
    }
}

#[test]
fn contacts_name_the_tile_nearest_the_middle() {
    let map = level(&["#!#", "..!", "#!#"]);
    for (x, class) in [(15, ""), (17, "spikes")] {
        let mut body = Body::new(HITBOX, (x, 32));
        assert_eq!(body.advance(&map, []).floor().map(Obstacle::class), Some(class));
        body.velocity.y = -9.0;
        assert_eq!(body.advance(&map, []).ceiling().map(Obstacle::class), Some(class));
    }
    let wall = walk(&mut Body::new(HITBOX, (28, 32)), 0.1, &map, &[]).wall().unwrap();
    assert_eq!(wall.properties().value::<i32>("damage"), 3);
    assert!(matches!(wall, Obstacle::Tile(tile) if tile.square() == Point::new(2, 1)));
}

#[test]
fn slope_marks_leave_move_box_as_it_was() {
    let map = level(&["/P"]);
    assert_eq!([8, 24].map(|x| map.move_box(HITBOX, (x, -5), (0, 50)).position().y), [45.0, 0.0]);
}

#[test]
fn wild_numbers_do_no_harm() {
    let map = level(&["#"]);
    for start in [(i32::MAX, i32::MAX), (i32::MIN, i32::MIN), (0, 0)] {
        let mut body = Body::new((i32::MIN, 0, u32::MAX, 0), start).with_step_height(u32::MAX);
        body.velocity = Vec2::new(f32::NAN, f32::NEG_INFINITY);
        body.advance(&map, []);
        assert_eq!((body.position().x, body.velocity.x), (start.0, 0.0));
    }
}

#[test]
fn a_tick_allocates_nothing_once_the_ground_is_known() {
    let map = level(&["./\\.", "####"]);
    let cross = || {
        let mut body = Body::new(HITBOX, (4, 16));
        (0..28).for_each(|_| _ = walk(&mut body, 2.0, &map, &[]));
    };
    cross();
    assert_eq!(allocation_counter::measure(cross).count_total, 0);
}
