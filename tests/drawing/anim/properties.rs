//! Random clips against a plain model that lists every frame in turn.

use super::{advance, clip};
use celblit::prelude::*;

/// The model counts time in these parts of a tick, which divide every duration that it draws.
const PARTS: u64 = 2100;

struct Model {
    clip: Clip,
    /// Each frame in the order played, and when it ends; far enough for any test if the clip is endless.
    played: Vec<(usize, u64)>,
}

fn random_model(rng: &mut Rng) -> Model {
    let count: usize = rng.range(1..7);
    let mut lengths: Vec<(Span, u64)> = (0..count).map(|_| random_length(rng)).collect();
    lengths[rng.range(0..count)] = (Span::fps(7), PARTS * 60 / 7);
    let directions = [Direction::Forward, Direction::Reverse, Direction::PingPong, Direction::PingPongReverse];
    let direction = *rng.pick(&directions).unwrap();
    let passes = rng.chance(0.5).then(|| rng.range(1..5_u32));

    let mut pass: Vec<usize> = (0..count).collect();
    if matches!(direction, Direction::Reverse | Direction::PingPongReverse) {
        pass.reverse();
    }
    let bounces = count > 1 && matches!(direction, Direction::PingPong | Direction::PingPongReverse);
    let (mut played, mut time) = (Vec::new(), 0);
    for number in 0..passes.unwrap_or(100) {
        for &frame in &pass[usize::from(bounces && number > 0)..] {
            time += lengths[frame].1;
            played.push((frame, time));
        }
        if bounces {
            pass.reverse();
        }
    }
    let timed = clip(count).durations(lengths.iter().map(|length| length.0));
    let ordered = timed.direction(direction).repeat(passes.map_or(Repeat::Forever, Repeat::Times));
    Model { clip: (0..count).fold(ordered, |clip, frame| clip.event(frame, frame.to_string())), played }
}

fn random_length(rng: &mut Rng) -> (Span, u64) {
    let (ticks, millis, rate) =
        (rng.range(0..4_u32) as u64, rng.range(1..200_u32) as u64, *rng.pick(&[9_u64, 14, 24, 125]).unwrap());
    let choices = [
        (Span::ticks(ticks), ticks * PARTS),
        (Span::millis(millis), millis * 126),
        (Span::fps(rate), PARTS * 60 / rate),
    ];
    *rng.pick(&choices).unwrap()
}

fn events_of(animator: &mut Animator, speeds: impl IntoIterator<Item = f64>) -> Vec<String> {
    let mut events = Vec::new();
    for speed in speeds {
        animator.set_speed(speed);
        animator.advance();
        assert!(animator.events().all(|event| animator.fired(event)));
        for event in ["0".into(), "1".into(), ClipEvent::Looped, ClipEvent::Finished] {
            assert_eq!(animator.fired(event), animator.events().any(|listed| listed == event));
        }
        events.extend(animator.events().map(|event| format!("{event:?}")));
    }
    events
}

#[test]
fn stepping_sampling_and_the_model_agree() {
    let mut rng = Rng::new(1);
    for _ in 0..300 {
        let Model { clip, played } = random_model(&mut rng);
        let mut animator = Animator::new(&clip);
        let mut named = Vec::new();
        for tick in 0..150 {
            let showing = played.iter().position(|&(_, ends)| ends > tick * PARTS);
            let step = showing.unwrap_or(played.len() - 1);
            assert_eq!((animator.frame(), clip.frame_at(tick)), (played[step].0, played[step].0), "{clip:?} at {tick}");
            assert_eq!((animator.is_finished(), clip.is_finished_at(tick)), (showing.is_none(), showing.is_none()));
            if tick > 0 {
                assert!(named.iter().eq(played[..=step].iter().map(|(frame, _)| frame)), "{clip:?} at {tick}");
            }
            animator.advance();
            named.extend(animator.events().filter_map(|event| match event {
                ClipEvent::Named(name) => name.parse::<usize>().ok(),
                _ => None,
            }));
        }
    }
}

#[test]
fn any_mix_of_speeds_reports_what_single_steps_do() {
    let mut rng = Rng::new(2);
    for _ in 0..200 {
        let mut mixed = Animator::new(&random_model(&mut rng).clip);
        for _ in 0..rng.range(0..3) {
            mixed.queue(&random_model(&mut rng).clip);
        }
        let mut single = mixed.clone();
        for sign in [1.0, -1.0, 1.0, -1.0] {
            let ticks: i32 = rng.range(1..90);
            let mut cuts: Vec<i32> = (0..rng.range(0..6)).map(|_| rng.range(0..=ticks * 1000)).collect();
            cuts.extend([0, ticks * 1000]);
            cuts.sort_unstable();
            let speeds = cuts.windows(2).map(|pair| sign * f64::from(pair[1] - pair[0]) / 1000.0);
            assert_eq!(events_of(&mut mixed, speeds), events_of(&mut single, (0..ticks).map(|_| sign)));
            assert_eq!((mixed.frame(), mixed.progress()), (single.frame(), single.progress()));
        }
    }
}

#[test]
fn seeking_lands_where_stepping_does() {
    let mut rng = Rng::new(3);
    for _ in 0..200 {
        let mut stepped = Animator::new(&random_model(&mut rng).clip);
        let (mut sought, tick) = (stepped.clone(), rng.range(1..200));
        advance(&mut stepped, tick);
        sought.seek(tick);
        assert_eq!(events_of(&mut sought, [1.0; 30]), events_of(&mut stepped, [1.0; 30]));
    }
}
