//! A window on a desktop.
//!
//! minifb opens it on every system. What minifb lacks or gets wrong is made up for by one `System` for each of X11,
//! Windows and macOS. All three have the methods that [`Window`] calls below.

mod frame;
mod icon;
mod inbox;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(windows)]
mod windows;
#[cfg(not(any(windows, target_os = "macos")))]
mod x11;

use super::damage::Damage;
use super::fit::Layout;
use super::{Screen, Style};
use crate::error::Result;
use crate::game::InputEvent;
use crate::geometry::Size;
use crate::image::ImageView;
#[cfg(target_os = "macos")]
use macos::System;
#[cfg(windows)]
use windows::System;
#[cfg(not(any(windows, target_os = "macos")))]
use x11::System;

pub(crate) struct Window {
    system: System,
    damage: Damage,
    /// Where the last picture was put.
    layout: Layout,
}

impl Window {
    /// Fails if it is plain that there is no display. Call it before the game is made, which may start threads.
    /// False means that an input method could not be turned off, and may keep the window from opening.
    pub fn prepare() -> Result<bool> {
        System::prepare()
    }

    pub fn open(style: &Style, picture: Size) -> Result<Self> {
        let mut system = System::open(style, picture)?;
        if style.fullscreen {
            system.set_fullscreen(true);
        }
        Ok(Self { system, damage: Damage::default(), layout: Layout::default() })
    }
}

impl Screen for Window {
    fn drain_events(&mut self, take: &mut dyn FnMut(InputEvent)) -> Result<()> {
        let outcome = self.system.poll();
        self.system.inbox().drain().for_each(take);
        outcome
    }

    fn is_visible(&self) -> bool {
        self.system.is_visible()
    }

    fn present(&mut self, picture: ImageView<'_>) -> Result<bool> {
        let layout = self.system.inbox().layout();
        let moved = std::mem::replace(&mut self.layout, layout) != layout;
        if self.system.take_exposed() || moved {
            self.damage.invalidate();
        }
        let changed = self.damage.update(picture);
        if changed.is_empty() || layout.display.is_empty() {
            return Ok(false);
        }
        self.system.show(picture, changed, layout).map(|()| true)
    }

    fn is_fullscreen(&self) -> bool {
        self.system.is_fullscreen()
    }

    fn set_fullscreen(&mut self, fullscreen: bool) {
        self.system.set_fullscreen(fullscreen);
    }

    fn set_title(&mut self, title: &str) {
        self.system.set_title(title);
    }
}
