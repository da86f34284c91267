//! The mappings of `SDL_GAMECONTROLLERCONFIG`, by which Steam, handhelds and players tell games the layout of a pad.
//!
//! Each line is a device's GUID, a name, and then fields such as `a:b0`, `dpup:h0.1`, `lefty:a1~` and `-leftx:-a3`.

use super::mapping::{Analog, Description, Input, NEGATIVE, Output, POSITIVE, Rule, Stretch, WHOLE};
use crate::game::PadButton;
use evdev::{AbsoluteAxisCode as Axis, KeyCode};
use std::ops::RangeInclusive;

const HATS: RangeInclusive<u16> = Axis::ABS_HAT0X.0..=Axis::ABS_HAT3Y.0;

/// The rules of the last line for this device. As in SDL, one for another version of it will do, and a field that
/// makes no sense is passed over.
pub(super) fn rules(lines: &str, device: &Description) -> Option<Vec<Rule>> {
    let for_linux = |line: &&str| !line.contains("platform:") || line.contains("platform:Linux");
    let find = |words: usize| {
        lines
            .lines()
            .map(str::trim)
            .filter(for_linux)
            .rfind(|line| id_of(line).is_some_and(|id| id[..words] == device.id[..words]))
    };
    Some(find(4).or_else(|| find(3))?.split(',').skip(2).filter_map(|field| rule(field.trim(), device)).collect())
}

/// A GUID is eight little-endian words, and every other one is part of the kernel's id.
fn id_of(line: &str) -> Option<[u16; 4]> {
    let word = |index: usize| Some(u16::from_str_radix(line.get(8 * index..8 * index + 4)?, 16).ok()?.swap_bytes());
    Some([word(0)?, word(1)?, word(2)?, word(3)?])
}

fn rule(field: &str, device: &Description) -> Option<Rule> {
    let (name, source) = field.split_once(':')?;
    let (input, stretch) = input(source, device)?;
    Some(Rule { input, stretch, output: output(name)? })
}

/// Splits off the sign that names half of an axis.
fn half(word: &str) -> (Option<Stretch>, &str) {
    match word.split_at_checked(1) {
        Some(("+", rest)) => (Some(POSITIVE), rest),
        Some(("-", rest)) => (Some(NEGATIVE), rest),
        _ => (None, word),
    }
}

/// SDL numbers a device's buttons, axes and hats each from 0, in order of their codes.
fn input(source: &str, device: &Description) -> Option<(Input, Stretch)> {
    let (half, source) = half(source);
    let mut axes = device.axes.iter().map(|&(axis, _)| axis);
    match source.split_at_checked(1)? {
        ("b", number) => {
            // A joystick's own buttons come before any that it shares with a keyboard or a mouse.
            let keys = |own| device.keys.iter().filter(move |key| (key.0 >= KeyCode::BTN_TRIGGER.0) == own);
            Some((Input::Key(*keys(true).chain(keys(false)).nth(number.parse().ok()?)?), POSITIVE))
        }
        ("a", number) => {
            let axis = axes.filter(|axis| !HATS.contains(&axis.0)).nth(number.trim_end_matches('~').parse().ok()?)?;
            let [rest, pressed] = half.unwrap_or(WHOLE);
            Some((Input::Axis(axis), if number.ends_with('~') { [pressed, rest] } else { [rest, pressed] }))
        }
        ("h", hat) => {
            let (number, direction) = hat.split_once('.')?;
            let mut hats = axes.by_ref().filter(|axis| HATS.contains(&axis.0) && axis.0 % 2 == 0);
            let x = hats.nth(number.parse().ok()?)?;
            let y = Axis(x.0 + 1);
            let (axis, stretch) = match direction {
                "1" => (y, NEGATIVE),
                "2" => (x, POSITIVE),
                "4" => (y, POSITIVE),
                "8" => (x, NEGATIVE),
                _ => return None,
            };
            Some((Input::Axis(axis), stretch))
        }
        _ => None,
    }
}

fn output(name: &str) -> Option<Output> {
    let (half, name) = half(name);
    let stick = |analog| Output::Analog(analog, half.unwrap_or(WHOLE));
    Some(match name {
        "a" => Output::Button(PadButton::South),
        "b" => Output::Button(PadButton::East),
        "x" => Output::Button(PadButton::West),
        "y" => Output::Button(PadButton::North),
        "dpleft" => Output::Button(PadButton::Left),
        "dpright" => Output::Button(PadButton::Right),
        "dpup" => Output::Button(PadButton::Up),
        "dpdown" => Output::Button(PadButton::Down),
        "leftshoulder" => Output::Button(PadButton::LeftShoulder),
        "rightshoulder" => Output::Button(PadButton::RightShoulder),
        "back" => Output::Button(PadButton::Select),
        "start" => Output::Button(PadButton::Start),
        "guide" => Output::Button(PadButton::Home),
        "leftstick" => Output::Button(PadButton::LeftStick),
        "rightstick" => Output::Button(PadButton::RightStick),
        "leftx" => stick(Analog::LeftX),
        "lefty" => stick(Analog::LeftY),
        "rightx" => stick(Analog::RightX),
        "righty" => stick(Analog::RightY),
        "lefttrigger" => Output::Analog(Analog::LeftTrigger, POSITIVE),
        "righttrigger" => Output::Analog(Analog::RightTrigger, POSITIVE),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::PadEvent;
    use crate::geometry::Point;
    use crate::host::pads::mapping::tests::{device, heard};

    #[test]
    fn every_form_of_field_reaches_its_place() {
        let keys = [KeyCode::KEY_BACK, KeyCode::BTN_SOUTH, KeyCode::BTN_EAST];
        let pad = device(0x045e, &keys, &[Axis::ABS_X, Axis::ABS_RZ, Axis::ABS_HAT0X, Axis::ABS_HAT0Y, Axis::ABS_MISC]);
        let lines = "# a comment, é\r\n\
            0300aaaa5e0400008e02000001000000,Ours,a:b1,back:b2,dpup:h0.1,lefty:a0~,righttrigger:+a1,-rightx:b0,x:a2,y:b9,?,\r\n\
            030000005e0400008e02000014010000,On Windows,a:b0,platform:Windows,\r\n\
            030000005e0400008f02000014010000,Another,a:b0,";
        let [back, south, east] = keys.map(|key| (Input::Key(key), 1));
        let axes = [(Axis::ABS_HAT0Y, -1), (Axis::ABS_X, 150), (Axis::ABS_RZ, 125), (Axis::ABS_MISC, 200)];
        let moves = [[east, back, south].as_slice(), &axes.map(|(axis, value)| (Input::Axis(axis), value))].concat();
        let buttons = [PadButton::South, PadButton::Select, PadButton::Up, PadButton::West].map(PadEvent::Down);
        let sticks = [PadEvent::LeftStick(Point::new(0, -500)), PadEvent::RightStick(Point::new(-1000, 0))];
        let expected = [buttons.as_slice(), &sticks, &[PadEvent::RightTrigger(250)]].concat();
        assert_eq!(heard(rules(lines, &pad).unwrap(), &pad, &moves), expected);
        assert_eq!(rules(lines, &device(0x054c, &keys, &[])), None);
    }
}
