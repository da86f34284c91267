use celblit::Tweenable;
use celblit::prelude::*;

fn ticks(ticks: u64) -> Span {
    Span::ticks(ticks)
}

fn values(tween: &Tween<i32>, count: u64) -> Vec<i32> {
    (0..count).map(|tick| tween.at(tick)).collect()
}

#[test]
fn every_curve_starts_and_ends_exactly() {
    let others = [Ease::Steps(3), Ease::Steps(0), Ease::Custom(|t| celblit::math::sin(t * 1.570_5))];
    for &ease in Ease::CURVES.iter().chain(&others) {
        let tween = Tween::new(0.0_f32, -369.0, ticks(7)).ease(ease).delay(ticks(3));
        assert_eq!([0, 2, 3, 10, 11, u64::MAX].map(|tick| tween.at(tick)), [0.0, 0.0, 0.0, -369.0, -369.0, -369.0]);
    }
    for ease in [Ease::Jump, Ease::Bob] {
        assert_eq!([0, 7, 99].map(|tick| Tween::new(5.0, -369.0, ticks(7)).ease(ease).at(tick)), [5.0; 3]);
    }
}

#[test]
fn curves_match_their_formulas() {
    let known = [
        (Ease::OutCubic, 0.5, 0.875),
        (Ease::InOutSine, 0.5, 0.5),
        (Ease::OutBack, 0.5, 1.0877),
        (Ease::Jump, 0.5, 1.0),
        (Ease::Jump, 0.25, 0.75),
        (Ease::InQuad, 0.5, 0.25),
        (Ease::InQuart, 0.5, 0.0625),
        (Ease::InOutQuint, 0.75, 0.984_375),
        (Ease::InSine, 2.0 / 3.0, 0.5),
        (Ease::InExpo, 0.5, 31.0 / 1023.0),
        (Ease::InCirc, 0.6, 0.2),
        (Ease::InOutBack, 0.25, -0.099_68),
        (Ease::OutElastic, 0.15, 1.3529),
        (Ease::OutBounce, 0.5, 0.765_625),
        (Ease::OutBounce, 0.25, 0.472_656),
        (Ease::OutBounce, 0.9, 0.988_125),
        (Ease::Steps(4), 0.74, 0.5),
        (Ease::Bob, 0.75, -1.0),
    ];
    for (ease, time, share) in known {
        assert!((ease.at(time) - share).abs() < 1e-4, "{ease:?} at {time} is {}", ease.at(time));
    }
}

#[test]
fn no_curve_jumps_and_out_mirrors_in() {
    let times = || (0..1000).map(|step| step as f32 / 1000.0);
    for ease in Ease::CURVES {
        assert!(times().all(|t| (ease.at(t + 0.001) - ease.at(t)).abs() < 0.05), "{ease:?}");
    }
    for family in Ease::CURVES[1..].chunks(3) {
        assert!(times().all(|t| (family[0].at(t) + family[1].at(1.0 - t) - 1.0).abs() < 1e-3), "{family:?}");
    }
    let expo = Tween::new(0.0, 10_000.0, ticks(100)).ease(Ease::OutExpo);
    assert_eq!(format!("{:.2}", expo.at(100) - expo.at(99)), "0.70");
}

#[test]
fn steps_fall_on_their_ticks() {
    assert!(values(&Tween::new(0, 100, ticks(100)).ease(Ease::Steps(100)), 101).into_iter().eq(0..=100));
}

#[test]
fn no_duration_gives_the_end_at_once() {
    let instant = Tween::new(0, 9, ticks(0));
    assert_eq!((instant.value(), instant.is_finished(), instant.progress()), (9, true, 1.0));
    assert_eq!(values(&instant.clone().delay(ticks(2)), 3), [0, 0, 9]);
    assert_eq!(instant.repeat(Repeat::Forever).at(u64::MAX), 9);
}

#[test]
fn repeats_and_yoyos_follow_one_delay() {
    let tween = Tween::new(0, 2, ticks(2)).delay(ticks(1));
    assert_eq!(values(&tween.clone().repeat(Repeat::Times(2)), 8), [0, 0, 1, 0, 1, 2, 2, 2]);
    assert_eq!(values(&tween.clone().yoyo(), 8), [0, 0, 1, 2, 1, 0, 0, 0]);
    assert_eq!(values(&tween.clone().yoyo().repeat(Repeat::Times(3)), 9), [0, 0, 1, 2, 1, 0, 1, 2, 2]);
    assert_eq!(values(&tween.yoyo().repeat(Repeat::Forever), 10), [0, 0, 1, 2, 1, 0, 1, 2, 1, 0]);
}

#[test]
fn sequences_and_keys_join_up() {
    let sequence = Tween::new(0, 4, ticks(2)).wait(ticks(2)).then(0, ticks(2)).ease(Ease::InQuad);
    let keyed = Tween::still(0).key(4, ticks(2)).key(4, ticks(4)).key(0, ticks(6)).ease(Ease::InQuad);
    assert_eq!([values(&sequence, 8), values(&keyed, 8)], [[0, 2, 4, 4, 4, 3, 0, 0]; 2]);
    assert_eq!(values(&Tween::new(0, 8, ticks(2)).ease(Ease::Jump).then(2, ticks(2)), 5), [0, 8, 0, 1, 2]);
}

#[test]
fn fractions_of_a_tick_never_drift() {
    let sevenths = (2..=7).fold(Tween::new(0.0, 1.0, Span::fps(7)), |tween, to| tween.then(to.into(), Span::fps(7)));
    assert_eq!((sevenths.length(), sevenths.at(30)), (60, 3.5));
    assert_eq!(sevenths.repeat(Repeat::Forever).at(60_000_000_000_030), 3.5);
}

#[test]
fn its_own_clock_tells_progress_and_done() {
    let mut tween = Tween::new(0, 8, ticks(4)).delay(ticks(2)).finished();
    assert_eq!((tween.value(), tween.is_finished()), (8, true));
    tween.restart();
    for (value, progress) in [(0, 0.0), (0, 0.0), (0, 0.0), (2, 0.25), (4, 0.5), (6, 0.75), (8, 1.0), (8, 1.0)] {
        assert_eq!((tween.value(), tween.progress(), tween.is_finished()), (value, progress, value == 8));
        tween.advance();
    }
    let mut endless = tween.repeat(Repeat::Forever);
    endless.seek(403);
    assert_eq!((endless.progress(), endless.is_finished()), (0.25, false));
}

#[test]
fn points_colours_and_whole_numbers_mix() {
    assert_eq!(Vec2::new(0.0, 8.0).mix(&Vec2::new(1.0, 0.0), 0.25), Vec2::new(0.25, 6.0));
    assert_eq!(Point::ZERO.mix(&Point::new(1, -1), 0.5), Point::new(1, 0));
    assert_eq!(Color::BLACK.mix(&Color::rgba(255, 100, 0, 55), 0.5), Color::rgba(128, 50, 0, 155));
    assert_eq!(Color::WHITE.mix(&Color::TRANSPARENT, 0.5), Color::WHITE.with_alpha(128));
    assert_eq!([-0.1, 1.1].map(|share| 0_u8.mix(&255, share)), [0, 255]);
    assert_eq!(u64::MAX.mix(&(u64::MAX - 2), 0.5), u64::MAX - 1);
}

#[test]
fn mistakes_are_errors() {
    let good = || Tween::new(Vec2::ZERO, Vec2::ZERO, ticks(5));
    let mistakes = [
        (Tween::new(Vec2::ZERO, Vec2::ZERO, Span::seconds(f32::NAN)), "not a number"),
        (good().delay(Span::millis(-1)), "negative"),
        (good().wait(Span::fps(0)).wait(ticks(1)), "endless"),
        (good().key(Vec2::ZERO, Span::millis(50)), "key at 50 ms is earlier"),
        (good().repeat(Repeat::Times(0)), "0 times"),
    ];
    for (wrong, cause) in mistakes {
        let message = wrong.checked().unwrap_err().to_string();
        assert!(message.starts_with("a tween of Vec2: ") && message.contains(cause), "{message}");
    }
}
