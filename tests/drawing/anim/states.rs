use super::{number, numbered};
use Knight::{Attack, Dead, Hurt, Idle, Walk};
use celblit::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Knight {
    Idle,
    Walk,
    Attack,
    Hurt,
    Dead,
}

/// Rows of two cells: idle, walk right, walk up, attack right, attack up, hurt, dead.
fn knight() -> States<Knight> {
    let sheet = numbered(2, 7);
    let rows = |first| sheet.directional_rows(first, [Facing::Right, Facing::Up]);
    States::new(Idle, sheet.row_clip(0))
        .state(Walk, rows(1))
        .one_shot(Attack, rows(3).map(|clip| clip.once().event(1, "hit")), Idle)
        .uninterruptible(Attack)
        .one_shot(Hurt, sheet.row_clip(5).ticks(1.25), Attack)
        .state(Dead, sheet.row_clip(6).once())
        .uninterruptible(Dead)
}

fn after(knight: &mut States<Knight>, ticks: u64) -> (Knight, usize) {
    (0..ticks).for_each(|_| knight.advance());
    (knight.current(), number(knight.sprite()))
}

#[test]
fn a_change_starts_at_the_first_frame_and_no_change_runs_on() {
    let mut knight = knight();
    assert_eq!(after(&mut knight, 8), (Idle, 1));
    assert!(knight.set(Walk));
    assert_eq!(after(&mut knight, 5), (Walk, 2));
    assert!(knight.set(Walk));
    assert_eq!(after(&mut knight, 1), (Walk, 3));
}

#[test]
fn an_uninterruptible_one_shot_plays_out_and_hands_over() {
    let mut knight = knight();
    knight.set(Attack);
    for tick in 1..=12 {
        knight.advance();
        assert_eq!(knight.current(), if tick < 12 { Attack } else { Idle });
        assert_eq!(knight.set(Walk), tick == 12);
        assert_eq!((knight.fired("hit"), knight.fired(ClipEvent::Finished)), (tick == 6, tick == 12));
    }
}

#[test]
fn force_breaks_in_and_a_chain_keeps_leftover_time() {
    let mut knight = knight();
    knight.set(Attack);
    after(&mut knight, 7);
    knight.force(Hurt);
    assert_eq!([2, 1, 11, 1].map(|ticks| after(&mut knight, ticks)), [(Hurt, 11), (Attack, 6), (Attack, 7), (Idle, 0)]);

    knight.force(Hurt);
    knight.set_speed(20.5);
    assert_eq!((after(&mut knight, 1), knight.fired("hit")), ((Idle, 1), true));
}

#[test]
fn a_state_with_nothing_after_it_rests_and_can_then_be_left() {
    let mut knight = knight();
    knight.set(Dead);
    assert!(!knight.set(Idle));
    assert_eq!(after(&mut knight, 100), (Dead, 13));
    assert!(knight.set(Idle));
}

#[test]
fn turning_keeps_the_step_and_what_follows() {
    let mut knight = knight();
    knight.set(Hurt);
    after(&mut knight, 1);
    knight.face(Facing::Up);
    assert_eq!(after(&mut knight, 8), (Attack, 9));
    knight.turn((-1, -1), Compass::Four);
    assert_eq!(knight.facing(), Facing::Left);
    assert_eq!([0, 5, 1].map(|ticks| after(&mut knight, ticks)), [(Attack, 7), (Attack, 7), (Idle, 0)]);
}

#[test]
fn a_ring_of_one_shots_goes_round_at_any_speed() {
    let sheet = numbered(2, 1);
    let mut ring =
        States::new(Idle, sheet.clip([0])).one_shot(Idle, sheet.clip([0]), Walk).one_shot(Walk, sheet.clip([1]), Idle);
    for tick in 1..100 {
        assert_eq!(after(&mut ring, 1).1, tick / 6 % 2);
    }
    ring.set_speed(f64::MAX);
    for _ in 0..10 {
        assert!([(Idle, 0), (Walk, 1)].contains(&after(&mut ring, 1)));
    }
}

#[test]
#[should_panic(expected = "state Walk has no clip; add it with `state` or `one_shot`, as were [Idle]")]
fn a_state_without_a_clip_lists_the_others() {
    States::new(Idle, numbered(1, 1).row_clip(0)).set(Walk);
}
