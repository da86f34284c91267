//! The city can always be crossed, and the game lasts.

use super::{DuskRunner, Screen, play_well, running};
use crate::runner::game::city::{City, Kind, START};
use crate::runner::game::hero::{Controls, Hero, speed_at};
use celblit::prelude::*;

/// Where a hero who jumps at once from a point, and holds the key, comes down.
fn landing(sheet: &Sheet, city: &City, from: Point) -> Option<Point> {
    let mut hero = Hero::new(sheet, from);
    let mut controls = Controls { jump: true, rise: true, slide: false };
    while !hero.run(controls, city) {
        controls.jump = false;
        if hero.has_crashed() {
            return None;
        }
    }
    Some(hero.feet())
}

#[test]
fn every_gap_can_be_jumped_on_any_of_ten_ticks_with_time_to_spare() -> Result<(), Error> {
    let sheet = Sheet::load_grid("examples/runner/art/hero.png", Grid::cells(24, 24))?;
    for seed in 0..8 {
        let mut city = City::new(&mut Rng::new(seed));
        let mut roof = city.roof_at(START.x).unwrap();
        // The top speed comes after about 60 roofs.
        for _ in 0..100 {
            city.keep_around(roof.right());
            let next = city.buildings.iter().find(|(next, _)| next.x > roof.x).unwrap().0;
            assert!(next.x - roof.right() > 16, "seed {seed}: no real gap before {next}");
            let speed = speed_at(roof.right());
            for early in -2..8 {
                let from = Point::from((roof.right() as f32 - early as f32 * speed, roof.y));
                let down = landing(&sheet, &city, from).filter(|feet| city.roof_at(feet.x) == Some(next));
                let down = down.unwrap_or_else(|| panic!("seed {seed}: {next} is missed from {from:?}"));
                let hazards = city.things.iter().filter(|thing| matches!(thing.kind, Kind::FuseBox | Kind::Drone));
                let danger = hazards.map(|thing| thing.at.x).find(|x| *x > next.x).unwrap_or(next.right());
                assert!((danger - down.x) as f32 > 20.0 * speed, "seed {seed}: no time after {down:?}");
            }
            roof = next;
        }
    }
    Ok(())
}

#[test]
fn a_careful_player_never_falls() {
    for seed in 0..4 {
        let mut test = running(Setup::default().with_seed(seed));
        play_well(&mut test, 3 * 60 * 60);
        assert!(test.game().run.coins > 100);
    }
}

#[test]
fn standing_or_sliding_all_the_way_does_not_work() {
    for key in [Key::X, Key::Down] {
        let mut test = running(Setup::default());
        test.press(key);
        test.wait_until(300, |game| game.screen == Screen::Crashed);
    }
}

#[test]
fn a_jump_a_month_into_a_run_is_the_same_as_one_after_two_minutes() -> Result<(), Error> {
    let sheet = Sheet::load_grid("examples/runner/art/hero.png", Grid::cells(24, 24))?;
    let jump = |x: i32| {
        let mut city = City::new(&mut Rng::default());
        city.buildings[0].0.x = x;
        landing(&sheet, &city, Point::new(x, START.y)).map(|feet| feet.x - x)
    };
    // 35 ticks in the air at 4.5 pixels each, rounded.
    assert_eq!([jump(30_000), jump(700_000_001)], [Some(158); 2]);
    Ok(())
}

#[test]
fn a_run_allocates_nothing() {
    let mut test = running(Setup::default());
    let mut play = |rounds| {
        for _ in 0..rounds {
            play_well(&mut test, 100);
            while !test.game().run.hero.is_on_roof() {
                play_well(&mut test, 1);
            }
            test.frame();
        }
    };
    play(10);
    assert_eq!(allocation_counter::measure(|| play(20)).count_total, 0);
}

#[test]
fn random_keys_reach_every_screen_and_break_nothing() -> Result<(), Error> {
    let keys = [Key::Space, Key::Space, Key::Up, Key::Down, Key::Enter, Key::P, Key::R, Key::Q, Key::Backspace];
    let (mut test, mut rng, mut seen) = (Harness::new(DuskRunner::new)?, Rng::new(1), Vec::new());
    while test.ticks() < 20_000 {
        test.type_text(rng.pick(&["", "a", "ß", "ÿ", "語 \"", "0123456789"]).unwrap());
        test.hold(*rng.pick(&keys).unwrap(), rng.range(1..20));
        test.wait(rng.range(0..40));
        if rng.chance(0.1) {
            test.frame();
        }
        assert!(test.game().best_name.chars().count() <= 8);
        assert_eq!(test.saved().get("best").unwrap_or(0), test.game().best);
        if !seen.contains(&test.game().screen) {
            seen.push(test.game().screen);
        }
    }
    assert_eq!(seen.len(), 6, "{seen:?}");
    Ok(())
}

#[test]
#[ignore = "plays for ten hours of the game's time"]
fn ten_hours() {
    const TICKS: u64 = 10 * 60 * 60 * 60;
    let mut test = running(Setup::default());
    play_well(&mut test, 10_000);
    let before = test.game().run.hero.feet().x;
    play_well(&mut test, TICKS);
    assert_eq!(test.game().run.hero.feet().x - before, TICKS as i32 * 9 / 2);
}
