//! What runs inside the virtual machine of `.ci/cross guest`: a game that prints its input, and virtual gamepads.
//!
//! `guest pad VENDOR` makes a pad that lives until its standard input ends, and sends it each line of `TYPE CODE VALUE`.
//! With any other arguments this is the game, and they are its flags.

use celblit::prelude::*;
use celblit::{Pad, PadButton};
use evdev::uinput::VirtualDevice;
use evdev::{AbsInfo, AbsoluteAxisCode, AttributeSet, BusType, InputEvent, InputId, KeyCode, UinputAbsSetup};

/// Stands still unless a direction is held, so that the screen can be compared with a replay's last picture.
#[derive(Default)]
struct Probe {
    at: Vec2,
    said: [String; 5],
}

impl Game for Probe {
    fn update(&mut self, tick: &mut Tick) {
        let input = tick.input();
        if tick.number() == 2 {
            println!("ready");
        }
        self.at += input.axis();
        input.presses().for_each(|button| println!("pressed {button}"));
        input.typed().chars().for_each(|character| println!("typed {character}"));
        if input.wheel() != Point::ZERO {
            println!("wheel {}", input.wheel().y);
        }
        for pad in Pad::ALL.into_iter().filter(|&pad| input.pad(pad).released(PadButton::South)) {
            println!("released {pad:?}");
        }
        let pads = Pad::ALL.map(|pad| {
            let (stick, trigger) = (input.pad(pad).left_stick(), input.pad(pad).right_trigger());
            format!("{pad:?} {} {:.2} {:.2} {trigger:.2}", input.pad(pad).is_plugged(), stick.x, stick.y)
        });
        let desk = format!("focused {} mouse {:?}", input.focused(), input.mouse().map(|at| (at.x, at.y)));
        for (said, now) in self.said.iter_mut().zip(pads.into_iter().chain([desk])) {
            if *said != now {
                println!("{now}");
                *said = now;
            }
        }
        assert!(!input.pressed(Key::P), "the probe was asked to panic");
        if input.pressed(Key::B) {
            let square = (0..48_000).map(|sample| if sample % 100 < 50 { 8000 } else { -8000 });
            tick.play(&celblit::Sound::from_samples(48_000, 1, square.collect::<Vec<i16>>()).unwrap());
        }
        if input.pressed(Key::X) {
            std::process::exit(7);
        }
        if input.pressed(Key::Escape) {
            tick.quit();
        }
    }

    fn draw(&self, screen: &mut Framebuffer) {
        for stripe in 0..40_u8 {
            screen.fill_rect((8 * i32::from(stripe), 0, 8, 180), Color::rgb(6 * stripe, 90, 250 - 3 * stripe));
        }
        screen.draw_text(Text::new("Top left").scale(2), (4, 4));
        screen.fill_rect((100.0 + self.at.x % 100.0, 90.0 + self.at.y % 50.0, 21, 13), Color::hex(0xffd37a));
    }
}

/// A pad as the kernel's standard has it.
fn be_a_pad(vendor: u16) -> std::io::Result<()> {
    let keys: AttributeSet<KeyCode> = (KeyCode::BTN_SOUTH.0..=KeyCode::BTN_THUMBR.0).map(KeyCode).collect();
    let id = InputId::new(BusType::BUS_USB, vendor, 1, 1);
    let mut builder = VirtualDevice::builder()?.name("A virtual pad").input_id(id).with_keys(&keys)?;
    let [stick, trigger, hat] = [(-32768, 32767), (0, 255), (-1, 1)];
    for (axis, (least, most)) in
        [(0, stick), (1, stick), (2, trigger), (3, stick), (4, stick), (5, trigger), (16, hat), (17, hat)]
    {
        builder = builder
            .with_absolute_axis(&UinputAbsSetup::new(AbsoluteAxisCode(axis), AbsInfo::new(0, least, most, 0, 0, 0)))?;
    }
    let mut device = builder.build()?;
    for line in std::io::stdin().lines() {
        let numbers: Vec<i32> = line?.split_whitespace().map(|word| word.parse().unwrap()).collect();
        device.emit(&[InputEvent::new(numbers[0] as u16, numbers[1] as u16, numbers[2])])?;
    }
    Ok(())
}

fn main() -> Result<(), Error> {
    if let [_, mode, vendor] = &std::env::args().collect::<Vec<_>>()[..]
        && mode == "pad"
    {
        return Ok(be_a_pad(u16::from_str_radix(vendor, 16).unwrap())?);
    }
    celblit::run(Config::new("Probe").with_args().with_cursor(false), |setup| {
        setup.set_size((320, 180));
        Ok(Probe::default())
    })
}
