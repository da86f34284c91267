//! The dearest frame of each level, in copies of the screen: `cargo bench --bench platformer`.

mod game;

use celblit::PadButton;
use celblit::prelude::*;
use game::{Screen, Wick, art};
use std::hint::black_box;
use std::time::{Duration, Instant};

const REPLAY: &str = "tests/replays/platformer.replay";
const PLAYS: usize = 60;

/// The least of a few runs leaves out whatever else the machine was doing.
fn least_time(mut run: impl FnMut()) -> Duration {
    let time = |_| {
        let start = Instant::now();
        run();
        start.elapsed()
    };
    (0..4).map(time).min().unwrap_or_default()
}

fn main() -> Result<(), Error> {
    let mut whole = Harness::replay_with_assets(REPLAY, art::files(), Wick::new)?;
    whole.play();
    let (mut screen, mut copy) = (Framebuffer::opaque(Size::SCREEN), whole.frame().pixels().to_vec());
    let (mut frames, mut copy_time) = (vec![(0, Duration::MAX); whole.ticks() as usize], Duration::MAX);
    // A disturbance can outlast the runs of one frame, and would then pass for the dearest. So the game is played many
    // times, and those frames are timed again that are near the dearest of their level so far.
    for _ in 0..PLAYS {
        let mut test = Harness::replay_with_assets(REPLAY, art::files(), Wick::new)?;
        let mut dearest = [Duration::ZERO; art::LEVELS.len()];
        frames.iter().for_each(|&(level, time)| dearest[level] = time.max(dearest[level]));
        for (level, time) in &mut frames {
            test.wait(1);
            if *time >= dearest[*level] / 10 * 9 {
                *level = test.game().progress.level;
                *time = least_time(|| test.game().draw(&mut screen)).min(*time);
                copy_time = least_time(|| black_box(&mut copy).copy_from_slice(screen.pixels())).min(copy_time);
            }
        }
    }
    println!("a copy of the screen: {copy_time:.1?}");
    for (index, name) in art::LEVELS.into_iter().enumerate() {
        let times = (1..).zip(&frames).filter(|(_, frame)| frame.0 == index).map(|(tick, frame)| (frame.1, tick));
        let (time, tick) = times.max().unwrap_or_default();
        println!("{name:14} {time:>8.1?} on tick {tick:4}: {:.1} copies", time.div_duration_f64(copy_time));
    }

    // The replay opens no menu, so the largest is opened over the cave's brightest place.
    let mut test = Harness::replay_with_assets(REPLAY, art::files(), Wick::new)?;
    test.wait_until(whole.ticks(), |game| game.progress.level == 1 && game.level.lanterns_lit == 1);
    let setup = Setup::default().with_assets(art::files()).with_saved(test.saved().clone());
    let mut test = Harness::with_setup(setup, Wick::new)?;
    for button in [PadButton::South, PadButton::Start, PadButton::Down, PadButton::South] {
        test.tap(button);
    }
    assert!(matches!(test.game().screen, Screen::Options(..)));
    let time = (0..4000).map(|_| least_time(|| test.game().draw(&mut screen))).min().unwrap_or_default();
    println!("options in the cave: {time:.1?}: {:.1} copies", time.div_duration_f64(copy_time));
    Ok(())
}
