//! A display behind a framebuffer device, such as `/dev/fb0`, in whatever layout its driver has.

use super::system::{self, Channel};
use super::{Display, display_error};
use crate::error::Result;
use crate::geometry::{Rect, Size};
use crate::host::fit::{Canvas, Enlarger, Layout};
use crate::image::ImageView;
use crate::raster::PixelFormat;
use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::path::Path;

pub(super) struct Fbdev {
    file: File,
    size: Size,
    stride: usize,
    /// Where the visible part starts in the device's memory.
    start: u64,
    packing: Packing,
    /// A copy of the visible part.
    bytes: Vec<u8>,
    /// The display in red, green, blue and alpha, for a packing that is no `PixelFormat`.
    unpacked: Vec<u8>,
    /// Whether the device may hold something else in the bars.
    bars_are_stale: bool,
    enlarger: Enlarger,
}

/// How a device stores a pixel.
#[derive(Clone, Copy)]
struct Packing {
    bytes: usize,
    /// Red, green, blue and alpha.
    channels: [Channel; 4],
}

impl Fbdev {
    pub fn open(path: &Path) -> io::Result<Self> {
        let file = File::options().read(true).write(true).open(path)?;
        let (variable, stride) = system::framebuffer_layout(&file)?;
        let packing = Packing { bytes: variable.bits_per_pixel.div_ceil(8) as usize, channels: variable.channels };
        if !packing.is_true_colour() {
            let bits = variable.bits_per_pixel;
            return Err(io::Error::other(format!(
                "its {bits}-bit pixels cannot be written; give it 16, 24 or 32 with fbset"
            )));
        }
        let size = Size::new(variable.size[0], variable.size[1]);
        let stride = stride.max(size.width as usize * packing.bytes);
        Ok(Self {
            file,
            size,
            stride,
            start: u64::from(variable.offset[1]) * stride as u64 + u64::from(variable.offset[0]) * packing.bytes as u64,
            packing,
            bytes: vec![0; stride * size.height as usize],
            unpacked: vec![0; if packing.format().is_some() { 0 } else { 4 * size.buffer_len() }],
            bars_are_stale: true,
            enlarger: Enlarger::default(),
        })
    }

    fn paint(&mut self, picture: ImageView<'_>, rect: Rect, layout: Layout) -> Result<Option<Rect>> {
        let mut canvas = match self.packing.format() {
            Some(format) => Canvas { bytes: &mut self.bytes, stride: self.stride, format },
            None => Canvas {
                bytes: &mut self.unpacked,
                stride: 4 * self.size.width as usize,
                format: PixelFormat::Rgba8888,
            },
        };
        let painted = self.enlarger.paint(picture, rect, layout, &mut canvas)?;
        painted.inspect(|&rect| self.pack(rect));
        Ok(painted)
    }

    fn pack(&mut self, rect: Rect) {
        let rows = self.unpacked.as_chunks().0.chunks(self.size.width as usize).zip(self.bytes.chunks_mut(self.stride));
        for (colours, row) in rows.skip(rect.y as usize).take(rect.height as usize) {
            let pixels = colours.iter().zip(row.chunks_exact_mut(self.packing.bytes));
            for (&colour, pixel) in pixels.skip(rect.x as usize).take(rect.width as usize) {
                pixel.copy_from_slice(&self.packing.pack(colour).to_le_bytes()[..pixel.len()]);
            }
        }
    }

    /// Writes whole rows, as one write of them all is quicker than one for each. Drivers of small panels send what is
    /// written at once, while they would have to watch for changes in memory that is mapped.
    fn send(&self, top: usize, bottom: usize) -> Result<()> {
        let end = (bottom - 1) * self.stride + self.size.width as usize * self.packing.bytes;
        let offset = top * self.stride;
        self.file.write_all_at(&self.bytes[offset..end], self.start + offset as u64).map_err(display_error)
    }
}

impl Display for Fbdev {
    fn size(&self) -> Size {
        self.size
    }

    fn show(&mut self, picture: ImageView<'_>, changed: &[Rect], layout: Layout) -> Result<()> {
        let (mut top, mut bottom) = (self.size.height as usize, 0);
        if std::mem::take(&mut self.bars_are_stale) {
            layout.bars().for_each(|bar| self.pack(bar));
            (top, bottom) = (0, top);
        }
        for &rect in changed {
            if let Some(painted) = self.paint(picture, rect, layout)? {
                top = top.min(painted.y as usize);
                bottom = bottom.max(painted.bottom() as usize);
            }
        }
        if top < bottom { self.send(top, bottom) } else { Ok(()) }
    }

    fn reclaim(&mut self) {
        self.bars_are_stale = true;
    }
}

impl Packing {
    fn is_true_colour(self) -> bool {
        let fits = |channel: &Channel| channel.length <= 8 && channel.offset.saturating_add(channel.length) <= 32;
        (2..=4).contains(&self.bytes)
            && self.channels.iter().all(fits)
            && self.channels[0].offset != self.channels[1].offset
    }

    /// The commonest packings are written directly.
    fn format(self) -> Option<PixelFormat> {
        match (self.bytes, self.channels.map(|channel| (channel.offset, channel.length))) {
            (4, [(16, 8), (8, 8), (0, 8), (_, 0)]) => Some(PixelFormat::Xrgb8888),
            (4, [(0, 8), (8, 8), (16, 8), (_, 0)]) => Some(PixelFormat::Rgba8888),
            (2, [(11, 5), (5, 6), (0, 5), (_, 0)]) => Some(PixelFormat::Rgb565Le),
            _ => None,
        }
    }

    /// The top bits of each channel, and opaque if the device has alpha.
    fn pack(self, [red, green, blue, _]: [u8; 4]) -> u32 {
        let place =
            |(value, channel): (u8, Channel)| (u64::from(value) >> (8 - channel.length) << channel.offset) as u32;
        [red, green, blue, 255].into_iter().zip(self.channels).map(place).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::Fit;
    use crate::{Color, Image};

    /// What a 2×1 picture, orange and blue, leaves in a 2×3 device with rows of 9 bytes, of which one is off the top.
    fn written(bytes: usize, channels: [(u32, u32); 4]) -> Vec<u8> {
        let packing =
            Packing { bytes, channels: channels.map(|(offset, length)| Channel { offset, length, is_reversed: 0 }) };
        assert!(packing.is_true_colour());
        let file = tempfile::NamedTempFile::new().unwrap();
        let size = Size::new(2, 3);
        let mut device = Fbdev {
            file: file.reopen().unwrap(),
            size,
            stride: 9,
            start: 9,
            packing,
            bytes: vec![0; 27],
            unpacked: vec![0; if packing.format().is_some() { 0 } else { 24 }],
            bars_are_stale: true,
            enlarger: Enlarger::default(),
        };
        let picture = Image::from_pixels((2, 1), vec![Color::hex(0xff8010), Color::hex(0x0000ff)]).unwrap();
        device
            .show((&picture).into(), &[Rect::new(0, 0, 2, 1)], Layout::new(picture.size(), size, Fit::Whole))
            .unwrap();
        std::fs::read(file).unwrap()[18..][..2 * bytes].into()
    }

    #[test]
    fn every_depth_and_order_of_channels_is_honoured() {
        assert_eq!(written(4, [(16, 8), (8, 8), (0, 8), (0, 0)]), [0x10, 0x80, 0xff, 0, 0xff, 0, 0, 0]);
        assert_eq!(written(4, [(16, 8), (8, 8), (0, 8), (24, 8)]), [0x10, 0x80, 0xff, 0xff, 0xff, 0, 0, 0xff]);
        assert_eq!(written(4, [(0, 8), (8, 8), (16, 8), (0, 0)]), [0xff, 0x80, 0x10, 0xff, 0, 0, 0xff, 0xff]);
        assert_eq!(written(3, [(16, 8), (8, 8), (0, 8), (0, 0)]), [0x10, 0x80, 0xff, 0xff, 0, 0]);
        assert_eq!(written(3, [(0, 8), (8, 8), (16, 8), (0, 0)]), [0xff, 0x80, 0x10, 0, 0, 0xff]);
        assert_eq!(written(2, [(11, 5), (5, 6), (0, 5), (0, 0)]), [0x02, 0xfc, 0x1f, 0x00]);
        assert_eq!(written(2, [(0, 5), (5, 6), (11, 5), (0, 0)]), [0x1f, 0x14, 0x00, 0xf8]);
        assert_eq!(written(2, [(10, 5), (5, 5), (0, 5), (15, 1)]), [0x02, 0xfe, 0x1f, 0x80]);
    }
}
