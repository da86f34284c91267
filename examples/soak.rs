//! A million ticks of each example game under random input: `cargo test --release --test examples -- --ignored --nocapture`.

use crate::{dungeon::game as dungeon, easing::game as easing, effects::game as effects};
use crate::{runner::game as runner, walker::game as walker};
use celblit::prelude::*;
use celblit::{InputEvent, Runner};

/// Every key that an example hears, but Escape, which quits.
const KEYS: [Key; 13] = {
    use Key::*;
    [Left, Right, Up, Down, Space, Space, LeftShift, Enter, Backspace, F, P, Q, R]
};

/// A leak of one byte on each tick would be seven times this.
const MOST_GROWTH: i64 = 128 << 10;

/// It drives a `Runner`, as a `Harness` keeps a list of every sound that starts.
fn mash(runner: &mut Runner<impl Game>, rng: &mut Rng, ticks: u64) {
    for _ in 0..ticks {
        let key = (*rng.pick(&KEYS).unwrap()).into();
        match rng.range(0..400) {
            0..40 => runner.push(InputEvent::Down(key)),
            40..100 => runner.push(InputEvent::Up(key)),
            100..104 => {
                let text = rng.pick(&["a", "ß", "語 \"", "0123456789"]).unwrap();
                text.chars().for_each(|character| runner.push(InputEvent::Text(character)));
            }
            104..108 => runner.push(InputEvent::Mouse(Some(Point::new(rng.range(0..640), rng.range(0..360))))),
            108 => [false, true].into_iter().for_each(|focus| runner.push(InputEvent::Focus(focus))),
            _ => {}
        }
        runner.step().unwrap();
        if rng.chance(0.1) {
            runner.frame();
        }
    }
}

fn soak<G: Game>(name: &str, new_game: impl FnOnce(&mut Setup) -> Result<G, Error>) {
    let (mut runner, mut rng) = (Runner::new(Setup::default(), new_game).unwrap(), Rng::new(1));
    mash(&mut runner, &mut rng, 100_000);
    let growth = allocation_counter::measure(|| mash(&mut runner, &mut rng, 900_000)).bytes_current;
    println!("{name}: the heap grew by {growth} bytes from tick 100,000 to tick {}", runner.ticks());
    assert!(runner.is_running() && growth < MOST_GROWTH);
}

#[test]
#[ignore = "takes minutes"]
fn no_game_panics_or_leaks() {
    soak("walker", walker::Walker::new);
    soak("easing", easing::Gallery::new);
    soak("runner", runner::DuskRunner::new);
    soak("dungeon", dungeon::Dungeon::new);
    soak("effects", effects::Tour::new);
}
