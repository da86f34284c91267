//! The buttons. Those of the game can be changed; those of the menus cannot, so a player is never locked out.

use super::hero::Intent;
use celblit::prelude::*;
use celblit::{Binding, Button, PadButton as Pad, SavedData};

pub const CONFIRM: ([Key; 2], Pad) = ([Key::Enter, Key::Space], Pad::South);
pub const BACK: (Key, Pad) = (Key::Escape, Pad::East);
pub const PAUSE: (Key, Pad) = (Key::Escape, Pad::Start);
pub const UP: ([Key; 2], [Pad; 2]) = ([Key::Up, Key::W], [Pad::Up, Pad::LeftStickUp]);
pub const DOWN: ([Key; 2], [Pad; 2]) = ([Key::Down, Key::S], [Pad::Down, Pad::LeftStickDown]);
pub const LEFT: ([Key; 2], [Pad; 2]) = ([Key::Left, Key::A], [Pad::Left, Pad::LeftStickLeft]);
pub const RIGHT: ([Key; 2], [Pad; 2]) = ([Key::Right, Key::D], [Pad::Right, Pad::LeftStickRight]);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Left,
    Right,
    Jump,
    Drop,
    Talk,
}

/// A binding for each [`Action`], in the same order.
#[derive(Clone)]
pub struct Controls([Binding; 5]);

impl Controls {
    pub fn load(saved: &SavedData) -> Self {
        Self([
            Binding::new("Left", LEFT, saved),
            Binding::new("Right", RIGHT, saved),
            Binding::new("Jump", ([Key::Space, Key::Z], Pad::South), saved),
            // Not the stick, which a running thumb often tilts a little downwards.
            Binding::new("Drop", ([Key::Down, Key::S], Pad::Down), saved),
            Binding::new("Talk", ([Key::Up, Key::W], Pad::West), saved),
        ])
    }

    pub fn binding(&self, action: Action) -> &Binding {
        &self.0[action as usize]
    }

    pub fn intent(&self, input: &Input) -> Intent {
        Intent {
            run: input.axis_of(self.binding(Action::Left), self.binding(Action::Right)),
            jump_pressed: input.pressed(self.binding(Action::Jump)),
            jump_held: input.held(self.binding(Action::Jump)),
            drop: input.pressed(self.binding(Action::Drop)),
            talk: input.pressed(self.binding(Action::Talk)),
        }
    }

    /// An action that had the button already gets the one that this action gives up.
    pub fn rebind(&mut self, action: Action, button: Button, saved: &mut SavedData) {
        let given_up = self.first_button(action, is_on_pad(button));
        for binding in &mut self.0 {
            if let Some(given_up) = given_up.filter(|_| binding.buttons().contains(&button)) {
                binding.rebind(given_up, saved);
            }
        }
        self.0[action as usize].rebind(button, saved);
    }

    pub fn reset(&mut self, saved: &mut SavedData) {
        self.0.iter_mut().for_each(|binding| binding.reset(saved));
    }

    /// The action's first key and its first button of the gamepad, such as `Space / PadSouth`.
    pub fn label(&self, action: Action) -> String {
        let buttons = [false, true].into_iter().filter_map(|on_pad| self.first_button(action, on_pad));
        buttons.map(|button| button.to_string()).collect::<Vec<_>>().join(" / ")
    }

    fn first_button(&self, action: Action, on_pad: bool) -> Option<Button> {
        self.binding(action).buttons().iter().copied().find(|&button| is_on_pad(button) == on_pad)
    }
}

fn is_on_pad(button: Button) -> bool {
    matches!(button, Button::Pad(_))
}
