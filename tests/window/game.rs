//! The game under test. It tells what it sees on standard output, so that tests can wait for it.

use celblit::prelude::*;
use celblit::{Fit, Image, Rng};

/// The game's flags, as the test harness would refuse them on the command line.
pub const FLAGS_VARIABLE: &str = "CELBLIT_TEST_FLAGS";
pub const START: Point = Point::new(300, 160);
/// The ticks for which specks fall, once B has been pressed.
pub const SPECK_TICKS: u32 = 90;

struct Hero {
    at: Point,
    best: u32,
    mouse: Option<Point>,
    focused: bool,
    speck_ticks: u32,
    hangs_on_closing: bool,
}

impl Game for Hero {
    fn update(&mut self, tick: &mut Tick) {
        let input = tick.input();
        self.at += input.axis().snap();
        input.presses().for_each(|button| println!("pressed {button}"));
        input.typed().chars().for_each(|character| println!("typed {character}"));
        if input.released(MouseButton::Left) {
            println!("released at {:?}", input.mouse().map(|at| (at.x, at.y)));
        }
        if input.released(Key::Right) {
            println!("stopped at {}", self.at.x);
        }
        if std::mem::replace(&mut self.mouse, input.mouse()) != self.mouse {
            println!("mouse {:?}", self.mouse.map(|at| (at.x, at.y)));
        }
        if std::mem::replace(&mut self.focused, input.focused()) != self.focused {
            println!("focused {}", self.focused);
        }
        if input.wheel() != Point::ZERO {
            println!("wheel {} {}", input.wheel().x, input.wheel().y);
        }
        if input.pressed(Key::Space) {
            self.best += 1;
            tick.saved().set("best", self.best);
            self.at.y = tick.rng().range(0..300);
        }
        if input.pressed(Key::B) || (1..SPECK_TICKS).contains(&self.speck_ticks) {
            self.speck_ticks += 1;
        }
        if input.pressed(Key::G) {
            tick.toggle_fullscreen();
        }
        if input.pressed(Key::T) {
            tick.set_title("Höhle\n☃ 2");
        }
        if input.pressed(Key::Escape) {
            tick.quit();
        }
    }

    fn draw(&self, screen: &mut Framebuffer) {
        paint(screen, self.at);
        paint_specks(screen, self.speck_ticks);
        screen.fill_rect((0, 0, self.best * 8, 8), Color::WHITE);
    }

    fn close(&mut self, tick: &mut Tick) {
        if self.hangs_on_closing {
            println!("hanging");
            std::thread::sleep(std::time::Duration::MAX);
        }
        if !tick.input().pressed(Key::Escape) {
            tick.saved().set("best", 77);
        }
    }
}

/// Every edge and every channel shows, so a picture that is shifted, cut or swapped cannot pass.
pub fn paint(screen: &mut Framebuffer, hero: Point) {
    screen.clear(Color::hex(0x203a5c));
    (0..640).step_by(9).for_each(|x| screen.fill_rect((x, 0, 1, 360), Color::rgb(200, x as u8, 20)));
    (2..360).step_by(21).for_each(|y| screen.fill_rect((0, y, 640, 1), Color::rgb(y as u8, 220, 90)));
    screen.fill_rect((hero.x, hero.y, 16, 24), Color::hex(0xff4488));
}

/// Three more small rectangles on each tick. They stay, and so does the lack of one that was never sent.
pub fn paint_specks(screen: &mut Framebuffer, ticks: u32) {
    let mut rng = Rng::new(7);
    for _ in 0..3 * ticks {
        let rect = (rng.range(-8..640), rng.range(-8..360), rng.range(1..20), rng.range(1..20));
        screen.fill_rect(rect, Color::hex(rng.next_u32() >> 8));
    }
}

#[test]
#[ignore = "the other tests run this as their game"]
fn main() {
    let Ok(flags) = std::env::var(FLAGS_VARIABLE) else { return };
    let mut config = Config::new("Test Hero")
        .with_random_seed()
        .with_screenshot_key(Key::F12)
        .with_args_from(flags.split_whitespace());
    if config.switch("fall-back", "Do not fail for want of a display") {
        config = config.with_headless_fallback();
    }
    if config.switch("fill", "Fill the window") {
        config = config.with_fit(Fit::Fill);
    }
    if config.switch("dressed", "Have an icon, and keys for full screen") {
        let icon = Image::from_pixels((2, 1), vec![Color::hex(0xff8001), Color::rgba(1, 2, 3, 4)]).unwrap();
        config = config.with_icon(icon).with_fullscreen_keys();
    }
    if config.switch("borderless", "Have no title bar") {
        config = config.with_border(false);
    }
    let hangs_on_closing = config.switch("hang", "Never finish closing");
    let outcome = celblit::run(config, |setup| {
        let best = setup.saved().get("best").unwrap_or(0);
        println!("\nbest {best}\ninput method {}", std::env::var("XMODIFIERS").unwrap_or_default());
        Ok(Hero { at: START, best, mouse: None, focused: true, speck_ticks: 0, hangs_on_closing })
    });
    if let Err(error) = outcome {
        println!("\nfailed: {error}");
        std::process::exit(1);
    }
}
