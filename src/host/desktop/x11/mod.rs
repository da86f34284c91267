//! The window on X11.
//!
//! minifb opens the window, but it sends every pixel of it through the socket on each frame, tells keys by their
//! symbols and mouse buttons only as a state, and never hears that pixels were lost. So a second connection takes over
//! the window's events and draws in it. minifb's connection is left with the title and the request to close.

mod connection;
mod faults;
mod input_method;
mod keyboard;
mod keys;
mod manager;
mod render;
mod shared;
mod target;

use super::frame::{Frame, no_display};
use super::inbox::Inbox;
use crate::error::{Error, ErrorKind, Result};
use crate::game::MouseButton;
use crate::geometry::{Point, Rect, Size, Vec2};
use crate::host::Style;
use crate::host::fit::Layout;
use crate::image::ImageView;
use connection::Connection;
use keyboard::Keyboard;
use raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use render::Render;
use shared::Shared;
use std::rc::Rc;
use target::Target;
use x11_dl::xlib::{self, XEvent};

const EVENTS: std::ffi::c_long = xlib::StructureNotifyMask
    | xlib::ExposureMask
    | xlib::PropertyChangeMask
    | xlib::FocusChangeMask
    | xlib::KeyPressMask
    | xlib::KeyReleaseMask
    | xlib::ButtonPressMask
    | xlib::ButtonReleaseMask
    | xlib::PointerMotionMask
    | xlib::EnterWindowMask
    | xlib::LeaveWindowMask;

/// How pictures reach the window, from the cheapest way to the dearest.
#[allow(clippy::large_enum_variant, reason = "a window has only one")]
enum Way {
    Shared(Shared),
    Render(Render),
    Minifb,
}

pub(super) struct System {
    way: Way,
    /// What `way` was chosen for.
    way_layout: Layout,
    target: Option<Rc<Target>>,
    keyboard: Keyboard,
    x: Rc<Connection>,
    frame: Frame,
    /// minifb's connection. It is declared after `frame`, so that faults are still caught while minifb closes it.
    minifb_x: Connection,
    window: xlib::Window,
    inbox: Inbox,
    state: manager::State,
    /// Where the window was before it covered the monitor without a window manager's help.
    windowed: Option<Rect>,
    mapped: bool,
    exposed: bool,
}

impl System {
    pub fn prepare() -> Result<bool> {
        if std::env::var_os("DISPLAY").is_none_or(|display| display.is_empty()) {
            return Err(no_display("DISPLAY is not set"));
        }
        Ok(input_method::bypass())
    }

    pub fn open(style: &Style, picture: Size) -> Result<Self> {
        let x = Rc::new(Connection::open()?);
        let frame = Frame::open(style, picture, manager::work_area(&x))?;
        let minifb_x = connection_of(&frame)?;
        let window = frame.window.get_window_handle() as xlib::Window;
        manager::set_class(&x, window, &style.class);
        if let Some(icon) = &style.icon {
            manager::set_icon(&x, window, icon);
        }
        x.flush();
        // Only one connection may listen for a window's clicks, so minifb's has to stop first.
        minifb_x.select(window, xlib::NoEventMask);
        minifb_x.sync();
        x.select(window, EVENTS);

        let mut system = Self {
            way: Way::Minifb,
            way_layout: Layout::default(),
            target: Target::new(&x, window).map(Rc::new),
            keyboard: Keyboard::new(&x, window),
            state: manager::state(&x, window),
            mapped: x.attributes(window).map_state != xlib::IsUnmapped,
            x,
            frame,
            minifb_x,
            window,
            inbox: Inbox::new(picture, style.fit),
            windowed: None,
            exposed: false,
        };
        // Events tell only what changes from here on.
        system.inbox.resize(system.x.geometry(window).size());
        system.inbox.set_focus(system.x.focus() == window);
        system.inbox.set_pointer(system.x.pointer(window));
        Ok(system)
    }

    /// Reads the events that have arrived.
    pub fn poll(&mut self) -> Result<()> {
        self.check_connections()?;
        let mut moved = false;
        while let Some(event) = self.x.next_event() {
            moved |= event.get_type() == xlib::ConfigureNotify;
            self.read(event);
        }
        // No event comes when the window moves beneath a pointer that lies still.
        if moved {
            self.inbox.set_pointer(self.x.pointer(self.window));
        }
        // An update costs a round trip to the server, so minifb gets one only when it has something to read.
        if let Some(event) = self.minifb_x.next_event() {
            self.minifb_x.put_back(event);
            self.frame.window.update();
        }
        if !self.frame.window.is_open() {
            self.inbox.close();
        }
        self.check_connections()
    }

    pub fn inbox(&mut self) -> &mut Inbox {
        &mut self.inbox
    }

    pub fn take_exposed(&mut self) -> bool {
        std::mem::take(&mut self.exposed)
    }

    pub fn is_visible(&self) -> bool {
        self.mapped && !self.state.hidden
    }

    pub fn is_fullscreen(&self) -> bool {
        self.state.fullscreen || self.windowed.is_some()
    }

    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        if self.windowed.is_none() && manager::request_fullscreen(&self.x, self.window, fullscreen) {
            // The manager's answer takes a moment, and a game that toggles must not see the old state meanwhile.
            self.state.fullscreen = fullscreen;
        } else if fullscreen {
            self.windowed.get_or_insert_with(|| self.x.geometry(self.window));
            self.x.place(self.window, self.x.monitor());
        } else if let Some(windowed) = self.windowed.take() {
            self.x.place(self.window, windowed);
        }
        self.x.flush();
    }

    pub fn set_title(&mut self, title: &str) {
        self.frame.set_title(title);
        self.minifb_x.flush();
    }

    pub fn show(&mut self, picture: ImageView<'_>, changed: &[Rect], layout: Layout) -> Result<()> {
        self.check_connections()?;
        if std::mem::replace(&mut self.way_layout, layout) != layout {
            self.choose_way(layout);
        }
        match &mut self.way {
            Way::Shared(shared) => shared.show(picture, changed, layout)?,
            Way::Render(render) => render.show(picture, changed, layout)?,
            Way::Minifb => self.frame.show(picture, changed, layout)?,
        }
        self.x.flush();
        self.check_connections()
    }

    /// Shared memory is made anew for each size, and XRender suits only some, so each layout gets its own choice.
    fn choose_way(&mut self, layout: Layout) {
        self.way = Way::Minifb;
        if let Some(target) = &self.target {
            target.clear_bars(layout);
            let shared = Shared::new(target, layout.display).map(Way::Shared);
            self.way = shared.or_else(|| Render::new(target, layout).map(Way::Render)).unwrap_or(Way::Minifb);
        }
        if matches!(self.way, Way::Minifb) {
            // minifb sizes its buffer by this event. It never gets the real ones, or it would always hold that memory.
            let mut resized = xlib::XConfigureEvent::from(XEvent { pad: [0; 24] });
            (resized.type_, resized.event) = (xlib::ConfigureNotify, self.window);
            (resized.width, resized.height) = (layout.display.width as i32, layout.display.height as i32);
            self.minifb_x.put_back(resized.into());
            self.frame.window.update();
        }
    }

    fn read(&mut self, event: XEvent) {
        match event.get_type() {
            xlib::KeyPress | xlib::KeyRelease => self.keyboard.read(event.into(), &mut self.inbox),
            xlib::MappingNotify => self.keyboard.remap(event.into()),
            xlib::ButtonPress | xlib::ButtonRelease => self.read_button(event.into()),
            xlib::MotionNotify => {
                let xlib::XMotionEvent { x, y, .. } = event.into();
                self.inbox.set_pointer(Some(Point::new(x, y)));
            }
            kind @ (xlib::EnterNotify | xlib::LeaveNotify) => {
                let xlib::XCrossingEvent { x, y, .. } = event.into();
                self.inbox.set_pointer((kind == xlib::EnterNotify).then_some(Point::new(x, y)));
            }
            kind @ (xlib::FocusIn | xlib::FocusOut) => self.inbox.set_focus(kind == xlib::FocusIn),
            kind @ (xlib::MapNotify | xlib::UnmapNotify) => self.mapped = kind == xlib::MapNotify,
            xlib::Expose => self.exposed = true,
            xlib::ConfigureNotify => {
                let xlib::XConfigureEvent { width, height, .. } = event.into();
                self.inbox.resize(Size::new(width as u32, height as u32));
            }
            xlib::PropertyNotify if xlib::XPropertyEvent::from(event).atom == self.x.atom(manager::STATE) => {
                self.state = manager::state(&self.x, self.window);
            }
            xlib::DestroyNotify => self.inbox.close(),
            _ => {}
        }
    }

    fn read_button(&mut self, event: xlib::XButtonEvent) {
        self.inbox.set_pointer(Some(Point::new(event.x, event.y)));
        let down = event.type_ == xlib::ButtonPress;
        match event.button {
            1 => self.inbox.set_button(MouseButton::Left, down),
            2 => self.inbox.set_button(MouseButton::Middle, down),
            3 => self.inbox.set_button(MouseButton::Right, down),
            // A notch of the wheel is a click of one of four buttons: up, down, left and right.
            wheel @ 4..=7 if down => {
                self.inbox.turn_wheel(Vec2::from([(0, -1), (0, 1), (-1, 0), (1, 0)][wheel as usize - 4]));
            }
            _ => {}
        }
    }

    fn check_connections(&self) -> Result<()> {
        if self.x.faults.is_lost() || self.minifb_x.faults.is_lost() {
            return Err(Error::of_kind(ErrorKind::Io, "the connection to the X server was lost"));
        }
        Ok(())
    }
}

fn connection_of(frame: &Frame) -> Result<Connection> {
    let display = match frame.window.display_handle().map(|handle| handle.as_raw()) {
        Ok(RawDisplayHandle::Xlib(handle)) => handle.display,
        _ => None,
    };
    let display = display.ok_or_else(|| no_display("minifb did not open an X11 window"))?;
    let xlib = xlib::Xlib::open().map_err(no_display)?;
    // SAFETY: minifb keeps its display open until `frame` is dropped, and `System` holds both and uses neither after.
    #[allow(unsafe_code)]
    Ok(unsafe { Connection::borrow(xlib, display.as_ptr().cast()) })
}
