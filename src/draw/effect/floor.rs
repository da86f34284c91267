//! A flat picture in perspective, as in a console's "mode 7".

use super::Scanline;
use crate::color::Color;
use crate::draw::Framebuffer;
use crate::geometry::{Number, Rect, Vec2, snap_wide};
use crate::raster::Rotation;
use crate::sprite::Cell;

/// An eye above a flat picture, for [`Framebuffer::draw_floor`]. Distances are in texels of the picture.
///
/// ```
/// use celblit::{Cell, Color, Floor, Framebuffer, Size, Vec2};
/// let checks = Cell::from_text(&["#.", ".#"], &[('#', Color::WHITE)])?;
/// let floor = Floor::new(Size::SCREEN).position((10, 0)).heading(0).height(2).horizon(100);
/// let mut screen = Framebuffer::opaque(Size::SCREEN);
/// screen.draw_floor(&checks, floor);
///
/// // Something 8 texels ahead and 1 to the right stands here, with 40 pixels to a texel.
/// assert_eq!(floor.project((18, 1)), Some((Vec2::new(360.0, 180.0), 40.0)));
/// # Ok::<(), celblit::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Floor {
    view: Rect,
    position: Vec2,
    /// The cosine and the sine of the heading.
    forward: (f64, f64),
    height: f64,
    horizon: f64,
    focal_length: f64,
    repeat: bool,
    /// The colour, and the distances at which it starts and is complete.
    fog: Option<(Color, f64, f64)>,
}

impl Floor {
    /// A floor seen through this rectangle, whose top edge is the horizon: from (0, 0), 32 texels up, looking right.
    pub fn new(view: impl Into<Rect>) -> Self {
        let view = view.into();
        let focal_length = f64::from(view.width) / 2.0;
        Self {
            view,
            position: Vec2::ZERO,
            forward: (1.0, 0.0),
            height: 32.0,
            horizon: 0.0,
            focal_length,
            repeat: true,
            fog: None,
        }
    }

    /// The point of the picture that is beneath the eye.
    pub fn position(self, position: impl Into<Vec2>) -> Self {
        Self { position: position.into(), ..self }
    }

    /// Where the eye looks, in radians clockwise from the picture's right, snapped to 1/65536 of a turn.
    pub fn heading(self, radians: impl Number) -> Self {
        let steps = snap_wide(radians.to_f64() / std::f64::consts::TAU * 65536.0);
        let rotation = steps.map(|steps| Rotation::new(steps as u16, (0, 0)));
        let forward = rotation
            .map_or((f64::NAN, f64::NAN), |Rotation { cos, sin, .. }| (cos as f64 / 65536.0, sin as f64 / 65536.0));
        Self { forward, ..self }
    }

    /// How far the eye is above the picture. Below 0, the picture is a ceiling, above the horizon.
    pub fn height(self, height: impl Number) -> Self {
        Self { height: height.to_f64(), ..self }
    }

    /// How many pixels the horizon is below the top of the view. It may be outside the view.
    pub fn horizon(self, pixels: impl Number) -> Self {
        Self { horizon: pixels.to_f64(), ..self }
    }

    /// The distance at which a texel is one pixel wide; more zooms in. At first it is half the view's width, which
    /// takes in a right angle.
    pub fn focal_length(self, distance: impl Number) -> Self {
        Self { focal_length: distance.to_f64(), ..self }
    }

    /// Whether the picture repeats for ever, as it does at first. If not, nothing is drawn outside it.
    pub fn repeat(self, repeat: bool) -> Self {
        Self { repeat, ..self }
    }

    /// Fades the picture evenly into `color`, from the distance `near` ahead to `far`. It hides the shimmer of rows that
    /// skip many texels.
    pub fn fog(self, color: Color, near: impl Number, far: impl Number) -> Self {
        Self { fog: Some((color, near.to_f64(), far.to_f64())), ..self }
    }

    /// Where a point of the picture is drawn, and the scale for a sprite that stands on it; `None` unless it is ahead.
    pub fn project(self, point: impl Into<Vec2>) -> Option<(Vec2, f32)> {
        let (point, (cos, sin)) = (point.into(), self.forward);
        let (x, y) = (f64::from(point.x) - f64::from(self.position.x), f64::from(point.y) - f64::from(self.position.y));
        let (ahead, aside) = (x * cos + y * sin, y * cos - x * sin);
        let scale = self.focal_length / ahead;
        let x = f64::from(self.view.x) + f64::from(self.view.width) / 2.0 + aside * scale;
        let y = f64::from(self.view.y) + self.horizon + self.height * scale;
        let (at, scale) = (Vec2::from((x, y)), scale as f32);
        (ahead > 0.0 && [at.x, at.y, scale].iter().all(|value| value.is_finite())).then_some((at, scale))
    }

    /// Only `+`, `−`, `×` and `÷`, which give the same bits on every CPU. Their order is part of the pixel rules.
    fn scanline(&self, row: i64) -> Option<Scanline> {
        let (cos, sin) = self.forward;
        let texels_per_pixel = self.height / (row as f64 + 0.5 - self.horizon);
        let ahead = texels_per_pixel * self.focal_length;
        let aside = texels_per_pixel * (0.5 - f64::from(self.view.width) / 2.0);
        let x = f64::from(self.position.x) + ahead * cos - aside * sin;
        let y = f64::from(self.position.y) + ahead * sin + aside * cos;
        let line = Scanline::new(x, y).step(-texels_per_pixel * sin, texels_per_pixel * cos).repeat(self.repeat);
        let line = self.fog.map_or(line, |(color, near, far)| line.fog(color, (ahead - near) / (far - near)));
        (texels_per_pixel > 0.0 && ahead > 0.0).then_some(line)
    }
}

impl Framebuffer {
    /// Draws a cell as a [`Floor`] in perspective, over the rows of its view that are below the horizon.
    pub fn draw_floor(&mut self, cell: &Cell, floor: Floor) {
        self.scan(cell, floor.view.into(), &mut |row| floor.scanline(row));
    }
}
