//! The walker, played as a person would.

use super::game::Walker;
use celblit::prelude::*;

#[test]
fn the_walker_plays_its_replay() -> Result<(), Error> {
    let mut test = Harness::replay("tests/replays/walker.replay", Walker::new)?;
    for (tick, name) in [(24, "title"), (141, "leap"), (155, "landing"), (400, "back")] {
        test.wait(tick - test.ticks());
        assert_golden!(test.frame(), format!("walker/{name}"));
    }
    test.play();
    Ok(())
}

#[test]
fn a_jump_takes_33_ticks_and_cannot_be_doubled() -> Result<(), Error> {
    let mut test = Harness::new(Walker::new)?;
    let standing = test.game().hero.reach();
    test.tap(Key::Space);
    test.wait(9);
    test.tap(Key::Space);
    assert_eq!(test.wait_until(99, |game| game.hero.reach() == standing), 23);
    assert!(test.game().hero.animator().fired(ClipEvent::Finished));
    Ok(())
}

#[test]
fn a_coin_counts_once_and_comes_back() -> Result<(), Error> {
    let mut test = Harness::new(Walker::new)?;
    test.press(Key::Right);
    test.wait_until(99, |game| game.score == 1);
    test.release(Key::Right);
    assert_eq!(test.wait_until(999, |game| game.score == 2), 210);
    Ok(())
}

#[test]
fn the_walker_allocates_nothing_once_it_is_running() -> Result<(), Error> {
    let mut test = Harness::new(Walker::new)?;
    test.press(Key::Right);
    let mut leap = || {
        test.tap(Key::Space);
        for _ in 0..8 {
            test.wait(5);
            test.frame();
        }
    };
    leap();
    assert_eq!(allocation_counter::measure(|| (0..3).for_each(|_| leap())).count_total, 0);
    assert!(test.game().score > 0);
    Ok(())
}
