//! A minifb window that shows a picture at a whole scale, and gathers input.

mod input_method;
mod keyboard;
mod mouse;

use super::{Screen, Stopwatch, Style};
use crate::error::{Error, ErrorKind, Result};
use crate::game::InputEvent;
use crate::geometry::Size;
use crate::image::ImageView;
use crate::raster::{PixelFormat, Surface, Viewport};
use keyboard::Inbox;
use mouse::Mouse;
use std::time::Duration;

pub(super) const USES_X11: bool = cfg!(all(unix, not(target_os = "macos")));
/// X11 counts in 16 bits, and ends the process when a window's size does not fit.
const LONGEST_SIDE: u32 = 16_384;
/// minifb does not tell when a covered part of the window is exposed, so a still picture is sent this often.
const REPAIR_PERIOD: Duration = Duration::from_secs(1);
/// A click that starts and ends between two readings of the mouse is lost, so it is read this often.
const MOUSE_PERIOD: Duration = Duration::from_millis(4);

pub(crate) struct Window {
    window: minifb::Window,
    /// Windows repaints from this, so it outlives `window` and moves only as a new one is sent.
    buffer: Vec<u32>,
    buffer_size: Size,
    picture_size: Size,
    shown: Vec<crate::Color>,
    /// The time since the buffer was sent; `None` if it is to be sent at once.
    since_sent: Option<Stopwatch>,
    inbox: Inbox,
    mouse: Mouse,
    /// As last read. A window with no window manager never gains focus, so only changes are reported.
    active: bool,
    open: bool,
}

impl Window {
    /// Fails if it is plain that there is no display. Call it before the game is made, which may start threads.
    /// False means that an input method will delay the keys.
    pub fn prepare() -> Result<bool> {
        if USES_X11 && std::env::var_os("DISPLAY").is_none_or(|display| display.is_empty()) {
            return Err(Error::of_kind(ErrorKind::NoDisplay, "there is no display (DISPLAY is not set)"));
        }
        Ok(!USES_X11 || input_method::bypass())
    }

    pub fn open(style: &Style, picture_size: Size) -> Result<Self> {
        let scale = style.scale.unwrap_or(2);
        let size = Size::new(picture_size.width.saturating_mul(scale), picture_size.height.saturating_mul(scale));
        if size.is_empty() || size.width.max(size.height) > LONGEST_SIDE {
            let most = LONGEST_SIDE / picture_size.width.max(picture_size.height);
            return Err(Error::invalid(format!("a {picture_size} screen cannot be shown at scale {scale}"))
                .with_cure(format!("use a scale from 1 to {most}")));
        }
        let options = minifb::WindowOptions {
            borderless: style.borderless,
            title: !style.borderless,
            resize: true,
            // None of minifb's own modes keeps to whole numbers.
            scale_mode: minifb::ScaleMode::UpperLeft,
            ..minifb::WindowOptions::default()
        };
        let title = style.title.replace(char::is_control, " ");
        let mut window = minifb::Window::new(&title, size.width as usize, size.height as usize, options)
            .map_err(|error| Error::of_kind(ErrorKind::NoDisplay, format!("there is no display ({error})")))?;
        // Its own pacing sleeps in every update, and runs slow.
        window.set_target_fps(0);
        window.set_cursor_visibility(!style.cursor_hidden);
        let inbox = Inbox::default();
        window.set_input_callback(Box::new(inbox.clone()));
        let mut opened = Self {
            window,
            buffer: Vec::new(),
            buffer_size: Size::default(),
            picture_size,
            shown: Vec::new(),
            since_sent: None,
            inbox,
            mouse: Mouse::default(),
            active: false,
            open: true,
        };
        opened.poll();
        Ok(opened)
    }

    fn size(&self) -> Size {
        let (width, height) = self.window.get_size();
        Size::new(width as u32, height as u32)
    }

    fn poll(&mut self) {
        self.window.update();
        self.read_input();
    }

    /// Must follow every update, which forgets the wheel, and never come before the first, which crashes macOS.
    fn read_input(&mut self) {
        self.mouse.read(&self.window, Viewport::fit(self.picture_size, self.size()), &self.inbox);
        // minifb has this the wrong way round on macOS.
        let active = self.window.is_active() != cfg!(target_os = "macos");
        if std::mem::replace(&mut self.active, active) != active {
            self.inbox.push(InputEvent::Focus(active));
            // A window that gains focus has usually been raised.
            self.since_sent = None;
        }
        if self.open && !self.window.is_open() {
            self.open = false;
            self.inbox.push(InputEvent::Close);
        }
    }
}

impl Screen for Window {
    fn wait(&mut self, time: Duration) {
        let since = Stopwatch::start();
        loop {
            let left = time.saturating_sub(since.elapsed());
            let last = left <= MOUSE_PERIOD || self.mouse.position().is_none();
            std::thread::sleep(if last { left } else { MOUSE_PERIOD });
            self.poll();
            if last {
                return;
            }
        }
    }

    fn drain_events(&mut self, take: &mut dyn FnMut(InputEvent)) -> Result<()> {
        self.inbox.drain(take);
        Ok(())
    }

    fn is_visible(&self) -> bool {
        !self.size().is_empty()
    }

    fn present(&mut self, picture: ImageView<'_>) -> Result<bool> {
        let size = self.size();
        let resized = size != self.buffer_size;
        let changed = picture.pixels() != self.shown;
        if !changed && !resized && self.since_sent.is_some_and(|since| since.elapsed() < REPAIR_PERIOD) {
            return Ok(false);
        }
        let _still_in_use = resized.then(|| std::mem::replace(&mut self.buffer, vec![0; size.buffer_len()]));
        if changed || resized {
            picture.pixels().clone_into(&mut self.shown);
            Surface::new(&mut self.buffer, size, PixelFormat::Xrgb8888)?.present(picture);
        }
        (self.buffer_size, self.since_sent) = (size, Some(Stopwatch::start()));
        self.window
            .update_with_buffer(&self.buffer, size.width as usize, size.height as usize)
            .map_err(|error| Error::of_kind(ErrorKind::Io, error).at("the window"))?;
        self.read_input();
        Ok(true)
    }

    fn is_fullscreen(&self) -> bool {
        false
    }

    /// minifb has no call for this.
    fn set_fullscreen(&mut self, _: bool) {}

    fn set_title(&mut self, title: &str) {
        self.window.set_title(&title.replace(char::is_control, " "));
    }
}
