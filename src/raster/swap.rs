//! Replacing colours by others as a sprite is drawn.

use crate::color::Color;
use std::fmt;

/// Colours to replace as a sprite is drawn. It matches and changes red, green and blue; alpha is kept.
///
/// Make one when the game starts, from pairs or with [`Palette::swap_to`](crate::Palette::swap_to), and keep it.
///
/// ```
/// use celblit::{Color, PaletteSwap};
/// let green_to_red = PaletteSwap::new([(Color::hex(0x38b764), Color::hex(0xb13e53))]);
/// assert_eq!(green_to_red.apply(Color::hex(0x38b764)), Color::hex(0xb13e53));
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct PaletteSwap {
    /// A sparse hash table with linear probing, whose length is a power of two.
    slots: Box<[Slot]>,
    multiplier: u32,
    /// Whether each colour is in its first slot, so that a lookup needs no branch. Up to 256 colours nearly always are.
    perfect: bool,
}

/// The bits of a colour, made opaque, and then the bits of its red, green and blue to flip. An empty slot is all zero.
type Slot = [u32; 2];

/// A table in which each colour is in its first slot, for the kernel. That is number `(key·multiplier) >> shift`.
#[derive(Clone, Copy)]
pub(super) struct PerfectTable<'a> {
    pub slots: &'a [Slot],
    pub multiplier: u32,
    pub shift: u32,
}

const OPAQUE: u32 = Color::BLACK.to_bits();
const GOLDEN_RATIO: u32 = 0x9e37_79b1;
/// How many multipliers are tried for a perfect table.
const TRIES: usize = 400;

impl PaletteSwap {
    /// A swap from `(from, to)` pairs. Of two pairs for one colour, the first counts.
    pub fn new(pairs: impl IntoIterator<Item = (Color, Color)>) -> Self {
        Self::from_pairs(&pairs.into_iter().collect::<Vec<_>>())
    }

    fn from_pairs(given: &[(Color, Color)]) -> Self {
        // The pairs are put in order, so that equal swaps have equal tables.
        let mut order: Vec<(i64, usize)> = given.iter().map(|pair| rank(pair.0)).zip(0..).collect();
        order.sort_unstable();
        order.dedup_by_key(|(rank, _)| *rank);
        let pairs: Vec<_> = order.iter().map(|&(_, index)| (given[index].0.with_alpha(255), given[index].1)).collect();
        // With n²/8 slots, about one multiplier in 50 gives each of n colours its own.
        let count = pairs.len().min(1 << 22);
        let length = (count * (count.min(256) / 8).max(4)).clamp(2, count.max(2048) * 4).next_power_of_two();
        let multipliers = std::iter::successors(Some(GOLDEN_RATIO), |last| Some(last.wrapping_mul(GOLDEN_RATIO)));
        let mut taken_in_try = vec![TRIES; length];
        let perfect = multipliers.take(TRIES).enumerate().find(|&(attempt, multiplier)| {
            let mut slots = pairs.iter().map(|pair| first_slot(pair.0.to_bits(), multiplier, length));
            slots.all(|slot| std::mem::replace(&mut taken_in_try[slot], attempt) != attempt)
        });
        let multiplier = perfect.map_or(GOLDEN_RATIO, |(_, multiplier)| multiplier);
        let mut swap = Self { slots: vec![Slot::default(); length].into(), multiplier, perfect: perfect.is_some() };
        for (from, to) in pairs {
            swap.set(from, to);
        }
        swap
    }

    /// What a colour becomes. Invisible pixels stay as they are.
    #[inline]
    pub fn apply(&self, color: Color) -> Color {
        // An empty slot flips no bits.
        let [_, change] = self.slots[self.find(color.to_bits() | OPAQUE)];
        if color.a == 0 { color } else { bytemuck::cast((color.to_bits() ^ change).to_le_bytes()) }
    }

    pub(super) fn perfect_table(&self) -> Option<PerfectTable<'_>> {
        let shift = u32::BITS - self.slots.len().ilog2();
        self.perfect.then_some(PerfectTable { slots: &self.slots, multiplier: self.multiplier, shift })
    }

    /// Changes what `from` becomes. It must be one of the colours that the swap was made for.
    pub(crate) fn set(&mut self, from: Color, to: Color) {
        let key = from.to_bits() | OPAQUE;
        self.slots[self.find(key)] = [key, key ^ (to.to_bits() | OPAQUE)];
    }

    /// The slot that holds `key`, or else the empty one where it would be.
    #[inline(always)]
    fn find(&self, key: u32) -> usize {
        let mut index = first_slot(key, self.multiplier, self.slots.len());
        while ![0, key].contains(&self.slots[index][0]) {
            index = (index + 1) & (self.slots.len() - 1);
        }
        index
    }
}

#[inline(always)]
fn first_slot(key: u32, multiplier: u32, length: usize) -> usize {
    ((u64::from(key.wrapping_mul(multiplier)) * length as u64) >> 32) as usize
}

/// A number that sorts colours by red, then green, then blue.
fn rank(color: Color) -> i64 {
    u32::from_be_bytes([0, color.r, color.g, color.b]).into()
}

/// Changes nothing.
impl Default for PaletteSwap {
    fn default() -> Self {
        Self::new([])
    }
}

impl fmt::Debug for PaletteSwap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let color = |index: usize| bytemuck::cast(self.slots[index][0].to_le_bytes());
        let used = (0..self.slots.len()).filter(|&index| self.slots[index][0] != 0);
        let mut order: Vec<(i64, usize)> = used.map(|index| (rank(color(index)), index)).collect();
        order.sort_unstable();
        f.write_str("PaletteSwap ")?;
        f.debug_map().entries(order.iter().map(|&(_, index)| (color(index), self.apply(color(index))))).finish()
    }
}
