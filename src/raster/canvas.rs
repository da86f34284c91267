//! Pixels as the kernels want them.

use crate::color::{CacheLine, Color};

/// Rows of pixels with no padding between them. They start on a cache line, and have a line of slack at each end.
///
/// Kernels read and write the slack at the end. That at the start stays transparent, so that the same memory can be a
/// cell's texels.
#[derive(Clone, Default)]
pub(super) struct Canvas {
    pub lines: Vec<CacheLine>,
    pub width: usize,
    /// Whether every pixel is known to be opaque. Every blend but replace keeps it so, and has a shorter formula then.
    pub opaque: bool,
}

impl Canvas {
    /// Makes room for `length` pixels. Any that are new are `blank`.
    pub fn resize(&mut self, length: usize, blank: Color) {
        self.lines.resize(length.div_ceil(CacheLine::PIXELS) + 2, CacheLine([blank; _]));
        self.lines[0] = CacheLine([Color::TRANSPARENT; _]);
    }

    /// The pixels, and then the slack.
    #[inline(always)]
    pub fn pixels(&self) -> &[Color] {
        bytemuck::must_cast_slice(&self.lines[1..])
    }

    #[inline(always)]
    pub fn pixels_mut(&mut self) -> &mut [Color] {
        bytemuck::must_cast_slice_mut(&mut self.lines[1..])
    }

    #[inline(always)]
    pub fn index(&self, x: i64, y: i64) -> usize {
        y as usize * self.width + x as usize
    }
}
