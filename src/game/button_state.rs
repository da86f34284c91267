//! What one button is doing on a tick.

/// Repeats are counted in ticks, not taken from the system, so that they replay exactly.
const REPEAT_DELAY: u64 = 18;
const REPEAT_PERIOD: u64 = 4;

#[derive(Clone, Copy, Default)]
pub(super) struct ButtonState {
    down: bool,
    pressed: bool,
    released: bool,
    ticks_since_press: u64,
}

impl ButtonState {
    pub fn is_down(self) -> bool {
        self.down
    }

    pub fn held(self) -> bool {
        self.down || self.pressed
    }

    pub fn pressed(self) -> bool {
        self.pressed
    }

    pub fn released(self) -> bool {
        self.released
    }

    pub fn repeated(self) -> bool {
        let repeating = self.ticks_since_press.checked_sub(REPEAT_DELAY);
        self.pressed || self.down && repeating.is_some_and(|ticks| ticks.is_multiple_of(REPEAT_PERIOD))
    }

    pub fn begin_tick(&mut self) {
        self.pressed = false;
        self.released = false;
        self.ticks_since_press += 1;
    }

    /// Whether this change would be the second of its kind in the tick, which could show only one.
    pub fn must_wait(self, down: bool) -> bool {
        down != self.down && if down { self.pressed } else { self.released }
    }

    /// Moves the button, and tells whether it was not there already.
    pub fn set(&mut self, down: bool) -> bool {
        if std::mem::replace(&mut self.down, down) == down {
            return false;
        }
        if down {
            self.pressed = true;
            self.ticks_since_press = 0;
        } else {
            self.released = true;
        }
        true
    }
}
