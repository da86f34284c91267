use super::{advance, clip, number, numbered, ticks_of};
use celblit::ClipEvent::{Finished, FrameChanged, Looped, Named, Turned};
use celblit::prelude::*;

fn next_events(animator: &mut Animator) -> Vec<ClipEvent<'_>> {
    animator.advance();
    animator.events().collect()
}

fn at_speed(clip: &Clip, speed: f64) -> Animator {
    let mut animator = Animator::new(clip);
    animator.set_speed(speed);
    animator
}

#[test]
fn the_first_frames_event_comes_with_the_first_advance_and_each_wrap() {
    let ring = clip(2).event(0, "ring");
    assert_eq!(Animator::new(&ring).events().count(), 0);
    assert_eq!(ticks_of(&Animator::new(&ring), "ring", 29), [1, 12, 24]);
    assert_eq!(ticks_of(&Animator::new(&ring.once()), "ring", 29), [1]);
}

#[test]
fn one_fast_advance_reports_everything_in_order() {
    let mut animator = at_speed(&clip(4).ticks(1).event(0, "a").event(0, "b"), 10.0);
    let lap = [Named("a"), Named("b"), FrameChanged(1), FrameChanged(2), FrameChanged(3), Looped, FrameChanged(0)];
    assert_eq!(next_events(&mut animator), [&lap[..], &lap, &lap[..4]].concat());
    assert_eq!(animator.frame(), 2);
}

#[test]
fn a_ping_pong_that_ends_at_home_does_not_loop() {
    let mut animator = at_speed(&clip(2).direction(Direction::PingPong).repeat(Repeat::Times(2)), 99.0);
    assert_eq!(next_events(&mut animator), [FrameChanged(1), Turned, FrameChanged(0), Finished]);
}

#[test]
fn playing_the_loaded_clip_leaves_it_alone() {
    let mut animator = Animator::new(&clip(2).once());
    let finishes = |_: &u64| {
        animator.advance();
        animator.play(&clip(2).once());
        animator.fired(Finished)
    };
    assert_eq!((1..60).filter(finishes).collect::<Vec<_>>(), [12]);
    assert!(animator.is_finished());
    animator.restart();
    assert_eq!((animator.frame(), ticks_of(&animator, Finished, 60)), (0, vec![12]));
}

#[test]
fn another_clip_shows_its_first_frame_in_full_and_loses_no_event() {
    let mut animator = Animator::new(&clip(4).ticks(2.5).event(1, "step"));
    advance(&mut animator, 3);
    animator.play(&clip(3));
    animator.play(&clip(2));
    assert!(animator.events().eq([FrameChanged(1), Named("step")]));
    assert_eq!((animator.frame(), ticks_of(&animator, FrameChanged(1), 11)), (0, vec![6]));
}

#[test]
fn queued_clips_inherit_the_time_left_over() {
    let mut animator = Animator::new(&clip(1).once());
    animator.queue(&clip(2).once().event(0, "b"));
    assert_eq!(ticks_of(&animator, Finished, 60), [6, 18]);
    advance(&mut animator, 5);
    assert_eq!(next_events(&mut animator), [Finished, FrameChanged(0), Named("b")]);

    // Seven sevenths of a second, with a tick of another clip after each.
    let mut animator = Animator::new(&clip(1).ticks(1).once());
    for _ in 0..7 {
        animator.queue(&clip(1).fps(7).once());
        animator.queue(&clip(1).ticks(1).once());
    }
    assert_eq!(ticks_of(&animator, Finished, 99), [1, 10, 11, 20, 21, 29, 30, 39, 40, 48, 49, 58, 59, 67, 68]);
    animator.set_speed(68);
    assert_eq!(next_events(&mut animator).iter().filter(|&&event| event == Finished).count(), 15);
}

#[test]
fn a_loop_makes_way_after_its_cycle_and_a_finished_clip_at_once() {
    let sheet = numbered(4, 1);
    let mut animator = Animator::new(&sheet.clip(0..2));
    advance(&mut animator, 15);
    animator.queue(&sheet.clip([2]).once());
    assert_eq!(ticks_of(&animator, Finished, 60), [9, 15]);
    advance(&mut animator, 60);
    animator.queue(&sheet.clip([3]).once());
    assert_eq!((number(animator.sprite()), ticks_of(&animator, Finished, 60)), (3, vec![6]));
}

#[test]
fn pause_keeps_the_place_and_stop_goes_back() {
    let mut animator = Animator::new(&clip(4));
    advance(&mut animator, 6);
    animator.pause();
    advance(&mut animator, 50);
    assert_eq!((animator.frame(), animator.is_paused(), animator.events().count()), (1, true, 0));
    animator.resume();
    assert_eq!(ticks_of(&animator, FrameChanged(2), 20), [6]);

    animator.queue(&clip(1));
    animator.stop();
    advance(&mut animator, 50);
    assert_eq!(animator.frame(), 0);
    animator.resume();
    assert_eq!(ticks_of(&animator, Looped, 30), [24]);
}

#[test]
fn seeking_reports_nothing() {
    let mut animator = Animator::new(&clip(4).once().event(0, "a").event(2, "c"));
    animator.seek(12);
    assert_eq!((animator.frame(), animator.events().count()), (2, 0));
    assert_eq!(next_events(&mut animator), []);
    animator.seek(u64::MAX);
    assert_eq!(next_events(&mut animator), []);
    assert!(animator.is_finished());
}

#[test]
fn fractional_speeds_sum_exactly() {
    assert_eq!(ticks_of(&at_speed(&clip(4), 0.1), Looped, 500), [240, 480]);
    assert_eq!(ticks_of(&at_speed(&clip(4), 0.7_f32.into()), Looped, 240), [35, 69, 103, 138, 172, 206, 240]);
    for still in [0.0, f64::NAN] {
        assert_eq!(ticks_of(&at_speed(&clip(4), still), FrameChanged(1), 100).len(), 0);
    }
}

#[test]
fn backwards_a_loop_wraps_and_a_one_shot_finishes_at_its_start() {
    assert_eq!(next_events(&mut at_speed(&clip(4).event(3, "d"), -1.0)), [Looped, FrameChanged(3), Named("d")]);

    let mut door = Animator::new(&clip(4).once());
    advance(&mut door, 100);
    door.set_speed(-1);
    assert_eq!((ticks_of(&door, FrameChanged(2), 60), ticks_of(&door, Finished, 60)), (vec![7], vec![24]));
    advance(&mut door, 100);
    assert_eq!((door.frame(), door.is_finished()), (0, true));
    door.set_speed(2);
    assert_eq!(ticks_of(&door, Finished, 60), [12]);
}

#[test]
fn switching_keeps_the_share_of_the_cycle() {
    let mut animator = Animator::new(&clip(4).fps(10));
    advance(&mut animator, 15);
    animator.switch(&clip(4).fps(14));
    assert_eq!((animator.frame(), animator.frame_progress(), animator.progress()), (2, 0.5, 0.625));
    animator.switch(&clip(8).fps(10));
    assert_eq!((animator.frame(), ticks_of(&animator, Looped, 20)), (5, vec![18]));

    let mut fallen = Animator::new(&clip(2).once());
    advance(&mut fallen, 50);
    fallen.switch(&clip(3).once());
    assert_eq!((fallen.frame(), fallen.is_finished(), ticks_of(&fallen, Finished, 50)), (2, true, vec![]));
}

#[test]
fn direction_tells_whether_the_frames_count_up() {
    let signs = |direction, speed| {
        let mut animator = at_speed(&clip(3).ticks(1).direction(direction), speed);
        let sign = |tick| {
            animator.seek(tick);
            if animator.direction() == Direction::Forward { '+' } else { '-' }
        };
        (0..5).map(sign).collect::<String>()
    };
    assert_eq!(signs(Direction::PingPong, 1.0), "+++-+");
    assert_eq!(signs(Direction::PingPongReverse, 1.0), "---+-");
    assert_eq!(signs(Direction::Forward, -1.0), "-----");
    assert_eq!(signs(Direction::Reverse, -1.0), "+++++");
}

#[test]
fn no_speed_or_length_overflows_or_hangs() {
    let lengths = [Span::fps(1e12), Span::fps(0.000_007), Span::ticks(1_u64 << 37), Span::fps(59.940_059)];
    for (length, other) in lengths.into_iter().flat_map(|one| lengths.map(|other| (one, other))) {
        for repeat in [Repeat::Forever, Repeat::Times(1), Repeat::Times(u32::MAX)] {
            let wild = clip(3).durations([length, other, length]).direction(Direction::PingPong).repeat(repeat);
            for speed in [f64::INFINITY, f64::MIN, 1e-6, 1.0] {
                let mut animator = at_speed(&wild, speed);
                for tick in [0, u64::MAX, wild.length()] {
                    animator.seek(tick);
                    assert_eq!(animator.frame(), wild.frame_at(tick));
                    advance(&mut animator, 2);
                    assert!(!animator.fired("absent") && (0.0..=1.0).contains(&animator.progress()));
                    animator.switch(&wild.fps(7));
                    animator.switch(&wild);
                }
                animator.queue(&wild);
                advance(&mut animator, 2);
            }
        }
    }
}
