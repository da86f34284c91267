//! The forms of a cell that only some draws need, and the budget that bounds them.
//!
//! They are made on first use, live as long as the cell, and never change a result. A draw that is refused one takes a
//! slower way. Nothing is ever evicted, so reading one needs no lock and a steady frame allocates nothing.

use super::Texels;
use super::indexed::Indexed;
use super::strips::{Form, Strips};
use crate::color::Color;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicIsize, AtomicU32};

/// The bytes that may still be spent, by all cells together. Each cell that has a cached form adds its own size, so the
/// caches are never more than 4 MiB larger than the art.
static BUDGET: AtomicIsize = AtomicIsize::new(4 << 20);

/// Tells one culled list from another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct ListNumber(u32);

impl ListNumber {
    pub fn next() -> Self {
        static LAST: AtomicU32 = AtomicU32::new(0);
        // Numbers are odd, so that 0 can mean none.
        Self(LAST.fetch_add(2, Relaxed) | 1)
    }
}

type StripsByForm = [OnceLock<Strips>; Form::COUNT];

/// The fields are in the order that keeps those of the commonest draws nearest to the texels' own.
#[derive(Debug, Default)]
#[repr(C)]
pub(super) struct Cache {
    premultiplied: OnceLock<Box<[Color]>>,
    straight_strips: OnceLock<Strips>,
    other_strips: OnceLock<Box<StripsByForm>>,
    pub diagonals: OnceLock<[[i32; 2]; 2]>,
    indexed: OnceLock<Option<Box<Indexed>>>,
    /// The first culled list that the cell was in, or 0.
    first_list: AtomicU32,
    /// The bytes that the cell has added to the budget, and those that it has taken.
    deposited: AtomicIsize,
    spent: AtomicIsize,
}

impl Cache {
    /// The strips for a form, if they have been made.
    #[inline(always)]
    pub fn strips(&self, form: Form) -> Option<&Strips> {
        match form {
            Form::STRAIGHT => self.straight_strips.get(),
            _ => self.other_strips.get()?[form.index()].get(),
        }
    }

    /// Makes the strips for a form, unless this is the cell's first list or the budget is spent.
    ///
    /// Making them costs as much as dozens of draws, which a cell that is replaced on every frame would never earn back.
    #[cold]
    pub fn make_strips(&self, texels: &Texels, form: Form, list: ListNumber) -> Option<&Strips> {
        let first_list = self.first_list.load(Relaxed);
        if first_list == 0 || first_list == list.0 {
            self.first_list.store(list.0, Relaxed);
            return None;
        }
        let needs_table = form != Form::STRAIGHT && self.other_strips.get().is_none();
        let bytes = Strips::bytes(texels, form) + if needs_table { size_of::<StripsByForm>() } else { 0 };
        self.spend(bytes, texels).then(|| {
            let slot = match form {
                Form::STRAIGHT => &self.straight_strips,
                _ => &self.other_strips.get_or_init(Box::default)[form.index()],
            };
            slot.get_or_init(|| Strips::new(texels, form))
        })
    }

    /// The padded texels with each colour multiplied by its alpha, unless the budget is spent.
    #[inline(always)]
    pub fn premultiplied(&self, texels: &Texels) -> Option<&[Color]> {
        self.premultiplied.get().map(Box::as_ref).or_else(|| self.make_premultiplied(texels))
    }

    #[cold]
    fn make_premultiplied(&self, texels: &Texels) -> Option<&[Color]> {
        let make = || texels.padded().iter().map(|texel| texel.premultiplied()).collect();
        self.spend(size_of_val(texels.padded()), texels).then(|| &**self.premultiplied.get_or_init(make))
    }

    /// The texels as indices, unless they have too many colours. The cell's own share of the budget pays for them.
    pub fn indexed(&self, texels: &Texels) -> Option<&Indexed> {
        let pixels = texels.view().pixels();
        let make = || Indexed::new(pixels).filter(|_| self.spend(pixels.len(), texels)).map(Box::new);
        self.indexed.get_or_init(make).as_deref()
    }

    /// Takes `bytes` from the budget, if it has them. Two threads that race for one form both pay, which errs on the safe
    /// side until the cell is dropped.
    fn spend(&self, bytes: usize, texels: &Texels) -> bool {
        if self.deposited.load(Relaxed) == 0 {
            let own = size_of_val(texels.padded()) as isize;
            BUDGET.fetch_add(own - self.deposited.swap(own, Relaxed), Relaxed);
        }
        let bytes = bytes as isize;
        let granted = BUDGET.fetch_update(Relaxed, Relaxed, |left| (left >= bytes).then(|| left - bytes)).is_ok();
        if granted {
            self.spent.fetch_add(bytes, Relaxed);
        }
        granted
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        if *self.deposited.get_mut() != 0 {
            BUDGET.fetch_add(*self.spent.get_mut() - *self.deposited.get_mut(), Relaxed);
        }
    }
}

/// A clone starts empty, as a copy of the forms would have to be paid for again.
impl Clone for Cache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// These are unit tests because they spend the whole budget, which would starve the other tests of their binary.
#[cfg(test)]
mod tests {
    use crate::{__ListStrategy, Blend, Cell, Color, Depth, Framebuffer, Image};

    /// Draws each cell at every flip and whole scale, in one crowded list, and tells how many sprites were culled.
    fn draw_every_form(screen: &mut Framebuffer, cells: &[Cell]) -> usize {
        screen.sorted(|list| {
            for (cell, form) in cells.iter().flat_map(|cell| (0..16).map(move |form| (cell, form))) {
                let sprite = cell.sprite().flip_x(form & 1 != 0).flip_y(form & 2 != 0).scale(form / 4 + 1);
                list.push_at(sprite, (0, 0), Depth::layer(0));
            }
        });
        cells.iter().for_each(|cell| screen.draw(cell.sprite().blend(Blend::Add), (0, 0)));
        let __ListStrategy::Culled { sprites } = screen.__last_list_strategy() else {
            panic!("the list was not culled")
        };
        sprites
    }

    #[test]
    fn twelve_megabytes_of_cells_in_every_form_stay_under_three_times_the_art_and_give_the_budget_back() {
        const ART: i64 = 768 * 64 * 64 * 4;
        let mut image = Image::new((64, 64), Color::WHITE);
        image.pixels_mut()[1].a = 128;
        let (mut screen, mut cells, mut culled) = (Framebuffer::opaque((4, 2)), Vec::new(), [0; 2]);
        let memory = allocation_counter::measure(|| {
            cells.extend((0..768).map(|_| Cell::new(&image)));
            culled = [(); 2].map(|()| draw_every_form(&mut screen, &cells));
        });
        assert!((2 * ART..3 * ART).contains(&memory.bytes_current), "{} bytes", memory.bytes_current);
        assert!(culled[0] == 0 && (1..768 * 16).contains(&culled[1]), "{culled:?}");

        cells = vec![Cell::new(&image)];
        assert_eq!([(); 2].map(|()| draw_every_form(&mut screen, &cells)), [0, 16]);
    }
}
