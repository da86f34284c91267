use super::{clip, number, numbered, runs, ticks_of};
use celblit::prelude::*;

#[test]
fn a_clip_without_timing_loops_at_ten_frames_a_second() {
    assert_eq!(runs(&clip(4), 60), "0×6 1×6 2×6 3×6 0×6 1×6 2×6 3×6 0×6 1×6");
    assert_eq!(clip(4), clip(4).fps(10));
    assert_eq!(ticks_of(&Animator::new(&clip(4)), ClipEvent::Looped, 59), [24, 48]);
}

#[test]
fn a_held_frame_lasts_exactly_its_share() {
    for held in [clip(3).fps(10).holds([1, 2, 1]).once(), clip(3).fps(3).once().holds([1, 2, 1]).fps(10)] {
        assert_eq!(runs(&held, 60), "0×6 1×12 2×42");
        assert_eq!(ticks_of(&Animator::new(&held), ClipEvent::Finished, 60), [24]);
        assert_eq!((held.length(), held.is_finished_at(23), held.is_finished_at(24)), (24, false, true));
    }
}

#[test]
fn a_ping_pong_shows_each_end_once() {
    let swing = clip(3).fps(5).direction(Direction::PingPong);
    assert_eq!(runs(&swing, 60), "0×12 1×12 2×12 1×12 0×12");
    assert_eq!(ticks_of(&Animator::new(&swing), ClipEvent::Turned, 59), [36]);
    assert_eq!(ticks_of(&Animator::new(&swing), ClipEvent::Looped, 59), [48]);
    assert_eq!(runs(&clip(1).direction(Direction::PingPong), 100), "0×100");
    assert_eq!(runs(&clip(2).ticks(1).direction(Direction::PingPong), 4), "0×1 1×1 0×1 1×1");
}

#[test]
fn each_leg_of_a_ping_pong_is_one_pass() {
    let played = |direction, repeat| runs(&clip(3).ticks(1).direction(direction).repeat(repeat), 8);
    assert_eq!(played(Direction::PingPong, Repeat::Times(1)), "0×1 1×1 2×6");
    assert_eq!(played(Direction::PingPong, Repeat::Times(2)), "0×1 1×1 2×1 1×1 0×4");
    assert_eq!(played(Direction::PingPong, Repeat::Times(3)), "0×1 1×1 2×1 1×1 0×1 1×1 2×2");
    assert_eq!(played(Direction::PingPongReverse, Repeat::Forever), "2×1 1×1 0×1 1×1 2×1 1×1 0×1 1×1");
    assert_eq!(played(Direction::Reverse, Repeat::Times(2)), "2×1 1×1 0×1 2×1 1×1 0×3");
}

#[test]
fn fractions_of_a_tick_add_up_without_drift() {
    let animator = Animator::new(&clip(10).millis([110; 10]).once());
    let changes: Vec<u64> = (1..10).flat_map(|frame| ticks_of(&animator, ClipEvent::FrameChanged(frame), 99)).collect();
    assert_eq!(changes, [7, 14, 20, 27, 33, 40, 47, 53, 60]);
    assert_eq!(ticks_of(&animator, ClipEvent::Finished, 99), [66]);
    assert_eq!(clip(4).fps(7).frame_at(1_000_000_000), 2);
    for tick in u64::MAX - 100..=u64::MAX {
        assert_eq!(clip(4).fps(7).frame_at(tick) as u128, u128::from(tick) * 7 / 60 % 4);
    }
}

#[test]
fn floats_and_ticks_give_whole_frames() {
    assert_eq!(runs(&clip(2).durations([Span::seconds(0.2_f32); 2]), 25), "0×12 1×12 0×1");
    assert_eq!([44, 45, 47, 48].map(|tick| clip(16).ticks(3).frame_at(tick)), [14, 15, 15, 0]);
}

#[test]
fn rates_with_no_common_unit_still_land_on_their_ticks() {
    // So many frames at each prime rate make one second.
    let primes = [7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59];
    let spans: Vec<Span> = primes.iter().flat_map(|&rate| vec![Span::fps(rate); rate]).collect();
    let odd = numbered(1, 1).clip(vec![0; spans.len()]).durations(spans);
    for second in 1..primes.len() {
        let frames: usize = primes[..second].iter().sum();
        for tick in [0, 840 * 1_000_000].map(|laps| laps + 60 * second as u64) {
            assert_eq!((odd.frame_at(tick - 1), odd.frame_at(tick)), (frames - 1, frames));
        }
    }
    assert_eq!(odd.length(), 840);
}

#[test]
fn a_ping_pong_played_once_goes_there_and_back() {
    let steps = clip(3).ticks(1);
    for there_and_back in [steps.once().direction(Direction::PingPong), steps.direction(Direction::PingPong).once()] {
        assert_eq!(runs(&there_and_back, 7), "0×1 1×1 2×1 1×1 0×3");
        assert_eq!(runs(&there_and_back.repeat(Repeat::Times(1)), 7), "0×1 1×1 2×5");
        assert_eq!(runs(&there_and_back.direction(Direction::Forward), 7), "0×1 1×1 2×5");
    }
}

#[test]
fn frames_of_no_length_never_show_but_report_their_events() {
    let skipping = clip(4).millis([0, 100, 0, 100]).event(0, "first").event(2, "third");
    assert_eq!(runs(&skipping, 18), "1×6 3×6 1×6");
    assert_eq!(ticks_of(&Animator::new(&skipping), "first", 18), [1, 12]);
    assert_eq!(ticks_of(&Animator::new(&skipping), "third", 18), [6, 18]);
}

#[test]
fn cells_come_from_ranges_lists_rows_and_other_sheets() {
    let (sheet, other) = (numbered(3, 2), numbered(9, 1));
    let cells = |clip: Clip| clip.cells().map(|cell| number(cell.sprite())).collect::<Vec<_>>();
    assert_eq!(cells(sheet.clip(1..=3)), [1, 2, 3]);
    assert_eq!(cells(sheet.clip([4, 0, 4])), [4, 0, 4]);
    assert_eq!(cells(sheet.clip([(2, 1), (0, 1)])), [5, 3]);
    assert_eq!(cells(sheet.row_clip(1)), [3, 4, 5]);
    assert_eq!(cells(Clip::new([sheet.cell(1), other.cell(8)])), [1, 8]);
}

#[test]
fn each_mistake_is_an_error_that_names_the_clip() {
    let sheet = numbered(4, 1);
    let good = sheet.clip(0..4);
    let mistakes = [
        (sheet.clip(0..0), "no frames"),
        (sheet.clip(2..), "no cell 4; it has 4 cells"),
        (sheet.row_clip(usize::MAX), "no cell (0, "),
        (good.fps(0), "a rate above 0"),
        (good.fps(f32::NAN), "not a number"),
        (good.ticks(-1), "negative"),
        (good.ticks(0), "every frame lasts no time"),
        (good.ticks(u64::MAX / 2), "500 years"),
        (good.holds([0; 4]), "every frame lasts no time"),
        (good.holds([1.0, f32::NAN, 1.0, 1.0]), "frame 1"),
        (good.millis([100; 3]), "4 frames, but only 3 durations"),
        (good.holds(1_i32..), "4 frames, but more holds"),
        (good.event(4, "hit").fps(5), "\"hit\" is on frame 4"),
        (good.repeat(Repeat::Times(0)), "0 times"),
    ];
    for (wrong, cause) in mistakes {
        let message = sheet.clone().add_clip("walk", wrong).unwrap_err().to_string();
        assert!(message.starts_with("clip \"walk\": ") && message.contains(cause), "{message}");
    }
}

#[test]
#[should_panic(expected = "the clip of cells [0, 1, 2]: every frame lasts no time")]
fn playing_a_wrong_clip_panics_with_its_cells() {
    Animator::new(&clip(3).ticks(0));
}

#[test]
#[should_panic(expected = r#"no clip "wlak"; its clips are: "idle", "walk""#)]
fn a_misspelt_name_lists_the_clips() {
    let mut sheet = numbered(4, 1);
    sheet.add_clip("walk", sheet.clip(1..4)).unwrap();
    sheet.add_clip("idle", sheet.clip([0])).unwrap();
    assert!(sheet.get("wlak").is_none());
    let _ = &sheet["wlak"];
}

#[test]
fn added_clips_follow_their_own_sheets_pivots() {
    let mut sheet = numbered(2, 1);
    sheet.add_clip("own", sheet.clip(0..2)).unwrap();
    sheet.add_clip("foreign", numbered(4, 1).clip([3])).unwrap();
    let sheet = sheet.with_pivot(Pivot::Feet).with_cell_pivot(1, Pivot::TopLeft);
    let pivots = |name: &str| sheet[name].cells().map(Cell::pivot).collect::<Vec<_>>();
    assert_eq!(pivots("own"), [Some(Vec2::new(0.5, 1.0)), Some(Vec2::ZERO)]);
    assert_eq!(pivots("foreign"), [None]);
}
