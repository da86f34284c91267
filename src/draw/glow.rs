//! A soft round light.

use super::Framebuffer;
use crate::color::Color;
use crate::geometry::{Number, Position};
use crate::raster::Glow;

impl Framebuffer {
    /// Adds light that is brightest on the pixel at `center` and fades smoothly to nothing at `radius`.
    ///
    /// At a distance `d` the colour is added with its alpha times `(1 − d²/radius²)²`, rounded. The radius may be
    /// fractional, so a glow can pulse evenly.
    ///
    /// ```
    /// use celblit::{Color, Framebuffer};
    /// let mut screen = Framebuffer::opaque((64, 64));
    /// screen.draw_glow((32, 32), 20, Color::rgb(200, 160, 0));
    /// assert_eq!(screen.pixel((32, 32)), Some(Color::rgb(200, 160, 0)));
    /// assert_eq!(screen.pixel((52, 32)), Some(Color::BLACK));
    /// ```
    pub fn draw_glow(&mut self, center: impl Position, radius: impl Number, color: Color) {
        if let Some(center) = self.locate(center) {
            self.add_glow(&Glow { center, radius: radius.to_f64(), color });
        }
    }

    fn add_glow(&mut self, glow: &Glow) {
        if glow.radius > 0.0 && glow.radius.is_finite() {
            self.target.glow(glow, self.clip);
        }
    }
}
