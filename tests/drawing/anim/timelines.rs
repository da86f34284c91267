use super::{number, numbered};
use celblit::prelude::*;

#[derive(Clone)]
struct Pose {
    cell: Cell,
    at: Vec2,
    scale: f32,
    opacity: f32,
}

/// Lasts 12 ticks.
fn leap() -> Timeline<Pose> {
    let cells = numbered(3, 1);
    let cell = |index| cells.cell(index).clone();
    Timeline::new(Pose { cell: cell(0), at: Vec2::ZERO, scale: 3.0, opacity: 1.0 })
        .track(|pose| &mut pose.cell, Tween::still(cell(0)).key(cell(1), Span::ticks(2)).key(cell(2), Span::fps(7)))
        .track(|pose| &mut pose.at, Tween::new(Vec2::ZERO, Vec2::new(24.0, -12.0), Span::ticks(12)))
        .track(|pose| &mut pose.opacity, Tween::new(1.0, 0.0, Span::ticks(4)).delay(Span::ticks(6)))
        .event(Span::ticks(12), "land")
        .event(Span::ticks(0), "leap")
        .event(Span::ticks(5.5), "peak")
        .event(Span::ticks(5.5), "shout")
}

fn events<P: Clone>(timeline: &Timeline<P>, ticks: u64) -> String {
    let on = |tick| timeline.events_at(tick).map(move |name| format!("{name}@{tick}"));
    (0..ticks).flat_map(on).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_track_is_sampled_on_one_clock() {
    let sample = |tick| {
        let pose = leap().at(tick);
        (number(pose.cell.sprite()), pose.at.x, pose.scale, pose.opacity)
    };
    assert_eq!([1, 2, 8].map(sample), [(0, 2.0, 3.0, 1.0), (1, 4.0, 3.0, 1.0), (1, 16.0, 3.0, 0.5)]);
    assert_eq!([9, u64::MAX].map(sample), [(2, 18.0, 3.0, 0.25), (2, 24.0, 3.0, 0.0)]);
    assert_eq!(events(&leap(), 99), "leap@0 peak@6 shout@6 land@12");
}

#[test]
fn a_repeat_plays_tracks_and_events_again() {
    let twice = leap().repeat(Repeat::Times(2));
    assert_eq!((twice.length(), [12, 13, 24, 99].map(|tick| twice.at(tick).at.x)), (24, [0.0, 2.0, 24.0, 24.0]));
    assert_eq!(events(&twice, 99), "leap@0 peak@6 shout@6 land@12 leap@12 peak@18 shout@18 land@24");

    let sevenths = Timeline::new(0.0).track(|x| x, Tween::new(0.0, 1.0, Span::fps(7))).event(Span::fps(7), "e");
    let sevenths = sevenths.repeat(Repeat::Forever);
    assert_eq!(events(&sevenths, 61), "e@9 e@18 e@26 e@35 e@43 e@52 e@60");
    assert_eq!(sevenths.at(60_000_000_030), 0.5);
}

#[test]
fn its_own_clock_reports_each_event_once() {
    let mut leap = leap().finished();
    assert!(leap.is_finished() && !leap.fired("land"));
    leap.restart();
    assert!(!leap.fired("leap"));
    let mut seen = Vec::new();
    for tick in 1..20 {
        leap.advance();
        assert_eq!((leap.is_finished(), leap.value().at), (tick >= 12, leap.at(tick).at));
        seen.extend(leap.events().map(|name| format!("{name}@{tick}")));
    }
    assert_eq!(seen, ["leap@1", "peak@6", "shout@6", "land@12"]);
    leap.seek(6);
    assert_eq!(leap.events().count(), 0);
    leap.advance();
    leap.finish();
    assert!(leap.is_finished() && leap.events().count() == 0);
}

#[test]
fn the_shortest_loops_do_not_hang() {
    for length in [Span::ticks(0), Span::fps(1e12)] {
        let mut blur = Timeline::new(()).event(length, "e").repeat(Repeat::Forever);
        blur.advance();
        assert!(blur.fired("e") && !blur.fired("absent"));
    }
}

#[test]
fn a_mistake_names_the_track_or_event() {
    let message = |timeline: Timeline<Pose>| timeline.checked().unwrap_err().to_string();
    assert!(message(leap().event(Span::fps(0), "x")).starts_with("a timeline: event \"x\": "));
    let wrong = Tween::new(0.0, 1.0, Span::ticks(-1));
    assert!(message(leap().track(|pose| &mut pose.scale, wrong)).starts_with("a timeline: track 3: a tween of f32"));
}
