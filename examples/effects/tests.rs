//! The effects example, stepped through as a person would.

use super::game::{Effect, Tour};
use celblit::prelude::*;

#[test]
fn the_replay_visits_every_effect() -> Result<(), Error> {
    let mut test = Harness::replay("tests/replays/effects.replay", Tour::new)?;
    let names = ["cycling", "swap", "line_scroll", "floor", "waves", "hit_test", "fade", "dissolve", "mosaic"];
    for (stop, name) in (0..).zip(names) {
        test.wait(120 * stop + 50 - test.ticks());
        assert_golden!(test.frame(), format!("effects/{name}"));
    }
    test.play();
    assert_eq!(test.game().effect(), Effect::Cycling);
    Ok(())
}

#[test]
fn the_tour_moves_on_until_a_key_takes_over() -> Result<(), Error> {
    let mut test = Harness::new(Tour::new)?;
    assert_eq!(test.wait_until(999, |tour| tour.effect() == Effect::Swap), 420);
    test.tap(Key::Left);
    test.tap(Key::Left);
    test.wait(999);
    assert_eq!(test.game().effect(), Effect::Mosaic);
    Ok(())
}

#[test]
fn no_effect_allocates_once_it_has_been_seen() -> Result<(), Error> {
    let mut test = Harness::new(Tour::new)?;
    let mut lap = || {
        for _ in 0..9 {
            test.tap(Key::Right);
            // A lap takes as long as a flight, so that as many balloons are in sight.
            for ticks in [50, 189] {
                test.wait(ticks);
                test.frame();
            }
        }
    };
    lap();
    assert_eq!(allocation_counter::measure(lap).count_total, 0);
    Ok(())
}
