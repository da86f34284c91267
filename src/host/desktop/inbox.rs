//! The input that a window has gathered and not yet handed on.

use crate::game::{Button, InputEvent};
use crate::geometry::{Point, Size, Vec2};
use crate::host::Fit;
use crate::host::fit::Layout;

/// Turns what a system reports into [`InputEvent`]s, in order.
#[derive(Default)]
pub(super) struct Inbox {
    picture: Size,
    fit: Fit,
    events: Vec<InputEvent>,
    /// Every system reports a held key again and again, so the buttons that are down are remembered.
    down: Vec<Button>,
    layout: Layout,
    /// The pointer, in pixels of the window.
    pointer: Option<Point>,
    /// The pointer as it was last reported, in pixels of the picture.
    mouse: Option<Point>,
    /// Touchpads turn the wheel by parts of a notch, which add up here.
    wheel: Vec2,
    /// A window with no window manager may never gain the focus, and gets keys all the same. So this starts false
    /// without an event, and only changes are reported.
    focused: bool,
    /// Windows and macOS send text as UTF-16, one unit at a time.
    high_surrogate: Option<u16>,
    closed: bool,
}

impl Inbox {
    /// The pointer is reported in pixels of a picture of this size, fitted to the window in this way.
    pub fn new(picture: Size, fit: Fit) -> Self {
        Self { picture, fit, ..Self::default() }
    }

    pub fn drain(&mut self) -> impl Iterator<Item = InputEvent> {
        self.events.drain(..)
    }

    pub fn layout(&self) -> Layout {
        self.layout
    }

    pub fn resize(&mut self, window: Size) {
        self.layout = Layout::new(self.picture, window, self.fit);
        self.set_pointer(self.pointer);
    }

    pub fn set_pointer(&mut self, pointer: Option<Point>) {
        self.pointer = pointer;
        let mouse = pointer.and_then(|at| self.layout.to_picture(at));
        if std::mem::replace(&mut self.mouse, mouse) != mouse {
            // A mouse may report a thousand places a second, and only the last before a click or a tick matters.
            self.events.pop_if(|last| matches!(last, InputEvent::Mouse(_)));
            self.events.push(InputEvent::Mouse(mouse));
        }
    }

    pub fn set_button(&mut self, button: impl Into<Button>, down: bool) {
        let button = button.into();
        match (self.down.contains(&button), down) {
            (false, true) => {
                self.down.push(button);
                self.events.push(InputEvent::Down(button));
            }
            (true, false) => {
                self.down.retain(|&other| other != button);
                self.events.push(InputEvent::Up(button));
            }
            _ => {}
        }
    }

    /// Takes a Unicode code point, or one half of a UTF-16 pair.
    pub fn add_text(&mut self, code: u32) {
        let character = match (self.high_surrogate.take(), code) {
            (_, 0xd800..0xdc00) => return self.high_surrogate = Some(code as u16),
            (Some(high), 0xdc00..0xe000) => char::decode_utf16([high, code as u16]).next().and_then(Result::ok),
            // macOS types its arrows and function keys as these private-use characters.
            (_, 0xf700..0xf900) => None,
            _ => char::from_u32(code),
        };
        self.events.extend(character.map(InputEvent::Text));
    }

    /// Takes notches to the right and downwards.
    pub fn turn_wheel(&mut self, notches: Vec2) {
        self.wheel += notches;
        let whole = Point::new(self.wheel.x as i32, self.wheel.y as i32);
        if whole != Point::ZERO {
            self.wheel -= whole.into();
            self.events.push(InputEvent::Wheel(whole));
        }
    }

    pub fn set_focus(&mut self, focused: bool) {
        if std::mem::replace(&mut self.focused, focused) != focused {
            if !focused {
                // Their releases go to another window, and the game takes this event as releasing them.
                self.down.clear();
            }
            self.events.push(InputEvent::Focus(focused));
        }
    }

    pub fn close(&mut self) {
        if !std::mem::replace(&mut self.closed, true) {
            self.events.push(InputEvent::Close);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Key, MouseButton};
    use InputEvent::{Down, Focus, Mouse, Text, Up, Wheel};

    fn drained(inbox: &mut Inbox) -> Vec<InputEvent> {
        inbox.drain().collect()
    }

    #[test]
    fn the_systems_repeats_are_dropped_until_focus_is_lost() {
        let (mut inbox, one) = (Inbox::default(), Button::from(Key::Digit1));
        inbox.set_focus(true);
        [true, true, false, true, true].into_iter().for_each(|down| inbox.set_button(one, down));
        inbox.set_focus(false);
        inbox.set_button(one, true);
        assert_eq!(drained(&mut inbox), [Focus(true), Down(one), Up(one), Down(one), Focus(false), Down(one)]);
    }

    #[test]
    fn surrogates_are_joined_and_function_keys_are_not_text() {
        let mut inbox = Inbox::default();
        [0xe9, 0xd83c, 0xdfae, 0xf702, 0xdfae, 0x1f3ae].into_iter().for_each(|code| inbox.add_text(code));
        assert_eq!(drained(&mut inbox), [Text('é'), Text('🎮'), Text('🎮')]);
    }

    #[test]
    fn moves_merge_but_a_click_keeps_its_place() {
        let mut inbox = Inbox::new(Size::SCREEN, Fit::Whole);
        inbox.resize(Size::new(1280, 720));
        [(2, 2), (10, 20)].into_iter().for_each(|at| inbox.set_pointer(Some(at.into())));
        inbox.set_button(MouseButton::Left, true);
        inbox.set_pointer(Some(Point::new(30, 40)));
        inbox.resize(Size::SCREEN);
        let at = |x, y| Mouse(Some(Point::new(x, y)));
        assert_eq!(drained(&mut inbox), [at(5, 10), Down(MouseButton::Left.into()), at(30, 40)]);
    }

    #[test]
    fn parts_of_a_notch_add_up() {
        let mut inbox = Inbox::default();
        (0..3).for_each(|_| inbox.turn_wheel(Vec2::new(-0.75, 0.5)));
        assert_eq!(drained(&mut inbox), [Wheel(Point::new(-1, 1)), Wheel(Point::new(-1, 0))]);
    }
}
