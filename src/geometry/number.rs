//! Lets every call take whole or fractional numbers, and snaps them to pixels.

use super::{Point, Vec2};

/// Coordinates are clamped to this distance, which is far from any picture and leaves room for `i64` products.
pub(crate) const FAR: i64 = 1 << 40;

/// Any integer of up to 64 bits, `f32` or `f64`, so that calls need no casts.
pub trait Number: sealed::Number {}

/// Where to draw: a [`Vec2`], a [`Point`] or a pair of [`Number`]s. Fractions are [`snap`]ped.
pub trait Position: sealed::Position {}

mod sealed {
    pub trait Number: Copy {
        fn to_f64(self) -> f64;
        /// The nearest pixel, within `FAR`; `None` for NaN and infinity.
        fn to_pixel(self) -> Option<i64>;
    }

    pub trait Position: Copy {
        fn to_pixel(self) -> Option<(i64, i64)>;
    }
}

/// The pixel that a coordinate falls on: `floor(x + 0.5)`, computed in `f64`.
///
/// Unlike `round` and `as i32`, it steps evenly across zero. It saturates at the ends of `i32`, and NaN gives 0.
///
/// ```
/// assert_eq!([1.5, 0.5, -0.5, -1.5].map(celblit::math::snap), [2, 1, 0, -1]);
/// ```
#[inline]
pub fn snap(x: impl Number) -> i32 {
    // An infinity has no pixel, and is saturated by the cast.
    x.to_pixel().map_or(x.to_f64() as i32, |pixel| pixel.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
}

/// [`snap`] within [`FAR`]; `None` for NaN and infinity.
#[inline]
pub(crate) fn snap_wide(x: f64) -> Option<i64> {
    // Truncating and correcting is quicker than `floor`, which is a library call on baseline x86-64.
    let shifted = (x + 0.5).clamp(-FAR as f64, FAR as f64);
    let truncated = shifted as i64;
    x.is_finite().then_some(truncated - i64::from(truncated as f64 > shifted))
}

/// [`snap_wide`] of an `f32`, in fewer steps.
#[inline]
pub(crate) fn snap_single(x: f32) -> Option<i64> {
    // A sum with this has 28 bits of fraction, and above them the floor. The sum may be rounded, but never across a
    // whole number, as no `f32` is nearer than 2⁻²⁵ to a half without being one.
    const BIAS: f64 = (3 << 23) as f64;
    if x.abs() < (1 << 22) as f32 {
        Some(((f64::from(x) + (BIAS + 0.5)).to_bits() >> 28) as i64 - (BIAS.to_bits() >> 28) as i64)
    } else {
        snap_far(x)
    }
}

#[cold]
fn snap_far(x: f32) -> Option<i64> {
    snap_wide(x.into())
}

macro_rules! numbers {
    (|$x:ident| $to_pixel:expr; $($number:ty),*) => {$(
        impl Number for $number {}
        impl sealed::Number for $number {
            #[inline]
            fn to_f64(self) -> f64 {
                self as f64
            }
            #[inline]
            fn to_pixel(self) -> Option<i64> {
                let $x = self;
                $to_pixel
            }
        }
    )*};
}
numbers!(|x| Some((x as i128).clamp(-FAR as i128, FAR as i128) as i64); i8, u8, i16, u16, i32, u32, i64, u64, isize, usize);
numbers!(|x| snap_single(x); f32);
numbers!(|x| snap_wide(x); f64);

impl<X: Number, Y: Number> Position for (X, Y) {}
impl<X: Number, Y: Number> sealed::Position for (X, Y) {
    #[inline]
    fn to_pixel(self) -> Option<(i64, i64)> {
        Some((self.0.to_pixel()?, self.1.to_pixel()?))
    }
}

macro_rules! positions {
    ($($position:ty),*) => {$(
        impl Position for $position {}
        impl sealed::Position for $position {
            #[inline]
            fn to_pixel(self) -> Option<(i64, i64)> {
                (self.x, self.y).to_pixel()
            }
        }
    )*};
}
positions!(Vec2, Point);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn snap_takes_halves_up_on_both_sides_of_zero() {
        let inputs = [1.5, 0.5, -0.5, -1.5, -0.9, 0.499_999_97_f32];
        assert_eq!(inputs.map(snap), [2, 1, 0, -1, -1, 0]);
        assert_eq!(inputs.map(|x| snap_wide(x.into()).unwrap()), [2, 1, 0, -1, -1, 0]);
    }

    #[test]
    fn every_way_to_snap_is_the_floor_of_a_half_more() {
        let mut rng = crate::Rng::new(1);
        let halves = (0..26).flat_map(|power| [-0.5, 0.5].map(|half| (1 << power) as f32 + half));
        let near = halves.chain([0.0, f32::INFINITY]).flat_map(|x| [x.next_down(), x, x.next_up()]);
        for x in near.chain((0..100_000).map(|_| f32::from_bits(rng.next_u32()))).flat_map(|x| [x, -x]) {
            let floor = (f64::from(x) + 0.5).floor();
            assert_eq!((snap(x), snap(f64::from(x))), (floor as i32, floor as i32), "{x}");
            assert_eq!(snap_single(x), x.is_finite().then_some((floor as i64).clamp(-FAR, FAR)), "{x}");
        }
    }

    #[test]
    fn wild_values_are_far_or_nowhere() {
        assert_eq!([f64::NAN, f64::INFINITY, f64::NEG_INFINITY].map(snap_wide), [None; 3]);
        assert_eq!([f64::MAX, f64::MIN].map(snap_wide), [Some(FAR), Some(-FAR)]);
    }
}
