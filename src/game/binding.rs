//! Actions that a player can move to other buttons.

use super::{Button, Buttons, SavedData};

/// A named action and the buttons that do it. Wherever a button is asked about, `&binding` stands for any of its own.
///
/// ```
/// use celblit::{Binding, Key, PadButton, SavedData};
/// let mut saved = SavedData::default(); // In a game, `setup.saved()` and `tick.saved()`.
/// let mut jump = Binding::new("jump", (Key::Space, PadButton::South), &saved);
/// // In `update`: `if tick.input().pressed(&jump) { … }`
///
/// jump.rebind(Key::Z, &mut saved);
/// let next_run = Binding::new("jump", (Key::Space, PadButton::South), &saved);
/// assert_eq!(next_run.buttons(), [Key::Z.into(), PadButton::South.into()]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Binding {
    name: String,
    defaults: Vec<Button>,
    buttons: Vec<Button>,
}

impl Binding {
    /// The buttons that the player chose for this action in an earlier run, or else `defaults`.
    pub fn new(name: impl Into<String>, defaults: impl Buttons, saved: &SavedData) -> Self {
        let mut binding = Self { name: name.into(), defaults: defaults.each().collect(), buttons: Vec::new() };
        let chosen = saved.get::<String>(&binding.saved_name()).unwrap_or_default();
        binding.buttons = chosen.split_whitespace().filter_map(|name| name.parse().ok()).collect();
        if binding.buttons.is_empty() {
            binding.buttons.clone_from(&binding.defaults);
        }
        binding
    }

    /// The action's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The buttons that do it now.
    pub fn buttons(&self) -> &[Button] {
        &self.buttons
    }

    /// Moves the action to `button`, and keeps that in the saved data. A gamepad's button takes the place of the
    /// gamepad's, and any other that of the keys and the mouse, so a player never loses the other device.
    pub fn rebind(&mut self, button: impl Into<Button>, saved: &mut SavedData) {
        let button = button.into();
        let on_pad = |button: &Button| matches!(button, Button::Pad(_));
        self.buttons.retain(|old| on_pad(old) != on_pad(&button));
        self.buttons.insert(if on_pad(&button) { self.buttons.len() } else { 0 }, button);
        let names: Vec<String> = self.buttons.iter().map(Button::to_string).collect();
        saved.set(&self.saved_name(), names.join(" "));
    }

    /// Goes back to the defaults, in the saved data too.
    pub fn reset(&mut self, saved: &mut SavedData) {
        self.buttons.clone_from(&self.defaults);
        saved.remove(&self.saved_name());
    }

    fn saved_name(&self) -> String {
        format!("binding {}", self.name)
    }
}
