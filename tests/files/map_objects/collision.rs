//! What stops a body in a Tiled map.

use super::{first_square, load, tileset, tmx};
use celblit::prelude::*;
use celblit::{Body, Obstacle};

const DOT: Rect = Rect::new(0, -1, 1, 1);

/// Where a body of one pixel lands in a column, and the class of what it lands on.
fn landing(map: &Tilemap, x: i32) -> Option<(i32, &str)> {
    let mut body = Body::new(DOT, (x, -100));
    body.velocity.y = 500.0;
    body.advance(map, []).floor().map(|floor| (body.position().y, floor.class()))
}

fn shaped_tile(shapes: &str) -> String {
    tileset(1, "block", "", &format!(r#"<tile id="0"><objectgroup>{shapes}</objectgroup></tile>"#))
}

fn walls(objects: &str) -> Tilemap {
    load(&tmx(8, &format!(r#"<objectgroup class="solid">{objects}</objectgroup>"#)))
}

/// Checks the pixels that stop a body, from the origin.
#[track_caller]
fn assert_solid(map: &Tilemap, rows: &[&str]) {
    let sign = |x, y| if map.obstacle_in((x, y, 1, 1)).is_some() { '#' } else { '.' };
    let found: Vec<String> = (0..rows.len()).map(|y| (0..rows[0].len()).map(|x| sign(x, y)).collect()).collect();
    assert_eq!(found, rows);
}

#[test]
fn a_level_line_on_a_tile_is_landed_on() {
    let line = shaped_tile(r#"<object x="0" y="2"><polyline points="0,0 8,0"/></object>"#);
    let map = load(&tmx(8, &(line + &first_square("", 1))));
    assert_eq!(landing(&map, 4), Some((2, "")));
    assert_eq!(map.move_box(DOT, (4, -100), (0, 500)).position().y, 2.0);
}

#[test]
fn the_polygon_of_a_tile_flips_with_it() {
    let wedge = shaped_tile(r#"<object x="0" y="8"><polygon points="0,0 8,-4 8,0"/></object>"#);
    // Flipped in x, in y, and diagonally. The wedge is 1 high in column 1, and 3 high in column 6.
    for (flips, landings) in [(0, [Some(7), Some(5)]), (4, [Some(5), Some(7)]), (2, [Some(0); 2]), (1, [None, Some(3)])]
    {
        let map = load(&tmx(8, &(wedge.clone() + &first_square("", 1 | flips << 29))));
        assert_eq!([1, 6].map(|x| landing(&map, x).map(|(y, _)| y)), landings, "{flips}");
    }
}

#[test]
fn one_call_makes_a_named_layer_of_tiles_or_objects_solid() {
    let objects = r#"<objectgroup name="Walls"><object x="16" y="3" width="8" height="4" class="rock"/></objectgroup>"#;
    let mut map = load(&tmx(8, &(tileset(1, "block", "", "") + &first_square(r#"name="Ground""#, 1) + objects)));
    assert_eq!([4, 20].map(|x| landing(&map, x)), [None, None]);
    map.layer_mut("Ground").set_collision(Collision::Solid);
    map.layer_mut("Walls").set_collision(Collision::Solid);
    assert_eq!([4, 20].map(|x| landing(&map, x)), [Some((0, "")), Some((3, "rock"))]);
    assert!(!map.overlaps_solid((16, 3, 8, 4)), "objects stop only bodies");
    assert_eq!(landing(&map.moved((0, 5)), 20), Some((8, "rock")));
}

#[test]
fn the_mark_of_an_object_overrides_that_of_its_layer() {
    let map = walls(
        r#"<object x="0" y="0" width="8" height="4" class="one_way" name="shelf"/>
        <object x="8" y="0" width="8" height="4">
          <properties><property name="solid" type="bool" value="false"/></properties></object>"#,
    );
    assert!(
        matches!(map.obstacle_in((0, 0, 1, 1)), Some((Obstacle::Object(o), Collision::OneWay)) if o.name() == "shelf")
    );
    assert_eq!(landing(&map, 12), None);
}

#[test]
fn each_shape_holds_the_pixels_whose_centres_are_in_it() {
    let cup = r#"<object><polygon points="0,0 5,0 5,1 1,1 1,2 5,2 2,5 0,5"/></object>"#;
    assert_solid(&walls(cup), &["#####.", "#.....", "#####.", "####..", "###...", "......"]);
    assert_solid(&walls(r#"<object x="3" width="3" height="2" rotation="90"/>"#), &[".##.", ".##.", ".##.", "...."]);
    let path = r#"<object><polyline points="0,0 2,0 4,2 4,4"/></object><object x="6"><point/></object>"#;
    assert_solid(&walls(path), &["###....", "...#...", "....#..", "....#..", "......."]);

    let ball = walls(r#"<object width="100" height="100"><ellipse/></object>"#);
    for x in (2..100).step_by(5) {
        let from_middle = Vec2::new(x as f32 + 0.5, landing(&ball, x).unwrap().0 as f32).distance((50, 50));
        assert!((from_middle - 50.0).abs() < 1.5, "{x}: {from_middle}");
    }
}

#[test]
fn a_tile_object_collides_by_the_shape_of_its_tile() {
    let half = shaped_tile(r#"<object x="0" y="4" width="4" height="4"/>"#);
    let object = r#"<objectgroup><object gid="1" class="solid" y="16" width="16" height="16"/></objectgroup>"#;
    let map = load(&tmx(8, &(half + object)));
    assert_eq!([7, 8].map(|x| landing(&map, x)), [Some((8, "solid")), None]);
}

#[test]
fn ground_drawn_as_one_long_line_is_walked_along() {
    let map = walls(r#"<object><polyline points="0,50 100,50 300,-50 310,-60 500,37 100000000,37"/></object>"#);
    let mut body = Body::new((-4, -12, 8, 12), (0, 50));
    for _ in 0..200 {
        body.velocity.x = 3.0;
        assert!(body.advance(&map, []).floor().is_some(), "{body:?}");
    }
    assert_eq!(body.position(), Point::new(600, 37));
}

#[test]
fn no_body_escapes_from_a_random_loop_of_lines() {
    for seed in 0..40 {
        let mut rng = Rng::new(seed);
        let mut corner = |step: i32| {
            let (angle, radius) = (step as f32 * std::f32::consts::TAU / 9.0, rng.range(12.0..60.0));
            format!("{},{}", radius * celblit::math::cos(angle), radius * celblit::math::sin(angle))
        };
        let corners: Vec<_> = (0..9).map(&mut corner).collect();
        let map = walls(&format!(r#"<object><polyline points="{} {}"/></object>"#, corners.join(" "), corners[0]));
        let mut body = Body::new((0, 0, 1 + seed % 3, 1 + seed % 2), (0, 0));
        for _ in 0..200 {
            body.velocity = Vec2::new(rng.range(-70.0..70.0), rng.range(-70.0..70.0));
            body.advance(&map, []);
            assert!(Vec2::from(body.position()).length() < 62.0 && map.obstacle_in(body.bounds()).is_none(), "{seed}");
        }
    }
}
