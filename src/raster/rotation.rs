//! A rotation in fixed point.

use crate::geometry::Area;
use std::f64::consts::TAU;

/// A clockwise rotation.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rotation {
    /// The sine and the cosine are in 16.16 fixed point.
    pub sin: i64,
    pub cos: i64,
    /// The point that stays put, in half pixels from the box's corner.
    pub center: (i64, i64),
}

const QUARTER: u16 = 1 << 14;

impl Rotation {
    /// The fraction bits of [`Rotation::unrotate`]: 16 from the sine and one from the half pixels.
    pub const FRACTION_BITS: u32 = 17;

    /// `angle` is in 1/65536 of a turn.
    #[inline]
    pub fn new(angle: u16, center: (i64, i64)) -> Self {
        Self { sin: sine(angle), cos: sine(angle.wrapping_add(QUARTER)), center }
    }

    /// Where in the unrotated box the centre of pixel (`x`, `y`) comes from. Both count from the box's corner.
    #[inline]
    pub fn unrotate(self, x: i64, y: i64) -> (i64, i64) {
        let (dx, dy) = (2 * x + 1 - self.center.0, 2 * y + 1 - self.center.1);
        (dx * self.cos + dy * self.sin + (self.center.0 << 16), dy * self.cos - dx * self.sin + (self.center.1 << 16))
    }

    /// An area that holds every pixel that `area` of the box turns onto.
    #[inline]
    pub fn cover(self, area: Area) -> Area {
        // The rounded sine and cosine are not quite of unit length, which shows on a box of many thousand pixels.
        let length = (self.sin * self.sin + self.cos * self.cos) as f64 / 65536.0;
        let (sin, cos) = (self.sin as f64 / length, self.cos as f64 / length);
        let (center_x, center_y) = (self.center.0 as f64 / 2.0, self.center.1 as f64 / 2.0);
        let [left, right] = [area.left as f64 - center_x, area.right as f64 - center_x];
        let [top, bottom] = [area.top as f64 - center_y, area.bottom as f64 - center_y];
        let reach = |center: f64, per_x: f64, per_y: f64| {
            let ([x0, x1], [y0, y1]) = ([left * per_x, right * per_x], [top * per_y, bottom * per_y]);
            (floor(center + x0.min(x1) + y0.min(y1)), -floor(-(center + x0.max(x1) + y0.max(y1))))
        };
        let ((left, right), (top, bottom)) = (reach(center_x, cos, -sin), reach(center_y, sin, cos));
        Area { left, top, right, bottom }
    }
}

/// `f64::floor` is a library call on baseline x86-64.
#[inline]
fn floor(value: f64) -> i64 {
    value as i64 - i64::from(value as i64 as f64 > value)
}

/// `round(65536·sin)`. A general sine would branch on the quadrant, which the CPU cannot predict.
#[inline]
fn sine(angle: u16) -> i64 {
    let from_peak = (angle % (2 * QUARTER)).abs_diff(QUARTER);
    let x = f64::from(from_peak) * (TAU / 65536.0);
    // Taylor's series for the cosine, in a tree so that its products do not wait for each other.
    let x2 = x * x;
    let (x4, pair) = (x2 * x2, |even: f64, odd: f64| 1.0 / even - x2 * (1.0 / odd));
    let low = pair(1.0, 2.0) + x4 * pair(24.0, 720.0);
    let high = pair(40_320.0, 3_628_800.0) + x4 * pair(479_001_600.0, 87_178_291_200.0);
    let size = i64::from(((low + x4 * x4 * high) * 65536.0 + 0.5) as i32);
    size * (1 - 2 * i64::from(angle / (2 * QUARTER)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_angle_has_the_rounded_sine_and_cosine_of_libm() {
        for angle in 0..=u16::MAX {
            let (sin, cos) = libm::sincos(f64::from(angle) / 65536.0 * TAU);
            let rotation = Rotation::new(angle, (0, 0));
            assert_eq!(
                [rotation.sin, rotation.cos],
                [sin, cos].map(|value| (value * 65536.0).round() as i64),
                "{angle}"
            );
        }
    }
}
