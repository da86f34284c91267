//! The game that the browser tests play. It does a little of everything that a host has to carry.

use celblit::prelude::*;
use celblit::{Fit, PadButton, Sound, StateChecksum};

#[derive(Clone)]
struct Probe {
    tick: u64,
    at: Vec2,
    /// How often Space has been pressed, in this run and those before.
    presses: u32,
    color: Color,
    noise: Sound,
    panic_on: Option<u64>,
}

impl Game for Probe {
    fn update(&mut self, tick: &mut Tick) {
        self.tick = tick.number();
        assert!(Some(self.tick) != self.panic_on, "<i>as asked</i>");
        let input = tick.input();
        self.at = input.mouse().map_or(self.at, Vec2::from) + input.axis();
        if input.pressed(Key::Space) {
            self.presses += 1;
            tick.saved().set("presses", self.presses);
            tick.play(&self.noise);
        }
        if input.pressed(Key::Escape) {
            tick.quit();
        }
        tick.set_title(format_args!("tick {} presses {}", self.tick, self.presses));
    }

    fn draw(&self, screen: &mut Framebuffer) {
        // Any scale but a whole one shows in a checkerboard.
        screen.clear(Color::WHITE);
        (0..45).for_each(|y| (y % 2..80).step_by(2).for_each(|x| screen.set_pixel((x, y), self.color)));
        screen.fill_rect((self.at.x, self.at.y, 4, 4), Color::hex(0xff0000));
    }

    fn close(&mut self, tick: &mut Tick) {
        tick.saved().set("closed", "é\0\n");
    }

    fn checksum_state(&self, state: &mut StateChecksum) {
        state.add(self.at);
        state.add(self.presses);
    }

    fn clone_to_rewind(&self) -> Option<Self> {
        Some(self.clone())
    }
}

fn main() -> Result<(), Error> {
    let mut config = Config::new("Probe")
        .with_title("</title><b>Probe</b>")
        .with_icon(Image::new((16, 16), Color::WHITE))
        .with_random_seed()
        .with_screenshot_key(Key::F12)
        .with_on_screen_pad(&[("<b>A</b>", Key::Space.into()), ("B", PadButton::East.into())])
        .with_args();
    let panic_on = config.option("panic-on", "TICK", "Panic on this tick, or with 0 before the game is made");
    assert!(panic_on != Some(0), "too early");
    let exits = config.switch("exit", "Print the error of --load and exit, in place of returning it");
    if let Some(path) = config.option::<String>("load", "FILE", "Load this picture first") {
        match Image::load(path) {
            Err(error) if exits => {
                eprintln!("{error}");
                std::process::exit(1);
            }
            outcome => drop(outcome?),
        }
    }
    if let Some(path) = config.option::<String>("load-from-art", "FILE", "Load this picture by its absolute path") {
        Image::load_from(&Assets::folder(concat!(env!("CARGO_MANIFEST_DIR"), "/art")), path)?;
    }
    celblit::embed!("art").read("hero.png")?;
    if config.switch("fill", "Fill the page") {
        config = config.with_fit(Fit::Fill);
    }
    celblit::run(config, |setup| {
        setup.set_size((80, 45));
        let mut rng = Rng::new(1);
        let samples: Vec<i16> = (0..40_000).map(|_| rng.next_u32() as i16 / 4).collect();
        Ok(Probe {
            tick: 0,
            at: Vec2::ZERO,
            presses: setup.saved().get("presses").unwrap_or(0),
            color: Color::hex(setup.rng().next_u32() >> 8),
            noise: Sound::from_samples(44_100, 2, samples)?.pan(0.25),
            panic_on,
        })
    })
}
