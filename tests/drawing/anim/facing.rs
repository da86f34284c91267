use super::{number, numbered};
use celblit::Facing::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};
use celblit::prelude::*;

fn turned(mut facing: Facing, movement: impl Into<Vec2>, compass: Compass) -> Facing {
    facing.turn(movement, compass);
    facing
}

/// For each facing clockwise, the first cell, with `m` if it is mirrored.
fn views(clips: &DirectionalClip) -> String {
    let view = |facing| format!("{}{}", number(clips.at(facing, 0)), if clips.is_mirrored(facing) { "m" } else { "" });
    Facing::CLOCKWISE.map(view).join(" ")
}

#[test]
fn eight_rows_share_one_clock() {
    let walk = numbered(4, 8).directional_rows(0, Facing::CLOCKWISE).map(|clip| clip.fps(8));
    let mut facing = Up;
    let cases = [
        ((1.0, 0.0), 0, 0),
        ((0.71, 0.71), 18, 6),
        ((0.0, -1.0), 24, 27),
        ((0.92, -0.40), 30, 28),
        ((-0.71, -0.71), 15, 22),
        ((0.0, 0.0), 36, 20),
        ((0.0, 0.0), 54, 20),
        ((-1.0, 0.0), 72, 17),
    ];
    for (movement, tick, cell) in cases {
        facing.turn(movement, Compass::Eight);
        assert_eq!(number(walk.at(facing, if movement == (0.0, 0.0) { 0 } else { tick })), cell);
    }
}

#[test]
fn each_of_eight_facings_has_an_equal_share_of_the_circle() {
    assert_eq!(turned(Up, (0.93, -0.37), Compass::Eight), Right);
    for (eighths, facing) in (0..).zip(Facing::CLOCKWISE) {
        assert_eq!(turned(Up, facing.vector() * 1e-20, Compass::Eight), facing);
        for off in [-22.4, 22.4] {
            let angle = (45.0 * eighths as f32 + off).to_radians();
            assert_eq!(turned(Up, (celblit::math::cos(angle), celblit::math::sin(angle)), Compass::Eight), facing);
        }
    }
}

#[test]
fn with_four_a_diagonal_faces_sideways_and_with_two_only_x_counts() {
    let four = [(1, 1), (1, -1), (-1, 1), (-1, -1), (1, 2), (-1, -2)].map(|way| turned(UpLeft, way, Compass::Four));
    assert_eq!(four, [Right, Right, Left, Left, Down, Up]);
    assert_eq!([(0, 1), (0, -1), (1, 99)].map(|way| turned(Left, way, Compass::Two)), [Left, Left, Right]);
    for compass in [Compass::Two, Compass::Four, Compass::Eight] {
        assert_eq!([(0.0, -0.0), (f32::NAN, 1.0), (1.0, f32::NAN)].map(|way| turned(Up, way, compass)), [Up; 3]);
    }
}

#[test]
fn a_missing_side_is_mirrored_and_other_gaps_take_the_nearest() {
    let sheet = numbered(1, 8);
    assert_eq!(views(&sheet.directional_rows(0, [Down, Left, Right, Up])), "2 2 0 1 1 1 3 2");
    assert_eq!(views(&sheet.directional_rows(4, [Down, Left, Up])), "5m 5m 4 5 5 5 6 5m");
    assert_eq!(views(&sheet.directional_rows(0, [Up, UpRight, Right, DownRight, Down])), "2 3 4 3m 2m 1m 0 1");
    assert_eq!(views(&sheet.clip([7]).into()), "7 7 7 7m 7m 7m 7 7");
}

#[test]
fn a_mirrored_facing_draws_flipped() {
    let arrow = Sheet::from_text(&[&[".w"]], &[('w', Color::WHITE)]).unwrap().directional_rows(0, [Right]);
    let mut screen = Framebuffer::opaque((2, 1));
    screen.draw(arrow.at(Left, 0), (0, 0));
    assert_eq!(screen.pixels(), [Color::WHITE, Color::BLACK]);
    for (flip, x) in [(false, 0), (true, 1)] {
        screen.clear(Color::BLACK);
        screen.draw(arrow.at(Left, 0).flip_x(flip), (0, 0));
        assert_eq!(screen.pixel((x, 0)), Some(Color::WHITE));
    }
}

#[test]
fn names_end_in_a_direction() {
    let mut sheet = numbered(10, 1);
    let endings = ["_east", "_south_east", "-S", "DownLeft", " left", "_NW", "/up", "_north-east", "s", "_fast_east"];
    for (cell, ending) in endings.iter().enumerate() {
        sheet.add_clip(&format!("knight_walk{ending}"), sheet.clip([cell])).unwrap();
    }
    assert_eq!(views(&sheet.directional("knight_walk")), "0 1 2 3 4 5 6 7");
    assert!(sheet.get_directional("knight").is_none());
    assert_eq!(sheet.directional("knight_walk").clip(DownLeft).name(), Some("knight_walkDownLeft"));
}

#[test]
fn too_few_rows_or_none_are_errors() {
    let message = |clips: DirectionalClip| clips.checked().unwrap_err().to_string();
    assert!(message(numbered(4, 1).directional_rows(0, [Right, Up])).contains("no cell (0, 1)"));
    assert!(message(DirectionalClip::new([])).contains("no facings"));
}
