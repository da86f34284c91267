//! The platformer, played as a person would.

use super::game::hero::{BUFFER_TICKS, GRACE_TICKS};
use super::game::level::Phase;
use super::game::{Screen, Wick, art};
use celblit::golden::Monkey;
use celblit::prelude::*;
use celblit::{PadButton, SavedData};

type Test = Harness<Wick>;

fn setup(saved: &[(&str, &str)]) -> Setup {
    let mut data = SavedData::default();
    saved.iter().for_each(|(name, value)| data.set(name, value));
    Setup::default().with_assets(art::files()).with_saved(data)
}

/// Takes the first choice of the title: a new game, or the saved one.
fn started(setup: Setup) -> Result<Test, Error> {
    let mut test = Harness::with_setup(setup, Wick::new)?;
    test.tap(Key::Enter);
    test.wait(2);
    Ok(test)
}

/// The same saved data in a new run of the program.
fn reopened(test: &Test) -> Result<Test, Error> {
    started(setup(&[]).with_saved(test.saved().clone()))
}

fn feet(test: &Test) -> Point {
    test.game().level.hero.body.position()
}

fn is_on_floor(game: &Wick) -> bool {
    game.level.hero.body.is_on_floor()
}

fn has_jumped(test: &Test) -> bool {
    test.sounds().iter().any(|&(_, name)| name == "jump")
}

/// Puts the hero in the air above the first tile of a class.
fn drop_onto(test: &mut Test, class: &str) {
    let level = &mut test.game_mut().level;
    let tile = level.map.tiles_in("ground", level.map.bounds()).find(|tile| tile.kind().class() == class).unwrap();
    level.hero.body.set_position(tile.bounds().center() + Point::new(0, -30));
}

#[test]
fn the_replay_lights_the_lighthouse() -> Result<(), Error> {
    let mut test = Harness::replay_with_assets("tests/replays/platformer.replay", art::files(), Wick::new)?;
    test.wait(40);
    assert_golden!(test.frame(), "platformer/title");
    test.wait(500);
    assert!(matches!(test.game().screen, Screen::Talking(_)));
    assert_golden!(test.frame(), "platformer/talk");

    test.wait_until(2000, |game| game.progress.level == 1 && game.level.lanterns_lit == 2);
    assert_golden!(test.frame(), "platformer/cave");

    test.play();
    assert!(matches!(test.game().screen, Screen::Ending { .. }));
    assert_golden!(test.frame(), "platformer/ending");
    Ok(())
}

#[test]
fn the_longer_the_press_the_higher_the_jump() -> Result<(), Error> {
    let mut heights = Vec::new();
    for held_ticks in [1, 8, 30] {
        let mut test = started(setup(&[]))?;
        let floor = feet(&test).y;
        test.hold(Key::Space, held_ticks);
        let mut top = feet(&test).y;
        test.wait_until(60, |game| {
            top = top.min(game.level.hero.body.position().y);
            is_on_floor(game)
        });
        heights.push(floor - top);
    }
    let tiles: Vec<_> = heights.iter().map(|height| height / 24).collect();
    assert_eq!(tiles, [1, 2, 3], "{heights:?}");
    Ok(())
}

#[test]
fn a_jump_works_just_after_running_off_an_edge() -> Result<(), Error> {
    for (ticks_late, jumps) in [(GRACE_TICKS, true), (GRACE_TICKS + 1, false)] {
        let mut test = started(setup(&[("level", "0"), ("lanterns lit", "2")]))?;
        test.press(Key::Right);
        test.wait_until(100, |game| !is_on_floor(game));
        test.wait(u64::from(ticks_late) - 1);
        test.tap(Key::Space);
        assert_eq!(has_jumped(&test), jumps, "{ticks_late}");
    }
    Ok(())
}

#[test]
fn a_press_just_before_landing_is_remembered() -> Result<(), Error> {
    let falling = || {
        let mut test = started(setup(&[]))?;
        let above = feet(&test) + Point::new(0, -80);
        test.game_mut().level.hero.body.set_position(above);
        Ok::<_, Error>(test)
    };
    let mut test = falling()?;
    let start = test.ticks();
    test.wait_until(60, is_on_floor);
    let first_tick_on_floor = test.ticks() - start + 1;
    for (ticks_early, jumps) in [(BUFFER_TICKS, true), (BUFFER_TICKS + 1, false)] {
        let mut test = falling()?;
        test.wait(first_tick_on_floor - u64::from(ticks_early) - 1);
        test.tap(Key::Space);
        test.wait(20);
        assert_eq!(has_jumped(&test), jumps, "{ticks_early}");
    }
    Ok(())
}

#[test]
fn a_beetle_is_beaten_from_above_and_hurts_from_the_side() -> Result<(), Error> {
    for (offset, hurt) in [((-6, -40), false), ((-30, 0), true)] {
        let mut test = started(setup(&[]))?;
        let level = &mut test.game_mut().level;
        let enemies = level.enemies.len();
        level.hero.body.set_position(level.enemies[0].body.position() + offset.into());
        test.wait(45);
        let level = &test.game().level;
        assert_eq!((level.phase != Phase::Playing, level.enemies.len() == enemies), (hurt, hurt));
    }
    Ok(())
}

#[test]
fn thorns_send_the_hero_back_to_the_last_lantern_and_so_does_continuing() -> Result<(), Error> {
    let mut test = started(setup(&[]))?;
    let level = &mut test.game_mut().level;
    let lantern = level.lanterns[0];
    for place in [level.sparks[0].feet, lantern] {
        test.game_mut().level.hero.body.set_position(place);
        test.wait(1);
    }
    drop_onto(&mut test, "thorns");
    test.wait_until(30, |game| matches!(game.level.phase, Phase::Dying(_)));
    test.wait_until(60, |game| game.level.phase == Phase::Playing);
    assert_eq!(feet(&test), lantern);

    let next_run = reopened(&test)?;
    assert_eq!(feet(&next_run), lantern);
    assert!(next_run.game().level.sparks[0].gathered && !next_run.game().level.sparks[1].gathered);
    Ok(())
}

#[test]
fn every_lantern_is_a_safe_place_to_wait() -> Result<(), Error> {
    for level in ["0", "1", "2"] {
        let mut test = started(setup(&[("level", level)]))?;
        for lantern in test.game().level.lanterns.clone() {
            test.game_mut().level.hero.body.set_position(lantern);
            for _ in 0..500 {
                test.wait(1);
                assert_eq!(test.game().level.phase, Phase::Playing, "{lantern:?} in level {level}");
            }
        }
    }
    Ok(())
}

#[test]
fn a_crusher_crushes() -> Result<(), Error> {
    let mut test = started(setup(&[("level", "1")]))?;
    let level = &mut test.game_mut().level;
    let crusher = level.machines.iter().find(|machine| machine.look == "crusher").unwrap();
    level.hero.body.set_position(crusher.feet() + Point::new(0, 60));
    test.wait_until(60, |game| matches!(game.level.phase, Phase::Dying(_)));
    Ok(())
}

#[test]
fn a_gamepad_moves_the_jump_to_the_talk_button_and_the_two_swap() -> Result<(), Error> {
    use PadButton::{Down, South, West};
    let mut test = Harness::with_setup(setup(&[]), Wick::new)?;
    for button in [Down, South, Down, Down, Down, Down, Down, Down, South, West] {
        test.tap(button);
        test.wait(1);
    }
    assert_golden!(test.frame(), "platformer/options");

    let mut next_run = reopened(&test)?;
    next_run.tap(South);
    assert!(!has_jumped(&next_run));
    next_run.tap(West);
    assert!(has_jumped(&next_run));
    Ok(())
}

#[test]
fn a_saved_game_that_was_edited_still_starts() -> Result<(), Error> {
    let beyond = started(setup(&[("level", "3"), ("music", "255"), ("binding Jump", "?")]))?;
    assert_eq!(beyond.game().progress.level, 0);
    let greedy = started(setup(&[("level", "2"), ("lanterns lit", "99"), ("sparks", "-1")]))?;
    assert_eq!(Some(&feet(&greedy)), greedy.game().level.lanterns.last());
    Ok(())
}

#[test]
fn the_monkey_finds_nothing_in_any_level() -> Result<(), Error> {
    for (seed, level) in (1..).zip(["0", "1", "2"]) {
        let start = setup(&[("level", level), ("lanterns lit", "1")]);
        let monkey = Monkey::new(seed).with_setup(start).with_ticks(4000).with_draw_period(101);
        Harness::monkey(&monkey, Wick::new, |game| {
            let (map, hero) = (&game.level.map, game.level.hero.body.bounds());
            assert!(map.obstacle_in(hero).is_none_or(|(_, collision)| collision == Collision::OneWay));
            assert!(hero.x >= 0 && hero.right() <= map.bounds().right());
        })?;
    }
    Ok(())
}
