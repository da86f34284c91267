//! minifb's window, and minifb's own way of showing a picture in it, which works wherever the window does.

use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Rect, Size};
use crate::host::Style;
use crate::host::fit::{Canvas, Enlarger, Layout};
use crate::image::ImageView;
use crate::raster::PixelFormat;

/// X11 counts in 16 bits.
const LONGEST_SIDE: u32 = 16_384;
/// The height that is left free for a title bar. No system tells the real one before a window opens.
const TITLE_BAR: u32 = 40;

pub(super) struct Frame {
    pub window: minifb::Window,
    /// The whole window's pixels. Windows repaints from this, so it is declared after `window` to outlive it.
    buffer: Vec<u32>,
    /// What `buffer` was painted for.
    layout: Layout,
    enlarger: Enlarger,
}

impl Frame {
    /// Opens a window. `work_area` is the size of the display without its panels and docks.
    pub fn open(style: &Style, picture: Size, work_area: Size) -> Result<Self> {
        let size = first_size(picture, style.scale, !style.borderless, work_area)?;
        let options = minifb::WindowOptions {
            borderless: style.borderless,
            title: !style.borderless,
            // Windows keeps its title bar without this. On X11 it would fix the window's size.
            none: style.borderless && cfg!(windows),
            resize: true,
            // None of minifb's own modes keeps to whole numbers.
            scale_mode: minifb::ScaleMode::UpperLeft,
            ..minifb::WindowOptions::default()
        };
        let mut window = minifb::Window::new(&plain(&style.title), size.width as usize, size.height as usize, options)
            .map_err(no_display)?;
        // Its own pacing sleeps in every update, and runs slow.
        window.set_target_fps(0);
        if style.cursor_hidden {
            window.set_cursor_visibility(false);
        }
        Ok(Self { window, buffer: Vec::new(), layout: Layout::default(), enlarger: Enlarger::default() })
    }

    pub fn set_title(&mut self, title: &str) {
        self.window.set_title(&plain(title));
    }

    /// Enlarges what has changed, and sends the whole window. After a change of layout, all must have changed.
    pub fn show(&mut self, picture: ImageView<'_>, changed: &[Rect], layout: Layout) -> Result<()> {
        let moved = std::mem::replace(&mut self.layout, layout) != layout;
        // minifb may use the old buffer until it has the new one.
        let _old = moved.then(|| std::mem::replace(&mut self.buffer, vec![0; layout.display.buffer_len()]));
        let (width, height) = (layout.display.width as usize, layout.display.height as usize);
        let bytes = bytemuck::cast_slice_mut(&mut self.buffer);
        let mut canvas = Canvas { bytes, stride: 4 * width, format: PixelFormat::Xrgb8888 };
        let painted =
            changed.iter().try_for_each(|&rect| self.enlarger.paint(picture, rect, layout, &mut canvas).map(drop));
        let sent = self.window.update_with_buffer(&self.buffer, width, height);
        painted.and(sent.map_err(|error| Error::of_kind(ErrorKind::Io, error).at("the window")))
    }
}

pub(super) fn no_display(cause: impl std::fmt::Display) -> Error {
    Error::of_kind(ErrorKind::NoDisplay, format!("there is no display ({cause})"))
}

/// minifb refuses a title with a NUL in it, and no title bar has a second line.
fn plain(title: &str) -> String {
    title.replace(char::is_control, " ")
}

/// The picture at `scale`, or else at the largest whole scale that leaves the window within the work area.
fn first_size(picture: Size, scale: Option<u32>, has_title_bar: bool, work_area: Size) -> Result<Size> {
    let most = LONGEST_SIDE / picture.width.max(picture.height).max(1);
    let scale = scale.unwrap_or_else(|| {
        let height = work_area.height.saturating_sub(if has_title_bar { TITLE_BAR } else { 0 });
        (work_area.width / picture.width.max(1)).min(height / picture.height.max(1)).min(most).max(1)
    });
    if picture.is_empty() || !(1..=most).contains(&scale) {
        return Err(Error::invalid(format!("a {picture} screen cannot be shown at scale {scale}"))
            .with_cure(format!("use a scale from 1 to {most}")));
    }
    Ok(Size::new(picture.width * scale, picture.height * scale))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_size_is_the_largest_that_leaves_room_for_a_title_bar() {
        let scale = |area: (u32, u32), bar| first_size(Size::SCREEN, None, bar, area.into()).unwrap().width / 640;
        let areas = [(480, 320), (1280, 720), (1366, 768), (1920, 1080), (2560, 1440), (3840, 2160), (1080, 1920)];
        assert_eq!(areas.map(|area| scale(area, true)), [1, 1, 2, 2, 3, 5, 1]);
        assert_eq!(areas.map(|area| scale(area, false)), [1, 2, 2, 3, 4, 6, 1]);
        assert_eq!(first_size(Size::SCREEN, Some(3), true, Size::SCREEN), Ok(Size::new(1920, 1080)));
    }
}
