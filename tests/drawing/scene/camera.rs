use super::camera_at;
use celblit::prelude::*;

#[test]
fn the_world_and_the_camera_are_snapped_apart() {
    let camera = camera_at(Size::SCREEN, (100.5, 0));
    assert_eq!(camera.to_screen((10.4, 20.6)) * 3, Point::new(-273, 63));
    assert_eq!(camera.to_world((-91, 21)), Vec2::new(10.0, 21.0));
    assert_eq!(camera_at(Size::SCREEN, (0, -100.5)).to_screen((20.6, -10.6)), Point::new(21, 89));
}

#[test]
fn a_followed_hero_stays_on_one_pixel() {
    let mut camera = Camera::new(Size::SCREEN);
    for at in [400.0, 400.5, 401.0, 0.49, -0.5, -400.5] {
        camera.follow((at, -at));
        assert_eq!(camera.to_screen((at, -at)), Point::new(320, 180));
    }
}

#[test]
fn the_dead_zone_lets_the_target_wander_around_the_anchor() {
    let mut camera = Camera::new(Size::SCREEN).with_anchor((200, 100)).with_dead_zone((40, 20));
    let corners = [(220, 110), (180, 90), (225, 113), (190, 100), (180, 80)].map(|target| {
        camera.follow(target);
        (camera.corner().x, camera.corner().y)
    });
    assert_eq!(corners, [(0, 0), (0, 0), (5, 3), (5, 3), (0, -10)]);
    camera.jump_to((1000, 1000));
    assert_eq!(camera.corner(), Point::new(800, 900));
}

#[test]
fn bounds_stop_the_view_and_centre_a_small_world() {
    let mut camera = Camera::new(Size::SCREEN).with_bounds((-100, 0, 1000, 200));
    camera.follow((-5000, 5000));
    assert_eq!(camera.corner(), Point::new(-100, -80));
    camera.follow((5000, -5000));
    assert_eq!(camera.visible_rect(), Rect::new(260, -80, 640, 360));
}

#[test]
fn a_lagging_camera_arrives() {
    let mut camera = Camera::new((0, 0)).with_catch_up(0.5);
    let path = [(); 5].map(|()| {
        camera.follow((10, -10));
        camera.corner()
    });
    assert_eq!(path, [5, 8, 9, 10, 10].map(|n| Point::new(n, -n)));
}

#[test]
fn a_shake_follows_its_seed_and_dies_away() {
    let shake = |seed| {
        let mut camera = Camera::new(Size::SCREEN);
        camera.shake(10, Span::ticks(20), &mut Rng::new(seed));
        [(); 22].map(|()| {
            camera.advance();
            camera.shake(0.1, Span::ticks(0), &mut Rng::new(0));
            assert_eq!(camera.corner(), Point::ZERO);
            assert_eq!(camera.to_screen(camera.visible_rect().corner()), Point::ZERO);
            camera.visible_rect().corner()
        })
    };
    assert_eq!(shake(1), shake(1));
    assert_ne!(shake(1), shake(2));
    for (tick, offset) in (0..).zip(shake(1)) {
        assert!(offset.x.abs().max(offset.y.abs()) <= (21 - tick) / 2, "tick {tick}: {offset:?}");
    }
}

#[test]
fn a_weak_shake_does_not_cut_a_strong_one_short() {
    let (mut camera, mut rng) = (Camera::new(Size::SCREEN), Rng::new(3));
    camera.shake(10, Span::ticks(20), &mut rng);
    let before = camera.clone();
    camera.shake(2, Span::ticks(1), &mut rng);
    assert_eq!(camera, before);
}

#[test]
fn the_camera_holds_only_within_its_scope() {
    super::assert_view((0, 0), &["B.", ".A"], |screen| {
        let colors = super::palette();
        screen.with_camera(&camera_at((2, 2), (50, 60)), |world| world.set_pixel((51, 61), colors[0].1));
        screen.set_pixel((0, 0), colors[1].1);
    });
}

#[test]
fn wild_numbers_do_no_harm() {
    let mut camera = Camera::new((u32::MAX, 1)).with_dead_zone((u32::MAX, u32::MAX)).with_catch_up(f32::NAN);
    for wild in [f64::NAN, f64::INFINITY, f64::MAX, f64::MIN] {
        camera.follow((wild, wild));
        camera.shake(wild, Span::seconds(1), &mut Rng::new(0));
        camera.advance();
        camera.jump_to((wild, wild));
    }
    assert_eq!(camera.corner(), Point::new(i32::MIN, i32::MIN));
}
