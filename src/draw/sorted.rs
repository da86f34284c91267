//! Sprites drawn by layer and by y, whatever order the game finds them in.

use super::Framebuffer;
use crate::geometry::{Area, Number, Position, snap};
use crate::raster::{__ListStrategy, DrawList, Entry, recycle};
use crate::sprite::Sprite;
use std::fmt;

/// Where a sprite goes in a [`SortedList`]: higher layers are in front, and within a layer, a larger y.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Depth {
    layer: i32,
    y: i32,
}

impl Depth {
    /// On layer 0, as if it stood at `y`. A jumping hero keeps the y of the ground below.
    #[inline]
    pub fn y(y: impl Number) -> Self {
        Self { layer: 0, y: snap(y) }
    }

    /// At the back of a layer. Sprites of one depth keep the order they were pushed in.
    #[inline]
    pub const fn layer(layer: i32) -> Self {
        Self { layer, y: i32::MIN }
    }

    /// The same y on another layer.
    #[inline]
    #[must_use]
    pub const fn on_layer(self, layer: i32) -> Self {
        Self { layer, ..self }
    }

    /// A number in the same order.
    #[inline]
    fn key(self) -> u64 {
        u64::from(self.layer.abs_diff(i32::MIN)) << 32 | u64::from(self.y.abs_diff(i32::MIN))
    }
}

/// Sprites that wait to be drawn from back to front; see [`Framebuffer::sorted`].
///
/// ```
/// use celblit::prelude::*;
/// fn draw_crowd(screen: &mut Framebuffer, walker: &Cell, shadow: &Cell, places: &[Vec2]) {
///     screen.sorted(|list| {
///         for &feet in places {
///             list.push_at(shadow, feet, Depth::layer(-1));
///             list.push(walker, feet);
///         }
///     });
/// }
/// ```
pub struct SortedList<'a> {
    draws: DrawList<'a>,
    clip: Area,
    camera: (i64, i64),
}

/// The memory that sorted lists use again from frame to frame.
#[derive(Clone, Default)]
pub(super) struct ListScratch {
    draws: DrawList<'static>,
    spare: Vec<Entry<'static>>,
}

impl<'a> SortedList<'a> {
    /// Adds a sprite on layer 0, sorted by the y of its position. With [`Pivot::Feet`](crate::Pivot::Feet), whoever
    /// stands lower on the screen is in front.
    #[inline]
    pub fn push(&mut self, sprite: impl Into<Sprite<'a>>, position: impl Position) {
        if let Some((_, y)) = position.to_pixel() {
            self.push_at(sprite, position, Depth::y(y));
        }
    }

    /// Adds a sprite at a depth of your choice.
    #[inline(always)]
    pub fn push_at(&mut self, sprite: impl Into<Sprite<'a>>, position: impl Position, depth: Depth) {
        let (sprite, Some((x, y))) = (sprite.into(), position.to_pixel()) else { return };
        let at = (x - self.camera.0, y - self.camera.1);
        match sprite.unscaled(at) {
            Some(blit) => self.draws.push_upright((blit, 1), sprite.paint(), depth.key(), &self.clip),
            None => self.place(&Sprite { cell: sprite.cell, ..sprite }, at, depth),
        }
    }

    #[inline(never)]
    fn place(&mut self, sprite: &Sprite<'a>, at: (i64, i64), depth: Depth) {
        if let Some(enlarged) = sprite.enlarged(at, DrawList::LARGEST_SCALE) {
            self.draws.push_upright(enlarged, sprite.paint(), depth.key(), &self.clip);
        } else if let Some(blit) = sprite.place(at) {
            self.draws.push_free(&blit, depth.key(), &self.clip);
        }
    }
}

/// Pushes pairs of a sprite and its position, such as those of [`Tilemap::sprites`](crate::Tilemap::sprites).
impl<'a, S: Into<Sprite<'a>>, P: Position> Extend<(S, P)> for SortedList<'a> {
    fn extend<I: IntoIterator<Item = (S, P)>>(&mut self, sprites: I) {
        sprites.into_iter().for_each(|(sprite, position)| self.push(sprite, position));
    }
}

impl fmt::Debug for SortedList<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SortedList of {} visible sprites", self.draws.entries.len())
    }
}

impl Framebuffer {
    /// Collects sprites, then draws them from back to front: by layer, by y, then in the order they were pushed.
    ///
    /// In a crowd this is also faster than [`Framebuffer::draw`], as what ends up hidden is not painted.
    ///
    /// ```
    /// use celblit::{Cell, Color, Depth, Framebuffer, Image, Pivot};
    /// let block = |color| Cell::new(&Image::new((8, 8), color)).with_pivot(Pivot::Feet);
    /// let (hero, tree, shadow) = (block(Color::WHITE), block(Color::hex(0x008000)), block(Color::BLACK));
    /// let mut screen = Framebuffer::opaque((32, 32));
    /// screen.sorted(|list| {
    ///     list.push(&hero, (10, 20));
    ///     list.push(&tree, (12, 18));
    ///     list.push_at(&shadow, (10, 22), Depth::layer(-1));
    /// });
    /// assert_eq!(screen.pixel((10, 16)), Some(Color::WHITE));
    /// ```
    pub fn sorted<'a, R>(&mut self, collect: impl FnOnce(&mut SortedList<'a>) -> R) -> R {
        let mut list = SortedList { draws: std::mem::take(&mut self.list.draws), clip: self.clip, camera: self.camera };
        let result = collect(&mut list);
        self.finish_list(list);
        result
    }

    /// How the last sorted list was painted, for celblit's own tests.
    #[doc(hidden)]
    pub fn __last_list_strategy(&self) -> __ListStrategy {
        self.target.last_list_strategy()
    }

    fn finish_list(&mut self, SortedList { mut draws, .. }: SortedList<'_>) {
        if !draws.entries.is_sorted_by_key(|entry| entry.depth) {
            let mut spare = std::mem::take(&mut self.list.spare);
            radix_sort(&mut draws.entries, &mut spare);
            self.list.spare = recycle(spare);
        }
        if !self.clip.is_empty() {
            self.target.draw_list(&draws, self.clip);
        }
        self.list.draws = draws.recycle();
    }
}

/// Stable, linear in time, and free of the allocation that the standard stable sort makes.
fn radix_sort<'a>(entries: &mut Vec<Entry<'a>>, spare: &mut Vec<Entry<'a>>) {
    // Counting from the least depth leaves few bytes that differ, even where y crosses zero.
    let least = entries.iter().map(|entry| entry.depth).min().unwrap_or(0);
    let differing = entries.iter().fold(0, |bits, entry| bits | (entry.depth - least));
    // The buffers change places, so each must be as large as the other ever was.
    spare.reserve_exact(entries.capacity());
    spare.extend_from_slice(entries);
    for shift in (0..64).step_by(8).filter(|shift| (differing >> shift) as u8 != 0) {
        let digit = |entry: &Entry<'_>| usize::from(((entry.depth - least) >> shift) as u8);
        let mut next = [0; 256];
        entries.iter().for_each(|entry| next[digit(entry)] += 1);
        next.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        for entry in entries.iter() {
            let place = &mut next[digit(entry)];
            (spare[*place], *place) = (*entry, *place + 1);
        }
        std::mem::swap(entries, spare);
    }
}
