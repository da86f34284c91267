//! Builders that are called thousands of times. What they allocate is counted here, and `benches/animators.rs` times them.

use celblit::prelude::*;

const CALLS: usize = 20_000;

fn sheet(cells: usize) -> Sheet {
    Sheet::from_cells(vec![Cell::new(&Image::new((1, 1), Color::WHITE)); cells])
}

/// Ten times the calls may allocate a little more than ten times the bytes, as vectors double.
#[track_caller]
fn assert_linear(build: impl Fn(usize)) {
    let [few, many] = [CALLS / 10, CALLS].map(|calls| allocation_counter::measure(|| build(calls)).bytes_total);
    assert!(many < 20 * few, "{few} bytes, then {many}");
}

#[test]
fn each_cell_of_a_large_sheet_takes_its_own_pivot_and_its_clips_follow() {
    assert_linear(|calls| {
        let mut sheet = sheet(calls);
        sheet.add_clip("all", sheet.clip(0..calls)).unwrap();
        let pivot = |index: usize| Vec2::from((index, 0));
        sheet = (0..calls).fold(sheet, |sheet, index| sheet.with_cell_pivot(index, Pivot::At(pivot(index))));
        assert!(sheet["all"].cells().map(Cell::pivot).eq((0..calls).map(|index| Some(pivot(index)))));

        sheet.add_clip("all", sheet.clip([1, 0])).unwrap();
        let sheet = sheet.with_cell_pivot(0, Pivot::at(7, 7));
        assert!(sheet["all"].cells().map(Cell::pivot).eq([Some(pivot(1)), Some(Vec2::new(7.0, 7.0))]));
    });
}

#[test]
fn thousands_of_events_on_one_frame_or_on_many_are_reported_in_order() {
    for frames in [1, 500] {
        assert_linear(|calls| {
            let bare = sheet(frames).clip(0..frames).ticks(1).once();
            let clip = (0..calls).fold(bare.clone(), |clip, index| clip.event(index % frames, index.to_string()));
            let (mut animator, mut reported) = (Animator::new(&clip), Vec::new());
            for _ in 0..frames {
                animator.advance();
                reported.extend(animator.events().filter_map(|event| match event {
                    ClipEvent::Named(name) => name.parse::<usize>().ok(),
                    _ => None,
                }));
            }
            assert!(reported.into_iter().eq((0..frames).flat_map(|frame| (frame..calls).step_by(frames))));
            assert!(clip != bare && clip == clip.ticks(1) && clip.event(frames, "beyond").checked().is_err());
        });
    }
}

#[test]
fn a_tween_of_thousands_of_odd_spans_lasts_their_sum() {
    let rates = (0..CALLS).map(|index| 7 + index % 991);
    let tween = rates.clone().fold(Tween::still(0), |tween, rate| tween.then(rate, Span::fps(rate)));
    let ticks: f64 = rates.map(|rate| 60.0 / rate as f64).sum();
    assert_eq!(tween.length(), ticks.ceil() as u64);
}

#[test]
fn thousands_of_events_that_are_added_backwards_come_in_order_of_time_and_then_of_adding() {
    let add = |timeline: Timeline<()>, index: usize| timeline.event(Span::ticks(index / 2), index.to_string());
    let timeline = (0..CALLS).rev().fold(Timeline::new(()), add);
    for tick in [0, 1, 5000, 9871, 9872, 9999] {
        assert!(timeline.events_at(tick).eq([2 * tick + 1, 2 * tick].map(|index| index.to_string())), "{tick}");
    }
    assert!(add(timeline, 0).events_at(0).eq(["1", "0", "0"]));
}
