//! A million ticks of each example game under random input: `cargo test --release --test examples -- --ignored --nocapture`.

use crate::{dungeon::game as dungeon, easing::game as easing, effects::game as effects};
use crate::{runner::game as runner, walker::game as walker};
use celblit::InputEvent;
use celblit::prelude::*;

/// Every key that an example hears, but Escape, which quits.
const KEYS: [Key; 13] = {
    use Key::*;
    [Left, Right, Up, Down, Space, Space, LeftShift, Enter, Backspace, F, P, Q, R]
};

/// A leak of one byte on each tick would be seven times this.
const MOST_GROWTH: i64 = 128 << 10;

fn mash(test: &mut Harness<impl Game>, rng: &mut Rng, ticks: u64) {
    for _ in 0..ticks {
        let key = *rng.pick(&KEYS).unwrap();
        match rng.range(0..400) {
            0..40 => test.press(key),
            40..100 => test.release(key),
            100..104 => test.type_text(rng.pick(&["a", "ß", "語 \"", "0123456789"]).unwrap()),
            104..108 => test.move_mouse((rng.range(-9..650), rng.range(-9..370))),
            108 => [false, true].into_iter().for_each(|focus| test.push(InputEvent::Focus(focus))),
            _ => {}
        }
        test.wait(1);
        if rng.chance(0.1) {
            test.frame();
        }
    }
}

fn soak<G: Game>(name: &str, new_game: impl FnOnce(&mut Setup) -> Result<G, Error>) {
    let (mut test, mut rng) = (Harness::new(new_game).unwrap(), Rng::new(1));
    mash(&mut test, &mut rng, 100_000);
    let growth = allocation_counter::measure(|| mash(&mut test, &mut rng, 900_000)).bytes_current;
    println!("{name}: the heap grew by {growth} bytes from tick 100,000 to tick {}", test.ticks());
    assert!(test.is_running() && growth < MOST_GROWTH);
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
