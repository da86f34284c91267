//! Everything that can be pressed, and the names that replays know it by.

use super::Binding;
use crate::error::{Error, Result};
use std::fmt;
use std::str::FromStr;

macro_rules! keys {
    ($($key:ident)*) => {
        /// A place on the keyboard, named for what a US keyboard has there. For text, read
        /// [`Input::typed`](crate::Input::typed) instead.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Key {
            $(#[doc = concat!("The ", stringify!($key), " key.")] $key,)*
        }

        impl Key {
            const ALL: &[Self] = &[$(Self::$key),*];

            fn name(self) -> &'static str {
                [$(stringify!($key)),*][self as usize]
            }
        }
    };
}

keys! {
    Left Right Up Down Space Enter Escape Tab Backspace Delete Insert Home End PageUp PageDown
    A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
    Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
    LeftShift RightShift LeftCtrl RightCtrl LeftAlt RightAlt LeftSuper RightSuper
    Apostrophe Backquote Backslash Comma Equal LeftBracket Minus Period RightBracket Semicolon Slash
    CapsLock NumLock ScrollLock Pause Menu
    Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9
    NumpadPeriod NumpadSlash NumpadAsterisk NumpadMinus NumpadPlus NumpadEnter
}

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MouseButton {
    /// The main button.
    Left,
    /// The wheel, pressed.
    Middle,
    /// The second button.
    Right,
}

impl MouseButton {
    const ALL: [Self; 3] = [Self::Left, Self::Middle, Self::Right];
}

macro_rules! pad_buttons {
    ($($button:ident: $doc:literal,)*) => {
        /// A button of a gamepad, by its place on a standard one. The triggers and the sticks' directions count as
        /// buttons too, so they can be bound and can move through menus.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum PadButton {
            $(#[doc = $doc] $button,)*
        }

        impl PadButton {
            pub(crate) const ALL: &[Self] = &[$(Self::$button),*];

            fn name(self) -> &'static str {
                [$(concat!("Pad", stringify!($button))),*][self as usize]
            }
        }
    };
}

pad_buttons! {
    South: "The lowest of the four face buttons: A on an Xbox pad, the cross on a PlayStation's.",
    East: "The right face button.",
    West: "The left face button.",
    North: "The top face button.",
    Left: "Left on the directional pad.",
    Right: "Right on the directional pad.",
    Up: "Up on the directional pad.",
    Down: "Down on the directional pad.",
    LeftShoulder: "The button above the left trigger.",
    RightShoulder: "The button above the right trigger.",
    LeftTrigger: "The left trigger, pulled.",
    RightTrigger: "The right trigger, pulled.",
    Select: "The small button left of the middle: Select, Back, Share or minus.",
    Start: "The small button right of the middle: Start, Menu, Options or plus.",
    Home: "The button in the middle, which some systems keep for themselves.",
    LeftStick: "The left stick, pressed in.",
    RightStick: "The right stick, pressed in.",
    LeftStickLeft: "The left stick, tilted left.",
    LeftStickRight: "The left stick, tilted right.",
    LeftStickUp: "The left stick, tilted up.",
    LeftStickDown: "The left stick, tilted down.",
    RightStickLeft: "The right stick, tilted left.",
    RightStickRight: "The right stick, tilted right.",
    RightStickUp: "The right stick, tilted up.",
    RightStickDown: "The right stick, tilted down.",
}

/// Anything that goes down and up. A [`Key`], a [`MouseButton`] or a [`PadButton`] converts into one.
///
/// It prints and parses by its name in replays, so bindings can be kept in [`SavedData`](crate::SavedData).
///
/// ```
/// use celblit::{Button, Key, MouseButton};
/// assert_eq!("space".parse(), Ok(Button::Key(Key::Space)));
/// assert_eq!(Button::from(MouseButton::Left).to_string(), "MouseLeft");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Button {
    /// A key of the keyboard.
    Key(Key),
    /// A button of the mouse.
    Mouse(MouseButton),
    /// A button of any gamepad. In an [`InputEvent`](crate::InputEvent) it is the first pad's.
    Pad(PadButton),
}

impl Button {
    /// How many keys and buttons of the mouse there are. They come before the gamepad's in [`Button::all`].
    pub(crate) const DESK_COUNT: usize = Key::ALL.len() + MouseButton::ALL.len();

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let keys = Key::ALL.iter().copied().map(Self::Key);
        keys.chain(MouseButton::ALL.map(Self::Mouse)).chain(PadButton::ALL.iter().copied().map(Self::Pad))
    }

    /// Its place in [`Button::all`].
    pub(crate) fn index(self) -> usize {
        match self {
            Self::Key(key) => key as usize,
            Self::Mouse(button) => Key::ALL.len() + button as usize,
            Self::Pad(button) => Self::DESK_COUNT + button as usize,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Key(key) => key.name(),
            Self::Mouse(button) => ["MouseLeft", "MouseMiddle", "MouseRight"][button as usize],
            Self::Pad(button) => button.name(),
        }
    }
}

impl From<Key> for Button {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<MouseButton> for Button {
    fn from(button: MouseButton) -> Self {
        Self::Mouse(button)
    }
}

impl From<PadButton> for Button {
    fn from(button: PadButton) -> Self {
        Self::Pad(button)
    }
}

impl fmt::Display for Button {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Button {
    type Err = Error;

    /// Reads a name in any case.
    fn from_str(name: &str) -> Result<Self> {
        Self::all().find(|button| button.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            Error::invalid(format!("{name:?} is not a key or a button")).with_cure(
                "use a name of celblit::Key, such as Left, Space, A or Digit1, or one like MouseLeft or PadSouth",
            )
        })
    }
}

/// A [`Key`], a [`MouseButton`], a [`PadButton`] or a [`Button`]; or several, which stand for any one. Several are an
/// array or a slice of one kind, a tuple of two or three of any kinds, or a reference to a [`Binding`].
///
/// ```
/// use celblit::{Input, Key, PadButton};
/// const JUMP: [Key; 2] = [Key::Space, Key::Up];
/// fn jumps(input: &Input) -> bool {
///     input.pressed((JUMP, PadButton::South))
/// }
/// ```
pub trait Buttons: sealed::Buttons {}

mod sealed {
    pub trait Buttons {
        fn each(self) -> impl Iterator<Item = super::Button>;
    }
}

impl<B: Into<Button>> Buttons for B {}
impl<B: Into<Button>> sealed::Buttons for B {
    fn each(self) -> impl Iterator<Item = Button> {
        std::iter::once(self.into())
    }
}

impl<B: Into<Button>, const N: usize> Buttons for [B; N] {}
impl<B: Into<Button>, const N: usize> sealed::Buttons for [B; N] {
    fn each(self) -> impl Iterator<Item = Button> {
        self.into_iter().map(B::into)
    }
}

impl<B: Into<Button> + Copy> Buttons for &[B] {}
impl<B: Into<Button> + Copy> sealed::Buttons for &[B] {
    fn each(self) -> impl Iterator<Item = Button> {
        self.iter().copied().map(B::into)
    }
}

impl<A: Buttons, B: Buttons> Buttons for (A, B) {}
impl<A: Buttons, B: Buttons> sealed::Buttons for (A, B) {
    fn each(self) -> impl Iterator<Item = Button> {
        self.0.each().chain(self.1.each())
    }
}

impl<A: Buttons, B: Buttons, C: Buttons> Buttons for (A, B, C) {}
impl<A: Buttons, B: Buttons, C: Buttons> sealed::Buttons for (A, B, C) {
    fn each(self) -> impl Iterator<Item = Button> {
        ((self.0, self.1), self.2).each()
    }
}

impl Buttons for &Binding {}
impl sealed::Buttons for &Binding {
    fn each(self) -> impl Iterator<Item = Button> {
        self.buttons().each()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_button_has_its_own_index_and_name() {
        for (index, button) in Button::all().enumerate() {
            assert_eq!((button.index(), button.to_string().to_uppercase().parse()), (index, Ok(button)));
        }
        assert_eq!(Button::all().count(), Button::DESK_COUNT + PadButton::ALL.len());
    }
}
