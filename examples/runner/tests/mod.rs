//! The runner example, played as a person would.

mod fairness;
mod pad_and_sound;
mod screens;

use crate::runner::game::city::Kind;
use crate::runner::game::hero::speed_at;
use crate::runner::game::{DuskRunner, Screen};
use celblit::prelude::*;

type Test = Harness<DuskRunner>;

/// A game whose run has just begun.
fn running(setup: Setup) -> Test {
    let mut test = Harness::with_setup(setup, DuskRunner::new).unwrap();
    test.tap(Key::Enter);
    test
}

/// What a player who only watches the screen would hold now.
fn wanted_key(game: &DuskRunner) -> Option<Key> {
    let (hero, city) = (&game.run.hero, &game.run.city);
    if !hero.is_on_roof() {
        return (hero.action() == crate::runner::game::hero::Action::Rise).then_some(Key::Space);
    }
    let x = hero.feet().x;
    let within = |ticks: f32, place: i32| (-12.0..ticks * speed_at(x)).contains(&((place - x) as f32));
    let meets = |kind, ticks| city.things.iter().any(|thing| thing.kind == kind && within(ticks, thing.at.x));
    if meets(Kind::FuseBox, 17.0) || within(4.0, city.roof_at(x)?.right()) {
        Some(Key::Space)
    } else {
        meets(Kind::Drone, 12.0).then_some(Key::Down)
    }
}

fn play_well(test: &mut Test, ticks: u64) {
    let mut held = None;
    for _ in 0..ticks {
        let wanted = wanted_key(test.game());
        if wanted != held {
            held.inspect(|key| test.release(*key));
            held = wanted.inspect(|key| test.press(*key));
        }
        test.wait(1);
        assert_eq!(test.game().screen, Screen::Running, "at {:?}", test.game().run.hero.feet());
    }
    held.inspect(|key| test.release(*key));
}
