//! The window on Windows.
//!
//! minifb opens the window, but it knows no Alt or Windows key, keeps only the latest state of the mouse, and loses a
//! drag that leaves the window. So our own window procedure sees each message before minifb's does.

mod handle;
mod keys;
mod procedure;
mod stretch;

use super::frame::Frame;
use super::inbox::Inbox;
use crate::error::Result;
use crate::geometry::{Rect, Size};
use crate::host::Style;
use crate::host::fit::Layout;
use crate::image::ImageView;
use handle::{Handle, Icon, Windowed};
use procedure::Subclass;
use std::cell::RefMut;
use stretch::Stretcher;

pub(super) struct System {
    /// This is declared before `frame`, so that it lets go of the window before that is destroyed.
    subclass: Subclass,
    frame: Frame,
    handle: Handle,
    _icons: Vec<Icon>,
    /// What the way of showing pictures was chosen for.
    way_layout: Layout,
    /// How the window was before it went full screen.
    windowed: Option<Windowed>,
}

impl System {
    pub fn prepare() -> Result<bool> {
        Ok(true)
    }

    pub fn open(style: &Style, picture: Size) -> Result<Self> {
        let work_area = handle::work_area();
        let frame = Frame::open(style, picture, work_area.size())?;
        let handle = Handle::of(&frame);
        let mut inbox = Inbox::new(picture, style.fit);
        inbox.resize(handle.client_size());
        inbox.set_focus(handle.has_focus());
        let subclass = Subclass::install(handle, inbox);
        // Windows cascades new windows, which would push a large one off the display.
        handle.center_in(work_area);
        let icons = style.icon.as_ref().map(|icon| handle.set_icons(icon)).unwrap_or_default();
        Ok(Self { subclass, frame, handle, _icons: icons, way_layout: Layout::default(), windowed: None })
    }

    /// Reads the messages that have arrived.
    pub fn poll(&mut self) -> Result<()> {
        self.frame.window.update();
        Ok(())
    }

    pub fn inbox(&mut self) -> RefMut<'_, Inbox> {
        self.subclass.state.inbox.borrow_mut()
    }

    /// Always false, as both ways of showing a picture repaint the window from a copy of their own.
    pub fn take_exposed(&mut self) -> bool {
        false
    }

    pub fn is_visible(&self) -> bool {
        !self.handle.is_minimized()
    }

    pub fn is_fullscreen(&self) -> bool {
        self.windowed.is_some()
    }

    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        if fullscreen {
            self.windowed.get_or_insert_with(|| self.handle.cover_monitor());
        } else if let Some(windowed) = self.windowed.take() {
            self.handle.restore(&windowed);
        }
    }

    pub fn set_title(&mut self, title: &str) {
        self.frame.set_title(title);
    }

    pub fn show(&mut self, picture: ImageView<'_>, changed: &[Rect], layout: Layout) -> Result<()> {
        let stretcher = &self.subclass.state.stretcher;
        if std::mem::replace(&mut self.way_layout, layout) != layout {
            stretcher.replace(Stretcher::new(picture.size(), layout));
        }
        if let Some(stretcher) = stretcher.borrow_mut().as_mut() {
            return stretcher.show(self.handle, picture, changed, layout);
        }
        self.frame.show(picture, changed, layout)
    }
}
