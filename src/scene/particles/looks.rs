//! The tint and the scale of a particle at each age, worked out ahead.
//!
//! Easing and mixing colours cost several times as much as drawing a small particle, and thousands of particles share
//! each answer.

use super::style::Style;
use crate::anim::Tweenable;
use crate::color::Color;
use crate::geometry::snap_wide;
use std::sync::Arc;

/// The table may have this many looks for each particle that there is room for, and this many in all.
const LOOKS_PER_PARTICLE: usize = 4;
const MOST_LOOKS: usize = 1 << 16;

#[derive(Clone, Copy, Debug)]
pub(super) struct Look {
    pub tint: Color,
    pub scale: f64,
    /// The pixels along the side of one texel at that scale.
    pub side: i64,
}

impl Look {
    #[cold]
    fn new(style: &Style, age: u32, life: u32) -> Self {
        let share = style.ease.share(f64::from(age) / f64::from((life - 1).max(1)));
        let scale = along(&style.sizes, share).map_or(1.0, |size| size.max(0.0));
        Self { tint: along(&style.colors, share).unwrap_or(Color::WHITE), scale, side: snap_wide(scale).unwrap_or(0) }
    }
}

/// The value a share of the way along evenly spaced keys. An ease that overshoots carries on past the nearest two.
fn along<T: Tweenable + Copy>(keys: &[T], share: f64) -> Option<T> {
    let Some(last_pair) = keys.len().checked_sub(2) else { return keys.first().copied() };
    let place = share * (last_pair + 1) as f64;
    let pair = (place as usize).min(last_pair);
    Some(keys[pair].mix(&keys[pair + 1], place - pair as f64))
}

/// A row of `longest` ages for each life from `shortest` on. The table is empty if it would be too large.
#[derive(Clone, Debug)]
pub(super) struct Looks {
    shortest: u32,
    longest: u32,
    /// This is 0 if neither the tint nor the scale changes, so that every index is that of the one look. Else it is all
    /// ones.
    varies: u64,
    table: Arc<[Look]>,
}

impl Looks {
    /// The looks of a style, for up to `most` particles.
    pub fn new(style: &Style, most: usize) -> Self {
        if style.colors.len() < 2 && style.sizes.len() < 2 {
            return Self { shortest: 0, longest: 0, varies: 0, table: [Look::new(style, 0, 1)].into() };
        }
        let lives = (0..style.clips.len().max(1)).map(|clip| style.life_with(clip));
        let (shortest, longest) = lives.fold((u32::MAX, 0), |all, one| (all.0.min(one.0), all.1.max(one.1)));
        let mut table = Vec::new();
        if u64::from(longest - shortest + 1) * u64::from(longest) <= (most * LOOKS_PER_PARTICLE).min(MOST_LOOKS) as u64
        {
            for life in shortest..=longest {
                table.extend((0..longest).map(|age| Look::new(style, age, life)));
            }
        }
        Self { shortest, longest, varies: !0, table: table.into() }
    }

    /// The age is less than the life. A life outside the table is that of a particle born before the style changed.
    #[inline(always)]
    pub fn get(&self, style: &Style, age: u32, life: u32) -> Look {
        let index =
            (u64::from(life.wrapping_sub(self.shortest)) * u64::from(self.longest) + u64::from(age)) & self.varies;
        let worked_out;
        let look = if index < self.table.len() as u64 {
            &self.table[index as usize]
        } else {
            worked_out = Look::new(style, age, life);
            &worked_out
        };
        Look { tint: look.tint, scale: look.scale, side: look.side }
    }
}
