//! Glows, and multiplying by a light map.
//!
//! Glows that follow an opaque clear wait along with it. If the target turns out to be a light map with nothing else on
//! it, neither is ever painted.

use super::Target;
use crate::geometry::Area;
use crate::raster::falloffs::MOST_GLOWS;
use crate::raster::kernels::{ColorRows, Layout};
use crate::raster::texels::SLACK;
use crate::raster::{AlphaClass, Glow};

/// Glows that are to be added to a clear that is still waiting. There are none without one.
#[derive(Clone, Default)]
pub(super) struct WaitingGlows {
    pub glows: Vec<Glow>,
    /// They all have this clip.
    clip: Area,
}

impl Target {
    /// Adds a glow within the clip.
    pub fn glow(&mut self, glow: &Glow, clip: Area) {
        if glow.bounds().intersect(clip).is_empty() {
            return;
        }
        if self.can_wait(glow, clip) {
            let waiting = &mut self.waiting;
            waiting.glows.reserve_exact(MOST_GLOWS - waiting.glows.len());
            waiting.glows.push(*glow);
            waiting.clip = clip;
        } else {
            self.settle();
            self.painter.glow(&mut self.canvas, glow, clip);
        }
    }

    fn can_wait(&self, glow: &Glow, clip: Area) -> bool {
        let WaitingGlows { glows, clip: shared_clip } = &self.waiting;
        // Once somebody has read a waiting clear, its pixels are kept up to date, and waiting would only cost more.
        self.backdrop.is_some_and(|color| color.a == 255)
            && self.backdrop_pixels.get().is_none()
            && Glow::KERNEL_RADII.contains(&glow.radius)
            && (glows.is_empty() || glows.len() < MOST_GLOWS && clip == *shared_clip)
    }

    /// Paints the glows that have waited, once the clear beneath them has been carried out.
    pub(super) fn paint_waiting_glows(&mut self) {
        for glow in self.waiting.glows.drain(..) {
            self.painter.glow(&mut self.canvas, &glow, self.waiting.clip);
        }
    }

    /// Multiplies the colours within `area` by those at the same places in `lights`, which is opaque, and keeps their
    /// alpha. The area is within both targets.
    pub fn modulate(&mut self, lights: &mut Self, area: Area) {
        if area.is_empty() {
            return;
        }
        self.settle();
        let WaitingGlows { glows, clip } = &lights.waiting;
        if let Some(ambient) = lights.backdrop.filter(|color| color.a == 255)
            && (glows.is_empty() || clip.encloses(area))
            && self.painter.multiply_by_glows(&mut self.canvas, area, ambient, glows)
        {
            return;
        }
        lights.settle();
        // Starting in the slack lets the first chunk be aligned.
        let (colors, row_step) = (bytemuck::must_cast_slice(&lights.canvas.lines), lights.canvas.width);
        let start = SLACK + lights.canvas.index(area.left, area.top);
        let rows = ColorRows { colors, start, row_step, layout: Layout::Forward, class: AlphaClass::Opaque };
        self.painter.modulate(&mut self.canvas, area, &rows);
    }
}
