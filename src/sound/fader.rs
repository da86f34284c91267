//! Volumes, pans and speeds as fixed-point numbers, and a volume that moves in a straight line.

use super::ONE;
use crate::geometry::Number;
use crate::time::Span;

/// A volume from 0 to 4, or `None` for NaN.
pub(super) fn volume(value: impl Number) -> Option<i32> {
    fixed(value.to_f64(), 0.0, 4.0)
}

/// A pan from −1 to 1, or `None` for NaN.
pub(super) fn pan(value: impl Number) -> Option<i32> {
    fixed(value.to_f64(), -1.0, 1.0)
}

/// A speed from 1/64 to 16, or `None` for NaN.
pub(super) fn speed(value: impl Number) -> Option<i32> {
    fixed(value.to_f64(), 1.0 / 64.0, 16.0)
}

/// The nearest fixed-point number within the bounds, or `None` for NaN.
pub(super) fn fixed(value: f64, least: f64, most: f64) -> Option<i32> {
    (!value.is_nan()).then(|| (value.clamp(least, most) * f64::from(ONE) + 0.5).floor() as i32)
}

/// The product of two fixed-point numbers, rounded down.
pub(super) fn times(a: i32, b: i32) -> i32 {
    ((i64::from(a) * i64::from(b)) >> 16) as i32
}

/// The ticks that a fade takes. A span made from nonsense takes none.
pub(super) fn ticks(span: Span) -> u32 {
    span.whole_ticks().map_or(0, |ticks| u32::try_from(ticks).unwrap_or(u32::MAX))
}

/// A volume on its way from one value to another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fader {
    from: i32,
    to: i32,
    ticks: u32,
    elapsed: u32,
}

impl Fader {
    /// Rests at a value.
    pub const fn at(value: i32) -> Self {
        Self { from: value, to: value, ticks: 0, elapsed: 0 }
    }

    /// Sets off from the present value. A fade that is already heading there, and will arrive no later, goes on, so
    /// that a game may ask on every tick.
    pub fn fade(&mut self, to: i32, ticks: u32) {
        if to != self.to || ticks < self.ticks - self.elapsed {
            *self = Self { from: self.value(), to, ticks, elapsed: 0 };
        }
    }

    pub fn advance(&mut self) {
        self.elapsed += u32::from(!self.has_arrived());
    }

    pub fn has_arrived(self) -> bool {
        self.elapsed == self.ticks
    }

    pub fn value(self) -> i32 {
        if self.has_arrived() {
            return self.to;
        }
        self.from + (i64::from(self.to - self.from) * i64::from(self.elapsed) / i64::from(self.ticks)) as i32
    }
}
