//! A monkey plays each example for a minute.
//!
//! For an hour of each: `cargo test --release --test examples hour -- --ignored`.

use crate::{dialogue::game as dialogue, dungeon::game as dungeon, easing::game as easing, effects::game as effects};
use crate::{runner::game as runner, walker::game as walker};
use celblit::golden::Monkey;
use celblit::prelude::*;
use celblit::tools::Viewer;
use celblit::{Replay, TICKS_PER_SECOND};

const MINUTE: u64 = 60 * TICKS_PER_SECOND;

fn play_all(monkey: Monkey) -> Result<(), Error> {
    Harness::monkey(&monkey, dialogue::Gate::new, |_| {})?;
    Harness::monkey(&monkey, easing::Gallery::new, |_| {})?;
    Harness::monkey(&monkey, effects::Tour::new, |_| {})?;
    Harness::monkey(&monkey, walker::Walker::new, |game| {
        assert!(Rect::from(Size::SCREEN).contains(game.hero.reach().center()), "the fox has left the screen");
    })?;
    Harness::monkey(&monkey, runner::DuskRunner::new, |game| {
        assert!(game.screen != runner::Screen::GameOver || game.best >= game.run.score(), "a record was lost");
    })?;

    // The replay wins the game. Cut short, it leaves the monkey among the slimes, past a door that it would seldom find.
    let whole = std::fs::read_to_string("tests/replays/dungeon.replay")?;
    let is_early =
        |line: &&str| line.split(' ').next().and_then(|tick| tick.parse().ok()).is_none_or(|tick: u64| tick < 1300);
    let opening: Replay = whole.split_inclusive('\n').take_while(is_early).collect::<String>().parse()?;
    for setup in [Setup::default(), Setup::default().with_replay(opening)] {
        Harness::monkey(&monkey.clone().with_setup(setup), dungeon::Dungeon::new, |game| {
            let dungeon::Dungeon { level, .. } = game;
            assert!(level.hero.health <= dungeon::hero::HEARTS, "the knight has too many hearts");
            assert!(!level.map.overlaps_solid(level.hero.body()), "the knight is in a wall");
        })?;
    }

    for file in ["examples/dungeon/art/actors.json", "examples/dungeon/art/crypt.tmx"] {
        Harness::monkey(&monkey, |setup| Viewer::new(setup, file, &SheetOptions::default()), |_| {})?;
    }
    Ok(())
}

#[test]
fn a_minute_breaks_no_example() -> Result<(), Error> {
    play_all(Monkey::new(0).with_ticks(MINUTE).with_draw_period(240))
}

#[test]
#[ignore = "takes minutes"]
fn an_hour_breaks_no_example() -> Result<(), Error> {
    (1..=6).try_for_each(|seed| play_all(Monkey::new(seed).with_ticks(10 * MINUTE).with_draw_period(60)))
}
