//! How particles of one kind are born, move and look.

use super::Particles;
use crate::anim::{Clip, Ease};
use crate::color::Color;
use crate::geometry::{Number, Size, Vec2};
use crate::image::Image;
use crate::raster::Blend;
use crate::sprite::Cell;
use crate::time::Span;

/// In ticks, for particles that have neither a life nor a clip.
const DEFAULT_LIFE: u64 = 30;

#[derive(Clone, Debug)]
pub(super) struct Style {
    pub clips: Vec<Clip>,
    /// What shows if there are no clips.
    pub pixel: Cell,
    life: Option<(u32, u32)>,
    pub area: Size,
    pub angle: f32,
    pub spread: f32,
    pub speed: (f32, f32),
    pub spin: (f32, f32),
    /// Whether any spin was ever set, so that some particle may be turned.
    pub has_spun: bool,
    pub gravity: Vec2,
    pub drag: f32,
    pub colors: Vec<Color>,
    pub sizes: Vec<f64>,
    pub ease: Ease,
    pub blend: Blend,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            clips: Vec::new(),
            pixel: Cell::new(&Image::new((1, 1), Color::WHITE)),
            life: None,
            area: Size::new(1, 1),
            angle: 0.0,
            spread: std::f32::consts::TAU,
            speed: (1.0, 1.0),
            spin: (0.0, 0.0),
            has_spun: false,
            gravity: Vec2::ZERO,
            drag: 0.0,
            colors: Vec::new(),
            sizes: Vec::new(),
            ease: Ease::Linear,
            blend: Blend::Over,
        }
    }
}

impl Style {
    /// The shortest and the longest life of a particle that shows this clip, in ticks.
    pub fn life_with(&self, clip: usize) -> (u32, u32) {
        self.life.unwrap_or_else(|| {
            let ticks = as_life(self.clips.get(clip).map_or(DEFAULT_LIFE, Clip::length));
            (ticks, ticks)
        })
    }
}

fn as_life(ticks: u64) -> u32 {
    ticks.clamp(1, u32::MAX.into()) as u32
}

/// The options. Where one takes two values, each particle gets its own between them.
impl Particles {
    /// Each particle plays one of these from its birth, centred on it unless the cell has a pivot. Without
    /// [`with_life`](Self::with_life), it lives for its clip's [length](Clip::length).
    ///
    /// # Panics
    /// If a clip has a [mistake](Clip::checked).
    #[must_use]
    #[track_caller]
    pub fn with_clips(mut self, clips: impl IntoIterator<Item = Clip>) -> Self {
        self.style.clips = clips.into_iter().collect();
        for clip in &self.style.clips {
            clip.length();
        }
        self.with_new_looks()
    }

    /// How long each lives, rounded up to whole ticks and at least one.
    ///
    /// # Panics
    /// If a span was made from a negative number, NaN or infinity.
    #[must_use]
    #[track_caller]
    pub fn with_life(mut self, shortest: Span, longest: Span) -> Self {
        let (Some(a), Some(b)) = (shortest.whole_ticks(), longest.whole_ticks()) else {
            panic!("a particle's life is negative, endless or NaN; give a time such as Span::seconds(0.5)");
        };
        self.style.life = Some((as_life(a.min(b)), as_life(a.max(b))));
        self.with_new_looks()
    }

    /// They are born anywhere in a box of this size, centred on the source.
    #[must_use]
    pub fn with_area(mut self, size: impl Into<Size>) -> Self {
        self.style.area = size.into();
        self
    }

    /// They set off within a cone around `direction`, which is `spread` radians from one side to the other.
    #[must_use]
    pub fn with_direction(mut self, direction: impl Into<Vec2>, spread: impl Number) -> Self {
        self.set_direction(direction);
        self.style.spread = spread.to_f64() as f32;
        self
    }

    /// How fast they set off, in pixels a tick.
    #[must_use]
    pub fn with_speed(mut self, slowest: impl Number, fastest: impl Number) -> Self {
        self.style.speed = (slowest.to_f64() as f32, fastest.to_f64() as f32);
        self
    }

    /// How fast they turn, in radians a tick, clockwise.
    #[must_use]
    pub fn with_spin(mut self, least: impl Number, most: impl Number) -> Self {
        self.style.spin = (least.to_f64() as f32, most.to_f64() as f32);
        self.style.has_spun |= self.style.spin != (0.0, 0.0);
        self
    }

    /// What is added to their velocity on each tick: down for debris, up for smoke, sideways for wind.
    #[must_use]
    pub fn with_gravity(mut self, gravity: impl Into<Vec2>) -> Self {
        self.style.gravity = gravity.into();
        self
    }

    /// The share of their velocity that they lose on each tick, from 0 to 1.
    #[must_use]
    pub fn with_drag(mut self, share: impl Number) -> Self {
        self.style.drag = share.to_f64().clamp(0.0, 1.0) as f32;
        self
    }

    /// Their tint, alpha too, at even steps from the first tick of their life to the last.
    #[must_use]
    pub fn with_colors(mut self, colors: impl IntoIterator<Item = Color>) -> Self {
        self.style.colors = colors.into_iter().collect();
        self.with_new_looks()
    }

    /// Their scale at even steps from the first tick of their life to the last. With no clip, that is the side of a
    /// square in pixels.
    #[must_use]
    pub fn with_scales(mut self, scales: impl IntoIterator<Item = impl Number>) -> Self {
        self.style.sizes = scales.into_iter().map(|scale| scale.to_f64()).collect();
        self.with_new_looks()
    }

    /// The pace at which they go through their colours and scales. `Ease::Steps(n)` with `n + 1` colours mixes none.
    #[must_use]
    pub fn with_ease(mut self, ease: Ease) -> Self {
        self.style.ease = ease;
        self.with_new_looks()
    }

    /// How they meet what is beneath, such as [`Blend::Add`] for fire.
    #[must_use]
    pub fn with_blend(mut self, blend: Blend) -> Self {
        self.style.blend = blend;
        self
    }
}
