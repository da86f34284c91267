//! Turning the picture for a panel that is mounted on its side or upside down.

use crate::color::Color;
use crate::geometry::{Point, Size};
use crate::host::Rotation;
use crate::image::ImageView;
use std::fs;

impl Rotation {
    /// How the kernel turns the console's text, which a handheld's maker has usually set.
    pub(super) fn of_the_text() -> Self {
        match fs::read_to_string("/sys/class/graphics/fbcon/rotate").unwrap_or_default().trim() {
            "1" => Self::Clockwise,
            "2" => Self::UpsideDown,
            "3" => Self::Anticlockwise,
            _ => Self::Upright,
        }
    }

    pub(super) fn turn_size(self, size: Size) -> Size {
        match self {
            Self::Upright | Self::UpsideDown => size,
            Self::Clockwise | Self::Anticlockwise => Size::new(size.height, size.width),
        }
    }

    /// A movement on the upright picture, as one on the display.
    pub(super) fn turn_step(self, Point { x, y }: Point) -> Point {
        match self {
            Self::Upright => Point::new(x, y),
            Self::Clockwise => Point::new(-y, x),
            Self::UpsideDown => Point::new(-x, -y),
            Self::Anticlockwise => Point::new(y, -x),
        }
    }

    /// The pixel of an upright picture of `size` that lands on a pixel of the turned one.
    pub(super) fn source_of(self, Point { x, y }: Point, size: Size) -> Point {
        let (right, bottom) = (size.width as i32 - 1, size.height as i32 - 1);
        match self {
            Self::Upright => Point::new(x, y),
            Self::Clockwise => Point::new(y, bottom - x),
            Self::UpsideDown => Point::new(right - x, bottom - y),
            Self::Anticlockwise => Point::new(right - y, x),
        }
    }

    pub(super) fn turn<'a>(self, picture: ImageView<'a>, pixels: &'a mut Vec<Color>) -> ImageView<'a> {
        if self == Self::Upright {
            return picture;
        }
        let (size, turned) = (picture.size(), self.turn_size(picture.size()));
        pixels.clear();
        for y in 0..turned.height as i32 {
            let sources = (0..turned.width as i32).map(|x| self.source_of(Point::new(x, y), size));
            pixels.extend(sources.map(|at| picture.pixels()[at.y as usize * size.width as usize + at.x as usize]));
        }
        ImageView::new(turned, pixels)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_picture_and_the_mouse_turn_alike() {
        let pixels = b"abcdef".map(|letter| Color::rgb(letter, 0, 0));
        let size = Size::new(3, 2);
        let cases =
            [(Rotation::Clockwise, "daebfc"), (Rotation::UpsideDown, "fedcba"), (Rotation::Anticlockwise, "cfbead")];
        for (rotation, expected) in cases {
            let mut scratch = Vec::new();
            let turned = rotation.turn(ImageView::new(size, &pixels), &mut scratch);
            assert!(turned.pixels().iter().map(|pixel| pixel.r).eq(expected.bytes()));
            let step = Point::new(5, 7);
            assert_eq!(
                rotation.source_of(rotation.turn_step(step), size) - rotation.source_of(Point::ZERO, size),
                step
            );
        }
    }
}
