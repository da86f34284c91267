//! From the keys and axes of a Linux input device to the places on a standard pad.

use crate::game::{PadButton, PadEvent};
use crate::geometry::Point;
use evdev::{AbsoluteAxisCode as Axis, KeyCode};
use std::ops::RangeInclusive;

/// The ends of every axis here.
const FULL: i32 = 1000;
/// The makers, by their USB numbers, whose pads report the letters of an Xbox pad: Microsoft and Valve.
const XBOX_VENDORS: [u16; 2] = [0x045e, 0x28de];

/// What a device says of itself.
pub(super) struct Description {
    /// The bus, the vendor, the product and the version.
    pub id: [u16; 4],
    /// Whether the kernel's driver for Xbox pads runs it, as it does those of many other makers.
    pub is_xpad: bool,
    /// Both lists are in order of their codes.
    pub keys: Vec<KeyCode>,
    pub axes: Vec<(Axis, RangeInclusive<i32>)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Input {
    Key(KeyCode),
    Axis(Axis),
}

/// A stretch of an axis, from the end that counts as at rest to the one that counts as pressed. A key goes from 0 to
/// `FULL`.
pub(super) type Stretch = [i32; 2];
pub(super) const WHOLE: Stretch = [-FULL, FULL];
pub(super) const POSITIVE: Stretch = [0, FULL];
pub(super) const NEGATIVE: Stretch = [0, -FULL];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Analog {
    LeftX,
    LeftY,
    RightX,
    RightY,
    LeftTrigger,
    RightTrigger,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Output {
    Button(PadButton),
    Analog(Analog, Stretch),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Rule {
    pub input: Input,
    pub stretch: Stretch,
    pub output: Output,
}

impl Description {
    /// The kernel's standard layout, from its `gamepad.rst`, with the ways in which common pads depart from it.
    pub fn standard_rules(&self) -> Vec<Rule> {
        use {KeyCode as K, PadButton as B};
        let has = |wanted| self.axes.iter().any(|&(axis, _)| axis == wanted);
        let first = |choices: &[Axis]| choices.iter().copied().find(|&axis| has(axis));
        let is_joystick = !self.keys.contains(&K::BTN_SOUTH);
        // The code for an Xbox pad's X, which is on the left, is also the code for north.
        let is_lettered = self.is_xpad || XBOX_VENDORS.contains(&self.id[1]);
        let [north, west] = if is_lettered { [K::BTN_WEST, K::BTN_NORTH] } else { [K::BTN_NORTH, K::BTN_WEST] };
        // The last column is the order of the cheap USB pads that call themselves joysticks.
        let buttons = [
            (B::South, K::BTN_SOUTH, Some(K::BTN_THUMB2)),
            (B::East, K::BTN_EAST, Some(K::BTN_THUMB)),
            (B::West, west, Some(K::BTN_TOP)),
            (B::North, north, Some(K::BTN_TRIGGER)),
            (B::LeftShoulder, K::BTN_TL, Some(K::BTN_TOP2)),
            (B::RightShoulder, K::BTN_TR, Some(K::BTN_PINKIE)),
            (B::Select, K::BTN_SELECT, Some(K::BTN_BASE3)),
            (B::Start, K::BTN_START, Some(K::BTN_BASE4)),
            (B::LeftStick, K::BTN_THUMBL, Some(K::BTN_BASE5)),
            (B::RightStick, K::BTN_THUMBR, Some(K::BTN_BASE6)),
            (B::Home, K::BTN_MODE, None),
            (B::Left, K::BTN_DPAD_LEFT, None),
            (B::Right, K::BTN_DPAD_RIGHT, None),
            (B::Up, K::BTN_DPAD_UP, None),
            (B::Down, K::BTN_DPAD_DOWN, None),
        ];
        let mut rules = Vec::new();
        let mut add = |input, stretch, output| rules.push(Rule { input, stretch, output });
        for (button, standard, of_joystick) in buttons {
            add(Input::Key(of_joystick.filter(|_| is_joystick).unwrap_or(standard)), POSITIVE, Output::Button(button));
        }
        for (hat, [less, more]) in [(Axis::ABS_HAT0X, [B::Left, B::Right]), (Axis::ABS_HAT0Y, [B::Up, B::Down])] {
            add(Input::Axis(hat), NEGATIVE, Output::Button(less));
            add(Input::Axis(hat), POSITIVE, Output::Button(more));
        }
        // Pads that follow Android have their right stick where others have their triggers.
        let right = if has(Axis::ABS_RX) { [Axis::ABS_RX, Axis::ABS_RY] } else { [Axis::ABS_Z, Axis::ABS_RZ] };
        let has_right_stick = has(Axis::ABS_RX) || has(Axis::ABS_BRAKE) || self.keys.contains(&K::BTN_THUMBR);
        let sticks = [
            (Axis::ABS_X, Analog::LeftX),
            (Axis::ABS_Y, Analog::LeftY),
            (right[0], Analog::RightX),
            (right[1], Analog::RightY),
        ];
        for (axis, analog) in sticks.into_iter().take(if has_right_stick { 4 } else { 2 }) {
            add(Input::Axis(axis), WHOLE, Output::Analog(analog, WHOLE));
        }
        let triggers = [
            (Analog::LeftTrigger, [Axis::ABS_HAT2Y, Axis::ABS_BRAKE, Axis::ABS_Z], [K::BTN_TL2, K::BTN_BASE]),
            (Analog::RightTrigger, [Axis::ABS_HAT2X, Axis::ABS_GAS, Axis::ABS_RZ], [K::BTN_TR2, K::BTN_BASE2]),
        ];
        for (trigger, axes, keys) in triggers {
            let output = Output::Analog(trigger, POSITIVE);
            match first(&axes).filter(|axis| !(is_joystick || has_right_stick && right.contains(axis))) {
                Some(axis) => add(Input::Axis(axis), WHOLE, output),
                None => add(Input::Key(keys[usize::from(is_joystick)]), POSITIVE, output),
            }
        }
        rules
    }
}

/// A device's rules, and where they have left the pad.
pub(super) struct Mapping {
    /// Each with how far along its stretch it is, from 0 to twice `FULL`, once its input has been heard.
    rules: Vec<(Rule, Option<i32>)>,
    ranges: Vec<(Axis, RangeInclusive<i32>)>,
    reported: [PadEvent; 4],
}

impl Mapping {
    pub fn new(rules: Vec<Rule>, device: &Description) -> Self {
        let rules = rules.into_iter().map(|rule| (rule, None)).collect();
        Self { rules, ranges: device.axes.clone(), reported: positions([0; 6]) }
    }

    /// Buttons are reported at once, so that no tap is lost.
    pub fn hear(&mut self, input: Input, value: i32, report: &mut dyn FnMut(PadEvent)) {
        let value = self.scaled(input, value);
        for (rule, along) in self.rules.iter_mut().filter(|(rule, _)| rule.input == input) {
            let [rest, pressed] = rule.stretch;
            let now = ((value - rest) * 2 * FULL / (pressed - rest)).clamp(0, 2 * FULL);
            let was_down = along.replace(now).is_some_and(|before| before > FULL);
            match rule.output {
                Output::Button(button) if now > FULL && !was_down => report(PadEvent::Down(button)),
                Output::Button(button) if now <= FULL && was_down => report(PadEvent::Up(button)),
                _ => {}
            }
        }
    }

    /// Sticks and triggers are reported once a turn, as a device may move them a thousand times a second.
    pub fn report_positions(&mut self, report: &mut dyn FnMut(PadEvent)) {
        let mut sums = [0; 6];
        for &(rule, along) in &self.rules {
            if let (Output::Analog(analog, [rest, pressed]), Some(along)) = (rule.output, along) {
                sums[analog as usize] += rest + (pressed - rest) * along / (2 * FULL);
            }
        }
        for (reported, now) in self.reported.iter_mut().zip(positions(sums)) {
            if std::mem::replace(reported, now) != now {
                report(now);
            }
        }
    }

    /// A device's value, from `-FULL` to `FULL` over its own range.
    fn scaled(&self, input: Input, value: i32) -> i32 {
        let Input::Axis(axis) = input else { return FULL * value.min(1) };
        let range = self.ranges.iter().find(|(other, range)| *other == axis && range.start() < range.end());
        range.map_or(0, |(_, range)| {
            let [least, most, value] = [*range.start(), *range.end(), value].map(i64::from);
            ((2 * value.clamp(least, most) - least - most) * i64::from(FULL) / (most - least)) as i32
        })
    }
}

/// The values are in the order of [`Analog`].
fn positions(values: [i32; 6]) -> [PadEvent; 4] {
    let [left_x, left_y, right_x, right_y, left, right] = values.map(|value| value.clamp(-FULL, FULL));
    [
        PadEvent::LeftStick(Point::new(left_x, left_y)),
        PadEvent::RightStick(Point::new(right_x, right_y)),
        PadEvent::LeftTrigger(left.max(0) as u16),
        PadEvent::RightTrigger(right.max(0) as u16),
    ]
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    pub fn device(vendor: u16, keys: &[KeyCode], axes: &[Axis]) -> Description {
        let range = |axis: Axis| if (0x10..0x18).contains(&axis.0) { -1..=1 } else { 0..=200 };
        let axes = axes.iter().map(|&axis| (axis, range(axis))).collect();
        Description { id: [3, vendor, 0x028e, 0x0114], is_xpad: false, keys: keys.into(), axes }
    }

    pub fn heard(rules: Vec<Rule>, device: &Description, moves: &[(Input, i32)]) -> Vec<PadEvent> {
        let mut events = Vec::new();
        let mut mapping = Mapping::new(rules, device);
        moves.iter().for_each(|&(input, value)| mapping.hear(input, value, &mut |event| events.push(event)));
        mapping.report_positions(&mut |event| events.push(event));
        events
    }

    fn standard(device: &Description, moves: &[(Input, i32)]) -> Vec<PadEvent> {
        heard(device.standard_rules(), device, moves)
    }

    #[test]
    fn the_code_for_north_is_the_left_button_of_an_xbox_pad() {
        let pressed =
            |vendor| standard(&device(vendor, &[KeyCode::BTN_SOUTH], &[]), &[(Input::Key(KeyCode(0x133)), 1)]);
        assert_eq!([0x054c, 0x045e].map(pressed), [PadButton::North, PadButton::West].map(|b| [PadEvent::Down(b)]));
    }

    #[test]
    fn a_hat_that_jumps_across_releases_one_side_and_presses_the_other() {
        let moves = [-1, 1, 0].map(|value| (Input::Axis(Axis::ABS_HAT0X), value));
        let events = standard(&device(1, &[KeyCode::BTN_SOUTH], &[Axis::ABS_HAT0X]), &moves);
        let [left, right] = [PadButton::Left, PadButton::Right];
        assert_eq!(events, [PadEvent::Down(left), PadEvent::Up(left), PadEvent::Down(right), PadEvent::Up(right)]);
    }

    #[test]
    fn the_z_axis_is_a_trigger_or_a_stick_by_what_else_there_is() {
        let moved =
            |axes: &[Axis]| standard(&device(1, &[KeyCode::BTN_SOUTH], axes), &[(Input::Axis(Axis::ABS_Z), 50)]);
        assert_eq!(moved(&[Axis::ABS_Z, Axis::ABS_RX]), [PadEvent::LeftTrigger(250)]);
        assert_eq!(moved(&[Axis::ABS_Z, Axis::ABS_BRAKE]), [PadEvent::RightStick(Point::new(-500, 0))]);
    }

    #[test]
    fn a_cheap_pad_has_its_buttons_and_triggers_of_two_states() {
        let moves = [KeyCode::BTN_THUMB2, KeyCode::BTN_BASE2].map(|key| (Input::Key(key), 1));
        let events = standard(&device(0x0079, &[KeyCode::BTN_TRIGGER], &[Axis::ABS_Z]), &moves);
        assert_eq!(events, [PadEvent::Down(PadButton::South), PadEvent::RightTrigger(1000)]);
    }
}
