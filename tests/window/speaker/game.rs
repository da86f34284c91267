//! A game that loops a second of noise, and says how far it has got.

use crate::game::FLAGS_VARIABLE;
use celblit::Sound;
use celblit::prelude::*;
use std::time::SystemTime;

/// A second in which no two stretches are alike.
pub fn noise() -> Vec<[i16; 2]> {
    let mut rng = Rng::new(1);
    (0..48_000).map(|_| [rng.range(-9000..9000), rng.range(-9000..9000)]).collect()
}

pub fn micros_now() -> u128 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap().as_micros()
}

#[derive(Clone, Copy)]
enum Plays {
    Nothing,
    Noise,
    /// One loud tick in every 20, whose time it prints.
    Clicks,
}

impl Game for Plays {
    fn update(&mut self, tick: &mut Tick) {
        match self {
            Self::Noise if tick.number() == 1 => {
                tick.play(&Sound::from_samples(48_000, 2, noise().concat()).unwrap().looping());
            }
            Self::Clicks if tick.number().is_multiple_of(20) => {
                tick.play(&Sound::from_samples(48_000, 1, [20_000; 800]).unwrap());
                println!("click {}", micros_now());
            }
            _ => {}
        }
        if tick.number().is_multiple_of(30) {
            println!("tick {}.", tick.number());
        }
    }

    fn draw(&self, _: &mut Framebuffer) {}
}

#[test]
#[ignore = "the speaker's tests run this as their game"]
fn main() {
    let Ok(flags) = std::env::var(FLAGS_VARIABLE) else { return };
    let mut config = Config::new("Noise").with_scale(1).with_args_from(flags.split_whitespace());
    let plays = match (config.switch("silent", "Play nothing"), config.switch("clicks", "Play clicks")) {
        (true, _) => Plays::Nothing,
        (_, true) => Plays::Clicks,
        _ => Plays::Noise,
    };
    println!();
    celblit::run(config, |_| Ok(plays)).unwrap();
}
