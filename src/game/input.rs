//! Input as a window reports it, and as one tick sees it.

use super::button::{Button, Buttons, Key, PadButton};
use super::button_state::ButtonState;
use super::control::Control;
use super::pad::{Gamepad, Pad, PadEvent};
use crate::geometry::{Point, Vec2};
use std::fmt;

/// One change of input, for [`Runner::push`](crate::Runner::push).
///
/// ```
/// use celblit::{Game, InputEvent, Key, Runner};
/// /// Passes on a button of some other library's window.
/// fn pass_on_fire(runner: &mut Runner<impl Game>, is_down: bool) {
///     runner.push(if is_down { InputEvent::Down(Key::Space.into()) } else { InputEvent::Up(Key::Space.into()) });
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputEvent {
    /// A button went down. It is ignored if the button is down already.
    Down(Button),
    /// A button came up. It is ignored if the button is up already.
    Up(Button),
    /// A character was typed. Control characters are ignored: Enter and Backspace are keys.
    Text(char),
    /// The mouse moved to a pixel of the framebuffer, or left it.
    Mouse(Option<Point>),
    /// The wheel turned by so many notches, to the right and downwards.
    Wheel(Point),
    /// The window gained or lost the keyboard. Losing it releases every button.
    Focus(bool),
    /// The window was closed: the tick that takes this is the last.
    Close,
    /// A gamepad changed.
    Pad(Pad, PadEvent),
}

impl InputEvent {
    /// Whether this moves what `earlier` moved. Then no tick would see that one, if this follows it at once.
    pub(super) fn supersedes(self, earlier: Self) -> bool {
        use PadEvent::{LeftStick, RightStick};
        match (earlier, self) {
            (Self::Mouse(_), Self::Mouse(_)) => true,
            (Self::Pad(one, LeftStick(_)), Self::Pad(other, LeftStick(_)))
            | (Self::Pad(one, RightStick(_)), Self::Pad(other, RightStick(_))) => one == other,
            _ => false,
        }
    }

    /// The same change, with a gamepad's button given as an event of the first pad.
    fn with_pad_named(self) -> Self {
        match self {
            Self::Down(Button::Pad(button)) => Self::Pad(Pad::First, PadEvent::Down(button)),
            Self::Up(Button::Pad(button)) => Self::Pad(Pad::First, PadEvent::Up(button)),
            other => other,
        }
    }
}

/// The keyboard, the mouse and the gamepads during one tick.
///
/// No tap is lost or doubled, however short: each press shows on exactly one tick, and so does each release. Where a
/// method takes [`Buttons`], a list of them stands for any one.
///
/// ```
/// use celblit::{Input, Key, MouseButton, Vec2};
/// fn steer(input: &Input) -> Vec2 {
///     let running = input.held([Key::LeftShift, Key::RightShift]) || input.held(MouseButton::Right);
///     input.axis() * if running { 3.0 } else { 1.5 }
/// }
/// ```
#[derive(Clone)]
pub struct Input {
    buttons: [ButtonState; Button::DESK_COUNT],
    pads: [Gamepad; Pad::ALL.len()],
    typed: String,
    mouse: Option<Point>,
    wheel: Point,
    focused: bool,
    clicked: bool,
    closed: bool,
}

impl Input {
    pub(super) fn new() -> Self {
        Self {
            buttons: [ButtonState::default(); Button::DESK_COUNT],
            pads: Default::default(),
            typed: String::with_capacity(64),
            mouse: None,
            wheel: Point::ZERO,
            focused: true,
            clicked: false,
            closed: false,
        }
    }

    /// Whether the button is down. A tap shorter than a tick is held for that one tick.
    pub fn held(&self, button: impl Buttons) -> bool {
        self.any(button, ButtonState::held)
    }

    /// Whether the button went down on this tick.
    pub fn pressed(&self, button: impl Buttons) -> bool {
        self.any(button, ButtonState::pressed)
    }

    /// For menus: true on the press, again 18 ticks later, and then on every 4th while the button is held.
    pub fn repeated(&self, button: impl Buttons) -> bool {
        self.any(button, ButtonState::repeated)
    }

    /// Whether the button came up on this tick.
    pub fn released(&self, button: impl Buttons) -> bool {
        self.any(button, ButtonState::released)
    }

    /// Every button that went down on this tick, for "press any key" and for rebinding.
    pub fn presses(&self) -> impl Iterator<Item = Button> {
        Button::all().filter(|&button| self.is(button, ButtonState::pressed))
    }

    /// The direction of the arrows and WASD, and of any gamepad's directional pad and left stick: −1, 0 or 1 on each
    /// axis, not normalised. Down is positive.
    pub fn axis(&self) -> Vec2 {
        let left = ([Key::Left, Key::A], [PadButton::Left, PadButton::LeftStickLeft]);
        let right = ([Key::Right, Key::D], [PadButton::Right, PadButton::LeftStickRight]);
        let up = ([Key::Up, Key::W], [PadButton::Up, PadButton::LeftStickUp]);
        let down = ([Key::Down, Key::S], [PadButton::Down, PadButton::LeftStickDown]);
        Vec2::new(self.axis_of(left, right), self.axis_of(up, down))
    }

    /// One axis from any two buttons: −1, 1, or 0 for neither or both.
    pub fn axis_of(&self, negative: impl Buttons, positive: impl Buttons) -> f32 {
        f32::from(self.held(positive)) - f32::from(self.held(negative))
    }

    /// The characters typed on this tick, by the player's layout.
    pub fn typed(&self) -> &str {
        Control::Text.note_asked();
        &self.typed
    }

    /// The pixel of the framebuffer under the mouse; `None` when it is on the bars or outside the window.
    pub fn mouse(&self) -> Option<Point> {
        Control::Mouse.note_asked();
        self.mouse
    }

    /// The notches that the wheel turned on this tick, to the right and downwards.
    pub fn wheel(&self) -> Point {
        Control::Wheel.note_asked();
        self.wheel
    }

    /// One gamepad, for its sticks and triggers, or for a game of several players.
    pub fn pad(&self, pad: Pad) -> &Gamepad {
        Control::Pad(pad).note_asked();
        &self.pads[pad as usize]
    }

    /// Whether the window has the keyboard. Without a window, it has.
    pub fn focused(&self) -> bool {
        self.focused
    }

    pub(super) fn closed(&self) -> bool {
        self.closed
    }

    fn any(&self, buttons: impl Buttons, test: fn(ButtonState) -> bool) -> bool {
        buttons.each().any(|button| {
            Control::Button(button).note_asked();
            self.is(button, test)
        })
    }

    fn is(&self, button: Button, test: fn(ButtonState) -> bool) -> bool {
        match button {
            Button::Pad(button) => self.pads.iter().any(|pad| test(pad.state(button))),
            Button::Key(_) | Button::Mouse(_) => test(self.buttons[button.index()]),
        }
    }

    pub(super) fn begin_tick(&mut self) {
        self.buttons.iter_mut().for_each(ButtonState::begin_tick);
        self.pads.iter_mut().for_each(Gamepad::begin_tick);
        self.typed.clear();
        self.wheel = Point::ZERO;
        self.clicked = false;
    }

    /// Whether `event` would hide something that this tick already shows, and so belongs to the next.
    pub(super) fn must_wait(&self, event: InputEvent) -> bool {
        match event.with_pad_named() {
            InputEvent::Down(button) => self.buttons[button.index()].must_wait(true),
            InputEvent::Up(button) => self.buttons[button.index()].must_wait(false),
            InputEvent::Pad(pad, event) => self.pads[pad as usize].must_wait(event),
            InputEvent::Focus(false) => Button::all().any(|button| self.is(button, |state| state.must_wait(false))),
            // A click is seen where it happened.
            InputEvent::Mouse(position) => self.clicked && position != self.mouse,
            _ => false,
        }
    }

    /// Tells whether the event changed anything.
    pub(super) fn apply(&mut self, event: InputEvent) -> bool {
        match event.with_pad_named() {
            InputEvent::Down(button) => {
                let pressed = self.buttons[button.index()].set(true);
                self.clicked |= pressed && matches!(button, Button::Mouse(_));
                return pressed;
            }
            InputEvent::Up(button) => return self.buttons[button.index()].set(false),
            InputEvent::Pad(pad, event) => return self.pads[pad as usize].apply(event),
            InputEvent::Text(character) if !character.is_control() => self.typed.push(character),
            InputEvent::Mouse(position) if position != self.mouse => self.mouse = position,
            InputEvent::Wheel(by) if by != Point::ZERO => {
                self.wheel = Point::new(self.wheel.x.saturating_add(by.x), self.wheel.y.saturating_add(by.y));
            }
            InputEvent::Focus(focused) if focused != self.focused => {
                self.focused = focused;
                if !focused {
                    self.release_all();
                }
            }
            InputEvent::Close => self.closed = true,
            _ => return false,
        }
        true
    }

    fn release_all(&mut self) {
        for state in &mut self.buttons {
            state.set(false);
        }
        for pad in &mut self.pads {
            pad.rest();
        }
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let held: Vec<Button> = Button::all().filter(|&button| self.held(button)).collect();
        f.debug_struct("Input").field("held", &held).field("mouse", &self.mouse).finish_non_exhaustive()
    }
}
