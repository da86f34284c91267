//! Which controls a game asks about, so that a test's monkey knows what is worth pressing.
//!
//! A game reads its input through shared references, so the notes are kept beside it, for each thread.

use super::button::{Button, PadButton};
use super::pad::Pad;
use std::cell::Cell;

/// Something of [`Input`](super::Input) that a game can read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Control {
    Button(Button),
    /// One gamepad, as opposed to any.
    Pad(Pad),
    Mouse,
    Wheel,
    Text,
    LeftStick,
    RightStick,
    LeftTrigger,
    RightTrigger,
}

const OTHERS: [Control; 7] = {
    use Control::*;
    [Mouse, Wheel, Text, LeftStick, RightStick, LeftTrigger, RightTrigger]
};
const BUTTONS: usize = Button::DESK_COUNT + PadButton::ALL.len();
const COUNT: usize = BUTTONS + Pad::ALL.len() + OTHERS.len();

thread_local! {
    /// In the order of [`Control::all`].
    static ASKED: [Cell<bool>; COUNT] = const { [const { Cell::new(false) }; COUNT] };
}

impl Control {
    pub fn all() -> impl Iterator<Item = Self> {
        Button::all().map(Self::Button).chain(Pad::ALL.map(Self::Pad)).chain(OTHERS)
    }

    /// Those that have been asked about on this thread since the last call.
    pub fn take_asked() -> Vec<Self> {
        ASKED.with(|asked| {
            Self::all().zip(asked).filter_map(|(control, asked)| asked.take().then_some(control)).collect()
        })
    }

    pub(super) fn note_asked(self) {
        let index = match self {
            Self::Button(button) => button.index(),
            Self::Pad(pad) => BUTTONS + pad as usize,
            _ => BUTTONS + Pad::ALL.len() + OTHERS.iter().take_while(|&&other| other != self).count(),
        };
        ASKED.with(|asked| asked[index].set(true));
    }
}
