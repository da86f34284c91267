//! Turns spans into whole numbers, so that time can be added and compared exactly.

use crate::error::{Error, Result};
use crate::time::{Span, gcd};

/// Speeds are counted in millionths of a tick.
pub(super) const MILLION: i64 = 1_000_000;

/// No span may be longer than this many ticks, which is some 580 years.
const LONGEST: u64 = 1 << 40;

/// Any `u64` of ticks times this fits an `i128`.
const FINEST: u64 = 1 << 62;

/// A unit of time that divides a millionth of a tick and each of some spans.
///
/// It is always between 2⁻⁶¹ and 2⁻⁶² of a tick. A mix of spans so odd that no such unit divides them all has the
/// last few rounded down to it, which still puts a sum that should fall on a tick on that tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TimeBase {
    per_millionth: i64,
}

/// The parts to cut a tick into, so that a millionth of it and each span so far is a whole number of them.
#[derive(Clone, Copy, Debug)]
pub(super) struct CommonDenominator(u64);

impl CommonDenominator {
    pub const START: Self = Self(MILLION as u64);

    /// It stays as it is if it would pass [`FINEST`]. So it changes at most 42 times, however many spans there are.
    pub fn including(self, span: Span) -> Self {
        let Some((_, denominator)) = span.fraction().filter(|fraction| !self.0.is_multiple_of(fraction.1)) else {
            return self;
        };
        let missing = denominator / gcd(self.0.into(), denominator.into()) as u64;
        self.0.checked_mul(missing).filter(|&finer| finer <= FINEST).map_or(self, Self)
    }
}

impl From<CommonDenominator> for TimeBase {
    fn from(CommonDenominator(per_tick): CommonDenominator) -> Self {
        Self { per_millionth: (per_tick * (FINEST / per_tick)) as i64 / MILLION }
    }
}

impl TimeBase {
    pub fn fitting(spans: impl IntoIterator<Item = Span>) -> Self {
        spans.into_iter().fold(CommonDenominator::START, CommonDenominator::including).into()
    }

    #[inline]
    pub fn millionths(self, millionths: i64) -> i128 {
        i128::from(millionths) * i128::from(self.per_millionth)
    }

    #[inline]
    pub fn ticks(self, ticks: u64) -> i128 {
        i128::from(ticks) * i128::from(self.per_millionth * MILLION)
    }

    /// The length of a span, if it is one that an animation can have.
    pub fn measure(self, span: Span) -> Result<i128> {
        let Some((numerator, denominator)) = span.fraction() else {
            return Err(Error::invalid("its duration is negative, endless or not a number")
                .with_cure("give a rate above 0, or a length of 0 or more"));
        };
        self.check(self.ticks(numerator) / i128::from(denominator))
    }

    /// Refuses a length so great that sums and multiples of it might overflow.
    pub fn check(self, length: i128) -> Result<i128> {
        if length <= self.ticks(LONGEST) {
            return Ok(length);
        }
        Err(Error::invalid("it lasts more than 500 years").with_cure("shorten it, or let it repeat for ever"))
    }

    pub fn divides(self, span: Span) -> bool {
        span.fraction().is_none_or(|(_, denominator)| self.ticks(1) % i128::from(denominator) == 0)
    }

    /// Converts a time from another base to this one. It is rounded up, so that what should fall on a tick is never late.
    pub fn convert(self, time: i128, from: Self) -> i128 {
        scale(time, self.per_millionth.into(), from.per_millionth.into())
    }

    /// The first tick at or after a time.
    pub fn tick_of(self, time: i128) -> u64 {
        (time as u128).div_ceil(self.ticks(1) as u128).try_into().unwrap_or(u64::MAX)
    }
}

/// `value·numerator / denominator` of numbers that are not negative, rounded up, though the product may not fit.
pub(super) fn scale(value: i128, numerator: i128, denominator: i128) -> i128 {
    if numerator == denominator {
        return value;
    }
    // Long multiplication, one bit at a time, that carries multiples of the denominator out as it goes.
    let part = value % denominator;
    let (mut quotient, mut remainder) = (0, 0);
    for bit in (0..i128::BITS - numerator.leading_zeros()).rev() {
        (quotient, remainder) = (2 * quotient, 2 * remainder + part * (numerator >> bit & 1));
        while remainder >= denominator {
            (quotient, remainder) = (quotient + 1, remainder - denominator);
        }
    }
    (value / denominator).saturating_mul(numerator).saturating_add(quotient + i128::from(remainder > 0))
}

/// How far `time` is through `length`, from 0 to 1. Anything is all the way through nothing.
pub(super) fn share(time: i128, length: i128) -> f64 {
    if time >= length { 1.0 } else { time as f64 / length as f64 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scaling_rounds_up_and_survives_products_past_128_bits() {
        for (value, numerator, denominator) in [(0, 5, 3), (7, 3, 2), (6, 5, 3), (1, 1, 9), (1000, 999, 7), (4, 0, 3)] {
            assert_eq!(scale(value, numerator, denominator), (value * numerator + denominator - 1) / denominator);
        }
        assert_eq!(scale(3 << 98, 5 << 97, 1 << 100), 15 << 95);
    }
}
