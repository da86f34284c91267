//! The window's icon, at the sizes that a desktop asks for.

use crate::color::Color;
use crate::geometry::Size;
use crate::host::Fit;
use crate::host::fit::{Canvas, Enlarger, Layout};
use crate::image::Image;
use crate::raster::PixelFormat;

/// The icon in the middle of a transparent square of at most `side` pixels. A desktop would blur pixel art as it
/// enlarged it, so a small icon is enlarged here, by a whole number. `None` if it has no pixels.
pub(super) fn square(icon: &Image, side: u32) -> Option<Image> {
    let longest = icon.size().width.max(icon.size().height);
    let (side, fit) = match side.checked_div(longest)? {
        0 => (side, Fit::Fill),
        scale => (scale * longest, Fit::Whole),
    };
    let mut square = Image::new(Size::new(side, side), Color::TRANSPARENT);
    let layout = Layout::new(icon.size(), square.size(), fit);
    let bytes = bytemuck::cast_slice_mut(square.pixels_mut());
    let mut canvas = Canvas { bytes, stride: 4 * side as usize, format: PixelFormat::Rgba8888 };
    Enlarger::default().paint(icon.view(), icon.size().into(), layout, &mut canvas).ok()??;
    Some(square)
}

/// A pixel as X11 and Windows take it in an icon: `0xAARRGGBB`, not premultiplied.
#[cfg(not(target_os = "macos"))]
pub(super) fn argb(color: Color) -> u32 {
    u32::from_be_bytes([color.a, color.r, color.g, color.b])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_icon_of_any_shape_becomes_a_square_that_fits() {
        let squared = |size: (u32, u32)| square(&Image::new(size, Color::WHITE), 5);
        let rows = |image: Image| image.pixels().chunks(image.size().width as usize).map(|row| row[0].a).collect();
        assert_eq!(squared((2, 1)).map(rows), Some(vec![0, 255, 255, 0]));
        assert_eq!(squared((500, 300)).map(rows), Some(vec![0, 255, 255, 255, 0]));
        assert_eq!([squared((0, 0)), squared((3, 0))], [None, None]);
    }
}
