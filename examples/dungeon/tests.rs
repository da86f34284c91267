//! The dungeon example, played as a person would.

use super::game::hero::{Action, HEARTS};
use super::game::{Dungeon, Phase};
use celblit::PadButton;
use celblit::prelude::*;

/// A new game with the hero in the middle of a square of the map.
fn at_square(column: i32, row: i32) -> Result<Harness<Dungeon>, Error> {
    let mut test = Harness::new(Dungeon::new)?;
    test.game_mut().level.hero.at = (column * 32 + 16, row * 32 + 16).into();
    Ok(test)
}

fn is_talking(game: &Dungeon) -> bool {
    matches!(game.phase, Phase::Talking(_))
}

#[test]
fn the_replay_talks_fights_and_wins() -> Result<(), Error> {
    let mut test = Harness::replay("tests/replays/dungeon.replay", Dungeon::new)?;
    test.wait(170);
    assert!(is_talking(test.game()));
    assert_golden!(test.frame(), "dungeon/talk");

    test.wait_until(600, |game| game.level.hero.health == HEARTS - 1);
    test.wait(1307 - test.ticks());
    assert_golden!(test.frame(), "dungeon/fight");

    test.wait_until(300, |game| game.level.has_key);
    test.wait_until(300, |game| game.level.hero.health == HEARTS);
    test.wait_until(400, |game| !game.level.has_key);
    test.wait_until(600, |game| game.level.slimes.iter().all(|slime| !slime.is_king));
    test.play();
    assert!(matches!(test.game().phase, Phase::Won));
    Ok(())
}

#[test]
fn the_hero_walks_eight_ways_at_one_speed() -> Result<(), Error> {
    use Key::{Down, Left, Right, Up};
    let ways =
        [[Right; 2], [Right, Down], [Down; 2], [Left, Down], [Left; 2], [Left, Up], [Up; 2], [Right, Up]].into_iter();
    for (keys, facing) in ways.zip(Facing::CLOCKWISE) {
        let mut test = at_square(8, 24)?;
        let expected = test.game().level.hero.at + facing.vector() * 18.0;
        keys.into_iter().for_each(|key| test.press(key));
        test.wait(8);
        let hero = &test.game().level.hero;
        assert_eq!((hero.states.facing(), hero.at.snap()), (facing, expected.snap()));
    }
    Ok(())
}

#[test]
fn a_swing_lands_once_on_its_second_frame_and_only_ahead() -> Result<(), Error> {
    let mut test = at_square(12, 23)?;
    let level = &mut test.game_mut().level;
    level.slimes[0].at = level.hero.at + Vec2::new(0.0, 36.0);
    level.slimes[1].at = level.hero.at - Vec2::new(0.0, 36.0);
    test.tap(Key::Space);
    // The first frame lasts 80 ms, which is 4.8 ticks.
    assert_eq!(test.wait_until(9, |game| game.level.slimes[0].health == 1), 5);
    test.wait_until(20, |game| game.level.hero.states.current() == Action::Idle);
    assert_eq!([0, 1].map(|index| test.game().level.slimes[index].health), [1, 2]);
    Ok(())
}

#[test]
fn the_gate_holds_without_the_key() -> Result<(), Error> {
    let mut test = at_square(27, 20)?;
    test.game_mut().level.slimes.clear();
    test.hold(Key::Up, 60);
    assert_eq!(test.game().level.hero.body().y, 19 * 32);
    test.tap(Key::Space);
    assert!(is_talking(test.game()));
    Ok(())
}

#[test]
fn the_ember_stays_while_the_king_lives() -> Result<(), Error> {
    let mut test = at_square(27, 5)?;
    test.hold(Key::Up, 20);
    assert!(matches!(test.game().phase, Phase::Playing));
    test.game_mut().level.slimes.clear();
    test.wait(1);
    assert!(matches!(test.game().phase, Phase::Won));
    Ok(())
}

#[test]
fn a_hero_who_stands_still_falls_and_starts_afresh() -> Result<(), Error> {
    let mut test = at_square(27, 23)?;
    test.game_mut().level.slimes.pop();
    test.wait_until(300, |game| game.level.hero.health < HEARTS);
    let safe = test.wait_until(300, |game| game.level.hero.health < HEARTS - 1);
    assert!(safe >= 72, "wounded again after {safe} ticks");
    test.wait_until(2000, |game| matches!(game.phase, Phase::Lost));

    // A player who is still swinging must not skip the ending.
    test.tap(Key::Space);
    test.wait(70);
    assert!(matches!(test.game().phase, Phase::Lost));
    assert_golden!(test.frame(), "dungeon/fallen");
    test.tap(Key::Space);
    let level = &test.game().level;
    assert_eq!(
        (level.hero.health, level.hero.at, level.slimes.len()),
        (HEARTS, level.map.object("start").position(), 13)
    );
    Ok(())
}

#[test]
fn random_play_never_enters_a_wall() -> Result<(), Error> {
    let mut rng = Rng::new(1);
    for (column, row) in [(8, 24), (27, 22), (40, 19), (27, 10)] {
        let mut test = at_square(column, row)?;
        for _ in 0..500 {
            let key = *rng.pick(&[Key::Left, Key::Right, Key::Up, Key::Down, Key::Space]).unwrap();
            if rng.chance(0.5) {
                test.press(key)
            } else {
                test.release(key)
            }
            test.wait(rng.range(1..9));
            let level = &test.game().level;
            assert!(!level.map.overlaps_solid(level.hero.body()) && level.hero.health <= HEARTS);
            if rng.chance(0.02) {
                test.frame();
            }
        }
    }
    Ok(())
}

#[test]
fn a_fight_allocates_nothing() -> Result<(), Error> {
    let mut test = at_square(27, 22)?;
    let mut brawl = || {
        for _ in 0..12 {
            test.tap(Key::Space);
            test.wait(10);
            test.frame();
        }
    };
    brawl();
    assert_eq!(allocation_counter::measure(brawl).count_total, 0);
    Ok(())
}

#[test]
fn a_swing_and_its_hit_are_heard_on_the_frame_that_strikes() -> Result<(), Error> {
    let mut test = at_square(12, 23)?;
    let level = &mut test.game_mut().level;
    level.slimes[0].at = level.hero.at + Vec2::new(0.0, 36.0);
    test.tap(Key::Space);
    test.wait(9);
    assert_eq!(test.sounds(), [(1, "crypt"), (6, "swing"), (6, "hit")]);
    Ok(())
}

#[test]
fn a_pad_walks_and_strikes() -> Result<(), Error> {
    let mut test = at_square(8, 24)?;
    let start = test.game().level.hero.at;
    test.hold(PadButton::Right, 8);
    assert_eq!(test.game().level.hero.at, start + Vec2::new(18.0, 0.0));
    test.tap(PadButton::South);
    assert_eq!(test.game().level.hero.states.current(), Action::Attack);
    Ok(())
}
