use celblit::math::snap;
use celblit::prelude::*;

/// Stands on its position.
const BODY: Rect = Rect::new(-2, -6, 4, 6);

fn blocks() -> Tileset {
    Tileset::new(&Sheet::from_cells(vec![Cell::new(&Image::new((8, 8), Color::WHITE)); 3]))
}

fn level(rows: &[&str]) -> Tilemap {
    let mut map = Tilemap::new(blocks().with_collision([0], Collision::Solid).with_collision([1], Collision::OneWay));
    map.add_layer_from_text("ground", rows, &[('#', Tile::new(0)), ('-', Tile::new(1)), ('"', Tile::new(2))]).unwrap();
    map
}

#[test]
fn no_speed_tunnels_through_a_wall() {
    let map = level(&[".#.", "#\"#", ".#."]);
    for speed in [9.0, 1000.0, 1e9, f32::MAX] {
        let go = |x: f32, y: f32| map.move_box(BODY, (12, 15), (x * speed, y * speed));
        let ends = [go(-1.0, 0.0), go(1.0, 0.0), go(0.0, -1.0), go(0.0, 1.0)];
        assert_eq!(ends.map(|end| end.position()), [(10, 15), (14, 15), (12, 14), (12, 16)].map(Vec2::from));
        assert_eq!(ends.map(|end| end.hit_wall()), [true, true, false, false]);
        assert_eq!(ends.map(|end| end.hit_ceiling()), [false, false, true, false]);
        assert_eq!(ends.map(|end| end.hit_floor()), [false, false, false, true]);
    }
}

#[test]
fn a_walker_is_on_the_floor_on_every_tick_and_catches_on_no_seam() {
    let (map, mut at) = (level(&["....", "##--"]), Vec2::new(2.0, 8.0));
    for _ in 0..100 {
        let step = map.move_box(BODY, at, (0.25, 0.01));
        assert!(step.hit_floor() && !step.hit_wall());
        at = step.position();
    }
    assert_eq!(at, Vec2::new(27.0, 8.0));
}

#[test]
fn a_one_way_tile_stops_only_what_falls_onto_it() {
    let map = level(&["...", ".-.", "..."]);
    assert_eq!(map.move_box(BODY, (12, 24), (0, -20)).position(), Vec2::new(12.0, 4.0));
    assert_eq!(map.move_box(BODY, (2, 14), (20, 0)).position(), Vec2::new(22.0, 14.0));
    assert_eq!(map.move_box(BODY, (12, 4), (0, 20)).position(), Vec2::new(12.0, 8.0));
    assert_eq!(map.move_box(BODY, (12, 9), (0, 20)).position(), Vec2::new(12.0, 29.0));
    assert!(!map.overlaps_solid(map.bounds()));
}

#[test]
fn a_layer_or_a_rule_may_decide_what_collides() {
    let mut map = level(&["#\""]);
    let solid = |map: &Tilemap| [0, 8].map(|x| map.overlaps_solid((x, 0, 1, 1)));
    map.layer_mut(0).set_visible(false);
    assert_eq!(solid(&map), [true, false]);
    map.set_collisions(|kind| if kind.collision() == Collision::None { Collision::Solid } else { Collision::None });
    assert_eq!(solid(&map), [false, true]);
    map.layer_mut(0).set_collision(Collision::Solid);
    assert_eq!(solid(&map), [true, true]);
    map.layer_mut(0).set_parallax(Parallax::new(0.5));
    assert_eq!(solid(&map), [false, false]);
}

#[test]
fn nonsense_moves_nothing() {
    let map = level(&["#"]);
    assert_eq!(map.move_box(BODY, (20, 20), (f32::NAN, f32::INFINITY)).position(), Vec2::new(20.0, 20.0));
    assert!(!map.move_box((i32::MIN, i32::MIN, u32::MAX, u32::MAX), (f32::MAX, f32::NAN), (-1e30, 1)).hit_wall());
}

#[test]
fn a_box_may_reach_out_of_its_tile() {
    let mut map = Tilemap::new(blocks().with_box([0], (30, -20, 2, 3)));
    map.add_layer_from_text("ground", &["#"], &[('#', Tile::new(0))]).unwrap();
    assert_eq!(
        map.collision_boxes((31, -18, 1, 1)).collect::<Vec<_>>(),
        [(Rect::new(30, -20, 2, 3), Collision::Solid)]
    );
}

/// Tiles that are drawn exactly where they collide, red if solid and green if one-way, so that the picture of the
/// map says where the mover must stop.
fn painted_level(rng: &mut Rng) -> Tilemap {
    let shapes = [(0, 0, 8, 6), (1, 2, 3, 1), (5, 0, 1, 5), (0, 3, 6, 1)];
    let cells = shapes.iter().enumerate().map(|(index, &shape)| {
        let mut picture = Framebuffer::transparent((8, 6));
        picture.fill_rect(shape, if index == 3 { Color::hex(0x00ff00) } else { Color::hex(0xff0000) });
        Cell::new(&picture)
    });
    let tiles = Tileset::new(&Sheet::from_cells(cells)).with_collision([0], Collision::Solid);
    let tiles = (1..4).fold(tiles, |tiles, index| tiles.with_box([index], shapes[index]));
    let mut map = Tilemap::new(tiles.with_collision([3], Collision::OneWay));
    map.add_layer("ground").set_offset((3, -2)).set_blend(Blend::Add);
    for _ in 0..40 {
        let index = rng.range(0..4_usize);
        let tile = Tile::new(index).flip_x(rng.chance(0.5)).flip_y(rng.chance(0.5));
        map.set_tile(
            0,
            (rng.range(-6..6), rng.range(-8..8)),
            tile.flip_diagonal(matches!(index, 1 | 2) && rng.chance(0.5)),
        );
    }
    map
}

/// Moves one pixel at a time along one axis, for as long as the next pixel is free.
fn creep(start: f32, velocity: f32, blocked: impl Fn(i32) -> bool) -> (f32, bool) {
    let (end, step, mut pixel) = (start + velocity, velocity.signum() as i32, snap(start));
    while velocity != 0.0 && (end - pixel as f32) * step as f32 >= 0.0 {
        if blocked(pixel + step) {
            return (pixel as f32, true);
        }
        pixel += step;
    }
    (end, false)
}

#[test]
fn the_mover_agrees_with_one_that_steps_by_pixels() {
    let (mut rng, mut stops) = (Rng::new(11), 0);
    for _ in 0..12 {
        let map = painted_level(&mut rng);
        let picture = map.to_image((-64, -64, 128, 128), 0).unwrap();
        let color = |x: i32, y: i32| picture.pixel((x + 64, y + 64)).unwrap_or_default();
        let solid = |body: Rect| (body.y..body.bottom()).any(|y| (body.x..body.right()).any(|x| color(x, y).r > 0));
        let on_ledge = |body: Rect| (body.x..body.right()).any(|x| color(x, body.bottom() - 1).g > 0);
        for _ in 0..300 {
            let hitbox = Rect::new(rng.range(-5..5), rng.range(-5..5), rng.range(1..12_u32), rng.range(1..12_u32));
            let speed = *rng.pick(&[3, 12, 300]).unwrap();
            let mut quarters = |most: i32| rng.range(-most..=most) as f32 / 4.0;
            let (at, by) = (Vec2::new(quarters(200), quarters(200)), Vec2::new(quarters(speed), quarters(speed)));
            assert_eq!(map.overlaps_solid(hitbox.moved(at)), solid(hitbox.moved(at)));
            if solid(hitbox.moved(at)) {
                continue;
            }
            let (x, wall) = creep(at.x, by.x, |x| solid(hitbox.moved((x, at.y))));
            let (y, stopped) =
                creep(at.y, by.y, |y| solid(hitbox.moved((x, y))) || by.y > 0.0 && on_ledge(hitbox.moved((x, y))));
            let moved = map.move_box(hitbox, at, by);
            let outcome = (moved.position(), moved.hit_wall(), moved.hit_floor() || moved.hit_ceiling());
            assert_eq!(outcome, (Vec2::new(x, y), wall, stopped), "{hitbox} from {at:?} by {by:?}");
            assert!(!solid(hitbox.moved(moved.position())));
            stops += u32::from(wall) + u32::from(stopped);
        }
    }
    assert!(stops > 500, "only {stops} moves were stopped");
}
