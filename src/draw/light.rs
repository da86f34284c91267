//! Lights in the dark.

use super::Framebuffer;
use crate::color::{Color, mul255};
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
        lights.target.settle();
        // The closure was free to put another framebuffer in the light map's place.
        let area = self.clip.intersect(Area::from(lights.size()));
        let (width, lights) = (self.size().width as usize, lights.target.view());
        for y in area.rows().filter(|_| !area.is_empty()) {
            let row = &lights.row(y as usize)[area.left as usize..area.right as usize];
            if self.target.is_opaque() {
                self.target.blend_row((area.left, y), row, Blend::Multiply);
            } else {
                // `Blend::Multiply` would paint the light itself wherever nothing has been drawn.
                let pixels = &mut self.target.pixels_mut()[y as usize * width + area.left as usize..];
                let channels = bytemuck::must_cast_slice_mut::<_, u8>(pixels).iter_mut();
                channels
                    .zip(bytemuck::must_cast_slice(row))
                    .for_each(|(channel, &light)| *channel = mul255(*channel, light));
            }
        }
    }
}
