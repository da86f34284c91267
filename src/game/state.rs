//! A checksum of a game's rules, as opposed to its picture.

use crate::color::Color;
use crate::geometry::{Point, Rect, Size, Vec2};
use crate::rng::Rng;
use sealed::Value;

/// Takes the values that matter to a game's rules, in [`Game::checksum_state`](crate::Game::checksum_state).
///
/// `std::hash::Hash` would not do: what it writes differs between CPUs, and may change with Rust. Here every integer
/// is its value in eight little-endian bytes, whatever its type, and a float is the bits of its `f64`.
///
/// ```
/// use celblit::prelude::*;
/// struct Cave { hero: Vec2, score: u32, bats: Vec<Vec2> }
///
/// impl Game for Cave {
///     fn checksum_state(&self, state: &mut celblit::StateChecksum) {
///         state.add((self.hero, self.score, &self.bats));
///     }
///     # fn update(&mut self, _: &mut Tick) {}
///     # fn draw(&self, _: &mut Framebuffer) {}
/// }
/// ```
#[derive(Debug)]
pub struct StateChecksum {
    /// `None` until something is added.
    crc: Option<crc32fast::Hasher>,
}

impl StateChecksum {
    /// Adds a value. Add an enum of your own as `self.phase as u8`, and a struct by its fields.
    pub fn add(&mut self, value: impl StateValue) {
        value.add_to(self);
    }

    /// The low half of the CRC-32 of all that `fill` adds, unless it adds nothing. A replay keeps one for every tick,
    /// so a departure that one tick's misses by chance is caught by the next.
    pub(super) fn of(fill: impl FnOnce(&mut Self)) -> Option<u16> {
        let mut checksum = Self { crc: None };
        fill(&mut checksum);
        checksum.crc.map(|crc| crc.finalize() as u16)
    }

    fn bytes(&mut self, bytes: &[u8]) {
        self.crc.get_or_insert_default().update(bytes);
    }
}

/// What a [`StateChecksum`] takes: numbers, `bool`, `char`, text, [`Vec2`], [`Point`], [`Size`], [`Rect`], [`Color`]
/// and [`Rng`]; and references, options, arrays, slices, vectors and tuples of up to eight of these.
pub trait StateValue: Value {}

impl<T: Value + ?Sized> StateValue for T {}

mod sealed {
    pub trait Value {
        fn add_to(&self, checksum: &mut super::StateChecksum);
    }
}

/// Implements `Value` for types by way of another value that stands for them.
macro_rules! values {
    ($($($kind:ty),+: |$this:ident| $value:expr;)*) => {$($(
        impl Value for $kind {
            fn add_to(&self, checksum: &mut StateChecksum) {
                let $this = self;
                checksum.add($value);
            }
        }
    )+)*};
}

values! {
    u8, u16, u32, usize, i8, i16, i32, i64, isize, bool, char: |number| *number as u64;
    f32: |number| f64::from(*number);
    // CPUs differ in the sign and the payload of the NaNs that they make.
    f64: |number| if number.is_nan() { u64::MAX } else { number.to_bits() };
    String: |text| text.as_str();
    Vec2, Point: |vector| (vector.x, vector.y);
    Size: |size| (size.width, size.height);
    Rect: |rect| (rect.x, rect.y, rect.width, rect.height);
    Color: |color| (color.r, color.g, color.b, color.a);
    Rng: |rng| rng.clone().next_u32();
}

impl Value for u64 {
    fn add_to(&self, checksum: &mut StateChecksum) {
        checksum.bytes(&self.to_le_bytes());
    }
}

impl Value for str {
    fn add_to(&self, checksum: &mut StateChecksum) {
        checksum.add(self.len());
        checksum.bytes(self.as_bytes());
    }
}

impl<T: Value> Value for [T] {
    fn add_to(&self, checksum: &mut StateChecksum) {
        checksum.add(self.len());
        self.iter().for_each(|item| item.add_to(checksum));
    }
}

impl<T: Value, const N: usize> Value for [T; N] {
    fn add_to(&self, checksum: &mut StateChecksum) {
        self.as_slice().add_to(checksum);
    }
}

impl<T: Value> Value for Vec<T> {
    fn add_to(&self, checksum: &mut StateChecksum) {
        self.as_slice().add_to(checksum);
    }
}

impl<T: Value> Value for Option<T> {
    fn add_to(&self, checksum: &mut StateChecksum) {
        self.as_slice().add_to(checksum);
    }
}

impl<T: Value + ?Sized> Value for &T {
    fn add_to(&self, checksum: &mut StateChecksum) {
        T::add_to(self, checksum);
    }
}

/// Implements `Value` for the tuple of these fields, and for each shorter one.
macro_rules! tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: Value, $($rest: Value),*> Value for ($first, $($rest),*) {
            #[expect(non_snake_case, reason = "each field is named after its type")]
            fn add_to(&self, checksum: &mut StateChecksum) {
                let ($first, $($rest),*) = self;
                $first.add_to(checksum);
                $($rest.add_to(checksum);)*
            }
        }
        tuples!($($rest)*);
    };
}

tuples!(A B C D E F G H);
