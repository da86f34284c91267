use super::{art, assert_view, palette};
use celblit::prelude::*;
use std::f32::consts::FRAC_PI_2;

fn particles(most: usize) -> Particles {
    Particles::new(most, &mut Rng::new(5))
}

/// One particle that stays at (8, 8).
fn still(life: u32, style: impl FnOnce(Particles) -> Particles) -> Particles {
    let mut still = style(particles(1).with_speed(0, 0).with_life(Span::ticks(life), Span::ticks(life)));
    still.burst((8, 8), 1);
    still
}

fn places(particles: &Particles) -> Vec<Point> {
    particles.sprites().map(|(_, at)| at).collect()
}

/// What `look` sees on each tick until all are gone.
fn life_story<T>(mut particles: Particles, look: impl Fn(&Particles) -> T) -> Vec<T> {
    let mut story = Vec::new();
    while !particles.is_empty() {
        story.push(look(&particles));
        particles.advance();
    }
    story
}

fn color_over(background: Color) -> impl Fn(&Particles) -> Color {
    move |particles| {
        let mut screen = Framebuffer::opaque((16, 16));
        screen.clear(background);
        screen.draw_particles(particles);
        screen.pixel((8, 8)).unwrap()
    }
}

fn grey(level: u8) -> Color {
    Color::rgb(level, level, level)
}

#[test]
fn gravity_then_drag_then_the_move() {
    let ticks = Span::ticks(4);
    let mut shot = particles(1).with_life(ticks, ticks).with_direction((1, 0), 0).with_speed(32, 32);
    shot = shot.with_gravity((0, 16)).with_drag(0.5);
    shot.burst((100, 100), 1);
    // The velocity is (16, 8), (8, 12), (4, 14).
    let path = [(100, 100), (116, 108), (124, 120), (128, 134)].map(Point::from);
    assert_eq!(life_story(shot, |shot| places(shot)[0]), path);
}

#[test]
fn a_turned_or_moving_source_changes_only_later_particles() {
    let mut jet = particles(2).with_direction((1, 0), 0).with_speed(5, 5);
    jet.burst((0, 0), 1);
    jet.set_direction((-3, 4));
    jet.set_source_velocity((10, 0));
    jet.burst((0, 0), 1);
    jet.advance();
    assert_eq!(places(&jet), [Point::new(5, 0), Point::new(7, 4)]);
}

#[test]
fn colours_and_sizes_go_evenly_from_the_first_tick_to_the_last() {
    let fading = still(5, |p| p.with_colors([grey(200), grey(100), grey(20)]));
    assert_eq!(life_story(fading, color_over(Color::BLACK)), [200, 150, 100, 60, 20].map(grey));

    let swelling = still(5, |p| p.with_scales([1, 5, 3]));
    let bounds = life_story(swelling, |p| p.sprites().map(|(sprite, at)| sprite.bounds(at)).next().unwrap());
    let squares = [(8, 1), (7, 3), (6, 5), (6, 4), (7, 3)].map(|(corner, side)| Rect::new(corner, corner, side, side));
    assert_eq!(bounds, squares);
}

#[test]
fn steps_mix_no_colours() {
    let stepped = still(7, |p| p.with_colors([90, 60, 30, 10].map(grey)).with_ease(Ease::Steps(3)));
    assert_eq!(life_story(stepped, color_over(Color::BLACK)), [90, 90, 60, 60, 30, 30, 10].map(grey));
}

#[test]
fn the_blend_applies() {
    let glowing = still(1, |p| p.with_colors([grey(50)]).with_blend(Blend::Add));
    assert_eq!(life_story(glowing, color_over(grey(30))), [grey(80)]);
}

#[test]
fn a_clip_plays_from_birth_and_gives_the_life() {
    let mut puff = particles(1).with_speed(0, 0).with_clips([art(&[&["A"], &["B"]]).clip(0..2).ticks(2).once()]);
    puff.advance();
    puff.burst((8, 8), 1);
    assert_eq!(life_story(puff, color_over(Color::BLACK)), [0, 0, 1, 1].map(|index| palette()[index].1));
}

#[test]
fn cells_are_centred_unless_they_have_a_pivot_and_spin_clockwise() {
    let sheet = art(&[&["ABC"]]);
    let mut spinning = still(9, |p| p.with_clips([sheet.clip([0])]).with_spin(FRAC_PI_2, FRAC_PI_2));
    assert_view((7, 7), &["...", "ABC", "..."], |world| world.draw_particles(&spinning));
    spinning.advance();
    assert_view((7, 7), &[".A.", ".B.", ".C."], |world| world.draw_particles(&spinning));

    let cornered = still(9, |p| p.with_clips([sheet.with_pivot(Pivot::TopLeft).clip([0])]));
    assert_view((7, 8), &[".ABC"], |world| world.draw_particles(&cornered));
}

#[test]
fn random_choices_fill_their_ranges_and_stay_inside() {
    let sheet = art(&[&["A"], &["BB"]]);
    let mut cloud = particles(999).with_area((4, 3)).with_life(Span::ticks(5), Span::ticks(2.5));
    cloud = cloud.with_clips([sheet.clip([0]), sheet.clip([1])]);
    cloud.burst((10, 10), 999);
    let (born, area) = (places(&cloud), Rect::new(8, 9, 4, 3));
    assert!(born.iter().all(|at| area.contains(*at)));
    assert!((8..12).all(|x| (9..12).all(|y| born.contains(&Point::new(x, y)))));
    assert!((440..560).contains(&cloud.sprites().filter(|(sprite, _)| sprite.cell() == sheet.cell(0)).count()));
    assert!(matches!(life_story(cloud, Particles::len)[..], [999, 999, 999, 610..720, 280..390]));

    let mut cone = particles(999).with_direction((0, -1), FRAC_PI_2).with_speed(1000, 2000);
    cone.burst((0, 0), 999);
    cone.advance();
    let flown = places(&cone);
    assert!(flown.iter().all(|at| at.x.abs() <= -at.y && (999.0..2001.0).contains(&Vec2::from(*at).length())));
    assert!(flown.iter().any(|at| at.x < -1300) && flown.iter().any(|at| at.x > 1300));
}

#[test]
fn a_stream_never_drifts() {
    for (per_second, per_minute) in [(0.1, 6), (7.0, 420), (90.0, 5400)] {
        let mut stream = particles(9999);
        for tick in 1..=3600 {
            stream.stream((0, 0), per_second);
            assert_eq!(stream.len(), per_minute * tick / 3600);
        }
    }
}

#[test]
fn the_oldest_makes_way() {
    let mut few = particles(3);
    (0..5).for_each(|x| few.burst((x, 0), 1));
    assert_eq!(places(&few), [2, 3, 4].map(|x| Point::new(x, 0)));
    few.burst((9, 9), usize::MAX);
    assert_eq!(places(&few), [Point::new(9, 9); 3]);
    few.clear();
    assert!(few.is_empty());
}

#[test]
fn the_seed_decides_the_effect_wherever_it_is_and_a_clone_goes_on_alike() {
    let flight = |mut sparks: Particles, x: i32| {
        sparks.burst((x, 0), 20);
        life_story(sparks, |sparks| places(sparks).into_iter().map(|at| at - Point::new(x, 0)).collect::<Vec<_>>())
    };
    assert_eq!(flight(particles(20), 0), flight(particles(20), 2_000_000_000));
    assert_ne!(flight(particles(20), 0), flight(Particles::new(20, &mut Rng::new(6)), 0));
    assert_eq!(flight(particles(20), 0), flight(particles(20).with_spin(0, 1).with_scales([2]), 0));

    let mut used = particles(40);
    used.burst((3, 3), 15);
    used.advance();
    assert_eq!(flight(used.clone(), 0), flight(used, 0));
}

#[test]
fn nothing_allocates_even_in_a_clone() {
    let mut fire = particles(100).with_colors([Color::WHITE, Color::TRANSPARENT]).with_scales([3]).clone();
    let mut screen = Framebuffer::opaque((64, 64));
    let mut tick = |per_second| {
        fire.advance();
        fire.stream((32, 32), per_second);
        screen.draw_particles(&fire);
    };
    (0..3).for_each(|_| tick(60));
    assert_eq!(allocation_counter::measure(|| (0..60).for_each(|_| tick(600))).count_total, 0);
    assert_eq!(fire.len(), 100);
}

#[test]
fn wild_numbers_never_panic_or_overfill() {
    let wild = [f64::NAN, f64::INFINITY, f64::MIN, f64::MAX, -1.0, 0.0, 1.0, 1e9];
    let (mut rng, mut screen) = (Rng::default(), Framebuffer::opaque((8, 8)));
    for most in (0..5).cycle().take(500) {
        let mut any = || *rng.pick(&wild).unwrap();
        let mut odd = particles(most).with_area((any(), any())).with_direction((1, any()), any());
        odd = odd.with_speed(1, any()).with_gravity((0, any())).with_drag(any());
        odd = odd.with_spin(0, any()).with_scales([any(), any()]).with_ease(Ease::OutBack);
        for _ in 0..3 {
            odd.stream((any(), 0), any());
            screen.draw_particles(&odd);
            odd.advance();
            assert!(odd.len() <= most);
        }
    }
}

#[test]
#[should_panic(expected = "a particle's life is negative")]
fn a_nonsense_life_is_named() {
    let _ = particles(1).with_life(Span::seconds(-1), Span::seconds(1));
}

#[test]
#[should_panic(expected = "the sheet has no cell 7")]
fn a_faulty_clip_is_named_at_once() {
    let _ = particles(1).with_clips([art(&[&["A"]]).clip([7])]);
}
