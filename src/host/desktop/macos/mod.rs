//! The window on macOS. This has been compiled, but never run.
//!
//! minifb opens the window, reads its keys and shows its pictures. AppKit itself is asked for the rest, as minifb's
//! idea of the focus never changes back, it keeps only the latest state of the mouse, and it lets Cmd+Q end the process.

mod appkit;
mod hooks;
mod keys;
mod objc;

use super::frame::Frame;
use super::icon;
use super::inbox::Inbox;
use crate::error::Result;
use crate::geometry::{Rect, Size};
use crate::host::Style;
use crate::host::fit::Layout;
use crate::image::ImageView;
use appkit::NativeWindow;
use hooks::Hooks;
use std::cell::{RefCell, RefMut};
use std::rc::Rc;

pub(super) struct System {
    frame: Frame,
    native: NativeWindow,
    inbox: Rc<RefCell<Inbox>>,
    _hooks: Hooks,
}

impl System {
    pub fn prepare() -> Result<bool> {
        Ok(true)
    }

    pub fn open(style: &Style, picture: Size) -> Result<Self> {
        let mut frame = Frame::open(style, picture, appkit::work_area())?;
        let native = NativeWindow::of(&frame);
        let inbox = Rc::new(RefCell::new(Inbox::new(picture, style.fit)));
        frame.window.set_input_callback(Box::new(keys::Callback(inbox.clone())));
        if let Some(square) = style.icon.as_ref().and_then(|image| icon::square(image, 256)) {
            appkit::set_dock_icon(&square.encode_png()?);
        }
        let mut system = Self { frame, native, _hooks: Hooks::install(inbox.clone()), inbox };
        system.poll()?;
        Ok(system)
    }

    /// Reads the events that have arrived.
    pub fn poll(&mut self) -> Result<()> {
        self.frame.window.update();
        let mut inbox = self.inbox.borrow_mut();
        inbox.resize(self.native.size());
        inbox.set_pointer(Some(self.native.pointer()));
        inbox.set_focus(self.native.has_focus());
        if !self.frame.window.is_open() {
            inbox.close();
        }
        Ok(())
    }

    pub fn inbox(&mut self) -> RefMut<'_, Inbox> {
        self.inbox.borrow_mut()
    }

    /// Always false, as the system keeps a window's pixels.
    pub fn take_exposed(&mut self) -> bool {
        false
    }

    pub fn is_visible(&self) -> bool {
        self.native.is_visible()
    }

    pub fn is_fullscreen(&self) -> bool {
        self.native.is_fullscreen()
    }

    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        if fullscreen != self.is_fullscreen() {
            self.native.toggle_fullscreen();
        }
    }

    pub fn set_title(&mut self, title: &str) {
        self.frame.set_title(title);
    }

    pub fn show(&mut self, picture: ImageView<'_>, changed: &[Rect], layout: Layout) -> Result<()> {
        self.frame.show(picture, changed, layout)
    }
}
