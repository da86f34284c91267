//! Tables of the alphas of glows, kept from one light map to the next.
//!
//! A table serves every glow of one radius and one alpha, whatever its colour. Making one costs less than painting the
//! glow once, so a flickering light loses nothing by it.

use super::Glow;
use super::kernels::{Kernels, WIDEST_CHUNK};

/// The bytes for all tables together. That holds eight glows of radius 100, or one of 339.
pub(super) const CAPACITY: usize = 1 << 18;

/// The most glows that one pass can sum, as it has a bit for each.
pub(super) const MOST_GLOWS: usize = u64::BITS as usize;

/// The columns of the widest tile that any level sums at once.
const WIDEST_TILE: usize = 2 * WIDEST_CHUNK;

/// A tile can be read from any index below the capacity, so a mask takes the place of a bounds check.
pub(super) type Alphas = [u8; CAPACITY + WIDEST_TILE];

/// Where one table lies. It has a row for each distance above or below the centre, and then a blank row.
#[derive(Clone, Copy, Default)]
pub(super) struct Falloff {
    radius: f64,
    peak: u8,
    /// The furthest row or column from the centre that may have light.
    pub reach: usize,
    /// The columns on each side of the centre. They hold all of any tile that meets the light.
    half_width: usize,
    start: usize,
}

impl Falloff {
    fn of(glow: &Glow) -> Self {
        let reach = glow.radius as usize;
        let half_width = (reach + WIDEST_TILE).next_multiple_of(WIDEST_CHUNK);
        Self { radius: glow.radius, peak: glow.color.a, reach, half_width, start: 0 }
    }

    fn serves(self, glow: &Glow) -> bool {
        (self.radius, self.peak) == (glow.radius, glow.color.a)
    }

    fn len(self) -> usize {
        (2 * self.half_width).saturating_mul(self.reach + 2)
    }

    /// The index of the alpha that is `dy` below the centre.
    #[inline(always)]
    pub fn middle_of_row(self, dy: i64) -> usize {
        self.start + (2 * dy.unsigned_abs().min(self.reach as u64 + 1) as usize + 1) * self.half_width
    }
}

/// The tables that were used last. When they fill their memory, all are dropped.
#[derive(Clone)]
pub(super) struct Falloffs {
    pub alphas: Box<Alphas>,
    tables: Vec<Falloff>,
}

impl Falloffs {
    pub fn new() -> Self {
        let alphas = vec![0; size_of::<Alphas>()].try_into().expect("the vector has the array's length");
        Self { alphas, tables: Vec::with_capacity(2 * MOST_GLOWS) }
    }

    /// The table of each glow, unless they do not fit together. The glows are within the kernels' range.
    pub fn find(&mut self, kernels: &dyn Kernels, glows: &[Glow]) -> Option<[Falloff; MOST_GLOWS]> {
        let (mut needed, mut missing) = (0_usize, 0_usize);
        for (index, glow) in glows.iter().enumerate() {
            let table = Falloff::of(glow);
            if !glows[..index].iter().any(|earlier| table.serves(earlier)) {
                needed = needed.checked_add(table.len()).filter(|&needed| needed <= CAPACITY)?;
                missing += if self.get(glow).is_none() { table.len() } else { 0 };
            }
        }
        if self.used() + missing > CAPACITY || self.tables.len() > MOST_GLOWS {
            self.tables.clear();
        }
        let mut found = [Falloff::default(); MOST_GLOWS];
        for (table, glow) in found.iter_mut().zip(glows) {
            *table = self.get(glow).unwrap_or_else(|| self.make(kernels, glow));
        }
        Some(found)
    }

    fn get(&self, glow: &Glow) -> Option<Falloff> {
        self.tables.iter().copied().find(|table| table.serves(glow))
    }

    fn used(&self) -> usize {
        self.tables.last().map_or(0, |last| last.start + last.len())
    }

    fn make(&mut self, kernels: &dyn Kernels, glow: &Glow) -> Falloff {
        let table = Falloff { start: self.used(), ..Falloff::of(glow) };
        kernels.tabulate_glow(&mut self.alphas[table.start..][..table.len()], table.half_width, glow);
        self.tables.push(table);
        table
    }
}
