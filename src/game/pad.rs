//! Gamepads, as a host reports them and as one tick sees them.

use super::button::{Button, Buttons, PadButton};
use super::button_state::ButtonState;
use super::control::Control;
use crate::geometry::{Point, Vec2};
use std::fmt;

// Replays hold what the devices reported, so a change to any of these numbers would change how they play.

/// A stick within this many thousandths of its centre is at rest. Worn sticks lean by nearly as much.
const DEAD_ZONE: f64 = 200.0;
/// A stick is fully tilted from here on, as few reach their whole range in every direction.
const FULL_TILT: f64 = 950.0;
/// A trigger is at rest up to this many thousandths.
const TRIGGER_DEAD_ZONE: u16 = 50;
/// A stick's direction or a trigger goes down as a button here. On a diagonal, each half of a full tilt is 0.7.
const PRESS_AT: f32 = 0.4;
/// It comes up only below this, so that a shaking thumb does not press it again and again.
const RELEASE_AT: f32 = 0.3;

/// One of the four places for a gamepad. A pad takes the first that is free, and keeps it until it is unplugged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Pad {
    First,
    Second,
    Third,
    Fourth,
}

impl Pad {
    /// All four, in order.
    pub const ALL: [Self; 4] = [Self::First, Self::Second, Self::Third, Self::Fourth];
}

/// One change of a gamepad, for [`InputEvent::Pad`](crate::InputEvent::Pad). Positions are in thousandths of the
/// device's range, before any dead zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PadEvent {
    /// It was plugged in. A press or a movement implies this.
    Plugged,
    /// It was unplugged, which releases its buttons and puts its sticks at rest.
    Unplugged,
    /// A button went down.
    Down(PadButton),
    /// A button came up.
    Up(PadButton),
    /// The left stick moved: from −1000 to 1000 on each axis, to the right and downwards.
    LeftStick(Point),
    /// The right stick moved.
    RightStick(Point),
    /// The left trigger moved: from 0 to 1000.
    LeftTrigger(u16),
    /// The right trigger moved.
    RightTrigger(u16),
}

/// One gamepad during one tick, from [`Input::pad`](crate::Input::pad).
///
/// A game for one player need not choose a pad: [`Input::pressed`](crate::Input::pressed) and its like hear all four.
/// The methods here hear this pad alone, and pass over any key in the list that they are given.
///
/// ```
/// use celblit::{Input, Pad, PadButton, Vec2};
/// fn steer(input: &Input, ships: &mut [Vec2; 4]) {
///     for (ship, pad) in ships.iter_mut().zip(Pad::ALL.map(|pad| input.pad(pad))) {
///         *ship += pad.left_stick() * (2.0 + 2.0 * pad.right_trigger() - pad.left_trigger());
///     }
/// }
///
/// /// A shot is charged while its button is held, and leaves where the right stick points.
/// fn shot(input: &Input, player: Pad) -> Option<Vec2> {
///     let pad = input.pad(player);
///     (pad.is_plugged() && pad.released(PadButton::RightShoulder)).then(|| pad.right_stick())
/// }
/// ```
#[derive(Clone, Default)]
pub struct Gamepad {
    plugged: bool,
    buttons: [ButtonState; PadButton::ALL.len()],
    left_stick: Vec2,
    right_stick: Vec2,
    left_trigger: f32,
    right_trigger: f32,
}

impl Gamepad {
    /// Whether a pad is in this place. An empty place reads as a pad at rest.
    pub fn is_plugged(&self) -> bool {
        self.plugged
    }

    /// As [`Input::held`](crate::Input::held).
    pub fn held(&self, button: impl Buttons) -> bool {
        self.any(button, ButtonState::held)
    }

    /// As [`Input::pressed`](crate::Input::pressed).
    pub fn pressed(&self, button: impl Buttons) -> bool {
        self.any(button, ButtonState::pressed)
    }

    /// As [`Input::repeated`](crate::Input::repeated).
    pub fn repeated(&self, button: impl Buttons) -> bool {
        self.any(button, ButtonState::repeated)
    }

    /// As [`Input::released`](crate::Input::released).
    pub fn released(&self, button: impl Buttons) -> bool {
        self.any(button, ButtonState::released)
    }

    /// The left stick, to the right and downwards. It is exactly zero within a round dead zone, and its length grows
    /// from there to 1 in every direction.
    pub fn left_stick(&self) -> Vec2 {
        Control::LeftStick.note_asked();
        self.left_stick
    }

    /// The right stick, as [`Gamepad::left_stick`].
    pub fn right_stick(&self) -> Vec2 {
        Control::RightStick.note_asked();
        self.right_stick
    }

    /// How far the left trigger is pulled, from 0 to 1.
    pub fn left_trigger(&self) -> f32 {
        Control::LeftTrigger.note_asked();
        self.left_trigger
    }

    /// How far the right trigger is pulled, from 0 to 1.
    pub fn right_trigger(&self) -> f32 {
        Control::RightTrigger.note_asked();
        self.right_trigger
    }

    fn any(&self, buttons: impl Buttons, test: fn(ButtonState) -> bool) -> bool {
        buttons.each().any(|button| {
            Control::Button(button).note_asked();
            matches!(button, Button::Pad(button) if test(self.state(button)))
        })
    }

    pub(super) fn state(&self, button: PadButton) -> ButtonState {
        self.buttons[button as usize]
    }

    pub(super) fn begin_tick(&mut self) {
        self.buttons.iter_mut().for_each(ButtonState::begin_tick);
    }

    pub(super) fn must_wait(&self, event: PadEvent) -> bool {
        let waits = |button| self.moves(event, button).is_some_and(|down| self.state(button).must_wait(down));
        PadButton::ALL.iter().copied().any(waits)
    }

    /// Tells whether the event changed anything.
    pub(super) fn apply(&mut self, event: PadEvent) -> bool {
        fn set<T: PartialEq + Copy>(place: &mut T, value: T) -> bool {
            std::mem::replace(place, value) != value
        }
        let mut changed = match event {
            PadEvent::Plugged => return set(&mut self.plugged, true),
            PadEvent::Unplugged => return self.rest() | set(&mut self.plugged, false),
            PadEvent::Down(_) | PadEvent::Up(_) => false,
            PadEvent::LeftStick(position) => set(&mut self.left_stick, tilt(position)),
            PadEvent::RightStick(position) => set(&mut self.right_stick, tilt(position)),
            PadEvent::LeftTrigger(position) => set(&mut self.left_trigger, pull(position)),
            PadEvent::RightTrigger(position) => set(&mut self.right_trigger, pull(position)),
        };
        for &button in PadButton::ALL {
            changed |= self.moves(event, button).is_some_and(|down| self.buttons[button as usize].set(down));
        }
        self.plugged |= changed;
        changed
    }

    /// Lets go of everything, and tells whether anything was held.
    pub(super) fn rest(&mut self) -> bool {
        let released = self.buttons.iter_mut().fold(false, |any, state| any | state.set(false));
        let moved =
            [self.left_stick, self.right_stick] != [Vec2::ZERO; 2] || self.left_trigger + self.right_trigger > 0.0;
        *self = Self { plugged: self.plugged, buttons: self.buttons, ..Self::default() };
        released || moved
    }

    /// Whether `event` leaves `button` down or up, if it bears on that button at all.
    fn moves(&self, event: PadEvent, button: PadButton) -> Option<bool> {
        use PadButton as B;
        let amount = match (event, button) {
            (PadEvent::Unplugged, _) => return Some(false),
            (PadEvent::Down(moved), _) if moved == button => return Some(true),
            (PadEvent::Up(moved), _) if moved == button => return Some(false),
            (PadEvent::LeftTrigger(at), B::LeftTrigger) | (PadEvent::RightTrigger(at), B::RightTrigger) => pull(at),
            (PadEvent::LeftStick(at), B::LeftStickLeft) | (PadEvent::RightStick(at), B::RightStickLeft) => -tilt(at).x,
            (PadEvent::LeftStick(at), B::LeftStickRight) | (PadEvent::RightStick(at), B::RightStickRight) => tilt(at).x,
            (PadEvent::LeftStick(at), B::LeftStickUp) | (PadEvent::RightStick(at), B::RightStickUp) => -tilt(at).y,
            (PadEvent::LeftStick(at), B::LeftStickDown) | (PadEvent::RightStick(at), B::RightStickDown) => tilt(at).y,
            _ => return None,
        };
        Some(amount >= if self.state(button).is_down() { RELEASE_AT } else { PRESS_AT })
    }
}

impl fmt::Debug for Gamepad {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let held: Vec<_> = PadButton::ALL.iter().filter(|&&button| self.held(button)).collect();
        f.debug_struct("Gamepad").field("plugged", &self.plugged).field("held", &held).finish_non_exhaustive()
    }
}

/// A stick's position after its dead zone. IEEE 754 fixes the result of each operation here, the square root too.
fn tilt(position: Point) -> Vec2 {
    let [x, y] = [position.x, position.y].map(f64::from);
    let distance = (x * x + y * y).sqrt();
    if distance <= DEAD_ZONE {
        return Vec2::ZERO;
    }
    let length = ((distance - DEAD_ZONE) / (FULL_TILT - DEAD_ZONE)).min(1.0);
    Vec2::new((x / distance * length) as f32, (y / distance * length) as f32)
}

fn pull(position: u16) -> f32 {
    f32::from(position.min(1000).saturating_sub(TRIGGER_DEAD_ZONE)) / f32::from(1000 - TRIGGER_DEAD_ZONE)
}
