//! Draws that are recorded, to be sorted and culled before they are painted.

use super::cache::ListNumber;
use super::strips::{Form, Strips};
use super::{AlphaClass, Blend, Blit, Paint, Texels, UnscaledBlit};
use crate::geometry::Area;

/// One recorded draw, kept small as a list may hold a hundred thousand.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry<'a> {
    /// What a list is sorted by.
    pub depth: u64,
    pub(super) texels: &'a Texels,
    /// Where the stored texels start, if there is a form.
    pub(super) corner: (i32, i32),
    /// `None` for a free draw: one that can have no strips, and so is painted whole.
    form: Option<Form>,
    /// Whether its opaque texels hide what is beneath.
    pub(super) hides: bool,
    pub(super) extra: Extra,
}

/// Where the rest of a draw is: plain paint needs nothing, other paint an index, and a free draw one too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Extra(i32);

impl Extra {
    const PLAIN: Self = Self(0);
}

impl<'a> Entry<'a> {
    /// The strips to cull it with, if they have been made.
    #[inline(always)]
    pub(super) fn strips(&self) -> Option<&'a Strips> {
        self.texels.strips(self.form?)
    }

    /// The same, after making them if that is likely to pay.
    #[inline(always)]
    pub(super) fn strips_for(&self, list: ListNumber) -> Option<&'a Strips> {
        self.texels.strips_for(self.form?, list)
    }

    /// The short form of its draw, if it has one.
    #[inline(always)]
    pub(super) fn unscaled(&self) -> Option<UnscaledBlit<'a>> {
        self.form.filter(|form| form.scale() == 1).map(|form| self.placed(form))
    }

    #[inline(always)]
    fn placed(&self, form: Form) -> UnscaledBlit<'a> {
        UnscaledBlit { texels: self.texels, corner: (self.corner.0.into(), self.corner.1.into()), flip: form.flip() }
    }
}

/// Draws in the order they are to be painted.
#[derive(Clone, Debug, Default)]
pub(crate) struct DrawList<'a> {
    pub entries: Vec<Entry<'a>>,
    paints: Vec<Paint>,
    free: Vec<Blit<'a>>,
}

impl<'a> DrawList<'a> {
    pub const LARGEST_SCALE: u8 = Form::LARGEST_SCALE;

    /// Records a short form at a whole scale of up to [`DrawList::LARGEST_SCALE`], unless it misses the clip.
    #[inline(always)]
    pub fn push_upright(&mut self, (blit, scale): (UnscaledBlit<'a>, u8), paint: Paint, depth: u64, clip: &Area) {
        let UnscaledBlit { texels, corner, flip } = blit;
        let [width, height] =
            [texels.size().width, texels.size().height].map(|side| i64::from(side) * i64::from(scale));
        if !texels.may_cache() {
            if width != 0 {
                self.push_free(&blit.to_blit(scale, paint), depth, clip);
            }
            return;
        }
        if corner.0 >= clip.right
            || corner.1 >= clip.bottom
            || corner.0 + width <= clip.left
            || corner.1 + height <= clip.top
        {
            return;
        }
        let mut extra = Extra::PLAIN;
        if !paint.is_plain() {
            if self.paints.last() != Some(&paint) {
                self.paints.push(paint);
            }
            extra = Extra(self.paints.len() as i32);
        }
        let (corner, form) = ((corner.0 as i32, corner.1 as i32), Some(Form::new(flip, scale)));
        self.entries.push(Entry { depth, texels, corner, form, hides: paint.hides(), extra });
    }

    /// Records any draw, unless it misses the clip. It hides nothing, and is painted whole.
    #[inline(never)]
    pub fn push_free(&mut self, blit: &Blit<'a>, depth: u64, clip: &Area) {
        if !blit.bounds().intersect(*clip).is_empty() {
            let (texels, extra) = (blit.texels, Extra(!(self.free.len() as i32)));
            self.free.push(*blit);
            self.entries.push(Entry { depth, texels, corner: (0, 0), form: None, hides: false, extra });
        }
    }

    #[inline(always)]
    pub(super) fn paint(&self, entry: &Entry<'a>) -> Paint {
        self.paints.get((entry.extra.0 as usize).wrapping_sub(1)).copied().unwrap_or(Paint::PLAIN)
    }

    pub(super) fn blit(&self, entry: &Entry<'a>) -> Blit<'a> {
        match entry.form {
            Some(form) => entry.placed(form).to_blit(form.scale(), self.paint(entry)),
            None => self.free[!entry.extra.0 as usize],
        }
    }

    /// About how many pixels the entries' boxes cover, and how many they hide, judged from a sample of them.
    pub(super) fn estimate(&self) -> (u64, u64) {
        let step = self.entries.len() / 64 + 1;
        let (mut painted, mut hiding) = (0, 0);
        for entry in self.entries.iter().step_by(step) {
            let Some(area) = entry.form.map(|form| u64::from(form.scale().pow(2))) else { continue };
            painted += entry.texels.size().pixel_count() * area;
            // An opaque cell hides much, but is painted so cheaply that hiding it in turn gains little.
            if entry.hides && entry.texels.class() != AlphaClass::Opaque {
                hiding += u64::from(entry.texels.opaque_count()) * area;
            }
        }
        (painted * step as u64, hiding * step as u64)
    }

    /// Whether every draw is added, and has a place.
    pub(super) fn only_adds(&self) -> bool {
        self.paints.iter().all(|paint| paint.blend == Blend::Add)
            && self.entries.iter().all(|entry| entry.form.is_some() && entry.extra != Extra::PLAIN)
    }

    /// Whether any draw replaces. Only a free one can.
    pub(super) fn replaces(&self) -> bool {
        self.free.iter().any(|blit| blit.paint.blend == Blend::Replace)
    }

    /// An empty list in the same memory, for draws of another lifetime.
    pub fn recycle<'b>(mut self) -> DrawList<'b> {
        self.paints.clear();
        DrawList { entries: recycle(self.entries), paints: self.paints, free: recycle(self.free) }
    }
}

/// An empty vector in the memory of another. `collect` reuses it when the two types have one layout.
pub(crate) fn recycle<A, B>(mut used: Vec<A>) -> Vec<B> {
    used.clear();
    used.into_iter().filter_map(|_| None).collect()
}
