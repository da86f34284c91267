//! Lights in the dark.

use super::Framebuffer;
use crate::color::Color;
use crate::geometry::Area;
use crate::raster::Blend;

impl Framebuffer {
    /// Darkens all that has been drawn to the `ambient` light, but for where `shine` draws more.
    ///
    /// `shine` gets a light map that is cleared to `ambient`, with this framebuffer's camera and clip. Draw glows on it,
    /// or any sprite or shape. Each pixel's colour is then multiplied by its light, so white light leaves it as it is.
    /// The ambient colour's alpha says how far night has fallen: at 0 it is day.
    ///
    /// ```
    /// use celblit::{Color, Framebuffer};
    /// let mut screen = Framebuffer::opaque((64, 64));
    /// screen.clear(Color::rgb(200, 100, 50));
    /// screen.draw_lights(Color::rgb(51, 51, 102), |lights| lights.draw_glow((32, 32), 20, Color::WHITE));
    /// assert_eq!(screen.pixel((32, 32)), Some(Color::rgb(200, 100, 50)));
    /// assert_eq!(screen.pixel((0, 0)), Some(Color::rgb(40, 20, 20)));
    /// ```
    pub fn draw_lights<R>(&mut self, ambient: Color, shine: impl FnOnce(&mut Framebuffer) -> R) -> R {
        let mut lights = self.take_light_map(ambient);
        let result = shine(&mut lights);
        self.multiply_by(&mut lights);
        self.light_map = Some(lights);
        result
    }

    fn take_light_map(&mut self, ambient: Color) -> Box<Framebuffer> {
        let mut lights = self.light_map.take().unwrap_or_else(|| Box::new(Framebuffer::opaque(self.size())));
        if lights.size() != self.size() {
            lights.target.reset(self.size());
        }
        lights.target.match_level(&self.target);
        (lights.clip, lights.camera) = (self.clip, self.camera);
        lights.clear(Blend::Over.apply(ambient, Color::WHITE));
        lights
    }

    fn multiply_by(&mut self, lights: &mut Framebuffer) {
        // The closure was free to put another framebuffer in the light map's place.
        let area = self.clip.intersect(Area::from(lights.size()));
        self.target.modulate(&mut lights.target, area);
    }
}
